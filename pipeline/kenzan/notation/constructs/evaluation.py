"""Values at a point, and differences between bounds."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kenzan.core.build import ONE
from kenzan.core.expr import Limit
from kenzan.notation import algebra
from kenzan.notation import spellings as s
from kenzan.notation.constructs.variables import bound, is_continuous, variable
from kenzan.notation.errors import Misshapen, Unreadable
from kenzan.notation.items import Item, Items, extent, spell, split, walk
from kenzan.notation.tensor import Tensor, conform, minus, scalar

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


def has_bounds(item: Item) -> bool:
    """Whether the scripts of a bracket are a point or bounds, and no component."""
    if any(inner.text == "=" for inner in item.sub):
        return True
    lower = item.sub and not s.is_name(item.sub[0].text)
    return bool(
        item.text == "[" and item.sub and item.sup and (lower or spell(item.sup) not in ("2", "-1", "T", "\\top"))
    )


def evaluated(parser: Parser, read: Callable[[], Tensor], item: Item, items: Items) -> Tensor:
    """`f|_{x = a}`, or with two scripts the difference of two such values."""
    clauses = [split(clause, ("=",))[0] for clause in split(item.sub, (",",))[0]]
    if len(clauses) == 1 and len(clauses[0]) == 1:
        clauses = [[_evaluated_variable(parser, read(), item, items), clauses[0][0]]]
    if not all(len(clause) == 2 for clause in clauses) or (item.sup and len(clauses) > 1):
        raise Unreadable("this point is not notation that we can check", extent(item.sub))
    variables = [variable(parser, name) for name, _ in clauses]
    with parser.context.binding(values={name: value for known in variables for name, value in known.locals.items()}):
        body = read()

    def at(points: list[Items]) -> Tensor:
        if spell(points[0]).endswith("\\infty") and len(points) == 1:
            point = algebra.like(variables[0].value, spell(clauses[0][0]))
            assert point.reference
            moving, end = point.reference.quantity, bound(parser, points[0])
            return algebra.replacing([(variables[0].target, point)], body).map(lambda part: Limit(moving, end, 0, part))
        values = [parser.read(point) for point in points]
        for known, value in zip(variables, values, strict=True):
            if not conform(known.value, value):
                raise Misshapen(f"a variable that is {known.value.shape} is set to {value.shape}", extent(item.sub))
        return algebra.replacing([(known.target, value) for known, value in zip(variables, values, strict=True)], body)

    lower = at([point for _, point in clauses])
    return minus(at([split(item.sup, ("=",))[0][-1]]), lower) if item.sup else lower


def _evaluated_variable(parser: Parser, body: Tensor, item: Item, items: Items) -> Items:
    """The variable of `[F]_a^b`: one that was integrated over, or any scalar in `F` that is not in the bounds."""
    bounds = {inner.text for inner in walk(item.sub + item.sup)}
    letters = {inner.text: inner.bare for inner in walk(items) if s.is_name(inner.text) and not inner.sub}
    shape = None if item.sup else parser.read(item.sub)
    options = {}
    for text, letter in letters.items():
        if (text in parser.context.scope.symbols or parser.context.scope.guide) and (
            text not in bounds or not item.sup
        ):
            try:
                value = parser.read((letter,))
            except Unreadable:
                continue
            if value.reference and not value.call and is_continuous(value.reference.quantity):
                if conform(value, shape or scalar(ONE)):
                    options[f"in {text}"] = (letter,)
    if not options:
        raise Unreadable("it is not clear which variable takes this value", item.span, "write it as `|_{x = a}`")
    if len(options) > 1:
        parser.context.doubts.append("the bounds do not name their variable")
    return parser.context.choose((item,), dict(sorted(options.items(), key=lambda pair: pair[0][3:] not in "xtzuy")))
