"""Sums over ranges that overlap are cut into the same pieces."""

from __future__ import annotations

from itertools import permutations

from kenzan.check.symbolic import signs, sums
from kenzan.check.symbolic.indices import Index, fresh, is_infinite
from kenzan.check.symbolic.poly import Atom, Poly, add
from kenzan.check.symbolic.session import note
from kenzan.check.symbolic.substitution import substitute, transform


def aligned(poly: Poly) -> Poly:
    """Cut one range where another, over the same quantities, starts or ends."""
    summed: dict[tuple[Poly, ...], set[object]] = {}
    for atom in poly.descendants():
        if isinstance(atom, sums.Sum | sums.Product):
            for index in atom.bound:
                summed.setdefault(index.parts, set()).update(_summed_along(atom, index))
    for outer, inner in permutations(summed, 2):
        if not summed[outer].isdisjoint(summed[inner]) and not any(map(is_infinite, (*outer, *inner))):
            for first in (inner[0], inner[1] + 1):
                if _is_cut(outer, first) and first.free <= poly.free:
                    return cut(poly, outer, first)
    return poly


def cut(poly: Poly, ends: tuple[Poly, ...], first: Poly) -> Poly:
    """Each sum or product over this range as two, of which the second starts at `first`."""
    note("splitting a sum")
    return transform(poly, lambda atom: _cut(atom, ends, first))


def _summed_along(atom: Atom, index: Index) -> set[object]:
    """The quantities that the index is a subscript of, each with the slot, or else None."""
    holders = [inner for inner in atom.parts[0].descendants() if isinstance(inner.tag, tuple) and index in inner.free]
    return {(inner.tag[0], k) for inner in holders for k, at in enumerate(inner.parts) if index in at.free} or {None}


def _is_cut(ends: tuple[Poly, ...], first: Poly) -> bool:
    """Whether a piece that starts at `first` leaves two of no negative length, neither plainly empty."""
    return all(gap and signs.is_nonnegative(gap) for gap in (first - ends[0], ends[1] + 1 - first))


def _cut(atom: Atom, ends: tuple[Poly, ...], first: Poly) -> Poly | None:
    index = next((index for index in atom.bound if index.parts == ends), None)
    if index is None or not isinstance(atom, sums.Sum | sums.Product) or not first.free.isdisjoint(atom.bound):
        return None
    others = [other for other in atom.bound if other != index]
    pieces = [
        (piece, substitute(atom.parts[0], {index: piece.poly}))
        for piece in (fresh(ends[0], first - 1), fresh(first, ends[1]))
    ]
    if isinstance(atom, sums.Product):
        return sums.product(*pieces[0]) * sums.product(*pieces[1])
    return add(sums.total([*others, piece], body) for piece, body in pieces)
