"""`symbol := formula`: plain symbols, families, functions, recurrences and operators."""

from dataclasses import replace
from typing import Any, NamedTuple

from kenzan.core.build import HALF, ONE, add, axis_of, delta, num, power
from kenzan.core.expr import Axis, Choose, Entry, Expr, Holds
from kenzan.core.quantity import Defined, Quantity
from kenzan.core.walk import redefine
from kenzan.notation import algebra, names
from kenzan.notation import spellings as s
from kenzan.notation.constructs.operands import starts_operator
from kenzan.notation.context import Context
from kenzan.notation.errors import Misshapen, NoOperand, Unknown, Unreadable, WrongRange
from kenzan.notation.heads import Head, is_head, read_head, read_parameters
from kenzan.notation.items import Item, Items, extent, spell, walk
from kenzan.notation.parser import read
from kenzan.notation.scope import SLOT, Operator, Parameter, Scope, Symbol
from kenzan.notation.scripts import is_bracketed, with_increments
from kenzan.notation.statements import provenance
from kenzan.notation.tensor import Hole, Reference, Tensor, column, conform, known


def _as_head(scope: Scope, items: Items) -> Items:
    return with_increments(items, lambda _: items[0].text not in {*scope.symbols, *scope.operators})


def is_new(scope: Scope, items: Items) -> bool:
    """Whether these items are a lone symbol that means nothing yet, so that a first mention may define it."""
    items = _as_head(scope, items)
    if not is_head(items):
        return False
    item, context = items[0], Context(scope)
    if len(items) == 2 and item.text != "E" and starts_operator(item):
        return False  # In `\ln(z) = …` it is `z` that is new, if anything is.
    label = is_bracketed(item.sup) or spell(item.sup) in ("+", "-")
    power = () if label or spell(item.sup) == "-1" else item.sup
    if power and (item.text in ("e", s.word("e"), "\\pi") or any(inner.text in s.SIGNS for inner in walk(power))):
        return False
    if any(inner.text in s.SIGNS for inner in walk(item.sub + item.sup * label)):
        return item.text not in scope.symbols and not item.sub[1:]
    if item.text == "\\mathbf{e}" and not names.candidates(context, item):
        return True
    try:
        read(context, items)
    except Unknown as error:
        # The unknown must be the symbol itself, or the signature of its bracket, and not one of its arguments.
        return error.span in (item.span, items[-1].span) or not names.candidates(context, item)
    except WrongRange:
        return True
    except Unreadable:
        return False
    # A letter that was only ever an argument is still new. The root of a defined square is not.
    unclaimed = [isinstance(used, Symbol) and used.implicit and not used.needs for used in context.used]
    return len(items) == 1 and bool(unclaimed) and all(unclaimed)


def define(scope: Scope, left: Items, right: Items, guessed: bool = False) -> Scope:
    if not right:
        raise Unreadable("this definition has no right side", extent(left))
    left = _as_head(scope, left)
    written = f"{spell(left)} := {spell(right)}"

    def origin(context: Context) -> dict[str, Any]:
        return provenance(context, written, extent(left), lambda later: define(later, left, right, guessed), guessed)

    if is_head(left) and spell(left[0].sup) == "-1":
        inverse = Item("(", right[0].start, right[-1].end, right[-1].end, (right,), sup=left[0].sup)
        return define(scope, (left[0]._replace(sup=()), *left[1:]), (inverse,), guessed)
    try:
        context, symbol = _symbol(scope, left, right, private=True)
    except _Unbound:
        if len(left) == 1:
            raise
        context, symbol = _symbol(scope, left, right, private=False)
    except NoOperand as error:
        if len(left) > 1 or not left[0].plain or "operator" not in error.message:
            raise
        name = left[0].text
        return scope.with_operator(Operator(name=name, body=right, **origin(Context(scope))))
    symbol = replace(symbol, **origin(context))
    scope = context.scope.with_symbol(symbol)
    return _with_root(scope, symbol, left[0]) if spell(left[0].sup) == "2" else scope


class _Unbound(Unreadable):
    """An index on the right of a definition that its left side does not have."""

    code = "index"


def _symbol(scope: Scope, left: Items, right: Items, private: bool) -> tuple[Context, Symbol]:
    context = Context(scope)
    head = read_head(context, left)
    with context.binding(head.indices):
        parameters, locals_ = read_parameters(context, head, private)
        carried_axes = list(context.free.values())
        carried = [_carrier(parameters, axis) for axis in carried_axes]
        recurrence = _recurrence(context, head, parameters, right)
        with context.binding(values=locals_):
            value = read(context, right)
        if recurrence:
            quantity = _close_recurrence(context, head, recurrence, value)
        else:
            _shape_like_its_letter(context, left[0], value)
            table = column(value).table
            axes = (*head.axes, *carried_axes, *table.axes)
            quantity = Quantity(head.name, axes, len(table.axes), Defined(table.body))
    if unbound := [name for name, axis in context.free.items() if axis not in carried_axes]:
        place = next(
            item.span for item in (*walk(right), *left) if spell((item._replace(sup=()),)) == unbound[0] or item in left
        )
        hint = f"sum over `{unbound[0]}`, or make it a subscript of `{head.name}`"
        raise _Unbound(f"the index `{unbound[0]}` is on the right of this definition but not on its left", place, hint)
    if context.orders:
        raise Unreadable("a term of O() cannot define anything", extent(right))
    symbol = Symbol(
        name=head.name,
        pattern=head.pattern,
        quantity=quantity,
        is_row=value.is_row,
        parameters=parameters,
        separators=head.separators,
        carried=tuple(carried),
    )
    return context, symbol


def _carrier(parameters: tuple[Parameter, ...], axis: Axis) -> tuple[int, int]:
    """The argument that has this index as a subscript, and its place there."""
    for at, parameter in enumerate(parameters):
        if axis.index in parameter.target.prefix:
            return at, parameter.target.prefix.index(axis.index)
    raise Unreadable(f"the index `{axis.index.name}` must stand alone in the subscript of an argument")


def _shape_like_its_letter(context: Context, name: Item, value: Tensor) -> None:
    """In `\\mathbf{w}_0 := \\mathbf{0}` the zero has the shape of `\\mathbf{w}`."""
    if isinstance(known(value.rows), Hole) and names.candidates(context, name.bare):
        conform(value, read(context, (name.bare,)))
    if isinstance(known(value.rows), Hole):
        context.doubts.append(f"nothing says what shape `{spell((name,))}` has")


def _with_root(scope: Scope, square: Symbol, item: Item) -> Scope:
    """Defining `\\sigma^2` also gives `\\sigma` a meaning: its positive root."""
    if square.quantity.rank:
        return scope
    axes, name = square.quantity.axes, spell((item._replace(sup=()),))
    body = power(Entry(square.quantity, tuple(axis.index for axis in axes)), HALF)
    root = replace(
        square,
        name=name,
        pattern=square.pattern._replace(sup=()),
        quantity=Quantity(name, axes, 0, Defined(body)),
        needs=(square,),
        redo=None,
        doubts=(f"`{name}` was taken to be the positive root of `{square.name}`",),
        implicit=True,
    )
    return scope.with_symbol(root)


class _Recurrence(NamedTuple):
    """A family that is being defined from its own earlier members, and its first members by the value of one slot."""

    symbol: Symbol
    slot: int
    starts: dict[int, Symbol]


def _starts(scope: Scope, head: Head) -> tuple[int, dict[int, Symbol]]:
    """The symbols that are written like the head, but with a number in one of its slots."""
    own = head.pattern.sub + head.pattern.sup
    slots = [at for at, text in enumerate(own) if text == SLOT]
    found: dict[int, dict[int, Symbol]] = {}
    for symbol in scope.symbols.get(head.pattern.base, ()):
        other = symbol.pattern.sub + symbol.pattern.sup
        alike = len(other) == len(own) and len(symbol.pattern.sub) == len(head.pattern.sub)
        differ = [at for at, pair in enumerate(zip(own, other, strict=False)) if pair[0] != pair[1]]
        if alike and len(differ) == 1 and differ[0] in slots and other[differ[0]].isdigit():
            found.setdefault(slots.index(differ[0]), {})[int(other[differ[0]])] = symbol
    return next(iter(found.items()), (0, {}))


def _recurrence(context: Context, head: Head, parameters: tuple[Parameter, ...], right: Items) -> _Recurrence | None:
    """If the right side uses the family itself, puts it in scope: like its first member, or by cases a scalar."""
    slot, starts = _starts(context.scope, head)
    shifted = (
        item.text == head.pattern.base and any(inner.text == "-" for inner in walk(item.sub + item.sup))
        for item in walk(right)
    )
    mentions = any(item.text == head.pattern.base for item in walk(right))
    if (
        mentions
        and not starts
        and right[0].text in ("\\begin{cases}", "\\begin{dcases}")
        and (parameters or any(shifted))
    ):
        # Until it has its body, it must still be seen to depend on its arguments.
        domain = Defined(add(*[parameter.value.table.body for parameter in parameters if parameter.value.is_scalar]))
        quantity = Quantity(head.name, tuple(head.axes), 0, domain)
        symbol = Symbol(
            name=head.name, pattern=head.pattern, quantity=quantity, parameters=parameters, separators=head.separators
        )
        context.scope = context.scope.with_symbol(symbol)
        return _Recurrence(symbol, 0, {})
    if not starts or not any(shifted):
        return None
    first = starts[min(starts)]
    axes = tuple(axis_of(axis.hi) for axis in first.quantity.axes[len(first.slots) :])
    quantity = Quantity(head.name, (*head.axes, *axes), len(axes), algebra.REAL)
    symbol = Symbol(name=head.name, pattern=head.pattern, quantity=quantity, is_row=first.is_row)
    context.scope = context.scope.with_symbol(symbol)
    return _Recurrence(symbol, slot, starts)


def _close_recurrence(context: Context, head: Head, recurrence: _Recurrence, value: Tensor) -> Quantity:
    draft, quantity = recurrence.symbol, recurrence.symbol.quantity
    slots = tuple(axis.index for axis in head.axes)
    if not conform(column(value), Reference(quantity, slots).tensor()):
        raise Misshapen(f"each step of this recurrence is {value.shape}, but its first member is not")
    context.used.pop(draft, None)
    if not recurrence.starts:
        redefine(quantity, value.value)
        return quantity
    row, col = (*[axis.index for axis in quantity.axes[len(slots) :]], ONE, ONE)[:2]
    counter, others = slots[recurrence.slot], slots[: recurrence.slot] + slots[recurrence.slot + 1 :]
    start: Expr = algebra.NO_VALUE
    for number, symbol in recurrence.starts.items():
        context.use(symbol)
        start = Choose(delta(counter, num(number)), Reference(symbol.quantity, others).tensor().at(row, col), start)
    body = Choose(Holds("<=", counter, num(max(recurrence.starts))), start, column(value).at(row, col))
    redefine(quantity, body)
    return quantity
