"""Integrals and limits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kenzan.core.build import INF, ZERO, neg
from kenzan.core.expr import Expr, Integral, Limit
from kenzan.core.quantity import Defined, Domain, Interval, Normal, Quantity, Scalars
from kenzan.core.walk import free_indices, inputs
from kenzan.notation import algebra
from kenzan.notation import spellings as s
from kenzan.notation.constructs.operands import is_derivative
from kenzan.notation.constructs.table import construct
from kenzan.notation.constructs.variables import Variable, bound, variable
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Item, Items, extent, spell, split, walk
from kenzan.notation.tensor import Tensor, refused

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

_COUNTS = {"\\int": 1, "\\iint": 2, "\\iiint": 3}
_FEWER = {"\\iint": "\\int", "\\iiint": "\\iint"}
_POSITIVE = Scalars("positive")


def whole_domain(domain: Domain) -> tuple[Expr, Expr]:
    if isinstance(domain, Interval):
        return domain.lo, domain.hi
    if domain == _POSITIVE:
        return ZERO, INF
    if domain == algebra.REAL or isinstance(domain, Normal):
        return neg(INF), INF
    kind = "is defined, so its range is not known" if isinstance(domain, Defined) else "ranges over no interval"
    raise Unreadable(f"the variable of this integral {kind}", None, "give the integral its bounds")


def integrate(body: Tensor, over: Variable, lo: Expr, hi: Expr) -> tuple[Tensor, Quantity]:
    """The integral, and its own variable, whose type is that of the bounds and not that of the declaration."""
    domain: Domain = _POSITIVE if (lo, hi) == (ZERO, INF) else algebra.REAL
    if over.target.quantity.domain == Interval(lo, hi) and not free_indices(Interval(lo, hi)):
        domain = Interval(lo, hi)
    point = algebra.like(over.value, over.target.quantity.name, domain)
    reference = algebra.reference_of(point)
    assert reference
    moved = algebra.replacing([(over.target, point)], body)
    return Tensor(
        body.rows, body.columns, lambda i, j: Integral(reference.quantity, lo, hi, moved.at(i, j))
    ), reference.quantity


def _differential(parser: Parser, items: Items, at: int) -> bool:
    """Whether the `d` of a `dx` stands here. Where `d` is also a symbol, nothing but differentials may follow."""
    item = items[at]
    if item.text not in ("d", s.word("d")) or item.sub or at + 1 == len(items) or not s.is_name(items[at + 1].text):
        return False
    if item.text == "d" and ("d" in parser.context.scope.symbols or parser.context.is_index("d")):
        upright = any(later.text == s.word("d") for later in items[at:])
        return not upright and (at + 2 == len(items) or items[at + 2].text in (*s.SIGNS, "d"))
    return True


def _lifted(parser: Parser, items: Items) -> Items:
    """Moves the `dx` of `\\frac{dx}{f}` behind the fraction."""
    for at, item in enumerate(items):
        top = item.args[0] if item.text == "\\frac" and not is_derivative(item) else ()
        cut = len(top)
        while cut > 1 and _differential(parser, top, cut - 2):
            cut -= 2
        if cut < len(top):
            numerator = top[:cut] or (top[0].bare._replace(text="1"),)
            return *items[:at], item._replace(args=(numerator, item.args[1])), *top[cut:], *items[at + 1 :]
    return items


def _region(parser: Parser, item: Item, over: Variable) -> tuple[Expr, Expr]:
    if item.sup:
        return bound(parser, split(item.sub, ("=",))[0][-1]), bound(parser, split(item.sup, ("=",))[0][-1])
    text = spell(item.sub)
    if text.startswith("\\mathbb{R}"):
        return (ZERO, INF) if "+" in text or ">" in text else (neg(INF), INF)
    if len(item.sub) == 1 and item.sub[0].text in "([" and len(ends := split(item.sub[0].args[0], (",",))[0]) == 2:
        return bound(parser, ends[0]), bound(parser, ends[1])
    if text:
        raise Unreadable(f"the region `{text}` is not known", extent(item.sub), "give the integral its bounds")
    return whole_domain(over.target.quantity.domain)


@construct(
    _COUNTS,
    holds=[r"\int_0^a x \, dx = a^2/2", r"\int \cos x \, dx = \sin x", r"\iint e^{-x^2 - y^2} dx \, dy = \pi"],
    fails=[r"\int_0^\infty e^{-ax} dx = a"],
    is_operator=True,
)
def integral(parser: Parser, item: Item) -> Tensor:
    """An integral. With no bounds it runs over the whole domain, or is an antiderivative."""
    items = parser.items[parser.at : parser.end]
    lifted = _lifted(parser, items)
    at = _own_differential(parser, item, items) if lifted is items else None
    if at is None:
        items, at = lifted, _own_differential(parser, item, lifted)
    if at is None and item.text in _FEWER:
        surplus = "this integral has more signs than differentials"
        return refused(parser.known(item._replace(text=_FEWER[item.text])), surplus)
    if at is None:
        raise Unreadable("this integral has no differential such as `dx`", item.span)
    inner = _FEWER.get(item.text)
    # With its differential first, as physicists write it, the integrand is the rest of the term.
    leading = at == 0 and len(items) > 2 and items[2].text not in (*s.SIGNS, "d", s.word("d"))
    used = parser.term_end() - parser.at if leading else at + 2
    integrand = items[2:used] if leading else items[:at]
    parser.at += used - (len(items) - (parser.end - parser.at))
    over = variable(parser, (items[at + 1],))
    if inner:
        integrand = (item._replace(text=inner), *integrand)
    if not integrand or integrand[-1].text in _COUNTS:
        integrand += (item.bare._replace(text="1"),)
    integrand = integrand[:-1] if integrand[-1].text in ("\\cdot", "\\times") else integrand
    with parser.context.binding(values=over.locals):
        body = parser.read(integrand)
    if (guide := parser.context.scope.guide) and (standing := guide.integral(parser, item, over, integrand, body)):
        return standing
    value, own = integrate(body, over, *_region(parser, item, over))
    if not item.sub and not item.sup and over.value.is_scalar:
        parser.context.unbounded[own] = over.target
    return value


def _own_differential(parser: Parser, item: Item, items: Items) -> int | None:
    """Inner integrals take the earlier differentials."""
    waiting = _COUNTS[item.text]
    for at, inner in enumerate(items):
        waiting += _COUNTS.get(inner.text, 0)
        if _differential(parser, items, at):
            waiting -= 1
            if not waiting or (at == 0 and item.text == "\\int"):
                return at
    return None


@construct(
    [s.word("lim")],
    holds=[r"\lim_{x \to 0} \frac{\sin ax}{x} = a", r"\lim_{n \to \infty} (1 + a/n)^n = e^a"],
    fails=[r"\lim_{x \to 0^-} \frac{|x|}{x} = 1"],
    is_operator=True,
)
def limit(parser: Parser, item: Item) -> Tensor:
    """A limit. It covers the rest of its term."""
    parts, arrows = split(item.sub, ("\\to", "\\downarrow", "\\uparrow", "\\searrow", "\\nearrow"))
    if len(parts) != 2 or not parts[1]:
        raise Unreadable("a limit needs a subscript such as `x \\to 0`", item.span)
    side = 1 if arrows[0] in ("\\downarrow", "\\searrow") else 0 if arrows[0] == "\\to" else -1
    target, last = parts[1], parts[1][-1]
    if (mark := spell(last.sup) if last.sup else last.text) in ("+", "-"):
        side, target = (1 if mark == "+" else -1), (*target[:-1], last._replace(sup=()))[: None if last.sup else -1]
    point = bound(parser, target)
    over = variable(parser, parts[0])
    if not over.value.is_scalar:
        raise Unreadable("a limit is taken only in a scalar", extent(parts[0]))
    domain = over.target.quantity.domain
    later = parser.items[parser.term_end() : parser.end]
    options = {"over all the terms that follow": True, "over one term": False}
    reaches = any(inner.text == parts[0][0].text for inner in walk(later)) and all(
        one.text != item.text for one in later
    )
    with parser.context.binding(values=over.locals):
        body = parser.expression() if reaches and parser.context.choose((item, *later), options) else parser.term()
    if domain == Scalars("size") and any(
        over.target.quantity in inputs(axis) for q in inputs(body.table) for axis in q.axes
    ):
        raise Unreadable("a limit in the size of a family or a matrix cannot be evaluated", item.span)
    plain = isinstance(domain, Scalars | Interval) and not free_indices(domain)
    moving = algebra.like(over.value, over.target.quantity.name, domain if plain else algebra.REAL)
    assert moving.reference
    quantity = moving.reference.quantity
    return algebra.replacing([(over.target, moving)], body).map(lambda entry: Limit(quantity, point, side, entry))
