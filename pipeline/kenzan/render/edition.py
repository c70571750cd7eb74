"""One language's edition of a manual: what a writer is given."""

import re
from collections.abc import Mapping, Sequence, Sized
from functools import cached_property, partial
from importlib import import_module
from itertools import groupby

from kenzan.check.report import Report, Step
from kenzan.parallel import cores, spread
from kenzan.read import Document, Manual, load_document
from kenzan.read.manual import in_language
from kenzan.render.book import SYMBOLS, Chapter, Entry, Page
from kenzan.render.outline import Outline, plain
from kenzan.render.pages import PageMaker
from kenzan.render.references import Index
from kenzan.render.words import words
from kenzan.source import Diagnostic, InputError
from kenzan.tex.macros import Macro

# With fewer pages than this, a process of its own costs more than it saves.
PAGES_PER_WORKER = 40


class Edition:
    """Pages are made when first asked for. `reports` maps files to verdicts, and is None with `--no-check`."""

    def __init__(
        self, manual: Manual, language: str, outlines: Sequence[Outline], reports: Mapping[str, Report] | None
    ) -> None:
        self.manual = manual
        self.language = language
        self.words = words(language)
        self.outlines: dict[str, Outline] = {}
        for outline in outlines:
            if (other := self.outlines.setdefault(outline.slug, outline)) is not outline:
                message = f"it would have the same page as {other.path}; rename one of them"
                raise InputError(Diagnostic("error", "file", message, str(outline.path)))
        self.reports = reports
        self.checked = reports is not None
        self.title = in_language(manual.title, language) or manual.root.resolve().name
        self.subtitle = in_language(manual.subtitle, language)
        self.author = in_language(manual.author, language)
        # Where the edition's pages go, within the site and the Markdown.
        self.folder = f"{language}/" if len(manual.languages) > 1 else ""
        self.paper = manual.paper
        self.index = Index(outlines, manual)
        self.entries: tuple[Entry, ...] = tuple(outline.entry for outline in outlines)
        self._macros = {outline.document.source.file: outline.document.macros for outline in outlines}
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
        return any(outline.errata for outline in self.outlines.values())

    @cached_property
    def legend(self) -> list[str]:
        """The four usual verdicts, and any other that occurs."""
        return [name for name in SYMBOLS if name in {"proved", "tested", "given", "unchecked", *self.counts}]

    @cached_property
    def excused(self) -> list[tuple[Entry, Step]]:
        """The steps that the author marked as unchecked."""
        return [(page.entry, step) for page in self.pages for step in page.steps if step.marked]

    @cached_property
    def appendices(self) -> list[tuple[str, str]]:
        """The slug and title of each page that follows the chapters on the site and in Markdown."""
        quoted = [(entry.slug, plain(entry.title)) for entry in self.entries if entry.kind == "equations"]
        wanted = {"errata": self.has_errata, "verification": bool(self.counts)}
        return quoted + [(slug, self.words[slug]) for slug in wanted if wanted[slug]]

    @cached_property
    def slugs(self) -> list[str]:
        """Every page of the site and of the Markdown."""
        return list(dict.fromkeys(["index", *self.outlines, *(slug for slug, _ in self.appendices)]))

    def macros_of(self, file: str) -> Mapping[str, Macro]:
        return self._macros.get(file, self.manual.macros)


def _chapter_key(entry: Entry) -> str:
    if "/" in entry.slug:
        return entry.slug.partition("/")[0]
    return entry.number.partition(".")[0] if "." in entry.number else ""


def languages_of(manual: Manual, documents: Sequence[Document]) -> tuple[str, ...]:
    """The configured languages; with none, Japanese if kana are common in the text and otherwise English."""
    if manual.languages:
        return manual.languages
    opening = "".join(document.source.text[:2000] for document in documents[:50])
    return ("ja",) if 50 * len(re.findall("[ぁ-ヿ]", opening)) > len(opening) else ("en",)


def load_documents(manual: Manual) -> list[Document]:
    import_module("kenzan.read.markdown")  # Once, and not in each worker.
    return list(spread(partial(load_document, manual=manual), manual.files, workers_for(manual.files)))


def workers_for(pages: Sized) -> int:
    return min(cores(), len(pages) // PAGES_PER_WORKER)
