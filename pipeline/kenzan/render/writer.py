"""What the site's and the Markdown's writers have in common: they write a file for each page."""

import posixpath
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment

from kenzan.render.book import Figure, Target
from kenzan.render.edition import Edition
from kenzan.source import Diagnostic

# Kana and kanji, without the punctuation that brings its own space.
WIDE = re.compile(r"[\u3041-\u30fa\u30fc-\u9fff\uac00-\ud7af]")
_WIDE_BREAK = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n|\n(?=[\u3000-\u9fff\uff00-\uffef])")


class Written(NamedTuple):
    """A page and its pictures, by their paths in the output."""

    files: dict[str, Path | str | bytes]
    diagnostics: list[Diagnostic]


class Writer:
    """Writes the page at `slug`, and gathers what that page needs beside it."""

    def __init__(self, edition: Edition, environment: Environment, slug: str) -> None:
        self.edition = edition
        self.environment = environment
        self.slug = slug
        self.words = edition.words
        self.diagnostics: list[Diagnostic] = []
        self.files: dict[str, Path | str | bytes] = {}
        self.cited: dict[Target, None] = {}
        self.popovers: list[str] = []
        self.serial = 0

    def part(self, template: str, **values: object) -> str:
        return self.environment.get_template(template).render(values, out=self, words=self.words, edition=self.edition)

    def panels(self, figure: Figure, inline: bool) -> list[str]:
        """The figure as SVG; nothing, and a diagnostic, if it cannot be drawn."""
        from kenzan.render.figures import draw, svg

        drawing = draw(figure.fence, figure.document, self.edition.manual)
        if isinstance(drawing, Diagnostic):
            self.diagnostics.append(drawing)
            return []
        return svg(drawing, self.edition.language, inline=inline)


def relative(slug: str, path: str) -> str:
    """The address of `path` from the page at `slug`, so that the output works wherever it is put."""
    folder = posixpath.dirname(slug)
    return quote(posixpath.relpath(f"/top/{path}", f"/top/{folder}") if folder else path)


def unbroken(text: str) -> str:
    """A line end inside Japanese text is no space."""
    return _WIDE_BREAK.sub("", text) if "\n" in text else text
