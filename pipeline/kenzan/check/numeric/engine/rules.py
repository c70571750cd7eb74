"""How the plain nodes are evaluated. Entries, integrals and limits have files of their own."""

from collections.abc import Callable
from typing import Any

import numpy as np

from kenzan.check.numeric.engine.budget import Refused, TooMuchWork
from kenzan.check.numeric.engine.degrees import is_itself
from kenzan.check.numeric.engine.dual import (
    NOUGHT,
    UNIT,
    Array,
    Dual,
    Value,
    primal,
    split,
    spread,
    total,
    where,
)
from kenzan.check.numeric.engine.frames import Block, Frame, Indices, Nudge, Span
from kenzan.check.numeric.engine.machine import Machine, infinity, rule
from kenzan.check.numeric.engine.matrices import invert
from kenzan.check.numeric.engine.series import series
from kenzan.core.expr import (
    Add,
    Axis,
    Call,
    Choose,
    Const,
    Derivative,
    Det,
    Holds,
    Index,
    Inverse,
    Let,
    Mul,
    Num,
    Pow,
    Reduce,
    Table,
)
from kenzan.core.walk import free_indices

LARGEST_MATRIX = 200


@rule(Num)
def number(machine: Machine, node: Num, indices: Indices, frame: Frame) -> Value:
    return machine.arithmetic.number(node.value)


@rule(Const)
def constant(machine: Machine, node: Const, indices: Indices, frame: Frame) -> Value:
    if node.name == "inf":
        raise Refused("infinity is not a number")
    return machine.arithmetic.pi() if node.name == "pi" else machine.call("exp", machine.arithmetic.one)


@rule(Index)
def index(machine: Machine, node: Index, indices: Indices, frame: Frame) -> Value:
    return machine.real(indices[node])


@rule(Add)
def add(machine: Machine, node: Add, indices: Indices, frame: Frame) -> Value:
    result = machine.value(node.terms[0], indices, frame)
    for term in node.terms[1:]:
        value = machine.value(term, indices, frame)
        machine.admit(result, value)
        result = result + value
        if machine.arithmetic.precise:
            result = machine.settled(result, abs(primal(value)))
    return result


@rule(Mul)
def multiply(machine: Machine, node: Mul, indices: Indices, frame: Frame) -> Value:
    result = machine.value(node.factors[0], indices, frame)
    for factor in node.factors[1:]:
        value = machine.value(factor, indices, frame)
        machine.admit(result, value)
        result = result * value
    return result


@rule(Pow)
def power(machine: Machine, node: Pow, indices: Indices, frame: Frame) -> Value:
    base = machine.value(node.base, indices, frame)
    if type(node.exponent) is Num:
        exponent = node.exponent.value
        machine.charge(2 * base.size)
        if machine.switches is not None and (exponent < 0 or exponent.denominator > 1 or machine.squares):
            machine.switch(machine.value(node.base.base, indices, frame) if type(node.base) is Pow else base)
        return machine.power(base, exponent.numerator if exponent.denominator == 1 else exponent)
    value = machine.value(node.exponent, indices, frame)
    for _ in range(4):
        machine.admit(base, value)
    return machine.raised(base, value)


CALLS: dict[str, Callable[..., Value]] = {
    "abs": lambda m, x: x * m.sign(x),
    "sign": lambda m, x: m.sign(x),
    "floor": lambda m, x: m.floor(x),
    "ceil": lambda m, x: -m.floor(-x),
    "max": lambda m, a, b: m.larger(a, b),
    "min": lambda m, a, b: -m.larger(-a, -b),
    "digamma": lambda m, x: m.polygamma(0, x),
    "binom": lambda m, n, k: m.binom(n, k),
}
COSTS = {"gamma": 30, "erf": 20, "digamma": 100, "binom": 100}


@rule(Call)
def call(machine: Machine, node: Call, indices: Indices, frame: Frame) -> Value:
    args = [machine.value(arg, indices, frame) for arg in node.args]
    if len(args) > 1:
        machine.admit(*args)
    machine.budget.spent += COSTS.get(node.name, 5) * args[-1].size * machine.arithmetic.cost
    machine.charge(args[0].size)
    if node.name in CALLS:
        return CALLS[node.name](machine, *args)
    x = args[0]
    if node.name == "ln" and type(node.args[0]) is Det and type(x) is Dual and x.tag > 1:
        x = x * machine.sign(x)  # By custom, the derivative of ln det does not ask for a positive determinant.
    return machine.call(node.name, x)


@rule(Holds)
def holds(machine: Machine, node: Holds, indices: Indices, frame: Frame) -> Value:
    a, b = (machine.plain_integer(side, indices, frame) for side in (node.left, node.right))
    if a and b and a.bad is None and b.bad is None:
        left, right = np.atleast_1d(a.values), np.atleast_1d(b.values)
        machine.admit(left, right)
        compare = {"=": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal}[node.op]
        return machine.truth(compare(left, right))
    left, right = machine.value(node.left, indices, frame), machine.value(node.right, indices, frame)
    machine.admit(left, right)
    return machine.holds(node.op, left, right)


@rule(Choose)
def choose(machine: Machine, node: Choose, indices: Indices, frame: Frame) -> Value:
    condition = primal(machine.value(node.condition, indices, frame))
    yes, no = condition > 0, condition == 0
    # Quadrature must hear the same switches on every pass, whichever branches its nodes take.
    eager = machine.switches is not None and condition.ndim >= frame.depth and len(condition) > 1
    if not eager and (yes.all() or no.all()):
        return machine.value(node.then if yes.all() else node.otherwise, indices, frame)
    then, otherwise = (
        machine.value(branch, indices, frame) if eager or taken.any() else machine.arithmetic.nan
        for branch, taken in ((node.then, yes), (node.otherwise, no))
    )
    machine.admit(then, otherwise)
    return where(yes, then, otherwise) + 0 * condition


@rule(Reduce)
def reduce(machine: Machine, node: Reduce, indices: Indices, frame: Frame) -> Value:
    if infinity(node.axis.hi) or infinity(node.axis.lo):
        return series(machine, node, indices, frame)
    depth = machine.depth(node, indices, frame)
    return fold(
        machine, node.op, node.axis, indices, frame, depth, lambda inner: machine.value(node.body, inner, frame)
    )


def fold(
    machine: Machine, op: str, axis: Axis, indices: Indices, frame: Frame, depth: int, body: Callable[[Indices], Value]
) -> Value:
    """Combine the values of `body` along a finite axis."""
    lo, hi = machine.integer(axis.lo, indices, frame), machine.integer(axis.hi, indices, frame)
    count, arithmetic = hi.high - lo.low + 1, machine.arithmetic
    if count > machine.largest or any(
        end.bad is not None and (abs(primal(end.exact)) > 1e12).any() for end in (lo, hi)
    ):
        raise TooMuchWork
    inside: Any = np.zeros(1, bool) if count <= 0 else None
    span = Span.counting(lo.low, max(count, 1), depth)
    value = body({**indices, axis.index: span}) if count > 0 else arithmetic.one
    if count > 0 and (lo.depth or hi.depth):
        machine.admit(np.atleast_1d(span.values), np.atleast_1d(lo.values + hi.values))
        inside = np.atleast_1d((span.values >= lo.values) & (span.values <= hi.values))
        machine.admit(inside, value)
    machine.charge(value.size)
    result = _combine(machine, op, value, inside, max(count, 1), depth)
    for end in (lo, hi):
        result = result if end.bad is None else machine.gap("pole", end.bad, result)
    return result


def _combine(machine: Machine, op: str, value: Value, inside: Array | None, count: int, depth: int) -> Value:
    if op in ("sum", "prod") and inside is not None:
        value = where(inside, value, NOUGHT if op == "sum" else UNIT)
    if op == "sum":
        result = total(value, count, depth)
        if machine.arithmetic.precise and primal(value).ndim > depth:
            return machine.settled(result, abs(primal(value)).max(0))
        return result
    if op == "prod":
        return _product(spread(value, (count,), depth), count)
    value = spread(value if op == "max" else -value, (count,), depth)
    if inside is None and machine.switches is None and type(value) is not Dual and not machine.arithmetic.precise:
        return value.max(0) if op == "max" else -value.max(0)
    mask = spread(np.ones(1, bool) if inside is None else inside, (count,), depth)
    best, found = value[0], mask[0]
    for place in range(1, count):
        machine.charge(best.size)
        best = where(found & mask[place], machine.larger(best, value[place]), where(found, best, value[place]))
        found = found | mask[place]
    best = best if op == "max" else -best
    return best if found.all() else machine.gap("pole", ~found, best)


def _product(value: Value, count: int) -> Value:
    if type(value) is not Dual:
        return np.multiply.reduce(value, 0)
    if count == 1:
        return value[0]
    half = count // 2
    paired = _product(value[:half] * value[half : 2 * half], half)
    return paired * value[count - 1] if count % 2 else paired


def _inverted(machine: Machine, matrix: Table, indices: Indices, frame: Frame) -> tuple[Block, Value, Array]:
    key = (matrix, *[indices[index] for index in free_indices(matrix)])
    if key not in frame.memo:
        depth = machine.depth(matrix, indices, frame)
        inner, starts, counts, ragged = machine.lay_out(matrix.axes, indices, frame, depth)
        if counts[0] != counts[1]:
            raise Refused("a matrix that is not square has no inverse or determinant")
        if counts[0] > LARGEST_MATRIX:
            raise TooMuchWork
        counts = (max(counts[0], 1),) * 2
        value = machine.value(matrix.body, inner, frame)
        if ragged is not None:  # Matrices of several sizes are filled up with the identity.
            row, column = (inner[axis.index].values for axis in matrix.axes)
            value = where(ragged, value, machine.truth(np.atleast_1d(row == column)))
        value = spread(value, counts, depth)
        machine.charge(value.size * counts[0] * 3 + 20)
        inverse, det, singular = invert(machine, value)
        frame.memo[key] = Block(inverse, starts, counts, depth), det, singular
    known: tuple[Block, Value, Array] = frame.memo[key]
    return known


@rule(Inverse)
def inverse(machine: Machine, node: Inverse, indices: Indices, frame: Frame) -> Value:
    table, _, singular = _inverted(machine, node.matrix, indices, frame)
    at = [machine.integer(place, indices, frame) for place in (node.row, node.column)]
    if table.covers(at):
        value = table.gather(at)
    else:
        inside = [Span.of(np.clip(np.atleast_1d(span.values), 1, table.counts[0])) for span in at]
        outside = (inside[0].values != at[0].values) | (inside[1].values != at[1].values)
        value = machine.gap("component", np.atleast_1d(outside), table.gather(inside))
    return machine.gap("inverse", singular, value) if singular.any() else value


@rule(Det)
def determinant(machine: Machine, node: Det, indices: Indices, frame: Frame) -> Value:
    return _inverted(machine, node.matrix, indices, frame)[1]


@rule(Let)
def let(machine: Machine, node: Let, indices: Indices, frame: Frame) -> Value:
    blocks = {
        quantity: machine.tabulate(value.axes, value.body, indices, frame, machine.depth(value, indices, frame))
        for quantity, value in node.bindings
        if not is_itself(quantity, value)
    }
    machine.charge(1)
    return machine.value(node.body, indices, frame.bind(blocks) if blocks else frame)


@rule(Derivative)
def derivative(machine: Machine, node: Derivative, indices: Indices, frame: Frame) -> Value:
    nudge = Nudge(next(machine.tags), [machine.integer(place, indices, frame) for place in node.by.at])
    if sum(map(len, frame.nudges.values())) >= 10:
        raise TooMuchWork
    plain, slope = split(machine.value(node.body, indices, frame.nudge(node.by.quantity, nudge)), nudge.tag)
    # Where the body or the variable has no value, neither has the derivative.
    present = 0 * primal(plain)
    if any(type(place) is not Index for place in node.by.at):
        present = present + 0 * primal(machine.value(node.by, indices, frame))
    return slope + present
