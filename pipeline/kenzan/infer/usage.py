"""What the way that symbols are used says of them, in one step or in a whole document."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from kenzan.infer import atoms as a
from kenzan.infer.atoms import Atom
from kenzan.notation import spellings as s
from kenzan.notation.constructs.operands import DIFFERENTIALS, is_derivative
from kenzan.notation.constructs.table import words
from kenzan.notation.items import GROUPS, PARENTHESES, Item, Items, is_operand, spell, split, walk

_OF_MATRICES = frozenset(words("tr Tr trace Trace det Det rank rk"))
_OF_SCALARS = frozenset(words("ln log lg sin cos tan erf"))
_MAPS, _POINTS = frozenset("ABHMPQW"), frozenset("uvwxy")
_BIG = ("\\sum", "\\prod")


class Calls:
    """Tells `f(a + b)` from `c(a + b)`, by how else the name is written."""

    def __init__(self, formulas: Iterable[Items]) -> None:
        self.called: set[str] = set()
        self.bare: set[str] = set()
        # Names that are seen with nothing to act on, as an operator never is.
        self.last: set[str] = set()
        for items in formulas:
            self._note(items, top=True)

    def _note(self, items: Items, top: bool = False) -> None:
        for item, following in zip(items, (*items[1:], None), strict=False):
            if s.is_name(item.text):
                if not (following and is_operand(following)) and not (top and len(items) == 1):
                    self.last.add(Atom(item).family)
                if following and following.text in PARENTHESES:
                    if a.is_plainly_call(item, following):
                        self.called.add(Atom(item).family)
                elif not (top and len(items) == 1):
                    self.bare.add(Atom(item).family)
            for inside in (*item.args, item.sup):
                self._note(inside)

    def is_prefix(self, item: Item) -> bool:
        """Whether this may be the Δ of `\\Delta x`, or the d of `dx`."""
        return item.text in ("\\Delta", "\\delta", "d") and item.plain and item.text not in self.last

    def __call__(self, item: Item, group: Item) -> bool:
        if self.is_prefix(item):
            return True
        if a.is_operator(item) or a.is_plainly_call(item, group):
            return item.text in a.MOMENTS or not a.is_operator(item)
        family = Atom(item).family
        if a.exponent_of(item):
            return family in self.called and (family not in self.bare or spell(item.sup) == "-1")
        if item.text in ("e", "\\pi") and not item.sub and family not in self.called:
            return False
        if family not in self.bare:
            return True
        own = any(inner.text == item.text for inner in a.symbols_in(group.args[0]))
        return family in self.called and not own and (group.text == "(" or item.text in a.MOMENTS)


class Usage:
    """Each set holds both the `name` and the `family` of an atom."""

    def __init__(self, formulas: Iterable[Items], is_call: Calls) -> None:
        self.is_call = is_call
        self.atoms: dict[str, Atom] = {}
        # Transposed, or under a trace or a determinant; in a place for a number; before another factor.
        self.shaped: set[str] = set()
        self.scalar: set[str] = set()
        self.leading: set[str] = set()
        # The `x` of each `A x`, with its `A`.
        self.mapped: dict[str, Atom] = {}
        # The products that hold more than one name.
        self.products: list[list[Atom]] = []
        # All that a mean is taken of; inside a mean; outside every mean.
        self.random: set[str] = set()
        self.averaged: set[str] = set()
        self.unaveraged: set[str] = set()
        self.over: set[str] = set()
        # The letters that count something.
        self.sizes: set[str] = set()
        # The bounds that sums give their indices, and the families that carry an index.
        self.ranges: dict[str, tuple[Items, Items]] = {}
        self.families: set[str] = set()
        # The letters that stand in one place of one family, or that are compared under a sum.
        self.places: dict[tuple[str, int], set[str]] = defaultdict(set)
        self.summed: set[str] = set()
        # What derivatives and integrals are taken by, and the variables that each name is seen to depend on.
        self.variables: dict[str, Item] = {}
        self.follows: dict[str, set[str]] = defaultdict(set)
        for items in formulas:
            self._list(items, frozenset(), False)

    def kin(self, letter: str) -> list[str]:
        """The letters that must run over the same range as this one, which comes first."""
        found = [letter]
        for one in found:
            found += sorted({other for group in self.places.values() if one in group for other in group} - set(found))
        return found

    def _list(self, items: Items, bound: frozenset[str], averaged: bool) -> None:
        atoms = list(a.atoms_in(items, self.is_call))
        for atom in atoms:
            if atom.item.text in _BIG and atom.item.sub:
                bound |= self._range(atom.item)
            self._atom(atom, bound, averaged)
        for before, sign, after in zip(atoms, atoms[1:], atoms[2:], strict=False):
            if sign.item.text == "\\otimes":
                self._mark(self.shaped, self._transposed(before.items) + self._transposed(after.items))
        for before, atom in pairwise(atoms):
            self._operand(before.item, atom)
        for run in a.runs(atoms):
            self._product(run)

    def _range(self, item: Item) -> frozenset[str]:
        (index, *lower), signs = split(item.sub, s.RELATIONS)
        if signs == ["="] and len(index) == 1 and item.sup:
            self.ranges.setdefault(index[0].text, (lower[0], item.sup))
            self.sizes |= {Atom(one).name for one in a.symbols_in(item.sup)}
        if signs == ["\\ne"] and len(item.sub) == 3:
            self.places[spell(item.sub), 0] |= {item.sub[0].text, item.sub[2].text}
        self.summed |= {inner.text for inner in index if "\\in" not in signs and not item.sup}
        return frozenset(inner.text for inner in index)

    def _atom(self, atom: Atom, bound: frozenset[str], averaged: bool) -> None:
        item, exponent = atom.item, atom.exponent
        inner = averaged or item.text == "\\langle" or a.is_moment(*atom)
        for inside in (*item.args, *(atom.group.args if atom.group else ())):
            self._list(inside, bound, inner)
        if inner and not averaged:
            self._mean(atom.group or item)
            self._distribution(item.sub)
        if item.text in ("I", "\\mathbf{I}", "0", "1") and not a.letters(item.sub) & a.INDEX_LETTERS:
            self.sizes |= {Atom(one).name for one in a.symbols_in(item.sub)}
        if a.is_transposed(exponent):
            self._mark(self.shaped, self._transposed((item,) if item.text in GROUPS else atom.items))
        elif exponent and item.text not in (*_BIG, "\\int"):
            self._list(exponent, bound, averaged)
            self._mark(self.scalar, self._numbers(exponent) if item.text != "e" else ())
            if a.is_symbol(item) and not a.is_capital(item.text) and spell(exponent) != "-1":
                self._mark(self.scalar, [atom])
        if is_derivative(item):
            self._derivative(*item.args)
        elif item.text in ("\\frac", "\\binom", "\\sqrt"):
            self._mark(self.scalar, self._numbers(item.args[-1]))
        elif item.text == "|":
            self._mark(self.shaped, [one for one in self._terms(item.args[0]) if self._may_be_determinant(one)])
        elif item.text == "\\|" and item.args:
            self._mark(self.shaped, self._transposed(item.args[0]))
        elif not a.is_moment(*atom) if atom.group else a.is_symbol(item):
            self._symbol(atom, bound, averaged)

    def _symbol(self, atom: Atom, bound: frozenset[str], averaged: bool) -> None:
        self.atoms.setdefault(atom.name, atom)
        self._mark(self.averaged if averaged else self.unaveraged, [atom])
        parts = a.subscripts(atom.item)
        for at, part in enumerate(parts):
            if len(part) == 1 and part[0].text.islower() and len(part[0].text) == 1:
                self.places[atom.family, at].add(part[0].text)
        if parts and all(a.letters(part) & bound for part in parts):
            self.families.add(atom.family)
        if atom.group and atom.item.text not in a.DENSITIES:
            parts, _ = a.parted(atom.group)
            self.follows[Atom(atom.item).name] |= {Atom(part[0]).name for part in parts if a.is_lone(part)}

    def _mean(self, group: Item) -> None:
        for part in split(split(group.args[0], ("\\mid",))[0][0], (",",))[0]:
            self._mark(self.random, [Atom(part[0])] if a.is_lone(part) else [])

    def _distribution(self, script: Items) -> None:
        """The subscript of a mean, such as `p(x \\mid y)`, names what it is over."""
        if len(script) == 2 and script[0].text in a.DENSITIES and script[1].text == "(":
            self.over |= {Atom(one).name for one in a.symbols_in(split(script[1].args[0], ("\\mid",))[0][0])}

    def _derivative(self, top: Items, bottom: Items) -> None:
        by = {Atom(item).name: a.named(item) for item in bottom if a.is_symbol(item) and item.text != "d"}
        self.variables |= by
        if a.is_lone(top[1:]):
            self.follows[Atom(top[1]).name] |= set(by)

    def _operand(self, before: Item, atom: Atom) -> None:
        """What follows the name of a built-in function, or the `d` of a differential."""
        inside = atom.item.args[0] if atom.item.text in PARENTHESES else atom.items
        if before.text in _OF_MATRICES:
            self._mark(self.shaped, [one for one in self._terms(inside) if a.is_capital(one.item.text)])
        elif before.text in _OF_SCALARS:
            self._mark(self.scalar, self._numbers(inside))
        elif before.text == "\\nabla" and a.is_lone(before.sub):
            self.variables[Atom(before.sub[0]).name] = before.sub[0]
        elif before.text in DIFFERENTIALS and a.is_symbol(atom.item) and not atom.group:
            self.variables.setdefault(atom.name, a.named(atom.item))

    def _product(self, run: list[Atom]) -> None:
        for atom, following in pairwise(run):
            outer = a.is_transposed(following.exponent) and not a.is_capital(following.item.text)
            if not outer and following.item.text not in DIFFERENTIALS:
                self._mark(self.leading, self._terms(atom.items) if atom.item.text in PARENTHESES else [atom])
        if len(run) > 1 and run[-2].item.text in _MAPS and run[-1].item.text in _POINTS and not run[-1].exponent:
            self.mapped[run[-1].name] = run[-2]
        if len(run) > 1 or (run and spell(run[0].exponent) == "-1"):
            self.products.append(run)

    def _terms(self, items: Items) -> list[Atom]:
        """The names that are factors of the terms of a formula, through brackets."""
        found = []
        for atom in a.atoms_in(items, self.is_call):
            if atom.item.text in PARENTHESES or atom.item.text == "{":
                found += self._terms(atom.item.args[0])
            elif a.is_symbol(atom.item):
                found.append(atom)
        return found

    def _transposed(self, items: Items) -> list[Atom]:
        """Of a transposed formula: its capitals, and the last factor of each term."""
        found = []
        for run in a.runs(list(a.atoms_in(items, self.is_call))):
            for atom in run:
                if atom.item.text in PARENTHESES or atom.item.text == "{":
                    found += self._transposed(atom.item.args[0]) if atom is run[-1] else []
                elif a.is_symbol(atom.item) and (a.is_capital(atom.item.text) or atom is run[-1]):
                    found.append(atom)
        return found

    def _numbers(self, items: Items) -> list[Atom]:
        """The names in a formula that is a number, if no vector in it could be paired with another."""
        if any(a.is_transposed(item.sup) or item.text in _OF_MATRICES for item in walk(items)):
            return []
        return self._terms(tuple(item for item in items if is_operand(item) or item.text in s.SIGNS))

    @staticmethod
    def _may_be_determinant(atom: Atom) -> bool:
        return a.is_capital(atom.item.text) and a.letter(atom.item.text) not in ("X", "Y", "Z") and not atom.group

    @staticmethod
    def _mark(where: set[str], atoms: Iterable[Atom]) -> None:
        for atom in atoms:
            where.update((atom.name, atom.family))
