"""The variables of integrals, limits and evaluations, and their bounds."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from kenzan.core.build import INF, neg
from kenzan.core.expr import Expr
from kenzan.core.quantity import Domain, Quantity, Scalars
from kenzan.notation import spellings as s
from kenzan.notation.algebra import REAL, reference_of
from kenzan.notation.context import index_name
from kenzan.notation.errors import Unknown, Unreadable
from kenzan.notation.items import Items, extent, spell
from kenzan.notation.tensor import Reference, Tensor, need_scalar

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


class Variable(NamedTuple):
    """`locals` names the variable, if no declaration does."""

    target: Reference
    value: Tensor
    locals: dict[str, Tensor]


def is_continuous(quantity: Quantity) -> bool:
    """Whether it can be nudged. A size cannot, since it counts the terms of sums."""
    return quantity.domain != Scalars("size")


def variable(parser: Parser, items: Items) -> Variable:
    """A declared symbol; or a new real number; or, for the name of an index, a new natural number."""
    lone = len(items) == 1 and s.is_name(items[0].text)
    domain: Domain = Scalars("natural")
    if not (lone and parser.context.is_index(index_name(items[0]))):
        try:
            value = parser.read(items)
        except Unknown:
            if not lone or s.BOLD in items[0].text:
                raise
        else:
            if target := reference_of(value):
                return Variable(target, value, {})
            if not (lone and items[0].text in ("e", "\\pi")):
                raise Unreadable(f"`{spell(items)}` is no variable", extent(items))
        domain = REAL
    target = Reference(Quantity(spell(items), (), 0, domain))
    return Variable(target, target.tensor(), {spell(items): target.tensor()})


def bound(parser: Parser, items: Items) -> Expr:
    """A bound of a sum, an integral or an interval, which may be infinite."""
    text = spell(items)
    if text in ("\\infty", "+\\infty", "-\\infty"):
        return neg(INF) if text[0] == "-" else INF
    return need_scalar(parser.read(items), "a bound")
