"""Where bare TeX begins and ends, within a run of characters that could all be mathematics."""

import re
from collections.abc import Iterator

from kenzan.restore.glyphs import CJK, HAN
from kenzan.restore.page import MAX_FORMULA, Page, skip
from kenzan.restore.weighed import is_tex

_RELATION = r"[=<>]|\\(?:[lg]eq?|neq?|to|in|notin|sim|approx|equiv|propto|su[bp]set(?:eq)?|rightarrow)(?![A-Za-z])"
_OPERATOR = rf"(?:{_RELATION}|[+/^_-]|\\(?:times|cdot|mid|pm|cup|cap)(?![A-Za-z]))"
# List marks, labels, articles and punctuation at the edges of a run belong to the sentence.
_LEADING = re.compile(
    rf"""(?: [\ \r\n] | \t(?![a-z]{{3}}) | [-*+>|]+\  | \*+ | \d+[.)]\  | [,.;:)!] | (?:'|(?<=’))s[ ]
           | a\ (?!{_OPERATOR}) | (?:(?<![^\n])|(?<=[.!?]\ ))A\ (?!{_OPERATOR}) | [A-Za-z]{{2,4}}[,:][ ]
           | (?:\((?:[a-e]|[ivx]{{1,4}}|[\d.]+)\)|\[\d+\]),?\ (?!{_OPERATOR}) )*+""",
    re.VERBOSE,
)
_LABEL = re.compile(r"(?i:\b(?:section|chapter|figure|fig\.|table|theorem|lemma|step|case|example|eq\.)|#) \Z")
_NUMBER = re.compile(rf"\d[\d.-]*+,? (?!{_OPERATOR})")
_TRAILING = re.compile(
    r"""(?: (?<=[^=+<>/-]\ )(?:\((?:[A-Z]{3,}|\d+\.\d+)\)|\[\d+\]) | [\ \t\r\n,;:(\[*-] | (?<!\.)\.(?!\.) | 's\b
          | (?<=[^=+<>/a-z-]\ )a\b(?:\ \d+)? | (?<=[^s],\ )[aI]\b )*+\Z(?<![\^_][*-])""",
    re.VERBOSE,
)
_FULL_STOP = re.compile(r" ?\.")
_TOKEN = re.compile(r"(?P<opens>[(\[{]|\\(?:\{|langle|begin))|(?P<closes>[)\]}]|\\(?:\}|rangle|end))|\\.|(?P<comma>, )")
_IS_RELATION = re.compile(_RELATION)
_SYNTAX = re.compile(r"[\\^_]")
_CELL = re.compile(r"(?:(?!(?<![^ ])\|(?![^ \r\n])).)++", re.DOTALL)
_LEFT, _RIGHT = re.compile(r"\\left(?![a-z])"), re.compile(r"\\right(?![a-z])")
_DANGLES = re.compile(rf"(?<=.){_OPERATOR}\Z(?<![\^_][+-])|\\(?:operatorname|mathcal|boldsymbol|overline)\Z")
_CUT_FROM_WORD = re.compile(rf"(?<=[{HAN}])\ ?[=+]")
_IDEOGRAPHIC = re.compile(f"[{CJK}]")
_NOT_MATHS = re.compile(r"command\{|\\def\\|[A-Za-z]:\\|[.~]\\[A-Za-z]+\\")  # Definitions, and paths.


def formulas_in(page: Page, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The formulas of a run. One that is cut off from some of itself is left out, and so gets flagged."""
    text = page.text
    if end - start > MAX_FORMULA or _NOT_MATHS.search(text, start, end):
        return
    in_table = "|" in text[start:end] and text[max(start - 400, 0) : start + 1].rpartition("\n")[2].startswith("|")
    for cell in [cell.span() for cell in _CELL.finditer(text, start, end)] if in_table else [(start, end)]:
        first, last = _trimmed(page, *cell)
        if _is_whole(text, first, last):
            # Chinese and Japanese have commas of their own, so there an ASCII one is the formula's.
            is_one = page.stands_alone(first, last) or _IDEOGRAPHIC.search(text, max(first - 3, 0), last + 3)
            yield from [(first, last)] if is_one else _list_items(text, first, last)


def _trimmed(page: Page, start: int, end: int) -> tuple[int, int]:
    text = page.text
    if not text.endswith("\\ ", start, end):
        end = start + len(text[start:end].rstrip())
    start = skip(_LEADING, text, start, end)
    if _NUMBER.match(text, start, end) and _LABEL.search(text, max(start - 12, 0), start):
        start = skip(_NUMBER, text, start, end)
    if page.stands_alone(start, stop := skip(_FULL_STOP, text, end)):  # A display keeps its closing punctuation.
        end = stop
    elif trailing := _TRAILING.search(text, max(end - 12, start), end):
        end = min(trailing.start() + text.endswith(("\\", "\\right"), start, trailing.start()), end)
    unclosed = _unclosed(text[start:end])
    if unclosed < 0 and text.endswith((")", "]"), start, end):
        return start, end - 1
    if unclosed > 0 and (remark := text.rfind(" (", start, end)) > 0 and not _unclosed(text[start:remark]):
        return start, remark
    return start + (unclosed > 0 and text.startswith(("(", "["), start)), end


def _unclosed(tex: str) -> int:
    return tex.count("(") + tex.count("[") - tex.count(")") - tex.count("]")


def _is_whole(text: str, start: int, end: int) -> bool:
    tex = text[start:end]
    if text.endswith("$", 0, start) or text.startswith("$", end) or not is_tex(tex):
        return False
    if _LEFT.search(tex) or _RIGHT.search(tex):
        return len(_LEFT.findall(tex)) == len(_RIGHT.findall(tex))
    is_cut = _DANGLES.search(tex, max(len(tex) - 14, 0)) or _CUT_FROM_WORD.match(text, start - (text[start - 1] == " "))
    return not is_cut and not _unclosed(tex)


def _list_items(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    r"""A comma parts two statements, or the symbols of a list. `a, b \in S` and `i = 1, \dots, n` stay whole."""
    items, depth, at = [], 0, start
    for token in _TOKEN.finditer(text, start, end) if ", " in text[start:end] else ():
        depth += (token.lastgroup == "opens") - (token.lastgroup == "closes")
        if token.lastgroup == "comma" and not depth:
            items.append((at, token.start()))
            at = token.end()
    items.append((at, end))
    if len(items) == 1 or "dots" in text[start:end] or "\\quad" in text[start:end]:
        yield start, end
        return
    statements = [bool(_IS_RELATION.search(text, *item)) for item in items]
    is_list = not any(statements) and all(_SYNTAX.search(text, *item) for item in items)
    for (_, last), (following, _), is_statement in zip(items, items[1:], statements, strict=False):
        if is_list or (is_statement and _IS_RELATION.search(text, following, end)):
            yield start, last
            start = following
    yield start, end
