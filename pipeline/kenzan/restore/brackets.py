"""`\\( … \\)` and `\\[ … \\]` as Markdown prints them, without the backslash."""

import re
from collections.abc import Iterator

from kenzan.restore.bare import SCRIPT, SIGN, has_no_words, has_tex
from kenzan.restore.copies import ENOUGH
from kenzan.restore.page import MAX_FORMULA, TAKEN, Formula, Page, balanced

_DISPLAY = re.compile(
    r"""\[(?<![^\s\u200b>]\[)
        # Each bracket is on its own line, or at the edge of one.
        ( [ \t\r]*+\n (?:(?![ \t\u200b>]*+[\[\]][ \t\r\u200b]*+$)[^\n\x00]++\n)++ [ \t>]*+(?=\])
        | (?<![^\n>\ \t]\ \[)
          (?:[^\]\n\x00]++ | (?<=right)\] | \](?![ \t\r\u200b]*+$) | \n(?![ \t\r]*+[\n\[])){1,200}+ )\]""",
    re.VERBOSE | re.MULTILINE,
)
_APART = r"\((?<![!#-')+.0-~]\()"  # A parenthesis that does not follow a name, as that of `f(x)` does.
_PADDED = re.compile(
    rf"{_APART} ((?:[^ \n\x00(]++|\((?! )|(?<=\S)\(| (?![)(])| \((?! )|\n(?!\r?\n)){{1,1000}}+) \)(?![\^_])"
)
_IN_LINE = re.compile(r"\[(?<![!-+<-~]\[)((?:[^\[\]\n\x00]++|\n(?!\r?\n)|\[[^\[\]\x00]*+\])++)\](?![\^_]| ?[=+\\])")
_RELATION = re.compile(r"[\w)\]|'] ?:?[=<>+] ?[\w(\[|-]")
_INSIDE = r"[^()\x00]"
for _ in range(5):
    _INSIDE = rf"(?:[^()\[\x00]++|\[[^()\[\]]{{1,30}}+\)|\([^()\[\]]{{1,30}}+\]|\[|\({_INSIDE}*+\))"
_TIGHT = re.compile(rf"{_APART}({_INSIDE}++)\)(?![\^_]| ?[=+] | ?\\[a-z])")
_SENTENCE = re.compile(r"(?:\A| )[A-Za-z]{2,}+ [A-Za-z]{3,}+(?: |\Z)(?![^{}]{0,200}+\})")
_NAME = re.compile(r"[A-Za-z][\w\\]*", re.ASCII)
_REMARK = re.compile(r"[ivx]{2,4}|[\d.,\s-]++[a-z]?|[A-Z]{2,}|[a-z]\.[a-z]\.|\W+")


def lost_brackets(page: Page) -> Iterator[Formula]:
    """Brackets round a formula that has its lines to itself."""
    for match in _DISPLAY.finditer(page.prose):
        tex = match[1]
        if (
            not tex
            or len(tex) > MAX_FORMULA
            or TAKEN in tex
            or not page.stands_alone(*match.span())
            or not balanced(tex)
        ):
            continue
        is_relation = _RELATION.search(tex) and (SCRIPT.search(tex) or "(" in tex or "," not in tex)
        if tex[0].isspace():
            is_formula = has_tex(tex) or "\\begin{" in tex or (is_relation and has_no_words(tex))
        else:  # Not `[a, b] = [c, d]`, whose outer brackets are of two pairs.
            is_one_pair = not tex.find("]") < tex.find("[")
            is_tex = has_tex(tex) or "\\begin{" in tex or (is_relation and SCRIPT.search(tex))
            is_formula = is_tex and is_one_pair and (has_no_words(tex) or "\\begin{" in tex)
        if is_formula:
            yield page.formula(*match.span(), tex, display=True)


def brackets_in_lines(page: Page) -> Iterator[Formula]:
    """A display within a sentence, as Chinese text has them: an equation or a table, in a text that has lost others."""
    if not any(formula.rules == ("lost-delimiters",) for formula in page.formulas):
        return
    for match in _IN_LINE.finditer(page.prose):
        tex = match[1]
        is_equation = "=" in tex and (has_tex(tex) or SCRIPT.search(tex) or "(" in tex) and not _SENTENCE.search(tex)
        if (is_equation or tex.lstrip().startswith("\\begin{")) and len(tex) <= MAX_FORMULA and balanced(tex):
            yield page.formula(*match.span(), tex, display=True)


def padded_parentheses(page: Page) -> Iterator[Formula]:
    """Padding, as in `( x^2 )`, shows that the parentheses were delimiters. Beside such, `( n )` counts too."""
    pairs = [match for match in _PADDED.finditer(page.prose) if balanced(match[1]) and not _SENTENCE.search(match[1])]
    sure = sum(bool(has_tex(match[1]) or (SCRIPT.search(match[1]) and has_no_words(match[1]))) for match in pairs)
    for match in pairs if sure else ():
        is_name = sure >= ENOUGH and _NAME.fullmatch(match[1])
        if is_name or has_tex(match[1]) or has_no_words(match[1]) or _RELATION.search(match[1]):
            yield page.formula(*match.span(), match[1], display=False)


def tight_parentheses(page: Page) -> Iterator[Formula]:
    """Without padding they may be the author's own, so they count only if nearly all the text's TeX is in such."""
    prose = page.prose
    if not has_tex(prose):
        return
    pairs = [match for match in _TIGHT.finditer(prose) if _is_formula(match[1])]
    if sum(len(SIGN.findall(match[1])) for match in pairs) < 0.8 * len(SIGN.findall(prose)):
        return
    labels = {*("abcde" if "(a)" in prose and "(b)" in prose else ""), *("i" if "(ii)" in prose else "")}
    yield from (page.formula(*match.span(), match[1], display=False) for match in pairs if match[1] not in labels)


def _is_formula(tex: str) -> bool:
    return len(tex) <= MAX_FORMULA and not _REMARK.fullmatch(tex) and has_no_words(tex) and balanced(tex)
