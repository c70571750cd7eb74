"""TeX that stands in prose with no delimiters."""

import re
from collections.abc import Iterator

from kenzan.restore.edges import formulas_in
from kenzan.restore.glyphs import COMMANDS
from kenzan.restore.page import TAKEN, Formula, Page

_ENVIRONMENT = re.compile(
    r"\\begin\{((?:equation|align|alignat|eqnarray|gather|multline|flalign|displaymath)\*?)\}"
    r"(?:[^\\]++|\\(?!(?:begin|end)\{\1\}))*+\\end\{\1\}"
)
# Commands that are at home in running text, and so say nothing of mathematics.
_OF_TEXT = re.compile(
    r"text\w*|emph|begin|end|label|[lL]arge|LARGE|[hH]uge|small|tiny|\w+size|[hm]box|hspace|newline|q?quad|l?dots|"
    r"\w*TeX|color|underline|hline|rule|copyright|dag|ddag|pounds|space|set|image|real|sub|empty|bf|it|rm|tt|sf|sh|th|."
)
_OF_MATHS = frozenset("\\" + name for name in COMMANDS if not _OF_TEXT.fullmatch(name))
# What is left of `\theta` and `\frac` once a program has read them as string escapes.
_AFTER_TAB = "heta|imes|ilde|frac|riangle"
_EATEN = {chr(7 + "ab..vf".index(name[1])) + name[2:] for name in _OF_MATHS if name[1] in "abvf"}
_SIGNS = _OF_MATHS | _EATEN | {"\t" + rest for rest in _AFTER_TAB.split("|")} | {"_{", "^{", "}_", "}^"}
SIGN = re.compile(r"[\\\f\a\b\v\t][A-Za-z]++|[\^_]\{|\}(?<=\{\w\})[\^_]")
SCRIPT = re.compile(r"[\^_](?<=[A-Za-z0-9)\]].)(?<![A-Za-z_]..)[A-Za-z0-9](?![A-Za-z_])")

_BRACED = r"[^{}\x00]"
for _ in range(8):
    _BRACED = rf"\{{(?:[^{{}}\\\x00]++|\\.|{_BRACED})*+\}}"
# A piece of a formula. Letters are one unless they make a word: `dx` and `Var(` do not, `is` and `where` do.
_PLAIN = r"""(?: (?!i\.e\.|e\.g\.|w\.r\.t|s\.t\.)[A-Za-z](?![A-Za-z])
    | [0-9!&'()+,\-/:;<=>\[\]|~\u0391-\u03c9\u2190-\u22ff×±] | (?<!\*)\*(?!\*)
    | \.(?! [A-Za-z*] | (?<!\.\.)(?<!\\;\ \.)\s(?!\s*+\\(?:tag|quad|qquad|nonumber)) | (?<!\.\.)\Z )
    | (?!(?i:a[mnst]|b[ey]|[dgnst]o|[hmw]e|i[fnst]|my|o[fnr]|u[ps]|vs|th)\b)[A-Za-z]{2}(?![A-Za-z])
    | [A-Za-z]{2,12}+(?=[(\[]) | [A-Za-z]{2,5}+(?=[_^]) | [A-Za-z]{2,3}+(?=\\)
    | (?<=[_^}\d)])[A-Za-z]{1,4}+(?![A-Za-z]) | [A-Z]{3}(?![A-Za-z]) )"""
# Written out for each name, since Python 3.11 mishandles a capturing group inside a possessive repeat.
_TABLES = " | ".join(
    rf"\{{{name}\}} (?:[^\\\x00]++|\\(?!(?:begin|end)\{{{name}\}}))*+ \\end\{{{name}\}}"
    for name in (r"\w*matrix", "cases", "aligned", "array", "split")
)
_SIGNED = rf"""(?: \\begin(?:{_TABLES})
    | \\(?:left|right)\. | [\\\f\a\b\v][A-Za-z]++ | \t(?:{_AFTER_TAB}|ext)(?![a-z]) | \\[ -~] | [\^_] | {_BRACED} )"""
_GAP = rf"(?: \ ++ | \t(?!{_AFTER_TAB}|ext\{{) | (?<=[=+\\,(-])\r?\n(?![\r\n>]|[-*]\ ) | \r?\n(?=[ \t]*+[=+&]) )"
_ALL_TEX = re.compile(rf"(?: {_PLAIN} | [\s.] | {_SIGNED} )*+", re.VERBOSE)
_RUN = re.compile(
    rf"""(?:(?:[A-Za-z]{{3,}}+|i\.e|e\.g|w\.r\.t|s\.t)[ ,.]++)*+
        (?: (?P<run>(?:{_PLAIN}|{_GAP})*+ (?=[\\\f\a\b\v\t^_{{]) (?:{_SIGNED}|{_PLAIN}|{_GAP})++)
          | (?:{_PLAIN}|{_GAP})++ | [A-Za-z]++(?:[\\_.][\w\\.]++)? | [^!-~]++ | . )""",
    re.VERBOSE | re.DOTALL,
)
# These are signs of a formula only in a text that has surer ones.
_WEAK_SIGN = re.compile(
    rf"""{SCRIPT.pattern} | \\(?:text\w*\{{[^{{}}]\}}|text\{{|begin\{{(?:\w*matrix|cases|aligned)\}}|[{{|])
       | [,\d]\ ?\\l?dots | \d\\% | [\^_]\\""",
    re.VERBOSE,
)
_PARAGRAPH = re.compile(r"(?:[^\n]++|\n(?![ \t\r]*+\n))++")
_SYNTAX = re.compile(r"[\\^_\f\a\b\v\t]")


def environments(page: Page) -> list[Formula]:
    """A bare `equation` or `align` is a formula as it stands. Note each, so that its inside is mended."""
    matches = list(_ENVIRONMENT.finditer(page.prose))
    page.formulas += (Formula(*match.span(), match[0], "", "") for match in matches if TAKEN not in match[0])
    page.take(match.span() for match in matches)
    return []


def has_tex(text: str) -> bool:
    """Whether there is a sign of mathematics that prose and code do not have."""
    return not _SIGNS.isdisjoint(SIGN.findall(text))


def has_no_words(text: str) -> bool:
    return bool(text.strip() and _ALL_TEX.fullmatch(text))


def bare_tex(page: Page) -> Iterator[Formula]:
    """Runs of mathematical pieces around a command. Once there is one, `x^2` and `a_i` count as well."""
    prose = page.prose
    if not has_tex(prose):
        return
    paragraphs = (match for match in _PARAGRAPH.finditer(prose) if _SYNTAX.search(prose, *match.span()))
    matches = (match for paragraph in paragraphs for match in _RUN.finditer(prose, *paragraph.span()))
    runs = (match.span("run") for match in matches if match["run"] and _has_sign(match["run"]))
    spans = [span for run in runs for span in formulas_in(page, *run)]
    texts = [page.text[start:end] for start, end in spans]
    if any(map(has_tex, texts)):
        yield from (page.formula(*span, tex) for span, tex in zip(spans, texts, strict=True) if _has_sign(tex))


def _has_sign(text: str) -> bool:
    return has_tex(text) or bool(_WEAK_SIGN.search(text))
