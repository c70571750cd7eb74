"""What is learnt, and what is bound, while one step or one definition is read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from kenzan.core.expr import Axis, Expr, Index
from kenzan.core.quantity import Quantity
from kenzan.core.walk import free_indices, substitute
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Item, Items, spell, walk
from kenzan.notation.scope import Scope, Site, Statement
from kenzan.notation.tensor import Reference, Tensor

T = TypeVar("T")


def index_name(item: Item) -> str:
    """An item as the name of an index: a power is no part of it."""
    return item.text if not (item.sub or item.primes) else spell((item._replace(sup=()),))


@dataclass
class Context:
    scope: Scope
    # Indices bound by a sum around the present place, and the free indices met so far.
    bound: dict[str, Axis] = field(default_factory=dict)
    free: dict[str, Axis] = field(default_factory=dict)
    # Names that stand for a value here: an undeclared integration variable, or a substitution.
    locals: dict[str, Tensor] = field(default_factory=dict)
    used: dict[Statement, None] = field(default_factory=dict)
    sites: dict[Site, None] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    # Placeholders for the factor of each O() with its order, for each `const`, and for each integral with no bounds.
    orders: dict[Quantity, tuple[Expr, bool]] = field(default_factory=dict)
    constants: list[Quantity] = field(default_factory=list)
    unbounded: dict[Quantity, Reference] = field(default_factory=dict)
    # Inside O(), a vector stands for its length.
    magnitudes: bool = False

    def use(self, statement: Statement) -> None:
        self.used[statement] = None

    def choose(self, items: Items, options: Mapping[str, T]) -> T:
        """The present reading of ambiguous notation. Keys describe the options, the most usual first."""
        values = list(options.values())
        if len(values) == 1:
            return values[0]
        site = Site(spell(items), tuple(options))
        self.sites[site] = None
        return values[self.scope.reading.get(site, 0)]

    def declared_range(self, name: str) -> Axis | None:
        """The range that the declarations give an index; `k'` shares that of `k`."""
        declared = self.scope.indices.get(name) or self.scope.indices.get(name.replace("'", ""))
        if declared is None:
            return None
        self.use(declared)
        outer = {index: axis.index for index in free_indices(declared.axis) if (axis := self.index(index.name))}
        return substitute(Axis(Index(name), declared.axis.lo, declared.axis.hi), outer)

    def is_index(self, name: str) -> bool:
        if name in self.bound:
            return True
        if name in self.locals:
            return False
        if name in self.scope.indices:
            return True
        stem = name.replace("'", "")
        return stem in self.scope.indices and all(symbol.name != name for symbol in self.scope.symbols.get(stem, ()))

    def index(self, name: str) -> Axis | None:
        """The index of that name, which becomes a free index of the step if no sum binds it."""
        if not self.is_index(name):
            return None
        axis = self.bound.get(name) or self.free.get(name)
        if axis is None and (axis := self.declared_range(name)):
            if inner := [bound for bound, own in self.bound.items() if own.index in free_indices(axis)]:
                raise Unreadable(f"`{name}` is free, but its range depends on `{inner[0]}`, which a sum binds")
            self.free[name] = axis
        return axis

    def range_of(self, index: Index) -> Axis | None:
        return next((axis for axis in (*self.bound.values(), *self.free.values()) if axis.index is index), None)

    @contextmanager
    def binding(self, indices: Mapping[str, Axis] = {}, values: Mapping[str, Tensor] = {}) -> Iterator[None]:
        before = self.bound, self.locals
        self.bound = {**{name: axis for name, axis in self.bound.items() if name not in values}, **indices}
        self.locals = {**{name: value for name, value in self.locals.items() if name not in indices}, **values}
        try:
            yield
        finally:
            self.bound, self.locals = before


def unbound_indices(context: Context, items: Items) -> list[str]:
    """The declared indices that `items` mention, less those that a sum around them or inside them binds."""
    names = [index_name(item) for item in walk(items)]
    summed = [index_name(item.sub[0]) for item in walk(items) if item.text in ("\\sum", "\\prod") and item.sub]
    return [name for name in dict.fromkeys(names) if context.is_index(name) and name not in (*context.bound, *summed)]
