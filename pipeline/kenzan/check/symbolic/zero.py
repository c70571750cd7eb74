"""Showing that a normal form is zero, when it does not say so itself.

Each tactic gives a polynomial that is zero only if the one before it is. They run in turn until none changes anything.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from kenzan.check.symbolic import comparisons, equations, exponentials, factoring, ranges, signs, sums, woodbury
from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.poly import NULL, POSITIVE, ZERO, Atom, Base, Poly, add, single
from kenzan.check.symbolic.session import NoRuleError, NoValueError, memoized, note, supposing
from kenzan.check.symbolic.substitution import axes_of, entry, substitute, transform

MOST_ROUNDS = 12


def is_zero(poly: Poly) -> bool:
    """For all values of its indices, and without the assumed equations."""
    return not poly or (poly.number is None and _is_zero(poly))


@memoized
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
        return _by_cases(poly) or _by_logarithms(poly)
    return False


def _steps(poly: Poly) -> Iterator[Poly]:
    for tactic in _TACTICS:
        with suppress(NoRuleError):
            yield tactic(poly)


def _cleared(poly: Poly) -> Poly:
    """Without denominators or common factors."""
    common = factoring.content(poly)
    if len(poly) == 1:
        return single(tuple([(atom, k) for atom, k in common if k > 0 and signs.of_atom(atom) & NULL]))
    return sums.tidy(factoring.cancel(poly, tuple([pair for pair in common if pair[1] < 0 or not pair[0].settles])))


def _joined(poly: Poly) -> Poly:
    return transform(poly, change_poly=lambda part: sums.tidy(sums.tidy_across(part)))


def _merged_exponentials(poly: Poly) -> Poly:
    """Terms whose exponents are equal, though not in form, are collected."""
    classes: dict[Poly, Poly] = {}
    for exps, rest in poly.collect(exponentials.is_exp).items():
        exponent = exponentials.exponent_of(exps)
        known = next((other for other in classes if is_zero(other - exponent)), exponent)
        classes[known] = classes.get(known, ZERO) + rest
    return add(exponentials.exp(exponent) * rest for exponent, rest in classes.items())


def _merged_atoms(poly: Poly) -> Poly:
    """One function of equal arguments, however they are written, is one atom."""
    candidates = [atom for atom in poly.descendants() if not atom.bound and not isinstance(atom, Index | Base)]
    for first, second in combinations(sorted(candidates), 2):
        if type(first) is type(second) and first.tag == second.tag and indices_of(first) == indices_of(second):
            if not exponentials.is_exp(first) and all(map(_are_equal, first.parts, second.parts)):
                return transform(poly, {second: first.poly}.get)
    return poly


def _are_equal(left: Poly, right: Poly) -> bool:
    if left == right or [axis.parts for axis in axes_of(left)] != [axis.parts for axis in axes_of(right)]:
        return left == right
    at = [axis.fresh().poly for axis in axes_of(left)]
    return is_zero(entry(left, *at) - entry(right, *at))


_TACTICS: Sequence[Callable[[Poly], Poly]] = (
    lambda poly: sums.tidy(poly),
    _cleared,
    _joined,
    lambda poly: ranges.aligned(poly),
    lambda poly: woodbury.eliminate(poly),
    _merged_atoms,
    _merged_exponentials,
)


def _by_logarithms(poly: Poly) -> bool:
    """Two positive products are equal if their logarithms are."""
    if len(poly) != 2 or not any(exponentials.is_exp(atom) for atom in poly.atoms()):
        return False
    first, second = (single(*term) for term in poly)
    same_sign = signs.sign(-first * second) == POSITIVE
    return same_sign and is_zero(exponentials.log(first) - exponentials.log(second))


def _by_cases(poly: Poly) -> bool:
    """On the values of an index that has few, or on a comparison."""
    for index in indices_of(poly):
        if (values := index.values()) is not None:
            return all(is_zero(substitute(poly, {index: value})) for value in values)
    for atom in poly.descendants():
        if (gap := comparisons.decided_by(atom)) is not None and poly.free.issuperset(gap.free):
            if not _is_captured(poly, gap):
                note("case distinction")
                return all(_in_case(poly, atom, signs.Fact(gap, sign)) for sign in comparisons.cases_of(atom))
    return False


def _is_captured(poly: Poly, gap: Poly) -> bool:
    return any(not gap.free.isdisjoint(atom.bound) for atom in poly.descendants())


def _in_case(poly: Poly, atom: Atom, case: signs.Fact) -> bool:
    if not signs.sign(case.poly) & case.sign:
        return True
    with supposing():
        signs.suppose(case)
        poly = transform(poly, {atom: comparisons.value_in_case(atom, case.sign)}.get)
        if case.sign != NULL:
            return is_zero(poly)
        return follows(poly, [equations.Equation(case.poly, (), "case distinction")])


def follows(poly: Poly, known: Sequence[equations.Equation], goal: Callable[[Poly], bool] = is_zero) -> bool:
    """Whether `poly` meets the goal, once it is rewritten by some of the `known` equations."""
    if goal(poly):
        return True
    for at, equation in enumerate(known):
        for rewrite in equations.rewrites(equation.poly) if equation.poly.free & poly.free else ():
            try:
                if (changed := rewrite(poly)) == poly:
                    continue
                others = [other.after(rewrite, equation) for other in (*known[:at], *known[at + 1 :])]
            except NoValueError:
                raise
            except NoRuleError:
                continue
            if follows(changed, [other for other in others if other.poly], goal):
                equation.record()
                return True
    return False
