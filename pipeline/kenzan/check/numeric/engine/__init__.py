"""The evaluator of the core language. Importing it registers the rule for each kind of node."""

from kenzan.check.numeric.engine import entries, integrals, limits, rules

__all__ = ["entries", "integrals", "limits", "rules"]
