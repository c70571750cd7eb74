"""A manual on disk, and a checker whose verdicts the test chooses."""

import re

import pytest

from kenzan.check.evidence import Proof
from kenzan.check.report import Report, Step
from kenzan.read.passages import Formula
from kenzan.source import Diagnostic, Span


@pytest.fixture
def write_manual(tmp_path):
    def write(files, name="book"):
        for path, content in files.items():
            (target := tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def scripted_checker():
    """Each `=` of a display is a step, proved unless a comment on its line names another verdict or says `rests`."""

    def step(source, at):
        line, column = source.position(at)
        said = re.search(r"%\s*([\w-]+):? ?(.*)", source.text.split("\n")[line - 1])
        verdict, reason = said.groups() if said and said[1] != "rests" else ("proved", "")
        sign = Span(at, at + 1)
        evidence = {"rests_on": ("x > 0",) * bool(said and said[1] == "rests"), "proof": Proof(("expand",))}
        return Step(
            source.file, line, column, "a", "=", "b", sign, sign, sign, verdict, reason, marked=bool(reason), **evidence
        )

    def steps(document):
        displays = (passage for passage in document.passages if isinstance(passage, Formula) and passage.display)
        return tuple(
            step(document.source, d.span.start + sign.start()) for d in displays for sign in re.finditer("=", d.text)
        )

    def report(document):
        found = steps(document)
        refuted = (Diagnostic("error", "refuted", s.reason, s.file, s.line) for s in found if s.verdict == "refuted")
        return Report(document.source.file, found, diagnostics=tuple(refuted))

    return lambda documents, manual, progress=None: [report(document) for document in documents]
