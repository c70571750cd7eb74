"""Double-exponential quadrature in one variable, for all samples and index values at once.

Its nodes crowd toward the ends so fast that singularities there, and infinite ranges, need no special care.
Kinks and jumps inside the range are found first, and become ends.
"""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kenzan.check.numeric.engine.budget import TooMuchWork
from kenzan.check.numeric.engine.dual import (
    NOISE,
    NOUGHT,
    Array,
    Value,
    along,
    each,
    leaves,
    primal,
    split,
    spread,
    where,
)
from kenzan.check.numeric.engine.kinks import find_kinks, listening
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.matrices import summed

Integrand = Callable[[Value], Value]
REACH = 4.5
# Keeps nodes off the centre of the range, where removable singularities like to sit.
SHIFT = 0.0137


class Range(NamedTuple):
    """`None` is an infinite end. Values of the variable take an axis in front of `depth` others."""

    lo: Value | None
    hi: Value | None
    depth: int

    def nodes(self, machine: Machine, t: Array) -> tuple[Value, Value]:
        """The points for parameters `t`, from `lo` to `hi`, and how fast they move with `t`."""
        u, speed = np.pi / 2 * np.sinh(t), np.pi / 2 * np.cosh(t)

        def exact(array: Array) -> Array:
            return along(machine.arithmetic.array(array), self.depth)

        if self.lo is None and self.hi is None:
            return exact(np.sinh(u)), exact(speed * np.cosh(u))
        if self.hi is None:
            return self.lo + exact(np.exp(u)), exact(speed * np.exp(u))
        if self.lo is None:
            return self.hi - exact(np.exp(-u)), exact(speed * np.exp(-u))
        length = self.hi - self.lo
        near = length * exact(1 / (1 + np.exp(2 * abs(u))))
        return where(along(t < 0, self.depth), self.lo + near, self.hi - near), length * exact(
            speed / 2 / np.cosh(u) ** 2
        )


class Part(NamedTuple):
    value: Value
    error: Value
    # The integral of the absolute value.
    mass: Array


def integrate(machine: Machine, integrand: Integrand, span: Range, nested: bool) -> Value:
    """The integral, with its error as noise. A `nested` one holds others, so its nodes are spent with care."""
    careful = nested or machine.nesting > 0
    machine.nesting += 1
    try:
        with machine.arithmetic.untracked():
            parts = _parts(machine, integrand, span, 4 if careful else 16)
    finally:
        machine.nesting -= 1
    value, error, mass = (sum(column[1:], column[0]) for column in zip(*parts, strict=True))
    if not machine.nesting and not machine.arithmetic.precise:
        machine.distrust((mass == 0) & (primal(value) == 0) & machine.point.salt.astype(bool) & _has_length(span))
    return machine.approximate(value, error, mass)


def _has_length(span: Range) -> Array:
    return np.ones(1, bool) if span.lo is None or span.hi is None else primal(span.lo) != primal(span.hi)


def _grid(density: int, first: float = -REACH, last: float = REACH) -> Array:
    return np.arange(2 * math.floor(first * density / 2), math.ceil(last * density) + 1) / density + SHIFT


def _parts(machine: Machine, integrand: Integrand, span: Range, density: int) -> list[Part]:
    t = _grid(density)
    x, speed = span.nodes(machine, t)
    with listening(machine, span.depth, len(t), share=True) as switches:
        terms = spread(integrand(x) * speed, (len(t),), span.depth)
    with listening(machine, span.depth, 0):
        kinks = (
            find_kinks(machine, integrand, x, switches, _relevant(machine, terms, t), span.depth) if switches else []
        )
        if not kinks:
            return [_refine(machine, integrand, span, density, terms)]
        ends = [span.lo, *kinks, span.hi]
        pieces = [Range(lo, hi, span.depth) for lo, hi in itertools.pairwise(ends)]
        return [_refine(machine, integrand, piece, density, _terms(machine, integrand, piece, t)) for piece in pieces]


def _terms(machine: Machine, integrand: Integrand, span: Range, t: Array) -> Value:
    x, speed = span.nodes(machine, t)
    return spread(integrand(x) * speed, (len(t),), span.depth)


def _sizes(machine: Machine, terms: Value) -> tuple[Array, Array]:
    """Which terms have a value, and their sizes as floats against the largest. Slopes count too."""
    good, sizes = np.ones(1, bool), np.zeros(1)
    for leaf in leaves(split(terms, NOISE)[0]):
        finite = machine.arithmetic.finite(leaf)
        size = np.where(finite, abs(leaf), machine.arithmetic.zero)
        largest = size.max(0)
        good, sizes = good & finite, np.maximum(sizes, (size / np.where(largest > 0, largest, 1)).astype(float))
    return good, np.where(good, sizes, 0)


def _relevant(machine: Machine, terms: Value, t: Array) -> Array:
    """The cells between nodes in which a kink could matter."""
    weighty = _sizes(machine, terms)[1] > 1e-14
    before, after = np.logical_or.accumulate(weighty, 0), np.logical_or.accumulate(weighty[::-1], 0)[::-1]
    reach = np.where(weighty.any(0), before[1:] & after[:-1], along(abs(t[1:]) < 2.3, weighty.ndim - 1))
    return reach & along(abs(t[1:]) < 2.8, weighty.ndim - 1)


def _refine(machine: Machine, integrand: Integrand, span: Range, density: int, terms: Value) -> Part:
    """Halve the step until two sums agree, on the part of the range that has any weight."""
    t, careful = _grid(density), density < 16
    while True:
        part, (first, last) = _sum(machine, terms, t, density)
        slack = abs(primal(part.error)) > (1e-8 if careful else 1e-10) * part.mass
        # Far out in an enclosing integral, some inner ones never converge, and have no weight either.
        if density >= (32 if careful else 128) or (density >= 8 and not _worth_more(part, slack, machine.nesting > 1)):
            return part
        density *= 4 if density == 4 and machine.nesting > 1 else 2
        t = _grid(density, first, last)
        try:
            terms = _terms(machine, integrand, span, t)
        except TooMuchWork:
            if density <= 16:
                raise
            return part


def _worth_more(part: Part, slack: Array, inner: bool) -> bool:
    if not inner or slack.ndim < 2:
        return bool(slack.any())
    mass = np.where(part.mass == part.mass, part.mass, 0)
    weighty = mass > 1e-6 * mass.max(0)
    return bool((slack & weighty).sum() > 0.1 * weighty.sum())


def _sum(machine: Machine, terms: Value, t: Array, density: int) -> tuple[Part, tuple[float, float]]:
    """The trapezoidal sum, and the range of `t` that is worth a closer look.

    Terms with no value are dropped beyond where the others have died away, or next to an end: that is overflow.
    """
    good, sizes = _sizes(machine, terms)
    places = along(np.arange(len(t)), good.ndim - 1)
    peak = np.where(good, sizes + 1 - abs(t[places]) * 1e-9 * (sizes == 0), 0).argmax(0)
    first = np.where(~good & (places <= peak), places, -1).max(0) + 1
    last = np.where(~good & (places >= peak), places, len(t)).min(0) - 1
    kept = (places >= first) & (places <= last)
    lost = (first > last) | (np.where(kept, 0, sizes).max(0) > 1e-9)
    for edge, end, inward in ((first, 0, 1), (last, len(t) - 1, -1)):
        edge = np.clip(edge, 0, len(t) - 1)
        heavy = np.take_along_axis(sizes, edge[None], 0)[0] > 1e-7
        if (heavy := heavy | (sizes.max(0) == 0) & (edge != end)).any():
            cut_short = (edge != end) & (abs(t[edge]) < 2.6)
            lost = lost | (heavy & (cut_short | _diverges(terms, sizes, t, edge, inward, density)))
    terms = where(kept, terms, NOUGHT)
    step = machine.arithmetic.array(np.array([1 / density]))
    value = summed(terms) * step
    mass = abs(primal(terms)).sum(0) * step
    rim = summed(each(abs, where((places == first) | (places == last), terms, NOUGHT)))
    error = each(abs, value - 2 * summed(terms[::2]) * step) + rim + 1e-14 * summed(each(abs, terms)) * step
    # The errors of inner integrals add up, whatever their signs.
    value, (_, noise) = split(value, NOISE)[0], split(terms, NOISE)
    if noise is not NOUGHT:
        error = error + summed(each(abs, spread(noise, (len(t),), good.ndim - 1))) * step
    value, error = where(lost, machine.arithmetic.nan, value), where(lost, NOUGHT, error)
    weighty = np.flatnonzero(((sizes > 1e-16) & ~lost).reshape(len(t), -1).any(1))
    reach = (t[weighty[0]] - 2 / density, t[weighty[-1]] + 2 / density) if len(weighty) else (-REACH, REACH)
    return Part(value, error, mass), (max(reach[0], -REACH), min(reach[1], REACH))


def _diverges(terms: Value, sizes: Array, t: Array, edge: Array, inward: int, density: int) -> Array:
    """Whether, toward this end, the integrand keeps its sign and is no weaker than one over the distance."""
    places = np.clip(edge + inward * along(np.arange(max(density // 2, 4)), edge.ndim), 0, len(t) - 1)
    plain = np.take_along_axis(np.broadcast_to(primal(terms), sizes.shape), places, 0)
    strength = abs(plain) / np.cosh(t[places])
    steady = (plain > 0).all(0) | (plain < 0).all(0)
    return steady & (strength[:-1] >= (1 - 1e-4) * strength[1:]).all(0) & (abs(t[edge]) >= 2.6)
