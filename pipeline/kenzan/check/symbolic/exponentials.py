"""Exponentials, logarithms, and powers with a symbolic exponent."""

from __future__ import annotations

from collections.abc import Sequence

from kenzan.check.symbolic import comparisons, factoring, generic, powers, signs
from kenzan.check.symbolic.indices import Index
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    ONE,
    POSITIVE,
    UNKNOWN,
    ZERO,
    Atom,
    Bounds,
    Differential,
    Monomial,
    Number,
    Poly,
    add,
    assemble,
    constant,
    multiply,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, note


class Exp(Atom):
    """The exponential of one monomial. A positive x to the power a is exp(a ln x)."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return exp(parts[0])

    def derivative(self, d: Differential) -> Poly:
        return self.poly * d(self.parts[0])

    def sign(self) -> int:
        return POSITIVE

    def bounds(self) -> Bounds | None:
        sign = signs.sign(self.parts[0])
        if sign & NEGATIVE and sign & POSITIVE:
            return None
        lo, hi = (ONE, None) if sign & POSITIVE else (ZERO, ONE)
        return Bounds(lo, hi, closed=bool(sign & NULL))


def exp(poly: Poly) -> Poly:
    factors: list[tuple[Atom, Number]] = []
    roots = []
    for monomial, coefficient in poly:
        inner = single(monomial)
        if isinstance(inner.atom, Log):
            roots.append(powers.magnitude(inner.atom.parts[0], coefficient))
        else:
            factors.append((Exp.make(inner), coefficient))
    return multiply([assemble(1, factors), *roots])


def exponent_of(monomial: Monomial) -> Poly:
    """The logarithm of a product of exponentials."""
    return add(atom.parts[0] * k for atom, k in monomial)


def is_exp(atom: Atom) -> bool:
    return isinstance(atom, Exp)


class Log(Atom):
    """ln |x| of one factor. With the bars, the laws of logarithms hold whatever the signs."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return log(parts[0])

    def derivative(self, d: Differential) -> Poly:
        return d(self.parts[0]) * powers.reciprocal(self.parts[0])

    def sign(self) -> int:
        (inner,) = self.parts
        if not signs.sign(inner) & NEGATIVE:
            return signs.sign(inner - 1)
        return signs.sign(powers.magnitude(inner) - 1)


def log(poly: Poly) -> Poly:
    """ln |poly|."""
    number, monomial = factoring.factor(poly)
    if len(monomial) + (number != 1) > 1:
        note("laws of logarithms")
    return add(_log_of(atom) * exponent for atom, exponent in (*powers.primes(number), *monomial))


def _log_of(atom: Atom) -> Poly:
    if isinstance(atom, Exp):
        return atom.parts[0]
    if isinstance(atom, powers.Abs):
        return log(atom.parts[0])
    if isinstance(atom, Power):
        return atom.parts[1] * log(atom.parts[0])
    return Log.make(constant(atom.tag) if isinstance(atom, powers.Prime) else factoring.expanded(atom)).poly


class Power(Atom):
    """One factor of unknown sign, or -1, to the power of an integer monomial. The base is almost never zero."""

    settles = True

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        if not parts[1].is_integer():
            raise NoRuleError
        return raise_to(*parts)

    def settle(self, exponent: Number) -> tuple[Number, Monomial] | None:
        if self.parts[0].number == -1 and exponent != 1:
            return 1, ((self, exponent % 2),)
        return None

    def derivative(self, d: Differential) -> Poly:
        base, exponent = self.parts
        if d(exponent):
            raise NoRuleError
        return self.poly * exponent * d(base) * powers.reciprocal(base)

    def sign(self) -> int:
        return UNKNOWN if signs.sign(self.parts[0]) & NULL else NONZERO

    @property
    def size(self) -> Poly:
        """Its absolute value."""
        return exp(self.parts[1] * log(self.parts[0]))

    def bounds(self) -> Bounds | None:
        return Bounds(-ONE, ONE, closed=True) if self.parts[0].number == -1 else None


class Raised(Atom):
    """A power whose base may well be zero, so that the laws of powers may fail."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return any_power(*parts)

    def sign(self) -> int:
        return NONNEGATIVE if signs.is_nonnegative(self.parts[0]) else UNKNOWN

    def is_smooth(self) -> bool:
        return False


def any_power(base: Poly, exponent: Poly) -> Poly:
    if exponent.number is not None or generic.may_divide(base):
        return raise_to(base, exponent)
    if not base and signs.is_nonnegative(exponent):
        return comparisons.delta(exponent)
    return Raised.make(base, exponent).poly


def raise_to(base: Poly, exponent: Poly) -> Poly:
    """Unless the exponent is an integer, this is a power of |base|. The base must be almost never zero."""
    if exponent.number is not None:
        return powers.power(base, exponent.number)
    if not base and signs.sign(exponent) == POSITIVE:
        return ZERO
    note("laws of powers")
    if not exponent.is_integer():
        return exp(exponent * log(base))
    number, monomial = factoring.factor(base)
    factors = [(constant(number), 1), *[(factoring.expanded(atom), k) for atom, k in monomial]]
    return multiply(_integer_power(factor, exponent * k) for factor, k in factors)


def _integer_power(base: Poly, exponent: Poly) -> Poly:
    sign = signs.sign(base)
    if sign | NONNEGATIVE == NONNEGATIVE:
        return exp(exponent * log(base))
    if not sign & POSITIVE and base.number != -1:
        return _integer_power(-ONE, exponent) * exp(exponent * log(base))
    if isinstance(base.atom, Power):
        return raise_to(base.atom.parts[0], base.atom.parts[1] * exponent)
    rest = [(Power.make(base, single(monomial)), k) for monomial, k in exponent if monomial]
    return powers.power(base, exponent.terms.get((), 0)) * assemble(1, rest)
