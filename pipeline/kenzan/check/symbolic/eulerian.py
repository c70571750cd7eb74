"""Gamma and beta integrals."""

from __future__ import annotations

from collections.abc import Callable

from kenzan.check.symbolic import (
    calculus,
    exponentials,
    gaussians,
    generic,
    powers,
    signs,
    special,
)
from kenzan.check.symbolic.indices import Index, infinity, is_infinite, over
from kenzan.check.symbolic.poly import (
    ONE,
    POSITIVE,
    ZERO,
    Monomial,
    Poly,
    add,
    is_natural,
    partition,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, note
from kenzan.check.symbolic.substitution import substitute


def integral(variable: Index, body: Poly) -> Poly:
    """The range is first moved to (0, ∞) or (0, 1)."""
    lo, hi = variable.parts
    if is_infinite(lo) or is_infinite(hi):
        unit = over(ZERO, infinity())
        moved = substitute(body, {variable: hi - unit.poly if is_infinite(lo) else lo + unit.poly})
    elif gaussians.is_polynomial(body, variable) or signs.sign(hi - lo) != POSITIVE:
        raise NoRuleError
    else:
        unit = over(ZERO, ONE)
        moved = substitute(body, {variable: lo + (hi - lo) * unit.poly}) * (hi - lo)
    groups = moved.collect(lambda atom: unit in atom.free)
    return add(_euler_term(unit, monomial) * scalar for monomial, scalar in groups.items())


def _euler_term(unit: Index, monomial: Monomial) -> Poly:
    """A factor ln x comes from a derivative by the exponent of x, and so for the other base."""
    logs, rest = partition(monomial, lambda atom: isinstance(atom, exponentials.Log))
    sign = signs.sign(single(rest))
    if not signs.is_strict(sign):
        raise NoRuleError
    parts = exponentials.log(single(rest)).collect(lambda atom: unit in atom.free)
    scale = exponentials.exp(parts.pop((), ZERO)) * (1 if sign == POSITIVE else -1)
    own = next(iter(exponentials.log(unit.poly).terms))
    power = parts.pop(own, ZERO) + 1
    if not is_infinite(unit.hi):
        parts.setdefault(next(iter(exponentials.log(ONE - unit.poly).terms)), ZERO)
    if len(parts) != 1:
        raise NoRuleError
    ((other, rate),) = parts.items()
    formula = _euler_formula(unit, single(other), power, rate)
    if not logs:
        return scale * formula(power, rate)
    shifts = {single(key).atom: over(-infinity(), infinity()) for key in (own, other)}
    result = formula(*[value + shift.poly for value, shift in zip((power, rate), shifts.values(), strict=True)])
    for atom, exponent in logs:
        if atom not in shifts or not is_natural(exponent):
            raise NoRuleError
        for _ in range(int(exponent)):
            result = calculus.derivative(result, shifts[atom])
    return scale * substitute(result, dict.fromkeys(shifts.values(), ZERO))


def _euler_formula(unit: Index, other: Poly, power: Poly, rate: Poly) -> Callable[[Poly, Poly], Poly]:
    """The integral of x^(power - 1) exp(rate * other), as a function of the power and the rate."""
    if not is_infinite(unit.hi):
        _need(other == exponentials.log(ONE - unit.poly), power, rate + 1)
        note("beta integral")
        return lambda a, b: _beta(a, b + 1)
    inner = other.atom.parts[0] if isinstance(other.atom, exponentials.Log) else other
    by_power = inner.powers_of(unit)
    degree = max(by_power, key=lambda k: k * k)
    _need(bool(degree) and set(by_power) <= {0, degree} and all(unit not in part.free for part in by_power.values()))
    step = powers.reciprocal(ZERO + degree)
    if inner is other:
        _need(signs.is_nonnegative(-rate) and generic.may_divide(rate), power * step)
        note("gamma integral")
        return lambda a, b: special.gamma(a * step) * exponentials.raise_to(-b, -a * step) * powers.magnitude(step)
    _need(True, by_power[0] * by_power[degree], power * step, -rate - power * step)
    note("beta integral")
    ratio = by_power[0] * powers.reciprocal(by_power[degree])
    return lambda a, b: (
        exponentials.exp(b * exponentials.log(by_power[0]) + a * step * exponentials.log(ratio))
        * _beta(a * step, -b - a * step)
        * powers.magnitude(step)
    )


def _need(condition: bool, *positive: Poly) -> None:
    if not condition or any(signs.sign(poly) != POSITIVE for poly in positive):
        raise NoRuleError


def _beta(a: Poly, b: Poly) -> Poly:
    return special.gamma(a) * special.gamma(b) * powers.reciprocal(special.gamma(a + b))
