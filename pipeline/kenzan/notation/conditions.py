"""Conditions such as `j \\ne k`, `0 < x \\le 1` or `i = 1, \\dots, n`, as expressions that are 1 or 0."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from kenzan.core.build import ONE, call, mul, sub
from kenzan.core.expr import Comparison, Expr, Holds
from kenzan.core.polynomial import constant
from kenzan.notation import spellings as s
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Item, Items, extent, spell, split
from kenzan.notation.tensor import need_scalar

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

# Each comparison in the core's terms, and whether its sides change places.
COMPARED: dict[str, tuple[Comparison, bool]] = {
    "=": ("=", False),
    "\\ne": ("!=", False),
    "<": ("<", False),
    "\\le": ("<=", False),
    ">": ("<", True),
    "\\ge": ("<=", True),
}


def compare(relation: str, left: Expr, right: Expr) -> Holds:
    op, swapped = COMPARED[relation]
    return Holds(op, right, left) if swapped else Holds(op, left, right)


def is_condition(items: Items) -> bool:
    return any(item.text in COMPARED for item in items)


def without_words(items: Items) -> Items:
    """Drops "if" and "for", and turns "and" into a comma."""
    kept: list[Item] = []
    for item in items:
        words = s.words_of(item.text)
        if words == ["and"] or item.text in ("\\land", "\\wedge"):
            kept.append(item._replace(text=","))
        elif not (s.prose(item.text) is not None and set(words) <= s.CONDITION_WORDS):
            kept.append(item)
    while kept and kept[-1].text in (",", ".", ";"):
        kept.pop()
    return tuple(kept)


def condition(parser: Parser, items: Items) -> Expr:
    items = without_words(items)
    if len(items) == 1 and items[0].text == "(" and items[0].plain:
        return condition(parser, items[0].args[0])
    alternatives, _ = split(items, ("\\text{or}", "\\lor", "\\vee"))
    if len(alternatives) > 1:
        return call("max", condition(parser, alternatives[0]), condition(parser, items[len(alternatives[0]) + 1 :]))
    if any(item.text == "\\dots" for item in items):
        return _enumerated(parser, items)
    return mul(*[_chained(parser, part) for part in split(items, (",", "\\\\"))[0] if part])


def _value(parser: Parser, items: Items) -> Expr:
    return need_scalar(parser.read(items), "each side of a condition")


def _chained(parser: Parser, items: Items) -> Expr:
    sides, relations = split(items, COMPARED)
    if not relations:
        if len(items) == 1 and parser.context.is_index(spell(items)):
            return ONE
        raise Unreadable(f"`{spell(items)}` is no condition that we can read", extent(items))
    values = [_value(parser, side) for side in sides]
    return mul(*[compare(relation, *pair) for relation, pair in zip(relations, pairwise(values), strict=True)])


def _enumerated(parser: Parser, items: Items) -> Expr:
    (name, *rest), relations = split(tuple(item for item in items if item.text != ","), ("=", "\\dots"))
    if relations != ["=", "\\dots"] or not parser.context.is_index(spell(name)):
        raise Unreadable(f"`{spell(items)}` is no range of an index", extent(items))
    before_dots = split(items[len(name) + 1 :], ("\\dots",))[0][0]
    listed = [_value(parser, part) for part in split(before_dots, (",",))[0] if part]
    if not listed or any(constant(sub(after, before)) != 1 for before, after in pairwise(listed)):
        raise Unreadable(f"`{spell(items)}` is no run of consecutive integers", extent(items))
    index = _value(parser, name)
    return mul(compare("\\le", listed[0], index), compare("\\le", index, _value(parser, rest[1])))
