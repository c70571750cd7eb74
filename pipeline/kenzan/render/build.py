"""From a manual's sources to its outputs: read, check, then write every format or nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

from jinja2 import Environment, TemplateError

from kenzan.check.report import Report
from kenzan.parallel import spread
from kenzan.read import Document, Manual, find_manual
from kenzan.read.manual import CONFIG
from kenzan.render import figures
from kenzan.render.edition import Edition, languages_of, load_documents, workers_for
from kenzan.render.environment import make_environment
from kenzan.render.output import Stage, staged
from kenzan.source import Diagnostic, InputError

FORMATS = ("pdf", "tex", "md", "site")
Result = TypeVar("Result")
# Told, in a few words, what is being done.
Progress = Callable[[str], None]


@dataclass(frozen=True)
class Options:
    out: Path = Path("build")
    formats: tuple[str, ...] = FORMATS
    engine: Literal["auto", "latex", "embedded"] = "auto"
    check: bool = True
    # Empty for all of the manual's.
    languages: tuple[str, ...] = ()


@dataclass
class Outcome:
    """`status` is the command's exit status. Nothing was written unless it is 0."""

    documents: list[Document]
    status: int = 0
    diagnostics: list[Diagnostic] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    # Each output's path, and a remark such as the engine that made it.
    written: list[tuple[Path, str]] = field(default_factory=list)


def silent(doing: str) -> None:
    """Progress that nobody watches."""


def open_manual(folder: Path) -> Manual:
    if not folder.is_dir():
        raise InputError(Diagnostic("error", "usage", "this is not a folder", str(folder)))
    manual = find_manual(folder)
    if not manual.files:
        hints = ("`kenzan init FOLDER` starts a manual",)
        raise InputError(Diagnostic("error", "usage", "there is no Markdown file in it", str(manual.root), hints=hints))
    return manual


def build(folder: Path, options: Options | None = None, progress: Progress = silent) -> Outcome:
    """Raises `InputError` for input that cannot be used, or output that cannot be written."""
    manual = open_manual(folder)
    with figures.drawn_ahead(manual):
        return _build(manual, options or Options(), progress)


def _build(manual: Manual, options: Options, progress: Progress) -> Outcome:
    progress(f"reading {len(manual.files)} files")
    outcome = Outcome(documents := load_documents(manual))
    languages = _chosen(languages_of(manual, documents), options.languages)
    faults = [fault for document in documents for fault in document.diagnostics]
    # What cannot be read cannot be checked, and a manual promises that all is. A plain folder promises nothing.
    binding = options.check and (manual.root / CONFIG).is_file()
    outcome.diagnostics = faults if binding else [replace(fault, severity="warning") for fault in faults]
    if any(fault.severity == "error" for fault in outcome.diagnostics):
        return replace(outcome, status=2)
    reports = None
    if options.check:
        reports = check(documents, manual, progress)
        found = [fault for report in reports for fault in report.findings(manual.strict) if fault not in faults]
        outcome.diagnostics += found
        if any(fault.severity == "error" for fault in found):
            return replace(outcome, status=max(report.status(manual.strict) for report in reports))
    editions = [Edition.of(manual, language, documents, reports) for language in languages]
    with staged(options.out, manual.files, clean=not options.languages) as stage, template_errors():
        _Press(editions, make_environment(manual), stage, options, outcome, progress).run()
    return replace(outcome, counts=editions[0].counts, diagnostics=list(dict.fromkeys(outcome.diagnostics)))


def check(documents: Sequence[Document], manual: Manual, progress: Progress = silent) -> list[Report]:
    from kenzan.check.run import check_documents

    return check_documents(documents, manual, progress=lambda done, total: progress(f"checking file {done} of {total}"))


def _chosen(languages: tuple[str, ...], wanted: tuple[str, ...]) -> tuple[str, ...]:
    for language in wanted:
        if language not in languages:
            message = f"the manual has no `{language}` edition; it has {', '.join(languages)}"
            raise InputError(Diagnostic("error", "usage", message, "--language"))
    return tuple(dict.fromkeys(wanted)) or languages


@contextmanager
def template_errors() -> Iterator[None]:
    """A fault in a manual's own template is bad input, to be named by file and line."""
    try:
        yield
    except TemplateError as error:
        import traceback

        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.endswith(".py")]
        file, line = (frames[-1].filename, frames[-1].lineno or 0) if frames else ("templates", 0)
        raise InputError(Diagnostic("error", "template", f"in the template: {error.message}", file, line)) from None


@dataclass
class _Press:
    editions: list[Edition]
    environment: Environment
    stage: Stage
    options: Options
    outcome: Outcome
    progress: Progress

    def run(self) -> None:
        formats = self.options.formats
        if "site" in formats:
            for edition in self.editions:
                self._site(edition)
            self.outcome.written.append((self.options.out / "site" / "index.html", ""))
        if "md" in formats:
            for edition in self.editions:
                self._markdown(edition)
            self.outcome.written.append((self.options.out / "markdown", "for GitHub, Zenn and Qiita"))
        if "pdf" in formats or "tex" in formats:
            self._typeset()

    def _site(self, edition: Edition) -> None:
        from kenzan.render.site import SearchEntry, Site

        pdf = _name(edition, "pdf") if "pdf" in self.options.formats else ""
        site = Site(edition, self.environment, [other.language for other in self.editions], pdf)

        def write(slug: str) -> tuple[list[Diagnostic], SearchEntry | None]:
            files, diagnostics = site.write(slug)
            self.stage.add("site", files)
            return diagnostics, site.search_entry(slug)

        results = self._each_page(write, edition, "site")
        self.outcome.diagnostics += [fault for diagnostics, _ in results for fault in diagnostics]
        self.stage.add("site", site.search_index([entry for _, entry in results]))
        if edition is self.editions[0]:
            self.stage.add("site", site.shared_files())

    def _markdown(self, edition: Edition) -> None:
        from kenzan.render.markdown import FLAVOURS, write_markdown

        def write(slug: str) -> list[Diagnostic]:
            for flavour in FLAVOURS:
                files, diagnostics = write_markdown(edition, self.environment, flavour, slug)
                self.stage.add("markdown", files)
            return diagnostics

        self.outcome.diagnostics += [
            fault for faults in self._each_page(write, edition, "Markdown") for fault in faults
        ]

    def _each_page(self, write: Callable[[str], Result], edition: Edition, what: str) -> list[Result]:
        results = []
        for result in spread(write, edition.slugs, workers_for(edition.slugs)):
            results.append(result)
            self.progress(f"writing the {what} ({edition.language}): page {len(results)} of {len(edition.slugs)}")
        return results

    def _typeset(self) -> None:
        """The editions run side by side: their time is spent in TeX or in Typst."""
        from concurrent.futures import ThreadPoolExecutor

        from kenzan.render.pdf import typeset

        self.progress("typesetting")
        work = partial(
            typeset, environment=self.environment, engine=self.options.engine, pdf="pdf" in self.options.formats
        )
        with ThreadPoolExecutor() as threads:
            results = list(threads.map(work, self.editions))
        for edition, result in zip(self.editions, results, strict=True):
            self.outcome.diagnostics += [
                *(fault for page in edition.pages for fault in page.diagnostics),
                *result.diagnostics,
            ]
            self.stage.add("tex", {_name(edition, "tex"): result.tex, **result.files})
            self.outcome.written.append((self.options.out / "tex" / _name(edition, "tex"), ""))
            if result.pdf:
                name = _name(edition, "pdf")
                self.stage.add("pdf", {name: result.pdf})
                self.outcome.written.append((self.options.out / "pdf" / name, f"by {result.engine}"))
                if "site" in self.options.formats:
                    self.stage.add("site", {edition.folder + name: result.pdf})


def _name(edition: Edition, suffix: str) -> str:
    return f"manual-{edition.language}.{suffix}"
