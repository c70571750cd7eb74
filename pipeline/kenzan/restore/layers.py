"""Formulas copied together with their rendering, and with no delimiters: `α2\\alpha^2α2`."""

import re
from collections.abc import Iterator

from kenzan.restore.glyphs import CJK
from kenzan.restore.page import MAX_FORMULA, TAKEN, Formula, Page, skip
from kenzan.restore.weighed import SHOWS_BRACE, Layers, Weighed

BLOCK = 120_000  # Characters weighed at a time, which bounds memory.

_COMMAND_OR_SUBSCRIPT = re.compile(r"\\[A-Za-z,;!|{%]|_(?<=[^\s_]_)(?=[^\s_])|_(?<= _)(?=\{)")
_SUPERSCRIPT = re.compile(r"\^|\{(?=,\}|[A-Za-z0-9]\})")
_ENVIRONMENT = re.compile(r"\\begin(\{[A-Za-z*]+\})(?:[^\\]++|\\(?!(?:begin|end)\1))*+\\end\1")
_BARE_RUN = re.compile(r"(?:\\[A-Za-z]++|\\.|[!-\[\]-~]++| ++(?![A-Za-z]{2}))*+", re.DOTALL)
_SYMBOL = re.compile("[\u0391-\u03f5∑∏∫∂∇∞≤≥∈×⋅∼±]")
_ADDED_SPACE = re.compile(rf"(?<![^\s{CJK}(\[*_-]) ")


def layered_commands(page: Page) -> Iterator[Formula]:
    """Copies whose TeX is known by a command or a subscript."""
    return _copies(page, _COMMAND_OR_SUBSCRIPT)


def layered_powers(page: Page) -> Iterator[Formula]:
    """`x2x^2x2`. A caret is weaker evidence, since a rendered hat is one too; so these are sought in what is left."""
    return _copies(page, _SUPERSCRIPT)


def _copies(page: Page, anchors: re.Pattern[str]) -> Iterator[Formula]:
    prose, at, floor, tex_first = page.prose, 0, 0, False
    weighed, base = Weighed(""), 0
    while anchor := anchors.search(prose, at):
        here = anchor.start()
        if here + 2 * MAX_FORMULA > base + len(weighed.text) < len(prose) and not _covers(weighed, base, here):
            base, weighed = _weigh_around(prose, here, floor)
        found = None
        if _may_be_rendered(weighed, here - base):
            found = weighed.search(here - base, max(floor - base, 0), tex_first)
        if not found:
            at = _past_bare_tex(prose, anchor)
            floor = at if anchor[0][0] == "\\" else floor
            continue
        tex_first = found.start == found.tex_start
        if found.end == found.tex_end:  # MathJax 2 shows two renderings before its TeX.
            found = weighed.with_mathml(found, max(floor - base, 0))
        formula = place(page, Layers(*[offset + base for offset in found]), floor)
        at = floor = formula.end
        yield formula


def _weigh_around(prose: str, anchor: int, floor: int) -> tuple[int, Weighed]:
    """Weigh the prose from just before `anchor`, as far as the next code or known formula, or for one block."""
    start = max(floor, anchor - MAX_FORMULA, 1) - 1
    start = max(start, prose.rfind(TAKEN, start, anchor))
    end = prose.find(TAKEN, anchor, start + BLOCK)
    return start, Weighed(prose[start : end + 1 if end >= 0 else start + BLOCK])


def _covers(weighed: Weighed, base: int, anchor: int) -> bool:
    return anchor < base + len(weighed.text) and weighed.text.endswith(TAKEN)


def _may_be_rendered(weighed: Weighed, anchor: int) -> bool:
    """False if the TeX here makes a symbol that is nowhere near. That settles most bare TeX at little cost."""
    symbol = _SYMBOL.search(weighed.ink, anchor, skip(_BARE_RUN, weighed.text, anchor, anchor + 200))
    return not symbol or weighed.text.find(symbol[0], max(anchor - MAX_FORMULA, 0), anchor + MAX_FORMULA) >= 0


def _past_bare_tex(prose: str, anchor: re.Match[str]) -> int:
    """TeX that has no rendering beside its first command has none beside the others."""
    if anchor[0][0] != "\\":
        return anchor.end()
    environment = _ENVIRONMENT.match(prose, anchor.start(), anchor.start() + MAX_FORMULA)
    return environment.end() if environment else max(anchor.end(), skip(_BARE_RUN, prose, anchor.start()))


def place(page: Page, layers: Layers, floor: int) -> Formula:
    """The formula for a copy, taking with it the space that the copying added."""
    prose, (start, tex_start, tex_end, end) = page.prose, layers
    tex, mathml = prose[tex_start:tex_end], prose[start:tex_start]
    if mathml and SHOWS_BRACE.search(tex):
        opening = prose[max(start - 2, floor) : start]
        start -= 2 if opening in ("{ ", "{\n", "{{") else opening.endswith("{")
    tokens = mathml.strip()
    spaced = tokens != mathml and (" " in tokens or "\n" in tokens or (tex_end < end and prose[tex_end].isspace()))
    page.layouts.add((layers.layer_count, spaced))
    if "\n" in tokens or (mathml.endswith("\n") and len(tokens) < 4 and "\n" not in tex):
        return page.rejoined(start, end, tex, floor)
    if spaced and start > floor and _ADDED_SPACE.match(prose, start - 1):
        start -= 1
    return page.formula(start, end, tex)
