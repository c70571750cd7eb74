"""Kenzan restores, checks and publishes worked mathematics.

>>> import kenzan
>>> kenzan.check_step("(a + b)^2 = a^2 + ab + b^2", given="a, b : real").suggestions
('(a + b)^2 = a^2 + 2 ab + b^2',)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kenzan.check.evidence import Counterexample, Proof
    from kenzan.check.explanation import explain
    from kenzan.check.report import Replay, Report, Slip, Step
    from kenzan.check.run import check_files, check_step, check_text
    from kenzan.check.settings import Settings
    from kenzan.diagnostics import show
    from kenzan.source import Diagnostic, InputError

__all__ = [
    "Counterexample",
    "Diagnostic",
    "InputError",
    "Proof",
    "Replay",
    "Report",
    "Settings",
    "Slip",
    "Step",
    "check_files",
    "check_step",
    "check_text",
    "explain",
    "show",
]
# The lightest come first. Every command imports this package, so nothing is imported until it is asked for.
_HOMES = ("source", "diagnostics", "check.settings", "check.evidence", "check.report", "check.run", "check.explanation")


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'kenzan' has no attribute {name!r}")
    modules = (import_module(f"kenzan.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
