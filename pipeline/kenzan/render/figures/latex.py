"""A panel as a LaTeX picture. Its paths are PDF operators, so no drawing package is needed."""

import textwrap
from collections.abc import Callable

from kenzan.render.figures.drawing import COLOURS, Label, Panel, Path


def panel(drawn: Panel, lettering: Callable[[Label], str]) -> str:
    (left, bottom), (right, top) = drawn.frame
    clip = f"{left:.2f} {bottom:.2f} {right - left:.2f} {top - bottom:.2f} re W n "
    lines = [rf"\begin{{panel}}{{{drawn.width:.1f}}}{{{drawn.height:.1f}}}"]
    for path in drawn.paths:
        lines.append(textwrap.fill(rf"\paint{{{clip * path.clipped}{_operators(path)}}}", 118, break_on_hyphens=False))
    for label in drawn.labels:
        corner = ("r", "", "l")[label.side[0] + 1] + ("t", "", "b")[label.side[1] + 1]
        style = rf"\color{{figure-{label.colour}}}" + r"\scriptsize" * label.small
        lines.append(rf"\letter({label.at[0]:.1f},{label.at[1]:.1f}){{{corner}}}{{{style}}}{{{lettering(label)}}}")
    return "\n".join([*lines, r"\end{panel}"])


def _operators(path: Path) -> str:
    colour = " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(COLOURS[path.colour][0]))
    dashes = " ".join(f"{length:g}" for length in path.dashes)
    outline = " ".join(
        " ".join(f"{x:.2f} {y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(line)) + " h" * path.closed
        for line in path.lines
    )
    painter = "S" if not path.fill else "B*" if path.width else "f*"
    tint = "/Tint gs " * (0 < path.fill < 1)
    return f"{colour} RG {colour} rg {tint}{path.width:g} w [{dashes}] 0 d {outline} {painter}"
