"""Verdicts, as plain data that can be cached, sent between processes and rendered."""

from dataclasses import dataclass
from typing import Literal

from kenzan.check.evidence import Counterexample, Proof
from kenzan.source import Diagnostic, Span

Verdict = Literal["proved", "proved-small", "tested", "given", "refuted", "doubtful", "unchecked"]
CONFIRMED = frozenset({"proved", "proved-small", "tested"})


@dataclass(frozen=True)
class Step:
    """One link of a chain. `line` and `column` are those of its relation sign."""

    file: str
    line: int
    column: int
    left: str
    relation: str
    right: str
    left_span: Span
    relation_span: Span
    right_span: Span
    verdict: Verdict
    reason: str = ""
    rests_on: tuple[str, ...] = ()
    # The author wrote `% unchecked: …` on this row.
    marked: bool = False
    # How ambiguous notation was read, where that mattered.
    reading: tuple[str, ...] = ()
    counterexample: Counterexample | None = None
    suggestions: tuple[str, ...] = ()
    proof: Proof | None = None
    tried: tuple[str, ...] = ()


@dataclass(frozen=True)
class Replay:
    """What happened when an erratum's printed form was put back. `step` is the first that failed."""

    file: str
    line: int
    origin: str
    kind: str
    refuted: bool
    step: Step | None = None


@dataclass(frozen=True)
class Report:
    """All that the checker says about one file, in source order."""

    file: str
    steps: tuple[Step, ...] = ()
    errata: tuple[Replay, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    # The types that were guessed, as the lines of a `given` block.
    guessed: tuple[str, ...] = ()
