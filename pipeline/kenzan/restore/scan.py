"""Find what is already plain in a text: code and addresses, which no rule may touch, and delimited formulas.

Damaged text does not parse as the Markdown that its author wrote, so this scanner works on characters.
"""

import re
from collections.abc import Iterator

from kenzan.restore.glyphs import CJK
from kenzan.restore.page import MAX_FORMULA, TAKEN, Formula, Page
from kenzan.source import Span

_MARK = re.compile(
    r"""\$ | ` | ~~~ | \\[\\$`(\[] | \\(?:eq)?ref\{ | <[A-Za-z!] | !\[ | \]\( | :// | \[(?:latex|tex|math)\]
      | \n\r?\n(?=\ {4}|\t)
      | (\\(?:text|textrm|mbox)\ ?\{[^{}$]{0,400}+\$(?:[^{}]|\{[^{}]*+\}){0,400}+\})""",
    re.VERBOSE,
)
_FRONT_MATTER = re.compile(
    r"\ufeff?---[ \t]*\r?\n(?=[\w#-][^\n]*:|#)(?:[^\n]*\n){1,500}?(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)"
)
_UNBROKEN_LINE = re.compile(r"^[^ \xa0\n]*+\xa0[^ \n]++$", re.MULTILINE)
_FENCE = re.compile(r"(`{3,}+(?![^\n`]*`)|~{3,}+)[^\n]*")
_FENCE_PREFIX = re.compile(r"[ \t>\ufeff]*(?:(?:[-*+]|\d+[.)]) +)?")
_FENCE_END = re.compile(r"\n[ \t>]*+(`{3,}+|~{3,}+)[ \t]*(?=\r?\n|\Z)")
_CODE_SPAN = re.compile(r"(`++)(?:(?:[^`\n]|\n(?![ \t\r]*\n)|(?!\1(?!`))`++){1,2000}+\1(?!`))?")
_INDENTED = re.compile(r"(?:\r?\n)++(?:(?:    |\t)[^\n]*+(?:\r?\n)*+)++")
_CONTAINER = re.compile(r"[ \t]*(?:[-*+]|\d+[.)]|[!?]{3}\+?|===|:|\[\^[^\]]*\]:)\s|[ \t]")
_NOT_CODE = re.compile(r"\{\\(?:display|text)style|\\begin\{|\u200b|\A\s*+\S{1,12}[ \t\r]*\n")
_IMAGE = re.compile(
    r"!\[(?P<alt>(?:[^\]!\n]++|!(?!\[)|\n(?!\r?\n)|\](?!\(<?(?:[\w.:-]*+/|[\w-]++\.\w)))*+)\]"
    r"\(<?(?P<url>(?:[^\s()<>]|\([^\s()]*+\))*+)>?(?:\s+\"[^\"\n]{0,2000}\")?\)",
    re.DOTALL,
)
_KEPT = re.compile(
    rf"""\\(?:eq)?ref\{{[^{{}}\n]*+\}} | \\[\\$`]
      | \]\((?:\.{{0,2}}/|\#|[a-z]{{3}}[\w-]*+[:/][\w/]|(?:[\w-]++/)*+[\w-]++\.[a-z]{{2}})[^\s()\\]*+\)
      | ://[^\s<>{CJK}]*+
      | <!--(?:(?!<!--).)*?-->
      | <(code|pre|script|style|kbd)\b(?:(?!<\1).)*?</\1>
      | <[A-Za-z][\w-]*+(?:\s++[\w:-]++=(?:"[^"<]*+"|'[^'<]*+'))++\s*+/?>""",
    re.VERBOSE | re.DOTALL,
)
_FORMULA_ELEMENT = re.compile(
    r"""<(math|mjx-container|img)(?=[\s>])
      | <(script)(?=[^<>]*?math/tex)
      | <(span|div)(?=[^<>]*?class=["']?[^"'<>]*?\b(?:katex|MathJax|mwe-math-element|ztext-math))""",
    re.VERBOSE,
)
_MATHJAX_OUTPUT = re.compile(r"<(?:span|div)[^<>]*?MathJax")
_DELIMITED = re.compile(
    r"""(\$\$)((?:[^$\\]++|\\(?=\$\$(?!\$))|\\.|\$(?!\$))++)(\$\$)
      | (\$)((?:[^$\\\n]++|\\text\{[^{}$]*+(?:\$[^$]{1,200}\$[^{}$]*+)++\}|\\.|\n(?![ \t\r]*\n))++)(\$)
      | (\\\()((?:[^\\]++|\\[^()])++)(\\\))
      | (\\\[)((?:[^\\]++|\\\[(?=[\d.]+[a-z]{2}\])|\\[^\[\]])++)(\\\])
      | (\\\\\()((?:[^\\]++|\\(?!\\[()]))++)(\\\\\))
      | (\\\\\[)((?:[^\\]++|\\(?!\\[\[\]]))++)(\\\\\])
      | (\[(?:latex|tex|math)\])((?:[^\[]++|\[(?!/?(?:latex|tex|math)\]))++)(\[/(?:latex|tex|math)\])""",
    re.VERBOSE | re.DOTALL,
)
_TEX = re.compile(r"\\[A-Za-z]{2}|[\^_]\{|[\t\f\a\b\v][a-z]{2}|^latex\s")
_WORDS = re.compile(
    rf"[A-Za-z]{{3}} [A-Za-z’']{{2,}}+[ ,.]|(?<=\s)[A-Za-z]{{4,}}+\s|[{CJK}](?<![\uff01-\uff5e])|[，；]|`"
)
_OPENS_AMOUNT = re.compile(r"[A-Za-z0-9({.]")  # After the `$` of a price or of a shell variable.
_OPERATOR = r"(?:[-=+−*∗/<>×÷(),]|\\[=*]|&\#?\w+;)"
# Words with an operator between each two, as in `total = price * count` or `速度=距离/时间`.
_EQUATION = re.compile(rf"(?=.*[=+−<>&])\(?[\w.]++(?:(?: ?{_OPERATOR})++ ?[\w.]*+)++(?<=[\w)])")


def scan(text: str) -> Page:
    """The page as the rules see it. On a line whose only spaces are no-break ones, they see plain spaces."""
    seen = _UNBROKEN_LINE.sub(lambda line: line[0].replace("\xa0", " "), text) if "\xa0" in text else text
    page = Page(seen, seen)
    page.take(_plain_spans(page))
    for formula in page.formulas if seen != text else ():  # Inside delimiters they are damage, to be reported.
        formula.tex = text[formula.start + len(formula.opener) : formula.end - len(formula.closer)]
    return page


def _plain_spans(page: Page) -> Iterator[tuple[int, int]]:
    text, at = page.text, 0
    if front_matter := _FRONT_MATTER.match(text):
        at = front_matter.end()
        yield 0, at
    while mark := _MARK.search(text, at):
        start = mark.start()
        end = 0 if mark[1] else _READERS.get(text[start], _kept)(page, start)  # A `$` in `\text` belongs to more TeX.
        if end:
            yield start, end
        at = end or (start + 2 if mark[0] == "$" and text.startswith("$$", start) else mark.end())


def _kept(page: Page, start: int) -> int:
    """Like each reader, return the end of what begins at `start`, or 0 if nothing does."""
    match = _KEPT.match(page.text, start)
    if not match or match[0] == "\\\\":  # It may be the row break of a formula with no delimiters.
        return 0
    return 0 if match[0] == "\\$" else match.end()


def _formula(page: Page, start: int) -> int:
    match = _DELIMITED.match(page.text, start, start + 3 * MAX_FORMULA)
    if not match or not match.lastindex:
        return _kept(page, start)
    opener, tex, closer = match.group(match.lastindex - 2, match.lastindex - 1, match.lastindex)
    if not _is_formula(opener, tex, page.text[match.end() : match.end() + 1]):
        return 0
    page.formulas.append(Formula(start, match.end(), tex, opener, closer))
    return match.end()


def _is_formula(opener: str, tex: str, following: str) -> bool:
    """Tell a formula from the text between two prices, two shell variables or two escaped brackets."""
    if TAKEN in tex:
        return False
    if opener == "$" and not tex[0].isspace() and _OPENS_AMOUNT.match(following):
        if tex[0].isdigit() and (following.isdigit() or tex[-1] in " \n(["):
            return not following.isdigit() and bool(_TEX.search(tex)) and not _WORDS.search(tex)
        if tex[-1].isspace() and not _TEX.search(tex):
            return False
    elif opener == "\\\\[" and re.match(r"-?[\d.]+ ?[a-z]{2}\]", tex):
        return False
    if len(tex) < 2 or _TEX.search(tex) or not _WORDS.search(tex) or "_" in tex:
        return True
    return bool(_EQUATION.fullmatch(tex))


def _code(page: Page, start: int) -> int:
    text = page.text
    line = max(text.rfind("\n", max(start - 80, 0), start) + 1, start - 80, 0)
    if _FENCE_PREFIX.fullmatch(text, line, start) and (fence := _FENCE.match(text, start)):
        closers = (end for end in _FENCE_END.finditer(text, fence.end()) if end[1].startswith(fence[1]))
        return next((closer.end() for closer in closers), len(text))
    span = _CODE_SPAN.match(text, start)
    return span.end() if span else 0


def _indented_code(page: Page, start: int) -> int:
    """An indented block is code unless it belongs to a list item or an admonition, or is a copied formula."""
    previous = page.text[max(start - 2000, 0) : start].rstrip().replace("\r", "")
    if _CONTAINER.match(previous.rpartition("\n\n")[2]) or _CONTAINER.match(previous.rpartition("\n")[2]):
        return 0
    block = _INDENTED.match(page.text, start)
    return block.end() if block and not _NOT_CODE.search(block[0]) else 0


def _image(page: Page, start: int) -> int:
    image = _IMAGE.match(page.text, start, start + 5 * MAX_FORMULA)
    if image:
        page.images.append(image)
    return image.end() if image else 0


def _element(page: Page, start: int) -> int:
    """HTML that holds a formula is only measured here. Neighbours are joined: MathJax writes three in a row."""
    match = _FORMULA_ELEMENT.match(page.text, start)
    if not match:
        return _kept(page, start)
    name, depth = match[match.lastindex or 0], 0
    for tag in re.compile(rf"""<(/?){name}(?=[\s>])(?:[^<>"]|"[^"]*+")*+>""").finditer(page.text, start):
        depth += -1 if tag[1] else 1
        if not depth or name == "img":
            previous = page.elements[-1] if page.elements else Span(0, 0)
            if (
                0 < previous.end == start
                and _MATHJAX_OUTPUT.match(page.text, previous.start)
                and not page.text.endswith("</script>", 0, start)
            ):
                start = page.elements.pop().start
            page.elements.append(Span(start, tag.end()))
            return tag.end()
    page.doubt(start, match.end(), "broken-html", f"this `<{name}>` is never closed, so the rest is left as it is")
    return len(page.text)


_READERS = {
    "$": _formula,
    "\\": _formula,
    "[": _formula,
    "`": _code,
    "~": _code,
    "\n": _indented_code,
    "!": _image,
    "<": _element,
}
