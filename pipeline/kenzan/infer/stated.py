"""What a document says of its symbols in passing: `$A \\in \\mathbb{R}^{n \\times p}$`, "a random variable $X$"."""

import re
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from kenzan.infer import atoms as a
from kenzan.infer.atoms import Atom
from kenzan.notation import spellings as s
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.items import Items, spell, split

Property = Literal["scalar", "vector", "matrix", "spd", "symmetric", "random", "positive", "fraction", "normal"]
NORMALS = CONSTRUCTS["\\mathcal{N}"].spellings
_OF_SCALARS = frozenset(r"Bern Bin Bet Beta Gam Gamma Exp Poiss Pois Poisson U t F \chi".split())


class Remark(NamedTuple):
    """`details` are the sizes of a vector or a matrix, or the parameters of a distribution."""

    position: int
    details: tuple[Items, ...] = ()


# In prose, the inline formula number k stands as ⟦k⟧.
_ONE = r"⟦\d+⟧"
_LIST = rf"{_ONE}(?:(?:, | and |, and ){_ONE})*"
_WORDS = r"(?:[A-Za-z-]+ ){0,4}?"
_NOUNS = r"(?:matri(?:x|ces)|vectors?|random variables?|scalars?|numbers?|structure|coefficients|covariance|precision)"
_PHRASE = rf"(?P<size>{_ONE}(?:-dimensional)? )?(?P<words>{_WORDS}{_NOUNS}(?: matri(?:x|ces))?)"
_SENTENCES = (
    re.compile(rf"{_PHRASE} (?P<names>{_LIST})"),
    re.compile(rf"(?P<names>{_LIST}) (?:be|is|are|denotes?) (?:an? |the |two )?{_PHRASE}\b"),
    re.compile(rf"(?P<size>{_ONE} )(?P<words>{_WORDS})(?P<names>{_LIST})"),
)
_MEANINGS: dict[Property, re.Pattern[str]] = {
    "vector": re.compile(r"vectors?$"),
    "matrix": re.compile(r"matri(x|ces)$"),
    "scalar": re.compile(r"(random variable|scalar|number)s?$"),
    "spd": re.compile(r"positive.definite|(covariance|precision|correlation|scale)( matri\w+| structure)$"),
    "symmetric": re.compile(r"symmetric"),
    "random": re.compile(r"random"),
    "positive": re.compile(r"positive( real)? (number|scalar|random variable)s?$"),
}


class Stated:
    def __init__(self) -> None:
        self._remarks: dict[tuple[str, Property], list[Remark]] = defaultdict(list)
        # The letters in the sizes of vectors and matrices.
        self.sizes: set[str] = set()

    def get(self, name: str, what: Property, position: int) -> Remark | None:
        """The last such remark before that place, or else the first after it. One with sizes outranks the others."""
        remarks = self._remarks.get((name, what))
        if not remarks:
            return None
        remarks = [remark for remark in remarks if remark.details] or remarks
        return remarks[max(0, bisect_right(remarks, position, key=lambda remark: remark.position) - 1)]

    def _add(self, names: Items, what: Property, remark: Remark) -> None:
        if what in ("vector", "matrix"):
            self.sizes |= {Atom(item).name for size in remark.details for item in a.symbols_in(size)}
        for part in split(names, (",",))[0]:
            if a.is_lone(part) and spell(a.exponent_of(part[0])) in ("", "2", "-1"):
                atom = Atom(part[0])
                for name in {atom.name, atom.family}:
                    insort(self._remarks[name, what], remark, key=lambda remark: remark.position)

    def formula(self, items: Items, position: int) -> None:
        sides, signs = split(items, s.RELATIONS)
        if [spell(side) for side in sides[::2]] == ["0", "1"] and set(signs) <= {"<", "\\le"}:
            self._add(sides[1], "fraction", Remark(position))
        for left, sign, right in zip(sides, signs, sides[1:], strict=False):
            if sign == "\\in" and right:
                for what, details in _membership(right):
                    self._add(sides[0] if set(signs) <= {"=", "\\in"} else left, what, Remark(position, details))
            elif sign == "\\sim":
                self._distribution(left, right, position)
            elif sign in (">", "\\ge") and spell(right) == "0":
                self._add(left, "positive", Remark(position))

    def _distribution(self, name: Items, law: Items, position: int) -> None:
        self._add(name, "random", Remark(position))
        parameters = tuple(split(law[1].args[0], (",",))[0]) if len(law) == 2 and law[1].args else ()
        family = a.letter(law[0].text) if law else ""
        normal = len(parameters) == 2 and law[0].text in NORMALS
        spread = [item.text for item in parameters[1]] if normal else []
        if family in _OF_SCALARS or spread in (["\\sigma"], ["1"]):
            self._add(name, "scalar", Remark(position))
        for at, parameter in enumerate(parameters if family in _OF_SCALARS - {"U"} else ()):
            chance = family in ("Bern", "Bin") and at == len(parameters) - 1
            self._add(parameter, "fraction" if chance else "positive", Remark(position))
        if normal:
            self._add(name, "normal", Remark(position, parameters))
            for item in a.symbols_in(parameters[1][-1:]):
                self._add((item,) * (a.is_capital(item.text) and item.text != "I"), "spd", Remark(position))

    def prose(self, text: str, formulas: list[tuple[Items, int]]) -> None:
        for sentence in _SENTENCES:
            for found in sentence.finditer(text):
                sizes = [formulas[number][0] for number in _numbers(found["size"] or "")]
                shape = tuple(split(sizes[0], ("\\times",))[0]) if sizes else ()
                meanings = [what for what, pattern in _MEANINGS.items() if pattern.search(found["words"])]
                if len(shape) == 2:
                    meanings = [what for what in meanings if what not in ("matrix", "vector")]
                    meanings += ["vector"] if spell(shape[1]) == "1" else ["matrix"]
                elif "-dimensional" not in (found["size"] or "") or "vector" not in meanings:
                    shape = ()
                for number in _numbers(found["names"]):
                    items, position = formulas[number]
                    for what in meanings:
                        details = shape[:1] if what == "vector" else shape if what == "matrix" else ()
                        self._add(split(items, s.RELATIONS)[0][0], what, Remark(position, details))


def _numbers(text: str) -> Iterable[int]:
    return map(int, re.findall(r"⟦(\d+)⟧", text))


def _membership(members: Items) -> Iterator[tuple[Property, tuple[Items, ...]]]:
    text, first = spell(members), members[0]
    if text in ("[0,1]", "(0,1)"):
        yield "fraction", ()
    elif first.text in ("\\mathbb{R}", "\\mathbf{R}", "\\Re") and len(members) == 1:
        positive = bool(a.letters(first.sub) & {"+", ">", "\\ge"}) or spell(first.sup) == "+"
        sizes = tuple(split(first.sup, ("\\times",))[0]) if first.sup and spell(first.sup) != "+" else ()
        if len(sizes) == 2 and spell(sizes[1]) == "1":
            sizes = sizes[:1]
        if len(sizes) < 3:
            yield ("scalar", "vector", "matrix")[len(sizes)], sizes
        if positive and not sizes:
            yield "positive", ()
