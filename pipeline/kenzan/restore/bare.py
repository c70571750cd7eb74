"""TeX that stands in prose with no delimiters."""

import re
from collections.abc import Iterator

from kenzan.restore.glyphs import COMMANDS
from kenzan.restore.page import MAX_FORMULA, TAKEN, Formula, Page, skip
from kenzan.restore.weighed import is_tex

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
_PLAIN = r"""(?: [A-Za-z](?![A-Za-z]) | [0-9!&'()+,\-/:;<=>\[\]|~\u0391-\u03c9\u2190-\u22ff×±] | (?<!\*)\*(?!\*)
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
_GAP = rf"(?: \ ++ | \t(?!{_AFTER_TAB}|ext\{{) | (?<=[=+\\,(-])\r?\n(?![\r\n]) | \r?\n(?=[ \t]*+[=+&]) )"
_ALL_TEX = re.compile(rf"(?: {_PLAIN} | [\s.] | {_SIGNED} )*+", re.VERBOSE)
_RUN = re.compile(
    rf"""(?:[A-Za-z]{{3,}}+[ ,.]++)*+
        (?: (?P<run>(?:{_PLAIN}|{_GAP})*+ (?=[\\\f\a\b\v\t^_{{]) (?:{_SIGNED}|{_PLAIN}|{_GAP})++)
          | (?:{_PLAIN}|{_GAP})++ | [A-Za-z]++(?:[\\_.][\w\\.]++)? | [^!-~]++ | . )""",
    re.VERBOSE | re.DOTALL,
)
_TIE = r"[=+<>/^_-]|\\(?:[lg]eq?|neq?|to|in|times|cdot|sim|approx|mid|pm|equiv|propto)(?![A-Za-z])"
# List marks, articles and punctuation at the edges of a run belong to the sentence.
_LEADING = re.compile(
    rf"""(?: [\ \r\n] | \t(?![a-z]{{3}}) | [-*+>|]+\  | \*+ | \d+[.)]\  | [,.;:)!] | '?s\  | [aAI]\ (?!{_TIE})
           | [A-Za-z]{{1,4}}[,:]\ (?=\S*[=\\]) )*+""",
    re.VERBOSE,
)
_TRAILING = re.compile(
    r"(?:[ \t\r\n,;:(\[*-]|(?<!\.)\.(?!\.)|(?<=[^=+<>/a-z-] )[aAI]\b|(?<=[^s], )[aI]\b)*+\Z(?<![\^_]\*)"
)
_PARAGRAPH = re.compile(r"(?:[^\n]++|\n(?![ \t\r]*+\n))++")
_SYNTAX = re.compile(r"[\\^_\f\a\b\v\t]")
_FULL_STOP = re.compile(r" ?\.")
_LEFT, _RIGHT = re.compile(r"\\left(?![a-z])"), re.compile(r"\\right(?![a-z])")
_DEFINITION = re.compile(r"command\{|\\def\\")
_PATH = re.compile(r"[A-Za-z]:\\|[.~]\\[A-Za-z]+\\")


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
    runs = [run for match in matches if match["run"] and (run := _trimmed(page, match))]
    if any(has_tex(tex) for _, tex in runs):
        yield from (page.formula(start, start + len(tex), tex) for start, tex in runs)


def _trimmed(page: Page, match: re.Match[str]) -> tuple[int, str] | None:
    """The formula in a run, and where it starts."""
    run = match["run"].rstrip() if not match["run"].endswith("\\ ") else match["run"]
    if len(run) > MAX_FORMULA or not (has_tex(run) or SCRIPT.search(run)) or _PATH.search(run):
        return None
    size = skip(_LEADING, run, 0)
    start = match.start("run") + size
    stop = match.start("run") + len(run)
    stop = skip(_FULL_STOP, page.text, stop)
    if page.stands_alone(start, stop):  # A display keeps its closing punctuation.
        tex = page.text[start:stop]
    else:
        trailing = _TRAILING.search(run, max(len(run) - 12, size))
        end = trailing.start() if trailing else len(run)
        tex = run[size : end + run.endswith(("\\", "\\right"), 0, end)]
    unclosed = tex.count("(") + tex.count("[") - tex.count(")") - tex.count("]")
    if unclosed < 0 and tex.endswith((")", "]")):
        tex = tex[:-1]
    elif unclosed > 0 and tex.startswith(("(", "[")):
        start, tex = start + 1, tex[1:]
    if page.text.endswith("$", 0, start) or page.text.startswith("$", start + len(tex)):
        return None
    is_whole = is_tex(tex) and len(_LEFT.findall(tex)) == len(_RIGHT.findall(tex))
    return (start, tex) if is_whole and not _DEFINITION.search(tex) else None
