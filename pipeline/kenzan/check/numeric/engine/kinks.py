"""Where an integrand has kinks, jumps or poles: at the zeros of what its absolute values and conditions look at."""

import contextlib
from collections.abc import Callable, Iterator

import numpy as np

from kenzan.check.numeric.engine.dual import (
    NOISE,
    NOUGHT,
    Array,
    Dual,
    Value,
    along,
    each,
    leaves,
    primal,
    split,
    where,
)
from kenzan.check.numeric.engine.machine import Machine

MOST_KINKS = 24


@contextlib.contextmanager
def listening(machine: Machine, depth: int, count: int, share: bool = False) -> Iterator[list[Value]]:
    """Collect the switches that vary over the `count` nodes. An enclosing integral may `share` the others."""
    outer, inner_tags = machine.switches, next(machine.tags)
    heard: list[Value] = []
    mine: list[Value] = []
    machine.switches = heard if count else None
    try:
        yield mine
    finally:
        machine.switches = outer
    for switch in heard:
        while type(switch) is Dual and switch.tag > inner_tags:  # A derivative inside the integrand moves no cut.
            switch = switch.value
        plain = primal(switch)
        if plain.ndim > depth and plain.shape[-depth - 1] == count:
            mine.append(split(switch, NOISE)[0])
        elif share and outer is not None:
            outer.append(switch)


def find_kinks(
    machine: Machine, integrand: Callable[[Value], Value], x: Value, switches: list[Value], cells: Array, depth: int
) -> list[Value]:
    """Points at which to cut the range, in order. Samples with fewer kinks than others get harmless extra cuts."""
    shape = np.broadcast_shapes(cells.shape[1:], *[primal(item).shape[-depth:] for item in (x, *switches)])
    heights = _rows([primal(switch) for switch in switches], len(cells) + 1, shape)
    crossed = (((heights[:, :-1] < 0) & (heights[:, 1:] > 0)) | ((heights[:, :-1] > 0) & (heights[:, 1:] < 0))) & cells
    crossed = crossed.reshape(-1, *shape)
    count = int(crossed.sum(0).max())
    if not 0 < count <= MOST_KINKS:
        return []
    chosen = np.argsort(~crossed, 0, kind="stable")[: max(count, 2)]
    real, (row, cell) = np.take_along_axis(crossed, chosen, 0), np.divmod(chosen, len(cells))
    grid, flat = np.broadcast_to(primal(x), (len(cells) + 1, *shape)), heights.reshape(-1, *shape)

    def height(at: Value) -> Value:
        with listening(machine, depth, len(chosen)) as heard:
            integrand(at)
        return _pick(heard, row, shape, len(heights))

    ends = [np.take_along_axis(grid, cell + k, 0) for k in (0, 1)]
    values = [np.take_along_axis(flat, row * len(grid) + cell + k, 0) for k in (0, 1)]
    try:
        roots = _false_position(lambda at: primal(height(at)), ends, values, real)
        moving = _follow(machine, height, roots, real) if any(type(switch) is Dual for switch in switches) else roots
    except LookupError:
        return []
    order = cell + np.where(real, (roots - ends[0]) / (ends[1] - ends[0]), 0).astype(float)
    return _in_order(moving, np.where(real, order, np.inf), grid)


def _rows(arrays: list[Array], count: int, shape: tuple[int, ...]) -> Array:
    """Switches that have indices of their own give one row for each value."""
    tail = (count, *shape)
    return np.concatenate([np.broadcast_to(a, a.shape[: -len(tail)] + tail).reshape(-1, *tail) for a in arrays])


def _pick(switches: list[Value], row: Array, shape: tuple[int, ...], expected: int) -> Value:
    """At each point, the one switch that it belongs to."""
    start, picked = 0, NOUGHT
    for switch in switches:
        full = np.broadcast_shapes(*[leaf.shape for leaf in leaves(switch)])
        rows = each(lambda leaf, full=full: _rows([np.broadcast_to(leaf, full)], len(row), shape), switch)  # type: ignore[misc]
        count = len(primal(rows))
        local = np.clip(row - start, 0, count - 1)[None]
        mine = each(lambda leaf, local=local: np.take_along_axis(leaf, local, 0)[0], rows)  # type: ignore[misc]
        picked, start = where(row >= start, mine, picked), start + count
    if start != expected:
        raise LookupError
    return picked


def _false_position(height: Callable[[Array], Array], ends: list[Array], values: list[Array], real: Array) -> Array:
    """The Illinois method, which finds the zero of a linear function in one step."""
    (a, b), (fa, fb) = ends, values
    small, busy = 1e-15 * (abs(fa) + abs(fb)), real
    for _ in range(24):
        c = np.where(busy, b - fb * (b - a) / np.where(busy, fb - fa, 1), b)
        fc = height(c)
        across = (fc < 0) != (fb < 0)
        a, fa, b, fb = np.where(across, b, a), np.where(across, fb, fa / 2), c, fc
        busy = busy & (abs(fc) > small) & (abs(b - a) > 1e-15 * abs(b))
        if not busy.any():
            break
    return b


def _follow(machine: Machine, height: Callable[[Value], Value], roots: Array, real: Array) -> Value:
    """The roots with their slopes, which matter when a derivative moves a jump."""
    tag = next(machine.tags)
    rate = primal(split(height(Dual(tag, roots, machine.arithmetic.one)), tag)[1])
    usable = real & (rate != 0) & (rate == rate)
    moving: Value = roots
    for _ in range(2):
        moving = moving - where(usable, height(moving) * (machine.arithmetic.one / np.where(usable, rate, 1)), NOUGHT)
    return moving


def _in_order(roots: Value, order: Array, grid: Array) -> list[Value]:
    """`order` is each root's place among the nodes of `grid`, and infinite for a missing one."""

    def rearranged(value: Value, places: Array, shape: tuple[int, ...]) -> Value:
        return each(lambda leaf: np.take_along_axis(np.broadcast_to(leaf, shape), places, 0), value)

    def full(value: Value) -> tuple[int, ...]:
        return np.broadcast_shapes(order.shape, *[leaf.shape for leaf in leaves(value)])

    places = np.argsort(order, 0)
    ranked = np.take_along_axis(order, places, 0)
    ranked[1:][np.diff(ranked, axis=0) < 1e-9] = np.inf  # The same switch is often heard twice.
    places, ranked = np.take_along_axis(places, np.argsort(ranked, 0), 0), np.sort(ranked, 0)
    count = int(np.isfinite(ranked).sum(0).max())
    roots, ranked = rearranged(roots, places[:count], full(roots)), ranked[:count]
    spare = np.minimum(len(grid) // 2 + along(np.arange(count), grid.ndim - 1), len(grid) - 1)
    missing = np.isinf(ranked)
    order = np.where(missing, spare, ranked)
    roots = where(missing, grid[spare.ravel()], roots)
    roots = rearranged(roots, np.argsort(order, 0), full(roots))
    return [roots[place] for place in range(count)]
