"""A claim, with its free indices and its assumptions, to a question about normal forms."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from kenzan.check.symbolic import (
    constants,
    domains,
    equations,
    induction,
    inequalities,
    orders,
    powers,
    signs,
    sums,
    zero,
)
from kenzan.check.symbolic.frames import Place
from kenzan.check.symbolic.indices import indices_of, is_infinite
from kenzan.check.symbolic.poly import NONNEGATIVE, NULL, ONE, Poly
from kenzan.check.symbolic.session import NoRuleError, NoValueError, current
from kenzan.check.symbolic.signs import Fact
from kenzan.check.symbolic.translation import SIGNS, Translator
from kenzan.core.claim import Claim
from kenzan.core.quantity import Defined, Quantity
from kenzan.core.walk import dependencies


def holds(claim: Claim, sizes: Mapping[Quantity, int]) -> bool:
    translator = Translator(sizes)
    _declare(translator, claim)
    for assumption in sorted(claim.assumptions, key=lambda assumption: assumption.relation == "="):
        _assume(translator, assumption)
    place = _free_indices(translator, claim)
    if claim.relation in ("order", "asymptotic"):
        return orders.holds(translator, claim, place)
    left, right = _sides(translator, claim, place)
    where = translator.value(claim.where, place)
    known = current().equations
    match claim.relation:
        case "=":
            gap = sums.tidy(where * (left - right))
            forms = dict.fromkeys((gap, zero.numerator(gap)) if known else (gap,))
            return any(zero.follows(form, known) for form in forms) or induction.is_zero(gap)
        case "offset" | "proportional":
            return constants.holds(translator, claim, place, left, right)
        case "rounds":
            assert claim.remainder
            return signs.is_nonnegative(translator.value(claim.remainder, place) - powers.magnitude(left - right))
    allowed = SIGNS[claim.relation]
    gap = signs.learned(right - left, signs.of_sum, [right, -left])
    return zero.follows(gap, known, lambda gap: inequalities.holds(gap, allowed))


def _declare(translator: Translator, claim: Claim) -> None:
    """Quantities are declared before anything is supposed, since their types outlast it."""
    # A strict inequality may fail at a single point, and an assumption may leave only such points.
    pointwise = [claim] if claim.relation in ("<", "!=") else []
    pointwise += [assumption for assumption in claim.assumptions if assumption.relation in ("=", "<=")]
    translator.quantities.constrained.update(dependencies([expr for one in pointwise for expr in one.expressions()]))
    for quantity in dependencies([expr for one in (claim, *claim.assumptions) for expr in one.expressions()]):
        if not isinstance(quantity.domain, Defined) and quantity not in translator.top.frame.replaced:
            with suppress(NoRuleError):
                translator.quantities.source(quantity)


def _assume(translator: Translator, claim: Claim) -> None:
    """An assumption that we cannot read is left unused. One that holds has a value."""
    try:
        with domains.gathering() as conditions:
            indices, place = translator.bind(claim.free + claim.axes, translator.top)
            gap = translator.value(claim.right, place) - translator.value(claim.left, place)
            where = translator.value(claim.where, place)
    except NoValueError:
        raise
    except NoRuleError:
        return
    if any(indices_of(condition.poly) and domains.is_on_counts(condition) for condition in conditions):
        return
    if not signs.may_forget(indices, where * gap):
        return
    if where == ONE:
        for condition in conditions:
            if signs.may_forget(indices, condition.poly):
                signs.assume(condition._replace(text=claim.text))
    if claim.relation == "=":
        equations.assume(where * gap, claim.text)
    elif where == ONE:
        signs.assume(Fact(gap, SIGNS[claim.relation], claim.text))


def _free_indices(translator: Translator, claim: Claim) -> Place:
    indices, place = translator.bind(claim.free + claim.axes, translator.top)
    current().pinned.update(indices)
    for index in indices:
        if not is_infinite(index.hi - index.lo):
            signs.assume(Fact(index.hi - index.lo, NONNEGATIVE))
    for guard in translator.guards(claim.where, place):
        signs.assume(guard)
        if guard.sign == NULL:
            equations.assume(guard.poly)
    return place


def _sides(translator: Translator, claim: Claim, place: Place) -> tuple[Poly, Poly]:
    """What the sides need to have values is assumed, and they are then read again with that knowledge."""
    sides, needs = [], []
    for side in (claim.left, claim.right):
        with domains.gathering() as conditions:
            sides.append(translator.value(side, place))
        needs.append(conditions)
    if any(needs):
        domains.reconcile(*needs)
        sides = translator.values((claim.left, claim.right), place)
    return sides[0], sides[1]
