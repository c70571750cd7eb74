"""Work is counted, never timed, so that a verdict is the same on every machine."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

# In entries of float arrays. One NumPy call costs as much as `CALL` entries, whatever its size.
CALL = 600
LARGEST_ARRAY = 3_000_000
PER_EVALUATION = 120_000_000
PER_SOLUTION = 80_000_000
# For a further choice of sizes, once a step has held at one.
PER_REPEAT = 100_000_000
PER_STEP = 600_000_000


class Refused(Exception):
    """The evaluator cannot judge this; the message says why, in words for the author."""


class TooMuchWork(Refused):
    """This instance is too large. A smaller one may still do."""

    def __init__(self) -> None:
        super().__init__("it takes too much work to evaluate")


@dataclass
class Budget:
    """What one step has spent, over all of its evaluations."""

    limit: int = PER_STEP
    spent: int = 0

    @contextlib.contextmanager
    def at_most(self, more: int) -> Iterator[None]:
        before, self.limit = self.limit, min(self.limit, self.spent + more)
        try:
            yield
        finally:
            self.limit = before

    @property
    def exhausted(self) -> bool:
        return self.spent >= self.limit
