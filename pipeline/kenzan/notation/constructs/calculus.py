"""Derivatives: Leibniz's, Lagrange's and Newton's."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kenzan.core.build import ONE, div
from kenzan.core.expr import Derivative, Entry, Expr
from kenzan.core.polynomial import constant
from kenzan.core.quantity import Defined, Function, Quantity
from kenzan.core.walk import descendants, free_indices, inputs
from kenzan.notation import algebra
from kenzan.notation.calls import MAX_ORDER, arguments_of
from kenzan.notation.constructs.operands import DIFFERENTIALS, is_derivative, starts_operator
from kenzan.notation.constructs.table import construct
from kenzan.notation.constructs.variables import is_continuous
from kenzan.notation.errors import NoOperand, Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, extent, spell
from kenzan.notation.names import candidates, is_function
from kenzan.notation.tensor import Reference, Tensor, column, transpose

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


def differentiate(value: Tensor, by: Tensor) -> Tensor:
    """That of a scalar has the shape of its variable; that of a vector by a vector has one row per output."""
    if by.inverse_of and by.inverse_of.reference and not free_indices(by.matrix):
        inverse = Reference(Quantity("the inverse", by.matrix.axes, 2, Defined(by.matrix.body))).tensor()
        return differentiate(algebra.replacing([(by.inverse_of.reference, algebra.inverse(inverse))], value), inverse)
    if by.transpose_of and not by.is_scalar:
        if value.is_vector and by.is_vector:
            return differentiate(column(value), by.transpose_of)
        return transpose(differentiate(transpose(value), by.transpose_of))
    reference = by.reference
    if reference is None:
        return _by_expression(value, by)
    if not is_continuous(reference.quantity):
        raise Unreadable(f"`{reference.quantity.name}` takes only whole values, so there is no derivative by it")

    def rate(entry: Expr, i: Expr = ONE, j: Expr = ONE) -> Expr:
        return Derivative(entry, Entry(reference.quantity, reference.indices(i, j)))

    if by.is_scalar:
        return Tensor(value.rows, value.columns, lambda i, j: rate(value.at(i, j)))
    if value.is_scalar:
        return Tensor(by.rows, by.columns, lambda i, j: rate(value.value, i, j), gradient_by=reference)
    if not (value.is_vector and by.is_vector):
        raise Unreadable(f"the derivative of {value.shape} by {by.shape} has more than two axes")
    if value.is_row:
        return Tensor(by.rows, value.columns, lambda i, j: rate(value.at(ONE, j), i))
    return Tensor(value.rows, by.rows, lambda i, j: rate(value.at(i, ONE), j))


def laid_out(parser: Parser, value: Tensor, by: Tensor) -> Tensor:
    """The derivative, which under `gradients rows` is a row for a scalar by a column."""
    row = parser.context.scope.row_gradients and value.is_scalar and by.is_vector and not by.is_row
    return transpose(differentiate(value, by)) if row else differentiate(value, by)


def _by_expression(value: Tensor, by: Tensor) -> Tensor:
    """By a function of one symbol, such as σ², through the chain rule."""
    entries = {part for part in descendants(by.value) if isinstance(part, Entry)} if by.is_scalar else set()
    entries = {entry for entry in entries if is_continuous(entry.quantity)}
    if len(entries) != 1 or any(set(free_indices(entry)) - set(free_indices(by.value)) for entry in entries):
        raise Unreadable("a derivative must be taken by a symbol, or by a function of one symbol")
    (entry,) = entries
    return value.map(lambda part: div(Derivative(part, entry), Derivative(by.value, entry)))


def by_argument(value: Tensor, position: int, take: Callable[[Tensor, Tensor], Tensor]) -> Tensor:
    """The derivative of a called function by one of its arguments, at the value that the call gives it."""
    assert value.call
    arguments = value.call.arguments
    point = algebra.like(column(arguments[position]), "the argument")
    assert point.reference
    moved = value.call.again((*arguments[:position], point, *arguments[position + 1 :]))
    return algebra.replacing([(point.reference, arguments[position])], take(moved, point))


def derive(parser: Parser, value: Tensor, variables: list[Items]) -> Tensor:
    """Differentiates by each variable in turn, the last first."""

    def by_all(value: Tensor, variables: list[Tensor]) -> Tensor:
        for by in reversed(variables):
            mixed = value.gradient_by and by.reference and by.is_vector and value.gradient_by != by.reference
            value = laid_out(parser, value, by)
            if mixed and not value.is_vector:
                layouts = {"with one row for each entry of the inner variable": value, "transposed": transpose(value)}
                value = parser.context.choose(written, layouts)
        return value

    written = tuple(item for items in variables for item in items)
    names = {spell(items) for items in variables}
    if value.call and len(names) == 1 and (name := names.pop()) in value.call.names:
        position = value.call.names.index(name)
        own = parser.read(variables[0]).reference
        # In ∂f(x_0)/∂x the nudge would never reach f: the derivative is meant at x_0.
        if own and own.quantity not in inputs(value.table):
            return by_argument(value, position, lambda moved, point: by_all(moved, [point] * len(variables)))
    return by_all(value, [parser.read(items) for items in variables])


def order_of(parser: Parser, script: Items) -> int:
    order = constant(parser.read(script).value) if script else 1
    if order is None or order.denominator != 1 or not 0 < order <= MAX_ORDER:
        raise Unreadable(f"the order of a derivative must be a number from 1 to {MAX_ORDER}", extent(script))
    return int(order)


def _variables(parser: Parser, top: Item, bottom: Items) -> list[Items]:
    """In `\\partial^2 f / \\partial x^2` the power is an order; in `\\partial f / \\partial \\sigma^2` it is not."""
    cuts = [at for at, item in enumerate(bottom) if item.text in DIFFERENTIALS and (at == 0 or at < len(bottom) - 1)]
    parts = [bottom[start + 1 : end] for start, end in zip(cuts, [*cuts[1:], len(bottom)], strict=True)]
    order = order_of(parser, top.sup)
    if len(parts) == order and all(parts) and not any(bottom[cut].sup for cut in cuts):
        return parts
    variables: list[Items] = []
    for cut, part in zip(cuts, parts, strict=True):
        if bottom[cut].sup:
            variables += [part] * order_of(parser, bottom[cut].sup)
        elif part and part[-1].sup and part[-1].sup[-1].text.isdigit():
            variables += [(*part[:-1], part[-1]._replace(sup=part[-1].sup[:-1]))] * order_of(parser, part[-1].sup[-1:])
        else:
            variables.append(part)
    if len(variables) != order:
        raise Unreadable("the orders above and below this derivative differ", extent(bottom))
    return variables


def _called(parser: Parser, items: Items, variables: list[Items]) -> Items:
    """In `df/dx`, an arbitrary function with no argument is one of `x`."""
    found = candidates(parser.context, items[0]) if len(items) == 1 and len(set(map(spell, variables))) == 1 else []
    if not found or not isinstance(found[0].symbol.quantity.domain, Function):
        return items
    return items[0], items[0].bare._replace(text="(", args=(variables[0],))


def leibniz(parser: Parser, item: Item, top: Items, bottom: Items) -> Tensor:
    variables = _variables(parser, top[0], bottom)
    if len(top) == 1:
        if not item.plain:
            raise Unreadable("a script on a differential operator is not notation that we can check", item.span)
        return derive(parser, operand(parser, tight=False), variables)
    value = parser.read(_called(parser, top[1:], variables))
    following = parser.peek()
    if value.call and len(top) == 2 and following and following.text == "(":
        parts = arguments_of(following)[0]
        if len(parts) == len(value.call.arguments) and (len(parts) > 1 or len(parts[0]) == 1):
            if len(parts) > 1 or parser.context.choose(
                (item, following), {"at that point": True, "as a product": False}
            ):
                targets = [argument.reference for argument in value.call.arguments]
                pairs = [(target, parser.read(part)) for target, part in zip(targets, parts, strict=True) if target]
                return parser.scripted(algebra.replacing(pairs, derive(parser, value, variables)), parser.take())
    return parser.scripted(derive(parser, value, variables), item)


def slashed_derivative(parser: Parser, item: Item) -> Tensor | None:
    """`\\partial E / \\partial w` or `dy/dx`, if that is what starts with `item`."""
    if item.text not in DIFFERENTIALS or (item.text == "d" and "d" in parser.context.scope.symbols):
        return None
    items = parser.items[parser.at : parser.term_end()]
    slash = next((at for at, inner in enumerate(items[:-2]) if inner.text == "/"), None)
    if not slash or items[slash + 1].text != item.text:
        return None
    end = slash + 3
    while item.sup and end + 1 < len(items) and items[end].text == item.text:
        end += 2
    parser.at += end
    return leibniz(parser, item.bare, (item, *items[:slash]), items[slash + 1 : end])


def operand(parser: Parser, tight: bool) -> Tensor:
    """What a differential operator acts on: one factor, or the rest of the term.

    After a fraction the rest of the term is meant, unless a bracket, a product sign or another derivative follows.
    """
    start = parser.at
    first = parser.peek()
    if first is None or not (parser.sees_operand() or parser.sees("-")):
        raise NoOperand("this operator has nothing to act on", extent(parser.items[start - 1 : start]))
    end = parser.term_end()
    if first.text == "-":
        return parser.signed(parser.term)
    value = parser.factor()
    rest = parser.items[parser.at : end]
    if not rest or rest[0].text == "\\rvert":
        return value
    options = {"on the rest of the term": end, "on one factor": parser.at}
    stop = next((at for at, item in enumerate(rest) if _interrupts(parser, item)), None)
    if stop:
        options = {"on the factors before the next operator": parser.at + stop, **options}
    if tight or first.text in PARENTHESES or stop == 0:
        options = {"on one factor": parser.at} | options
    elif stop is None and not starts_operator(first):
        del options["on one factor"]
    # An author who writes a gradient of a call before other factors means the same by it throughout.
    reach = parser.context.choose(parser.items[start - 1 : start if tight and value.call else end], options)
    if reach == parser.at:
        return value
    parser.at = start
    with parser.until(reach):
        return parser.term()


def _interrupts(parser: Parser, item: Item) -> bool:
    operator = item.text in ("\\cdot", "\\times", "\\nabla", "\\rvert") or item.text in parser.context.scope.operators
    return operator or is_derivative(item)


@construct(
    ["\\partial"],
    holds=[
        r"\frac{\partial^2}{\partial x \partial y} x^2 y = 2x",
        r"\partial_x f(x^2) = 2x f'(x^2)",
        r"\frac{\partial \ln \sigma}{\partial \sigma^2} = \frac{1}{2 \sigma^2}",
        r"\frac{\partial \ln |S|}{\partial S^{-1}} = -S",
    ],
    fails=[r"\partial g / \partial \mathbf{u} = 2 A \mathbf{u}"],
    is_operator=True,
)
def partial(parser: Parser, item: Item) -> Tensor | None:
    """A derivative, by any declared or defined quantity."""
    if not item.sub:
        return slashed_derivative(parser, item)
    parts: list[Items] = [(inner,) for inner in item.sub if inner.text != ","]
    order = order_of(parser, item.sup)
    if item.sup and len(parts) not in (1, order):
        raise Unreadable("the order of this derivative is not the number of its variables", item.span)
    return derive(parser, operand(parser, tight=True), parts * order if len(parts) == 1 else parts)


def primed(parser: Parser, value: Tensor, item: Item) -> Tensor:
    """`(x^2)'`, where there is only one variable that it could be by."""
    sources = [q for q in inputs(value.value) if is_continuous(q) and not isinstance(q.domain, Defined | Function)]
    if len(sources) != 1 or sources[0].axes:
        raise Unreadable("it is not clear what this derivative is taken by", item.span)
    for _ in range(item.primes):
        value = differentiate(value, Reference(sources[0]).tensor())
    return value


def dotted(parser: Parser, item: Item) -> Tensor | None:
    """Newton's dots: derivatives by a function's one argument, or by the time that a symbol is defined from."""
    order = {"\\dot": 1, "\\ddot": 2}.get(item.text.partition("{")[0])
    inner = item._replace(text=item.text.partition("{")[2][:-1])
    found = candidates(parser.context, inner) if order else []
    if not order or not found:
        return None
    if is_function(found[0].symbol):
        return parser.known(inner._replace(primes=order))
    time = (item.bare._replace(text="t"),)
    if not isinstance(found[0].symbol.quantity.domain, Defined) or not candidates(parser.context, time[0]):
        return None
    return parser.raised(derive(parser, parser.read((inner._replace(sup=()),)), [time] * order), item.sup, item)
