"""Equality up to a remainder that vanishes in a limit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kenzan.check.symbolic import domains, operators, powers, series, sums, zero
from kenzan.check.symbolic.frames import Place
from kenzan.check.symbolic.indices import Index
from kenzan.check.symbolic.poly import Atom, Poly
from kenzan.check.symbolic.session import NoRuleError, current, note
from kenzan.check.symbolic.substitution import substitute, table
from kenzan.core.claim import Claim
from kenzan.core.expr import Expr

if TYPE_CHECKING:
    from kenzan.check.symbolic.translation import Translator


def holds(translator: Translator, claim: Claim, place: Place) -> bool:
    """The quantities in the limit are scaled by one small variable, and the sides are expanded in it."""
    small = series.small_variable()
    scale = powers.reciprocal(small.poly) if claim.large else small.poly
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
        return sums.tidy(substitute(value, scaled))

    gap = near(claim.left) - near(claim.right)
    note("series expansion")
    if claim.remainder:
        return _is_below(gap, small, series.leading(near(claim.remainder), small)[0], strictly=False)
    kept = [term for term in map(near, claim.kept) if not zero.is_zero(term)]
    if not kept:
        return zero.follows(gap, current().equations)
    return _is_below(gap, small, max(series.leading(term, small)[0] for term in kept), strictly=True)


def _is_below(gap: Poly, small: Index, order: int, strictly: bool) -> bool:
    """A term of the very order of the remainder is allowed, unless it grows like a logarithm."""
    return all(
        (power == order and not strictly and small not in term.free) or zero.follows(term, current().equations)
        for power, term in series.expand(gap, small, order + 1).items()
    )
