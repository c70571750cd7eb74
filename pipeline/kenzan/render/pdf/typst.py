"""The book in Typst. All text is written as strings, and the functions are defined in `templates/typst/`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

from kenzan.render import book
from kenzan.render.book import Target
from kenzan.render.figures import typst as drawings
from kenzan.render.figures.drawing import Drawing, Label
from kenzan.render.mathml import mathml
from kenzan.render.pdf import parts, prose
from kenzan.render.pdf.parts import Aside, Block, Grid, Inlines, Line
from kenzan.render.pdf.typst_math import parse, string, to_typst
from kenzan.render.pdf.typst_width import MARGIN, width
from kenzan.render.pdf.writer import SetRow, Writer

# In ems: between two pairs of columns, and the most that a list or an aside takes from the line.
PAIR_GAP = 2
INDENT = 2.5
# In rows: a display that stays on one page, and a matrix that might not fit on one.
SHORT_DISPLAY = 3
TALL_MATRIX = 20
# In characters of source: an aside that stays on one page, and a paragraph that stays with the display below it.
SHORT_ASIDE = 1200
SHORT_PARAGRAPH = 400
# Typst refuses a longer one.
MAX_ADDRESS = 7000
STYLES = {"emphasis": "emph", "unbroken": "box"}
# The font would join these into dashes and quotation marks, as TeX does.
_LIGATURE = re.compile(r"(?<=([-'`<>,]))(?=\1)|(?<=[!?])(?=`)")
_LITERAL = re.compile(r'\\.|"[^"]*"')


@lru_cache(maxsize=20_000)
def formula(tex: str) -> str:
    """An inline formula. Raises `MathError`."""
    return to_typst(parse(mathml(tex)))


@lru_cache(maxsize=20_000)
def _cell(tex: str, column: int) -> tuple[str, float]:
    """Its Typst and its width. As in amsmath, an operator that opens a cell on the right has something before it."""
    root = parse(mathml("{}" * (column % 2) + tex, True))
    return to_typst(root), width(root)


class TypstWriter(Writer):
    JAPANESE_GAP = "#gap"
    LINE_BREAK = "#linebreak()"
    WORD_BREAK = "#box()"

    def string(self, text: str) -> str:
        return string(prose.printable(text, frozenset()))

    def escape(self, text: str) -> str:
        if not text:
            return ""
        quoted = _LIGATURE.sub('"#box()#"', string(text.replace("\n", " ")))
        return "#" + quoted.replace("\u2003", '"#h(1em)#"').replace("\u2002", ' "#h(.3em,weak:true)#"')

    def code(self, text: str) -> str:
        return f"#code[{self.text(text)}]"

    def styled(self, style: str, children: Inlines) -> str:
        return f"#{STYLES.get(style, style)}[{self.inlines(children)}]"

    def link(self, target: Target | str, body: str) -> str:
        if isinstance(target, Target):
            return f"#jump(<{target.id}>)[{body}]"
        return f"#website({string(target[:MAX_ADDRESS])})[{body}]"

    def anchor(self, name: str) -> str:
        return f"#[#metadata(0)<{name}>]" if name else ""

    def page_number(self, anchor: str) -> str:
        return f"#page-of(<{anchor}>)"

    def signs(self, signs: parts.Signs) -> str:
        return "".join(f'#verdict("{verdict}",{str(conditional).lower()})' for verdict, conditional in signs.marks)

    def image(self, path: Path, name: str) -> str:
        return f"#picture({string(name)})"

    def math(self, tex: str, long: bool) -> str:
        source = f"${formula(tex)}$"
        return f"#long-formula({source},{self.room:.2f})" if long else source

    def cell(self, tex: str, column: int, row: book.Row) -> str:
        source = _cell(tex, column)[0] if tex else ""
        for number, target in dict(row.cites).items():
            if number[0] in "(（":
                linked = f'"jump(#<{target.id}>,{string(number)})"'
                source = _LITERAL.sub(lambda text: text[0].replace(number, linked), source)  # noqa: B023
        return source

    def display(self, rows: Sequence[SetRow], centred: bool) -> str:
        """One of Typst's own equations if it surely fits beside its numbers; otherwise the template measures it."""
        widths = [[self._width(tex, at) for at, tex in enumerate(row.cells)] for row, _ in rows]
        columns = [max(column) for column in zip_longest(*widths, fillvalue=0.0)]
        total = sum(columns) + PAIR_GAP * ((len(columns) - 1) // 2)
        numbered = max(len(row.number) for row, _ in rows)
        room = self.line_ems - INDENT * self.indents
        spare = room - MARGIN * total - (0.55 * numbered + 1 if numbered else 0)
        has_ends = numbered or any(row.marks for row, _ in rows)
        tall = any(cell.count(";") > TALL_MATRIX for _, cells in rows for cell in cells)
        if spare < 0 or tall or (has_ends and centred and len(rows) > 1):
            lines = "".join(f"(({_measured(cells)},),{self._row_end(row)}),\n" for row, cells in rows)
            return f"#measured-rows({str(centred).lower()},\n{lines})"
        ends = (f"#end({self._row_end(row)})&&" if has_ends else "" for row, _ in rows)
        body = " \\\n".join(end + _aligned(cells) for end, (_, cells) in zip(ends, rows, strict=True))
        indent = min((room - 0.97 * total) / 2, spare)
        source = f"#rows({indent:.1f}em,end=>$ {body} $)" if has_ends else f"$ {body} $"
        return f"#over-pages[{source}]" if len(rows) > SHORT_DISPLAY else source

    def _width(self, tex: str, column: int) -> float:
        return _cell(prose.printable(tex, self.setbacks.characters), column)[1] if tex else 0.0

    def _row_end(self, row: book.Row) -> str:
        number = f"[{self.anchor(row.id)}{self.text(row.number)}]" if row.number else "none"
        return f"{number},[{self.signs(parts.signs(row.marks))}]" if row.marks else f"{number},none"

    def source_row(self, row: book.Row) -> str:
        return f"#source-row([{self.code(' & '.join(row.cells))}],{self._row_end(row)})"

    def stack(self, blocks: Sequence[tuple[Block, str]]) -> str:
        """The line that leads into a display stays on its page."""
        below = [block for block, _ in blocks[1:]] + [book.Rule()]
        return "\n\n".join(
            f"#lead-in[{source}]"
            if isinstance(block, book.Paragraph)
            and isinstance(following, book.Display | book.Notation)
            and len(source) < SHORT_PARAGRAPH
            else source
            for (block, source), following in zip(blocks, below, strict=False)
        )

    def paragraph(self, body: str) -> str:
        return body

    def line(self, line: Line) -> str:
        body = self.anchor(line.anchor) + self.inlines(line.children)
        return f"#field([{self.text(line.label)}])[{body}]" if line.label else f"#ragged[{body}]"

    def heading(self, heading: book.Heading) -> str:
        return f"#subsection({heading.level - 1})[{self.anchor(heading.id)}{self.inlines(heading.children)}]"

    def subhead(self, text: str) -> str:
        return f"#subhead[{self.text(text)}]"

    def aside(self, aside: Aside) -> str:
        with self.inside():
            title = f"[{self.anchor(aside.anchor)}{self.inlines(aside.title)}]" if aside.title else "none"
            body = self.blocks(aside.children)
        textual = all(isinstance(block, Line | book.Paragraph) for block in aside.children) and "#picture" not in body
        short = textual and len(body) < SHORT_ASIDE and len(aside.children) < 9 and self.room > 0.8
        return f'#aside("{aside.kind}",{title},{str(short).lower()})[\n{body}\n]'

    def listing(self, listing: book.Listing) -> str:
        with self.inside():
            items = "".join(f"[{self.blocks(item.children)}],\n" for item in listing.children)
        return f"#list(\n{items})" if listing.start is None else f"#enum(start:{listing.start},\n{items})"

    def grid(self, grid: Grid) -> str:
        columns = "".join(f"{share:.3f}fr," if share else "auto," for share in grid.shares)
        head, *rows = ("".join(f"[{cell}]," for cell in row) for row in self.cells(grid))
        head = head if any(grid.rows[0]) else ""
        return "\n".join((f"#ruled(({columns}),({','.join(grid.alignments)},),({head}),", *rows, ")"))

    def code_block(self, lines: Sequence[str]) -> str:
        return "#listing(\n" + "".join(f"[{self.code(line or ' ')}],\n" for line in lines) + ")"

    def rule(self) -> str:
        return "#parting"

    def figure(self, drawing: Drawing, lettering: Callable[[Label], str], caption: str, anchor: str) -> str:
        panels = "".join(f"{drawings.panel(panel, lettering)},\n" for panel in drawing.panels)
        return f"#diagram([{self.anchor(anchor)}],[{caption}],\n{panels})"


def _measured(cells: Sequence[str]) -> str:
    return ",".join(f"$display({cell})$" if cell else "none" for cell in cells)


def _aligned(cells: Sequence[str]) -> str:
    return "".join(("&" if at % 2 else f"&#h({PAIR_GAP}em)" if at else "") + cell for at, cell in enumerate(cells))
