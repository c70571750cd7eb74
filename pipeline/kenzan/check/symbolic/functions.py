"""The built-in functions, each with its domain, in terms of the few that have atoms."""

from __future__ import annotations

from collections.abc import Callable

from kenzan.check.symbolic import (
    comparisons,
    domains,
    exponentials,
    generic,
    powers,
    signs,
    special,
    symbols,
    trigonometry,
)
from kenzan.check.symbolic.poly import HALF, NEGATIVE, NONNEGATIVE, NULL, ONE, POSITIVE, Poly
from kenzan.check.symbolic.session import NoRuleError
from kenzan.core.expr import FunctionName


def quotient(top: Poly, bottom: Poly) -> Poly:
    domains.require_nonzero(bottom)
    return top * powers.reciprocal(bottom)


def power(base: Poly, exponent: Poly) -> Poly:
    """A condition on the base may be assumed only if the power has no value without it, whatever the exponent."""
    if not exponent.is_integer():
        is_often_whole = exponent.number is None and all(atom.is_integer() for atom in exponent.atoms())
        if is_often_whole and not signs.is_nonnegative(symbols.unnudged(base)):
            raise NoRuleError
        domains.require(base, NONNEGATIVE)
    if signs.sign(exponent) == NEGATIVE:
        domains.require_nonzero(base)
    elif not signs.is_nonnegative(exponent) and not generic.may_divide(base):
        domains.branch([], lambda: quotient(ONE, base))
    return exponentials.any_power(base, exponent)


def _root(value: Poly) -> Poly:
    return power(value, ONE * HALF)


def _ln(value: Poly) -> Poly:
    domains.require(value, POSITIVE)
    return exponentials.log(value)


def _arcsin(value: Poly) -> Poly:
    domains.require(ONE - value * value, NONNEGATIVE)
    return trigonometry.arcsin(value)


def _arcosh(value: Poly) -> Poly:
    domains.require(value - 1, NONNEGATIVE)
    return exponentials.log(value + powers.power(value * value - 1, HALF))


def _off_the_poles(value: Poly) -> Poly:
    """Γ and ψ have poles at 0, -1, -2, …, which are isolated unless the argument is whole."""
    if value.is_integer():
        domains.require(value - 1, NONNEGATIVE)
    elif signs.sign(value) != POSITIVE and not any(map(generic.is_generic, value.atoms())) and value.number is None:
        raise NoRuleError
    return value


def _sign(value: Poly) -> Poly:
    if not signs.sign(value) & NULL:
        return value * powers.magnitude(value, -1)
    return comparisons.above(value) - comparisons.above(-value)


def _sinh(value: Poly) -> Poly:
    return (exponentials.exp(value) - exponentials.exp(-value)) * HALF


def _cosh(value: Poly) -> Poly:
    return (exponentials.exp(value) + exponentials.exp(-value)) * HALF


FUNCTIONS: dict[FunctionName, Callable[..., Poly]] = {
    "exp": lambda x: exponentials.exp(x),
    "ln": _ln,
    "abs": lambda x: powers.magnitude(x),
    "sign": _sign,
    "floor": lambda x: special.floor(x),
    "ceil": lambda x: -special.floor(-x),
    "max": lambda x, y: special.larger(x, y),
    "min": lambda x, y: -special.larger(-x, -y),
    "sin": lambda x: trigonometry.sin(x),
    "cos": lambda x: trigonometry.cos(x),
    "tan": lambda x: quotient(trigonometry.sin(x), trigonometry.cos(x)),
    "arcsin": _arcsin,
    "arccos": lambda x: special.pi() * HALF - _arcsin(x),
    "arctan": lambda x: trigonometry.arctan(x),
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": lambda x: quotient(_sinh(x), _cosh(x)),
    "arsinh": lambda x: exponentials.log(x + _root(x * x + 1)),
    "arcosh": _arcosh,
    "artanh": lambda x: (_ln(ONE + x) - _ln(ONE - x)) * HALF,
    "gamma": lambda x: special.gamma(_off_the_poles(x)),
    "digamma": lambda x: special.polygamma(0, _off_the_poles(x)),
    "erf": lambda x: special.odd(special.Erf, x),
    "binom": lambda n, k: special.binomial(n, k),
}
