"""Reports as `kenzan check` prints them: text for people, and JSON for programs."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import get_args

from kenzan.check.cache import plain
from kenzan.check.report import Report, Verdict
from kenzan.diagnostics import brief, show
from kenzan.source import Diagnostic


def as_json(reports: Sequence[Report]) -> str:
    whole = {
        "steps": [step for report in reports for step in report.steps],
        "errata": [replay for report in reports for replay in report.errata],
        "diagnostics": [fault for report in reports for fault in report.diagnostics],
        "guessed": {report.file: report.guessed for report in reports if report.guessed},
        "slips": [slip for report in reports for slip in report.slips],
    }
    return json.dumps(whole, default=plain, ensure_ascii=False)


def as_text(report: Report, text: str | None, strict: bool, colour: bool = False) -> Iterator[str]:
    """Unchecked steps take a line each, unless they are errors."""
    if not strict:
        yield from map(brief, (note for note in report.unchecked if note.severity == "note"))
    if report.guessed:
        yield f"{report.file}: these types were guessed; to state them, correct this block and paste it in:"
        yield "\n".join(["```given", *report.guessed, "```", ""])
    for fault in report.findings(strict):
        if not (strict and fault.code == "bug" and fault.severity == "warning"):
            yield show(fault, text, colour) + "\n"


def slip_lines(report: Report) -> Iterator[str]:
    """The planted slips that were missed, and the steps in which none was caught."""
    for line, group in groupby(report.slips, lambda slip: slip.step_line):
        slips = list(group)
        for slip in slips:
            if slip.outcome in ("unnoticed", "unchecked"):
                verdict = "still confirmed" if slip.outcome == "unnoticed" else "left unchecked"
                message = f"{verdict} with `{slip.planted.strip()}` for `{slip.printed.strip()}`: {slip.relation}"
                yield brief(Diagnostic("note", "unnoticed", message, slip.file, slip.line, slip.column))
        if not any(slip.outcome == "caught" for slip in slips):
            message = f"none of {counted(len(slips), 'slip')} made this step fail: are its declarations too tight?"
            yield brief(Diagnostic("note", "untested", message, report.file, line))


def slip_summary(reports: Sequence[Report]) -> str:
    outcomes = Counter(slip.outcome for report in reports for slip in report.slips)
    changing = outcomes.total() - outcomes["harmless"]
    share = f" ({1000 * outcomes['caught'] // changing / 10}%)" if changing else ""
    return (
        f"{counted(outcomes.total(), 'slip')} planted, {outcomes['harmless']} proved to change no value; of the rest, "
        f"{outcomes['caught']} caught{share}, {outcomes['unnoticed']} unnoticed, {outcomes['unchecked']} left unchecked"
    )


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def summary(reports: Sequence[Report]) -> str:
    verdicts = Counter(step.verdict for report in reports for step in report.steps)
    line = f"{counted(verdicts.total(), 'step')} in {counted(len(reports), 'file')}"
    if verdicts:
        line += ": " + ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in get_args(Verdict) if verdicts[verdict])
    if replays := [replay for report in reports for replay in report.errata]:
        refuted = sum(replay.refuted for replay in replays)
        line += f"; {counted(len(replays), 'erratum', 'errata')}, {refuted} refuted as printed"
    return line
