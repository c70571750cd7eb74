"""How an expression depends on the variables of an integral or a mean: not at all, polynomially, or otherwise."""

import math
from collections.abc import Mapping
from typing import TypeAlias

from kenzan.check.numeric.engine.budget import Refused
from kenzan.check.numeric.engine.entries import needs
from kenzan.core.expr import (
    Add,
    Call,
    Choose,
    Derivative,
    Entry,
    Expect,
    Expr,
    Integral,
    Let,
    Mul,
    Node,
    Num,
    Pow,
    Reduce,
    Table,
)
from kenzan.core.quantity import Defined, Eigen, Normal, Quantity
from kenzan.core.walk import children, dependencies, inputs

# The degree of each quantity that has been replaced. Infinity stands for anything but a polynomial.
Degrees: TypeAlias = Mapping[Quantity, float]


def is_itself(quantity: Quantity, value: Table) -> bool:
    """Whether a binding only passes a declared quantity as its own argument."""
    body = value.body
    if type(body) is not Entry or body.quantity is not quantity or isinstance(quantity.domain, Defined | Eigen):
        return False
    return body.at == tuple(axis.index for axis in value.axes)


def inside(node: Let, degrees: Degrees) -> Degrees:
    bound = {name: degree(value.body, degrees) for name, value in node.bindings if not is_itself(name, value)}
    return {**degrees, **bound}


def formula(quantity: Quantity, degrees: Degrees) -> Expr | None:
    """The definition of a quantity, unless it is replaced or recurrent."""
    if isinstance(quantity.domain, Defined) and quantity not in degrees and quantity not in needs(quantity):
        return quantity.domain.body
    return None


def degree(expr: Node, degrees: Degrees) -> float:
    """An upper bound on the degree as a polynomial."""
    if not any(degrees.get(quantity) for quantity in inputs(expr)):
        return 0
    match expr:
        case Entry(quantity, at) if not any(degree(place, degrees) for place in at):
            if body := formula(quantity, degrees):
                return _remembered(quantity, body, degrees)
            return degrees.get(quantity, math.inf if any(map(degrees.get, needs(quantity))) else 0)
        case Add(terms):
            return max(degree(term, degrees) for term in terms)
        case Mul(factors):
            return sum(degree(factor, degrees) for factor in factors)
        case Pow(Pow(base, Num(inner)), Num(outer)) if (inner * outer).denominator == 1:
            return degree(Pow(base, Num(inner * outer)), degrees)
        case Pow(Call("abs", (base,)), Num(exponent)) if exponent % 2 == 0:
            return degree(Pow(base, Num(exponent)), degrees)
        case Pow(base, Num(exponent)) if exponent.denominator == 1 and 0 < exponent < 100:
            return degree(base, degrees) * exponent.numerator
        case Call("ln", (argument,)):
            return _log_degree(argument, degrees)
        case Reduce("sum", axis, body) if not degree(axis, degrees):
            return degree(body, degrees)
        case Choose(condition, then, otherwise) if not degree(condition, degrees):
            return max(degree(then, degrees), degree(otherwise, degrees))
        case Derivative(body):
            return degree(body, degrees)
        case Let(_, body):
            return degree(body, inside(expr, degrees))
        case Integral(variable, lo, hi, body) if not degree(lo, degrees) and not degree(hi, degrees):
            return degree(body, {**degrees, variable: 0})
        case Expect(body):
            return degree(body, with_randoms(randoms(expr), degrees, 0))
    return math.inf if any(degree(child, degrees) for child in children(expr)) else 0


def _remembered(quantity: Quantity, body: Expr, degrees: Degrees) -> float:
    """Chains of definitions that each use the last one twice would otherwise take exponential time."""
    known: dict[frozenset[tuple[Quantity, float]], float] = quantity.__dict__.setdefault("_degrees", {})
    key = frozenset(degrees.items())
    if key not in known:
        known[key] = degree(body, degrees)
    return known[key]


def _log_degree(expr: Expr, degrees: Degrees) -> float:
    if not degree(expr, degrees):
        return 0
    match expr:
        case Call("exp", (exponent,)):
            return degree(exponent, degrees)
        case Mul(factors):
            return max(_log_degree(factor, degrees) for factor in factors)
        case Pow(base, exponent):
            return _log_degree(base, degrees) + degree(exponent, degrees)
        case Reduce("prod", axis, body) if not degree(axis, degrees):
            return _log_degree(body, degrees)
        case Let(_, body):
            return _log_degree(body, inside(expr, degrees))
        case Entry(quantity) if definition := formula(quantity, degrees):
            return _log_degree(definition, degrees)
    return math.inf


def with_randoms(quantities: tuple[Quantity, ...], degrees: Degrees, own: float) -> Degrees:
    """Degrees once each random quantity is its mean plus a multiple of standard noise, whose degree is `own`."""
    found = dict(degrees)
    for quantity in quantities:
        law = quantity.domain
        assert isinstance(law, Normal)
        found[quantity] = math.inf if degree(law.covariance.body, found) else max(own, degree(law.mean.body, found))
    return found


def randoms(node: Expect) -> tuple[Quantity, ...]:
    """The random quantities that a mean is taken over, each after those that its law depends on."""
    known: tuple[Quantity, ...] | None = node.__dict__.get("_randoms")
    if known is None:
        candidates = [item for item in dependencies([node.body]) if isinstance(item.domain, Normal)]
        readers: list[Node] = [node.body]
        found: list[Quantity] = []
        for quantity in reversed(candidates):
            if quantity not in node.given and any(degree(reader, {quantity: 1}) for reader in readers):
                found.append(quantity)
                readers.append(quantity.domain)
        for given in node.given:
            if not set(found).isdisjoint(dependencies([given.domain])):
                raise Refused(
                    f"a mean given {given.name}, of something that {given.name} depends on, needs Bayes' rule"
                )
        known = node.__dict__["_randoms"] = tuple(reversed(found))
    return known
