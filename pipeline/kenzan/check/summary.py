"""Reports as `kenzan check` prints them: text for people, and JSON for programs."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import get_args

from kenzan.check.cache import plain
from kenzan.check.report import CONFIRMED, Report, Verdict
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
    """The planted slips that went unnoticed, and the steps that none of theirs made fail."""
    for line, group in groupby(report.slips, lambda slip: slip.step_line):
        slips = list(group)
        for slip in (slip for slip in slips if slip.unnoticed):
            message = (
                f"with {quoted(slip.planted)} for {quoted(slip.printed)} it is still {slip.verdict}: {slip.relation}"
            )
            yield brief(Diagnostic("note", "unnoticed", message, slip.file, slip.line, slip.column))
        if all(slip.verdict in CONFIRMED for slip in slips):
            message = f"none of {counted(len(slips), 'slip')} made this step fail: are its declarations too tight?"
            yield brief(Diagnostic("note", "untested", message, report.file, line))


def slip_summary(reports: Sequence[Report]) -> str:
    planted = [slip for report in reports for slip in report.slips]
    changing = [slip for slip in planted if not slip.harmless]
    caught = Counter(slip.verdict for slip in changing if not slip.unnoticed)
    line = f"{counted(len(planted), 'slip')} planted, {len(planted) - len(changing)} proved to change no value"
    if changing:
        share = 1000 * caught.total() // len(changing) / 10
        how = "".join(f", {count} {verdict}" for verdict, count in caught.most_common())
        line += f"; {len(changing) - caught.total()} unnoticed; {caught.total()} caught ({share}%{how})"
    return line


def quoted(tex: str) -> str:
    return f"`{tex.strip()}`" if tex.strip() else "nothing"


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
