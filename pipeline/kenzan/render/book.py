"""The book as every writer sees it: one language, with numbers, references and marks already worked out.

Every `id` is unique in the edition and made of ASCII letters, digits, `.` and `-`. All TeX has its macros expanded.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from kenzan.check.report import Step
from kenzan.read import tree
from kenzan.read.tree import Code, CodeBlock, Document, LineBreak, Rule, Text
from kenzan.source import Diagnostic

__all__ = ["Code", "CodeBlock", "LineBreak", "Rule", "Text"]

SYMBOLS = {
    "proved": "●",
    "proved-small": "◐",
    "tested": "○",
    "given": "◇",
    "unchecked": "?",
    "doubtful": "!",
    "refuted": "×",
}
CONDITIONAL = "*"


class Place(NamedTuple):
    file: str
    line: int

    def warning(self, code: str, message: str, *hints: str) -> Diagnostic:
        return Diagnostic("warning", code, message, self.file, self.line, hints=hints)


class Target(NamedTuple):
    """Something to link to: the `slug` of its page, and its own id."""

    slug: str
    id: str


@dataclass(frozen=True)
class Mark:
    """The verdict on one step."""

    step: Step

    @property
    def conditional(self) -> bool:
        return bool(self.step.rests_on) and self.step.verdict in {"proved", "proved-small", "tested"}

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.step.verdict]


@dataclass(frozen=True)
class Math:
    tex: str
    place: Place
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Styled:
    style: Literal["emphasis", "strong", "strike", "footnote"]
    children: "Inlines"


@dataclass(frozen=True)
class Link:
    """To a `Target` in the book, or to an http, https or mailto address."""

    target: Target | str
    children: "Inlines"


@dataclass(frozen=True)
class Image:
    """A PNG, JPEG, GIF, WebP or SVG file inside the manual; `name` is its path from the manual's root."""

    path: Path
    name: str
    alt: str
    place: Place


Inline = Text | Code | LineBreak | Math | Styled | Link | Image
Inlines = tuple[Inline, ...]


@dataclass(frozen=True)
class Paragraph:
    children: Inlines
    place: Place
    continued: bool = False


@dataclass(frozen=True)
class Heading:
    """Levels count from 2: level 1 is the page's title."""

    level: int
    children: Inlines
    id: str
    place: Place


@dataclass(frozen=True)
class Container:
    """Of kind "quote", "item", or the word of an admonition."""

    kind: str
    children: "Blocks"
    title: Inlines = ()
    folded: bool = False


@dataclass(frozen=True)
class Listing:
    children: tuple[Container, ...]
    start: int | None


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[Inlines, ...], ...]
    alignments: tuple[str, ...]
    place: Place


@dataclass(frozen=True)
class Row:
    """`number` is plain text as printed, brackets included. `cites` are the numbers that stand in its cells as text."""

    cells: tuple[str, ...]
    place: Place
    id: str
    number: str = ""
    marks: tuple[Mark, ...] = ()
    cites: tuple[tuple[str, Target], ...] = ()


@dataclass(frozen=True)
class Display:
    """`columns` has an "l", "c" or "r" for each column; a row may have fewer cells than that."""

    rows: tuple[Row, ...]
    columns: str
    place: Place
    # A quoted equation, printed again at a `use` line.
    quoted: bool = False
    # Why the author left a row unchecked, as sentences to print below.
    notes: tuple[Inlines, ...] = ()


@dataclass(frozen=True)
class Notation:
    """A `given` block. Each item is one short phrase, such as "A ∈ ℝ^{N×N}, symmetric"."""

    items: tuple[Inlines, ...]
    place: Place


@dataclass(frozen=True)
class Correction:
    """An erratum. `label` is as in "Erratum 2"; `origin`, `kind` and `status` are in the edition's words."""

    id: str
    label: str
    origin: str
    kind: str
    printed: Inlines
    corrected: Inlines
    why: Inlines
    # Empty with `--no-check`.
    status: str
    refuted: bool
    counterexample: Inlines
    place: Place
    # The step that the counterexample is to, as it reads with the printed form put back.
    failing: Step | None = None


@dataclass(frozen=True)
class Figure:
    """A `figure` fence, with the document whose formulas it may plot."""

    fence: tree.Figure
    document: Document
    id: str
    # As in "Figure 5.33-1".
    label: str
    caption: Inlines
    place: Place


Block = Paragraph | Heading | CodeBlock | Rule | Container | Listing | Table | Display | Notation | Correction | Figure
Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Entry:
    """A page as the contents list it. `slug` is its path without a suffix."""

    kind: Literal["preface", "exercise", "page", "equations"]
    slug: str
    id: str
    # "5.29" and "Exercise 5.29", or both empty. The `name` that the author gave may be empty too.
    number: str
    label: str
    name: Inlines

    @property
    def title(self) -> Inlines:
        """Label and name together."""
        if not self.label:
            return self.name
        return (Text(self.label + ("  " if self.name else "")), *self.name)

    @property
    def target(self) -> Target:
        return Target(self.slug, self.id)


@dataclass(frozen=True)
class Chapter:
    """`title` is empty where the pages fall in no group."""

    title: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Page:
    """One source file. With no break between statement and solution, all of it is `body`."""

    entry: Entry
    place: Place
    statement: Blocks
    body: Blocks
    # Cosmetic errata, to be printed together after the body.
    minor: tuple[Correction, ...]
    # Every erratum, the minor ones last, and every step in source order.
    errata: tuple[Correction, ...]
    steps: tuple[Step, ...]
    diagnostics: tuple[Diagnostic, ...]

    def count(self, verdict: str) -> int:
        return sum(step.verdict == verdict for step in self.steps)


def walk(nodes: tuple[Block | Inline, ...]) -> Iterator[Block | Inline]:
    """Each node and all that is inside it, in reading order."""
    for node in nodes:
        yield node
        match node:
            case Container():
                yield from walk((*node.title, *node.children))
            case Paragraph() | Heading() | Listing() | Styled() | Link():
                yield from walk(node.children)
            case Table():
                yield from walk(tuple(inline for row in node.rows for cell in row for inline in cell))
            case Notation():
                yield from walk(tuple(inline for item in node.items for inline in item))
            case Correction():
                yield from walk((*node.printed, *node.corrected, *node.why, *node.counterexample))
