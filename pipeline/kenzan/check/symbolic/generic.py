"""What is zero only at isolated values, and so may be divided by."""

from __future__ import annotations

from kenzan.check.symbolic import (
    comparisons,
    definiteness,
    exponentials,
    factoring,
    matrices,
    powers,
    signs,
    substitution,
    sums,
    symbols,
)
from kenzan.check.symbolic.indices import Index, Variable
from kenzan.check.symbolic.poly import NULL, POSITIVE, Atom, Base, Number, Poly, constant, is_natural
from kenzan.check.symbolic.session import NoRuleError, current, memoized


def may_divide(poly: Poly) -> bool:
    """Whether a rule may divide by `poly`: what it then shows holds almost everywhere, and by continuity."""
    poly = symbols.unnudged(poly)
    return bool(poly) and all(atom in current().divisors or is_generic(atom) for atom in vanishing(poly))


def vanishing(poly: Poly) -> list[Atom]:
    """The factors through which `poly` might be zero."""
    if not signs.sign(poly) & NULL:
        return []
    found = []
    for atom, exponent in factoring.factor(poly)[1]:
        if exponent > 0 and signs.of_atom(atom) & NULL:
            found += vanishing(atom.parts[0]) if isinstance(atom, powers.Abs | exponentials.Power) else [atom]
    return found


@memoized
def is_generic(atom: Atom) -> bool:
    """Whether a factor is, at every size and index, an analytic function that is not identically zero."""
    if isinstance(atom, symbols.Symbol):
        return atom.source.is_continuous and not (atom.arguments and atom.source.kind != "real")
    if isinstance(atom, Variable):
        return True
    if isinstance(atom, exponentials.Log) and may_divide(atom.parts[0] * atom.parts[0] - 1):
        return True
    if isinstance(atom, matrices.Det) and definiteness.is_regular(atom.matrix):
        return True
    return (isinstance(atom, Base) and _has_lone_term(atom.parts[0])) or _has_witness(factoring.expanded(atom))


def _has_lone_term(poly: Poly) -> bool:
    """Whether some quantity enters only through the powers of one factor, with a coefficient that is not zero."""
    atoms = [] if symbols.has_recurrence(poly) else poly.atoms()
    for atom in atoms:
        inner = atom.parts[0].atom if isinstance(atom, exponentials.Log) else atom
        if isinstance(inner, Variable) and all(inner not in other.free for other in atoms if other != atom):
            by_power = poly.powers_of(atom)
            if any(all(map(is_generic, vanishing(coefficient))) for coefficient in by_power.values()):
                return True
        if isinstance(atom, symbols.Symbol) and is_generic(atom):
            if all(_differs(other, atom) for other in atoms if other != atom and atom.source in other.free):
                by_power = poly.powers_of(atom)
                if all(is_generic(inner) for inner in vanishing(by_power[max(by_power)])):
                    return True
    return False


def _differs(other: Atom, atom: Atom) -> bool:
    """Whether two entries of a quantity are never the same one."""
    if not (isinstance(other, symbols.Symbol) and isinstance(atom, symbols.Symbol)) or other.tag != atom.tag:
        return False
    return not atom.arguments and any((a - b).number for a, b in zip(other.at, atom.at, strict=True))


def is_analytic(poly: Poly) -> bool:
    """Whether one value that is not zero shows that `poly` is zero only at isolated values."""
    return all(
        atom.is_smooth() and not (isinstance(atom, symbols.Symbol) and atom.source.kind in ("binary", "onehot"))
        for atom in poly.descendants()
        if not isinstance(atom, Index)
    )


def has_thin_zeros(poly: Poly) -> bool:
    """Whether it is smooth in quantities that are all free to move, and does not plainly vanish."""
    poly = symbols.unnudged(poly)
    sources = [atom for atom in poly.free if isinstance(atom, symbols.Source) and atom.kind != "size"]
    return bool(sources) and all(source.is_continuous for source in sources) and is_analytic(poly)


def _is_entire(poly: Poly) -> bool:
    """Whether it is analytic all over the domain of its quantities, which is in one piece."""

    def is_fine(atom: Atom, exponent: Number) -> bool:
        if isinstance(atom, symbols.Symbol):
            return (
                not atom.arguments and (atom.source.is_continuous or atom.kind == "size") and _holds_on(atom, exponent)
            )
        if isinstance(atom, Index):
            return is_natural(exponent)
        if isinstance(atom, matrices.Inverse) and definiteness.of_matrix(atom.matrix) != POSITIVE:
            return False
        if isinstance(atom, exponentials.Log | powers.Abs) and not signs.is_strict(signs.sign(atom.parts[0])):
            return False
        known = sums.Sum | matrices.Det | matrices.Inverse | substitution.Table | Base | powers.Abs | powers.Prime
        is_known = isinstance(atom, known | exponentials.Exp | exponentials.Log) or (
            isinstance(atom, comparisons.Delta) and atom.is_smooth()
        )
        return is_known and _holds_on(atom, exponent) and all(map(_is_entire, atom.parts))

    return all(is_fine(*factor) for monomial in poly.terms for factor in monomial)


def _holds_on(atom: Atom, exponent: Number) -> bool:
    return is_natural(exponent) or signs.is_strict(signs.of_atom(atom))


def _has_witness(poly: Poly) -> bool:
    """An analytic function is not identically zero if it is plainly not zero at one point of each size."""
    sources = [atom for atom in sorted(poly.free) if isinstance(atom, symbols.Source) and atom.kind != "size"]
    if not sources or any(source.kind == "interval" for source in sources) or not _is_entire(poly):
        return False
    point: dict[Atom, Poly] = {}
    for number, source in enumerate(sources, 2):
        value = constant(number)
        if source.kind in ("symmetric", "spd", "diagonal"):
            value *= comparisons.delta(source.slots[-1].poly - source.slots[-2].poly)
        point[source] = substitution.table(source.slots, value)
    try:
        return signs.is_strict(signs.sign(sums.tidy(substitution.substitute(poly, point))))
    except NoRuleError:
        return False
