"""A first glance at many similar claims, such as the edits that a repair search tries."""

import contextlib
from collections.abc import Iterator
from itertools import islice

import numpy as np

from kenzan.check.numeric import sizes as plans
from kenzan.check.numeric.assumptions import sample
from kenzan.check.numeric.draws import Mix
from kenzan.check.numeric.engine.arithmetic import FLOATS, with_bits
from kenzan.check.numeric.engine.budget import PER_STEP, Budget, Refused
from kenzan.check.numeric.engine.dual import Array
from kenzan.check.numeric.engine.frames import Frame
from kenzan.check.numeric.engine.limits import BITS
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.points import Point
from kenzan.check.numeric.grades import Grade, grade
from kenzan.check.numeric.orders import glance
from kenzan.check.numeric.problem import Problem, generator
from kenzan.check.numeric.sides import read_sides
from kenzan.core.claim import Claim

WORK = 6_000_000
REMEMBERED = 64
# Points, with the tables of defined quantities at them, for each set of quantities and assumptions.
_instances: dict[object, tuple[Point | None, Frame]] = {}


def screen(claim: Claim, seed: int = 0, firm: bool = False) -> bool:
    """False if one small instance shows that `claim` all but surely fails. True says little: `trial` decides.

    A `firm` screen is also False where it cannot cheaply see the claim hold.
    """
    if claim.relation == "!=":
        return True
    with np.errstate(all="ignore"), contextlib.suppress(Refused, RecursionError):
        problem = Problem(claim, seed)
        for point, root in _points(problem, WORK if firm else PER_STEP):
            problem.budget = Budget(WORK)
            plausible = _glimpse(problem, point, root)
            if plausible is not None:
                return plausible or (bool(problem.ignored) and not firm)
    return not firm


def _glimpse(problem: Problem, point: Point, root: Frame) -> bool | None:
    """Whether the claim seems to hold at this point, or None if there is nothing to compare."""
    claim = problem.claim
    if claim.relation in ("order", "asymptotic"):
        return glance(problem, point.take([0]))
    arithmetic = with_bits(BITS) if "limit" in problem.traits else FLOATS
    with arithmetic.active():
        machine = Machine(point.take([0]) if arithmetic.precise else point, arithmetic, problem.budget)
        machine.root = machine.root if arithmetic.precise or "integral" in problem.traits else root
        sides = read_sides(machine, claim)
        grades = grade(claim.relation, sides)
        if _clearly_wrong(claim, sides.left, sides.right, grades):
            return False
    return True if (grades == Grade.RIGHT).any() or (grades == Grade.WRONG).any() else None


def screen_each(claim: Claim, seed: int = 0) -> list[bool] | None:
    """For each value of the first free index, whether `claim` seems to hold. None if one evaluation cannot tell."""
    if claim.relation in ("!=", "order", "asymptotic"):
        return None
    with np.errstate(all="ignore"), contextlib.suppress(Refused, RecursionError):
        problem = Problem(claim, seed)
        for point, _ in () if "limit" in problem.traits or problem.ignored else _points(problem, PER_STEP):
            sides = read_sides(Machine(point, FLOATS, Budget(WORK)), claim)
            tables = (sides.left, sides.right, grade(claim.relation, sides))
            lefts, rights, grades = (table.reshape(sides.shape[0], -1, len(point)) for table in tables)
            if np.isin(grades, (Grade.RIGHT, Grade.WRONG)).any():
                return [
                    bool((marks == Grade.RIGHT).any()) and not _clearly_wrong(claim, left, right, marks)
                    for left, right, marks in zip(lefts, rights, grades, strict=True)
                ]
    return None


def _clearly_wrong(claim: Claim, left: Array, right: Array, grades: Array) -> bool:
    gap, scale = abs(left - right), np.maximum(abs(left), abs(right))
    # Far from rounding, unless it may be what is left of a difference that should be zero.
    gross = (gap > 1e-6 * scale) & ((gap > 1e-8) | ((left != 0) & (right != 0) & (gap < 0.5 * scale) & (gap > 1e-12)))
    wrong = ((grades == Grade.WRONG) & gross).any(0)
    return bool(wrong.any() if claim.relation in ("<", "<=") else wrong.mean() > 0.4)


def _points(problem: Problem, work: int) -> Iterator[tuple[Point, Frame]]:
    """The same for claims with the same quantities, whichever came first."""
    claim, quantities = problem.claim, (tuple(problem.drawn), frozenset(problem.rigid))
    for turn in range(2):
        key = (quantities, claim.assumptions, claim.vary, claim.relation, problem.seed, work, turn)
        if key not in _instances:
            if len(_instances) >= REMEMBERED:
                del _instances[next(iter(_instances))]
            _instances[key] = _point(problem, work, turn), Frame(1)
        point, root = _instances[key]
        if point:
            yield point, root


def _point(problem: Problem, work: int, turn: int) -> Point | None:
    problem.rng, problem.budget = generator([item.name for item in problem.declared], problem.seed), Budget(work)
    problem.landmarks = problem.landmarks if problem.assumptions else []
    mix = Mix(moderate=8, wide=8, reach=1.5) if problem.claim.relation in ("<", "<=") else Mix(moderate=2)
    with contextlib.suppress(Refused):
        for sizes in islice(plans.for_identities(problem), turn, turn + 1):
            if point := sample(problem, sizes, mix):
                return point.take(slice(0, len(mix)))
    return None
