"""The evaluator and the prover behind a memory, so that no claim is worked on twice.

A result is filed under the digest of its claim. A claim holds all that its step depends on, with macros expanded and
quoted equations brought in, so a result that is found is never stale.
"""

from dataclasses import dataclass, field
from hashlib import blake2b

from kenzan.check.evidence import Memory, Proof, Trial
from kenzan.core.claim import Claim
from kenzan.core.expr import Node
from kenzan.core.quantity import Quantity


def digest(*things: object) -> str:
    """The same on every run for claims and expressions that are built alike."""
    words: list[str] = []
    numbers: dict[int, int] = {}
    pending = list(things)
    for thing in pending:
        if isinstance(thing, Node | Quantity | Claim):
            if id(thing) in numbers:
                words.append(f"#{numbers[id(thing)]}")
            else:
                numbers[id(thing)] = len(numbers)
                words.append(type(thing).__name__)
                pending += [thing.__dict__[name] for name in thing.__match_args__]
        elif type(thing) is tuple:
            words.append(f"({len(thing)}")
            pending += thing
        else:
            words.append(repr(thing))
    return blake2b("\n".join(words).encode(errors="backslashreplace"), digest_size=16).hexdigest()


@dataclass
class Examiner:
    """`earlier` is what another run found. `used` gathers what this one needed, which is all that is worth keeping."""

    earlier: Memory = field(default_factory=Memory)
    used: Memory = field(default_factory=Memory)

    def trial(self, claim: Claim, seed: int) -> Trial:
        key = digest(claim, seed)
        found = self.used.trials.get(key) or self.earlier.trials.get(key)
        if found is None:
            from kenzan.check import numeric

            found = numeric.trial(claim, seed)
        self.used.trials[key] = found
        return found

    def prove(self, claim: Claim) -> Proof | None:
        key = digest(claim)
        if key in self.earlier.proofs:
            self.used.proofs[key] = self.earlier.proofs[key]
        elif key not in self.used.proofs:
            from kenzan.check import symbolic

            self.used.proofs[key] = symbolic.prove(claim)
        return self.used.proofs[key]
