"""Each case in `cases/` is a document, and everything that the checker should say about it."""

import re
from pathlib import Path

import pytest

from kenzan import Settings, check_text

# The numbers of a counterexample have tests of their own.
NUMBERS = ("at", "left", "right")


def cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        for name, text, expected in re.findall(
            r"(?ms)^=== (\S+)\n(.*?)^=== expect\n(.*?)(?=^=== |\Z)", path.read_text("utf-8")
        ):
            yield pytest.param(text, expected.strip().splitlines(), id=f"{path.stem}/{name}")


def said(text):
    report = check_text(text, settings=Settings(symbolic=False))
    for fault in sorted([*report.diagnostics, *report.unchecked], key=lambda fault: (fault.line, fault.column)):
        yield f"{fault.line}:{fault.column} {fault.severity}[{fault.code}]: {fault.message}"
        for note in (note for note in fault.related if note.code not in NUMBERS):
            yield f"{note.line}:{note.column} " * bool(note.line) + f"{note.code}: {note.message}"
        yield from (f"hint: {hint}" for hint in fault.hints)


@pytest.mark.parametrize(("text", "expected"), list(cases()))
def test_case(text, expected):
    assert list(said(text)) == expected
