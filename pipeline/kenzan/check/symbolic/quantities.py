"""The entries of quantities: declared ones become atoms, and defined ones are replaced by their definitions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from kenzan.check.symbolic import definiteness, domains, equations, signs, sums, words
from kenzan.check.symbolic.frames import Frame, Place
from kenzan.check.symbolic.indices import Index, fresh, indices_of
from kenzan.check.symbolic.poly import POSITIVE, Atom, Poly, add
from kenzan.check.symbolic.session import NoRuleError, current, note
from kenzan.check.symbolic.substitution import axes_of, entry, substitute, table
from kenzan.check.symbolic.symbols import Source
from kenzan.core import quantity as core
from kenzan.core.expr import Entry, Expr
from kenzan.core.quantity import Quantity
from kenzan.core.walk import inputs

if TYPE_CHECKING:
    from kenzan.check.symbolic.translation import Translator


def entry_within(value: Poly, at: Sequence[Poly]) -> Poly:
    _require_inside(axes_of(value), at)
    return entry(value, *at)


def _require_inside(slots: Sequence[Index], at: Sequence[Poly]) -> None:
    values: dict[Atom, Poly] = dict(zip(slots, at, strict=True))
    for slot, place in zip(slots, at, strict=True):
        if len(slot.free) > 1:
            slot = fresh(substitute(slot.lo, values), substitute(slot.hi, values))
        domains.require_inside(place, slot)


class Quantities:
    def __init__(self, translator: Translator) -> None:
        self.translator = translator
        self.sources: dict[Quantity, Source] = {}
        self.spectra: dict[Poly, tuple[Source, Source]] = {}
        self.recurrences: dict[Quantity, Source] = {}
        self.unfolding: set[Quantity] = set()
        # Those that assumptions tie to others.
        self.constrained: set[Quantity] = set()

    def entry(self, quantity: Quantity, at: Sequence[Poly], frame: Frame) -> Poly:
        replaced, nudges = frame.changes(quantity)
        if replaced is not None:
            value = entry_within(replaced, at)
        elif isinstance(quantity.domain, core.Defined):
            value = self._defined(quantity, quantity.domain.body, at, frame)
        else:
            if isinstance(quantity.domain, core.Eigen) and frame.deciding(inputs(quantity.domain)).outer:
                raise NoRuleError
            source = self.source(quantity)
            _require_inside(source.slots, at)
            value = source.at(at)
        return add([value, *[entry(nudge, *at) for nudge in nudges]]) if nudges else value

    def applied(self, function: Quantity, at: Sequence[Poly], arguments: Sequence[Poly], frame: Frame) -> Poly:
        if frame.changes(function) != (None, []):
            raise NoRuleError
        source = self.source(function)
        _require_inside(source.slots, at)
        return source.at(at, arguments)

    def slots(self, quantity: Quantity, frame: Frame) -> list[Index]:
        return self.translator.bind(quantity.axes, Place(frame, {}))[0]

    def whole(self, quantity: Quantity, frame: Frame) -> Poly:
        slots = self.slots(quantity, frame)
        return table(slots, self.entry(quantity, [slot.poly for slot in slots], frame))

    def _defined(self, quantity: Quantity, body: Expr, at: Sequence[Poly], frame: Frame) -> Poly:
        """A definition is worked out once for all its entries, if it can be."""
        frame = frame.deciding(inputs(body) | inputs(Entry(quantity)) - {quantity})
        slots = domains.remembered(("slots", quantity, frame), lambda: self.slots(quantity, frame))
        family = len(slots) - quantity.rank
        _require_inside(slots[family:], at[family:])
        if all(place.number is not None for place in at[:family]) and (family or not at):
            return self._entry_of(quantity, body, at, frame)
        if quantity in inputs(body):
            return self._member(quantity, body, slots, at, frame)
        if all(len(slot.free) == 1 and signs.within(place, slot) for place, slot in zip(at, slots, strict=True)):
            with suppress(NoRuleError), domains.gathering() as conditions:
                general = self._entry_of(quantity, body, [slot.poly for slot in slots], frame)
                if not conditions:
                    return substitute(general, dict(zip(slots, at, strict=True)))
        return self._entry_of(quantity, body, at, frame)

    def _entry_of(self, quantity: Quantity, body: Expr, at: Sequence[Poly], frame: Frame) -> Poly:
        place = Place(frame, {axis.index: value for axis, value in zip(quantity.axes, at, strict=True)})
        return domains.remembered((quantity, frame, *at), lambda: self.translator.value(body, place))

    def _member(self, quantity: Quantity, body: Expr, slots: list[Index], at: Sequence[Poly], frame: Frame) -> Poly:
        """A member of a recurrence stays an atom, which can be unfolded by one step."""
        family = len(slots) - quantity.rank

        def unfold(where: Sequence[Poly]) -> Poly:
            if any(index.tag > 0 for place in where[:family] for index in indices_of(place)):
                raise NoRuleError  # A sum inside the step could capture it.
            components = [slot.poly for slot in slots[family:]]
            self.unfolding.add(quantity)
            try:
                step = domains.branch([], lambda: self._entry_of(quantity, body, [*where[:family], *components], frame))
            finally:
                self.unfolding.discard(quantity)
            note("recurrence")
            return substitute(step, dict(zip(slots[family:], where[family:], strict=True)))

        if frame.outer:
            raise NoRuleError
        if quantity not in self.recurrences:
            self.recurrences[quantity] = Source.new(quantity.name, "derived", slots, unfold=unfold)
        if quantity not in self.unfolding:
            unfold(at)  # It must have a value.
        return self.recurrences[quantity].at(at)

    def source(self, quantity: Quantity) -> Source:
        if quantity not in self.sources:
            slots, place = self.translator.bind(quantity.axes, self.translator.top)
            self.sources[quantity] = source = self._declare(quantity.name, quantity.domain, slots, place)
            if quantity in self.constrained:
                current().constrained.add(source)
        return self.sources[quantity]

    def _declare(self, name: str, domain: core.Domain, slots: list[Index], place: Place, **more: Any) -> Source:
        match domain:
            case core.Scalars(kind) | core.Square(kind):
                return Source.new(name, kind, slots, **more)
            case core.Interval(lo, hi):
                ends = self.translator.end(lo, place), self.translator.end(hi, place)
                return Source.new(name, "interval", slots, ends=ends, **more)
            case core.Simplex(axis, onehot) if signs.sign(slots[axis].length()) == POSITIVE:
                return Source.new(name, "onehot" if onehot else "simplex", slots, along=axis, **more)
            case core.Normal():
                return Source.new(name, "real", slots)
            case core.Function(arguments, values) if not isinstance(values, core.Eigen):
                axes = tuple([tuple(self.translator.bind(argument, place)[0]) for argument in arguments])
                return self._declare(name, values, slots, place, arguments=axes)
            case core.Eigen(matrix, vectors) if len(slots) == 1 + vectors:
                return self._spectrum(self.translator.table(matrix, self.translator.top))[vectors]
        raise NoRuleError

    def _spectrum(self, matrix: Poly) -> tuple[Source, Source]:
        """Eigenvalues and eigenvectors are any for which the matrix is Σ λ u uᵀ."""
        if matrix not in self.spectra:
            if not axes_of(matrix) or not words.is_symmetric(matrix):
                raise NoRuleError
            row, column, body = words.opened(matrix)
            which = row.fresh()
            values = Source.new("λ", "positive" if definiteness.of_matrix(matrix) == POSITIVE else "real", [which])
            vectors = Source.new("u", "orthogonal", [which, row])
            pair = vectors.at([which.poly, row.poly]) * vectors.at([which.poly, column.poly])
            current().constrained |= {values, vectors, *matrix.free}
            equations.assume(body - sums.total([which], values.at([which.poly]) * pair), rule="spectral theorem")
            self.spectra[matrix] = values, vectors
        return self.spectra[matrix]
