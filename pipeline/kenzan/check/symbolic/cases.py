"""Case distinctions. Each says whether a goal is met in every case, and False if it finds nothing to split on."""

from __future__ import annotations

from collections.abc import Callable

from kenzan.check.symbolic import comparisons, equations, powers, signs, zero
from kenzan.check.symbolic.indices import indices_of
from kenzan.check.symbolic.poly import NEGATIVE, NONZERO, NULL, ONE, POSITIVE, ZERO, Atom, Poly
from kenzan.check.symbolic.session import NoValueError, note, supposing
from kenzan.check.symbolic.substitution import replace, substitute, table, transform
from kenzan.check.symbolic.symbols import Source, Symbol

Goal = Callable[[Poly], bool]


def on_anything(poly: Poly, goal: Goal) -> bool:
    """On an index that has few values, a binary entry, the place of the 1 in a one-hot vector, or a comparison."""
    for index in indices_of(poly):
        if (values := index.values()) is not None:
            return all(goal(substitute(poly, {index: value})) for value in values)
    for atom in poly.descendants():
        if isinstance(atom, Symbol) and atom.kind == "binary" and not is_captured(atom.poly):
            note("case distinction")
            return all(goal(replace(poly, {atom: value})) for value in (ZERO, ONE))
    for source in sorted(poly.free):
        if isinstance(source, Source) and source.kind == "onehot" and not source.arguments:
            family = source.fresh_slots()
            slot = family.pop(source.along)
            hot = Source.new("hot", "choice", family, ends=slot.parts).at([member.poly for member in family])
            axes = [*family[: source.along], slot, *family[source.along :]]
            note("one-hot coding")
            return goal(substitute(poly, {source: table(axes, comparisons.delta(slot.poly - hot))}))
    return on_comparison(poly, goal)


def on_comparison(poly: Poly, goal: Goal) -> bool:
    """The innermost first, since it may decide the others."""
    for atom in sorted(poly.descendants()):
        if (gap := comparisons.decided_by(atom)) is not None and not is_captured(gap):
            note("case distinction")
            possible = (NULL, NONZERO) if isinstance(atom, comparisons.Delta) else (POSITIVE, NEGATIVE, NULL)
            return all(_in_case(poly, atom, signs.Fact(gap, sign), goal) for sign in possible)
    return False


def is_captured(part: Poly) -> bool:
    """Whether it depends on a name that binders reuse, and so has no one value."""
    return any(index.tag > 0 for index in indices_of(part))


def _in_case(poly: Poly, atom: Atom, case: signs.Fact, goal: Goal) -> bool:
    with supposing():
        try:
            signs.suppose(case)
        except NoValueError:
            return True  # The case cannot arise.
        poly = transform(replace(poly, {atom: _value(atom, case.sign)}), _decided)
        if case.sign != NULL:
            return goal(poly)
        return zero.follows(poly, [equations.Equation(case.poly, (), "case distinction")], goal)


def _value(atom: Atom, sign: int) -> Poly:
    if isinstance(atom, powers.Abs):
        return ZERO if sign == NULL else powers.magnitude(atom.parts[0])
    return ONE if sign == (NULL if isinstance(atom, comparisons.Delta) else POSITIVE) else ZERO


def _decided(atom: Atom) -> Poly | None:
    """What the case says of other comparisons."""
    if isinstance(atom, comparisons.Indicator | powers.Abs) and (value := atom.rebuild(atom.parts, ())) != atom.poly:
        return value
    return None
