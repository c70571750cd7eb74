"""The site held in memory for `kenzan serve`: only changed files are read and checked, and pages are made on demand."""

import posixpath
from collections.abc import Iterable
from pathlib import Path

from kenzan.check.report import Report
from kenzan.read import Document, Manual, load_document
from kenzan.render.build import Progress, check, open_manual, silent, template_errors
from kenzan.render.edition import Edition, languages_of
from kenzan.render.environment import make_environment
from kenzan.render.outline import Outline
from kenzan.render.site import Site
from kenzan.source import Diagnostic, InputError

Stamp = tuple[int, ...]


class Preview:
    """`faults` are what the reader and the checker have to say about the whole manual."""

    def __init__(self, folder: Path, checking: bool = True) -> None:
        self.folder = folder
        self.checking = checking
        self.manual: Manual = open_manual(folder)
        self.environment = make_environment(self.manual)
        self.stamps: dict[Path, Stamp] = {}
        self.documents: dict[Path, Document] = {}
        self.outlines: dict[tuple[Path, str], Outline] = {}
        self.reports: dict[str, Report] = {}
        self.sites: list[Site] = []
        self.pictures: dict[str, Path] = {}
        self.faults: list[Diagnostic] = []

    def refresh(self, changed: Iterable[Path] = (), progress: Progress = silent) -> None:
        """Take in what has changed, by the watcher's word or by the files' own stamps.

        If the manual cannot be read now, its last pages stay, under the error.
        """
        names = {path.name for path in changed}
        self.stamps = {path: stamp for path, stamp in self.stamps.items() if path.name not in names}
        try:
            self._refresh(open_manual(self.folder), progress)
        except InputError as error:
            self.faults = [error.diagnostic]

    def _refresh(self, manual: Manual, progress: Progress) -> None:
        stamps = {path: _stamp(path) for path in manual.files}
        stale = [path for path, stamp in stamps.items() if self.stamps.get(path) != stamp]
        if manual != self.manual or manual.equations in stale:  # Any step or figure may rest on these.
            stale = list(stamps)
        fresh = {path: load_document(path, manual) for path in stale}
        if self.checking:
            self.reports |= {report.file: report for report in check(list(fresh.values()), manual, progress)}
        if manual.templates or self.manual.templates:
            self.environment = make_environment(manual)
        self.manual, self.stamps = manual, stamps
        self.documents = {path: fresh.get(path) or self.documents[path] for path in stamps}
        self.outlines = {key: kept for key, kept in self.outlines.items() if key[0] not in fresh}
        self._bind({str(path): self.reports[str(path)] for path in stamps} if self.checking else None)

    def _bind(self, reports: dict[str, Report] | None) -> None:
        languages = languages_of(self.manual, list(self.documents.values()))
        self.outlines = {
            (path, language): self.outlines.get((path, language)) or Outline(document, self.manual, language)
            for language in languages
            for path, document in self.documents.items()
        }
        sites = []
        for language in languages:
            outlines = [self.outlines[path, language] for path in self.documents]
            sites.append(Site(Edition(self.manual, language, outlines, reports), self.environment, languages))
        self.sites = sites
        read = [fault for document in self.documents.values() for fault in document.diagnostics]
        found = [fault for report in (reports or {}).values() for fault in report.findings(self.manual.strict)]
        self.faults = list(dict.fromkeys([*read, *found]))

    def text_of(self, file: str) -> str | None:
        document = self.documents.get(Path(file))
        return document.source.text if document else None

    def get(self, name: str) -> tuple[Path | str | bytes | None, list[Diagnostic]]:
        """The site's file of that name, if there is one, and what to show on it: all errors, and its own warnings."""
        errors = [fault for fault in self.faults if fault.severity == "error"]
        try:
            with template_errors():
                return self._get(name, errors)
        except InputError as error:
            return None, [*errors, error.diagnostic]

    def _get(self, name: str, errors: list[Diagnostic]) -> tuple[Path | str | bytes | None, list[Diagnostic]]:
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


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()  # Reading it will say what is wrong.
    return status.st_mtime_ns, status.st_size, status.st_ino
