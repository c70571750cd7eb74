"""Differential operators that the author defines, or writes in a bracket."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from kenzan.notation import spellings as s
from kenzan.notation.constructs.calculus import operand, order_of
from kenzan.notation.items import Item, Items
from kenzan.notation.scope import Operator
from kenzan.notation.tensor import Tensor

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

_OPERAND = "\\hat{\\mathrm{operand}}"


def defined_operator(parser: Parser, operator: Operator, item: Item) -> Tensor:
    parser.context.use(operator)
    value = operand(parser, tight=True)
    scope = parser.context.scope
    # The operator's own name is hidden while its body is read, so a definition in terms of itself ends.
    parser.context.scope = replace(scope, operators={k: v for k, v in scope.operators.items() if v is not operator})
    try:
        return _repeated(parser, operator.body, value, item)
    finally:
        parser.context.scope = scope


def _with_operand(body: Items, place: Item) -> Items:
    """The operand goes at the end of each term."""
    operand = Item(_OPERAND, place.start, place.end, place.end)
    done: list[Item] = []
    for item in body:
        done += [operand, item] if item.text in s.SIGNS and done else [item]
    return *done, operand


def bracketed_operator(parser: Parser, item: Item) -> Tensor:
    """`(\\partial_x^2 + \\partial_y^2) f`."""
    return _repeated(parser, item.args[0], operand(parser, tight=True), item)


def _repeated(parser: Parser, body: Items, value: Tensor, item: Item) -> Tensor:
    for _ in range(order_of(parser, item.sup)):
        with parser.context.binding(values={_OPERAND: value}):
            value = parser.read(_with_operand(body, item))
    return value
