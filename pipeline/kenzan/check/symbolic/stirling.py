"""Γ and ψ of an argument that grows without bound, by Stirling's series."""

from __future__ import annotations

from fractions import Fraction

from kenzan.check.symbolic import exponentials, powers, series, signs, special
from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.poly import HALF, POSITIVE, Atom, Poly, add
from kenzan.check.symbolic.session import note
from kenzan.check.symbolic.substitution import transform
from kenzan.check.symbolic.symbols import Source

BERNOULLI = {2: Fraction(1, 6), 4: Fraction(-1, 30)}
NEXT_ORDER = 6


def expanded(poly: Poly, small: Index) -> Poly:
    """What is left of each series is its next power times a quantity that is bounded, but otherwise unknown."""

    def expand(atom: Atom) -> Poly | None:
        is_digamma = isinstance(atom, special.Polygamma) and not atom.tag
        if not (is_digamma or isinstance(atom, special.Gamma)) or indices_of(atom) != [small]:
            return None
        z = atom.parts[0]
        order, first = series.leading(z, small)
        if order >= 0 or signs.sign(first) != POSITIVE:
            return None
        note("Stirling's series")
        rest = Source.new("θ", "bounded", ()).whole() * powers.power(z, 1 - NEXT_ORDER)
        if is_digamma:
            tail = add(powers.power(z, -k) * (number / k) for k, number in BERNOULLI.items())
            return exponentials.log(z) - powers.reciprocal(z) * HALF - tail + rest
        tail = add(powers.power(z, 1 - k) * (number / (k * (k - 1))) for k, number in BERNOULLI.items())
        return exponentials.exp(
            (z - HALF) * exponentials.log(z) - z + exponentials.log(special.pi() * 2) * HALF + tail + rest
        )

    return transform(poly, expand)


def is_exact(poly: Poly) -> bool:
    return not any(isinstance(atom, Source) and atom.kind == "bounded" for atom in poly.free)
