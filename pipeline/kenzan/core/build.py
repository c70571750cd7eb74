"""Constructors that keep expressions flat. They never cancel anything that might have no value."""

from collections.abc import Callable
from fractions import Fraction

from kenzan.core.expr import Add, Axis, Call, Const, Expr, FunctionName, Holds, Index, Mul, Num, Pow, Reduce


def num(value: int | Fraction) -> Num:
    return Num(Fraction(value))


ZERO, ONE, TWO, MINUS_ONE, HALF = num(0), num(1), num(2), num(-1), num(Fraction(1, 2))
PI, E, INF = Const("pi"), Const("e"), Const("inf")


def add(*terms: Expr) -> Expr:
    flat = [part for term in terms for part in (term.terms if isinstance(term, Add) else (term,))]
    rest = [term for term in flat if not isinstance(term, Num)]
    if len(rest) < len(flat):
        number = sum(term.value for term in flat if isinstance(term, Num))
        rest += [num(number)] if number else []
    return Add(tuple(rest)) if len(rest) > 1 else rest[0] if rest else ZERO


def mul(*factors: Expr) -> Expr:
    number: Fraction | int = 1
    rest: list[Expr] = []
    for factor in factors:
        for part in factor.factors if isinstance(factor, Mul) else (factor,):
            if isinstance(part, Num):
                number *= part.value
            else:
                rest.append(part)
    if number != 1:
        rest.insert(0, num(number))
    return Mul(tuple(rest)) if len(rest) > 1 else rest[0] if rest else ONE


def power(base: Expr, exponent: Expr) -> Expr:
    if exponent == ONE:
        return base
    if base == E:
        return call("exp", exponent)
    if isinstance(base, Num) and base.value and exponent == MINUS_ONE:
        return num(1 / base.value)
    return Pow(base, exponent)


def neg(value: Expr) -> Expr:
    return mul(MINUS_ONE, value)


def sub(left: Expr, right: Expr) -> Expr:
    return add(left, neg(right))


def div(top: Expr, bottom: Expr) -> Expr:
    return mul(top, power(bottom, MINUS_ONE))


def call(name: FunctionName, *args: Expr) -> Expr:
    return Call(name, args)


def delta(left: Expr, right: Expr) -> Expr:
    return Holds("=", left, right)


def axis_of(size: Expr, name: str = "") -> Axis:
    """A new axis from 1 to `size`."""
    return Axis(Index(name), ONE, size)


def sum_over(size: Expr, body: Callable[[Expr], Expr]) -> Expr:
    if size == ONE:
        return body(ONE)
    axis = axis_of(size)
    return Reduce("sum", axis, body(axis.index))
