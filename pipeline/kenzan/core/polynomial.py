"""Polynomials in sizes and indices, for comparing dimensions and bounds."""

from collections import Counter
from fractions import Fraction

from kenzan.core.build import ONE, add, mul, num, sub
from kenzan.core.expr import Add, Axis, Entry, Expr, Mul, Num
from kenzan.core.quantity import Defined

Monomial = frozenset[tuple[Expr, int]]


def polynomial(expr: Expr) -> dict[Monomial, Fraction]:
    """Whatever is not a sum, a product, a number or a plain definition counts as a variable."""
    match expr:
        case Num(value):
            return {frozenset(): value} if value else {}
        case Entry(quantity, ()) if isinstance(quantity.domain, Defined):
            return polynomial(quantity.domain.body)
        case Add(terms):
            return _collect([item for term in terms for item in polynomial(term).items()])
        case Mul(factors):
            product = polynomial(ONE)
            for factor in map(polynomial, factors):
                product = _collect([(_times(a, b), x * y) for a, x in product.items() for b, y in factor.items()])
            return product
    return {frozenset({(expr, 1)}): Fraction(1)}


def _times(left: Monomial, right: Monomial) -> Monomial:
    return frozenset((Counter(dict(left)) + Counter(dict(right))).items())


def _collect(terms: list[tuple[Monomial, Fraction]]) -> dict[Monomial, Fraction]:
    total: dict[Monomial, Fraction] = {}
    for monomial, coefficient in terms:
        total[monomial] = total.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def same(left: Expr, right: Expr) -> bool:
    return left == right or not polynomial(sub(left, right))


def constant(expr: Expr) -> Fraction | None:
    """The value of an expression in which every variable cancels."""
    terms = polynomial(expr)
    return terms.get(frozenset(), Fraction(0)) if terms.keys() <= {frozenset()} else None


def tidy(expr: Expr) -> Expr:
    """A linear expression with like terms collected; any other comes back as it is."""
    terms = polynomial(expr)
    if any(sum(power for _, power in monomial) > 1 for monomial in terms):
        return expr
    return add(*[mul(num(coefficient), *[base for base, _ in monomial]) for monomial, coefficient in terms.items()])


def length(axis: Axis) -> Expr:
    return axis.hi if axis.lo == ONE else tidy(add(sub(axis.hi, axis.lo), ONE))
