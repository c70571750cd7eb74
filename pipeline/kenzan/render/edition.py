"""One language's edition of a manual: what a writer is given."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby

from kenzan.check.report import Report
from kenzan.read import Document, Manual, load_document
from kenzan.read.manual import in_language
from kenzan.render.book import SYMBOLS, Chapter, Entry, Page
from kenzan.render.outline import Outline
from kenzan.render.pages import PageMaker
from kenzan.render.references import Index
from kenzan.render.words import words


class Edition:
    """Pages are made when first asked for. `reports` maps files to verdicts, and is None with `--no-check`."""

    def __init__(
        self, manual: Manual, language: str, outlines: Sequence[Outline], reports: Mapping[str, Report] | None
    ) -> None:
        self.manual = manual
        self.language = language
        self.words = words(language)
        self.outlines = {outline.slug: outline for outline in outlines}
        self.reports = reports
        self.checked = reports is not None
        self.title = in_language(manual.title, language) or manual.root.resolve().name
        self.subtitle = in_language(manual.subtitle, language)
        self.author = in_language(manual.author, language)
        self.paper = manual.paper
        self.index = Index(outlines, manual)
        self.entries: tuple[Entry, ...] = tuple(outline.entry for outline in outlines)
        self._pages: dict[str, Page] = {}

    @classmethod
    def of(
        cls, manual: Manual, language: str, documents: Sequence[Document], reports: Sequence[Report] | None = None
    ) -> "Edition":
        by_file = None if reports is None else {report.file: report for report in reports}
        return cls(manual, language, [Outline(document, manual, language) for document in documents], by_file)

    def page(self, slug: str) -> Page:
        if slug not in self._pages:
            self._pages[slug] = self._maker(self.outlines[slug]).page()
        return self._pages[slug]

    def _maker(self, outline: Outline) -> PageMaker:
        file = outline.document.source.file
        report = None if self.reports is None else self.reports.get(file, Report(file))
        return PageMaker(outline, report, self.index, self.words, self._maker)

    @cached_property
    def pages(self) -> tuple[Page, ...]:
        """In reading order: the preface, the chapters' pages, then the quoted equations."""
        return tuple(self.page(entry.slug) for entry in self.entries)

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        """Every page but the preface and the quoted equations, grouped by folder or else by number."""
        inside = (entry for entry in self.entries if entry.kind in {"exercise", "page"})
        return tuple(Chapter(self._chapter_title(key), tuple(group)) for key, group in groupby(inside, _chapter_key))

    def _chapter_title(self, key: str) -> str:
        title = in_language(self.manual.chapters.get(key, {}), self.language)
        if key.isdigit():
            return f"{self.words['chapter'].format(key)}  {title}".strip()
        return title or re.sub(r"[-_]+", " ", key)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many steps have each verdict, in the legend's order; verdicts that none has are left out."""
        verdicts = [
            step.verdict
            for report in (self.reports or {}).values()
            for step in report.steps
            if step.file == report.file
        ]
        return {verdict: count for verdict in SYMBOLS if (count := verdicts.count(verdict))}  # type: ignore[arg-type]

    @cached_property
    def has_errata(self) -> bool:
        return any(outline.has_errata for outline in self.outlines.values())


def _chapter_key(entry: Entry) -> str:
    if "/" in entry.slug:
        return entry.slug.partition("/")[0]
    return entry.number.partition(".")[0] if "." in entry.number else ""


def languages_of(manual: Manual, documents: Sequence[Document]) -> tuple[str, ...]:
    """The configured languages; with none, Japanese if most files hold kana and otherwise English."""
    if manual.languages:
        return manual.languages
    japanese = sum(bool(re.search("[ぁ-ヿ]", document.source.text)) for document in documents)
    return ("ja",) if 2 * japanese > len(documents) else ("en",)


def load_documents(manual: Manual) -> list[Document]:
    """Every source in reading order, the quoted equations last."""
    return [load_document(path, manual) for path in (*manual.sources, *filter(None, [manual.equations]))]
