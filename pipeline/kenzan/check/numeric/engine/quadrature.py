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
    Dual,
    Value,
    along,
    each,
    leaves,
    primal,
    split,
    spread,
    where,
)
from kenzan.check.numeric.engine.extrapolation import Estimate
from kenzan.check.numeric.engine.kinks import find_kinks, listening
from kenzan.check.numeric.engine.machine import USABLE_ERROR, Machine
from kenzan.check.numeric.engine.matrices import summed
from kenzan.check.numeric.engine.series import estimate_sum

Integrand = Callable[[Value], Value]
REACH = 5
# Nodes for each unit of the parameter at first: in a single integral, and in nested ones.
DENSE, SPARSE = 16, 4
# Keeps nodes off the centre of the range, where removable singularities like to sit.
SHIFT = 0.0137
# The width of a panel: no simple ratio to a period that an author would write.
PANEL = 0.7316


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

    def settled(self) -> Array:
        """Where the error is small, or there is no value at all."""
        value = primal(self.value)
        return (abs(primal(self.error)) < USABLE_ERROR * self.mass) | (value != value)

    def improved(self, other: "Part", suspect: Array) -> "Part":
        better = suspect & other.settled() & (primal(other.value) == primal(other.value))
        return Part(*[where(better, theirs, mine) for mine, theirs in zip(self, other, strict=True)])


def _joined(parts: list[Part]) -> Part:
    return Part(*[sum(column[1:], column[0]) for column in zip(*parts, strict=True)])


def integrate(machine: Machine, integrand: Integrand, span: Range, nested: bool) -> Value:
    """The integral, with its error as noise. A `nested` one holds others, so its nodes are spent with care."""
    outermost = not machine.nesting
    with machine.nested(), machine.arithmetic.untracked():
        if not outermost:
            whole = _joined(_parts(machine, integrand, span, SPARSE, passes=1))
        else:
            whole = _outermost(machine, integrand, span, SPARSE if nested else DENSE)
    if outermost and not machine.arithmetic.precise:
        machine.distrust((whole.mass == 0) & machine.point.salt.astype(bool) & _has_length(span))
    return machine.approximate(*whole)


def _outermost(machine: Machine, integrand: Integrand, span: Range, density: int) -> Part:
    """The plain rule first, and slower remedies where that is not to be trusted."""
    exponents: list[Array] = []
    machine.exponents = exponents
    try:
        parts = _parts(machine, integrand, span, density, passes=2 if density == DENSE else 1)
    finally:
        machine.exponents = None
    # No mass at all suggests a peak that was missed, but between kinks an integrand may truly be zero.
    whole = _joined(parts)
    whole = whole._replace(mass=np.where(whole.mass == 0, 1e-300 * (len(parts) > 1), whole.mass))
    narrow = density == DENSE and any(_has_narrow_peak(exponent, span.depth) for exponent in exponents)
    with listening(machine, span.depth, 0):
        if narrow or not whole.settled().all():
            whole = whole.improved(_around_peaks(machine, integrand, span, density), ~whole.settled() | narrow)
        if density == DENSE and (span.lo is None or span.hi is None) and not whole.settled().all():
            whole = whole.improved(_through_waves(machine, integrand, span), ~whole.settled())
    return whole


def _has_narrow_peak(exponent: Array, depth: int) -> bool:
    """Whether an exponent bends so sharply at a maximum that its peak may lie between two nodes."""
    if exponent.ndim <= depth or exponent.shape[-depth - 1] < 3:
        return False
    rise = np.diff(np.moveaxis(exponent, -depth - 1, 0).astype(float), axis=0)
    return bool(((rise[:-1] > 0) & (rise[1:] < 0) & (rise[:-1] - rise[1:] > 20)).any())


def _around_peaks(machine: Machine, integrand: Integrand, span: Range, density: int) -> Part:
    """A narrow peak mostly stands where something that is squared is zero, so the range is cut there too."""
    machine.squares = True
    try:
        return _joined(_parts(machine, integrand, span, density, passes=1))
    finally:
        machine.squares = False


def _through_waves(machine: Machine, integrand: Integrand, span: Range) -> Part:
    """A tail that oscillates as it decays is a series of integrals over short panels."""
    ends = [end for end in (span.lo, span.hi) if end is not None]
    centre = ends[0] if ends else machine.arithmetic.zero
    lo, hi = (centre + side * PANEL if end is None else end for side, end in ((-1, span.lo), (1, span.hi)))
    parts = _parts(machine, integrand, Range(lo, hi, span.depth), DENSE, passes=1)
    for side, end in ((-1, span.lo), (1, span.hi)):
        if end is None:
            (value, error), mass = estimate_sum(
                machine, _panels(machine, integrand, centre, side, span.depth), span.depth
            )
            parts.append(Part(split(value, NOISE)[0], Estimate(value, error).width(), mass))
    return _joined(parts)


def _panels(machine: Machine, integrand: Integrand, centre: Value, side: int, depth: int) -> Callable[[Array], Value]:
    """The integrals over panels, by their number. A second Gauss–Legendre rule gives their noise."""

    def by_rule(steps: Array, count: int) -> Value:
        nodes, weights = np.polynomial.legendre.leggauss(count)
        x = side * PANEL * (steps.reshape(-1, 1) + 1.5 + nodes / 2)
        values = spread(integrand(centre + along(machine.arithmetic.array(x.ravel()), depth)), (x.size,), depth)
        weights = along(weights * PANEL / 2, depth)
        return each(lambda leaf: (leaf.reshape(*x.shape, *leaf.shape[1:]) * weights).sum(1), values)

    def panels(steps: Array) -> Value:
        fine = by_rule(steps, 11)
        return fine + Dual(NOISE, NOUGHT, abs(primal(fine - by_rule(steps, 9))))

    return panels


def _has_length(span: Range) -> Array:
    return np.ones(1, bool) if span.lo is None or span.hi is None else primal(span.lo) != primal(span.hi)


def _grid(density: int, first: float = -REACH, last: float = REACH) -> Array:
    return np.arange(2 * math.floor(first * density / 2), math.ceil(last * density) + 1) / density + SHIFT


def _parts(machine: Machine, integrand: Integrand, span: Range, density: int, passes: int) -> list[Part]:
    """The range is cut at kinks. A further pass finds those that lay between two nodes, next to a cut."""
    t = _grid(density)
    x, speed = span.nodes(machine, t)
    with listening(machine, span.depth, len(t), share=True) as switches:
        terms = spread(integrand(x) * speed, (len(t),), span.depth)
    with listening(machine, span.depth, 0):
        cells = _relevant(machine, terms, t) if switches and passes else None
        kinks = [] if cells is None else find_kinks(machine, integrand, x, switches, cells, span.depth)
        if not kinks and machine.squares and span.lo is None and span.hi is None:
            kinks = [machine.arithmetic.zero]
        if not kinks:
            return [_refine(machine, integrand, span, density, terms)]
        ends = [span.lo, *kinks, span.hi]
        pieces = [Range(lo, hi, span.depth) for lo, hi in itertools.pairwise(ends)]
        passes = passes - 1 if len(kinks) <= 6 else 0
        return [part for piece in pieces for part in _parts(machine, integrand, piece, density, passes)]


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
    if machine.squares:
        return along(abs(t[1:]) < 2.8, weighty.ndim - 1)
    before, after = np.logical_or.accumulate(weighty, 0), np.logical_or.accumulate(weighty[::-1], 0)[::-1]
    reach = np.where(weighty.any(0), before[1:] & after[:-1], along(abs(t[1:]) < 2.3, weighty.ndim - 1))
    return reach & along(abs(t[1:]) < 2.8, weighty.ndim - 1)


def _refine(machine: Machine, integrand: Integrand, span: Range, density: int, terms: Value) -> Part:
    """Halve the step until two sums agree, on the part of the range that has any weight."""
    t, careful = _grid(density), density < DENSE
    while True:
        part, (first, last) = _sum(machine, terms, t, density)
        slack = abs(primal(part.error)) > (1e-8 if careful else 1e-10) * part.mass
        # Far out in an enclosing integral, some inner ones never converge, and have no weight either.
        if density >= (32 if careful else 128) or (density >= 8 and not _worth_more(part, slack, machine.nesting > 1)):
            return part
        density *= 4 if density == SPARSE and machine.nesting > 1 else 2
        t = _grid(density, first, last)
        try:
            terms = _terms(machine, integrand, span, t)
        except TooMuchWork:
            if density <= DENSE:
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
