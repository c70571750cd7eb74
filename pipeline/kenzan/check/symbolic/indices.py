"""Variables that sums, tables and integrals bind. Each carries its range."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import count

from kenzan.check.symbolic.poly import NOTHING, ZERO, Atom, Bounds, Differential, Poly
from kenzan.check.symbolic.session import current


class Infinity(Atom):
    """Stands only at the end of a range."""


def infinity() -> Poly:
    return Infinity.make().poly


def is_infinite(end: Poly) -> bool:
    return any(isinstance(atom, Infinity) for atom in end.atoms())


class Index(Atom):
    """An integer from `lo` to `hi`. A positive tag is a name that binders reuse; a negative one is used once."""

    @property
    def lo(self) -> Poly:
        return self.parts[0]

    @property
    def hi(self) -> Poly:
        return self.parts[1]

    def find_free(self) -> frozenset[Atom]:
        return NOTHING.union([self], *[indices_of(end) for end in self.parts])

    def length(self) -> Poly:
        """How many values it takes, unless that is negative."""
        return self.hi - self.lo + 1

    def values(self) -> list[Poly] | None:
        """Each of its values, if there are only a few."""
        length = self.length().whole
        return None if length is None or length > MOST_WRITTEN_OUT else [self.lo + k for k in range(length)]

    def derivative(self, d: Differential) -> Poly:
        return ZERO

    def bounds(self) -> Bounds:
        lo, hi = (None if is_infinite(end) else end for end in self.parts)
        return Bounds(lo, hi, closed=self.is_integer())

    def is_integer(self) -> bool:
        return True

    def keeps_signs(self, value: Poly) -> bool:
        other = value.atom
        return type(other) is type(self) and other.parts == self.parts and self not in current().pinned

    def fresh(self) -> Index:
        return fresh(self.lo, self.hi, type(self))

    def __repr__(self) -> str:
        return f"i{int(self)}"


class Variable(Index):
    """A real number strictly between `lo` and `hi`."""

    def values(self) -> None:
        return None

    def is_integer(self) -> bool:
        return False


class Undirected(Variable):
    """A real number between `lo` and `hi`, of which either may be the larger."""

    def bounds(self) -> Bounds:
        return Bounds(None, None, closed=False)


MOST_WRITTEN_OUT = 24


def fresh(lo: Poly, hi: Poly, kind: type[Index] = Index) -> Index:
    return kind.make(lo, hi, tag=-len(current().atoms) - 1)


def over(lo: Poly, hi: Poly) -> Index:
    return fresh(lo, hi, Variable)


def unused(kind: type[Index], ends: Sequence[Poly], taken: Collection[Atom]) -> Index:
    """The first reusable name of this range that is not `taken`."""
    return next(index for name in count(1) if (index := kind.make(*ends, tag=name)) not in taken)


def indices_of(item: Atom | Poly) -> list[Index]:
    return sorted([atom for atom in item.free if isinstance(atom, Index)])
