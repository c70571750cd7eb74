"""Each drawing statement as numbers, in the figure's own coordinates."""

import math
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

import numpy as np

from kenzan.render.figures.geometry import Array
from kenzan.render.figures.script import FigureError, Statement, Value
from kenzan.render.figures.values import Setting

SAMPLES = 241
GRID = 120
MAX_STEPS = 1000


class Range(NamedTuple):
    """What `x` or `y` says. Either part may be missing."""

    variable: Value | None = None
    limits: tuple[float, float] | None = None


class Shape(NamedTuple):
    """`points` has a row for each point. Level sets have `fields` on the grid `across` × `up` instead."""

    kind: Literal["line", "ring", "graph", "dots", "place", "contour", "region"]
    points: Array = np.empty((0, 2))
    fields: tuple[Array, ...] = ()
    across: Array = np.empty(0)
    up: Array = np.empty(0)


Ranges = Mapping[str, Range]


def limits(statement: Statement, setting: Setting) -> tuple[float, float]:
    return setting.number(statement.required("from")), setting.number(statement.required("to"))


def _points(formula: Value, setting: Setting) -> Array:
    found = setting.values(formula)
    if found.shape[len(setting.samples) :] != (2,):
        raise FigureError("a point is a pair such as `$(1, 2)$`, or a vector with two entries", formula.span)
    return _valued(found, formula).reshape(-1, 2)


def _valued(found: Array, formula: Value) -> Array:
    finite = np.isfinite(found)
    if not (finite.all(axis=-1) if found.shape[-1] == 2 else finite).any():
        hint = "is there a member of a family or an entry of a vector that no `let` gives?"
        raise FigureError("this has no value here", formula.span, hint)
    return found


def _swept(
    statement: Statement, setting: Setting, variable: Value, span: tuple[float, float], step: float | None
) -> tuple[Setting, Array]:
    (start, end), count = span, SAMPLES
    if "step" in statement.options:
        step = setting.number(statement.required("step"))
    if step is None:
        step = (end - start) / (SAMPLES - 1)
    elif not step or not 0 <= (end - start) / step < MAX_STEPS:
        raise FigureError(f"the steps must lead from `from` to `to`, in at most {MAX_STEPS:,}", statement.span)
    else:
        count = math.floor((end - start) / step + 1e-9) + 1
    return setting.sweeping(variable, start, step, count), start + step * np.arange(count, dtype=float)


def _point(statement: Statement, setting: Setting, ranges: Ranges) -> Shape:
    if statement.options.keys() & {"for", "from", "to", "step"}:
        setting, _ = _swept(statement, setting, statement.required("for"), limits(statement, setting), 1)
    return Shape("dots", _points(statement.values[0], setting))


def _through(statement: Statement, setting: Setting, ranges: Ranges) -> Shape:
    points = np.concatenate([_points(value, setting) for value in statement.values])
    return Shape("ring" if statement.name == "polygon" else "line", points)


def _arc(statement: Statement, setting: Setting, ranges: Ranges) -> Shape:
    whole = not statement.options.keys() & {"from", "to"}
    start, end = (0, math.tau) if whole else limits(statement, setting)
    centre, radius = _points(statement.values[0], setting), setting.number(statement.required("radius"))
    angles = np.linspace(start, end, SAMPLES)
    points = centre + radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    if "fill" in statement.options and not whole:
        return Shape("ring", np.concatenate([centre, points]))
    return Shape("ring" if whole else "line", points)


def _curve(statement: Statement, setting: Setting, ranges: Ranges) -> Shape:
    formula = statement.values[0]
    if "for" in statement.options or statement.options.keys() & {"from", "to"}:
        variable = statement.options.get("for", [None])[0] or _variable("x", ranges, statement)
        span = limits(statement, setting)
    else:
        variable, span = _variable("x", ranges, statement), _extent("x", ranges, statement)
    swept, places = _swept(statement, setting, variable, span, None)
    found = swept.values(formula)
    if found.ndim == 1:
        return Shape("graph", _valued(np.stack([places, found], axis=1), formula))
    return Shape("ring" if "fill" in statement.options else "line", _points(formula, swept))


def _variable(axis: str, ranges: Ranges, statement: Statement) -> Value:
    if not (variable := ranges[axis].variable):
        raise FigureError(
            f"this `{statement.name}` needs a variable", statement.span, f"add `{axis} ${axis}$ from … to …`"
        )
    return variable


def _extent(axis: str, ranges: Ranges, statement: Statement) -> tuple[float, float]:
    if not (span := ranges[axis].limits):
        raise FigureError(f"this `{statement.name}` needs `from` and `to` on the `{axis}` line", statement.span)
    return span


def _level_set(statement: Statement, setting: Setting, ranges: Ranges) -> Shape:
    """The grid reaches past the frame, and has lines on the axes, where cusps and corners usually are."""
    gridded, grid = setting, []
    for axis in "xy":
        low, high = _extent(axis, ranges, statement)
        step = (high - low) / GRID
        start = (math.floor(low / step) - 2) * step
        gridded = gridded.sweeping(_variable(axis, ranges, statement), start, step, GRID + 6)
        grid.append(start + step * np.arange(GRID + 6, dtype=float))
    excesses = []
    for formula in statement.values:
        sides, signs = gridded.sides(formula)
        if statement.name == "contour" and not signs:
            statement.required("at")
            excesses += [_valued(sides[0], formula) - setting.number(level) for level in statement.options["at"]]
        elif not signs or any((sign in ("=", r"\ne")) != (statement.name == "contour") for sign in signs):
            raise FigureError("a contour takes an equation, and a region takes inequalities", formula.span)
        for left, sign, right in zip(sides, signs, sides[1:], strict=False):
            excesses.append(_valued(right - left if sign in (">", r"\ge") else left - right, formula))
    if statement.name == "region":
        return Shape("region", fields=(np.max(excesses, axis=0),), across=grid[0], up=grid[1])
    return Shape("contour", fields=tuple(excesses), across=grid[0], up=grid[1])


def _place(statement: Statement, setting: Setting, ranges: Ranges) -> Shape:
    return Shape("place", _points(statement.required("at"), setting))


SHAPES: dict[str, Callable[[Statement, Setting, Ranges], Shape]] = {
    "point": _point,
    "segment": _through,
    "arrow": _through,
    "polygon": _through,
    "arc": _arc,
    "curve": _curve,
    "contour": _level_set,
    "region": _level_set,
    "label": _place,
}
