"""Sharing out the work: whole files to each core, and a file that outweighs the rest in pieces."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from kenzan.check.document import Part, broken, check_parts, parts_of, stopped
from kenzan.check.evidence import Memory
from kenzan.check.examiner import Examiner
from kenzan.check.guard import BUG
from kenzan.check.planning import Planned, quotes_of
from kenzan.check.report import Report
from kenzan.check.settings import Settings
from kenzan.check.verdict import Options
from kenzan.notation.quotes import Quotes
from kenzan.parallel import cores, spread

if TYPE_CHECKING:
    from kenzan.check.run import Job

# Work is guessed at in signs of equality. A process of its own pays for itself from about this many.
WORTH_A_WORKER = 12
PIECES_PER_WORKER = 8


def _prepare(workers: int, settings: Settings) -> None:
    """Our arrays are small, so BLAS threads only spin. What is imported before the fork is imported once."""
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    if workers > 1:
        for module, needed in (("numeric", settings.numeric), ("symbolic", settings.symbolic)):
            if needed:
                import_module(f"kenzan.check.{module}")
        import_module("kenzan.read.markdown")


@dataclass
class _File:
    job: Job
    quoted: Quotes
    settings: Settings
    pieces: int = 1

    @cached_property
    def weight(self) -> int:
        """Most steps of a file that has been checked before are still known."""
        entry, signs = self.job.entry, self.job.source.text.count("=") + 1
        if self.settings.mutate:
            return signs * 10
        return signs // 16 + 1 if entry and entry.path.exists() else signs

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(Planned(self.job.document, self.quoted), self.settings)

    @cached_property
    def memory(self) -> Memory:
        return self.job.entry.memory() if self.job.entry else Memory()

    def check(self, piece: int) -> tuple[Report, Memory]:
        file, settings = self.job.source.file, self.settings
        options = Options(settings.numeric, settings.symbolic, settings.seed, Examiner(self.memory))
        try:
            report = check_parts(file, self.parts[piece :: self.pieces], options)
        except Exception as error:
            report = stopped(file, error)
        if self.pieces > 1:
            return report, options.examiner.used
        self.finish(report, options.examiner.used)
        return report, Memory()

    def finish(self, report: Report, memory: Memory) -> None:
        """Files the report, and lets go of the plan. A bug may have been bad luck, such as a lack of memory."""
        if self.job.entry and not any(fault.code == "bug" for fault in report.diagnostics):
            self.job.entry.write(report, memory)
        for holder, name in ((self, "parts"), (self, "memory"), (self.job, "document")):
            vars(holder).pop(name, None)


def check_afresh(jobs: Sequence[Job], settings: Settings) -> Iterator[Report]:
    manuals = {id(job.manual): job.manual for job in jobs}
    quoted = {key: quotes_of(manual) for key, manual in manuals.items()}
    files = [_File(job, quoted[id(job.manual)], settings) for job in jobs]
    total = sum(file.weight for file in files)
    workers = max(1, min(cores(), total // WORTH_A_WORKER))
    _prepare(workers, settings)
    for file in files if workers > 1 else ():
        if (pieces := file.weight * workers * PIECES_PER_WORKER // total) > 2:
            with suppress(Exception):  # It is reported when the file is checked whole.
                file.pieces = min(pieces, len(file.parts))

    def lost(task: tuple[_File, int]) -> tuple[Report, Memory]:
        return broken(task[0].job.source.file, f"the process that checked it died: {BUG}, or memory ran out"), Memory()

    tasks = [(file, piece) for file in files for piece in range(file.pieces)]
    results = spread(lambda task: task[0].check(task[1]), tasks, workers, lost)
    for file in files:
        reports, memories = zip(*[next(results) for _ in range(file.pieces)], strict=True)
        report = Report.joined(file.job.source.file, reports)
        if file.pieces > 1:
            for memory in memories[1:]:
                memories[0].update(memory)
            file.finish(report, memories[0])
        yield report
