"""Find the mathematics in a text before Markdown can mistake it for emphasis, lists or headings."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from kenzan.read.definitions import DEFINING, definition_at
from kenzan.source import Span

ENVIRONMENTS = (
    r"(?:equation|align|alignat|flalign|eqnarray|gather|multline|displaymath|aligned|gathered|split|cases|array"
    r"|[pbBvV]?matrix)\*?"
)
_MATHS = rf"""
    | (?P<environment>\\begin\{{(?P<name>{ENVIRONMENTS})\}})
    | (?P<definition>{DEFINING})
    | (?P<reference>\\(?:eq)?ref\{{[^{{}}\n]*\}})
    | (?P<opener>\$\$?|\\[(\[])
    | \\[\\$`%]
"""
MARKDOWN = re.compile(
    r"""^[ \t>]*(?:(?:[-+*]|\d{1,9}[.)])[ \t]+)?(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})
    | (?P<ticks>`+) | (?P<comment><!--) | (?P<tag></?center>) | (?P<break><br[ ]?/?>) | (?P<doubled>\\\\[(\[])
    """
    + _MATHS,
    re.VERBOSE | re.MULTILINE,
)
LATEX = re.compile(
    r"(?P<remark>%.*)"
    r"| (?P<verbatim>\\begin\{(?P<kind>verbatim|lstlisting|minted|comment|given)\}|\\verb\*?(?P<bar>\W))" + _MATHS,
    re.VERBOSE,
)
CLOSERS = {"$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)", r"\\[": r"\\]"}
LONGEST_INLINE = 4000
LONGEST_FORMULA = 50_000
# Of environments with one name, such as a matrix of matrices.
MAX_NESTED = 50

_INLINE_STOP = re.compile(r"\\.|[${}]|\n[ \t>]*(?:\n|[-+*] |\d+\. |#+ |```|\|)")
_TEXLIKE = re.compile(r"[\\^_=<>]")
_WORDS = re.compile(r"[A-Za-z]{2,}\s+[A-Za-z]{2,}|[\u3000-\u9fff]|\s(?:and|or|to)\s")
_NEW_BLOCK = re.compile(r"\n[ \t>]*(?:```|~~~|#{1,6} )")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_GROUP = re.compile(r"\\.|\{[^{}]*\}")

Kind = Literal["inline", "display", "hidden", "break", "unclosed"]


class Island(NamedTuple):
    """A stretch that is not prose. `inner` leaves out the delimiters."""

    kind: Kind
    outer: Span
    inner: Span


class Scanner:
    """One left-to-right pass. It remembers which closers are missing, so that bad input stays linear."""

    def __init__(self, text: str, pattern: re.Pattern[str]) -> None:
        self.text = text
        self.pattern = pattern
        # For each closer, where it was last looked for and where it was found.
        self.searches: dict[str, tuple[int, int]] = {}

    def islands(self, at: int = 0) -> Iterator[Island]:
        while match := self.pattern.search(self.text, at):
            found = self._take(match)
            if isinstance(found, Island):
                yield found
            at = found.outer.end if isinstance(found, Island) else found

    def _take(self, match: re.Match[str]) -> Island | int:
        """The island that starts at `match`, or else where to go on."""
        start, end = match.span()
        match match.lastgroup:
            case "fence":
                closer = re.compile(rf"^[ \t>]*{match['fence']}{match['fence'][0]}*[ \t]*$", re.MULTILINE)
                closed = closer.search(self.text, end)
                return closed.end() if closed else len(self.text)
            case "ticks":
                closed = re.compile(rf"(?<!`){match[0]}(?!`)|\n\s*\n").search(self.text, end, end + LONGEST_INLINE)
                return closed.end() if closed and closed[0] == match[0] else end
            case "comment" | "verbatim":
                ending = "-->" if match[0] == "<!--" else match["bar"] or rf"\end{{{match['kind']}}}"
                close = self._find(ending, end)
                return _whole("hidden", start, close + len(ending)) if close >= 0 else end
            case "tag" | "remark":
                return _whole("hidden", start, end)
            case "break":
                return _whole("break", start, end)
            case "reference":
                return _whole("inline", start, end)
            case "definition":
                if defined := definition_at(self.text, start):
                    return _whole("display", start, defined.end)
                return _whole("unclosed", start, end) if self.text.startswith(("{", "\\"), end) else end
            case "environment":
                return self._environment(match)
            case "opener" | "doubled":
                return self._dollar(start) if match[0] == "$" else self._delimited(match[0], start)
        return end

    def _find(self, closer: str, at: int) -> int:
        start, found = self.searches.get(closer, (0, 0))
        if at < start or 0 <= found < at:
            self.searches[closer] = at, (found := self.text.find(closer, at))
        return found

    def _environment(self, match: re.Match[str]) -> Island:
        closer = rf"\end{{{match['name']}}}"
        close = at = match.end()
        for _ in range(MAX_NESTED):
            if (close := self._find(closer, close)) < 0:
                break
            close += len(closer)
            at = self.text.find(match[0], at, close) + 1  # One more of the same name is open inside.
            if not at:
                if _NEW_BLOCK.search(self.text, match.end(), close):
                    break
                return _whole("display", match.start(), close)
        return _whole("unclosed", *match.span())

    def _delimited(self, opener: str, start: int) -> Island | int:
        begin = start + len(opener)
        close = self._find(CLOSERS[opener], begin)
        if close < 0 or self._runs_away(begin, close, inline=opener.endswith("(")):
            certain = opener == "$$" or self.pattern is LATEX or close - begin > LONGEST_FORMULA
            return _whole("unclosed", start, begin) if certain else begin
        end = close + len(opener)
        if opener.endswith("[") and self.pattern is MARKDOWN:
            alone = self.text[start - 1 : start] in "\n" and self.text[end : end + 1] in "\n"
            if not (alone or re.search(r"[\\^_=<>+\n]|^ ", self.text[begin:close])):
                return begin  # Markdown's own escaped brackets, as in \[1\].
        return Island("inline" if opener.endswith("(") else "display", Span(start, end), Span(begin, close))

    def _runs_away(self, begin: int, close: int, inline: bool) -> bool:
        """Whether the closer that was found belongs to a later formula."""
        if _NEW_BLOCK.search(self.text, begin, close):
            return True
        if not _BLANK_LINE.search(self.text, begin, close):
            return False
        body = self.text[begin:close]
        outside = _GROUP.sub("", body)
        return (
            inline
            or "$" in outside
            or (not _TEXLIKE.search(body.strip().split("\n")[-1]) and bool(_WORDS.search(outside)))
        )

    def _dollar(self, start: int) -> Island | int:
        close = self._closing_dollar(start + 1)
        if close < 0:
            return start + 1
        body = self.text[start + 1 : close]
        if self.pattern is MARKDOWN and _is_money(self.text[start - 1 : start], body, self.text[close + 1 : close + 2]):
            return start + 1
        ticks = int(len(body) > 2 and body[0] == body[-1] == "`")
        return Island("inline", Span(start, close + 1), Span(start + 1 + ticks, close - ticks))

    def _closing_dollar(self, at: int) -> int:
        """The next `$` outside braces, since `\\text{…}` may hold some; if the braces never close, the next at all."""
        depth, first = 0, -1
        for stop in _INLINE_STOP.finditer(self.text, at, at + LONGEST_INLINE):
            if stop[0][0] == "\n":
                break
            depth += (stop[0] == "{") - (stop[0] == "}")
            if stop[0] == "$":
                if self.text.startswith("$$", stop.start()) and self.text[stop.start() - 1].isspace():
                    break  # A display opens here.
                if depth <= 0:
                    return stop.start()
                if first < 0 and "\\" not in self.text[at : stop.start()]:
                    return stop.start()
                first = stop.start() if first < 0 else first
        return first


def _whole(kind: Kind, start: int, end: int) -> Island:
    return Island(kind, Span(start, end), Span(start, end))


def _is_money(before: str, body: str, after: str) -> bool:
    """Whether two dollar signs are prices ("$5 and $6", "5$ or 6$") and no formula."""
    if not body.strip() or (before.isdigit() and body[0] in " ,.;)"):
        return True
    price = bool(re.match(r" ?\.?\d", body))
    if price and after.isdigit():
        return True
    plain = not _TEXLIKE.search(body)
    opens_next = body[-1] in " \n(" and after.isascii() and (after.isalnum() or after == "\\")
    if opens_next and (price or plain) and not body[0].isspace():
        return True
    return plain and (price or body != body.strip()) and bool(_WORDS.search(body))
