"""Inequalities."""

from __future__ import annotations

from kenzan.check.symbolic import signs, sums, zero
from kenzan.check.symbolic.poly import NULL, Poly


def has_sign(poly: Poly, allowed: int) -> bool:
    poly = sums.tidy(poly)
    return not signs.sign(poly) & ~allowed or (bool(allowed & NULL) and zero.is_zero(poly))
