"""What a change to one formula does to the steps of its document."""

from collections.abc import Iterator
from dataclasses import replace

from kenzan.check.examiner import digest
from kenzan.check.guard import judge_safely
from kenzan.check.planning import Planned
from kenzan.check.verdict import Judgement, Options
from kenzan.notation.links import Link


def worsened(before: Planned, after: Planned, start: int, options: Options) -> Iterator[Judgement]:
    """The steps that the patch at `start` leaves unconfirmed, less those that had the same verdict without it."""
    options = replace(options, symbolic=False)
    growth = len(after.document.source.text) - len(before.document.source.text)
    originals = {_place(chain, start, growth): chain for chain in before.plan.chains}
    display = after.formula_at(start).span
    for chain in (chain for chain in after.plan.chains if chain[-1].span.end >= display.start):
        original = originals.get(chain[0].relation.token.start, [])
        if chain[0].span.start > display.end and _meaning(chain) == _meaning(original):
            continue
        judged = judge_safely(chain, options)
        failing = [one for one in judged if one.verdict in ("refuted", "unchecked")]
        known = judge_safely(original, options) if failing and original else []
        same = [one for one, was in zip(judged, known, strict=False) if one.verdict == was.verdict]
        yield from (one for one in failing if len(known) != len(judged) or one not in same)


def _place(chain: list[Link], start: int, growth: int) -> int:
    """Where the first relation of a chain stands after the patch."""
    offset = chain[0].relation.token.start
    return offset + growth * (offset > start)


def _meaning(chain: list[Link]) -> list[str]:
    lowered = [link.lower() for link in chain if link.role != "given"]
    return [digest(one.claim, one.sites, one.doubts, one.error and one.error.message) for one in lowered]
