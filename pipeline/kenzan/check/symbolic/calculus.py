"""Derivatives of normal forms."""

from __future__ import annotations

from collections.abc import Sequence

from kenzan.check.symbolic import comparisons, sums, symbols
from kenzan.check.symbolic.indices import Index
from kenzan.check.symbolic.poly import ONE, ZERO, Atom, Poly, add, assemble, multiply, single
from kenzan.check.symbolic.session import NoRuleError, memoized
from kenzan.check.symbolic.substitution import Table, substitute


def derivative(poly: Poly, variable: Atom, at: Sequence[Poly] = ()) -> Poly:
    """By a real variable, or by one entry of a quantity whose entries are free of each other."""
    if not isinstance(variable, symbols.Source):
        return _differentiate(poly, variable, ())
    slots = _slots(variable, tuple(at))
    # Indices that nothing else uses cannot be captured by a sum inside.
    general = _differentiate(poly, variable, tuple([slot.poly for slot in slots]))
    return substitute(general, dict(zip(slots, at, strict=True)))


@memoized
def _slots(source: symbols.Source, at: tuple[Poly, ...]) -> list[Index]:
    given = [place.atom for place in at]
    usable = [index for index in given if isinstance(index, Index) and index.tag < 0]
    return usable if len(set(usable)) == len(at) else source.fresh_slots()


def _differentiate(poly: Poly, variable: Atom, at: tuple[Poly, ...]) -> Poly:
    if variable not in poly.free:
        return ZERO
    if isinstance(poly.atom, Table):
        return _of_atom(poly.atom, variable, at)
    terms = []
    for monomial, coefficient in poly:
        for atom, exponent in monomial:
            if variable in atom.free and (change := _of_atom(atom, variable, at)):
                if atom.settles:
                    lowered = assemble(coefficient * exponent, [*monomial, (atom, -1)])
                else:
                    kept = [(other, k - (other == atom)) for other, k in monomial]
                    lowered = single(tuple([pair for pair in kept if pair[1]]), coefficient) * exponent
                terms.append(lowered * change)
    return sums.tidy(add(terms))


@memoized
def _of_atom(atom: Atom, variable: Atom, at: tuple[Poly, ...]) -> Poly:
    if atom == variable:
        return ONE
    if isinstance(atom, symbols.Symbol):
        if any(variable in place.free for place in atom.at):
            raise NoRuleError
        if atom.source == variable:
            return multiply(comparisons.delta(own - place) for own, place in zip(atom.at, at, strict=True))
    return atom.derivative(lambda part: _differentiate(part, variable, at))
