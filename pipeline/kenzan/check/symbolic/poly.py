"""The normal form: a sum of rational multiples of products of powers of atoms.

Equal normal forms have equal values. The converse is only an aim, so every rule that is missing or fails to fire
costs a proof and never makes a false one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from kenzan.check.symbolic.session import NoRuleError, current, spend

if TYPE_CHECKING:
    from kenzan.check.symbolic.indices import Index

Number = int | Fraction
Monomial = tuple[tuple["Atom", Number], ...]
Differential = Callable[["Poly"], "Poly"]

# A sign is the set of those that a value may have.
NEGATIVE, NULL, POSITIVE = 1, 2, 4
NONPOSITIVE, NONZERO, NONNEGATIVE, UNKNOWN = 3, 5, 6, 7

NOTHING: frozenset[Atom] = frozenset()


class Bounds(NamedTuple):
    """What an atom lies between. None is no bound, and `closed` says that a bound may be reached."""

    lo: Poly | None
    hi: Poly | None
    closed: bool


class Term(NamedTuple):
    """A product of factors, summed over the indices in `bound`."""

    bound: tuple[Index, ...]
    factors: dict[Atom, Number]

    def without(self, *atoms: Atom) -> Poly:
        """The product with one power of each of `atoms` taken out."""
        return assemble(1, [*self.factors.items(), *[(atom, -1) for atom in atoms]])


# What a rewrite makes of a term: the indices that are still summed over, and their new body.
Rewritten = tuple[tuple["Index", ...], "Poly"]


class Atom(int):
    """A factor that arithmetic does not look into. Each family of rules is a subclass.

    There is one object for each atom in a session, and its integer value is its serial number. That makes sorting and
    hashing fast, and the same on every run.
    """

    tag: Any
    parts: tuple[Poly, ...]
    bound: tuple[Index, ...]
    # The indices and the quantities that it depends on.
    free: frozenset[Atom]
    # Whether `settle` has to see each new exponent.
    settles = False

    @classmethod
    def make(cls, *parts: Poly, tag: Any = 0, bound: tuple[Index, ...] = ()) -> Self:
        atoms, key = current().atoms, (cls, tag, parts, bound)
        atom = atoms.get(key)
        if atom is None:
            spend(3)
            atom = atoms[key] = cls(len(atoms) + 1)
            atom.tag, atom.parts, atom.bound = tag, parts, bound
            atom.free = atom.find_free()
        return atom  # type: ignore[return-value]

    def find_free(self) -> frozenset[Atom]:
        ends = [end.free for end in self.ends_of_ranges()]
        return NOTHING.union(*[part.free for part in self.parts]).difference(self.bound).union(*ends)

    def ends_of_ranges(self) -> list[Poly]:
        return [end for index in self.bound for end in index.parts]

    @property
    def poly(self) -> Poly:
        known: Poly | None = self.__dict__.get("_poly")
        if known is None:
            known = self.__dict__["_poly"] = Poly({((self, 1),): 1})
        return known

    def places(self) -> Sequence[int]:
        """A code for each part. Parts that may be swapped share theirs."""
        return range(len(self.parts))

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        """The normal form of the same operation on other parts."""
        return self.poly

    def keeps_signs(self, value: Poly) -> bool:
        """Whether what is known of signs stays true when this index or quantity is replaced by `value`."""
        return False

    def settle(self, exponent: Number) -> tuple[Number, Monomial] | None:
        """The normal form of a power, or None if it is one already."""
        return None

    def rewrite(self, term: Term) -> Rewritten | None:
        """Apply a rule that involves other factors of a term that holds this atom."""
        return None

    def derivative(self, d: Differential) -> Poly:
        raise NoRuleError

    def sign(self) -> int:
        return UNKNOWN

    def bounds(self) -> Bounds | None:
        return None

    def is_integer(self) -> bool:
        return False

    def is_smooth(self) -> bool:
        """Whether it has no jump or corner as its parts move."""
        return True

    def __repr__(self) -> str:
        head = self.tag or type(self).__name__
        return f"{head}{list(self.bound) or ''}({', '.join(map(repr, self.parts))})"


class Poly:
    """Immutable. A fractional exponent stands only on an atom that is never negative."""

    __slots__ = ("_atoms", "_free", "_hash", "terms")

    def __init__(self, terms: dict[Monomial, Number]) -> None:
        self.terms = terms
        self._hash: int | None = None
        self._free: frozenset[Atom] | None = None
        self._atoms: tuple[Atom, ...] | None = None

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self.terms.items()))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __len__(self) -> int:
        return len(self.terms)

    def __iter__(self) -> Iterator[tuple[Monomial, Number]]:
        return iter(self.terms.items())

    @property
    def free(self) -> frozenset[Atom]:
        if self._free is None:
            self._free = NOTHING.union(*[atom.free for monomial in self.terms for atom, _ in monomial])
        return self._free

    @property
    def number(self) -> Number | None:
        return self.terms.get(()) if len(self.terms) == 1 else None if self.terms else 0

    @property
    def whole(self) -> int | None:
        number = self.number
        return int(number) if number is not None and number.denominator == 1 else None

    @property
    def atom(self) -> Atom | None:
        """The atom that this is, if it is nothing more."""
        if len(self.terms) == 1:
            ((monomial, coefficient),) = self.terms.items()
            if len(monomial) == 1 and coefficient == 1 and monomial[0][1] == 1:
                return monomial[0][0]
        return None

    def key(self) -> list[tuple[Monomial, Number]]:
        """For putting polynomials in some fixed order."""
        return sorted(self.terms.items())

    def atoms(self) -> list[Atom]:
        if self._atoms is None:
            self._atoms = tuple(sorted({atom for monomial in self.terms for atom, _ in monomial}))
        return list(self._atoms)

    def descendants(self) -> list[Atom]:
        """Its atoms, and those inside them."""
        found = self.atoms()
        seen = set(found)
        for atom in found:
            for part in atom.parts:
                new = [inner for inner in part.atoms() if inner not in seen]
                seen.update(new)
                found += new
        return found

    def is_integer(self) -> bool:
        return all(
            coefficient.denominator == 1 and all(is_natural(k) and atom.is_integer() for atom, k in monomial)
            for monomial, coefficient in self
        )

    def collect(self, chosen: Callable[[Atom], bool]) -> dict[Monomial, Poly]:
        """The coefficient of each product of `chosen` atoms."""
        groups: dict[Monomial, dict[Monomial, Number]] = {}
        for monomial, coefficient in self:
            inside, outside = partition(monomial, chosen)
            groups.setdefault(inside, {})[outside] = coefficient
        return {monomial: Poly(terms) for monomial, terms in groups.items()}

    def powers_of(self, atom: Atom) -> dict[Number, Poly]:
        groups: dict[Number, dict[Monomial, Number]] = {}
        for monomial, coefficient in self.terms.items():
            exponents = dict(monomial)
            exponent = exponents.pop(atom, 0)
            groups.setdefault(exponent, {})[tuple(exponents.items()) if exponent else monomial] = coefficient
        return {exponent: Poly(terms) for exponent, terms in groups.items()}

    def __add__(self, other: Poly | Number) -> Poly:
        return add((self, other if isinstance(other, Poly) else constant(other)))

    def __neg__(self) -> Poly:
        return Poly({monomial: -coefficient for monomial, coefficient in self})

    def __sub__(self, other: Poly | Number) -> Poly:
        return self + -other

    def __mul__(self, other: Poly | Number) -> Poly:
        if not isinstance(other, Poly):
            return self if other == 1 else Poly({m: plain(c * other) for m, c in self} if other else {})
        if self is ONE or other is ONE:
            return other if self is ONE else self
        spend(len(self.terms) * len(other.terms))
        terms: dict[Monomial, Number] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                monomial, unsettled = _merge(left, right)
                coefficient = b if a == 1 else a if b == 1 else plain(a * b)
                _accumulate(terms, assemble(coefficient, monomial) if unsettled else ((monomial, coefficient),))
        return Poly(terms)

    def __pow__(self, exponent: int) -> Poly:
        spend(exponent)
        return self if exponent == 1 else multiply([self] * exponent)

    def __repr__(self) -> str:
        def shown(monomial: Monomial, coefficient: Number) -> str:
            powers = [repr(atom) if k == 1 else f"{atom!r}^{k}" for atom, k in monomial]
            return " ".join(powers if powers and coefficient == 1 else [str(coefficient), *powers])

        return " + ".join(shown(*term) for term in self) or "0"


ZERO, ONE = Poly({}), Poly({(): 1})
HALF = Fraction(1, 2)


def plain(number: Number) -> Number:
    """An int where possible: they are many times faster than fractions."""
    return number.numerator if number.denominator == 1 else number


def is_natural(number: Number) -> bool:
    return number.denominator == 1 and number >= 0


def constant(number: Number) -> Poly:
    return Poly({(): plain(number)}) if number else ZERO


def single(monomial: Monomial, coefficient: Number = 1) -> Poly:
    """One term, whose factors come from a normal form."""
    return Poly({monomial: coefficient})


def partition(monomial: Monomial, chosen: Callable[[Atom], bool]) -> tuple[Monomial, Monomial]:
    inside: list[tuple[Atom, Number]] = []
    outside: list[tuple[Atom, Number]] = []
    for factor in monomial:
        (inside if chosen(factor[0]) else outside).append(factor)
    return tuple(inside), tuple(outside)


def add(polys: Iterable[Poly]) -> Poly:
    terms: dict[Monomial, Number] = {}
    for poly in polys:
        _accumulate(terms, poly.terms.items())
    return Poly(terms)


def multiply(polys: Iterable[Poly]) -> Poly:
    result = ONE
    for poly in polys:
        result = result * poly
    return result


class Base(Atom):
    """A polynomial of several terms, as a factor of a denominator: positive powers are multiplied out."""

    settles = True

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return parts[0]

    def derivative(self, d: Differential) -> Poly:
        return d(self.parts[0])


def assemble(coefficient: Number, factors: Iterable[tuple[Atom, Number]]) -> Poly:
    """The normal form of a product of any powers of atoms."""
    exponents: dict[Atom, Number] = {}
    pending = list(factors)
    while pending:
        for atom, exponent in pending:
            exponents[atom] = plain(exponents.get(atom, 0) + exponent)
        pending = []
        for atom, exponent in list(exponents.items()):
            if not exponent:
                del exponents[atom]
            elif atom.settles and (settled := atom.settle(exponent)):
                del exponents[atom]
                coefficient *= settled[0]
                pending += settled[1]
    above = [atom for atom, exponent in exponents.items() if isinstance(atom, Base) and exponent > 0]
    expanded = [atom.parts[0] ** int(exponents.pop(atom)) for atom in above]
    return multiply([single(tuple(sorted(exponents.items())), plain(coefficient)), *expanded])


def _merge(left: Monomial, right: Monomial) -> tuple[Monomial, bool]:
    if not left or not right:
        return left or right, False
    exponents, unsettled = dict(left), False
    for atom, exponent in right:
        if atom not in exponents:
            exponents[atom] = exponent
        elif exponent := exponent + exponents.pop(atom):
            exponents[atom] = plain(exponent)
            unsettled = unsettled or atom.settles
    return tuple(sorted(exponents.items())), unsettled


def _accumulate(terms: dict[Monomial, Number], more: Iterable[tuple[Monomial, Number]]) -> None:
    for monomial, coefficient in more:
        known = terms.get(monomial)
        if known is None:
            terms[monomial] = coefficient
        elif known := known + coefficient:
            terms[monomial] = plain(known)
        else:
            del terms[monomial]
