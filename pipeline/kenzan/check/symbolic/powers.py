"""Quotients, roots and absolute values."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from kenzan.check.symbolic import factoring, generic, matching, signs
from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.labels import shape
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    ONE,
    POSITIVE,
    Atom,
    Base,
    Differential,
    Monomial,
    Number,
    Poly,
    Rewritten,
    Term,
    assemble,
    is_natural,
)
from kenzan.check.symbolic.session import NoRuleError, memoized

MOST_BITS = 20_000
LARGEST_TRIAL_DIVISOR = 1000


def power(base: Poly, exponent: Number) -> Poly:
    """For a fractional exponent this is a power of |base|; the caller sees to it that the base is not negative."""
    if exponent == 1:
        return base
    if len(base) != 1 and is_natural(exponent):
        return base ** int(exponent)
    if not base and exponent > 0:
        return base
    if exponent.denominator != 1:
        return magnitude(base, exponent)
    number, monomial = factoring.factor(base)
    return assemble(_raised(number, int(exponent)), [(atom, k * exponent) for atom, k in monomial])


def reciprocal(poly: Poly) -> Poly:
    return power(poly, -1)


def magnitude(poly: Poly, exponent: Number = 1) -> Poly:
    """A power of |poly|."""
    if not poly:
        return power(poly, exponent)
    number, monomial = factoring.factor(poly)
    return assemble(1, [(_unsigned(atom), k * exponent) for atom, k in (*primes(number), *monomial)])


def _unsigned(atom: Atom) -> Atom:
    if isinstance(atom, Base) or signs.of_atom(atom) & NEGATIVE:
        return Abs.make(factoring.expanded(atom))
    return atom


def _raised(number: Number, exponent: int) -> Number:
    if number == 1:
        return 1
    if (abs(number.numerator) * number.denominator - 1).bit_length() * abs(exponent) > MOST_BITS:
        raise NoRuleError
    return Fraction(number) ** exponent


def primes(number: Number) -> Monomial:
    """The prime factors of |number|. A large one may be composite, which only costs proofs."""
    found: dict[int, int] = {}
    for whole, step in ((abs(number.numerator), 1), (number.denominator, -1)):
        for divisor in range(2, min(whole, LARGEST_TRIAL_DIVISOR)):
            while whole % divisor == 0:
                whole //= divisor
                found[divisor] = found.get(divisor, 0) + step
        if whole > 1:
            found[whole] = step
    return tuple([(Prime.make(tag=prime), exponent) for prime, exponent in found.items()])


class Prime(Atom):
    """A whole number under a root: its exponent is between 0 and 1."""

    settles = True

    def settle(self, exponent: Number) -> tuple[Number, Monomial] | None:
        whole = floor(exponent)
        return (_raised(self.tag, whole), ((self, exponent - whole),)) if whole else None

    def sign(self) -> int:
        return POSITIVE


class Abs(Atom):
    """|x| of one factor. Its exponent stays below 2, and below 1 if the sign of x is known."""

    settles = True

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return magnitude(parts[0])

    def settle(self, exponent: Number) -> tuple[Number, Monomial] | None:
        (inner,) = self.parts
        sign = signs.sign(inner)
        whole = 2 * floor(exponent / Fraction(2)) if sign & NEGATIVE and sign & POSITIVE else floor(exponent)
        if not whole:
            return None
        flipped = whole % 2 and not sign & POSITIVE
        return -1 if flipped else 1, ((inner.atom or Denominator.make(inner), whole), (self, exponent - whole))

    def derivative(self, d: Differential) -> Poly:
        """Its corner may be passed over only if almost no point lies on it."""
        (inner,) = self.parts
        if not generic.may_divide(inner) and not generic.has_thin_zeros(inner):
            raise NoRuleError
        return self.poly * d(inner) * reciprocal(inner)

    def sign(self) -> int:
        return NONNEGATIVE if signs.sign(self.parts[0]) & NULL else POSITIVE

    def is_smooth(self) -> bool:
        return signs.is_strict(signs.sign(self.parts[0]))


class Denominator(Base):
    """Outside sums, denominators are cleared at the end. Under a sum they cannot be, so we divide them out."""

    def sign(self) -> int:
        return signs.sign(self.parts[0])

    def rewrite(self, term: Term) -> Rewritten | None:
        """Bring the power of one chosen atom of the denominator to between zero and its degree there."""
        if not term.bound or not (chosen := _main_atom(self)):
            return None
        atom, by_power = chosen
        degree = max(by_power)
        head = by_power[degree] * power(atom.poly, degree)
        if term.factors.get(atom, 0) < 0:
            if len(by_power[0]) > 1 or not generic.may_divide(by_power[0]):
                return None
            return term.bound, self._replace(term.without(), by_power[0], by_power[0])
        if found := matching.remove(power(atom.poly, degree), term):
            return found.bound, self._replace(found.without(), head, by_power[degree])
        return None

    def _replace(self, rest: Poly, piece: Poly, divisor: Poly) -> Poly:
        """`rest * piece / divisor`, with `piece` written as the denominator less its other terms."""
        rest = rest * reciprocal(divisor)
        return factoring.cancel(rest, ((self, -1),)) - rest * (self.parts[0] - piece)


@memoized
def _main_atom(denominator: Denominator) -> tuple[Atom, dict[Number, Poly]] | None:
    (poly,) = denominator.parts
    indexed = [atom for atom in poly.atoms() if indices_of(atom) and not atom.settles]
    for atom in sorted(indexed, key=lambda atom: (len(indices_of(atom)), bool(atom.bound), shape(atom)), reverse=True):
        by_power = poly.powers_of(atom)
        head = by_power[max(by_power)]
        if len(head) == 1 and (head == ONE or generic.may_divide(head)):
            return atom, by_power
    return None
