"""The book in Typst. All text is written as strings, and the functions are defined in `templates/typst/`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from kenzan.render import book
from kenzan.render.book import Target
from kenzan.render.figures import typst as drawings
from kenzan.render.figures.drawing import Drawing, Label
from kenzan.render.mathml import mathml
from kenzan.render.pdf import parts, prose
from kenzan.render.pdf.parts import Aside, Block, Grid, Inlines, Line
from kenzan.render.pdf.typst_math import string, to_typst
from kenzan.render.pdf.writer import SetRow, Writer

STYLES = {"emphasis": "emph"}
# The font would join these into dashes and quotation marks, as TeX does.
_LIGATURE = re.compile(r"(?<=([-'`<>,]))(?=\1)|(?<=[!?])(?=`)")
_LITERAL = re.compile(r'\\.|"[^"]*"')


@lru_cache(maxsize=20_000)
def formula(tex: str, display: bool = False) -> str:
    """Raises `MathError`."""
    return to_typst(mathml(tex, display)) or '""'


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
        return (
            f"#jump(<{target.id}>)[{body}]" if isinstance(target, Target) else f"#jump({string(target[:7000])})[{body}]"
        )

    def anchor(self, name: str) -> str:
        return f"#[#metadata(0)<{name}>]" if name else ""

    def page_number(self, anchor: str) -> str:
        return f"#page-of(<{anchor}>)"

    def signs(self, signs: parts.Signs) -> str:
        return "".join(f'#verdict("{verdict}",{str(conditional).lower()})' for verdict, conditional in signs.marks)

    def image(self, path: Path, name: str) -> str:
        return f"#picture({string(name)})"

    def math(self, tex: str, long: bool) -> str:
        source = f"${formula(tex).strip()}$"
        return f"#long-formula({source},{self.room:.2f})" if long else source

    def cell(self, tex: str, column: int, row: book.Row) -> str:
        """As in amsmath, an operator that opens a cell on the right has something before it."""
        if not tex:
            return "none"
        source = formula("{}" + tex if column % 2 else tex, True)
        for number, target in dict(row.cites).items():
            if number[0] in "(（":
                linked = f'"jump(#<{target.id}>,{string(number)})"'
                source = _LITERAL.sub(lambda text: text[0].replace(number, linked), source)  # noqa: B023
        return f"$display({source})$"

    def display(self, rows: Sequence[SetRow], centred: bool) -> str:
        lines = "".join(f"(({','.join(cells)},),{self._row_end(row)}),\n" for row, cells in rows)
        return f"#rows({str(centred).lower()},\n{lines})"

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
            if isinstance(block, book.Paragraph) and isinstance(following, book.Display) and len(source) < 400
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
            return f'#aside("{aside.kind}",{title})[\n{self.blocks(aside.children)}\n]'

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
