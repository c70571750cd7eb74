"""Wikipedia's copies: the MathML text, token by token, and then the TeX as `{\\displaystyle …}`."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from kenzan.restore.glyphs import CJK, WEIGHT, ink, weigh
from kenzan.restore.page import MAX_FORMULA, TAKEN, Formula, Page

STYLED = re.compile(r"\{\\(?:display|text|script)style(?![A-Za-z])")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_WORD = re.compile(rf"[^\s{CJK}]+|\S")
_OPENING_BRACES = re.compile(r"(?:\s*+\{)*+")  # Read backwards.


def unwrap(tex: str) -> str:
    """TeX without the group that Wikipedia puts round it."""
    styled = STYLED.match(tex)
    return tex[styled.end() : -1] if styled and _group_end(tex, 0) == len(tex) else tex


def _group_end(text: str, start: int) -> int | None:
    depth = 0
    for brace in _BRACE.finditer(text, start, start + MAX_FORMULA):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return None


def with_rendering(page: Page) -> Iterator[Formula]:
    """Groups that follow exactly the glyphs of their TeX."""
    return _groups(page, exact=True)


def without_rendering(page: Page) -> Iterator[Formula]:
    """The other groups. They wait for the rules that know a group as a part of a larger formula."""
    return _groups(page, exact=False)


def _groups(page: Page, exact: bool) -> Iterator[Formula]:
    prose, at, floor = page.prose, 0, 0
    while styled := STYLED.search(prose, at):
        end = _group_end(prose, styled.start())
        at = end or styled.start() + MAX_FORMULA
        if not end or TAKEN in (tex := prose[styled.end() : end - 1]):
            continue
        inked = ink(tex)
        before = prose[max(floor, styled.start() - MAX_FORMULA) : styled.start()].rpartition(TAKEN)[2]
        size = _exact_size(before, inked, tex) if exact else _size_by_tokens(before, inked)
        if size is None:
            floor = end
            continue
        start, group = styled.start() - size, prose[styled.start() : end]
        again = prose.find(group, end, end + len(group) + 200)  # The fallback image's alt text.
        if again >= 0 and not prose[end:again].strip():
            end = again + len(group)
        if "\n" in prose[start : styled.start()]:
            formula = page.rejoined(start, end, tex, floor)
        else:
            formula = page.formula(start, end, tex)
        at = floor = formula.end
        yield formula


def _exact_size(before: str, inked: str, tex: str) -> int | None:
    if not (weight := weigh(inked)):
        return 0
    backwards = before[::-1]
    for reach in (2 * len(inked), len(before)):
        sums = list(accumulate(map(WEIGHT.__getitem__, backwards[:reach]), initial=0))
        size = bisect_left(sums, weight)
        if size < len(sums):
            if sums[size] != weight or ("\\" in backwards[:size] and "backslash" not in tex):
                return None
            braces = _OPENING_BRACES.match(backwards, size)
            return braces.end() if braces else size
    return None


def _size_by_tokens(before: str, inked: str) -> int:
    """Wikipedia's renderer and our table differ on some glyphs. Drop the tokens that the TeX accounts for."""
    unseen = Counter(map(WEIGHT.__getitem__, inked))
    start = len(before)
    for word in reversed(list(_WORD.finditer(before))):
        weights = Counter(weight for weight in map(WEIGHT.__getitem__, word[0]) if weight)
        is_symbol = len(word[0]) == 1 and "\u0370" <= word[0] < "\u3000" and not "\u2010" <= word[0] < "\u2030"
        if not (weights <= unseen or is_symbol) or (len(word[0]) > 1 and weights and word[0] not in inked):
            break
        unseen -= weights
        start = word.start()
    return len(before) - start
