"""Diagnostics as people read them: like a compiler's, on one line, or as annotations on GitHub."""

import os
import re
from typing import TextIO
from unicodedata import category, east_asian_width

from kenzan.source import Diagnostic

# A source line is cut to this many characters around its mark, and a mark covers at most this many lines.
MAX_WIDTH = 140
MAX_LINES = 4
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36", "margin": "1;34"}


def takes_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def show(diagnostic: Diagnostic, source_text: str | None = None, colour: bool = False) -> str:
    """The message, the lines that it is about with their spans marked, and its notes and hints."""
    lines = source_text.split("\n") if source_text is not None else []
    quoted = [fault for fault in (diagnostic, *diagnostic.related) if _in_text(fault, diagnostic.file, lines)]
    marks: dict[int, list[tuple[Diagnostic, int, int, str]]] = {}
    for fault in quoted:
        pieces = _pieces(fault, lines)
        for number, start, end in pieces:
            label = fault.message if fault is not diagnostic and number == pieces[-1][0] else ""
            marks.setdefault(number, []).append((fault, start, end, label))

    def paint(text: str, style: str) -> str:
        return f"\033[{_COLOURS[style]}m{printable(text)}\033[0m" if colour else printable(text)

    margin = " " * max(2, len(str(max(marks, default=0))))
    bar = paint(f"{margin} |", "margin")
    shown = [
        paint(f"{diagnostic.severity}[{diagnostic.code}]", diagnostic.severity) + printable(f": {diagnostic.message}")
    ]
    shown += [paint(f"{margin}--> ", "margin") + printable(place(diagnostic))] * bool(diagnostic.file)
    for at, number in enumerate(sorted(marks)):
        if not at or number - 1 not in marks:
            shown.append(paint("...", "margin") if at else bar)
        line, shift = _window(lines[number - 1], marks[number][-1][1])
        shown.append(paint(f"{number:{len(margin)}} | ", "margin") + printable(line.replace("\t", "    ")))
        for fault, start, end, label in marks[number]:
            start, end = max(0, start - shift), max(0, end - shift)
            sign, style = ("^", diagnostic.severity) if fault is diagnostic else ("-", "margin")
            underline = f"{sign * max(1, width(line[start:end]))} {label}".rstrip()
            shown.append(f"{bar} {' ' * width(line[:start])}{paint(underline, style)}")
    remarks = _remarks(diagnostic, [note for note in diagnostic.related if note not in quoted])
    return "\n".join([*shown, *[paint(f"{margin} = ", "margin") + printable(remark) for remark in remarks]])


def brief(diagnostic: Diagnostic) -> str:
    """One line, for messages that come by the hundred."""
    hint = f" ({diagnostic.hints[0]})" if diagnostic.hints else ""
    return printable(f"{place(diagnostic)}: {diagnostic.code}: {diagnostic.message}{hint}")


def annotation(diagnostic: Diagnostic) -> str:
    """The workflow command that makes GitHub show the diagnostic beside its line."""

    def escaped(text: str, special: str) -> str:
        return "".join(f"%{ord(sign):02X}" if sign in special else sign for sign in printable(text))

    fields = {"file": diagnostic.file, "line": diagnostic.line, "col": diagnostic.column}
    fields["title"] = f"kenzan: {diagnostic.code}"
    properties = ",".join(f"{key}=" + escaped(str(value), "%\n:,") for key, value in fields.items() if value)
    message = "\n".join([diagnostic.message, *_remarks(diagnostic, [n for n in diagnostic.related if not n.line])])
    level = "notice" if diagnostic.severity == "note" else diagnostic.severity
    return f"::{level} {properties}::" + escaped(message, "%\n")


def place(diagnostic: Diagnostic) -> str:
    return ":".join(str(part) for part in (diagnostic.file, diagnostic.line, diagnostic.column) if part)


def width(text: str) -> int:
    """In the cells of a terminal: two for a CJK character, and none for a combining one."""
    return sum(
        4 if sign == "\t" else 0 if category(sign) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(sign) in "WF")
        for sign in printable(text)
    )


def printable(text: str) -> str:
    """A source must not be able to steer the terminal."""
    return _UNPRINTABLE.sub("\ufffd", text)


def _remarks(diagnostic: Diagnostic, notes: list[Diagnostic]) -> list[str]:
    remarks = [f"{note.code}: {note.message}" + f" ({place(note)})" * bool(note.line) for note in notes]
    return [*remarks, *[f"hint: {hint}" for hint in diagnostic.hints]]


def _in_text(fault: Diagnostic, file: str, lines: list[str]) -> bool:
    return fault.file == file and 0 < fault.line <= len(lines) and fault.column <= len(lines[fault.line - 1]) + 1


def _pieces(fault: Diagnostic, lines: list[str]) -> list[tuple[int, int, int]]:
    """The part of each line that the span covers, less the white space around it."""
    pieces = []
    start, left = max(0, fault.column - 1), fault.length if fault.column else len(lines[fault.line - 1])
    for number, line in enumerate(lines[fault.line - 1 : fault.line - 1 + MAX_LINES], fault.line):
        covered = line[start : start + left]
        if covered.strip():
            pieces.append((number, start + len(covered) - len(covered.lstrip()), start + len(covered.rstrip())))
        start, left = 0, left - len(covered) - 1
        if left <= 0:
            break
    return pieces or [(fault.line, max(0, fault.column - 1), fault.column)]


def _window(line: str, start: int) -> tuple[str, int]:
    """The part of a long line around `start`, and how far that moves its columns."""
    first = max(0, min(start - MAX_WIDTH // 2, len(line) - MAX_WIDTH))
    kept = line[first : first + MAX_WIDTH] + "…" * (first + MAX_WIDTH < len(line))
    return ("…" + kept, first - 1) if first else (kept, 0)
