"""Which repairs `--fix` may make. Each is vetted alone, so none may rest on a row that another could change."""

from collections.abc import Iterator, Sequence

from kenzan.check.blame import Fault
from kenzan.check.guard import judge_safely
from kenzan.check.planning import Planned
from kenzan.check.report import CONFIRMED, Splice
from kenzan.check.verdict import Options
from kenzan.check.worsening import worsened
from kenzan.notation.links import Link


def safe_fix(planned: Planned, fault: Fault, options: Options) -> Splice | None:
    """The one repair of a refuted step, if with it the document confirms each link that it touches and loses none."""
    if not (fault.repairs and fault.repairs[0].certain and fault.steps[0].verdict == "refuted"):
        return None
    splice = fault.repairs[0].splice
    if _harms_markup(planned, splice) or _may_be_inherited(planned, fault, options):
        return None
    patched = planned.patched(splice)
    start, end = splice.span.start, splice.span.start + len(splice.text)
    chains = [chain for chain in patched.plan.chains if chain[0].span.start <= end and start <= chain[-1].span.end]
    judged = [one for chain in chains for one in judge_safely(chain, options)]
    touched = [one for one in judged if one.link.span.start <= end and start <= one.link.span.end]
    mended = sum(one.verdict in CONFIRMED for one in touched)
    if mended < len(fault.steps) or mended + sum(one.verdict == "given" for one in touched) < len(touched):
        return None
    return None if any(worsened(planned, patched, start, options)) else splice


def _harms_markup(planned: Planned, splice: Splice) -> bool:
    """A line break may carry the prefix of a quote, and in a row of a table `|` ends the cell."""
    text, (start, end), formula = planned.text, splice.span, planned.formula_at(splice.span.start)
    if "\n" in splice.text + text[start:end]:
        return True
    before, after = text[: formula.span.start].rpartition("\n")[2], text[formula.span.end :].partition("\n")[0]
    return "|" in before + after and splice.text.count("|") > text.count("|", start, end)


def _may_be_inherited(planned: Planned, fault: Fault, options: Options) -> bool:
    """A step that is right as printed fails too, if a definition or a premise that it uses has a slip."""
    own = [one.link for one in fault.steps]
    judged = (one for chain in _origins(planned, fault) for one in judge_safely(chain, options))
    return any(one.verdict == "refuted" and one.link not in own for one in judged)


def _origins(planned: Planned, fault: Fault) -> Iterator[Sequence[Link]]:
    """The chains of each derivation, here or among the quoted equations, that states something the fault uses."""
    used = [statement for one in fault.steps if one.attempt for statement in one.attempt.lowered.statements]
    for chains in planned.derivations:
        start, end = chains[0][0].span.start, chains[-1][-1].span.end
        if any(one.span and start <= one.span.start < end for one in used):
            yield from chains
    quoted = {one.text for one in used if not one.span}
    for links in planned.quoted.values():
        if any(link.defines and link.defines.text in quoted for link in links):
            yield links
