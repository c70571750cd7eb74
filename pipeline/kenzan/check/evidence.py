"""What the evaluator and the prover report about one claim."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Counterexample:
    """The smallest instance found. `values` maps TeX names (sizes, indices, quantities) to short plain text."""

    values: dict[str, str] = field(default_factory=dict)
    left: str = ""
    right: str = ""


@dataclass(frozen=True)
class Trial:
    """The outcome of `numeric.trial`. `fails` has been confirmed beyond rounding and quadrature error."""

    outcome: Literal["holds", "fails", "unknown"]
    reason: str = ""
    counterexample: Counterexample | None = None
    # Conditions that the evaluator added, such as sizes skipped for a singular inverse.
    rests_on: tuple[str, ...] = ()
    # One line for each kind of instance: its sizes, and how closely the sides agreed.
    tried: tuple[str, ...] = ()


@dataclass(frozen=True)
class Proof:
    """The outcome of `symbolic.prove`."""

    rules: tuple[str, ...]
    # The `text` of each assumption that was used.
    assumptions: tuple[str, ...] = ()
    # Empty for a proof at every size; otherwise the sizes, such as "N = 2, M = 3", at which it was shown.
    sizes: tuple[str, ...] = ()


@dataclass
class Memory:
    """Results by the digest of their claim."""

    trials: dict[str, Trial] = field(default_factory=dict)
    proofs: dict[str, Proof | None] = field(default_factory=dict)

    def update(self, other: "Memory") -> None:
        self.trials |= other.trials
        self.proofs |= other.proofs
