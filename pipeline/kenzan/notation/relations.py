"""Two sides and a relation sign, to the claim that they make."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from kenzan.core.build import ONE, PI, TWO, axis_of, call, delta, div, mul, num, sub
from kenzan.core.claim import Claim
from kenzan.core.expr import Choose, Entry, Holds, Limit, Mul
from kenzan.core.walk import free_indices, inputs
from kenzan.notation import spellings as s
from kenzan.notation.algebra import dot, is_whole, like, squared_norm
from kenzan.notation.antiderivatives import differentiated
from kenzan.notation.approximations import approximate, asymptotic, up_to_constants, up_to_order
from kenzan.notation.conditions import COMPARED, condition
from kenzan.notation.context import Context
from kenzan.notation.errors import Misshapen, Unreadable
from kenzan.notation.items import Items, spell, walk
from kenzan.notation.names import candidates
from kenzan.notation.parser import Parser, read
from kenzan.notation.tensor import Tensor, conform, need_scalar, size, times, unify
from kenzan.source import Span


def relate(context: Context, left: Items, sign: str, right: Items, conditions: Iterable[Items] = ()) -> Claim:
    """The claim, with its own conditions but none of the scope's assumptions."""
    if sign in s.VAGUE:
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
    if sign in s.EQUALITIES:
        claim = differentiated(context, claim)
    if context.constants or sign == "\\propto":
        claim = up_to_constants(context, claim, sign)
    elif sign == "\\sim":
        claim = asymptotic(context, claim)
    elif sign == "\\approx":
        claim = approximate(context, claim, left, right)
    elif context.orders:
        claim = up_to_order(context, claim, sign)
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
