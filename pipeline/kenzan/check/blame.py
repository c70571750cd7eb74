"""Which part of a chain is wrong, and what would mend it. One typo in a row breaks the links on both sides of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kenzan.check.guard import apology
from kenzan.check.planning import Planned
from kenzan.check.repair import Repair
from kenzan.check.report import CONFIRMED
from kenzan.check.verdict import Judgement, Options, attempt

DOUBTFUL = "it fails with guessed types, and one small edit makes it hold"


@dataclass(frozen=True)
class Fault:
    """One refuted or doubtful step, or two with the side between them to blame."""

    steps: tuple[Judgement, ...]
    repairs: Sequence[Repair] = ()
    # Why the search for repairs ended early with none.
    remark: str = ""


def faults(planned: Planned, judgements: Sequence[Judgement], options: Options, thorough: bool) -> Iterator[Fault]:
    """The faults of one derivation. A step that fails under guesses is one only if it has a repair."""
    confirmed = [one.link.right for one in judgements if one.verdict in CONFIRMED]
    failing = [one for one in judgements if one.verdict == "refuted" or (one.suspect and _is_equation(one))]
    while failing and options.numeric:
        count = 2 if len(failing) > 1 and _holds_without_middle(failing[0], failing[1], options) else 1
        steps, failing = tuple(failing[:count]), failing[count:]
        settled = any(side is steps[0].link.left for side in confirmed)
        fault = _repaired(planned, steps, options, thorough, settled)
        if not steps[0].suspect:
            yield fault
        elif fault.repairs:
            yield replace(fault, steps=tuple(replace(one, verdict="doubtful", reason=DOUBTFUL) for one in steps))
    yield from (Fault((one,)) for one in failing)


def _is_equation(judgement: Judgement) -> bool:
    """Too many edits make an inequality hold for one of them to be evidence of a slip."""
    claim = judgement.attempt.lowered.claim if judgement.attempt else None
    return claim is not None and claim.relation not in ("<", "<=", "!=")


def _repaired(planned: Planned, steps: tuple[Judgement, ...], options: Options, thorough: bool, settled: bool) -> Fault:
    from kenzan.check.repair.search import Search

    if any(one.link.converse for one in steps):  # An edit would have to mend both directions.
        return Fault(steps)
    try:
        search = Search(planned, steps, options, thorough, settled)
        repairs = search.run()
    except Exception as error:
        return Fault(steps, remark=f"the search for a repair broke off: {apology(error)}")
    hurried = search.gave_up and not (repairs or thorough)
    return Fault(steps, repairs, "`kenzan explain` on this line searches longer for a repair" * hurried)


def _holds_without_middle(first: Judgement, second: Judgement, options: Options) -> bool:
    before, after = first.link, second.link
    signs = {link.relation.token.text for link in (before, after)} - {"="}
    if before.right is not after.left or first.suspect != second.suspect or len(signs) > 1 or not second.attempt:
        return False
    relation = before.relation if after.relation.token.text == "=" else after.relation
    bridge = replace(second.trial_link or after, left=before.left, relation=relation)
    return attempt(bridge.lower(second.attempt.reading), second.attempt.reading, options).outcome == "holds"
