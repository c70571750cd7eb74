"""Showing that a normal form is zero, when it does not say so itself.

Each tactic gives a polynomial that is zero only if the one before it is. They run in turn until none changes anything.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from kenzan.check.symbolic import (
    cases,
    equations,
    exponentials,
    factoring,
    matrices,
    ranges,
    signs,
    sums,
    woodbury,
    words,
)
from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.poly import NULL, POSITIVE, ZERO, Atom, Base, Poly, add, single
from kenzan.check.symbolic.session import NoRuleError, NoValueError, memoized, note, tentative
from kenzan.check.symbolic.substitution import axes_of, entry, replace, substitute, transform
from kenzan.check.symbolic.symbols import Symbol

MOST_ROUNDS = 12


def is_zero(poly: Poly) -> bool:
    """For all values of its indices, and without the assumed equations."""
    return not poly or (poly.number is None and _is_zero(poly))


@memoized
@tentative
def _is_zero(poly: Poly) -> bool:
    seen = {poly}
    for _ in range(MOST_ROUNDS):
        changed = next((new for new in _steps(poly) if new not in seen), None)
        if changed is None:
            break
        if changed.number is not None:
            return not changed
        seen.add(poly := changed)
    with suppress(NoRuleError):
        return cases.on_anything(poly, is_zero) or _by_logarithms(poly)
    return False


def _steps(poly: Poly) -> Iterator[Poly]:
    for tactic in _TACTICS:
        with suppress(NoRuleError):
            yield tactic(poly)


def numerator(poly: Poly) -> Poly:
    """What is left when all its terms are put over one denominator."""
    return sums.tidy(factoring.cancel(poly, tuple([pair for pair in factoring.content(poly) if pair[1] < 0])))


def _cleared(poly: Poly) -> Poly:
    """Without denominators or common factors."""
    common = factoring.content(poly)
    if len(poly) == 1:
        return single(tuple([(atom, k) for atom, k in common if k > 0 and signs.of_atom(atom) & NULL]))
    return sums.tidy(factoring.cancel(poly, tuple([pair for pair in common if pair[1] < 0 or not pair[0].settles])))


def joined(poly: Poly) -> Poly:
    return transform(poly, change_poly=lambda part: sums.tidy(sums.tidy_across(part)))


def merged_exponentials(poly: Poly) -> Poly:
    """Terms whose exponents are equal, though not in form, are collected."""
    classes: dict[Poly, Poly] = {}
    for exps, rest in poly.collect(exponentials.is_exp).items():
        exponent = exponentials.exponent_of(exps)
        known = next((other for other in classes if is_zero(other - exponent)), exponent)
        classes[known] = classes.get(known, ZERO) + rest
    return add(exponentials.exp(exponent) * rest for exponent, rest in classes.items())


def merged_atoms(poly: Poly) -> Poly:
    """One function of equal arguments, however they are written, is one atom."""
    candidates = [atom for atom in poly.descendants() if not atom.bound and not isinstance(atom, Index | Base)]
    for first, second in combinations(sorted(candidates), 2):
        if type(first) is type(second) and first.tag == second.tag and indices_of(first) == indices_of(second):
            if not exponentials.is_exp(first) and all(map(_are_equal, first.parts, second.parts)):
                return replace(poly, {second: first.poly})
    return poly


def _are_equal(left: Poly, right: Poly) -> bool:
    if left == right or [axis.parts for axis in axes_of(left)] != [axis.parts for axis in axes_of(right)]:
        return left == right
    at = [axis.fresh().poly for axis in axes_of(left)]
    return is_zero(entry(left, *at) - entry(right, *at))


def _unfolded(poly: Poly) -> Poly:
    """The latest member of a recurrence is written through earlier ones, if those are there already."""
    members = [atom for atom in poly.descendants() if isinstance(atom, Symbol) and atom.source.unfold]
    for latest in members:
        if any(other.tag == latest.tag and _is_later(latest, other) for other in members):
            return transform(poly, lambda atom: _unfold(atom, latest))  # noqa: B023
    return transform(poly, lambda atom: _unfold(atom, atom) if atom in members and _is_first(atom) else None)


def _is_later(member: Symbol, other: Symbol) -> bool:
    gaps = [(own - place).number for own, place in zip(member.at, other.at, strict=True)]
    return any(gap is not None and gap > 0 for gap in gaps)


def _is_first(member: Atom) -> bool:
    return member.parts[0].number is not None


def _unfold(atom: Atom, like: Atom) -> Poly | None:
    if isinstance(atom, Symbol) and atom.tag == like.tag and atom.source.unfold and atom.parts[0] == like.parts[0]:
        return atom.source.unfold(atom.at)
    return None


def _without_inverse(poly: Poly) -> Poly:
    """An equation that gives an inverse outright is multiplied by the matrix."""
    for atom in poly.atoms():
        if isinstance(atom, matrices.Inverse) and set(poly.powers_of(atom)) == {0, 1}:
            row, (rows, _) = atom.parts[1].atom, axes_of(atom.matrix)
            if isinstance(row, Index) and row.parts == rows.parts and len(words.opened(atom.matrix).body) > 1:
                if row not in atom.matrix.free | atom.parts[2].free:
                    outer, inner = row.fresh(), row.fresh()
                    note("multiplying by a regular matrix")
                    body = entry(atom.matrix, outer.poly, inner.poly) * substitute(poly, {row: inner.poly})
                    return sums.total([inner], body)
    return poly


_TACTICS: Sequence[Callable[[Poly], Poly]] = (
    lambda poly: sums.tidy(poly),
    _cleared,
    joined,
    lambda poly: ranges.aligned(poly),
    lambda poly: woodbury.eliminate(poly),
    merged_atoms,
    merged_exponentials,
    _unfolded,
    _without_inverse,
)


def _by_logarithms(poly: Poly) -> bool:
    """Two positive products are equal if their logarithms are."""
    if len(poly) != 2 or not any(exponentials.is_exp(atom) for atom in poly.atoms()):
        return False
    first, second = (single(*term) for term in poly)
    same_sign = signs.sign(-first * second) == POSITIVE
    return same_sign and is_zero(exponentials.log(first) - exponentials.log(second))


def follows(poly: Poly, known: Sequence[equations.Equation], goal: Callable[[Poly], bool] = is_zero) -> bool:
    """Whether `poly` meets the goal, once it is rewritten by some of the `known` equations."""
    if goal(poly):
        return True
    for ways in (equations.solutions, equations.replacements):
        for equation in known:
            others = [other for other in known if other is not equation]
            if any(equation.poly.free & other.free for other in (poly, *[other.poly for other in others])):
                if any(_follows_after(rewrite, equation, poly, others, goal) for rewrite in ways(equation.poly)):
                    equation.record()
                    return True
    return False


@tentative
def _follows_after(
    rewrite: equations.Rewrite,
    used: equations.Equation,
    poly: Poly,
    others: list[equations.Equation],
    goal: Callable[[Poly], bool],
) -> bool:
    try:
        changed, rest = rewrite(poly), [other.after(rewrite, used) for other in others]
    except NoValueError:
        raise
    except NoRuleError:
        return False
    return (changed != poly or rest != others) and follows(changed, [other for other in rest if other.poly], goal)
