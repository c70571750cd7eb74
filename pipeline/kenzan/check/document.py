"""Checking one document, in parts that need nothing from each other and so may run side by side."""

from collections.abc import Callable, Sequence
from functools import partial

from kenzan.check import findings
from kenzan.check.blame import faults
from kenzan.check.errata import replay
from kenzan.check.guard import apology, judge_safely
from kenzan.check.lints import lint
from kenzan.check.planning import Planned
from kenzan.check.report import Report
from kenzan.check.steps import step_of
from kenzan.check.verdict import Options
from kenzan.notation.links import Link
from kenzan.read.passages import Erratum
from kenzan.source import Diagnostic

Part = Callable[[Options], Report]


def parts_of(planned: Planned) -> list[Part]:
    errata = [passage for passage in planned.document.passages if isinstance(passage, Erratum)]
    return [
        partial(_whole, planned),
        *[partial(_derivation, planned, chains) for chains in planned.derivations],
        *[partial(replay, planned, erratum) for erratum in errata],
    ]


def broken(file: str, reason: str) -> Report:
    """Steps may be missing from the report, so unlike a bug in one step this fails the check."""
    return Report(file, diagnostics=(Diagnostic("error", "bug", reason, file),), unusable=True)


def check_parts(file: str, parts: Sequence[Part], options: Options) -> Report:
    reports = []
    for part in parts:
        try:
            reports.append(part(options))
        except Exception as error:
            reports.append(broken(file, apology(error)))
    return Report.joined(file, reports)


def _whole(planned: Planned, _: Options) -> Report:
    unread = (*planned.document.diagnostics, *planned.plan.diagnostics)
    return Report(
        planned.document.source.file,
        diagnostics=(*unread, *lint(planned)),
        guessed=tuple(getattr(planned.plan, "guessed", ())),
        unusable=any(fault.severity == "error" for fault in unread),
    )


def _derivation(planned: Planned, chains: list[list[Link]], options: Options) -> Report:
    source = planned.document.source
    judged = {one.link: one for chain in chains for one in judge_safely(chain, options)}
    diagnostics = []
    for fault in faults(list(judged.values()), options):
        if fault[0].verdict == "refuted":
            diagnostics.append(findings.failure(source, fault, ()))
    open_steps = [one for one in judged.values() if one.verdict == "unchecked" and one.link.relation.mark is None]
    notes = [findings.unjudged(source, one) for one in open_steps]
    diagnostics += [note for note in notes if note.severity != "note"]
    steps = tuple(step_of(source, one) for one in judged.values())
    return Report(source.file, steps, diagnostics=tuple(diagnostics), unchecked=tuple(notes))
