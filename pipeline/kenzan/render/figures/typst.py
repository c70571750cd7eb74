"""A panel as Typst. The functions are defined in `templates/typst/figures.typ`."""

from collections.abc import Callable

from kenzan.render.figures.drawing import Label, Panel, Path


def panel(drawn: Panel, lettering: Callable[[Label], str]) -> str:
    """A call in code mode. Typst counts downwards, so every height is turned over."""
    (left, bottom), (right, top) = drawn.frame
    frame = f"({left:.2f},{drawn.height - top:.2f},{right - left:.2f},{top - bottom:.2f})"
    items = [_path(path, drawn.height, frame if path.clipped else "none") for path in drawn.paths]
    for label in drawn.labels:
        place = f"{label.at[0]:.1f},{drawn.height - label.at[1]:.1f},{label.side[0]},{-label.side[1]}"
        items.append(f'letter({place},"{label.colour}",{str(label.small).lower()})[{lettering(label)}]')
    return f"panel({drawn.width:.1f},{drawn.height:.1f},\n" + ",\n".join(items) + ")"


def _path(path: Path, height: float, frame: str) -> str:
    lines = "".join("(" + "".join(f"({x:.2f}pt,{height - y:.2f}pt)," for x, y in line) + ")," for line in path.lines)
    dashes = "".join(f"{length:g}pt," for length in path.dashes)
    return (
        f'paint("{path.colour}",{path.width:g},({dashes}),{path.fill:g},{str(path.closed).lower()},{frame},({lines}))'
    )
