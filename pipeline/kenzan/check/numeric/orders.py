"""O() terms and ≃. The residual is followed down a ladder of ever smaller values, with hundreds of digits."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from kenzan.check.numeric import findings as say
from kenzan.check.numeric.assumptions import entries_met, sample
from kenzan.check.numeric.draws import Mix, Sizes
from kenzan.check.numeric.engine.arithmetic import Arithmetic, with_bits
from kenzan.check.numeric.engine.budget import Refused, TooMuchWork
from kenzan.check.numeric.engine.dual import Array
from kenzan.check.numeric.engine.points import Point
from kenzan.check.numeric.findings import Failure, Findings
from kenzan.check.numeric.grades import Grade, Look
from kenzan.check.numeric.problem import Problem, reads
from kenzan.check.numeric.sides import Sides, measure
from kenzan.check.numeric.solver import polish
from kenzan.core.quantity import Defined, Eigen, Normal
from kenzan.core.walk import inputs

BITS = 640
# Powers of two. The gentler ladders serve factorials, exponentials, sums up to N, quadrature and tails.
LADDERS = (np.arange(8, 49, 8), np.arange(4, 21, 4), np.arange(2, 10), np.arange(1, 7), np.arange(2, 7) / 2)


def examine(problem: Problem, sizes: Sizes, found: Findings, few: bool = False) -> None:
    _refuse_entangled(problem)
    count = 1 if few else 4 if problem.scalar and "integral" not in problem.traits else 2
    point = sample(problem, sizes, Mix(moderate=count * (2 if "branches" in problem.traits else 1)))
    if point is None:
        found.obstacles.append(say.NO_SOLUTION)
        return
    point = point.take(slice(0, 2 * count))
    arithmetic = with_bits(BITS)
    with arithmetic.active():
        exact = polish(problem, point, arithmetic) if problem.equations else point
        grades = _climb(problem, point, exact, arithmetic)
    if (grades == Grade.RIGHT).any() and (grades == Grade.UNSURE).mean() <= 0.5:
        found.hold(sizes, f"the residual shrinks as claimed from {(grades == Grade.RIGHT).sum()} random starts")
    else:
        found.obstacles.append(
            "the order of the residual could not be told" if grades.max() > Grade.VOID else say.NO_VALUE
        )


def _refuse_entangled(problem: Problem) -> None:
    limit = set(problem.claim.limit)
    for quantity in problem.quantities:
        if quantity in limit:
            if isinstance(quantity.domain, Normal) and "mean" in problem.traits:
                raise Refused(f"{quantity.name} is random; make its variance small instead")
        elif not isinstance(quantity.domain, Defined | Eigen | Normal) and not limit.isdisjoint(
            inputs(quantity.domain)
        ):
            raise Refused(f"the range of {quantity.name} depends on what goes to the limit")
    for equation in problem.equations:
        if not limit.isdisjoint(reads(equation)):
            raise Refused("an assumed equation involves what goes to the limit; write it as a definition")


def _climb(problem: Problem, point: Point, exact: Point, arithmetic: Arithmetic) -> Array:
    """A grade for each sample, from the steepest ladder that tells."""
    best = np.full(len(point), Grade.SKIPPED)
    for ladder in LADDERS:
        arithmetic.span, arithmetic.overflowed, arithmetic.cancelled = 0, False, False
        try:
            sides = measure(problem.claim, exact, arithmetic, problem.budget, ladder)
            counted = sides.counted.reshape(*sides.shape, -1) & _assumed(problem, exact, arithmetic, ladder)
        except TooMuchWork:
            if ladder is LADDERS[-1] or problem.budget.exhausted:
                raise
            continue
        grades = _grades(problem, sides, counted, ladder)
        if arithmetic.cancelled and (arithmetic.overflowed or arithmetic.span > BITS - 100):
            grades = np.minimum(grades, Grade.UNSURE)
        if (grades >= Grade.LOPSIDED).any():
            raise _failure(problem, point, sides, grades, ladder)
        best = np.where(best == Grade.RIGHT, best, grades.max(0))
        if (best == Grade.RIGHT).all():
            break
    return best


def _assumed(problem: Problem, point: Point, arithmetic: Arithmetic, ladder: Array) -> Array:
    """The rungs at which assumed inequalities still hold."""
    good = np.ones(1, bool)
    for claim in problem.assumptions:
        if not reads(claim).isdisjoint(problem.claim.limit):
            moving = replace(claim, limit=problem.claim.limit, large=problem.claim.large)
            good = good & entries_met(claim, measure(moving, point, arithmetic, problem.budget, ladder))
    return good


def _grades(problem: Problem, sides: Sides, counted: Array, ladder: Array) -> Array:
    """One for each value of the free indices and each sample. A vector or matrix goes by its largest entry."""
    arithmetic, free = sides.arithmetic, math.prod(sides.shape[: len(problem.claim.free)])
    shape = (free, -1, len(ladder), sides.left.shape[-1])
    no_left, no_right = (part.reshape(shape) for part in sides.missing())
    counted = counted.reshape(shape)

    def size(table: Array) -> Array:
        table = np.broadcast_to(table, sides.left.shape).reshape(shape)
        largest = np.where(counted & ~no_left & ~no_right, abs(table), arithmetic.zero).max(1)
        return arithmetic.call("ln", largest).astype(float) / math.log(2)

    residual = size(sides.left - sides.right)
    floor = size(1000 * sides.noise + arithmetic.rounding * 2**40 * (abs(sides.left) + abs(sides.right)))
    terms = [size(table) for table in sides.references]
    if problem.claim.relation == "asymptotic":  # The least of the terms that are not zero throughout, or else 1.
        terms = [np.where(np.isneginf(term).all(1, keepdims=True), np.inf, term) for term in terms]
        least = np.min([*terms, np.full(residual.shape, np.inf)], 0)
        terms = [np.where(np.isposinf(least), 0, least)]
    present = (counted & ~no_left & ~no_right).any(1) & ~(counted & (no_left != no_right)).any(1)
    grades = np.zeros((free, shape[-1]), int)
    for row, column in np.ndindex(grades.shape):
        rungs = present[row, :, column]
        if rungs.any():
            series = (table[row, rungs, column] for table in (residual, floor, terms[0]))
            grades[row, column] = _trend(problem.claim.relation, ladder[rungs], *series)
    lopsided = (counted & (no_left != no_right)).any(1).all(1) & (not arithmetic.overflowed) & (ladder is LADDERS[0])
    return np.where(sides.doubt & (grades > Grade.RIGHT), Grade.UNSURE, np.where(lopsided, Grade.LOPSIDED, grades))


def _trend(relation: str, ladder: Array, residual: Array, floor: Array, reference: Array) -> Grade:
    """Judge by the powers of two in the residual, in what cannot be told from zero, and in the term to beat."""
    seen = residual > floor
    if not seen.any():
        return Grade.RIGHT if ((floor < reference - 10) | np.isneginf(floor)).any() else Grade.UNSURE
    if np.isneginf(reference[seen]).all() and seen.all():
        return Grade.WRONG
    seen &= np.isfinite(reference)
    if seen.sum() < 4:
        late = ~seen[-1] and floor[-1] - reference[-1] < (residual - reference)[seen].min(initial=np.inf) - 10
        return Grade.RIGHT if late and seen.any() else Grade.UNSURE
    ratio, steps = (residual - reference)[seen], ladder[seen]
    slopes = np.diff(ratio) / np.diff(steps)
    before, last = slopes[-2:]
    steep = steps[-1] >= 20
    if steep and _will_turn(slopes[-3:], (steps[1:] + steps[:-1])[-3:] / 2):
        raise Refused("the residual grows ever more slowly, and may shrink beyond the values that can be tried")
    swing = ratio[-2:].max() - ratio[:2].max()
    steady = all(later >= 0.6 * earlier > 0 for earlier, later in pairwise(slopes[-3:]))
    grows = (steady and last > (0.02 if steep else 0.3) and (steep or last >= 0.9 * before)) or (steep and swing > 14)
    fading = abs(last) <= 0.65 * abs(before) and abs(last) < 0.05
    if grows:
        return Grade.WRONG
    if relation == "order":
        bounded = last < 0.002 or fading or (steep and swing < 2 and slopes.min() < 0)
        return Grade.RIGHT if bounded and (swing < 6 or fading) else Grade.UNSURE
    if max(before, last) < (-0.02 if steep else -0.3) or (steep and swing < -14):
        return Grade.RIGHT
    return (
        Grade.WRONG if (abs(last) < 0.0005 and abs(before) < 0.005) or (fading and abs(last) < 0.02) else Grade.UNSURE
    )


def _will_turn(slopes: Array, steps: Array) -> bool:
    """Whether rising slopes head for a falling one, as those of ln x / x^0.01 do. A logarithm adds 1 / step to each."""
    earlier, later = np.diff(slopes * steps) / np.diff(steps)
    return bool((slopes > 0).all() and later < -0.004 and abs(earlier - later) < 0.3 * abs(later))


def _failure(problem: Problem, point: Point, sides: Sides, grades: Array, ladder: Array) -> Failure:
    """Points at the rung and the entry that show it best."""
    row, column = np.unravel_index(grades.argmax(), grades.shape)
    shape = (len(grades), -1, len(ladder), len(point))
    gaps = np.nan_to_num(abs(sides.left - sides.right).astype(float), nan=np.inf) * sides.counted
    entry = np.nan_to_num(gaps.reshape(shape)[row, :, -1, column]).argmax()
    marks = np.zeros(sides.left.shape, int)
    marks.reshape(shape)[row, entry, 0, column] = grades.max()
    names, claim = ", ".join(item.name for item in problem.claim.limit), problem.claim
    what = "the O() term" if claim.relation == "order" else "the last term kept"
    how = "outgrows" if claim.relation == "order" else "does not vanish against"
    reason = f"as {names} goes to {'infinity' if claim.large else 'zero'}, the difference of the sides {how} {what}"
    return Failure(Look(point, sides, marks), reason if grades.max() == Grade.WRONG else "", ladder)


def glance(problem: Problem, point: Point) -> bool | None:
    """Whether the order is right from this point, or None if that cannot be told."""
    _refuse_entangled(problem)
    arithmetic = with_bits(BITS)
    with arithmetic.active():
        exact = polish(problem, point, arithmetic) if problem.equations else point
        try:
            return True if (_climb(problem, point, exact, arithmetic) == Grade.RIGHT).any() else None
        except Failure as failure:
            return None if failure.look.sides.extended else False
