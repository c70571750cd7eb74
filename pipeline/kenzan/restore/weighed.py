"""Split a copy into its layers: MathML text, then TeX, then visual text, or the TeX and one of the two.

Nothing marks where a layer ends. A split is accepted only when the TeX renders to the very glyphs beside it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from operator import add
from typing import NamedTuple

from kenzan.restore.glyphs import BLANK, CJK, HAN, MARKS, PAD, RIGID_WEIGHT, TAG, WEIGHT, ink, weigh
from kenzan.restore.page import MAX_FORMULA, TAKEN, balanced, skip

# Comparisons are earned by the character, which keeps time linear on any input, and only so many can be saved up.
EFFORT, FIRST_EFFORT, MAX_EFFORT = 60, 400, 2_000_000
PLAIN_PREFIX = 160  # Characters of a formula that may come before its first command or script.


class Layers(NamedTuple):
    """The whole copy runs from `start` to `end`, and its TeX from `tex_start` to `tex_end`."""

    start: int
    tex_start: int
    tex_end: int
    end: int

    @property
    def layer_count(self) -> int:
        return 1 + (self.start < self.tex_start) + (self.tex_end < self.end)


SHOWS_BRACE = re.compile(r"\\\{|\\l?brace|cases\}|Bmatrix")
_TRAILING_TEX = re.compile(rf"(?:\s*+(?:[{BLANK}}}]|\{{\s*+\}}|\$(?=[^{{}}$]*+\}})))*+")
_MARK = rf"[{re.escape(MARKS)}}}⎫⎬⎭⎪]"
_TRAILING_MARKS = re.compile(rf"(?:{_MARK}++|\r?\n{_MARK}++(?=\r?\n|\Z))*+(?:\s*+\u200b)*+")
_ONE_GLYPH_SHORT = re.compile(r"(?:\r?\n)?[^\s\u200b]{1,2}(?:\r?\n)?\u200b")
_DRAWN = re.compile(r"\\(?:left|[bB]ig[glrm]?\b|bigg[lr]|begin|[dt]?binom|choose|notin|(?:over|under|x)[lrLR]\w+arrow)")
_DRAWN_TAIL = re.compile(r"\\end\s*\{[A-Za-z*]+\}|\\right\s*(?:\\[A-Za-z]+|\\?.)|\\[A-Za-z]+|\\.|[)\]|}]|\s+")
_REORDERS = re.compile(r"\\(?:tag|overset|underset|stackrel|sqrt\[|choose|brack|x[lrLR]|(?:over|under)(?:left|right))")
_UNFINISHED = re.compile(
    r"(?:\\(?:left|right|[bB]igg?[lr]?|frac|sqrt|text|(?:text|math)\w\w|hat|tilde|bar|vec)|[\^_])\Z"
)
_VISUAL_ONLY = re.compile(f"[\u200b\u2061\ue020{TAKEN}]")
_SELDOM_TYPED = re.compile("[−′∣∥∗]")
_OPENS_WORD = re.compile(
    rf"""(?:(?<![^\s\u200b{CJK}{TAKEN}(\[*_"“‘—–/>-])|(?<=[,;:])(?<!\d.)|(?<=[a-z]{{2}}\.)|(?=[𝐀-𝟿]))"""
)
_WORD_START = re.compile(rf"{_OPENS_WORD.pattern}(?!>\s*\n|> )(?:[^\s{CJK}_^}},.;:)\]]|[{HAN}（])")
_TO_FIRST_GLYPH = re.compile(r"\{|(?<=\{\})[\^_]\{?")
_OPENING = re.compile(r"(?:\{|[_^]?\}\{)*+")  # `{`, `{}_` and the like, read backwards.
# What shows, before or after a copy, that it is only a part of one.
_CUT_BEFORE = re.compile(
    rf"""(?:(?<=[{HAN}])|(?<=[{HAN}]\ )) (?:[=+<>/-]|\\(?:times|cdot|div|to|[lg]e|approx)\b)
       | (?<=[^A-Za-z0-9_^][A-Za-z0-9][，、])""",
    re.VERBOSE,
)
_TOKEN_GAP = re.compile(r"\S[ \n]\S")
_CUT_AFTER = re.compile(r" ?[=+] ?\\")
_WORD_GOES_ON = re.compile(r"[A-Za-z0-9\u0370-\u03ff\u2200-\u22ff\u200b]")
_SPACED_WORD = re.compile(r"[A-Za-z]{2,}+ +| +[A-Za-z]{2,}+")
_BLANK_LINE = re.compile(r"[ \t\r]*+\n[ \t\r]*+\n")
_FORMULA_GOES_ON = re.compile(r"[=+(\\\u2200-\u22ff]")
_TEX_GOES_ON = re.compile(r" ?\\[A-Za-z]{2}|[\^_]\S")
_STRAYS = re.compile(r"\S \S|\n\r?\n|\n[-*+>]\Z")  # A visual layer with these has run on into prose.
_GLYPH = re.compile(rf"[^\s_{{}}&{re.escape(MARKS)}]")
# Where TeX must have ended: at prose, at a blank line, or at a character that only a renderer writes.
_TEX_REACH = re.compile(
    rf"""(?: [^\s\\\u200b{TAKEN}，。]++ | ，(?![{HAN}]) | \\[A-Za-z]++(?:\s*+\{{[^{{}}{TAKEN}]*+\}})? | \\.
          | (?!\s[A-Za-z]{{2,}}+\ [a-z]{{3,}}+\ |\s[a-z]{{4,}}+\ [a-z]{{2}}|\n\r?\n(?!\s*+[\\&]))\s )*+
        (?:\ [A-Za-z]++)?""",
    re.VERBOSE | re.DOTALL,
)
# These read the text backwards.
_LIKELY_PREFIX = re.compile(
    r"(?:[!-\[\]-~]++|(?!\s[,.:]?[a-z]{3}|\s(?:eb|si|f[oi]|ot|n[io]|sa|yb|ew|ro|ta)\s|\n\r?\n)[\t-\r ])*+"
)
_POSSIBLE_PREFIX = re.compile(rf"(?:(?!\n\r?\n|\s[a-z]{{2,}}+\ [A-Za-z]{{3}})[^\\{TAKEN}{CJK}\u200b])*+")
_CHINESE_PREFIX = re.compile(rf"(?:(?!\n\r?\n)[^\\{TAKEN}\u200b。；]){{0,32}}+")
_UNSPACED = re.compile(rf"[^ \t\n{TAKEN}]*+")
_SPACED = re.compile(rf"\s*+(?:[^ \n{TAKEN}]{{1,40}}+[ \t]*+\n\s*+)*+[^\n{TAKEN}]*+")


def is_tex(tex: str) -> bool:
    """Whether this could be a whole formula as its author typed it."""
    if not tex or tex[0] in "^_" or _UNFINISHED.search(tex, len(tex) - 8) or _VISUAL_ONLY.search(tex):
        return False
    return tex.count("\\begin") == tex.count("\\end") and balanced(tex)


def _is_word(text: str) -> bool:
    return text.isascii() and text.strip().isalpha()


class Weighed:
    """A text with running totals of its glyphs' weights, so that any two stretches are compared at once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.backwards = text[::-1]
        self.ink = ink(text)
        self.weights = list(map(WEIGHT.__getitem__, self.ink))
        self.sums = list(accumulate(self.weights, initial=0))
        self.effort, self.funded = min(FIRST_EFFORT * len(text), MAX_EFFORT), 0

    def reach_back(self, pattern: re.Pattern[str], end: int, floor: int) -> int:
        """Where `pattern`, read backwards from `end`, stops."""
        size = len(self.text)
        return size - skip(pattern, self.backwards, size - end, size - floor)

    def glyphs_end(self, start: int, weight: int) -> int | None:
        """Where the glyphs from `start` reach exactly `weight`."""
        level = self.sums[start] + weight
        end = bisect_left(self.sums, level, start)
        return end if end < len(self.sums) and self.sums[end] == level else None

    def tex_end(self, last_glyph: int) -> int:
        """TeX goes on past its last glyph, through closing braces and commands that print nothing."""
        return skip(_TRAILING_TEX, self.ink, last_glyph)

    def is_rendered(self, start: int, end: int, tex: str) -> bool:
        """Whether a stretch has nothing in it that a rendering of `tex` could not."""
        layer = self.text[start:end]
        if TAKEN in layer or ("_" in layer) != ("\\_" in tex) or ("{" in layer and not SHOWS_BRACE.search(tex)):
            return False
        return ("\\" not in layer or "backslash" in tex) and ("^" not in layer or "hat" in tex or "\\^" in tex)

    def with_mathml(self, layers: Layers, floor: int) -> Layers:
        """Take in the rendering before the copy, if there is one."""
        text, sums = self.text, self.sums
        level = sums[layers.start] - sums[layers.tex_end] + sums[layers.tex_start]
        start = bisect_right(sums, level, floor, layers.start) - 1
        if start < floor or sums[start] != level or not _OPENS_WORD.match(text, start):
            return layers
        if text[layers.start - 1].isspace() and not text[layers.tex_end : layers.tex_end + 1].isspace():
            return layers
        tex = text[layers.tex_start : layers.tex_end]
        return layers._replace(start=start) if self.is_rendered(start, layers.start, tex) else layers

    def with_visual(self, start: int, tex_start: int, tex_end: int) -> Layers:
        """The copy, with the rendering after its TeX if there is one."""
        text = self.text
        tex = text[tex_start:tex_end]
        end = self.glyphs_end(tex_end, self.sums[tex_end] - self.sums[tex_start])
        if (end is None or _ONE_GLYPH_SHORT.match(text, end)) and _DRAWN.search(tex):
            end = self._drawn_end(tex_start, tex_end) or end
        if (
            end is None
            or not self.is_rendered(tex_end, end, tex)
            or (text[tex_end].isspace() and not text[tex_start - 1].isspace() and _is_word(text[tex_end:end]))
            or (_BLANK_LINE.match(text, tex_end) and _FORMULA_GOES_ON.match(text, end))  # It opens the next copy.
        ):
            return Layers(start, tex_start, tex_end, tex_end)
        if "\\tag" in tex:  # The visual layer ends with the tags of rows, which have no ink.
            tags = (tag for tag in TAG.finditer(text, tex_start, tex_end) if not weigh(self.ink[slice(*tag.span())]))
            end = max(end, self.glyphs_end(end, sum(weigh(ink(tag[0])) for tag in tags)) or 0)
        return Layers(start, tex_start, tex_end, skip(_TRAILING_MARKS, text, end))

    def _drawn_end(self, tex_start: int, tex_end: int) -> int | None:
        """The end of a visual layer that lacks some brackets or arrows of its TeX, or shows them in pieces."""
        inked = self.ink[tex_start:tex_end]
        following = self.ink[tex_end : tex_end + 2 * len(inked)].partition(PAD)[0]
        weight = sum(map(RIGID_WEIGHT.__getitem__, inked))
        sums = list(accumulate(map(RIGID_WEIGHT.__getitem__, following), initial=0))
        size = bisect_left(sums, weight)
        if not weight or size == len(sums) or sums[size] != weight:
            return None
        token_lines = "\n" in following[:size].strip()
        for at in range(size, bisect_right(sums, weight) - 1):
            char = following[at]
            if token_lines and char in "\r\n" and not _BLANK_LINE.match(following, at):
                continue
            is_prose = char in "()[]/<>" and following.count(char, 0, size) >= inked.count(char)
            if is_prose or char >= "\u3000" or char in f" \t\r\n|_{BLANK}":
                break
            size = at + 1
        return tex_end + size

    def search(self, anchor: int, floor: int, tex_first: bool) -> Layers | None:
        """The copy that holds `anchor`, its first command or script, and lies after `floor`.

        Where a formula repeats itself, a shifted split can weigh the same. So one that starts and ends at the edges
        of words is preferred, and the earliest such.
        """
        self.effort = min(self.effort + EFFORT * (anchor - self.funded), MAX_EFFORT)
        self.funded = anchor
        attempts = (self._tex_first, self._mathml_first) if tex_first else (self._mathml_first, self._tex_first)
        part, rough, stop = None, None, skip(_TO_FIRST_GLYPH, self.text, anchor) + 1
        for prefix in (_LIKELY_PREFIX, _POSSIBLE_PREFIX, _CHINESE_PREFIX):
            start = self.reach_back(prefix, anchor, max(floor, anchor - PLAIN_PREFIX))
            for attempt in attempts if start < stop and self.effort > 0 else ():
                for layers in attempt(start, stop, anchor, floor):
                    if self._is_beside_its_word(layers):
                        continue
                    if not self._has_clean_edges(layers):
                        rough = rough or layers
                    elif part and layers.end - layers.start <= part.end - part.start:
                        continue
                    elif self._may_be_a_part(layers):
                        part = layers
                    else:
                        return layers
            stop = min(start, stop)
        if part or not rough or _TEX_GOES_ON.match(self.text, rough.end):
            return part
        return rough if "\\" in self.text[rough.tex_start : rough.tex_end] else None

    def _is_beside_its_word(self, layers: Layers) -> bool:
        """In `bold \\textbf{bold}`, the word is prose."""
        start, tex_start, tex_end, end = layers
        word = _SPACED_WORD.fullmatch(self.text[start:tex_start] + self.text[tex_end:end])
        return word is not None and word[0].strip() in re.split("[ {}]", self.text[tex_start:tex_end])

    def _may_be_a_part(self, layers: Layers) -> bool:
        """A copy that is cut off from an operator, or has spaced tokens and yet no visual layer."""
        text, (start, tex_start, tex_end, end) = self.text, layers
        if end == tex_end and _TOKEN_GAP.search(text, start, tex_start):
            return True
        return bool(_CUT_BEFORE.match(text, start) or _CUT_AFTER.match(text, end))

    def _has_clean_edges(self, layers: Layers) -> bool:
        text, (start, tex_start, tex_end, end) = self.text, layers
        if text[tex_start] in ",.;:)，、" or text[tex_end - 1] in "([，、" or _WORD_GOES_ON.match(text, end):
            return False
        if _SELDOM_TYPED.search(text, tex_start, tex_end):
            return False
        if end == tex_end and _TEX_GOES_ON.match(text, end):
            return False
        if _STRAYS.search(text[tex_end:end].strip()) and (start == tex_start or "\n\n" in text[tex_end:end].strip()):
            return False
        return bool(_OPENS_WORD.match(text, start)) or text[start - 1] == "{"

    def _mathml_first(self, start: int, stop: int, anchor: int, floor: int) -> Iterator[Layers]:
        """Copies whose TeX begins between `start` and `stop`, and follows its rendering."""
        text, sums = self.text, self.sums
        reorders = bool(_REORDERS.search(text, anchor, anchor + 20))
        self.effort -= 20 * (stop - start)
        for glyph in _GLYPH.finditer(text, max(start, floor + 1), stop):
            tex_start = glyph.start()
            if glyph[0].isalnum() and not reorders and text.rfind(glyph[0], floor, tex_start) < 0:
                continue
            if text[tex_start - 1] in "{}_^":
                tex_start = self.reach_back(_OPENING, tex_start, floor)
            for mathml in self._mathml_starts(tex_start, floor, reorders):
                last_glyph = self.glyphs_end(tex_start, sums[tex_start] - sums[mathml])
                if last_glyph and self.effort > 0 and (tex_end := self.tex_end(last_glyph)) > anchor:
                    tex = text[tex_start:tex_end]
                    self.effort -= len(tex)
                    if self.is_rendered(mathml, tex_start, tex) and is_tex(tex):
                        yield self.with_visual(mathml, tex_start, tex_end)

    def _mathml_starts(self, tex_start: int, floor: int, reorders: bool) -> Iterator[int]:
        """MathML keeps the order of its TeX, but for a few commands. So it begins with the same glyph."""
        weights = self.weights
        pattern = _SPACED if self.text[tex_start - 1].isspace() else _UNSPACED
        at = self.reach_back(pattern, tex_start, max(floor, tex_start - MAX_FORMULA))
        self.effort -= tex_start - at
        first = bisect_right(self.sums, self.sums[tex_start], tex_start) - 1
        if reorders or self.ink[first : first + 1] in ("…", "⋯", ""):
            yield from (
                word.start() for word in _WORD_START.finditer(self.text, at, tex_start) if weights[word.start()]
            )
            return
        for _ in range(min(weights[at:tex_start].count(weights[first]), 50)):
            at = weights.index(weights[first], at) + 1
            yield at - 1

    def _tex_first(self, start: int, stop: int, anchor: int, floor: int) -> Iterator[Layers]:
        """Copies whose TeX begins between `start` and `stop`, and is followed by its rendering."""
        text = self.text
        starts = [word.start() for word in _WORD_START.finditer(text, start, stop)]
        if start <= anchor < stop and text[anchor] == "\\" and anchor not in starts:
            starts.append(anchor)
        if not starts:
            return
        reach = skip(_TEX_REACH, text, anchor)
        limit = 2 * reach - start + 40
        self.effort -= (reach - start) * (len(starts) + 2)
        yield from self._halves(starts, anchor, floor, reach, self.sums[start : limit + 1], start, rigid=False)
        if _DRAWN.search(text, anchor, reach):
            sums = list(accumulate(map(RIGID_WEIGHT.__getitem__, self.ink[start:limit]), initial=0))
            yield from self._halves(starts, anchor, floor, reach, sums, start, rigid=True)

    def _halves(
        self, starts: list[int], anchor: int, floor: int, reach: int, sums: list[int], base: int, rigid: bool
    ) -> Iterator[Layers]:
        """Copies whose TeX ends between `anchor` and `reach`, halfway in weight. `sums` counts from `base`."""
        middles = sums[anchor + 1 - base : reach + 1 - base]
        doubled = set(map(add, middles, middles))
        ends = sums[anchor + 1 - base :]
        for tex_start in starts:
            first = sums[tex_start - base]
            for level in sorted(doubled.intersection(map(first.__add__, ends)) - {2 * first}, reverse=True):
                tex_end = base + bisect_left(sums, level // 2)
                if rigid:
                    tex_end = self._past_fences(tex_end, base + bisect_right(sums, level // 2) - 1)
                tex_end = self.tex_end(tex_end)
                self.effort -= tex_end - tex_start
                if self.effort > 0 and anchor < tex_end < len(self.text) and is_tex(self.text[tex_start:tex_end]):
                    layers = self.with_visual(tex_start, tex_start, tex_end)
                    if layers.end > tex_end:
                        yield self.with_mathml(layers, floor)

    def _past_fences(self, end: int, limit: int) -> int:
        """Of the brackets between the TeX's last letter and the rendering's first, those that close are the TeX's."""
        at = end
        while tail := _DRAWN_TAIL.match(self.text, at, limit):
            at = tail.end()
            end = end if tail[0].isspace() else at
        return end
