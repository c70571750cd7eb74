"""Small edits of the printed text that make a failing step hold.

a side ─layout→ terms and factors ─edits→ splices ─sieve→ the few that may hold ─search→ repairs
"""

from typing import NamedTuple

from kenzan.check.report import Splice


class Repair(NamedTuple):
    """`relations` are the steps that the splice mends, as they then read."""

    splice: Splice
    relations: tuple[str, ...]
    # No other slip that is as likely would explain the failure.
    certain: bool = False
