"""Built-in notation. Each construct is declared once, with its spellings, its examples and its lowering."""

from kenzan.notation.constructs import (
    arrays,
    brackets,
    calculus,
    elementary,
    gradients,
    integrals,
    matrices,
    orders,
    probability,
    products,
    sums,
)
from kenzan.notation.constructs.table import CONSTRUCTS

__all__ = [
    "CONSTRUCTS",
    "arrays",
    "brackets",
    "calculus",
    "elementary",
    "gradients",
    "integrals",
    "matrices",
    "orders",
    "probability",
    "products",
    "sums",
]
