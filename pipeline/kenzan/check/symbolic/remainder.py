"""The scalar remainder: polynomials that our own rules cannot factor go to SymPy.

SymPy takes far longer to import than a proof takes, so it is asked only on a second attempt. It sees exponents and
integers, never text, and each factor that it offers is checked by our own division.
"""

from kenzan.check.symbolic.poly import Poly, add, assemble, is_natural
from kenzan.check.symbolic.session import current, note, spend

# Factoring takes exponential time at worst, so its input is bounded in place of its work.
MOST_ATOMS, HIGHEST_DEGREE = 5, 12


def factors(poly: Poly) -> list[Poly]:
    atoms = poly.atoms()
    rows = {tuple(dict(monomial).get(atom, 0) for atom in atoms): number for monomial, number in poly}
    if len(atoms) > MOST_ATOMS or not all(sum(row) <= HIGHEST_DEGREE and all(map(is_natural, row)) for row in rows):
        return []
    session = current()
    session.resisted = True
    if not session.thorough:
        return []
    import sympy

    spend(50 * len(poly))
    ring = sympy.ring([sympy.Dummy() for _ in atoms], sympy.ZZ)[0]
    _, found = ring({tuple(map(int, row)): int(number) for row, number in rows.items()}).factor_list()
    note("factorisation")
    return [
        add(assemble(int(number), zip(atoms, row, strict=True)) for row, number in part.terms()) for part, _ in found
    ]
