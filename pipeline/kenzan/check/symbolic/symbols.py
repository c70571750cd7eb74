"""Entries of declared quantities and of arbitrary functions, with the rules that their types give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kenzan.check.symbolic import comparisons, matching, signs, substitution, sums
from kenzan.check.symbolic.indices import Index, is_infinite
from kenzan.check.symbolic.poly import (
    NONNEGATIVE,
    ONE,
    POSITIVE,
    UNKNOWN,
    ZERO,
    Atom,
    Bounds,
    Differential,
    Monomial,
    Number,
    Poly,
    Rewritten,
    Term,
    add,
    multiply,
)
from kenzan.check.symbolic.session import NoRuleError, current, memoized, note

# One partial derivative of an arbitrary function: by which argument, and by which entry of it.
Partial = tuple[int, tuple[Poly, ...]]

_SIGNS = dict.fromkeys(("positive", "size", "simplex"), POSITIVE)
_SIGNS |= dict.fromkeys(("natural", "binary", "onehot"), NONNEGATIVE)
_INTEGERS = ("size", "natural", "integer", "binary", "onehot", "choice")
# Kinds whose entries can each be nudged without leaving the type.
UNCONSTRAINED = ("real", "positive", "interval")


class Source(Atom):
    """A quantity. It is never a factor: its entries are."""

    name: str
    # The name of its type, "bounded" for the rest of a series, "derived" for a recurrence,
    # or "choice" for an integer between its `ends`.
    kind: str
    slots: tuple[Index, ...]
    # The slot along which a simplex sums to one, and the ends of an interval.
    along = 0
    ends: tuple[Poly, ...] = ()
    # For an arbitrary function, the axes of each argument.
    arguments: tuple[tuple[Index, ...], ...] = ()
    # While a derivative is taken, a stand-in is free of the constraints and the definition of this value.
    stands_for: Poly | None = None
    # For a recurrence, one step of it.
    unfold: Callable[[Sequence[Poly]], Poly] | None = None

    @classmethod
    def new(cls, name: str, kind: str, slots: Sequence[Index], **more: Any) -> Source:
        source = cls.make(tag=len(current().atoms) + 1)
        source.__dict__.update(more, name=name, kind=kind, slots=tuple(slots))
        return source

    def keeps_signs(self, value: Poly) -> bool:
        return self.stands_for == value

    def copy(self) -> Source:
        """Another quantity of the same type."""
        return Source.new(self.name + "'", self.kind, self.slots, along=self.along, ends=self.ends)

    @property
    def is_continuous(self) -> bool:
        return (
            self.kind in (*UNCONSTRAINED, "symmetric", "spd", "diagonal")
            and self.stands_for is None
            and self not in current().constrained
        )

    def at(self, at: Sequence[Poly], arguments: Sequence[Poly] = (), partials: Sequence[Partial] = ()) -> Poly:
        at, outside = list(at), ONE
        if self.kind in ("symmetric", "spd", "diagonal"):
            at[-2:] = sorted(at[-2:], key=Poly.key)
        if self.kind == "diagonal":
            outside, at[-1] = comparisons.delta(at[-2] - at[-1]), at[-2]
        partials = sorted(partials, key=lambda partial: (partial[0], [index.key() for index in partial[1]]))
        places = [index for _, entry in partials for index in entry]
        tag = (self, *[which for which, _ in partials])
        return outside * Symbol.make(*at, *arguments, *places, tag=tag).poly

    def whole(self) -> Poly:
        """The table of all its entries."""
        return substitution.table(self.slots, self.at([slot.poly for slot in self.slots]))

    def fresh_slots(self) -> list[Index]:
        if any(len(slot.free) > 1 for slot in self.slots):
            raise NoRuleError
        return [slot.fresh() for slot in self.slots]

    def __repr__(self) -> str:
        return f"{self.name}#{int(self)}"


def stand_ins(poly: Poly) -> dict[Atom, Poly]:
    return {atom: atom.stands_for for atom in poly.free if isinstance(atom, Source) and atom.stands_for is not None}


def has_recurrence(poly: Poly) -> bool:
    """The members of a recurrence depend on quantities that their atoms do not show."""
    return any(isinstance(atom, Source) and atom.unfold for atom in poly.free)


def unnudged(poly: Poly) -> Poly:
    """At the point where the derivatives around it are taken."""
    while values := stand_ins(poly):
        poly = substitution.substitute(poly, values)
    return poly


class Symbol(Atom):
    """Its parts are its subscripts, then any arguments, then the subscripts of any partial derivatives."""

    settles = True

    @property
    def source(self) -> Source:
        source: Source = self.tag[0]
        return source

    @property
    def at(self) -> tuple[Poly, ...]:
        return self.parts[: len(self.source.slots)]

    @property
    def arguments(self) -> tuple[Poly, ...]:
        return self.split(self.parts)[1]

    @property
    def kind(self) -> str:
        """A derivative of a function has none of the constraints of its values."""
        return self.source.kind if len(self.tag) == 1 else "real"

    def split(self, parts: Sequence[Poly]) -> tuple[tuple[Poly, ...], tuple[Poly, ...], list[Partial]]:
        source, rest = self.source, iter(parts)
        at, arguments = (tuple([next(rest) for _ in group]) for group in (source.slots, source.arguments))
        return at, arguments, [(which, tuple([next(rest) for _ in source.arguments[which]])) for which in self.tag[1:]]

    def find_free(self) -> frozenset[Atom]:
        self.settles = self.kind in ("binary", "onehot")
        return super().find_free() | {self.source}

    def places(self) -> Sequence[int]:
        source = self.source
        places = list(range(len(source.slots) + len(source.arguments)))
        if source.kind in ("symmetric", "spd", "diagonal"):
            places[len(source.slots) - 1] -= 1
        return places + [hash((which, n)) for which in self.tag[1:] for n in range(len(source.arguments[which]))]

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return self.source.at(*self.split(parts))

    def settle(self, exponent: Number) -> tuple[Number, Monomial] | None:
        return comparisons.idempotent(self, exponent)

    def derivative(self, d: Differential) -> Poly:
        """The chain rule through an arbitrary function."""
        at, arguments, partials = self.split(self.parts)
        terms = []
        for which, argument in enumerate(arguments):
            if change := d(argument):
                axes = [axis.fresh() for axis in substitution.axes_of(argument)]
                entry = tuple([axis.poly for axis in axes])
                slope = self.source.at(at, arguments, [*partials, (which, entry)])
                terms.append(sums.total(axes, slope * substitution.entry(change, *entry)))
                note("chain rule")
        return add(terms)

    def sign(self) -> int:
        if self.kind == "spd" and self.at[-1] == self.at[-2]:
            return POSITIVE
        return _SIGNS.get(self.kind, UNKNOWN)

    def bounds(self) -> Bounds | None:
        if self.kind in ("interval", "choice"):
            values: dict[Atom, Poly] = dict(zip(self.source.slots, self.at, strict=True))
            lo, hi = (None if is_infinite(end) else substitution.substitute(end, values) for end in self.source.ends)
            return Bounds(lo, hi, closed=self.is_integer())
        if self.kind in ("simplex", "onehot", "binary"):
            return Bounds(ZERO, ONE, closed=True)
        return Bounds(ONE, None, closed=True) if self.kind == "size" else None

    def is_integer(self) -> bool:
        return self.kind in _INTEGERS

    def rewrite(self, term: Term) -> Rewritten | None:
        if self.kind == "orthogonal" and not self.arguments:
            return matching.apply_first(_orthonormality(self.source), term)
        if self.kind == "onehot" and (exclusive := self._exclude(term)):
            return exclusive
        if self.kind in ("simplex", "onehot") and term.factors[self] >= 1:
            return self._sum_to_one(term)
        return None

    def sums_to_one_over(self, index: Index) -> bool:
        if self.kind != "simplex" or self.parts[self.source.along] != index.poly or index in self._moved(ONE).free:
            return False
        return self.source.slots[self.source.along].parts == index.parts

    def _moved(self, place: Poly) -> Poly:
        """The entry at another place along the simplex."""
        along = self.source.along
        return self.rebuild([*self.parts[:along], place, *self.parts[along + 1 :]], ())

    def _sum_to_one(self, term: Term) -> Rewritten | None:
        slot, place = self.source.slots[self.source.along], self.parts[self.source.along]
        index, rest = place.atom, term.without(self)
        if place == slot.hi and (values := slot.values()):
            note("sum to one")
            return term.bound, rest * (ONE - add(self._moved(value) for value in values[:-1]))
        if isinstance(index, Index) and index in term.bound and index not in rest.free | self._moved(ONE).free:
            # A sum that stops a little short of the whole simplex leaves one less the missing entries.
            before, after = (index.lo - slot.lo).whole, (slot.hi - index.hi).whole
            if before in (0, 1) and after in (0, 1) and signs.is_nonnegative(index.length()):
                note("sum to one")
                missing = add(self._moved(end) for end in [slot.lo] * before + [slot.hi] * after)
                return tuple([other for other in term.bound if other != index]), rest * (ONE - missing)
        return None

    def _exclude(self, term: Term) -> Rewritten | None:
        """Two entries of a one-hot vector are both 1 only if they are the same entry."""
        along = self.source.along
        for other in term.factors:
            if other > self and other.tag == self.tag and self._moved(other.parts[along]) == other.poly:
                note("one-hot coding")
                return term.bound, term.without(other) * comparisons.delta(self.parts[along] - other.parts[along])
        return None

    def __repr__(self) -> str:
        return self.source.name + "'" * (len(self.tag) - 1) + (repr(list(self.parts)) if self.parts else "")


@memoized
def _orthonormality(source: Source) -> list[matching.Rule]:
    *family, shared, first = source.fresh_slots()
    second = first.fresh()
    if source.slots[-1].parts != source.slots[-2].parts:
        return []
    members = [slot.poly for slot in family]
    rules = []
    for order in (1, -1):
        pair = multiply(source.at([*members, *(shared.poly, index.poly)[::order]]) for index in (first, second))
        pattern = Term((shared,), dict(next(iter(pair.terms))))
        result = comparisons.delta(first.poly - second.poly)
        rules.append(matching.Rule("orthonormality", pattern, (*family, first, second), result))
    return rules
