"""What quantities stand for at one place in a formula."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kenzan.check.symbolic.poly import Poly
from kenzan.core import expr as core
from kenzan.core.quantity import Quantity


@dataclass(eq=False)
class Frame:
    """A call, an integral or a mean replaces quantities by tables. A derivative adds a table to one."""

    outer: Frame | None = None
    replaced: Mapping[Quantity, Poly] = field(default_factory=dict)
    nudged: Mapping[Quantity, Poly] = field(default_factory=dict)

    def deciding(self, quantities: frozenset[Quantity]) -> Frame:
        """The outermost frame in which these quantities are as they are here."""
        frame = self
        while frame.outer and quantities.isdisjoint(frame.replaced) and quantities.isdisjoint(frame.nudged):
            frame = frame.outer
        return frame

    def changes(self, quantity: Quantity) -> tuple[Poly | None, list[Poly]]:
        """What replaces a quantity, if anything, and the nudges since."""
        if quantity in self.replaced or self.outer is None:
            return self.replaced.get(quantity), []
        value, nudges = self.outer.changes(quantity)
        return value, [*nudges, self.nudged[quantity]] if quantity in self.nudged else nudges


class Place(NamedTuple):
    frame: Frame
    indices: Mapping[core.Index, Poly]

    def at(self, indices: Mapping[core.Index, Poly]) -> Place:
        return Place(self.frame, {**self.indices, **indices})

    def replacing(self, values: Mapping[Quantity, Poly]) -> Place:
        return Place(Frame(self.frame, replaced=values), self.indices)

    def nudging(self, quantity: Quantity, change: Poly) -> Place:
        return Place(Frame(self.frame, nudged={quantity: change}), self.indices)
