"""The signs that a polynomial may take, from declared types, assumed inequalities and its own form."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import comb
from typing import NamedTuple

from kenzan.check.symbolic import enclosures, factoring, powers, substitution, symbols
from kenzan.check.symbolic.indices import Index, indices_of, is_infinite
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    UNKNOWN,
    ZERO,
    Atom,
    Base,
    Bounds,
    Monomial,
    Number,
    Poly,
    add,
    is_natural,
    single,
)
from kenzan.check.symbolic.session import NoValueError, current, memoized, spend

MOST_TERMS, HIGHEST_DEGREE = 24, 8


class Fact(NamedTuple):
    """`poly` has this sign for all values of its indices, other than those that are pinned."""

    poly: Poly
    sign: int
    text: str = ""


def is_strict(sign: int) -> bool:
    return sign in (NEGATIVE, POSITIVE)


def flipped(sign: int) -> int:
    return sign & NULL | (POSITIVE if sign & NEGATIVE else 0) | (NEGATIVE if sign & POSITIVE else 0)


def of_product(signs: Iterable[int]) -> int:
    result = POSITIVE
    for sign in signs:
        kept, turned = (result if sign & POSITIVE else 0), (flipped(result) if sign & NEGATIVE else 0)
        result = kept | turned | sign & NULL
    return result


def of_sum(signs: Iterable[int]) -> int:
    some, every = 0, NULL
    for sign in signs:
        some, every = some | sign & NONZERO, every & sign
        if some == NONZERO:
            return UNKNOWN
    return some | every


def of_power(sign: int, exponent: Number) -> int:
    if exponent % 2 != 1:
        sign = sign & NULL | (POSITIVE if sign & NONZERO else 0)
    return sign & NONZERO if exponent < 0 else sign


def of_number(number: Number) -> int:
    return POSITIVE if number > 0 else NEGATIVE if number else NULL


def of_atom(atom: Atom) -> int:
    return sign(factoring.expanded(atom))


def of_term(monomial: Monomial, coefficient: Number) -> int:
    return of_product([of_number(coefficient), *[of_power(of_atom(atom), k) for atom, k in monomial]])


def at_a_glance(poly: Poly) -> int:
    """What is already known, or plain from the terms."""
    return current().learned.get(poly) or of_sum(of_term(*term) for term in poly)


def learn(poly: Poly, sign: int) -> None:
    """Keep a sign that was plain before multiplying out, such as that of a square."""
    session = current()
    if len(poly) > 1 and (known := session.learned.get(poly, UNKNOWN)) & sign not in (known, 0):
        session.learned[poly] = known & sign
        session.signs.pop(poly, None)


def learned(poly: Poly, rule: Callable[[Iterable[int]], int], parts: Iterable[Poly]) -> Poly:
    """`poly`, whose sign follows by `rule` from those of its parts."""
    if len(poly) > 1 and current().learned:
        learn(poly, rule(map(at_a_glance, parts)))
    return poly


def learn_factor(factored: factoring.Factored, known: int) -> None:
    """Pass the sign of a product on to its one factor of several terms."""
    number, monomial = factored
    above = [(atom, k) for atom, k in monomial if isinstance(atom, Base) and k > 0]
    if len(above) == 1 and above[0][1] == 1:
        rest = of_term(tuple(pair for pair in monomial if pair not in above), number)
        if is_strict(rest):
            learn(above[0][0].parts[0], of_product([known, rest]))


def assume(fact: Fact) -> None:
    session = current()
    known = sign(fact.poly)
    if not known & fact.sign:
        raise NoValueError
    if not known & ~fact.sign:
        return
    fact = fact._replace(sign=fact.sign & known)
    if fact.sign == NULL:
        session.constrained |= fact.poly.free
    if fact.sign == NEGATIVE:
        fact = Fact(-fact.poly, POSITIVE, fact.text)
    if fact.sign == POSITIVE and fact.poly.is_integer():
        fact = Fact(fact.poly - 1, NONNEGATIVE, fact.text)
    session.facts.append(fact)
    if len(fact.poly) > 1 and (numerator := _numerator(fact)) != fact:
        if may_forget(indices_of(fact.poly), numerator.poly):
            session.facts.append(numerator)
    session.signs = {poly: known for poly, known in session.signs.items() if is_strict(known)}
    session.memo = {}
    if fact.sign in (POSITIVE, NONNEGATIVE):
        _assume_without_bars(fact)


def may_forget(indices: Iterable[Index], poly: Poly) -> bool:
    """Whether what holds for all values of `indices` holds of a `poly` that lacks some. An empty range says nothing."""
    lost = [index for index in indices if index not in poly.free and index not in current().pinned]
    return all(is_infinite(index.length()) or sign(index.length()) == POSITIVE for index in lost)


def _assume_without_bars(fact: Fact) -> None:
    """|x| < y puts x between -y and y."""
    for monomial, coefficient in fact.poly:
        if coefficient < 0 and isinstance(bars := single(monomial).atom, powers.Abs):
            for side in (1, -1):
                assume(fact._replace(poly=fact.poly + (bars.parts[0] * side - bars.poly) * coefficient))
            return


def suppose(fact: Fact) -> None:
    """Assume it of the present values of its indices alone."""
    current().pinned.update(indices_of(fact.poly))
    assume(fact._replace(poly=symbols.unnudged(fact.poly)))


def _numerator(fact: Fact) -> Fact:
    common = tuple([(atom, k) for atom, k in factoring.content(fact.poly) if is_strict(of_atom(atom))])
    return Fact(factoring.cancel(fact.poly, common), of_product([fact.sign, of_term(common, 1)]), fact.text)


def sign(poly: Poly) -> int:
    if (number := poly.number) is not None:
        return of_number(number)
    signs = current().signs
    if poly not in signs:
        spend(2 + len(poly))
        signs[poly] = UNKNOWN  # A question that leads back to itself has no answer.
        signs[poly] = _narrowed(poly, _METHODS)
    return signs[poly]


def _narrowed(poly: Poly, methods: Iterable[Callable[[Poly], int]]) -> int:
    result = current().learned.get(poly, UNKNOWN)
    for method in methods:
        if not is_strict(result) and (method in (_from_terms, _from_nearby) or len(poly) <= MOST_TERMS):
            result &= method(poly)
    return result or UNKNOWN


def is_nonnegative(poly: Poly) -> bool:
    return not sign(poly) & NEGATIVE


def within(value: Poly, index: Index) -> bool:
    """Whether `value` surely lies in the range of `index`."""
    other = value.atom
    if isinstance(other, Index) and other.parts == index.parts:
        return True
    return all(is_infinite(gap) or is_nonnegative(gap) for gap in (value - index.lo, index.hi - value))


def _from_terms(poly: Poly) -> int:
    atom = poly.atom
    return of_sum(of_term(*term) for term in poly) if atom is None else atom.sign()


def _from_bounds(poly: Poly, sign: Callable[[Poly], int] = sign) -> int:
    """Write the polynomial in powers of an atom's distances from its bounds: those have known signs."""
    if len(poly) == 1 and poly.atom is None:
        return UNKNOWN
    # Later atoms come first, since their bounds may be in terms of earlier ones.
    for atom in sorted(poly.atoms(), key=lambda atom: (isinstance(atom, Index), atom), reverse=True):
        if (bounds := atom.bounds()) and bounds[:2] != (None, None):
            by_power = poly.powers_of(atom)
            if all(is_natural(k) and k <= HIGHEST_DEGREE for k in by_power):
                return _between([by_power.get(k, ZERO) for k in range(int(max(by_power)) + 1)], bounds, sign)
    return UNKNOWN


def _between(coefficients: list[Poly], bounds: Bounds, sign: Callable[[Poly], int]) -> int:
    """From each end by Taylor's formula, and between the two in Bernstein's basis."""
    lo, hi, closed = bounds
    degree, result = len(coefficients) - 1, UNKNOWN

    def taylor(start: Poly) -> list[Poly]:
        orders = range(degree + 1)
        return [add(coefficients[n] * start ** (n - k) * comb(n, k) for n in orders[k:]) for k in orders]

    for end, direction in ((lo, POSITIVE), (hi, NEGATIVE)):
        if end is not None and not is_strict(result):
            step = direction | (NULL if closed else 0)
            result &= of_sum(of_product([sign(term), *[step] * k]) for k, term in enumerate(taylor(end)))
    if lo is not None and hi is not None and not is_strict(result):
        scaled = [term * (hi - lo) ** k * Fraction(1, comb(degree, k)) for k, term in enumerate(taylor(lo))]
        bernstein = [sign(add(scaled[k] * comb(n, k) for k in range(n + 1))) for n in range(degree + 1)]
        result &= of_sum(bernstein) | (NULL & (bernstein[0] | bernstein[-1]) if closed else 0)
    return result


@memoized
def _without_facts(poly: Poly) -> int:
    """Facts and bounds could otherwise hand a question to and fro for ever."""
    if (number := poly.number) is not None:
        return of_number(number)
    return _narrowed(poly, (_from_terms, lambda poly: _from_bounds(poly, _without_facts)))


def _from_facts(poly: Poly, depth: int = 2) -> int:
    """Take away a multiple of an assumed inequality that cancels a term."""
    result = UNKNOWN
    for fact in instances(poly):
        shared = [monomial for monomial in fact.poly.terms if monomial and monomial in poly.terms]
        for ratio in dict.fromkeys(Fraction(poly.terms[monomial]) / fact.poly.terms[monomial] for monomial in shared):
            rest = poly - fact.poly * ratio
            found = _without_facts(rest)
            if found == UNKNOWN and depth > 1:
                found = _from_facts(rest, depth - 1)
            own = of_product([fact.sign, of_number(ratio)])
            narrower = result & (of_sum([own, found]) if rest else own)
            if narrower != result and fact.text:
                current().assumptions[fact.text] = None
            result = narrower
    return result


def instances(poly: Poly) -> Iterator[Fact]:
    for fact in current().facts:
        general = [index for index in indices_of(fact.poly) if index not in current().pinned]
        choices = [[other.poly for other in indices_of(poly) if _is_inside(other, index)] for index in general]
        for chosen in product(*choices):
            spend(2)
            yield fact._replace(poly=substitution.substitute(fact.poly, dict(zip(general, chosen, strict=True))))


def _is_inside(inner: Index, outer: Index) -> bool:
    return type(inner) is type(outer) and inner.parts == outer.parts and len(outer.free) == 1


def _from_factors(poly: Poly) -> int:
    if len(poly) == 1:
        return UNKNOWN
    common = factoring.content(poly)
    if common:
        return of_product([of_term(common, 1), sign(factoring.cancel(poly, common))])
    number, monomial = factoring.factor(poly)
    if len(monomial) == 1 and monomial[0][1] == 1:
        return of_product([of_number(number), current().learned.get(factoring.expanded(monomial[0][0]), UNKNOWN)])
    return of_term(monomial, number)


def _from_square(poly: Poly) -> int:
    """Complete the square in an atom: 4a(ax² + bx + c) = (2ax + b)² + 4ac - b²."""
    if len(poly) < 3:
        return UNKNOWN
    for atom in poly.atoms():
        by_power = poly.powers_of(atom)
        if set(by_power) == {0, 1, 2} and is_strict(top := sign(by_power[2])):
            rest = sign(by_power[2] * by_power[0] * 4 - by_power[1] ** 2)
            return of_product([top, of_sum([NONNEGATIVE, rest])])
    return UNKNOWN


def _from_nearby(poly: Poly) -> int:
    """A strict sign survives a nudge."""
    if not symbols.stand_ins(poly):
        return UNKNOWN
    known = sign(symbols.unnudged(poly))
    return known if is_strict(known) else UNKNOWN


def _from_digits(poly: Poly) -> int:
    return UNKNOWN if poly.free else enclosures.sign(poly)


_METHODS = (_from_terms, _from_nearby, _from_digits, _from_bounds, _from_facts, _from_factors, _from_square)
