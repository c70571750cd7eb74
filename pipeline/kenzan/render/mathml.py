"""TeX to MathML Core, for the site and for the embedded PDF engine."""

import html
import re
import unicodedata
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from kenzan.render.book import Place
from kenzan.render.limits import beyond_limits
from kenzan.render.tex import rewrite
from kenzan.source import Diagnostic

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
# What amsmath has and math-core lacks, in terms of what it has.
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"\\\\\s*\[\s*-?[\d.]+\s*[a-z]{2}\s*\]": r"\\\\",
        r"\\(begin|end)\{(?:split|align\*?)\}": r"\\\1{aligned}",
        r"\\begin\{alignedat\}\{\d+\}": r"\\begin{aligned}",
        r"\\end\{alignedat\}": r"\\end{aligned}",
        r"\\begin\{smallmatrix\}": r"{\\scriptstyle\\begin{subarray}{c}",
        r"\\end\{smallmatrix\}": r"\\end{subarray}}",
        r"\\dots[cio](?![A-Za-z])": r"\\ldots",
        r"\\dots[bm](?![A-Za-z])": r"\\cdots",
        r"\\(?:smash(?:\[[tb]\])?|math[lrc]lap|ensuremath|nonumber|notag|hfill)(?![A-Za-z])": " ",
        r"\\mathop(\s*\{(?:[^{}]|\{[^{}]*\})*\})\s*\\limits": r"\\mathop\1",
    }.items()
]
_NEEDS_REPAIR = re.compile(r"\\(?:\\\s*\[|begin|dots[a-z]|smash|math[lrc]lap|mathop|ensuremath|nonumber|notag|hfill)")
_WIDE_LETTERS = re.compile(r"(?:<mi>[\u3000-\u9fff\uff00-\uffef]</mi>)+")
_TAG = re.compile(r"<[^>]*>")


class MathError(Exception):
    """A formula that cannot be typeset; the message says why."""

    def warning(self, place: Place) -> Diagnostic:
        return place.warning("math", f"cannot typeset this formula: {self}")


@lru_cache(maxsize=20_000)
def mathml(tex: str, display: bool = False) -> str:
    """A `<math>` element for TeX that has been through `tex.standard`, as all TeX in the book model has."""
    if excess := beyond_limits(tex):
        raise MathError(excess)
    if _NEEDS_REPAIR.search(tex):
        for pattern, replacement in _REPAIRS:
            tex = pattern.sub(replacement, tex)
    if r"\substack" in tex:
        tex = rewrite(tex, r"\\substack", lambda _, rows: rf"\begin{{subarray}}{{c}}{rows}\end{{subarray}}")
    try:
        markup = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise MathError(re.sub(r"^\d+: ", "", str(error)).rstrip(".")) from None
    if tex.isascii():
        return markup
    return _WIDE_LETTERS.sub(lambda letters: f"<mtext>{_TAG.sub('', letters[0])}</mtext>", markup)


def can_typeset(tex: str) -> bool:
    try:
        mathml(tex)
    except MathError:
        return False
    return True


def glyphs(tex: str) -> str:
    """A short formula as plain text, for bookmarks, tags and the title bar."""
    if not can_typeset(tex):
        return tex
    return re.sub(
        "[\u2061-\u2064\ufe00\ufe01]", "", unicodedata.normalize("NFKC", html.unescape(_TAG.sub("", mathml(tex))))
    )
