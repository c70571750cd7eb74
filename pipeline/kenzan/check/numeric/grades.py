"""Whether two sides stand in their relation, entry by entry: at a glance in floats, for certain with more digits."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from kenzan.check.numeric.engine.arithmetic import FLOATS, with_bits
from kenzan.check.numeric.engine.budget import PER_EVALUATION, TooMuchWork
from kenzan.check.numeric.engine.dual import Array
from kenzan.check.numeric.engine.limits import BITS
from kenzan.check.numeric.engine.points import CONTINUOUS, Point, raw_kind
from kenzan.check.numeric.problem import Problem
from kenzan.check.numeric.sides import Sides, measure
from kenzan.check.numeric.solver import polish

# Once the sides have been seen to agree, wild samples are not worth more than `FAIR_BITS`.
FIRST_BITS, FAIR_BITS, MOST_BITS = 192, 1800, 12_000


class Grade(IntEnum):
    """A sample takes the highest grade of its entries."""

    SKIPPED = 0
    VOID = 1  # Neither side has a value.
    RIGHT = 2
    UNSURE = 3
    LOPSIDED = 4  # Only one side has a value.
    WRONG = 5


@dataclass
class Look:
    """One evaluation of a point, and the grade of each entry."""

    point: Point
    sides: Sides
    grades: Array

    @property
    def samples(self) -> Array:
        return self.grades.max(0)

    def gaps(self) -> tuple[Array, Array]:
        """`right - left` and the size of the sides."""
        left, right = self.sides.left, self.sides.right
        return right - left, np.maximum(abs(left), abs(right))


def grade(relation: str, sides: Sides, vanishing: Array | bool = False) -> Array:
    """`vanishing` marks differences that are known to be rounding."""
    left, right, noise, bits = sides.left, sides.right, sides.noise, sides.arithmetic.bits
    gap, scale = right - left, np.maximum(abs(left), abs(right))
    tolerance = sides.arithmetic.rounding * 2 ** (bits // 8) if sides.arithmetic.precise else 1e-9
    close = (abs(gap) <= tolerance * scale + 30 * noise) | vanishing
    level = Grade.WRONG if relation == "<" else Grade.RIGHT
    apart = Grade.WRONG if relation not in ("<", "<=", "rounds") else np.where(gap > 0, Grade.RIGHT, Grade.WRONG)
    grades = np.where(close, level, apart)
    if not isinstance(noise, int):
        sharp = 1e-18 if relation == "<" else 1e-5
        trusted = (noise <= sharp / 3 * scale) | ((scale <= 30 * noise) & (noise <= sharp))
        certain = (abs(gap) > 1000 * noise) | (grades == Grade.RIGHT) & (noise == noise)
        grades = np.where(np.where(close, trusted, certain), grades, Grade.UNSURE)
    no_left, no_right = sides.missing()
    if (absent := no_left | no_right).any():
        grades = np.where(absent, np.where(no_left == no_right, Grade.VOID, Grade.LOPSIDED), grades)
    if sides.doubt.any():
        # Against a side that is surely infinite, a rough value will do.
        rough = (grades == Grade.LOPSIDED) & sides.diverged & ((20 * noise < abs(left)) | (20 * noise < abs(right)))
        grades = np.where(sides.doubt & ~rough, Grade.UNSURE, grades)
    return np.where(sides.counted, grades, Grade.SKIPPED)


def look(problem: Problem, point: Point, bits: int = FLOATS.bits) -> Look:
    arithmetic = with_bits(max(bits, BITS) if "limit" in problem.traits else bits)
    with arithmetic.active():
        exact = polish(problem, point, arithmetic) if arithmetic.precise and problem.equations else point
        sides = measure(problem.claim, exact, arithmetic, problem.budget)
        return Look(point, sides, grade(problem.claim.relation, sides))


def settle(problem: Problem, rough: Look, samples: list[int], cost: int = 0, most: int = MOST_BITS) -> Look:
    """Grade some samples for certain. A failure counts only if it stays the same when digits are added.

    `cost` is the work that one sample took in floats.
    """
    point, before = rough.point.take(samples), _columns(rough, samples)
    bits = max(FIRST_BITS, 2 * rough.sides.arithmetic.bits)
    try:
        if cost * 200 * len(samples) > PER_EVALUATION:
            raise TooMuchWork
        for _ in range(4):
            now = look(problem, point, bits)
            wanted = 2 * now.sides.arithmetic.span + 64
            with now.sides.arithmetic.active():
                pending = _compare(problem, before, now, enough=wanted <= bits)
            if not pending.any() or bits >= most:
                break
            before, bits = now, min(max(bits * 3, wanted), most)
    except TooMuchWork:
        return _shaken(problem, before, point)
    now.grades = np.where(pending, Grade.UNSURE, now.grades)
    return now


def _columns(rough: Look, samples: list[int]) -> Look:
    sides = rough.sides
    noise = sides.noise if isinstance(sides.noise, int) else sides.noise[:, samples]
    part = replace(
        sides,
        left=sides.left[:, samples],
        right=sides.right[:, samples],
        noise=noise,
        counted=sides.counted[:, samples],
        doubt=sides.doubt[samples],
        printed=tuple(side[:, samples] for side in sides.printed),
    )
    return Look(rough.point.take(samples), part, rough.grades[:, samples])


def _compare(problem: Problem, before: Look, now: Look, enough: bool) -> Array:
    """Correct the grades of `now` in the light of a rougher look, and give the entries that need still more digits."""
    arithmetic = now.sides.arithmetic
    if before.grades.shape != now.grades.shape:  # Ranges were wider with the other samples in.
        before = look(problem, now.point, before.sides.arithmetic.bits)
    (gap, scale), earlier = now.gaps(), before.gaps()[0]
    gained = arithmetic.bits - before.sides.arithmetic.bits
    vanishing = (abs(gap) * 2 ** (gained - 24) <= abs(earlier)) & arithmetic.finite(earlier) & enough
    if (vanishing & (now.grades != Grade.RIGHT)).any():
        now.grades = grade(problem.claim.relation, now.sides, vanishing)
    stable = abs(gap - earlier) <= 1e-3 * abs(gap) + 30 * (now.sides.noise + before.sides.noise)
    # Too few digits lose a small term in the same way each time, as in 1 + erf(-20).
    stable &= enough or not arithmetic.cancelled
    level = vanishing | (abs(gap) <= arithmetic.rounding * 2 ** (arithmetic.bits // 8) * scale + 30 * now.sides.noise)
    same = before.grades == now.grades
    sound = enough and not arithmetic.overflowed
    wrong = np.where(level, same & before.sides.arithmetic.precise & sound, stable)
    wrong &= not arithmetic.overflowed or not before.sides.arithmetic.precise
    confirmed = (now.grades == Grade.WRONG) & wrong | (now.grades == Grade.LOPSIDED) & same & sound
    pending = (now.grades >= Grade.LOPSIDED) & ~confirmed
    if not sound:
        pending |= (now.grades == Grade.RIGHT) & level
    if confirmed.any() or arithmetic.overflowed:
        now.grades = np.where(pending, Grade.UNSURE, now.grades)
        return np.zeros(1, bool)
    return pending


def _shaken(problem: Problem, before: Look, point: Point) -> Look:
    """Where more digits cost too much, a gross failure counts if it survives jitter in the inputs."""
    grades = np.where(before.grades >= Grade.LOPSIDED, Grade.UNSURE, before.grades)
    grades = np.where((before.grades == Grade.LOPSIDED) & before.sides.diverged, Grade.LOPSIDED, grades)
    gap, scale = before.gaps()
    grades = np.where((grades == Grade.RIGHT) & (scale == 0) & (before.sides.noise == 0), Grade.UNSURE, grades)
    gross = (before.grades == Grade.WRONG) & (abs(gap) > 1e-4 * scale) & (abs(gap) > 1e-7)
    if gross.any() and not problem.budget.exhausted:
        raw = {
            quantity: value * (1 + 1e-10 * problem.rng.standard_normal(value.shape))
            if raw_kind(quantity.domain) in CONTINUOUS
            else value
            for quantity, value in point.raw.items()
        }
        again = look(problem, replace(point, raw=raw), before.sides.arithmetic.bits)
        if again.grades.shape == grades.shape:
            grades = np.where(gross & (abs(again.gaps()[0] - gap) <= 1e-4 * abs(gap)), Grade.WRONG, grades)
    return Look(point, before.sides, grades)
