"""Sums, products and matrices written with dots.

The terms on either side of the dots are compared. Where they differ, a counter runs from the one to the other.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Literal, NamedTuple

from kenzan.core.build import INF, ONE, ZERO, add, mul, neg, num, sub
from kenzan.core.expr import Axis, Expr, Index, Reduce
from kenzan.core.polynomial import constant, polynomial, same, tidy
from kenzan.notation import spellings as s
from kenzan.notation.algebra import product
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Item, Items, extent, is_operand, spell
from kenzan.notation.scripts import pieces
from kenzan.notation.tensor import Tensor, need_scalar, scalar

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

DOTS = "\\dots"


class Progression(NamedTuple):
    """`template` runs over `axis`, with `counters` bound. It covers `covered` of the terms before the dots."""

    template: Items
    axis: Axis
    counters: dict[str, Tensor]
    covered: int

    def binding(self, parser: Parser) -> AbstractContextManager[None]:
        """The axis is bound too, so that its length tells `a_j` from `a_k`."""
        return parser.context.binding({f"…{len(parser.context.bound)}": self.axis}, self.counters)


def has_dots(items: Items, between: Collection[str]) -> bool:
    return any(item.text == DOTS and items[at - 1].text in between for at, item in enumerate(items) if at)


def is_dots(items: Items) -> bool:
    return all(item.text in (DOTS, "&") for item in items) and any(item.text == DOTS for item in items)


class _Comparison:
    """The template that two lists share, and each pair of parts in which they differ."""

    def __init__(self, first: Items, last: Items, prefix: str) -> None:
        self.prefix = prefix
        self.pairs: dict[str, tuple[Items, Items]] = {}
        self.template = self.lists(first, last)

    def counter(self, first: Items, last: Items) -> Item:
        if not first or not last:
            raise Unreadable("the terms around the dots follow no pattern that we can see")
        name = s.word(self.prefix + "n" * len(self.pairs))
        self.pairs[name] = first, last
        return Item(f"\\hat{{{name}}}", last[0].start, last[-1].end, last[-1].end)

    def lists(self, first: Items, last: Items) -> Items:
        if spell(first) == spell(last):
            return last
        if len(first) != len(last) or any(
            item.text.isdigit() for item in first[1:2] + last[1:2] if first[0].text.isdigit()
        ):
            return (self.counter(first, last),)
        return tuple(map(self.items, first, last))

    def items(self, first: Item, last: Item) -> Item:
        if first.text == last.text and len(first.args) == len(last.args):
            base = last._replace(args=tuple(map(self.lists, first.args, last.args)))
        else:
            base = self.counter((first.bare,), (last.bare,))
        # The x of x + x^2 + … is a first power.
        one = (Item("1", first.end, first.end, first.end),)
        sup = self.lists(first.sup or one, last.sup or one) if first.sup or last.sup else ()
        return base._replace(sub=self.subscripts(first.sub, last.sub), sup=sup, primes=last.primes)

    def subscripts(self, first: Items, last: Items) -> Items:
        parts = pieces(last) or []
        others = pieces(first, len(parts))
        if spell(first) == spell(last) or len(parts) < 2 or others is None:
            return self.lists(first, last)
        comma = Item(",", last[0].start, last[0].start, last[0].start)
        return tuple(item for pair in zip(others, parts, strict=True) for item in (comma, *self.lists(*pair)))[1:]


def progression(parser: Parser, before: list[Items], last: Items) -> Progression:
    """The run from the terms before the dots to the term after them."""
    prefix = "counter" + "x" * len(parser.context.locals)

    def ends(first: Items) -> tuple[Items, dict[str, tuple[Expr, Expr]]]:
        comparison = _Comparison(first, last, prefix)
        read = {
            name: tuple(need_scalar(parser.read(end), "a counter") for end in pair)
            for name, pair in comparison.pairs.items()
        }
        return comparison.template, {name: (start, stop) for name, (start, stop) in read.items()}

    template, ranges = ends(before[-1])
    if not ranges:
        raise Unreadable("the dots stand between equal terms, so their number is not known")
    steps: dict[str, Expr] = {}
    covered = 1
    for earlier in reversed(before[:-1]):
        try:
            shape, theirs = ends(earlier)
        except Unreadable:
            break
        if spell(shape) != spell(template):
            break
        found = {name: tidy(sub(ranges[name][0], theirs[name][0])) for name in ranges}
        if steps and found != steps:
            raise Unreadable("the terms before the dots do not go up in equal steps")
        steps, ranges, covered = found, theirs, covered + 1
    steps = steps or {name: _direction(*pair) for name, pair in ranges.items()}
    counts = [_count(*ranges[name], steps[name]) for name in ranges]
    if not all(same(count, counts[0]) for count in counts):
        raise Unreadable("the counters around the dots run over different lengths")
    axis = Axis(Index("…"), ONE, counts[0])
    counters = {
        f"\\hat{{{name}}}": scalar(tidy(add(start, mul(steps[name], sub(axis.index, ONE)))))
        for name, (start, _) in ranges.items()
    }
    parser.context.doubts += (
        [] if covered > 1 or _in_subscripts(template) else ["the step of the dots was taken to be 1"]
    )
    return Progression(template, axis, counters, covered)


def _in_subscripts(template: Items) -> bool:
    return "_{\\hat" in spell(template) or "," in spell(template)


def _direction(start: Expr, stop: Expr) -> Expr:
    growth = polynomial(sub(stop, start))
    leading = [value for monomial, value in growth.items() if monomial] or list(growth.values())
    return neg(ONE) if leading and all(value < 0 for value in leading) else ONE


def _count(start: Expr, stop: Expr, step: Expr) -> Expr:
    size = constant(step)
    count = tidy(add(mul(sub(stop, start), num(1 / size)), ONE)) if size else ZERO
    if not size or any(value.denominator != 1 for value in polynomial(count).values()):
        raise Unreadable("the last term is no whole number of steps from the first")
    return count


def read_run(parser: Parser, run: Progression) -> Tensor:
    with run.binding(parser):
        return parser.read(run.template)


def collapse(parser: Parser, parts: list[Items], endless: bool = False) -> list[Items | Progression]:
    """The parts, with each run of dots and its neighbours made into one progression."""
    done: list[Items | Progression] = []
    at = 0
    while at < len(parts):
        if not is_dots(parts[at]):
            done.append(parts[at])
            at += 1
            continue
        before = [part for part in done[-3:] if not isinstance(part, Progression)]
        if endless and at + 1 == len(parts) and len(before) > 1 and before[-2:] == done[-2:]:
            run = progression(parser, before[:-1], before[-1])
            parser.context.doubts.append("the dots were taken to go on as the last terms do")
            done[len(done) - run.covered - 1 :] = [run._replace(axis=Axis(run.axis.index, ONE, INF))]
            break
        if not before or isinstance(done[-1], Progression) or at + 1 == len(parts):
            raise Unreadable("dots need a term on each side", extent(parts[at]), "write a sum with its bounds")
        run = progression(parser, before, parts[at + 1])
        done[len(done) - run.covered :] = [run]
        at += 2
    return done


def summed(parser: Parser) -> list[tuple[Tensor, Items]]:
    """The terms of `a_1 + \\dots + a_n`."""
    parts: list[Items] = []
    while parser.peek():
        start = parser.at
        parser.at = parser.term_end()
        parts.append(parser.since(start))
    if parts[0][0].text not in s.SIGNS:
        parts[0] = (parts[0][0].bare._replace(text="+", args=(), end=parts[0][0].start), *parts[0])
    if odd := next((part for part in parts if part[1:2] and part[1].text == DOTS and not is_dots(part[1:])), None):
        raise Unreadable("these dots have no sign after them", extent(odd))
    terms = []
    for part in collapse(parser, [part[1:] if is_dots(part[1:]) else part for part in parts], endless=True):
        if isinstance(part, Progression):
            terms.append((_reduced("sum", part, read_run(parser, part)), part.template))
        else:
            terms.append((parser.read(part), part))
    return terms


def multiplied(parser: Parser) -> Tensor | None:
    """The term `a_1 a_2 \\cdots a_n`, if that is what follows."""
    if not any(item.text == DOTS for item in parser.items):
        return None
    items = parser.items[parser.at : parser.term_end()]
    if not any(item.text == DOTS for item in items):
        return None
    parser.at += len(items)
    explicit = any(item.text in ("\\cdot", "\\times") for item in items)
    parts: list[Items] = [()]
    for item in items:
        if item.text == DOTS or item.text in ("\\cdot", "\\times") or (not explicit and is_operand(item)):
            parts.append(())
        if item.text not in ("\\cdot", "\\times"):
            parts[-1] += (item,)
        parts += [()] * (item.text == DOTS)
    factors = []
    for part in collapse(parser, [part for part in parts if part]):
        if isinstance(part, Progression):
            factor = read_run(parser, part)
            if not factor.is_scalar:
                raise Unreadable("a product of matrices written with dots is not supported", extent(items))
            factors.append(_reduced("prod", part, factor))
        else:
            factors.append(parser.read(part))
    return product(factors)


def _reduced(op: Literal["sum", "prod"], run: Progression, body: Tensor) -> Tensor:
    return body.map(lambda entry: Reduce(op, run.axis, entry))
