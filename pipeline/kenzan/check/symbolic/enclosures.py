"""The sign of a constant such as π - 22/7, by interval arithmetic, whose bounds are rigorous."""

from __future__ import annotations

from typing import Any

from kenzan.check.symbolic import exponentials, powers, special, trigonometry
from kenzan.check.symbolic.poly import NEGATIVE, POSITIVE, UNKNOWN, Atom, Base, Poly
from kenzan.check.symbolic.session import NoRuleError, note

# Beyond this an exponential or a wave takes more digits than it is worth.
LARGEST_ARGUMENT = 10**6


def sign(poly: Poly) -> int:
    from mpmath import iv

    try:
        value = _enclose(poly, iv)
    except (NoRuleError, ValueError, ZeroDivisionError):
        return UNKNOWN
    if not (value.a > 0 or value.b < 0):
        return UNKNOWN
    note("interval arithmetic")
    return POSITIVE if value.a > 0 else NEGATIVE


def _enclose(poly: Poly, iv: Any) -> Any:
    total = iv.mpf(0)
    for monomial, coefficient in poly:
        term = iv.mpf(coefficient.numerator) / coefficient.denominator
        for atom, k in monomial:
            value = _of_atom(atom, iv)
            term *= value ** int(k) if k.denominator == 1 else iv.exp(iv.log(value) * k.numerator / k.denominator)
        total += term
    return total


def _of_atom(atom: Atom, iv: Any) -> Any:
    if isinstance(atom, special.Pi | powers.Prime):
        return +iv.pi if isinstance(atom, special.Pi) else iv.mpf(atom.tag)
    if len(atom.parts) != 1 or atom.bound:
        raise NoRuleError
    inner = _enclose(atom.parts[0], iv)
    match atom:
        case Base():
            return inner
        case powers.Abs():
            return abs(inner)
        case exponentials.Log():
            return iv.log(abs(inner))
        case trigonometry.Arctan():
            return iv.atan2(inner, 1)
        case exponentials.Exp() if abs(inner).b < LARGEST_ARGUMENT:
            return iv.exp(inner)
        case trigonometry.Wave() if abs(inner).b < LARGEST_ARGUMENT:
            return iv.sin(inner) if atom.tag else iv.cos(inner)
    raise NoRuleError
