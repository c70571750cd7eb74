"""Plane geometry on the page: level sets, thinning of polylines, arrowheads and ticks."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from kenzan.render.figures.drawing import Point

Array = NDArray[np.float64]
Line = tuple[Point, ...]
# The side of a grid cell between two neighbouring nodes: the one inside the set, then the one outside.
_Crossing = tuple[tuple[int, int], tuple[int, int]]

TOLERANCE = 0.04
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def outlines(field: Array, xs: Array, ys: Array, *, closed: bool) -> list[Line]:
    """Where `field[i, j]`, sampled at `xs[i]` and `ys[j]`, passes through zero, by marching squares.

    With `closed`, the lines are the rings around all that is at most zero, so they also run along the grid's edge and
    wherever the field has no value.
    """
    field = np.pad(field, 1, constant_values=np.nan)
    xs, ys = np.pad(xs, 1, "edge"), np.pad(ys, 1, "edge")
    following = dict(_cell_crossings(field, closed))

    def place(crossing: _Crossing) -> Point:
        (i, j), (k, m) = crossing
        inner, outer = float(field[i, j]), float(field[k, m])
        share = inner / (inner - outer) if math.isfinite(inner - outer) else 0.5
        return float(xs[i] + share * (xs[k] - xs[i])), float(ys[j] + share * (ys[m] - ys[j]))

    lines = []
    ends = set(following.values())
    for start in sorted(following, key=ends.__contains__):  # Open lines first, each from its beginning.
        chain = [start]
        while chain[-1] in following:
            chain.append(following.pop(chain[-1]))
        if len(chain) > 1:
            lines.append(thinned([place(crossing) for crossing in chain]))
    return lines


def _cell_crossings(field: Array, closed: bool) -> Iterator[tuple[_Crossing, _Crossing]]:
    """Each way through a cell, from where it comes in to where it leaves, with the inside always on one hand."""

    def corners(grid: NDArray[np.bool_]) -> NDArray[np.int_]:
        return np.sum([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=0)  # type: ignore[no-any-return]

    inside = field <= 0
    mixed = corners(inside) % 4 > 0
    if not closed:
        mixed &= corners(np.isnan(field)) == 0
    for i, j in np.argwhere(mixed).tolist():
        nodes = [(i + across, j + up) for across, up in _CORNERS]
        sides = [(a, b) for a, b in pairwise([*nodes, nodes[0]]) if inside[a] != inside[b]]
        for (a, b), (c, d) in pairwise([*sides, sides[0]]):
            if inside[a]:
                yield (a, b), (d, c)


def thinned(points: Sequence[Point]) -> Line:
    """The same line to the eye with fewer points (Ramer, Douglas and Peucker)."""
    keep, pending = {0, len(points) - 1}, [(0, len(points) - 1)]
    places = np.array([complex(*point) for point in points])
    for first, last in pending:
        if last - first < 2:
            continue
        chord, offsets = places[last] - places[first], places[first + 1 : last] - places[first]
        shares = (offsets / chord).real.clip(0, 1) if chord else 0
        distances = abs(offsets - shares * chord)
        if distances[farthest := int(distances.argmax())] > TOLERANCE:
            keep.add(middle := first + 1 + farthest)
            pending += [(first, middle), (middle, last)]
    return tuple(points[at] for at in sorted(keep))


def unbroken(xs: Array, ys: Array, width: float, height: float, *, poles: bool) -> list[Line]:
    """A line, cut where it has no value and, if it may have `poles`, where it leaps across the whole frame."""
    lines: list[list[Point]] = [[]]
    far = 20 * max(width, height)
    for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
        if not (math.isfinite(x) and math.isfinite(y)):
            lines.append([])
            continue
        if poles and lines[-1] and (_leaps(lines[-1][-1][0], x, width) or _leaps(lines[-1][-1][1], y, height)):
            lines.append([])
        lines[-1].append((min(max(x, -far), far), min(max(y, -far), far)))
    return [thinned(line) for line in lines if len(line) > 1]


def _leaps(before: float, after: float, extent: float) -> bool:
    return min(before, after) < 0 and max(before, after) > extent


def dense(line: Line, spacing: float) -> Iterator[Point]:
    yield line[0]
    for a, b in pairwise(line):
        count = math.ceil(math.dist(a, b) / spacing)
        yield from (
            (a[0] + (b[0] - a[0]) * at / count, a[1] + (b[1] - a[1]) * at / count) for at in range(1, count + 1)
        )


def along(line: Line, share: float) -> tuple[Point, Point]:
    """The point that lies `share` of the way along a line, and the line's direction there."""
    lengths = list(accumulate(math.dist(a, b) for a, b in pairwise(line)))
    for (a, b), reached in zip(pairwise(line), lengths, strict=True):
        if (length := math.dist(a, b)) and reached >= share * lengths[-1]:
            dx, dy, back = (b[0] - a[0]) / length, (b[1] - a[1]) / length, reached - share * lengths[-1]
            return (b[0] - back * dx, b[1] - back * dy), (dx, dy)
    return line[-1], (1.0, 0.0)


def arrowed(line: Line, width: float) -> tuple[Line, Line]:
    """The line, shortened so that it ends inside its arrowhead, and the head."""
    size, (x, y) = 3.6 + 2 * width, line[-1]
    length = sum(math.dist(a, b) for a, b in pairwise(line))
    neck, _ = along(line, max(0.0, 1 - 0.7 * size / length) if length else 0)
    gap = math.dist(neck, (x, y)) or 1
    dx, dy = (x - neck[0]) * size / gap, (y - neck[1]) * size / gap
    shaft = list(line)
    while len(shaft) > 1 and math.dist(shaft[-1], (x, y)) <= gap:
        shaft.pop()
    return (*shaft, neck), ((x, y), (x - dx - dy / 3, y - dy + dx / 3), neck, (x - dx + dy / 3, y - dy - dx / 3))


def disc(centre: Point, radius: float) -> Line:
    angles = (step * math.tau / 20 for step in range(20))
    return tuple((centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles)


def round_numbers(low: float, high: float, most: int) -> list[float]:
    """At most about `most` multiples of 1, 2 or 5 times a power of ten."""
    unit = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(unit * factor for factor in (1, 2, 5, 10) if (high - low) / (unit * factor) <= most)
    return [step * count for count in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
