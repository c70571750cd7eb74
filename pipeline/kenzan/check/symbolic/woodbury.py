"""Relating different inverses and determinants: Woodbury's identity and its kin.

If M = A + UV and T = I + VA⁻¹U, then M⁻¹ = A⁻¹ - A⁻¹UT⁻¹VA⁻¹ and |M| = |A||T|. We use this to rid a formula of M
whenever A and T need only matrices that are there already. Sherman-Morrison, push-through and Sylvester's
determinant identity are all of this form.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from kenzan.check.symbolic import definiteness, matrices, powers, words
from kenzan.check.symbolic.poly import Atom, Poly, single
from kenzan.check.symbolic.session import NoRuleError, memoized, note
from kenzan.check.symbolic.substitution import axes_of, entry, transform


class Update(NamedTuple):
    """M = `plain` + `left` `right`, with `turn` T = `core`."""

    plain: Poly
    left: Poly
    right: Poly
    turn: Poly
    core: Poly

    def inverse(self) -> Poly:
        outer = matrices.inverse(self.plain)
        middle = words.times(self.left, matrices.inverse(self.core), self.turn, self.right)
        return words.plus(outer, words.times(outer, middle, outer), -1)

    def determinant(self) -> Poly:
        plain, turn, core = map(matrices.determinant, (self.plain, self.turn, self.core))
        return plain * core * powers.reciprocal(turn)


def eliminate(poly: Poly) -> Poly:
    """Write the inverse and determinant of one matrix through those of the others."""
    present = _sums_in(poly)
    for matrix in sorted(present, key=lambda matrix: (len(words.opened(matrix).body), matrix.atom), reverse=True):
        if update := _update(matrix, tuple([other for other in present if other != matrix])):
            return _replace(poly, matrix, update)
    return poly


def _replace(poly: Poly, matrix: Poly, update: Update) -> Poly:
    def change(atom: Atom) -> Poly | None:
        if isinstance(atom, matrices.Inverse) and atom.matrix == matrix:
            note("Woodbury identity")
            return entry(update.inverse(), *atom.parts[1:])
        if isinstance(atom, matrices.Det) and atom.matrix == matrix:
            note("determinant lemma")
            return update.determinant()
        return None

    return transform(poly, change)


def _sums_in(poly: Poly) -> list[Poly]:
    """The matrices of several words whose inverse or determinant is taken."""
    found = [atom.matrix for atom in poly.descendants() if isinstance(atom, matrices.Inverse | matrices.Det)]
    return [matrix for matrix in dict.fromkeys(found) if len(words.opened(matrix).words()) > 1]


@memoized
def _update(matrix: Poly, others: tuple[Poly, ...]) -> Update | None:
    def is_familiar(candidate: Poly) -> bool:
        try:
            return set(_sums_in(matrices.inverse(candidate))) <= set(others)
        except NoRuleError:
            return False

    for plain, left, right in _splits(matrix, vectors_only=not others):
        if is_familiar(plain) and definiteness.may_invert(plain):
            axis = axes_of(right)[0]
            inner = words.plus(words.identity(axis), words.times(right, matrices.inverse(plain), left))
            turns = [term for other in others if axes_of(other)[0].parts == axis.parts for term in _terms(other)]
            for turn in (words.identity(axis), *turns):
                if definiteness.may_invert(turn) and is_familiar(core := words.times(turn, inner)):
                    return Update(plain, left, right, turn, core)
    return None


def _terms(matrix: Poly) -> list[Poly]:
    shown = words.opened(matrix)
    terms = [shown.closed(single(word)) for word in shown.words()]
    return list(dict.fromkeys([*terms, *map(words.transpose, terms)]))


def _splits(matrix: Poly, vectors_only: bool) -> Iterator[tuple[Poly, Poly, Poly]]:
    shown = words.opened(matrix)
    for word, scalar in reversed(shown.words().items()):
        bare, unit = shown.closed(single(word)), words.identity(shown.row)
        for left, right in [*words.cuts(bare), (unit, bare), (bare, unit)]:
            if not vectors_only or axes_of(right)[0].values():
                scaled = words.opened(right)
                yield shown.closed(shown.body - single(word) * scalar), left, scaled.closed(scaled.body * scalar)
