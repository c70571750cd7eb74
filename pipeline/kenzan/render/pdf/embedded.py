"""Running Typst, which comes in a wheel, with fonts that come in wheels: it needs nothing of the machine."""

import re
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from threading import Lock

import typst

from kenzan.render.pdf.fonts import folders
from kenzan.render.pdf.run import Run
from kenzan.render.pdf.typst_math import string

SOURCE = "book.typ"
# Characters of source: about 120 pages.
VOLUME = 400_000
# Typst forgets what this many compilations in a row have not used.
MEMORY = 11

# Editions are set side by side, but only one volume is in memory at a time.
_ONE_VOLUME = Lock()
_LINE = re.compile(rf"{SOURCE}:(\d+):")
_NO_GLYPH = "could not be displayed"


@cache
def fonts() -> typst.Fonts:
    return typst.Fonts(False, True, folders())


def compile_book(source: str, folder: Path) -> Run:
    """Typst sees no file outside `folder`. PDF/A is asked for because it makes a missing glyph an error."""
    try:
        if len(source) < 2 * VOLUME or "\n// Front matter\n" not in source:
            return Run(_pdf(_compiler(source, folder)))
        from kenzan.render.pdf.volumes import print_in_volumes

        return Run(print_in_volumes(source, VOLUME, partial(_volume, folder)))
    except typst.TypstError as error:
        if _NO_GLYPH in error.message and (lacking := missing(sorted(set(source) - set(map(chr, range(128)))))):
            return Run(missing=lacking)
        # A fault inside one of the template's functions is traced to its call, which comes later in the file.
        return Run(error=error.message, line=max(map(int, _LINE.findall(error.diagnostic)), default=0))


def _volume(folder: Path, source: str, pages: str, question: str) -> tuple[bytes, str]:
    with _ONE_VOLUME:
        compiler = _compiler(source, folder, pages=pages)
        made = _pdf(compiler), compiler.eval(question)
        for _ in range(MEMORY):
            _pdf(_compiler(""))
    return made


def _compiler(source: str, folder: Path | None = None, **inputs: str) -> typst.Compiler:
    if not folder:
        return typst.Compiler(source.encode(), font_paths=fonts(), ignore_system_fonts=True)
    (folder / SOURCE).write_text(source, encoding="utf-8")
    return typst.Compiler(folder / SOURCE, font_paths=fonts(), ignore_system_fonts=True, sys_inputs=inputs)


def _pdf(compiler: typst.Compiler) -> bytes:
    pdf = compiler.compile(format="pdf", pdf_standards="a-2b", pdf_tags=False, timestamp=0)
    assert isinstance(pdf, bytes)
    return pdf


def missing(characters: Sequence[str], preamble: str = "") -> set[str]:
    """Those that no font has, by bisection, since Typst stops at the first."""
    try:
        _pdf(_compiler(f"{preamble}\n#{string(' '.join(characters))}"))
    except typst.TypstError:
        half = len(characters) // 2
        return missing(characters[:half], preamble) | missing(characters[half:], preamble) if half else set(characters)
    return set()
