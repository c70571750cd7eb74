"""The prover: it brings both sides of a claim to a normal form that holds at every size."""

from kenzan.check.symbolic.prover import prove

__all__ = ["prove"]
