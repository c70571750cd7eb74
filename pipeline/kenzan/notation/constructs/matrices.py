"""Named matrices, and the functions of a matrix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kenzan.core.build import ONE, ZERO, add, call, delta, mul, sub, sum_over
from kenzan.core.expr import Entry, Expr
from kenzan.core.polynomial import length, tidy
from kenzan.core.walk import substitute
from kenzan.notation import algebra
from kenzan.notation import spellings as s
from kenzan.notation.conditions import condition, is_condition
from kenzan.notation.constructs import arrays
from kenzan.notation.constructs.operands import applied
from kenzan.notation.constructs.table import construct, words
from kenzan.notation.context import index_name, unbound_indices
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, spell, split
from kenzan.notation.scripts import pieces
from kenzan.notation.tensor import (
    Dim,
    Hole,
    Tensor,
    column,
    lazy_scalar,
    need_scalar,
    need_square,
    scalar,
    size,
    times,
)

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


def unstated_size(parser: Parser, item: Item) -> Hole:
    """A size that the rest of the formula settles, or else the reading does."""

    def fallback() -> Dim:
        sizes = {f"of size {symbol.name}": symbol for symbol in parser.context.scope.sizes()}
        if not sizes:
            raise Unreadable("nothing here says what size this is", item.span, "give it a subscript, as in `I_N`")
        symbol = parser.context.choose((item.bare,), sizes)
        parser.context.use(symbol)
        return Entry(symbol.quantity)

    return Hole(fallback)


def _stated_sizes(parser: Parser, item: Item) -> list[Expr]:
    parts = split(item.sub, ("\\times", ","))[0]
    if len(parts) == 1 and all(s.is_name(inner.text) for inner in item.sub):
        parts = [(inner,) for inner in item.sub]
    return [need_scalar(parser.read(part), "a size") for part in parts if part]


def _kronecker_delta(parser: Parser, subscript: Items) -> Tensor | None:
    pair = pieces(subscript, 2)
    if pair is None:
        return None
    return scalar(delta(*[need_scalar(parser.read(piece), "an index") for piece in pair]))


def _indicator(parser: Parser, item: Item) -> Tensor | None:
    """`\\mathbb{1}[x > 0]`, or the same with the condition as a subscript."""
    following = parser.peek()
    if is_condition(item.sub) or (len(item.sub) == 1 and item.sub[0].args and is_condition(item.sub[0].args[0])):
        inside = item.sub if is_condition(item.sub) else item.sub[0].args[0]
        return parser.raised(scalar(condition(parser, inside)), item.sup, item)
    if item.plain and following and following.text in PARENTHESES and is_condition(following.args[0]):
        return parser.scripted(scalar(condition(parser, following.args[0])), parser.take())
    return None


@construct(["\\delta"], holds=[r"\sum_j \delta_{ij} c_j = c_i"], fails=[r"\delta_{ij} = 1"])
def kronecker(parser: Parser, item: Item) -> Tensor | None:
    """Kronecker's delta."""
    value = _kronecker_delta(parser, item.sub + (item.sup if len(item.sub) == 1 else ()))
    return value and parser.raised(value, item.sup if len(item.sub) > 1 else (), item)


@construct(
    ["I", "\\mathbf{I}", s.word("I"), "\\mathbb{I}", s.word("Id")],
    holds=[r"\mathbf{I} X = X I_M", r"I_{ij} = \delta_{ij}", r"\operatorname{Tr}(I_N) = N"],
    fails=[r"\operatorname{Tr}(\mathbf{I} + A) = 1 + \operatorname{Tr}(A)"],
)
def identity(parser: Parser, item: Item) -> Tensor | None:
    """An identity matrix, or one of its entries."""
    if found := _indicator(parser, item):
        return found
    if any(parser.context.is_index(index_name(inner)) for inner in item.sub):
        value = _kronecker_delta(parser, item.sub)
        return value and parser.raised(value, item.sup, item)
    count: Dim = _stated_sizes(parser, item)[0] if item.sub else unstated_size(parser, item)
    return parser.raised(Tensor(count, count, delta), item.sup, item)


@construct(
    ["\\mathbf{1}", "\\mathbb{1}"],
    holds=[r"\mathbf{1}^T \mathbf{u} = \sum_i u_i", r"1_N^T 1_N = N", r"x \, \mathbb{1}[x > 0] = \max(x, 0)"],
)
def ones(parser: Parser, item: Item) -> Tensor:
    """A column or a matrix of ones; before a condition, its indicator."""
    if found := _indicator(parser, item):
        return found
    stated: list[Dim] = [*_stated_sizes(parser, item)]
    rows, columns = (*(stated or [unstated_size(parser, item)]), ONE)[:2]
    return parser.superscripted(Tensor(rows, columns, lambda i, j: ONE), item)


@construct(
    ["\\mathbf{0}", "\\mathbf{O}", "\\vec{0}"],
    holds=[r"X - X = \mathbf{0}", r"A \mathbf{0} = 0_N"],
    fails=[r"X = \mathbf{0}"],
)
def zeros(parser: Parser, item: Item) -> Tensor:
    """A vector or a matrix of zeros."""
    stated: list[Dim] = [*_stated_sizes(parser, item)]
    rows, columns = (*(stated or [unstated_size(parser, item)]), Hole(lambda: ONE))[:2]
    return parser.superscripted(Tensor(rows, columns, lambda i, j: ZERO), item)


@construct(
    words("Tr tr trace Trace"),
    holds=[r"\operatorname{Tr}(AB) = \operatorname{Tr}(BA)"],
    fails=[r"\operatorname{Tr}(AB) = \operatorname{Tr}(A) \operatorname{Tr}(B)"],
    is_operator=True,
)
def trace(parser: Parser, item: Item) -> Tensor:
    """The sum of the diagonal entries."""

    def of(matrix: Tensor) -> Tensor:
        need_square(matrix, "a trace")
        return lazy_scalar(lambda: sum_over(size(matrix.rows), lambda i: matrix.at(i, i)))

    return applied(parser, item, of)


@construct(words("det Det"), holds=[r"\det(A^T) = |A|"], fails=[r"\det(A + B) = \det A + \det B"], is_operator=True)
def determinant(parser: Parser, item: Item) -> Tensor:
    """A determinant."""
    return applied(parser, item, algebra.determinant)


@construct(words("adj"), holds=[r"A \operatorname{adj}(A) = |A| I"], is_operator=True)
def adjugate(parser: Parser, item: Item) -> Tensor:
    """The adjugate of an invertible matrix."""
    return applied(parser, item, lambda matrix: times(algebra.determinant(matrix), algebra.inverse(matrix)))


@construct(words("rank Rank rk dim ker span deg gcd lcm arg argmin argmax"), holds=[], is_operator=True)
def unevaluated(parser: Parser, item: Item) -> Tensor:
    """Names with a meaning of their own, which a first mention must not be taken to define."""
    raise Unreadable(f"`{item.text}` cannot be evaluated", item.span)


@construct(
    words("softmax Softmax"),
    holds=[r"\operatorname{softmax}(\mathbf{u})_i = e^{u_i} / \sum_j e^{u_j}"],
    is_operator=True,
)
def softmax(parser: Parser, item: Item) -> Tensor | None:
    """The exponentials of a vector's entries, over their sum."""

    def of(vector: Tensor) -> Tensor:
        if not vector.is_vector:
            raise Unreadable("a softmax is read only of a vector", item.span)
        weights = vector.map(lambda entry: call("exp", entry))
        return times(weights, algebra.inverse(algebra.sum_entries(weights)))

    return None if item.sub else applied(parser, item, of)


@construct(["\\mathbf{e}"], holds=[r"\mathbf{e}_i^T A \mathbf{e}_j = A_{ij}"])
def unit_vector(parser: Parser, item: Item) -> Tensor | None:
    """The vector with a 1 at a declared index, and 0 elsewhere."""
    axis = parser.context.index(spell(item.sub)) if len(item.sub) == 1 and not parser.context.scope.guide else None
    if axis is None or item.primes:
        return None
    parser.context.doubts.append(f"`{spell((item._replace(sup=()),))}` was taken for a unit vector")
    place = tidy(add(sub(axis.index, axis.lo), ONE))
    return parser.raised(Tensor(length(axis), ONE, lambda i, j: delta(i, place)), item.sup, item)


@construct(
    words("diag Diag"),
    holds=[
        r"\operatorname{diag}(\mathbf{u}) \mathbf{v} = \mathbf{u} \odot \mathbf{v}",
        r"\mathbf{1}^T \operatorname{diag}(A) = \operatorname{Tr} A",
    ],
    is_operator=True,
)
def diagonal(parser: Parser, item: Item) -> Tensor:
    """The diagonal matrix of a vector or a list, or the diagonal of a matrix."""

    def of(value: Tensor) -> Tensor:
        if value.is_vector or value.is_scalar:
            entries = column(value)
            return Tensor(entries.rows, entries.rows, lambda i, j: mul(delta(i, j), entries.at(i, ONE)))
        need_square(value, "a diagonal")
        readings = {
            "as a column": Tensor(value.rows, ONE, lambda i, j: value.at(i, i)),
            "as a diagonal matrix": Tensor(value.rows, value.rows, lambda i, j: mul(delta(i, j), value.at(i, i))),
        }
        return parser.context.choose((item,), readings)

    following = parser.peek()
    if following and following.text in PARENTHESES:
        inside = following.args[0]
        if any(inner.text == "," for inner in inside):
            return parser.scripted(of(arrays.listed_row(parser, following)), parser.take())
        if member := _over_its_index(parser, inside):
            return parser.scripted(of(member), parser.take())
    return applied(parser, item, of)


def _over_its_index(parser: Parser, items: Items) -> Tensor | None:
    """The column that `\\operatorname{diag}(\\lambda_i)` lists."""
    names = unbound_indices(parser.context, items)
    axis = parser.context.declared_range(names[0]) if len(names) == 1 else None
    if axis is None:
        return None
    with parser.context.binding({names[0]: axis}):
        value = parser.read(items)
    if not value.is_scalar:
        return None
    return Tensor(
        length(axis), ONE, lambda i, j: substitute(value.value, {axis.index: tidy(add(sub(i, ONE), axis.lo))})
    )


@construct(words("vec"), holds=[r"\operatorname{vec}(A X) = (I_M \otimes A) \operatorname{vec}(X)"], is_operator=True)
def stacked_columns(parser: Parser, item: Item) -> Tensor:
    """The columns of a matrix, one under another."""

    def of(matrix: Tensor) -> Tensor:
        rows, columns = size(matrix.rows), size(matrix.columns)

        def entry(at: Expr, _: Expr) -> Expr:
            return sum_over(
                columns, lambda j: sum_over(rows, lambda i: mul(algebra.flat_place(at, j, i, rows), matrix.at(i, j)))
            )

        return Tensor(mul(rows, columns), ONE, entry)

    return applied(parser, item, of)
