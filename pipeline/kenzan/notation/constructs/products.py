"""Fractions, roots, powers and the products that have a sign of their own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kenzan.core.build import HALF, MINUS_ONE, ONE, TWO, add, call, delta, div, mul, num, power, sub, sum_over
from kenzan.core.expr import Expr, Num, Pow
from kenzan.core.polynomial import constant
from kenzan.notation import algebra
from kenzan.notation.constructs import calculus
from kenzan.notation.constructs.operands import is_derivative
from kenzan.notation.constructs.table import construct
from kenzan.notation.constructs.variables import is_continuous
from kenzan.notation.errors import Misshapen, Unreadable
from kenzan.notation.items import Item, extent
from kenzan.notation.names import candidates
from kenzan.notation.tensor import Tensor, column, conform, entrywise, known, need_scalar, refused, scalar, size, times

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


def reciprocal(value: Tensor) -> Tensor:
    need_scalar(value, "a denominator")
    return algebra.inverse(value)


def scalar_power(base: Tensor, exponent: Expr) -> Tensor:
    def raise_to(value: Expr) -> Expr:
        # The square of a norm is the sum under its root.
        if isinstance(value, Pow) and value.exponent == HALF and exponent == TWO and base.is_norm:
            return value.base
        return power(value, exponent)

    return Tensor(ONE, ONE, lambda i, j: raise_to(base.value))


@construct(["\\frac"], holds=[r"\frac{x}{a} a = x", r"x/a = \frac{1}{a} x"], fails=[r"\frac{a}{b} = \frac{b}{a}"])
def fraction(parser: Parser, item: Item) -> Tensor:
    """A quotient, or a derivative if both parts start with a differential."""
    if is_derivative(item):
        factors = [found.symbol.quantity for found in candidates(parser.context, item.args[1][0])]
        if any(is_continuous(factor) for factor in factors):
            parser.context.doubts.append("`d` is declared, so this derivative may be a quotient")
        return calculus.leibniz(parser, item, *item.args)
    top, bottom = map(parser.read, item.args)
    if top.is_vector and bottom.is_vector and conform(top, bottom):
        parser.context.doubts.append("one vector over another was divided entry by entry")
        return parser.scripted(entrywise(div, top, bottom), item)
    try:
        return parser.scripted(times(top, reciprocal(bottom)), item)
    except Misshapen as error:
        error.span = error.span or extent(item.args[1])
        raise


@construct(["\\sqrt"], holds=[r"\sqrt{x^2} = |x|", r"\sqrt[3]{x^3} = x"], fails=[r"\sqrt{x^2} = x"])
def root(parser: Parser, item: Item) -> Tensor:
    """A root; that of a vector is taken entry by entry."""
    value = parser.read(item.args[-1])
    degree = need_scalar(parser.read(item.args[0]), "the degree of a root") if len(item.args) == 2 else TWO
    exponent = power(degree, MINUS_ONE)
    if not (value.is_scalar or value.is_vector):
        return parser.scripted(algebra.matrix_power(value, exponent), item)
    if isinstance(degree, Num) and degree.value % 2 == 1:
        return parser.scripted(value.map(lambda x: mul(call("sign", x), power(call("abs", x), exponent))), item)
    return parser.scripted(value.map(lambda x: power(x, exponent)), item)


@construct(["\\binom"], holds=[r"\binom{n+2}{2} = \frac{(n+2)!}{2 \, n!}"], fails=[r"\binom{n+2}{2} = (n+2)(n+1)"])
def binomial(parser: Parser, item: Item) -> Tensor:
    """A binomial coefficient."""
    if any(inner.text == "," for inner in item.args[1]):
        raise Unreadable("a multinomial coefficient is not supported", item.span)
    parts = [need_scalar(parser.read(part), "each part of a binomial coefficient") for part in item.args]
    return parser.scripted(scalar(call("binom", *parts)), item)


def join(parser: Parser, left: Tensor, sign: Item, right: Tensor) -> Tensor:
    """`left` and `right` with a product sign between them."""
    if not sign.plain:
        raise Unreadable("a product sign with a script is not notation that we can check", sign.span)
    if sign.text == "\\otimes":
        return _kronecker(left, right)
    if sign.text == "\\bmod":
        whole, modulus = need_scalar(left, "what is divided"), need_scalar(right, "a modulus")
        if any(item.text in ("+", "-") for item in parser.items):
            parser.context.doubts.append("`\\bmod` was taken to reach over one term only")
        return scalar(sub(whole, mul(modulus, call("floor", div(whole, modulus)))))
    if sign.text == "\\circ" and (left.is_scalar or right.is_scalar):
        raise Unreadable("composition of functions is not supported", sign.span)
    if left.is_scalar or right.is_scalar:
        return times(left, right)
    if sign.text in ("\\odot", "\\circ"):
        if not conform(left, right):
            raise Misshapen(f"an entrywise product needs equal shapes, but these are {left.shape} and {right.shape}")
        return entrywise(mul, left, right)
    if left.is_vector and right.is_vector and left.is_row == right.is_row:
        if sign.text == "\\cdot":
            return algebra.dot(left, right)
        if sign.text == "\\times" and conform(left, right) and known(column(left).rows) == num(3):
            return _cross(column(left), column(right))
        return refused(left, f"`{sign.text}` between these vectors has no one meaning")
    return times(left, right)


def _cross(left: Tensor, right: Tensor) -> Tensor:
    def part(i: int) -> Expr:
        j, k = num(i % 3 + 1), num((i + 1) % 3 + 1)
        return sub(mul(left.at(j, ONE), right.at(k, ONE)), mul(left.at(k, ONE), right.at(j, ONE)))

    return Tensor(num(3), ONE, lambda i, j: add(*[mul(delta(i, num(at)), part(at)) for at in (1, 2, 3)]))


def _kronecker(left: Tensor, right: Tensor) -> Tensor:
    def over(outer: Expr, inner: Expr, at: Expr, body: Callable[[Expr, Expr], Expr]) -> Expr:
        if constant(outer) == 1 or constant(inner) == 1:
            return body(ONE, at) if constant(outer) == 1 else body(at, ONE)
        return sum_over(
            outer, lambda p: sum_over(inner, lambda q: mul(algebra.flat_place(at, p, q, inner), body(p, q)))
        )

    rows, columns = (size(left.rows), size(right.rows)), (size(left.columns), size(right.columns))
    return Tensor(
        mul(*rows),
        mul(*columns),
        lambda i, j: over(*rows, i, lambda p, q: over(*columns, j, lambda r, t: mul(left.at(p, r), right.at(q, t)))),
    )
