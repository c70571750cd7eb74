"""What other pages need to know of a page: its title, and the numbers and anchors that it offers."""

import posixpath
import re
import unicodedata
import zlib
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Literal

from kenzan.read import tree
from kenzan.read.document import read_phrase
from kenzan.read.manual import Manual, in_language, translated
from kenzan.read.passages import Erratum, Formula
from kenzan.render import book
from kenzan.render.book import Entry, Place, Target
from kenzan.render.displays import Draft, DraftRow, draft
from kenzan.render.mathml import glyphs
from kenzan.render.tex import standard
from kenzan.render.words import words
from kenzan.source import Diagnostic, InputError
from kenzan.tex.macros import MacroError

EXERCISE = r"(?:\b(?:[Ee]xercises?|[Pp]roblems?|Ex\.?)\s*|演習(?:問題)?\s*)"
NUMBER = r"[0-9]+(?:\.[0-9]+)*"
_LABELLED = re.compile(rf"{EXERCISE}({NUMBER})(?![\w-])[\s:：.—–]*")
_UNFIT = re.compile("[\x00-\x1f\ud800-\udfff]")
# Names that the writers use for pages of their own.
_RESERVED = {"index", "readme", "errata", "verification"}


class Outline:
    """One document in one language. It depends on no other document, so a live preview can keep it."""

    def __init__(self, document: tree.Document, manual: Manual, language: str) -> None:
        self.document = document
        self.language = language
        self.diagnostics: list[Diagnostic] = []
        self.path = Path(document.source.file)
        self.relative = unicodedata.normalize("NFC", self.path.relative_to(manual.root).as_posix())
        if _UNFIT.search(self.relative):
            message = "its name is not UTF-8, or holds a control character; rename it"
            raise InputError(Diagnostic("error", "file", message, ascii(document.source.file)))
        self.slug = posixpath.splitext(self.relative)[0]
        kind: Literal["preface", "exercise", "page", "equations"] = "page"
        if self.path == manual.equations:
            kind = "equations"
        elif self.slug.lower() in {"index", "readme"} and self.path == manual.sources[0]:
            kind, self.slug = "preface", "index"
        if kind != "preface" and self.slug.lower() in _RESERVED:
            self.slug += "-page"
        self.id = _identifier(self.slug)
        self.nodes = [node for node in tree.walk(document.blocks) if self.shows(node)]
        self.errata = [node for node in self.nodes if isinstance(node, Erratum)]
        self.title_heading = self._title_heading()
        self.entry = self._entry(kind)
        self.ids: set[str] = set()
        self.headings: dict[tree.Heading, str] = {}
        self.fragments: dict[str, str] = {}
        self._name_headings()
        self.drafts: dict[Formula, Draft] = {}
        self.row_ids: dict[int, str] = {}
        self.tags: dict[str, tuple[Formula, Target]] = {}
        self.labels: dict[str, tuple[str, Target]] = {}
        self._number_rows()

    def shows(self, node: object) -> bool:
        return getattr(node, "language", None) in (None, self.language)

    def place(self, offset: int) -> Place:
        return Place(self.document.source.file, self.document.source.position(offset)[0])

    def tex(self, text: str, place: Place, diagnostics: list[Diagnostic]) -> str:
        try:
            return standard(text, self.document.macros)
        except MacroError as error:
            diagnostics.append(place.warning("macro", str(error)))
            return standard(text, {})

    def _title_heading(self) -> tree.Heading | None:
        """A page's only top-level heading is its title, if nothing is printed before it."""
        headings = [node for node in self.nodes if isinstance(node, tree.Heading) and node.level == 1]
        before = self.nodes[: self.nodes.index(headings[0])] if len(headings) == 1 else []
        opens = len(headings) == 1 and not any(isinstance(node, tree.Paragraph) for node in before)
        return headings[0] if opens else None

    def _entry(self, kind: Literal["preface", "exercise", "page", "equations"]) -> Entry:
        meta, vocabulary = self.document.meta, words(self.language)
        stated = in_language(translated(meta.get("title")), self.language)
        written = self.title_heading.children if self.title_heading else read_phrase(stated)
        name = [self._plain(node) for node in tree.walk(written) if isinstance(node, tree.Text | tree.Code | Formula)]
        number = in_language(translated(meta.get("exercise")), self.language)
        if name and isinstance(name[0], book.Text) and (labelled := _LABELLED.match(name[0].text)):
            rest = name[0].text[labelled.end() :]
            number, name = number or labelled[1], [book.Text(rest), *name[1:]] if rest else name[1:]
        if not number and re.fullmatch(r"[0-9]+(\.[0-9]+)+", self.path.stem):
            number = self.path.stem
        if number and kind == "page":
            return Entry("exercise", self.slug, self.id, number, vocabulary["exercise"].format(number), tuple(name))
        fallback = vocabulary[kind] if kind in {"preface", "equations"} else PurePosixPath(self.relative).stem
        return Entry(kind, self.slug, self.id, "", "", tuple(name) or (book.Text(fallback),))

    def _plain(self, node: tree.Text | tree.Code | Formula) -> book.Inline:
        place = self.place(self.title_heading.span.start if self.title_heading else 0)
        return book.Math(self.tex(node.text, place, self.diagnostics), place) if isinstance(node, Formula) else node

    def _new_id(self, name: str) -> str:
        wanted = f"{self.id}--{re.sub(r'[^A-Za-z0-9.]+', '-', name).strip('-')}"
        self.ids.add(unique := f"{wanted}-{len(self.ids)}" if wanted in self.ids else wanted)
        return unique

    def _name_headings(self) -> None:
        """A link to `#some-heading` finds it by GitHub's rule."""
        for heading in self.nodes:
            if isinstance(heading, tree.Heading):
                text = "".join(getattr(node, "text", "") for node in tree.walk(heading.children))
                fragment = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
                self.headings[heading] = self.id if heading is self.title_heading else self._new_id(f"s-{fragment}")
                self.fragments.setdefault(fragment, self.headings[heading])

    def _number_rows(self) -> None:
        """A row keeps its `\\tag`. One with only a `\\label` gets the page's next free number, in every edition."""
        for formula in self.document.passages:
            if isinstance(formula, Formula) and formula.display:
                try:
                    self.drafts[formula] = draft(formula, self.document.macros)
                except MacroError as error:
                    self.diagnostics.append(self.place(formula.span.start).warning("macro", str(error)))
                    self.drafts[formula] = draft(formula, {})
        rows = [(formula, row) for formula, display in self.drafts.items() for row in display.rows]
        taken = {text for _, row in rows for text, _ in row.tags}
        free = (str(number) for number in count(1) if str(number) not in taken)
        for position, (formula, row) in enumerate(rows, 1):
            if row.labels and not row.tags:
                number = next(free)
                row.tags.append((number, f"({number})"))
            self.row_ids[row.start] = self._new_id(f"eq-{row.tags[0][0]}" if row.tags else f"row-{position}")
            if self.shows(formula):
                self._register(formula, row, taken)

    def _register(self, formula: Formula, row: DraftRow, typed: set[str]) -> None:
        target = Target(self.slug, self.row_ids[row.start])
        for text, _ in row.tags:
            if text in typed:
                self.tags.setdefault(text, (formula, target))
        for at, label in enumerate(row.labels):
            if label in self.labels:
                self.diagnostics.append(
                    self.place(row.start).warning("reference", f"the label `{label}` is used twice")
                )
            self.labels.setdefault(label, (row.tags[min(at, len(row.tags) - 1)][0], target))


def _identifier(slug: str) -> str:
    plain = re.sub(r"[^A-Za-z0-9.]+", "-", slug).strip("-")
    return plain if plain == slug else f"{plain or 'page'}-{zlib.crc32(slug.encode()):08x}"


def plain(inlines: book.Inlines) -> str:
    """Inlines as plain text, for bookmarks, the title bar and search."""
    pieces = (
        glyphs(node.tex) if isinstance(node, book.Math) else getattr(node, "text", "") for node in book.walk(inlines)
    )
    return " ".join("".join(pieces).split())
