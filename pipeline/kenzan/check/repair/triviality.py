"""A step can always be made true by making it say nothing. That is no repair."""

from dataclasses import replace
from fractions import Fraction

from kenzan.check.numeric import screen
from kenzan.check.verdict import Attempt, Options
from kenzan.core.build import ZERO, add, call, mul, num
from kenzan.core.claim import Claim
from kenzan.notation.items import spell, split, walk
from kenzan.notation.links import Link

_NO_BRACKETS = str.maketrans("", "", "()[]")
MARGIN = num(Fraction(1, 4))


def is_trivial(printed: Link, failed: Attempt, edited: Link, claim: Claim) -> bool:
    """Whether the edit makes the sides one text, brackets aside; makes parts cancel on sight; or gives 0 = 0."""
    left, right = (spell(side).translate(_NO_BRACKETS) for side in edited.sides)
    if left == right or _cancellations(edited) > _cancellations(printed):
        return True
    example = failed.trial.counterexample if failed.trial else None
    if (
        claim.relation != "="
        or "0" in (left, right)
        or (example and _is_sizeable(example.left) and _is_sizeable(example.right))
    ):
        return False
    return screen(replace(claim, left=ZERO))


def is_slack(claim: Claim, options: Options) -> bool:
    """Whether an inequality holds by a wide margin everywhere, as any does once its bound is negated or doubled."""
    if claim.relation not in ("<", "<=") or ZERO in (claim.left, claim.right):
        return False
    margin = mul(MARGIN, add(call("abs", claim.left), call("abs", claim.right)))
    stronger = replace(claim, relation="<=", left=add(claim.left, margin))
    return screen(stronger) and options.examiner.trial(stronger, options.seed).outcome == "holds"


def _is_sizeable(value: str) -> bool:
    """One side keeps its value through the edit, so if neither was near zero, both are not zero now."""
    return value not in ("0", "no value") and "e-" not in value


def _cancellations(link: Link) -> int:
    """How many times `x - x` or `\\frac{x}{x}` occurs."""
    items = [item for side in link.sides for item in walk(side)]
    count = sum(item.text == "\\frac" and spell(item.args[0]) == spell(item.args[1]) for item in items)
    for inside in (*link.sides, *[part for item in items for part in (*item.args, item.sup) if len(part) > 2]):
        terms, signs = split(inside, ("+", "-"))
        signed = set(zip(map(spell, terms), ["+", *signs], strict=True)) if "-" in signs else set()
        count += sum(sign == "-" and bool(term) and (term, "+") in signed for term, sign in signed)
    return count
