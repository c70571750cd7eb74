"""The sizes at which a step is tried exactly when no proof covers them all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from kenzan.core.claim import Claim
from kenzan.core.expr import Axis
from kenzan.core.quantity import Quantity, Scalars
from kenzan.core.walk import dependencies, descendants, inputs

Sizes = Mapping[Quantity, int]

# Many slips vanish in two dimensions.
TELLING = 3
MOST_SIZES = 5


def choices(claim: Claim) -> list[Sizes]:
    """Inequalities get none: a false one often holds at every small size."""
    counts = _counts(claim)
    if not 0 < len(counts) <= MOST_SIZES or claim.relation not in ("=", "offset", "proportional"):
        return []
    if len(counts) == 1:
        least = 0 if counts[0].domain == Scalars("natural") else 1
        return [{counts[0]: size} for size in range(least, TELLING + 1 + (least == 0))]
    lifted = [{count: TELLING if count is chosen else TELLING - 1 for count in counts} for chosen in counts]
    return [dict.fromkeys(counts, 1), *lifted, dict.fromkeys(counts, TELLING)]


def _counts(claim: Claim) -> list[Quantity]:
    """The sizes that set the length of some range."""
    quantities = dependencies(claim.expressions())
    trees = [*claim.expressions(), *[part for quantity in quantities for part in (*quantity.axes, quantity.domain)]]
    axes = [*claim.free, *claim.axes, *[node for tree in trees for node in descendants(tree) if isinstance(node, Axis)]]
    ends = frozenset().union(*map(inputs, axes))
    return [q for q in quantities if q in ends and not q.axes and q.domain in (Scalars("size"), Scalars("natural"))]


def are_telling(shown: Sequence[Sizes]) -> bool:
    """Whether the sizes that were not passed over are enough to be worth reporting."""
    return len(shown) > 1 and all(max(sizes[count] for sizes in shown) >= TELLING for count in shown[0])


def describe(sizes: Sizes) -> str:
    return ", ".join(f"{count.name} = {size}" for count, size in sizes.items())
