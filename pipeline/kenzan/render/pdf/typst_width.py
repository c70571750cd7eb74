"""About how wide Typst will set a formula, from its MathML.

To measure a display, Typst has to set it twice, which doubles the time of a whole book. So only the displays that might
not fit are measured. `MARGIN` covers the estimate's error.
"""

import unicodedata
from functools import cache
from xml.etree.ElementTree import Element

from kenzan.render.pdf.typst_math import APPLY, BIG, FENCES, INTEGRALS, LENGTH, MOVABLE, NO_FENCE, TIMES

MARGIN = 1.14
SCRIPT = 0.78
# In ems, for New Computer Modern's italics; other letters are near the mean for their case.
_LETTERS = {"ijlt": 0.38, "m": 0.88, "wωϖ": 0.73, "IJ": 0.58, "MW": 1.09, "HKNX": 0.91}
_SIGNS = {
    ".,:;!′'|": 0.28,
    "()[]⟨⟩⌊⌋⌈⌉": 0.39,
    "{}/‖∗⋆∘": 0.5,
    "⋅": 0.28,
    "∣": 0.28,
    "⟶⟵⟷⟹⟸⟺⟼": 1.7,
    "→←↔⇒⇐⇔↦⋯∞≪≫": 1.0,
}
_TIGHT = frozenset(".!′″‴'⋮⋱") | FENCES - {"∣", "∥"}
_BINARY = frozenset("+−±∓×⋅∗∘⊗⊕⊙∪∩∧∨∖")


def width(node: Element, scale: float = 1.0) -> float:
    """In ems, for an element that `typst_math.parse` has let through. `scale` is less than 1 in scripts."""
    tag = node.tag
    if tag in ("mi", "mn"):
        return scale * _letters(node.text or "")
    if tag == "mo":
        return scale * _operator(node, scale == 1)
    if tag == "mtext":
        return (
            scale
            * _letters("".join(node.itertext()))
            * (1.15 if len(node) else 1)
            * float(node.get("font-size", "100%")[:-1])
            / 100
        )
    if tag in ("msub", "msup", "msubsup"):
        return width(node[0], scale) + max(width(script, scale * SCRIPT) for script in node[1:]) + 0.05
    if tag in ("munder", "mover", "munderover"):
        return max(width(node[0], scale), *(width(limit, scale * SCRIPT) for limit in node[1:] if not node.attrib), 0)
    if tag == "mfrac":
        return max(width(part, scale) for part in node) + 0.2
    if tag == "mtable":
        rows = [[width(cell, scale) for cell in row] for row in node]
        return (
            sum(1 + max(row[at] for row in rows if at < len(row)) for at in range(max(map(len, rows), default=0))) - 1
        )
    if tag == "mspace":
        return _ems(node.get("width") or node.get("margin-left"))
    around = {"msqrt": 1.0, "mroot": 1.0, "menclose": 0.6}.get(tag, 0.0)
    if tag == "mpadded":
        around = _ems(node.get("padding-left")) + _ems(node.get("padding-right"))
    scale = 1.0 if node.get("scriptlevel") == "0" else scale
    return around + sum([width(child, scale) for child in node])


@cache
def _ems(length: str | None) -> float:
    match = LENGTH.fullmatch(length or "0")
    return float(match[1]) if match else 0.0


@cache
def _letters(text: str) -> float:
    upright = 0.88 if len(text) > 2 and text.isascii() else 1.0
    return upright * sum(map(_letter, text))


def _letter(character: str) -> float:
    if unicodedata.category(character) == "Mn":
        return 0.0
    if character in " \xa0":
        return 0.38
    plain = unicodedata.normalize("NFKC", character)[0]
    own = next((ems for group, ems in (_LETTERS | _SIGNS).items() if plain in group), _usual(plain))
    return own * (1.12 if character > "\uffff" else 1)


def _usual(character: str) -> float:
    if character.isdigit():
        return 0.5
    if character.isupper():
        return 0.8
    if character.islower():
        return 0.56
    return 0.78 if character < "\u2a00" else 1.0


def _operator(node: Element, spaced: bool) -> float:
    text, left, right = node.text or "", node.get("lspace"), node.get("rspace")
    if text in (APPLY, TIMES, NO_FENCE):
        return _ems(left) + _ems(right)
    if text in MOVABLE or text in INTEGRALS:
        return {"∫": 1.0, "∬": 1.7, "∭": 2.4}.get(text, 1.45) + 0.33
    if text in FENCES and node.get("stretchy") != "false" and text not in "∣∥":
        return _letters(text) * (1.9 if node.get("minsize") in BIG else 1.5) + _ems(left) + _ems(right)
    usual = 0.0 if text in _TIGHT or not spaced else 0.083 if text in ",;" else 0.222 if text in _BINARY else 0.278
    return _letters(text) + sum(usual if side is None else _ems(side) for side in (left, right))
