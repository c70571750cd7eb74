"""Gaussian integrals and moments, of a scalar or a vector."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from kenzan.check.symbolic import (
    calculus,
    definiteness,
    exponentials,
    generic,
    matrices,
    powers,
    signs,
    special,
    sums,
    symbols,
    trigonometry,
)
from kenzan.check.symbolic.indices import Index
from kenzan.check.symbolic.poly import HALF, POSITIVE, ZERO, Atom, Poly, add, is_natural, single
from kenzan.check.symbolic.session import NoRuleError, note
from kenzan.check.symbolic.substitution import axes_of, entry, substitute, table


class Normal(NamedTuple):
    """A random variable. `mean` is a table over its slots; `covariance` has one more axis if it is a vector."""

    variable: Atom
    mean: Poly
    covariance: Poly

    def axes(self) -> tuple[list[Index], list[Index], list[Index]]:
        """New indices: those of the family, then the row and the column of the covariance."""
        slots = [axis.fresh() for axis in axes_of(self.covariance)]
        family = len(slots) - 2 * (len(slots) - len(axes_of(self.mean)))
        return slots[:family], slots[family : family + 1], slots[family + 1 :]


def _at(indices: Sequence[Index]) -> list[Poly]:
    return [index.poly for index in indices]


def is_polynomial(poly: Poly, variable: Atom) -> bool:
    def is_plain(atom: Atom) -> bool:
        if isinstance(atom, sums.Sum):
            return is_polynomial(atom.parts[0], variable)
        return atom == variable or (isinstance(atom, symbols.Symbol) and atom.source == variable)

    factors = [factor for monomial in poly.terms for factor in monomial if variable in factor[0].free]
    return all(is_natural(exponent) and is_plain(atom) for atom, exponent in factors)


def _by_exponent(poly: Poly, variable: Atom, operator: Callable[[Poly, Poly], Poly]) -> Poly:
    """Apply a linear operator, given on a polynomial and the exponent of the exponential beside it."""

    def termwise(body: Poly) -> Poly:
        groups = sums.tidy(body).collect(lambda atom: exponentials.is_exp(atom) and variable in atom.free)
        pairs = [(factor, exponentials.exponent_of(exps)) for exps, factor in groups.items()]
        if not all(is_polynomial(exponent, variable) for _, exponent in pairs):
            raise NoRuleError
        return add(operator(*pair) for pair in pairs)

    return sums.linearly(poly, lambda atom: not is_polynomial(atom.poly, variable), termwise)


def _moments(poly: Poly, normal: Normal) -> Poly:
    """The mean of a polynomial, and of sines and cosines of linear functions."""
    groups = poly.collect(lambda atom: isinstance(atom, trigonometry.Wave) and normal.variable in atom.free)
    plain = groups.pop((), ZERO)
    if not is_polynomial(plain, normal.variable) or any(normal.variable in rest.free for rest in groups.values()):
        raise NoRuleError
    return add([_of_polynomial(plain, normal), *[_of_wave(single(key), normal) * rest for key, rest in groups.items()]])


def _of_wave(poly: Poly, normal: Normal) -> Poly:
    wave, (family, row, _) = poly.atom, normal.axes()
    if wave is None or not is_polynomial(angle := wave.parts[0], normal.variable):
        raise NoRuleError
    if normal.variable in calculus.derivative(angle, normal.variable, _at(family + row)).free:
        raise NoRuleError
    mean = _of_polynomial(angle, normal)
    return trigonometry.wave(mean, wave.tag) * exponentials.exp(_of_polynomial((angle - mean) ** 2, normal) * -HALF)


def _of_polynomial(poly: Poly, normal: Normal) -> Poly:
    """The mean of a polynomial is exp(½ ∇ᵀΣ∇) of it, at the mean."""
    terms = []
    for order in count(1):
        terms.append(poly)
        if normal.variable not in poly.free:
            break
        family, row, column = normal.axes()
        for side in (row, column):
            poly = calculus.derivative(poly, normal.variable, _at(family + side))
        spread = poly * entry(normal.covariance, *_at(family + row + column))
        poly = sums.total(family + row + column, spread) * Fraction(1, 2 * order)
    if terms[0].number is None:
        note("Gaussian moments")
    return substitute(add(terms), {normal.variable: normal.mean})


def _tilted(factor: Poly, linear: Poly, normal: Normal) -> Poly:
    """The mean of `factor` times exp(`linear`), which moves the mean by Σb."""
    family, row, column = normal.axes()
    slope = calculus.derivative(linear, normal.variable, _at(family + column))
    shift = sums.total(column, entry(normal.covariance, *_at(family + row + column)) * slope)
    mean = entry(normal.mean, *_at(family + row))
    halfway = substitute(linear, {normal.variable: table(family + row, mean + shift * HALF)})
    return exponentials.exp(halfway) * _moments(factor, normal._replace(mean=table(family + row, mean + shift)))


def expectation(poly: Poly, normal: Normal) -> Poly:
    """Of polynomials times exponentials of quadratics."""

    def mean(factor: Poly, exponent: Poly) -> Poly:
        family, row, _ = normal.axes()
        if normal.variable not in calculus.derivative(exponent, normal.variable, _at(family + row)).free:
            return _tilted(factor, exponent, normal) if exponent else _moments(factor, normal)
        return integral(factor * exponentials.exp(exponent) * density(normal), normal.variable)

    return _by_exponent(poly, normal.variable, mean)


def _inverse(matrix: Poly) -> Poly:
    """Of a positive definite matrix, or a positive scalar."""
    if not axes_of(matrix):
        if signs.sign(matrix) != POSITIVE and not (signs.is_nonnegative(matrix) and generic.may_divide(matrix)):
            raise NoRuleError
        return powers.reciprocal(matrix)
    if not (definiteness.is_semidefinite(matrix) and definiteness.may_invert(matrix)):
        raise NoRuleError
    return matrices.inverse(matrix)


def _volume(precision: Poly) -> Poly:
    """The integral of exp(-½ xᵀAx)."""
    axes = axes_of(precision)
    size, determinant = (axes[0].length(), matrices.determinant(precision)) if axes else (ZERO + 1, precision)
    return exponentials.raise_to(special.pi() * 2, size * HALF) * powers.power(determinant, -HALF)


def density(normal: Normal) -> Poly:
    family, row, column = normal.axes()
    if family or not isinstance(normal.variable, symbols.Source):
        raise NoRuleError
    precision = _inverse(normal.covariance)
    left, right = (normal.variable.at(_at(side)) - entry(normal.mean, *_at(side)) for side in (row, column))
    square = sums.total(row + column, left * entry(precision, *_at(row + column)) * right)
    return exponentials.exp(square * -HALF) * powers.reciprocal(_volume(precision))


def complete_square(quadratic: Poly, variable: Atom) -> tuple[Normal, Poly, Poly]:
    """Write it as peak - ½(x - m)ᵀA(x - m) with A positive definite: gives N(m, A⁻¹), A and the peak."""
    slots = variable.slots if isinstance(variable, symbols.Source) else ()
    if len(slots) > 1:
        raise NoRuleError
    row, column = ([slot.fresh() for slot in slots] for _ in range(2))
    gradient = calculus.derivative(quadratic, variable, _at(column))
    precision = table(row + column, -calculus.derivative(gradient, variable, _at(row)))
    if variable in precision.free:
        raise NoRuleError
    covariance = _inverse(precision)
    origin = {variable: table(row, ZERO)}
    slope = substitute(gradient, origin)
    mean = table(row, sums.total(column, entry(covariance, *_at(row + column)) * slope))
    peak = substitute(quadratic, origin) + sums.total(column, slope * entry(mean, *_at(column))) * HALF
    return Normal(variable, mean, covariance), precision, peak


def integral(poly: Poly, variable: Atom) -> Poly:
    """Over the whole space."""

    def complete(factor: Poly, exponent: Poly) -> Poly:
        normal, precision, peak = complete_square(exponent, variable)
        note("Gaussian integral")
        return exponentials.exp(peak) * _volume(precision) * _moments(factor, normal)

    return _by_exponent(poly, variable, complete)
