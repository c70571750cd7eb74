"""The parts of a document that the checker reads, in source order.

Every `text` is as long as its span, so character `i` of it stands at `span.start + i` in the file.
The prefixes of quotes and lists are blanked to spaces.
"""

from dataclasses import dataclass, field
from typing import Literal

from kenzan.source import Span


@dataclass(frozen=True)
class Given:
    """The lines inside a `given` fence."""

    text: str
    span: Span


@dataclass(frozen=True)
class Formula:
    """TeX without its `$` or `\\[` delimiters. An environment keeps its `\\begin` and `\\end`."""

    text: str
    span: Span
    display: bool
    language: str | None = None


@dataclass(frozen=True)
class Prose:
    """Running text between formulas."""

    text: str
    span: Span


@dataclass(frozen=True)
class Section:
    """A heading: equations being solved stop being assumed here."""

    span: Span


@dataclass(frozen=True)
class Erratum:
    """A correction to the display above it.

    A `value` erratum is replayed: `printed` is put back in place of `corrected`, and a step must then fail.
    The other kinds cannot be machine-checked, and may leave both fragments empty.
    """

    span: Span
    origin: Literal["book", "notes", "scrape"]
    printed: str
    corrected: str
    kind: Literal["value", "cosmetic", "notation", "reference", "wording", "argument", "gap"] = "value"
    why: dict[str, str] = field(default_factory=dict)


Passage = Given | Formula | Prose | Section | Erratum
