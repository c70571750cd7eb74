"""Formulas that math-core must not be given.

It overflows its stack on deep nesting, and its time doubles with each bracket that is left open.
"""

import re
from unicodedata import category

from kenzan.read.islands import LONGEST_FORMULA
from kenzan.tex.tokens import TOKEN

MAX_NESTING = 100
MAX_OPEN_BRACKETS = 12

_GROUPS = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
_SWITCH = re.compile(r"\\(?:[a-z]+style|color|over|choose|atop|brace|brack)")
_SIDED = "(?:angle|Angle|floor|ceil|[vV]ert|brace|Brace|brack|group|moustache|[lr]bracket|[lr]parenthesis|[lr]angle)"
_BRACKET = re.compile(
    # These take their bracket out of the pairing.
    r"(?:\\(?:left|right|middle|[bB]igg?m?)(?![A-Za-z])|[_^])\s*(?:\\[A-Za-z]+|\\?.)"
    rf"|(?P<opens>[(\[]|\\\{{|\\l{_SIDED})|(?P<closes>[)\]]|\\\}}|\\r{_SIDED})|(?P<foreign>[^\x00-\x7f])|\\."
)


def beyond_limits(tex: str) -> str | None:
    """The limit that `tex` is past, if any."""
    if len(tex) <= MAX_OPEN_BRACKETS:
        return None
    if len(tex) > LONGEST_FORMULA:
        return f"the formula is over the limit of {LONGEST_FORMULA:,} characters"
    if sum(map(tex.count, "{[\\")) > MAX_NESTING and _depth(tex) > MAX_NESTING:
        return f"the formula nests past the limit of {MAX_NESTING} levels"
    few = tex.isascii() and sum(map(tex.count, ("(", "[", r"\{", r"\l"))) <= MAX_OPEN_BRACKETS
    if not few and _left_open(tex) > MAX_OPEN_BRACKETS:
        return f"the formula leaves more than the limit of {MAX_OPEN_BRACKETS} brackets open"
    return None


def _depth(tex: str) -> int:
    r"""Or more: commands in a row, and switches such as `\color`, are taken to nest too."""
    outer, depth, run, deepest = list[int](), 0, 0, 0
    for token in TOKEN.findall(tex):
        if _GROUPS.get(token) == 1:
            outer.append(depth)
            depth += 1
        elif token in _GROUPS and outer:
            depth = outer.pop()
        depth += bool(_SWITCH.fullmatch(token))
        run = run + 1 if token[0] in "\\^_[" else 0
        deepest = max(deepest, depth + run)
    return deepest


def _left_open(tex: str) -> int:
    """Any closing bracket closes any opening one, as in [0, 1)."""
    count = 0
    for found in _BRACKET.finditer(tex):
        kind = category(found[0]) if found["foreign"] else found.lastgroup
        count = max(0, count + (kind in {"opens", "Ps"}) - (kind in {"closes", "Pe"}))
    return count
