"""A display as rows of cells, with its environment, tags and labels lifted out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from kenzan.read.passages import Formula
from kenzan.render.mathml import glyphs
from kenzan.render.tex import rewrite, standard, without_comments
from kenzan.tex.macros import Macro
from kenzan.tex.rows import LAYOUTS

_TAGS = r"\\(?:tag\*?|label)(?![A-Za-z])"
_ASIDE = rf"(?:\s|{_TAGS}\s*\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|\\(?:nonumber|notag|displaystyle)(?![A-Za-z]))*+"
_OPENING = re.compile(
    rf"{_ASIDE}(?P<begin>\\begin\{{(?P<name>{'|'.join(sorted(LAYOUTS))})\*?\}}(?:\[[tbc]\])?"
    r"(?:(?:(?<=at\})|(?<=at\*\}))\{\d+\})?)"
)
_AFTER = re.compile(rf"{_ASIDE}(?:[.,;。、，．]|\\[,;: ]|\\q?quad)*{_ASIDE}[.,;]?\s*")
_STRUCTURE = re.compile(
    r"(?P<open>\\begin\{[^{}]*\}|\{)|(?P<close>\\end\{[^{}]*\}|\})|(?P<cell>&)"
    r"|(?P<row>\\\\\*?(?:\s*\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?|\\(?:cr|newline)(?![A-Za-z]))|\\.",
    re.DOTALL,
)
_NO_NUMBER = re.compile(r"\\(?:nonumber|notag)(?![A-Za-z])")
_TYPED_NUMBER = re.compile(r"(?:\\q?quad\s*)+\((\d+(?:\.\d+)*[a-z]?)\)$")


@dataclass
class DraftRow:
    """`start` is the row's offset in the file. Each tag is its text and the way it is printed."""

    start: int
    cells: list[str]
    tags: list[tuple[str, str]] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)


@dataclass
class Draft:
    rows: list[DraftRow]
    columns: str


def draft(formula: Formula, macros: Mapping[str, Macro]) -> Draft:
    """Raises `MacroError`. A tag or label outside the rows' environment goes to the last row."""
    tex, environment, outside = _unwrapped(without_comments(formula.text))
    rows = [_row(formula.span.start + start, cells, macros) for start, cells in _split(tex)]
    tail = _row(0, [outside.replace(r"\displaystyle", "")], macros)
    kept = [row for row in rows if any(row.cells)] or rows[:1]
    for row in [*rows, tail]:
        if row is tail or not (any(row.cells) or row is kept[0]):
            holder = next((above for above in reversed(kept) if above.start < row.start), kept[-1])
            holder.tags += row.tags
            holder.labels += row.labels
    kept[-1].cells[-1] += tail.cells[0]
    width = max(len(row.cells) for row in kept)
    if width == 1:
        return Draft(kept, "l" if environment == "multline" else "c")
    return Draft(kept, ("rcl" + "l" * width if environment == "eqnarray" else "rl" * width)[:width])


def _unwrapped(tex: str) -> tuple[str, str, str]:
    """`tex` with the environments that hold all of it blanked, the innermost one's name, and what stood outside."""
    environment = outside = ""
    while opening := _OPENING.match(tex):
        depth, closing = 1, None
        for closing in _STRUCTURE.finditer(tex, opening.end()):
            depth += bool(closing["open"]) - bool(closing["close"])
            if not depth:
                break
        if depth or not closing or not _AFTER.fullmatch(tex, closing.end()):
            break
        environment = opening["name"]
        outside = tex[: opening.start("begin")] + tex[closing.end() :] + outside
        tex = " " * opening.end() + tex[opening.end() : closing.start()]
    return tex, environment, outside


def _split(tex: str) -> list[tuple[int, list[str]]]:
    rows: list[tuple[int, list[str]]] = []
    depth = start = row_start = 0
    cells: list[str] = []
    for sign in [*_STRUCTURE.finditer(tex), None]:
        kind = sign.lastgroup if sign else "row"
        depth += (kind == "open") - (kind == "close")
        if sign and (depth or kind not in {"row", "cell"}):
            continue
        cells.append(tex[start : sign.start() if sign else None])
        start = sign.end() if sign else len(tex)
        if kind == "row":
            rows.append((row_start + len(cells[0]) - len(cells[0].lstrip()), cells))
            cells, row_start = [], start
    return rows


def _row(start: int, cells: list[str], macros: Mapping[str, Macro]) -> DraftRow:
    row = DraftRow(start, [])

    def lift(command: str, argument: str) -> str:
        if command == r"\label":
            row.labels.append(argument.strip())
        else:
            text = argument.strip() if re.fullmatch(r"[\w.,' -]*", argument) else _tag_text(argument)
            row.tags.append((text, text if command.endswith("*") else f"({text})"))
        return ""

    for cell in cells:
        whole = standard(cell, macros)
        bare = _NO_NUMBER.sub("", rewrite(whole, _TAGS, lift))
        row.cells.append(whole if bare == whole else standard(bare, {}))
    if not row.tags and (typed := _TYPED_NUMBER.search(row.cells[-1])) and r"\because" not in row.cells[-1]:
        row.cells[-1] = row.cells[-1][: typed.start()].rstrip()
        row.tags.append((typed[1], f"({typed[1]})"))
    while len(row.cells) > 1 and not row.cells[-1]:
        row.cells.pop()
    return row


def _tag_text(tag: str) -> str:
    """A tag is text, but authors also write `\\tag{$*$}` and `\\tag{\\dagger}`."""
    parts = (tag if "$" in tag or "\\" not in tag else f"${tag}$").split("$")
    return "".join(glyphs(part) if at % 2 else part for at, part in enumerate(parts)).strip()
