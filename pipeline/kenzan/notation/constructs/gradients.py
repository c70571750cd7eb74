"""Nabla."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from kenzan.core.build import sum_over
from kenzan.core.quantity import Defined, Function
from kenzan.core.walk import inputs
from kenzan.notation.constructs.calculus import by_argument, derive, differentiate, laid_out, operand, order_of
from kenzan.notation.constructs.table import construct
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, walk
from kenzan.notation.tensor import FunctionCall, Reference, Tensor, lazy_scalar, need_square, size, transpose

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


@construct(
    ["\\nabla"],
    holds=[
        r"\nabla g(\mathbf{v}) = (A + A^T) \mathbf{v}",
        r"\nabla \nabla g = A + A^T",
        r"\nabla_{\mathbf{u}} \cdot (A \mathbf{u}) = \operatorname{Tr} A",
    ],
    fails=[r"\nabla_{\mathbf{u}} \mathbf{v}^T A \mathbf{u} = A \mathbf{v}"],
    is_operator=True,
)
def nabla(parser: Parser, item: Item) -> Tensor:
    """A gradient, a Jacobian, a Hessian, a Laplacian or a divergence."""
    start = parser.at - 1
    divergence = parser.sees("\\cdot") and bool(parser.take())
    if parser.sees("\\times"):
        raise Unreadable("a curl is not supported", item.span)
    first = parser.peek()
    value = operand(parser, tight=not item.sub or bool(first and first.text in (*PARENTHESES, "\\nabla")))
    flipped = parser.transposes(item.sup)
    if value.is_scalar and value.transpose_of:  # The T of ∇f(x)^T belongs to the gradient.
        value, flipped = value.transpose_of, not flipped
    order = 1 if parser.transposes(item.sup) else order_of(parser, item.sup)
    if order > 2:
        raise Unreadable("a power of `\\nabla` above the second is not supported", item.span)
    twice = order == 2
    laplacian = twice and parser.context.choose((item.bare,), {"as a Hessian": False, "as a Laplacian": True})

    def take(value: Tensor, by: Tensor) -> Tensor:
        value = laid_out(parser, differentiate(value, by) if twice else value, by)
        return _trace(value) if laplacian or divergence else value

    if item.sub:
        result = derive(parser, value, [item.sub] * order)
        result = _trace(result) if laplacian or divergence else result
    elif call := value.call:
        shaped = [at for at, argument in enumerate(call.arguments) if not argument.is_scalar]
        positions = shaped or range(len(call.arguments))
        if len(positions) > 1 and call.arguments[positions[0]].is_scalar:
            raise Unreadable("a gradient by several scalars is not supported", item.span, "give `\\nabla` a subscript")
        options = {f"by argument {at + 1}": at for at in reversed(positions)}
        position = parser.context.choose(parser.since(start), options)

        def again(arguments: tuple[Tensor, ...], call: FunctionCall = call) -> Tensor:
            result = by_argument(call.again(arguments), position, take)
            return replace(result, call=call._replace(arguments=arguments, again=again))

        result = again(call.arguments)
    else:
        result = take(value, _implied_variable(parser, value, item, parser.since(start)))
    if not flipped:
        return result
    return replace(transpose(result), call=result.call and result.call._replace(again=lambda a: transpose(again(a))))


def _trace(value: Tensor) -> Tensor:
    need_square(value, "a divergence or a Laplacian")
    return lazy_scalar(lambda: sum_over(size(value.rows), lambda i: value.at(i, i)))


def _implied_variable(parser: Parser, value: Tensor, item: Item, items: Items) -> Tensor:
    """The one vector that the functions in the operand take, or else the one that it depends on."""
    written = {inner.text for inner in walk(items)}
    functions = [symbol for base in sorted(written) for symbol in parser.context.scope.symbols.get(base, ())]
    taken = {parameter.target for symbol in functions for parameter in symbol.parameters if parameter.value.is_vector}
    sources = inputs(value.table)
    vectors = {
        Reference(quantity)
        for quantity in sources
        if len(quantity.axes) == quantity.rank == 1 and not isinstance(quantity.domain, Defined | Function)
    }
    for found in ({target for target in taken if target.quantity in sources}, vectors):
        if len(found) == 1:
            return found.pop().tensor()
    raise Unreadable("it is not clear what this gradient is taken by", item.span, "give `\\nabla` a subscript")
