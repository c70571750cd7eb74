"""Markdown to the tree. Mathematics is masked by numbered placeholders while markdown-it parses the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from kenzan.read import tree
from kenzan.read.admonitions import admonition
from kenzan.read.errata import read_erratum
from kenzan.read.formulas import Formulas, unquoted
from kenzan.read.islands import MARKDOWN, Island
from kenzan.read.passages import Erratum, Given
from kenzan.read.tree import Block, Inline
from kenzan.source import Span

MAX_NESTING = 60
# Unicode keeps these two for a program's own use, and Markdown treats them as letters.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
_PLACEHOLDER = re.compile(f"{OPEN}(\\d+){CLOSE}")
_ALERT = re.compile(r"\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*")
_STYLES = {"em_open": "emphasis", "strong_open": "strong", "s_open": "strike"}


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """Targets stay as typed: each writer escapes them in its own way."""
        return url


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "maxNesting": MAX_NESTING + 10}).enable(["table", "strikethrough"])
    parser.block.ruler.before("fence", "admonition", admonition, {"alt": ["paragraph", "blockquote", "list"]})
    return parser.use(footnote_plugin, inline=False, move_to_end=False)


class MarkdownReader:
    """Reads one file. Raw HTML stays text, apart from comments, `<br>` and `<center>`."""

    def __init__(self, formulas: Formulas, start: int, languages: Sequence[str]) -> None:
        self.source = formulas.source
        self.formulas = formulas
        self.languages = re.compile(f"({'|'.join(map(re.escape, languages)) or '(?!)'}):(?:[ \t]+|$)", re.MULTILINE)
        self.islands = formulas.scan(MARKDOWN, start)
        # What the checker should not take for prose.
        self.taken: list[Span] = [Span(0, start), *(island.outer for island in self.islands)]
        self.line_offsets = [start]
        masked = self._masked(start)
        self.masked_lines = masked.split("\n")
        self.tokens = _parser().parse(masked)
        # The paragraphs of each footnote that is printed where it is cited.
        self.footnotes: dict[str, list[Token]] = {}

    def read(self) -> tuple[Block, ...]:
        for token in self.tokens:
            if token.level > MAX_NESTING:
                message = f"quotations and lists nest past the limit of {MAX_NESTING} levels"
                raise self.formulas.refusal(message, self._span(self.tokens[0]))
        return tuple(self._blocks(iter(self._without_footnotes())))

    def _without_footnotes(self) -> list[Token]:
        """Lift out each footnote that is cited and is all paragraphs. The others stay where they stand."""
        inlines = (child for token in self.tokens for child in token.children or ())
        cited = {child.meta["label"] for child in inlines if child.type == "footnote_ref"}
        kept: list[Token] = []
        openings: list[int] = []
        for token in self.tokens:
            kept.append(token)
            if token.type == "footnote_reference_open":
                openings.append(len(kept) - 1)
            elif token.type == "footnote_reference_close":
                opening, *inside, _ = kept[(at := openings.pop()) :]
                label = opening.meta["label"]
                if label in cited and all(part.type == "inline" or part.tag == "p" for part in inside):
                    self.footnotes[label] = [part for part in inside if part.type == "inline"]
                    cited.remove(label)
                    del kept[at:]
        return kept

    def _masked(self, at: int) -> str:
        text = self.source.text.replace(OPEN, "\ufffd")
        pieces = []
        for number, island in enumerate([*self.islands, None]):
            gap = text[at : island.outer.start if island else None]
            self.line_offsets += [at + end.end() for end in re.finditer("\n", gap)]
            pieces.append(gap)
            if island:
                at = island.outer.end
                pieces.append("" if text.endswith("center>", island.outer.start, at) else f"{OPEN}{number}{CLOSE}")
        self.line_offsets.append(len(text) + 1)
        return "".join(pieces)

    def _lines(self, first: int, stop: int) -> Span:
        start = min(self.line_offsets[first], len(self.source.text))
        return Span(start, max(start, self.line_offsets[stop] - 1))

    def _span(self, token: Token) -> Span:
        return self._lines(*token.map or (0, 1))

    def _restored(self, text: str) -> str:
        return _PLACEHOLDER.sub(lambda match: self.source.text[slice(*self.islands[int(match[1])].outer)], text)

    def _blocks(self, tokens: Iterator[Token]) -> Iterator[Block]:
        """The blocks up to the token that closes their parent."""
        for token in tokens:
            match token.type:
                case "paragraph_open":
                    yield from self._paragraph(next(tokens))
                    next(tokens)
                case "heading_open":
                    language, children = self._language(list(self._inlines(next(tokens))))
                    yield tree.Heading(
                        int(token.tag[1]), self._settled(children, language), self._span(token), language
                    )
                    next(tokens)
                case "fence":
                    yield from self._fence(token)
                case "code_block":
                    self.taken.append(self._span(token))
                    yield tree.CodeBlock(self._restored(token.content), "")
                case "hr":
                    yield tree.Rule()
                case "blockquote_open":
                    yield _quotation(tuple(self._blocks(tokens)))
                case "list_item_open":
                    yield tree.Container("item", tuple(self._blocks(tokens)))
                case "bullet_list_open" | "ordered_list_open":
                    items = tuple(item for item in self._blocks(tokens) if isinstance(item, tree.Container))
                    yield tree.Listing(items, int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
                case "admonition_open":
                    title = self._settled(list(self._inlines(next(tokens))), None)
                    yield tree.Container(token.info, tuple(self._blocks(tokens)), title, token.markup == "???")
                case "table_open":
                    yield self._table(token, tokens)
                case "footnote_reference_open":
                    yield tree.Container("note", tuple(self._blocks(tokens)), (self._note_mark(token),))
                case _ if token.nesting < 0:
                    return

    def _table(self, opening: Token, tokens: Iterator[Token]) -> Block:
        rows: list[list[tuple[Inline, ...]]] = []
        alignments: list[str] = []
        for token in takewhile(lambda token: token.type != "table_close", tokens):
            if token.type == "tr_open":
                if rows:
                    self._warn_of_lost_cells(token, len(alignments))
                rows.append([])
            elif token.type == "th_open":
                alignments.append(str(token.attrs.get("style", "left")).removeprefix("text-align:"))
            elif token.type == "inline":
                rows[-1].append(self._settled(list(self._inlines(token)), None))
        return tree.Table(tuple(map(tuple, rows)), tuple(alignments), self._span(opening))

    def _warn_of_lost_cells(self, row: Token, columns: int) -> None:
        line = self.masked_lines[row.map[0] if row.map else 0]
        if any(map(str.strip, escapedSplit(line.lstrip(" \t>").removeprefix("|"))[columns:])):
            message = "this row has more cells than the table's head, and the rest are left out"
            hint = r"write a `|` that is text as `\|`"
            self.formulas.diagnostics.append(self.source.diagnostic("warning", "table", message, self._span(row), hint))

    def _note_mark(self, token: Token) -> tree.Text:
        return tree.Text(f"[{self._restored(token.meta['label'])}]")

    def _fence(self, token: Token) -> Iterator[Block]:
        syntax = (token.info.split() or [""])[0].strip("{}")
        span = self._span(token)
        self.taken.append(span)
        if syntax not in {"given", "erratum", "figure", "math"}:
            yield tree.CodeBlock(self._restored(token.content), self._restored(syntax))
            return
        first, stop = token.map or (0, 0)
        opened_at = self.source.text.index(token.markup, span.start)
        if stop - first < 2 or not self.source.text[slice(*span)].rstrip().endswith(token.markup):
            self.formulas.unclosed(Span(opened_at, self._lines(first, first + 1).end))
            return
        inner = self._lines(first + 1, stop - 1)
        text = unquoted(self.source, inner, opened_at)
        if syntax == "math":
            yield from filter(None, [self.formulas.make(inner, opened_at, display=True)])
        elif syntax != "erratum":
            yield Given(text, inner) if syntax == "given" else tree.Figure(text, inner)
        elif isinstance(erratum := read_erratum(self.source, text, inner, Span(opened_at, span.end)), Erratum):
            yield erratum
        else:
            self.formulas.diagnostics.append(erratum)

    def _paragraph(self, token: Token) -> Iterator[Block]:
        """A Markdown paragraph is cut at each display, and at each line that names a language."""
        span = self._span(token)
        language, run, continued = None, list[Inline | Island](), False
        for line in _lines(self._inlines(token)):
            named, line = self._language(line)
            if named:
                yield from self._run(run, span, language, continued)
                language, run, continued = named, [], False
            # A display that opens its own line belongs to every edition.
            shared = not named
            for node in line:
                if isinstance(node, Island) and node.kind == "display":
                    yield from self._run(run, Span(span.start, node.outer.start), language, continued)
                    formula = self.formulas.make(node.inner, node.outer.start, True, None if shared else language)
                    yield from filter(None, [formula])
                    run, continued, span = [], True, Span(node.outer.end, span.end)
                else:
                    run.append(node)
                    shared = False
        yield from self._run(run, span, language, continued)

    def _run(self, run: list[Inline | Island], span: Span, language: str | None, continued: bool) -> Iterator[Block]:
        if children := self._settled(run, language):
            yield tree.Paragraph(children, span, language, continued)

    def _language(self, line: list[Inline | Island]) -> tuple[str | None, list[Inline | Island]]:
        if line and isinstance(line[0], tree.Text) and (named := self.languages.match(line[0].text)):
            return named[1], [tree.Text(line[0].text[named.end() :]), *line[1:]]
        return None, line

    def _settled(self, nodes: list[Inline | Island], language: str | None, trim: bool = True) -> tuple[Inline, ...]:
        """`nodes` with islands made into formulas, and neighbouring texts joined."""
        done: list[Inline] = []
        for node in filter(None, (self._inline(node, language) for node in nodes)):
            if isinstance(node, tree.Text) and done and isinstance(done[-1], tree.Text):
                node = tree.Text(done[-1].text + node.text)
                done.pop()
            done.append(node)
        for end, strip in ((0, str.lstrip), (-1, str.rstrip)) if trim else ():
            while done and isinstance(edge := done[end], tree.Text | tree.LineBreak):
                if isinstance(edge, tree.Text) and (text := strip(edge.text)):
                    done[end] = tree.Text(text)
                    break
                del done[end]
        return tuple(done)

    def _inline(self, node: Inline | Island, language: str | None) -> Inline | None:
        if isinstance(node, tree.Styled | tree.Link):
            return replace(node, children=self._settled(list(node.children), language, trim=False))
        if not isinstance(node, Island):
            return node
        if node.kind == "unclosed":
            self.formulas.unclosed(node.outer)
            return tree.Text(self.source.text[slice(*node.outer)])
        if node.kind in {"inline", "display"}:
            return self.formulas.make(node.inner, node.outer.start, node.kind == "display", language)
        return tree.LineBreak() if node.kind == "break" else None

    def _inlines(self, token: Token, depth: int = 0) -> Iterator[Inline | Island]:
        return self._nested(iter(token.children or ()), depth)

    def _nested(self, tokens: Iterator[Token], depth: int) -> Iterator[Inline | Island]:
        if depth > MAX_NESTING:
            message = f"emphasis and footnotes nest past the limit of {MAX_NESTING} levels"
            raise self.formulas.refusal(message, Span(0, 0))
        for token in tokens:
            if token.nesting < 0:
                return
            if token.nesting:
                # Islands inside are replaced by `_settled`, once the language is known.
                children: tuple[Inline, ...] = tuple(self._nested(tokens, depth + 1))  # type: ignore[arg-type]
                if token.type == "link_open":
                    yield tree.Link(self._restored(str(token.attrs["href"])), children)
                else:
                    yield tree.Styled(_STYLES[token.type], children)  # type: ignore[arg-type]
            elif token.type == "text":
                for at, piece in enumerate(_PLACEHOLDER.split(token.content)):
                    if piece:
                        yield self.islands[int(piece)] if at % 2 else tree.Text(piece)
            else:
                yield self._leaf(token, depth)

    def _leaf(self, token: Token, depth: int) -> Inline:
        match token.type:
            case "softbreak":
                return _SOFT_BREAK
            case "hardbreak":
                return _HARD_BREAK
            case "image":
                return tree.Image(self._restored(str(token.attrs["src"])), self._restored(token.content))
            case "footnote_ref":
                # Taken out while it is read, so that a note that cites itself ends.
                paragraphs = self.footnotes.pop(token.meta["label"], [])
                note = [node for inline in paragraphs for node in (*self._inlines(inline, depth + 1), _SOFT_BREAK)]
                return tree.Styled("footnote", tuple(note[:-1])) if note else self._note_mark(token)  # type: ignore[arg-type]
        return tree.Code(self._restored(token.content))


_SOFT_BREAK = tree.Text("\n")
_HARD_BREAK = tree.LineBreak()


def _lines(nodes: Iterator[Inline | Island]) -> Iterator[list[Inline | Island]]:
    line: list[Inline | Island] = []
    for node in nodes:
        line.append(node)
        if node is _SOFT_BREAK or node is _HARD_BREAK:
            yield line
            line = []
    yield line


def _quotation(children: tuple[Block, ...]) -> Block:
    """A quotation, or one of GitHub's alerts."""
    match children:
        case (tree.Paragraph(children=(tree.Text(text), *rest)) as first, *others) if alert := _ALERT.match(text):
            opening = replace(first, children=(tree.Text(text[alert.end() :]), *rest))
            kept = (opening, *others) if rest or text[alert.end() :] else tuple(others)
            return tree.Container(alert[1].lower(), kept, (tree.Text(alert[1].title()),))
    return tree.Container("quote", children)
