"""A finished figure: paths and labels on a page, which each output only has to copy."""

from collections.abc import Mapping
from dataclasses import dataclass

# The opacity of a region.
TINT = 0.18

# In points from the panel's lower left corner.
Point = tuple[float, float]

# Each colour on paper, and on a dark screen. They stay apart for readers who confuse red and green.
COLOURS = {
    "black": ("1a1a1a", "e6e6e6"),
    "gray": ("7a7f87", "9aa0a8"),
    "blue": ("1f5fa8", "7db4f0"),
    "red": ("c2410c", "fb9a6b"),
    "green": ("0f8066", "5fd0b0"),
    "orange": ("c98500", "f0c050"),
    "purple": ("8a4fa8", "cba0e6"),
    "paper": ("ffffff", "16181c"),
}


@dataclass(frozen=True)
class Path:
    """Polylines drawn alike. Filling is by the even-odd rule, at the opacity `fill`; a `width` of 0 draws no line."""

    lines: tuple[tuple[Point, ...], ...]
    colour: str = "black"
    width: float = 0.9
    dashes: tuple[float, ...] = ()
    closed: bool = False
    fill: float = 0
    # Cut off at the panel's frame.
    clipped: bool = False


@dataclass(frozen=True)
class Label:
    """`texts` is by language, with TeX between dollar signs. `side` is where it lies from `at`: -1, 0 or 1 each way."""

    at: Point
    texts: Mapping[str, str]
    side: tuple[int, int] = (0, 0)
    colour: str = "black"
    small: bool = False


@dataclass(frozen=True)
class Panel:
    """`frame` is the plotted rectangle: its lower left and upper right corners."""

    width: float
    height: float
    frame: tuple[Point, Point]
    paths: tuple[Path, ...]
    labels: tuple[Label, ...]


@dataclass(frozen=True)
class Drawing:
    panels: tuple[Panel, ...]
