"""A figure's formulas, read in the document's scope and evaluated with the values that the figure gives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from kenzan.check.numeric.values import evaluate
from kenzan.core.build import ONE, add, axis_of, delta, mul, num, sub
from kenzan.core.expr import Axis, Choose, Entry, Expr, Index, Let, Num, Table
from kenzan.core.polynomial import tidy
from kenzan.core.quantity import Defined, Function, Quantity, Scalars
from kenzan.core.walk import entry_of, free_indices, inputs, substitute
from kenzan.notation import given
from kenzan.notation.algebra import NO_VALUE, reference_of
from kenzan.notation.context import Context
from kenzan.notation.definitions import define, is_new
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Items, read_items, spell, split
from kenzan.notation.parser import read
from kenzan.notation.scope import Scope
from kenzan.notation.spellings import COMPARISONS
from kenzan.notation.statements import state
from kenzan.notation.tensor import Reference, Tensor, bounded_work, column, need_scalar, scalar
from kenzan.render.figures.geometry import Array
from kenzan.render.figures.script import FigureError, Value
from kenzan.tex.macros import Macro, MacroError

MAX_SIZE = 1000
_BRACKET = re.compile(r"\\[A-Za-z]+|\\.|[(){}\[\],]")


@contextmanager
def _reading(value: Value) -> Iterator[None]:
    """Whatever goes wrong with a formula is told at its place."""
    if value.kind != "formula":
        raise FigureError("a number or a $formula$ is expected here", value.span)
    try:
        with bounded_work():
            yield
    except Unreadable as error:
        raise FigureError(error.message, value.span, *error.hints) from None
    except MacroError as error:
        raise FigureError(str(error), value.span) from None


def _members(tex: str) -> list[str]:
    """What stands between the commas of `(a, b, …)`; nothing, if `tex` is no such tuple."""
    found = re.fullmatch(r"\s*(?:\\left)?\((.*?)(?:\\right)?\)\s*", tex)
    cuts, depth = [-1], 0
    for sign in _BRACKET.finditer(found[1] if found else ""):
        depth += (sign[0] in "({[") - (sign[0] in ")}]")
        if depth < 0:
            return []
        cuts += [sign.start()] * (sign[0] == "," and not depth)
    return (
        [found[1][start + 1 : end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
        if found and cuts[1:]
        else []
    )


def _as_matrix(tex: str) -> str:
    """A tuple as a column, and a tuple of tuples as a matrix by rows."""
    rows = [" & ".join(_members(row) or [row]) for row in _members(tex)]
    return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}" if rows else tex


@dataclass(frozen=True)
class Setting:
    """A scope, and the values given so far. Each `let` and each swept variable makes a new setting."""

    scope: Scope
    macros: Mapping[str, Macro]
    sizes: Mapping[Quantity, int] = field(default_factory=dict)
    indices: Mapping[str, Expr] = field(default_factory=dict)
    # In the order given: a later value for the same quantity wins.
    bindings: tuple[tuple[Quantity, Table], ...] = ()
    # The axes of the samples, one for each swept variable.
    samples: tuple[Axis, ...] = ()

    def _items(self, tex: str) -> Items:
        return read_items(_as_matrix(tex), 0, self.macros)

    def _read(self, items: Items) -> Tensor:
        return read(Context(self.scope), items)

    def knowing(self, variable: Value) -> "Setting":
        """With `variable` declared as a real number, if it is a symbol that the document does not have."""
        with _reading(variable):
            if not is_new(self.scope, self._items(variable.text)):
                return self
            return replace(
                self, scope=given.apply_line(self.scope, given.Line(f"{variable.text} : real", 0), self.macros)
            )

    def let(self, equation: Value) -> "Setting":
        with _reading(equation):
            name, equals, formula = equation.text.partition("=")
            left, right = self._items(name.removesuffix(":")), self._items(formula)
            if not (left and equals and right):
                raise Unreadable("a value is given as `$symbol = formula$`")
            if is_new(self.scope, left):
                return replace(self, scope=state(self.scope, lambda scope: define(scope, left, right)))
            return self._bound(left, self._read(right))

    def sweeping(self, variable: Value, start: float, step: float, count: int) -> "Setting":
        """With one more axis of samples, along which `variable` takes `count` values."""
        axis = axis_of(num(count))
        value = add(num(Fraction(start)), mul(num(Fraction(step)), sub(axis.index, ONE)))
        with _reading(variable):
            return replace(self, samples=(*self.samples, axis))._bound(self._items(variable.text), scalar(tidy(value)))

    def _bound(self, left: Items, value: Tensor) -> "Setting":
        if Context(self.scope).is_index(name := spell(left)):
            return replace(self, indices={**self.indices, name: self._indexed(need_scalar(value, "an index"))})
        target = reference_of(self._read(left))
        if target is None:
            raise Unreadable(f"`{name}` cannot be given a value, since it is not a lone symbol")
        if target.quantity.domain == Scalars("size"):
            size = self._evaluate(Table((), need_scalar(value, "a size")))
            if size.ndim or not 0 <= size <= MAX_SIZE or size % 1:
                raise Unreadable(f"a size is one whole number, up to {MAX_SIZE:,}")
            return replace(self, sizes={**self.sizes, target.quantity: int(size)})
        table = column(value).table
        while len(target.axes) < len(table.axes) and target.prefix and isinstance(target.prefix[-1], Index):
            target = Reference(target.quantity, target.prefix[:-1])  # All members of a family at once.
        if len(table.axes) != len(target.axes):
            raise Unreadable(f"`{name}` is {target.tensor().shape}, but this value is {value.shape}")
        sized = replace(self, sizes={**self.sizes, **self._sizes_for(target, table, name)})
        return replace(sized, bindings=(*self.bindings, (target.quantity, self._entries(target, table))))

    def _sizes_for(self, target: Reference, value: Table, name: str) -> dict[Quantity, int]:
        """The sizes that follow from a value that is written out."""
        sizes = dict(self.sizes)
        for wanted, given_axis in zip(target.axes, value.axes, strict=True):
            if wanted.lo == ONE and isinstance(given_axis.hi, Num):
                count = int(given_axis.hi.value)
                if isinstance(wanted.hi, Entry) and wanted.hi.quantity.domain == Scalars("size"):
                    expected = sizes.setdefault(wanted.hi.quantity, count)
                else:
                    expected = int(wanted.hi.value) if isinstance(wanted.hi, Num) else count
                if expected != count:
                    raise Unreadable(f"`{name}` has {expected} entries along an axis, but this value has {count}")
        return sizes

    def _entries(self, target: Reference, value: Table) -> Table:
        """All of the target's quantity: `value` where it applies, and elsewhere what was given before."""
        quantity = target.quantity
        own = [axis.index for axis in quantity.axes]
        places = [tidy(add(sub(axis.index, axis.lo), ONE)) for axis in quantity.axes[len(target.prefix) :]]
        slots = {at.name: index for at, index in zip(target.prefix, own, strict=False) if isinstance(at, Index)}
        body = entry_of(value, *places)
        body = substitute(body, {index: slots[index.name] for index in free_indices(body) if index.name in slots})
        if fixed := [
            delta(index, at) for index, at in zip(own, target.prefix, strict=False) if not isinstance(at, Index)
        ]:
            known = quantity in dict(self.bindings) or isinstance(quantity.domain, Defined)
            body = Choose(mul(*fixed), body, Entry(quantity, tuple(own)) if known else NO_VALUE)
        return Table(quantity.axes, body)

    def _indexed(self, body: Expr, keep: Sequence[Index] = ()) -> Expr:
        """`body`, with each free index at the value that the figure gives it."""
        loose = [index for index in free_indices(body) if index not in (*keep, *(axis.index for axis in self.samples))]
        for index in loose:
            if index.name not in self.indices:
                raise Unreadable(f"the index `{index.name}` has no value", None, f"add `let ${index.name} = 1$`")
        return substitute(body, {index: self.indices[index.name] for index in loose})

    def _with_bindings(self, body: Expr) -> Expr:
        """`body` inside a `Let` for each value that it needs. A value may use one that is given later, or is swept."""
        pending = list(self.bindings)
        while pending:
            wanted = {used for quantity, value in pending for used in inputs(value) if used is not quantity}
            at = max((at for at, (quantity, _) in enumerate(pending) if quantity not in wanted), default=-1)
            if (binding := pending.pop(at))[0] in inputs(body):
                body = Let((binding,), body)
        return body

    def _evaluate(self, table: Table) -> Array:
        body = self._indexed(self._with_bindings(table.body), keep=[axis.index for axis in table.axes])
        whole = Table((*self.samples, *table.axes), body)
        for quantity in sorted(inputs(whole), key=lambda quantity: quantity.name):
            if isinstance(quantity.domain, Function):
                raise Unreadable(f"`{quantity.name}` is an arbitrary function, which has no graph")
            if quantity not in self.sizes and not isinstance(quantity.domain, Defined):
                raise Unreadable(f"`{quantity.name}` has no value", None, f"add `let ${quantity.name} = …$`")
        try:
            return np.asarray(evaluate(whole, self.sizes), dtype=float)
        except ValueError as error:
            raise Unreadable(f"this cannot be evaluated: {error}") from None

    def values(self, formula: Value) -> Array:
        """One axis for each swept variable, then those of the formula's own vector or matrix."""
        with _reading(formula):
            return self._evaluate(self._read(self._items(formula.text)).table)

    def number(self, formula: Value) -> float:
        found = self.values(formula)
        if found.ndim or not np.isfinite(found):
            raise FigureError("this should be one number" if found.ndim else "this has no value", formula.span)
        return float(found)

    def sides(self, relation: Value) -> tuple[list[Array], list[str]]:
        """The value of each side of a chain of comparisons, and the signs between them."""
        with _reading(relation):
            sides, signs = split(self._items(relation.text), COMPARISONS)
            scalars = [need_scalar(self._read(side), "each side") for side in sides]
            return [self._evaluate(Table((), side)) for side in scalars], signs
