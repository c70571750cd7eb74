"""The gamma function and its kin, the error function, floors and extremes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from kenzan.check.symbolic import exponentials, factoring, powers, signs, substitution
from kenzan.check.symbolic.indices import Index, is_infinite
from kenzan.check.symbolic.poly import (
    HALF,
    NONNEGATIVE,
    ONE,
    POSITIVE,
    UNKNOWN,
    ZERO,
    Atom,
    Bounds,
    Differential,
    Poly,
    add,
    constant,
    multiply,
)
from kenzan.check.symbolic.session import NoRuleError, note

LARGEST_FACTORIAL, LONGEST_SHIFT = 1000, 12
# Odd derivatives of ψ at 1, over their power of π.
_POLYGAMMA_AT_ONE = {1: Fraction(1, 6), 3: Fraction(1, 15), 5: Fraction(8, 63)}


class Pi(Atom):
    def sign(self) -> int:
        return POSITIVE

    def bounds(self) -> Bounds:
        return Bounds(constant(Fraction(333, 106)), constant(Fraction(355, 113)), closed=False)


def pi() -> Poly:
    return Pi.make().poly


def falling(top: Poly, count: int) -> Poly:
    return multiply(top - k for k in range(count))


def _steps_down(argument: Poly) -> int:
    """How far to lower the argument of Γ or ψ: as far as it stays positive, or else to its fractional part."""
    if signs.sign(argument) == POSITIVE:
        return next((k for k in range(LONGEST_SHIFT) if signs.sign(argument - k - 1) != POSITIVE), 0)
    steps = math.floor(argument.terms.get((), 0))
    if argument.whole is not None or abs(steps) > LONGEST_SHIFT:
        raise NoRuleError
    discrete = all(atom.is_integer() for atom in argument.atoms()) and argument.number is None
    return 0 if discrete else steps


class Gamma(Atom):
    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return gamma(parts[0])

    def derivative(self, d: Differential) -> Poly:
        return self.poly * polygamma(0, self.parts[0]) * d(self.parts[0])

    def sign(self) -> int:
        return POSITIVE if signs.sign(self.parts[0]) == POSITIVE else UNKNOWN

    def is_integer(self) -> bool:
        return self.parts[0].is_integer() and self.sign() == POSITIVE

    def bounds(self) -> Bounds | None:
        return Bounds(ONE, None, closed=True) if self.is_integer() else None


def gamma(argument: Poly) -> Poly:
    if (whole := argument.whole) is not None and 0 < whole <= LARGEST_FACTORIAL:
        return constant(math.factorial(whole - 1))
    steps = _steps_down(argument)
    least = argument - steps
    value = powers.power(pi(), HALF) if least.number == HALF else Gamma.make(least).poly
    if steps:
        note("recurrence of Γ")
    return multiply([value, falling(argument - 1, steps), *[powers.reciprocal(argument + k) for k in range(-steps)]])


class Polygamma(Atom):
    """The digamma function, differentiated `tag` times."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return polygamma(self.tag, parts[0])

    def derivative(self, d: Differential) -> Poly:
        return polygamma(self.tag + 1, self.parts[0]) * d(self.parts[0])


def polygamma(order: int, argument: Poly) -> Poly:
    steps = _steps_down(argument)
    passed = add(powers.power(argument - k - 1, -order - 1) for k in range(steps))
    passed -= add(powers.power(argument + k, -order - 1) for k in range(-steps))
    at_one = _POLYGAMMA_AT_ONE.get(order) if argument - steps == ONE else None
    value = pi() ** (order + 1) * at_one if at_one else Polygamma.make(argument - steps, tag=order).poly
    return value + passed * ((-1 if order % 2 else 1) * math.factorial(order))


class Binomial(Atom):
    """A binomial coefficient that may be zero, so that it is no quotient of factorials."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return binomial(*parts)

    def is_smooth(self) -> bool:
        return False


def binomial(top: Poly, bottom: Poly) -> Poly:
    natural = top.is_integer() and signs.is_nonnegative(top)
    for count in (bottom.whole, (top - bottom).whole if natural else None):
        if count is not None and count <= LONGEST_SHIFT:
            return falling(top, count) * Fraction(1, math.factorial(count)) if count >= 0 else ZERO
    arguments = top + 1, bottom + 1, top - bottom + 1
    if all(signs.sign(argument) == POSITIVE for argument in arguments):
        above, *below = map(gamma, arguments)
        return multiply([above, *map(powers.reciprocal, below)])
    if not natural or not bottom.is_integer():
        if signs.sign(top + 1) != POSITIVE and not bottom.is_integer():
            raise NoRuleError  # It may have poles.
        return Binomial.make(top, bottom).poly
    if POSITIVE in (signs.sign(-bottom), signs.sign(bottom - top)):
        return ZERO
    if signs.sign(top) == POSITIVE:
        note("Pascal's rule")
        if top.terms.get((), 0) >= 0 or signs.sign(top - 1) == POSITIVE:
            return binomial(top - 1, bottom) + binomial(top - 1, bottom - 1)
    return Binomial.make(top, bottom).poly


class Erf(Atom):
    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return odd(Erf, parts[0])

    def derivative(self, d: Differential) -> Poly:
        (inner,) = self.parts
        return exponentials.exp(-inner * inner) * powers.power(pi(), -HALF) * d(inner) * 2

    def sign(self) -> int:
        return signs.sign(self.parts[0])

    def bounds(self) -> Bounds:
        return Bounds(-ONE, ONE, closed=False)


def odd(function: type[Atom], argument: Poly) -> Poly:
    """An odd function, with the sign moved out of its argument."""
    if not argument:
        return ZERO
    argument = factoring.lowest_terms(argument)
    sign = 1 if factoring.rational_content(argument) > 0 else -1
    return function.make(argument * sign).poly * sign


class Floor(Atom):
    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return floor(parts[0])

    def sign(self) -> int:
        return NONNEGATIVE if signs.is_nonnegative(self.parts[0]) else UNKNOWN

    def bounds(self) -> Bounds:
        return Bounds(self.parts[0] - 1, self.parts[0], closed=True)

    def is_integer(self) -> bool:
        return True

    def is_smooth(self) -> bool:
        return False


def floor(argument: Poly) -> Poly:
    whole = Poly({m: math.floor(c) for m, c in argument if math.floor(c) and Poly({m: 1}).is_integer()})
    rest = argument - whole
    return whole if rest.number is not None else whole + Floor.make(rest).poly


class Greatest(Atom):
    """The maximum over an index."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return greatest(bound[0], parts[0])

    def sign(self) -> int:
        return signs.sign(self.parts[0])

    def is_smooth(self) -> bool:
        return False


def greatest(index: Index, body: Poly) -> Poly:
    if is_infinite(index.length()) or signs.sign(index.length()) != POSITIVE:
        raise NoRuleError
    fixed = body.collect(lambda atom: index in atom.free).get((), ZERO)
    if not (body := body - fixed):
        return fixed
    return fixed + substitution.binder(Greatest, [index], body)


def larger(left: Poly, right: Poly) -> Poly:
    return (left + right + powers.magnitude(left - right)) * HALF
