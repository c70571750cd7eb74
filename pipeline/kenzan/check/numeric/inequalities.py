"""Inequalities. Random points are too weak for them, so the closest calls are bred toward a violation."""

from dataclasses import replace

import numpy as np

from kenzan.check.numeric import findings as say
from kenzan.check.numeric.assumptions import deficient, meets, project, sample
from kenzan.check.numeric.draws import LEAST, Mix, Sizes
from kenzan.check.numeric.engine.arithmetic import FLOATS
from kenzan.check.numeric.engine.budget import Refused
from kenzan.check.numeric.engine.dual import Array
from kenzan.check.numeric.engine.points import CONTINUOUS, Point, raw_kind
from kenzan.check.numeric.findings import Findings
from kenzan.check.numeric.grades import FAIR_BITS, MOST_BITS, Grade, Look, look, settle
from kenzan.check.numeric.identities import convict, note_gaps, second_look
from kenzan.check.numeric.problem import COUNTS, Problem, is_continuous, reads
from kenzan.check.numeric.sides import measure
from kenzan.check.numeric.solver import System
from kenzan.core.quantity import Function, Quantity, Square

PARENTS = 4
ROOM = 0.05
# Whole numbers go further where no sum runs up to them.
LARGEST_COUNT, LARGEST_NUMBER = 32, 5000


def _effort(problem: Problem, sizes: Sizes, few: bool) -> tuple[Mix, int, int]:
    """The first samples, how many generations follow, and how many samples each has."""
    limits = {"least": 1, "most": LARGEST_COUNT}
    if problem.fixed:
        return Mix(moderate=1), 0, 0
    if few or "limit" in problem.traits:
        return Mix(moderate=3, special=3, wide=2, reach=1.5, **limits), 0, 0
    if "integral" in problem.traits:
        return Mix(moderate=8, special=8, wide=16, reach=2, **limits), 2, 16
    if problem.scalar:
        return Mix(moderate=32, special=96, wide=256, reach=12, **limits), 3 if problem.equations else 9, 128
    if max(sizes.values(), default=0) > 5:
        return Mix(moderate=4, special=12, wide=8, **limits), 0 if problem.equations else 1, 16
    mix = Mix(moderate=12, special=40, wide=44, reach=5, **limits)
    return (mix, 1, 20) if problem.equations else (mix, 4, 48)


def examine(problem: Problem, sizes: Sizes, found: Findings, few: bool = False) -> None:
    mix, generations, brood = _effort(problem, sizes, few)
    point = sample(problem, sizes, mix)
    if point is None:
        found.obstacles.append(say.NO_SOLUTION)
        return
    spent, tried, chances = problem.budget.spent, 0, 3
    first = rough = _looked(problem, point, found)
    cost = (problem.budget.spent - spent) // len(point) if "integral" in problem.traits else 0
    if not found.witnessed and (calm := np.flatnonzero(rough.samples[: mix.moderate] != Grade.WRONG)).size:
        calm_look = look(problem, point.take(calm[:4]))
        found.witnessed |= bool((second_look(problem, calm_look, found, cost) == Grade.RIGHT).any())
    for generation in range(generations + 1):
        tried += int((rough.samples == Grade.RIGHT).sum())
        for samples in _suspects(problem, rough) if chances else ():
            exact = settle(problem, rough, samples, cost, FAIR_BITS if found.witnessed else MOST_BITS)
            convict(problem, rough, exact, samples, found)
            tried += int((exact.samples == Grade.RIGHT).sum())
            chances -= chances > 0
        if generation == generations or (children := _breed(problem, rough, brood, generation)) is None:
            break
        rough = _looked(problem, children, found)
    if generations and problem.claim.relation == "<":
        _refuse_touching(problem, rough, usual=float(np.median(first.gaps()[1][:, : mix.moderate].astype(float))))
    if tried and (first.samples[: mix.moderate] == Grade.UNSURE).mean() < 0.7:
        found.hold(
            sizes, f"no violation at {tried} point{'s' * (tried > 1)}" + ", random and searched for" * bool(generations)
        )
    elif (first.samples >= Grade.UNSURE).any():
        found.obstacles.append(say.NOT_CONVERGED if "integral" in problem.traits else say.NOT_RESOLVED)
    else:
        note_gaps(first, first.samples, found)


def _refuse_touching(problem: Problem, closest: Look, usual: float) -> None:
    """Sides that meet at an irrational point break a strict inequality, though no sample can land on it.

    `usual` is the size of the sides at everyday values.
    """
    if problem.equations or any(item.rank for item in problem.quantities):
        return
    gap, scale = (part.astype(float) for part in closest.gaps())
    near = ((closest.grades == Grade.RIGHT) & (gap < 1e-3 * np.maximum(scale, 1))).any(0)
    starts = closest.point.take(closest.point.mildest(near & (closest.point.extremity() < 1.5))[:4])
    if not len(starts) or problem.claim.axes:
        return
    system = System(problem, [replace(problem.claim, relation="=")], problem.drawn, starts)
    if system.unknowns:
        point, met = system.solve(starts, np.ones((len(starts), len(system.movable)), bool))
        met &= point.extremity() < 2
        if met.any() and (met & _well_inside(problem, point) & _parts_nearby(problem, point, usual)).any():
            raise Refused("the sides become equal, or all but equal, at some values; is ≤ or ≥ meant?")


def _well_inside(problem: Problem, point: Point) -> Array:
    """The samples that meet the assumptions with room to spare: the sides may well meet where those end."""
    inside = meets(problem, point, problem.assumptions)
    for claim in problem.assumptions:
        if any(map(is_continuous, reads(claim))):
            sides = measure(claim, point, FLOATS, problem.budget)
            inside &= ((abs(sides.right - sides.left) > ROOM) | ~sides.counted).all(0)
    return inside


def _parts_nearby(problem: Problem, point: Point, usual: float) -> Array:
    """The samples near which the sides differ. At the others floats have run out of digits, as for tanh 20."""
    moved = {q: raw * problem.rng.uniform(0.9, 1, raw.shape) for q, raw in point.raw.items() if is_continuous(q)}
    gap, scale = look(problem, replace(point, raw=point.raw | moved)).gaps()
    return ~(abs(gap) < 1e-12 * np.fmax(scale, usual)).all(0)


def _looked(problem: Problem, point: Point, found: Findings) -> Look:
    """Failures at a zero vector or a singular matrix do not count, since their types rule those out."""
    rough = look(problem, point)
    failing = rough.samples >= Grade.LOPSIDED
    solved = reads(*problem.equations)
    for quantity in [item for item in problem.drawn if item not in solved] if failing.any() else ():
        lacking = deficient(problem, point, quantity, 0)
        needed = problem.claim.relation == "<" and (lacking & (rough.samples == Grade.WRONG)).any()
        if needed and quantity.domain != Square("spd"):
            found.rest_on(f"{quantity.name} {'is not zero' if quantity.rank == 1 else 'has full rank'}")
        rough.grades = np.where(lacking, Grade.SKIPPED, rough.grades)
    return rough


def _suspects(problem: Problem, rough: Look) -> list[list[int]]:
    """The mildest samples of each kind of failure. Floats are least to be trusted at the wildest."""
    if not (rough.grades >= Grade.LOPSIDED).any():
        return []
    gap, scale = (part.astype(float) for part in rough.gaps())
    wrong = rough.grades == Grade.WRONG
    below = (wrong & (gap < -1e-9 * scale)).any(0)
    gross = (wrong & (gap < -1e-4 * scale) & (gap < -1e-9)).any(0)
    ties = wrong.any(0) & ~below & (rough.point.extremity() < 3)
    kinds = ((gross, 2), (ties, 4), (rough.samples == Grade.LOPSIDED, 2), (below & ~gross, 2))
    return [rough.point.mildest(kind)[:count] for kind, count in kinds if kind.any()]


def _breed(problem: Problem, rough: Look, count: int, generation: int) -> Point | None:
    """Mutations of the samples with the least margin, in relative and in absolute terms."""
    gap, scale = (part.astype(float) for part in rough.gaps())
    live = (rough.grades == Grade.RIGHT) & (gap > 1e-13 * scale)
    if not live.any():
        return None
    everyday = rough.point.extremity() < 2
    margins = [np.where(live, margin, np.inf).min(0) for margin in (gap / scale, gap)]
    ranks = [np.argsort(margins[0]), np.argsort(margins[1]), np.argsort(np.where(everyday, margins[1], np.inf))]
    parents = np.stack([rank[:PARENTS] for rank in ranks], 1).ravel()
    chosen = np.concatenate([parents[:3], parents[(problem.rng.random(count - 3) ** 2 * len(parents)).astype(int)]])
    point = rough.point.take(chosen)
    steps = np.exp(problem.rng.uniform(-2.5 - generation * 0.7, 0.7, count))
    steps[:3] = 0
    point = replace(point, raw={item: _mutated(problem, item, raw, steps) for item, raw in point.raw.items()})
    if problem.equations:
        return project(problem, point)
    good = np.flatnonzero(meets(problem, point, problem.assumptions))
    return point.take(good) if len(good) else None


def _mutated(problem: Problem, quantity: Quantity, raw: Array, steps: Array) -> Array:
    rng, kind, count = problem.rng, raw_kind(quantity.domain), len(steps)
    noise = rng.standard_normal(raw.shape) * (rng.random(count) < 0.8)
    if kind in COUNTS:
        moved = raw + np.round(noise * steps * (2 + abs(raw) / 2))
        counted = "sums" in problem.traits or not problem.scalar
        most = LARGEST_NUMBER if not counted else LARGEST_COUNT if kind == "size" else 200
        return np.clip(moved, LEAST[kind], np.maximum(raw.max(), most))
    if kind not in CONTINUOUS:
        return np.where(abs(noise) * steps > 1, 1 - raw, raw)
    if kind == "positive":
        moved = raw * np.exp(2 * steps * noise)
    else:
        stretched = raw * np.exp(steps * noise * (rng.random(count) < 0.5))
        moved = stretched + steps * rng.standard_normal(raw.shape) * (noise != 0)
    if problem.claim.relation != "<" or isinstance(quantity.domain, Function):
        return moved
    # Equality, which breaks a strict inequality, tends to come at round numbers.
    grid = np.where(np.arange(count) % 8 == 4, 1, np.where(np.arange(count) % 8 == 5, 4, 0))
    rounded = np.round(moved * grid) / np.maximum(grid, 1)
    return np.where((grid > 0) & ((rounded > 0) | (kind == "real")), rounded, moved)
