"""Linear algebra on values that may carry slopes. Matrices stand on the first two axes, which every part has."""

from fractions import Fraction

import numpy as np

from kenzan.check.numeric.engine.dual import NOUGHT, Array, Dual, Value, along, each, primal, spread, stack, where
from kenzan.check.numeric.engine.maths import Maths


def summed(value: Value, axis: int = 0) -> Value:
    return each(lambda leaf: np.add.reduce(leaf, axis), value)


def transpose(matrix: Value) -> Value:
    return each(lambda leaf: leaf.swapaxes(0, 1), matrix)


def product(a: Value, b: Value) -> Value:
    return summed(a[:, :, None] * b[None], 1)


def identity_like(matrix: Value) -> Array:
    plain = primal(matrix)
    return along(np.eye(len(plain), dtype=int), plain.ndim - 2)


def invert(maths: Maths, matrix: Value) -> tuple[Value, Value, Array]:
    """The inverse, the determinant, and where the matrix is singular. The inverse means nothing there."""
    if type(matrix) is Dual:
        inverse, det, singular = invert(maths, matrix.value)
        change = product(inverse, matrix.slope)
        rate = det * summed(summed(change * identity_like(change)))
        if singular.any():
            rate = where(singular, _singular_rate(maths, matrix.value, matrix.slope), rate)
        return Dual(matrix.tag, inverse, -product(change, inverse)), Dual(matrix.tag, det, rate), singular
    rest = range(2, matrix.ndim)
    inverse, det, singular = maths.arithmetic.invert(matrix.transpose(*rest, 0, 1))
    return inverse.transpose(-2, -1, *range(len(rest))), det, singular


def _singular_rate(maths: Maths, matrix: Value, change: Value) -> Value:
    """The rate of change of a determinant, row by row, which needs no inverse."""
    rows = identity_like(matrix)[:, :, None] == 1
    return sum(invert(maths, where(row, change, matrix))[1] for row in rows)


def cholesky(maths: Maths, matrix: Value) -> Value:
    """A lower triangular root of a matrix that may be singular. It has no value unless that is semidefinite."""
    plain = primal(matrix)
    depth, columns = plain.ndim - 1, []
    for k in range(len(plain)):
        flat = abs(primal(matrix)[k, k]) <= 1000 * maths.arithmetic.rounding * abs(plain[k, k])
        scale = maths.power(where(flat, maths.arithmetic.one, matrix[k, k]), Fraction(-1, 2))
        column = matrix[k] * where(flat, NOUGHT, scale)
        columns.append(column)
        matrix = matrix - column[:, None] * column[None]
    return transpose(stack(columns, depth))


def orthonormal(maths: Maths, matrix: Value) -> Value:
    """The rows, by Gram–Schmidt."""
    plain = primal(matrix)
    rows: list[Value] = []
    for k in range(len(plain)):
        row = matrix[k]
        for earlier in rows:
            row = row - earlier * summed(earlier * row)
        rows.append(row * maths.power(summed(row * row), Fraction(-1, 2)))
    return stack(rows, plain.ndim - 1)


def eigen(maths: Maths, matrix: Value, salt: Array) -> tuple[Value, Value]:
    """Eigenvalues and rows of eigenvectors, in an order and with signs that `salt` picks.

    Floats give a start. Each round of Ogita and Aishima's refinement then doubles the digits and the order of slopes.
    """
    arithmetic = maths.arithmetic
    rough = np.moveaxis(primal(matrix).astype(float), (0, 1), (-2, -1))
    size, depth = rough.shape[-1], rough.ndim - 2
    symmetric = np.abs(rough - rough.swapaxes(-1, -2)).max((-1, -2)) <= 1e-9 * np.abs(rough).max((-1, -2))
    start = np.linalg.eigh(np.where(symmetric[..., None, None], rough, 0))[1]
    start = np.moveaxis(np.where(symmetric[..., None, None], start, np.nan), (-1, -2), (0, 1))
    keys = np.sin(along(np.arange(1.0, size + 1), depth) ** 2 * 1000 * salt)
    order = np.argsort(keys, 0)[:, None] == along(np.arange(size), depth)
    rows = arithmetic.array(product(order * np.where(np.sin(1000 * keys) < 0, -1, 1)[:, None], start))
    identity, half = identity_like(matrix), arithmetic.number(Fraction(1, 2))
    for _ in range((arithmetic.bits // 40).bit_length() - 1 + 3 * (type(matrix) is Dual)):
        skew = identity - product(rows, transpose(rows))
        turned = product(rows, product(matrix, transpose(rows)))
        values = summed(turned * identity) * maths.reciprocal(1 - summed(skew * identity))
        apart = values[:, None] - values[None]
        close = abs(primal(apart)) <= 1e-11 * abs(primal(values)).max(0)
        mixing = (turned + values[:, None] * skew) * maths.reciprocal(where(close, arithmetic.one, apart))
        rows = rows + product(where(close, skew * half, mixing), rows)
    return summed(rows * product(rows, matrix), 1), spread(rows, (size, size), depth)
