"""The state of one evaluation: its point, its work, and how it lays out indices. Rules for nodes live elsewhere."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from kenzan.check.numeric.engine.arithmetic import Arithmetic
from kenzan.check.numeric.engine.budget import CALL, LARGEST_ARRAY, PER_EVALUATION, Budget, Refused, TooMuchWork
from kenzan.check.numeric.engine.dual import NOISE, NOUGHT, Array, Dual, Value, each, leaves, primal, split, spread
from kenzan.check.numeric.engine.frames import Block, Frame, Indices, Span
from kenzan.check.numeric.engine.maths import Gap, Maths
from kenzan.check.numeric.engine.points import Point
from kenzan.core.build import INF
from kenzan.core.expr import Add, Axis, Entry, Expr, Index, Mul, Node, Num
from kenzan.core.walk import free_indices

# Of an endless axis, this many entries are tabulated.
ENDLESS = 16
LARGEST_INDEX = 2**40
# Relative errors of an approximation: one that is worth more work, and one that says nothing.
USABLE_ERROR, HOPELESS_ERROR = 2e-7, 2e-5

Rule = Callable[["Machine", Any, Indices, Frame], Value]
RULES: dict[type, Rule] = {}


def rule(kind: type) -> Callable[[Rule], Rule]:
    """Declares how a kind of node is evaluated."""
    return lambda function: RULES.setdefault(kind, function)


def infinity(expr: Expr) -> int:
    """1 or -1 for an infinite bound, and 0 for any other."""
    if isinstance(expr, Mul) and INF in expr.factors:
        return -1 if any(isinstance(factor, Num) and factor.value < 0 for factor in expr.factors) else 1
    if isinstance(expr, Add):
        return next(filter(None, map(infinity, expr.terms)), 0)
    return int(expr == INF)


class Machine(Maths):
    """Evaluates expressions at one point, in one arithmetic, which the caller keeps `active`."""

    def __init__(
        self,
        point: Point,
        arithmetic: Arithmetic,
        budget: Budget,
        patched: frozenset[Gap] = frozenset(),
        depth: int = 1,
    ) -> None:
        super().__init__(arithmetic, patched)
        self.point, self.budget, self.root = point, budget, Frame(depth)
        self.ceiling = min(budget.limit, budget.spent + PER_EVALUATION)
        self.largest = LARGEST_ARRAY // (12 if arithmetic.precise else 1)
        # Tag 1 is left for a solver.
        self.tags = itertools.count(2)
        # How many integrals and series enclose what is being evaluated.
        self.nesting = 0
        # The samples at which one of them did not converge.
        self.doubt = np.zeros(len(point), bool)
        self.approximations = 0
        # Some quantities have been made tiny, for an O() term.
        self.shrunk = False
        # An integral has no value by its very form, which floats show as surely as more digits would.
        self.diverged = False
        # For each recurrence at work, how far outside its axes the calls so far have been.
        self.calls: list[int] = []

    def value(self, expr: Expr, indices: Indices, frame: Frame) -> Value:
        return RULES[type(expr)](self, expr, indices, frame)

    @contextlib.contextmanager
    def nested(self) -> Iterator[None]:
        """Approximations in here hand their errors to the one that encloses them, which alone may be doubted."""
        self.nesting += 1
        try:
            yield
        finally:
            self.nesting -= 1

    def charge(self, entries: int) -> None:
        self.budget.spent += CALL + entries * self.arithmetic.cost
        if self.budget.spent > self.ceiling or entries > 4 * self.largest:
            raise TooMuchWork

    def admit(self, a: Value, b: Value) -> None:
        """Charge for combining two values, before the result takes any memory."""
        first, second = a.size, b.size
        if first * second <= 20_000:
            return self.charge(first + second)
        parts = leaves(a) + leaves(b)
        lengths = itertools.zip_longest(*[leaf.shape[::-1] for leaf in parts], fillvalue=1)
        entries = math.prod(map(max, lengths))
        if entries > self.largest:
            raise TooMuchWork
        return self.charge(entries * (len(parts) - 1))

    def depth(self, node: Node, indices: Indices, frame: Frame) -> int:
        """How many trailing axes the value of `node` may use."""
        depth = frame.depth
        for index in free_indices(node):
            depth = max(depth, indices[index].depth)
        if depth > 28:
            raise Refused("it is nested too deeply")
        return depth

    def integer(self, expr: Expr, indices: Indices, frame: Frame) -> Span:
        """The values of an index or a bound."""
        span = self.plain_integer(expr, indices, frame)
        if span is not None:
            return span
        exact = self.value(expr, indices, frame)
        whole, integral = self.nearest(primal(exact))
        if (integral & (abs(whole) > LARGEST_INDEX)).any():
            self.arithmetic.overflowed = True
        bad = ~integral | (abs(whole) > LARGEST_INDEX)
        if not bad.any():
            return Span.of(whole.astype(float).astype(int))
        span = Span.of(np.where(bad, 1 if bad.all() else whole[~bad][0], whole).astype(float).astype(int))
        span.bad, span.exact, span.depth, span.free = bad, exact, max(leaf.ndim for leaf in leaves(exact)), 0
        return span

    def plain_integer(self, expr: Expr, indices: Indices, frame: Frame) -> Span | None:
        """The same for sums of multiples of indices and sizes, without a detour through real numbers."""
        if type(expr) is Index:
            return indices[expr]
        if type(expr) is Num:
            whole = expr.value.denominator == 1 and abs(expr.value.numerator) < 2**20
            return Span.constant(expr.value.numerator) if whole else None
        if type(expr) is Entry:
            size = self.point.sizes.get(expr.quantity)
            return None if size is None or expr.quantity in frame.replaced else Span.constant(size)
        if not isinstance(expr, Add | Mul):
            return None
        result: Any = int(isinstance(expr, Mul))
        for part in expr.terms if isinstance(expr, Add) else expr.factors:
            span = self.plain_integer(part, indices, frame)
            if span is None or span.bad is not None or max(span.high, -span.low, np.max(np.abs(result))) > 2**20:
                return None
            if span.depth and type(result) is not int:
                self.admit(result, span.values)
            result = result + span.values if isinstance(expr, Add) else result * span.values
        return Span.of(result)

    def real(self, span: Span) -> Value:
        return self.arithmetic.array(np.atleast_1d(span.values)) if span.exact is None else span.exact

    def ends(self, axis: Axis, indices: Indices, frame: Frame) -> tuple[Span, Span]:
        """The bounds of an axis, of which an endless one is cut short."""
        lo = None if infinity(axis.lo) else self.integer(axis.lo, indices, frame)
        hi = None if infinity(axis.hi) else self.integer(axis.hi, indices, frame)
        lo = lo or Span.constant(hi.high - ENDLESS + 1 if hi else -ENDLESS // 2)
        return lo, hi or Span.constant(lo.low + ENDLESS - 1)

    def lay_out(
        self, axes: tuple[Axis, ...], indices: Indices, frame: Frame, depth: int
    ) -> tuple[dict[Index, Span], tuple[int, ...], tuple[int, ...], Any]:
        """Bind each index to a new axis. Also gives their starts and counts, and a mask where ranges are ragged."""
        inner, starts, counts = dict(indices), [], []
        inside: Any = None
        for place, axis in enumerate(axes, 1):
            lo, hi = self.ends(axis, inner, frame)
            start, count = lo.low, max(hi.high - lo.low + 1, 0)
            starts.append(start)
            counts.append(count)
            if math.prod(counts) > self.largest:
                raise TooMuchWork
            span = inner[axis.index] = Span.counting(start, max(count, 1), depth + len(axes) - place)
            if lo.depth or hi.depth:
                mask = np.atleast_1d((span.values >= lo.values) & (span.values <= hi.values))
                for bad in (lo.bad, hi.bad):
                    mask = mask if bad is None else mask & ~bad
                inside = mask if inside is None else inside & mask
        return inner, tuple(starts), tuple(counts), inside

    def tabulate(self, axes: tuple[Axis, ...], body: Expr, indices: Indices, frame: Frame, depth: int) -> Block:
        inner, starts, counts, _ = self.lay_out(axes, indices, frame, depth)
        return Block(spread(self.value(body, inner, frame), counts, depth), starts, counts, depth)

    def approximate(self, value: Value, error: Value, scale: Array) -> Value:
        """`value` with its error attached as noise. If that is large against `scale`, the sample is in doubt."""
        self.approximations += 1
        if not self.nesting:
            self.distrust(~(abs(primal(error)) <= HOPELESS_ERROR * scale) & (primal(value) == primal(value)))
        # Errors of different approximations must not cancel.
        factor = 1.5 + np.sin(self.point.salt * 1000 * self.approximations**1.5) / 2
        weight = self.arithmetic.array(factor * (-1) ** self.approximations)
        return value + each(abs, split(error, NOISE)[0]) * Dual(NOISE, NOUGHT, weight)

    def distrust(self, mask: Array) -> None:
        self.doubt = self.doubt | mask.reshape(-1, mask.shape[-1]).any(0)
