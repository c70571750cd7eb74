"""Tagged dual numbers over arrays: forward-mode derivatives that nest, at any precision.

A `Value` is an array or a `Dual`. Arrays broadcast from the right, and the parts of a dual need not have one shape.
Higher tags lie further out. The lowest, `NOISE`, carries the error of quadrature and other approximations, so that
it reaches the end of a formula as a derivative would.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

# Of floats, or of MPFR numbers, which NumPy's own annotations do not provide for.
Array: TypeAlias = Any
Value: TypeAlias = Any

NOISE = 0
# Integers are exact at every precision.
NOUGHT, UNIT = np.zeros(1, int), np.ones(1, int)


class Dual:
    """`value + slope * ε`, where the ε of each tag squares to zero."""

    __slots__ = ("slope", "tag", "value")
    __array_ufunc__ = None

    def __init__(self, tag: int, value: Value, slope: Value) -> None:
        self.tag, self.value, self.slope = tag, value, slope

    def __add__(self, other: Value) -> "Dual":
        tag = other.tag if type(other) is Dual else -1
        if tag < self.tag:
            return Dual(self.tag, self.value + other, self.slope)
        if tag > self.tag:
            return Dual(tag, self + other.value, other.slope)
        return Dual(tag, self.value + other.value, self.slope + other.slope)

    def __mul__(self, other: Value) -> "Dual":
        tag = other.tag if type(other) is Dual else -1
        if tag < self.tag:
            return Dual(self.tag, self.value * other, self.slope * other)
        if tag > self.tag:
            return Dual(tag, self * other.value, self * other.slope)
        return Dual(tag, self.value * other.value, self.value * other.slope + self.slope * other.value)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Dual":
        return Dual(self.tag, -self.value, -self.slope)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __getitem__(self, key: Any) -> "Dual":
        """Only for axes that every part has in full: see `spread`."""
        return Dual(self.tag, self.value[key], self.slope[key])

    @property
    def size(self) -> int:
        return int(self.value.size + self.slope.size)


def primal(value: Value) -> Array:
    """The plain value, without any slope."""
    while type(value) is Dual:
        value = value.value
    return value


def leaves(value: Value) -> list[Array]:
    return leaves(value.value) + leaves(value.slope) if type(value) is Dual else [value]


def each(change: Callable[[Array], Array], value: Value) -> Value:
    """Apply a linear map, such as a sum or a lookup, to every part."""
    if type(value) is Dual:
        return Dual(value.tag, each(change, value.value), each(change, value.slope))
    return change(value)


def split(value: Value, tag: int) -> tuple[Value, Value]:
    """The parts without and with the ε of `tag`."""
    if type(value) is not Dual or value.tag < tag:
        return value, NOUGHT
    if value.tag == tag:
        return value.value, value.slope
    (plain, nudged), (slope, mixed) = split(value.value, tag), split(value.slope, tag)
    return Dual(value.tag, plain, slope), Dual(value.tag, nudged, mixed)


def where(mask: Array, then: Value, otherwise: Value) -> Value:
    tag = max(then.tag if type(then) is Dual else -1, otherwise.tag if type(otherwise) is Dual else -1)
    if tag < 0:
        return np.where(mask, then, otherwise)
    (a, da), (b, db) = split(then, tag), split(otherwise, tag)
    return Dual(tag, where(mask, a, b), where(mask, da, db))


def pad(array: Array, ndim: int) -> Array:
    return array if array.ndim >= ndim else array.reshape((1,) * (ndim - array.ndim) + array.shape)


def along(array: Array, depth: int) -> Array:
    """`array` with its axes moved in front of `depth` others."""
    return array.reshape(array.shape + (1,) * depth)


def spread(value: Value, counts: tuple[int, ...], depth: int) -> Value:
    """`value` with leading axes of these lengths in every part, in front of `depth` others."""

    def fill(leaf: Array) -> Array:
        leaf = pad(leaf, len(counts) + depth)
        for axis, count in enumerate(counts):
            if leaf.shape[axis] != count:
                leaf = leaf.repeat(count, axis)
        return leaf

    return each(fill, value)


def total(value: Value, count: int, depth: int) -> Value:
    """The sum over the axis of length `count` that stands in front of `depth` others."""

    def add(leaf: Array) -> Array:
        if leaf.ndim <= depth:
            return leaf * count
        return np.add.reduce(leaf, 0) if len(leaf) == count else leaf[0] * count

    return each(add, value)


def stack(values: list[Value], depth: int) -> Value:
    """The values along a new axis in front of `depth` others."""
    tag = max(value.tag if type(value) is Dual else -1 for value in values)
    if tag < 0:
        return np.stack(np.broadcast_arrays(*[pad(value, depth) for value in values]))
    plain, slopes = zip(*[split(value, tag) for value in values], strict=True)
    return Dual(tag, stack(list(plain), depth), stack(list(slopes), depth))
