"""Sharing out the work changes no verdict, and trouble in one place stays there."""

import os
import sys

import pytest

from kenzan import Settings, check_files, check_text
from kenzan.check import numeric, workers
from kenzan.check.repair import search

QUICK = Settings(symbolic=False)
forking = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux alone")


def source(*steps):
    return "```given\nx : real\nN : size\nn : index(N)\n```\n" + "".join(f"\n$$ {step} $$\n" for step in steps)


def sums(count):
    return [f"x + {number} x = {number + 1 + (number == 3)} x" for number in range(count)]


def failing_on(monkeypatch, marker, trouble):
    trial = numeric.trial
    monkeypatch.setattr(numeric, "trial", lambda claim, seed: trouble() if marker in claim.text else trial(claim, seed))


@forking
def test_many_cores_say_what_one_says(tmp_path, monkeypatch):
    for name, count in (("long.md", 30), ("a.md", 2), ("b.md", 4)):
        (tmp_path / name).write_text(source(*sums(count)))
    monkeypatch.setattr(workers, "cores", lambda: 1)
    alone = check_files(tmp_path, cache=False, settings=QUICK)
    monkeypatch.setattr(workers, "cores", lambda: 3)
    assert check_files(tmp_path, settings=QUICK) == alone == check_files(tmp_path, settings=QUICK)
    assert [sum(step.verdict == "refuted" for step in report.steps) for report in alone] == [0, 1, 1]


@forking
def test_a_worker_that_dies_loses_only_its_own_file(tmp_path, monkeypatch):
    for number in range(12):
        (tmp_path / f"{number}.md").write_text(source(*sums(2), f"x + {number}77 = {number}77 + x"))
    monkeypatch.setattr(workers, "cores", lambda: 2)
    failing_on(monkeypatch, "577", lambda: os._exit(1))
    reports = check_files(tmp_path, settings=QUICK)
    assert [report.status() for report in reports] == [0] * 5 + [2] + [0] * 6
    monkeypatch.undo()
    assert not any(report.status() for report in check_files(tmp_path, settings=QUICK))


def test_a_bug_in_one_step_leaves_the_others_checked(monkeypatch):
    failing_on(monkeypatch, "77", lambda: 1 / 0)
    report = check_text(source("2x = x + x = x + x + 77 - 77"), settings=QUICK)
    assert [step.verdict for step in report.steps] == ["tested", "unchecked"]
    assert [fault.code for fault in report.diagnostics] == ["bug"]


def test_a_bug_in_the_search_for_repairs_keeps_the_refutation(monkeypatch):
    monkeypatch.setattr(search.Search, "run", lambda _: 1 / 0)
    (fault,) = check_text(source("2x = x - x"), settings=QUICK).diagnostics
    assert fault.code == "refuted"
    assert any("ZeroDivisionError" in note.message for note in fault.related)


@pytest.mark.parametrize(
    "hard",
    [
        r"\sum_{k=1}^{10^{12}} \sin(k x) = x",
        r"9^{9^{9^{9^9}}} + x = x",
        "(" * 500 + "x" + ")" * 500 + " = x",
        "x = " + "+".join("x" * 15_000),
        "x = " + "9" * 5000,
    ],
    ids=["long sum", "huge number", "deep brackets", "long row", "many digits"],
)
def test_a_step_past_a_limit_is_not_confirmed_and_the_next_is_checked(hard):
    first, second = check_text(source(hard, "x + x = 2x")).steps
    assert first.verdict == "unchecked"
    assert first.reason and "bug" not in first.reason
    assert second.verdict == "proved"


def test_a_file_past_a_limit_is_refused_at_its_line():
    report = check_text(source("x = " + "+".join("x" * 30_000)))
    assert report.status() == 2
    assert [(fault.code, fault.line) for fault in report.diagnostics] == [("limit", 7)]
