"""The value of a formula at values that the caller gives."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from kenzan.check.numeric.engine.arithmetic import FLOATS, with_bits
from kenzan.check.numeric.engine.budget import Budget, Refused
from kenzan.check.numeric.engine.dual import Array, primal
from kenzan.check.numeric.engine.frames import Block
from kenzan.check.numeric.engine.limits import BITS
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.points import Point, raw_kind
from kenzan.check.numeric.problem import COUNTS, survey
from kenzan.core.build import ONE
from kenzan.core.expr import Entry, Expr, Table
from kenzan.core.quantity import Quantity
from kenzan.core.walk import dependencies


def evaluate(formula: Expr | Table, values: Mapping[Quantity, ArrayLike]) -> Array:
    """An array with the axes of `formula`, and NaN where it has no value.

    Each value has the axes of its quantity. Sizes that are not given are read off those. Any further axes, at the end,
    sweep the quantity over many points; they broadcast against each other, and end the result too.
    Raises `ValueError` if a value is missing or misshapen, or the formula cannot be evaluated.
    """
    table = formula if isinstance(formula, Table) else Table((), formula)
    arrays = {quantity: np.asarray(value, float) for quantity, value in values.items()}
    sweep = np.broadcast_shapes(*[array.shape[len(quantity.axes) :] for quantity, array in arrays.items()])
    count = int(np.prod(sweep))
    trees = [table, *[quantity.domain for quantity in dependencies([table])]]
    arithmetic = with_bits(BITS) if any("limit" in survey(tree).traits for tree in trees) else FLOATS
    machine = Machine(Point(_sizes(arrays), {}, np.full(count, 0.5)), arithmetic, Budget())
    try:
        with arithmetic.active():
            for quantity, array in arrays.items():
                if quantity not in machine.point.sizes:
                    machine.root.blocks[quantity] = _block(machine, quantity, array, sweep)
            machine.root.replaced = frozenset(machine.root.blocks)
            result = machine.tabulate(table.axes, table.body, {}, machine.root, 1)
            flat = np.broadcast_to(primal(result.value).astype(float), (*result.counts, count))
    except Refused as refusal:
        raise ValueError(str(refusal)) from None
    except RecursionError:
        raise ValueError("a definition refers to itself without end") from None
    unconverged = machine.doubt & (not result.counts)
    return np.where(np.isfinite(flat) & ~unconverged, flat, np.nan).reshape(result.counts + sweep)


def _sizes(arrays: dict[Quantity, Array]) -> dict[Quantity, int]:
    sizes = {
        q: int(array)
        for q, array in arrays.items()
        if raw_kind(q.domain) in COUNTS and not array.ndim and array % 1 == 0
    }
    for quantity, array in arrays.items():
        for axis, length in zip(quantity.axes, array.shape, strict=False):
            if (
                isinstance(axis.hi, Entry)
                and not axis.hi.at
                and axis.lo == ONE
                and raw_kind(axis.hi.quantity.domain) in COUNTS
            ):
                sizes.setdefault(axis.hi.quantity, length)
    return sizes


def _block(machine: Machine, quantity: Quantity, array: Array, sweep: tuple[int, ...]) -> Block:
    _, starts, counts, _ = machine.lay_out(quantity.axes, {}, machine.root, 1)
    own, swept = array.shape[: len(counts)], array.shape[len(counts) :]
    if own != counts:
        raise ValueError(f"{quantity.name} needs the shape {counts}, not {own}")
    if swept:
        array = np.broadcast_to(array.reshape(own + (1,) * (len(sweep) - len(swept)) + swept), own + sweep)
    return Block(machine.arithmetic.array(array.reshape(*own, -1)), starts, counts, 1)
