"""Equations, and equations up to a constant or a factor. A few random points at a few sizes decide them."""

import math
from collections.abc import Iterator

import numpy as np

from kenzan.check.numeric import findings as say
from kenzan.check.numeric.assumptions import sample
from kenzan.check.numeric.draws import Mix, Sizes
from kenzan.check.numeric.engine.budget import Refused
from kenzan.check.numeric.engine.dual import Array
from kenzan.check.numeric.engine.points import CONTINUOUS, Point, raw_kind
from kenzan.check.numeric.findings import Failure, Findings
from kenzan.check.numeric.grades import FAIR_BITS, MOST_BITS, Grade, Look, look, settle
from kenzan.check.numeric.problem import COUNTS, Problem, reads

# The first samples have everyday values. Floats are expected to go wrong at some of the later ones.
EVERYDAY = 8
# The work of one sample in floats, above which an agreement is not seen again with more digits.
DEAR = 12_000


def mix_for(problem: Problem, few: bool = False) -> Mix:
    if problem.fixed:
        return Mix(moderate=2 if "limit" in problem.traits else 1)
    if few:
        return Mix(moderate=2)
    if "limit" in problem.traits:
        return Mix(moderate=6, wide=2, reach=1.2)
    if "integral" in problem.traits:
        return Mix(moderate=8, marked=4, wide=4, reach=1.2) if problem.scalar else Mix(moderate=4)
    whole = any(raw_kind(item.domain) not in CONTINUOUS for item in problem.drawn)
    if "branches" in problem.traits or whole:
        return (
            Mix(moderate=24, marked=48, wide=72, most=20)
            if problem.scalar
            else Mix(moderate=8, marked=4, wide=6, reach=1.8)
        )
    return Mix(moderate=4)


def examine(problem: Problem, sizes: Sizes, found: Findings, few: bool = False) -> None:
    point = sample(problem, sizes, mix_for(problem, few))
    if point is None:
        found.obstacles.append(say.NO_SOLUTION)
        return
    spent = problem.budget.spent
    rough = look(problem, point)
    cost = (problem.budget.spent - spent) // len(point) if "integral" in problem.traits else 0
    grades = second_look(problem, rough, found, cost // rough.sides.arithmetic.cost)
    conclude(problem, rough, grades, found)


def refuse_failing_at_one(problem: Problem, sizes: Sizes) -> None:
    """A step that fails only at size 1 is not true as declared, but its author may not have meant that size."""
    point = sample(problem, sizes, Mix(moderate=8, least=1, largest=1))
    if point is None:
        return
    rough = look(problem, point)
    wrong = (rough.samples == Grade.WRONG) & _far_apart(rough)
    if wrong.any() and not rough.sides.extended:
        if (settle(problem, rough, [int(wrong.argmax())]).grades == Grade.WRONG).any():
            names = [item.name for item in problem.declared if raw_kind(item.domain) == "size"]
            raise Refused(f"it fails only at {' = '.join(names)} = 1; if that is not meant, `assume {names[0]} > 1`")


def second_look(problem: Problem, rough: Look, found: Findings, cost: int) -> Array:
    """The grade of each sample, once the suspect ones, and one that seemed right, have been seen with more digits."""
    grades = rough.samples.copy()
    for samples in _suspects(problem, rough, grades, found, cost):
        settled = found.witnessed and (rough.samples[:EVERYDAY] == Grade.RIGHT).any()
        exact = settle(problem, rough, samples, cost, FAIR_BITS if settled else MOST_BITS)
        convict(problem, rough, exact, samples, found)
        grades[samples] = np.where(exact.samples == Grade.LOPSIDED, Grade.SKIPPED, exact.samples)
        found.witnessed |= bool((exact.samples == Grade.RIGHT).any())
    return grades


def _suspects(problem: Problem, rough: Look, grades: Array, found: Findings, cost: int) -> Iterator[list[int]]:
    """Batches of samples to look at again. `grades` is kept up to date between them."""
    gap, scale = (np.nan_to_num(part.astype(float), nan=np.inf) for part in rough.gaps())
    failing = rough.grades >= Grade.LOPSIDED
    worst = np.where(failing, abs(gap), 0).max(0)
    # What is left of a difference that should be zero has no size to be measured against.
    residue = ((rough.sides.left == 0) | (rough.sides.right == 0) | (scale < 1e-11)) & (abs(gap) < 1e-9)
    gross = (failing & ~residue & ~(abs(gap) < 1e-5 * scale)).any(0)
    everyday = np.arange(len(grades)) < EVERYDAY
    wrong = (grades >= Grade.LOPSIDED) & everyday
    if wrong.any() and (not found.witnessed or (wrong & gross).any()):
        first = wrong & gross & (grades == Grade.WRONG)
        yield [int(first.argmax() if first.any() else np.where(wrong, worst, -1).argmax())]
    elif (grades == Grade.RIGHT).any() and not found.witnessed and not rough.sides.arithmetic.precise:
        empty = not np.where(rough.grades == Grade.RIGHT, scale, 0).any()
        if cost < DEAR or empty:
            yield [int((grades == Grade.RIGHT).argmax())]
            if not found.witnessed and not (grades >= Grade.LOPSIDED).any():
                yield np.flatnonzero(grades == Grade.RIGHT)[:2].tolist() or [0]
                grades[(grades == Grade.RIGHT) & (not found.witnessed)] = Grade.UNSURE
    if found.witnessed:
        grades[(grades == Grade.WRONG) & ~gross] = Grade.RIGHT
    doubted = (grades == Grade.UNSURE) & _far_apart(rough)
    for wanted in (grades == Grade.WRONG, grades == Grade.LOPSIDED, _pole_regions(problem, rough) & everyday, doubted):
        if wanted.any():
            # Floats may be at fault at the mildest, and the step itself only further out.
            order = rough.point.mildest(wanted)
            yield order[:2]
            if cost < DEAR and order[2:]:
                yield order[2:][:: math.ceil(len(order[2:]) / 3)]
    if not (grades == Grade.RIGHT).any() and not ("inverse" in rough.sides.gaps and (grades == Grade.SKIPPED).all()):
        yield list(range(min(len(grades), 1 if cost > DEAR else 2)))


def _far_apart(rough: Look) -> Array:
    """The samples at which the sides differ by much more than their noise, whether or not that is trusted."""
    gap, scale = rough.gaps()
    return (rough.sides.counted & (abs(gap) > 1e-3 * scale + 30 * rough.sides.noise + 1e-12)).any(0)


def _pole_regions(problem: Problem, rough: Look) -> Array:
    """Samples at which one side divides by zero, although it does not for other values of the same real numbers."""
    sides = rough.sides
    if sides.gaps != {"pole"} or not np.ndim(sides.half_gap) or problem.equations or "integral" in problem.traits:
        return np.zeros(1, bool)
    if problem.claim.relation != "=" or any(raw_kind(item.domain) not in CONTINUOUS for item in problem.drawn):
        return np.zeros(1, bool)
    return (sides.half_gap & sides.counted.any(1, keepdims=True)).any(0)


def convict(problem: Problem, rough: Look, exact: Look, samples: list[int], found: Findings) -> None:
    """Raise `Failure` if the second look shows a counterexample that counts."""
    arithmetic = exact.sides.arithmetic
    region = _pole_regions(problem, rough)
    if region.any() and np.ndim(exact.sides.half_gap) and arithmetic.precise and 2 * arithmetic.span < arithmetic.bits:
        exact.grades = np.where(
            exact.sides.half_gap & region[samples] & (not arithmetic.overflowed), Grade.LOPSIDED, exact.grades
        )
    lopsided = exact.grades == Grade.LOPSIDED
    if lopsided.any():
        found.lopsided = found.lopsided or Look(exact.point, exact.sides, exact.grades)
        everywhere = not (rough.samples == Grade.RIGHT).any()
        excused = lopsided & _degenerate(problem, exact.point, everywhere)
        exact = Look(exact.point, exact.sides, np.where(excused, Grade.SKIPPED, exact.grades))
    if (exact.grades >= Grade.LOPSIDED).any():
        raise Failure(exact)


def _degenerate(problem: Problem, point: Point, everywhere: bool) -> Array:
    """The samples whose sizes are so small that a formula may lack a value for that reason alone."""
    small = np.full(
        len(point), everywhere and min(point.sizes.values(), default=9) < (3 if len(point.sizes) < 4 else 2)
    )
    for quantity, raw in point.raw.items():
        if not quantity.axes and raw_kind(quantity.domain) in COUNTS and quantity in reads(problem.claim):
            small |= (raw >= 0) & (raw < 3)
    return small


def conclude(problem: Problem, rough: Look, grades: Array, found: Findings) -> None:
    right, unsure = (grades == Grade.RIGHT), (grades[:EVERYDAY] == Grade.UNSURE)
    disputed = unsure.any() and (unsure & _far_apart(rough)[:EVERYDAY]).any()
    found.disputed |= bool(disputed)
    if right.any() and unsure.sum() <= 3 * right[:EVERYDAY].sum() and not disputed:
        gap, scale = (part.astype(float) for part in rough.gaps())
        agreed = (rough.grades == Grade.RIGHT) & (scale > 0)
        error = np.nan_to_num(np.where(agreed, abs(gap) / scale, 0)).max()
        digits = 15 if error < 1e-15 else int(-np.log10(error))
        count = int(right.sum())
        closely = f" to {digits} digits" if digits > 3 else ""
        found.hold(rough.point.sizes, f"the sides agree{closely} at {count} random point{'s' * (count > 1)}")
    elif (grades >= Grade.UNSURE).any():
        approximate = problem.traits & {"integral", "limit"} or problem.equations
        found.obstacles.append(say.NOT_CONVERGED if approximate else say.NOT_RESOLVED)
    else:
        note_gaps(rough, grades, found)


def note_gaps(rough: Look, grades: Array, found: Findings) -> None:
    """Record why there was nothing to compare."""
    sides = rough.sides
    if "inverse" in sides.gaps:
        found.obstacles.append(say.NO_INVERSE)
    elif np.any(sides.half_gap):
        found.lopsided = found.lopsided or Look(
            rough.point, sides, np.where(sides.half_gap, Grade.LOPSIDED, Grade.SKIPPED)
        )
    else:
        found.obstacles.append(say.NO_VALUE if sides.gaps or (grades == Grade.VOID).any() else say.NOTHING_LEFT)
