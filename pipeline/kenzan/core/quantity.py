"""Named quantities, and the values that each may take."""

from dataclasses import dataclass
from typing import Literal

from kenzan.core.expr import Axis, Expr, Node, Table, node


class Domain(Node):
    """Expressions inside a domain may use the indices of the quantity's own axes."""


@node
class Scalars(Domain):
    """Entries that are independent of each other. A `size` is 1, 2, …; a `natural` may also be 0."""

    kind: Literal["real", "positive", "size", "natural", "integer", "binary"]


@node
class Interval(Domain):
    """Open at both ends; either may be infinite."""

    lo: Expr
    hi: Expr


@node
class Simplex(Domain):
    """Sums to one along the axis at this position: positive entries, or with `onehot` a single 1."""

    axis: int
    onehot: bool = False


@node
class Square(Domain):
    """The last two axes hold a square matrix of this kind."""

    kind: Literal["symmetric", "spd", "orthogonal", "diagonal"]


@node
class Eigen(Domain):
    """Eigenvalues (one axis), or orthonormal eigenvectors (which, then component), of a symmetric matrix.

    Quantities with equal `matrix` match each other. No order of the pairs, or sign of a vector, is promised.
    """

    matrix: Table
    vectors: bool


@node
class Normal(Domain):
    """A random scalar or vector; the members of a family are independent given their parameters."""

    mean: Table
    covariance: Table


@node
class Function(Domain):
    """Any smooth function with values in `values`; it is read through `Apply`. `arguments` gives their axes."""

    arguments: tuple[tuple[Axis, ...], ...]
    values: Domain


@node
class Defined(Domain):
    """Equal to `body`. A recurrence refers to its own quantity, under a `Choose` that ends it."""

    body: Expr


@dataclass(eq=False, repr=False)
class Quantity:
    """A family of scalars, vectors or matrices.

    `axes` are the family's slots, then `rank` axes of the vector or matrix, which count from 1.
    `name` is the author's TeX, and need not be unique.
    """

    name: str
    axes: tuple[Axis, ...]
    rank: int
    domain: Domain

    def __repr__(self) -> str:
        return self.name
