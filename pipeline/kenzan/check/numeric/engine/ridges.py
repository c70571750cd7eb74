"""A function of many variables is often hard in only one or two directions, as σ(wᵀx) is along w."""

import math
from collections.abc import Callable

import numpy as np

from kenzan.check.numeric.engine.degrees import Degrees, degree, formula, inside
from kenzan.check.numeric.engine.dual import Array, Value, along, primal, spread
from kenzan.check.numeric.engine.machine import Machine
from kenzan.check.numeric.engine.matrices import orthonormal, transpose
from kenzan.core.build import sub
from kenzan.core.expr import (
    Add,
    Apply,
    Call,
    Choose,
    Derivative,
    Entry,
    Expr,
    Holds,
    Let,
    Mul,
    Node,
    Num,
    Pow,
    Reduce,
    Table,
)
from kenzan.core.walk import binders, children, free_indices, substitute


class Tangled(Exception):
    """The hard part of an expression is not a function of a few linear forms."""


def ridge_basis(
    machine: Machine,
    factor: Expr,
    degrees: Degrees,
    field: Callable[[Expr], Callable[[Value, int], Value]],
    size: int,
    depth: int,
) -> tuple[Array, int, int] | None:
    """Orthonormal columns, how many of the first are hard, and the degree of `factor` along the others."""
    forms: list[Expr] = []
    try:
        order = _collect(factor, degrees, forms)
    except Tangled:
        return None
    probes = along(machine.arithmetic.array(np.eye(size, size + 1)), depth)
    rows = []
    for form in dict.fromkeys(forms):
        values = primal(spread(field(form)(probes, depth + 1), (size + 1,), depth))
        rows.append((values[:-1] - values[-1]).astype(float))
    if not rows:
        return None
    slopes = np.moveaxis(np.stack(np.broadcast_arrays(*rows)), (0, 1), (-2, -1))
    slopes = np.nan_to_num(slopes / np.linalg.norm(slopes, axis=-1, keepdims=True), posinf=0, neginf=0)
    _, strengths, directions = np.linalg.svd(slopes)
    hard = max(int((strengths > 1e-10).sum(-1).max()), 1)
    if hard == size:
        return None
    basis = machine.arithmetic.array(np.moveaxis(directions, (-2, -1), (0, 1)))
    return transpose(orthonormal(machine, basis)), hard, int(order)


def _collect(expr: Node, degrees: Degrees, forms: list[Expr], hard: bool = False) -> float:
    """Add the linear forms under anything but a polynomial to `forms`, and give the degree while those stay fixed."""
    order = degree(expr, degrees)
    if not order or (order < math.inf and not hard):
        return order
    if order == 1 and isinstance(expr, Expr):
        forms.append(expr)
        return 0
    match expr:
        case Add(terms):
            return max([_collect(term, degrees, forms, hard) for term in terms])
        case Mul(factors):
            return sum(_collect(factor, degrees, forms, hard) for factor in factors)
        case Pow(base, Num(exponent)) if exponent.denominator == 1 and exponent > 0:
            return _collect(base, degrees, forms, hard) * exponent.numerator
        case Call("max" | "min", (a, b)) if max(degree(a, degrees), degree(b, degrees)) == 1 and not hard:
            forms.append(sub(a, b))
            return 1
        case Holds(_, a, b):
            return _collect(sub(a, b), degrees, forms, True)
        case Entry(quantity, at):
            definition = formula(quantity, degrees)
            if definition is None:
                raise Tangled
            values = {axis.index: place for axis, place in zip(quantity.axes, at, strict=True)}
            return _collect(substitute(definition, values), degrees, forms, hard)
        case Let(bindings, body):
            found: list[Expr] = []
            order = _collect(body, inside(expr, degrees), found, hard)
            forms += [Let(bindings, form) for form in found]
            return order
        case Derivative(body):
            return _collect(body, degrees, forms, hard)
        case Reduce("sum", _, body):
            return _closed(expr, [body], degrees, forms, hard)
    if not isinstance(expr, Table | Reduce | Call | Pow | Apply | Choose):
        raise Tangled
    return _closed(expr, children(expr), degrees, forms, True)


def _closed(expr: Node, parts: list[Node], degrees: Degrees, forms: list[Expr], hard: bool) -> float:
    found: list[Expr] = []
    order = max([_collect(part, degrees, found, hard) for part in parts])
    if any(axis.index in free_indices(form) for axis in binders(expr) for form in found):
        raise Tangled
    forms += found
    return order
