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
_REPAIRS = {
    r"\\\\\s*\[\s*-?[\d.]+\s*[a-z]{2}\s*\]": r"\\\\",
    r"\\(begin|end)\{(?:split|align\*?|eqnarray\*?)\}": r"\\\1{aligned}",
    r"\\(begin|end)\{(?:gather|multline|equation)\*?\}": r"\\\1{gathered}",
    r"(\\(?:begin|end)\{[pbBvV]?matrix)\*\}(?:\[[lcr]\])?": r"\1}",
    r"\\hspace\*": r"\\hspace",
    r"\\vspace\*?\s*\{[^{}]*\}": " ",
    r"\\(left|right|middle|[bB]igg?[lr]?)\s*<": r"\\\1\\langle ",
    r"\\(left|right|middle|[bB]igg?[lr]?)\s*>": r"\\\1\\rangle ",
    r"\\not\s*(?:\\!\s*)+": r"\\not ",
    r"\\fbox\s*(\{[^{}]*\})": r"\\boxed{\\text\1}",
    r"\\cancelto\s*(\{[^{}]*\})\s*(\{(?:[^{}]|\{[^{}]*\})*\})": r"\\overset\1{\\cancel\2}",
    r"\\operatorname\*?\s*(\{[^{}]*(?:\\(?:math|bold)[a-z]+|[_^])(?:[^{}]|\{[^{}]*\})*\})": r"\\mathop{\\mathrm\1}",
    r"\\operatorname\s*(\{[^{}]*\})\s*\\limits": r"\\operatorname*\1",
    r"(\\math[a-z]{2,4}(?<!op)\s*\{[^{}]*\})\s*\\limits": r"\\mathop{\1}",
    r"\\begin\{alignedat\}\{\d+\}": r"\\begin{aligned}",
    r"\\end\{alignedat\}": r"\\end{aligned}",
    r"\\begin\{smallmatrix\}": r"{\\scriptstyle\\begin{subarray}{c}",
    r"\\end\{smallmatrix\}": r"\\end{subarray}}",
    r"\\dots[cio](?![A-Za-z])": r"\\ldots",
    r"\\dots[bm](?![A-Za-z])": r"\\cdots",
    r"\\(?:smash(?:\[[tb]\])?|(?:math)?[lrc]lap|ensuremath|nonumber|notag|hfill)(?![A-Za-z])": " ",
    r"\\mathop(\s*\{(?:[^{}]|\{[^{}]*\})*\})\s*\\limits": r"\\mathop\1",
}
# What it would accept and misread, so that it is repaired before the first try.
_MISREAD = re.compile(
    r"\\(?:\\\s*\[|begin\{(?:split|align|eqnarray|gather|multline|equation)\*?\}|dots[a-z]|substack|mathop)"
)
_COLUMNS = re.compile(r"(?<=\\begin\{array\})(?:\[[tbc]\])?\{((?:[^{}]|\{[^{}]*\})*)\}")
_WIDE_LETTERS = re.compile(r"(?:<mi>[\u3000-\u9fff\uff00-\uffef]</mi>)+")
_TAG = re.compile(r"<[^>]*>")


class MathError(Exception):
    """A formula that cannot be typeset; the message says why."""

    def warning(self, place: Place) -> Diagnostic:
        return place.warning("math", f"cannot typeset this formula: {self}")


@lru_cache(maxsize=20_000)
def mathml(tex: str, display: bool = False) -> str:
    """A `<math>` element for TeX that has been through `tex.standard`, as all TeX in the book model has."""
    try:
        markup = _converted(_repaired(tex) if _MISREAD.search(tex) else tex, display)
    except MathError:
        markup = _converted(_repaired(tex), display)
    if tex.isascii():
        return markup
    return _WIDE_LETTERS.sub(lambda letters: f"<mtext>{_TAG.sub('', letters[0])}</mtext>", markup)


def _converted(tex: str, display: bool) -> str:
    if excess := beyond_limits(tex):
        raise MathError(excess)
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise MathError(re.sub(r"^\d+: ", "", str(error)).rstrip(".")) from None


def _repaired(tex: str) -> str:
    for pattern, replacement in _REPAIRS.items():
        tex = re.sub(pattern, replacement, tex)
    tex = rewrite(tex, r"\\substack", lambda _, rows: rf"\begin{{subarray}}{{c}}{rows}\end{{subarray}}")
    return _COLUMNS.sub(_plain_columns, tex)


def _plain_columns(found: re.Match[str]) -> str:
    """An array's columns in nothing but `l`, `c`, `r` and rules."""
    columns = re.sub(r"\*\{(\d\d?)\}\{([^{}]*)\}", lambda many: many[2] * int(many[1]), found[1])
    return "{" + re.sub(r"[pmb]\{[^{}]*\}", "l", re.sub(r"[@!<>]\{[^{}]*\}", "", columns)) + "}"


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
