"""The document tree: the one place where input formats and output formats meet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from kenzan.read.passages import Erratum, Formula, Given, Passage
from kenzan.source import Diagnostic, Source, Span
from kenzan.tex.macros import Macro


@dataclass(frozen=True)
class Text:
    """Plain text. A line end in it is a soft break."""

    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class LineBreak:
    pass


@dataclass(frozen=True)
class Styled:
    style: Literal["emphasis", "strong", "strike", "footnote"]
    children: "tuple[Inline, ...]"


@dataclass(frozen=True)
class Link:
    target: str
    children: "tuple[Inline, ...]"


@dataclass(frozen=True)
class Image:
    target: str
    alt: str


Inline = Text | Code | LineBreak | Styled | Link | Image | Formula


@dataclass(frozen=True)
class Paragraph:
    """`continued` is true for text that follows a display with no blank line."""

    children: tuple[Inline, ...]
    span: Span
    language: str | None = None
    continued: bool = False


@dataclass(frozen=True)
class Heading:
    level: int
    children: tuple[Inline, ...]
    span: Span
    language: str | None = None


@dataclass(frozen=True)
class CodeBlock:
    text: str
    syntax: str


@dataclass(frozen=True)
class Figure:
    """The lines inside a `figure` fence; like a passage, `text` is as long as `span`."""

    text: str
    span: Span


@dataclass(frozen=True)
class Rule:
    """A thematic break. In an exercise, the first one parts the statement from the solution."""


@dataclass(frozen=True)
class Container:
    """A quotation, a list item, or an admonition whose `kind` is the author's word for it ("note")."""

    kind: str
    children: "tuple[Block, ...]"
    title: tuple[Inline, ...] = ()
    folded: bool = False


@dataclass(frozen=True)
class Listing:
    """A list of containers of kind "item"; `start` is None for bullets."""

    children: tuple[Container, ...]
    start: int | None


@dataclass(frozen=True)
class Table:
    """The first row is the head. Each alignment is "left", "center" or "right"."""

    rows: tuple[tuple[tuple[Inline, ...], ...], ...]
    alignments: tuple[str, ...]
    span: Span


Block = Paragraph | Heading | CodeBlock | Figure | Rule | Container | Listing | Table | Formula | Given | Erratum


@dataclass(frozen=True)
class Document:
    """One file, read. Every scalar in `meta` is a string, so that exercise 5.30 keeps its zero."""

    source: Source
    passages: tuple[Passage, ...]
    macros: Mapping[str, Macro]
    meta: Mapping[str, object] = field(default_factory=dict)
    diagnostics: tuple[Diagnostic, ...] = ()
    blocks: tuple[Block, ...] = ()


def walk(nodes: tuple[Block | Inline, ...]) -> Iterator[Block | Inline]:
    """Each node and all that is inside it, in source order."""
    for node in nodes:
        yield node
        if isinstance(node, Container):
            yield from walk(node.title)
        if isinstance(node, Table):
            yield from walk(tuple(inline for row in node.rows for cell in row for inline in cell))
        elif isinstance(node, Paragraph | Heading | Container | Listing | Styled | Link):
            yield from walk(node.children)
