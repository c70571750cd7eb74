"""Sums with a closed form: of powers, geometric, binomial and exponential. Also shifts of a summed index."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from math import factorial

from kenzan.check.symbolic import exponentials, factoring, generic, powers, signs, special, symbols
from kenzan.check.symbolic.indices import Index, fresh, is_infinite
from kenzan.check.symbolic.poly import (
    ONE,
    POSITIVE,
    ZERO,
    Atom,
    Base,
    Monomial,
    Number,
    Poly,
    Rewritten,
    add,
    constant,
    is_natural,
    partition,
    single,
)
from kenzan.check.symbolic.session import note
from kenzan.check.symbolic.substitution import substitute

HIGHEST_DEGREE, MOST_MISSING = 12, 3


def sum_one(bound: tuple[Index, ...], monomial: Monomial) -> Rewritten | None:
    """Sum over one of the indices in closed form, or else shift one to its canonical place."""
    for index in bound:
        inside, outside = partition(monomial, lambda atom: index in atom.free)  # noqa: B023
        others = tuple([other for other in bound if other != index])
        for rule in (_closed_form, _harmonic):
            if (closed := rule(index, inside)) is not None:
                return others, closed * single(outside)
        if (shift := _shift(index, inside, others)) is not None:
            note("shift of index")
            return (*others, shift[0]), substitute(single(monomial), {index: shift[1]})
    return None


def _closed_form(index: Index, monomial: Monomial) -> Poly | None:
    degree = dict(monomial).get(index, 0)
    gammas, rest = partition(monomial, lambda atom: isinstance(atom, special.Gamma))
    weight = tuple([pair for pair in rest if pair[0] != index])
    if not all(isinstance(atom, exponentials.Exp | exponentials.Power) for atom, _ in weight):
        return None
    if not is_natural(degree) or degree > HIGHEST_DEGREE or is_infinite(index.lo):
        return None
    if not is_infinite(index.hi) and not signs.is_nonnegative(index.length()):
        return None
    if any(index in atom.free for part in weight for atom in _bases(part[0])):
        return None
    ratio = substitute(single(weight), {index: index.poly + 1}) * powers.reciprocal(single(weight))
    if index in ratio.free:
        return None
    if gammas:
        return _with_factorials(index, int(degree), single(weight), ratio, gammas)
    if weight:
        return _geometric(index, int(degree), single(weight), ratio)
    if is_infinite(index.hi):
        return None
    note("sum of powers" if degree else "sum of a constant")
    return _by_moments(index.lo, int(degree), lambda k: special.falling(index.length(), k + 1) * Fraction(1, k + 1))


def _bases(atom: Atom) -> list[Atom]:
    """What an exponential depends on other than through a plain factor of its exponent."""
    inner = atom.parts[-1].atoms() + (atom.parts[0].descendants() if len(atom.parts) > 1 else [])
    return [part for part in inner if not isinstance(part, Index)]


def _by_moments(start: Poly, degree: int, moment: Callable[[int], Poly]) -> Poly:
    """A weighted sum of (start + u)^degree, from those of the falling factorials of u."""
    values, terms = [(start + u) ** degree for u in range(degree + 1)], []
    for order in range(degree + 1):
        if values[0]:
            terms.append(values[0] * moment(order) * Fraction(1, factorial(order)))
        values = [after - before for before, after in pairwise(values)]
    return add(terms)


def _is_small(ratio: Poly) -> bool:
    return signs.sign(ONE - ratio) == signs.sign(ONE + ratio) == POSITIVE or (
        signs.sign(ONE - powers.magnitude(ratio)) == POSITIVE
    )


def _geometric(index: Index, degree: int, weight: Poly, ratio: Poly) -> Poly | None:
    endless = is_infinite(index.hi)
    if not (_is_small(ratio) if endless else generic.may_divide(ONE - ratio)):
        return None
    note("geometric series")
    scale = powers.reciprocal(ONE - ratio)

    def tail(start: Poly) -> Poly:
        moments = _by_moments(start, degree, lambda k: (ratio * scale) ** k * scale * factorial(k))
        return substitute(weight, {index: start}) * moments

    return tail(index.lo) - (ZERO if endless else tail(index.hi + 1))


def _with_factorials(index: Index, degree: int, weight: Poly, ratio: Poly, gammas: Monomial) -> Poly | None:
    """Sums over u of ratio^u / u!, alone, over (m - u)! or times Γ(u + r)."""
    offsets: dict[tuple[Number, Number], list[Poly]] = {}
    for atom, exponent in gammas:
        slope = atom.parts[0].terms.get(((index, 1),), 0)
        offsets.setdefault((slope, exponent), []).append(atom.parts[0] - index.poly * slope)
    if any(len(group) > 1 or index in group[0].free for group in offsets.values()) or (1, -1) not in offsets:
        return None
    start = ONE - offsets.pop((1, -1))[0]
    missing = [start + k for k in _few(index.lo - start)]
    if not offsets and is_infinite(index.hi):
        note("exponential series")
        whole = _by_moments(start, degree, lambda k: ratio**k * exponentials.exp(ratio))
    elif list(offsets) == [(1, 1)] and is_infinite(index.hi) and _is_small(ratio):
        shape = offsets[1, 1][0] + start
        if signs.sign(shape) != POSITIVE:
            return None
        note("binomial series")
        whole = _by_moments(
            start,
            degree,
            lambda k: ratio**k * special.gamma(shape + k) * exponentials.raise_to(ONE - ratio, -shape - k),
        )
    elif list(offsets) == [(-1, -1)] and not is_infinite(index.hi):
        end = offsets[-1, -1][0] - 1
        missing += [end - k for k in _few(end - index.hi)]
        if len(missing) != (end - start + 1 - index.length()).whole or not _may_raise(
            ONE + ratio, end - start - degree
        ):
            return None
        note("binomial theorem")
        whole = _by_moments(start, degree, lambda k: _binomial_moment(end - start, ratio, k))
    else:
        return None
    if (index.lo - start).whole not in range(MOST_MISSING + 1):
        return None
    body = index.poly**degree * weight * single(gammas)
    return whole * substitute(weight, {index: start}) - add(substitute(body, {index: place}) for place in missing)


def _few(gap: Poly) -> range:
    return range(gap.whole if gap.whole is not None and gap.whole <= MOST_MISSING else 0)


def _may_raise(base: Poly, exponent: Poly) -> bool:
    return generic.may_divide(base) if base else signs.sign(exponent) == POSITIVE


def _binomial_moment(trials: Poly, ratio: Poly, order: int) -> Poly:
    scale = special.falling(trials, order) * powers.reciprocal(special.gamma(trials + 1))
    return scale * ratio**order * exponentials.raise_to(ONE + ratio, trials - order)


def _shift(index: Index, monomial: Monomial, others: tuple[Index, ...]) -> tuple[Index, Poly] | None:
    """A new index and the old in terms of it, so that the first subscript is bare, or else the range starts at 1."""
    if is_infinite(index.lo) or is_infinite(index.hi):
        return None
    subscripts = _subscripts(index, [atom for atom, _ in monomial]) or _subscripts(
        index, single(monomial).descendants()
    )
    subscripts = subscripts or _arguments(index, monomial)
    lines = []
    for subscript in subscripts or [index.poly - index.lo + 1]:
        slope = subscript.terms.get(((index, 1),), 0)
        offset = subscript - index.poly * slope
        if abs(slope) == 1 and offset.free.isdisjoint((index, *others)) and offset.is_integer():
            lines.append((slope, offset))
    if (1, ZERO) in lines:
        lines = [(1, constant(min(offset.whole or 0 for slope, offset in lines if slope == 1)))]
    if not lines or lines[0] == (1, ZERO):
        return None
    slope, offset = lines[0]
    new = fresh(*[end * slope + offset for end in index.parts][:: int(slope)])  # type: ignore[arg-type]
    return new, (new.poly - offset) * slope


def _subscripts(index: Index, atoms: list[Atom]) -> list[Poly]:
    """Those of the earliest quantity that `index` stands in."""
    found = [
        (atom.source, subscript)
        for atom in atoms
        if isinstance(atom, symbols.Symbol)
        for subscript in atom.at
        if index in subscript.free
    ]
    first = min([source for source, _ in found], default=None)
    return [subscript for source, subscript in found if source == first]


def _arguments(index: Index, monomial: Monomial) -> list[Poly]:
    """What `index` is divided by or taken the logarithm of."""
    atoms = [atom for atom, k in monomial if k < 0 or isinstance(atom, exponentials.Log)]
    inner = [atom.parts[0] if isinstance(atom, Base | exponentials.Log) else atom.poly for atom in atoms]
    return [poly for poly in inner if index in poly.atoms() and poly.is_integer()]


def _harmonic(index: Index, monomial: Monomial) -> Poly | None:
    """Endless sums of rᵏ/(k + a) for a whole a, and of 1/(k + a)ᵐ."""
    weight, rest = partition(monomial, lambda atom: isinstance(atom, exponentials.Exp | exponentials.Power))
    if len(rest) != 1 or not is_infinite(index.hi) or is_infinite(index.lo):
        return None
    ((below, exponent),) = rest
    offset = factoring.expanded(below) - index.poly
    first = index.lo + offset
    if index in offset.free or exponent.denominator != 1 or exponent > -1 or signs.sign(first) != POSITIVE:
        return None
    if not weight and -HIGHEST_DEGREE < exponent < -1:
        note("polygamma series")
        order = int(-exponent) - 1
        return special.polygamma(order, first) * Fraction(1 if order % 2 else -1, factorial(order))
    ratio = substitute(single(weight), {index: index.poly + 1}) * powers.reciprocal(single(weight))
    if exponent != -1 or first != ONE or index in ratio.free or not (_is_small(ratio) or ratio == -ONE):
        return None
    note("logarithmic series")
    return -exponentials.log(ONE - ratio) * substitute(single(weight), {index: index.lo - 1})
