"""One walk through the book for both engines, which remembers where each piece came from."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import ClassVar, NamedTuple

from kenzan.render import book, figures
from kenzan.render.book import Place, Target, Text
from kenzan.render.edition import Edition
from kenzan.render.figures.drawing import Drawing
from kenzan.render.mathml import MathError
from kenzan.render.outline import plain
from kenzan.render.pdf import parts, prose
from kenzan.render.pdf.paper import EM, PAPERS
from kenzan.render.pdf.parts import Aside, Block, Blocks, Grid, Inline, Inlines, Line
from kenzan.source import Diagnostic

# Lists and asides are indented this many times at most, so that there is always a line left to write on.
MAX_INDENTS = 8
# About as many letters as a line holds. A formula with fewer characters than this cannot be too wide.
LINE_LETTERS = 80
_TRACE = re.compile("\ufdd0([0-9]+)\ufdd1")
_FIGURE = re.compile("\ufdd3([0-9]+)\ufdd1")


class Piece(NamedTuple):
    """Something that an engine may fail on: a formula's TeX or a picture's name. Plain text has no `content`."""

    place: Place
    content: str = ""


@dataclass
class Setbacks:
    """What earlier attempts showed that the engine cannot print."""

    pieces: dict[Piece, str] = field(default_factory=dict)
    characters: set[str] = field(default_factory=set)


class SetRow(NamedTuple):
    """A row, and its cells in the engine's language."""

    row: book.Row
    cells: list[str]


class Writer(ABC):
    """Writes one draft of an edition in an engine's language."""

    def __init__(self, edition: Edition, setbacks: Setbacks) -> None:
        self.edition = edition
        self.words = edition.words
        self.setbacks = setbacks
        self.diagnostics: list[Diagnostic] = []
        self.files: dict[str, Path] = {}
        # Each piece that the engine might fail on, as a block that can be tried by itself.
        self.suspects: dict[Piece, Block] = {}
        self.pieces: list[Piece] = []
        self.figures: list[tuple[book.Figure, str]] = []
        paper = PAPERS[edition.paper]
        self.line_ems = (paper.width - 2 * paper.side) / EM
        self.indents = 0
        # The share of the page's width that the present line has.
        self.room = 1.0

    def finish(self, traced: str) -> tuple[str, list[Piece]]:
        """The engine's source, and for each of its lines, counting from 1, the last piece that began by then."""
        first, *rest = _TRACE.split(_FIGURE.sub(lambda found: self._drawn(*self.figures[int(found[1])]), traced))
        lines = [Piece(Place("", 0))] * (first.count("\n") + 2)
        for number, text in zip(rest[::2], rest[1::2], strict=True):
            lines[-1:] = [self.pieces[int(number)]] * (1 + text.count("\n"))
        return first + "".join(rest[1::2]), lines

    def traced(self, piece: Piece, source: str) -> str:
        self.pieces.append(piece)
        return f"\ufdd0{len(self.pieces) - 1}\ufdd1{source}"

    @contextmanager
    def inside(self, share: float = 0.95) -> Iterator[None]:
        outer = self.room
        self.indents, self.room = self.indents + 1, outer * share
        yield
        self.indents, self.room = self.indents - 1, outer

    def blocks(self, blocks: Blocks) -> str:
        return self.stack([(block, self.block(block)) for block in blocks])

    def block(self, block: Block) -> str:
        match block:
            case book.Paragraph():
                return self.traced(Piece(block.place), self.paragraph(self.inlines(block.children)))
            case Line():
                return self.traced(Piece(block.place), self.line(block))
            case book.Display():
                return self._display(block)
            case book.Notation():
                return self.block(parts.notation(block, self.words))
            case book.Correction():
                return self.block(parts.correction(block, self.words))
            case book.Container():
                return self.block(Aside("remark", block.title, block.children))
            case Aside() | book.Listing() if self.indents >= MAX_INDENTS:
                return self.blocks(list(_flattened(block)))
            case Aside():
                return self.aside(block)
            case book.Listing():
                return self.listing(block)
            case book.Heading():
                return self.traced(Piece(block.place), self.heading(block))
            case parts.Subhead():
                return self.subhead(block.text)
            case book.Table():
                return self.block(Grid(block.rows, block.alignments, _shares(block, self.room), block.place))
            case Grid():
                return self.traced(Piece(block.place), self.grid(block))
            case book.Figure():
                return self._figure(block)
            case book.CodeBlock():
                return self.code_block(block.text.expandtabs(4).rstrip("\n").split("\n"))
            case book.Rule():
                return self.rule()

    def cells(self, grid: Grid) -> Iterator[list[str]]:
        for row in grid.rows:
            cells = []
            for cell, share in zip(row, grid.shares, strict=False):
                with self.inside(share or 1):
                    cells.append(self.inlines(cell))
            yield cells + [""] * (len(grid.shares) - len(cells))

    def _display(self, display: book.Display) -> str:
        """A row that cannot be typeset is shown as its source, between the rows that can."""
        done, centred = [], display.columns == "c"
        rows = [(row, self._row(row, centred)) for row in parts.paired(display)]
        for failed, group in groupby(rows, lambda pair: pair[1] is None):
            run = [SetRow(row, cells or []) for row, cells in group]
            if failed:
                done += [self.source_row(row) for row, _ in run]
            else:
                done.append(self.traced(_piece_of(run[0].row), self.display(run, centred)))
        notes = [self.block(Line((parts.Run("faint", note),), display.place)) for note in display.notes]
        return "\n".join(done + notes)

    def _row(self, row: book.Row, centred: bool) -> list[str] | None:
        piece = _piece_of(row)
        self.suspects[piece] = book.Display((row,), "c" if centred else "rl", row.place)
        cells = [self._typeset(piece, tex, partial(self.cell, column=at, row=row)) for at, tex in enumerate(row.cells)]
        return None if None in cells else [cell or "" for cell in cells]

    def _typeset(self, piece: Piece, tex: str, convert: Callable[[str], str]) -> str | None:
        try:
            if piece in self.setbacks.pieces:
                raise MathError(self.setbacks.pieces[piece])
            return convert(prose.printable(tex, self.setbacks.characters))
        except MathError as error:
            self.diagnostics.append(error.warning(piece.place))
            return None

    def _figure(self, figure: book.Figure) -> str:
        """A stand-in, which `finish` replaces. That leaves the longest time for the figure to be drawn elsewhere."""
        caption = self.inlines((parts.Run("headword", (Text(figure.label),)), Text("\u2003"), *figure.caption))
        self.figures.append((figure, caption))
        return self.traced(Piece(figure.place), f"\ufdd3{len(self.figures) - 1}\ufdd1")

    def _drawn(self, figure: book.Figure, caption: str) -> str:
        drawing = figures.draw(figure.fence, figure.document, self.edition.manual)
        if isinstance(drawing, Diagnostic):
            self.diagnostics.append(drawing)
            source = self.block(book.CodeBlock(figure.fence.text, ""))
            return f"{source}\n\n{self.anchor(figure.id)}{caption}"

        def lettering(label: figures.Label) -> str:
            return self.inlines(figures.lettering(label, self.edition.language, figure.place))

        return self.figure(drawing, lettering, caption, figure.id)

    def inlines(self, inlines: Inlines) -> str:
        done = []
        for before, inline, after in zip((None, *inlines), inlines, (*inlines[1:], None), strict=False):
            if isinstance(inline, Text):
                text = prose.running(inline.text)
                done.append(self.beside_maths(text, isinstance(before, book.Math), isinstance(after, book.Math)))
            else:
                done.append(self.inline(inline))
        return "".join(done)

    def beside_maths(self, text: str, opens: bool, closes: bool) -> str:
        """Japanese is parted from a formula by a quarter of an em, whether or not the author typed a space."""
        text, before, after = prose.against_maths(text, opens, closes)
        return self.JAPANESE_GAP * before + self.text(text) + self.JAPANESE_GAP * after

    def inline(self, inline: Inline) -> str:
        match inline:
            case Text():
                return self.text(inline.text)
            case book.Math():
                return self._math(inline)
            case book.Code():
                return self.code(inline.text)
            case book.Styled() | parts.Run():
                return self.styled(inline.style, inline.children)
            case book.Link():
                return self.link(inline.target, self.inlines(inline.children))
            case book.Image():
                return self._image(inline)
            case parts.Signs():
                return self.signs(inline)
            case parts.PageNumber():
                return self.page_number(inline.target.id)
            case book.LineBreak():
                return self.LINE_BREAK

    def _math(self, math: book.Math) -> str:
        piece, long = Piece(math.place, math.tex), len(math.tex) > LINE_LETTERS * self.room
        self.suspects[piece] = book.Paragraph((math,), math.place)
        source = self._typeset(piece, math.tex, lambda tex: self.math(tex, long))
        shown = self.code(math.tex) if source is None else self.traced(piece, source)
        return shown + self.signs(parts.signs(math.marks)) if math.marks else shown

    def _image(self, image: book.Image) -> str:
        piece = Piece(image.place, image.name)
        name = f"picture-{prose.checksum(image.name)}{image.path.suffix.lower()}"
        source = None if piece in self.setbacks.pieces else self.image(image.path, name)
        if source is None:
            reason = self.setbacks.pieces.get(piece, "LaTeX takes PNG and JPEG alone")
            self.diagnostics.append(image.place.warning("picture", f"cannot print `{image.name}`: {reason}"))
            return self.text(f"[{image.alt or image.name}]")
        self.files[name] = image.path
        self.suspects[piece] = book.Paragraph((image,), image.place)
        return self.traced(piece, source)

    def text(self, text: str) -> str:
        words = prose.breakable(prose.printable(text, self.setbacks.characters))
        return self.WORD_BREAK.join(map(self.escape, words))

    def title(self, part: parts.Part) -> str:
        return self.inlines(parts.joined(((Text(part.label),) if part.label else (), part.name), "\u2003"))

    # What each engine writes for each kind of thing. Arguments that are strings are in its language already.

    JAPANESE_GAP: ClassVar[str]
    LINE_BREAK: ClassVar[str]
    WORD_BREAK: ClassVar[str]

    @abstractmethod
    def escape(self, text: str) -> str: ...
    @abstractmethod
    def code(self, text: str) -> str: ...
    @abstractmethod
    def styled(self, style: str, children: Inlines) -> str: ...
    @abstractmethod
    def link(self, target: Target | str, body: str) -> str: ...
    @abstractmethod
    def anchor(self, name: str) -> str: ...
    @abstractmethod
    def page_number(self, anchor: str) -> str: ...
    @abstractmethod
    def signs(self, signs: parts.Signs) -> str: ...
    @abstractmethod
    def image(self, path: Path, name: str) -> str | None: ...
    @abstractmethod
    def math(self, tex: str, long: bool) -> str: ...
    @abstractmethod
    def cell(self, tex: str, column: int, row: book.Row) -> str: ...
    @abstractmethod
    def display(self, rows: Sequence[SetRow], centred: bool) -> str: ...
    @abstractmethod
    def source_row(self, row: book.Row) -> str: ...
    @abstractmethod
    def stack(self, blocks: Sequence[tuple[Block, str]]) -> str: ...
    @abstractmethod
    def paragraph(self, body: str) -> str: ...
    @abstractmethod
    def line(self, line: Line) -> str: ...
    @abstractmethod
    def heading(self, heading: book.Heading) -> str: ...
    @abstractmethod
    def subhead(self, text: str) -> str: ...
    @abstractmethod
    def aside(self, aside: Aside) -> str: ...
    @abstractmethod
    def listing(self, listing: book.Listing) -> str: ...
    @abstractmethod
    def grid(self, grid: Grid) -> str: ...
    @abstractmethod
    def code_block(self, lines: Sequence[str]) -> str: ...
    @abstractmethod
    def rule(self) -> str: ...
    @abstractmethod
    def figure(self, drawing: Drawing, lettering: Callable[[figures.Label], str], caption: str, anchor: str) -> str: ...


def _piece_of(row: book.Row) -> Piece:
    return Piece(row.place, " & ".join(row.cells))


def _flattened(block: Aside | book.Listing) -> Iterator[Block]:
    if isinstance(block, book.Listing):
        yield from (child for item in block.children for child in item.children)
    else:
        yield Line(block.title, Place("", 0), anchor=block.anchor)
        yield from block.children


def _shares(table: book.Table, room: float) -> list[float]:
    """Natural widths if the table fits by a count of its letters; else each column's share, the wide ones yielding."""

    def letters(cell: book.Inlines) -> int:
        return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in plain(cell))

    widths = [
        3 + max((letters(row[at]) for row in table.rows if at < len(row)), default=0)
        for at in range(len(table.alignments))
    ]
    if sum(widths) <= LINE_LETTERS * room:
        return [0] * len(widths)
    weights = [min(width, LINE_LETTERS) ** 0.7 for width in widths]
    return [weight / sum(weights) for weight in weights]
