"""Markdown for GitHub, Zenn and Qiita. Each has its own way to spoil mathematics, so each gets its own spelling."""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from textwrap import indent

from jinja2 import Environment

from kenzan.render import book
from kenzan.render.book import CONDITIONAL, Blocks, Inlines, Mark, Target
from kenzan.render.edition import Edition
from kenzan.render.mathml import MathError, mathml
from kenzan.render.outline import plain
from kenzan.render.tex import TEXT_COMMANDS, group_at, rewrite
from kenzan.render.writer import Writer, Written, relative, unbroken

FLAVOURS = ("github", "zenn", "qiita")
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|[!#]$")
_OPENS_BLOCK = re.compile(r"^(\d*)([#+=:@-]|(?<=\d)[.)](?= |$))", re.MULTILINE)
_STYLES = {"emphasis": "*", "strong": "**", "strike": "~~"}
# Signs that HTML, a table or a code span would take before the mathematics is read.
_SIGNS = {"<": r"\lt ", ">": r"\gt ", "|": r"\vert ", r"\|": r"\Vert ", "`": "‘"}
_SIGN = re.compile(rf"(?P<text>{TEXT_COMMANDS})|\\.|[<>|`]")


def write_markdown(edition: Edition, environment: Environment, flavour: str, slug: str) -> Written:
    """The page at one of the edition's `slugs`."""
    out = MarkdownWriter(edition, environment, slug)
    out.flavour = flavour
    page = edition.page(slug) if slug in edition.outlines else None
    template = "page" if page and page.entry.kind != "preface" else slug
    text = out.part(f"markdown/{template}.md", page=page, flavour=flavour)
    files = {**out.files, out.file(slug): text.rstrip("\n") + "\n"}
    if (flavour, slug) == ("zenn", "index"):
        files["config.yaml"] = out.part("markdown/zenn.yaml")
    return Written(
        {f"{flavour}/{edition.folder}{name}": content for name, content in files.items()},
        [*(page.diagnostics if page else ()), *out.diagnostics],
    )


class MarkdownWriter(Writer):
    """Only GitHub gets links inside the book: on Zenn and Qiita a page's address is not known until it is posted."""

    flavour = "github"
    nested = False

    def file(self, slug: str) -> str:
        """A book on Zenn is one flat folder, and its chapters' names have few letters to choose from."""
        if self.flavour != "zenn":
            return "README.md" if slug == "index" else f"{slug}.md"
        if re.fullmatch(r"[a-z0-9-]{1,50}|[0-9.]{1,50}", slug):
            return slug.replace(".", "_") + ".md"
        return f"{re.sub('[^a-z0-9]+', '-', slug.lower())[-40:]}_{zlib.crc32(slug.encode()):08x}.md"

    def _picture(self, name: str, content: Path | str | bytes, alt: str) -> str:
        """Zenn looks for every picture under `/images` in the repository."""
        if self.flavour == "zenn":
            self.files[name := f"images/{self.edition.folder}{name}"] = content
            return f"![{self.text(alt)}](/{relative('', name)})"
        self.files[name] = content
        return f"![{self.text(alt)}]({relative(self.slug, name)})"

    def _vouch(self, tex: str, place: book.Place) -> None:
        """The host typesets the formula, but what we cannot read is not likely to fare better there."""
        try:
            mathml(tex, True)
        except MathError as error:
            self.diagnostics.append(error.warning(place))

    def blocks(self, blocks: Blocks) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def anchor(self, identifier: str) -> str:
        return f'<a id="{identifier}"></a>' if self.flavour == "github" else ""

    def _block(self, node: book.Block) -> str:
        match node:
            case book.Paragraph():
                return self._paragraph(node)
            case book.Display():
                return self._display(node)
            case book.Heading():
                return f"{'#' * node.level} {self.anchor(node.id)}{self.line(node.children)}"
            case book.CodeBlock():
                fence = _ticks(node.text, 3)
                return (
                    f"{fence}{re.sub(r'[^A-Za-z0-9+#-]', '', node.syntax)}\n{node.text.removesuffix(chr(10))}\n{fence}"
                )
            case book.Rule():
                return "---"
            case book.Container():
                title = f"**{self.line(node.title)}**\n\n" if node.title else ""
                return self.quoted(title + self._inside(node.children))
            case book.Listing():
                return "\n\n".join(self._items(node))
            case book.Table():
                rules = [{"left": ":--", "center": ":-:", "right": "--:"}[side] for side in node.alignments]
                head, *rows = ([self.line(cell, cell=True) for cell in row] for row in node.rows)
                return "\n".join(f"| {' | '.join(row)} |" for row in (head, rules, *rows))
            case book.Notation():
                return self.quoted(self.part("markdown/notation.md", items=[self.line(item) for item in node.items]))
            case book.Correction():
                return self.quoted(self.part("markdown/erratum.md", erratum=node))
            case book.Figure():
                return self._figure(node)

    def _paragraph(self, paragraph: book.Paragraph) -> str:
        """After a display, Zenn takes an opening bracket for its number, and drops the rest of the line."""
        text = _OPENS_BLOCK.sub(r"\1\\\2", self.inlines(paragraph.children))
        return "&#40;" + text[1:] if self.flavour == "zenn" and text.startswith("(") else text

    def _figure(self, figure: book.Figure) -> str:
        suffix = "svg" if self.flavour == "github" else "png"  # The other two take no SVG.
        shown = " ".join(
            self._picture(f"figures/{figure.id}-{at}.{suffix}", svg if suffix == "svg" else _png(svg), figure.label)
            for at, svg in enumerate(self.panels(figure, inline=False), 1)
        )
        caption = f"**{figure.label}** {self.line(figure.caption)}"
        return f"{shown or self._block(book.CodeBlock(figure.fence.text, ''))}\n\n{caption}"

    def _inside(self, blocks: Blocks) -> str:
        outer, self.nested = self.nested, True
        text = self.blocks(blocks)
        self.nested = outer
        return text

    def _items(self, listing: book.Listing) -> Iterator[str]:
        for number, item in enumerate(listing.children, listing.start or 0):
            bullet = "- " if listing.start is None else f"{number}. "
            yield bullet + indent(self._inside(item.children), " " * len(bullet))[len(bullet) :]

    def quoted(self, text: str) -> str:
        return "\n".join(f"> {line}".rstrip() for line in text.strip("\n").split("\n"))

    def _display(self, display: book.Display) -> str:
        """Numbers and marks are a last column: `\\tag` is refused inside `aligned`, and GitHub lays it out wrongly."""
        columns = display.columns
        rows = []
        for row in display.rows:
            for cell in row.cells:
                self._vouch(cell, row.place)
            cells = [*row.cells, *[""] * (len(columns) - len(row.cells))]
            if columns.startswith("rc"):
                cells[1:] = [" ".join(cells[1:])]
            side = " ".join(filter(None, [re.sub(r"[{}$%#&_\\]", "", row.number), _signs(row.marks)]))
            gap = " & &" if len(cells) % 2 == 0 else " &"
            rows.append((" & ".join(cells), side, gap))
        if columns == "c":
            lines = [tex + (rf" \qquad \text{{{side}}}" if side else "") for tex, side, _ in rows]
        else:
            lead = "& " * (columns == "l")
            lines = [
                lead + (tex + (" & &" if lead else gap) + rf" \text{{{side}}}" if side else tex.rstrip(" &"))
                for tex, side, gap in rows
            ]
        # A row break opens its line, since GitHub mangles one that ends it; `{}` keeps a bracket from being its length.
        tex = "\n\\\\ ".join("{}" * line.startswith(("[", "*")) + line for line in lines)
        if len(lines) > 1 or columns != "c":
            environment = "gathered" if columns == "c" else "aligned"
            tex = f"\\begin{{{environment}}}\n{tex}\n\\end{{{environment}}}"
        anchors = "".join(self.anchor(row.id) for row in display.rows if row.number)
        return "\n\n".join(filter(None, [anchors, self._fenced(tex), *map(self.line, display.notes)]))

    def _fenced(self, tex: str) -> str:
        if self.flavour == "zenn":
            return f"$$\n{self._tex(tex)}\n$$"
        if self.nested and self.flavour == "github":  # It shows a `math` fence in a list as code.
            return self._math("\\displaystyle " + tex.replace("\n", " "))
        return f"```math\n{self._tex(tex)}\n```"

    def _tex(self, tex: str, cell: bool = False) -> str:
        if self.flavour == "github" and r"\operatorname" in tex:
            tex = rewrite(tex, r"\\operatorname\*?", _operator)
        pieces, at = [], 0
        while found := _SIGN.search(tex, at):
            end = group_at(tex, found.end())[1] if found["text"] else found.end()
            sign = tex[found.start() : end].replace("`", "‘")
            if found["text"] and cell:
                sign = sign.replace("|", r"\|")
            kept = found["text"] or (not cell and "|" in sign)
            pieces += [tex[at : found.start()], sign if kept else _SIGNS.get(sign, sign)]
            at = end
        return "".join(pieces) + tex[at:]

    def _math(self, tex: str, cell: bool = False) -> str:
        tex = self._tex(tex, cell).strip() or "{}"
        return f"${tex}$" if self.flavour == "zenn" else f"$`{tex}`$"

    def line(self, nodes: Inlines, cell: bool = False) -> str:
        return self.inlines(nodes, cell).replace("\\\n", " ").replace("\n", " ")

    def inlines(self, nodes: Inlines, cell: bool = False) -> str:
        """Mathematics and emphasis are only recognised with a space between them and a letter, Japanese too."""
        text, spaced = "", False
        for node in nodes:
            piece = self._inline(node, cell)
            needs = isinstance(node, book.Math) or (isinstance(node, book.Styled) and not plain((node,)).isalnum())
            if (needs and text[-1:] not in " \n(") or (spaced and piece[:1] not in " \n,.;:)?"):
                text += " "
            text, spaced = text + piece, needs
        return text

    def _inline(self, node: book.Inline, cell: bool) -> str:
        match node:
            case book.Text():
                return self.text(unbroken(node.text).replace("\n", " "))
            case book.Math():
                self._vouch(node.tex, node.place)
                return f"{self._math(node.tex, cell)} {self.text(_signs(node.marks))}".rstrip()
            case book.Code():
                ticks, code = _ticks(node.text, 1), node.text.replace("|", r"\|") if cell else node.text
                return f"{ticks} {code} {ticks}" if "`" in code else f"{ticks}{code}{ticks}"
            case book.LineBreak():
                return "\\\n"
            case book.Styled(style="footnote"):
                return f"({self.inlines(node.children, cell)})"
            case book.Styled():
                return _STYLES[node.style] + self.inlines(node.children, cell).strip() + _STYLES[node.style]
            case book.Link():
                return self.link(node.target, node.children, cell)
            case book.Image():
                return self._picture(node.name, node.path, node.alt)

    def text(self, text: str) -> str:
        """GitHub pairs dollar signs even when they are escaped, but not across elements."""
        dollar = "<span>$</span>" if self.flavour == "github" else r"\$"
        return _SPECIAL.sub(lambda sign: dollar if sign[0] == "$" else "\\" + sign[0], text)

    def link(self, target: Target | str, children: Inlines, cell: bool = False) -> str:
        """GitHub typesets no mathematics inside a link, so there it is plain text."""
        if isinstance(target, Target) and self.flavour != "github":
            return self.line(children, cell)
        has_math = any(isinstance(node, book.Math) for node in book.walk(children))
        label = self.text(plain(children)) if has_math else self.line(children, cell)
        if isinstance(target, str):
            return f"[{label}]({re.sub(r'[][()<>|`$ ]|[^!-~]', lambda sign: relative('', sign[0]), target)})"
        page = self.edition.outlines.get(target.slug)
        fragment = f"#{target.id}" if page and target.id not in {"", page.id} else ""
        address = "" if fragment and target.slug == self.slug else relative(self.slug, self.file(target.slug))
        return f"[{label}]({address}{fragment})"


@lru_cache(maxsize=16)
def _png(svg: str) -> bytes:
    import typst

    source = b"#set page(width: auto, height: auto, margin: 4pt); #image(bytes(sys.inputs.svg))"
    made = typst.compile(source, format="png", ppi=192, sys_inputs={"svg": svg}, ignore_system_fonts=True)
    assert isinstance(made, bytes)
    return made


def _operator(command: str, name: str) -> str:
    r"""GitHub forbids `\operatorname`."""
    return rf"\mathop{{\mathrm{{{name}}}}}" + ("" if command.endswith("*") else r"\nolimits ")


def _signs(marks: tuple[Mark, ...]) -> str:
    return "".join(mark.symbol + CONDITIONAL * mark.conditional for mark in marks)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
