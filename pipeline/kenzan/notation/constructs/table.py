"""The table of constructs, which the parser consults and the tests and the reference are made from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kenzan.notation import spellings as s
from kenzan.notation.items import Item
from kenzan.notation.tensor import Tensor

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

    # Called with the construct's own item already taken. None means that the item is not this construct after all.
    Reader = Callable[[Parser, Item], Tensor | None]

# The declarations under which every construct's examples are read.
EXAMPLE_SCOPE = r"""
N, M : size
i, j : index(N)
k : index(M)
x, y, \mu, c_i : real
a, b, \sigma, \epsilon : positive
n : natural
\mathbf{u}, \mathbf{v} : vector(N)
A, B : matrix(N, N)
X : matrix(N, M)
S : spd(N)
z : normal(\mu, \sigma^2)
f : function(real) -> real
g(\mathbf{u}) := \mathbf{u}^T A \mathbf{u}
small \epsilon
vary x
"""


@dataclass(frozen=True)
class Construct:
    spellings: tuple[str, ...]
    reader: Reader
    summary: str
    holds: tuple[str, ...]
    fails: tuple[str, ...]
    # A name such as `\ln` or `\sum`, which ends the reach of a function before it.
    is_operator: bool
    # Whether it is meant here although the author declared the same letter.
    outranks: Callable[[Parser, Item], bool] | None

    def read(self, parser: Parser, item: Item) -> Tensor | None:
        """With a prime, as in `\\sum'`, an operator is some other one."""
        return None if self.is_operator and item.primes else self.reader(parser, item)


CONSTRUCTS: dict[str, Construct] = {}


def words(names: str) -> list[str]:
    return [s.word(name) for name in names.split()]


def construct(
    spellings: Iterable[str],
    *,
    holds: Iterable[str],
    fails: Iterable[str] = (),
    summary: str = "",
    is_operator: bool = False,
    outranks: Callable[[Parser, Item], bool] | None = None,
) -> Callable[[Reader], Reader]:
    """Declares a construct. Spellings are clean tokens; `holds` and `fails` are read in `EXAMPLE_SCOPE`."""

    def register(read: Reader) -> Reader:
        text = summary or (read.__doc__ or "").partition("\n")[0]
        entry = Construct(tuple(spellings), read, text, tuple(holds), tuple(fails), is_operator, outranks)
        for spelling in entry.spellings:
            if spelling in CONSTRUCTS:
                raise ValueError(f"two constructs are spelled {spelling}")
            CONSTRUCTS[spelling] = entry
        return read

    return register
