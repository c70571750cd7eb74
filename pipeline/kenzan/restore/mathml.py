"""TeX from presentation MathML, which is all that a page saved from MathJax 3 keeps of a formula.

MathML holds the whole structure, so nothing is guessed; only the author's spelling is lost.
"""

import re
import unicodedata
from dataclasses import dataclass, field

from kenzan.restore.glyphs import COMMANDS, SPELLING


@dataclass
class Element:
    name: str
    attributes: dict[str, str]
    children: list["Element"] = field(default_factory=list)
    text: str = ""


class _UnknownElementError(Exception):
    pass


_SPELLING = {
    **{symbol: command + " " for symbol, command in SPELLING.items()},
    **{char: "\\" + char for char in "{}%#&$_"},
    "−": "-",
    "‖": "\\| ",
    "\xa0": "\\ ",
    "\\": "\\backslash ",
    **dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", ""),
}
_FONTS = {
    "bold": "mathbf",
    "bold-italic": "boldsymbol",
    "double-struck": "mathbb",
    "script": "mathcal",
    "fraktur": "mathfrak",
    "sans-serif": "mathsf",
    "monospace": "mathtt",
    "normal": "mathrm",
}
_OVER = {
    "^": "hat",
    "ˆ": "hat",
    "~": "tilde",
    "˜": "tilde",
    "¯": "bar",
    "ˉ": "bar",
    "‾": "overline",
    "―": "overline",
    "→": "vec",
    "\u20d7": "vec",
    "˙": "dot",
    "¨": "ddot",
    "ˇ": "check",
    "⏞": "overbrace",
}
_BRACKETS = frozenset(("", *"()[]{}|∣‖∥⟨⟩⌊⌋⌈⌉"))
_NUMBER = re.compile(r"\\text\{\(([\w.*-]+)\)\}")
_UNDER = {"⏟": "underbrace", "_": "underline", "―": "underline", "‾": "underline"}
_PATTERNS = {
    "mfrac": "\\frac{{{0}}}{{{1}}}",
    "mroot": "\\sqrt[{1}]{{{0}}}",
    "msub": "{0}_{{{1}}}",
    "msup": "{0}^{{{1}}}",
    "msubsup": "{0}_{{{1}}}^{{{2}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
    "munder": "\\underset{{{1}}}{{{0}}}",
    "mover": "\\overset{{{1}}}{{{0}}}",
}
_ROWS = {"msqrt": "\\sqrt{{{}}}", "mphantom": "\\phantom{{{}}}"} | dict.fromkeys(
    ("math", "mrow", "mstyle", "mpadded", "mtd", "semantics"), "{}"
)


def tex_of_mathml(root: Element) -> str | None:
    """None if the MathML has an element that we do not know."""
    try:
        return _tex(root).strip()
    except _UnknownElementError:
        return None


def _tex(element: Element) -> str:
    name, children = element.name, element.children
    if name in ("mi", "mn", "mo"):
        return _token(element)
    if name == "mtext":
        words = "".join("\\" + char if char in "{}%#&$_" else char for char in element.text.replace("\xa0", " "))
        command = "textbf" if element.attributes.get("mathvariant") == "bold" else "text"
        return f"\\{command}{{{words}}}" if words.strip() else "\\ "
    if name in ("mspace", "annotation", "annotation-xml"):
        return {"1em": " \\quad ", "2em": " \\qquad "}.get(element.attributes.get("width", ""), " ")
    if name == "mrow" and len(children) > 1 and _has_fences(element):
        return _fenced(element)
    if name == "mtable":
        return _table(element)
    if name in _ROWS:
        return _ROWS[name].format("".join(map(_tex, children)) + element.text.strip())
    if name not in _PATTERNS or len(children) != 2 + ("{2}" in _PATTERNS[name]):
        raise _UnknownElementError
    parts = [_tex(child).strip() for child in children]
    accent = {"mover": _OVER, "munder": _UNDER}.get(name, {}).get(children[1].text)
    if accent:
        return f"\\{accent}{{{parts[0]}}}"
    if name == "msup" and parts[0] and children[1].text and not children[1].text.strip("′″‴"):
        return parts[0] + "'" * len(unicodedata.normalize("NFKC", children[1].text))
    if name == "mfrac" and element.attributes.get("linethickness", "1").rstrip("pxtem") == "0":
        return f"{{{parts[0]} \\atop {parts[1]}}}"
    if name == "munder" and children[0].name == "mo":
        name = "msub"
    if _PATTERNS[name].startswith("{0}") and (not parts[0] or children[0].name.startswith(("msub", "msup", "mfrac"))):
        parts[0] = f"{{{parts[0]}}}"
    return _PATTERNS[name].format(*parts)


def _token(element: Element) -> str:
    text = element.text.strip(" \t\r\n")
    if len(text) > 1 and text.isalpha() and text.isascii() and "mathvariant" not in element.attributes:
        return f"\\{text} " if COMMANDS.get(text) == text else f"\\operatorname{{{text}}}"
    tex = "".join(_SPELLING.get(char, char) for char in unicodedata.normalize("NFC", text))
    font = _FONTS.get(element.attributes.get("mathvariant", ""))
    return f"\\{font}{{{tex.strip()}}}" if font and (font != "mathrm" or (text.isascii() and text.isalpha())) else tex


def _has_fences(row: Element) -> bool:
    """Whether this was `\\left … \\right`, by KaTeX's mark or by MathJax's."""
    marks = [(end.attributes.get("fence"), end.attributes.get("data-mjx-texclass")) for end in row.children]
    return any(fence == "true" or kind in ("OPEN", "CLOSE") for fence, kind in (marks[0], marks[-1]))


def _fenced(row: Element) -> str:
    """A row between brackets that grow with it. One of the two may be missing, as in `cases`."""
    first, *_, last = row.children
    has_left, has_right = (child.name == "mo" and child.text in _BRACKETS for child in (first, last))
    inside = "".join(map(_tex, row.children[has_left : len(row.children) - has_right]))
    left, right = (_token(child) if there else "" for child, there in ((first, has_left), (last, has_right)))
    return f"\\left{left or '.'} {inside} \\right{right or '.'}"


def _table(table: Element) -> str:
    rows = []
    for row in table.children:
        cells = [_tex(cell).strip() for cell in row.children]
        label = cells.pop(0) if row.name == "mlabeledtr" and cells else ""
        if len(table.children) == len(cells) == 1 and (number := _NUMBER.fullmatch(label)):
            return f"{cells[0]} \\tag{{{number[1]}}}"
        rows.append(" & ".join(cells) + (f" \\quad {label}" if label else ""))
    name = "aligned" if table.attributes.get("columnalign", "").startswith("right left") else "matrix"
    return f"\\begin{{{name}}} " + " \\\\ ".join(rows) + f" \\end{{{name}}}"
