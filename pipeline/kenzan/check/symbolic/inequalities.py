"""Inequalities whose sign is not plain: by calculus in one variable, term by term under sums, or by cases."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from kenzan.check.symbolic import (
    calculus,
    cases,
    exponentials,
    factoring,
    generic,
    integrals,
    powers,
    signs,
    solving,
    sums,
    zero,
)
from kenzan.check.symbolic.indices import Index, infinity, is_infinite
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    ONE,
    POSITIVE,
    ZERO,
    Poly,
    add,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, note
from kenzan.check.symbolic.substitution import substitute, transform
from kenzan.check.symbolic.symbols import Symbol

DEEPEST = 7


def has_sign(poly: Poly, allowed: int, depth: int = DEEPEST) -> bool:
    poly = sums.tidy(poly)
    sign = signs.sign(poly)
    if not sign & ~allowed or not sign & allowed or not depth:
        return not sign & ~allowed
    if allowed == NONZERO:
        return has_sign(poly, POSITIVE, depth) or has_sign(-poly, POSITIVE, depth)
    for method in (_by_cases, _termwise, _by_logarithms, _by_calculus):
        with suppress(NoRuleError):
            if method(poly, allowed, depth - 1):
                return True
    return bool(allowed & NULL) and zero.is_zero(poly)


def _by_cases(poly: Poly, allowed: int, depth: int) -> bool:
    return cases.on_comparison(poly, lambda case: has_sign(case, allowed, depth))


def _by_logarithms(poly: Poly, allowed: int, depth: int) -> bool:
    """The logarithm keeps the order of two positive products."""
    if len(poly) != 2 or not any(exponentials.is_exp(atom) for atom in poly.atoms()):
        return False
    above, below = sorted((single(*term) for term in poly), key=signs.sign, reverse=True)
    if not signs.is_nonnegative(above) or not signs.is_nonnegative(-below):
        return False
    shared = tuple([pair for pair in factoring.content(poly) if signs.of_atom(pair[0]) & NULL and pair[1] > 0])
    above, below = (factoring.cancel(side, shared) for side in (above, below))
    if (shared and not allowed & NULL) or signs.sign(-above * below) != POSITIVE:
        return False
    return not signs.of_term(shared, 1) & NEGATIVE and has_sign(
        exponentials.log(above) - exponentials.log(below), allowed, depth
    )


def _termwise(poly: Poly, allowed: int, depth: int) -> bool:
    """Bring all under one sum, and average its term over the orders of its indices."""
    opened = [(sums.flatten(monomial), number) for monomial, number in poly]
    widest = max((bound for (bound, _), _ in opened), key=len)
    if not 0 < len(widest) <= 2 or any(index.parts != widest[0].parts for (bound, _), _ in opened for index in bound):
        return False
    if signs.sign(count := widest[0].length()) != POSITIVE:
        return False
    for width in range(len(widest), 3):
        indices = [widest[0].fresh() for _ in range(width)]
        term = add(
            substitute(body, dict(zip(bound, order, strict=False))) * powers.power(count, len(bound) - width) * number
            for (bound, body), number in opened
            for order in permutations([index.poly for index in indices])
        )
        if has_sign(term, allowed, depth) or (width == 1 and _with_multipliers(term, indices[0], allowed, depth)):
            note("comparison term by term")
            return True
    return False


def _with_multipliers(term: Poly, index: Index, allowed: int, depth: int) -> bool:
    """The entries of a simplex have the mean 1/K. Add the multiples of p - 1/K that make the term level at 1/K."""
    mean = powers.reciprocal(index.length())
    entries = [atom for atom in term.descendants() if isinstance(atom, Symbol) and atom.sums_to_one_over(index)]
    level = term
    for atom in entries:
        variable = integrals.over(ZERO, infinity())
        others = transform(term, {**dict.fromkeys(entries, mean), atom: variable.poly}.get)
        multiplier = substitute(calculus.derivative(others, variable), {variable: mean})
        if index in multiplier.free:
            return False
        level -= multiplier * (atom.poly - mean)
    return bool(entries) and has_sign(level, allowed, depth)


def _by_calculus(poly: Poly, allowed: int, depth: int) -> bool:
    """In one entry at a time, over all that its type allows."""
    for atom in poly.descendants():
        if isinstance(atom, Symbol) and not atom.arguments and not cases.is_captured(poly, atom.poly):
            with suppress(NoRuleError):
                variable = integrals.over(*_range_of(atom))
                moved = transform(poly, {atom: variable.poly}.get)
                if integrals.is_continuous(moved, variable) and _stays_above(moved, variable, allowed, depth):
                    return True
    return False


def _range_of(atom: Symbol) -> tuple[Poly, Poly]:
    if atom.kind == "interval":
        lo, hi, _ = atom.bounds() or (None, None, False)
        return -infinity() if lo is None else lo, infinity() if hi is None else hi
    if atom.is_integer():
        raise NoRuleError
    return ZERO if signs.sign(atom.poly) == POSITIVE else -infinity(), infinity()


def _stays_above(poly: Poly, variable: Index, allowed: int, depth: int) -> bool:
    """It rises from an end at which it is not negative, or falls to a least value and rises after it."""
    slope = calculus.derivative(poly, variable)
    for side in (1, -1):
        with suppress(NoRuleError):
            start = integrals.end_value(variable, poly, side)
            rising = NONNEGATIVE if signs.sign(start) == POSITIVE else allowed
            if signs.is_nonnegative(start) and _is_above(slope * side, variable, rising, depth):
                note("monotonicity")
                return True
    for point in _stationary(slope, variable):
        if _is_least(slope, variable, point, depth) and has_sign(substitute(poly, {variable: point}), allowed, depth):
            note("least value")
            return True
    return False


def _is_above(poly: Poly, variable: Index, allowed: int, depth: int) -> bool:
    if not signs.sign(poly) & ~allowed:
        return True
    return depth > 0 and variable in poly.free and _stays_above(poly, variable, allowed, depth - 1)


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


def _is_least(slope: Poly, variable: Index, point: Poly, depth: int) -> bool:
    if signs.is_nonnegative(calculus.derivative(slope, variable)):
        return True
    halves = (integrals.over(variable.lo, point), -1), (integrals.over(point, variable.hi), 1)
    return all(
        _is_above(substitute(slope, {variable: half.poly}) * side, half, NONNEGATIVE, min(depth, 2))
        for half, side in halves
    )
