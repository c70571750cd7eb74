"""Moves raw numbers until assumptions hold: damped Gauss–Newton steps of least length, for all samples at once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kenzan.check.numeric.engine.arithmetic import FLOATS, Arithmetic
from kenzan.check.numeric.engine.budget import LARGEST_ARRAY, PER_SOLUTION, TooMuchWork
from kenzan.check.numeric.engine.dual import NOISE, Array, Dual, Value, primal, split
from kenzan.check.numeric.engine.entries import needs
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.points import Point, raw_kind
from kenzan.check.numeric.problem import Problem, is_continuous, reads
from kenzan.check.numeric.sides import measure, scope
from kenzan.core.build import ZERO
from kenzan.core.claim import Claim
from kenzan.core.expr import Derivative, Mul, Pow
from kenzan.core.quantity import Function, Quantity
from kenzan.core.walk import dependencies, descendants, mentioned

UNKNOWN = 1  # The tag of the solver's own nudges.
ROUNDS = 45


@dataclass
class Residuals:
    """`right - left` of each entry of each condition: samples first, then entries, then for `slopes` the unknowns."""

    values: Array
    sizes: Array
    noise: Array
    slopes: Array
    is_equation: Array


class System:
    """Some conditions, and the quantities that may move to meet them."""

    def __init__(
        self, problem: Problem, conditions: Sequence[Claim], movable: Sequence[Quantity], point: Point
    ) -> None:
        self.problem, self.conditions = problem, conditions
        used = reads(*conditions)
        self.movable = [item for item in movable if item in used and is_continuous(item)]
        self.lengths = [point.raw[item][..., 0].size for item in self.movable]
        self.unknowns = sum(self.lengths)
        if self.unknowns**2 * len(point) > LARGEST_ARRAY:
            raise TooMuchWork
        self.counted: dict[int, Array] = {}

    def _unit(self, quantity: Quantity, raw: Array) -> Array:
        """How far a step of one moves each raw number."""
        return raw if raw_kind(quantity.domain) == "positive" else np.maximum(abs(raw), 1)

    def residuals(self, point: Point, arithmetic: Arithmetic = FLOATS, slopes: bool = True) -> Residuals:
        raw, used = dict(point.raw), 0
        for quantity, length in zip(self.movable, self.lengths, strict=True) if slopes else ():
            value = raw[quantity][..., None, :]
            seeds = np.eye(length, self.unknowns, used).reshape(*value.shape[:-2], self.unknowns, 1)
            raw[quantity], used = Dual(UNKNOWN, value, seeds * self._unit(quantity, value)), used + length
        machine = Machine(replace(point, raw=raw), arithmetic, self.problem.budget, depth=2)
        rows = [self._rows(machine, point, place) for place in range(len(self.conditions))]
        return Residuals(*[np.concatenate(parts, min(parts[0].ndim - 1, 1)) for parts in zip(*rows, strict=True)])

    def _rows(self, machine: Machine, point: Point, place: int) -> tuple[Array, ...]:
        claim = self.conditions[place]
        indices, _, shape, counted = scope(machine, claim, machine.root, 2)
        left, right = (machine.value(side, indices, machine.root) for side in (claim.left, claim.right))

        def rows(array: Array, unknowns: int = 1) -> Array:
            table = np.broadcast_to(array, (*shape, unknowns, len(point))).reshape(-1, unknowns, len(point))
            return table.transpose(2, 0, 1)

        gap, slope = split(right - left, UNKNOWN)
        keep = rows(counted)
        if machine.gaps & {"slot", "component"}:
            if place not in self.counted:
                inside = measure(claim, point, machine.arithmetic, machine.budget)
                self.counted[place] = inside.counted.any(1) & (not inside.extended)
            keep = keep & self.counted[place][:, None]

        def kept(value: Value, unknowns: int = 1) -> Array:
            return np.where(keep, rows(primal(value), unknowns), 0).astype(float)

        size = abs(primal(left)) + abs(primal(right))
        # A series spreads its value over the unknowns.
        plain = (np.atleast_2d(primal(part))[..., :1, :] for part in (gap, size, abs(split(gap, NOISE)[1])))
        parts = [kept(part)[..., 0] for part in plain]
        return *parts, kept(slope, self.unknowns), np.full(math.prod(shape), claim.relation == "=")

    def moved(self, point: Point, steps: Array, arithmetic: Arithmetic = FLOATS) -> Point:
        raw, used = dict(point.raw), 0
        for quantity, length in zip(self.movable, self.lengths, strict=True):
            value = arithmetic.array(raw[quantity])
            step = arithmetic.array(steps[:, used : (used := used + length)].T.reshape(value.shape))
            if raw_kind(quantity.domain) == "positive":
                raw[quantity] = value * arithmetic.call("exp", step)
            else:
                raw[quantity] = value + step * self._unit(quantity, value)
        return replace(point, raw=raw)

    def solve(self, point: Point, free: Array) -> tuple[Point, Array]:
        """Gives the samples that converged too. `free` says for each sample which of `movable` may move."""
        mask = np.repeat(free, self.lengths, 1)[:, None]
        now = first = self.residuals(point)
        # Aim well inside each inequality, at a depth that varies.
        margin = np.where(now.values > 0, 0.05, self.problem.rng.random(now.values.shape)) * abs(now.values) + 1e-3
        damping, last = np.full(len(point), 1e-2), np.full(len(point), np.inf)
        stop, distances = self.problem.budget.spent + PER_SOLUTION, []
        for count in range(ROUNDS):
            target = np.where(now.is_equation, 0, margin * 0.5 ** max(count - 4, 0))
            active = now.is_equation | (now.values < target / 2)
            weights = active / _row_scale(now, first)
            errors, slopes = np.nan_to_num((now.values - target) * weights), now.slopes * weights[..., None] * mask
            distance = (errors * errors).sum(1)
            damping, last = np.clip(damping * np.where(distance < last, 0.3, 8), 1e-6, 1e3), distance
            steps = -_least(slopes, errors, damping * distance)
            length = abs(steps).max(1)
            met = (abs(errors) <= 1e-13 + 30 * now.noise * weights).all(1) & np.isfinite(now.values).all(1)
            # Slopes that overflow make any residual look small beside them.
            done = met & (length <= 1e-7) & np.isfinite(now.slopes).all((1, 2))
            if done.all() or ((count >= 6 and done.mean() >= 0.75 - count / 40) and done.any()):
                break
            distances.append(distance)
            stalled = count >= 15 and not (done | (distance < 0.7 * distances[-6])).any()
            if stalled or self.problem.budget.spent > stop or not np.isfinite(now.values).all(1).any():
                break
            steps = steps * (~done / np.maximum(length / 1.5, 1))[:, None]
            point = self.moved(point, steps)
            now = self.residuals(point)
        # An equation that has gone flat was only met by underflow.
        flat = (abs(now.slopes).max(2) <= 1e-12 * now.sizes) & first.slopes.any((0, 2)) & now.is_equation
        stuck = (flat & (first.values == 0)).any(1) & (first.values != 0).any()
        return self._snapped(point, 1e-12), done & ~stuck

    def _snapped(self, point: Point, error: Array | float) -> Point:
        real = [item for item in self.movable if raw_kind(item.domain) == "real"]
        return replace(
            point,
            raw=point.raw | {q: np.where(abs(point.raw[q]) <= error, 0 * point.raw[q], point.raw[q]) for q in real},
        )

    def polished(self, point: Point, arithmetic: Arithmetic) -> Point:
        """A float solution, refined to many digits, with an estimate of its error."""
        rough = self.residuals(replace(point, raw={q: raw.astype(float) for q, raw in point.raw.items()}))
        weights = 1 / _row_scale(rough, rough)
        slopes, last = rough.slopes * weights[..., None], np.inf
        for count in range(arithmetic.bits // 40 + 1):
            now = self.residuals(point, arithmetic, slopes=False)
            errors = np.nan_to_num(now.values * weights, nan=1.0)
            steps = -_least(slopes, errors, np.zeros(len(point)))
            worst = abs(errors).max(1)
            if worst.max() <= 2.0 ** -min(arithmetic.bits * 0.7, 900) or (count > 1 and worst.max() > last / 100):
                break
            point, last = self.moved(point, steps, arithmetic), worst.max()
        noise = (now.noise * weights).max(1)
        # At a double root, the error is the root of the residual.
        error = (
            np.sqrt(np.maximum(worst - 30 * noise, 2.0 ** -min(arithmetic.bits, 1000)))
            + 10 * abs(steps).max(1)
            + 30 * noise
        )
        point = self._snapped(point, error)
        rng = self.problem.rng
        spreads = {
            q: error
            * self._unit(q, point.raw[q].astype(float))
            * rng.choice([-1, 1], point.raw[q].shape)
            * (1 + rng.random(point.raw[q].shape))
            for q in self.movable
        }
        return replace(point, errors=point.errors | spreads)


def _row_scale(now: Residuals, first: Residuals) -> Array:
    """Equations are weighed by their own size, but one that is fading to nothing must not be blown up."""
    scale, start = (np.nan_to_num(item.sizes + abs(item.slopes).max(2)) for item in (now, first))
    return np.maximum(scale, 1e-3 * np.minimum(start, 1)) + 1e-300


def _least(slopes: Array, errors: Array, damping: Array) -> Array:
    """The shortest step that best explains `errors`."""
    slopes = np.nan_to_num(slopes, posinf=0, neginf=0)
    errors, across = np.nan_to_num(errors, posinf=0, neginf=0)[..., None], slopes.swapaxes(1, 2)
    wide = slopes.shape[1] <= slopes.shape[2]
    square = slopes @ across if wide else across @ slopes
    ridge = np.nan_to_num(damping, posinf=1) + 1e-14 * np.trace(square, axis1=1, axis2=2) + 1e-200
    square = square + ridge[:, None, None] * np.eye(square.shape[1])
    steps = across @ np.linalg.solve(square, errors) if wide else np.linalg.solve(square, across @ errors)
    return np.nan_to_num(steps[..., 0], posinf=0, neginf=0)


def sought(problem: Problem) -> list[Quantity]:
    """What an author would solve for: the symbols that an assumption names itself, and not the data behind them.

    Any factor of a product may be what makes it zero, so there all but the arbitrary functions may move.
    """
    if problem.thorough:
        return problem.drawn
    named: set[Quantity] = set()
    for claim in problem.assumptions:
        sides = (claim.left, claim.right)
        slopes = [node.by for side in sides for node in descendants(side) if isinstance(node, Derivative)]
        own = [*mentioned(claim.left), *mentioned(claim.right), *dependencies(slopes)]
        product = ZERO in sides and any(isinstance(side, Mul | Pow) for side in sides)
        named.update(own if any(map(is_continuous, own)) and not product else reads(claim))
    return [item for item in problem.drawn if item in named and not isinstance(item.domain, Function)]


def varied_quantities(problem: Problem) -> list[Quantity]:
    """What is drawn anew for the second point of a step that varies something."""
    varied = {item for entry in problem.claim.vary for item in (entry.quantity, *needs(entry.quantity))}
    return [item for item in problem.drawn if item in varied]


def polish(problem: Problem, point: Point, arithmetic: Arithmetic) -> Point:
    system = System(problem, problem.equations, sought(problem), point)
    if not system.unknowns:
        return point
    exact = system.polished(point, arithmetic)
    if point.twin is None:
        return exact
    varied = varied_quantities(problem)
    twin = replace(exact, raw=exact.raw | {item: point.twin.raw[item] for item in varied})
    system = System(problem, problem.equations, varied, twin)
    return replace(exact, twin=system.polished(twin, arithmetic) if system.unknowns else twin)
