"""The book in LaTeX. The commands written here are defined in `templates/latex/`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from pylatex import LongTable, NoEscape, Tabular

from kenzan.render import book
from kenzan.render.book import Target, Text
from kenzan.render.figures import latex as drawings
from kenzan.render.figures.drawing import Drawing, Label
from kenzan.render.mathml import mathml
from kenzan.render.pdf import parts, prose
from kenzan.render.pdf.latex_math import LONG_BRACKET, breakable, safe_formula
from kenzan.render.pdf.latex_text import escape
from kenzan.render.pdf.parts import Aside, Block, Grid, Inlines, Line
from kenzan.render.pdf.pictures import pixels
from kenzan.render.pdf.writer import SetRow, Writer

SHORT_TABLE = 10
STYLES = {"emphasis": "emph", "strong": "textbf", "faint": "faint", "headword": "headword", "unbroken": "mbox"}
_TEXT_GROUP = re.compile(r"\\text\{[^{}]*\}")
# TeX reads a line end as a space, but as nothing after Japanese.
_FOLD = re.compile(r"(.{90,}?[!-\[\]-~]) (?=\S)|(.{40,}?[。．])(?=\w)")


class LatexWriter(Writer):
    JAPANESE_GAP = ""  # upTeX's own \xkanjiskip.
    LINE_BREAK = "\\lineend\n"
    WORD_BREAK = r"\allowbreak{}"

    footnotes = 0
    # Footnotes whose marks are inside a box, from which TeX would not let them out.
    held: tuple[str, ...] = ()

    def escape(self, text: str) -> str:
        return escape(text)

    def code(self, text: str) -> str:
        return r"\code{" + re.sub(r"(?<= ) |^ ", "~", self.text(text.replace("\n", " "))) + "}"

    def styled(self, style: str, children: Inlines) -> str:
        if style == "footnote":
            self.footnotes = number = self.footnotes + 1
            note = f"[{number}]{{{self.inlines(children)}}}"
            self.held += (r"\footnotetext" + note,) * bool(self.indents)
            return rf"\footnotemark[{number}]" if self.indents else r"\footnote" + note
        if style == "strike":
            words = (word for child in children for word in _words(child))
            return r"\allowbreak".join(rf"\struck{{{self.inline(word)}}}" for word in words)
        return f"\\{STYLES[style]}{{{self.inlines(children)}}}"

    def link(self, target: Target | str, body: str) -> str:
        if isinstance(target, Target):
            return rf"\jump{{{target.id}}}{{{body}}}"
        address = quote(target, safe="%/:?=&#@+,;!*$")
        # Octal escapes of a PDF string stand for the characters that TeX would not pass on.
        address = re.sub("[%#&$~]", lambda sign: rf"\octal{ord(sign[0]):03o}", address)
        return rf"\website{{{address}}}{{{body}}}"

    def anchor(self, name: str) -> str:
        return rf"\anchor{{{name}}}" if name else ""

    def page_number(self, anchor: str) -> str:
        return rf"\jump{{{anchor}}}{{\pageref{{{anchor}}}}}"

    def signs(self, signs: parts.Signs) -> str:
        return "".join(f"\\verdict{'*' * conditional}{{{verdict}}}" for verdict, conditional in signs.marks)

    def image(self, path: Path, name: str) -> str | None:
        size = pixels(path)
        return size and rf"\bitmap{{{name}}}{{{size[0]}}}{{{size[1]}}}"

    def math(self, tex: str, long: bool) -> str:
        formula = _formula(tex) or "{}"
        return rf"\longformula{{{formula}}}" if long else f"${formula}$"

    def cell(self, tex: str, column: int, row: book.Row) -> str:
        formula = _formula(tex).replace(" \\\\ ", " \\\\\n    ")
        for number, target in dict(row.cites).items():
            if number[0] in "(（":
                linked = self.link(target, escape(number))
                formula = _TEXT_GROUP.sub(lambda text: text[0].replace(escape(number), linked), formula)  # noqa: B023
        # After `\\`, these would be read as its options.
        return "{}" + formula if formula.startswith(("[", "*")) and not column else formula

    def display(self, rows: Sequence[SetRow], centred: bool) -> str:
        lines = " \\\\\n".join("  " + " & ".join(cells).strip() + self._row_end(row) for row, cells in rows)
        return f"\\begin{{display}}{{{'gather' if centred else 'align'}}}\n{lines}\n\\end{{display}}"

    def _row_end(self, row: book.Row) -> str:
        number, marks = self.text(row.number), self.signs(parts.signs(row.marks))
        anchor = f"[{row.id}]" if number else ""
        return rf" \rowend{anchor}{{{number}}}{{{marks}}}" if number or marks else ""

    def source_row(self, row: book.Row) -> str:
        return rf"\sourcerow{{{self.code(' & '.join(row.cells))}}}{{{self._row_end(row).strip()}}}"

    def stack(self, blocks: Sequence[tuple[Block, str]]) -> str:
        """A display belongs to the paragraph above it, and so does the text that runs on below."""
        done, above = [], None
        for block, source in blocks:
            attached = isinstance(block, book.Display) and isinstance(above, book.Paragraph)
            runs_on = isinstance(block, book.Paragraph) and block.continued and isinstance(above, book.Display)
            done += ["\n" if attached or runs_on else "\n\n", source]
            above = block
        return "".join(done[1:])

    def block(self, block: Block) -> str:
        source = super().block(block)
        if not self.indents:
            source, self.held = "\n".join((source, *self.held)), ()
        return source

    def paragraph(self, body: str) -> str:
        return _FOLD.sub(r"\1\2\n", body) if len(body) > 60 else body

    def line(self, line: Line) -> str:
        body = self.paragraph(self.anchor(line.anchor) + self.inlines(line.children))
        return rf"\field{{{self.text(line.label)}}}{{{body}}}" if line.label else rf"\ragged{{{body}}}"

    def heading(self, heading: book.Heading) -> str:
        with self.inside(1):
            title = self.inlines(heading.children)
        return f"\\{'sub' * min(2, heading.level - 1)}section*{{{self.anchor(heading.id)}{title}}}"

    def subhead(self, text: str) -> str:
        return rf"\subhead{{{self.text(text)}}}"

    def aside(self, aside: Aside) -> str:
        with self.inside():
            title, body = self.anchor(aside.anchor) + self.inlines(aside.title), self.blocks(aside.children)
        return f"\\begin{{aside}}{{{aside.kind}}}{{{title}}}\n{body}\n\\end{{aside}}"

    def listing(self, listing: book.Listing) -> str:
        items = []
        with self.inside():
            for at, item in enumerate(listing.children):
                label = r"$\bullet$" if listing.start is None else f"{listing.start + at}."
                items.append(rf"\item[{label}] {self.blocks(item.children)}")
        return "\n".join((r"\begin{items}", *items, r"\end{items}"))

    def grid(self, grid: Grid) -> str:
        """A short table is kept on one page, and so is one inside an aside or a list."""
        head, *rows = self.cells(grid)
        short = len(rows) <= SHORT_TABLE and sum(len(cell) for row in rows for cell in row) <= 150 * SHORT_TABLE
        boxed = short or self.indents
        columns = "".join(
            f"{side[0].upper()}{{{share:.3f}}}" if share else side[0]
            for side, share in zip(grid.alignments, grid.shares, strict=True)
        )
        table = (Tabular if boxed else LongTable)(columns, width=len(grid.shares))
        table.append(NoEscape(r"\toprule"))
        if any(head):
            table.add_row([NoEscape(rf"\headword{{{cell}}}") for cell in head])
            table.append(NoEscape(r"\midrule"))
            if isinstance(table, LongTable):
                table.end_table_header()
        for first, *cells in rows:
            table.add_row([NoEscape(cell) for cell in ("{}" * first.startswith(("*", "[")) + first, *cells)])
        table.append(NoEscape(r"\bottomrule"))
        environment = "boxedtable" if boxed else "pagedtable"
        return f"\\begin{{{environment}}}\n{table.dumps()}\n\\end{{{environment}}}"

    def code_block(self, lines: Sequence[str]) -> str:
        return "\n".join(
            (r"\begin{listing}", *(rf"\codeline{{{self.code(line)}}}" for line in lines), r"\end{listing}")
        )

    def rule(self) -> str:
        return r"\parting"

    def figure(self, drawing: Drawing, lettering: Callable[[Label], str], caption: str, anchor: str) -> str:
        panels = "\n".join(drawings.panel(panel, lettering) for panel in drawing.panels)
        return f"\\begin{{diagram}}{{{anchor}}}{{{caption}}}\n{panels}\n\\end{{diagram}}"

    def pdf_string(self, text: str) -> str:
        return f"<feff{prose.printable(text, frozenset())[:500].encode('utf-16-be').hex()}>"


@lru_cache(maxsize=20_000)
def _formula(tex: str) -> str:
    """Both engines and the site print the same formulas: those that math-core reads."""
    mathml(tex)
    formula = safe_formula(tex)
    return breakable(formula) if len(formula) > LONG_BRACKET and r"\left" in formula else formula


def _words(inline: parts.Inline) -> Inlines:
    return (
        [Text(word) for word in re.findall(r"[!-~]+ ?|.", inline.text, re.DOTALL)]
        if isinstance(inline, Text)
        else [inline]
    )
