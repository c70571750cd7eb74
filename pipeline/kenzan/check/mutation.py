"""Planting slips in a step that is confirmed, to see whether the check would have noticed them.

A slip that leaves the step confirmed is excused only by a proof that the side has kept its value, with no assumption
used. So the evaluator is never asked about its own misses, and a slip that an `assume` line hides is counted.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from kenzan.check.guard import judge_safely
from kenzan.check.planning import Planned
from kenzan.check.repair.draft import Draft
from kenzan.check.repair.edits import ROUNDS
from kenzan.check.repair.layout import terms_of
from kenzan.check.report import CONFIRMED, Outcome, Slip, Splice
from kenzan.check.verdict import Attempt, Judgement, Options
from kenzan.notation.errors import Unreadable
from kenzan.notation.links import Link

# For each kind of slip, so many places are tried until one leaves the shapes right.
TRIES = 3


def plant(planned: Planned, confirmed: Judgement, options: Options) -> Iterator[Slip]:
    """One slip of each kind that fits the step. Those that only break a shape would be too easy, and are left out."""
    assert confirmed.attempt
    link, source = confirmed.link, planned.document.source
    draft = Draft(planned, link)
    terms = [term for side in link.sides for term in terms_of(side, link.scope) if not term.is_order]
    random = Random(f"{options.seed} {draft.relation()}")
    for rule in (rule for rules in ROUNDS for rule in rules):
        splices = [edit.splice for term in terms for edit in rule(draft, term)]
        for splice in random.sample(splices, min(TRIES, len(splices))):
            if outcome := _outcome(draft, splice, confirmed.attempt, replace(options, symbolic=False)):
                printed = source.text[slice(*splice.span)]
                place = (*source.position(splice.span.start), source.position(link.relation.token.start)[0])
                yield Slip(source.file, *place, rule.__name__, printed, splice.text, draft.relation(splice), outcome)
                break


def _outcome(draft: Draft, splice: Splice, held: Attempt, options: Options) -> Outcome | None:
    try:
        slipped = replace(draft.reread(splice), guesses=None, converse=None, role="claim")
    except Unreadable:
        return None
    if draft.link.lower(held.reading).claim is None or draft.link.scope.guessing:
        slipped = _guessed_afresh(draft, splice) or slipped
    elif slipped.lower(held.reading).claim is None:
        return None
    (judged,) = judge_safely([slipped], options)
    if judged.verdict == "refuted" or judged.suspect:
        return "caught"
    if _keeps_value(draft.link, slipped, splice, held, options):
        return "harmless"
    return "unnoticed" if judged.verdict in CONFIRMED else "unchecked"


def _guessed_afresh(draft: Draft, splice: Splice) -> Link | None:
    """Guesses depend on the whole document."""
    sign = draft.spans[1].start
    sign += (len(splice.text) - len(range(*splice.span))) * (splice.span.start < sign)
    links = (link for chain in draft.planned.patched(splice).plan.chains for link in chain)
    return next((link for link in links if link.relation.token.start == sign), None)


def _keeps_value(printed: Link, slipped: Link, splice: Splice, held: Attempt, options: Options) -> bool:
    """Where the step leaves a constant open, the value is meant up to that constant."""
    side = int(splice.span.start >= printed.relation.token.end)
    sign = printed.relation.token._replace(text="=")
    equation = replace(printed, relation=replace(printed.relation, token=sign))
    step = held.lowered.claim
    if step and step.relation == "proportional":
        equation.relation.token = sign._replace(text="\\propto")
    claim = equation.lower(held.reading, (printed.sides[side], slipped.sides[side])).claim
    if claim and step and step.relation == "offset" and claim.relation == "=":
        claim = replace(claim, relation="offset", vary=tuple(entry for entry in step.vary if not entry.at))
    return bool(claim and options.examiner.prove(replace(claim, assumptions=())))
