"""A text under repair: the formulas found in it so far, and the prose that is left to search."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from kenzan.restore.copies import Copies
from kenzan.restore.glyphs import CJK
from kenzan.source import Span

TAKEN = "\x00"  # Stands in `Page.prose` for each character of code, of an address or of a known formula.
MAX_FORMULA = 10_000  # Characters in one formula, or in one layer of it.


@dataclass(slots=True)
class Formula:
    """`opener + tex + closer` replaces the text from `start` to `end` if any rule has touched it."""

    start: int
    end: int
    tex: str
    opener: str
    closer: str
    rules: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Doubt:
    """Damage that is left as it is, because undoing it would be a guess."""

    span: Span
    code: str
    message: str


@dataclass
class Page:
    """What the rules share. Offsets in `prose` are offsets in `text`."""

    text: str
    prose: str
    formulas: list[Formula] = field(default_factory=list)
    images: list[re.Match[str]] = field(default_factory=list)
    elements: list[Span] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    copies: Copies = field(default_factory=Copies)

    def take(self, spans: Iterable[tuple[int, int]]) -> None:
        """Hide spans, which are in order and apart, from later rules."""
        parts: list[str] = []
        done = 0
        for start, end in spans:
            parts += self.prose[done:start], TAKEN * (end - start)
            done = end
        if parts:
            self.prose = "".join(parts) + self.prose[done:]

    def doubt(self, start: int, end: int, code: str, message: str) -> None:
        self.doubts.append(Doubt(Span(start, end), code, message))

    def formula(self, start: int, end: int, tex: str, display: bool | None = None) -> Formula:
        """Delimit TeX that had lost its delimiters. Unless told, it is a display if it has its lines to itself."""
        if display is None:
            display = self.stands_alone(start, end) or bool(_DISPLAY_ONLY.search(tex)) or ("$" in tex and "\n" in tex)
        tex = trim(tex)
        if not display:
            return Formula(start, end, _LINE_BREAK.sub(" ", tex) if "\n" in tex else tex, "$", "$")
        newline = "\r\n" if "\r\n" in tex else "\n" if "\n" in tex else ""
        if newline:  # Stay inside a list item.
            margin = self.text[max(start - 40, 0) : start].rpartition("\n")[2]
            newline += "" if margin.strip(" \t") else margin
        return Formula(start, end, tex, "$$" + newline, newline + "$$")

    def stands_alone(self, start: int, end: int) -> bool:
        if not _LINE_END.match(self.text, end):
            return False
        before = self.text[max(start - 40, 0) : start].rstrip(" \t\xa0\u200b>\ufeff")
        return not before or before[-1] == "\n"

    def rejoined(self, start: int, end: int, tex: str, floor: int) -> Formula:
        """Like `formula`, for a copy with one token on each line: put the formula back into its sentence."""
        before = self.prose[max(start - 400, floor) : start]
        after = self.prose[end : end + 400]
        lead, tail = before[len(before.rstrip()) :], after[: len(after) - len(after.lstrip())]
        opens = start == len(lead) or "\n\n" in lead.replace("\r", "")
        closes = end + len(tail) == len(self.text) or "\n\n" in tail.replace("\r", "")
        formula = self.formula(start, end, tex, (opens and closes) or bool(_DISPLAY_ONLY.search(tex)))
        if opens:
            formula.start -= (
                len(lead) - len(lead.rstrip(" \t")) if "\n\n" not in lead else len(lead.split("\n\n", 1)[1])
            )
        elif formula.opener == "$" and lead:
            formula.start -= len(lead)
            formula.opener = "$" if _TIGHT_BEFORE.match(self.text, formula.start - 1) else " $"
        if formula.closer == "$" and tail and not closes:
            formula.end += len(tail)
            formula.closer = "$" if _TIGHT_AFTER.match(self.text, formula.end) else "$ "
        return formula


_DISPLAY_ONLY = re.compile(r"\\(?:tag\b|begin\{(?:align|gather|equation|eqnarray|multline)\*?\})")
_INDENT = re.compile(r"\A(?:[ \r\n\xa0]|\t(?!heta|imes|ilde|frac|ext))++")  # A tab may be what is left of `\theta`.
_LINE_END = re.compile(r"[ \t\xa0\u200b]{0,40}(?:\r?\n|\Z)")
_LINE_BREAK = re.compile(r"\r?\n[ \t]*")
_TIGHT_BEFORE = re.compile(rf"[{CJK}(\[\s]")
_TIGHT_AFTER = re.compile(rf"[{CJK})\].,;:!?-]")


def trim(tex: str) -> str:
    """TeX without the space around it. A final control space keeps its space, or it would escape the delimiter."""
    tex = _INDENT.sub("", tex.rstrip(" \t\r\n\xa0"))
    return tex + " " if (len(tex) - len(tex.rstrip("\\"))) % 2 else tex


def skip(pattern: re.Pattern[str], text: str, start: int, limit: int | None = None) -> int:
    """Where a match at `start` ends, or `start` if there is none. It runs no further than a formula can."""
    match = pattern.match(text, start, start + MAX_FORMULA if limit is None else limit)
    return match.end() if match else start


_ESCAPE = re.compile(r"\\[\\{}]")
_NOT_BRACE = re.compile(r"[^{}]+")


def balanced(tex: str) -> bool:
    """Whether every group that opens is closed, and no other."""
    if "{" not in tex and "}" not in tex:
        return True
    braces = _NOT_BRACE.sub("", _ESCAPE.sub("", tex))
    for _ in range(100):
        braces, before = braces.replace("{}", ""), braces
        if not braces or braces == before:
            break
    return not braces
