"""The value of a declared name, with the arguments that follow it if it is a function."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from kenzan.core.build import ONE
from kenzan.core.expr import Apply, Axis, Derivative, Entry, Expr
from kenzan.core.polynomial import constant, length, same
from kenzan.core.quantity import Defined, Function
from kenzan.core.walk import inputs, substitute
from kenzan.notation import spellings as s
from kenzan.notation.algebra import like, reference_of, replacing
from kenzan.notation.context import Context
from kenzan.notation.errors import Misshapen, Unknown, Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, atom, spell, split, walk
from kenzan.notation.names import Found, candidates, component, is_function
from kenzan.notation.scope import Parameter, Symbol, signature
from kenzan.notation.scripts import bold, is_bracketed
from kenzan.notation.tensor import (
    FunctionCall,
    Reference,
    Tensor,
    column,
    conform,
    known,
    scalar,
    size,
    transpose,
    unify,
)

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

DENSITIES = ("p", "P")
MAX_ORDER = 8


def arguments_of(group: Item) -> tuple[list[Items], list[str]]:
    """The pieces of a bracket, and what separates them."""
    inside = tuple(
        item._replace(text="\\mid") if item.text == "\\|" and not item.args else item for item in group.args[0]
    )
    return _gathered(*split(inside, (",", ";", "\\mid")))


def _gathered(parts: list[Items], separators: list[str]) -> tuple[list[Items], list[str]]:
    """The arguments `a_1, \\dots, a_K` are one vector."""
    at = next((at for at, part in enumerate(parts[1:-1], 1) if spell(part) == "\\dots"), None)
    if at is None or not all(parts):
        return parts, separators
    first, last = at - 1, parts[at + 1]
    while first and parts[first - 1][0].text == last[0].text:
        first -= 1
    rows = tuple(item for part in parts[first : at + 2] for item in (*part, atom("\\\\", last[0])))
    vector = Item("\\begin{matrix}", rows[0].start, last[-1].end, last[-1].end, (rows,))
    return _gathered([*parts[:first], (vector,), *parts[at + 2 :]], separators[:first] + separators[at + 1 :])


def as_argument(context: Context, items: Items) -> Items:
    """As an argument, a bare `p` is the whole family `p_k`."""
    if len(items) != 1 or not items[0].plain or items[0].text in context.locals or candidates(context, items[0]):
        return items
    stack = items[0]._replace(text=bold(items[0].text))
    return (
        (stack,) if any(found.symbol.pattern.base == items[0].text for found in candidates(context, stack)) else items
    )


def named_value(parser: Parser, item: Item, found: list[Found]) -> Tensor:
    """Reads the name `item`, which the parser has passed, and its arguments."""
    chosen, group = found[0], parser.peek()
    group = group if group and group.text in PARENTHESES else None
    arguments = None
    if is_function(chosen.symbol):
        chosen, arguments = _choose(parser, item, found, group)
    elif group and group.text == "(" and _only_annotates(parser, chosen, group):
        arguments = ()
    parser.context.use(chosen.symbol)
    exponent, primes = chosen.match.exponent, chosen.match.primes
    if is_function(chosen.symbol):
        if is_bracketed(exponent) and (order := constant(parser.read(exponent[:1]).value)) is not None:
            exponent, primes = exponent[1:], primes + int(order)
        if spell(exponent) == "-1" and arguments is not None and not chosen.symbol.quantity.rank:
            raise Unreadable(f"`{spell((item,))}` may be an inverse function or a reciprocal", item.span)
        value = _call(parser, item, chosen, arguments, primes)
    else:
        value = _member(chosen)
        value = transpose(value) if primes % 2 else value
    if len(chosen.match.components) == 2 and exponent and _raises_the_matrix(parser, item, value):
        value, exponent = parser.raised(value, exponent, item), ()
    if chosen.match.components:
        value = component(parser, value, chosen.match.components, item)
    value = parser.raised(value, exponent, item)
    return value if arguments is None else parser.scripted(value, parser.take())


def _raises_the_matrix(parser: Parser, item: Item, matrix: Tensor) -> bool:
    """`A^{-1}_{ij}` may be an entry of the inverse; the script that is typed first is likelier to come first."""
    if parser.transposes(item.sup):
        return True
    first = item.sup[0].start < item.sub[0].start
    if not same(size(matrix.rows), size(matrix.columns)) or not (first or spell(item.sup) == "-1"):
        return False
    options = {"as an entry of the power": True, "as a power of the entry": False}
    return parser.context.choose((item,), options if first else dict(reversed(options.items())))


def _member(found: Found, entry: Callable[[tuple[Expr, ...]], Expr] | None = None) -> Tensor:
    value = Reference(found.symbol.quantity, found.slots).tensor(entry)
    return transpose(value) if found.symbol.is_row else value


def _only_annotates(parser: Parser, found: Found, group: Item) -> bool:
    """Whether the bracket of `E(w)` only recalls what an `E` without arguments was defined from."""
    parts, separators = arguments_of(group)
    if not all(len(part) == 1 and s.is_name(part[0].text) and not part[0].args for part in parts):
        if separators:
            raise _no_function(found.symbol, group)
        return False
    references = [parser.read(part).reference for part in parts]
    quantity = found.symbol.quantity
    sources = inputs(quantity.domain) if isinstance(quantity.domain, Defined) else frozenset()
    if all(reference and reference.quantity in sources for reference in references):
        return parser.context.choose((group,), {"as an argument": True, "as a factor": False}) or bool(separators)
    if separators:
        raise _no_function(found.symbol, group)
    if not parts[0][0].sup and group.plain and group.start - parser.items[parser.at - 1].end < 1:
        parser.context.doubts.append(
            f"`{found.symbol.name}` is no function, so `{spell((group,))}` was read as a factor"
        )
    return False


def _no_function(symbol: Symbol, group: Item) -> Unknown:
    return Unknown(f"`{symbol.name}` is not declared as a function of `{spell(group.args[0])}`", group.span)


def _holds_bare(item: Item, items: Items) -> bool:
    """Whether the function's own name stands in `items` with no bracket after it, as in σ(1 - σ)."""
    for inside in (items, *[part for inner in walk(items) for part in inner.args]):
        for at, inner in enumerate(inside):
            called = inside[at + 1 : at + 2] and inside[at + 1].text in PARENTHESES
            if inner.text == item.text and len(inner.sub) == len(item.sub) and not called:
                return True
    return False


def _choose(
    parser: Parser, item: Item, found: list[Found], group: Item | None
) -> tuple[Found, tuple[Tensor, ...] | None]:
    """The definition that is meant, and its arguments; None for a bare name."""
    if group is None or (found[0].symbol.parameters and _holds_bare(item, group.args[0])):
        return _only(item, found), None
    parts, separators = arguments_of(group)
    written = (*map(spell, parts), *separators)
    for entry in found:
        if signature(entry.symbol) == written:
            return entry, tuple(_own(parser, parameter) for parameter in entry.symbol.parameters)
    labels = {spell(p.items): p.value for entry in found for p in entry.symbol.parameters if p.label}
    arguments = tuple(labels.get(spell(part)) or parser.read(as_argument(parser.context, part)) for part in parts)
    fitting = [entry for entry in found if _fits(entry.symbol, arguments, separators) and _named(entry.symbol, parts)]
    if len(fitting) > 1:
        shared = [sum(map(_same_family, arguments, entry.symbol.parameters)) for entry in fitting]
        fitting = [entry for entry, count in zip(fitting, shared, strict=True) if count == max(shared)]
    if fitting and group.text != "(" and not separators and found[0].symbol.parameters:
        fitting = parser.context.choose((item, group), {"as a call": fitting, "as a product": []})
        return (_only(item, fitting), arguments) if fitting else (_only(item, found), None)
    if fitting:
        chosen = _only(item, fitting)
        own = chosen.symbol.parameters[0].items if chosen.symbol.parameters else parts[0]
        if item.text in DENSITIES and arguments[0].reference and parts[0][0].text != own[0].text:
            parser.context.doubts.append(f"`{spell((item, group.bare))}` may be another density than the one defined")
        return chosen, arguments
    if separators or len(found) > 1 or item.text in DENSITIES or labels:
        raise Unknown(f"no definition of `{spell((item, group.bare))}` fits these arguments", group.span)
    symbol = found[0].symbol
    if arguments[0].is_vector and not symbol.quantity.rank and _fits(symbol, (scalar(ONE),), []):
        readings = {"as a product": None} if symbol.parameters else {}
        return found[0], parser.context.choose((item, group), {**readings, "entry by entry": arguments})
    if not symbol.parameters:
        raise Misshapen(f"`{symbol.name}` does not take an argument that is {arguments[0].shape}", group.span)
    if len(parts[0]) == 1 and len(symbol.parameters) > 1:
        raise Unknown(f"`{symbol.name}` takes {len(symbol.parameters)} arguments", group.span)
    return found[0], None


def _named(symbol: Symbol, parts: list[Items]) -> bool:
    """Labels must be the same. And `p(y \\mid x)` is another density than `p(x \\mid y)`."""
    own, written = [spell(parameter.items) for parameter in symbol.parameters], list(map(spell, parts))
    moved = symbol.pattern.base in DENSITIES and written[0] in own[1:]
    return not moved and all(a == b or not p.label for a, b, p in zip(own, written, symbol.parameters, strict=False))


def _only(item: Item, found: list[Found]) -> Found:
    if len(found) > 1:
        raise Unreadable(f"`{spell((item,))}` has several definitions that would fit here", item.span)
    return found[0]


def _same_family(argument: Tensor, parameter: Parameter) -> bool:
    return bool(argument.reference and argument.reference.quantity is parameter.target.quantity)


def _own(parser: Parser, parameter: Parameter) -> Tensor:
    """What the name of a parameter means here: it may have been declared anew, or be an integration variable."""
    try:
        value = parameter.value if parameter.label else parser.read(as_argument(parser.context, parameter.items))
    except Unknown:
        return parameter.value
    return value if conform(value, parameter.value) else parameter.value


def _fits(symbol: Symbol, arguments: tuple[Tensor, ...], separators: list[str]) -> bool:
    if isinstance(domain := symbol.quantity.domain, Function):
        shapes = [(*map(length, axes), ONE, ONE)[:2] for axes in domain.arguments]
        arguments = tuple(map(column, arguments))
    elif [text == "\\mid" for text in separators] == [text == "\\mid" for text in symbol.separators]:
        shapes = [(known(p.value.rows), known(p.value.columns)) for p in symbol.parameters]  # type: ignore[misc]
    else:
        return False
    return len(shapes) == len(arguments) and all(
        value.fills or (unify(value.rows, rows) and unify(value.columns, columns))
        for value, (rows, columns) in zip(arguments, shapes, strict=True)
    )


def _call(parser: Parser, item: Item, found: Found, arguments: tuple[Tensor, ...] | None, primes: int) -> Tensor:
    symbol = found.symbol
    if arguments is None:
        if not symbol.parameters:
            raise Unreadable(f"the function `{symbol.name}` needs its arguments", item.span)
        arguments = tuple(_own(parser, parameter) for parameter in symbol.parameters)
    names = tuple(spell(parameter.items) for parameter in symbol.parameters)

    def again(arguments: tuple[Tensor, ...]) -> Tensor:
        value = derivative_at(lambda at: _apply(found, (at, *arguments[1:])), arguments, primes)
        return replace(value, call=FunctionCall(names, arguments, again))

    if len(arguments) == 1 and arguments[0].is_vector and _fits(symbol, (scalar(ONE),), []):
        return arguments[0].map(lambda entry: again((scalar(entry),)).value)
    return again(arguments)


def derivative_at(function: Callable[[Tensor], Tensor], arguments: tuple[Tensor, ...], order: int) -> Tensor:
    """The function, or with primes its derivative, at the first argument."""
    if not order:
        return function(arguments[0])
    if len(arguments) != 1 or not arguments[0].is_scalar or not 0 < order <= MAX_ORDER:
        raise Unreadable(f"a prime needs a function of one scalar, and an order of at most {MAX_ORDER}")
    point = like(arguments[0], "the argument")
    assert point.reference
    by, value = Entry(point.reference.quantity), function(point)
    for _ in range(order):
        value = value.map(lambda entry: Derivative(entry, by))
    return replacing([(point.reference, arguments[0])], value)


def _apply(found: Found, arguments: tuple[Tensor, ...]) -> Tensor:
    symbol = found.symbol
    if isinstance(domain := symbol.quantity.domain, Function):
        shaped = [_filled(value, axes) for value, axes in zip(arguments, domain.arguments, strict=True)]
        return _member(found, lambda at: Apply(symbol.quantity, at, tuple(value.table for value in shaped)))
    carried = []
    for position, place in symbol.carried:
        reference = reference_of(arguments[position])
        if not reference or reference.quantity is not symbol.parameters[position].target.quantity:
            raise Unreadable(
                f"`{symbol.name}` is defined only at members of `{spell(symbol.parameters[position].items)}`"
            )
        carried.append(reference.prefix[place])
    found = found._replace(slots=(*found.slots, *carried))
    slots = {axis.index: at for axis, at in zip(symbol.quantity.axes, found.slots, strict=False)}
    targets = [
        p.target._replace(prefix=tuple(substitute(at, slots) for at in p.target.prefix)) for p in symbol.parameters
    ]
    return replacing(zip(targets, arguments, strict=True), _member(found))


def _filled(value: Tensor, axes: tuple[Axis, ...]) -> Tensor:
    """A plain 0 takes the shape that is asked for."""
    rows, columns = (*map(length, axes), ONE, ONE)[:2]
    return Tensor(rows, columns, value.at) if value.fills else value
