"""From any failing instance to the smallest one with short numbers, and from that to text."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from kenzan.check.evidence import Counterexample
from kenzan.check.numeric import sizes as plans
from kenzan.check.numeric.assumptions import deficient, meets, sample
from kenzan.check.numeric.draws import Mix
from kenzan.check.numeric.engine.arithmetic import FLOATS
from kenzan.check.numeric.engine.budget import Refused
from kenzan.check.numeric.engine.dual import Array, primal
from kenzan.check.numeric.engine.entries import block
from kenzan.check.numeric.engine.frames import Frame
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.points import CONTINUOUS, Point, raw_kind
from kenzan.check.numeric.findings import Failure
from kenzan.check.numeric.grades import Grade, Look, look, settle
from kenzan.check.numeric.problem import Problem, reads
from kenzan.check.numeric.sides import scaled
from kenzan.core.quantity import Eigen, Function, Quantity

MOST_ENTRIES = 36
# A nicer counterexample is not worth more work than this.
ALLOWANCE = 6_000_000


def shrink(problem: Problem, failing: Look) -> Look:
    """A smaller or rounder instance that fails in the same way, confirmed like the first."""
    worst, stop = failing.grades.max(), problem.budget.spent + ALLOWANCE
    if problem.budget.spent > 5 * ALLOWANCE or not problem.declared:
        return failing
    with contextlib.suppress(Refused):
        for point in _candidates(problem, failing):
            rough = look(problem, point)
            gap, scale = rough.gaps()
            clear = (worst == Grade.LOPSIDED) | (abs(gap) > 1e-3 * scale) & (abs(gap) > 1e-6) | (gap == 0)
            good = ((rough.grades == worst) & clear).any(0) & (rough.sides.extended == failing.sides.extended)
            if good.any():
                for quantity in problem.drawn:
                    good &= ~deficient(problem, point, quantity, 0)
            if good.any():
                exact = settle(problem, rough, [int(good.argmax())])
                if exact.grades.max() == worst:
                    return exact
            if problem.budget.spent > stop:
                break
    return failing


def _candidates(problem: Problem, failing: Look) -> Iterator[Point]:
    dear = problem.traits & {"integral", "limit"}
    mix = Mix(short=4 if dear else 12 if problem.equations else 24)
    # At size 1, much has no value for reasons that are beside the point.
    least = 2 if failing.grades.max() == Grade.LOPSIDED and problem.rigid else 0
    for sizes in plans.smaller(problem, failing.point.sizes):
        if min(sizes.values(), default=least) >= least and (point := sample(problem, sizes, mix)):
            yield point
    if not problem.equations:
        point = failing.point.take([int(failing.samples.argmax())] * 3)
        raw = {q: _rounded(raw) if raw_kind(q.domain) in CONTINUOUS else raw for q, raw in point.raw.items()}
        point = replace(point, raw=raw)
        if (good := meets(problem, point, problem.assumptions)).any():
            yield point.take(np.flatnonzero(good))


def _rounded(raw: Array) -> Array:
    """To one, two and three digits, in the three samples."""
    unit = 10 ** (np.floor(np.log10(np.where(raw == 0, 1, abs(raw)))) - np.arange(3))
    return np.round(raw / unit) * unit


def describe(problem: Problem, failure: Failure, failing: Look) -> Counterexample:
    claim, sides = problem.claim, failing.sides
    row, column = np.unravel_index(failing.grades.T.argmax(), failing.grades.T.shape)[::-1]
    place = np.unravel_index(row, sides.shape)
    point = failing.point.take([column])
    values = _values(problem, point, failure.ladder)
    if point.twin is not None:
        others = _values(problem, point.twin, None)
        for name in {entry.quantity.name for entry in claim.vary} & values.keys():
            values[name] = f"{values[name]}, then {others[name]}"
    at = [str(start + count) for start, count in zip(sides.starts, place, strict=False)]
    values |= {axis.index.name: text for axis, text in zip(claim.free, at, strict=False) if axis.index.name}
    if claim.axes:
        values["entry"] = ", ".join(at[len(claim.free) :])
    left, right = sides.printed or (sides.left, sides.right)
    rows = [row - row % 2, row - row % 2 + 1] if point.twin is not None else [row]
    digits = max(_digits_to_differ(left[item, column], right[item, column]) for item in rows)
    texts = [", then ".join(number(side[item, column], digits) for item in rows) for side in (left, right)]
    return Counterexample(values, *texts)


def _values(problem: Problem, point: Point, ladder: Array | None) -> dict[str, str]:
    used = reads(problem.claim, *problem.assumptions)
    shown = [*problem.rigid, *problem.drawn, *[item for item in problem.quantities if isinstance(item.domain, Eigen)]]
    machine = Machine(point, FLOATS, replace(problem.budget, spent=0))
    frame = machine.root if ladder is None else scaled(machine, problem.claim, ladder[:1])
    values: dict[str, str] = {}
    for quantity in shown:
        if quantity in used:
            values.setdefault(quantity.name, _text(machine, quantity, frame))
    return values


def _text(machine: Machine, quantity: Quantity, frame: Frame) -> str:
    if isinstance(quantity.domain, Function):
        return "a random smooth function"
    table = block(machine, quantity, frame)
    value = primal(table.value).reshape(table.counts)
    return _nested(value) if value.size <= MOST_ENTRIES else f"{' × '.join(map(str, value.shape))} numbers"


def _nested(value: Array) -> str:
    return f"[{', '.join(map(_nested, value))}]" if np.ndim(value) else number(value[()])


def _digits_to_differ(left: Any, right: Any) -> int:
    return next((digits for digits in range(4, 40, 2) if number(left, digits - 1) != number(right, digits - 1)), 4)


def number(value: Any, digits: int = 4) -> str:
    if value != value or abs(value) == np.inf:
        return "no value"
    if value == 0:
        return "0"
    if abs(value) < 1e9 and value == int(value):
        return str(int(value))
    mantissa, _, exponent = format(value, f".{digits}g").partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return f"{mantissa}e{int(exponent)}" if exponent else mantissa
