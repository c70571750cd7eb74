"""Which matrices are positive definite, and which may be inverted."""

from __future__ import annotations

from collections import Counter

from kenzan.check.symbolic import factoring, gaussians, generic, matrices, signs, sums, symbols, words
from kenzan.check.symbolic.indices import Variable
from kenzan.check.symbolic.labels import shape
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    ONE,
    POSITIVE,
    UNKNOWN,
    ZERO,
    Atom,
    Monomial,
    Poly,
    add,
    partition,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, current, memoized
from kenzan.check.symbolic.substitution import axes_of, entry, substitute, table

MOST_INDICES = 8


def is_negative(scalar: Poly) -> bool:
    """For choosing one of M and -M: by sign where that is known, and otherwise by form."""
    sign = signs.sign(scalar)
    return sign == NEGATIVE if signs.is_strict(sign) else factoring.rational_content(scalar) < 0


def _definite_at(atom: Atom) -> tuple[Poly, ...] | None:
    """The row and column of an entry of a positive definite matrix."""
    if isinstance(atom, symbols.Symbol) and atom.kind == "spd":
        at, others = atom.at[-2:], atom.at[:-2] + atom.arguments
    elif isinstance(atom, matrices.Inverse) and is_semidefinite(atom.matrix):
        at, others = atom.parts[1:], atom.parts[:1]
    else:
        return None
    names = [place.atom for place in at]
    return at if None not in names and all(other.free.isdisjoint(names) for other in others) else None


def of_contraction(atom: sums.Sum) -> int:
    """The sign of a sum that is a square or a quadratic form, as xᵀAᵀAx and xᵀSx are."""
    ((monomial, _),) = atom.parts[0]
    unpaired = Counter(shape(a) for a, k in monomial if k % 2 and signs.of_atom(a) & NEGATIVE and not _definite_at(a))
    if len(atom.bound) not in range(2, MOST_INDICES + 1) or any(count % 2 for count in unpaired.values()):
        return UNKNOWN
    for factor, exponent in monomial:
        if exponent == 1 and (at := _definite_at(factor)) and _is_form(atom, factor, at):
            return NONNEGATIVE
    for index in atom.bound:
        if signs.is_nonnegative(sums.total([other for other in atom.bound if other != index], atom.parts[0])):
            return NONNEGATIVE
    return UNKNOWN


def _is_form(atom: sums.Sum, middle: Atom, at: tuple[Poly, ...]) -> bool:
    pair = [index for index in atom.bound if index.poly in at]
    others = [index for index in atom.bound if index not in pair]
    if len(pair) != 2 or pair[0].parts != pair[1].parts or not middle.free.isdisjoint(others):
        return False
    rest = sums.total(others, factoring.cancel(atom.parts[0], ((middle, 1),)))
    if len(rest) != 1 or next(iter(rest))[1] < 0:
        return False
    left, right = partition(next(iter(rest))[0], lambda factor: pair[0] in factor.free)
    return pair[1] not in single(left).free and substitute(single(left), {pair[0]: pair[1].poly}) == single(right)


def of_matrix(matrix: Poly) -> int:
    """The signs that xᵀMx may have for x ≠ 0, if M is symmetric."""
    if not words.is_symmetric(matrix):
        return UNKNOWN
    row, _, _ = shown = words.opened(matrix)
    if (places := row.values()) is not None:
        return _by_minors(matrix, len(places))
    terms = [signs.of_product([signs.sign(scalar), _of_word(shown, word)]) for word, scalar in shown.words().items()]
    return signs.of_sum(terms)


def _by_minors(matrix: Poly, size: int) -> int:
    row = axes_of(matrix)[0]
    for count in range(size):
        axis = type(row).make(row.lo, row.lo + count, tag=1)
        corner = words.from_entries(axis, axis, lambda i, j: entry(matrix, i, j))
        if signs.sign(matrices.determinant(corner)) != POSITIVE:
            return UNKNOWN
    return POSITIVE


@memoized
def _of_word(shown: words.Opened, word: Monomial) -> int:
    row, column, _ = shown
    if shown.delta.atom in dict(word):
        return signs.sign(substitute(single(word), {column: row.poly}))
    letter = single(word).atom
    if letter is not None and set(_definite_at(letter) or ()) == {row.poly, column.poly}:
        return POSITIVE
    probe = symbols.Source.new("x", "real", [row])
    return signs.sign(sums.total([row, column], probe.at([row.poly]) * single(word) * probe.at([column.poly]))) | NULL


def is_semidefinite(matrix: Poly) -> bool:
    return not of_matrix(matrix) & NEGATIVE


def is_regular(matrix: Poly) -> bool:
    """Whether a matrix in normal form is invertible at every size, for all values or almost all."""
    if signs.is_strict(of_matrix(matrix)):
        return True
    row, column, body = words.opened(matrix)
    letter = body.atom
    if isinstance(letter, symbols.Symbol) and letter.at.count(row.poly) == letter.at.count(column.poly) == 1:
        return letter.source.is_continuous
    return not symbols.has_recurrence(matrix) and any(
        _is_regular_at_zero(matrix, variable) for variable in sorted(matrix.free)
    )


def _is_regular_at_zero(matrix: Poly, variable: Atom) -> bool:
    """A determinant that is a polynomial in a free quantity, and not zero at its origin, is almost never zero."""
    is_free = isinstance(variable, symbols.Source) and variable.is_continuous and not variable.arguments
    if not (is_free or isinstance(variable, Variable)) or not gaussians.is_polynomial(
        words.opened(matrix).body, variable
    ):
        return False
    rest = substitute(matrix, {variable: table(variable.slots, ZERO) if isinstance(variable, symbols.Source) else ZERO})
    return bool(words.opened(rest).body) and may_invert(rest)


def may_invert(matrix: Poly) -> bool:
    """Whether a rule may invert a matrix: it is regular, or the step inverts it anyway."""
    try:
        needs = matrices.needed_by_inverse(symbols.unnudged(matrix))
    except NoRuleError:
        return False
    return all(
        need.atom in current().divisors or is_regular(need) if axes_of(need) else generic.may_divide(need)
        for need in needs
    )


def is_singular(matrix: Poly) -> bool:
    """Whether it is plainly of low rank: a sum of products through fewer dimensions than it has itself."""
    shown = words.opened(matrix)
    ranks = []
    for word in shown.words():
        widths = [axes_of(right)[0].length() for _, right in words.cuts(shown.closed(single(word)))]
        ranks.append(next((width for width in widths if signs.is_nonnegative(shown.row.length() - width)), None))
    known = [rank for rank in ranks if rank is not None]
    gap = shown.row.length() - add(known)
    return len(known) == len(ranks) and (signs.sign(gap) == POSITIVE or (add(known) == ONE and bool(gap)))
