"""Nodes and weights for means under the standard normal distribution, exact for polynomials."""

import functools
import itertools
import math

import numpy as np

from kenzan.check.numeric.engine.arithmetic import with_bits
from kenzan.check.numeric.engine.budget import TooMuchWork
from kenzan.check.numeric.engine.dual import Array

MOST_NODES = 70_000
HIGHEST_DEGREE = 200


@functools.lru_cache(256)
def gauss_hermite(count: int, bits: int) -> tuple[Array, Array]:
    """Roots of the Hermite polynomial, from its Jacobi matrix and then by Newton's method, and their weights."""
    arithmetic = with_bits(bits)
    x = arithmetic.array(np.linalg.eigvalsh(np.diag(np.sqrt(np.arange(1.0, count)), -1)))
    for _ in range((bits // 40).bit_length() + 1):
        lower, value = 0 * x, 0 * x + 1
        for order in range(count):
            lower, value = value, x * value - order * lower
        x = x - value / (count * lower)
    weights = 1 / (lower * lower)
    return x, weights / weights.sum()


@functools.lru_cache(256)
def normal_rule(dimensions: int, degree: int, bits: int) -> tuple[Array, Array]:
    """Nodes, one row for each dimension, and weights.

    A monomial with a mean other than zero has at most `degree / 2` variables. In many dimensions it is thus enough to
    combine product rules on all sets of that many coordinates.
    """
    count, active = degree // 2 + 1, min(degree // 2, dimensions)
    sparse = sum(math.comb(dimensions, size) * count**size for size in range(active + 1))
    if min(sparse, count**dimensions) > MOST_NODES or degree > HIGHEST_DEGREE:
        raise TooMuchWork
    sets: list[tuple[tuple[int, ...], int]] = [(tuple(range(dimensions)), 1)]
    if sparse < count**dimensions:
        sets = [
            (chosen, (-1) ** (active - size) * math.comb(dimensions - size - 1, active - size))
            for size in range(active + 1)
            for chosen in itertools.combinations(range(dimensions), size)
        ]
    x, w = gauss_hermite(count, bits)
    nodes, weights = [], []
    for chosen, share in sets:
        places = np.indices((count,) * len(chosen)).reshape(len(chosen), count ** len(chosen))
        nodes.append(np.full((dimensions, places.shape[1]), 0 * x[0]))
        nodes[-1][list(chosen)] = x[places]
        weights.append(share * w[places].prod(0) + 0 * x[:1])
    return np.concatenate(nodes, 1), np.concatenate(weights)
