"""Checking one document, in parts that need nothing from each other and so may run side by side."""

from collections.abc import Callable, Sequence
from functools import partial

from kenzan.check import findings
from kenzan.check.blame import Fault, faults
from kenzan.check.errata import replay
from kenzan.check.guard import apology, judge_safely
from kenzan.check.lints import lint
from kenzan.check.planning import Derivation, Planned
from kenzan.check.report import CONFIRMED, Report, Slip
from kenzan.check.settings import Settings
from kenzan.check.steps import step_of
from kenzan.check.verdict import Judgement, Options
from kenzan.check.vetting import safe_fix
from kenzan.read.passages import Erratum
from kenzan.source import Diagnostic, InputError

Part = Callable[[Options], Report]


def parts_of(planned: Planned, settings: Settings) -> list[Part]:
    errata = [passage for passage in planned.document.passages if isinstance(passage, Erratum)]
    return [
        partial(_whole, planned, settings),
        *[partial(_derivation, planned, chains, settings) for chains in planned.derivations],
        *[partial(replay, planned, erratum) for erratum in errata],
    ]


def broken(file: str, reason: str) -> Report:
    """Steps may be missing from the report, so unlike a bug in one step this fails the check."""
    return Report(file, diagnostics=(Diagnostic("error", "bug", reason, file),), unusable=True)


def stopped(file: str, error: Exception) -> Report:
    """The report on a file that is past a limit, or that a bug of ours kept from being checked."""
    if isinstance(error, InputError):
        return Report(file, diagnostics=(error.diagnostic,), unusable=True)
    return broken(file, apology(error))


def check_parts(file: str, parts: Sequence[Part], options: Options) -> Report:
    reports = []
    for part in parts:
        try:
            reports.append(part(options))
        except Exception as error:
            reports.append(stopped(file, error))
    return Report.joined(file, reports)


def examine(
    planned: Planned, chains: Derivation, options: Options, thorough: bool
) -> tuple[list[Judgement], list[Fault]]:
    """The final verdicts of a derivation, and its faults."""
    judged = {one.link: one for chain in chains for one in judge_safely(chain, options)}
    found = list(faults(planned, list(judged.values()), options, thorough))
    judged |= {one.link: one for fault in found for one in fault.steps}
    return list(judged.values()), found


def _whole(planned: Planned, settings: Settings, _: Options) -> Report:
    unread = (*planned.document.diagnostics, *planned.plan.diagnostics)
    return Report(
        planned.document.source.file,
        diagnostics=(*unread, *lint(planned)),
        guessed=tuple(planned.plan.guessed()) if settings.guesses else (),
        unusable=any(fault.severity == "error" for fault in unread),
    )


def _derivation(planned: Planned, chains: Derivation, settings: Settings, options: Options) -> Report:
    source = planned.document.source
    judged, found = examine(planned, chains, options, settings.fixes)
    suggestions = {
        one.link: tuple(repair.relations[at] for repair in fault.repairs)
        for fault in found
        for at, one in enumerate(fault.steps)
    }
    open_steps = [one for one in judged if one.verdict == "unchecked" and one.link.relation.mark is None]
    notes = [findings.unjudged(source, one) for one in open_steps]
    bugs = [note for note in notes if note.severity != "note"]
    return Report(
        source.file,
        tuple(step_of(source, one, suggestions.get(one.link, ())) for one in judged),
        diagnostics=(*[findings.failure(source, fault) for fault in found], *bugs),
        unchecked=tuple(notes),
        fixes=tuple(fix for fault in found if (fix := safe_fix(planned, fault, options))),
        slips=_slips(planned, judged, options) if settings.mutate else (),
    )


def _slips(planned: Planned, judged: list[Judgement], options: Options) -> tuple[Slip, ...]:
    from kenzan.check.mutation import plant

    return tuple(slip for one in judged if one.verdict in CONFIRMED for slip in plant(planned, one, options))
