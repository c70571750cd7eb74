"""Assumed equations, and the ways to rid a formula of what they fix."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from kenzan.check.symbolic import (
    factoring,
    generic,
    matching,
    powers,
    signs,
    solving,
    sums,
)
from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.poly import NULL, POSITIVE, Monomial, Poly, Term, add, multiply, partition, single
from kenzan.check.symbolic.session import NoRuleError, NoValueError, current, memoized, note
from kenzan.check.symbolic.substitution import substitute, transform
from kenzan.check.symbolic.symbols import Source

MOST_PASSES = 6

Rewrite = Callable[[Poly], Poly]


class Equation(NamedTuple):
    """`poly` is zero for all values of its indices, other than those that are pinned."""

    poly: Poly
    # The author's words for each assumption behind it, and the name of the rule that uses it.
    texts: tuple[str, ...]
    rule: str

    def record(self) -> None:
        note(self.rule)
        current().assumptions.update(dict.fromkeys(self.texts))

    def after(self, rewrite: Rewrite, used: Equation) -> Equation:
        poly = sums.tidy(rewrite(self.poly))
        if poly and not signs.may_forget(indices_of(self.poly), poly):
            return self
        if not signs.sign(poly) & NULL:
            raise NoValueError
        return self if poly == self.poly else Equation(poly, (*self.texts, *used.texts), self.rule)


def assume(poly: Poly, *texts: str, rule: str = "rewriting with an assumption") -> None:
    poly = sums.tidy(poly)
    if not signs.sign(poly) & NULL:
        raise NoValueError
    if poly:
        current().equations.append(Equation(poly, texts, rule))
        _assume_signs(poly, "".join(texts))


def _assume_signs(poly: Poly, text: str) -> None:
    """A term has the sign opposite to that of the rest, as a Lagrange multiplier has."""
    if all(signs.sign(index.length()) == POSITIVE for index in indices_of(poly)):
        for term in [single(*term) for term in poly] if len(poly) == 2 else ():
            if signs.is_strict(rest := signs.sign(poly - term)):
                signs.assume(signs.Fact(term, signs.flipped(rest), text))


def _general(poly: Poly) -> list[Index]:
    return [index for index in indices_of(poly) if index not in current().pinned]


@memoized
def solutions(poly: Poly) -> list[Rewrite]:
    """The ways to solve `poly` = 0 for a whole quantity."""
    found: list[Rewrite] = []
    for source in sorted({atom for atom in poly.free if isinstance(atom, Source)}, reverse=True):
        for form in _forms(poly):
            with suppress(NoRuleError):
                found.append(partial(substitute, values={source: solving.solve(form, source, _general(form))}))
                break
    return found


@memoized
def replacements(poly: Poly) -> list[Rewrite]:
    """The ways to solve `poly` = 0 for one of its terms."""
    return [rewrite for form in _forms(poly) for rewrite in _rules(form)]


@memoized
def _forms(poly: Poly) -> list[Poly]:
    """The equation without the factors that cannot be zero and the matrices that can be undone, and as it stands."""
    forms = [poly]
    with suppress(NoRuleError):
        factors = [atom for atom in generic.vanishing(poly) if atom not in current().divisors]
        forms.append(sums.tidy(multiply(map(factoring.expanded, factors))))
        for index in _general(forms[-1]):
            forms.append(min(solving.undone(forms[-1], index), key=_weight))
    return [form for form in dict.fromkeys(reversed(forms)) if signs.may_forget(indices_of(poly), form)]


def _weight(poly: Poly) -> int:
    return sum(_size(monomial) for monomial in poly.terms)


def _rules(poly: Poly) -> Iterator[Rewrite]:
    """One for each term that holds all the general indices, the largest first."""
    general = _general(poly)
    for monomial, number in sorted(poly, key=lambda term: _size(term[0]), reverse=True):
        scalar, core = partition(monomial, lambda atom: not atom.parts and generic.may_divide(atom.poly))
        if not core:
            scalar, core = (), monomial
        pattern = matching.pattern_of(single(core)) if core else None
        if pattern and single(core).free.issuperset(general):
            result = (single(monomial, number) - poly) * powers.reciprocal(single(scalar, number))
            rule = matching.Rule("", pattern, tuple(general), result)
            # A rule that would feed on its own result is applied only once.
            yield partial(_apply if _once(result, rule) == result else _once, rule=rule)


def _size(monomial: Monomial) -> int:
    return sum(abs(int(k)) + (_weight(atom.parts[0]) if atom.bound else 0) for atom, k in monomial)


def _once(poly: Poly, rule: matching.Rule) -> Poly:
    def in_term(monomial: Monomial) -> Poly:
        bound, body = sums.flatten(monomial)
        if len(body) == 1:
            ((factors, number),) = body
            if rewritten := matching.apply_first([rule], Term(bound, dict(factors))):
                return sums.total(*rewritten) * number
        return single(monomial)

    return transform(poly, change_poly=lambda part: add(in_term(monomial) * number for monomial, number in part))


def _apply(poly: Poly, rule: matching.Rule) -> Poly:
    for _ in range(MOST_PASSES):
        before, poly = poly, _once(poly, rule)
        if poly == before:
            break
    return poly
