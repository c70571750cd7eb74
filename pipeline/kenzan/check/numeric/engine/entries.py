"""Reading the entries of quantities: declared, defined, recurrent, and outside their axes."""

import itertools
import math
from typing import Any

import numpy as np

from kenzan.check.numeric.engine.budget import Refused, TooMuchWork
from kenzan.check.numeric.engine.dual import (
    NOISE,
    NOUGHT,
    UNIT,
    Array,
    Dual,
    Value,
    each,
    pad,
    primal,
    spread,
    stack,
    where,
)
from kenzan.check.numeric.engine.frames import Block, Frame, Indices, Span
from kenzan.check.numeric.engine.machine import Machine, infinity, rule
from kenzan.check.numeric.engine.matrices import eigen
from kenzan.check.numeric.engine.points import CONTINUOUS, raw_kind, realise, smooth_function, within
from kenzan.core.expr import Apply, Entry
from kenzan.core.quantity import Defined, Domain, Eigen, Function, Interval, Quantity, Simplex, Square
from kenzan.core.walk import dependencies

DEEPEST_RECURRENCE = 60
LONGEST_RECURRENCE = 3000
# How far below or above its axis a recurrence may look for its first term.
MARGIN = 3


def needs(quantity: Quantity) -> frozenset[Quantity]:
    """All that a quantity is computed from. A recurrence needs itself."""
    known: frozenset[Quantity] | None = quantity.__dict__.get("_needs")
    if known is None:
        computed = isinstance(quantity.domain, Defined | Eigen)
        known = frozenset(dependencies([*quantity.axes, quantity.domain]) if computed else ())
        quantity.__dict__["_needs"] = known
    return known


@rule(Entry)
def entry(machine: Machine, node: Entry, indices: Indices, frame: Frame) -> Value:
    quantity = node.quantity
    at = [machine.integer(place, indices, frame) for place in node.at]
    value = read(machine, quantity, at, frame)
    for nudge in frame.nudges.get(quantity, ()):
        hit: Any = UNIT
        for mine, nudged in zip(at, nudge.at, strict=True):
            same = np.atleast_1d(mine.values == nudged.values)
            machine.admit(hit, same)
            hit = hit * same
        value = value + Dual(nudge.tag, NOUGHT, hit)
    return value


def read(machine: Machine, quantity: Quantity, at: list[Span], frame: Frame) -> Value:
    domain = quantity.domain
    formula = domain if type(domain) is Defined and quantity not in frame.replaced else None
    if formula and quantity in needs(quantity):
        return _recurrence(machine, quantity, formula, at, frame.owner(quantity, needs(quantity)))
    if formula and at and any(infinity(axis.hi) for axis in quantity.axes):
        return _formula_at(machine, quantity, formula, at, frame)
    table = block(machine, quantity, frame)
    if len(at) > 1 and math.prod([span.high - span.low + 1 for span in at]) > 1000:
        arrays = [np.atleast_1d(span.values) for span in at]
        machine.admit(max(arrays, key=np.size), sum(arrays[1:], arrays[0] * 0) if len(at) < 3 else arrays[0])
    if table.covers(at):
        return table.gather(at)
    if formula:
        return _formula_at(machine, quantity, formula, at, frame)
    return _outside(machine, quantity, table, at, frame)


def block(machine: Machine, quantity: Quantity, frame: Frame) -> Block:
    """All entries, before any nudge of the quantity itself."""
    found = frame.blocks.get(quantity)
    if found is None:
        owner = frame.owner(quantity, needs(quantity))
        found = owner.blocks.get(quantity) or _compute(machine, quantity, owner)
        owner.blocks[quantity] = frame.blocks[quantity] = found
    return found


def _compute(machine: Machine, quantity: Quantity, frame: Frame) -> Block:
    match quantity.domain:
        case Defined(body):
            return machine.tabulate(quantity.axes, body, {}, frame, frame.depth)
        case Eigen(matrix, vectors):
            return _eigen(machine, quantity, matrix, vectors, frame)
    if quantity in machine.point.sizes:
        return Block(pad(machine.arithmetic.number(machine.point.sizes[quantity]), frame.depth), (), (), frame.depth)
    return _declared(machine, quantity, _raw(machine, quantity))


def _raw(machine: Machine, quantity: Quantity) -> Value:
    raw = machine.point.raw.get(quantity)
    if raw is None:
        raise Refused(f"{quantity.name} has no value")
    if type(raw) is Dual:  # A solver has prepared it.
        return raw
    raw = machine.arithmetic.array(raw)
    if (error := machine.point.errors.get(quantity)) is not None:
        raw = Dual(NOISE, raw, machine.arithmetic.array(error))
    extra = (1,) * (machine.root.depth - 1)
    return each(lambda leaf: leaf.reshape(*leaf.shape[:-1], *extra, leaf.shape[-1]), raw) if extra else raw


def _declared(machine: Machine, quantity: Quantity, raw: Value) -> Block:
    root, axes = machine.root, len(quantity.axes)
    if not axes and not isinstance(quantity.domain, Interval):
        return Block(raw, (), (), root.depth)
    inner, starts, _, ragged = machine.lay_out(quantity.axes, {}, root, root.depth)
    counts = primal(raw).shape[:axes]
    if ragged is not None and isinstance(quantity.domain, Simplex):
        raw = where(ragged, raw, NOUGHT)
    if isinstance(quantity.domain, Square) and quantity.domain.kind in ("spd", "orthogonal"):
        machine.charge(raw.size * counts[-1])
    value = realise(machine, quantity.domain, raw, axes) if all(counts) else raw
    value = _bounded(machine, quantity.domain, value, inner, root)
    return Block(spread(value, counts, root.depth), starts, counts, root.depth)


def _bounded(machine: Machine, domain: Domain, value: Value, indices: Indices, frame: Frame) -> Value:
    if not isinstance(domain, Interval):
        return value
    lo, hi = (None if infinity(end) else machine.value(end, indices, frame) for end in (domain.lo, domain.hi))
    return within(machine, value, lo, hi)


def _eigen(machine: Machine, quantity: Quantity, matrix: Any, vectors: bool, frame: Frame) -> Block:
    own = 1 + vectors
    family = quantity.axes[:-own]
    inner, _, counts, _ = machine.lay_out(family, {}, frame, frame.depth)
    depth = frame.depth + len(family)
    if family or ("eigen", matrix) not in frame.memo:
        table = machine.tabulate(matrix.axes, matrix.body, inner, frame, depth)
        machine.charge(table.value.size * table.counts[0] * 20)
        frame.memo["eigen", matrix] = eigen(machine, table.value, machine.point.salt)
    value = frame.memo["eigen", matrix][vectors]
    size = len(primal(value))
    value = each(lambda leaf: np.moveaxis(leaf, range(own), range(len(family), len(family) + own)), value)
    _, starts, wanted, _ = machine.lay_out(quantity.axes, {}, frame, frame.depth)
    counts += (size,) * own
    if any(count > size for count in wanted[-own:]):
        raise Refused(f"{quantity.name} has more members than its matrix has eigenvalues")
    return Block(spread(value, counts, frame.depth), starts, counts, frame.depth)


def _formula_at(machine: Machine, quantity: Quantity, formula: Defined, at: list[Span], frame: Frame) -> Value:
    """A defined family at any index. A component must still lie inside its vector or matrix."""
    inner = {axis.index: span for axis, span in zip(quantity.axes, at, strict=True)}
    value = machine.value(formula.body, inner, frame)
    for axis in quantity.axes[len(at) - quantity.rank :]:
        span, (lo, hi) = inner[axis.index], machine.ends(axis, inner, frame)
        outside = np.atleast_1d((span.values < lo.values) | (span.values > hi.values))
        if outside.any():
            value = machine.gap("component", outside, value)
    return value


def _wrapped(table: Block, at: list[Span]) -> tuple[list[Span], list[Array]]:
    """Index values folded into the table, and how many times each went round."""
    parts = [
        divmod(span.values - start, count) for span, start, count in zip(at, table.starts, table.counts, strict=True)
    ]
    folded = [Span.of(place + start) for (_, place), start in zip(parts, table.starts, strict=True)]
    return folded, [np.atleast_1d(lap) for lap, _ in parts]


def _outside(machine: Machine, quantity: Quantity, table: Block, at: list[Span], frame: Frame) -> Value:
    """Entries of which some lie outside the axes. When patched, a family goes on with further random members."""
    one = machine.arithmetic.one
    if not all(table.counts):
        return machine.gap("slot", np.ones(1, bool), one)
    folded, laps = _wrapped(table, at)
    value, slots = table.gather(folded), len(at) - quantity.rank
    member = np.zeros(1, bool)
    for place, (span, lap) in enumerate(zip(at, laps, strict=True)):
        summed = isinstance(quantity.domain, Simplex) and quantity.domain.axis == place
        if place < slots and not summed and not isinstance(quantity.domain, Eigen):
            member = member | (lap != 0)
        elif lap.any():
            value = machine.gap("component", lap != 0, value)
        if span.bad is not None:
            value = machine.gap("pole", span.bad, value)
    if not member.any():
        return value
    if "slot" in machine.patched and "component" not in machine.patched:
        if quantity in frame.replaced or quantity not in machine.point.raw:
            return value + np.where(member, machine.arithmetic.nan, NOUGHT)
        codes = sum(lap * 1009**place for place, lap in enumerate(laps[:slots]))
        for code in np.unique(np.where(member, codes, 0)).tolist():
            machine.charge(table.value.size * 10)
            if code:
                value = where(codes == code, _spare(machine, quantity, code).gather(folded), value)
    return machine.gap("slot", member, value)


def _spare(machine: Machine, quantity: Quantity, code: int) -> Block:
    """Another block of the same type, the same in every evaluation of the point."""
    if (quantity, code) not in machine.root.memo:
        shape, kind = primal(_raw(machine, quantity)).shape, raw_kind(quantity.domain)
        places = np.arange(math.prod(shape[:-1])).reshape(*shape[:-1], 1)
        seed = places * 0.731 + code * 17.3 + list(machine.point.raw).index(quantity) * 5.17
        unit = np.sin(seed + 100 * machine.point.salt) * 4375.85453 % 1
        whole = {"size": 1, "natural": 0, "integer": -2}.get(kind, 0) + np.floor(unit * (2 if kind == "binary" else 5))
        raw = {"real": 3 * unit - 1.5, "positive": 0.3 + 2 * unit, "choice": unit}.get(kind, whole)
        machine.root.memo[quantity, code] = _declared(machine, quantity, machine.arithmetic.array(raw))
    spare: Block = machine.root.memo[quantity, code]
    return spare


def _recurrence(machine: Machine, quantity: Quantity, formula: Defined, at: list[Span], frame: Frame) -> Value:
    """Each member that is asked for is worked out on its own, and remembered."""
    slots = len(at) - quantity.rank
    places = np.broadcast_arrays(*[np.atleast_1d(span.values) for span in at[:slots]])
    asked = list(zip(*[place.ravel().tolist() for place in places], strict=True)) or [()]
    keys = sorted(set(asked))
    members = [_member(machine, quantity, formula, key, frame) for key in keys]
    first = members[0]
    if len(keys) == 1:
        table, where_at = first, at[slots:]
    else:
        values = stack([member.value for member in members], quantity.rank + first.depth)
        table = Block(values, (0, *first.starts), (len(keys), *first.counts), first.depth)
        number = {key: count for count, key in enumerate(keys)}
        where_at = [Span.of(np.array([number[key] for key in asked]).reshape(places[0].shape)), *at[slots:]]
    folded, laps = (where_at, []) if table.covers(where_at) else _wrapped(table, where_at)
    value = table.gather(folded)
    for mask in [lap != 0 for lap in laps if lap.any()]:
        value = machine.gap("component", mask, value)
    for span in at:
        value = value if span.bad is None else machine.gap("pole", span.bad, value)
    return value


def _member(machine: Machine, quantity: Quantity, formula: Defined, key: tuple[int, ...], frame: Frame) -> Block:
    if (quantity, key) in frame.memo:
        known: Block | None = frame.memo[quantity, key]
        if known is None:
            raise Refused(f"the definition of {quantity.name} is circular")
        return known
    inner = {axis.index: Span.constant(place) for axis, place in zip(quantity.axes, key, strict=False)}
    ends = [machine.ends(axis, inner, frame) for axis in quantity.axes[: len(key)]]
    beyond = max([0, *[max(lo.low - at, at - hi.high) for at, (lo, hi) in zip(key, ends, strict=True)]])
    own = quantity.axes[len(key) :]
    if machine.calls and beyond > machine.calls[-1] >= MARGIN:
        _, starts, counts, _ = machine.lay_out(own, inner, frame, frame.depth)
        value = machine.gap("component", np.ones(1, bool), machine.arithmetic.one)
        return Block(spread(value, counts, frame.depth), starts, counts, frame.depth)
    if not machine.calls:
        _warm_up(machine, quantity, formula, key, [lo.low for lo, _ in ends], frame)
    if len(machine.calls) > DEEPEST_RECURRENCE:
        raise Refused(f"the recurrence for {quantity.name} does not end")
    frame.memo[quantity, key] = None
    machine.calls.append(beyond)
    try:
        machine.charge(10_000 // machine.arithmetic.cost)
        member = frame.memo[quantity, key] = machine.tabulate(own, formula.body, inner, frame, frame.depth)
    except Refused:
        del frame.memo[quantity, key]
        raise
    finally:
        machine.calls.pop()
    return member


def _warm_up(
    machine: Machine, quantity: Quantity, formula: Defined, key: tuple[int, ...], starts: list[int], frame: Frame
) -> None:
    """Work up to a distant member in strides, so that the stack stays shallow."""
    for place, start in enumerate(starts):
        if key[place] - start > LONGEST_RECURRENCE:
            raise TooMuchWork
        for earlier in range(start + 16, key[place], 16):
            _member(machine, quantity, formula, (*key[:place], earlier, *key[place + 1 :]), frame)


@rule(Apply)
def apply(machine: Machine, node: Apply, indices: Indices, frame: Frame) -> Value:
    function, domain = node.function, node.function.domain
    if not isinstance(domain, Function) or raw_kind(domain.values) not in CONTINUOUS or function in frame.replaced:
        raise Refused(f"{function.name} is not a smooth function")
    depth = max([frame.depth, *[machine.depth(argument, indices, frame) for argument in node.args]])
    inputs = []
    for argument in node.args:
        table = machine.tabulate(argument.axes, argument.body, indices, frame, depth)
        inputs += [table.value[key] for key in itertools.product(*map(range, table.counts))]
    axes, raw = len(function.axes), _raw(machine, function)
    if primal(raw).shape[axes + 1] != len(inputs) + 2:
        raise Refused(f"{function.name} is applied to arguments of another size")
    extra = (1,) * (depth - machine.root.depth)
    raw = each(lambda leaf: leaf.reshape(leaf.shape[: axes + 2] + extra + leaf.shape[axes + 2 :]), raw)
    x = stack(inputs, depth)
    machine.admit(raw, x)
    inner, starts, counts, _ = machine.lay_out(function.axes, {}, machine.root, depth)
    value = smooth_function(machine, domain, raw, x, axes, machine.point.fading)
    table = Block(
        spread(_bounded(machine, domain.values, value, inner, machine.root), counts, depth), starts, counts, depth
    )
    at = [machine.integer(place, indices, frame) for place in node.at]
    if table.covers(at):
        return table.gather(at)
    return _outside(machine, function, table, at, frame.bind({function: table}))
