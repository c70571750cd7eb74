"""Where a formula has a value.

A normal form may have a value where its formula has none, as ln|x| has for ln x. So each partial operation states
what it needs. What the types do not settle is kept as a condition, and the two sides must agree in theirs.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from kenzan.check.symbolic import (
    comparisons,
    definiteness,
    factoring,
    generic,
    inequalities,
    matrices,
    powers,
    signs,
    symbols,
    zero,
)
from kenzan.check.symbolic.indices import Index, indices_of, is_infinite
from kenzan.check.symbolic.poly import NONNEGATIVE, NONZERO, NULL, Atom, Number, Poly, add, multiply, single
from kenzan.check.symbolic.session import NoRuleError, NoValueError, current, note, supposing
from kenzan.check.symbolic.signs import Fact
from kenzan.check.symbolic.substitution import axes_of, substitute, transform

T = TypeVar("T")


def require(poly: Poly, allowed: int) -> None:
    """`poly` must have one of the `allowed` signs."""
    poly = symbols.unnudged(poly)
    sign = signs.sign(poly)
    if not sign & allowed:
        raise NoValueError
    if sign & ~allowed & NULL:
        require_nonzero(poly)
    if sign & ~allowed & NONZERO:
        current().conditions.append(Fact(poly, allowed))


def require_nonzero(poly: Poly) -> None:
    """Isolated zeros do not count, so only a divisor that may vanish on a whole region leaves a condition."""
    poly = symbols.unnudged(poly)
    if not poly:
        raise NoValueError
    for atom in generic.vanishing(poly):
        if not generic.is_generic(atom):
            divisor = factoring.expanded(atom)
            if zero.is_zero(divisor):
                raise NoValueError
            if not _has_isolated_zeros(divisor):
                current().conditions.append(Fact(divisor, NONZERO))
        current().divisors.add(atom)


def _has_isolated_zeros(poly: Poly) -> bool:
    """One zero at some value of a summed index leaves the whole sum without a value."""
    summed = [index for index in indices_of(poly) if index.is_integer() and index not in current().pinned]
    if not generic.is_analytic(poly) or _counts_with(poly, summed):
        return False
    # The entries that a summed index passes over include each that the divisor names.
    named = [place for atom in poly.descendants() if isinstance(atom, symbols.Symbol) for place in atom.at]
    alike = {index.parts: index.poly for index in indices_of(poly)}
    return not summed or all(
        substitute(poly, {index: place if signs.within(place, index) else alike[index.parts] for index in summed})
        for place in dict.fromkeys([*alike.values(), *named])
    )


def _counts_with(poly: Poly, indices: Sequence[Index]) -> bool:
    """Whether one of the indices is used as a number, and not only as a subscript."""
    return any(
        atom in indices or any(_counts_with(part, indices) for part in (*atom.parts, *atom.ends_of_ranges()))
        for atom in poly.atoms()
        if not atom.free.isdisjoint(indices)
        and not isinstance(atom, symbols.Symbol | matrices.Inverse | comparisons.Delta)
    )


def require_regular(matrix: Poly) -> None:
    for need in matrices.needed_by_inverse(symbols.unnudged(matrix)):
        if not axes_of(need):
            require_nonzero(need)
        elif need.atom is not None:
            if definiteness.is_singular(need):
                raise NoValueError
            current().divisors.add(need.atom)


def require_inside(value: Poly, slot: Index) -> None:
    """A subscript that may leave its range limits the free indices and the sizes that count."""
    if not value.is_integer():
        raise NoRuleError
    if not signs.within(value, slot):
        for gap in (value - slot.lo, slot.hi - value):
            if not is_infinite(gap):
                require(gap, NONNEGATIVE)


@contextmanager
def gathering() -> Iterator[list[Fact]]:
    """The conditions that arise inside, which are the caller's to settle or to pass on."""
    session = current()
    outer, session.conditions = session.conditions, []
    try:
        yield session.conditions
    finally:
        session.conditions = outer


def pass_on(conditions: Sequence[Fact], *bound: Atom) -> None:
    """Conditions on a variable that is about to be bound would have to hold all over its range, and may not."""
    if any(not condition.poly.free.isdisjoint(bound) for condition in conditions):
        raise NoRuleError
    current().conditions += conditions


def remembered(key: Hashable, work: Callable[[], T]) -> T:
    """Work something out once, but state its conditions each time."""
    memo = current().memo
    if key not in memo:
        with gathering() as conditions:
            result = work()
        memo[key] = result, conditions
    result, conditions = memo[key]
    current().conditions += conditions
    return result


def branch(guards: Sequence[Fact], work: Callable[[], Poly]) -> Poly:
    """A value that counts only where the `guards` hold, and that must exist wherever they do."""
    with supposing(), gathering() as conditions:
        try:
            for guard in guards:
                signs.suppose(guard)
            result = work()
        except NoValueError:
            raise NoRuleError from None
    if conditions:
        raise NoRuleError
    return result


def extended(poly: Poly) -> Poly:
    """The value of a branch, with 1 for each divisor that is zero, as it may be where the branch is not taken."""

    def factor(atom: Atom, exponent: Number) -> Poly:
        if exponent > 0 or not signs.of_atom(atom) & NULL or atom in current().divisors:
            return single(((atom, exponent),))
        divisor = factoring.expanded(atom)
        return powers.power(divisor + comparisons.delta(divisor), exponent)

    return transform(
        poly, change_poly=lambda part: add(multiply(factor(*pair) for pair in term) * number for term, number in part)
    )


def reconcile(left: Sequence[Fact], right: Sequence[Fact]) -> None:
    """Assume the conditions of both sides, once each side's are seen to follow from the other's."""
    both = list(dict.fromkeys([*left, *right]))
    on_counts = [condition for condition in both if is_on_counts(condition)]
    for condition in on_counts:
        if not current().pinned.issuperset(indices_of(condition.poly)):
            raise NoRuleError
        signs.assume(condition)
    for own, other in ((left, right), (right, left)):
        if missing := [condition for condition in own if condition not in (*other, *on_counts)]:
            with supposing():
                for condition in other:
                    signs.assume(condition)
                if not all(_follows(condition) for condition in missing):
                    raise NoRuleError
    for condition in both:
        signs.assume(condition)
    if len(both) > len(on_counts):
        note("both sides have the same domain")


def is_on_counts(condition: Fact) -> bool:
    atoms = condition.poly.atoms()
    return condition.sign == NONNEGATIVE and all(
        atom.is_integer() and (isinstance(atom, Index) or (isinstance(atom, symbols.Symbol) and atom.kind == "size"))
        for atom in atoms
    )


def _follows(condition: Fact) -> bool:
    """The zeros of a quantity that must be positive were dealt with as those of a divisor."""
    return inequalities.holds(condition.poly, NONZERO if condition.sign == NONZERO else NONNEGATIVE)
