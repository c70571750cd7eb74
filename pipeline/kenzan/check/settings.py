"""How to check. This module imports nothing heavy: a run that the cache answers needs no more."""

from typing import NamedTuple


class Settings(NamedTuple):
    # Whether the evaluator and the prover are used.
    numeric: bool = True
    symbolic: bool = True
    # Picks other random instances.
    seed: int = 0
    # Search for repairs on both sides and to the end, and say which are safe to make.
    fixes: bool = False
    # Plant slips in the steps that are confirmed.
    mutate: bool = False
    # Gather the types that were guessed into the lines of a `given` block.
    guesses: bool = False


DEFAULTS = Settings()
