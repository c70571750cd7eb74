"""Matrices written out, by entries or by blocks and with or without dots, and definitions by cases."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from kenzan.core.build import ONE, ZERO, add, sub
from kenzan.core.expr import Choose, Expr, Holds
from kenzan.core.polynomial import constant, tidy
from kenzan.core.walk import substitute
from kenzan.notation import algebra, dots
from kenzan.notation import spellings as s
from kenzan.notation.conditions import condition, without_words
from kenzan.notation.constructs.table import construct
from kenzan.notation.errors import Misshapen, Unreadable
from kenzan.notation.items import Item, Items, split, walk
from kenzan.notation.tensor import Hole, Tensor, conform, entrywise, fixed, size, transpose, unify

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

_OTHERWISE = ("otherwise", "else", "elsewhere", "o.w.", "その他", "それ以外")


def _stack(blocks: list[Tensor]) -> Tensor:
    """One block under another."""
    for block in blocks[1:]:
        if not unify(blocks[0].columns, block.columns):
            raise Misshapen(f"blocks that are {blocks[0].shape} and {block.shape} do not line up")
    if len(blocks) == 1:
        return blocks[0]

    def entry(i: Expr, j: Expr, rest: list[Tensor] = blocks) -> Expr:
        height = size(rest[0].rows)
        below = constant(sub(i, height))
        if len(rest) == 1 or (below is not None and below <= 0):
            return rest[0].at(i, j)
        lower = entry(tidy(sub(i, height)), j, rest[1:])
        return lower if below is not None else Choose(Holds("<=", i, height), rest[0].at(i, j), lower)

    return Tensor(Hole(lambda: tidy(add(*[size(block.rows) for block in blocks]))), blocks[0].columns, entry)


def _run(parser: Parser, run: dots.Progression, read: Callable[[Items], Tensor]) -> Tensor:
    """The rows of a progression, one under another."""
    with run.binding(parser):
        row = read(run.template)
    if not unify(row.rows, ONE):
        raise Unreadable(f"dots can repeat only single rows or columns, and this is {row.shape}")
    return Tensor(run.axis.hi, row.columns, lambda i, j: substitute(row.at(ONE, j), {run.axis.index: i}))


def _blocks(parser: Parser, parts: list[Items], read: Callable[[Items], Tensor]) -> list[Tensor]:
    collapsed = dots.collapse(parser, parts)
    return [_run(parser, part, read) if isinstance(part, dots.Progression) else read(part) for part in collapsed]


def _cell(parser: Parser, items: Items) -> Tensor:
    """A plain 0 takes the size of its row and column."""
    value = parser.read(items)
    return Tensor(Hole(lambda: ONE), Hole(lambda: ONE), lambda i, j: ZERO) if value.fills else value


def _settled(value: Tensor) -> Tensor:
    return Tensor(fixed(value.rows), fixed(value.columns), value.at)


def listed_row(parser: Parser, group: Item) -> Tensor:
    """`(a, b, c)`: scalars make a row, and columns a matrix."""
    parser.context.doubts.append("a list in brackets was read as a row")
    parts = split(group.args[0], (",",))[0]
    return _settled(transpose(_stack(_blocks(parser, parts, lambda cell: transpose(_cell(parser, cell))))))


def _rows(items: Items) -> list[Items]:
    return [row for row in split(items, ("\\\\",))[0] if row]


@construct(
    [f"\\begin{{{name}}}" for name in ("matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "array", "smallmatrix")],
    holds=[
        r"\begin{vmatrix} a & b \\ x & y \end{vmatrix} = ay - bx",
        r"\begin{pmatrix} u_1 \\ \vdots \\ u_N \end{pmatrix} = \mathbf{u}",
        r"\begin{vmatrix} A & X \\ 0 & I \end{vmatrix} = |A|",
    ],
    fails=[r"\begin{pmatrix} a & b \\ x & y \end{pmatrix}^T = \begin{pmatrix} a & b \\ x & y \end{pmatrix}"],
)
def matrix(parser: Parser, item: Item) -> Tensor:
    """A matrix of entries or of blocks."""
    grid: list[list[Tensor]] = []

    def row(items: Items) -> Tensor:
        grid.append(_blocks(parser, split(items, ("&",))[0], lambda cell: transpose(_cell(parser, cell))))
        return transpose(_stack(grid[-1]))

    rows = _blocks(parser, _rows(item.args[0]), row)
    if not rows:
        raise Unreadable("the matrix is empty", item.span)
    if len({len(cells) for cells in grid}) == 1:
        for first, *others in zip(*grid, strict=True):
            for cell in others:
                unify(first.rows, cell.rows)
    value = _settled(_stack([Tensor(block.rows, fixed(block.columns), block.at) for block in rows]))
    return parser.scripted(algebra.determinant(value) if item.text == "\\begin{vmatrix}" else value, item)


@construct(
    ["\\begin{cases}", "\\begin{dcases}"],
    holds=[r"|x| = \begin{cases} x & \text{if } x \ge 0 \\ -x & \text{otherwise} \end{cases}"],
    fails=[r"|x| = \begin{cases} x, & x < 0 \\ -x, & x \ge 0 \end{cases}"],
)
def cases(parser: Parser, item: Item) -> Tensor:
    """The value of the first row whose condition holds."""
    branches: list[tuple[Expr | None, Tensor]] = []
    for row in _rows(item.args[0]):
        cut = next((at for at, inner in enumerate(row) if inner.text == "&" or s.prose(inner.text)), None)
        if cut is None:
            raise Unreadable("each case needs a condition", item.span)
        when = without_words(tuple(inner for inner in row[cut:] if inner.text != "&"))
        when = when[1:] if when[:1] and when[0].text == "," else when
        otherwise = any(word in inner.text.lower() for inner in walk(when) for word in _OTHERWISE)
        branches.append((None if otherwise else condition(parser, when), parser.read(without_words(row[:cut]))))
    values = [value for _, value in branches]
    like = next((value for value in values if not value.fills), None)
    if not values or (like and not all(conform(like, value) for value in values)):
        raise Misshapen("the cases differ in shape", item.span)

    def choose(*entries: Expr) -> Expr:
        pairs = reversed([(when, entry) for (when, _), entry in zip(branches, entries, strict=True)])
        return reduce(
            lambda rest, pair: Choose(pair[0], pair[1], rest) if pair[0] else pair[1], pairs, algebra.NO_VALUE
        )

    result = entrywise(choose, *values)
    return parser.scripted(Tensor(result.rows, result.columns, result.at), item)
