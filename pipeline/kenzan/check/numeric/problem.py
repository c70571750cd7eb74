"""What is known of a claim before any number is drawn."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kenzan.check.numeric.engine.budget import Budget, Refused
from kenzan.check.numeric.engine.degrees import degree, is_itself
from kenzan.check.numeric.engine.machine import infinity
from kenzan.check.numeric.engine.points import CONTINUOUS, raw_kind
from kenzan.core.build import ONE
from kenzan.core.claim import Claim
from kenzan.core.expr import (
    Axis,
    Call,
    Choose,
    Entry,
    Expect,
    Holds,
    Integral,
    Let,
    Limit,
    Node,
    Num,
    Pow,
    Reduce,
    Table,
)
from kenzan.core.quantity import Defined, Eigen, Function, Normal, Quantity
from kenzan.core.walk import children, dependencies, descendants, inputs

POINTWISE = ("=", "!=", "<", "<=")
ANALYTIC = frozenset({"exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "arsinh", "erf", "gamma", "digamma"})
COUNTS = ("size", "natural", "integer")


class Survey(NamedTuple):
    """`traits` may hold "sums", "integral", "mean", "limit", "branches" (a formula can change from one region to
    another) and "counting" (a sum over part of a range, or a periodic function). `places` are the literal indices.
    """

    traits: set[str]
    numbers: set[float]
    places: set[int]
    shaping: list[Axis]


def survey(tree: Node) -> Survey:
    known: Survey | None = tree.__dict__.get("_survey")
    if known is None:
        known = Survey(set(), set(), set(), [])
        pending = [tree]
        for node in pending:
            _note(node, known)
            pending += children(node)
        tree.__dict__["_survey"] = known
    return known


def _note(node: Node, found: Survey) -> None:
    kind = type(node)
    if isinstance(node, Num):
        if node.value.numerator.bit_length() < 80 and node.value.denominator.bit_length() < 80:
            found.numbers.add(abs(node.value.numerator) / node.value.denominator)
    elif kind is Holds or kind is Choose or (isinstance(node, Call) and node.name not in ANALYTIC):
        found.traits.add("branches")
    elif isinstance(node, Entry):
        found.places.update(int(place.value) for place in node.at if isinstance(place, Num))
    elif isinstance(node, Call) and node.name in ("sin", "cos"):
        found.traits.add("counting")
    elif isinstance(node, Pow):
        if not isinstance(node.exponent, Num) or node.exponent.value.denominator > 1:
            found.traits.add("branches")
    elif isinstance(node, Reduce):
        found.traits.add("sums")
        if node.op in ("max", "min"):
            found.traits.add("branches")
        if node.axis.lo != ONE or type(node.axis.hi) is not Entry:
            found.traits.add("counting")
        if infinity(node.axis.lo) or infinity(node.axis.hi):
            found.traits.add("integral")
    elif kind is Integral or kind is Expect:
        found.traits.update(("integral", "mean") if kind is Expect else ("integral",))
    elif kind is Limit:
        found.traits.add("limit")
    elif isinstance(node, Table):
        found.shaping.extend(node.axes)


def reads(*claims: Claim) -> frozenset[Quantity]:
    return frozenset().union(*[inputs(part) for claim in claims for part in claim.expressions()])


def is_continuous(quantity: Quantity) -> bool:
    return not isinstance(quantity.domain, Defined | Eigen) and raw_kind(quantity.domain) in CONTINUOUS


def generator(words: Iterable[str], seed: int) -> np.random.Generator:
    return np.random.default_rng([zlib.crc32("\n".join(words).encode(errors="replace")), seed % 2**64])


class Problem:
    """One claim, with the random numbers and the budget that judging it draws on."""

    def __init__(self, claim: Claim, seed: int) -> None:
        self.claim, self.seed, self.budget = claim, seed, Budget()
        self.assumptions = [item for item in claim.assumptions if item.relation in POINTWISE]
        # These cannot be imposed. A step that holds without them holds with them too.
        self.ignored = [item for item in claim.assumptions if item.relation not in POINTWISE]
        trees: list[Node] = [part for item in (claim, *self.assumptions) for part in (*item.expressions(), *item.vary)]
        self.quantities = dependencies(trees)
        for quantity in claim.limit:
            extra = [*dependencies([*quantity.axes, quantity.domain]), quantity]
            self.quantities += [item for item in extra if item not in self.quantities]
        self.declared = [item for item in self.quantities if not isinstance(item.domain, Defined | Eigen)]
        trees += [item.domain for item in self.quantities]
        surveys = [survey(tree) for tree in trees]
        self.traits = set().union(*[item.traits for item in surveys])
        self.landmarks = sorted(set().union(*[item.numbers for item in surveys]) - {0})
        self.farthest = max([place for item in surveys for place in item.places], default=0)
        self.rigid = self._rigid(surveys)
        self.drawn = [item for item in self.declared if item not in self.rigid]
        self.equations = [
            item for item in self.assumptions if item.relation == "=" and any(map(is_continuous, reads(item)))
        ]
        if "mean" in self.traits:
            _refuse_random_arguments(trees)
        # Set when integrals only exist for arbitrary functions that die away.
        self.fading = False
        # Whether all quantities may move to meet the assumptions. With many numbers, fewer are tried first.
        self.thorough = self.scalar
        self._rng: np.random.Generator | None = None

    @property
    def rng(self) -> np.random.Generator:
        self._rng = self._rng or generator([self.claim.text], self.seed)
        return self._rng

    @rng.setter
    def rng(self, rng: np.random.Generator) -> None:
        self._rng = rng

    @property
    def scalar(self) -> bool:
        return not any(item.axes for item in self.quantities)

    @property
    def fixed(self) -> bool:
        """Nothing that is drawn makes a difference: there are only numbers, sizes and bound variables."""
        return not self.claim.vary and reads(self.claim).isdisjoint(self.drawn) and not self.assumptions

    @property
    def has_functions(self) -> bool:
        return any(isinstance(item.domain, Function) for item in self.declared)

    def _rigid(self, surveys: list[Survey]) -> list[Quantity]:
        """The integers that give arrays their shapes. All samples of a point share them; others vary freely."""
        axes = [axis for item in surveys for axis in item.shaping]
        axes += [axis for item in (self.claim, *self.assumptions) for axis in item.axes]
        for item in self.quantities:
            axes += item.axes[len(item.axes) - item.rank :] if isinstance(item.domain, Defined) else item.axes
        shaping = frozenset().union(*[inputs(end) for axis in axes for end in (axis.lo, axis.hi)])
        return [item for item in self.declared if item in shaping and not item.axes and raw_kind(item.domain) in COUNTS]


def _refuse_random_arguments(trees: list[Node]) -> None:
    """In `V(a) := E[a²]`, a call `V(2x)` could mean a number or a random variable."""
    for node in [part for tree in trees for part in descendants(tree) if isinstance(part, Let)]:
        for quantity, value in node.bindings:
            random = [item for item in inputs(value) if isinstance(item.domain, Normal)]
            if is_itself(quantity, value) or not degree(value.body, dict.fromkeys(random, 1)):
                continue
            inner = [node.body, *[item.domain for item in dependencies([node.body])]]
            for mean in [part for tree in inner for part in descendants(tree) if isinstance(part, Expect)]:
                if quantity not in mean.given and degree(mean.body, {quantity: 1}):
                    raise Refused(f"a random value is passed as {quantity.name} into a mean")
