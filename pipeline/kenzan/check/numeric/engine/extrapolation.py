"""Where a sequence is heading. Its terms stand along the first axis."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kenzan.check.numeric.engine.dual import NOISE, Array, Value, along, each, primal, split, where
from kenzan.check.numeric.engine.maths import Maths


class Estimate(NamedTuple):
    value: Value
    error: Value

    def width(self) -> Array:
        """The error, with the noise of the terms that went into it."""
        return abs(primal(self.error)) + abs(primal(split(self.value, NOISE)[1]))

    def or_better(self, other: "Estimate") -> "Estimate":
        mine, theirs = self.width(), other.width()
        keep = (mine <= theirs) | (theirs != theirs)
        return Estimate(where(keep, self.value, other.value), where(keep, self.error, other.error))


def extrapolate(maths: Maths, terms: Value, steps: Array) -> Estimate:
    """The best of several guesses, for terms taken at `steps` that shrink geometrically.

    A sequence that does not settle gets a large error, although the transformations would give it an antilimit.
    """
    plain = primal(terms)
    last = Estimate(terms[-1], terms[-1] - terms[-2])
    moves = abs(plain[1:] - plain[:-1])
    if (last.width() <= 1e-20 * abs(plain[-1])).all():
        return last
    best = last.or_better(_neville(maths, terms, steps))
    best = best.or_better(_neville(maths, terms, 1 / maths.arithmetic.call("ln", steps)))
    if terms is plain:
        best = best.or_better(_wynn(maths, plain))
    settling = moves[-1] <= 0.97 * moves[-2]
    return Estimate(where(settling, best.value, last.value), where(settling, best.error, last.error))


def _neville(maths: Maths, terms: Value, steps: Array) -> Estimate:
    """The polynomial through the terms, at step zero."""
    steps = along(steps, primal(terms).ndim - 1)
    previous, guesses = terms, [terms[0]]
    for order in range(1, len(steps)):
        wide, narrow = steps[:-order], steps[order:]
        previous, terms = terms, terms[1:] + (terms[1:] - terms[:-1]) * (narrow / (wide - narrow))
        guesses.append(terms[0])
    # When steps shrink fast, leaving out the first term changes nothing. So also see how each new term moved the guess.
    before, move = (abs(primal(later - earlier)) for earlier, later in pairwise(guesses[-3:]))
    rate = np.where(move < before, move, 1) / np.where(move < before, before, 1)
    return Estimate(terms[0], 4 * each(abs, terms[0] - previous[1]) + each(abs, terms[0] - previous[0]) * (10 * rate))


def _wynn(maths: Maths, terms: Array) -> Estimate:
    """Wynn's epsilon algorithm, which needs no guess at the powers of the step."""
    best = Estimate(terms[-1], maths.arithmetic.nan)
    earlier, column = np.zeros_like(terms), terms
    for order in range(1, len(terms) - 1):
        earlier, column = column, earlier[1 : len(column)] + maths.arithmetic.one / (column[1:] - column[:-1])
        if order % 2 == 0:
            best = best.or_better(Estimate(column[-1], 4 * (column[-1] - column[-2])))
    return best
