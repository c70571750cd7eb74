"""Matrix algebra recovered from the index form.

A matrix is a table of two axes. Each of its terms is a scalar times a word: a product of matrices, which is a chain
of factors from the row index to the column index.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple

from kenzan.check.symbolic import comparisons, substitution, sums
from kenzan.check.symbolic.indices import Index, fresh
from kenzan.check.symbolic.labels import monomial_shape
from kenzan.check.symbolic.poly import ONE, Atom, Monomial, Poly, partition, single
from kenzan.check.symbolic.session import memoized


class Opened(NamedTuple):
    """A matrix as one entry, at indices that nothing else uses."""

    row: Index
    column: Index
    body: Poly

    def holds(self, atom: Atom) -> bool:
        return self.row in atom.free or self.column in atom.free

    def words(self) -> dict[Monomial, Poly]:
        """Each word with its scalar, the shortest first."""
        return dict(sorted(self.body.collect(self.holds).items(), key=lambda pair: _length(pair[0])))

    def closed(self, body: Poly) -> Poly:
        """Another matrix of the same shape."""
        return substitution.table((self.row, self.column), sums.tidy(body))

    @property
    def delta(self) -> Poly:
        return comparisons.delta(self.row.poly - self.column.poly)


def _length(word: Monomial) -> tuple[bool, int, int]:
    is_full = not any(isinstance(atom, comparisons.Delta) for atom, _ in word)
    count = sum(len(atom.parts[0].atoms()) if isinstance(atom, sums.Sum) else 1 for atom, _ in word)
    return is_full, count, monomial_shape(word)


@memoized
def opened(matrix: Poly) -> Opened:
    row, column = (axis.fresh() for axis in substitution.axes_of(matrix))
    return Opened(row, column, sums.tidy(substitution.entry(matrix, row.poly, column.poly)))


def from_entries(rows: Index, columns: Index, entry: Callable[[Poly, Poly], Poly]) -> Poly:
    row, column = rows.fresh(), columns.fresh()
    return substitution.table((row, column), sums.tidy(entry(row.poly, column.poly)))


@memoized
def identity(axis: Index) -> Poly:
    return from_entries(axis, axis, lambda row, column: comparisons.delta(row - column))


@memoized
def transpose(matrix: Poly) -> Poly:
    rows, columns = substitution.axes_of(matrix)
    return from_entries(columns, rows, lambda row, column: substitution.entry(matrix, column, row))


@memoized
def times(left: Poly, *more: Poly) -> Poly:
    if not more:
        return left
    (rows, shared), right = substitution.axes_of(left), more[0]
    inner = shared.fresh()

    def entry(row: Poly, column: Poly) -> Poly:
        pair = substitution.entry(left, row, inner.poly) * substitution.entry(right, inner.poly, column)
        return sums.total([inner], pair)

    return times(from_entries(rows, substitution.axes_of(right)[1], entry), *more[1:])


def plus(left: Poly, right: Poly, scale: int = 1) -> Poly:
    row, column, body = matrix = opened(left)
    return matrix.closed(body + substitution.entry(right, row.poly, column.poly) * scale)


def is_square(matrix: Poly) -> bool:
    rows, columns = substitution.axes_of(matrix)
    return rows.parts == columns.parts


def is_symmetric(matrix: Poly) -> bool:
    return transpose(matrix) == transpose(transpose(matrix))


@memoized
def cuts(word: Poly) -> list[tuple[Poly, Poly]]:
    """Each way to write a matrix of one term as a product of two, from left to right.

    An outer product is a column times a row.
    """
    row, column, body = opened(word)
    if len(body) != 1:
        return []
    bound, flat = sums.flatten(next(iter(body.terms)), (), opened(word).holds)
    if len(flat) != 1:
        return []
    ((factors, number),) = flat * next(iter(body.terms.values()))
    found = []
    for link in (fresh(ONE, ONE), *bound):
        passable = {row, column, *bound} - {link}
        reached = _reach(row, passable, factors)
        beyond = _reach(column, passable, factors)
        if column in reached or (link in bound and not _joins(link, reached, beyond, factors)):
            continue
        left, right = partition(factors, lambda atom: not atom.free.isdisjoint(reached))  # noqa: B023
        if len(link.free) == 1 and (link in bound or not (set(bound) - reached - beyond)):
            before = sums.total([index for index in bound if index in reached], single(left))
            after = sums.total([index for index in bound if index not in {*reached, link}], single(right, number))
            found.append(
                (len(left), substitution.table((row, link), before), substitution.table((link, column), after))
            )
    return [(before, after) for _, before, after in sorted(found, key=lambda cut: cut[0])]


def _reach(start: Index, passable: Collection[Index], factors: Monomial) -> set[Index]:
    reached = [start]
    for index in reached:
        near = [atom for atom, _ in factors if index in atom.free]
        reached += [other for other in passable if other not in reached and any(other in atom.free for atom in near)]
    return set(reached)


def _joins(link: Index, left: set[Index], right: set[Index], factors: Monomial) -> bool:
    return all(
        any(link in atom.free and not atom.free.isdisjoint(side) for atom, _ in factors) for side in (left, right)
    )
