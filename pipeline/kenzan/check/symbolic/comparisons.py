"""Kronecker deltas and other factors that are 1 where a comparison holds and 0 elsewhere."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from kenzan.check.symbolic import factoring, generic, powers, signs, substitution, sums
from kenzan.check.symbolic.indices import Index, fresh, indices_of, is_infinite
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    ONE,
    POSITIVE,
    ZERO,
    Atom,
    Bounds,
    Differential,
    Monomial,
    Number,
    Poly,
    Rewritten,
    Term,
    multiply,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, current, memoized, note


def idempotent(atom: Atom, exponent: Number) -> tuple[Number, Monomial] | None:
    if exponent < 0:
        raise NoRuleError
    return None if exponent == 1 else (1, ((atom, 1),))


class Indicator(Atom):
    settles = True

    def settle(self, exponent: Number) -> tuple[Number, Monomial] | None:
        return idempotent(self, exponent)

    def sign(self) -> int:
        return NONNEGATIVE

    def bounds(self) -> Bounds:
        return Bounds(ZERO, ONE, closed=True)

    def is_integer(self) -> bool:
        return True

    def is_smooth(self) -> bool:
        return False

    def derivative(self, d: Differential) -> Poly:
        """It is constant but for its jump, which almost no point lies on."""
        gap = decided_by(self)
        if gap is None or not (generic.may_divide(gap) or generic.has_thin_zeros(gap)):
            raise NoRuleError
        return ZERO


class Delta(Indicator):
    """1 where its two parts are equal."""

    def places(self) -> Sequence[int]:
        return 0, 0

    def is_smooth(self) -> bool:
        """A comparison of indices does not jump as real quantities move."""
        return all(isinstance(atom, Index) and atom.is_integer() for part in self.parts for atom in part.atoms())

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return delta(parts[0] - parts[1])

    def rewrite(self, term: Term) -> Rewritten | None:
        solutions = _solutions(self)
        summed = [(index, value) for index, value in solutions if index in term.bound]
        rest = term.without(self)
        if summed:
            index, value = next((pair for pair in summed if signs.within(pair[1], pair[0])), summed[0])
            note("Kronecker delta")
            body = substitution.substitute(rest, {index: value}) * inside(value, index)
            return tuple([other for other in term.bound if other != index]), body
        for index, value in solutions[:1]:
            if (moved := substitution.substitute(rest, {index: value})) != rest:
                note("Kronecker delta")
                return term.bound, self.poly * moved
        return None


@memoized
def _solutions(atom: Delta) -> list[tuple[Index, Poly]]:
    """Each index that the delta fixes, with its value; the latest first."""
    gap = atom.parts[0] - atom.parts[1]
    found = []
    for index in reversed(indices_of(gap)):
        slope = gap.terms.get(((index, 1),), 0)
        value = index.poly - gap * slope
        if abs(slope) == 1 and index not in value.free and index.is_integer() and value.is_integer():
            found.append((index, value))
    return found


@memoized
def delta(gap: Poly) -> Poly:
    """1 where `gap` is zero."""
    if _is_plain(gap):
        return Delta.make(*[atom.poly for atom in gap.atoms()]).poly
    sign = signs.sign(gap)
    if sign == NULL or not sign & NULL:
        return ONE if sign == NULL else ZERO
    if (
        len(gap) == 1
        and (factors := generic.vanishing(gap))
        and (simpler := multiply(map(factoring.expanded, factors))) != gap
    ):
        return delta(simpler)
    gap = gap * (1 / factoring.rational_content(gap))
    above = Poly({monomial: number for monomial, number in gap if number > 0})
    return Delta.make(*sorted([above, above - gap], key=Poly.key)).poly


def _is_plain(gap: Poly) -> bool:
    """Whether it is i - j for two indices of one range of which nothing is known. Most deltas are."""
    if len(gap) != 2 or len(atoms := gap.atoms()) != 2 or sorted(gap.terms.values()) != [-1, 1]:
        return False
    first, second = atoms
    return (
        type(first) is type(second) is Index
        and first.parts == second.parts
        and gap.terms.keys() == {((first, 1),), ((second, 1),)}
        and not any(first in fact.poly.free or second in fact.poly.free for fact in current().facts)
    )


class Above(Indicator):
    """1 where its part is positive."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return above(parts[0])

    def rewrite(self, term: Term) -> Rewritten | None:
        if delta(self.parts[0]).atom in term.factors:
            return term.bound, ZERO
        for index in reversed(term.bound):
            if (cut := self.cut(index)) and signs.is_nonnegative(cut[0] - index.lo):
                if is_infinite(index.hi) or signs.is_nonnegative(index.hi + 1 - cut[0]):
                    piece = fresh(cut[0], index.hi) if cut[1] else fresh(index.lo, cut[0] - 1)
                    inner = sums.total([piece], substitution.substitute(term.without(self), {index: piece.poly}))
                    return tuple([other for other in term.bound if other != index]), inner
        return None

    def cut(self, index: Index) -> tuple[Poly, bool] | None:
        """The value of `index` at which it has just changed, and whether it is 1 from there on."""
        (gap,) = self.parts
        slope = gap.terms.get(((index, 1),), 0)
        rest = gap - index.poly * slope
        if abs(slope) != 1 or index in rest.free or not gap.is_integer() or is_infinite(index.lo):
            return None
        return (ONE - rest, True) if slope > 0 else (rest, False)


def above(gap: Poly) -> Poly:
    """1 where `gap` is positive."""
    sign = signs.sign(gap)
    if not sign & POSITIVE:
        return ZERO
    if not sign & NEGATIVE:
        return ONE - delta(gap)
    if gap.is_integer() and not signs.sign(gap - 1) & POSITIVE:
        return delta(gap - 1)
    if len(gap) == 1 and (bare := _without_odd_powers(gap)) != gap:
        return above(bare)
    moving = gap - gap.terms.get((), 0)
    scale = factoring.rational_content(moving) if moving else Fraction(1)
    if gap.is_integer() and scale < 0:
        return ONE - Above.make(ONE - gap).poly
    atom = Above.make(gap if gap.is_integer() else gap * (1 / scale)).poly
    return atom if scale > 0 else ONE - atom - delta(gap)


def _without_odd_powers(term: Poly) -> Poly:
    ((monomial, number),) = term
    return single(tuple([(atom, 1 if k > 0 and k % 2 == 1 else k) for atom, k in monomial]), number)


def at_least(gap: Poly) -> Poly:
    """1 where `gap` is not negative."""
    return ONE - above(-gap)


def indicator(fact: signs.Fact) -> Poly:
    """1 where the fact holds."""
    gap = fact.poly
    if fact.sign in (NULL, NONZERO):
        return delta(gap) if fact.sign == NULL else ONE - delta(gap)
    return above(gap) if fact.sign == POSITIVE else at_least(gap)


def inside(value: Poly, index: Index) -> Poly:
    """1 where `value` lies in the range of `index`."""
    if signs.within(value, index):
        return ONE
    return multiply(at_least(gap) for gap in (value - index.lo, index.hi - value) if not is_infinite(gap))


def decided_by(atom: Atom) -> Poly | None:
    """The polynomial whose sign decides an indicator or an absolute value."""
    if isinstance(atom, Delta):
        return atom.parts[0] - atom.parts[1]
    if isinstance(atom, Above) or (isinstance(atom, powers.Abs) and signs.sign(atom.parts[0]) & NONZERO == NONZERO):
        return atom.parts[0]
    return None
