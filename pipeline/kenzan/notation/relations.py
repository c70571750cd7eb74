"""Two sides and a relation sign, to the claim that they make."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from kenzan.core.build import ONE, PI, TWO, ZERO, add, axis_of, call, delta, div, mul, num, sub
from kenzan.core.claim import Claim, Relation
from kenzan.core.expr import Add, Call, Choose, Entry, Expr, Holds, Limit, Mul, Reduce
from kenzan.core.quantity import Quantity
from kenzan.core.walk import free_indices, inputs, mentioned
from kenzan.core.walk import replace as replace_quantities
from kenzan.notation import spellings as s
from kenzan.notation.algebra import dot, is_whole, like, reference_of, squared_norm
from kenzan.notation.antiderivatives import differentiated
from kenzan.notation.conditions import COMPARED, condition
from kenzan.notation.context import Context
from kenzan.notation.errors import Misshapen, Unreadable
from kenzan.notation.items import Items, spell, walk
from kenzan.notation.names import candidates
from kenzan.notation.parser import Parser, read
from kenzan.notation.tensor import Tensor, conform, need_scalar, size, times, unify
from kenzan.source import Span

EQUALITIES = frozenset({"=", "\\equiv", s.SOLVE, s.DEFINE, s.DEFINE_RIGHT})


def relate(context: Context, left: Items, sign: str, right: Items, conditions: Iterable[Items] = ()) -> Claim:
    """The claim, with its own conditions but none of the scope's assumptions."""
    if sign in ("\\ll", "\\gg"):
        raise Unreadable(f"`{sign}` says nothing definite enough to check")
    if not left or not right:
        raise Unreadable("one side of this relation is missing")
    span = Span(left[0].start, right[-1].end)
    if sign == "=" and spell(right).lstrip("+-") == "\\infty":
        claim = _diverges(read(context, left), right[0].text == "-")
    elif sign in s.LOEWNER:
        claim, sign = _quadratic_forms(read(context, left), read(context, right), span), s.LOEWNER[sign]
    elif sign == "=" and any(item.text in ("\\pm", "\\mp") for item in walk(right)):
        claim = _either_sign(context, left, right, span)
    else:
        first = read(context, left)
        claim = _sides(context, first, read(context, _without_constant(context, right)), span, sign)
    claim = replace(claim, text=f"{spell(left)} {sign} {spell(right)}")
    for items in conditions:
        claim = _restricted(context, claim, items)
    if sign in EQUALITIES:
        claim = differentiated(context, claim)
    if context.constants or sign == "\\propto":
        claim = _up_to_constants(context, claim, sign)
    elif sign == "\\sim":
        if not (limit := _limit(context, claim)):
            raise Unreadable("it depends on no symbol that `small` or `large` names")
        claim = replace(claim, relation="asymptotic", kept=(claim.right,), limit=limit, large=context.scope.large)
    elif sign == "\\approx":
        claim = _approximate(context, claim, left, right)
    elif context.orders:
        claim = _up_to_order(context, claim, sign)
    elif sign in COMPARED:
        op, swapped = COMPARED[sign]
        claim = (
            replace(claim, relation=op, left=claim.right, right=claim.left) if swapped else replace(claim, relation=op)
        )
    return replace(claim, free=tuple(context.free.values()))


def _diverges(value: Tensor, downwards: bool) -> Claim:
    """A limit is infinite where the arctangent of its body goes to a right angle."""
    limit = need_scalar(value, "an infinite limit")
    if not isinstance(limit, Limit):
        raise Unreadable("only a limit can be shown to be infinite")
    angle = mul(num(Fraction(-1 if downwards else 1, 2)), PI)
    return Claim("=", replace(limit, body=call("arctan", limit.body)), angle)


def _quadratic_forms(left: Tensor, right: Tensor, span: Span) -> Claim:
    shape = right if left.fills else left
    if not conform(left, right) or shape.is_scalar or not unify(shape.rows, shape.columns):
        raise Unreadable("this order is read only between square matrices of one size", span)
    vector = like(Tensor(shape.rows, ONE, shape.at), "a direction")
    length = squared_norm(vector).value
    forms = [dot(vector, times(Tensor(shape.rows, shape.rows, side.at), vector)).value for side in (left, right)]
    return Claim("=", div(forms[0], length), div(forms[1], length))


def _either_sign(context: Context, left: Items, right: Items, span: Span) -> Claim:
    """With `\\pm` on both sides, both equations hold. With it on the right alone, one of them does."""
    upper, lower = (
        _sides(context, read(context, _signed(left, *signs)), read(context, _signed(right, *signs)), span, "=")
        for signs in ("+-", "-+")
    )
    if upper.axes:
        raise Unreadable("`\\pm` is read only between scalars", span)
    if _signed(left, "+", "-") == left:
        nearer = Holds("<=", *[call("abs", sub(upper.left, one.right)) for one in (upper, lower)])
        return replace(upper, right=Choose(nearer, upper.right, lower.right))
    which = axis_of(TWO)
    first = delta(which.index, ONE)
    return Claim("=", Choose(first, upper.left, lower.left), Choose(first, upper.right, lower.right), axes=(which,))


def _signed(items: Items, plus: str, minus: str) -> Items:
    return tuple(
        item._replace(
            text={"\\pm": plus, "\\mp": minus}.get(item.text, item.text),
            args=tuple(_signed(inside, plus, minus) for inside in item.args),
            sup=_signed(item.sup, plus, minus),
        )
        for item in items
    )


def _without_constant(context: Context, right: Items) -> Items:
    """An undeclared `+ C` that ends an antiderivative is its constant."""
    ending = context.unbounded and spell(right[-2:]) in ("+C", "+c", "+K") and len(right) > 2
    if not ending or candidates(context, right[-1]):
        return right
    return *right[:-1], right[-1]._replace(text=s.word("const"))


def _sides(context: Context, left: Tensor, right: Tensor, span: Span, sign: str) -> Claim:
    if not conform(left, right):
        raise Misshapen(f"the left side is {left.shape}, but the right side is {right.shape}", span)
    shape = right if left.fills else left
    axes = [None if size(dim) == ONE else axis_of(size(dim)) for dim in (shape.rows, shape.columns)]
    if sign in COMPARED and sign != "=" and (all(axes) or (any(axes) and sign == "\\ne")):
        raise Unreadable("between vectors or matrices, this relation has no one meaning", span)
    at = [axis.index if axis else ONE for axis in axes]
    return Claim("=", left.at(*at), right.at(*at), axes=tuple(filter(None, axes)))


def _restricted(context: Context, claim: Claim, items: Items) -> Claim:
    """A condition on indices limits them; one on values is assumed. One that we cannot read excuses a failure."""
    try:
        whole = condition(Parser(context, ()), items)
    except Unreadable:
        context.doubts.append(f"its condition `{spell(items)}` could not be read")
        return claim
    for part in whole.factors if isinstance(whole, Mul) else (whole,):
        if free_indices(part) and all(is_whole(Entry(quantity)) for quantity in inputs(part)):
            claim = replace(claim, where=mul(claim.where, part))
        elif part != ONE:
            sides = (part.op, part.left, part.right) if isinstance(part, Holds) else ("=", part, ONE)
            free = tuple(axis for axis in context.free.values() if axis.index in free_indices(part))
            claim = replace(claim, assumptions=(*claim.assumptions, Claim(*sides, free=free, text=spell(items))))
    return claim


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


def _up_to_constants(context: Context, claim: Claim, sign: str) -> Claim:
    vary = tuple(entry for entry in _named(context, context.scope.vary) if entry.quantity in _sources(claim))
    if not vary:
        why = "it depends on no symbol that `vary` names" if context.scope.vary else "nothing says what may vary"
        raise Unreadable(why, None, "name the variables in a `given` block, as `vary w`")
    if context.orders or sign not in (*EQUALITIES, "\\propto", "\\approx"):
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


def _up_to_order(context: Context, claim: Claim, sign: str) -> Claim:
    """An O() on the left has any factor at all. Those on the right bound what is left over."""
    limit = _limit(context, claim)
    if not limit:
        raise Unreadable(
            "nothing says in which limit this O() is meant", None, "add `small x` or `large n` to a `given` block"
        )
    if sign not in EQUALITIES:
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


_INEXACT = "the sides differ, and nothing says how closely they should agree: add `small` or `large` to a `given` block"


def _approximate(context: Context, claim: Claim, left: Items, right: Items) -> Claim:
    if limit := _limit(context, claim):
        kept = _without(claim.right, dict.fromkeys(context.orders, ZERO))
        return replace(
            claim, relation="asymptotic", right=kept, kept=_kept(kept, limit), limit=limit, large=context.scope.large
        )
    if context.orders:
        return _up_to_order(context, claim, "=")
    shown = [(unit, side) for items, side in ((right, claim.right), (left, claim.left)) if (unit := _last_digit(items))]
    if shown and not _sources(claim) and not context.free:
        # The digits shown may have been rounded or cut off: from half a unit below them to one unit above.
        unit, side = max(shown, key=lambda pair: pair[0])
        other = claim.left if side is claim.right else claim.right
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
