"""Sines and cosines, with products turned into sums, and their inverses."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from kenzan.check.symbolic import exponentials, factoring, powers, signs, special
from kenzan.check.symbolic.indices import Index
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
    Number,
    Poly,
    Rewritten,
    Term,
    constant,
    single,
)
from kenzan.check.symbolic.session import note


class Wave(Atom):
    """The cosine of its part less `tag` quarter turns: 0 for the cosine itself, and 1 for the sine."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return wave(parts[0], self.tag)

    def derivative(self, d: Differential) -> Poly:
        return wave(self.parts[0], self.tag - 1) * d(self.parts[0])

    def bounds(self) -> Bounds:
        return Bounds(-ONE, ONE, closed=True)

    def sign(self) -> int:
        phase = self.parts[0] + special.pi() * (HALF - HALF * self.tag)
        sides = signs.sign(phase) | signs.sign(special.pi() - phase)
        return sides if sides in (POSITIVE, NONNEGATIVE) else UNKNOWN

    def rewrite(self, term: Term) -> Rewritten | None:
        if term.bound and term.factors[self] >= 1 and (fixed := self._unsummed(term)):
            moving = self.parts[0] - fixed
            both = cos(fixed) * wave(moving, self.tag) - sin(fixed) * wave(moving, self.tag + 1)
            return term.bound, term.without(self) * both
        for other, exponent in term.factors.items():
            if isinstance(other, Wave) and term.factors[self] >= 1 and exponent >= 1 + (other == self):
                note("trigonometric identities")
                a, b = self.parts[0], other.parts[0]
                both = wave(a + b, self.tag + other.tag) + wave(a - b, self.tag - other.tag)
                return term.bound, term.without(self, other) * both * HALF
        return None

    def _unsummed(self, term: Term) -> Poly:
        return self.parts[0].collect(lambda atom: not atom.free.isdisjoint(term.bound)).get((), ZERO)


def cos(angle: Poly) -> Poly:
    return wave(angle, 0)


def sin(angle: Poly) -> Poly:
    return wave(angle, 1)


def wave(angle: Poly, quarters: int) -> Poly:
    """cos(angle - quarters * π/2)."""
    for monomial, number in angle:
        part = single(monomial, number)
        if (known := _exact(part)) is not None:
            rest = angle - part
            return known[0] * wave(rest, quarters) - known[1] * wave(rest, quarters + 1)
    if not angle:
        return constant((1, 0, -1, 0)[quarters % 4])
    if factoring.rational_content(angle) < 0:
        angle, quarters = -angle, -quarters
    return Wave.make(angle, tag=quarters % 2).poly * (1 if quarters % 4 < 2 else -1)


def _exact(angle: Poly) -> tuple[Poly, Poly] | None:
    """The cosine and sine of one term, where they have a closed form."""
    ((monomial, number),) = angle
    atom = single(monomial).atom
    if isinstance(atom, Arcsin) and abs(number) == 1:
        return powers.power(ONE - atom.parts[0] ** 2, HALF), atom.parts[0] * number
    if isinstance(atom, Arctan) and abs(number) == 1:
        scale = powers.power(ONE + atom.parts[0] ** 2, -HALF)
        return scale, atom.parts[0] * scale * number
    turns = angle * powers.reciprocal(special.pi())
    if turns.number is not None and (turns.number * 12) % 1 == 0:
        return _cos_of_twelfths(turns.number * 12), _cos_of_twelfths(turns.number * 12 - 6)
    return (exponentials.raise_to(-ONE, turns), ZERO) if turns.is_integer() else None


def _cos_of_twelfths(count: Number) -> Poly:
    """cos(count * π/12)."""
    count = min(count % 24, -count % 24)
    if count > 6:
        return -_cos_of_twelfths(12 - count)
    two, three, six = (powers.power(constant(number), HALF) for number in (2, 3, 6))
    quadrupled = [constant(4), six + two, three * 2, two * 2, constant(2), six - two, ZERO]
    return quadrupled[int(count)] * Fraction(1, 4)


class Arcsin(Atom):
    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return arcsin(parts[0])

    def derivative(self, d: Differential) -> Poly:
        return powers.power(ONE - self.parts[0] ** 2, -HALF) * d(self.parts[0])

    def sign(self) -> int:
        return signs.sign(self.parts[0])


def arcsin(value: Poly) -> Poly:
    for twelfths in range(-6, 7) if not value.free else ():
        if _cos_of_twelfths(twelfths - 6) == value:
            return special.pi() * Fraction(twelfths, 12)
    return special.odd(Arcsin, value)


class Arctan(Atom):
    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return arctan(parts[0])

    def derivative(self, d: Differential) -> Poly:
        return powers.reciprocal(ONE + self.parts[0] ** 2) * d(self.parts[0])

    def sign(self) -> int:
        return signs.sign(self.parts[0])

    def bounds(self) -> Bounds:
        return Bounds(special.pi() * -HALF, special.pi() * HALF, closed=False)


def arctan(value: Poly) -> Poly:
    for twelfths in (-4, -3, -2, 2, 3, 4) if not value.free else ():
        if _cos_of_twelfths(twelfths - 6) == value * _cos_of_twelfths(twelfths):
            return special.pi() * Fraction(twelfths, 12)
    return special.odd(Arctan, value)
