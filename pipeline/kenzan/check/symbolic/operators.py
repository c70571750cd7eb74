"""Derivatives, integrals, means and limits: each reads its body with a variable of its own, and then removes it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from kenzan.check.symbolic import (
    calculus,
    comparisons,
    definiteness,
    domains,
    exponentials,
    gaussians,
    integrals,
    powers,
    series,
    signs,
    stirling,
    sums,
    zero,
)
from kenzan.check.symbolic.frames import Place
from kenzan.check.symbolic.indices import Index, Undirected, Variable, fresh, infinity, is_infinite, over
from kenzan.check.symbolic.poly import NEGATIVE, NONNEGATIVE, NULL, POSITIVE, ZERO, Poly, multiply
from kenzan.check.symbolic.session import NoRuleError, current, note
from kenzan.check.symbolic.signs import Fact
from kenzan.check.symbolic.substitution import axes_of, entry, substitute, table
from kenzan.check.symbolic.symbols import Source, unnudged
from kenzan.core import expr as core
from kenzan.core.quantity import Interval, Normal, Quantity, Scalars
from kenzan.core.walk import dependencies, inputs

if TYPE_CHECKING:
    from kenzan.check.symbolic.translation import Translator


def derivative(translator: Translator, node: core.Derivative, place: Place) -> Poly:
    """The variable gets a stand-in, which is free of its definition and of the constraints of its type."""
    quantity = node.by.quantity

    def nudged() -> tuple[Source, Place]:
        value = translator.quantities.whole(quantity, place.frame)
        slots = translator.quantities.slots(quantity, place.frame)
        at = [slot.poly for slot in slots]
        stand_in = Source.new(quantity.name, "real", slots, stands_for=value)
        return stand_in, place.nudging(quantity, table(slots, stand_in.at(at) - entry(value, *at)))

    stand_in, inside = domains.remembered(("nudge", quantity, place.frame), nudged)
    at = translator.values(node.by.at, place)
    for value, slot in zip(at, stand_in.slots, strict=True):
        domains.require_inside(value, slot)
    rate = calculus.derivative(translator.value(node.body, Place(inside.frame, place.indices)), stand_in, at)
    note("differentiation")
    return sums.tidy(substitute(rate, {stand_in: stand_in.stands_for or ZERO}))


def integral(translator: Translator, node: core.Integral, place: Place) -> Poly:
    lo, hi = translator.end(node.lo, place), translator.end(node.hi, place)
    if slots := translator.quantities.slots(node.variable, place.frame):
        if (lo, hi) != (-infinity(), infinity()):
            raise NoRuleError
        vector = Source.new(node.variable.name, "real", slots)
        with domains.gathering() as conditions:
            body = translator.value(node.body, place.replacing({node.variable: vector.whole()}))
        domains.pass_on(conditions, vector)
        return gaussians.integral(body, vector)

    def between(start: Poly, end: Poly, kind: type[Index] = Variable) -> Poly:
        variable = fresh(start, end, kind)
        with domains.gathering() as conditions:
            body = translator.value(node.body, place.replacing({node.variable: variable.poly}))
        domains.pass_on(conditions, variable)
        return integrals.integrate(variable, body)

    if lo == hi and is_infinite(lo):
        raise NoRuleError
    if lo == infinity() or hi == -infinity():
        return -between(hi, lo)
    order = POSITIVE if is_infinite(hi - lo) else signs.sign(hi - lo)
    if not order & NEGATIVE:
        return between(lo, hi)
    if not order & POSITIVE:
        return -between(hi, lo)
    with suppress(NoRuleError):
        return between(lo, hi, Undirected)
    forward = domains.branch([Fact(hi - lo, POSITIVE)], lambda: between(lo, hi))
    backward = -domains.branch([Fact(lo - hi, POSITIVE)], lambda: between(hi, lo))
    if zero.is_zero(forward - backward):
        return forward
    return comparisons.above(hi - lo) * forward + comparisons.above(lo - hi) * backward


def expectation(translator: Translator, node: core.Expect, place: Place) -> Poly:
    """Over one random quantity at a time, each before those that its parameters depend on."""
    kept = frozenset().union(*[inputs(core.Entry(quantity)) for quantity in node.given])
    random = [q for q in dependencies([node.body]) if isinstance(q.domain, Normal) and q in inputs(node.body) - kept]
    sources = {q: Source.new(q.name, "real", translator.quantities.slots(q, place.frame)) for q in random}
    inside = place.replacing({quantity: source.whole() for quantity, source in sources.items()})
    with domains.gathering() as conditions:
        value = translator.value(node.body, inside)
        for quantity, source in reversed(sources.items()):
            if source in value.free:
                value = _mean(value, _distribution(translator, quantity, source, inside))
    domains.pass_on(conditions, *sources.values())
    return value


def _distribution(translator: Translator, quantity: Quantity, source: Source, place: Place) -> gaussians.Normal:
    assert isinstance(quantity.domain, Normal)
    family, member = translator.bind(quantity.axes[: len(quantity.axes) - quantity.rank], Place(place.frame, {}))

    def over_family(parameter: core.Table, rank: int) -> Poly:
        axes, inside = translator.bind(parameter.axes, member)
        if len(axes) != rank:
            raise NoRuleError
        return table(family + axes, translator.value(parameter.body, inside))

    mean, covariance = quantity.domain.mean, quantity.domain.covariance
    _require_covariance(translator.table(covariance, member))
    return gaussians.Normal(source, over_family(mean, quantity.rank), over_family(covariance, 2 * quantity.rank))


def _require_covariance(value: Poly) -> None:
    if not axes_of(value):
        domains.require(value, NONNEGATIVE)
    elif not definiteness.is_semidefinite(unnudged(value)):
        raise NoRuleError


def _mean(value: Poly, normal: gaussians.Normal) -> Poly:
    with suppress(NoRuleError):
        return gaussians.expectation(value, normal)
    if axes_of(normal.mean):
        raise NoRuleError
    variable = over(-infinity(), infinity())
    weighted = substitute(value * gaussians.density(normal), {normal.variable: variable.poly + normal.mean})
    return integrals.integrate(variable, weighted)


def limit(translator: Translator, node: core.Limit, place: Place) -> Poly:
    point = translator.end(node.point, place)
    values = []
    for side in (node.side,) if node.side else _sides(translator, node.variable, point, place):
        small = series.small_variable()
        path = series.approach(point, side, small)
        values.append(_one_sided(translator, node, place, path, small))
    if (
        not values
        or not all(zero.is_zero(value - values[0]) for value in values[1:])
        or unnudged(values[0]) != values[0]
    ):
        raise NoRuleError
    return values[0]


def _one_sided(translator: Translator, node: core.Limit, place: Place, path: Poly, small: Index) -> Poly:
    is_count = node.variable.domain in (Scalars("size"), Scalars("natural"), Scalars("integer"))
    if is_count and path == powers.reciprocal(small.poly):
        with suppress(NoRuleError):
            return _limit_of(*_along_counts(translator, node, place, path, small), small)
    return _limit_of(*_along(translator, node, place, path), small)


def _limit_of(body: Poly, conditions: Sequence[Fact], small: Index) -> Poly:
    with domains.gathering() as unsettled:
        pass_on_eventually(conditions, small)
    if unsettled and not set(unsettled) <= set(conditions):
        raise NoRuleError
    value = series.limit(stirling.expanded(body, small), small)
    if not stirling.is_exact(value):
        raise NoRuleError
    domains.pass_on(unsettled)
    return value


def _along(translator: Translator, node: core.Limit, place: Place, path: Poly) -> tuple[Poly, list[Fact]]:
    with domains.gathering() as conditions:
        return translator.value(node.body, place.replacing({node.variable: path})), conditions


def _along_counts(
    translator: Translator, node: core.Limit, place: Place, path: Poly, small: Index
) -> tuple[Poly, list[Fact]]:
    """Sums up to a count must close. A power of a negative base has no value between counts, so it must die out."""
    count = Source.new(node.variable.name, "size", ())
    body, conditions = _along(translator, node, place, count.whole())
    groups = body.collect(lambda atom: isinstance(atom, exponentials.Power) and count in atom.free)
    for swinging, rest in groups.items():
        size = multiply(powers.power(atom.size, k) for atom, k in swinging if isinstance(atom, exponentials.Power))
        if swinging and series.limit(substitute(size * rest, {count: path}), small):
            raise NoRuleError
    moved = [fact._replace(poly=substitute(fact.poly, {count: path})) for fact in conditions]
    return substitute(groups.get((), ZERO), {count: path}), moved


def _sides(translator: Translator, variable: Quantity, point: Poly, place: Place) -> Sequence[int]:
    """From where a point can be reached within the domain of the variable."""
    if is_infinite(point):
        return (1,)
    if isinstance(variable.domain, Interval):
        ends = translator.end(variable.domain.lo, place), translator.end(variable.domain.hi, place)
        return [side for side, end in zip((-1, 1), ends, strict=True) if end != point]
    return (1,) if variable.domain == Scalars("positive") and not point else (1, -1)


def pass_on_eventually(conditions: Sequence[Fact], small: Index) -> None:
    """A condition need hold only close to the limit, where its first term decides."""
    for condition in conditions:
        if small not in condition.poly.free:
            current().conditions.append(condition)
            continue
        first = series.leading(condition.poly, small)[1]
        if small in first.free:
            raise NoRuleError
        domains.require(first, condition.sign & ~NULL)
