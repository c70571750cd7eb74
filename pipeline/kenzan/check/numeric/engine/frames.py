"""Where values live: arrays of index values, tables of entries, and the scopes that replace or nudge quantities.

Everything is evaluated for all index values at once. The last axis of every array runs over samples, and each index
that is bound takes a new axis in front. A `depth` counts the trailing axes that are already taken.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kenzan.check.numeric.engine.dual import Array, Value, along, each
from kenzan.core.expr import Index
from kenzan.core.quantity import Quantity


class Span:
    """The values of an integer expression. `values` is a plain `int` when they are all the same."""

    __slots__ = ("bad", "depth", "exact", "free", "high", "low", "values")

    def __init__(self, values: Any, low: int, high: int, depth: int = 0, free: int = 99) -> None:
        self.values, self.low, self.high, self.depth = values, low, high, depth
        # The number of trailing axes along which it is constant.
        self.free = free
        # Where it is no usable integer, and then the real number that it is.
        self.bad: Array | None = None
        self.exact: Value | None = None

    @staticmethod
    def constant(value: int) -> "Span":
        return Span(value, value, value)

    @staticmethod
    def counting(start: int, count: int, depth: int) -> "Span":
        """`start`, `start + 1`, … along a new axis."""
        if count == 1:
            return Span(start, start, start)
        return Span(along(np.arange(start, start + count), depth), start, start + count - 1, depth + 1, depth)

    @staticmethod
    def of(values: Any) -> "Span":
        if isinstance(values, int):
            return Span.constant(values)
        low, high = int(values.min()), int(values.max())
        if low == high:
            return Span.constant(low)
        free = next(place for place, length in enumerate(reversed(values.shape)) if length > 1)
        return Span(values, low, high, values.ndim, free)


Indices: TypeAlias = Mapping[Index, Span]


class Block(NamedTuple):
    """All entries of a quantity: its own axes, in full and counted from `starts`, in front of `depth` others."""

    value: Value
    starts: tuple[int, ...]
    counts: tuple[int, ...]
    depth: int

    def covers(self, at: list[Span]) -> bool:
        for span, start, count in zip(at, self.starts, self.counts, strict=True):
            if span.low < start or span.high >= start + count or span.bad is not None:
                return False
        return True

    def gather(self, at: list[Span]) -> Value:
        """The entries at index values that it covers."""
        if not at:
            return self.value
        depth, places = self.depth, [span.values - start for span, start in zip(at, self.starts, strict=True)]
        if all(span.free >= depth for span in at):
            key = tuple([place if type(place) is int else place.reshape(place.shape[:-depth]) for place in places])
            return self.value[key]

        def take(leaf: Array) -> Array:
            lengths = enumerate(leaf.shape[len(at) :], 1)
            return leaf[(*places, *[along(np.arange(n), depth - k) if n > 1 else 0 for k, n in lengths])]

        return each(take, self.value)


class Nudge(NamedTuple):
    tag: int
    at: list[Span]


@dataclass(slots=True)
class Frame:
    """A scope. It keeps the tables that differ from its parent's because they depend on what it has `touched`."""

    depth: int
    parent: "Frame | None" = None
    touched: frozenset[Quantity] = frozenset()
    replaced: frozenset[Quantity] = frozenset()
    nudges: Mapping[Quantity, tuple[Nudge, ...]] = field(default_factory=dict)
    blocks: dict[Quantity, Block] = field(default_factory=dict)
    memo: dict[Any, Any] = field(default_factory=dict)

    def bind(self, blocks: dict[Quantity, Block]) -> "Frame":
        names = frozenset(blocks)
        depth = max([self.depth, *[block.depth for block in blocks.values()]])
        nudges = {quantity: nudge for quantity, nudge in self.nudges.items() if quantity not in names}
        return Frame(depth, self, names, self.replaced | names, nudges, blocks)

    def nudge(self, quantity: Quantity, nudge: Nudge) -> "Frame":
        depth = max([self.depth, *[span.depth for span in nudge.at]])
        nudges = {**self.nudges, quantity: (*self.nudges.get(quantity, ()), nudge)}
        return Frame(depth, self, frozenset({quantity}), self.replaced, nudges)

    def owner(self, quantity: Quantity, needs: frozenset[Quantity]) -> "Frame":
        """The innermost scope that makes a difference to a quantity computed from `needs`."""
        frame = self
        while frame.parent is not None and quantity not in frame.blocks:
            if quantity not in frame.replaced and not frame.touched.isdisjoint(needs):
                break
            frame = frame.parent
        return frame
