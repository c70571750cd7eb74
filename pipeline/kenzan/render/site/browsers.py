"""MathML adjusted to what browsers draw well. The classes are styled in `site.css`."""

import re

from kenzan.render.mathml import mathml

_TALL = (
    r"left|right|middle|[dtc]?frac|[dt]?binom|sum|prod|o?i+nt|begin|[bB]ig|over|under|sqrt"
    r"|choose|atop|stack|sub|lim|m[ai][xn]|op"
)
_LOW_BRACKETS = re.compile(rf"\\left\s*([(\[]|\\\{{)((?:[^\\]|\\(?!{_TALL}).){{0,200}}+)\\right\s*([)\]]|\\\}})")
_PRIMES = re.compile(r"(?:<mo>([′″‴⁗]+)</mo>|<mrow>((?:<mo>′</mo>)+)</mrow>)(?=</(?:msup|msubsup)>)")
# As text it would be as tall as a line, and lift its superscript.
_BOLD_LETTER = re.compile(r"\\textbf(?=\{ ?[A-Za-z0-9]\}| [A-Za-z0-9])")
_ACCENTS = {
    '<mo stretchy="true">\u0332</mo>': '<mo class="rule">\u0332</mo>',
    '<mo stretchy="false">\u20d7</mo>': '<mo class="arrow" stretchy="false">→</mo>',
}


def for_browser(tex: str, display: bool) -> str:
    tex = _BOLD_LETTER.sub(r"\\mathbf", tex)
    markup = _PRIMES.sub(_prime, mathml(_with_small_brackets(tex), display))
    for accent, replacement in _ACCENTS.items():
        markup = markup.replace(accent, replacement)
    return markup


def _prime(found: re.Match[str]) -> str:
    count = (found[2] or "").count("′")
    signs = found[1] or {2: "″", 3: "‴"}.get(count, "′" * count)
    return f'<mo class="prime">{signs}</mo>'


def _with_small_brackets(tex: str) -> str:
    """Browsers enlarge and pad `\\left(` around a mere subscript, where TeX leaves it alone."""
    found = r"\left" in tex
    while found:
        tex, count = _LOW_BRACKETS.subn(r"{\1\2\3}", tex)
        found = count > 0
    return tex
