"""Finding which declared symbol a name stands for: a member of a family, a component, or a stack of members."""

from __future__ import annotations

from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from kenzan.core.build import ONE, add, sub
from kenzan.core.expr import Axis, Entry, Expr, Index, Num
from kenzan.core.polynomial import length, same, tidy
from kenzan.core.quantity import Function, Quantity, Scalars
from kenzan.core.walk import free_indices, inputs
from kenzan.notation.algebra import is_whole
from kenzan.notation.context import Context
from kenzan.notation.errors import Misshapen, Unknown, Unreadable, WrongRange
from kenzan.notation.items import Item, Items, spell
from kenzan.notation.scope import SLOT, Symbol
from kenzan.notation.scripts import Match, bold, light, match, pieces
from kenzan.notation.tensor import Reference, Tensor, column, describe, known, lazy_scalar, need_scalar, size, unify

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


class Found(NamedTuple):
    symbol: Symbol
    match: Match
    slots: tuple[Expr, ...] = ()


def is_function(symbol: Symbol) -> bool:
    return bool(symbol.parameters) or isinstance(symbol.quantity.domain, Function)


def candidates(context: Context, item: Item) -> list[Found]:
    """The symbols that are written like `item`, of the most literal kind of match only, and the newest first."""
    symbols = context.scope.symbols
    ranked: list[tuple[tuple[int, ...], Found]] = []

    def offer(symbol: Symbol, directness: int, components: int = 0, stacked: int = 0) -> None:
        pattern = symbol.pattern
        found = match(pattern._replace(sub=pattern.sub[:-stacked]) if stacked else pattern, item, components)
        if found and (not found.primes or is_function(symbol) or symbol.quantity.rank):
            spelled = sum(text != SLOT for text in pattern.sub + pattern.sup) + bool(pattern.sup) + pattern.primes
            ranked.append(((spelled, directness, len(found.slots)), Found(symbol, found)))

    for symbol in reversed(symbols.get(item.text, ())):
        offer(symbol, 3)
        if symbol.quantity.rank and item.sub:
            offer(symbol, 2, components=symbol.quantity.rank)
    for symbol in reversed(symbols.get(bold(item.text), ()) if item.sub else ()):
        if symbol.quantity.rank:
            offer(symbol, 1, components=symbol.quantity.rank)
    for symbol in reversed(symbols.get(light(item.text) or "", ())):
        for stacked in (1, 2) if not symbol.quantity.rank and SLOT not in symbol.pattern.sup else ():
            if symbol.pattern.sub[-stacked:] == (SLOT,) * stacked:
                offer(symbol, 0, stacked=stacked)
    ranked = [entry for entry in ranked if all(_could_index(context, piece) for piece in _subscripts(entry[1]))]
    best = max((rank for rank, _ in ranked), default=None)
    return [found for rank, found in ranked if rank == best]


def _subscripts(found: Found) -> list[Items]:
    return found.match.slots + found.match.components


def _could_index(context: Context, piece: Items) -> bool:
    """The `ML` of `w_{ML}` and the `*` of `x_*` are parts of a name that nobody declared."""
    if len(piece) > 1 and not any(item.text in ("+", "-", "/", "\\bmod") or item.text.isdigit() for item in piece):
        return all(item.text in context.scope.symbols or item.text in context.bound for item in piece)
    item = piece[0]
    if len(piece) > 1 or item.args or item.text.isdigit() or context.is_index(spell((item._replace(sup=()),))):
        return True
    named = context.scope.symbols.get(item.text, ())
    return item.text in context.locals or any(_counts(symbol.quantity) for symbol in named)


def _counts(quantity: Quantity) -> bool:
    return not quantity.rank and is_whole(Entry(quantity))


def lookup(parser: Parser, item: Item) -> list[Found]:
    """The candidates whose slots fit best. Several remain only if they differ in their arguments."""
    found = candidates(parser.context, item)
    if not found:
        return []
    at = tuple(need_scalar(parser.read(piece), "a subscript") for piece in found[0].match.slots)
    found = [entry._replace(slots=at) for entry in found if entry.match.slots == found[0].match.slots]
    found = [entry for entry in found if not any(map(_is_below, at, entry.symbol.slots))]
    if not found:
        return []
    fits = [[_fit(parser.context, *pair) for pair in zip(at, entry.symbol.slots, strict=False)] for entry in found]
    scores = [(min(fit, default=0), sum(fit)) for fit in fits]
    best = [entry for entry, score in zip(found, scores, strict=True) if score == max(scores)]
    if max(scores)[0] < 0:
        fit = fits[scores.index(max(scores))]
        raise _wrong_range(parser.context, item, at[fit.index(-1)], best[0].symbol.slots[fit.index(-1)].hi)
    if len(best) > 1 and not is_function(best[0].symbol):
        names = " or ".join(f"`{entry.symbol.name}`" for entry in best)
        raise Unreadable(f"`{spell((item,))}` may be {names}", item.span, "give the two families different names")
    return best


def _is_below(at: Expr, slot: Axis) -> bool:
    """`w_0` is no member of a family that counts from 1."""
    return isinstance(at, Num) and isinstance(slot.lo, Num) and at.value < slot.lo.value


def _sizes(context: Context, value: Expr, depth: int = 0) -> frozenset[Quantity]:
    """The sizes that bound a value, through the ranges of its indices."""
    own = frozenset(quantity for quantity in inputs(value) if quantity.domain == Scalars("size"))
    axes = [context.range_of(index) or _declared(context, index) for index in free_indices(value)]
    return own.union(*[_sizes(context, axis.hi, depth + 1) for axis in axes if axis and depth < 4])


def _declared(context: Context, index: Index) -> Axis | None:
    declared = context.scope.indices.get(index.name)
    return declared.axis if declared else None


def _fit(context: Context, value: Expr, slot: Axis) -> int:
    """How well a subscript suits a slot: -1 if it runs over another size altogether."""
    axis = context.range_of(value) if isinstance(value, Index) else None
    if axis and same(axis.lo, slot.lo) and same(axis.hi, slot.hi):
        return 3 + (axis.index.name.rstrip("'") == slot.index.name)
    own, wanted = _sizes(context, value), _sizes(context, slot.hi)
    if own & wanted:
        return 2
    related = (inputs(part) for fact in context.scope.assumptions for c in fact.claims for part in (c.left, c.right))
    constrained = any(quantities & (own | wanted) and not _has_data(quantities) for quantities in related)
    return -1 if own and wanted and axis and not constrained else 1


def _has_data(quantities: frozenset[Quantity]) -> bool:
    return not all(is_whole(Entry(quantity)) for quantity in quantities)


def _wrong_range(context: Context, item: Item, index: Expr, wanted: Expr) -> WrongRange:
    axis = context.range_of(index) if isinstance(index, Index) else None
    runs = f"`{describe(index)}` runs to {describe(axis.hi) if axis else 'another size'}"
    return WrongRange(f"in `{spell((item,))}`, {runs}, but its place runs to {describe(wanted)}", item.span)


def component(parser: Parser, value: Tensor, subscripts: list[Items], item: Item) -> Tensor:
    """An entry of a vector or a matrix, counting from the lower bound of its index."""
    value = value if len(subscripts) == 2 else column(value)
    places: list[Expr] = []
    for piece, dim in zip(subscripts, (value.rows, value.columns), strict=False):
        at = need_scalar(parser.read(piece), "a subscript")
        axis = parser.context.range_of(at) if isinstance(at, Index) else None
        if not isinstance(known(dim), Expr):
            unify(dim, length(axis) if axis else size(dim))
        if _fit(parser.context, at, Axis(Index(""), ONE, size(dim))) < 0:
            raise _wrong_range(parser.context, item, at, size(dim))
        places.append(tidy(add(sub(at, _origin(parser.context, at, size(dim))), ONE)))
    row, col = (*places, ONE)[:2]
    picked = lazy_scalar(lambda: value.at(row, col))
    if value.reference:
        picked.reference = Reference(value.reference.quantity, value.reference.indices(*places))
    return picked


def _origin(context: Context, at: Expr, count: Expr) -> Expr:
    """The index of the first of `count` components: that of the index in use, or of all that have this length."""
    own = [axis for index in free_indices(at) for axis in (context.range_of(index), _declared(context, index)) if axis]
    own = [axis for axis in own if axis.index.name != "…"]  # The counter of dots always starts at 1.
    for axes in (own[:1], own, [declared.axis for declared in context.scope.indices.values()]):
        origins = {axis.lo for axis in axes if same(length(axis), count)}
        if len(origins) == 1:
            return origins.pop()
    return ONE


def subscripted(parser: Parser, value: Tensor, item: Item) -> Tensor:
    """`(…)_i` or `[…]_{ij}`."""
    if value.is_scalar:
        raise Unreadable("a subscript on a scalar has no meaning that we know", item.span)
    subscripts = pieces(item.sub, 1 if value.is_vector else 2)
    if subscripts is None or (len(pieces(item.sub) or ()) == 2 and value.is_vector and not item.sub[0].text.isdigit()):
        fault = Misshapen if value.is_vector else Unreadable
        raise fault(f"this is {value.shape}, which `{spell(item.sub)}` does not pick one entry of", item.span)
    return component(parser, value, subscripts, item)


def unknown(context: Context, item: Item) -> Unknown:
    name = spell(
        (item._replace(sup=item.sup if item.sup[:1] and item.sup[0].text in ("(", "*", "+", "\\dagger") else ()),)
    )
    symbols = context.scope.symbols
    kin = [
        symbol.name for base in (item.text, bold(item.text), light(item.text)) for symbol in symbols.get(base or "", ())
    ]
    names = [symbol.name for group in symbols.values() for symbol in group]
    close = get_close_matches(name, kin, 2, 0) or get_close_matches(name, names, 1, 0.85)
    hints = [f"did you mean {' or '.join(f'`{other}`' for other in close)}?"] if close else []
    return Unknown(f"`{name}` is not declared", item.span, *hints, f"declare it in a `given` block, as `{name} : real`")
