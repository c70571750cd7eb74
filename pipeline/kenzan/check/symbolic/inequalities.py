"""Inequalities whose sign is not plain. Each method reduces one to others, to a limited depth."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import permutations

from kenzan.check.symbolic import (
    calculus,
    cases,
    exponentials,
    extrema,
    factoring,
    gaussians,
    powers,
    signs,
    sums,
    zero,
)
from kenzan.check.symbolic.indices import Index, indices_of, infinity, over
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    ZERO,
    Poly,
    add,
    assemble,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, current, memoized, note, tentative
from kenzan.check.symbolic.substitution import replace, substitute
from kenzan.check.symbolic.symbols import Source, Symbol

DEEPEST, MOST_TERMS_SQUARED = 4, 4


def holds(poly: Poly, allowed: int) -> bool:
    """Short arguments first."""
    return any(has_sign(poly, allowed, depth) for depth in range(1, DEEPEST + 1))


@memoized
def has_sign(poly: Poly, allowed: int, depth: int) -> bool:
    poly = sums.tidy(poly)
    sign = signs.sign(poly)
    if not sign & ~allowed or not sign & allowed or not depth:
        return not sign & ~allowed
    if allowed == NONZERO:
        return has_sign(poly, POSITIVE, depth) or has_sign(-poly, POSITIVE, depth)
    shared = tuple([pair for pair in factoring.content(poly) if not signs.of_term((pair,), 1) & ~(allowed | POSITIVE)])
    if shared and len(poly) > 1 and has_sign(factoring.cancel(poly, shared), allowed, depth - 1):
        return True
    for method in _METHODS:
        with suppress(NoRuleError):
            if tentative(method)(poly, allowed, depth - 1):
                return True
    return bool(allowed & NULL) and zero.is_zero(poly)


def _by_cases(poly: Poly, allowed: int, depth: int) -> bool:
    return cases.on_comparison(poly, lambda case: has_sign(case, allowed, depth))


def _by_logarithms(poly: Poly, allowed: int, depth: int) -> bool:
    """The logarithm keeps the order of two positive products."""
    if len(poly) != 2 or not any(exponentials.is_exp(atom) for atom in poly.atoms()):
        return False
    above, below = sorted((single(*term) for term in poly), key=signs.sign, reverse=True)
    if signs.sign(above) != POSITIVE or signs.sign(below) != NEGATIVE:
        return False
    return has_sign(exponentials.log(above) - exponentials.log(below), allowed, depth)


def _by_exponentials(poly: Poly, allowed: int, depth: int) -> bool:
    """ln u ≥ v where u ≥ exp v."""
    logs = [atom for atom in poly.atoms() if isinstance(atom, exponentials.Log) and atom.free]
    if (
        len(logs) != 1
        or abs(side := poly.terms.get(((logs[0], 1),), 0)) != 1
        or len(logs[0].parts[0].descendants()) < 2
    ):
        return False
    rest = poly - logs[0].poly * side
    gap = powers.magnitude(logs[0].parts[0]) - exponentials.exp(rest * -side)
    return logs[0] not in rest.atoms() and has_sign(gap * side, allowed, depth)


def _by_squaring(poly: Poly, allowed: int, depth: int) -> bool:
    """p ≥ q where p ≥ 0 and p² ≥ q²."""
    if all(k.denominator == 1 for monomial in poly.terms for atom, k in monomial if atom.free):
        return False
    above = add(term for term in (single(*term) for term in poly) if signs.is_nonnegative(term))
    return len(poly) <= MOST_TERMS_SQUARED and has_sign(above**2 - (poly - above) ** 2, allowed, depth)


def _by_discriminant(poly: Poly, allowed: int, depth: int) -> bool:
    """ac ≥ b² where at² + 2bt + c is never negative. This is the Cauchy-Schwarz inequality."""
    if len(poly) != 2 or not allowed & NULL:
        return False
    (square, below), (pair, above) = sorted(poly, key=lambda term: term[1])
    if above != -below or any(k % 2 for _, k in square) or [k for _, k in pair] != [1, 1]:
        return False
    a, c = (factoring.expanded(atom) for atom, _ in pair)
    b, t = assemble(2, [(atom, k // 2) for atom, k in square]), Source.new("t", "real", ()).whole()
    if any(atom.bound for atom in poly.atoms()) and has_sign(a * t * t + b * t + c, NONNEGATIVE, depth):
        note("Cauchy-Schwarz inequality")
        return True
    return False


def _by_completing_the_square(poly: Poly, allowed: int, depth: int) -> bool:
    for source in sorted(poly.free):
        if isinstance(source, Source) and source.kind == "real" and len(source.slots) == 1 and not source.arguments:
            with suppress(NoRuleError):
                if gaussians.is_polynomial(poly, source):
                    least = -gaussians.complete_square(-poly, source)[2]
                    if allowed & NULL and has_sign(least, NONNEGATIVE, depth):
                        note("completing the square")
                        return True
    return False


def _by_one_term(poly: Poly, allowed: int, depth: int) -> bool:
    """A sum of terms that are not negative is at least any one of them."""
    for atom in poly.atoms():
        if isinstance(atom, sums.Sum) and len(atom.bound) == 1 and signs.is_nonnegative(atom.parts[0]):
            by_power = poly.powers_of(atom)
            if set(by_power) == {0, 1} and signs.is_nonnegative(by_power[1]):
                for index in [index for index in indices_of(poly) if signs.within(index.poly, atom.bound[0])]:
                    term = substitute(atom.parts[0], {atom.bound[0]: index.poly})
                    if not signs.sign(by_power[0] + by_power[1] * term) & ~allowed:
                        return True
    return False


def _by_tangent(poly: Poly, allowed: int, depth: int) -> bool:
    """Jensen's inequality: write a function of sums as its tangent at their values, and go term by term."""
    found = [atom for atom in poly.descendants() if isinstance(atom, sums.Sum) and not cases.is_captured(atom.poly)]
    if not found or any([index.parts for index in atom.bound] != [found[0].bound[0].parts] for atom in found):
        return False
    index = found[0].bound[0].fresh()
    if signs.sign(index.length()) != POSITIVE:
        return False
    levels = [Source.new("m", "positive" if atom.sign() == POSITIVE else "real", ()) for atom in found]
    current().constrained.update(levels)
    outer = replace(poly, {atom: level.whole() for atom, level in zip(found, levels, strict=True)})
    terms = [substitute(atom.parts[0], {atom.bound[0]: index.poly}) for atom in found]
    weights = [atom.poly for atom in add(terms).atoms() if isinstance(atom, Symbol) and atom.sums_to_one_over(index)]
    weight = weights[0] if weights else powers.reciprocal(index.length())
    tangent = weight * outer + add(
        calculus.derivative(outer, level) * (term - weight * level.whole())
        for level, term in zip(levels, terms, strict=True)
    )
    note("Jensen's inequality")
    return has_sign(tangent, allowed, depth)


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
        variable = over(ZERO, infinity())
        others = replace(term, {**dict.fromkeys(entries, mean), atom: variable.poly})
        multiplier = substitute(calculus.derivative(others, variable), {variable: mean})
        if index in multiplier.free:
            return False
        level -= multiplier * (atom.poly - mean)
    return bool(entries) and has_sign(level, allowed, depth)


_METHODS: Sequence[Callable[[Poly, int, int], bool]] = (
    _by_cases,
    _by_one_term,
    _by_discriminant,
    _termwise,
    _by_completing_the_square,
    _by_tangent,
    _by_logarithms,
    lambda *goal: extrema.has_sign(*goal),
    _by_exponentials,
    _by_squaring,
)
