"""Core expressions as plain text, with every sum, index and bracket written out."""

from collections.abc import Iterator
from itertools import count

from kenzan.core import expr as e
from kenzan.core.claim import Claim
from kenzan.core.quantity import Quantity

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_RELATIONS = {
    "!=": "{} ≠ {}",
    "<=": "{} ≤ {}",
    "offset": "{} = {} + a constant",
    "proportional": "{} = {} × a positive constant",
    "order": "{} = {} + O({remainder})",
    "asymptotic": "{} = {} + less than each term that is kept",
    "rounds": "{} = {} ± {remainder}",
}


class Writer:
    """Indices that the author did not write, such as those of a matrix product, are called i1, i2, …"""

    def __init__(self) -> None:
        self.names: dict[e.Index, str] = {}
        self.numbers = count(1)

    def claim(self, claim: Claim) -> Iterator[str]:
        ranges = ", ".join(map(self.axis, claim.free + claim.axes))
        remainder = self.text(claim.remainder) if claim.remainder else ""
        form = _RELATIONS.get(claim.relation, f"{{}} {claim.relation} {{}}")
        yield form.format(self.text(claim.left), self.text(claim.right), remainder=remainder)
        if ranges:
            yield f"for all {ranges}" + f" where {self.text(claim.where)}" * (not isinstance(claim.where, e.Num))
        if claim.vary:
            yield f"with respect to {', '.join(map(self.text, claim.vary))}"
        if claim.limit:
            yield f"as {', '.join(one.name for one in claim.limit)} → {'∞' if claim.large else 0}"

    def axis(self, axis: e.Axis) -> str:
        return f"{self.text(axis.index)} = {self.text(axis.lo)}..{self.text(axis.hi)}"

    def table(self, table: e.Table) -> str:
        axes = ", ".join(map(self.axis, table.axes))
        return f"[{self.text(table.body)} for {axes}]" if axes else self.text(table.body)

    def entry(self, quantity: Quantity, at: tuple[e.Expr, ...]) -> str:
        """The slots that a declaration names give way to the entry's own."""
        name, slots = quantity.name, "".join(axis.index.name for axis in quantity.axes)
        for script in (f"_{slots}", f"_{{{slots}}}") if slots else ():
            name = name.replace(script, "", 1)
        return f"{name}[{', '.join(map(self.text, at))}]" if at else name

    def text(self, node: e.Expr, within: int = _SUM) -> str:
        text, binding = self._written(node)
        return f"({text})" if binding < within else text

    def _written(self, node: e.Expr) -> tuple[str, int]:
        match node:
            case e.Num(value):
                return str(value), _ATOM if value >= 0 and value.denominator == 1 else _PRODUCT
            case e.Add(terms):
                return " + ".join(map(self.text, terms)).replace("+ -", "- "), _SUM
            case e.Mul(factors):
                text = " · ".join(self.text(factor, _PRODUCT) for factor in factors)
                return "-" + text.removeprefix("-1 · ") if text.startswith("-1 · ") else text, _PRODUCT
            case e.Pow(base, exponent):
                return f"{self.text(base, _ATOM)}^{self.text(exponent, _ATOM)}", _POWER
        return self._atom(node), _ATOM

    def _atom(self, node: e.Expr) -> str:
        text = self.text
        match node:
            case e.Const(name):
                return {"pi": "π", "inf": "∞"}.get(name, name)
            case e.Index(name):
                return self.names.get(node) or self.names.setdefault(node, name or f"i{next(self.numbers)}")
            case e.Entry(quantity, at):
                return self.entry(quantity, at)
            case e.Call(name, args):
                return f"{name}({', '.join(map(text, args))})"
            case e.Holds(op, left, right):
                return f"⟦{text(left)} {op} {text(right)}⟧"
            case e.Choose(condition, then, otherwise):
                return f"({text(then)} if {text(condition)} else {text(otherwise)})"
            case e.Reduce(op, axis, body):
                return f"{op}({self.axis(axis)}: {text(body)})"
            case e.Inverse(matrix, row, column):
                return f"inverse{self.table(matrix)}[{text(row)}, {text(column)}]"
            case e.Det(matrix):
                return f"det{self.table(matrix)}"
            case e.Apply(function, at, args):
                return f"{self.entry(function, at)}({', '.join(map(self.table, args))})"
            case e.Let(bindings, body):
                return f"({text(body)} at {', '.join(f'{one.name} = {self.table(value)}' for one, value in bindings)})"
            case e.Derivative(body, by):
                return f"∂/∂{text(by)}({text(body)})"
            case e.Integral(variable, lo, hi, body):
                return f"integral({variable.name} = {text(lo)}..{text(hi)}: {text(body)})"
            case e.Expect(body, given):
                return f"mean({text(body)}{''.join(f' | {one.name}' for one in given)})"
            case e.Limit(variable, point, side, body):
                return f"limit({variable.name} → {text(point)}{('', '+', '-')[side]}: {text(body)})"
        raise TypeError(f"{type(node).__name__} has no written form")
