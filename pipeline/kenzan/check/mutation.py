"""Planting slips in a step that is confirmed, to see whether the check would have noticed them.

A slip that leaves the step confirmed is excused only by a proof that the side has kept its value, with no assumption
used. So the evaluator is never asked about its own misses, and a slip that an `assume` line hides is counted.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from kenzan.check.guard import judge_safely
from kenzan.check.planning import Planned
from kenzan.check.repair.draft import Draft
from kenzan.check.repair.edits import ROUNDS
from kenzan.check.repair.layout import terms_of
from kenzan.check.report import Slip, Splice
from kenzan.check.verdict import Attempt, Judgement, Options
from kenzan.notation.errors import Unreadable
from kenzan.notation.links import Link

SLIPS_PER_STEP = 8
# For each kind of slip, so many places are tried until one leaves the shapes right.
TRIES = 3


def plant(planned: Planned, confirmed: Judgement, options: Options) -> Iterator[Slip]:
    """Slips of different kinds, drawn at random. Those that break a shape would be too easy, and are left out."""
    assert confirmed.attempt
    source, draft = planned.document.source, Draft(planned, confirmed.link)
    step_line = source.position(confirmed.link.relation.token.start)[0]
    for kind, splice, slipped in islice(_candidates(draft, confirmed.attempt, options.seed), SLIPS_PER_STEP):
        (judged,) = judge_safely([slipped], options)
        harmless = judged.verdict != "refuted" and _keeps_value(draft.link, slipped, splice, confirmed.attempt, options)
        change = source.text[slice(*splice.span)], splice.text, draft.relation(splice)
        yield Slip(source.file, *source.position(splice.span.start), step_line, kind, *change, judged.verdict, harmless)


def _candidates(draft: Draft, held: Attempt, seed: int) -> Iterator[tuple[str, Splice, Link]]:
    link, random = draft.link, Random(f"{seed} {draft.printed}")
    terms = [term for side in link.sides for term in terms_of(side, link.scope) if not term.is_order]
    rules = [rule for rules in ROUNDS for rule in rules]
    guessed = link.lower(held.reading).claim is None
    for rule in random.sample(rules, len(rules)):
        splices = [edit.splice for term in terms for edit in rule(draft, term)]
        for splice in random.sample(splices, min(TRIES, len(splices))):
            slipped = _guessed_afresh(draft, splice) if guessed or link.scope.guessing else _reread(draft, splice, held)
            if slipped:
                yield rule.__name__.replace("_", " "), splice, slipped
                break


def _reread(draft: Draft, splice: Splice, held: Attempt) -> Link | None:
    try:
        slipped = replace(draft.reread(splice), guesses=None, converse=None, role="claim")
    except Unreadable:
        return None
    return slipped if slipped.lower(held.reading).claim else None


def _guessed_afresh(draft: Draft, splice: Splice) -> Link | None:
    """Guesses depend on the whole document."""
    sign = draft.spans[1].start
    sign += (len(splice.text) - len(range(*splice.span))) * (splice.span.start < sign)
    links = (link for chain in draft.planned.patched(splice).plan.chains for link in chain)
    return next((link for link in links if link.relation.token.start == sign), None)


def _keeps_value(printed: Link, slipped: Link, splice: Splice, held: Attempt, options: Options) -> bool:
    """Where the step leaves a constant open, the value is meant up to that constant."""
    side = int(splice.span.start >= printed.relation.token.end)
    before, after = ((link.left, link.right)[side] for link in (printed, slipped))
    equals = replace(printed.relation, token=printed.relation.token._replace(text="="))
    claim, step = (
        replace(printed, left=before, relation=equals, right=after).lower(held.reading).claim,
        held.lowered.claim,
    )
    if claim and step and step.relation in ("offset", "proportional") and claim.relation == "=":
        claim = replace(claim, relation=step.relation, vary=tuple(entry for entry in step.vary if not entry.at))
    return bool(claim and options.examiner.prove(replace(claim, assumptions=())))
