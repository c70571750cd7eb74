"""Sources as pytest collects them: one test for each step, and one for all else in the file."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from kenzan.check.planning import Planned, quotes_of
from kenzan.check.report import Report, Step
from kenzan.check.run import check_documents
from kenzan.diagnostics import show
from kenzan.read import Document, Manual, find_manual, load_document
from kenzan.read.manual import MANIFEST
from kenzan.source import Diagnostic, InputError


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """What a build wrote is no source."""
    return (collection_path / MANIFEST).is_file() or None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    named = file_path.suffix in (".tex", ".ipynb") and parent.session.isinitpath(file_path)
    return SourceFile.from_parent(parent, path=file_path) if named or file_path.suffix == ".md" else None


class SourceFile(pytest.File):
    """Collecting only reads it. It is checked when the first of its tests runs."""

    manual: Manual
    document: Document

    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.manual = find_manual(self.path)
            self.document = load_document(self.path, self.manual)
            plan = Planned(self.document, quotes_of(self.manual)).plan
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for link in (link for chain in plan.chains for link in chain if link.role != "given"):
            line, column = self.document.source.position(link.relation.token.start)
            yield StepTest.from_parent(self, name=f"{line}:{column}", line=line, offset=link.relation.token.start)
        if plan.chains or plan.diagnostics or self.document.diagnostics:
            yield SourceTest.from_parent(self, name="source")

    @cached_property
    def report(self) -> Report:
        return check_documents([self.document], self.manual)[0]

    def errors(self, steps: list[Step]) -> list[Diagnostic]:
        """Those that point into one of these steps."""
        position = self.document.source.position
        places = [(position(step.left_span.start), position(step.right_span.end)) for step in steps]
        errors = (fault for fault in self.report.findings(self.is_strict) if fault.severity == "error")
        return [fault for fault in errors if any(start <= (fault.line, fault.column) <= end for start, end in places)]

    @property
    def is_strict(self) -> bool:
        return self.manual.strict or self.config.getoption("kenzan_strict")

    def fail(self, faults: list[Diagnostic], otherwise: str = "") -> None:
        pytest.fail("\n\n".join(show(fault, self.document.source.text) for fault in faults) or otherwise, pytrace=False)


class SourceTest(pytest.Item):
    """Its declarations can be read, and each of its errata is a mistake as printed."""

    parent: SourceFile

    def runtest(self) -> None:
        report = self.parent.report
        told = self.parent.errors(list(report.steps))
        if faults := [fault for fault in report.diagnostics if fault.severity == "error" and fault not in told]:
            self.parent.fail(faults)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


class StepTest(pytest.Item):
    """It passes if the step is confirmed, fails if it is refuted, and is skipped if neither is known."""

    parent: SourceFile

    def __init__(self, *, line: int, offset: int, **rest: Any) -> None:
        super().__init__(**rest)
        self.line, self.offset = line, offset

    def runtest(self) -> None:
        step = next((step for step in self.parent.report.steps if step.relation_span.start == self.offset), None)
        if step is None:
            pytest.fail("the check of this file broke off: see its test `source`", pytrace=False)
        if step.verdict == "refuted" or (step.verdict == "unchecked" and self.parent.is_strict and not step.marked):
            self.parent.fail(self.parent.errors([step]), step.reason)
        if not step.confirmed:
            raise pytest.skip.Exception(f"{step.verdict}: {step.reason}", _use_item_location=True)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, f"{self.path.name}:{self.name}"
