"""Which part of a chain is wrong. One typo in a row breaks the links on both sides of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kenzan.check.guard import judge_safely
from kenzan.check.report import CONFIRMED
from kenzan.check.verdict import Judgement, Options


def fails(judgement: Judgement) -> bool:
    """Refuted, or it would be but for a doubt."""
    attempt = judgement.attempt
    return judgement.verdict == "refuted" or bool(attempt and attempt.outcome == "fails")


def faults(judgements: Sequence[Judgement], options: Options) -> Iterator[tuple[Judgement, ...]]:
    """Each failing step alone, or two together if the side that they share is to blame."""
    failing = [judgement for judgement in judgements if fails(judgement)]
    while failing:
        count = 2 if len(failing) > 1 and _holds_without_middle(failing[0], failing[1], options) else 1
        yield tuple(failing[:count])
        del failing[:count]


def _holds_without_middle(first: Judgement, second: Judgement, options: Options) -> bool:
    before, after = first.link, second.link
    signs = {link.relation.token.text for link in (before, after)} - {"="}
    if before.right is not after.left or first.verdict != second.verdict or len(signs) > 1:
        return False
    relation = before.relation if after.relation.token.text == "=" else after.relation
    bridge = replace(after, left=before.left, relation=relation, converse=None)
    return judge_safely([bridge], replace(options, symbolic=False))[0].verdict in CONFIRMED
