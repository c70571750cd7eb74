"""Random instances: raw numbers for each declared quantity, and the values of its type that they stand for.

Raw numbers are free to move (real ones anywhere, positive ones by any factor), so searches and solvers keep each type.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from kenzan.check.numeric.engine.dual import Array, Value, along, each, primal, spread, where
from kenzan.check.numeric.engine.maths import Maths
from kenzan.check.numeric.engine.matrices import identity_like, orthonormal, product, summed, transpose
from kenzan.core.quantity import Domain, Function, Interval, Quantity, Scalars, Simplex, Square

Kind = Literal["real", "positive", "size", "natural", "integer", "binary", "choice"]
CONTINUOUS = ("real", "positive")


def raw_kind(domain: Domain) -> Kind:
    match domain:
        case Scalars(kind):
            return kind
        case Simplex(_, onehot):
            return "choice" if onehot else "positive"
        case Interval():
            return "positive"
    return "real"


@dataclass(frozen=True)
class Point:
    """Several samples at one choice of `sizes`. Each raw array has its quantity's axes, then one of samples."""

    sizes: dict[Quantity, int]
    raw: dict[Quantity, Any]
    # One random number for each sample, which settles what else is arbitrary, such as the order of eigenvalues.
    salt: Array
    # The same samples with other values of the quantities that a step varies.
    twin: "Point | None" = None
    # Arbitrary functions die away at infinity, so that their integrals exist.
    fading: bool = False
    # For a solution of equations, how far each raw number may be off.
    errors: dict[Quantity, Array] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.salt)

    def take(self, samples: Any) -> "Point":
        return replace(
            self,
            raw={quantity: raw[..., samples] for quantity, raw in self.raw.items()},
            salt=self.salt[samples],
            twin=None if self.twin is None else self.twin.take(samples),
            errors={quantity: error[..., samples] for quantity, error in self.errors.items()},
        )

    def extremity(self) -> Array:
        """How many orders of magnitude each sample strays from one."""
        sizes = [abs(np.log10(np.where(raw == 0, 1, abs(raw)))).reshape(-1, len(self)) for raw in self.raw.values()]
        return np.concatenate([np.zeros((1, len(self))), *sizes]).max(0)

    def mildest(self, mask: Array) -> list[int]:
        """The samples in `mask`, in the order in which floats are to be trusted at them."""
        chosen = np.flatnonzero(mask)
        return [int(place) for place in chosen[np.argsort(self.extremity()[chosen].round(1), kind="stable")]]

    def join(self, other: "Point") -> "Point":
        raw = {quantity: np.concatenate([mine, other.raw[quantity]], -1) for quantity, mine in self.raw.items()}
        return replace(self, raw=raw, salt=np.concatenate([self.salt, other.salt]))


def realise(maths: Maths, domain: Domain, raw: Value, axes: int) -> Value:
    """The value that raw numbers stand for, on the first `axes` axes. Intervals need their ends: see `within`."""
    if isinstance(domain, Simplex):
        if domain.onehot:
            return maths.truth(primal(raw) == primal(raw).max(domain.axis, keepdims=True))
        return raw * maths.reciprocal(each(lambda leaf: leaf.sum(domain.axis, keepdims=True), raw))
    if not isinstance(domain, Square):
        return raw
    matrix = each(lambda leaf: np.moveaxis(leaf, (axes - 2, axes - 1), (0, 1)), raw)
    diagonal = identity_like(matrix)
    lower = along(np.tri(len(diagonal), dtype=int), diagonal.ndim - 2)
    match domain.kind:
        case "diagonal":
            matrix = matrix * diagonal
        case "symmetric":
            matrix = where(lower == 1, matrix, transpose(matrix))
        case "spd":
            matrix = product(matrix * lower, transpose(matrix * lower))
        case "orthogonal":
            matrix = orthonormal(maths, matrix)
    return each(lambda leaf: np.moveaxis(leaf, (0, 1), (axes - 2, axes - 1)), matrix)


def within(maths: Maths, odds: Value, lo: Value | None, hi: Value | None) -> Value:
    """The point of an interval that positive `odds` stand for. `None` is an infinite end."""
    if lo is None:
        return maths.call("ln", odds) if hi is None else hi - odds
    if hi is None:
        return lo + odds
    inside = lo + (hi - lo) * odds * maths.reciprocal(1 + odds)
    return where(primal(hi) > primal(lo), inside, maths.arithmetic.nan)


def function_shape(inputs: int) -> tuple[int, int]:
    """Waves, and numbers for each. There are enough waves for a Hessian of full rank."""
    return max(inputs + 2, 4), inputs + 2


def smooth_function(maths: Maths, domain: Function, raw: Value, x: Value, axes: int, fading: bool) -> Value:
    """A linear term plus waves, at the inputs along the first axis of `x`. `raw` has `function_shape` after `axes`."""
    own = (slice(None),) * (axes + 1)
    phase = summed(raw[(*own, slice(2, None))] * x, axes + 1) + raw[(*own, 1)]
    depth = primal(x).ndim - 1
    linear = along(np.arange(primal(raw).shape[axes]) == 0, depth)
    value = summed(raw[(*own, 0)] * where(linear, phase, maths.call("sin", phase)), axes)
    value = spread(value, primal(raw).shape[:axes], depth)
    fade = summed(x * x) * maths.arithmetic.number(Fraction(-1, 2)) if fading else None
    if raw_kind(domain.values) == "real":
        value = realise(maths, domain.values, value, axes)
        return value if fade is None else value * maths.call("exp", fade)
    return realise(maths, domain.values, maths.call("exp", value if fade is None else value + fade), axes)
