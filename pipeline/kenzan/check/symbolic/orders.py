"""Equality up to a remainder that vanishes in a limit."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from kenzan.check.symbolic import domains, exponentials, generic, operators, powers, series, stirling, sums, zero
from kenzan.check.symbolic.frames import Place
from kenzan.check.symbolic.indices import Index
from kenzan.check.symbolic.poly import Atom, Number, Poly, single
from kenzan.check.symbolic.session import NoRuleError, current, note
from kenzan.check.symbolic.substitution import substitute, table
from kenzan.check.symbolic.symbols import Source
from kenzan.core.claim import Claim
from kenzan.core.expr import Expr

if TYPE_CHECKING:
    from kenzan.check.symbolic.translation import Translator


def holds(translator: Translator, claim: Claim, place: Place) -> bool:
    """The quantities in the limit are scaled by one small variable, and the sides are expanded in it."""
    for degree in (1, 2):  # With the second, square roots have series too.
        with suppress(NoRuleError):
            return _holds(translator, claim, place, -degree if claim.large else degree)
    return False


def _holds(translator: Translator, claim: Claim, place: Place, degree: int) -> bool:
    small = series.small_variable()
    scale = powers.power(small.poly, degree)
    scaled: dict[Atom, Poly] = {}
    for source in map(translator.quantities.source, claim.limit):
        if source.arguments or any(source in known.poly.free for known in current().equations):
            raise NoRuleError
        scaled[source] = table(source.slots, source.at([slot.poly for slot in source.slots]) * scale)

    def near(expr: Expr) -> Poly:
        with domains.gathering() as conditions:
            value = translator.value(expr, place)
        with domains.gathering() as unsettled:
            operators.pass_on_eventually([c._replace(poly=substitute(c.poly, scaled)) for c in conditions], small)
        if unsettled:
            raise NoRuleError
        if any(isinstance(atom, Source) and atom.unfold for atom in value.free):
            raise NoRuleError
        return sums.tidy(substitute(value, scaled))

    bounds = [near(claim.remainder)] if claim.remainder else [near(term) for term in claim.kept]
    bounds = [stirling.expanded(bound, small) for bound in bounds if not zero.is_zero(bound)]
    gap = near(claim.left) - near(claim.right)
    note("series expansion")
    if not bounds:
        return zero.follows(gap, current().equations)
    # Growth that is faster than every power has no series, but it may be divided out.
    unit = powers.reciprocal(single(next(iter(bounds[0].collect(exponentials.is_exp)))))
    order = max(_order(bound * unit, small) for bound in bounds)
    return _is_below(stirling.expanded(gap, small) * unit, small, order, strictly=not claim.remainder)


def _by_order(power: int, coefficient: Poly, small: Index) -> dict[tuple[int, Number], Poly]:
    """A term of a series, split by its powers of ln(small). A greater key is a smaller size."""
    (logarithm,) = exponentials.log(small.poly).atoms()
    parts = {(power, -k): part for k, part in coefficient.powers_of(logarithm).items()}
    if any(small in part.free for part in parts.values()):
        raise NoRuleError
    return parts


def _order(poly: Poly, small: Index) -> tuple[int, Number]:
    order, first = min(_by_order(*series.leading(poly, small), small).items())
    if not generic.may_divide(first):
        raise NoRuleError
    return order


def _is_below(gap: Poly, small: Index, order: tuple[int, Number], strictly: bool) -> bool:
    return all(
        own > order or (own == order and not strictly) or zero.follows(part, current().equations)
        for power, term in series.expand(gap, small, order[0] + 1).items()
        for own, part in _by_order(power, term, small).items()
    )
