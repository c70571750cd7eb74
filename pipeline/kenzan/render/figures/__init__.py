"""The `figure` fence: drawings whose coordinates are the document's own formulas.

Importing this is cheap; NumPy and the formula reader are loaded when a figure is first drawn.
"""

from collections.abc import Mapping

from kenzan.read import Document, Manual, tree
from kenzan.read.manual import in_language
from kenzan.render import book
from kenzan.render.figures.drawing import Drawing, Label
from kenzan.render.figures.script import CAPTION
from kenzan.render.figures.studio import Studio, drawn_ahead
from kenzan.source import Diagnostic

__all__ = ["Drawing", "Label", "captions", "draw", "drawn_ahead", "lettering", "svg"]


def captions(text: str) -> Mapping[str, str]:
    """The caption in each language, as text with `$…$` in it. `caption:` gives the one for all, under the key ""."""
    found: dict[str, str] = {}
    for line in filter(None, map(CAPTION.match, text.split("\n"))):
        language = line[1].removeprefix("caption")
        found[language] = f"{found.get(language, '')}\n{line[2]}".strip()
    return found


def draw(fence: tree.Figure, document: Document, manual: Manual) -> Drawing | Diagnostic:
    return Studio.of(manual).draw(fence, document)


def lettering(label: Label, language: str, place: book.Place) -> book.Inlines:
    pieces = in_language(label.texts, language).split("$")
    return tuple(book.Math(piece, place) if at % 2 else book.Text(piece) for at, piece in enumerate(pieces) if piece)


def svg(drawing: Drawing, language: str, inline: bool = False) -> list[str]:
    """One SVG for each panel, with its labels as outlines.

    As a file it follows the reader's preference for light or dark; `inline`, it follows the page's `color-scheme`.
    """
    from kenzan.render.figures.screen import panels

    return panels(drawing, language, inline)
