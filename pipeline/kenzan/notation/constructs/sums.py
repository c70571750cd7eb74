"""Sums, products and extremes over an index."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from kenzan.core.build import INF, ONE, ZERO, add, axis_of, delta, mul, neg, num, sub
from kenzan.core.expr import Axis, Choose, Expr, Index, Reduce
from kenzan.core.polynomial import constant
from kenzan.core.quantity import Scalars
from kenzan.notation import algebra, names
from kenzan.notation import spellings as s
from kenzan.notation.conditions import COMPARED, condition
from kenzan.notation.constructs import elementary
from kenzan.notation.constructs.table import construct, words
from kenzan.notation.constructs.variables import bound
from kenzan.notation.context import index_name, unbound_indices
from kenzan.notation.errors import Unknown, Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, extent, spell, split, walk
from kenzan.notation.tensor import Reference, Tensor, refused, scalar

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

Operation = Literal["sum", "prod", "max", "min"]
_COUNTING = {"natural": (ZERO, INF), "size": (ONE, INF), "binary": (ZERO, ONE), "integer": (neg(INF), INF)}


@dataclass
class _Range:
    """What the scripts of one `\\sum` say: its indices in order, with any bounds, and its conditions."""

    bounds: dict[str, tuple[Items | Expr | None, Items | Expr | None]] = field(default_factory=dict)
    letters: dict[str, Item] = field(default_factory=dict)
    conditions: list[Items] = field(default_factory=list)

    def bind(self, letter: Item, lo: Items | Expr | None = None, hi: Items | Expr | None = None) -> None:
        self.letters[index_name(letter)] = letter
        self.bounds[index_name(letter)] = lo, hi


def _is_letter(items: Items) -> bool:
    return len(items) == 1 and s.is_name(items[0].text) and not items[0].sup


def _read_range(parser: Parser, item: Item) -> _Range:
    found = _Range()
    waiting: list[Item] = []
    upper = split(item.sup, ("=",))[0][-1] or None
    for clause in split(item.sub, (",", "\\\\", ":", "\\mid", ";"))[0]:
        sides, relations = split(clause, (*COMPARED, "\\in"))
        if not relations and clause and all(_is_letter((letter,)) for letter in clause):
            waiting += clause
        elif (
            relations and _is_letter(sides[0]) and index_name(sides[0][0]) in (*found.bounds, *map(index_name, waiting))
        ):
            found.conditions.append(clause)
        elif relations in (["="], ["\\in"]) and _is_letter(sides[0]) and (waiting or not found.bounds or upper):
            lo, hi = (sides[1], upper) if relations == ["="] else _members(parser, sides[1])
            for letter in (*waiting, sides[0][0]):
                found.bind(letter, lo, hi)
            waiting = []
        elif relations and (found.bounds or waiting):
            found.conditions.append(clause)
        elif relations and "\\in" not in relations:
            _compared(parser, found, clause, upper)
        else:
            raise Unreadable("this range of a sum is not notation that we can check", extent(item.sub) or item.span)
    for letter in waiting:
        found.bind(letter, None, upper)
    return found


def _members(parser: Parser, items: Items) -> tuple[Items | Expr, Items | Expr]:
    """The ends of `\\{0, 1\\}`, `\\{1, \\dots, n\\}` or `[n]`."""
    if len(items) == 1 and items[0].text == "[" and len(items[0].args[0]) == 1:
        return ONE, items[0].args[0]
    parts = split(items[0].args[0], (",",))[0] if len(items) == 1 and items[0].text == "\\{" else []
    dotted = any(spell(part) == "\\dots" for part in parts[1:-1])
    listed = [bound(parser, part) for part in (parts[: [*map(spell, parts)].index("\\dots")] if dotted else parts)]
    if not listed or any(constant(sub(after, before)) != 1 for before, after in pairwise(listed)):
        raise Unreadable(f"`{spell(items)}` is no run of consecutive integers", extent(items))
    return parts[0], parts[-1]


def _compared(parser: Parser, found: _Range, clause: Items, upper: Items | None) -> None:
    """`j \\ne k`, `i < j`, `k \\ge 0` and `1 \\le i < j \\le n`."""
    context = parser.context
    sides, relations = split(clause, COMPARED)
    if len(sides) > 2 and all(map(_is_letter, sides[1:-1])) and set(relations) <= {"<", "\\le"}:
        lo = add(bound(parser, sides[0]), ONE if relations[0] == "<" else ZERO)
        hi = sub(bound(parser, sides[-1]), ONE if relations[-1] == "<" else ZERO)
        for side in sides[1:-1]:
            found.bind(side[0], lo, hi)
        found.conditions += [clause[len(sides[0]) + 1 : -len(sides[-1]) - 1]] * (len(sides) > 3)
        return
    if len(sides) != 2 or not _is_letter(sides[0]):
        raise Unreadable("this range of a sum is not notation that we can check", extent(clause))
    first, second = sides[0][0], sides[1]
    if relations[0] in (">", "\\ge") and not context.is_index(index_name(first)):
        found.bind(first, add(bound(parser, second), ONE if relations[0] == ">" else ZERO), upper or INF)
        return
    if index_name(first) in context.bound and _is_letter(second) and index_name(second[0]) not in context.bound:
        first, second = second[0], sides[0]
    found.bind(first, None, upper)
    found.conditions.append(clause)
    if _is_letter(second) and second[0].text not in context.bound and context.is_index(index_name(second[0])):
        options = {f"over {index_name(first)} alone": False, "over both indices": True}
        if context.choose(clause, options if relations[0] == "\\ne" else dict(reversed(options.items()))):
            found.bind(second[0], None, upper)


def _declared(parser: Parser, letter: Item) -> Reference | None:
    """The declared number that has the name of a summed index."""
    for found in () if parser.context.is_index(index_name(letter)) else names.lookup(parser, letter):
        if not found.symbol.quantity.rank and not names.is_function(found.symbol) and not found.match.components:
            return Reference(found.symbol.quantity, found.slots)
    return None


def _axis(
    parser: Parser, letter: Item, lo: Items | Expr | None, hi: Items | Expr | None
) -> tuple[Axis, Reference | None]:
    """The axis of one index, and the declared quantity of that name, which the index then stands in for."""
    name = index_name(letter)
    default = parser.context.declared_range(name) if lo is None or hi is None else None
    quantity = _declared(parser, letter)
    domain = quantity.quantity.domain if quantity else None
    ends: tuple[Expr | None, Expr | None] = (default.lo, default.hi) if default else (None, None)
    if isinstance(domain, Scalars) and domain.kind in _COUNTING:
        ends = _COUNTING[domain.kind]
    first, last = (
        bound(parser, end) if isinstance(end, tuple) else end or usual
        for end, usual in zip((lo, hi), ends, strict=True)
    )
    if first is None and last is not None:
        first = ONE
        parser.context.doubts.append(f"`{name}` was taken to start at 1")
    if first is None or last is None:
        raise Unknown(f"the range of `{name}` is not known", letter.span, f"declare it, as `{name} : index(N)`")
    return Axis(Index(name), first, last), quantity


def _carries(item: Item, letters: list[str]) -> bool:
    """Whether one of these indices is in the item, and is not that of a sum inside it."""
    inside = list(walk((item,)))
    own = {index_name(part.sub[0]) for part in inside[1:] if part.text == "\\sum" and part.sub}
    return any(index_name(part) in letters and index_name(part) not in own for part in inside)


def _reach(parser: Parser, item: Item, letters: list[str]) -> int:
    """A product may end at the last factor that has its index, or at the next product."""
    end = parser.term_end()
    items = parser.items[parser.at : end]
    options = {"to the end of the term": end}
    for at, inner in enumerate(items):
        if at and inner.text == item.text and inner.sub and index_name(inner.sub[0]) in letters:
            items = items[:at]
            break
    marked = [at for at, inner in enumerate(items) if _carries(inner, letters)]
    if marked:
        cut = parser.at + marked[-1] + 1
        cut += cut < end and parser.items[cut].text == "!"
        called = cut < end and parser.items[cut].text in PARENTHESES and s.is_name(parser.items[cut - 1].text)
        for place in (cut, cut + 1) if called else (cut,):
            if place < end:
                options[f"up to `{spell(parser.items[place - 1 : place])}`"] = place
    if parser.context.scope.guide:  # Few readings of a guess are tried, and authors most often mean the short one.
        options = dict(sorted(options.items(), key=lambda option: option[1]))
    return parser.context.choose((item, *parser.items[parser.at : end]), options)


def reduction(parser: Parser, item: Item, op: Operation) -> Tensor:
    if op in ("sum", "prod") and (members := _listed(item.sub)):
        return _over_members(parser, item, op, members)
    found = _read_range(parser, item) if item.sub else _implied_range(parser, item)
    end = parser.end if op == "sum" else _reach(parser, item, list(found.bounds))
    return _nested(parser, op, found, list(found.bounds), end)


def _listed(script: Items) -> list[Items]:
    """The members of `s \\in \\{-1, 1\\}` or `s = \\pm 1`."""
    if len(script) > 3 and _is_letter(script[:1]) and spell(script[1:3]) == "=\\pm":
        return [(script[2]._replace(text=sign), *script[3:]) for sign in "+-"]
    is_set = len(script) == 3 and spell(script[1:2]) == "\\in" and script[2].text == "\\{" and script[2].plain
    members = split(script[2].args[0], (",",))[0] if is_set else []
    numbers = [int(spell(one)) for one in members if re.fullmatch(r"[-+]?\d{1,9}", spell(one))]
    consecutive = all(after == before + 1 for before, after in pairwise(numbers))
    return members if len(set(numbers)) == len(members) and not consecutive else []


def _over_members(parser: Parser, item: Item, op: Operation, members: list[Items]) -> Tensor:
    found, axis = _Range(), axis_of(num(len(members)))
    member = add(*[mul(delta(axis.index, num(at)), bound(parser, one)) for at, one in enumerate(members, 1)])
    name = index_name(item.sub[0])
    declared = _declared(parser, item.sub[0])
    with parser.context.binding(values={name: scalar(member)}):
        body = _nested(parser, op, found, [], parser.end if op == "sum" else _reach(parser, item, [name]))
    body = algebra.replacing([(declared, scalar(member))], body) if declared else body
    return body.map(lambda entry: Reduce(op, axis, entry))


def _implied_range(parser: Parser, item: Item) -> _Range:
    """A bare `\\sum` runs over the one index that its term leaves unbound."""
    items = parser.items[parser.at : parser.term_end()]
    unbound = unbound_indices(parser.context, items)
    if len(unbound) != 1:
        raise Unreadable("it is not clear what this sum runs over", item.span, "give it an index")
    found = _Range()
    found.bind(next(inner for inner in walk(items) if index_name(inner) == unbound[0]), None, item.sup or None)
    return found


def _nested(parser: Parser, op: Operation, found: _Range, pending: list[str], end: int) -> Tensor:
    if not pending:
        with parser.until(end):
            body = parser.term()
        if op != "sum" and not body.is_scalar:
            return refused(body, "a product or an extreme over an index is evaluated only for scalars")
        if not found.conditions:
            return body
        if op in ("max", "min"):
            return refused(body, "an extreme under a condition is not supported")
        chosen = mul(*[condition(parser, clause) for clause in found.conditions])
        return body.map(lambda entry: Choose(chosen, entry, ZERO if op == "sum" else ONE))
    axis, quantity = _axis(parser, found.letters[pending[0]], *found.bounds[pending[0]])
    with parser.context.binding({pending[0]: axis}):
        body = _nested(parser, op, found, pending[1:], end)
    if quantity:
        body = algebra.replacing([(quantity, scalar(axis.index))], body)
    return body.map(lambda entry: Reduce(op, axis, entry))


@construct(
    ["\\sum", "\\Sigma"],
    holds=[r"\sum_{i=1}^N i = N(N+1)/2", r"\sum_{j \ne i} c_j = \sum_j c_j - c_i", r"c_1 + \dots + c_N = \sum_i c_i"],
    fails=[r"\sum_i c_i^2 = \left( \sum_i c_i \right)^2"],
    is_operator=True,
)
def total(parser: Parser, item: Item) -> Tensor | None:
    """A sum. It covers the rest of its term."""
    if item.text == "\\Sigma" and not (
        item.sub and parser.sees_operand() and parser.context.is_index(index_name(item.sub[0]))
    ):
        return None
    return reduction(parser, item, "sum")


@construct(
    ["\\prod"],
    holds=[r"\prod_i e^{c_i} = \exp \sum_i c_i", r"1 \cdot 2 \cdots N = N!"],
    fails=[r"\prod_i (2 c_i) = 2 \prod_i c_i"],
    is_operator=True,
)
def product(parser: Parser, item: Item) -> Tensor:
    """A product."""
    return reduction(parser, item, "prod")


@construct(
    words("max min sup inf"),
    holds=[r"\max(x, y) + \min(x, y) = x + y", r"\max_i c_i \ge c_1"],
    fails=[r"\min_i c_i \ge c_1"],
    is_operator=True,
)
def extreme(parser: Parser, item: Item) -> Tensor:
    """The greatest or least of some values, or over an index."""
    if not item.sub:
        return elementary.extreme(parser, item)
    if (
        not any(parser.context.is_index(index_name(inner)) for inner in item.sub)
        and len(split(item.sub, COMPARED)[0]) < 3
    ):
        raise Unreadable("an extreme is evaluated only over an index", item.span)
    return reduction(parser, item, "max" if item.text in words("max sup") else "min")
