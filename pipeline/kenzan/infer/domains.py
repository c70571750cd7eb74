"""Narrows guessed types to where a step has a value: what stands under a logarithm or a root is positive."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from kenzan.core.build import ONE, TWO
from kenzan.core.claim import Claim
from kenzan.core.expr import Add, Apply, Call, Det, Entry, Expr, Holds, Inverse, Let, Mul, Node, Num, Pow, Reduce, Table
from kenzan.core.polynomial import constant
from kenzan.core.quantity import Domain, Function, Quantity, Square
from kenzan.core.walk import descendants
from kenzan.infer.kinds import FRACTION, POSITIVE
from kenzan.notation.algebra import REAL, is_whole


def narrow(claim: Claim, guessed: Collection[Quantity]) -> None:
    # A positive sum need not have positive terms, and an inequality or a modulus would hang on their signs.
    through_sums = claim.relation not in ("<", "<=") and not any(map(_shows_signs, _parts(claim)))
    for part in _must_be_positive(claim):
        for quantity, domain in _making_positive(part, through_sums):
            if quantity in guessed:
                _narrow(quantity, domain)


def _narrow(quantity: Quantity, domain: Domain) -> None:
    own = quantity.domain.values if isinstance(quantity.domain, Function) else quantity.domain
    fits = quantity.rank == 2 if isinstance(domain, Square) else True
    if fits and (own == REAL or (own, domain) in ((POSITIVE, FRACTION), (Square("symmetric"), Square("spd")))):
        quantity.domain = replace(quantity.domain, values=domain) if isinstance(quantity.domain, Function) else domain


def _parts(claim: Claim) -> Iterator[Node]:
    for one in (claim, *claim.assumptions):
        yield from (*descendants(one.left), *descendants(one.right))


def _shows_signs(part: Node) -> bool:
    match part:
        case Call("abs" | "sign" | "max" | "min") | Holds("<" | "<="):
            return True
        case Pow(Pow(_, inner), outer):
            return inner == TWO and not is_whole(outer)
    return False


def _must_be_positive(claim: Claim) -> Iterator[Expr]:
    for part in _parts(claim):
        match part:
            case Call("ln" | "gamma" | "digamma", (argument,)):
                yield argument
            case Call("binom", arguments):
                yield from arguments
            case Pow(base, exponent) if not is_whole(exponent):
                yield base


def _making_positive(value: Expr, through_sums: bool) -> Iterator[tuple[Quantity, Domain]]:
    """Types under which the value is positive, as far as types can make it so."""
    match value:
        case Entry(quantity) | Apply(quantity):
            yield quantity, POSITIVE
        case Add((Mul((Num(), Entry(quantity) | Apply(quantity))) as term, last)) if last == ONE and _is_minus(term):
            yield quantity, FRACTION
        case Add() | Reduce("sum") if not through_sums:
            pass
        case Add(parts) | Mul(parts):
            for part in parts:
                yield from _making_positive(part, through_sums) if not _is_minus(part) else ()
        case Pow(base, exponent) if (constant(exponent) or 1) % 2:
            yield from _making_positive(base, through_sums)
        case Reduce(_, _, body) | Let(_, body):
            yield from _making_positive(body, through_sums)
        case Det(matrix):
            yield from _making_definite(matrix)


def _is_minus(term: Expr) -> bool:
    return isinstance(term, Mul) and isinstance(term.factors[0], Num) and term.factors[0].value < 0


def _making_definite(matrix: Table) -> Iterator[tuple[Quantity, Domain]]:
    for term in matrix.body.terms if isinstance(matrix.body, Add) else (matrix.body,):
        for factor in term.factors if isinstance(term, Mul) else (term,):
            if isinstance(factor, Inverse):
                yield from _making_definite(factor.matrix)
            elif isinstance(factor, Entry | Apply):
                quantity = factor.quantity if isinstance(factor, Entry) else factor.function
                yield quantity, Square("spd") if quantity.rank == 2 else POSITIVE
