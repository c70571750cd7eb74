"""Damage inside a formula. Each rule sees all the formulas of a text, and yields those that it would change.

Some damage looks like a habit: authors do write `\\_` and `a*b`. A rule undoes such damage only when some formula of
the same text has it in a form that no author writes.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence

from kenzan.restore.glyphs import COMMANDS
from kenzan.restore.page import Formula, trim

Mended = Iterator[tuple[Formula, str]]

_TEXT = re.compile(r"(\\(?:text\w*|[mh]box|tag\*?|label)\s*\{(?:[^{}]|\{[^{}]*+\})*+\})")


def outside_text(tex: str, change: Callable[[str], str]) -> str:
    """Apply `change` to the mathematics, and not to the words in `\\text{…}`."""
    parts = _TEXT.split(tex)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def _having(sign: re.Pattern[str], formulas: Sequence[Formula]) -> list[Formula]:
    return [formula for formula in formulas if sign.search(formula.tex)]


_WORDPRESS = re.compile(r"latex\s(.*?)(?:&(?:amp;|#038;)?(?:s|bg|fg)=[\w-]+)*\Z", re.DOTALL)


def wordpress(formulas: Sequence[Formula]) -> Mended:
    """`$latex x^2&s=2$` and `[latex]x^2[/latex]`."""
    for formula in formulas:
        if formula.opener == "$" and (match := _WORDPRESS.match(formula.tex)) and match[1].strip():
            if "\n" in match[1].strip():
                formula.opener = formula.closer = "$$"
            yield formula, trim(match[1])
        elif formula.opener.startswith("[") and formula.tex.strip() and "$" not in formula.tex:
            formula.opener = formula.closer = "$$" if "\n" in formula.tex else "$"
            yield formula, trim(formula.tex)


_ENTITY = re.compile(r"&(?:amp;)*+(?:#\d{1,6};|#[xX][\dA-Fa-f]{1,5};|[A-Za-z]{2,8};|(?<=;))")


def _entity(match: re.Match[str]) -> str:
    entity = "&" + match[0][1:].replace("amp;", "")
    char = html.unescape(entity)
    return entity if len(char) > 1 or char == "$" else char


def entities(formulas: Sequence[Formula]) -> Mended:
    for formula in formulas:
        if ";" in formula.tex and (tex := _ENTITY.sub(_entity, formula.tex)) != formula.tex:
            yield formula, tex


_ESCAPED = re.compile(r"\\([\\`*_{}\[\]()#+\-.!=<>~|&^])")
_ALL_ESCAPED = re.compile(r"(?:[^\\]++|\\[\\`*_{}\[\]()#+\-.!=<>~|&^])*+")
_SURELY_ESCAPED = re.compile(r"(?<!\\)(?:\\\\)++([A-Za-z]{2,}+)|(?<!\\)\\=")


def over_escaped(formulas: Sequence[Formula]) -> Mended:
    """`\\\\frac{a\\_1}{2}`: a converter escaped the TeX as if it were prose, so no backslash stands alone."""
    escaped = [formula for formula in formulas if "\\" in formula.tex and _ALL_ESCAPED.fullmatch(formula.tex)]
    if not any(_is_surely_escaped(formula.tex) for formula in escaped):
        yield from _escaped_subscripts(formulas)
        return
    braces = any("\\_\\{" in formula.tex or "^\\{" in formula.tex for formula in escaped)
    for formula in escaped:
        if braces or re.search(r"\\[^{}|!#&]", formula.tex):
            if formula.opener.startswith("\\\\"):
                formula.opener, formula.closer = formula.opener[1:], formula.closer[1:]
            yield formula, _ESCAPED.sub(lambda match: match[1], formula.tex)


def _escaped_subscripts(formulas: Sequence[Formula]) -> Mended:
    """`x\\_{i}`, in a text that has no subscript left."""
    escaped = [formula for formula in formulas if "\\_" in formula.tex]
    if any("\\_{" in f.tex for f in escaped) and not any("_" in f.tex.replace("\\_", "") for f in formulas):
        yield from ((f, outside_text(f.tex, lambda tex: tex.replace("\\_", "_"))) for f in escaped)


def _is_surely_escaped(tex: str) -> bool:
    return any(not match[1] or match[1] in COMMANDS for match in _SURELY_ESCAPED.finditer(tex))


_TAG = re.compile(r"<(/?)(em|i|strong|b)>|<br ?/?>")


def emphasis_tags(formulas: Sequence[Formula]) -> Mended:
    """Markdown took two underscores, or two stars, for emphasis. A star shows by where it stands: `w^<em>`."""
    tagged = [(formula, tag) for formula in formulas if "<" in formula.tex for tag in _TAG.finditer(formula.tex)]
    marks = []
    for index, (_, tag) in enumerate(tagged):
        partner = index - 1 if tag[1] else index + 1
        pair = [tag, *(other for _, other in tagged[max(partner, 0) : partner + 1] if other[1] != tag[1])]
        if not tag[2] or (tag[2] in "ib" and len(pair) == 1):  # A lone `<i>` is an angle bracket.
            marks.append(tag[0] if tag[2] else "")
        else:
            marks.append(("*" if any(map(_stands_for_star, pair)) else "_") * (1 if tag[2] in ("em", "i") else 2))
    remaining = iter(marks)
    for formula in {id(formula): formula for formula, _ in tagged}.values():
        if (tex := _TAG.sub(lambda _: next(remaining), formula.tex)) != formula.tex:
            yield formula, tex


def _stands_for_star(tag: re.Match[str]) -> bool:
    before, after = tag.string[max(tag.start() - 20, 0) : tag.start()], tag.string[tag.end() : tag.end() + 1]
    return before.endswith(("^", "^{", "_", "(", "\\operatorname", "\\tag")) or after in ("}", ")", "")


_STAR = re.compile(r"\*(?<=[A-Za-z0-9})\]|']\*)(?<!\\operatorname\*)(?<!\\tag\*)(?<!space\*)(?=[{\\A-Za-z0-9])")
_SURE_STAR = re.compile(
    r"\\(?:sum|prod|int|lim|max|min)\*|[A-Za-z}]\*\{[^{}]{1,12}\}|[a-z]\{\\?\w+\}(?<!\d\})\*[i-nt]\b"
)


def stars(formulas: Sequence[Formula]) -> Mended:
    """`\\mathbf{x}*{i}`: underscores became emphasis, and the emphasis was written back with stars."""
    starred = _having(_STAR, formulas)
    if not any(_SURE_STAR.search(_STAR.sub("\0", f.tex).replace("*", "").replace("\0", "*")) for f in starred):
        return
    every_one = not any("_" in formula.tex for formula in formulas)

    def underscore(star: re.Match[str]) -> str:
        # Emphasis needs punctuation beside each mark, so `a*b` was a product unless no underscore is left anywhere.
        before, after = star.string[star.start() - 1], star.string[star.end()]
        if before.isdigit() and after != "{":
            return "*"
        return "_" if every_one or after in "{\\" or before in "}|'" else "*"

    for formula in starred:
        if (tex := _STAR.sub(underscore, formula.tex)) != formula.tex:
            yield formula, tex


_CONTROL = re.compile(r"([\t\f\a\b\v\r\n])([A-Za-z]+)")
_LETTER = dict(zip("\t\f\a\b\v\r\n", "tfabvrn", strict=True))


def string_escapes(formulas: Sequence[Formula]) -> Mended:
    """A program read `\\frac` as a form feed and `rac`, and `\\times` as a tab and `imes`.

    A line may well begin with `u` or with a tab and `o`, so those count only within a line and beside surer cases.
    """
    eaten = [(formula, _eaten(formula.tex)) for formula in formulas if not formula.tex.isprintable()]
    if not any(_is_surely_eaten(match) for _, matches in eaten for match in matches):
        return
    for formula, matches in eaten:
        tex = formula.tex
        for match in reversed(matches):
            if _is_surely_eaten(match) or match[1] == "\t" or formula.opener == "$" or _is_mid_line(match):
                tex = tex[: match.start()] + "\\" + _LETTER[match[1]] + tex[match.end(1) :]
        if tex != formula.tex:
            yield formula, tex


def has_carriage_line_ends(text: str) -> bool:
    """Whether some carriage return is not what is left of `\\rho` or `\\right`."""
    return any("r" + match[1] not in COMMANDS for match in re.finditer(r"\r([A-Za-z]*)", text))


def _is_mid_line(match: re.Match[str]) -> bool:
    return match.string.endswith(("(", "{", "/", "^", "_", ", ", "+ ", "- ", "= "), 0, match.start())


def _eaten(tex: str) -> list[re.Match[str]]:
    matches = (match for match in _CONTROL.finditer(tex) if _LETTER[match[1]] + match[2] in COMMANDS)
    return [match for match in matches if _LETTER[match[1]] + match[2] not in ("th", "tg", "tt", "ni")]


def _is_surely_eaten(match: re.Match[str]) -> bool:
    indents = match[1] == "\n" or (match[1] == "\t" and match.string[: match.start()][-1:] in ("\n", "\t"))
    return not indents or len(match[2]) > 2 or match[2] == "eq"


_PUNCTUATION = {"–": "-", "—": "-", "’": "'", "‘": "'", "”": "''", "“": "''", "…": "\\ldots"}
_SMART = re.compile("[–—’‘”“…]")


def spelled(tex: str, match: re.Match[str]) -> str:
    """`tex` in place of `match`, with a space if it is a command that would run into a letter."""
    return (
        tex + " " if tex[:1] == "\\" and len(tex) > 1 and match.string[match.end() : match.end() + 1].isalpha() else tex
    )


def _typed(match: re.Match[str]) -> str:
    return spelled(_PUNCTUATION[match[0]], match)


def smart_punctuation(formulas: Sequence[Formula]) -> Mended:
    """A blog made dashes of minus signs and quotes of primes: `y” – y’` is `y'' - y'`."""
    smart = [formula for formula in formulas if not formula.tex.isascii() and _SMART.search(formula.tex)]
    if not any(_SMART.search(formula.tex.replace("…", "")) for formula in smart):  # Authors type an ellipsis too.
        return
    for formula in smart:
        if (tex := outside_text(formula.tex, lambda part: _SMART.sub(_typed, part))) != formula.tex:
            yield formula, tex
