"""Markdown, LaTeX and notebooks, each read into a `Document`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from kenzan.read import tree
from kenzan.read.definitions import blank, configured_macros
from kenzan.read.formulas import Formulas
from kenzan.read.islands import LATEX, MARKDOWN, Scanner
from kenzan.read.manual import Manual, read_yaml
from kenzan.read.passages import Erratum, Formula, Given, Passage, Prose, Section
from kenzan.read.tree import Document
from kenzan.source import InputError, Source, Span, load
from kenzan.tex.macros import Macro

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w\"'#-])(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TEX_GIVEN = re.compile(r"^[ \t%]*\\begin\{given\}.*\n((?:.*\n){0,1000}?)[ \t%]*\\end\{given\}", re.MULTILINE)
_TEX_SECTION = re.compile(r"^[^%\n]*?\\(?:chapter|(?:sub)*section|paragraph)\b.*", re.MULTILINE)
_TEX_INPUT = re.compile(r"^[^%\n]*?\\(?:input|usepackage)\{([^{}\n]+)\}", re.MULTILINE)


def load_document(path: Path, manual: Manual) -> Document:
    """The `.md`, `.tex` or `.ipynb` file at `path`."""
    if path.suffix == ".ipynb":
        from kenzan.read.notebook import load_notebook

        return read_document(load_notebook(path), manual.macros, manual.languages)
    source = load(path)
    if path.suffix != ".tex":
        return read_document(source, manual.macros, manual.languages)
    macros = dict(manual.macros)
    for name in _TEX_INPUT.findall(source.text):
        for suffix in ("", ".tex", ".sty"):
            if included := manual.file(path.parent / (name + suffix)):
                macros |= read_latex(load(included)).macros
    return read_latex(source, macros)


def read_document(source: Source, macros: Mapping[str, Macro] = {}, languages: Sequence[str] = ()) -> Document:
    """Markdown. A fault becomes a diagnostic, and the rest is still read."""
    from kenzan.read.markdown import MarkdownReader

    formulas = Formulas(source, dict(macros), markdown=True)
    meta, start = _front_matter(formulas)
    formulas.macros |= configured_macros(meta.get("macros"))
    reader = MarkdownReader(formulas, start, languages)
    blocks = reader.read()
    passages: list[Passage] = []
    for node in tree.walk(blocks):
        if isinstance(node, Formula | Given | Erratum):
            passages.append(node)
        elif isinstance(node, tree.Heading):
            passages.append(Section(node.span))
    ordered = _with_prose(source, passages, reader.taken)
    return Document(source, ordered, formulas.macros, meta, tuple(formulas.diagnostics), blocks)


def read_latex(source: Source, macros: Mapping[str, Macro] = {}) -> Document:
    """LaTeX, for the checker alone. Declarations stand in a `given` environment, which may be commented out."""
    formulas = Formulas(source, dict(macros), markdown=False)
    passages: list[Passage] = [Section(Span(*found.span())) for found in _TEX_SECTION.finditer(source.text)]
    for found in _TEX_GIVEN.finditer(source.text):
        commented = found[0].lstrip().startswith("%")
        text = re.sub(r"(?m)^[ \t]*%", lambda sign: blank(sign[0]), found[1]) if commented else found[1]
        passages.append(Given(text, Span(*found.span(1))))
    islands = formulas.scan(LATEX)
    for kind, outer, inner in islands:
        if kind == "unclosed":
            formulas.unclosed(outer)
        elif kind != "hidden" and (formula := formulas.make(inner, outer.start, kind == "display")):
            passages.append(formula)
    ordered = _with_prose(source, passages, [island.outer for island in islands])
    return Document(source, ordered, formulas.macros, {}, tuple(formulas.diagnostics))


def read_phrase(text: str) -> tuple[tree.Inline, ...]:
    """One line of plain text with `$…$` in it, such as a title or an erratum's reason. Its formulas have no span."""
    pieces: list[tree.Inline] = []
    at = 0
    for kind, outer, inner in Scanner(text, MARKDOWN).islands():
        if kind in {"inline", "display"}:
            pieces += [tree.Text(text[at : outer.start]), Formula(text[slice(*inner)], Span(0, 0), display=False)]
            at = outer.end
    return tuple(piece for piece in (*pieces, tree.Text(text[at:])) if piece != tree.Text(""))


def _front_matter(formulas: Formulas) -> tuple[dict[str, object], int]:
    found = _FRONT_MATTER.match(formulas.source.text)
    if not found or not re.search(r"^[\w\"' -]+:", found[1] or "", re.MULTILINE):
        return {}, 0
    try:
        return read_yaml(found[1], formulas.source.file, first_line=2), found.end()
    except InputError as error:
        fault = error.diagnostic
        place = Span(*[formulas.source.line_starts[fault.line - 1]] * 2)
        message = f"the front matter is ignored: {fault.message}"
        formulas.diagnostics.append(formulas.source.diagnostic("warning", "front-matter", message, place))
        return {}, found.end()


def _with_prose(source: Source, passages: list[Passage], taken: Iterable[Span]) -> tuple[Passage, ...]:
    return tuple(sorted([*passages, *_prose(source, taken)], key=lambda passage: passage.span.start))


def _prose(source: Source, taken: Iterable[Span]) -> Iterator[Prose]:
    at = 0
    for start, end in [*sorted(taken), Span(len(source.text), len(source.text))]:
        text = re.sub(r"\n[ \t>]*>", lambda prefix: blank(prefix[0]), source.text[at:start])
        if stripped := text.strip():
            first = at + len(text) - len(text.lstrip())
            yield Prose(stripped, Span(first, first + len(stripped)))
        at = max(at, end)
