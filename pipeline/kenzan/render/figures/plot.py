"""From the statements of a fence to its drawing."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from kenzan.notation.plan import make_plan
from kenzan.notation.quotes import Quotes
from kenzan.notation.scope import Scope
from kenzan.read import Document, tree
from kenzan.read.passages import Given
from kenzan.render.figures.canvas import Canvas, Texts
from kenzan.render.figures.drawing import Drawing, Panel
from kenzan.render.figures.geometry import round_numbers
from kenzan.render.figures.script import FigureError, Statement, Value, read_panels
from kenzan.render.figures.shapes import SHAPES, Range, Shape, limits
from kenzan.render.figures.values import Setting
from kenzan.render.mathml import MathError, mathml
from kenzan.render.tex import standard
from kenzan.tex.macros import Macro, MacroError

CENTIMETRE = 72 / 2.54
# The plot's width in points when so many panels share a line, and its height as a share of that.
WIDTHS = {1: 230, 2: 150, 3: 95, 4: 68}
ASPECT = 0.66
MAX_HEIGHT = 200


def plot(fence: tree.Figure, document: Document, quotes: Callable[[], Quotes]) -> Drawing:
    """Raises `FigureError`."""
    panels = read_panels(fence.text, fence.span.start)
    if not any(statement.name in SHAPES for statements in panels for statement in statements):
        raise FigureError("this figure draws nothing", fence.span._replace(end=fence.span.start))
    setting = Setting(_scope(fence, document, quotes), document.macros)
    width = WIDTHS.get(len(panels), WIDTHS[3])
    with np.errstate(all="ignore"):
        return Drawing(tuple(_panel(statements, setting, width) for statements in panels))


def _scope(fence: tree.Figure, document: Document, quotes: Callable[[], Quotes]) -> Scope:
    before = [passage for passage in document.passages if passage.span.end <= fence.span.start]
    quoted = quotes() if any(isinstance(passage, Given) and "use" in passage.text for passage in before) else None
    return make_plan(document.source, before, document.macros, quoted).scope_at(fence.span.start)


def _with_values(statements: Sequence[Statement], setting: Setting) -> Setting:
    """The heading's equations come first, so that any `let` may use them, and again, so that they beat common ones."""
    heading = [value for statement in statements if statement.name == "panel" for value in _equations(statement)]
    for statement in statements:
        for variable in statement.options.get("for", statement.values if statement.name in "xy" else ()):
            setting = setting.knowing(variable) if variable.kind == "formula" else setting
    lets = [value for statement in statements if statement.name == "let" for value in statement.values]
    for equation in (*heading, *sorted((*lets, *heading), key=lambda value: value.span)):
        setting = setting.let(equation)
    return setting


def _equations(heading: Statement) -> list[Value]:
    return [value for value in heading.values if value.kind == "formula" and "=" in value.text]


def _panel(statements: Sequence[Statement], setting: Setting, width: float) -> Panel:
    setting = _with_values(statements, setting)
    said = {statement.name: statement for statement in statements}
    ranges = {axis: _range(said.get(axis), setting) for axis in "xy"}
    shapes = []
    for statement in (statement for statement in statements if statement.name in SHAPES):
        own = setting
        for equation in statement.options.get("where", ()):
            own = own.let(equation)
        shapes.append((SHAPES[statement.name](statement, own, ranges), statement))
    x, y = (ranges[axis].limits or _fitted([shape for shape, _ in shapes], at) for at, axis in enumerate("xy"))
    has_axes = bool(said.keys() & {"x", "y", "axes"})
    canvas = Canvas(
        x, y, *_size(said, setting, width, (y[1] - y[0]) / (x[1] - x[0]), equal="equal" in said or not has_axes)
    )
    style = said["axes"].options if "axes" in said else {}
    for at, (axis, span) in enumerate(zip("xy", (x, y), strict=True)):
        if has_axes and "none" not in style:
            _axis(canvas, at, said.get(axis), span, setting, boxed="box" in style)
    for shape, statement in shapes:
        along = setting.number(statement.required("along")) if "along" in statement.options else None
        if along is not None and not 0 <= along <= 1:
            raise FigureError("`along` is from 0 to 1", statement.required("along").span)
        words = statement.values if statement.name == "label" else statement.options.get("label", ())
        canvas.draw(shape, statement, _texts(words, setting.macros), along)
    return canvas.panel(_texts(said["panel"].values if "panel" in said else (), setting.macros))


def _range(statement: Statement | None, setting: Setting) -> Range:
    if not statement:
        return Range()
    span = limits(statement, setting) if statement.options.keys() & {"from", "to"} else None
    if span and not 1e-9 * max(map(abs, span)) + 1e-100 < span[1] - span[0] < 1e100:
        raise FigureError("an axis runs from a smaller number to a larger one", statement.span)
    return Range(next(iter(statement.values), None), span)


def _fitted(shapes: Sequence[Shape], axis: int) -> tuple[float, float]:
    """A range that holds all that is drawn, with a little to spare."""
    values = np.concatenate([np.empty(0), *(shape.points[:, axis] for shape in shapes)])
    values = values[abs(values) < 1e100]
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
    spare = 0.04 * (high - low) if high - low > 1e-9 * abs(high) + 1e-100 else 0.1 * abs(high) + 0.1
    return low - spare, high + spare


def _size(
    said: Mapping[str, Statement], setting: Setting, width: float, ratio: float, equal: bool
) -> tuple[float, float]:
    shape, tallest = ratio if equal else ASPECT, MAX_HEIGHT
    if "width" in said:
        width, tallest = CENTIMETRE * setting.number(said["width"].values[0]), 2 * MAX_HEIGHT
        if not CENTIMETRE <= width <= 30 * CENTIMETRE:
            raise FigureError("a width is from 1 to 30 centimetres", said["width"].span)
    width = min(width, tallest / shape)
    return width, width * shape


def _axis(
    canvas: Canvas, at: int, statement: Statement | None, span: tuple[float, float], setting: Setting, boxed: bool
) -> None:
    options = statement.options if statement else {}
    if "ticks" in options:
        ticks = [(setting.number(value), _texts([value], setting.macros)) for value in options["ticks"]]
    else:
        numbers = round_numbers(*span, max(2, math.floor(canvas.size[at] / (22 if at else 28))))
        ticks = [(number, {"": f"${_printed(number)}$"}) for number in numbers]
    canvas.axis(at, _texts(options.get("label", statement.values if statement else ()), setting.macros), ticks, boxed)


def _printed(number: float) -> str:
    digits, _, power = f"{number + 0:.6g}".partition("e")
    return rf"{digits} \cdot 10^{{{int(power)}}}".removeprefix(r"1 \cdot ") if power else digits


def _texts(values: Sequence[Value], macros: Mapping[str, Macro]) -> Texts:
    """By language, with the TeX between dollar signs ready to be set. What has no language is part of every text."""
    return {
        language: ", ".join(_text(value, macros) for value in values if value.language in ("", language))
        for language in [value.language for value in values if value.language] or [""] * bool(values)
    }


def _text(value: Value, macros: Mapping[str, Macro]) -> str:
    pieces = ["", value.text, ""] if value.kind == "formula" else value.text.split("$")
    if len(pieces) % 2 == 0:
        raise FigureError("a `$` in this text is never closed", value.span)
    try:
        pieces[1::2] = [standard(tex, macros) for tex in pieces[1::2]]
        for tex in pieces[1::2]:
            mathml(tex)
    except (MacroError, MathError) as error:
        raise FigureError(f"cannot typeset this label: {error}", value.span) from None
    return "$".join(pieces)
