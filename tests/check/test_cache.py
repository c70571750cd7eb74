"""A warm run says exactly what a cold one would, whatever was edited and whatever happened to the cache."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kenzan import Settings, check_files
from kenzan.check import cache, numeric, workers

FILES = {
    "kenzan.yaml": "macros:\n  half: '\\frac{1}{2}'\n",
    "equations.md": "```given\nx : real\n```\n$$ q := x^2 \\tag{1.1} $$\n",
    "1.md": """```given
x : real
y : positive
use (1.1)
r := \\half q
assume y = x + 3
```
$$ \\frac{dr}{dx} = x $$

$$ \\sqrt{y^2} = y = x + 3 $$
```erratum
origin: notes
printed: x - 3
corrected: x + 3
why: The sign.
```
""",
}
# Each changes a verdict, or only a place.
EDITS = [
    ("kenzan.yaml", "{2}", "{3}"),
    ("equations.md", "x^2", "x^3"),
    ("equations.md", "1.1", "1.2"),
    ("1.md", "positive", "real"),
    ("1.md", "assume y = x + 3", "assume y = 3 + 2x"),
    ("1.md", "dx} = x $$", "dx} = -x $$"),
    ("1.md", "```given", "A line more.\n\n```given"),
    ("1.md", "printed: x - 3", "printed: 3 + x"),
]
QUICK = Settings(symbolic=False)


@pytest.fixture
def manual(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def forbid(monkeypatch, module, name):
    monkeypatch.setattr(module, name, lambda *_: pytest.fail(f"{name} was called"))


def test_warm_and_cold_agree_after_random_edits(manual):
    seen = set()
    for name, old, new in random.Random(1).choices(EDITS, k=24):
        text = (manual / name).read_text()
        (manual / name).write_text(text.replace(new, old) if new in text else text.replace(old, new))
        warm = check_files(manual, settings=QUICK)
        assert warm == check_files(manual, cache=False, settings=QUICK) == check_files(manual, settings=QUICK)
        seen.add(tuple(step.verdict for report in warm for step in report.steps))
    assert len(seen) >= 4


@pytest.mark.parametrize("settings", [Settings(), Settings(fixes=True), Settings(symbolic=False, mutate=True)])
def test_an_unchanged_file_is_not_worked_on(manual, monkeypatch, settings):
    (manual / "2.md").write_text("```given\nx : real\n```\n$$ (x + 1)^2 = x^2 + 3x + 1 $$\n")
    cold = check_files(manual, settings=settings)
    forbid(monkeypatch, workers, "check_afresh")
    assert check_files(manual, settings=settings) == cold


def test_steps_that_only_moved_are_not_evaluated(manual, monkeypatch):
    (before,) = check_files(manual / "1.md")
    (manual / "1.md").write_text("New prose.\n\n" + FILES["1.md"])
    forbid(monkeypatch, numeric, "trial")
    (after,) = check_files(manual / "1.md")
    assert [(step.line - 2, step.verdict) for step in after.steps] == [
        (step.line, step.verdict) for step in before.steps
    ]


def test_other_settings_are_not_answered_from_the_cache(manual):
    verdicts = [check_files(manual / "1.md", settings=one)[0].steps[0].verdict for one in (Settings(), QUICK)]
    assert verdicts == ["proved", "tested"]


def test_another_version_of_the_checker_believes_nothing(manual, monkeypatch):
    check_files(manual, settings=QUICK)
    monkeypatch.setattr(cache, "checker_version", lambda: b"another")
    trials, trial = [], numeric.trial
    monkeypatch.setattr(numeric, "trial", lambda *arguments: trials.append(1) or trial(*arguments))
    check_files(manual, settings=QUICK)
    assert len(trials) >= 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda data: data[: len(data) // 3],
        lambda _: b"\xff\x00 [",
        lambda data: data.replace(b"tested", b"proved"),
    ],
)
def test_a_damaged_entry_is_no_entry(manual, damage):
    cold = check_files(manual, settings=QUICK)
    for entry in (manual / cache.FOLDER).iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert check_files(manual, settings=QUICK) == cold


def test_a_cache_that_cannot_be_written_changes_nothing(manual, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    cold = check_files(manual, cache=False, settings=QUICK)
    assert not (manual / cache.FOLDER).exists()
    monkeypatch.setattr(Path, "mkdir", refuse)
    assert check_files(manual, settings=QUICK) == cold
    monkeypatch.undo()
    monkeypatch.setattr(Path, "replace", refuse)
    assert check_files(manual, settings=QUICK) == cold
    assert [path.name for path in (manual / cache.FOLDER).iterdir()] == [".gitignore"]


def test_a_reader_never_sees_half_of_what_two_runs_write(manual):
    reports = check_files(manual, settings=QUICK)

    def write_and_read(turn):
        entry = cache.Entry(manual, "shared.md", "key")
        entry.write(reports[turn % 2], cache.Memory())
        return entry.report()

    with ThreadPoolExecutor(4) as pool:
        assert all(report in reports for report in pool.map(write_and_read, range(100)))
