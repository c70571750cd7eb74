"""What the instances tried so far have shown, and the reasons why one may show nothing."""

from dataclasses import dataclass, field

from kenzan.check.numeric.draws import Sizes
from kenzan.check.numeric.engine.dual import Array
from kenzan.check.numeric.grades import Look


class Failure(Exception):
    """A confirmed counterexample: the first entry of the worst grade in `look`."""

    def __init__(self, look: Look, reason: str = "", ladder: Array | None = None) -> None:
        self.look, self.reason, self.ladder = look, reason, ladder


@dataclass
class Findings:
    # One line for each choice of sizes at which the step held.
    held: list[str] = field(default_factory=list)
    rests_on: list[str] = field(default_factory=list)
    # Why some instances could not be judged.
    obstacles: list[str] = field(default_factory=list)
    # At some sizes the sides seemed far apart, though an approximation kept that from being certain.
    disputed: bool = False
    # An instance at which one side had no value, though perhaps only because of its sizes.
    lopsided: Look | None = None
    # Some agreement has been seen with more digits than floats have.
    witnessed: bool = False

    def hold(self, sizes: Sizes, text: str) -> None:
        where = ", ".join(f"{item.name} = {size}" for item, size in sizes.items())
        self.held.append(f"{where}: {text}" if where else text)

    def rest_on(self, condition: str) -> None:
        if condition not in self.rests_on:
            self.rests_on.append(condition)


NO_SOLUTION = "no values were found that meet the assumptions"
NO_VALUE = "neither side has a value"
NOT_CONVERGED = "an integral, series or limit did not converge closely enough to tell"
NOT_RESOLVED = "its numbers are too extreme to compare"
NO_INVERSE = "an inverse does not exist at any size tried"
NOTHING_LEFT = "no index value is left at which both sides have a value"
WIDEN = "it reads an entry outside the range of its index; widen that range if the entry is meant to exist"
