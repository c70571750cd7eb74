"""Equality up to a constant term or a constant factor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from kenzan.check.symbolic import calculus, factoring, generic, integrals, powers, signs, sums, zero
from kenzan.check.symbolic.frames import Place
from kenzan.check.symbolic.indices import Index
from kenzan.check.symbolic.poly import Atom, Poly
from kenzan.check.symbolic.session import NoRuleError, current, note
from kenzan.check.symbolic.substitution import substitute
from kenzan.check.symbolic.symbols import UNCONSTRAINED, Source, has_recurrence
from kenzan.core.claim import Claim

if TYPE_CHECKING:
    from kenzan.check.symbolic.translation import Translator


class Varied(NamedTuple):
    """The entries of a quantity whose subscripts begin with `at`."""

    source: Source
    at: Sequence[Poly]


def holds(translator: Translator, claim: Claim, place: Place, left: Poly, right: Poly) -> bool:
    if any(entry.quantity in translator.top.frame.replaced for entry in claim.vary):
        raise NoRuleError
    varied = [
        Varied(translator.quantities.source(one.quantity), translator.values(one.at, place)) for one in claim.vary
    ]
    known = current().equations
    fixed = (left.free | right.free).union(*[one.poly.free for one in known]) - _tied({one.source for one in varied})
    if claim.relation == "offset":
        note("constant terms")
        return zero.follows(sums.tidy(left - right), known, lambda gap: _is_constant(gap, varied, fixed))
    note("constant factors")
    if not generic.may_divide(right) and (zero.is_zero(right) or not generic.is_analytic(right)):
        return False
    axes = [index for axis in claim.axes if isinstance(index := place.indices[axis.index].atom, Index)]

    def is_factor(ratio: Poly) -> bool:
        ratio = factoring.lowest_terms(ratio)
        return (
            signs.is_nonnegative(ratio)
            and generic.may_divide(ratio)
            and all(zero.is_zero(ratio - substitute(ratio, {axis: axis.fresh().poly})) for axis in axes)
            and _is_constant(ratio, varied, fixed)
        )

    return zero.follows(sums.tidy(left * powers.reciprocal(right)), known, is_factor)


def _tied(varied: set[Atom]) -> set[Atom]:
    """What an equation ties to a varied quantity may move with it."""
    groups = [
        {atom for atom in known.poly.free if isinstance(atom, Source) and atom.kind != "size"}
        for known in current().equations
    ]
    for _ in groups:
        varied = varied.union(*[group for group in groups if group & varied])
    return varied


def _is_constant(poly: Poly, varied: Sequence[Varied], fixed: frozenset[Atom]) -> bool:
    moving = {atom for atom in poly.free - fixed if isinstance(atom, Source)}
    if has_recurrence(poly) or not moving <= {one.source for one in varied}:
        return False
    return all(one.source not in moving or _ignores(poly, one) for one in varied)


def _ignores(poly: Poly, varied: Varied) -> bool:
    source, at = varied
    if source.arguments:
        return False
    if not at:
        return zero.is_zero(poly - substitute(poly, {source: source.copy().whole()}))
    # No slope means no change only where nothing jumps, and the domain is in one piece.
    if source.kind not in UNCONSTRAINED or any(source in fact.poly.free for fact in current().facts):
        return False
    rest = [slot.poly for slot in source.fresh_slots()[len(at) :]]
    return integrals.is_continuous(poly, source) and zero.is_zero(calculus.derivative(poly, source, [*at, *rest]))
