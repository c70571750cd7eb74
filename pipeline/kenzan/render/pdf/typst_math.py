"""math-core's MathML as Typst maths.

Every character is written escaped or inside a string, so nothing from a formula can become Typst code. An element,
attribute or style that is not known here is refused: a formula set wrongly is worse than one shown as source.
The helpers `enclose`, `flat`, `raised` and `words` are defined in `templates/typst/maths.typ`.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from xml.etree.ElementTree import Element, ParseError, fromstring

from kenzan.render.mathml import MathError

MAX_DEPTH = 100
MAX_LENGTH = {"pt": 600, "em": 60}

APPLY, TIMES, NO_FENCE = "\u2061", "\u2062", "\u2063"
USUAL_FENCES = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉")
FENCES = USUAL_FENCES | frozenset("⟦⟧⟮⟯⎰⎱⦃⦄⦇⦈⦉⦊⌜⌝⌞⌟/\\↑↓↕⇑⇓⇕∣∥" + NO_FENCE)
CLOSING = frozenset(")]}⟩⌋⌉!")
SIGNS = frozenset("+−±∓")
# Operators whose limits sit above and below them in a display, and beside them in text.
MOVABLE = frozenset("∑∏∐⋀⋁⋂⋃⨀⨁⨂⨃⨄⨅⨆⨉⅀")
INTEGRALS = frozenset("∫∬∭⨌∮∯∰∱∲∳")
SPACED_BY_TYPST = MOVABLE | INTEGRALS | SIGNS
ARROWS = frozenset("→←↔⇒⇐⇔↦↪↩↠↞⇀⇁↼↽⇌⇋⇄⇆=")
# math-core writes a narrow accent as a spacing character; Typst wants the combining one.
OVER_ACCENTS = dict(
    zip("ˆ˜~¯˙¨ˇ˘´`˚→←↔", "\u0302\u0303\u0303\u0304\u0307\u0308\u030c\u0306\u0301\u0300\u030a⃗⃖⃡", strict=True)
)
OVER_ACCENTS |= {mark: mark for mark in "\u0302\u20d7\u20db\u20dc"}
UNDER_ACCENTS = {"~": "\u0330", "→": "\u20ef", "←": "\u20ee", "↔": "\u034d"}
OVER_BRACES = {"\u0332": "overline", "⏞": "overbrace", "⎴": "overbracket", "⏜": "overparen"}
UNDER_BRACES = {"\u0332": "underline", "⏟": "underbrace", "⎵": "underbracket", "⏝": "underparen"}
SPACED_CLASSES = {"0": "normal", "0.2222em": "binary"}
# TeX's heights for \Big, \bigg and \Bigg.
BIG = {"1.623em": "1.8em", "2.047em": "2.4em", "2.470em": "3em"}
TEXT_STYLES = {
    "b": "bold",
    "i": "italic",
    "em": "italic",
    "code": "mono",
    "s": "strike",
    "u": "underline",
    "a": "plain",
    "font-variant-caps: small-caps": "caps",
    "math-core-sans-serif-font": "sans",
    "math-core-serif-font": "plain",
}
NOTATIONS = frozenset({"box", "actuarial", "phasorangle", "updiagonalstrike", "downdiagonalstrike", "horizontalstrike"})
SIZES = {"displaystyle", "scriptlevel"}
# What each element may carry: attributes, and the properties of its `style`.
KNOWN = {
    "math": {"display", "xmlns", "class"},
    "mrow": {*SIZES, "color", "math-shift", "class"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "symmetric", "form", "lspace", "rspace", "minsize", "maxsize", "movablelimits", "largeop"},
    "mtext": {"font-size"},
    "mspace": {"width", "margin-left"},
    "mfrac": {*SIZES, "linethickness", "padding-top"},
    "mover": {"accent"},
    "munder": {"accentunder"},
    "mpadded": {"width", "height", "depth", "voffset", "padding-left", "padding-right"},
    "menclose": {"notation"},
    "mtable": {*SIZES, "width", "border-left", "border-top"},
    "mtr": {"id"},
    "mtd": {"text-align", "justify-items", "width", "border-top", "border-right", "id"}
    | {f"padding-{side}" for side in ("left", "right", "top", "bottom")},
}
LENGTH = re.compile(r"(-?[\d.]+)(rem|em|ex|)")
NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
MATH_LETTER = re.compile("[A-Za-zα-ωϑϕϖϱϵϰıȷℂ-ℼ\U0001d400-\U0001d7ff][\ufe00\ufe01]?")
UNQUOTABLE = re.compile(r'[\\"\x00-\x1f]')


class UnknownMathML(MathError):
    """MathML that this emitter cannot be sure to set rightly."""


def string(text: str) -> str:
    """`text` as a Typst string literal."""
    return '"' + UNQUOTABLE.sub(lambda match: f"\\u{{{ord(match[0]):x}}}", text) + '"'


def parse(mathml: str) -> Element:
    """Raises `UnknownMathML`."""
    try:
        root = fromstring(mathml.replace("&ApplyFunction;", APPLY).replace("&InvisibleTimes;", TIMES))
    except ParseError:
        raise UnknownMathML("it holds a character that cannot be printed") from None
    _vet(root, 0)
    return root


def to_typst(root: Element) -> str:
    """What goes between the dollar signs. Raises `UnknownMathML`."""
    return _argument(root)


def _vet(node: Element, depth: int) -> None:
    """Refuse the unknown, and fold each `style` into the attributes."""
    if node.tag not in ELEMENTS:
        raise UnknownMathML(f"the embedded engine does not know MathML's <{node.tag}>")
    if depth > MAX_DEPTH:
        raise UnknownMathML(f"it is nested past the limit of {MAX_DEPTH} levels")
    if node.attrib:
        for declaration in filter(None, node.attrib.pop("style", "").split(";")):
            name, _, value = declaration.partition(":")
            node.set(name.strip(), value.strip())
        if unknown := node.attrib.keys() - KNOWN.get(node.tag, ()):
            raise UnknownMathML(f"the embedded engine does not know `{min(unknown)}` on MathML's <{node.tag}>")
    if node.tag != "mtext":
        for child in node:
            _vet(child, depth + 1)


def _emit(node: Element) -> str:
    return ELEMENTS[node.tag](node)


def _argument(node: Element) -> str:
    return _emit(node) or '""'


def _join(pieces: Iterable[str]) -> str:
    """Pieces side by side. Typst prints a space that stands next to text, so an empty comment keeps names apart."""
    joined = ""
    for piece in pieces:
        closed = not joined or joined[-1] in ')"' or (joined[-2:-1] == "\\" and not joined[-1].isalnum())
        if piece and not closed and piece[0] not in '\\"#':
            joined += "/**/"
        joined += piece
    return joined


def _length(value: str) -> str:
    match = LENGTH.fullmatch(value)
    if not match:
        raise UnknownMathML(f"the embedded engine does not know the length `{value}`")
    # math-core writes absolute lengths in `rem`, at 10 pt each.
    scale, unit = {"rem": (10, "pt"), "ex": (0.431, "em")}.get(match[2], (1, "em"))
    if abs(length := float(match[1]) * scale) > MAX_LENGTH[unit]:
        raise UnknownMathML("it holds a space that is wider than a page")
    return f"{length:.3f}{unit}"


def _space(value: str | None) -> str:
    return "" if value in (None, "0") else f"#h({_length(value or '')})"


def _symbol(text: str) -> str:
    if MATH_LETTER.fullmatch(text):
        return text
    if len(text) == 1 and not text.isalnum() and not text.isspace():
        return "\\" + text
    if len(text) == 2 and not text[0].isalpha() and unicodedata.category(text[1]) == "Mn":
        return f"#symbol({string(text)})"
    return string(text)


def _identifier(node: Element) -> str:
    text = node.text or ""
    if len(text) == 2 and text[1] == "\u0338":
        return f"cancel({_symbol(text[0])})"
    if len(text) > 1 and not text.isascii() and not MATH_LETTER.sub("", text):
        return _join(letter if letter > "ℂ" else f"upright({letter})" for letter in MATH_LETTER.findall(text))
    if node.get("mathvariant", "normal") != "normal":
        raise UnknownMathML(f"the embedded engine does not know the variant `{node.get('mathvariant')}`")
    if len(text) == 1 and "Α" <= text <= "Ω":
        return text if node.attrib else f"italic({text})"
    if text == ":":  # \colon
        return r'#h(.11em)class("normal",\:)#h(.33em)'
    if len(text) == 1 and not text.isalnum():
        return f'class("normal",{_symbol(text)})'
    return f"upright({_symbol(text)})" if node.attrib else _symbol(text)


def _number(node: Element) -> str:
    text = node.text or ""
    return text if NUMBER.fullmatch(text) else string(text)


def _operator(node: Element) -> str:
    """Typst spaces operators by TeX's classes, so only a spacing that math-core forces on both sides is passed on."""
    text, left, right = node.text or "", node.get("lspace"), node.get("rspace")
    if text in (APPLY, TIMES, NO_FENCE):
        return _space(left) + _space(right)
    symbol = _symbol(text)
    if size := node.get("minsize"):
        symbol = f"stretch({symbol},size:#{BIG.get(size) or _length(size)})"
        return f'class("relation",{symbol})' if node.get("form") == "infix" and right != "0" else symbol
    if node.get("stretchy") == "true":
        return f'class("normal",mid({symbol}))'
    if (text == "\\" and not node.attrib) or (text == "," and right == "0"):
        return f'class("normal",{symbol})'
    if left is None or right is None or text in SPACED_BY_TYPST:
        return symbol
    if "0.2778em" in (left, right):
        return f'class("relation",{symbol})'
    if left == right and left in SPACED_CLASSES:
        return f'class("{SPACED_CLASSES[left]}",{symbol})'
    return _join((_space(left), f'class("normal",{symbol})', _space(right)))


def _text(node: Element) -> str:
    styles = [_text_style(inner) for inner in node.iter() if inner is not node]
    text = string("".join(node.itertext()).replace("\xa0", " "))
    size = node.get("font-size", "100%").removesuffix("%")
    if not NUMBER.fullmatch(size):
        raise UnknownMathML(f"the embedded engine does not know the size `{size}`")
    if size == "100" and not styles:
        return text
    return f"words({text},#{size}%{''.join(',' + string(style) for style in styles)})"


def _text_style(node: Element) -> str:
    name = node.get("style") or node.get("class") or node.tag
    if name not in TEXT_STYLES:
        raise UnknownMathML(f"the embedded engine does not know the text style `{name}`")
    return TEXT_STYLES[name]


def _is_fence(node: Element) -> bool:
    return node.tag == "mo" and node.text in FENCES and node.get("stretchy") != "false" and not node.get("minsize")


def _fence(node: Element, side: str) -> str:
    text = node.text or ""
    if text == NO_FENCE:
        return '""'
    return _symbol(text) if text in USUAL_FENCES else f'class("{side}",{_symbol(text)})'


def _sequence(nodes: list[Element]) -> str:
    pieces: list[str] = []
    dots, operand, spaced = 0, False, False
    for node in nodes:
        dots = dots + 1 if node.tag == "mo" and node.text == "." else 0
        if operand and spaced and node.tag == "mo" and node.text in SIGNS:
            pieces.append('""')  # After a space Typst would take it for a sign, where TeX still sees an operator.
        if not (spaced := node.tag == "mspace"):
            operand = node.tag != "mo" or node.text in CLOSING
        pieces.append(_emit(node))
        if dots == 3:  # math-core spells \ldots as three full stops.
            pieces[-3:], dots = [r"\.thin\.thin\.thin"], 0
    return _join(pieces)


def _row(node: Element) -> str:
    children = list(node)
    if not children:
        return '""' if node.tag == "mrow" and not node.attrib else ""
    first, last = children[0], children[-1]
    if first is not last and _is_fence(first) and _is_fence(last):
        inside = _join((_fence(first, "opening"), _sequence(children[1:-1]), _fence(last, "closing")))
        row = f"{_space(first.get('lspace'))}lr({inside}){_space(last.get('rspace'))}"
    else:
        row = _sequence(children)
    if colour := node.get("color"):
        row = f"text(fill:#rgb({string(colour)}),{row or string('')})"
    return _sized(node, row)


def _sized(node: Element, body: str) -> str:
    if not (style := node.get("displaystyle")) or not body:
        return body
    by_level = {"1": "script", "2": "sscript"}
    return f"{'display' if style == 'true' else by_level.get(node.get('scriptlevel', ''), 'inline')}({body})"


def _fraction(node: Element) -> str:
    top, bottom = map(_argument, node)
    if node.get("linethickness") == "0":
        return _sized(node, f"vec(delim:#none,{top},{bottom})")
    return _sized(node, f"frac({top},{bottom})")


def _attach(base: str, places: Iterable[str], scripts: Iterable[Element]) -> str:
    attached = (f",{place}:{_argument(script)}" for place, script in zip(places, scripts, strict=True))
    return f"attach({base}{''.join(attached)})"


def _scripts(node: Element) -> str:
    base, *scripts = node
    if MATH_LETTER.fullmatch(body := _argument(base)):  # Typst reads its own short form much faster.
        signs = {"msub": "_", "msup": "^", "msubsup": "_^"}[node.tag]
        return body + "".join(f"{sign}({_argument(script)})" for sign, script in zip(signs, scripts, strict=True))
    places = {"msub": ("br",), "msup": ("tr",), "msubsup": ("br", "tr")}[node.tag]
    return _attach(body, places, scripts)


def _multiscripts(node: Element) -> str:
    base, *scripts = node
    tags = [script.tag for script in scripts]
    after = tags.index("mprescripts") if "mprescripts" in tags else len(tags)
    before = scripts[after + 1 :]
    if after not in (0, 2) or len(before) not in (0, 2):
        raise UnknownMathML("the embedded engine sets one pair of scripts on each side")
    return _attach(_argument(base), ("br", "tr")[:after] + ("bl", "tl")[: len(before)], scripts[:after] + before)


def _limits(node: Element) -> str:
    base, *scripts = node
    if node.attrib:
        return _accent(_argument(base), scripts[0], over=node.tag == "mover")
    body = _argument(base)
    if base.tag == "mo" and base.text in ARROWS and base.get("stretchy") != "false" and _is_arrow_label(scripts[0]):
        body, scripts = f"stretch({_symbol(base.text)},size:#(100%+.5em))", [script[0] for script in scripts]
    if base.text not in MOVABLE or base.get("movablelimits") == "false":
        body = f"limits({body})"
    return _attach(body, {"munder": "b", "mover": "t", "munderover": "bt"}[node.tag], scripts)


def _is_arrow_label(node: Element) -> bool:
    """math-core stacks the label of \\xrightarrow on a space, which gives browsers the arrow's least width."""
    return node.tag in ("munder", "mover") and node[1].tag == "mspace"


def _accent(base: str, accent: Element, *, over: bool) -> str:
    mark = accent.text or ""
    braces, accents = (OVER_BRACES, OVER_ACCENTS) if over else (UNDER_BRACES, UNDER_ACCENTS)
    if mark in braces:
        return f"{braces[mark]}({base})"
    if mark not in accents:
        raise UnknownMathML(f"the embedded engine does not know the accent `{mark}`")
    size = {"false": ",size:#0pt", "true": ",size:#(100%+.3em)" * (mark in "~\u0302")}.get(
        accent.get("stretchy", ""), ""
    )
    return f"accent({base},\\u{{{ord(accents[mark]):x}}}{size})"


def _padded(node: Element) -> str:
    body = _row(node) or '""'
    if shift := node.get("voffset"):
        body = f"raised({body},#{_length(shift)})"
    for dimension in ("width", "height", "depth"):
        if node.get(dimension, "0") != "0":
            raise UnknownMathML(f"the embedded engine can only set a {dimension} to zero")
    if zeroed := [dimension for dimension in ("width", "height") if dimension in node.attrib]:
        body = f"flat({body},{','.join(map(string, zeroed))})"
    return _join((_space(node.get("padding-left")), body, _space(node.get("padding-right"))))


def _enclose(node: Element) -> str:
    body = _row(node) or '""'
    for notation in node.get("notation", "").split():
        if notation not in NOTATIONS:
            raise UnknownMathML(f"the embedded engine cannot draw `{notation}`")
        body = f'enclose({body},"{notation}")'
    return body


def _table(node: Element) -> str:
    """A matrix with no delimiters. Within a cell, `&` pushes the content to one side."""
    rows = [list(row) for row in node]
    across = [at for at, row in enumerate(rows) if row and row[0].get("border-top")]
    across += [0] * ("border-top" in node.attrib)
    down = {at for row in rows for at, cell in enumerate(row, 1) if cell.get("border-right")}
    down |= {0} if "border-left" in node.attrib else set()
    if len(rows) > 1 and len(rows[-1]) == 1 and not len(rows[-1][0]):
        rows.pop()  # What follows a closing \\ is no row, though it may carry an \hline.
    lines = [_table_row(node, row) for row in rows] or ['""']
    ruled = f",augment:#(hline:({_numbers(across)}),vline:({_numbers(down)}),stroke:.4pt)" if across or down else ""
    gap = {"true": "0.6em"}.get(node.get("displaystyle", ""), "0.4em")
    gap = "0em" if node.get("scriptlevel") == "1" else gap
    return f"mat(delim:#none,row-gap:#{gap},column-gap:#1em{ruled},{';'.join(lines)})"


def _numbers(numbers: Iterable[int]) -> str:
    return "".join(f"{number}," for number in sorted(numbers))


def _table_row(table: Element, cells: list[Element]) -> str:
    row = ""
    for at, cell in enumerate(cells):
        body, side = _row(cell) or '""', cell.get("text-align")
        if cell.get("padding-left") == "0" and at:  # The right half of an `aligned` pair.
            row += _sized(table, _join(('""', body)))
        else:
            row += "," * bool(at) + "&" * (side == "left") + _sized(table, body) + "&" * (side == "right")
    return row or '""'


def _misplaced(node: Element) -> str:
    raise UnknownMathML(f"MathML's <{node.tag}> is out of place")


ELEMENTS: dict[str, Callable[[Element], str]] = {
    "math": _row,
    "mrow": _row,
    "mi": _identifier,
    "mn": _number,
    "mo": _operator,
    "mtext": _text,
    "mspace": lambda node: _space(node.get("width") or node.get("margin-left")),
    "mfrac": _fraction,
    "msqrt": lambda node: f"sqrt({_row(node) or string('')})",
    "mroot": lambda node: f"root({_argument(node[1])},{_argument(node[0])})",
    "msub": _scripts,
    "msup": _scripts,
    "msubsup": _scripts,
    "mmultiscripts": _multiscripts,
    "munder": _limits,
    "mover": _limits,
    "munderover": _limits,
    "mpadded": _padded,
    "mphantom": lambda node: f"std.hide({_row(node) or string('')})",
    "menclose": _enclose,
    "mtable": _table,
    "mtr": _misplaced,
    "mtd": _misplaced,
    "mprescripts": _misplaced,
}
