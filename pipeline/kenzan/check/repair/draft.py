"""A step as text that can be edited, in its author's spelling, and read again in its own scope."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kenzan.check.extents import balanced, spans_of, unpaired
from kenzan.check.planning import Planned
from kenzan.check.repair.layout import Factor, Stretch, Term
from kenzan.check.report import Splice
from kenzan.notation import spellings as s
from kenzan.notation.chains import read_display
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Item, Items, read_items, spell, to_items, walk
from kenzan.notation.links import Link
from kenzan.notation.names import is_function
from kenzan.notation.parser import TRANSPOSES
from kenzan.notation.scope import Symbol, with_needs
from kenzan.source import Span
from kenzan.tex.tokens import TOKEN, Token

MAX_SYMBOLS = 12
# An author's habits are learnt from the step, and then from this many characters around it.
NEARBY = 1000
_OPENED = re.compile(r"[{(\[|]\s*\Z")
_COMMAND_END = re.compile(r"\\[A-Za-z]+\Z")
_ROW_BREAK = re.compile(r"%.*|\\(?:nonumber|notag|(?:tag|label)\{[^{}]*\})|\\\\(?:\[[^]]*\])?[\s&]*(?:\\q?quad\b)*")
_BEFORE_CONDITION = re.compile(r"(?:\\q?quad|\\forall|\\text\w*\{[^{}]*\}|\\left|\\[,;: ]|[\s,(])*\Z")


class Edit(NamedTuple):
    """`unit` holds the change. If it is empty, the change amounts to a further `factor` there."""

    splice: Splice
    unit: Stretch | None = None
    factor: str = ""


@dataclass
class Draft:
    planned: Planned
    link: Link
    # If they are known to, an edit that would break one need not be tried.
    shapes_fit: bool = True
    _whole: dict[Span, Span] = field(default_factory=dict)
    _read: dict[str, Items] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.planned.text

    @cached_property
    def spans(self) -> tuple[Span, Span, Span]:
        return spans_of(self.text, self.link)

    def whole(self, span: Span) -> Span:
        return self._whole.get(span) or self._whole.setdefault(span, balanced(self.text, span))

    def written(self, span: Span, splice: Splice | None = None) -> str:
        """The text of `span`, with `splice` made if it lies inside."""
        start, end = self.whole(span)
        if splice is None or not start <= splice.span.start <= splice.span.end <= end:
            return self.text[start:end]
        return self.text[start : splice.span.start] + splice.text + self.text[splice.span.end : end]

    def tokens(self, tex: str) -> list[Token]:
        """Raises `Unreadable` unless `tex` is one side of a relation."""
        chains = read_display(f"={tex}", 0, self.planned.document.macros).chains
        if len(chains) != 1 or len(chains[0].sides) != 2 or any(unpaired(tex)):
            raise Unreadable("this is not one side of a relation")
        return chains[0].sides[1].tokens

    def read(self, tex: str) -> Items:
        """Part of a side."""
        if tex not in self._read:
            macros = self.planned.document.macros
            self._read[tex] = to_items(self.tokens(tex)) if "\\\\" in tex else read_items(tex, 0, macros)
        return self._read[tex]

    def reread(self, splice: Splice) -> Link:
        """The step with `splice` made. Raises `Unreadable` if that leaves no step."""
        link, (left, sign, right) = self.link, self.spans
        if splice.span == sign:
            token = link.relation.token._replace(text=s.SYNONYMS.get(splice.text, splice.text))
            return replace(link, relation=replace(link.relation, token=token))
        if splice.span.end <= left.end:
            return replace(link, left=replace(link.left, tokens=self.tokens(self.written(left, splice))))
        return replace(link, right=replace(link.right, tokens=self.tokens(self.written(right, splice))))

    def relation(self, splice: Splice | None = None) -> str:
        """The whole step on one line, with its conditions, so that it can stand alone."""
        parts = [self.written(span, splice) for span in self.spans]
        parts = [part if "\\begin" in part else _ROW_BREAK.sub(" ", part) for part in parts]
        for tokens in self.link.relation.conditions:
            start, end = self.whole(Span(tokens[0].start, tokens[-1].end))
            found = _BEFORE_CONDITION.search(self.text, max(0, start - 60), start)
            lead = found[0].replace("\\left", "") if found else "\\quad"
            parts.append(lead + self.text[start:end] + ")" * lead.count("("))
        return " ".join(" ".join(parts).split())

    def edit(self, term: Term, span: Span, text: str, unit: Stretch | None, factor: str = "") -> Edit:
        """Adds the braces and the spaces that TeX needs around the new text."""
        span = span if any(unpaired(text)) else self.whole(span)
        own = self.whole(term.items[0].span)
        if term.outer and len(term.items) == 1 and not _OPENED.search(self.text, max(0, own.start - 20), own.start):
            span, text = own, self.written(own, Splice(span, text))
            text = text if len(TOKEN.findall(text)) == 1 else f"{{{text}}}"
        before, after = self.text[max(0, span.start - 20) : span.start], self.text[span.end : span.end + 1]
        if _COMMAND_END.search(before) and (text + after)[:1].isalpha():
            text = f" {text}"
        if _COMMAND_END.search(text) and after.isalpha():
            text += " "
        return Edit(Splice(span, text), unit, factor)

    def insert(self, term: Term, before: Span, text: str, unit: Stretch | None, factor: str = "") -> Edit:
        start = self.whole(before).start
        return self.edit(term, Span(start, start), text, unit, factor)

    def exchange(self, term: Term, factor: Factor, text: str, reshapes: bool = False) -> Edit:
        """Puts `text` in the place of a factor. If it `reshapes`, only the whole term keeps its shape."""
        return self.edit(term, factor.span, text, term.unit if reshapes else factor.unit)

    def without(self, span: Span) -> Span:
        """`span` with the white space after it, which goes when it goes."""
        start, end = self.whole(span)
        return Span(start, end + (self.text[end : end + 1] == " "))

    def together(self, splices: Iterable[Splice]) -> Splice:
        """Several splices as one."""
        ordered = sorted(Splice(self.whole(span), text) for span, text in splices)
        text = ordered[0].text
        for before, after in pairwise(ordered):
            following = self.text[before.span.end : after.span.start] + after.text
            text += " " * bool(_COMMAND_END.search(text) and following[:1].isalpha()) + following
        return Splice(Span(ordered[0].span.start, ordered[-1].span.end), text)

    def swapped(self, one: Span, other: Span) -> Splice:
        return self.together([Splice(one, self.written(other)), Splice(other, self.written(one))])

    def superscript(self, item: Item) -> Span:
        """Of the caret and all that it raises. With no superscript, the empty span where one would go."""
        if not item.sup:
            end = self.whole(item.span).end
            return Span(end, end)
        caret = self.text.rfind("^", item.start, item.sup[0].start)
        return self.whole(Span(caret if caret >= 0 else item.sup[0].start, item.sup[-1].end))

    def script(self, text: str) -> str:
        """In braces where they are needed, or where the author's habit is to write them."""
        return f"{{{text}}}" if len(TOKEN.findall(text)) > 1 or self._braces_scripts else text

    @cached_property
    def printed(self) -> str:
        return self.relation()

    @cached_property
    def _braces_scripts(self) -> bool:
        start = self.spans[0].start
        texts = (self.printed, self.text[max(0, start - NEARBY) : start + NEARBY])
        return [len(re.findall(r"[_^]\{\w\}", text)) - len(re.findall(r"[_^]\w", text)) for text in texts] > [0, 0]

    @cached_property
    def items(self) -> list[Item]:
        return [item for side in self.link.sides for item in walk(side)]

    @cached_property
    def transpose(self) -> str:
        return next((self.written(self.superscript(item)) for item in self.items if is_transposed(item)), "^\\top")

    @cached_property
    def half(self) -> str:
        found = re.search(r"\\[dt]?frac(?:12|\{1\}\{2\})", self.printed)
        return found[0] if found else "\\frac{1}{2}"

    @cached_property
    def _spellings(self) -> dict[str, str]:
        found = {}
        for item in reversed(self.items):
            found[item.text] = self.written(item.bare.span)
            if item.sub and not item.primes and (not item.sup or item.sup[0].start > item.sub[0].start):
                found[spell((item._replace(sup=()),))] = self.written(Span(item.start, item.sub[-1].end))
        return found

    def spelled(self, name: str) -> str:
        """A name as the step spells it, or else as TeX needs it."""
        return self._spellings.get(name) or name.replace("\\mathbf{\\", "\\boldsymbol{\\")

    @cached_property
    def symbols(self) -> list[Symbol]:
        """Those that the author may have meant: the step's own, then those behind them, and then the latest."""
        scope = self.link.scope
        symbols = [symbol for group in scope.symbols.values() for symbol in group]
        own = [symbol for symbol in symbols if symbol.pattern.base in self._spellings]
        near = with_needs([*own, *[index for name, index in scope.indices.items() if name in self._spellings]])
        symbols.sort(key=lambda symbol: (symbol not in own, symbol not in near, -symbol.serial))
        return symbols[:MAX_SYMBOLS]

    @cached_property
    def scalars(self) -> list[str]:
        plain = (symbol for symbol in self.symbols if not symbol.quantity.axes and not is_function(symbol))
        return [self.spelled(symbol.name) for symbol in plain]

    @cached_property
    def own_indices(self) -> list[str]:
        return self.indices(self.items)

    def indices(self, within: Iterable[Item]) -> list[str]:
        """The names of the declared indices among these items."""
        known = self.link.scope.indices
        return list(dict.fromkeys(item.text + "'" * item.primes for item in within if item.text in known))


def is_transposed(item: Item) -> bool:
    return len(item.sup) == 1 and item.sup[0].text in TRANSPOSES
