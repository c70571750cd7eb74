"""From a stretch of source to a `Formula`: same length, with Markdown's prefixes and escapes blanked."""

import re

from kenzan.read.definitions import lift_definitions
from kenzan.read.islands import LONGEST_FORMULA, Island, Scanner
from kenzan.read.passages import Formula
from kenzan.source import Diagnostic, InputError, Source, Span
from kenzan.tex.macros import MAX_EXPANSION, Macro, MacroError, expand
from kenzan.tex.tokens import TOKEN, tokenize

MAX_UNCLOSED = 200
MAX_GROWTH = 1_000_000

_QUOTES = re.compile(r"(?:[ \t]*(?:>|[-+*](?= )|\d{1,9}[.)](?= ))){0,100}")
_ESCAPE = re.compile(
    r"\\(?:text[a-z]*|mbox|math(?:rm|tt|it|sf)|operatorname|label|tag|(?:eq)?ref)\s*\{[^{}]*\}"
    r"|(?P<row>\\\\\\\\)|(?P<doubled>\\\\[{}|,;!%#])|(?P<single>\\[*']|\\_(?![A-Za-z]{2}))|\\."
)
_DOUBLED = re.compile(r"\\\\\\\\|\\left\\\\\{|\\\\\{.*\\\\\}", re.DOTALL)


def unquoted(source: Source, span: Span, opened_at: int) -> str:
    """The text of `span`, with the `>` of as many quotations blanked as were open at `opened_at`."""
    text = source.text[span.start : span.end]
    if ">" not in text:
        return text
    prefix = _QUOTES.match(source.text, source.text.rfind("\n", 0, opened_at) + 1, opened_at)
    if not prefix or ">" not in prefix[0]:
        return text
    opening = "^|" if source.text[span.start - 1 : span.start] == "\n" else ""
    quotes = rf"(?:{opening}(?<=\n))(?:[ \t]*>){{1,{prefix[0].count('>')}}}"
    return re.sub(quotes, lambda match: " " * len(match[0]), text)


def unescaped(tex: str) -> str:
    r"""Undo what authors add for Markdown's sake: `\\\\`, `\\{`, `x\_1`, `a^\*`."""
    if not any(sign in tex for sign in ("\\\\\\\\", "\\\\{", "\\_", "\\*", "\\'")):
        return tex
    doubled = _DOUBLED.search(tex)

    def undo(match: re.Match[str]) -> str:
        if match["row"]:
            return "  \\\\"
        return " " + match[0][1:] if match["single"] or (match["doubled"] and doubled) else match[0]

    return _ESCAPE.sub(undo, tex)


class Formulas:
    """Makes the formulas of one file, and gathers the macros that they define."""

    def __init__(self, source: Source, macros: dict[str, Macro], markdown: bool) -> None:
        self.source = source
        self.macros = macros
        self.markdown = markdown
        self.own: set[str] = set()
        self.growth = 0
        self.diagnostics: list[Diagnostic] = []

    def scan(self, pattern: re.Pattern[str], start: int = 0) -> list[Island]:
        islands, unclosed = [], 0
        for island in Scanner(self.source.text, pattern).islands(start):
            islands.append(island)
            unclosed += island.kind == "unclosed"
            if unclosed > MAX_UNCLOSED:
                raise self.refusal(f"over {MAX_UNCLOSED} formulas or definitions are never closed", island.outer)
        return islands

    def refusal(self, message: str, span: Span) -> InputError:
        return InputError(self.source.diagnostic("error", "limit", message, span))

    def make(self, span: Span, opened_at: int, display: bool, language: str | None = None) -> Formula | None:
        """The formula at `span`, or None if it holds nothing but definitions."""
        tex = self.source.text[span.start : span.end]
        if len(tex) > LONGEST_FORMULA:
            raise self.refusal(f"this formula is over the limit of {LONGEST_FORMULA:,} characters", span)
        if self.markdown:
            tex = unescaped(unquoted(self.source, span, opened_at))
        tex, defined = lift_definitions(tex)
        for name, macro in defined.items():
            if name in self.own and self.macros[name] != macro:
                message = f"`{name}` is defined twice in this file, in different ways"
                hint = "a macro has one meaning in a file; rename one of them"
                self.diagnostics.append(self.source.diagnostic("error", "macro", message, span, hint))
            self.own.add(name)
            self.macros[name] = macro
        self._weigh(tex, span)
        return Formula(tex, span, display, language) if tex.strip() else None

    def _weigh(self, tex: str, span: Span) -> None:
        """Each formula has a limit of its own, which a short file could reach thousands of times."""
        if self.macros and not self.macros.keys().isdisjoint(TOKEN.findall(tex)):
            try:
                self.growth += len(expand(tokens := tokenize(tex), self.macros)) - len(tokens)
            except MacroError:
                self.growth += MAX_EXPANSION
            if self.growth > MAX_GROWTH:
                raise self.refusal(f"macros add over the limit of {MAX_GROWTH:,} tokens to this file", span)

    def unclosed(self, span: Span) -> None:
        message = f"`{self.source.text[span.start : span.end]}` is never closed"
        self.diagnostics.append(self.source.diagnostic("error", "unclosed", message, span))
