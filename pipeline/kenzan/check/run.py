"""Checking files and documents: from the cache where it can answer, and otherwise on every core."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kenzan.check.cache import Entry, key_of
from kenzan.check.report import Report, Step
from kenzan.check.settings import DEFAULTS, Settings
from kenzan.read import Document, Manual, find_manual, load_document, read_document
from kenzan.source import Diagnostic, InputError, Source, load, normalize

# Told how many files are done, and how many there are.
Progress = Callable[[int, int], None]


@dataclass
class Job:
    """One source to check. Markdown is not parsed until the cache has failed to answer for it."""

    manual: Manual
    text: Source | Document
    entry: Entry | None = None

    @property
    def source(self) -> Source:
        return self.text if isinstance(self.text, Source) else self.text.source

    @cached_property
    def document(self) -> Document:
        text, manual = self.text, self.manual
        return read_document(text, manual.macros, manual.languages) if isinstance(text, Source) else text


def check_documents(
    documents: Sequence[Document],
    manual: Manual,
    *,
    cache: bool = True,
    settings: Settings = DEFAULTS,
    progress: Progress | None = None,
) -> list[Report]:
    """A report for each document. They must have been read with this manual's macros."""
    return check_jobs([Job(manual, document) for document in documents], cache, settings, progress)


def check_files(*paths: str | Path, cache: bool = True, settings: Settings = DEFAULTS) -> list[Report]:
    """A report for each file, and for each Markdown file under a folder. Raises `InputError` if a path is neither."""
    jobs, refused = jobs_for(map(Path, paths))
    return [*check_jobs(jobs, cache, settings), *refused]


def check_text(markdown: str, *, name: str = "<text>", settings: Settings = DEFAULTS) -> Report:
    """The report on a source that is in no file."""
    return check_jobs([Job(Manual(Path()), Source(name, normalize(markdown)))], False, settings)[0]


def check_step(tex: str, given: str = "", *, settings: Settings = DEFAULTS) -> Step:
    """The verdict on one relation, under the lines of a `given` block. With none, types are guessed.

    Raises `InputError` if a line of `given` cannot be read, or `tex` is not exactly one step.
    """
    block = f"```given\n{given}\n```\n\n" if given.strip() else ""
    report = check_text(f"{block}$$\n{tex.strip()}\n$$\n", name="<step>", settings=settings)
    if report.unusable:
        raise InputError(next(fault for fault in report.diagnostics if fault.severity == "error"))
    if len(report.steps) != 1:
        raise InputError(Diagnostic("error", "usage", f"this is {len(report.steps)} steps, not one", "<step>"))
    return report.steps[0]


def jobs_for(paths: Iterable[Path]) -> tuple[list[Job], list[Report]]:
    """The files, with the Markdown under each folder, and a report on each that cannot be read at all."""
    jobs, refused = [], []
    for file, manual in _files(paths):
        try:
            jobs.append(Job(manual, load(file) if file.suffix == ".md" else load_document(file, manual)))
        except InputError as error:
            refused.append(Report(str(file), diagnostics=(error.diagnostic,), unusable=True))
    return jobs, refused


def _files(paths: Iterable[Path]) -> Iterator[tuple[Path, Manual]]:
    """Each once, however often it is named."""
    seen: set[Path] = set()
    manuals: dict[Path, Manual] = {}
    for path in paths:
        if not path.is_dir() and not path.is_file():
            raise InputError(Diagnostic("error", "file", "there is no such file or folder", str(path)))
        folder = path if path.is_dir() else path.parent
        manual = manuals[folder] = manuals.get(folder) or find_manual(path)
        files = manual.files_under(path) if path.is_dir() else [path]
        if not files:
            message = "there is no Markdown file in it (`.tex` and `.ipynb` files are checked when they are named)"
            raise InputError(Diagnostic("error", "usage", message, str(path)))
        for file in files:
            if (real := file.resolve()) not in seen:
                seen.add(real)
                yield file, manual


def check_jobs(jobs: Sequence[Job], cache: bool, settings: Settings, progress: Progress | None = None) -> list[Report]:
    if cache:
        _open_entries(jobs, settings)
    known = [job.entry.report() if job.entry else None for job in jobs]
    waiting = [job for job, report in zip(jobs, known, strict=True) if report is None]
    fresh = iter(_work(waiting, settings, progress) if waiting else ())
    return [report or next(fresh) for report in known]


def _open_entries(jobs: Sequence[Job], settings: Settings) -> None:
    shared: dict[int, str] = {}
    for job in jobs:
        manual, source = job.manual, job.source
        if id(manual) not in shared:
            equations = load(manual.equations).text if manual.equations else None
            shared[id(manual)] = key_of(settings, manual.macros, manual.languages, equations)
        # A LaTeX file takes macros from the files that it inputs.
        macros = None if source.file.endswith(".md") else job.document.macros
        job.entry = Entry(manual.root, source.file, key_of(shared[id(manual)], source, macros))


def _work(jobs: Sequence[Job], settings: Settings, progress: Progress | None) -> list[Report]:
    from kenzan.check.workers import check_afresh

    reports = []
    for report in check_afresh(jobs, settings):
        reports.append(report)
        if progress:
            progress(len(reports), len(jobs))
    return reports
