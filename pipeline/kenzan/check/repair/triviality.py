"""A step can always be made true by making it say nothing. That is no repair."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from kenzan.check.numeric import screen
from kenzan.check.repair.layout import terms_of
from kenzan.check.verdict import Attempt
from kenzan.core.build import ZERO
from kenzan.core.claim import Claim
from kenzan.notation.items import spell
from kenzan.notation.links import Link


def is_trivial(printed: Link, failed: Attempt, edited: Link, claim: Claim) -> bool:
    """Whether the edit makes the sides one text, makes two parts cancel on sight, or turns both sides into zero."""
    left, right = map(spell, edited.sides)
    if left == right or len(list(_cancellations(edited))) > len(list(_cancellations(printed))):
        return True
    example = failed.trial.counterexample if failed.trial else None
    if (
        claim.relation != "="
        or "0" in (left, right)
        or (example and _is_sizeable(example.left) and _is_sizeable(example.right))
    ):
        return False
    return screen(replace(claim, left=ZERO))


def _is_sizeable(value: str) -> bool:
    """One side keeps its value through the edit, so if neither was near zero, both are not zero now."""
    return value not in ("0", "no value") and "e-" not in value


def _cancellations(link: Link) -> Iterator[str]:
    """Each `x - x` and each `\\frac{x}{x}`."""
    terms = [term for side in link.sides for term in terms_of(side, link.scope)]
    signed = [
        (id(term.items), spell(tuple(item for one in term.factors for item in one.items)), term.sign and term.sign.text)
        for term in terms
        if not term.is_alone
    ]
    for one, other in combinations(signed, 2):
        if one[:2] == other[:2] and (one[2] == "-") != (other[2] == "-"):
            yield one[1]
    for factor in (factor for term in terms for factor in term.factors if factor.kind == "fraction"):
        top, bottom = map(spell, factor.items[0].args)
        if top == bottom:
            yield top
