"""Floating-point arithmetic on plain arrays. `precise.py` offers the same with more digits.

NaN means "no value". Floats also give it on overflow, which is why no verdict against a step rests on them alone.
"""

import contextlib
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from kenzan.check.numeric.engine.dual import Array

BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510)


def _gamma(x: float) -> float:
    try:
        return math.gamma(x)
    except (OverflowError, ValueError):
        return math.nan


def _entrywise(function: Callable[[float], float]) -> Callable[[Array], Array]:
    vectorised: Callable[[Array], Array] = np.frompyfunc(function, 1, 1)
    return lambda array: vectorised(array).astype(float)


# fmt: off
FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "exp": np.exp, "ln": np.log, "sqrt": np.sqrt, "floor": np.floor, "sin": np.sin, "cos": np.cos, "tan": np.tan,
    "arcsin": np.arcsin, "arccos": np.arccos, "arctan": np.arctan, "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh,
    "arsinh": np.arcsinh, "arcosh": np.arccosh, "artanh": np.arctanh,
    "gamma": _entrywise(_gamma), "erf": _entrywise(math.erf),
}
# fmt: on


class Arithmetic:
    bits = 53
    precise = False
    # What one entry costs, against a float.
    cost = 1
    # Two numbers closer than this, relative to their size, differ only by rounding.
    rounding: Any = 1e-14
    # The largest binary exponent met, and whether any was too large to hold. Only kept with more digits.
    span = 0
    overflowed = False
    # Whether a sum has come to nothing, which it may also do by losing a term that is too small for these digits.
    cancelled = False

    def __init__(self) -> None:
        with np.errstate(invalid="ignore"):
            self.one, self.nan = self.array(np.ones(1)), self.array(np.full(1, np.nan))
        self.zero = self.one - self.one

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        with np.errstate(all="ignore"):
            yield

    @contextlib.contextmanager
    def untracked(self) -> Iterator[None]:
        """Quadrature and limits visit extremes on purpose, and those say nothing about the digits needed."""
        before = self.span, self.overflowed
        try:
            yield
        finally:
            self.span, self.overflowed = before

    def array(self, array: Array) -> Array:
        return array.astype(float, copy=False)

    def number(self, value: Fraction | int) -> Array:
        try:
            return np.array([value.numerator / value.denominator])
        except OverflowError:
            return self.nan

    def pi(self) -> Array:
        return np.array([math.pi])

    def finite(self, array: Array) -> Array:
        return np.isfinite(array)

    def call(self, name: str, array: Array) -> Array:
        return FUNCTIONS[name](array)

    def power(self, base: Array, exponent: Array | int) -> Array:
        return base**exponent

    def polygamma(self, order: int, x: Array) -> Array:
        """By the recurrence up to large arguments, and the asymptotic series there."""
        steps = 200 if (x < -10).any() else 24
        near = (x[..., None] + np.arange(steps)) ** -(order + 1.0)
        far = np.where(x + steps > 12, x + steps, np.nan)
        series = math.factorial(order) * (near.sum(-1) + 0.5 / far ** (order + 1))
        series += math.factorial(order - 1) / far**order if order else -np.log(far)
        for k, bernoulli in enumerate(BERNOULLI, 1):
            series += bernoulli * math.factorial(2 * k + order - 1) / math.factorial(2 * k) / far ** (2 * k + order)
        return series if order % 2 else -series

    def invert(self, matrices: Array) -> tuple[Array, Array, Array]:
        """Inverses, determinants and which are singular, for matrices on the last two axes.

        A singular matrix gets the identity as its inverse, and zero as its determinant.
        """
        identity = np.eye(matrices.shape[-1])
        dets = np.linalg.det(matrices)
        usable = np.isfinite(dets) & (dets != 0)
        inverses = np.linalg.inv(matrices if usable.all() else np.where(usable[..., None, None], matrices, identity))
        # Unlike the condition number, this does not mind rows or columns of different scales.
        singular = (dets == 0) | (np.abs(matrices * inverses.swapaxes(-1, -2)).sum((-1, -2)) > 1e13)
        if singular.any() or not usable.all():
            inverses = np.where(singular[..., None, None], identity, inverses + 0 * dets[..., None, None])
            dets = np.where(singular, 0.0, dets)
        return inverses, dets, singular


FLOATS = Arithmetic()


def with_bits(bits: int) -> Arithmetic:
    if bits <= FLOATS.bits:
        return FLOATS
    from kenzan.check.numeric.engine.precise import Precise

    return Precise(bits)
