"""Source files, places in them, and what we have to say about those places."""

import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple


class Span(NamedTuple):
    """Offsets into `Source.text`; `end` is exclusive."""

    start: int
    end: int


@dataclass(frozen=True)
class Diagnostic:
    """One message about one place. Line 0 means the whole file."""

    severity: Literal["error", "warning", "note"]
    code: str
    message: str
    file: str = ""
    line: int = 0
    column: int = 0
    length: int = 0
    hints: tuple[str, ...] = ()
    related: tuple["Diagnostic", ...] = ()


class InputError(Exception):
    """Input that cannot be used at all. The command line prints it and exits with status 2."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

    def __str__(self) -> str:
        fault = self.diagnostic
        return ":".join(str(part) for part in (fault.file, fault.line) if part) + f": {fault.message}"


@dataclass(frozen=True)
class Source:
    """A text and the name that messages call it by."""

    file: str
    text: str

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))][:-1]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, counting from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def diagnostic(
        self, severity: Literal["error", "warning", "note"], code: str, message: str, span: Span, *hints: str
    ) -> Diagnostic:
        return Diagnostic(severity, code, message, self.file, *self.position(span.start), span.end - span.start, hints)


MAX_SOURCE_BYTES = 8_000_000


def decode(data: bytes, file: str) -> str:
    """UTF-8 bytes as text, with nothing else changed."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        hints = ("save it as UTF-8",)
        raise InputError(Diagnostic("error", "encoding", "the file is not UTF-8", file, line, hints=hints)) from None


def read_bytes(path: Path, limit: int = MAX_SOURCE_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(Diagnostic("error", "file", f"cannot read it: {error.strerror}", str(path))) from None
    if len(data) > limit:
        raise InputError(Diagnostic("error", "limit", f"the file is over the limit of {limit:,} bytes", str(path)))
    return data


def normalize(text: str) -> str:
    """Text with no BOM, Unix line ends and composed characters."""
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def load(path: Path) -> Source:
    return Source(str(path), normalize(decode(read_bytes(path), str(path))))
