"""Limits: the body is evaluated absurdly close to the point, with hundreds of digits."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kenzan.check.numeric.engine.arithmetic import with_bits
from kenzan.check.numeric.engine.budget import Refused, TooMuchWork
from kenzan.check.numeric.engine.dual import Array, Value, along, pad, primal, spread, where
from kenzan.check.numeric.engine.extrapolation import Estimate, extrapolate
from kenzan.check.numeric.engine.frames import Block, Frame, Indices
from kenzan.check.numeric.engine.machine import USABLE_ERROR, Machine, infinity, rule
from kenzan.core.expr import Limit
from kenzan.core.quantity import Interval, Quantity, Scalars

BITS = 768
# Distances from the point, as negative powers of two. The slower ladders serve exponentials, and sums up to N.
STEEP, BRISK = np.arange(24, 121, 24), np.arange(4, 25, 4)
# Two pairs of points beyond all ladders: the nearer one for angles, which cannot be much larger.
FARTHEST = np.array([3000, 3500, 2**19, 2**20])
GENTLE = (np.arange(1, 10), np.arange(1, 7))


class Approach(NamedTuple):
    estimate: Estimate
    scale: Array
    # The body has no value on this side.
    absent: Array

    def settled(self) -> Array:
        return self.absent | (self.estimate.width() <= USABLE_ERROR / 10 * self.scale)


def is_integer(quantity: Quantity) -> bool:
    return isinstance(quantity.domain, Scalars) and quantity.domain.kind in ("size", "natural", "integer")


@rule(Limit)
def limit(machine: Machine, node: Limit, indices: Indices, frame: Frame) -> Value:
    if node.variable.axes:
        raise Refused("only limits in a single number can be evaluated")
    # Toward infinity, an integer has two "sides" as well: the even numbers and the odd ones.
    endless = infinity(node.point)
    sides = ((0, 1) if is_integer(node.variable) else (0,)) if endless else (node.side,) if node.side else (1, -1)
    approaches = [_approach(machine, node, side, indices, frame) for side in sides]
    first, second = approaches[0], approaches[-1]
    (a, a_error), (b, b_error) = first.estimate, second.estimate
    a, a_error = where(first.absent, b, a), where(first.absent, b_error, a_error)
    b, b_error = where(second.absent, a, b), where(second.absent, a_error, b_error)
    scale: Array = np.where(first.absent, second.scale, first.scale)
    error = Estimate(a, a_error).width() + Estimate(b, b_error).width()
    agree = abs(primal(a) - primal(b)) <= 100 * error + 1e-12 * scale
    value = where(agree, a, machine.arithmetic.nan)
    return machine.approximate(value, error + abs(primal(a) - primal(b)) + 0 * a_error, scale)


def _approach(machine: Machine, node: Limit, side: int, indices: Indices, frame: Frame) -> Approach:
    """Try ladders from the steepest on. Only a steep one can show that there is no limit."""
    arithmetic, best = machine.arithmetic, None
    for ladder in (STEEP, BRISK) if arithmetic.precise else ():
        with arithmetic.untracked(), contextlib.suppress(TooMuchWork):
            arithmetic.span, arithmetic.overflowed = 0, False
            found, diverges = _climb(machine, node, side, ladder, indices, frame)
            if arithmetic.overflowed and ladder is STEEP:
                continue
            # With exponentials about, a term may have been lost beside a larger one.
            exact = arithmetic.span <= arithmetic.bits and not arithmetic.overflowed
            if exact and (found.settled() | diverges).all():
                return _without(machine, found, diverges)
            if not arithmetic.overflowed or found.settled().all():
                best = _better(best, _without(machine, found, diverges))
            if not exact:
                break
    for ladder in GENTLE:
        with _more_digits(machine), contextlib.suppress(TooMuchWork):
            return _better(_climb(machine, node, side, ladder, indices, frame)[0], best)
    if best is None:
        raise TooMuchWork
    return best


def _without(machine: Machine, found: Approach, diverges: Array) -> Approach:
    (value, error), nothing = found.estimate, machine.arithmetic.zero
    estimate = Estimate(where(diverges, machine.arithmetic.nan, value), where(diverges, nothing, error))
    return found._replace(estimate=estimate)


def _better(first: Approach | None, second: Approach | None) -> Approach:
    """The first where it has settled, and else the second."""
    if first is None or second is None:
        return first or second  # type: ignore[return-value]
    keep = first.settled() & (second.absent | ~first.absent)
    pairs = zip(first.estimate, second.estimate, strict=True)
    estimate = Estimate(*[where(keep, mine, theirs) for mine, theirs in pairs])
    return Approach(estimate, np.where(keep, first.scale, second.scale), np.where(keep, first.absent, second.absent))


@contextlib.contextmanager
def _more_digits(machine: Machine) -> Iterator[None]:
    before = machine.arithmetic
    machine.arithmetic = with_bits(before.bits * 2) if before.precise else before
    try:
        with machine.arithmetic.active():
            yield
    finally:
        machine.arithmetic = before


def _terms(
    machine: Machine, node: Limit, side: int, steps: Array, indices: Indices, frame: Frame
) -> tuple[Value, Value, Array]:
    """The points at these distances, the body at each, and the samples at which an integral in it is in doubt."""
    arithmetic, depth, salt = machine.arithmetic, machine.depth(node, indices, frame), machine.point.salt
    if endless := infinity(node.point):
        # An irrational factor keeps the points clear of the zeros of periodic functions.
        factor = 1 if is_integer(node.variable) else arithmetic.call("sqrt", arithmetic.array(0.3 + salt / 3))
        x = endless * (factor / along(steps, depth) + side)
    else:
        factor = arithmetic.call("sqrt", arithmetic.array(0.1 + salt / 4))
        x = machine.value(node.point, indices, frame) + side * factor * along(steps, depth)
    inner = frame.bind({node.variable: Block(spread(x, (), depth + 1), (), (), depth + 1)})
    before, machine.doubt = machine.doubt, np.zeros_like(machine.doubt)
    try:
        return x, spread(machine.value(node.body, indices, inner), (len(steps),), depth), machine.doubt
    finally:
        machine.doubt = before


def _climb(
    machine: Machine, node: Limit, side: int, ladder: Array, indices: Indices, frame: Frame
) -> tuple[Approach, Array]:
    """Where one ladder leads, and where it shows that there is no limit."""
    steps = machine.arithmetic.array(2.0**-ladder)
    x, terms, doubt = _terms(machine, node, side, steps, indices, frame)
    plain = primal(terms)
    absent = (plain != plain).all(0) & ~doubt
    if not infinity(node.point) and not node.side:
        absent = absent | _outside_domain(machine, node.variable, primal(x)[-1], frame)
    estimate = extrapolate(machine, terms, steps)
    scale = abs(primal(estimate.value)) + np.minimum(np.where(plain == plain, abs(plain), 0).max(0), 1)
    estimate = estimate._replace(error=where(doubt, scale + 1, estimate.error))
    moves = plain[1:] - plain[:-1]
    sizes = abs(moves)
    wild = ~(estimate.width() <= 1e-3 * scale) & (sizes[-1] > 1000 * Estimate(terms[-1], 0 * scale).width())
    wild = wild & ~absent & ~doubt
    growing = wild & (sizes[1:] >= 0.99 * sizes[:-1])[-2:].all(0) & (abs(plain[-1]) > abs(plain[-2]))
    swing, start = sizes[-2:].max(0), sizes[:2].max(0)
    swinging = (moves > 0).any(0) & (moves < 0).any(0) & (swing > 0.4 * start) & (abs(plain[-1]) > 1e-6 * swing)
    diverges = growing | (wild & swinging)
    if (ladder is STEEP or ladder is BRISK) and diverges.any():
        diverges = diverges & ~_calms_down(machine, node, side, sizes.max(0), indices, frame)
    return Approach(estimate, scale, pad(absent, 1)), diverges


def _calms_down(machine: Machine, node: Limit, side: int, swing: Array, indices: Indices, frame: Frame) -> Array:
    """Whether the body moves much less than by `swing` unimaginably far out. A zero there may be lost digits."""
    arithmetic = machine.arithmetic
    with arithmetic.untracked(), contextlib.suppress(TooMuchWork):
        steps = arithmetic.power(arithmetic.one / 2, arithmetic.array(FARTHEST))
        far = primal(_terms(machine, node, side, steps, indices, frame)[1])
        return ((far[::2] != 0) & (abs(far[::2] - far[1::2]) < np.minimum(swing, 1) / 20)).any(0)
    return np.zeros(1, bool)


def _outside_domain(machine: Machine, variable: Quantity, x: Array, frame: Frame) -> Array:
    domain, outside = variable.domain, np.zeros(1, bool)
    if isinstance(domain, Scalars) and domain.kind in ("positive", "size", "natural"):
        return x < 0
    if isinstance(domain, Interval):
        if not infinity(domain.lo):
            outside = outside | (x < primal(machine.value(domain.lo, {}, frame)))
        if not infinity(domain.hi):
            outside = outside | (x > primal(machine.value(domain.hi, {}, frame)))
    return outside
