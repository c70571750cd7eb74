"""Putting values for indices and quantities, and rebuilding a normal form around changed atoms."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence

from kenzan.check.symbolic.indices import Index, unused
from kenzan.check.symbolic.poly import NOTHING, Atom, Differential, Number, Poly, add, is_natural, single
from kenzan.check.symbolic.session import current, memoized, spend

Values = Mapping[Atom, Poly]


class Table(Atom):
    """A vector or matrix, entry by entry. It is never a factor, only a part of one."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return table(bound, parts[0])

    def derivative(self, d: Differential) -> Poly:
        return table(self.bound, d(self.parts[0]))


def table(axes: Sequence[Index], body: Poly) -> Poly:
    """With no axes, this is `body` itself."""
    return binder(Table, axes, body) if axes else body


def binder(kind: type[Atom], bound: Sequence[Index], body: Poly) -> Poly:
    """An atom that binds these indices in `body`, under reusable names so that equal ones look alike."""
    names = rename(bound, body.free.difference(bound))
    return kind.make(substitute(body, names), bound=bound_by(names)).poly


def axes_of(value: Poly) -> tuple[Index, ...]:
    return value.atom.bound if isinstance(value.atom, Table) else ()


def entry(value: Poly, *at: Poly) -> Poly:
    """An entry of what `table` made."""
    atom = value.atom
    return substitute(atom.parts[0], dict(zip(atom.bound, at, strict=True))) if isinstance(atom, Table) else value


def rename(bound: Sequence[Index], taken: Collection[Atom], values: Values | None = None) -> dict[Atom, Poly]:
    """A reusable name for each index, in order, that is not `taken`. Their ranges follow `values`."""
    names: dict[Atom, Poly] = {}
    taken = set(taken)
    for index in bound:
        ends = [substitute(end, {**(values or {}), **names}) for end in index.parts]
        name = unused(type(index), ends, taken)
        taken.add(name)
        names[index] = name.poly
    return names


def bound_by(names: Values) -> tuple[Index, ...]:
    return tuple([name.atom for name in names.values() if isinstance(name.atom, Index)])


def substitute(poly: Poly, values: Values) -> Poly:
    """Replace indices by polynomials and quantities by tables, all at once."""
    relevant = tuple([(key, values[key]) for key in sorted(poly.free.intersection(values)) if values[key].atom != key])
    return _substitute(poly, relevant) if relevant else poly


def _substitute(poly: Poly, values: tuple[tuple[Atom, Poly], ...]) -> Poly:
    def image(atom: Atom) -> Poly | None:
        relevant = tuple([pair for pair in values if pair[0] in atom.free])
        return _substitute_in(atom, relevant) if relevant else None

    if poly.atom is not None:
        return _substitute_in(poly.atom, values)
    result = map_atoms(poly, image)
    if len(poly) > 1 and (known := current().learned.get(poly)) and all(a.keeps_signs(b) for a, b in values):
        current().learned.setdefault(result, known)
    return result


@memoized
def _substitute_in(atom: Atom, pairs: tuple[tuple[Atom, Poly], ...]) -> Poly:
    values = dict(pairs)
    if isinstance(atom, Index):
        return values.get(atom, atom.poly)
    bound = atom.bound
    if bound:
        taken = NOTHING.union(atom.free.difference(values), *[value.free for value in values.values()])
        if not taken.isdisjoint(bound) or any(not end.free.isdisjoint(values) for i in bound for end in i.parts):
            names = rename(bound, taken, values)
            bound, values = bound_by(names), values | names
    parts = [substitute(part, values) for part in atom.parts]
    if isinstance(atom.tag, tuple) and atom.tag[0] in values:  # It is an entry of a quantity that is replaced.
        return entry(values[atom.tag[0]], *parts)
    return atom.rebuild(parts, bound)


def map_atoms(poly: Poly, image: Callable[[Atom], Poly | None]) -> Poly:
    """Replace each factor for which `image` gives something."""
    terms = []
    spend(len(poly))
    for monomial, coefficient in poly:
        images = [image(atom) for atom, _ in monomial]
        term = single(tuple([pair for pair, new in zip(monomial, images, strict=True) if new is None]), coefficient)
        for (_, exponent), new in zip(monomial, images, strict=True):
            if new is not None:
                term = term * (new ** int(exponent) if is_natural(exponent) else _power(new, exponent))
        terms.append(term)
    return terms[0] if len(terms) == 1 else add(terms)


def _power(base: Poly, exponent: Number) -> Poly:
    from kenzan.check.symbolic.powers import power  # Every family of atoms needs this module first.

    return power(base, exponent)


def transform(
    poly: Poly,
    change_atom: Callable[[Atom], Poly | None] = lambda atom: None,
    change_poly: Callable[[Poly], Poly] = lambda poly: poly,
) -> Poly:
    """Rewrite at every depth: atoms from the outside in, and polynomials from the inside out.

    What is put in must hold for every value of the indices, and must bring no reusable name of its own.
    """
    images: dict[Atom, Poly | None] = {}

    def image(atom: Atom) -> Poly | None:
        if atom not in images:
            images[atom] = change_atom(atom)
            if images[atom] is None and not isinstance(atom, Index):
                parts = tuple([visit(part) for part in atom.parts])
                images[atom] = None if parts == atom.parts else atom.rebuild(parts, atom.bound)
        return images[atom]

    def visit(poly: Poly) -> Poly:
        return change_poly(map_atoms(poly, image))

    return visit(poly)


def replace(poly: Poly, values: Values) -> Poly:
    """Replace whole atoms, at every depth."""
    return transform(poly, values.get)
