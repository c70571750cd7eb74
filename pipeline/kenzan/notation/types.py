"""The types of a `given` block."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from kenzan.core.build import ONE, axis_of
from kenzan.core.expr import Axis, Expr
from kenzan.core.polynomial import constant, length, same
from kenzan.core.quantity import Domain, Eigen, Function, Interval, Normal, Scalars, Simplex, Square
from kenzan.core.walk import alike
from kenzan.notation.algebra import REAL, is_whole
from kenzan.notation.constructs.probability import covariance_for
from kenzan.notation.constructs.variables import bound
from kenzan.notation.context import Context
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Items, extent, read_items, spell, split
from kenzan.notation.parser import Parser
from kenzan.notation.tensor import Tensor, need_square, size
from kenzan.source import Span
from kenzan.tex.macros import Macro

MAX_DIMENSION = 100
_CALL = re.compile(r"\s*([A-Za-z]+)\s*(?:\((.*)\))?\s*", re.DOTALL)
_FUNCTION = re.compile(r"\s*function\s*\((.*)\)\s*(?:->|→|\\to\b)(.*)", re.DOTALL)


class Type(NamedTuple):
    """`axes` are those of each vector or matrix, without the family's slots."""

    domain: Domain
    axes: tuple[Axis, ...] = ()
    random: bool = False


class Written(NamedTuple):
    """A type as the author typed it, with `offset` its place in the file."""

    text: str
    offset: int
    macros: Mapping[str, Macro] = {}

    @property
    def span(self) -> Span:
        return Span(self.offset + len(self.text) - len(self.text.lstrip()), self.offset + len(self.text.rstrip()))

    def part(self, found: re.Match[str], group: int) -> "Written":
        return Written(found[group] or "", self.offset + max(0, found.start(group)), self.macros)

    def call(self) -> tuple[str, list["Written"]]:
        found = _CALL.fullmatch(self.text)
        if found is None:
            raise Unreadable(f"`{self.text.strip()}` is not a type", self.span)
        return found[1].lower(), self.part(found, 2).listed()

    def listed(self) -> list["Written"]:
        spans = [extent(part) for part in split(self.items(), (",",))[0]]
        return [
            Written(self.text[span.start - self.offset : span.end - self.offset], span.start, self.macros)
            for span in spans
            if span
        ]

    def items(self) -> Items:
        return read_items(self.text, self.offset, self.macros)


def read_range(context: Context, written: Written) -> tuple[Expr, Expr] | None:
    """The bounds, if the type is `index(…)`."""
    if not written.text.lstrip().startswith("index"):
        return None
    _, parts = written.call()
    if len(parts) not in (1, 2):
        raise Unreadable("an index is declared as `index(N)` or `index(0, N)`", written.span)
    lo, hi = (ONE, *[_whole(context, part) for part in parts])[-2:]
    return lo, hi


def _whole(context: Context, written: Written) -> Expr:
    value = bound(Parser(context, ()), written.items())
    if not is_whole(value):
        raise Unreadable(f"`{written.text}` is not a whole number", written.span, "declare it as a `size`")
    return value


def _axis(context: Context, written: Written) -> Axis:
    count = _whole(context, written)
    if (fixed := constant(count)) is not None and not 0 < fixed <= MAX_DIMENSION:
        raise Unreadable(f"a dimension must be from 1 to {MAX_DIMENSION}", written.span, "use a symbol of type `size`")
    return axis_of(count)


def _value(context: Context, written: Written) -> Tensor:
    return Parser(context, ()).read(written.items())


def _array(context: Context, slots: list[Axis], parts: list[Written]) -> Type:
    return Type(REAL, tuple(_axis(context, part) for part in parts))


def _square(kind: Square) -> "_Reader":
    return lambda context, slots, parts: Type(kind, (_axis(context, parts[0]), _axis(context, parts[0])))


def _interval(context: Context, slots: list[Axis], parts: list[Written]) -> Type:
    return Type(Interval(*[bound(Parser(context, ()), part.items()) for part in parts]))


def _simplex(onehot: bool) -> "_Reader":
    def read(context: Context, slots: list[Axis], parts: list[Written]) -> Type:
        name = spell(parts[0].items())
        names = [axis.index.name for axis in slots]
        if name in names:
            return Type(Simplex(names.index(name), onehot))
        if context.is_index(name):
            raise Unreadable(f"`{name}` is not one of this symbol's subscripts", parts[0].span)
        return Type(Simplex(len(slots), onehot), (_axis(context, parts[0]),))

    return read


def _eigen(vectors: bool) -> "_Reader":
    def read(context: Context, slots: list[Axis], parts: list[Written]) -> Type:
        matrix = _value(context, parts[0])
        need_square(matrix, "an eigendecomposition")
        count = size(matrix.rows)
        if len(slots) != 1 or not same(length(slots[0]), count):
            raise Unreadable("eigenpairs need one subscript, which runs over the size of the matrix", parts[0].span)
        # The values and the vectors find each other by having the very same table.
        twins = (symbol for group in context.scope.symbols.values() for symbol in group)
        known = [
            symbol.quantity.domain.matrix
            for symbol in twins
            if isinstance(symbol.quantity.domain, Eigen) and alike(symbol.quantity.domain.matrix, matrix.matrix)
        ]
        return Type(Eigen(known[0] if known else matrix.matrix, vectors), (axis_of(count),) if vectors else ())

    return read


def _normal(context: Context, slots: list[Axis], parts: list[Written]) -> Type:
    mean, spread = (_value(context, part) for part in parts)
    if mean.fills:
        mean = Tensor(spread.rows, ONE, mean.at)
    spread = covariance_for(mean, spread)
    return Type(Normal(mean.table, spread.table), tuple(axis_of(axis.hi) for axis in mean.table.axes))


def _random(context: Context, slots: list[Axis], parts: list[Written]) -> Type:
    values = read_type(context, slots, parts[0]) if parts else Type(REAL)
    if isinstance(values.domain, Function | Normal | Eigen):
        raise Unreadable("this is no type for the values of a random symbol", parts[0].span)
    return values._replace(random=True)


def _scalars(kind: Scalars) -> "_Reader":
    return lambda context, slots, parts: Type(kind)


_Reader = Callable[[Context, list[Axis], list[Written]], Type]
# Each type's reader, and how it is written.
TYPES: dict[str, tuple[_Reader, str]] = {
    **{kind: (_scalars(Scalars(kind)), "") for kind in ("size", "real", "positive", "natural", "integer", "binary")},
    **{kind: (_square(Square(kind)), "(M)") for kind in ("symmetric", "spd", "orthogonal", "diagonal")},
    "interval": (_interval, "(a, b)"),
    "simplex": (_simplex(False), "(k)"),
    "onehot": (_simplex(True), "(k)"),
    "vector": (_array, "(M)"),
    "matrix": (_array, "(N, M)"),
    "eigenvalues": (_eigen(False), "(A)"),
    "eigenvectors": (_eigen(True), "(A)"),
    "normal": (_normal, "(mean, covariance)"),
    "random": (_random, "(type)"),
}


def read_type(context: Context, slots: list[Axis], written: Written) -> Type:
    if found := _FUNCTION.fullmatch(written.text):
        arguments = [read_type(context, slots, part).axes for part in written.part(found, 1).listed()]
        return function_type(arguments, read_type(context, slots, written.part(found, 2)), written)
    name, parts = written.call()
    if name not in TYPES:
        close = get_close_matches(name, [*TYPES, "index", "function"], 1)
        hints = (
            ["write it as `function(real) -> real`"] if name == "function" else [f"did you mean `{c}`?" for c in close]
        )
        raise Unreadable(f"`{name}` is not a type", written.span, *hints)
    read, usage = TYPES[name]
    if len(parts) != usage.count(",") + bool(usage) and (name != "random" or parts):
        raise Unreadable(f"this type is written `{name}{usage}`", written.span)
    return read(context, slots, parts)


def function_type(arguments: list[tuple[Axis, ...]], values: Type, written: Written) -> Type:
    smooth = isinstance(values.domain, Interval | Simplex | Square) or values.domain in (REAL, Scalars("positive"))
    if not arguments or not smooth or values.random:
        raise Unreadable("a function needs arguments, and values that can vary smoothly", written.span)
    return Type(Function(tuple(arguments), values.domain), values.axes)
