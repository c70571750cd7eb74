"""Generic traversal: children, free indices, substitution and dependencies."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar, cast

from kenzan.core.expr import Apply, Axis, Entry, Expect, Expr, Index, Integral, Let, Limit, Node, Reduce, Table
from kenzan.core.quantity import Defined, Normal, Quantity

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


def alike(left: Any, right: Any, renamed: Mapping[Index, Index] = {}) -> bool:
    """Equal, but for the names of bound indices."""
    if type(left) is not type(right) or isinstance(left, Index):
        return isinstance(left, Index) and renamed.get(left, left) is right
    if isinstance(left, Node):
        renamed = {**renamed, **{a.index: b.index for a, b in zip(binders(left), binders(right), strict=False)}}
        return alike(left.parts(), right.parts(), renamed)
    if type(left) is tuple:
        return len(left) == len(right) and all(alike(a, b, renamed) for a, b in zip(left, right, strict=True))
    return bool(left == right)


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


def inputs(tree: Node) -> frozenset[Quantity]:
    """The quantities, declared or defined, whose values outside `tree` may change its value."""
    known: frozenset[Quantity] | None = tree.__dict__.get("_inputs")
    if known is not None:
        return known
    found = frozenset().union(*map(inputs, children(tree)))
    match tree:
        case Entry(quantity) | Apply(quantity):
            found |= _inputs_of(quantity)
        case Integral(variable) | Limit(variable):
            found -= {variable}
        case Let(bindings, body):
            found = inputs(body).difference(dict(bindings)).union(*[inputs(value) for _, value in bindings])
        case Expect(_, given):
            found = frozenset(item for item in found if item in given or not isinstance(item.domain, Normal))
    if not _open:
        tree.__dict__["_inputs"] = found
    return found


# Quantities whose definitions are being walked: a recurrence meets itself, and what it finds there is partial.
_open: set[Quantity] = set()


def _inputs_of(quantity: Quantity) -> frozenset[Quantity]:
    known: frozenset[Quantity] | None = quantity.__dict__.get("_inputs")
    if known is None:
        if quantity in _open:
            return frozenset()
        _open.add(quantity)
        try:
            known = frozenset({quantity}).union(*map(inputs, (*quantity.axes, quantity.domain)))
        finally:
            _open.remove(quantity)
        quantity.__dict__["_inputs"] = known
    return known


def redefine(quantity: Quantity, body: Expr) -> None:
    """Gives a recurrence the body that refers to it, and forgets what was learnt while it had none."""
    for holder in (quantity, *descendants(body)):
        holder.__dict__.pop("_inputs", None)
    quantity.domain = Defined(body)


def replace(tree: N, values: Mapping[Quantity, Expr]) -> N:
    """`tree` with scalar quantities replaced where it mentions them itself, but not inside definitions."""
    if isinstance(tree, Entry) and tree.quantity in values:
        return cast(N, values[tree.quantity])
    if not any(quantity in values for quantity in mentioned(tree)):
        return tree
    return map_children(tree, lambda child: replace(child, values))
