"""Products, inverses, powers and replacement, on tensors."""

from collections.abc import Iterable, Sequence
from functools import partial, reduce

from kenzan.core.build import HALF, MINUS_ONE, ONE, TWO, ZERO, add, axis_of, call, delta, mul, neg, power, sub, sum_over
from kenzan.core.expr import (
    Add,
    Axis,
    Call,
    Choose,
    Det,
    Entry,
    Expr,
    Holds,
    Index,
    Inverse,
    Let,
    Mul,
    Num,
    Pow,
    Reduce,
    Table,
)
from kenzan.core.polynomial import constant, polynomial, tidy
from kenzan.core.quantity import Defined, Domain, Eigen, Quantity, Scalars, Square
from kenzan.core.walk import entry_of, free_indices, inputs, redefine
from kenzan.notation.errors import Misshapen
from kenzan.notation.tensor import (
    Reference,
    Tensor,
    column,
    entrywise,
    lazy_scalar,
    need_square,
    refused,
    size,
    times,
    transpose,
)

REAL = Scalars("real")
NO_VALUE = power(ZERO, MINUS_ONE)
_LONGEST_PRODUCT = 4


def product(factors: Sequence[Tensor]) -> Tensor:
    """Left to right; but in `A x^T y` the last two make a scalar, which `A` may multiply."""
    try:
        return reduce(times, factors)
    except Misshapen:
        for start in range(1, len(factors) - 1):
            for end in range(start + 2, len(factors) + 1) if factors[start].is_row else ():
                try:
                    inner = reduce(times, factors[start:end])
                except Misshapen:
                    break
                if inner.is_scalar:
                    return product([*factors[:start], inner, *factors[end:]])
        raise


def inverse(value: Tensor) -> Tensor:
    need_square(value, "an inverse")
    if value.is_scalar:
        return lazy_scalar(lambda: power(value.value, MINUS_ONE))
    return Tensor(value.rows, value.columns, lambda i, j: Inverse(value.matrix, i, j), inverse_of=value)


def determinant(value: Tensor) -> Tensor:
    need_square(value, "a determinant")
    return lazy_scalar(lambda: value.value if value.is_scalar else Det(value.matrix))


def sum_entries(value: Tensor) -> Tensor:
    return lazy_scalar(
        lambda: sum_over(size(value.rows), lambda i: sum_over(size(value.columns), lambda j: value.at(i, j)))
    )


def squared_norm(value: Tensor) -> Tensor:
    return sum_entries(value.map(lambda entry: power(entry, TWO)))


def norm(value: Tensor) -> Tensor:
    if value.is_scalar:
        return value.map(lambda entry: call("abs", entry))
    return squared_norm(value).map(lambda total: power(total, HALF))


def dot(left: Tensor, right: Tensor) -> Tensor:
    return times(transpose(column(left)), column(right))


def flat_place(at: Expr, block: Expr, within: Expr, block_size: Expr) -> Expr:
    """1 if `at` is that place of that block, when blocks are laid end to end."""
    return delta(at, add(mul(sub(block, ONE), block_size), within))


def matrix_power(base: Tensor, exponent: Expr) -> Tensor:
    need_square(base, "a power")
    fixed = constant(exponent)
    if fixed is not None and fixed.denominator == 1 and abs(fixed) <= _LONGEST_PRODUCT:
        if not fixed:
            return Tensor(base.rows, base.columns, delta)
        return reduce(times, [inverse(base) if fixed < 0 else base] * abs(int(fixed)))
    if free_indices(base.matrix):
        return refused(base, "a general power of a matrix that carries an index cannot be evaluated")
    if is_whole(exponent) and (fixed is None or fixed > 0):
        powers = _repeated_product(base, exponent)
        if not _may_be_negative(exponent):
            return powers
        inverses = _repeated_product(inverse(base), neg(exponent))
        return entrywise(partial(Choose, Holds("<=", ZERO, exponent)), powers, inverses)
    if base.reference and base.reference.quantity.domain == Square("spd"):
        return _spectral_power(base, exponent)
    return refused(base, "a fractional power needs a matrix that is declared `spd`")


def is_whole(value: Expr) -> bool:
    """Whether the value is plainly an integer."""
    match value:
        case Num(number):
            return number.denominator == 1
        case Entry(quantity, at):
            if isinstance(quantity.domain, Defined):
                return not at and is_whole(quantity.domain.body)
            return isinstance(quantity.domain, Scalars) and quantity.domain.kind not in ("real", "positive")
        case Add(parts) | Mul(parts):
            return all(map(is_whole, parts))
        case Pow(base, exponent):
            return is_whole(base) and is_whole(exponent) and (constant(exponent) or 0) >= 0
        case Call(name, arguments):
            return name in ("floor", "ceil", "binom") or (
                name in ("max", "min", "abs") and all(map(is_whole, arguments))
            )
        case Choose(_, then, otherwise):
            return is_whole(then) and (otherwise == NO_VALUE or is_whole(otherwise))
        case Reduce(_, _, body):
            return is_whole(body)
    return isinstance(value, Index | Holds)


def _may_be_negative(exponent: Expr) -> bool:
    """Otherwise than for the first few values of a count, as `n - 1` is."""
    falls = any(monomial and coefficient < 0 for monomial, coefficient in polynomial(exponent).items())
    return falls or any(quantity.domain == Scalars("integer") for quantity in inputs(exponent))


def _repeated_product(base: Tensor, exponent: Expr) -> Tensor:
    count, (rows, columns) = Axis(Index("n"), ZERO, ONE), base.matrix.axes
    powers = Quantity("powers of a matrix", (count, rows, columns), 2, REAL)
    i, j, fewer = rows.index, columns.index, sub(count.index, ONE)
    step = sum_over(rows.hi, lambda k: mul(entry_of(base.matrix, i, k), Entry(powers, (fewer, k, j))))
    start = Choose(delta(count.index, ZERO), delta(i, j), NO_VALUE)
    redefine(powers, Choose(Holds("<=", count.index, ZERO), start, step))
    return Tensor(base.rows, base.columns, lambda i, j: Entry(powers, (exponent, i, j)))


def _spectral_power(base: Tensor, exponent: Expr) -> Tensor:
    count = size(base.rows)
    values = Quantity("eigenvalues", (axis_of(count),), 0, Eigen(base.matrix, False))
    vectors = Quantity("eigenvectors", (axis_of(count), axis_of(count)), 1, Eigen(base.matrix, True))

    def entry(i: Expr, j: Expr) -> Expr:
        return sum_over(
            count, lambda k: mul(power(Entry(values, (k,)), exponent), Entry(vectors, (k, i)), Entry(vectors, (k, j)))
        )

    return Tensor(base.rows, base.columns, entry)


def like(value: Tensor, name: str, domain: Domain = REAL) -> Tensor:
    """A new quantity in the shape of `value`."""
    axes = tuple(axis_of(axis.hi) for axis in value.table.axes)
    made = Reference(Quantity(name, axes, len(axes), domain)).tensor()
    return transpose(made) if value.is_row else made


def reference_of(value: Tensor) -> Reference | None:
    """What a symbol, or a vector symbol's transpose, refers to."""
    return value.transpose_of.reference if value.transpose_of and value.is_vector else value.reference


def _binding(target: Reference, value: Tensor, others: Table | None) -> Table:
    quantity = target.quantity
    rest = quantity.axes[len(target.prefix) :]
    row, col = (*[tidy(add(sub(axis.index, axis.lo), ONE)) for axis in rest], ONE, ONE)[:2]
    body = (column(value) if len(rest) == 1 else value).at(row, col)
    if target.prefix:
        chosen = mul(*[delta(axis.index, at) for axis, at in zip(quantity.axes, target.prefix, strict=False)])
        body = Choose(chosen, body, others.body if others else Entry(quantity, tuple(a.index for a in quantity.axes)))
    return Table(quantity.axes, body)


def replacing(pairs: Iterable[tuple[Reference, Tensor]], body: Tensor) -> Tensor:
    """`body`, with each reference replaced in it and in everything defined from it."""
    changes = [(target, value) for target, value in pairs if reference_of(value) != target]
    if not changes:
        return body
    bindings: dict[Quantity, Table] = {}

    def wrap(entry: Expr) -> Expr:
        if not bindings:
            for target, value in changes:
                bindings[target.quantity] = _binding(target, value, bindings.get(target.quantity))
        needed = tuple(binding for binding in bindings.items() if binding[0] in inputs(entry))
        return Let(needed, entry) if needed else entry

    return body.map(wrap)
