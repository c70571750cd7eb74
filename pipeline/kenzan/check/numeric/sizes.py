"""Which sizes to try, and in what order."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from kenzan.check.numeric.assumptions import meets
from kenzan.check.numeric.draws import LEAST, Sizes
from kenzan.check.numeric.engine.points import Point, raw_kind
from kenzan.check.numeric.problem import Problem, reads

Plan = tuple[int, ...]
LARGEST_SIZE = 400


def for_identities(problem: Problem) -> Iterator[Sizes]:
    """Pairwise distinct sizes in both orders come first. The rest are for when those leave nothing to compare."""
    count = len(problem.rigid)
    rising = tuple(range(2, count + 2))
    # The second plan also makes each odd size even, and each even one odd.
    falling = tuple(size + count % 2 for size in rising[::-1])
    first: dict[int, list[Plan]] = {
        1: [(3,), (4,), (2,), (7,)],
        2: [(3, 4), (4, 3), (2, 5)],
        3: [(3, 4, 5), (4, 3, 2), (5, 3, 4)],
    }
    usual = first.get(count, [rising, falling])
    lopsided = [
        tuple(6 if place == chosen else 2 + (place + chosen) % 2 for place in range(count)) for chosen in range(count)
    ]
    spare = [
        *itertools.islice(itertools.permutations(rising), 6),
        (3,) * count,
        *[tuple(size + more for size in plan) for more in (4, 10) for plan in (rising, rising[::-1])],
    ]
    if problem.claim.limit and "integral" in problem.traits:  # Each dimension multiplies the dearest work there is.
        usual = [(3,), (2,)] if count == 1 else [rising, rising[::-1]]
    # Equations among many sizes often need one to exceed the sum of others, and are dear to fail at.
    plans = [*lopsided, *usual, *spare] if problem.equations and count == 4 else [*usual, *lopsided, *spare]
    more = problem.farthest - 2 if 3 < problem.farthest <= 12 else 0
    return _allowed(problem, [tuple(size + more for size in plan) for plan in plans])


def for_inequalities(problem: Problem) -> Iterator[Sizes]:
    count = len(problem.rigid)
    rising = tuple(range(2, count + 2))
    plans = [(1,) * count, (2,) * count, rising, rising[::-1], (3,) * count, (5,) * count, (8,) * count]
    for extreme, rest in ((1, 4), (16, 2), (32, 2)):
        plans += [tuple(extreme if place == chosen else rest for place in range(count)) for chosen in range(count)]
    return _allowed(problem, [*plans, (32,) * count])


def beyond_landmarks(problem: Problem) -> Iterator[Sizes]:
    """Each size in turn, just above the largest number in the step."""
    mark = max([mark for number in problem.landmarks for mark in (number, 1 / number) if 4 < mark < 40], default=0)
    count = len(problem.rigid) if mark else 0
    plans = [tuple(round(mark) + 1 if place == chosen else 2 for place in range(count)) for chosen in range(count)]
    return _allowed(problem, plans, search=False) if plans else iter(())


def raised(problem: Problem, sizes: Sizes) -> Iterator[Sizes]:
    """Larger sizes with the same order and parity."""
    return _allowed(problem, [tuple(sizes[item] + 2 for item in problem.rigid)], search=False)


def ones(problem: Problem) -> Iterator[Sizes]:
    sized = any(raw_kind(item.domain) == "size" for item in problem.declared)
    return _allowed(problem, [(1,) * len(problem.rigid)], search=False) if sized else iter(())


def smaller(problem: Problem, sizes: Sizes) -> Iterator[Sizes]:
    """From the least sizes up to these."""
    now = [sizes[item] for item in problem.rigid]
    plans = [tuple(min(size, cap) for size in now) for cap in (1, 2)]
    ranks = sorted(set(now))
    plans += [
        tuple(ranks.index(size) + 1 for size in now),
        *[tuple(min(size, cap) for size in now) for cap in (3, 4, 6)],
    ]
    return _allowed(problem, [*plans, tuple(now)], search=False)


def affordable(problem: Problem) -> Iterator[Sizes]:
    """For steps that take too much work at the usual sizes."""
    count = len(problem.rigid)
    mixed = [tuple(2 if place == chosen else 1 for place in range(count)) for chosen in range(count)]
    return _allowed(problem, [(2,) * count, *mixed], search=False)


def _allowed(problem: Problem, plans: Iterable[Plan], search: bool = True) -> Iterator[Sizes]:
    """The plans that meet the assumptions about sizes alone, and the nearest that do in place of the others."""
    plans = list(dict.fromkeys(plans))
    conditions = [item for item in problem.assumptions if reads(item) <= set(problem.rigid)]
    if conditions:
        table = np.array(plans, float).reshape(len(plans), -1)
        table = np.concatenate([table, _candidates(problem)]) if search else table
        point = Point({}, dict(zip(problem.rigid, table.T, strict=True)), np.zeros(len(table)))
        good = table[meets(problem, point, conditions)]
        if search and len(good):
            repeats = (np.diff(np.sort(good, 1)) == 0).sum(1)
            penalty = 2 * repeats + 2 * (good < 2).sum(1)
            plans = [_nearest(good, penalty, plan) for plan in plans]
            plans += [tuple(row) for row in good[np.argsort(good.sum(1) + 4 * penalty, kind="stable")[:4]].tolist()]
        else:
            plans = [tuple(row) for row in good.tolist()]
    return ({item: int(size) for item, size in zip(problem.rigid, plan, strict=True)} for plan in dict.fromkeys(plans))


def _nearest(good: np.ndarray, penalty: np.ndarray, plan: Plan) -> Plan:
    distance = abs(good - plan).sum(1)
    return tuple(good[np.argmin(np.where(distance == 0, 0, distance + penalty))].tolist())


def _candidates(problem: Problem) -> np.ndarray:
    count = len(problem.rigid)
    near = {int(mark) + step for mark in problem.landmarks if mark < LARGEST_SIZE for step in (0, 1, 2, 3)}
    values = sorted({*range(1, {1: 40, 2: 24}.get(count, 13)), *near})
    if len(values) ** count <= 4000:
        table = np.array(list(itertools.product(values, repeat=count)), float).reshape(len(values) ** count, count)
    else:
        table = np.array(values, float)[(problem.rng.random((8000, count)) ** 2.5 * len(values)).astype(int)]
    return table[(table >= [LEAST[raw_kind(item.domain)] for item in problem.rigid]).all(1)]
