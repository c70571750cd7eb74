"""Equations that hold only up to a constant, up to an order, or to the digits shown."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from kenzan.core.build import ONE, ZERO, add, call, mul, num, sub
from kenzan.core.claim import Claim, Relation
from kenzan.core.expr import Add, Call, Entry, Expr, Mul, Reduce
from kenzan.core.quantity import Quantity
from kenzan.core.walk import free_indices, inputs, mentioned
from kenzan.core.walk import replace as replace_quantities
from kenzan.notation import spellings as s
from kenzan.notation.algebra import reference_of
from kenzan.notation.context import Context
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Items, spell
from kenzan.notation.parser import read


def _named(context: Context, names: tuple[Items, ...]) -> list[Entry]:
    """What `vary`, `small` or `large` names. An index that is not free in the step stands for all its values."""
    entries = []
    own = {axis.index for axis in context.free.values()}
    for items in names:
        inner = Context(context.scope, free=dict(context.free))
        reference = reference_of(read(inner, items))
        if reference is None:
            raise Unreadable(f"`{spell(items)}` is no symbol that could vary")
        entries.append(
            Entry(reference.quantity, tuple(takewhile(lambda at: own.issuperset(free_indices(at)), reference.prefix)))
        )
    return entries


def _sources(claim: Claim) -> frozenset[Quantity]:
    return inputs(claim.left) | inputs(claim.right)


def up_to_constants(context: Context, claim: Claim, sign: str) -> Claim:
    vary = tuple(entry for entry in _named(context, context.scope.vary) if entry.quantity in _sources(claim))
    if not vary:
        why = "it depends on no symbol that `vary` names" if context.scope.vary else "nothing says what may vary"
        raise Unreadable(why, None, "name the variables in a `given` block, as `vary w`")
    if context.orders or sign not in (*s.EQUALITIES, "\\propto", "\\approx"):
        raise Unreadable("a constant cannot be left out of this relation")
    if sign == "\\approx":
        context.doubts.append(_INEXACT)
    varied = {entry.quantity for entry in vary}
    kinds = {_role(side, set(context.constants), varied) for side in (claim.left, claim.right)} - {None}
    relation: Relation = "offset" if sign != "\\propto" and kinds == {"term"} else "proportional"
    if not kinds <= ({"term"} if relation == "offset" else {"factor", "exponent"}):
        raise Unreadable("here `const` is neither a term nor a factor of the whole side")
    if "factor" in kinds:
        context.doubts.append("the constant factor was taken to be positive")
    value = ONE if "factor" in kinds else ZERO
    left, right = (_without(side, dict.fromkeys(context.constants, value)) for side in (claim.left, claim.right))
    return replace(claim, relation=relation, left=left, right=right, vary=vary)


def _role(expr: Expr, constants: set[Quantity], varied: set[Quantity]) -> str | None:
    """Whether `const` shifts the expression, scales it, or shifts its logarithm."""
    if not constants.intersection(mentioned(expr)):
        return None
    match expr:
        case Entry():
            return "term"
        case Add(parts) | Reduce("sum", _, parts):
            parts = parts if isinstance(parts, tuple) else (parts,)
            return "term" if {_role(part, constants, varied) for part in parts} <= {"term", None} else "other"
        case Call("exp", (exponent,)) if _role(exponent, constants, varied) == "term":
            return "exponent"
        case Mul(factors):
            inner, *others = sorted(factors, key=lambda factor: _role(factor, constants, varied) is None)
            role = _role(inner, constants, varied)
            if role == "exponent" or not any(varied & inputs(other) for other in others):
                return role
            return "factor" if isinstance(inner, Entry) else "other"
    return "other"


def _terms(expr: Expr) -> tuple[Expr, ...]:
    return expr.terms if isinstance(expr, Add) else (expr,)


def _kept(expr: Expr, limit: tuple[Quantity, ...]) -> tuple[Expr, ...]:
    """Every term that is written, those inside a bracket that multiplies the rest too."""
    found = []
    for term in _terms(expr):
        found.append(term)
        factors = term.factors if isinstance(term, Mul) else ()
        for at, factor in enumerate(factors):
            if isinstance(factor, Add) and inputs(factor).intersection(limit):
                found += [mul(*factors[:at], inner, *factors[at + 1 :]) for inner in _kept(factor, limit)]
    return tuple(found)


def _without(expr: Expr, values: dict[Quantity, Expr]) -> Expr:
    """With placeholders replaced, and the terms that this makes zero left out."""

    def vanishes(term: Expr) -> bool:
        factors = term.factors if isinstance(term, Mul) else (term,)
        return any(isinstance(factor, Entry) and values.get(factor.quantity) == ZERO for factor in factors)

    return add(*[replace_quantities(term, values) for term in _terms(expr) if not vanishes(term)])


def _limit(context: Context, claim: Claim) -> tuple[Quantity, ...]:
    return tuple(entry.quantity for entry in _named(context, context.scope.limit) if entry.quantity in _sources(claim))


def up_to_order(context: Context, claim: Claim, sign: str) -> Claim:
    """An O() on the left has any factor at all. Those on the right bound what is left over."""
    limit = _limit(context, claim)
    if not limit:
        raise Unreadable(
            "nothing says in which limit this O() is meant", None, "add `small x` or `large n` to a `given` block"
        )
    if sign not in s.EQUALITIES:
        raise Unreadable("O() is checked only in an equation")
    left, right = claim.left, claim.right
    if not context.orders.keys() & set(mentioned(right)):
        left, right = right, left
        context.doubts.append("an O() on the left alone was read as the size of the difference")
    own = [factor for factor in context.orders if factor in mentioned(right)]
    plain = _without(right, dict.fromkeys(own, ZERO))
    sizes = []
    for factor in own:
        order = context.orders[factor][0]
        direct = any(term in (mul(Entry(factor), order), mul(num(-1), Entry(factor), order)) for term in _terms(right))
        sizes.append(order if direct else sub(_without(right, {**dict.fromkeys(own, ZERO), factor: ONE}), plain))
    bound = sizes[0] if len(sizes) == 1 else add(*[call("abs", part) for part in sizes])
    claim = replace(claim, left=left, right=plain, limit=limit, large=context.scope.large)
    if any(little and factor in mentioned(left) for factor, (_, little) in context.orders.items()):
        raise Unreadable("an o() on the left is not supported")
    if all(context.orders[factor][1] for factor in own):
        return replace(claim, relation="asymptotic", kept=(bound,))
    return replace(claim, relation="order", remainder=bound)


def asymptotic(context: Context, claim: Claim) -> Claim:
    if not (limit := _limit(context, claim)):
        raise Unreadable("it depends on no symbol that `small` or `large` names")
    return replace(claim, relation="asymptotic", kept=(claim.right,), limit=limit, large=context.scope.large)


_INEXACT = "the sides differ, and nothing says how closely they should agree: add `small` or `large` to a `given` block"


def approximate(context: Context, claim: Claim, left: Items, right: Items) -> Claim:
    if limit := _limit(context, claim):
        kept = _without(claim.right, dict.fromkeys(context.orders, ZERO))
        return replace(
            claim, relation="asymptotic", right=kept, kept=_kept(kept, limit), limit=limit, large=context.scope.large
        )
    if context.orders:
        return up_to_order(context, claim, "=")
    shown = [(unit, side) for items, side in ((right, claim.right), (left, claim.left)) if (unit := _last_digit(items))]
    if shown and not _sources(claim) and not context.free:
        # The digits shown may have been rounded or cut off: from half a unit below them to one unit above.
        unit, side = max(shown, key=lambda pair: pair[0])
        other = claim.left if side is claim.right else claim.right
        if unit > 1:  # Zeros before the point stand for digits that were rounded.
            return replace(claim, relation="rounds", left=other, right=side, remainder=num(unit / 2))
        middle = add(side, mul(call("sign", side), num(unit / 4)))
        return replace(claim, relation="rounds", left=other, right=middle, remainder=num(unit * 3 / 4))
    context.doubts.append(_INEXACT)
    return claim


def _last_digit(items: Items) -> Fraction | None:
    """What the last digit of a plain number such as `-1.25` or `6.02 \\times 10^{23}` is worth."""
    text = spell(items)
    found = _NUMERAL.fullmatch(text.removesuffix("\\%"))
    if found is None or abs(exponent := int(found["exponent"] or 0)) > 999:
        return None
    places = len(found["places"]) if found["places"] else len(found["whole"].rstrip("0") or "0") - len(found["whole"])
    return Fraction(10) ** (exponent - places - 2 * text.endswith("%"))


_NUMERAL = re.compile(r"[-+]?(?P<whole>\d*)(\.(?P<places>\d+))?((\\times|\\cdot)10\^\{?(?P<exponent>-?\d{1,4})\}?)?")
