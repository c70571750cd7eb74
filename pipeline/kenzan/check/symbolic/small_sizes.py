"""The sizes at which a step is tried exactly when no proof covers them all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from kenzan.core.claim import Claim
from kenzan.core.expr import Axis, Call, Holds, Node, Num
from kenzan.core.quantity import Quantity, Scalars
from kenzan.core.walk import dependencies, descendants, inputs

Sizes = Mapping[Quantity, int]

# Many slips vanish in two dimensions.
TELLING = 3
MOST_SIZES = 5
_PIECEWISE = ("floor", "ceil", "max", "min", "abs", "sign", "binom")


def choices(claim: Claim) -> list[Sizes]:
    """Inequalities get none: a false one often holds at every small size."""
    counts = _counts(claim)
    if not 0 < len(counts) <= MOST_SIZES or claim.relation not in ("=", "offset", "proportional"):
        return []
    if any(_has_threshold(node) for node in _nodes(claim)):
        return []
    if len(counts) == 1:
        least = 0 if counts[0].domain == Scalars("natural") else 1
        return [{counts[0]: size} for size in range(least, TELLING + 1 + (least == 0))]
    lifted = [
        {count: TELLING if count is chosen else others for count in counts}
        for others in range(1, TELLING)
        for chosen in counts
    ]
    return [dict.fromkeys(counts, 1), *lifted, dict.fromkeys(counts, TELLING)]


def _nodes(claim: Claim) -> list[Node]:
    declared = [part for quantity in dependencies(claim.expressions()) for part in (*quantity.axes, quantity.domain)]
    trees = (*claim.expressions(), *claim.free, *claim.axes, *declared)
    return [node for tree in trees for node in descendants(tree)]


def _counts(claim: Claim) -> list[Quantity]:
    """The sizes that set the length of some range."""
    ends = frozenset().union(*[inputs(node) for node in _nodes(claim) if isinstance(node, Axis)])
    kinds = Scalars("size"), Scalars("natural")
    return [q for q in dependencies(claim.expressions()) if q in ends and not q.axes and q.domain in kinds]


def _has_threshold(node: Node) -> bool:
    """Whether something may set in only beyond the small sizes, as ⌊n/9⌋ or a sum from n = 5 does."""
    if not isinstance(node, Axis | Holds) and not (isinstance(node, Call) and node.name in _PIECEWISE):
        return False
    if isinstance(node, Axis) and isinstance(node.hi, Num):
        return False
    numbers = [inner.value for inner in descendants(node) if isinstance(inner, Num)]
    return any(max(abs(number.numerator), number.denominator) >= TELLING for number in numbers)


def are_telling(shown: Sequence[Sizes]) -> bool:
    """Whether the sizes that were not passed over are enough to be worth reporting."""
    return len(shown) > 1 and all(max(sizes[count] for sizes in shown) >= TELLING for count in shown[0])


def larger(sizes: Sizes) -> Sizes:
    """One more instance, which guards against a coincidence if it can be afforded."""
    return {count: TELLING + 2 + place for place, count in enumerate(sizes)}


def describe(sizes: Sizes) -> str:
    return ", ".join(f"{count.name} = {size}" for count, size in sizes.items())
