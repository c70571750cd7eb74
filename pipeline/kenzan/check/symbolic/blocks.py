"""Partitioned matrices, through the Schur complement of a block that is regular."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

from kenzan.check.symbolic import comparisons, definiteness, matrices, signs, words
from kenzan.check.symbolic.indices import Index, fresh, indices_of
from kenzan.check.symbolic.poly import ONE, POSITIVE, Poly, add
from kenzan.check.symbolic.session import memoized, note
from kenzan.check.symbolic.substitution import entry


class Blocks(NamedTuple):
    """[[pivot, beside], [below, rest]], whose rows and columns are the `pieces` of the matrix, in either order."""

    pieces: tuple[Index, Index]
    pivot: Poly
    beside: Poly
    below: Poly
    rest: Poly

    def complement(self) -> Poly:
        note("Schur complement")
        return words.plus(self.rest, words.times(self.below, matrices.inverse(self.pivot), self.beside), -1)

    def determinant(self) -> Poly:
        return matrices.determinant(self.pivot) * matrices.determinant(self.complement())

    def inverse(self, matrix: Poly) -> Poly:
        outer, inner = matrices.inverse(self.pivot), matrices.inverse(self.complement())
        left, right = words.times(outer, self.beside), words.times(self.below, outer)
        corner = words.plus(outer, words.times(left, inner, right))
        parts = [(corner, 1), (words.times(left, inner), -1), (words.times(inner, right), -1), (inner, 1)]
        row, column, _ = shown = words.opened(matrix)
        return shown.closed(
            add(
                comparisons.inside(row.poly, rows)
                * comparisons.inside(column.poly, columns)
                * entry(block, row.poly - rows.lo + 1, column.poly - columns.lo + 1)
                * sign
                for (rows, columns), (block, sign) in zip(product(self.pieces, repeat=2), parts, strict=True)
            )
        )


@memoized
def split(matrix: Poly) -> Blocks | None:
    row, _, body = words.opened(matrix)
    for atom in body.atoms():
        if isinstance(atom, comparisons.Above) and (cut := atom.cut(row)) and not indices_of(cut[0]):
            pieces = fresh(row.lo, cut[0] - 1), fresh(cut[0], row.hi)
            if all(signs.sign(piece.length()) == POSITIVE for piece in pieces):
                for first, second in (pieces[::-1], pieces):
                    four = [_block(matrix, *pair) for pair in product((first, second), repeat=2)]
                    if words.opened(four[0]).body and definiteness.may_invert(four[0]):
                        return Blocks((first, second), *four)
    return None


def _block(matrix: Poly, rows: Index, columns: Index) -> Poly:
    axes = fresh(ONE, rows.length()), fresh(ONE, columns.length())
    return words.from_entries(*axes, lambda i, j: entry(matrix, i + rows.lo - 1, j + columns.lo - 1))
