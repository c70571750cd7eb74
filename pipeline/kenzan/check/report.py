"""Verdicts, as plain data that can be cached, sent between processes and rendered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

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

    @property
    def confirmed(self) -> bool:
        return self.verdict in CONFIRMED


@dataclass(frozen=True)
class Replay:
    """What happened when an erratum's printed form was put back. `step` is the first that failed."""

    file: str
    line: int
    origin: str
    kind: str
    refuted: bool
    step: Step | None = None


class Splice(NamedTuple):
    """`text` in place of a stretch of the source."""

    span: Span
    text: str


@dataclass(frozen=True)
class Slip:
    """`planted` was put in the place of `printed`, which made the step on `step_line` read as `relation`.

    `kind` names the sort of slip, and `verdict` is what the step then got.
    """

    file: str
    line: int
    column: int
    step_line: int
    kind: str
    printed: str
    planted: str
    relation: str
    verdict: Verdict
    # The prover has shown that the side kept its value, whatever is assumed.
    harmless: bool

    @property
    def unnoticed(self) -> bool:
        return self.verdict in CONFIRMED and not self.harmless


@dataclass(frozen=True)
class Report:
    """All that the checker says about one file, in source order."""

    file: str
    steps: tuple[Step, ...] = ()
    errata: tuple[Replay, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    # The types that were guessed, as the lines of a `given` block.
    guessed: tuple[str, ...] = ()
    # A note on each unchecked step that the author did not mark. `diagnostics` has those of the steps that fail.
    unchecked: tuple[Diagnostic, ...] = ()
    # Part of the file could not be read, such as a line of a `given` block.
    unusable: bool = False
    # The repairs that are safe to make, and the slips that were planted, if the settings asked for them.
    fixes: tuple[Splice, ...] = ()
    slips: tuple[Slip, ...] = ()

    @staticmethod
    def joined(file: str, parts: Sequence["Report"]) -> "Report":
        def placed(faults: list[Diagnostic]) -> tuple[Diagnostic, ...]:
            return tuple(sorted(dict.fromkeys(faults), key=_place))

        return Report(
            file,
            tuple(sorted((step for part in parts for step in part.steps), key=lambda step: step.relation_span)),
            tuple(sorted((replay for part in parts for replay in part.errata), key=lambda replay: replay.line)),
            placed([fault for part in parts for fault in part.diagnostics]),
            tuple(line for part in parts for line in part.guessed),
            placed([note for part in parts for note in part.unchecked]),
            any(part.unusable for part in parts),
            tuple(sorted(fix for part in parts for fix in part.fixes)),
            tuple(sorted((slip for part in parts for slip in part.slips), key=lambda slip: slip.step_line)),
        )

    def findings(self, strict: bool = False) -> list[Diagnostic]:
        """The diagnostics in source order. Under `strict`, an unchecked step is an error among them."""
        errors = [replace(note, severity="error") for note in self.unchecked] if strict else []
        return sorted([*self.diagnostics, *errors], key=_place)

    def status(self, strict: bool = False) -> int:
        """The exit status: 2 for unusable input, 1 for a refuted step or another error, and otherwise 0."""
        return 2 if self.unusable else int(any(fault.severity == "error" for fault in self.findings(strict)))


def _place(fault: Diagnostic) -> tuple[int, int, str]:
    return fault.line, fault.column, fault.message
