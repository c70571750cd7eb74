"""Assumed equations, and the ways to rid a formula of what they fix."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from kenzan.check.symbolic import (
    calculus,
    definiteness,
    factoring,
    gaussians,
    generic,
    matching,
    matrices,
    powers,
    signs,
    sums,
)
from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.poly import NULL, ZERO, Monomial, Poly, Term, add, partition, single
from kenzan.check.symbolic.session import NoRuleError, NoValueError, current, memoized, note
from kenzan.check.symbolic.substitution import entry, substitute, table, transform
from kenzan.check.symbolic.symbols import Source, Symbol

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
        poly = rewrite(self.poly)
        if not signs.sign(poly) & NULL:
            raise NoValueError
        return self if poly == self.poly else Equation(poly, (*self.texts, *used.texts), self.rule)


def assume(poly: Poly, *texts: str, rule: str = "rewriting with an assumption") -> None:
    poly = sums.tidy(poly)
    if not signs.sign(poly) & NULL:
        raise NoValueError
    if poly:
        current().equations.append(Equation(poly, texts, rule))


def _general(poly: Poly) -> list[Index]:
    return [index for index in indices_of(poly) if index not in current().pinned]


@memoized
def rewrites(poly: Poly) -> list[Rewrite]:
    """Each way to use `poly` = 0: solved for a whole quantity, or for one of its terms."""
    below = tuple([(atom, k) for atom, k in factoring.content(poly) if k < 0 or generic.may_divide(atom.poly)])
    found: list[Rewrite] = []
    forms = dict.fromkeys((poly, sums.tidy(factoring.cancel(poly, below))))
    for source in sorted({atom for atom in poly.free if isinstance(atom, Source)}, reverse=True):
        for form in forms:
            with suppress(NoRuleError):
                found.append(partial(substitute, values={source: _solve(form, source)}))
                break
    for form in forms:
        found += [partial(_apply, rule=rule) for rule in _rules(form)]
    return found


def _solve(poly: Poly, source: Source) -> Poly:
    """The table of a quantity that an equation, linear in it, fixes entirely."""
    general = _general(poly)
    if source.arguments or source.kind == "size" or not gaussians.is_polynomial(poly, source):
        raise NoRuleError
    own = [atom for atom in poly.atoms() if source in atom.free]
    if len(own) == 1 and isinstance(own[0], Symbol):
        by_power, axes = poly.powers_of(own[0]), [place.atom for place in own[0].at]
        indices = [index for index in axes if isinstance(index, Index)]
        fits = len(indices) == len(axes) and sorted(indices) == general
        if fits and [index.parts for index in indices] == [slot.parts for slot in source.slots]:
            if set(by_power) <= {0, 1} and generic.may_divide(by_power[1]):
                return table(indices, -by_power.get(0, ZERO) * powers.reciprocal(by_power[1]))
    if len(general) != 1 or [slot.parts for slot in source.slots] != [general[0].parts] or source.kind != "real":
        raise NoRuleError
    row, column = general[0], general[0].fresh()
    matrix = table((row, column), calculus.derivative(poly, source, [column.poly]))
    if source in matrix.free or not definiteness.may_invert(matrix):
        raise NoRuleError
    rest = substitute(poly, {source: table([column], ZERO)})
    return table([column], -sums.total([row], entry(matrices.inverse(matrix), column.poly, row.poly) * rest))


def _rules(poly: Poly) -> Iterator[matching.Rule]:
    """One for each term that holds all the general indices, the largest first."""
    general = _general(poly)
    for monomial, number in sorted(poly, key=lambda term: _size(term[0]), reverse=True):
        scalar, core = partition(monomial, lambda atom: not atom.parts and generic.may_divide(atom.poly))
        if not core:
            scalar, core = (), monomial
        pattern = matching.pattern_of(single(core)) if core else None
        if pattern and single(core).free.issuperset(general):
            result = (single(monomial, number) - poly) * powers.reciprocal(single(scalar, number))
            if not any(matching.remove(single(core), Term((), dict(other))) for other in result.terms):
                yield matching.Rule("", pattern, tuple(general), result)


def _size(monomial: Monomial) -> int:
    return len(single(monomial).descendants()) + sum(abs(int(k)) for _, k in monomial)


def _apply(poly: Poly, rule: matching.Rule) -> Poly:
    def in_term(monomial: Monomial) -> Poly:
        bound, body = sums.flatten(monomial)
        if len(body) == 1:
            ((factors, number),) = body
            if rewritten := matching.apply_first([rule], Term(bound, dict(factors))):
                return sums.total(*rewritten) * number
        return single(monomial)

    for _ in range(MOST_PASSES):
        before, poly = poly, transform(poly, change_poly=lambda part: add(in_term(m) * c for m, c in part))
        if poly == before:
            break
    return poly
