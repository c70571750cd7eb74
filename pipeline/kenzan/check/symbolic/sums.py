"""Indexed sums and products.

A sum is spread over the terms of its body, and factors are moved out of it. What is left is one atom for each
connected group of factors, with nested sums merged into it and its indices named canonically.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence

from kenzan.check.symbolic import (
    closed_sums,
    comparisons,
    definiteness,
    exponentials,
    factoring,
    generic,
    matching,
    powers,
    signs,
    substitution,
)
from kenzan.check.symbolic.indices import Index, is_infinite
from kenzan.check.symbolic.labels import canonical_order
from kenzan.check.symbolic.poly import (
    NULL,
    ONE,
    POSITIVE,
    UNKNOWN,
    ZERO,
    Atom,
    Differential,
    Monomial,
    Poly,
    Rewritten,
    Term,
    add,
    constant,
    is_natural,
    multiply,
    partition,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, current, memoized, note, spend

MOST_INDICES = 14


class Sum(Atom):
    """The sum of one monomial over finite ranges, none of which depends on another."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return total(bound, parts[0])

    def derivative(self, d: Differential) -> Poly:
        if any(d(end) for end in self.ends_of_ranges()):
            raise NoRuleError
        return total(self.bound, d(self.parts[0]))

    def is_nonempty(self) -> bool:
        return all(signs.sign(index.length()) == POSITIVE for index in self.bound)

    def sign(self) -> int:
        inner = signs.sign(self.parts[0])
        if inner == UNKNOWN:
            return definiteness.of_contraction(self)
        return signs.of_sum([inner, inner]) | (0 if self.is_nonempty() else NULL)

    def rewrite(self, term: Term) -> Rewritten | None:
        """Find this sum again among the factors that stand over it."""
        if term.bound and not is_natural(term.factors[self]) and (found := matching.remove(self.poly, term)):
            return found.bound, found.without() * self.poly
        return None


def total(bound: Sequence[Index], body: Poly) -> Poly:
    """The sum of `body` over indices whose ranges do not depend on each other."""
    if not bound:
        return tidy(body)
    for index in bound:
        if (values := index.values()) is not None:
            written_out = add(substitution.substitute(body, {index: value}) for value in values)
            return total([other for other in bound if other != index], written_out)
    names, key = frozenset(bound), tuple(sorted(bound))
    terms = []
    for monomial, coefficient in body:
        inside, outside = partition(monomial, lambda atom: not names.isdisjoint(atom.free))
        terms.append(_contract(key, inside) * single(outside, coefficient))
    return add(terms)


def signed_total(index: Index, body: Poly) -> Poly:
    """A sum, with what is known of the sign of its terms."""
    result = total([index], body)
    if len(result) > 1 and (known := current().learned.get(body)):
        signs.learn(result, signs.of_sum([known, known]) | (0 if signs.sign(index.length()) == POSITIVE else NULL))
    return result


@memoized
def _contract(bound: tuple[Index, ...], monomial: Monomial) -> Poly:
    spend(4 * len(monomial))
    more, body = flatten(monomial, bound)
    if more:
        return total(bound + more, body)
    if len(bound) > MOST_INDICES:
        raise NoRuleError
    rewritten = _rewrite(Term(bound, dict(monomial))) or closed_sums.sum_one(bound, monomial)
    if rewritten:
        return total(*rewritten)
    return multiply(_close(*group) for group in connected(bound, monomial))


def _rewrite(term: Term) -> Rewritten | None:
    return next((result for atom in term.factors if (result := atom.rewrite(term))), None)


def tidy(poly: Poly) -> Poly:
    """Apply the rules that join factors outside any sum."""
    return add(_tidy(monomial) * coefficient for monomial, coefficient in poly)


@memoized
def _tidy(monomial: Monomial) -> Poly:
    rewritten = _rewrite(Term((), dict(monomial)))
    return tidy(rewritten[1]) if rewritten else single(monomial)


def tidy_across(poly: Poly) -> Poly:
    """Apply a rule that joins factors from separate sums."""
    terms = []
    for monomial, coefficient in poly:
        bound, body = flatten(monomial)
        rewritten = _rewrite(Term(bound, dict(next(iter(body.terms))))) if bound and len(body) == 1 else None
        terms.append((total(*rewritten) * next(iter(body))[1] if rewritten else single(monomial)) * coefficient)
    return add(terms)


def flatten(
    monomial: Monomial, outer: Collection[Index] = (), chosen: Callable[[Atom], bool] = bool
) -> tuple[tuple[Index, ...], Poly]:
    """Open the `chosen` sums among the factors, giving each its own indices. `outer` are about to be summed too."""
    opening = [
        (atom, exponent)
        for atom, exponent in monomial
        if isinstance(atom, Sum) and is_natural(exponent) and chosen(atom)
        if all(index.free.isdisjoint(outer) for index in atom.bound if len(index.free) > 1)
    ]
    if sum(exponent for _, exponent in opening) > MOST_INDICES:
        raise NoRuleError
    body = single(tuple([pair for pair in monomial if pair not in opening]))
    taken = {*outer, *single(monomial).free} if opening else set()
    bound: tuple[Index, ...] = ()
    for atom, exponent in opening:
        for _ in range(int(exponent)):
            names = substitution.rename(atom.bound, taken)
            bound += substitution.bound_by(names)
            taken.update(bound)
            body = body * substitution.substitute(atom.parts[0], names)
    return bound, body


def connected(bound: Sequence[Index], monomial: Monomial) -> Iterator[tuple[list[Index], Monomial]]:
    """The groups of factors that share summed indices."""
    left = list(bound)
    while left:
        group = [left.pop(0)]
        for index in group:
            joined = [other for other in left if any(index in a.free and other in a.free for a, _ in monomial)]
            left = [other for other in left if other not in joined]
            group += joined
        yield group, tuple([pair for pair in monomial if not pair[0].free.isdisjoint(group)])


def _close(bound: Sequence[Index], monomial: Monomial) -> Poly:
    if any(is_infinite(end) for index in bound for end in index.parts):
        raise NoRuleError  # It might diverge.
    body = single(monomial)
    names = substitution.rename(canonical_order(bound, monomial), body.free.difference(bound))
    closed = tuple(sorted(substitution.bound_by(names)))
    renamed = substitution.substitute(body, names)
    return add(Sum.make(single(inner), bound=closed).poly * coefficient for inner, coefficient in renamed)


def linearly(poly: Poly, chosen: Callable[[Atom], bool], operator: Callable[[Poly], Poly]) -> Poly:
    """Apply a linear operator inside the `chosen` sums."""
    groups: dict[tuple[Index, ...], list[Poly]] = {}
    for monomial, coefficient in poly:
        bound, body = flatten(monomial, (), chosen)
        groups.setdefault(bound, []).append(body * coefficient)
    return add(total(bound, operator(add(bodies))) for bound, bodies in groups.items())


class Product(Atom):
    """The product of one factor of unknown sign. That of a positive one is the exponential of a sum."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return product(bound[0], parts[0])

    def derivative(self, d: Differential) -> Poly:
        (body,) = self.parts
        if not generic.may_divide(body) or any(d(end) for end in self.ends_of_ranges()):
            raise NoRuleError
        return self.poly * total(self.bound, d(body) * powers.reciprocal(body))

    def sign(self) -> int:
        inner = signs.sign(self.parts[0])
        return signs.of_product([inner | POSITIVE] * 2) if inner != UNKNOWN else UNKNOWN


def product(index: Index, body: Poly) -> Poly:
    if (values := index.values()) is not None:
        return multiply(substitution.substitute(body, {index: value}) for value in values)
    if any(is_infinite(end) for end in index.parts):
        raise NoRuleError
    note("laws of products")
    if (exceptional := _with_exception(index, body)) is not None:
        return exceptional
    number, monomial = factoring.factor(body)
    factors = [(constant(number), 1), *[(factoring.expanded(atom), k) for atom, k in monomial]]
    return multiply(powers.power(_product_of(index, factor), k) for factor, k in factors)


def _with_exception(index: Index, body: Poly) -> Poly | None:
    """A product whose factors follow one formula at all places but one."""
    for atom in body.atoms():
        if isinstance(atom, comparisons.Delta) and index.poly in atom.parts:
            place = atom.parts[atom.parts[0] == index.poly]
            usual = body.powers_of(atom).get(0, ZERO)
            if index not in place.free and signs.within(place, index):
                actual, missed = (substitution.substitute(poly, {index: place}) for poly in (body, usual))
                if generic.may_divide(missed):
                    return product(index, usual) * actual * powers.reciprocal(missed)
    return None


def _product_of(index: Index, factor: Poly) -> Poly:
    if factor == ONE:
        return ONE
    if signs.sign(factor) == POSITIVE:
        return exponentials.exp(total([index], exponentials.log(factor)))
    if index not in factor.free and signs.is_nonnegative(index.length()) and generic.may_divide(factor):
        return exponentials.raise_to(factor, index.length())
    if index in factor.free and signs.sign(-factor) == POSITIVE:
        return _product_of(index, -ONE) * _product_of(index, -factor)
    return substitution.binder(Product, [index], factor)
