"""The `figure` fence: drawings whose coordinates are the document's own formulas.

Importing this is cheap; NumPy and the formula reader are loaded when a figure is first drawn.
"""

from collections.abc import Mapping

from kenzan.read import Document, Manual, tree
from kenzan.read.manual import in_language
from kenzan.render import book
from kenzan.render.figures.drawing import Drawing, Label
from kenzan.render.figures.script import CAPTION, FigureError
from kenzan.source import Diagnostic

__all__ = ["Drawing", "Label", "captions", "draw", "lettering", "svg"]


def captions(text: str) -> Mapping[str, str]:
    """The caption in each language, as Markdown. `caption:` gives the one for all, under the key ""."""
    found: dict[str, str] = {}
    for line in filter(None, map(CAPTION.match, text.split("\n"))):
        language = line[1].removeprefix("caption")
        found[language] = f"{found.get(language, '')}\n{line[2]}".strip()
    return found


def draw(fence: tree.Figure, document: Document, manual: Manual) -> Drawing | Diagnostic:
    """The same drawing serves every edition and output, so it is kept with its fence."""
    if "drawing" not in vars(fence):
        from kenzan.render.figures.plot import plot

        try:
            vars(fence)["drawing"] = plot(fence, document, manual)
        except FigureError as error:
            vars(fence)["drawing"] = document.source.diagnostic(
                "warning", "figure", str(error), error.span, *error.hints
            )
    drawing: Drawing | Diagnostic = vars(fence)["drawing"]
    return drawing


def lettering(label: Label, language: str, place: book.Place) -> book.Inlines:
    pieces = in_language(label.texts, language).split("$")
    return tuple(book.Math(piece, place) if at % 2 else book.Text(piece) for at, piece in enumerate(pieces) if piece)


def svg(drawing: Drawing, language: str, inline: bool = False) -> list[str]:
    """One SVG for each panel, with its labels as outlines.

    As a file it follows the reader's preference for light or dark; `inline`, it follows the page's `color-scheme`.
    """
    from kenzan.render.figures.screen import panels

    return panels(drawing, language, inline)
