"""Formulas copied together with their rendering, and with no delimiters: `α2\\alpha^2α2`."""

import re
from collections.abc import Iterator
from itertools import islice

from kenzan.restore.copies import Layout
from kenzan.restore.glyphs import CJK, COMMANDS, hide_backslashes
from kenzan.restore.page import MAX_FORMULA, TAKEN, Formula, Page, skip
from kenzan.restore.weighed import SHOWS_BRACE, Layers, Weighed

BLOCK = 120_000  # Characters weighed at a time, which bounds memory.

_COMMAND_OR_SUBSCRIPT = re.compile(
    r"\\[A-Za-z,;!|{%#&_]|\\ (?<=\S\\ )(?=\S)|\\\\(?=\{)|_(?<=[^\s_]_)(?=[^\s_])|_(?<= _)(?=\{)"
)
_SUPERSCRIPT = re.compile(r"\^|\{(?=,\}|[A-Za-z0-9]\})|\\(?P<already_tried>[A-Za-z]{2})")
_ENVIRONMENT = re.compile(r"\\begin(\{[A-Za-z*]+\})(?:[^\\]++|\\(?!(?:begin|end)\1))*+\\end\1")
_BARE_RUN = re.compile(r"(?:\\[A-Za-z]++|\\.|[!-\[\]-~]++| ++(?![A-Za-z]{2}))*+", re.DOTALL)
_WORD = re.compile(r"[!-~]*+")
_NAME = re.compile(r"\\([A-Za-z]{2,}+)")
_SCRIPT = re.compile(r"(?<!\\)[\^_]")
_RENDERED = re.compile("[\u0391-\u03f5\u2190-\u22ff×±\u200b\u2061]")
_SYMBOL_NAMES = frozenset(name for name, glyphs in COMMANDS.items() if _RENDERED.match(glyphs))
_ADDED_SPACE = re.compile(rf"(?<![^\s{CJK}(\[*_-]) ")


def layered_commands(page: Page) -> Iterator[Formula]:
    """Copies whose TeX is known by a command or a subscript."""
    return _copies(page, _COMMAND_OR_SUBSCRIPT)


def layered_powers(page: Page) -> Iterator[Formula]:
    """`x2x^2x2`. A caret is weaker evidence, since a rendered hat is one too; so these are sought in what is left."""
    return _copies(page, _SUPERSCRIPT)


def _copies(page: Page, anchors: re.Pattern[str]) -> Iterator[Formula]:
    prose, at, floor, tex_first = hide_backslashes(page.prose), 0, 0, False
    weighed, base, covered = Weighed(""), 0, 0
    is_bare = _is_mostly_bare(prose)
    while anchor := anchors.search(prose, at):
        here, found = anchor.start(), None
        if not anchor.lastgroup and (not is_bare or _RENDERED.search(prose, max(here - 200, 0), here + 200)):
            if here >= covered:
                base, end, covered = _stretch_around(prose, here, floor)
                weighed = Weighed(prose[base:end])
            found = weighed.search(here - base, max(floor - base, 0), tex_first)
        if not found or not (page.copies.layouts or _is_telling(weighed.text, found)):
            at, floor = _past_bare_tex(prose, anchor, floor)
            continue
        tex_first = found.start == found.tex_start
        if found.end == found.tex_end:  # MathJax 2 shows two renderings before its TeX.
            found = weighed.with_mathml(found, max(floor - base, 0))
        formula = place(page, Layers(*[offset + base for offset in found]), floor)
        at = floor = formula.end
        yield formula


def _is_telling(text: str, layers: Layers) -> bool:
    """Whether a copy could be nothing else. `"\\n"` and `[a\\_b][a_b]` count only after one that is."""
    rendered = text[layers.start : layers.tex_start] + text[layers.tex_end : layers.end]
    tex = text[layers.tex_start : layers.tex_end]
    is_mathematical = _SCRIPT.search(tex) or not COMMANDS.keys().isdisjoint(_NAME.findall(tex))
    return bool(_RENDERED.search(rendered) or (is_mathematical and any(map(str.isalnum, rendered))))


def _stretch_around(prose: str, anchor: int, floor: int) -> tuple[int, int, int]:
    """The prose to weigh for `anchor`, up to code, a known formula or a block's end; and the anchors that it serves."""
    start = max(floor, anchor - MAX_FORMULA, 1) - 1
    start = max(start, prose.rfind(TAKEN, start, anchor))
    end = prose.find(TAKEN, anchor, start + BLOCK) + 1
    return (start, end, end) if end else (start, start + BLOCK, start + BLOCK - 2 * MAX_FORMULA)


def _is_mostly_bare(prose: str) -> bool:
    """Whether the TeX has far more commands for symbols than the text has symbols, so that little of it is layered."""
    commands = sum(map(_SYMBOL_NAMES.__contains__, _NAME.findall(prose)))
    return commands > 20 and next(islice(_RENDERED.finditer(prose), commands // 20, None), None) is None


def _past_bare_tex(prose: str, anchor: re.Match[str], floor: int) -> tuple[int, int]:
    """Where to search on from an anchor that has no rendering, and the earliest that the next copy can begin.

    What is true of a formula's first command is true of its others. But MathML may hold a lone `\\` or `_`.
    """
    start = anchor.start()
    if _NAME.match(prose, start):
        end = max(skip(_ENVIRONMENT, prose, start), skip(_BARE_RUN, prose, start))
        return end, end
    end = skip(_WORD, prose, start)
    return (anchor.end() if "\\" in prose[start:end] else max(end, anchor.end())), floor


def place(page: Page, layers: Layers, floor: int) -> Formula:
    """The formula for a copy, taking with it the space that the copying added."""
    prose, (start, tex_start, tex_end, end) = page.prose, layers
    tex, mathml = prose[tex_start:tex_end], prose[start:tex_start]
    if mathml and SHOWS_BRACE.search(tex):
        opening = prose[max(start - 2, floor) : start]
        start -= 2 if opening in ("{ ", "{\n", "{{") else opening.endswith("{")
    tokens = mathml.strip()
    spaced = tokens != mathml and (" " in tokens or "\n" in tokens or (tex_end < end and prose[tex_end].isspace()))
    is_padded = mathml.endswith(" ") or (tex_end < end and prose[tex_end] == " ")  # The author wrote `$ x $`.
    page.copies.add(Layout(layers.layer_count, spaced or is_padded), start)
    if "\n" in tokens or (mathml.endswith("\n") and len(tokens) < 4 and "\n" not in tex):
        return page.rejoined(start, end, tex, floor)
    if spaced and start > floor and _ADDED_SPACE.match(prose, start - 1):
        start -= 1
    return page.formula(start, end, tex)
