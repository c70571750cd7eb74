"""Both sides of a claim at a point, as two tables with a row for each entry and a column for each sample."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from kenzan.check.numeric.engine.arithmetic import Arithmetic
from kenzan.check.numeric.engine.budget import Budget, Refused
from kenzan.check.numeric.engine.dual import NOISE, NOUGHT, Array, Value, along, each, primal, split, spread, where
from kenzan.check.numeric.engine.entries import block
from kenzan.check.numeric.engine.frames import Block, Frame, Indices
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.maths import GAPS, Gap
from kenzan.check.numeric.engine.points import Point, raw_kind
from kenzan.check.numeric.problem import COUNTS
from kenzan.core.build import ONE
from kenzan.core.claim import Claim
from kenzan.core.quantity import Quantity
from kenzan.core.walk import free_indices


@dataclass
class Sides:
    """Rows run over `shape`: the free indices, the axes, and last any rungs of a ladder or pair of points."""

    left: Array
    right: Array
    noise: Any
    # The entries that the claim speaks of, less those that fell into a gap.
    counted: Array
    shape: tuple[int, ...]
    starts: tuple[int, ...]
    arithmetic: Arithmetic
    gaps: set[Gap]
    # The samples at which an approximation did not converge.
    doubt: Array
    # The sides as printed, where they were turned into others to be compared; then remainders or kept terms.
    printed: tuple[Array, ...] = ()
    references: list[Array] = field(default_factory=list)
    # The entries at which one side had a value, and the other fell into a gap.
    half_gap: Any = False
    # Families were extended beyond their axes.
    extended: bool = False
    diverged: bool = False

    def missing(self) -> tuple[Array, Array]:
        return ~self.arithmetic.finite(self.left), ~self.arithmetic.finite(self.right)


def measure(claim: Claim, point: Point, arithmetic: Arithmetic, budget: Budget, ladder: Array | None = None) -> Sides:
    """Evaluate, and again with stand-ins if values are missing, to tell gaps from true lack of a value."""

    def patched(gaps: frozenset[Gap]) -> Sides:
        return read_sides(Machine(point, arithmetic, budget, gaps), claim, ladder)

    sides = patched(frozenset())
    if not sides.gaps or not (np.logical_or(*sides.missing()) & sides.counted).any():
        return sides
    mended = patched(GAPS).missing()
    result = _without_gaps(sides, mended)
    if "slot" in sides.gaps and not result.counted.any():
        return replace(_without_gaps(patched(frozenset({"slot"})), mended), extended=True)
    return result


def _without_gaps(sides: Sides, mended: tuple[Array, Array]) -> Sides:
    left, right = sides.missing()
    gap = (left & ~mended[0]) | (right & ~mended[1])
    return replace(sides, counted=sides.counted & ~gap, half_gap=sides.counted & gap & (left != right))


def scope(
    machine: Machine, claim: Claim, frame: Frame, depth: int
) -> tuple[Indices, tuple[int, ...], tuple[int, ...], Array]:
    """The claim's indices, where they start, how many values they take, and which of those count."""
    indices, starts, counts, counted = machine.lay_out(claim.free + claim.axes, {}, frame, depth)
    counted = np.full(1, all(counts)) if counted is None else counted & all(counts)
    if claim.where != ONE:
        counted = counted & (primal(machine.value(claim.where, indices, frame)) > 0)
    return indices, starts, tuple([max(count, 1) for count in counts]), counted


def read_sides(machine: Machine, claim: Claim, ladder: Array | None = None) -> Sides:
    paired = claim.relation in ("offset", "proportional")
    frame = machine.root if ladder is None else scaled(machine, claim, ladder)
    indices, starts, shape, counted = scope(machine, claim, frame, frame.depth + paired)
    if paired:
        frame = _varied(machine, claim, indices)
    shape += (2,) if paired else () if ladder is None else (len(ladder),)
    full = (*shape, len(machine.point))
    machine.charge(math.prod(full) // 4)

    def flat(array: Array) -> Array:
        return (array if array.shape == full else np.broadcast_to(array, full)).reshape(-1, full[-1])

    left, right = machine.value(claim.left, indices, frame), machine.value(claim.right, indices, frame)
    printed = (left, right) if paired or claim.relation == "rounds" else ()
    references = [
        machine.value(item, indices, frame) for item in ([claim.remainder] if claim.remainder else claim.kept)
    ]
    if claim.relation == "offset":
        left, right = (each(lambda leaf: leaf - leaf[..., ::-1, :], spread(side, shape, 1)) for side in (left, right))
    elif claim.relation == "proportional":
        right = _fitted(machine, spread(left, shape, 1), spread(right, shape, 1), counted, len(claim.axes))
    elif claim.relation == "rounds":
        left, right = (left - right) * machine.sign(left - right), references[0]
    parts = [part for part in (split(left, NOISE), split(right, NOISE)) if part[1] is not NOUGHT]
    noises = [np.where(value == value, abs(noise), 0) for value, noise in parts]
    return Sides(
        flat(primal(left)),
        flat(primal(right)),
        flat(sum(noises[1:], noises[0])) if noises else 0,
        flat(counted),
        shape,
        starts,
        machine.arithmetic,
        machine.gaps,
        machine.doubt,
        tuple([flat(primal(side)) for side in printed]),
        [flat(primal(item)) for item in references],
        diverged=machine.diverged,
    )


def _fitted(machine: Machine, left: Value, right: Value, counted: Array, axes: int) -> Value:
    """`right` times the positive factor that best makes it `left`, along the axes and at both points."""
    finite = machine.arithmetic.finite
    usable = counted & finite(primal(left)) & finite(primal(right))

    def summed(value: Value) -> Value:
        return each(lambda leaf: leaf.sum(tuple(range(-2 - axes, -1)), keepdims=True), where(usable, value, NOUGHT))

    top, bottom = summed(left * machine.sign(left)), summed(right * machine.sign(right))
    neither = (primal(top) == 0) & (primal(bottom) == 0)
    top, bottom = (where(neither, machine.arithmetic.one, part) for part in (top, bottom))
    factor = top * machine.reciprocal(bottom)
    if not primal(top).all():
        factor = machine.gap("pole", primal(top) == 0, factor)
    return right * factor


def _varied(machine: Machine, claim: Claim, indices: Indices) -> Frame:
    """A scope with a new axis of two points, at the second of which the varied entries have other values."""
    assert machine.point.twin is not None
    other = Machine(machine.point.twin, machine.arithmetic, machine.budget)
    depth = max([2, *[span.depth for span in indices.values()]])
    blocks: dict[Quantity, Block] = {}
    for entry in claim.vary:
        quantity = entry.quantity
        mine, theirs = block(machine, quantity, machine.root), block(other, quantity, other.root)
        known = all(index in indices for index in free_indices(entry))
        at = [machine.integer(place, indices, machine.root) for place in entry.at] if known else []
        own, deep = len(mine.counts), depth if any(entry.at for entry in claim.vary) else 2
        chosen = along(np.arange(2) == 1, 1)
        for place, span in enumerate(at):
            members = along(np.arange(mine.counts[place]) + mine.starts[place], deep + own - place - 1)
            chosen = chosen & (members == span.values)
        new = theirs.value + 1 if quantity in machine.point.sizes else theirs.value
        old = blocks[quantity].value if quantity in blocks else _deepened(mine.value, own, deep)
        value = where(chosen, _deepened(new, own, deep), old)
        blocks[quantity] = Block(spread(value, mine.counts, deep), mine.starts, mine.counts, deep)
    return machine.root.bind(blocks)


def _deepened(value: Value, own: int, depth: int) -> Value:
    return each(lambda leaf: leaf.reshape(leaf.shape[:own] + (1,) * (depth - 1) + leaf.shape[-1:]), value)


def scaled(machine: Machine, claim: Claim, ladder: Array) -> Frame:
    """A scope with a new axis along which the small quantities shrink, or the large ones grow, by powers of two."""
    factors = along(machine.arithmetic.array(2.0 ** (ladder if claim.large else -ladder)), 1)
    machine.shrunk, blocks = not claim.large, {}
    for quantity in claim.limit:
        table = block(machine, quantity, machine.root)
        value = _deepened(table.value, len(table.counts), 2)
        if raw_kind(quantity.domain) in COUNTS:
            if not claim.large:
                raise Refused(f"{quantity.name} is a whole number, so it cannot be small")
            # Odd and even numbers, of which the samples keep their parity.
            parity = machine.arithmetic.array(primal(value).astype(float) % 2)
            value = machine.arithmetic.call("floor", factors) + parity
        else:
            value = value * factors * (machine.sign(value) if claim.large and not table.counts else 1)
        blocks[quantity] = Block(spread(value, table.counts, 2), table.starts, table.counts, 2)
    return machine.root.bind(blocks) if blocks else Frame(2, machine.root)
