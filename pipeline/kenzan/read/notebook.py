"""The Markdown cells of a Jupyter notebook as one text, whose places are lines of the notebook's file."""

import json
import json.scanner
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kenzan.source import Diagnostic, InputError, Source, decode, normalize, read_bytes

MAX_NOTEBOOK_BYTES = 100_000_000


@dataclass(frozen=True)
class NotebookSource(Source):
    """`text` is not the file's text, so it must never be written back."""

    file_lines: tuple[int, ...] = ()

    def position(self, offset: int) -> tuple[int, int]:
        line, column = super().position(offset)
        return self.file_lines[line - 1], column


class _Placed(str):
    """A JSON string that knows where it stood."""

    offset: int


def _placed(text: str, offset: int, strict: bool) -> tuple[str, int]:
    value, end = json.decoder.scanstring(text, offset, strict)  # type: ignore[attr-defined]
    placed = _Placed(value)
    placed.offset = offset
    return placed, end


def load_notebook(path: Path) -> NotebookSource:
    file = Source(str(path), normalize(decode(read_bytes(path, MAX_NOTEBOOK_BYTES), str(path))))
    decoder: Any = json.JSONDecoder()
    decoder.parse_string = _placed
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    lines: list[tuple[str, int]] = []
    try:
        for cell in decoder.decode(file.text)["cells"]:
            if cell["cell_type"] == "markdown":
                _add_cell(lines, file, cell["source"] if isinstance(cell["source"], list) else [cell["source"]])
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        line = getattr(error, "lineno", 0)
        raise InputError(Diagnostic("error", "notebook", "this is not a Jupyter notebook", file.file, line)) from None
    texts, numbers = zip(*lines, ("", len(file.line_starts)), strict=True)
    return NotebookSource(file.file, "\n".join(texts), numbers)


def _add_cell(lines: list[tuple[str, int]], file: Source, pieces: list[_Placed]) -> None:
    """Pad with blank lines, so that in a notebook as Jupyter saves it each line keeps its number."""
    for at, piece in enumerate(pieces):
        number = file.position(piece.offset)[0]
        if not at:
            lines += [("", line) for line in range(len(lines) + 1, number)]
        lines += [(text, number) for text in normalize(piece).removesuffix("\n").split("\n")]
    if lines:
        lines.append(("", lines[-1][1]))
