"""Induction on a size or on a free index."""

from __future__ import annotations

from contextlib import suppress

from kenzan.check.symbolic import equations, exponentials, ranges, signs, special, sums, zero
from kenzan.check.symbolic.indices import Index, fresh, indices_of, is_infinite
from kenzan.check.symbolic.poly import NULL, ONE, POSITIVE, ZERO, Atom, Number, Poly, is_natural
from kenzan.check.symbolic.session import NoRuleError, current, note, supposing
from kenzan.check.symbolic.substitution import Table, substitute, transform
from kenzan.check.symbolic.symbols import Source, Symbol


def is_zero(poly: Poly) -> bool:
    """Put a smaller count m in place of one count, all else staying as it is, and go from m to m + 1."""
    poly = zero.numerator(poly)
    for count, first, last in _counts(poly):
        with suppress(NoRuleError), supposing():
            step = fresh(first, last - 1)
            current().pinned.add(step)
            base, before, after = (substitute(poly, {count: m}) for m in (first, step.poly, step.poly + 1))
            if all(_has_value(one) for one in (before, after)) and zero.follows(
                _unfolded(base, first), current().equations
            ):
                after = _unfolded(_peeled(after, step), step.poly + 1)
                hypothesis = equations.Equation(before, (), "induction")
                if zero.is_zero(after - before) or zero.follows(after, [hypothesis, *current().equations]):
                    note("induction")
                    return True
    return False


def _unfolded(poly: Poly, count: Poly) -> Poly:
    def step_back(atom: Atom) -> Poly | None:
        if isinstance(atom, Symbol) and atom.source.unfold and atom.at[0] == count:
            return atom.source.unfold(atom.at)
        return None

    return transform(poly, step_back)


def _peeled(poly: Poly, step: Index) -> Poly:
    """With the last term taken out of each sum that grows with the count."""
    ends = {index.parts for atom in poly.descendants() for index in atom.bound}
    for lo, hi in sorted(ends, key=lambda pair: [end.key() for end in pair]):
        if hi.terms.get(((step, 1),)) == 1 and hi.free <= poly.free and signs.is_nonnegative(hi - lo):
            poly = ranges.cut(poly, (lo, hi), hi)
    return poly


def _counts(poly: Poly) -> list[tuple[Atom, Poly, Poly]]:
    """What ends a sum or counts the steps of a recurrence, but is not the size of a matrix; with its range."""
    atoms = poly.descendants()
    ends = [index.hi for atom in atoms if isinstance(atom, sums.Sum | sums.Product) for index in atom.bound]
    ends += [atom.at[0] for atom in atoms if isinstance(atom, Symbol) and atom.source.unfold]
    fixed = {inner for atom in atoms if isinstance(atom, Table) for axis in atom.bound for inner in axis.hi.free}
    found: list[tuple[Atom, Poly, Poly]] = []
    for count in sorted({inner for end in ends for inner in end.free if inner in poly.free} - fixed):
        if isinstance(count, Index) and not is_infinite(count.lo):
            found.append((count, count.lo, count.poly))
        elif isinstance(count, Source) and count.kind in ("size", "natural") and not count.slots:
            found.append((count, ONE if count.kind == "size" else ZERO, count.whole()))
    return found


def _has_value(poly: Poly) -> bool:
    """Whether nothing can be lost at a smaller count: no divisor vanishes there, and no Γ has a pole."""

    def is_safe(atom: Atom, exponent: Number) -> bool:
        if not is_natural(exponent) and signs.of_atom(atom) & NULL:
            return False
        if isinstance(atom, exponentials.Log | special.Gamma | special.Polygamma):
            sign = signs.sign(atom.parts[0])
            return sign == POSITIVE or (isinstance(atom, exponentials.Log) and not sign & NULL)
        return isinstance(atom, Index) or all(_has_value(part) for part in atom.parts)

    return all(is_safe(*factor) for monomial in poly.terms for factor in monomial if indices_of(factor[0]))
