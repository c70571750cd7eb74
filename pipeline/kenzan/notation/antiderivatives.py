"""An equation between antiderivatives, to the equation between their derivatives."""

from dataclasses import replace

from kenzan.core.build import add, mul
from kenzan.core.claim import Claim
from kenzan.core.expr import Add, Derivative, Entry, Expr, Integral, Let, Mul, Reduce, Table
from kenzan.core.quantity import Quantity
from kenzan.core.walk import inputs, map_children, mentioned
from kenzan.notation.context import Context
from kenzan.notation.errors import Unreadable


def differentiated(context: Context, claim: Claim) -> Claim:
    """An integral with no bounds is an antiderivative where its variable is also free in the step."""
    free = inputs(claim.left) | inputs(claim.right)
    variables = {target for target in context.unbounded.values() if target.quantity in free}
    if not variables:
        return claim
    if len(variables) > 1:
        raise Unreadable("antiderivatives in several variables cannot be compared")
    target = variables.pop()
    x = Entry(target.quantity, target.prefix)
    own = {point for point, variable in context.unbounded.items() if variable == target}
    if not any(target.quantity in inputs(other) and own & set(mentioned(side)) for side, other in _both_ways(claim)):
        return claim
    left, right = (_undone(side, x, own) for side in (claim.left, claim.right))
    if own & {*mentioned(left), *mentioned(right)}:
        left, right = _rate(left, x, own), _rate(right, x, own)
        context.constants.clear()
    return replace(claim, left=left, right=right)


def _both_ways(claim: Claim) -> tuple[tuple[Expr, Expr], ...]:
    return (claim.left, claim.right), (claim.right, claim.left)


def _integrand(integral: Integral, x: Entry) -> Expr:
    return Let(((integral.variable, Table((), x)),), integral.body)


def _undone(expr: Expr, x: Entry, own: set[Quantity]) -> Expr:
    """The derivative of an antiderivative is its integrand."""
    match expr:
        case Derivative(Integral(variable) as integral, by) if by == x and variable in own:
            return _integrand(integral, x)
    return map_children(expr, lambda child: _undone(child, x, own)) if own & set(mentioned(expr)) else expr


def _rate(expr: Expr, x: Entry, own: set[Quantity]) -> Expr:
    if not own & set(mentioned(expr)):
        return Derivative(expr, x)
    match expr:
        case Integral(variable, body=body) if variable in own and not (own - {variable}) & set(mentioned(body)):
            return _integrand(expr, x)
        case Add(terms):
            return add(*[_rate(term, x, own) for term in terms])
        case Reduce("sum", axis, body):
            return Reduce("sum", axis, _rate(body, x, own))
        case Mul(factors):
            moving = [factor for factor in factors if own & set(mentioned(factor)) or x.quantity in inputs(factor)]
            if len(moving) == 1:
                return mul(*[_rate(factor, x, own) if factor is moving[0] else factor for factor in factors])
    raise Unreadable("the constant of an antiderivative matters here", None, "give the integral its bounds")
