"""Running Typst, which comes in a wheel, with fonts that come in wheels: it needs nothing of the machine."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import typst

from kenzan.render.pdf.fonts import folders
from kenzan.render.pdf.run import Run
from kenzan.render.pdf.typst_math import string

SOURCE = "book.typ"

_LINE = re.compile(rf"{SOURCE}:(\d+):")
_NO_GLYPH = "could not be displayed"


@cache
def fonts() -> typst.Fonts:
    return typst.Fonts(False, True, folders())


def compile_book(source: str, folder: Path) -> Run:
    """Typst sees no file outside `folder`. PDF/A is asked for because it makes a missing glyph an error."""
    (folder / SOURCE).write_text(source, encoding="utf-8")
    try:
        return Run(_pdf(folder / SOURCE))
    except typst.TypstError as error:
        if _NO_GLYPH in error.message and (lacking := missing(sorted(set(source) - set(map(chr, range(128)))))):
            return Run(missing=lacking)
        # A fault inside one of the template's functions is traced to its call, which comes later in the file.
        return Run(error=error.message, line=max(map(int, _LINE.findall(error.diagnostic)), default=0))


def _pdf(source: Path | bytes) -> bytes:
    compiler = typst.Compiler(source, font_paths=fonts(), ignore_system_fonts=True)  # type: ignore[type-var]
    pdf = compiler.compile(format="pdf", pdf_standards="a-2b", pdf_tags=False, timestamp=0)
    assert isinstance(pdf, bytes)
    return pdf


def missing(characters: Sequence[str], preamble: str = "") -> set[str]:
    """Those that no font has, by bisection, since Typst stops at the first."""
    try:
        _pdf(f"{preamble}\n#{string(' '.join(characters))}".encode())
    except typst.TypstError:
        half = len(characters) // 2
        return missing(characters[:half], preamble) | missing(characters[half:], preamble) if half else set(characters)
    return set()
