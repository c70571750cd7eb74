"""An integrand as a sum of terms, each a factor times the exponential of a quadratic."""

import math
from typing import NamedTuple

from kenzan.check.numeric.engine.degrees import Degrees, degree, formula, inside
from kenzan.core.build import ONE, ZERO, add, call, mul, power
from kenzan.core.expr import Add, Axis, Call, Entry, Expr, Index, Let, Mul, Num, Pow, Reduce
from kenzan.core.quantity import Quantity
from kenzan.core.walk import inputs, substitute

MOST_PIECES = 24


class Piece(NamedTuple):
    """The sum along `axes` of `factor * exp(exponent)`."""

    factor: Expr
    exponent: Expr = ZERO
    axes: tuple[Axis, ...] = ()


def pieces(expr: Expr, degrees: Degrees, nudged: frozenset[Quantity]) -> list[Piece]:
    """Definitions are opened, but for the `nudged` ones, whose nudge would be lost."""
    if degree(expr, degrees) < math.inf:
        return [Piece(expr)]
    found = _open(expr, degrees, nudged)
    return found if 0 < len(found) <= MOST_PIECES else [Piece(expr)]


def _open(expr: Expr, degrees: Degrees, nudged: frozenset[Quantity]) -> list[Piece]:
    match expr:
        case Call("exp", (exponent,)):
            terms = exponent.terms if isinstance(exponent, Add) else (exponent,)
            rest = [term for term in terms if degree(term, degrees) > 2]
            return [Piece(call("exp", add(*rest)) if rest else ONE, add(*[term for term in terms if term not in rest]))]
        case Add(terms):
            return [piece for term in terms for piece in pieces(term, degrees, nudged)]
        case Mul(factors):
            return _product([pieces(factor, degrees, nudged) for factor in factors])
        case Pow(base, exponent) if not degree(exponent, degrees):
            return _power(base, exponent, degrees, nudged)
        case Pow(Num(value) as base, exponent) if value > 0 and degree(exponent, degrees) <= 2:
            return [Piece(ONE, mul(exponent, call("ln", base)))]
        case Reduce("sum", axis, body) if not degree(axis, degrees):
            fresh = Axis(Index(axis.index.name), axis.lo, axis.hi)
            parts = pieces(substitute(body, {axis.index: fresh.index}), degrees, nudged)
            return [part._replace(axes=(fresh, *part.axes)) for part in parts]
        case Reduce("prod", axis, body) if not degree(axis, degrees):
            if only := _single(pieces(body, degrees, nudged)):
                return [Piece(Reduce("prod", axis, only.factor), Reduce("sum", axis, only.exponent))]
        case Entry(quantity, at) if quantity not in nudged and (definition := formula(quantity, degrees)):
            values = {axis.index: place for axis, place in zip(quantity.axes, at, strict=True)}
            return pieces(substitute(definition, values), degrees, nudged)
        case Let(bindings, body):
            parts = pieces(body, inside(expr, degrees), nudged)
            if all(inputs(axis).isdisjoint(dict(bindings)) for part in parts for axis in part.axes):
                return [
                    Piece(Let(bindings, factor), exponent if exponent == ZERO else Let(bindings, exponent), axes)
                    for factor, exponent, axes in parts
                ]
    return []


def _single(parts: list[Piece]) -> Piece | None:
    return parts[0] if len(parts) == 1 and not parts[0].axes and parts[0].exponent != ZERO else None


def _product(factors: list[list[Piece]]) -> list[Piece]:
    if math.prod(map(len, factors)) > MOST_PIECES:
        return []
    found = [Piece(ONE)]
    for parts in factors:
        found = [
            Piece(mul(a.factor, b.factor), add(a.exponent, b.exponent), a.axes + b.axes) for a in found for b in parts
        ]
    return found


def _power(base: Expr, exponent: Expr, degrees: Degrees, nudged: frozenset[Quantity]) -> list[Piece]:
    parts = pieces(base, degrees, nudged)
    if only := _single(parts):
        return [Piece(power(only.factor, exponent), mul(exponent, only.exponent))]
    if isinstance(exponent, Num) and exponent.value in (2, 3) and any(part.exponent != ZERO for part in parts):
        return _product([pieces(base, degrees, nudged) for _ in range(exponent.value.numerator)])
    return []
