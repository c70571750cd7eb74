"""Random raw numbers in several styles, from everyday values to extremes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from kenzan.check.numeric.engine.arithmetic import FLOATS
from kenzan.check.numeric.engine.budget import LARGEST_ARRAY, TooMuchWork
from kenzan.check.numeric.engine.dual import Array
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.points import Point, function_shape, raw_kind
from kenzan.check.numeric.problem import COUNTS, Problem
from kenzan.core.quantity import Function, Interval, Quantity, Scalars, Simplex, Square

Sizes = dict[Quantity, int]
# Beyond where most functions settle into their last branch, and short of where floats overflow.
FAR = 70.0
LEAST = {"size": 1, "natural": 0, "integer": -(10**6)}


@dataclass(frozen=True)
class Mix:
    """How many samples of each style. They come in this order, so earlier ones are the easier to read."""

    # Small whole numbers and halves, for a counterexample.
    short: int = 0
    moderate: int = 0
    # Close to either side of each number in the step, where its formulas are likely to change.
    marked: int = 0
    # Zeros, ones, equal entries and the step's own numbers, where a strict inequality breaks.
    special: int = 0
    wide: int = 0
    # The spread of the logarithm of the widest sample.
    reach: float = 3.0
    # Sizes that shape no array run from `least` to `largest` in moderate samples. Wide integers go up to `most`.
    least: int = 2
    largest: int = 8
    most: int = 12

    def __len__(self) -> int:
        return self.short + self.moderate + self.marked + self.special + self.wide

    def times(self, factor: int) -> "Mix":
        return replace(self, **{name: factor * getattr(self, name) for name in STYLES})


def draw(problem: Problem, sizes: Sizes, mix: Mix) -> Point:
    point = Point(sizes, {}, problem.rng.random(len(mix)), fading=problem.fading)
    machine = Machine(point, FLOATS, problem.budget)
    styles = [(getattr(mix, name), style) for name, style in STYLES.items()]
    for quantity in problem.drawn:
        shape = _shape(machine, quantity)
        if math.prod(shape) * len(mix) > LARGEST_ARRAY:
            raise TooMuchWork
        plain = isinstance(quantity.domain, Function) or quantity.domain == Square("orthogonal")
        parts = [
            (_moderate if plain and style is not _wide else style)(problem, quantity, (*shape, count), mix)
            for count, style in styles
            if count
        ]
        point.raw[quantity] = _conditioned(quantity, parts[0] if len(parts) == 1 else np.concatenate(parts, -1), mix)
    _tie_counts(point)
    return point


def _tie_counts(point: Point) -> None:
    """In every fourth sample, whole numbers of one kind are equal, as `δ_{nm}` needs them to be."""
    first: dict[str, Array] = {}
    for quantity, raw in point.raw.items():
        if not quantity.axes and (kind := raw_kind(quantity.domain)) in COUNTS:
            first.setdefault(kind, raw)
            raw[3::4] = first[kind][3::4]


def _shape(machine: Machine, quantity: Quantity) -> tuple[int, ...]:
    shape = machine.lay_out(quantity.axes, {}, machine.root, 1)[2] if quantity.axes else ()
    if isinstance(quantity.domain, Function):
        inputs = sum(math.prod(machine.lay_out(axes, {}, machine.root, 1)[2]) for axes in quantity.domain.arguments)
        return shape + function_shape(inputs)
    return shape


def _conditioned(quantity: Quantity, raw: Array, mix: Mix) -> Array:
    """Keep everyday matrices far from singular, and everyday functions from wiggling fast."""
    if isinstance(quantity.domain, Function):
        raw[..., 2:, :] /= math.sqrt(raw.shape[-2] - 2)
        raw[..., 0, :] *= 0.6
    elif isinstance(quantity.domain, Square) and quantity.domain.kind == "spd":
        diagonal = np.eye(raw.shape[-2], dtype=bool)[..., None]
        everyday = np.arange(len(mix)) - mix.short
        tame = np.where(diagonal, 0.6 + abs(raw) / 2, raw / max(2, math.sqrt(len(diagonal))))
        # Some have only small eigenvalues, and some only large ones.
        scale = np.array([1, 0.4, 1, 1.6])[everyday % 4]
        lifted = np.where((everyday >= 0) & (everyday < mix.moderate), tame * scale, raw)
        return np.where(diagonal & (lifted == 0), 1, lifted)
    return raw


Style = Callable[[Problem, Quantity, tuple[int, ...], Mix], Array]


def _moderate(problem: Problem, quantity: Quantity, shape: tuple[int, ...], mix: Mix) -> Array:
    rng, kind = problem.rng, raw_kind(quantity.domain)
    if kind == "positive":
        return np.exp(rng.standard_normal(shape) * (0.9 if isinstance(quantity.domain, Interval | Simplex) else 0.5))
    if kind in ("real", "choice"):
        return rng.standard_normal(shape)
    low, high = {"binary": (0, 1), "natural": (0, 6), "integer": (-5, 6), "size": (mix.least, mix.largest)}[kind]
    return np.floor(low + rng.random(shape) * (high - low + 1))


def _marked(problem: Problem, quantity: Quantity, shape: tuple[int, ...], mix: Mix) -> Array:
    """Each number has its turn, from the largest down, with both signs and at ever closer range."""
    kind, everyday = raw_kind(quantity.domain), _moderate(problem, quantity, shape, mix)
    marks = [mark for mark in problem.landmarks if mark <= (2000 if kind in COUNTS else 1e12)]
    marks += [FAR] * ("integral" not in problem.traits and kind not in COUNTS)
    marks = sorted({*marks, *[1 / mark for mark in marks if mark > 1e-12 and kind not in COUNTS]}, reverse=True)
    if not marks or not isinstance(quantity.domain, Scalars) or kind == "binary":
        return everyday
    turn = np.arange(shape[-1])
    mark, lap = np.resize(np.repeat(marks, 2), len(turn)), turn // (2 * len(marks))
    if kind in COUNTS:
        value = np.maximum(np.ceil(mark) + (lap + 1) % 3 + turn % 2 - 1, mix.least if kind == "size" else 0)
    else:
        offset = np.array([0.5, -0.3, 0.002, -0.002, 0.05, -0.05])[lap % 6] * problem.rng.uniform(0.2, 1, shape)
        value = mark * (1 + offset)
    value = value * (1 - 2 * (turn % 2)) if kind in ("real", "integer") else value
    alone = len(problem.drawn) == 1 and len(shape) == 1
    return value if alone else np.where(problem.rng.random(shape) < 0.5, value, everyday)


def _wide(problem: Problem, quantity: Quantity, shape: tuple[int, ...], mix: Mix) -> Array:
    rng, kind, count = problem.rng, raw_kind(quantity.domain), shape[-1]
    if kind in ("binary", "choice"):
        return _moderate(problem, quantity, shape, mix)
    landmark = rng.choice(problem.landmarks or [1.0], count)
    near = rng.random(count) < 0.25
    if kind in COUNTS:
        value = np.where(near, np.ceil(landmark) + rng.integers(-1, 4, shape), rng.integers(0, mix.most + 1, shape))
        value = np.where(value > 2000, mix.most, value) * (rng.choice([-1, 1], shape) if kind == "integer" else 1)
        return np.maximum(value, mix.least if kind == "size" else LEAST[kind]).astype(float)
    level = np.geomspace(0.7, mix.reach, count)
    if isinstance(quantity.domain, Function):
        level = np.minimum(level, 1.2)
    noise = rng.standard_normal(shape)
    scale = np.exp(
        np.clip(level * (rng.standard_normal(count) + rng.random(count) * rng.standard_normal(shape)), -600, 600)
    )
    marked = landmark * np.exp(noise * rng.choice([0.003, 0.1, 0.7], count))
    if kind == "positive":
        return np.where(near, marked, scale * np.exp(noise / 2))
    return np.where(near, marked * rng.choice([-1, 1], shape), scale * noise)


def _special(problem: Problem, quantity: Quantity, shape: tuple[int, ...], mix: Mix) -> Array:
    rng, kind, count = problem.rng, raw_kind(quantity.domain), shape[-1]
    if kind in ("binary", "choice"):
        return _moderate(problem, quantity, shape, mix)
    if kind in COUNTS:
        ramp = np.resize(np.arange(mix.most + 1.0), count)
        value = np.where(rng.random(count) < 0.3, rng.integers(0, 4, shape), rng.permutation(ramp))
        value = np.where(np.arange(count) <= mix.most, ramp, value)
        return np.maximum(value * (rng.choice([-1, 1], shape) if kind == "integer" else 1), LEAST[kind])
    pool = np.array([1, 1, 1, 2, 0.5, *problem.landmarks[:8]])
    pool = pool if kind == "positive" else np.concatenate([pool, -pool, np.zeros(6)])
    value = np.where(rng.random(count) < 0.5, rng.choice(pool, count), rng.choice(pool, shape))
    if len(shape) > 1 and value.size:  # Some have one large entry, and some are the identity.
        spike = np.arange(value[..., 0].size).reshape(*shape[:-1], 1) == rng.integers(0, value[..., 0].size, count)
        value = np.where(rng.random(count) < 0.15, np.where(spike, 1, 1e-3 if kind == "positive" else 0), value)
    value[..., :3] = np.array([1, 1, 2] if kind == "positive" else [0, 1, -1])[:count]
    if quantity.rank == 2 and kind == "real":
        value = np.where(rng.random(count) < 0.3, np.eye(shape[-3], shape[-2])[..., None], value)
    return value


def _short(problem: Problem, quantity: Quantity, shape: tuple[int, ...], mix: Mix) -> Array:
    """Early samples use the first few choices only."""
    kind = raw_kind(quantity.domain)
    if kind == "choice":
        return problem.rng.standard_normal(shape)
    options: dict[str, list[float]] = {
        "real": [1, 2, -1, 3, -2, 0.5, -3, -0.5, 1.5, 4, 0.25, 5],
        "positive": [1, 3, 1 / 3, 4, 0.25, 9, 1 / 9]
        if isinstance(quantity.domain, Interval)
        else [1, 2, 3, 0.5, 4, 0.25, 5],
        "binary": [1, 0],
        "natural": [1, 2, 0, 3, 4, 5],
        "integer": [1, 2, -1, 0, 3, -2, 4],
        "size": [1, 2, 3, 4, 5, 6],
    }
    choices = options[kind]
    breadth = np.minimum(2 + np.arange(shape[-1]) // 3, len(choices))
    return np.array(choices, float)[(problem.rng.random(shape) * breadth).astype(int)]


STYLES: dict[str, Style] = {
    "short": _short,
    "moderate": _moderate,
    "marked": _marked,
    "special": _special,
    "wide": _wide,
}
