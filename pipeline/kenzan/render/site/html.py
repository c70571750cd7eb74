"""The blocks of a page as HTML. Everything from a source is escaped here, or comes from math-core, which escapes it."""

import base64
import re
from collections.abc import Iterator
from html import escape

from kenzan.check.report import Step
from kenzan.render import book, excerpts
from kenzan.render.book import CONDITIONAL, Blocks, Inlines, Mark, Place, Target
from kenzan.render.mathml import MathError
from kenzan.render.site.browsers import for_browser
from kenzan.render.writer import WIDE, Writer, relative, unbroken
from kenzan.source import read_bytes

LONG_INLINE = 30
MAX_SVG_BYTES = 50_000_000

_TAGS = {"emphasis": "em", "strong": "strong", "strike": "del"}
_CLOSING = re.compile(r"[,.;:)\]、。，．）」』]+")
_MTEXT = re.compile(r"<mtext>.*?</mtext>")


class HtmlWriter(Writer):
    """A `preview` is a copy shown over another page: it has no ids, links or marks."""

    preview = False

    def href(self, target: Target) -> str:
        page = self.edition.outlines[target.slug]
        fragment = "" if target.id == page.id else f"#{target.id}"
        return (
            fragment if fragment and target.slug == self.slug else relative(self.slug, f"{target.slug}.html") + fragment
        )

    def blocks(self, blocks: Blocks) -> str:
        return "\n".join(map(self._block, blocks))

    def _id(self, identifier: str) -> str:
        return "" if self.preview else f' id="{identifier}"'

    def _block(self, node: book.Block) -> str:
        match node:
            case book.Paragraph():
                return f"<p>{self.inlines(node.children)}</p>"
            case book.Display():
                return self.display(node)
            case book.Heading():
                return f"<h{node.level}{self._id(node.id)}>{self.inlines(node.children)}</h{node.level}>"
            case book.CodeBlock():
                return f'<pre class="scrolls"><code>{escape(node.text)}</code></pre>'
            case book.Rule():
                return "<hr>"
            case book.Container():
                return self._container(node)
            case book.Listing():
                tag, start = ("ul", "") if node.start is None else ("ol", f' start="{node.start}"')
                return f"<{tag}{start}>{self.blocks(node.children)}</{tag}>"
            case book.Table():
                return self._table(node)
            case book.Notation():
                return self.part("site/notation.html", items=[self.inlines(item) for item in node.items])
            case book.Correction():
                return self.part("site/erratum.html", erratum=node, preview=self.preview)
            case book.Figure():
                return self._figure(node)

    def _container(self, node: book.Container) -> str:
        inside = self.blocks(node.children)
        if node.kind in {"item", "quote"}:
            tag = "li" if node.kind == "item" else "blockquote"
            return f"<{tag}>{inside}</{tag}>"
        if not node.title:
            return f'<div class="aside">{inside}</div>'
        state = "" if node.folded and not self.preview else " open"
        return f'<details class="aside"{state}><summary>{self.inlines(node.title)}</summary>{inside}</details>'

    def _table(self, table: book.Table) -> str:
        rows = []
        for at, row in enumerate(table.rows):
            tags = ["th" if cell and not at else "td" for cell in row]
            cells = zip(tags, table.alignments, map(self.inlines, row), strict=False)
            rows.append("".join(f'<{tag} class="{side[0]}">{cell}</{tag}>' for tag, side, cell in cells))
        return '<div class="scrolls"><table>' + "".join(f"<tr>{row}</tr>" for row in rows) + "</table></div>"

    def _figure(self, figure: book.Figure) -> str:
        panels = "".join(self.panels(figure, inline=True))
        drawn = f'<div role="img" aria-label="{escape(figure.label)}">{panels}</div>'
        shown = drawn if panels else self._block(book.CodeBlock(figure.fence.text, ""))
        caption = f"<figcaption><b>{escape(figure.label)}</b> {self.inlines(figure.caption)}</figcaption>"
        return f"<figure{self._id(figure.id)}>{shown}{caption}</figure>"

    def inlines(self, nodes: Inlines) -> str:
        return "".join(self._inlines(nodes))

    def _inlines(self, nodes: Inlines) -> Iterator[str]:
        used = 0
        for at, node in enumerate(nodes):
            if isinstance(node, book.Text):
                yield escape(unbroken(node.text[used:]), quote=False)
            elif isinstance(node, book.Math):
                before, after = (
                    getattr(nodes[near], "text", "") if 0 <= near < len(nodes) else "" for near in (at - 1, at + 1)
                )
                closing = (
                    _CLOSING.match(after) if at + 1 < len(nodes) and isinstance(nodes[at + 1], book.Text) else None
                )
                yield self._inline_math(node, before[-1:], after[:1], closing[0] if closing else "")
                used = closing.end() if closing else 0
                continue
            else:
                yield self._inline(node)
            used = 0

    def _inline_math(self, node: book.Math, before: str, after: str, closing: str) -> str:
        """Japanese text gets a thin gap beside mathematics, and closing punctuation stays on the formula's line."""
        classes = ["gap-before"] * bool(WIDE.match(before)) + ["gap-after"] * bool(WIDE.match(after))
        classes += ["long", "scrolls"] * (len(node.tex) > LONG_INLINE)
        markup = self.math(node.tex, node.place) + closing
        if classes or closing:
            markup = f'<span class="{" ".join(["formula", *classes])}">{markup}</span>'
        return markup + self._marks(node.marks)

    def _inline(self, node: book.Code | book.LineBreak | book.Styled | book.Link | book.Image) -> str:
        match node:
            case book.Code():
                return f"<code>{escape(node.text)}</code>"
            case book.LineBreak():
                return "<br>"
            case book.Styled(style="footnote"):
                return f'<small class="footnote"> [{self.inlines(node.children)}]</small>'
            case book.Styled():
                return f"<{_TAGS[node.style]}>{self.inlines(node.children)}</{_TAGS[node.style]}>"
            case book.Link():
                return self._link(node.target, self.inlines(node.children))
            case book.Image():
                return f'<img src="{self._picture(node)}" alt="{escape(node.alt)}">'

    def _picture(self, image: book.Image) -> str:
        """Its address. An SVG file may hold script, so it is never served as a file of its own."""
        if image.name.lower().endswith(".svg"):
            return "data:image/svg+xml;base64," + base64.b64encode(read_bytes(image.path, MAX_SVG_BYTES)).decode()
        self.files[image.name] = image.path
        return relative(self.slug, image.name)

    def _link(self, target: Target | str, inside: str) -> str:
        if self.preview:
            return inside
        if isinstance(target, str):
            return f'<a href="{escape(target)}">{inside}</a>'
        self.cited[target] = None
        return f'<a href="{self.href(target)}" data-ref="{target.id}">{inside}</a>'

    def math(self, tex: str, place: Place, display: bool = False, before: str = "", after: str = "") -> str:
        """The formula's TeX is its `alttext`, which is what a copy takes; no second layer is there to garble it."""
        try:
            markup = for_browser(before + tex + after, display)
        except MathError as error:
            if not self.preview:
                self.diagnostics.append(error.warning(place))
            return f'<code class="untypeset">{escape(tex)}</code>'
        style = ' displaystyle="true"' if display else ""
        return f'<math{style} alttext="{escape(tex)}">{markup[markup.index(">") + 1 :]}'

    def display(self, display: book.Display) -> str:
        """A grid of one small formula for each cell, so that every row has a number and a mark of its own."""
        rows = "".join(self._row(row, display.columns) for row in display.rows)
        classes = "display quoted" if display.quoted else "display"
        grid = f'<div class="rows scrolls" style="--columns:{len(display.columns)}">{rows}</div>'
        notes = "".join(f'<p class="note">{self.inlines(note)}</p>' for note in display.notes)
        return f'<div class="{classes}" data-columns="{display.columns}">{grid}</div>{notes}'

    def _row(self, row: book.Row, columns: str) -> str:
        cells = []
        for at, tex in enumerate(row.cells):
            # As in amsmath, an empty group keeps the spacing of a sign at the edge of a cell.
            before = "{}" if at and columns[at] != "r" else ""
            after = "{}" if at and columns[at] == "c" else ""
            cell = self._with_links(self.math(tex, row.place, True, before, after), row) if tex else ""
            cells.append(f'<span class="{columns[at]}">{cell}</span>')
        number = f'<span class="number">{escape(row.number)}</span>' if row.number else ""
        side = f'<span class="side">{number}{self._marks(row.marks)}</span>' if number or row.marks else ""
        return f'<div class="row"{self._id(row.id)}>{"".join(cells)}{side}</div>'

    def _with_links(self, markup: str, row: book.Row) -> str:
        if not row.cites:
            return markup
        links = {escape(text): self._link(target, escape(text)) for text, target in row.cites}
        cited = re.compile(r"(?<![\w.&#])(?:" + "|".join(map(re.escape, links)) + r")(?![\w.]*;)")
        return _MTEXT.sub(lambda text: cited.sub(lambda found: links[found[0]], text[0]), markup)

    def _marks(self, marks: tuple[Mark, ...]) -> str:
        """A button that opens the evidence; the browser does that with no script."""
        if self.preview or not marks:
            return ""
        self.serial += 1
        names = (self.words[mark.step.verdict] + f" ({self.words['conditional']})" * mark.conditional for mark in marks)
        label = escape(self.words["separator"].join(names))
        symbols = "".join(symbol(mark.step.verdict, mark.conditional) for mark in marks)
        self.popovers.append(self.part("site/evidence.html", id=f"evidence-{self.serial}", marks=marks))
        attributes = f'popovertarget="evidence-{self.serial}" aria-label="{label}" title="{label}"'
        return f'<button class="marks" {attributes}>{symbols}</button>'

    def claim(self, step: Step) -> str:
        """The step on its own, for its evidence."""
        tex, place = f"{step.left}\n{step.relation} {step.right}", Place(step.file, step.line)
        return self.full_size((excerpts.fragment(tex, self.edition.macros_of(step.file), place),))

    def remark(self, text: str, step: Step) -> str:
        return self.inlines(excerpts.remark(text, self.edition.macros_of(step.file), Place(step.file, step.line)))

    def full_size(self, nodes: Inlines) -> str:
        """A lone formula is set as in a display, where its scripts can be told apart."""
        match nodes:
            case (book.Math(tex, place),):
                return f'<span class="formula long scrolls">{self.math(tex, place, display=True)}</span>'
        return self.inlines(nodes)


def symbol(verdict: str, conditional: bool = False) -> str:
    """The sign is drawn by the style sheet, so that it is never copied with the text."""
    return f'<i class="mark {verdict}" data-sign="{book.SYMBOLS.get(verdict, "")}{CONDITIONAL * conditional}"></i>'
