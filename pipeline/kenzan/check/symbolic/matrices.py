"""Inverses and determinants.

Both are taken apart as far as they go: scalars, products, diagonal matrices and small ones written out. What remains
is an atom over a matrix in normal form.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenzan.check.symbolic import (
    blocks,
    comparisons,
    definiteness,
    exponentials,
    factoring,
    generic,
    matching,
    powers,
    sums,
    symbols,
    words,
)
from kenzan.check.symbolic.indices import Index, Variable
from kenzan.check.symbolic.labels import role
from kenzan.check.symbolic.poly import (
    NONNEGATIVE,
    NONZERO,
    ONE,
    POSITIVE,
    UNKNOWN,
    ZERO,
    Atom,
    Differential,
    Monomial,
    Number,
    Poly,
    Rewritten,
    Term,
    add,
    assemble,
    multiply,
    partition,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, current, memoized, note
from kenzan.check.symbolic.substitution import axes_of, entry, substitute, table

LARGEST_WRITTEN_OUT = 5


class Inverse(Atom):
    """Its parts are a matrix, a row and a column."""

    @property
    def matrix(self) -> Poly:
        return self.parts[0]

    def places(self) -> Sequence[int]:
        return (0, 1, 1) if self.tag else (0, 1, 2)

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return inverse_entry(*parts)

    def derivative(self, d: Differential) -> Poly:
        note("derivative of an inverse")
        matrix, row, column = self.parts
        first, second = (axis.fresh() for axis in axes_of(matrix))
        outer = inverse_entry(matrix, row, first.poly) * inverse_entry(matrix, second.poly, column)
        return -sums.total([first, second], outer * entry(d(matrix), first.poly, second.poly))

    def sign(self) -> int:
        return POSITIVE if self.parts[1] == self.parts[2] and definiteness.is_semidefinite(self.matrix) else UNKNOWN

    def rewrite(self, term: Term) -> Rewritten | None:
        return matching.apply_first(_cancellations(self.matrix), term) if term.bound else None


class Det(Atom):
    @property
    def matrix(self) -> Poly:
        return self.parts[0]

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return determinant(parts[0])

    def derivative(self, d: Differential) -> Poly:
        if not (definiteness.may_invert(self.matrix) or generic.may_divide(self.poly)):
            raise NoRuleError
        note("derivative of a determinant")
        row, column = (axis.fresh() for axis in axes_of(self.matrix))
        pair = inverse_entry(self.matrix, column.poly, row.poly) * entry(d(self.matrix), row.poly, column.poly)
        return self.poly * sums.total([row, column], pair)

    def sign(self) -> int:
        sign = definiteness.of_matrix(self.matrix)
        return sign if sign in (POSITIVE, NONNEGATIVE) else UNKNOWN


class Turn(Det):
    """The determinant of an orthogonal matrix: 1 or -1."""

    settles = True

    def settle(self, exponent: Number) -> tuple[Number, Monomial] | None:
        return None if exponent == 1 else (1, ((self, exponent % 2),))

    def sign(self) -> int:
        return NONZERO


class Scaled(NamedTuple):
    """A matrix as `scalar` times `normal`, or times its transpose."""

    scalar: Poly
    normal: Poly
    transposed: bool


def _scaled(matrix: Poly) -> Scaled:
    shown = words.opened(matrix)
    number, factors = factoring.factor(shown.body)
    inside, outside = partition(factors, shown.holds)
    scalar, body = assemble(number, outside), assemble(1, inside)
    shortest = next(iter(words.Opened(shown.row, shown.column, body).words().values()))
    if definiteness.is_negative(shortest):
        scalar, body = -scalar, -body
    normal, other = shown.closed(body), words.transpose(shown.closed(body))
    transposed = (role(body, shown.row), normal.atom or 0) > (role(body, shown.column), other.atom or 0)
    return Scaled(scalar, other if transposed else normal, transposed and normal != other)


def _diagonal(matrix: Poly) -> Poly | None:
    """The entry on the diagonal, if there is no other."""
    row, column, body = shown = words.opened(matrix)
    if all(shown.delta.atom in dict(monomial) for monomial in body.terms):
        return substitute(body, {column: row.poly})
    return None


def _factors(matrix: Poly) -> tuple[Poly, Poly] | None:
    """A single word as a product of two square matrices."""
    row, column, body = shown = words.opened(matrix)
    if len(body) == 1:
        ((word, _),) = body
        for index, other, order in ((row, column, 1), (column, row, -1)):
            weight, rest = partition(word, lambda atom: other not in atom.free)  # noqa: B023
            if weight and any(index in atom.free for atom, _ in rest):
                first, second = (shown.closed(single(weight) * shown.delta), shown.closed(single(rest)))[::order]
                return first, second
    return next((cut for cut in words.cuts(matrix) if words.is_square(cut[0])), None)


def _rotations(matrix: Poly) -> Iterator[Poly]:
    """The orthogonal matrices in it, of its own size."""
    for source in sorted(matrix.free):
        if isinstance(source, symbols.Source) and source.kind == "orthogonal" and not source.arguments:
            if [slot.parts for slot in source.slots] == [axis.parts for axis in axes_of(matrix)]:
                yield from (source.whole(), words.transpose(source.whole()))


def _diagonalised(matrix: Poly) -> tuple[Poly, Poly] | None:
    """An orthogonal U and a diagonal D such that the matrix is UᵀDU."""
    for rotation in _rotations(matrix):
        turned = words.times(rotation, matrix, words.transpose(rotation))
        if _diagonal(turned) is not None:
            note("diagonalisation")
            return rotation, turned
    return None


def _rows(matrix: Poly) -> list[list[Poly]] | None:
    places = axes_of(matrix)[0].values()
    if places is not None and len(places) > LARGEST_WRITTEN_OUT:
        raise NoRuleError
    return None if places is None else [[entry(matrix, row, column) for column in places] for row in places]


def _expand(rows: list[list[Poly]]) -> Poly:
    return add(top * _cofactor(rows, 0, k) for k, top in enumerate(rows[0]) if top) if rows else ONE


def _cofactor(rows: list[list[Poly]], row: int, column: int) -> Poly:
    minor = [line[:column] + line[column + 1 :] for k, line in enumerate(rows) if k != row]
    return _expand(minor) * (-1 if (row + column) % 2 else 1)


@memoized
def determinant(matrix: Poly) -> Poly:
    row, _, body = words.opened(matrix)
    if (diagonal := _diagonal(matrix)) is not None and body:
        return sums.product(row, diagonal)
    if (rows := _rows(matrix)) is not None:
        note("expansion by minors")
        return sums.tidy(_expand(rows))
    if not body:
        raise NoRuleError
    if parts := blocks.split(matrix):
        return parts.determinant()
    if turned := _diagonalised(matrix):
        return determinant(turned[1])
    scalar, normal, _ = _scaled(matrix)
    if not generic.may_divide(scalar):
        raise NoRuleError
    scale = exponentials.raise_to(scalar, row.length())
    if isinstance(letter := words.opened(normal).body.atom, Inverse) and _is_whole(normal):
        return scale * powers.reciprocal(determinant(letter.matrix))
    if pair := _factors(normal):
        note("determinant of a product")
        return multiply([scale, *map(determinant, pair)])
    return scale * (Turn if normal in _rotations(normal) else Det).make(normal).poly


def _is_whole(matrix: Poly) -> bool:
    """Whether a matrix of one `Inverse` atom is all of that inverse, or its transpose."""
    row, column, body = words.opened(matrix)
    letter = body.atom
    return (
        isinstance(letter, Inverse)
        and set(letter.parts[1:]) == {row.poly, column.poly}
        and letter.matrix.free.isdisjoint((row, column))
        and axes_of(letter.matrix)[0].parts == row.parts
    )


def inverse_entry(matrix: Poly, row: Poly, column: Poly) -> Poly:
    """It must be known that the inverse exists."""
    if not _is_normal(matrix):
        whole = inverse(matrix)
        if not _is_normal(matrix):
            return entry(whole, row, column)
    symmetric = words.is_symmetric(matrix)
    return Inverse.make(
        matrix, *(sorted((row, column), key=Poly.key) if symmetric else (row, column)), tag=symmetric
    ).poly


def _is_normal(matrix: Poly) -> bool:
    return (Inverse, matrix) in current().memo


@memoized
def inverse(matrix: Poly) -> Poly:
    row, column, _ = shown = words.opened(matrix)
    if (diagonal := _diagonal(matrix)) is not None:
        return shown.closed(shown.delta * powers.reciprocal(diagonal))
    if (rows := _rows(matrix)) is not None:
        cofactors = [
            comparisons.delta(row.poly - row.lo - i)
            * comparisons.delta(column.poly - row.lo - j)
            * _cofactor(rows, j, i)
            for i in range(len(rows))
            for j in range(len(rows))
        ]
        return table((row, column), add(cofactors) * powers.reciprocal(determinant(matrix)))
    if parts := blocks.split(matrix):
        return parts.inverse(matrix)
    if turned := _diagonalised(matrix):
        return words.times(words.transpose(turned[0]), inverse(turned[1]), turned[0])
    scalar, normal, transposed = _scaled(matrix)
    at = (row.poly, column.poly)[:: -1 if transposed else 1]
    return shown.closed(entry(_inverse_of_normal(normal), *at) * powers.reciprocal(scalar))


@memoized
def needed_by_inverse(matrix: Poly) -> list[Poly]:
    """Scalars that must not be zero, and matrices in normal form that must be regular, for the inverse to exist."""
    if (diagonal := _diagonal(matrix)) is not None:
        return [diagonal]
    if _rows(matrix) is not None:
        return [determinant(matrix)]
    if parts := blocks.split(matrix):
        return needed_by_inverse(parts.complement())
    if turned := _diagonalised(matrix):
        return needed_by_inverse(turned[1])
    scalar, normal, _ = _scaled(matrix)
    if _is_whole(normal) or normal in _rotations(normal):
        return [scalar]
    pair = _factors(normal)
    return [scalar, *needed_by_inverse(pair[0]), *needed_by_inverse(pair[1])] if pair else [scalar, normal]


def _inverse_of_normal(matrix: Poly) -> Poly:
    row, column, body = shown = words.opened(matrix)
    if isinstance(letter := body.atom, Inverse) and _is_whole(matrix):
        return shown.closed(entry(letter.matrix, *letter.parts[1:]))
    if matrix in _rotations(matrix):
        note("orthonormality")
        return words.transpose(matrix)
    if pair := _factors(matrix):
        note("inverse of a product")
        return words.times(inverse(pair[1]), inverse(pair[0]))
    current().memo[Inverse, matrix] = True
    return shown.closed(inverse_entry(matrix, row.poly, column.poly))


@memoized
def _cancellations(matrix: Poly) -> list[matching.Rule]:
    """M⁻¹M = I and MM⁻¹ = I, as rules that remove the longest word of M from beside its inverse."""
    rules = []
    for order in (1,) if words.is_symmetric(matrix) else (1, -1):
        facing = matrix if order == 1 else words.transpose(matrix)
        shown = words.opened(facing)
        usable = [word for word, scalar in shown.words().items() if _is_chain(word, shown) and _may_scale(scalar)]
        if usable:
            longest = shown.closed(single(usable[-1]))
            rules += _cancellation(matrix, order, facing, words.identity(shown.row), longest)
            rules += _completion(matrix, order, facing, longest)
    return rules


def _may_scale(scalar: Poly) -> bool:
    """The variable of a series is about to be set to zero."""
    return generic.may_divide(scalar) and not any(isinstance(atom, Variable) for atom in scalar.free)


def _is_chain(word: Monomial, shown: words.Opened) -> bool:
    return any(shown.row in atom.free and shown.column in atom.free and atom != shown.delta.atom for atom, _ in word)


def _completion(matrix: Poly, order: int, facing: Poly, longest: Poly) -> list[matching.Rule]:
    """The last letter of the longest word may have cancelled already: (A + B)⁻¹AB⁻¹ is B⁻¹ - (A + B)⁻¹."""
    shown = words.opened(facing)
    rest = [word for word in shown.words() if shown.closed(single(word)) != longest]
    last = [longest, *[right for _, right in words.cuts(longest)]][-1]
    if (
        len(rest) != 1
        or not words.is_square(last)
        or not isinstance(words.opened(last).body.atom, symbols.Symbol | Inverse)
    ):
        return []
    undo = inverse(last)
    if words.opened(undo).body.atom is None:
        return []
    return _cancellation(
        matrix, order, words.times(facing, undo), undo, words.times(shown.closed(single(rest[0])), undo)
    )


def _cancellation(matrix: Poly, order: int, beside: Poly, result: Poly, word: Poly) -> list[matching.Rule]:
    """The rule that takes `word` out of M⁻¹ `beside` = `result`."""
    link, end, body = shown = words.opened(beside)
    start = link.fresh()
    lead = entry(word, link.poly, end.poly)
    pattern = matching.pattern_of(lead)
    scalar = shown.words().get(next(iter(lead.terms), ()), ZERO)
    if pattern is None or not generic.may_divide(scalar) or (result != words.identity(link) and lead == shown.delta):
        return []
    letter = inverse_entry(matrix, *(start.poly, link.poly)[::order])
    value = comparisons.delta(start.poly - link.poly) * entry(result, start.poly, end.poly) - letter * (
        body - lead * scalar
    )
    factors = {**pattern.factors, **dict.fromkeys(letter.atoms(), 1)}
    if result != words.identity(link) and not _mentions(lead, result):
        return []
    term = Term((link, *pattern.bound), factors)
    return [matching.Rule("inverse", term, (start, end), value * powers.reciprocal(scalar), kept=(link,))]


def _mentions(word: Poly, letter: Poly) -> bool:
    """Whether a word has the inverse that `letter` needs, which shows that it exists."""
    return inverted(letter).keys() <= inverted(word).keys()


def inverted(poly: Poly) -> dict[Poly, None]:
    return dict.fromkeys(atom.matrix for atom in poly.descendants() if isinstance(atom, Inverse))
