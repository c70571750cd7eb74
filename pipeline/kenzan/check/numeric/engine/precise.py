"""Arithmetic with any number of digits and a vast range: MPFR numbers in NumPy object arrays."""

import contextlib
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import gmpy2
import numpy as np
from gmpy2 import mpfr

from kenzan.check.numeric.engine.arithmetic import Arithmetic
from kenzan.check.numeric.engine.dual import Array

# fmt: off
FUNCTIONS = {name: np.frompyfunc(function, 1, 1) for name, function in {
    "exp": gmpy2.exp, "ln": gmpy2.log, "sqrt": gmpy2.sqrt, "floor": gmpy2.rint_floor,
    "sin": gmpy2.sin, "cos": gmpy2.cos, "tan": gmpy2.tan, "arcsin": gmpy2.asin, "arccos": gmpy2.acos,
    "arctan": gmpy2.atan, "sinh": gmpy2.sinh, "cosh": gmpy2.cosh, "tanh": gmpy2.tanh, "arsinh": gmpy2.asinh,
    "arcosh": gmpy2.acosh, "artanh": gmpy2.atanh, "gamma": gmpy2.gamma, "erf": gmpy2.erf, "digamma": gmpy2.digamma,
}.items()}
# fmt: on
_convert = np.frompyfunc(mpfr, 1, 1)
_finite = np.frompyfunc(gmpy2.is_finite, 1, 1)
# Reducing a larger angle takes time in proportion to its exponent.
LARGEST_ANGLE = 2**4000


class Precise(Arithmetic):
    precise = True

    def __init__(self, bits: int) -> None:
        self.bits, self.cost = bits, 150 + bits // 4 + (bits // 200) ** 2
        self.rounding = mpfr(2) ** (24 - bits)
        super().__init__()

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        with super().active(), gmpy2.context(precision=self.bits):
            yield

    def array(self, array: Array) -> Array:
        return _convert(array)

    def number(self, value: Fraction | int) -> Array:
        return self._track(np.array([mpfr(value)]))

    def pi(self) -> Array:
        return np.array([gmpy2.const_pi()])

    def finite(self, array: Array) -> Array:
        return _finite(array).astype(bool)

    def call(self, name: str, array: Array) -> Array:
        if name in ("sin", "cos", "tan") and (vast := abs(array) > LARGEST_ANGLE).any():
            array, self.overflowed = np.where(vast, self.nan, array), True
        elif name in ("tanh", "erf"):  # These come as close to one as an exponential comes to zero.
            self._track(FUNCTIONS["exp"](-2 * abs(array) if name == "tanh" else -array * array))
        result: Array = FUNCTIONS[name](array)
        return self._track(result) if name in ("exp", "sinh", "cosh", "gamma") else result

    def power(self, base: Array, exponent: Array | int) -> Array:
        return self._track(base**exponent)

    def _track(self, array: Array) -> Array:
        """Note extreme magnitudes: a sum may need that many more digits to show its smaller term."""
        context = gmpy2.get_context()
        if context.overflow or context.underflow:
            self.overflowed = True
            context.clear_flags()
        exponents = [abs(gmpy2.get_exp(x)) for x in array.flat if type(x) is mpfr]
        self.span = max([self.span, *exponents])
        return array

    def polygamma(self, order: int, x: Array) -> Array:
        """By central differences of the digamma function, with digits to spare."""
        if not order:
            return self.call("digamma", x)
        with gmpy2.context(precision=self.bits * (order + 3) // 2):
            step = abs(x) * mpfr(2) ** -(self.bits // 2)
            terms = [
                (-1) ** k * math.comb(order, k) * self.call("digamma", x + step * (order / 2 - k))
                for k in range(order + 1)
            ]
            return sum(terms) / step**order

    def invert(self, matrices: Array) -> tuple[Array, Array, Array]:
        size, batch = matrices.shape[-1], matrices.shape[:-2]
        results = [self._eliminate(rows) for rows in (matrices * self.one).reshape(-1, size, size).tolist()]
        inverses, dets = (np.array(part, object) for part in zip(*results, strict=True))
        return inverses.reshape(matrices.shape), dets.reshape(batch), (dets == 0).reshape(batch)

    def _eliminate(self, rows: list[list[Any]]) -> tuple[list[list[Any]], Any]:
        """Gauss–Jordan. Entries that cancel to within rounding become zero, which is how singularity shows."""
        size, det, tiny = len(rows), mpfr(1), self.rounding * 2**24
        identity = [[mpfr(i == j) for j in range(size)] for i in range(size)]
        if not all(gmpy2.is_finite(x) for row in rows for x in row):
            return [[gmpy2.nan()] * size] * size, gmpy2.nan()
        rows = [row + unit for row, unit in zip(rows, identity, strict=True)]
        for k in range(size):
            best = max((abs(rows[i][k]), i) for i in range(k, size))[1]
            rows[k], rows[best] = rows[best], rows[k]
            pivot = rows[k][k]
            if not pivot:
                return identity, pivot
            det *= pivot if best == k else -pivot
            rows[k] = [x / pivot for x in rows[k]]
            for i, row in enumerate(rows):
                if i != k and (factor := row[k]):
                    rest = [x - factor * y for x, y in zip(row, rows[k], strict=True)]
                    rows[i] = [0 * x if abs(x) < tiny * abs(old) else x for x, old in zip(rest, row, strict=True)]
        return [row[size:] for row in rows], det
