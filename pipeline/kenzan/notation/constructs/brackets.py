"""What a pair of brackets or bars means."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from kenzan.core.build import HALF, MINUS_ONE, ONE, TWO, axis_of, call, mul, power
from kenzan.core.expr import FunctionName, Reduce
from kenzan.core.quantity import Interval, Scalars
from kenzan.notation import algebra
from kenzan.notation import spellings as s
from kenzan.notation.conditions import condition, is_condition
from kenzan.notation.constructs import arrays
from kenzan.notation.constructs.evaluation import evaluated, has_bounds
from kenzan.notation.constructs.operands import is_derivative
from kenzan.notation.constructs.operators import bracketed_operator
from kenzan.notation.constructs.probability import angled_mean
from kenzan.notation.constructs.table import construct
from kenzan.notation.errors import Misshapen, NoOperand, Unreadable
from kenzan.notation.items import Item, Items, spell, split
from kenzan.notation.names import candidates
from kenzan.notation.tensor import (
    Tensor,
    column,
    conform,
    entrywise,
    lazy_scalar,
    need_scalar,
    refused,
    scalar,
    size,
    times,
)

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


def _held_fixed(parser: Parser, script: Items) -> bool:
    """The `V` of `(\\partial P / \\partial T)_V`: a derivative holds every declared symbol fixed anyway."""
    found = [candidates(parser.context, item) for item in script if item.text != ","]
    domains = [one[0].symbol.quantity.domain if one else None for one in found]
    return bool(found) and all(
        isinstance(one, Interval) or one in (algebra.REAL, Scalars("positive")) for one in domains
    )


@construct(
    ["(", "[", "\\{", "{"],
    holds=[
        r"(A \mathbf{u})_i = \sum_j A_{ij} u_j",
        r"\left[ x^2 \right]_a^b = b^2 - a^2",
        r"(x, y)(x, y)^T = x^2 + y^2",
    ],
    fails=[r"[AB]_{ij} = A_{ij} B_{ij}"],
)
def group(parser: Parser, item: Item) -> Tensor:
    """Grouping; a row, with commas; a component, with a subscript; a difference, between bounds."""
    (inside,) = item.args
    if any(inner.text == "," for inner in inside):
        if item.text == "\\{":
            raise Unreadable("a set is not something that we can compare", item.span)
        return parser.scripted(arrays.listed_row(parser, item), item)
    if item.text == "[" and is_condition(inside):
        return parser.scripted(scalar(condition(parser, inside)), item)
    if len(inside) == 1 and is_derivative(inside[0]) and _held_fixed(parser, item.sub):
        return parser.superscripted(parser.read(inside), item)
    if has_bounds(item):
        return evaluated(parser, lambda: parser.read(inside), item, inside)
    try:
        return parser.scripted(parser.read(inside), item)
    except NoOperand as error:
        if "operator" not in error.message or not parser.sees_operand():
            raise
        return bracketed_operator(parser, item)


@construct(
    ["\\left."], holds=[r"\left. \frac{d}{dx} x^3 \right|_{x = a} = 3 a^2"], fails=[r"\left. x + y \right|_{x=0} = 0"]
)
def evaluation(parser: Parser, item: Item) -> Tensor:
    """A value at a point, or a difference between bounds."""
    return evaluated(parser, lambda: parser.read(item.args[0]), item, item.args[0])


@construct(["|"], holds=[r"|xy| = |x| |y|", r"|AB| = |A| |B|"], fails=[r"|x + y| = |x| + |y|", r"|2A| = 2|A|"])
def bars(parser: Parser, item: Item) -> Tensor | None:
    """An absolute value, the length of a vector, or a determinant."""
    (inside,) = item.args
    if len(inside) == 1 and inside[0].text in ("\\begin{matrix}", "\\begin{array}"):
        return parser.scripted(algebra.determinant(parser.read(inside)), item)
    value = parser.read(inside)
    if value.is_vector:
        return norm(parser, item)
    if value.is_scalar:
        return parser.scripted(algebra.norm(value), item)
    return parser.scripted(algebra.determinant(value), item)


@construct(
    ["\\|"],
    holds=[
        r"\|\mathbf{u}\|^2 = \mathbf{u}^T \mathbf{u}",
        r"\|\mathbf{u}\|_1 = \sum_i |u_i|",
        r"\|X\|_F^2 = \operatorname{Tr}(X^T X)",
    ],
    fails=[r"\|\mathbf{u}\| = \mathbf{u}^T \mathbf{u}"],
)
def norm(parser: Parser, item: Item) -> Tensor | None:
    """A norm: Euclidean, or as its subscript says (1, p, ∞, F, or a matrix)."""
    if not item.args:
        return None
    value, kind = parser.read(item.args[0]), spell(item.sub)
    if not (value.is_scalar or value.is_vector):
        if kind not in ("", "F", s.word("F"), s.word("Fro"), "\\mathcal{F}"):
            return refused(scalar(TWO), "of the norms of a matrix, only Frobenius's can be evaluated")
        if not kind:
            parser.context.doubts.append("the norm of a matrix was taken to be Frobenius's")
        kind = ""
    if value.is_scalar or kind in ("", "2", "F", s.word("F")):
        return parser.superscripted(replace(algebra.norm(value), is_norm=not value.is_scalar), item)
    sizes = column(value).map(lambda entry: call("abs", entry))
    if kind == "\\infty":
        axis = axis_of(size(sizes.rows))
        return parser.superscripted(lazy_scalar(lambda: Reduce("max", axis, sizes.at(axis.index, ONE))), item)
    weight = parser.read(item.sub)
    if weight.is_scalar:
        total = algebra.sum_entries(sizes.map(lambda entry: power(entry, weight.value)))
        result = total.map(lambda entry: power(entry, power(weight.value, MINUS_ONE)))
    else:
        result = algebra.dot(value, times(weight, column(value))).map(lambda entry: power(entry, HALF))
    return parser.superscripted(result, item)


@construct(["\\langle"], holds=[r"\langle \mathbf{u}, A \mathbf{v} \rangle = \mathbf{v}^T A^T \mathbf{u}"])
def inner_product(parser: Parser, item: Item) -> Tensor:
    """The inner product of two vectors or matrices; the mean of one thing."""
    parts, _ = split(item.args[0], (",", "\\mid"))
    if len(parts) == 1:
        return angled_mean(parser, item)
    if len(parts) != 2 or spell(item.sub) not in ("", "F", s.word("F")):
        raise Unreadable("angle brackets are read only as the plain inner product of two things", item.span)
    left, right = map(parser.read, parts)
    if not conform(left, right):
        raise Misshapen(f"an inner product needs equal shapes, but these are {left.shape} and {right.shape}")
    return parser.superscripted(algebra.sum_entries(entrywise(mul, left, right)), item)


@construct(
    ["\\lfloor", "\\lceil"],
    holds=[r"\lfloor n/2 \rfloor + \lceil n/2 \rceil = n"],
    fails=[r"2 \lfloor n/2 \rfloor = n"],
)
def rounding(parser: Parser, item: Item) -> Tensor:
    """Floor and ceiling."""
    name: FunctionName = "floor" if item.text == "\\lfloor" else "ceil"
    return parser.scripted(scalar(call(name, need_scalar(parser.read(item.args[0]), "what is rounded"))), item)
