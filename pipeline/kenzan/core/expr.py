"""Scalar expressions over indices.

There are no tensors here: a vector or a matrix is an expression with one or two free indices. All values are real.
Nodes are immutable and compare by structure; an `Index` and a `Quantity` compare by identity.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeVar, dataclass_transform

if TYPE_CHECKING:
    from kenzan.core.quantity import Quantity

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def node(cls: type[T]) -> type[T]:
    return dataclass(frozen=True, eq=False)(cls)


class Node:
    """Fields are declared once, by `@node`; equality, hashing and traversal follow from them."""

    __match_args__: Any = ()

    def parts(self) -> tuple[Any, ...]:
        return tuple([self.__dict__[name] for name in self.__match_args__])

    def __hash__(self) -> int:
        known: int | None = self.__dict__.get("_hash")
        if known is None:
            known = self.__dict__["_hash"] = hash((type(self), self.parts()))
        return known

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return type(other) is type(self) and hash(self) == hash(other) and self.parts() == other.parts()


class Expr(Node):
    """A real number, once its free indices have values."""


@node
class Num(Expr):
    value: Fraction


@node
class Const(Expr):
    """`inf` stands only in the bound of an `Axis`, an `Integral` or an interval, or as the point of a `Limit`."""

    name: Literal["pi", "e", "inf"]


@node
class Index(Expr):
    """An integer variable. Its range belongs to the `Axis` that binds it, and its name is only for messages."""

    name: str

    __hash__ = object.__hash__
    __eq__ = object.__eq__


@node
class Axis(Node):
    """Binds `index` to `lo`, …, `hi`, both included. Bounds may use outer indices; `hi < lo` is the empty range."""

    index: Index
    lo: Expr
    hi: Expr


@node
class Table(Node):
    """A scalar, vector or matrix, entry by entry. It binds its axes in `body`."""

    axes: tuple[Axis, ...]
    body: Expr


@node
class Entry(Expr):
    """One entry of a declared or defined quantity: one integer expression for each of its axes."""

    quantity: Quantity
    at: tuple[Expr, ...] = ()


@node
class Add(Expr):
    terms: tuple[Expr, ...]


@node
class Mul(Expr):
    factors: tuple[Expr, ...]


@node
class Pow(Expr):
    """`0^0` is 1. A negative base has a value only for an integer exponent."""

    base: Expr
    exponent: Expr


# fmt: off
FunctionName = Literal[
    "exp", "ln", "abs", "sign", "floor", "ceil", "max", "min",
    "sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "arsinh", "arcosh", "artanh",
    "gamma", "digamma", "erf", "binom",
]
# fmt: on


@node
class Call(Expr):
    """A built-in function. `max`, `min` and `binom` take two arguments, the others one.

    `binom(n, k)` is 0 for an integer `k` below 0, or above a natural `n`.
    """

    name: FunctionName
    args: tuple[Expr, ...]


Comparison = Literal["=", "!=", "<", "<="]


@node
class Holds(Expr):
    """1 where the comparison holds and 0 elsewhere. With `=` between indices it is Kronecker's delta."""

    op: Comparison
    left: Expr
    right: Expr


@node
class Choose(Expr):
    """`then` where `condition` is 1 and `otherwise` where it is 0. The branch not taken need not have a value."""

    condition: Expr
    then: Expr
    otherwise: Expr


@node
class Reduce(Expr):
    op: Literal["sum", "prod", "max", "min"]
    axis: Axis
    body: Expr


@node
class Inverse(Expr):
    """An entry of the inverse of a square matrix, whose axes count from 1."""

    matrix: Table
    row: Expr
    column: Expr


@node
class Det(Expr):
    matrix: Table


@node
class Apply(Expr):
    """An entry of the value of an arbitrary smooth function: a quantity whose domain is `Function`."""

    function: Quantity
    at: tuple[Expr, ...]
    args: tuple[Table, ...]


@node
class Let(Expr):
    """`body`, with quantities replaced in it and in everything that is defined from them.

    This is how a defined function is called. All values are worked out first, outside the `Let`; each has the axes
    of its quantity. Nudges from outside reach a replaced quantity only through its new value.
    """

    bindings: tuple[tuple[Quantity, Table], ...]
    body: Expr


@node
class Derivative(Expr):
    """The rate of change of `body` as the one entry `by` is nudged.

    `by` may be declared or defined. What is defined from it follows, and all else is held fixed: the other entries
    of a simplex or of a symmetric matrix, and whatever `by` is itself defined from.
    """

    body: Expr
    by: Entry


@node
class Integral(Expr):
    """The integral over every entry of `variable`, each from `lo` to `hi`. It replaces `variable` as `Let` does."""

    variable: Quantity
    lo: Expr
    hi: Expr
    body: Expr


@node
class Expect(Expr):
    """The mean of `body` over the `Normal` quantities that it depends on.

    Those in `given` keep their present values, as do the random quantities that their own parameters depend on.
    A derivative outside the mean passes through the parameters of the distributions.
    """

    body: Expr
    given: tuple[Quantity, ...] = ()


@node
class Limit(Expr):
    """The limit as a scalar `variable` goes to `point`: from above (1), from below (-1), or within its domain (0)."""

    variable: Quantity
    point: Expr
    side: int
    body: Expr
