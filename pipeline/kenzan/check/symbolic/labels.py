"""Orders that do not depend on what indices are called, so that renaming an index cannot change a normal form.

They rest on hashes of integers, which are the same on every run. A collision can only cost a proof.
"""

from __future__ import annotations

from collections.abc import Sequence
from zlib import crc32

from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.poly import Atom, Monomial, Number, Poly


def shape(atom: Atom) -> int:
    """A hash of the atom with all its indices blanked out."""
    known: int | None = atom.__dict__.get("_shape")
    if known is None:
        if isinstance(atom, Index):
            return 0
        parts = sorted(zip(atom.places(), map(_poly_shape, atom.parts), strict=True))
        ranges = sorted(_poly_shape(index.hi) for index in atom.bound)
        known = atom.__dict__["_shape"] = hash((crc32(f"{type(atom).__name__}{atom.tag}".encode()), *parts, *ranges))
    return known


def monomial_shape(monomial: Monomial) -> int:
    return hash(tuple(sorted([(shape(atom), exponent) for atom, exponent in monomial])))


def _poly_shape(poly: Poly) -> int:
    return hash(tuple(sorted([(monomial_shape(monomial), coefficient) for monomial, coefficient in poly])))


def role(poly: Poly, index: Index) -> int:
    """A hash of the places where `index` stands."""
    places = [
        (monomial_shape(monomial), coefficient, shape(atom), exponent, _roles(atom)[index])
        for monomial, coefficient in poly
        for atom, exponent in monomial
        if index in atom.free
    ]
    return hash(tuple(sorted(places)))


def _roles(atom: Atom) -> dict[Index, int]:
    known: dict[Index, int] | None = atom.__dict__.get("_roles")
    if known is None:
        parts = list(zip(atom.places(), atom.parts, strict=True))
        known = atom.__dict__["_roles"] = {
            index: hash(tuple(sorted([(place, role(part, index)) for place, part in parts if index in part.free])))
            for index in indices_of(atom)
        }
    return known


def leading(poly: Poly) -> tuple[Monomial, Number]:
    """The term whose coefficient fixes the sign and the scale of a polynomial."""
    return max(poly, key=lambda term: (monomial_shape(term[0]), term[0]))


def canonical_order(bound: Sequence[Index], monomial: Monomial) -> list[Index]:
    """Tell the summed indices apart by their neighbours, then by their neighbours' neighbours, and so on.

    Indices that stay alike are nearly always interchangeable, so any one of them may be put first.
    """
    colours = {index: hash(index.parts) for index in bound}
    while (count := len(set(colours.values()))) < len(bound):
        colours = _refine(colours, monomial)
        if len(set(colours.values())) == count:
            seen = list(colours.values())
            tied = min((colour, index) for index, colour in colours.items() if seen.count(colour) > 1)
            colours[tied[1]] = hash((tied[0], count))
    return sorted(bound, key=colours.__getitem__)


def _refine(colours: dict[Index, int], monomial: Monomial) -> dict[Index, int]:
    around: dict[Index, list[tuple[int, int]]] = {index: [] for index in colours}
    for atom, exponent in monomial:
        roles = _roles(atom)
        company = sorted([(place, colours.get(index, index)) for index, place in roles.items()])
        colour = hash((shape(atom), exponent, *company))
        for index, place in roles.items():
            if index in around:
                around[index].append((place, colour))
    return {index: hash((colours[index], *sorted(seen))) for index, seen in around.items()}
