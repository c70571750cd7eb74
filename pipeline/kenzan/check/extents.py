"""Spans that hold whole TeX. The reader drops braces and `\\left.`, so its own spans may cut a pair in two."""

import re

from kenzan.notation.links import Link
from kenzan.source import Span
from kenzan.tex.tokens import TOKEN

_PAIRS = {"{": "}", "\\left": "\\right"}
_OPENING = re.compile(r"(?:(?:\\[A-Za-z]+\s*)?\{|\\left\s*\.)\s*(?:\\(?:bf|rm|cal|displaystyle)\b\s*)?\Z")
_CLOSING = re.compile(r"\s*(?:\}|\\right\s*\.)")
_LOOK_BACK = 40


def unpaired(tex: str) -> tuple[int, int]:
    """How many pairs it closes without opening them, and how many it leaves open."""
    depth = lowest = 0
    for token in TOKEN.findall(tex):
        depth += (token in _PAIRS) - (token in _PAIRS.values())
        lowest = min(lowest, depth)
    return -lowest, depth - lowest


def balanced(text: str, span: Span) -> Span:
    """`span`, widened by the other halves of the pairs that it cuts, if they stand next to it."""
    start, end = span
    unopened, unclosed = unpaired(text[start:end])
    for _ in range(unopened):
        if found := _OPENING.search(text, max(0, start - _LOOK_BACK), start):
            start = found.start()
    for _ in range(unclosed):
        if found := _CLOSING.match(text, end):
            end = found.end()
    return Span(start, end)


def spans_of(text: str, link: Link) -> tuple[Span, Span, Span]:
    """Of the left side, the relation and the right side. A side that is missing has an empty one."""
    sign = Span(link.relation.token.start, link.relation.token.end)
    left, right = link.left.span or Span(sign.start, sign.start), link.right.span or Span(sign.end, sign.end)
    return balanced(text, left), sign, balanced(text, right)
