"""Infinite sums and products."""

import functools
import math
from collections.abc import Callable

import numpy as np

from kenzan.check.numeric.engine.budget import Refused, TooMuchWork
from kenzan.check.numeric.engine.dual import (
    NOUGHT,
    Array,
    Value,
    along,
    each,
    leaves,
    primal,
    spread,
    stack,
    total,
    where,
)
from kenzan.check.numeric.engine.extrapolation import Estimate, extrapolate
from kenzan.check.numeric.engine.frames import Frame, Indices, Span
from kenzan.check.numeric.engine.machine import Machine, infinity
from kenzan.core.expr import Reduce

LENGTHS = (48, 192, 1024)
WINDOWS = (16, 32, 64, 128, 256, 512, 1024)
Terms = Callable[[Array], Value]


def series(machine: Machine, node: Reduce, indices: Indices, frame: Frame) -> Value:
    if node.op not in ("sum", "prod"):
        raise Refused(f"a {node.op}imum over infinitely many values cannot be evaluated")
    axis, depth = node.axis, machine.depth(node, indices, frame)
    if infinity(axis.lo) and infinity(axis.hi):
        halves = [(Span.constant(0), 1), (Span.constant(-1), -1)]
    elif infinity(axis.hi):
        halves = [(machine.integer(axis.lo, indices, frame), 1)]
    else:
        halves = [(machine.integer(axis.hi, indices, frame), -1)]
    result: Value = int(node.op == "prod")
    for start, direction in halves:
        if start.bad is not None:
            raise Refused("a sum starts at a value that is not an integer")

        def terms(steps: Array, start: Span = start, direction: int = direction) -> Value:
            at = Span.of(start.values + direction * along(steps, depth))
            return spread(machine.value(node.body, {**indices, axis.index: at}, frame), (len(steps),), depth)

        result = result + _sum(machine, terms, depth) if node.op == "sum" else result * _product(machine, terms, depth)
    return result


def _product(machine: Machine, terms: Terms, depth: int) -> Value:
    def logarithms(steps: Array) -> Value:
        factors = terms(steps)
        return machine.call("ln", factors * machine.sign(factors))

    signs = np.multiply.reduce(machine.sign(terms(np.arange(LENGTHS[0]))), 0)
    return signs * machine.call("exp", _sum(machine, logarithms, depth))


def _sum(machine: Machine, terms: Terms, depth: int) -> Value:
    with machine.nested(), machine.arithmetic.untracked():
        (value, error), mass = estimate_sum(machine, terms, depth)
    return machine.approximate(value, error, mass)


def estimate_sum(machine: Machine, terms: Terms, depth: int) -> tuple[Estimate, Array]:
    """The sum of the terms from 0 on, and the size that its error is to be held against."""
    arithmetic, negligible = machine.arithmetic, 2.0 ** -min(machine.arithmetic.bits, 90)
    for count in LENGTHS:
        values = _without_overflow(machine, terms(np.arange(count)), negligible)
        sizes = abs(primal(values))
        mass = sizes.sum(0)
        tail = each(lambda leaf: abs(leaf[-len(leaf) // 6 :]).sum(0), values)
        best = Estimate(total(values, count, depth), 8 * tail + mass * arithmetic.rounding)
        if (((primal(tail) <= negligible * mass) & (mass > 0)) | (mass != mass)).all():
            return best, mass
    # A smooth cut-off makes oscillating tails vanish fast, and leaves the others with a clean expansion.
    partial = [total(values[:size] * along(arithmetic.array(_window(size)), depth), size, depth) for size in WINDOWS]
    guess = extrapolate(machine, stack(partial, depth), arithmetic.array(1 / np.array(WINDOWS)))
    decays = sizes[count // 2 :].max(0) <= 0.95 * sizes[count // 16 : count // 8].max(0)
    guess = Estimate(guess.value, where(decays, abs(primal(guess.error)) + 1e-15 * mass + 0 * guess.error, mass))
    ended = primal(tail) <= 1e-13 * mass
    best = Estimate(where(ended, best.value, guess.value), where(ended, best.error, guess.error))
    scale = np.minimum(mass, 10 * (abs(primal(best.value)) + sizes.max(0)))
    unsettled = ~(best.width() <= 1e-4 * scale) & (mass == mass)
    if unsettled.any():
        lost = unsettled & _diverges(terms) if arithmetic.precise else unsettled
        best = Estimate(where(lost, arithmetic.nan, best.value), best.error)
    return best, scale


@functools.cache
def _window(size: int) -> Array:
    return np.array([math.erfc(12 * (step / size - 0.5)) / 2 for step in range(size)])


def _without_overflow(machine: Machine, values: Value, negligible: float) -> Value:
    """Drop the tail from where floats overflow, as in 1/200!, if the terms had died away by then."""
    finite = np.logical_and.reduce(np.broadcast_arrays(*map(machine.arithmetic.finite, leaves(values))))
    if finite.all():
        return values
    early = np.logical_and.accumulate(finite, 0)
    sizes = np.where(early, abs(primal(values)), NOUGHT)
    edge = np.where(early & ~np.roll(early, -3, 0), sizes, NOUGHT).sum(0)
    ended = (edge <= negligible * sizes.sum(0)) & (sizes.sum(0) > 0) & (early.sum(0) > 12)
    return where(early, values, np.where(ended, NOUGHT, machine.arithmetic.nan))


def _diverges(terms: Terms) -> Array:
    """Whether, very far out, the terms do not shrink, or keep their sign and shrink no faster than 1/k."""
    try:
        near, far = (primal(terms(np.arange(start, start + 16))) for start in (2**14, 2**20))
    except TooMuchWork:
        return np.zeros(1, bool)
    before, after = abs(near).max(0), abs(far).max(0)
    steady = (far > 0).all(0) | (far < 0).all(0)
    return (after > 0) & ((after >= 0.95 * before) | (steady & (after * 2**6 >= 0.999 * before)))
