"""The quantities that stand for undeclared names and opaque terms while one step is read."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace

from kenzan.core.build import ONE, axis_of
from kenzan.core.expr import Apply, Axis, Entry, Index
from kenzan.core.polynomial import length, same
from kenzan.core.quantity import Defined, Domain, Function, Interval, Quantity, Scalars, Square
from kenzan.notation.algebra import REAL
from kenzan.notation.context import Context
from kenzan.notation.declarations import with_law
from kenzan.notation.errors import Misshapen
from kenzan.notation.scope import Pattern, Symbol
from kenzan.notation.tensor import Dim, Hole, Reference, Tensor, column, describe, known, size, unify

SIZE = Scalars("size")


@dataclass
class Shape:
    """`firm` is false for a small letter that may as well be a number."""

    rows: Dim = ONE
    columns: Dim = ONE
    firm: bool = False

    @property
    def axes(self) -> tuple[Axis, ...]:
        rows, columns = size(self.rows), size(self.columns)
        return tuple(map(axis_of, (rows, columns) if columns != ONE else (rows,) if rows != ONE else ()))


@dataclass
class Symbols:
    """Sizes and shapes are learnt in a first reading of the step, and hold for the second."""

    shapes: dict[Hashable, Shape] = field(default_factory=dict)
    # The families that are used at more than one range of indices, and so are read as functions of them.
    irregular: set[Hashable] = field(default_factory=set)
    made: dict[Hashable, Symbol] = field(default_factory=dict)
    # Each quantity that takes values of the same kind as another, with that other.
    twins: list[tuple[Quantity, Quantity]] = field(default_factory=list)
    holes: list[Hole] = field(default_factory=list)
    nameless: list[Quantity] = field(default_factory=list)
    unsettled: bool = False
    # Types that are not worded from their domain, and guesses that are no types.
    wording: dict[Hashable, str] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)

    @property
    def quantities(self) -> set[Quantity]:
        return {symbol.quantity for symbol in self.made.values()}

    def unnamed(self) -> list[Hole]:
        """The sizes of vectors and matrices that nothing has settled."""
        firm = [known(dim) for shape in self.shapes.values() if shape.firm for dim in (shape.rows, shape.columns)]
        return [hole for hole in self.holes if any(hole is dim for dim in firm)]

    def open_size(self) -> Hole:
        stand_in = Entry(Quantity("?", (), 0, SIZE))
        self.holes.append(Hole(lambda: stand_in, stand_in=stand_in))
        self.unsettled = True
        return self.holes[-1]

    def settle(self) -> None:
        """Closes the open sizes, and forgets the quantities that were made with them."""
        for number, hole in enumerate(self.unnamed(), 1):
            hole.value = Entry(Quantity(f"d_{{{number}}}", (), 0, SIZE))
            self.nameless.append(hole.value.quantity)
        for hole in self.holes:
            hole.value = hole.value or ONE
        for shape in self.shapes.values():
            if shape.firm and size(shape.rows) == size(shape.columns) == ONE:
                raise Misshapen("what looks like a vector or a matrix stands where a number must")
        self.made = {key: symbol for key, symbol in self.made.items() if symbol.quantity.domain == SIZE}
        self.twins, self.unsettled = [], False

    def _symbol(self, key: Hashable, quantity: Quantity) -> Symbol:
        """One with no name is part of how we read the step, and no guess to report."""
        symbol = Symbol(name=quantity.name, pattern=Pattern(""), quantity=quantity, guessed=bool(quantity.name))
        self.made[key] = symbol
        return symbol

    def plain(
        self, context: Context, key: Hashable, name: str, slots: list[Axis], shape: Shape, domain: Domain, random: bool
    ) -> Tensor:
        """A symbol, or the member of a family at the indices of `slots`."""
        symbol = self.made.get(key)
        if symbol is None:
            axes = shape.axes
            own = tuple(Axis(Index(axis.index.name), axis.lo, axis.hi) for axis in slots)
            symbol = self._symbol(key, Quantity(name, own + axes, len(axes), _suited(domain, shape)))
            if random:
                context.scope = with_law(context.scope, symbol)
                self.twins.append((context.scope.laws[-1].outcomes, symbol.quantity))
        elif not all(same(a.lo, b.lo) and same(a.hi, b.hi) for a, b in zip(slots, symbol.slots, strict=True)):
            self.as_function(key)
        context.use(symbol)
        member = Reference(symbol.quantity, tuple(axis.index for axis in slots)).tensor()
        return replace(member, rows=shape.rows, columns=shape.columns)

    def as_function(self, key: Hashable) -> None:
        self.unsettled |= key in self.made and key not in self.irregular
        self.irregular.add(key)

    def function(
        self, context: Context, key: Hashable, name: str, arguments: Iterable[Tensor], shape: Shape, domain: Domain
    ) -> Tensor:
        """The value of an arbitrary function. Arguments of other shapes make another function."""
        tables = tuple(column(argument).table for argument in arguments)
        if not tables:
            return self.plain(context, (key, ()), name, [], shape, domain, False)
        key = (key, tuple(tuple(describe(length(axis)) for axis in table.axes) for table in tables))
        axes = shape.axes
        symbol = self.made.get(key) or self._symbol(
            key,
            Quantity(name, axes, len(axes), Function(tuple(table.axes for table in tables), _suited(domain, shape))),
        )
        context.use(symbol)
        value = Reference(symbol.quantity).tensor(lambda at: Apply(symbol.quantity, at, tables))
        return replace(value, rows=shape.rows, columns=shape.columns)

    def following(self, key: Hashable, name: str, value: Tensor) -> Tensor:
        """A symbol that is defined as `value`, so that a derivative may be taken by it."""
        if (key, "follows") not in self.made:
            table = column(value).table
            self._symbol((key, "follows"), Quantity(name, table.axes, len(table.axes), Defined(table.body)))
        return replace(Reference(self.made[key, "follows"].quantity).tensor(), rows=value.rows, columns=value.columns)

    def describe(self) -> None:
        """Words each guess as a line of a `given` block, now that its type is final."""
        for twin, original in self.twins:
            function = twin.domain
            twin.domain = (
                replace(function, values=original.domain) if isinstance(function, Function) else original.domain
            )
        random = {original for twin, original in self.twins if not isinstance(twin.domain, Function)}
        for key, symbol in self.made.items():
            written = self.wording.get(key) or _type(symbol.quantity.domain, symbol.quantity.axes[len(symbol.slots) :])
            symbol.text = f"{symbol.name} : {f'random({written})' if symbol.quantity in random else written}"


def index_type(axis: Axis) -> str:
    return f"index({describe(axis.hi)})" if axis.lo == ONE else f"index({describe(axis.lo)}, {describe(axis.hi)})"


def _suited(domain: Domain, shape: Shape) -> Domain:
    if isinstance(domain, Square) and not (unify(shape.rows, shape.columns) and len(shape.axes) == 2):
        return REAL
    return domain


def _type(domain: Domain, axes: tuple[Axis, ...]) -> str:
    sizes = [describe(length(axis)) for axis in axes]
    match domain:
        case Function(arguments, values):
            taken = ", ".join(_type(REAL, one) for one in arguments)
            return f"function({taken}) -> {_type(values, axes)}"
        case Square(kind):
            return f"{kind}({sizes[0]})"
        case _ if sizes:
            return f"{'matrix' if sizes[1:] else 'vector'}({', '.join(sizes)})"
        case Interval(lo, hi):
            return f"interval({describe(lo)}, {describe(hi)})"
        case Scalars(kind):
            return kind
    return "real"
