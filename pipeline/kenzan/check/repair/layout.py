"""A side as the eye takes it in: sums of terms, each a row of factors, with more sums inside them.

This only says where edits may go. What an edited step means is always up to the parser.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from kenzan.core.quantity import Square
from kenzan.notation import spellings as s
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.constructs.operands import is_derivative, starts_operator
from kenzan.notation.context import Context
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import GROUPS, PARENTHESES, Item, Items, is_operand, spell, walk
from kenzan.notation.names import is_function
from kenzan.notation.parser import TRANSPOSES, read
from kenzan.notation.scope import SLOT, Scope
from kenzan.notation.tensor import Tensor, describe
from kenzan.source import Span

Kind = Literal["number", "name", "call", "group", "fraction", "operator", "differential"]
Role = Literal["side", "inside", "numerator", "denominator", "exponent", "subscript", "bound", "derivative"]
SUMS = frozenset({"\\sum", "\\prod", "\\int"})
ORDERS = frozenset({"O", "\\mathcal{O}", s.word("O"), "o", s.word("o")})
# These stand for no one value, so the terms that hold them must stay as they are printed.
_VAGUE = ORDERS | {s.word("const"), "\\dots"}
_SYMMETRIC = (Square("symmetric"), Square("spd"), Square("diagonal"))
_DIFFERENTIALS = ("d", s.word("d"), "\\partial")


class Stretch(NamedTuple):
    """Items of a math list that have a value of their own. An empty one stands for a factor of 1."""

    items: Items
    start: int
    end: int

    @property
    def span(self) -> Span:
        first = self.items[self.start].start
        return Span(first, self.items[self.end - 1].end if self.end > self.start else first)


@dataclass(eq=False)
class Factor:
    """`unit` is the least stretch around it that can be exchanged for another of the same shape."""

    items: Items
    kind: Kind
    unit: Stretch | None
    scope: Scope = field(repr=False)

    @property
    def span(self) -> Span:
        return Span(self.items[0].start, self.items[-1].end)

    @cached_property
    def value(self) -> Tensor | None:
        """As far as it can be read out of its place."""
        try:
            return read(Context(self.scope), self.items)
        except Unreadable:
            return None

    @cached_property
    def is_scalar(self) -> bool:
        """Reading is dear, and most factors hold no vector or matrix at all."""
        if self.kind in ("number", "operator", "differential") or not any(map(self._may_have_axes, walk(self.items))):
            return True
        return self.value is None or self.value.is_scalar

    def _may_have_axes(self, item: Item) -> bool:
        own = self.scope.symbols.get(item.text)
        if own is None:
            return s.BOLD in item.text or item.text.startswith("\\begin") or item.text in ("I", "\\nabla")
        return any(symbol.quantity.rank for symbol in own)

    @property
    def is_square(self) -> bool:
        return (
            not self.is_scalar and self.value is not None and describe(self.value.rows) == describe(self.value.columns)
        )

    @property
    def is_symmetric(self) -> bool:
        """By its declaration."""
        symbols = self.scope.symbols.get(self.items[0].text, ()) if self.kind == "name" else ()
        return bool(symbols) and all(one.quantity.domain in _SYMMETRIC for one in symbols)

    @property
    def is_numeral(self) -> bool:
        digits = all(item.text.isdigit() or item.text in ("\\frac", ".") for item in walk(self.items))
        return self.kind in ("number", "fraction") and digits


@dataclass(eq=False)
class Term:
    """`front` is where a further factor would go. `outer` is the term that this one stands inside."""

    sign: Item | None
    factors: list[Factor]
    role: Role
    unit: Stretch | None
    front: Stretch | None
    # The sum that it is part of.
    whole: Stretch | None
    items: Items
    outer: "Term | None"

    @property
    def span(self) -> Span:
        return Span(self.factors[0].span.start, self.factors[-1].span.end)

    @property
    def is_first(self) -> bool:
        return (self.sign or self.factors[0].items[0]) is self.items[0]

    @property
    def is_last(self) -> bool:
        return self.factors[-1].items[-1] is self.items[-1]

    @property
    def is_alone(self) -> bool:
        return self.is_first and self.is_last

    @property
    def is_value(self) -> bool:
        """It is not in a subscript, in the bound of a sum, or in the fraction of a derivative."""
        return self.role not in ("subscript", "bound", "derivative") and (self.outer is None or self.outer.is_value)

    @property
    def is_part_of_fraction(self) -> bool:
        return self.is_alone and self.role in ("numerator", "denominator")

    @property
    def is_order(self) -> bool:
        """It is an O(), or stands inside one."""
        return any(
            one.kind == "call" and one.items[0].text in ORDERS for term in self.ancestry() for one in term.factors
        )

    @property
    def operands(self) -> list[Factor]:
        return [factor for factor in self.factors if factor.kind not in ("operator", "differential") and self.is_value]

    def ancestry(self) -> Iterator["Term"]:
        yield self
        yield from self.outer.ancestry() if self.outer else ()


def terms_of(
    items: Items, scope: Scope, role: Role = "side", outer: Term | None = None, closed_by: Factor | None = None
) -> Iterator[Term]:
    """Every term, at any depth. In a list that is `closed_by` a factor, nothing less than that can be exchanged."""
    dotted = any(item.text == "\\dots" for item in items)
    around = closed_by.unit if closed_by else None
    plain = not closed_by and not any(_is_vague(item, scope) or item.text in s.SEPARATORS for item in items)
    whole = Stretch(items, 0, len(items)) if plain else around
    for start, end in _cuts(items):
        closed = bool(closed_by) or dotted or any(_is_vague(item, scope) for item in items[start:end])
        unit, front = (around, around) if closed else (Stretch(items, start, end), Stretch(items, start, start))
        sign = items[start - 1] if start and items[start - 1].text in s.SIGNS else None
        term = Term(sign, [], role, unit, front, whole, items, outer)
        inner: list[Term] = []
        for kind, first, last in _factors(items, start, end, scope):
            own = unit if closed or kind in ("operator", "differential") else Stretch(items, first, last)
            term.factors.append(factor := Factor(items[first:last], kind, own, scope))
            inner += _inside(factor, term, closed)
            closed |= items[first].text in ("\\nabla", "\\partial")  # These look at how their operand is written.
        if term.factors:
            yield from (term, *inner)


def _cuts(items: Items) -> Iterator[tuple[int, int]]:
    ends = [at for at, item in enumerate(items) if not is_operand(item) and item.text not in s.PRODUCTS]
    return ((start + 1, end) for start, end in pairwise([-1, *ends, len(items)]) if start + 1 < end)


def _factors(items: Items, at: int, end: int, scope: Scope) -> Iterator[tuple[Kind, int, int]]:
    integrates = any(item.text.endswith("int") for item in items[at:end])
    while at < end:
        item, start = items[at], at
        following = items[at + 1] if at + 1 < end else None
        at += 1
        kind: Kind
        if item.text in s.PRODUCTS:
            continue
        if item.text.isdigit():
            kind = "number"
            while at < end and items[at - 1].plain and (items[at].text.isdigit() or items[at].text == "."):
                at += 1
        elif item.text in _DIFFERENTIALS and integrates and following:
            kind, at = "differential", at + 1
        elif following and following.text in PARENTHESES and item.text not in SUMS and _is_called(item, scope):
            kind, at = "call", at + 1
        elif is_derivative(item):
            kind = "group" if len(item.args[0]) > 1 else "operator"
        elif item.text in SUMS or item.text == "\\partial" or (starts_operator(item) and not _is_own(item, scope)):
            kind = "operator"
        else:
            kind = "fraction" if item.text == "\\frac" else "group" if item.args else "name"
        at += at < end and items[at].text == "!"
        yield kind, start, at


def _is_own(item: Item, scope: Scope) -> bool:
    return item.text in scope.symbols or item.text in scope.indices


def _is_vague(whole: Item, scope: Scope) -> bool:
    return any(item.text in _VAGUE and not _is_own(item, scope) for item in walk((whole,)))


def _is_called(item: Item, scope: Scope) -> bool:
    if _is_own(item, scope):
        return any(map(is_function, scope.symbols.get(item.text, ())))
    return s.is_name(item.text) and item.text in CONSTRUCTS and item.text not in ("e", "\\pi", "\\delta", s.word("lim"))


def _inside(factor: Factor, term: Term, closed: bool) -> Iterator[Term]:
    head, scope = factor.items[0], factor.scope
    # The arguments of a declared function or of a mean, and the parts of a derivative, are told by their names.
    closed |= is_derivative(head) or (factor.kind == "call" and (_is_own(head, scope) or head.text.endswith("{E}")))
    roles: tuple[Role, Role] = ("numerator", "denominator") if factor.kind == "fraction" else ("inside", "inside")
    roles = ("derivative", "derivative") if is_derivative(head) else roles
    for item in factor.items:
        holds_values = not closed and (item.text in GROUPS or item.text in ("\\frac", "\\sqrt"))
        for argument, role in zip(item.args, roles, strict=False):
            yield from terms_of(argument, scope, role, term, None if holds_values else factor)
        bounded = item.text in SUMS
        yield from terms_of(item.sub, scope, "bound" if bounded else "subscript", term, factor)
        if not _is_label(factor, item):
            yield from terms_of(item.sup, scope, "bound" if bounded else "exponent", term, factor)


def _is_label(factor: Factor, item: Item) -> bool:
    """Whether a superscript is a transpose, the inverse of a matrix or part of a name, and so no number to edit."""
    if not item.sup or item.sup[-1].text in (*TRANSPOSES, "*"):
        return True
    if spell(item.sup) == "-1":
        return not factor.is_scalar
    patterns = (symbol.pattern for symbol in factor.scope.symbols.get(item.text, ()))
    return item.sup[0].text == "(" and any(pattern.sup and SLOT not in pattern.sup for pattern in patterns)
