"""From the core language to the normal form."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import reduce

from kenzan.check.symbolic import (
    comparisons,
    domains,
    exponentials,
    functions,
    matrices,
    operators,
    powers,
    signs,
    special,
    sums,
)
from kenzan.check.symbolic.frames import Frame, Place
from kenzan.check.symbolic.indices import Index, fresh, infinity, is_infinite
from kenzan.check.symbolic.poly import (
    NONNEGATIVE,
    NONZERO,
    NULL,
    ONE,
    POSITIVE,
    UNKNOWN,
    Poly,
    add,
    constant,
    multiply,
)
from kenzan.check.symbolic.quantities import Quantities, entry_within
from kenzan.check.symbolic.session import NoRuleError, NoValueError, current, spend
from kenzan.check.symbolic.signs import Fact
from kenzan.check.symbolic.substitution import table
from kenzan.core import expr as core
from kenzan.core.quantity import Quantity
from kenzan.core.walk import free_indices, inputs

# The signs of right - left at which each comparison holds.
SIGNS = {"=": NULL, "!=": NONZERO, "<": POSITIVE, "<=": NONNEGATIVE}


class Translator:
    def __init__(self, sizes: Mapping[Quantity, int]) -> None:
        self.top = Place(Frame(replaced={size: constant(value) for size, value in sizes.items()}), {})
        self.quantities = Quantities(self)

    def value(self, expr: core.Expr, place: Place) -> Poly:
        spend(1)
        match expr:
            case core.Entry(quantity, at):
                return self.quantities.entry(quantity, self.values(at, place), place.frame)
            case core.Index():
                return place.indices[expr]
            case core.Num(number):
                return constant(number)
            case core.Mul() | core.Pow():
                return self._product(self._factors(expr, place))
            case core.Add(terms):
                parts = self.values(terms, place)
                return signs.learned(add(parts), signs.of_sum, parts)
            case core.Const("pi"):
                return special.pi()
            case core.Const("e"):
                return exponentials.exp(ONE)
            case core.Call(name, arguments):
                return functions.FUNCTIONS[name](*self.values(arguments, place))
            case core.Holds():
                return comparisons.indicator(self.comparison(expr, place))
            case core.Apply(function, at, tables):
                given = [self.table(argument, place) for argument in tables]
                return self.quantities.applied(function, self.values(at, place), given, place.frame)
            case core.Inverse(matrix, row, column):
                inverse = self._once("inverse", matrix, place, lambda: self._inverse(matrix, place))
                return entry_within(inverse, self.values((row, column), place))
        return self._once("value", expr, place, lambda: self._compound(expr, place))

    def values(self, exprs: Sequence[core.Expr], place: Place) -> list[Poly]:
        return [self.value(expr, place) for expr in exprs]

    def _compound(self, expr: core.Expr, place: Place) -> Poly:
        match expr:
            case core.Reduce():
                return self._reduce(expr, place)
            case core.Choose():
                return self._choose(expr, place)
            case core.Det(matrix):
                return matrices.determinant(self.table(matrix, place))
            case core.Let(bindings, body):
                return self.value(body, place.replacing({name: self.table(new, place) for name, new in bindings}))
            case core.Derivative():
                return operators.derivative(self, expr, place)
            case core.Integral():
                return operators.integral(self, expr, place)
            case core.Expect():
                return operators.expectation(self, expr, place)
            case core.Limit():
                return operators.limit(self, expr, place)
        raise NoRuleError

    def _once(self, what: str, node: core.Node, place: Place, work: Callable[[], Poly]) -> Poly:
        at = [place.indices[index] for index in free_indices(node)]
        return domains.remembered((what, node, place.frame.deciding(inputs(node)), *at), work)

    def end(self, expr: core.Expr, place: Place) -> Poly:
        """The end of a range, which alone may be infinite."""
        match expr:
            case core.Const("inf"):
                return infinity()
            case core.Mul((core.Num(number), core.Const("inf"))) if number:
                return infinity() * (1 if number > 0 else -1)
        return self.value(expr, place)

    def bind(self, axes: Sequence[core.Axis], place: Place) -> tuple[list[Index], Place]:
        """A new index for each axis."""
        indices = []
        for axis in axes:
            ends = self.end(axis.lo, place), self.end(axis.hi, place)
            if not all(is_infinite(end) or end.is_integer() for end in ends):
                raise NoRuleError
            indices.append(fresh(*ends))
            place = place.at({axis.index: indices[-1].poly})
        return indices, place

    def table(self, node: core.Table, place: Place) -> Poly:
        def work() -> Poly:
            axes, inside = self.bind(node.axes, place)
            return table(axes, sums.tidy(self.value(node.body, inside)))

        return self._once("table", node, place, work)

    def comparison(self, node: core.Holds, place: Place) -> Fact:
        return Fact(self.value(node.right, place) - self.value(node.left, place), SIGNS[node.op])

    def _inverse(self, node: core.Table, place: Place) -> Poly:
        matrix = self.table(node, place)
        domains.require_regular(matrix)
        return matrices.inverse(matrix)

    def _factors(self, expr: core.Expr, place: Place) -> Counter[Poly]:
        """Whole powers are kept apart until equal factors have cancelled."""
        found: Counter[Poly] = Counter()
        if isinstance(expr, core.Mul):
            for part in expr.factors:
                found.update(self._factors(part, place))
        elif not isinstance(expr, core.Pow):
            found[self.value(expr, place)] = 1
        elif (whole := (exponent := self.value(expr.exponent, place)).whole) is None:
            found[functions.power(self.value(expr.base, place), exponent)] = 1
        else:
            for factor, count in self._factors(expr.base, place).items():
                if count * whole < 0:
                    domains.require_nonzero(factor)
                found[factor] = count * whole
        return found

    def _product(self, factors: Counter[Poly]) -> Poly:
        parts = [(factor, count) for factor, count in factors.items() if count]
        product = multiply(powers.power(factor, count) for factor, count in parts)
        if len(product) > 1:
            signs.learn(product, signs.of_product(signs.of_power(signs.at_a_glance(part), k) for part, k in parts))
            for part, _ in parts:
                current().factors.setdefault(part)
        return product

    def _reduce(self, node: core.Reduce, place: Place) -> Poly:
        (index,), inside = self.bind([node.axis], place)
        if (values := index.values()) is not None:
            return _written_out(node.op, [self.value(node.body, place.at({node.axis.index: at})) for at in values])
        body = self.value(node.body, inside)
        match node.op:
            case "sum":
                return sums.signed_total(index, body)
            case "prod":
                return sums.product(index, body)
        return special.greatest(index, body) if node.op == "max" else -special.greatest(index, -body)

    def guards(self, condition: core.Expr, place: Place) -> list[Fact]:
        """What is known where a condition is 1."""
        parts = condition.factors if isinstance(condition, core.Mul) else (condition,)
        return [self.comparison(part, place) for part in parts if isinstance(part, core.Holds)]

    def _choose(self, node: core.Choose, place: Place) -> Poly:
        chosen = sums.tidy(self.value(node.condition, place))
        if chosen.number is not None:
            return self.value(node.then if chosen else node.otherwise, place)
        guards = self.guards(node.condition, place)
        contrary = [
            guard._replace(sign=UNKNOWN ^ guard.sign) for guard in guards if isinstance(node.condition, core.Holds)
        ]
        then = domains.branch(guards, lambda: self.value(node.then, place))
        otherwise = domains.branch(contrary, lambda: self.value(node.otherwise, place))
        return sums.tidy(chosen * domains.extended(then) + (ONE - chosen) * domains.extended(otherwise))


def _written_out(op: str, parts: list[Poly]) -> Poly:
    if op in ("sum", "prod"):
        return signs.learned(add(parts), signs.of_sum, parts) if op == "sum" else multiply(parts)
    if not parts:
        raise NoValueError
    return reduce(functions.FUNCTIONS["max" if op == "max" else "min"], parts)
