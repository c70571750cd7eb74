"""Solving a linear equation for a scalar, a vector or a matrix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import permutations

from kenzan.check.symbolic import calculus, definiteness, exponentials, generic, matrices, powers, signs, sums, words
from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.poly import HALF, POSITIVE, ZERO, Atom, Poly
from kenzan.check.symbolic.session import NoRuleError, current
from kenzan.check.symbolic.substitution import axes_of, entry, substitute, table
from kenzan.check.symbolic.symbols import Source, Symbol


def solve(poly: Poly, source: Source, general: Sequence[Index]) -> Poly:
    """The table of a quantity, given that `poly` is zero for all values of the `general` indices."""
    if source.arguments or source.unfold or source.kind == "size" or len(general) != len(source.slots):
        raise NoRuleError
    for axes in permutations(general):
        if [axis.parts for axis in axes] == [slot.parts for slot in source.slots]:
            if (mirrored := _mirrored(poly, source, axes)) is not None:
                return table(axes, mirrored)
            with suppress(NoRuleError):
                return table(axes, isolate(poly, source.at([axis.poly for axis in axes]), source))
            for mixed in range(len(axes)):
                with suppress(NoRuleError):
                    return table(axes, _by_inverse(poly, source, axes, mixed))
    raise NoRuleError


def _mirrored(poly: Poly, source: Source, axes: Sequence[Index]) -> Poly | None:
    """Aᵀ = A makes A a symmetric matrix, and Aᵀ = -A makes it its own skew part."""
    at = [axis.poly for axis in axes]
    if source.kind != "real" or len(at) != 2 or axes[0].parts != axes[1].parts:
        return None
    own, mirror = source.at(at), source.at(at[::-1])
    if poly in (own - mirror, mirror - own):
        symmetric = Source.new(source.name, "symmetric", source.slots)
        current().constrained.add(symmetric)
        return symmetric.at(at)
    return (own - mirror) * HALF if poly in (own + mirror, -own - mirror) else None


def isolate(poly: Poly, unknown: Poly, source: Atom) -> Poly:
    """The unknown stands in one factor: itself, its logarithm or its exponential, or a positive power of those."""
    own = [atom for atom in poly.atoms() if source in atom.free]
    by_power = poly.powers_of(own[0]) if len(own) == 1 else {}
    degrees = [degree for degree in by_power if degree]
    if len(degrees) != 1 or not generic.may_divide(by_power[degrees[0]]):
        raise NoRuleError
    value = -by_power.get(0, ZERO) * powers.reciprocal(by_power[degrees[0]])
    factor, is_positive = own[0].poly, signs.sign(unknown) == POSITIVE
    if degrees != [1]:
        if signs.sign(factor) != POSITIVE:
            raise NoRuleError
        value = powers.magnitude(value, 1 / Fraction(degrees[0]))
    if factor == unknown:
        return value
    if factor == exponentials.exp(unknown):
        return exponentials.log(value)
    if is_positive and factor == exponentials.log(unknown):
        return exponentials.exp(value)
    raise NoRuleError


def _by_inverse(poly: Poly, source: Source, axes: Sequence[Index], mixed: int) -> Poly:
    """A regular matrix mixes the entries along one axis."""
    row, column = axes[mixed], axes[mixed].fresh()
    at = [column.poly if axis == row else axis.poly for axis in axes]
    slope = calculus.derivative(poly, source, at)
    if source in slope.free:
        raise NoRuleError
    rest = substitute(poly, {source: table(axes, ZERO)})
    matrix = table((row, column), slope)
    if sums.tidy(poly - rest - sums.total([column], slope * source.at(at))) or not definiteness.may_invert(matrix):
        raise NoRuleError
    undo = entry(matrices.inverse(matrix), row.poly, column.poly)
    return -sums.total([column], undo * substitute(rest, {row: column.poly}))


def undone(poly: Poly, index: Index) -> Iterator[Poly]:
    """The equation `poly` = 0, and what it becomes when a matrix that it begins with along `index` is undone."""
    yield poly
    inner = index.fresh()
    for letter in poly.descendants():
        for matrix in _undoing(letter, index, poly):
            if all(axis.parts == index.parts for axis in axes_of(matrix)):
                yield sums.total([inner], entry(matrix, index.poly, inner.poly) * substitute(poly, {index: inner.poly}))


def _undoing(letter: Atom, index: Index, poly: Poly) -> Iterator[Poly]:
    if isinstance(letter, matrices.Inverse) and index.poly in letter.parts[1:]:
        matrix = letter.matrix
    elif isinstance(letter, Symbol) and not letter.arguments and index.poly in letter.at[-2:] and len(letter.at) > 1:
        rows, columns = letter.source.slots[-2:]
        matrix = words.from_entries(rows, columns, lambda i, j: letter.source.at([*letter.at[:-2], i, j]))
        if not words.is_square(matrix) or not definiteness.may_invert(matrix):
            return
        matrix = matrices.inverse(matrix)
    else:
        return
    if index not in matrix.free and poly.free.issuperset(indices_of(matrix)):
        yield from dict.fromkeys((matrix, words.transpose(matrix)))
