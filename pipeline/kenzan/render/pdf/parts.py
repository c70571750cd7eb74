"""The printed book as a run of parts, made of the few kinds of block that both engines draw."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kenzan.render import book
from kenzan.render.book import Place, Target, Text
from kenzan.render.edition import Edition
from kenzan.render.outline import plain

# An erratum's two forms share a line if neither prints more characters than this.
SHORT_QUOTATION = 20


@dataclass(frozen=True)
class Run:
    """A few words in one of the book's own styles, which the templates define."""

    style: Literal["faint", "headword", "unbroken"]
    children: "Inlines"


@dataclass(frozen=True)
class Signs:
    """Marks in running text, each as its verdict and whether it is conditional."""

    marks: tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class PageNumber:
    target: Target


Inline = book.Inline | Run | Signs | PageNumber
Inlines = Sequence[Inline]


@dataclass(frozen=True)
class Line:
    """A paragraph that is not justified. With a `label`, it hangs from that."""

    children: Inlines
    place: Place
    label: str = ""
    anchor: str = ""


@dataclass(frozen=True)
class Aside:
    """Blocks beside a bar."""

    kind: Literal["statement", "notation", "erratum", "remark"]
    title: Inlines
    children: "Blocks"
    anchor: str = ""


@dataclass(frozen=True)
class Subhead:
    text: str


@dataclass(frozen=True)
class Grid:
    """A table whose first row is its head. `shares` of the line go to columns that wrap; 0 is a natural width."""

    rows: Sequence[Sequence[Inlines]]
    alignments: Sequence[str]
    shares: Sequence[float]
    place: Place


Block = book.Block | Line | Aside | Subhead | Grid
Blocks = Sequence[Block]


@dataclass(frozen=True)
class Part:
    """A chapter opens a page and a section runs on. `depth` is its level among the bookmarks."""

    kind: Literal["chapter", "section"]
    id: str
    label: str
    name: book.Inlines
    blocks: Blocks = ()
    depth: int = 1


def signs(marks: Iterable[book.Mark]) -> Signs:
    return Signs(tuple((mark.step.verdict, mark.conditional) for mark in marks))


def joined(phrases: Iterable[Inlines], separator: str) -> Inlines:
    return [inline for phrase in phrases if phrase for inline in (Text(separator), *phrase)][1:]


def body(edition: Edition, after_preface: Blocks) -> list[Part]:
    """The preface, the chapters with their pages, and the quoted equations."""
    openers = {chapter.entries[0].id: (number, chapter) for number, chapter in enumerate(edition.chapters, 1)}
    parts, depth = [], 1
    for page in edition.pages:
        entry, blocks = page.entry, tuple(_page(page, edition.words))
        if entry.id in openers:
            number, chapter = openers[entry.id]
            depth = 2 if chapter.title else 1
            label, _, name = chapter.title.rpartition("  ")
            parts += [Part("chapter", f"chapter:{number}", label, (Text(name),))] if chapter.title else []
        if entry.kind == "preface":
            parts.append(Part("chapter", entry.id, "", entry.name, (*blocks, *after_preface)))
        elif entry.kind == "equations":
            parts.append(Part("chapter", entry.id, "", entry.name, blocks))
        else:
            parts.append(Part("section", entry.id, entry.label, entry.name, blocks, depth))
    return parts


def _page(page: book.Page, words: Mapping[str, str]) -> Iterator[Block]:
    if page.statement:
        yield Aside("statement", (Text(words["statement"]),), page.statement)
        yield Subhead(words["solution"])
    yield from page.body
    if page.minor:
        yield Aside("erratum", (Text(words["minor"]),), [_minor(erratum, words) for erratum in page.minor])


def change(erratum: book.Correction) -> Inlines:
    return joined((erratum.printed, _kept_together(erratum.corrected)), "\u2002→\u2002")


def _minor(erratum: book.Correction, words: Mapping[str, str]) -> Line:
    heading = Run("faint", (Text(f"{erratum.label}{words['separator']}{erratum.origin}"),))
    return Line(joined(((heading,), change(erratum), erratum.why), "\u2003"), erratum.place, anchor=erratum.id)


def notation(block: book.Notation, words: Mapping[str, str]) -> Aside:
    heading = (Run("faint", (Text(words["notation"]),)), Text("\u2003"))
    return Aside("notation", (), [Line([*heading, *joined(map(_kept_together, block.items), ";\u2002")], block.place)])


def _kept_together(phrase: book.Inlines) -> Inlines:
    return [Run("unbroken", (part,)) if isinstance(part, book.Math) and len(part.tex) < 50 else part for part in phrase]


def _full_size(quotation: book.Inlines) -> Inlines:
    """A lone formula in the style that it has in its display."""
    match quotation:
        case [book.Math() as math]:
            return [replace(math, tex=rf"\displaystyle {math.tex}")]
    return quotation


def correction(erratum: book.Correction, words: Mapping[str, str]) -> Aside:
    facts = words["separator"].join(filter(None, (erratum.origin, erratum.kind, erratum.status)))
    fields = {
        "printed": _full_size(erratum.printed),
        "corrected": _full_size(erratum.corrected),
        "why": erratum.why,
        "counterexample": erratum.counterexample,
    }
    if all(0 < len(plain(side)) <= SHORT_QUOTATION for side in (erratum.printed, erratum.corrected)):
        label = Run("faint", (Text(f"\u2003\u2003{words['corrected']}\u2003"),))
        fields["printed"] = (*fields["printed"], Run("unbroken", (label, *fields.pop("corrected"))))
    lines = [Line(value, erratum.place, words[name]) for name, value in fields.items() if value]
    return Aside("erratum", (Text(erratum.label + "\u2003"), Run("faint", (Text(facts),))), lines, erratum.id)


def paired(display: book.Display) -> list[book.Row]:
    """The rows, each with one centred cell or with cells that are set flush right and flush left in turn."""

    def cells(row: book.Row, first: bool) -> tuple[str, ...]:
        if display.columns == "l":
            return "", ("" if first else r"\qquad ") + row.cells[0]
        if not display.columns.startswith("rc") or len(row.cells) < 3:
            return row.cells
        left, relation, *right = row.cells
        return left, (relation or r"\quad {}") + " " + r" \quad ".join(right)

    return [replace(row, cells=cells(row, at == 0)) for at, row in enumerate(display.rows)]
