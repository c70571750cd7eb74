"""Generic traversal: children, free indices, substitution and dependencies."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar, cast

from kenzan.core.expr import Apply, Axis, Entry, Expr, Index, Integral, Limit, Node, Reduce, Table
from kenzan.core.quantity import Quantity

N = TypeVar("N", bound=Node)


def children(tree: Node) -> list[Node]:
    """The nodes directly inside this one. A quantity's axes and domain are not inside its entries."""
    found: list[Node] = []
    pending = list(tree.parts())
    for part in pending:
        if isinstance(part, Node):
            found.append(part)
        elif type(part) is tuple:
            pending += part
    return found


def map_children(tree: N, change: Callable[[Any], Any]) -> N:
    """A node of the same kind, with `change` applied to each child."""

    def visit(part: Any) -> Any:
        if isinstance(part, Node):
            return change(part)
        return tuple([visit(item) for item in part]) if type(part) is tuple else part

    return tree if isinstance(tree, Index) else type(tree)(*visit(tree.parts()))


def descendants(tree: Node) -> Iterator[Node]:
    """The node and all below it, each object once, in an order that is the same on every run."""
    seen, pending = {id(tree)}, [tree]
    for item in pending:
        yield item
        for child in children(item):
            if id(child) not in seen:
                seen.add(id(child))
                pending.append(child)


def binders(tree: Node) -> tuple[Axis, ...]:
    return (tree.axis,) if isinstance(tree, Reduce) else tree.axes if isinstance(tree, Table) else ()


def free_indices(tree: Node) -> tuple[Index, ...]:
    """In an order that is the same on every run."""
    known: tuple[Index, ...] | None = tree.__dict__.get("_free")
    if known is None:
        if isinstance(tree, Index):
            return (tree,)
        inside = (tree.lo, tree.hi) if isinstance(tree, Axis) else children(tree)
        found = dict.fromkeys([index for child in inside for index in free_indices(child)])
        for axis in binders(tree):
            found.pop(axis.index, None)
        known = tree.__dict__["_free"] = tuple(found)
    return known


def substitute(tree: N, values: Mapping[Index, Expr]) -> N:
    """`tree` with free indices replaced. Binders on the way are renamed, so nothing is captured."""
    if isinstance(tree, Index):
        return cast(N, values.get(tree, tree))
    if not isinstance(tree, Axis) and not any(index in values for index in free_indices(tree)):
        return tree
    if bound := binders(tree):
        values = {**values, **{axis.index: Index(axis.index.name) for axis in bound}}
    return map_children(tree, lambda child: substitute(child, values))


def entry_of(table: Table, *at: Expr) -> Expr:
    return substitute(table.body, {axis.index: value for axis, value in zip(table.axes, at, strict=True)})


def mentioned(tree: Node) -> tuple[Quantity, ...]:
    """The quantities that `tree` itself reads, integrates over or takes a limit in."""
    known: tuple[Quantity, ...] | None = tree.__dict__.get("_mentioned")
    if known is None:
        match tree:
            case Entry(own) | Apply(own) | Integral(own) | Limit(own):
                found = [own]
            case _:
                found = []
        found += [quantity for child in children(tree) for quantity in mentioned(child)]
        known = tree.__dict__["_mentioned"] = tuple(dict.fromkeys(found))
    return known


def dependencies(trees: Iterable[Node]) -> list[Quantity]:
    """Every quantity reached through definitions, domains and axes, each after those that it needs."""
    seen: set[Quantity] = set()
    order: list[Quantity] = []

    def visit(trees: Iterable[Node]) -> None:
        for tree in trees:
            for quantity in mentioned(tree):
                if quantity not in seen:
                    seen.add(quantity)
                    visit((*quantity.axes, quantity.domain))
                    order.append(quantity)

    visit(trees)
    return order
