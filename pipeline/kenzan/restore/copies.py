"""Where a text has layered copies of formulas, and how they are laid out: the evidence for less certain ones."""

from bisect import bisect
from dataclasses import dataclass, field
from typing import NamedTuple

NEAR = 20_000  # Characters within which a sure copy is a witness.
# A layout is the text's own if so many of the copies nearby have it, or such a part of them.
ENOUGH, SHARE = 3, 0.08


class Layout(NamedTuple):
    layers: int
    spaced: bool  # Whether white space parts the layers.


@dataclass
class Copies:
    """For each layout, the offsets at which such copies start."""

    layouts: dict[Layout, list[int]] = field(default_factory=dict)

    def add(self, layout: Layout, start: int) -> None:
        self.layouts.setdefault(layout, []).append(start)

    def so_far(self) -> "Copies":
        """The copies found until now, in order, as the two questions below need them."""
        return Copies({layout: sorted(starts) for layout, starts in self.layouts.items()})

    def near(self, offset: int) -> bool:
        return any(_count(starts, offset) for starts in self.layouts.values())

    def vouch(self, layout: Layout, offset: int) -> bool:
        alike = _count(self.layouts.get(layout, []), offset)
        return alike >= ENOUGH or alike > SHARE * sum(_count(starts, offset) for starts in self.layouts.values())


def _count(starts: list[int], offset: int) -> int:
    return bisect(starts, offset + NEAR) - bisect(starts, offset - NEAR)
