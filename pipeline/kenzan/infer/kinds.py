"""The type of an undeclared name in one step, from the weightiest evidence that there is."""

from dataclasses import dataclass, field
from functools import cached_property

from kenzan.core.build import ONE, ZERO
from kenzan.core.quantity import Domain, Interval, Scalars, Square
from kenzan.infer import atoms as a
from kenzan.infer.atoms import Atom
from kenzan.infer.stated import Property, Remark, Stated
from kenzan.infer.usage import Usage
from kenzan.notation import spellings as s
from kenzan.notation.algebra import REAL
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.items import Item, Items

POSITIVE, FRACTION = Scalars("positive"), Interval(ZERO, ONE)
_COVARIANCES = frozenset({"\\Sigma", "\\Lambda", "\\Omega"})
_CONSTANTS = frozenset({*"abcABCn", "\\mu", "\\sigma"})
_RANKS: tuple[Property, ...] = ("scalar", "vector", "matrix")


@dataclass
class Kinds:
    step: Usage
    document: Usage
    stated: Stated
    position: int
    # Whether a name is a vector or a matrix because it, or its letter, is one in another step.
    inherits: bool = True
    # What is known not to be random.
    constant: set[str] = field(default_factory=set)

    def is_built_in(self, item: Item, called: bool) -> bool:
        if item.text not in CONSTRUCTS or item.text == "\\Sigma":
            return False
        if item.text in ("e", "\\pi") and called:
            return False
        if a.letter(item.text) == "I":
            return not called or item.text != "I"
        if item.text == "\\delta":
            return self.is_indexed(Atom(item))
        return called or Atom(item).name not in self.document.shaped

    def followed(self, atom: Atom) -> list[Item]:
        """The variables of this step's derivatives and integrals that the symbol is seen, or likely, to depend on."""
        variables = self.step.variables
        likely = atom.name in ("f", "g", "h", "F", "G") and atom.name not in variables
        own = (name for name in variables if likely or name in self.document.follows.get(atom.name, ()))
        return [variables[name] for name in own if atom.name not in self._reached(name)]

    def _reached(self, start: str) -> list[str]:
        reached = [start]
        for name in reached:
            follows = self.document.follows.get(name, ())
            reached += [other for other in self.step.variables if other in follows and other not in reached]
        return reached

    def remark(self, atom: Atom, what: Property) -> Remark | None:
        """On the name, its family, or the letter that it varies: `\\hat\\beta` and `\\beta_0` are like `\\beta`."""
        names = [atom.name, atom.family, *self._stems(atom)]
        return next(filter(None, (self.stated.get(name, what, self.position) for name in names)), None)

    def _stems(self, atom: Atom) -> list[str]:
        if atom.item.text.startswith("\\bar{") and not atom.group:
            return [a.stem(atom.item.text) + "_"]
        if atom.group or self.is_indexed(atom) or (atom.item.sub and not self.inherits):
            return [a.stem(atom.item.text) + atom.family[len(atom.item.text) :]]
        return [atom.item.text, a.stem(atom.item.text)]

    def is_indexed(self, atom: Atom) -> bool:
        written = a.letters(atom.item.sub)
        return bool(written & a.INDEX_LETTERS or written & self.step.ranges.keys()) or atom.family in self.step.families

    def rank(self, atom: Atom) -> int | None:
        """None where a small letter may be a vector or a number, which the shapes around it will tell."""
        found = self._shown(atom)
        if found is not None:
            return found
        if self._is_matrix_like(atom):
            return 2 * (atom.name in self._paired or (self._has_shapes and self._stands_alone(atom)))
        numeric = atom.name in self.step.leading or atom.name in self.document.scalar
        return None if self._has_shapes and not numeric and atom.item.text not in a.DENSITIES else 0

    def _shown(self, atom: Atom) -> int | None:
        shaped = 2 if a.is_capital(atom.item.text) else 1
        counts = atom.name in self.step.sizes or atom.name in self.stated.sizes or atom.name in self.document.sizes
        if (counts or atom.name in self.step.scalar) and atom.name not in self.step.shaped:
            return 0
        for name in (atom.name, atom.family, *self._stems(atom)):
            remarks = [(self.stated.get(name, what, self.position), rank) for rank, what in enumerate(_RANKS)]
            ranks = [(remark.position <= self.position, remark.position, rank) for remark, rank in remarks if remark]
            if ranks and (max(ranks)[2] or atom.name not in self.step.shaped):
                return max(ranks)[2]
            if name in self.step.shaped or s.BOLD in atom.item.text or "\\vec" in atom.item.text:
                return shaped
            if name in self.document.scalar and name not in self.document.shaped:
                return 0
            if name in self.document.shaped and self.inherits:
                return shaped
        matrix = self.step.mapped.get(atom.name)
        return 1 if matrix and not matrix.group and self._shown(matrix) != 0 and self._is_matrix_like(matrix) else None

    def _is_matrix_like(self, atom: Atom) -> bool:
        """A capital, or a function of a matrix, of which nothing is known."""
        item = atom.item
        if atom.group:
            if item.text in a.DENSITIES or item.text in ("\\Gamma", "\\psi") or a.is_density(atom):
                return False
            return a.is_capital(item.text) or any(
                self._shown(Atom(one)) == 2 for one in a.symbols_in(atom.group.args[0])
            )
        entry = len(a.subscripts(item)) > 1 and self.is_indexed(atom)
        variate = a.letter(item.text) in ("X", "Y", "Z") and bool(self.document.averaged & {atom.name, atom.family})
        return a.is_capital(item.text) and not entry and not variate and atom.name != "\\Delta"

    def _stands_alone(self, atom: Atom) -> bool:
        return not atom.group and not a.is_word(atom.item.text)

    @cached_property
    def _paired(self) -> set[str]:
        """The capitals that are multiplied by another that may be a matrix. Taken for numbers, they would commute."""
        found: set[str] = set()
        for run in self.step.products:
            factors = [self._matrices(atom) for atom in run]
            if sum(map(bool, factors)) > 1:
                found.update(*factors)
        return found

    def _matrices(self, atom: Atom) -> set[str]:
        """The names that may make this factor a matrix or a vector."""
        if atom.group is None and atom.item.args:
            return set() if atom.item.text in ("|", "\\|") else self._matrices_in(atom.item.args[0])
        if atom.item.text == "e":
            return self._matrices_in(atom.item.sup)
        if atom.group and a.is_moment(*atom):
            return self._matrices_in(atom.group.args[0])
        if not a.is_symbol(atom.item):
            return set()
        shown = self._shown(atom)
        return {atom.name} if shown or (shown is None and self._is_matrix_like(atom)) else set()

    def _matrices_in(self, items: Items) -> set[str]:
        return set().union(*map(self._matrices, a.atoms_in(items, self.step.is_call)))

    @cached_property
    def _has_shapes(self) -> bool:
        return bool(self._paired) or any(self._shown(atom) for atom in self.step.atoms.values())

    def sizes(self, atom: Atom, rank: int) -> tuple[Items, ...]:
        remark = self.remark(atom, _RANKS[rank])
        return remark.details if remark and len(remark.details) == rank else ()

    def domain(self, atom: Atom, rank: int) -> Domain:
        name = a.letter(atom.item.text)
        if rank == 2:
            block = len({tuple(map(str, a.letters(part))) for part in a.subscripts(atom.item)}) > 1
            if not block and (self.remark(atom, "spd") or name in _COVARIANCES):
                return Square("spd")
            return Square("symmetric") if not block and self.remark(atom, "symmetric") else REAL
        if rank == 0 and self.remark(atom, "fraction"):
            return FRACTION
        spread = name == "\\sigma" and len(a.subscripts(atom.item)) < 2 and not atom.group
        density = a.is_density(atom) or (atom.group and atom.item.text in a.DENSITIES)
        return POSITIVE if rank == 0 and (spread or density or self.remark(atom, "positive")) else REAL

    def is_random(self, atom: Atom) -> bool:
        """What a mean is over, if it says. Otherwise only what the step also uses outside every mean is constant."""
        if atom.name not in self.step.averaged or atom.name in self.constant:
            return False
        if self.step.over:
            return bool(self.step.over & {atom.name, *self.document.follows.get(atom.name, ())})
        names = (atom.name, atom.family) if self.is_indexed(atom) else (atom.name,)
        if any(name in self.document.random or self.stated.get(name, "random", self.position) for name in names):
            return True
        variate = a.letter(atom.item.text) in ("X", "Y", "Z") and not self.rank(atom)
        constant = (
            a.letter(atom.item.text) in _CONSTANTS and a.stem(atom.item.text) == atom.item.text and not atom.group
        )
        if constant and not self.document.follows.get(atom.name):
            return False
        return variate or atom.name not in self.step.unaveraged
