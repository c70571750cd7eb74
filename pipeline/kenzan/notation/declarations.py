"""`names : type`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from kenzan.core.build import axis_of
from kenzan.core.expr import Apply, Axis, Entry, Index
from kenzan.core.quantity import Defined, Quantity, Scalars, Simplex
from kenzan.notation import spellings as s
from kenzan.notation.context import Context, index_name
from kenzan.notation.errors import Unreadable
from kenzan.notation.heads import Head, read_head, read_parameters
from kenzan.notation.items import Items, extent, spell
from kenzan.notation.scope import IndexSymbol, Law, Scope, Symbol
from kenzan.notation.scripts import with_increments
from kenzan.notation.statements import provenance
from kenzan.notation.tensor import column
from kenzan.notation.types import Type, Written, function_type, read_range, read_type


def declare(scope: Scope, name: Items, written: Written, guessed: bool = False) -> Scope:
    name = with_increments(name, lambda _: True)
    text = f"{spell(name)} : {written.text.strip()}"
    current = set(scope.statements())
    if any(old.text == text and old.guessed == guessed and current.issuperset(old.needs) for old in current):
        return scope
    context = Context(scope)

    def origin() -> dict[str, Any]:
        return provenance(context, text, extent(name), lambda later: declare(later, name, written, guessed), guessed)

    if bounds := read_range(context, written):
        if len(name) != 1 or not s.is_name(name[0].text) or name[0].sup:
            raise Unreadable(f"`{spell(name)}` cannot be the name of an index", extent(name))
        letter = index_name(name[0])
        axis = Axis(Index(letter), *bounds)
        return scope.with_index(IndexSymbol(name=letter, axis=axis, **origin()))
    if written.text.strip() == "positive" and len(name) == 1 and spell(name[0].sup) == "2":
        name = (name[0]._replace(sup=()),)  # To say that σ² is positive is to declare σ.
    head = read_head(context, name)
    with context.binding(head.indices):
        kind = read_type(context, head.axes, written)
        if head.arguments:
            return _arbitrary_function(context, head, kind, written, origin)
    if context.free:
        raise Unreadable(f"`{next(iter(context.free))}` is not one of this symbol's subscripts", written.span)
    quantity = Quantity(head.name, (*head.axes, *kind.axes), len(kind.axes), kind.domain)
    symbol = Symbol(name=head.name, pattern=head.pattern, quantity=quantity, **origin())
    scope = scope.with_symbol(symbol)
    return with_law(scope, symbol) if kind.random else scope


def _arbitrary_function(
    context: Context, head: Head, values: Type, written: Written, origin: Callable[[], dict[str, Any]]
) -> Scope:
    """`E(\\mathbf{w}) : real` is any smooth function, which a bare `E` applies to `\\mathbf{w}`."""
    parameters, _ = read_parameters(context, head, private=True)
    tables = tuple(column(parameter.value).table for parameter in parameters)
    kind = function_type([table.axes for table in tables], values, written)
    axes = (*head.axes, *kind.axes)
    function = Quantity(head.name, axes, len(kind.axes), kind.domain)
    value = Apply(function, tuple(axis.index for axis in axes), tables)
    quantity = Quantity(head.name, axes, len(kind.axes), Defined(value))
    symbol = Symbol(
        name=head.name,
        pattern=head.pattern,
        quantity=quantity,
        parameters=parameters,
        separators=head.separators,
        **origin(),
    )
    return context.scope.with_symbol(symbol)


def with_law(scope: Scope, symbol: Symbol) -> Scope:
    """All random symbols of a document share one set of outcomes, so they may depend on each other in any way."""
    chances = scope.chances
    if chances is None:
        count = Entry(Quantity("outcomes", (), 0, Scalars("size")))
        chances = Quantity("chances", (axis_of(count),), 0, Simplex(0))
    quantity, domain = symbol.quantity, symbol.quantity.domain
    if isinstance(domain, Simplex):
        domain = Simplex(domain.axis + 1, domain.onehot)
    outcomes = Quantity(
        f"outcomes of {symbol.name}", (axis_of(chances.axes[0].hi), *quantity.axes), quantity.rank, domain
    )
    law = Law(name=symbol.name, quantity=quantity, outcomes=outcomes, needs=(symbol,))
    return replace(scope, chances=chances, laws=(*scope.laws, law))
