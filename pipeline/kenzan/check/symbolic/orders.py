"""Equality up to a remainder that vanishes in a limit."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from kenzan.check.symbolic import domains, exponentials, generic, operators, powers, series, signs, stirling, sums, zero
from kenzan.check.symbolic.frames import Place
from kenzan.check.symbolic.indices import Index, is_infinite
from kenzan.check.symbolic.poly import Atom, Number, Poly, single
from kenzan.check.symbolic.session import NoRuleError, current, note
from kenzan.check.symbolic.substitution import substitute, table
from kenzan.check.symbolic.symbols import Source, has_recurrence
from kenzan.core.claim import Claim
from kenzan.core.expr import Entry, Expr
from kenzan.core.walk import inputs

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
        if source.arguments or _is_tied(source) or not _can_reach(source, claim.large):
            raise NoRuleError
        scaled[source] = table(source.slots, source.at([slot.poly for slot in source.slots]) * scale)

    # The size, the range or the distribution of these moves with the limit, so they cannot be held fixed.
    following = [
        source
        for quantity, source in translator.quantities.sources.items()
        if quantity not in claim.limit and not inputs(Entry(quantity)).isdisjoint(claim.limit)
    ]

    def near(expr: Expr) -> Poly:
        with domains.gathering() as conditions:
            value = translator.value(expr, place)
        with domains.gathering() as unsettled:
            operators.pass_on_eventually([c._replace(poly=substitute(c.poly, scaled)) for c in conditions], small)
        if unsettled:
            raise NoRuleError
        if has_recurrence(value) or not value.free.isdisjoint(following):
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


def _can_reach(source: Source, large: bool) -> bool:
    """Whether its type lets it be scaled all the way to the limit."""
    if source.kind == "interval":
        lo, hi = source.ends
        if large:
            return is_infinite(hi) and (is_infinite(lo) or signs.is_nonnegative(lo))
        return all(is_infinite(end) or signs.is_nonnegative(end) for end in (-lo, hi))
    counts = ("size", "natural", "integer") if large else ()
    return source.kind in ("real", "positive", "symmetric", "spd", "diagonal", *counts)


def _is_tied(source: Source) -> bool:
    """Whether an assumption makes other quantities move with this one."""
    bounds = [fact.poly for fact in current().facts if fact.text and len(fact.poly.free) > 1]
    return any(source in poly.free for poly in (*bounds, *[known.poly for known in current().equations]))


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
