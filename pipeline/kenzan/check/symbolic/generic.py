"""What is zero only at isolated values, and so may be divided by."""

from __future__ import annotations

from kenzan.check.symbolic import exponentials, factoring, powers, signs, sums, symbols
from kenzan.check.symbolic.indices import Index, Variable, indices_of
from kenzan.check.symbolic.poly import NULL, Atom, Base, Poly
from kenzan.check.symbolic.session import current, memoized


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
    if isinstance(atom, exponentials.Log):
        return may_divide(atom.parts[0] * atom.parts[0] - 1)
    if isinstance(atom, sums.Sum):
        # All entries equal and positive make it positive.
        return atom.is_nonempty() and all(_is_plain(inner) and is_generic(inner) for inner in atom.parts[0].atoms())
    return isinstance(atom, Base) and _has_lone_term(atom.parts[0])


def _is_plain(atom: Atom) -> bool:
    return isinstance(atom, symbols.Symbol) and atom.source.kind in ("real", "positive") and not atom.arguments


def _has_lone_term(poly: Poly) -> bool:
    """Whether some quantity enters only through the powers of one factor, with a coefficient that is not zero."""
    atoms = poly.atoms()
    for atom in atoms:
        if isinstance(atom, Variable) and all(atom not in other.free for other in atoms if other != atom):
            by_power = poly.powers_of(atom)
            if any(all(map(is_generic, vanishing(coefficient))) for coefficient in by_power.values()):
                return True
        if not (isinstance(atom, symbols.Symbol | sums.Sum) and is_generic(atom)):
            continue
        for source in sorted(atom.free.difference(indices_of(atom))):
            rivals = [other for other in atoms if other != atom and source in other.free]
            if _can_vary(source, atom) and all(_differs(other, atom) for other in rivals):
                by_power = poly.powers_of(atom)
                if all(is_generic(inner) for inner in vanishing(by_power[max(by_power)])):
                    return True
    return False


def _can_vary(source: Atom, atom: Atom) -> bool:
    inner = [atom] if isinstance(atom, symbols.Symbol) else atom.parts[0].atoms()
    return any(isinstance(part, symbols.Symbol) and part.source == source for part in inner)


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
