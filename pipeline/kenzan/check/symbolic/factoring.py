"""A polynomial as a product, so that each denominator, root and logarithm has one spelling."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, isqrt, lcm

from kenzan.check.symbolic import powers, remainder, signs
from kenzan.check.symbolic.labels import leading
from kenzan.check.symbolic.poly import (
    ZERO,
    Atom,
    Base,
    Monomial,
    Number,
    Poly,
    add,
    assemble,
    plain,
)
from kenzan.check.symbolic.session import NoRuleError, current, memoized

MOST_TERMS = 40

# A coefficient and powers of atoms. Here a `Base` may have a positive exponent.
Factored = tuple[Number, Monomial]


def factor(poly: Poly) -> Factored:
    if len(poly) == 1:
        ((monomial, coefficient),) = poly
        return coefficient, monomial
    if not poly:
        raise NoRuleError
    factored = _factor(poly)
    if known := current().learned.get(poly):
        signs.learn_factor(factored, known)
    return factored


@memoized
def _factor(poly: Poly) -> Factored:
    common = content(poly)
    if common:
        return _product((1, common), factor(cancel(poly, common)))
    scale = rational_content(poly)
    poly = poly * (1 / scale)
    for divisor in _divisors(poly):
        if len(divisor) > 1 and divisor != poly and (quotient := divide(poly, divisor)) and quotient.number is None:
            if not content(quotient):  # With t² = t, a quotient can be the dividend again, times t.
                return _product((scale, ()), factor(divisor), factor(quotient))
    current().factors[poly] = None
    return plain(scale), ((powers.Denominator.make(poly), 1),)


def content(poly: Poly) -> Monomial:
    """The lowest power of each atom among the terms, which takes in every denominator."""
    rows = [dict(monomial) for monomial in poly.terms]
    lowest = [(atom, min(row.get(atom, 0) for row in rows)) for atom in poly.atoms()]
    return tuple([(atom, exponent) for atom, exponent in lowest if exponent])


def rational_content(poly: Poly) -> Fraction:
    """What leaves coprime integer coefficients, the leading one positive."""
    numbers = poly.terms.values()
    size = Fraction(gcd(*[number.numerator for number in numbers]), lcm(*[number.denominator for number in numbers]))
    return size if leading(poly)[1] > 0 else -size


def cancel(poly: Poly, common: Monomial) -> Poly:
    """Divide each term by `common`."""
    inverse = [(atom, -exponent) for atom, exponent in common]
    return add(assemble(coefficient, [*monomial, *inverse]) for monomial, coefficient in poly)


def _product(*factors: Factored) -> Factored:
    number: Number = 1
    exponents: dict[Atom, Number] = {}
    for coefficient, monomial in factors:
        number *= coefficient
        for atom, exponent in monomial:
            exponents[atom] = exponents.get(atom, 0) + exponent
    return plain(number), tuple(sorted([pair for pair in exponents.items() if pair[1]]))


def _divisors(poly: Poly) -> Iterator[Poly]:
    """Polynomials that may divide `poly`, whose terms have no common factor."""
    if len(poly) > MOST_TERMS:
        return
    atoms = poly.atoms()
    tables = sorted([(poly.powers_of(atom), atom) for atom in atoms], key=lambda pair: max(pair[0]))
    by_power, atom = tables[0]
    # A factor that lacks the atom divides each of its coefficients.
    smallest = min(by_power.values(), key=len)
    yield from [base.parts[0] for base, _ in factor(smallest)[1] if isinstance(base, Base)]
    if set(by_power) == {0, 1}:
        return
    yield from [known for known in current().factors if set(known.atoms()) <= set(atoms)]
    degree = max(by_power)
    if set(by_power) <= {0, Fraction(degree) / 2, degree} and degree % 2 == 0:
        a, b, c = (by_power.get(k, ZERO) for k in (degree, degree // 2, 0))
        if (root := _square_root(b * b - a * c * 4)) is not None:
            linear = a * 2 * atom.poly ** int(degree // 2) + b + root
            yield from [base.parts[0] for base, _ in factor(linear)[1] if isinstance(base, Base)]
        if degree == 2:
            return
    yield from remainder.factors(poly)


def _square_root(poly: Poly) -> Poly | None:
    if not poly:
        return poly
    number, monomial = factor(poly)
    root = Fraction(isqrt(abs(number.numerator)), isqrt(number.denominator))
    if root**2 != number or any(exponent % 2 for _, exponent in monomial):
        return None
    return assemble(root, [(atom, exponent // 2) for atom, exponent in monomial])


def divide(poly: Poly, divisor: Poly) -> Poly | None:
    """The quotient, if long division leaves no remainder."""
    atoms = sorted({*poly.atoms(), *divisor.atoms()})

    def degrees(term: tuple[Monomial, Number]) -> list[Number]:
        exponents = dict(term[0])
        return [exponents.get(atom, 0) for atom in atoms]

    head = max(divisor, key=degrees)
    quotient = ZERO
    for _ in range(2 * MOST_TERMS):
        if not poly:
            return quotient
        top = max(poly, key=degrees)
        exponents = [a - b for a, b in zip(degrees(top), degrees(head), strict=True)]
        if min(exponents, default=0) < 0:
            break
        step = assemble(Fraction(top[1]) / head[1], zip(atoms, exponents, strict=True))
        quotient, poly = quotient + step, poly - step * divisor
    return None


def lowest_terms(poly: Poly) -> Poly:
    """Over one denominator, with common factors cancelled."""
    if len(poly) < 2 or not any(isinstance(atom, Base) for atom in poly.atoms()):
        return poly
    common = content(poly)
    top = cancel(poly, common)
    return assemble(*_product((1, common), factor(top))) if top else top


def expanded(atom: Atom) -> Poly:
    """A factor of a `Factored`, as a polynomial."""
    return atom.parts[0] if isinstance(atom, Base) else atom.poly
