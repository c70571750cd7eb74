"""Inequalities by calculus in one variable."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from kenzan.check.symbolic import (
    calculus,
    cases,
    factoring,
    generic,
    inequalities,
    integrals,
    powers,
    signs,
    solving,
    zero,
)
from kenzan.check.symbolic.indices import Index, infinity, is_infinite, over
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NONNEGATIVE,
    ONE,
    POSITIVE,
    ZERO,
    Poly,
)
from kenzan.check.symbolic.session import NoRuleError, current, note
from kenzan.check.symbolic.substitution import replace, substitute
from kenzan.check.symbolic.symbols import Symbol

MOST_DERIVATIVES = 6


def has_sign(poly: Poly, allowed: int, depth: int) -> bool:
    """In one entry at a time, over all that its type allows."""
    for atom in poly.descendants():
        if isinstance(atom, Symbol) and not atom.arguments and not cases.is_captured(atom.poly):
            with suppress(NoRuleError):
                variable = over(*_range_of(atom))
                moved = replace(poly, {atom: variable.poly})
                if integrals.is_continuous(moved, variable) and _stays_above(moved, variable, allowed, depth):
                    return True
    return False


def _range_of(atom: Symbol) -> tuple[Poly, Poly]:
    """By its type, and by an assumed bound where that leaves an end open."""
    if atom.is_integer():
        raise NoRuleError
    lo, hi, _ = (atom.bounds() if atom.kind == "interval" else None) or (None, None, False)
    if lo is None and signs.sign(atom.poly) == POSITIVE:
        lo = ZERO
    for fact in signs.instances(atom.poly):
        by_power = fact.poly.powers_of(atom)
        if (
            fact.sign == POSITIVE
            and set(by_power) == {0, 1}
            and all(atom not in part.descendants() for part in by_power.values())
        ):
            side = signs.sign(by_power[1])
            if (side == POSITIVE and lo is None) or (side == NEGATIVE and hi is None):
                end = -by_power[0] * powers.reciprocal(by_power[1])
                lo, hi = (end, hi) if side == POSITIVE else (lo, end)
                current().assumptions[fact.text] = None
    return -infinity() if lo is None else lo, infinity() if hi is None else hi


def _stays_above(poly: Poly, variable: Index, allowed: int, depth: int) -> bool:
    """It rises from an end at which it is not negative, or falls to a least value and rises after it."""
    slope = calculus.derivative(poly, variable)
    for point in _stationary(slope, variable):
        if inequalities.has_sign(substitute(poly, {variable: point}), allowed, depth) and _is_least(
            slope, variable, point
        ):
            note("least value")
            return True
    if any(_rises(poly, variable, side, allowed) for side in (1, -1)):
        note("monotonicity")
        return True
    return False


def _rises(poly: Poly, variable: Index, side: int, allowed: int) -> bool:
    """From the lower (1) or upper (-1) end, no derivative starts below zero, and one never is."""
    with suppress(NoRuleError):
        for _ in range(MOST_DERIVATIVES):
            sign = signs.sign(poly)
            if not sign & ~allowed or not sign & allowed:
                return not sign & ~allowed
            start = signs.sign(integrals.end_value(variable, poly, side))
            if start & NEGATIVE:
                break
            allowed = NONNEGATIVE if start == POSITIVE else allowed
            poly = calculus.derivative(poly, variable) * side
        return not signs.sign(poly) & ~allowed
    return False


def _stationary(slope: Poly, variable: Index) -> Iterator[Poly]:
    """Points inside the range at which the slope is zero."""
    points = [ZERO, ONE]
    for factor in generic.vanishing(slope) if slope else ():
        with suppress(NoRuleError):
            points.insert(0, solving.isolate(factoring.expanded(factor), variable.poly, variable))
    for point in points:
        gaps = point - variable.lo, variable.hi - point
        if all(is_infinite(gap) or signs.sign(gap) == POSITIVE for gap in gaps):
            if zero.is_zero(substitute(slope, {variable: point})):
                yield point


def _is_least(slope: Poly, variable: Index, point: Poly) -> bool:
    if signs.is_nonnegative(calculus.derivative(slope, variable)):
        return True
    halves = (over(variable.lo, point), -1), (over(point, variable.hi), 1)
    return all(
        _rises(substitute(slope, {variable: half.poly}) * side, half, side, NONNEGATIVE) for half, side in halves
    )
