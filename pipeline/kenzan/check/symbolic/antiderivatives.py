"""Antiderivatives by a short table, substitution and parts. The result is differentiated to check it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from kenzan.check.symbolic import (
    calculus,
    exponentials,
    factoring,
    generic,
    powers,
    signs,
    special,
    sums,
    symbols,
    trigonometry,
    zero,
)
from kenzan.check.symbolic.indices import Index
from kenzan.check.symbolic.poly import (
    HALF,
    POSITIVE,
    ZERO,
    Base,
    Monomial,
    Poly,
    add,
    is_natural,
    partition,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, memoized

DEEPEST = 8


def antiderivative(body: Poly, variable: Index) -> Poly:
    primitive = _of_poly(sums.tidy(body), variable, DEEPEST)
    if not zero.is_zero(calculus.derivative(primitive, variable) - body):
        raise NoRuleError
    return primitive


def _of_poly(body: Poly, variable: Index, depth: int) -> Poly:
    if not depth:
        raise NoRuleError
    groups = body.collect(lambda atom: variable in atom.free)
    return add(_of_monomial(monomial, variable, depth - 1) * scalar for monomial, scalar in groups.items())


@memoized
def _of_monomial(monomial: Monomial, variable: Index, depth: int) -> Poly:
    body = single(monomial)
    for guess in _guesses(monomial, variable):
        slope = calculus.derivative(guess, variable)
        if slope and variable not in (ratio := factoring.lowest_terms(slope * powers.reciprocal(body))).free:
            if generic.may_divide(ratio):
                return guess * powers.reciprocal(ratio)
    for method in (_damped_wave, _partial_fractions, _by_parts):
        with suppress(NoRuleError):
            return method(monomial, variable, depth)
    raise NoRuleError


def _guesses(monomial: Monomial, variable: Index) -> Iterator[Poly]:
    """Functions whose derivative may be a constant multiple of the monomial."""
    body, x = single(monomial), variable.poly
    yield from (body * x, exponentials.log(x))
    exps, _ = partition(monomial, exponentials.is_exp)
    if exps:
        yield single(exps)
        if exps == monomial:
            yield from _error_function(exponentials.exponent_of(exps), variable)
    for atom in body.descendants():
        if variable not in atom.free or atom == variable:
            continue
        inner = atom.parts[0] if isinstance(atom, Base | powers.Abs | exponentials.Log) else atom.poly
        for part in dict.fromkeys((inner, factoring.expanded(atom))):
            if slope := calculus.derivative(part, variable):
                yield from (body * part * powers.reciprocal(slope), exponentials.log(part))
        if isinstance(atom, trigonometry.Wave):
            yield trigonometry.wave(atom.parts[0], atom.tag + 1)
            yield trigonometry.wave(atom.parts[0], atom.tag + 1) * powers.reciprocal(atom.poly)
        if isinstance(atom, symbols.Symbol) and len(atom.tag) > 1:
            at, arguments, partials = atom.split(atom.parts)
            yield atom.source.at(at, arguments, partials[1:])
        if isinstance(atom, Base):
            yield from _inverse_circular(atom.parts[0], variable)


def _quadratic(poly: Poly, variable: Index) -> tuple[Poly, Poly, Poly] | None:
    by_power = poly.powers_of(variable)
    if max(by_power, default=0) != 2 or not set(by_power) <= {0, 1, 2}:
        return None
    return by_power[2], by_power.get(1, ZERO), by_power.get(0, ZERO)


def _error_function(exponent: Poly, variable: Index) -> Iterator[Poly]:
    if (found := _quadratic(exponent, variable)) and signs.sign(-found[0]) == POSITIVE:
        a, b, _ = found
        yield special.odd(special.Erf, (a * variable.poly + b * HALF) * powers.power(-a, -HALF))


def _inverse_circular(poly: Poly, variable: Index) -> Iterator[Poly]:
    if found := _quadratic(poly, variable):
        a, b, c = found
        if signs.sign(gap := a * c * 4 - b * b) == POSITIVE:
            yield trigonometry.arctan((a * variable.poly * 2 + b) * powers.power(gap, -HALF))


def _damped_wave(monomial: Monomial, variable: Index, depth: int) -> Poly:
    """exp(ax) cos(bx + c)."""
    exps, rest = partition(monomial, exponentials.is_exp)
    wave = single(rest).atom
    if not isinstance(wave, trigonometry.Wave):
        raise NoRuleError
    a, b = (calculus.derivative(part, variable) for part in (exponentials.exponent_of(exps), wave.parts[0]))
    if variable in a.free | b.free or not generic.may_divide(a * a + b * b):
        raise NoRuleError
    both = a * wave.poly + b * trigonometry.wave(wave.parts[0], wave.tag + 1)
    return single(exps) * both * powers.reciprocal(a * a + b * b)


def _partial_fractions(monomial: Monomial, variable: Index, depth: int) -> Poly:
    """Divide out a denominator, or part two linear ones."""
    below = [atom for atom, k in monomial if k < 0 and (isinstance(atom, Base) or atom == variable)]
    tables = [factoring.expanded(atom).powers_of(variable) for atom in below]
    if not below or any(variable in part.free for by_power in tables for part in by_power.values()):
        raise NoRuleError
    lowered = [factoring.cancel(single(monomial), ((atom, -1),)) for atom in below]
    degree = max(tables[0])
    if dict(monomial).get(variable, 0) >= degree and generic.may_divide(tables[0][degree]):
        head = tables[0][degree] * powers.power(variable.poly, degree)
        rest = lowered[0] - single(monomial) * (factoring.expanded(below[0]) - head)
        return _of_poly(rest * powers.reciprocal(head), variable, depth)
    if len(below) > 1 and all(set(by_power) <= {0, 1} for by_power in tables[:2]):
        (a, b), (c, d) = ((by_power[1], by_power.get(0, ZERO)) for by_power in tables[:2])
        if generic.may_divide(gap := b * c - a * d):
            return _of_poly((lowered[0] * c - lowered[1] * a) * powers.reciprocal(gap), variable, depth)
    raise NoRuleError


def _by_parts(monomial: Monomial, variable: Index, depth: int) -> Poly:
    """Differentiate the logarithms and inverse functions if there are any, and otherwise the power of the variable."""
    inverses = exponentials.Log | trigonometry.Arctan | trigonometry.Arcsin | special.Erf
    first, second = partition(monomial, lambda atom: isinstance(atom, inverses))
    if not first:
        first, second = partition(monomial, lambda atom: atom == variable)
        if first and _quadratic(exponentials.exponent_of(partition(second, exponentials.is_exp)[0]), variable):
            first, second = (
                next(iter((single(first) * powers.reciprocal(variable.poly)).terms)),
                (*second, (variable, 1)),
            )
    if not first or not all(is_natural(k) for _, k in first):
        raise NoRuleError
    primitive = _of_poly(single(tuple(sorted(second))), variable, depth)
    rest = sums.tidy(primitive * calculus.derivative(single(first), variable))
    return primitive * single(first) - _of_poly(rest, variable, depth)
