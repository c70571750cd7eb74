"""A panel being drawn: shapes and axes go in, in the figure's coordinates, and paths and labels come out."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from kenzan.render.figures import geometry
from kenzan.render.figures.drawing import COLOURS, TINT, Label, Panel, Path, Point
from kenzan.render.figures.geometry import Array, Line
from kenzan.render.figures.script import SIDES, Statement
from kenzan.render.figures.shapes import Shape
from kenzan.render.mathml import glyphs

Texts = Mapping[str, str]
Side = tuple[int, int]

WIDTHS = {"thin": 0.5, "thick": 1.7}
DASHES = {"dashed": (4.0, 3.0), "dotted": (0.1, 2.4)}
DOT = 2.1
GAP = 3.0
TICK = 2.5


class Canvas:
    """The frame's lower left corner is the origin until `panel` makes room for the labels."""

    def __init__(self, x: tuple[float, float], y: tuple[float, float], width: float, height: float) -> None:
        self.low = np.array([x[0], y[0]])
        self.size = width, height
        self.scale = np.array(self.size) / (np.array([x[1], y[1]]) - self.low)
        self.paths: list[Path] = []
        self.labels: list[Label] = []

    def placed(self, points: Array) -> Array:
        return np.asarray((points - self.low) * self.scale)

    def on(self, axis: int, value: float) -> float:
        return float((value - self.low[axis]) * self.scale[axis])

    def shows(self, point: Point) -> bool:
        return all(-0.5 <= at <= extent + 0.5 for at, extent in zip(point, self.size, strict=True))

    def label(self, at: Point, texts: Texts, side: Side, colour: str = "black", small: bool = False) -> None:
        gap = GAP / (math.hypot(*side) or 1)
        if texts:
            self.labels.append(Label((at[0] + gap * side[0], at[1] + gap * side[1]), texts, side, colour, small))

    def stroke(self, path: Path, arrow: bool = False) -> None:
        if not (arrow and path.lines):
            self.paths += [path] * bool(path.lines)
            return
        shaft, head = geometry.arrowed(path.lines[-1], path.width)
        self.paths.append(replace(path, lines=(*path.lines[:-1], shaft)))
        self.paths += [Path((head,), path.colour, 0, closed=True, fill=1)] * self.shows(head[0])

    def draw(self, shape: Shape, statement: Statement, texts: Texts, along: float | None) -> None:
        options = statement.options
        colour = next((name for name in options if name in COLOURS), "black")
        width = next((WIDTHS[name] for name in options if name in WIDTHS), 1.0)
        look = Path((), colour, width, next((DASHES[name] for name in options if name in DASHES), ()))
        sides = [SIDES[name] for name in options if name in SIDES]
        chosen = (sum(side[0] for side in sides), sum(side[1] for side in sides)) if sides else None
        if shape.kind in ("dots", "place"):
            points = [(x, y) for x, y in self.placed(shape.points).tolist() if self.shows((x, y))]
            if shape.kind == "dots":
                self._dots(points, look, ring="open" in options)
            for point in points[-1:]:
                side = chosen or ((1, 1) if shape.kind == "dots" else (0, 0))
                self.label((point[0] + side[0], point[1] + side[1]), texts, side, colour)
            return
        lines = self._lines(shape, statement, look)
        if texts and (visible := self._visible(lines)):
            share = along if along is not None else 1.0 if statement.name == "curve" else 0.5
            at, heading = geometry.along(visible, share)
            clear = heading if share == 1 else (-heading[1], heading[0])
            if statement.name == "arc":
                centre = _centre_side(visible, at, clear)
                clear = (-clear[0], -clear[1]) if centre else clear
            self.label(at, texts, chosen or (round(1.25 * clear[0]), round(1.25 * clear[1])), colour)

    def _dots(self, points: Iterable[Point], look: Path, ring: bool) -> None:
        radius = DOT * (0.4 + 0.6 * look.width)
        for point in points:
            disc = (geometry.disc(point, radius),)
            self.paths.append(Path(disc, "paper" if ring else look.colour, 0, closed=True, fill=1))
            self.paths += [Path(disc, look.colour, 0.8, closed=True)] * ring

    def _lines(self, shape: Shape, statement: Statement, look: Path) -> list[Line]:
        tinted = shape.kind == "region" or "fill" in statement.options
        if shape.fields:
            xs, ys = (shape.across - self.low[0]) * self.scale[0], (shape.up - self.low[1]) * self.scale[1]
            lines = [line for field in shape.fields for line in geometry.outlines(field, xs, ys, closed=tinted)]
        else:
            xs, ys = self.placed(shape.points).T
            lines = geometry.unbroken(xs, ys, *self.size, poles=statement.name == "curve")
        look = replace(look, lines=tuple(lines), clipped=not all(self.shows(point) for line in lines for point in line))
        if tinted and shape.kind == "graph":
            floor = min(max(self.on(1, 0), 0), self.size[1])
            areas = tuple(((line[0][0], floor), *line, (line[-1][0], floor)) for line in lines)
            self.stroke(replace(look, lines=areas, width=0, closed=True, fill=TINT))
        elif shape.kind in ("ring", "region"):
            look = replace(look, closed=True, fill=TINT * tinted)
        self.stroke(look, arrow=statement.name == "arrow" or "arrow" in statement.options)
        return lines

    def _visible(self, lines: list[Line]) -> Line:
        """The longest stretch that lies inside the frame."""
        stretches: list[list[Point]] = []
        for line in lines:
            stretches.append([])
            for point in geometry.dense(line, 1.5):
                if self.shows(point):
                    stretches[-1].append(point)
                elif stretches[-1]:
                    stretches.append([])
        longest = max([[], *stretches], key=len)
        return tuple(longest)

    def axis(self, axis: int, name: Texts, ticks: list[tuple[float, Texts]], boxed: bool) -> None:
        """An arrow through the origin or along the frame's edge; or, if `boxed`, two sides of the frame."""

        def point(along: float, across: float) -> Point:
            return (across, along) if axis else (along, across)

        def crossing(which: int) -> float:
            return 0.0 if boxed or not 0 <= self.on(which, 0) <= self.size[which] else self.on(which, 0)

        length, level, outside = self.size[axis], crossing(1 - axis), (-1, 0) if axis else (0, -1)
        rule = Path(((point(0, level), point(length + 9 * (not boxed), level)),), "gray", 0.6)
        if boxed:
            far = self.size[1 - axis]
            self.stroke(replace(rule, lines=(*rule.lines, (point(0, far), point(length, far)))))
            self.label(point(length / 2, -(5 + _extent(ticks, axis))), name, outside)
        else:
            shaft, head = geometry.arrowed(rule.lines[0], rule.width)
            self.paths += [replace(rule, lines=(shaft,)), Path((head,), "gray", 0, closed=True, fill=1)]
            self.label(head[0], name, (0, 1) if axis else (1, 0))
        for value, texts in ticks:
            at = self.on(axis, value)
            under_other_axis = abs(at - crossing(axis)) < 0.1 and level > 0
            if -0.1 <= at <= length + 0.1 and not under_other_axis:
                self.stroke(replace(rule, lines=((point(at, level), point(at, level - TICK)),)))
                self.label(point(at, level - TICK + 1), texts, outside, small=True)

    def panel(self, title: Texts) -> Panel:
        """The panel, with margins wide enough for what reaches past the frame."""
        if title:
            self.label((self.size[0] / 2, self._bounds()[1] - 2), title, (0, -1))
        left, bottom, right, top = self._bounds()

        def moved(point: Point) -> Point:
            return point[0] - left, point[1] - bottom

        paths = (replace(path, lines=tuple(tuple(map(moved, line)) for line in path.lines)) for path in self.paths)
        labels = (replace(label, at=moved(label.at)) for label in self.labels)
        return Panel(right - left, top - bottom, (moved((0, 0)), moved(self.size)), tuple(paths), tuple(labels))

    def _bounds(self) -> tuple[float, float, float, float]:
        corners = [
            (0.0, 0.0),
            self.size,
            *(point for path in self.paths if not path.clipped for line in path.lines for point in line),
        ]
        for label in self.labels:
            width, height = _room(label.texts, label.small)
            (x, y), (across, up) = label.at, label.side
            corners += [(x + width * (across + end) / 2, y + height * (up + end) / 2) for end in (-1, 1)]
        xs, ys = zip(*corners, strict=True)
        return min(xs) - 3, min(ys) - 2, max(xs) + 3, max(ys) + 2


def _centre_side(arc: Line, at: Point, normal: Point) -> bool:
    """Whether `normal` points to the hollow side of an arc."""
    x, y = np.mean(arc, axis=0)
    return bool((x - at[0]) * normal[0] + (y - at[1]) * normal[1] > 0)


def _room(texts: Texts, small: bool) -> Point:
    """A generous guess at a label's size, the same for every output and language."""
    widths, tall = [0.0], any("frac" in text for text in texts.values())
    for text in texts.values():
        printed = "".join(glyphs(piece) if at % 2 else piece for at, piece in enumerate(text.split("$")))
        widths.append(sum(1.0 if letter >= "\u3000" or letter in "=<>≤≥+−" else 0.6 for letter in printed))
    em = 7 if small else 9
    return em * max(widths) + 1, em * (1.5 if tall else 1.2)


def _extent(ticks: list[tuple[float, Texts]], axis: int) -> float:
    return max((_room(texts, True)[1 - axis] for _, texts in ticks), default=0.0)
