"""A sign of life during long work, on standard error."""

import sys
import time
from collections.abc import Callable
from typing import Self


class Progress:
    """On a terminal, one line that is rewritten and at last erased. In a log, a line every few seconds."""

    def __init__(self) -> None:
        self.terminal = sys.stderr.isatty()
        self.last = time.monotonic()

    def __call__(self, doing: str) -> None:
        if self.terminal:
            print(f"\r\033[K{doing}", end="", file=sys.stderr, flush=True)
        elif doing and time.monotonic() - self.last > 3:
            self.last = time.monotonic()
            print(doing, file=sys.stderr)

    def counting(self, doing: str) -> Callable[[int, int], None]:
        return lambda done, total: self(f"{doing} {done} of {total}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self("")
