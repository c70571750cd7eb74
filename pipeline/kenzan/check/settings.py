"""How to check. This module imports nothing heavy: a run that the cache answers needs no more."""

from typing import NamedTuple


class Settings(NamedTuple):
    """`numeric` and `symbolic` turn the evaluator and the prover on; `seed` picks other random instances."""

    numeric: bool = True
    symbolic: bool = True
    seed: int = 0
