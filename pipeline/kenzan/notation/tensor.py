"""Scalars, vectors and matrices while a formula is being read.

A `Tensor` is a shape and a rule for its entries. Shapes are checked at once, in the author's notation; entries are
written out in the core language only afterwards, when the size of each `\\mathbf{I}` is known.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from kenzan.core.build import ONE, ZERO, add, axis_of, mul, sub, sum_over
from kenzan.core.expr import Add, Axis, Entry, Expr, Index, Mul, Num, Table
from kenzan.core.polynomial import length, same, tidy
from kenzan.core.quantity import Quantity
from kenzan.core.walk import substitute
from kenzan.notation.errors import Misshapen, Unreadable

MAX_ENTRIES = 20_000
_entries_left: ContextVar[list[int]] = ContextVar("entries_left")


@contextmanager
def bounded_work() -> Iterator[None]:
    """Refuse a formula whose lowering outgrows `MAX_ENTRIES` or Python's stack."""
    token = _entries_left.set([MAX_ENTRIES])
    try:
        yield
    except RecursionError:
        raise Unreadable("the formula is nested too deeply") from None
    finally:
        _entries_left.reset(token)


@dataclass(eq=False)
class Hole:
    """A size that the formula does not state. If nothing around it settles it, `fallback` does.

    One with a `stand_in` is never settled so: the formula is being read only to learn its shapes.
    """

    fallback: Callable[[], "Dim"]
    value: "Dim | None" = None
    stand_in: Expr | None = None


Dim = Expr | Hole


def known(dim: Dim) -> Dim:
    while isinstance(dim, Hole) and dim.value is not None:
        dim = dim.value
    return dim


def size(dim: Dim) -> Expr:
    while isinstance(dim := known(dim), Hole):
        if dim.stand_in:
            return dim.stand_in
        dim.value = dim.fallback()
    return dim


def fixed(dim: Dim) -> Dim:
    """Its size, unless it is to stay open."""
    value = size(dim)
    return hole if isinstance(hole := known(dim), Hole) else value


def unify(left: Dim, right: Dim) -> bool:
    left, right = known(left), known(right)
    if isinstance(left, Hole):
        if left.stand_in and isinstance(right, Hole):
            left, right = right, left
        left.value = None if left is right else right
        return True
    return unify(right, left) if isinstance(right, Hole) else same(left, right)


def describe(expr: Dim) -> str:
    """A size or a bound, as the author would write it."""
    match known(expr):
        case Num(value):
            return str(value)
        case Entry(quantity):
            return quantity.name
        case Index(name):
            return name
        case Add(terms):
            return " + ".join(map(describe, terms)).replace("+ -", "- ")
        case Mul(factors):
            return " ".join(map(describe, factors)).replace("-1 ", "-")
    return "?"


class Reference(NamedTuple):
    """The entries of a quantity whose first indices are `prefix`: something that can be nudged or replaced."""

    quantity: Quantity
    prefix: tuple[Expr, ...] = ()

    @property
    def axes(self) -> tuple[Axis, ...]:
        slots = dict(zip([axis.index for axis in self.quantity.axes], self.prefix, strict=False))
        return tuple(substitute(axis, slots) for axis in self.quantity.axes[len(self.prefix) :])

    def indices(self, *positions: Expr) -> tuple[Expr, ...]:
        """The quantity's own indices of the entry at these positions, which count from 1."""
        rest = zip(self.axes, positions, strict=False)
        return *self.prefix, *[at if axis.lo == ONE else tidy(add(at, axis.lo, Num(-ONE.value))) for axis, at in rest]

    def tensor(self, entry: Callable[[tuple[Expr, ...]], Expr] | None = None) -> "Tensor":
        rows, columns = (*map(length, self.axes), ONE, ONE)[:2]
        read = entry or (lambda at: Entry(self.quantity, at))
        return Tensor(rows, columns, lambda i, j: read(self.indices(i, j)), None if entry else self)


@dataclass(eq=False)
class Tensor:
    """A column has one column, and a scalar is 1 × 1."""

    rows: Dim
    columns: Dim
    rule: Callable[[Expr, Expr], Expr]
    reference: Reference | None = None
    # What this is the transpose or the inverse of, for a derivative by it.
    transpose_of: "Tensor | None" = None
    inverse_of: "Tensor | None" = None
    # A plain 0, an O() or a constant: a scalar that fills any shape.
    fills: bool = False
    # Set on the call of a function, and on a gradient, for the derivatives that may be taken of them.
    call: "FunctionCall | None" = field(default=None, repr=False)
    gradient_by: Reference | None = None
    # The root of a sum of squares, which a square undoes.
    is_norm: bool = False

    @property
    def is_scalar(self) -> bool:
        return known(self.rows) == ONE and known(self.columns) == ONE

    @property
    def is_vector(self) -> bool:
        return (known(self.rows) == ONE) != (known(self.columns) == ONE)

    @property
    def is_row(self) -> bool:
        return self.is_vector and known(self.rows) == ONE

    @property
    def shape(self) -> str:
        return "a scalar" if self.is_scalar else f"{describe(self.rows)} × {describe(self.columns)}"

    def at(self, row: Expr, column: Expr) -> Expr:
        if self.is_scalar:
            return self.value
        left = _entries_left.get([MAX_ENTRIES])
        left[0] -= 1
        if left[0] < 0:
            raise Unreadable(f"written out, the formula is past the limit of {MAX_ENTRIES:,} matrix entries")
        return self.rule(row, column)

    @cached_property
    def value(self) -> Expr:
        return self.rule(ONE, ONE)

    @cached_property
    def matrix(self) -> Table:
        """With both axes, whatever their lengths."""
        rows, columns = axis_of(size(self.rows)), axis_of(size(self.columns))
        return Table((rows, columns), self.at(rows.index, columns.index))

    @cached_property
    def table(self) -> Table:
        """With no axis of length 1."""
        axes = [None if size(dim) == ONE else axis_of(size(dim)) for dim in (self.rows, self.columns)]
        return Table(tuple(filter(None, axes)), self.at(*[axis.index if axis else ONE for axis in axes]))

    def map(self, change: Callable[[Expr], Expr]) -> "Tensor":
        return Tensor(self.rows, self.columns, lambda i, j: change(self.at(i, j)), fills=self.fills)


class FunctionCall(NamedTuple):
    """`again` makes the same call with other arguments."""

    names: tuple[str, ...]
    arguments: tuple[Tensor, ...]
    again: Callable[[tuple[Tensor, ...]], Tensor]


def scalar(value: Expr) -> Tensor:
    return Tensor(ONE, ONE, lambda i, j: value)


def lazy_scalar(value: Callable[[], Expr]) -> Tensor:
    return Tensor(ONE, ONE, lambda i, j: value())


def zero() -> Tensor:
    return Tensor(ONE, ONE, lambda i, j: ZERO, fills=True)


def refused(like: Tensor, why: str, *hints: str) -> Tensor:
    """Has a shape, so that a mismatch is still found, but no entries."""

    def rule(i: Expr, j: Expr) -> Expr:
        raise Unreadable(why, None, *hints)

    return Tensor(like.rows, like.columns, rule)


def conform(left: Tensor, right: Tensor) -> bool:
    return left.fills or right.fills or (unify(left.rows, right.rows) and unify(left.columns, right.columns))


def entrywise(combine: Callable[..., Expr], *parts: Tensor) -> Tensor:
    """The parts must conform."""
    like = next((part for part in parts if not part.fills), parts[0])
    return Tensor(like.rows, like.columns, lambda i, j: combine(*[part.at(i, j) for part in parts]), fills=like.fills)


def transpose(value: Tensor) -> Tensor:
    return Tensor(value.columns, value.rows, lambda i, j: value.at(j, i), transpose_of=value, fills=value.fills)


def column(vector: Tensor) -> Tensor:
    return transpose(vector) if vector.is_row else vector


def times(left: Tensor, right: Tensor) -> Tensor:
    if left.is_scalar or right.is_scalar:
        like = right if left.is_scalar else left
        fills = like.is_scalar and (left.fills or right.fills)
        return Tensor(like.rows, like.columns, lambda i, j: mul(left.at(i, j), right.at(i, j)), fills=fills)
    if not unify(left.columns, right.rows):
        raise Misshapen(f"a {left.shape} factor cannot multiply a {right.shape} one")
    return Tensor(
        left.rows,
        right.columns,
        lambda i, j: sum_over(size(left.columns), lambda k: mul(left.at(i, k), right.at(k, j))),
    )


def minus(left: Tensor, right: Tensor) -> Tensor:
    return entrywise(sub, left, right)


def need_scalar(value: Tensor, what: str) -> Expr:
    if not (unify(value.rows, ONE) and unify(value.columns, ONE)):
        raise Misshapen(f"{what} must be a scalar, but is {value.shape}")
    return value.value


def need_square(value: Tensor, what: str) -> None:
    if not unify(value.rows, value.columns):
        raise Misshapen(f"{what} needs a square matrix, but this is {value.shape}")
