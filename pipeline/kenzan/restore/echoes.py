"""Layered formulas whose TeX has no command or script, so that each layer reads the same: `K>1K>1`, `nnn`.

Prose repeats itself too. An echo with a relation in it speaks for itself; any other counts only in a text that is
known to be layered, and only with the number of layers seen there.
"""

import re
from bisect import bisect
from collections.abc import Iterator

from kenzan.restore.layers import place
from kenzan.restore.weighed import Layers
from kenzan.restore.page import Formula, Page

NEAR = 20_000  # Characters within which a sure copy vouches for an echo.
MAX_ECHO = 100  # Glyphs in one layer.

_RENDERED = "−′∣∗"
_AS_TYPED = str.maketrans(_RENDERED, "-'|*")
# The character before a word that may open a formula.
_BEFORE = r"[^A-Za-z0-9'’\\&#@{_^\x00](?<![\d\s]\.)(?<!\d[,:])(?!(?<=\.)[A-Za-z])"
_BEFORE_FORMULA = re.compile(
    rf"""{_BEFORE}(?= [0-9(\[|∣−\u0391-\u03c9] | [+-]\S | \+\ \S\ \+ | [A-Za-z](?![A-Za-z]) | ([A-Za-z]{{1,4}})\1(?:\1?(?:th)?(?![a-z]))
      | [A-Za-z]++(?:[(\[\d/′∣−+=,]\S|\ ?[=<>+]|\n[A-Za-z]\n) | (?!is|of|to|in|be|we|as|by|on|it|an|or|at|if)[A-Za-z]{{2}}\b )""",
    re.VERBOSE,
)
_SELF_EVIDENT = re.compile(r"[=<>−](?<=[\w)\]|∣′' ].)")
_PLAIN = re.compile(
    rf"(?:[A-Za-z0-9()\[\]|+\-*/=<>,.;:!?'{_RENDERED}\u0391-\u03c9\u2190-\u22ff×±]{{1,200}}+|\s(?![a-z]{{3,}}+ [a-z]{{2}})){{1,150}}+"
    r"(?: [a-z]{1,8}+)?"
)
_GLYPH = re.compile(r"\S")
_GOES_ON = re.compile(r"(?!th\b)[A-Za-z0-9_^\\]|(?<=\d)[.,:]\d|\.[a-z]{2}")
_RELATION = re.compile(r"[\w)\]|'][=<>]+[\w(\[|-]")
_SYLLABLE = re.compile(r"[B-DF-HJ-NP-TWZb-df-hj-np-twz]+[aeiou][a-z]*|[A-Za-z][a-z]{3,}")
_ROMAN = re.compile(r"[iIxX]")
_LABEL = re.compile(
    r"(?:\b(?:Part|Type|Chapter|Section|Appendix|Volume|Vol\.|War|Phase|Case|Table|Figure|Fig\.|type) )\Z"
)


def echoes(page: Page) -> Iterator[Formula]:
    # With a space before the text, a match begins at the very offset of the word that follows it.
    padded = " " + page.prose
    if page.layouts or any(_search(page, _beside_relations(padded))):
        yield from _search(page, (before.start() for before in _BEFORE_FORMULA.finditer(padded)))


def _beside_relations(padded: str) -> Iterator[int]:
    done = 0
    for relation in _SELF_EVIDENT.finditer(padded):
        for before in _BEFORE_FORMULA.finditer(padded, max(done, relation.start() - 20), relation.end() + 1):
            yield before.start()
        done = relation.start()


def _search(page: Page, starts: Iterator[int]) -> Iterator[Formula]:
    prose, floor = page.prose, 0
    layouts, copies = frozenset(page.layouts), sorted(page.copies)
    for start in starts:
        if start < floor or not (plain := _PLAIN.match(prose, start)):
            continue
        glyphs = "".join(plain[0].split())
        typed = glyphs if glyphs.isascii() else glyphs.translate(_AS_TYPED)
        if not (repeats := _repeats(typed)):
            continue
        is_near = bisect(copies, start - NEAR) < bisect(copies, start + NEAR)
        for size, count in repeats:
            edges = _layer_edges(plain, size, count)
            unit, spaced = typed[:size], edges[0][1] < edges[1][0]
            if _GOES_ON.match(prose, edges[-1][1]) or not _is_formula(unit):
                continue
            if not (is_near and (count, spaced) in layouts) and not _speaks_for_itself(unit, glyphs, spaced, is_near):
                continue
            layers = _choose_tex(prose, edges, spaced)
            if layers and not _may_be_prose(page, layers, unit, spaced):
                formula = place(page, layers, floor)
                floor = formula.end
                yield formula
                break


def _repeats(glyphs: str) -> list[tuple[int, int]]:
    """Each size and count of layers with which `glyphs` begins; the longest first, and three layers before two."""
    found, size, half = [], 0, min(len(glyphs) // 2, MAX_ECHO) + 1
    while (size := glyphs.find(glyphs[:1], size + 1, half)) > 0:
        if glyphs.startswith(glyphs[:size], size):
            found += [(size, 2), (size, 3)] if glyphs.startswith(glyphs[:size], 2 * size) else [(size, 2)]
    return sorted(found, key=lambda repeat: (-repeat[0] * repeat[1], repeat[0]))[:6] if len(found) > 1 else found


def _speaks_for_itself(unit: str, glyphs: str, spaced: bool, is_near: bool) -> bool:
    """No author writes `K>1K>1` or `n−1n-1`. Near other copies, `f(x)f(x)` will do."""
    if glyphs[: len(unit)] != glyphs[len(unit) : 2 * len(unit)]:
        return True
    if spaced:
        return is_near and bool(_RELATION.search(unit))
    return bool(_RELATION.search(unit) and unit[-1] not in ".,;:") or (is_near and len(unit) > 2 and not unit.isalnum())


def _layer_edges(plain: re.Match[str], size: int, count: int) -> list[tuple[int, int]]:
    start = plain.start()
    if len(plain[0][: size * count + 1].split(None, 1)[0]) >= size * count:
        return [(start + size * layer, start + size * (layer + 1)) for layer in range(count)]
    glyphs = _GLYPH.finditer(plain.string, start)
    offsets = [next(glyphs).start() for _ in range(size * count)]
    return [(offsets[size * layer], offsets[size * (layer + 1) - 1] + 1) for layer in range(count)]


def _is_formula(unit: str) -> bool:
    if not any(map(str.isalnum, unit)) and unit != "(*)":
        return False
    if unit[-1] in ".,;:" and not _RELATION.search(unit):
        return False
    return sum(map(unit.count, "([")) == sum(map(unit.count, ")]")) and unit[-1] not in "([/"


def _choose_tex(prose: str, edges: list[tuple[int, int]], spaced: bool) -> Layers | None:
    """Of two layers, the TeX is the one with typed characters, or with the author's spaces."""
    texts = [prose[start:end] for start, end in edges]
    is_rendered = [any(char in text for char in _RENDERED) for text in texts[:2]]
    first_is_tex = len(edges) == 2 and (is_rendered[1] > is_rendered[0] or (" " in texts[0] and not spaced))
    if not spaced and " " in texts[first_is_tex]:
        return None
    if len(edges) == 3 and (" " in texts[2] or spaced != (edges[1][1] < edges[2][0])):
        return None
    return Layers(edges[0][0], *edges[not first_is_tex], edges[-1][1])


def _may_be_prose(page: Page, layers: Layers, unit: str, spaced: bool) -> bool:
    """Words, numerals and numbers that repeat themselves anyway: `mama`, `(ii)`, `Type III`, `pp. 3`, `2020`."""
    if spaced or not unit.isalnum():
        return spaced and layers.layer_count == 2 and unit.isalpha() and len(unit) > 1
    before, after = page.text[max(layers.start - 12, 0) : layers.start], page.text[layers.end : layers.end + 3]
    opens_line = not before.rpartition("\n")[2].strip(" #>*")
    enumerates = (opens_line and after[:1] in (".", ")")) or (
        before[-1:] in ("(", "[", "（") and after[:1] in (")", "]", "）")
    )
    if unit.isdigit():
        if enumerates or _LABEL.search(before) or (unit in ("19", "20") and layers.layer_count == 2):
            return True
        if unit[0] != "0" and len(unit) * layers.layer_count < 6 and layers.layer_count == 2:
            page.doubt(layers.start, layers.end, "ambiguous", f"this is the number {unit * 2} or a doubled `${unit}$`")
            return True
        return False
    if _ROMAN.fullmatch(unit) and ((enumerates and unit in "iI") or _LABEL.search(before)):
        return True
    if unit == "w" and after[:1] in (".", "-") and layers.layer_count == 3:
        return True
    if unit.isupper() and layers.layer_count == 2 and re.search(r"\w-\Z", before):  # As in `k-NN`.
        return True
    is_unit = unit in "mc" and before[-2:-1].isdigit() and layers.layer_count == 2
    return is_unit or bool(_SYLLABLE.fullmatch(unit)) or (unit == "p" and bool(re.match(r"\. ?\d", after)))
