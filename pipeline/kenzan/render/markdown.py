"""Markdown for GitHub, Zenn and Qiita. Each has its own way to spoil mathematics, so each gets its own spelling."""

import re
from collections.abc import Iterator
from textwrap import indent

from jinja2 import Environment

from kenzan.render import book
from kenzan.render.book import CONDITIONAL, Blocks, Inlines, Mark, Target
from kenzan.render.edition import Edition
from kenzan.render.outline import plain
from kenzan.render.tex import TEXT_COMMANDS, group_at, rewrite
from kenzan.render.writer import Writer, Written, relative, unbroken

FLAVOURS = ("github", "zenn", "qiita")
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|!$")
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
    folder = f"{flavour}/{edition.folder}"
    files = {**out.files, _file(slug): text.rstrip("\n") + "\n"}
    return Written(
        {folder + name: content for name, content in files.items()},
        [*(page.diagnostics if page else ()), *out.diagnostics],
    )


def _file(slug: str) -> str:
    return "README.md" if slug == "index" else f"{slug}.md"


class MarkdownWriter(Writer):
    """Only GitHub gets links inside the book: on Zenn and Qiita a page's address is not known until it is posted."""

    flavour = "github"
    nested = False

    def blocks(self, blocks: Blocks) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def anchor(self, identifier: str) -> str:
        return f'<a id="{identifier}"></a>' if self.flavour == "github" else ""

    def _block(self, node: book.Block) -> str:
        match node:
            case book.Paragraph():
                return _OPENS_BLOCK.sub(r"\1\\\2", self.inlines(node.children))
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

    def _figure(self, figure: book.Figure) -> str:
        panels = {f"figures/{figure.id}-{at}.svg": svg for at, svg in enumerate(self.panels(figure, inline=False), 1)}
        self.files |= panels
        shown = " ".join(f"![{figure.label}]({relative(self.slug, name)})" for name in panels)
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
                return self.link(node.target, node.children)
            case book.Image():
                return f"![{self.text(node.alt)}]({self.picture(node)})"

    def text(self, text: str) -> str:
        """GitHub pairs dollar signs even when they are escaped, but not across elements."""
        dollar = "<span>$</span>" if self.flavour == "github" else r"\$"
        return _SPECIAL.sub(lambda sign: dollar if sign[0] == "$" else "\\" + sign[0], text)

    def link(self, target: Target | str, children: Inlines) -> str:
        """GitHub typesets no mathematics inside a link, so there it is plain text."""
        if isinstance(target, Target) and self.flavour != "github":
            return self.line(children)
        has_math = any(isinstance(node, book.Math) for node in book.walk(children))
        label = self.text(plain(children)) if has_math else self.line(children)
        if isinstance(target, str):
            return f"[{label}]({re.sub(r'[][()<>|`$ ]|[^!-~]', lambda sign: relative('', sign[0]), target)})"
        page = self.edition.outlines.get(target.slug)
        fragment = f"#{target.id}" if page and target.id not in {"", page.id} else ""
        address = "" if fragment and target.slug == self.slug else relative(self.slug, _file(target.slug))
        return f"[{label}]({address}{fragment})"


def _operator(command: str, name: str) -> str:
    r"""GitHub forbids `\operatorname`."""
    return rf"\mathop{{\mathrm{{{name}}}}}" + ("" if command.endswith("*") else r"\nolimits ")


def _signs(marks: tuple[Mark, ...]) -> str:
    return "".join(mark.symbol + CONDITIONAL * mark.conditional for mark in marks)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
