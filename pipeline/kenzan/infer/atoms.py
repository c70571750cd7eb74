"""Formulas as atoms: names, with the bracket of a call, before any name has a meaning."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kenzan.notation import spellings as s
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.items import PARENTHESES, Item, Items, is_operand, spell, walk
from kenzan.notation.parser import TRANSPOSES
from kenzan.notation.scripts import pieces

# Functions that are told apart by the names of their arguments.
DENSITIES = frozenset({"p", "q", "P", "Q", "\\mathbb{P}", *map(s.word, ("p", "P", "Pr", "Prob"))})
MOMENTS = frozenset(CONSTRUCTS["\\mathbb{E}"].spellings + CONSTRUCTS["\\mathbb{V}"].spellings)
INDEX_LETTERS = frozenset("ijkl")
_MARKS = frozenset({"*", "+", "-", "\\dagger", "\\circ", "\\perp"})

IsCall = Callable[[Item, Item], bool]


class Atom(NamedTuple):
    item: Item
    group: Item | None = None

    @property
    def items(self) -> Items:
        return (self.item, self.group) if self.group else (self.item,)

    @property
    def name(self) -> str:
        """Without a power or a transpose."""
        return spell((named(self.item),)) + "()" * bool(self.group)

    @property
    def family(self) -> str:
        """What `x_i`, `x_j` and `x_1` share."""
        return self.item.text + "_" * len(subscripts(self.item)) + "()" * bool(self.group)

    @property
    def exponent(self) -> Items:
        return self.group.sup if self.group else exponent_of(self.item)


def subscripts(item: Item) -> list[Items]:
    return pieces(item.sub) or ([item.sub] if item.sub else [])


def _label_length(item: Item) -> int:
    """How much of a superscript is part of the name, as in `x^{(i)}`, `x^*` and `x^{\\mathrm{new}}`."""
    if not item.sup or any(later.text not in TRANSPOSES for later in item.sup[1:]):
        return 0
    first = item.sup[0]
    if first.text == "(":
        return int(first.plain and all(inner.text not in ("/", "\\frac") for inner in first.args[0]))
    return int(first.text in _MARKS or (is_word(first.text) and first.text not in TRANSPOSES))


def named(item: Item) -> Item:
    return item._replace(sup=item.sup[: _label_length(item)]) if item.sup else item


def exponent_of(item: Item) -> Items:
    return item.sup[_label_length(item) :]


def is_word(text: str) -> bool:
    return text.startswith((s.UPRIGHT, "\\text{"))


def letter(text: str) -> str:
    """A name without its accents and its font."""
    return text.rpartition("{")[2].rstrip("}")


def stem(text: str) -> str:
    """A name without its accents."""
    head, _, inside = text.partition("{")
    return stem(inside[:-1]) if head in s.ACCENTS else text


def is_capital(text: str) -> bool:
    bare = letter(text).removeprefix("\\")
    return bare[:1].isupper() and (len(bare) == 1 or "\\" + bare in s.GREEK)


def is_operator(item: Item) -> bool:
    """A built-in function or operator, which is no quantity."""
    construct = CONSTRUCTS.get(item.text)
    return item.text == s.word("d") or bool(construct and construct.is_operator and is_word(item.text))


def is_symbol(item: Item) -> bool:
    return s.is_name(item.text) and not is_operator(item)


def is_lone(items: Items) -> bool:
    return len(items) == 1 and is_symbol(items[0])


def is_transposed(exponent: Items) -> bool:
    return bool(exponent) and exponent[-1].text in TRANSPOSES and spell(exponent[:-1]) in ("", "-", "-1")


def parted(group: Item) -> tuple[list[Items], list[str]]:
    """What a bracket holds, cut at every comma, bar and relation."""
    parts: list[Items] = [()]
    marks = []
    for item in group.args[0]:
        if item.text in s.SEPARATORS or item.text in s.RELATIONS or (item.text in _JOINERS and not item.args):
            parts.append(())
            marks.append(item.text)
        else:
            parts[-1] += (item,)
    return parts, marks


_JOINERS = frozenset({"\\|", "\\cap", "\\cup", "\\wedge", "\\vee", "\\land", "\\lor", "\\setminus"})


def is_moment(item: Item, group: Item | None) -> bool:
    """An italic `E(w)` of small letters is rather an error function than a mean."""
    if group is None or item.text not in MOMENTS:
        return False
    return item.text != "E" or group.text != "(" or any(is_capital(one.text) for one in symbols_in(group.args[0]))


def is_probability(item: Item, group: Item | None) -> bool:
    """Whether this is `p(a, b \\mid c)` or its kin."""
    parts, marks = parted(group) if group else ([()], [])
    listed = all(parts) and set(marks) <= {",", "\\mid"} and marks.count("\\mid") < 2
    return listed and item.text in DENSITIES and not (item.sub or item.primes)


def is_density(atom: Atom) -> bool:
    """Whether this is `p_X(x)`, `f_X(x)` or `\\mathrm{Gam}(x; a, b)`, and so a density of its first argument."""
    item, group = atom
    marks = parted(group)[1] if group else []
    named = (is_word(item.text) or item.text.startswith("\\mathcal")) and marks[:1] in ([";"], ["\\mid"])
    own = item.text in DENSITIES or (item.text == "f" and any(is_capital(one.text) for one in item.sub))
    return bool(group) and not item.primes and item.text not in MOMENTS and (named or (own and "," not in marks[:1]))


def is_plainly_call(item: Item, group: Item) -> bool:
    """Nobody writes a product as `a(x)` or `a(x, y)`."""
    parts, marks = parted(group)
    lone = is_lone(parts[0]) or (len(parts[0]) == 1 and parts[0][0].text.isdigit())
    powered = bool(item.sup) and spell(item.sup) != "-1" and bool(exponent_of(item))
    if is_transposed(item.sup) or (powered and not marks and item.text not in MOMENTS):
        return False
    return bool(marks) or item.text in MOMENTS - {"E"} or (lone and (group.text == "(" or item.text in MOMENTS))


def atoms_in(items: Items, is_call: IsCall) -> Iterator[Atom]:
    """One list, with each call as one atom."""
    taken = False
    for at, item in enumerate(items):
        if taken:
            taken = False
            continue
        group = items[at + 1] if at + 1 < len(items) else None
        taken = bool(group and group.text in PARENTHESES and s.is_name(item.text) and is_call(item, group))
        yield Atom(item, group if taken else None)


def runs(atoms: list[Atom]) -> Iterator[list[Atom]]:
    """The products in a list."""
    run: list[Atom] = []
    for atom in atoms:
        if is_operand(atom.item):
            run.append(atom)
        elif atom.item.text not in s.PRODUCTS:
            yield run
            run = []
    yield run


def symbols_in(items: Items) -> Iterator[Item]:
    """At any depth but that of a subscript, which is part of a name."""
    for item in items:
        if is_symbol(item):
            yield item
        for inside in (*item.args, () if is_transposed(item.sup) else exponent_of(item)):
            yield from symbols_in(inside)


def letters(items: Items) -> set[str]:
    return {item.text for item in walk(items)}


def bracketed(items: Items, scripts: Item) -> Item:
    """The items as one operand, in the place and with the scripts of another."""
    return scripts._replace(text="{", args=(items,))
