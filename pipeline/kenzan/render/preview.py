"""The site held in memory for `kenzan serve`: only changed files are read and checked, and pages are made on demand."""

import posixpath
from collections.abc import Iterable
from pathlib import Path

from kenzan.check.report import Report
from kenzan.read import Document, Manual, load_document
from kenzan.render.build import check, open_manual, template_errors
from kenzan.render.edition import Edition, languages_of
from kenzan.render.environment import make_environment
from kenzan.render.outline import Outline
from kenzan.render.site import Site
from kenzan.source import Diagnostic, InputError


class Preview:
    def __init__(self, folder: Path, checking: bool = True) -> None:
        self.folder = folder
        self.checking = checking
        self.manual: Manual = open_manual(folder)
        self.environment = make_environment(self.manual)
        self.documents: dict[Path, Document] = {}
        self.outlines: dict[tuple[Path, str], Outline] = {}
        self.reports: dict[str, Report] = {}
        self.sites: list[Site] = []
        self.pictures: dict[str, Path | str] = {}
        self.faults: list[Diagnostic] = []

    def refresh(self, changed: Iterable[Path] = ()) -> None:
        """Take in the changes. If the manual cannot be read now, its last pages stay, under the error."""
        try:
            self._refresh({path.absolute() for path in changed})
        except InputError as error:
            self.faults = [error.diagnostic]

    def _refresh(self, changed: set[Path]) -> None:
        self.documents = {path: kept for path, kept in self.documents.items() if path.absolute() not in changed}
        manual = open_manual(self.folder)
        if manual != self.manual:
            self.documents.clear()
        if manual != self.manual or (
            manual.templates and any(manual.templates.absolute() in path.parents for path in changed)
        ):
            self.environment = make_environment(manual)
        self.manual = manual
        paths = [*manual.sources, *filter(None, [manual.equations])]
        fresh = {path: load_document(path, manual) for path in paths if path not in self.documents}
        documents = {path: fresh.get(path) or self.documents[path] for path in paths}
        if self.checking:
            stale = documents if manual.equations in fresh else fresh
            self.reports |= {report.file: report for report in check(list(stale.values()), manual)}
        self.documents = documents
        reports = {str(path): self.reports[str(path)] for path in paths} if self.checking else None
        languages = languages_of(manual, list(documents.values()))
        self.outlines = {
            (path, language): (path not in fresh and self.outlines.get((path, language)))
            or Outline(document, manual, language)
            for language in languages
            for path, document in documents.items()
        }
        editions = [Edition(manual, code, [self.outlines[path, code] for path in paths], reports) for code in languages]
        self.sites = [Site(edition, self.environment, languages) for edition in editions]
        read = [fault for document in documents.values() for fault in document.diagnostics]
        found = [fault for report in (reports or {}).values() for fault in report.findings(manual.strict)]
        self.faults = list(dict.fromkeys([*read, *found]))

    def text_of(self, file: str) -> str | None:
        document = self.documents.get(Path(file))
        return document.source.text if document else None

    def get(self, name: str) -> tuple[Path | str | None, list[Diagnostic]]:
        """The site's file of that name, if there is one, and what to show on it: all errors, and its own warnings."""
        errors = [fault for fault in self.faults if fault.severity == "error"]
        try:
            with template_errors():
                return self._get(name, errors)
        except InputError as error:
            return None, [*errors, error.diagnostic]

    def _get(self, name: str, errors: list[Diagnostic]) -> tuple[Path | str | None, list[Diagnostic]]:
        for site in (site for site in self.sites if name.startswith(site.edition.folder)):
            slug, suffix = posixpath.splitext(name.removeprefix(site.edition.folder))
            if suffix == ".html" and slug in site.edition.slugs:
                files, diagnostics = site.write(slug)
                self.pictures |= {other: content for other, content in files.items() if isinstance(content, Path)}
                outline = site.edition.outlines.get(slug)
                own = [fault for fault in self.faults if outline and fault.file == outline.document.source.file]
                return files[name], list(dict.fromkeys([*errors, *own, *diagnostics]))
            if slug + suffix == "search-index.js":
                return site.search_index([site.search_entry(slug) for slug in site.edition.outlines])[name], []
        shared = self.sites[0].shared_files() if self.sites else {}
        return shared.get(name) or self.pictures.get(name), errors
