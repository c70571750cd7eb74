"""Samples that meet the assumptions: by rejection where that is enough, and else by solving."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kenzan.check.numeric.draws import Mix, Sizes, draw
from kenzan.check.numeric.engine.arithmetic import FLOATS
from kenzan.check.numeric.engine.budget import Refused, TooMuchWork
from kenzan.check.numeric.engine.dual import Array, primal
from kenzan.check.numeric.engine.entries import block
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.points import Point
from kenzan.check.numeric.problem import Problem, is_continuous, reads
from kenzan.check.numeric.sides import Sides, measure
from kenzan.check.numeric.solver import System, sought, varied_quantities
from kenzan.core.claim import Claim
from kenzan.core.quantity import Defined, Quantity, Scalars, Square

# Enough solutions to meet each branch of an equation such as xy = 0.
SOLUTIONS = 16


def entries_met(claim: Claim, sides: Sides) -> Array:
    """For each value of the free indices, whether an assumption is met. The last axes are kept."""
    gap, scale = sides.right - sides.left, abs(sides.left) + abs(sides.right)
    slack = 1e-13 * scale + 30 * sides.noise
    met = {"=": abs(gap) <= slack, "!=": abs(gap) > 1e4 * slack, "<": gap > slack, "<=": gap >= 0}[claim.relation]
    count = len(claim.free) + len(claim.axes)
    met, counted = (item.reshape(*sides.shape, -1) for item in (met, sides.counted))
    axes = tuple(range(len(claim.free), count))
    if claim.relation == "!=":
        return ((met & counted).any(axes) | ~counted.any(axes)).all(tuple(range(len(claim.free))))
    return (met | ~counted).all(tuple(range(count)))


def meets(problem: Problem, point: Point, conditions: Sequence[Claim]) -> Array:
    good = np.ones(len(point), bool)
    for claim in conditions:
        sides = measure(claim, point, FLOATS, problem.budget)
        good &= entries_met(claim, sides) & ~sides.doubt
        if sides.gaps & {"pole", "inverse"}:
            good &= ~np.any(sides.half_gap, 0) if np.ndim(sides.half_gap) else True
    return good


def sample(problem: Problem, sizes: Sizes, mix: Mix) -> Point | None:
    """About as many samples as `mix` asks for, in its order, or None if none is found."""
    point = _feasible(problem, sizes, mix) if problem.assumptions else draw(problem, sizes, mix)
    return _with_twin(problem, point, mix) if point and problem.claim.relation in ("offset", "proportional") else point


def _feasible(problem: Problem, sizes: Sizes, mix: Mix) -> Point | None:
    filters = [
        item for item in problem.assumptions if item not in problem.equations and not reads(item) <= sizes.keys()
    ]
    if problem.equations:
        many = SOLUTIONS * (2 if problem.scalar else 1)
        mix = replace(mix, moderate=max(mix.moderate, many * 3 // 4 * (not mix.short)), reach=min(mix.reach, 2.0))
        most = many if problem.scalar else many // 3
        mix = replace(mix, wide=min(max(mix.wide, many // 4), most), special=min(mix.special, most))
        mix = replace(mix, marked=many // 2 * (problem.scalar and not mix.short))
    if not filters:
        return project(problem, draw(problem, sizes, mix))
    whole = [item for item in filters if not any(map(is_continuous, reads(item)))]
    roomy = bool(mix.wide) and not problem.equations and "integral" not in problem.traits
    point = draw(problem, sizes, mix.times(max(4, 200 // len(mix)) if roomy else 4))
    good = meets(problem, point, filters)
    if good.sum() < len(mix) / 2 and (whole or problem.scalar):
        extra = draw(
            problem, sizes, replace(mix, short=0, moderate=0, marked=0, special=0, wide=4000 if problem.scalar else 400)
        )
        point, good = point.join(extra), np.concatenate([good, meets(problem, extra, filters)])
    if good.sum() >= len(mix) / 2:
        chosen = _spaced(np.flatnonzero(good), len(mix))
        point = point.take(np.union1d(chosen, _outermost(problem, point, good)) if roomy else chosen)
        return project(problem, point) if problem.equations else point
    possible = np.flatnonzero(meets(problem, point, whole) & ~good)
    order = np.concatenate([np.flatnonzero(good), _spaced(possible[: 4 * len(mix)], max(len(mix), SOLUTIONS))])
    return project(problem, point.take(order), hinge=True) if len(order) else None


def _outermost(problem: Problem, point: Point, good: Array) -> list[int]:
    """The samples with the largest value of each number that the assumptions restrict, which few others come near."""
    restricted = reads(*problem.assumptions)
    numbers = [raw for item, raw in point.raw.items() if item in restricted and raw.ndim == 1 and is_continuous(item)]
    return [int(np.where(good, abs(raw), -1).argmax()) for raw in numbers] or [int(good.argmax())]


def _spaced(samples: Array, count: int) -> Array:
    """The first few, and the others evenly, so that each style stays in."""
    if len(samples) <= count:
        return samples
    rest = np.linspace(count // 3, len(samples) - 1, count - count // 3).astype(int)
    return np.concatenate([samples[: count // 3], samples[rest]])


def project(problem: Problem, point: Point, hinge: bool = False) -> Point | None:
    """The samples, moved to meet the equations, and with `hinge` the inequalities. Those that do not are dropped."""
    solved, good = _solved(problem, point, hinge, sought(problem))
    return solved.take(np.flatnonzero(good)) if good.any() else None


def _solved(problem: Problem, point: Point, hinge: bool, movable: Sequence[Quantity]) -> tuple[Point, Array]:
    others = [item for item in problem.assumptions if item not in problem.equations]
    bounds = [item for item in others if item.relation in ("<", "<=") and any(map(is_continuous, reads(item)))]
    conditions = problem.equations + bounds if hinge or problem.equations else []
    system = System(problem, conditions, movable, point)
    if not system.unknowns:
        return point, meets(problem, point, others)
    free = _patterns(problem, system.movable, len(point))
    point, good = system.solve(point, free)
    good = (good | (not problem.equations)) & meets(problem, point, others)
    return point, _of_full_rank(problem, point, good, dict(zip(system.movable, free.T, strict=True)))


def _patterns(problem: Problem, movable: list[Quantity], count: int) -> Array:
    """What may move in each sample. Holding some quantities still brings out other branches, and keeps them generic."""
    free = np.ones((count, len(movable)), bool)
    small = np.array([item.rank < 2 for item in movable])
    start = problem.rng.integers(len(movable))
    for turn, place in enumerate(range(0, count, 2)):
        if turn % 3 == 1 and small.any() and not small.all():
            free[place] = small
        else:
            free[place] = np.arange(len(movable)) == (start := start + 1) % len(movable)
    return free


def deficient(problem: Problem, point: Point, quantity: Quantity, floor: float) -> Array:
    """The samples in which a vector or matrix that is declared to have full rank has not."""
    if not quantity.rank or quantity.domain not in (Scalars("real"), Square("spd")):
        return np.zeros(len(point), bool)
    machine = Machine(point, FLOATS, problem.budget)
    value = np.nan_to_num(np.moveaxis(primal(block(machine, quantity, machine.root).value), -1, 0))
    if not value.size:
        return np.zeros(len(point), bool)
    strengths = np.linalg.svd(value if quantity.rank == 2 else value[..., None], compute_uv=False)
    lacking = strengths[..., -1] <= np.maximum(floor, 1e-9 * strengths[..., 0])
    return lacking.reshape(len(point), -1).any(1)


def _of_full_rank(problem: Problem, point: Point, good: Array, moved: dict[Quantity, Array]) -> Array:
    """Drop solutions that lost rank, unless the equations are about just that, as P² = P is."""
    for quantity in sorted(moved, key=lambda item: -item.rank):
        sound = good & ~deficient(problem, point, quantity, 1e-6)
        needless = sound.any() if quantity.rank < 2 else (sound & ~moved[quantity]).any()
        if needless or quantity.domain == Square("spd"):
            good = sound
    return good


def _with_twin(problem: Problem, point: Point, mix: Mix) -> Point | None:
    varied = varied_quantities(problem)
    binding = [item for item in problem.assumptions if not reads(item).isdisjoint(varied)]
    partial = any(entry.at or isinstance(entry.quantity.domain, Defined) for entry in problem.claim.vary)
    if partial and any(item in problem.equations for item in binding):
        raise Refused("an assumed equation ties the varied entry to others")
    style = Mix(short=len(point)) if mix.short else Mix(moderate=len(point))
    other = draw(problem, point.sizes, style)
    twin = replace(point, raw=point.raw | {item: other.raw[item] for item in varied})
    if not binding:
        return replace(point, twin=twin)
    try:
        twin, good = _solved(problem, twin, True, varied)
    except TooMuchWork:
        return None
    changed = np.zeros(len(point), bool)
    for item in varied:
        changed |= (abs(twin.raw[item] - point.raw[item]) > 1e-3).reshape(-1, len(point)).any(0)
    good &= changed
    return replace(point, twin=twin).take(np.flatnonzero(good)) if good.any() else None
