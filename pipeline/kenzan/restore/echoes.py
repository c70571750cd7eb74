"""Layered formulas whose TeX has no command or script, so that each layer reads the same: `K>1K>1`, `nnn`.

Prose repeats itself too. An echo with a relation in it speaks for itself; any other counts only in a text that is
known to be layered, and only with the number of layers seen there.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from heapq import merge
from itertools import islice

from kenzan.restore.copies import Copies, Layout
from kenzan.restore.glyphs import HAN
from kenzan.restore.layers import place
from kenzan.restore.page import Formula, Page
from kenzan.restore.weighed import Layers

MAX_ECHO = 100  # Glyphs in one layer.
MAX_TRIES = 40  # Starts tried in one run of symbols, which keeps time linear on a table of numbers.

_RENDERED = "−′∣∗"
_AS_TYPED = str.maketrans(_RENDERED, "-'|*")
_SYMBOLS = "\u0391-\u03c9\u2190-\u22ff×÷±°·…"
_BEFORE_FORMULA = re.compile(
    rf"""[^A-Za-z0-9'’\\&\#@{{_^\x00] (?<![\d\s]\.) (?<!\d[,:]) (?!(?<=\.)[A-Za-z])  # The character before a word
    (?= [0-9(\[|∣−∗=<>/{_SYMBOLS}] | [+-]\S | \*∗ | \+\ (?:\S\ )?\+ | （[A-Za-z0-9 ]     # that opens with a symbol,
      | [A-Za-z](?![A-Za-z]) | ([A-Za-z]{{1,16}})\1{{1,2}}(?:th)?(?![a-z])           # is a letter, repeats itself,
      | [A-Za-z]++(?: [(\[\d/′∣−∗*+=,]\S | \ ?[=<>+] | \n[A-Za-z]\n )                 # runs into an operator,
      | ([A-Za-z])[A-Za-z]{{1,3}}\2\ [A-Za-z]                                       # is `pq` before `p q`,
      | (?!is|of|to|in|be|we|as|by|on|it|an|or|at|if)[A-Za-z]{{2}}\b )                # or is a pair of letters.""",
    re.VERBOSE,
)
_SELF_EVIDENT = re.compile(r"[=<>−](?<=[\w)\]|∣′' ].)")
_OPERATOR = r"[=<>+×÷/−∗*]"
_OPERATOR_AFTER_HAN = re.compile(rf"{_OPERATOR}(?:(?<=[{HAN}].)|(?<=[{HAN}]\s.))(?<!\*)")
_PLAIN = re.compile(
    rf"""(?!\s) (?: (?:[{HAN}]\s?){{1,12}}+ (?={_OPERATOR}) )?
    (?: [A-Za-z0-9()\[\]|+\-*/=<>,.;:!?'（）{_RENDERED}{_SYMBOLS}]{{1,200}}+
      | \s(?![a-z]{{3,}}+\ [a-z]{{2}}) | [，、：](?![{HAN}])
      | (?:(?<={_OPERATOR})|(?<={_OPERATOR}\s)) (?:[{HAN}]\s?){{1,24}}+ ){{1,150}}+
    (?:\ [a-z]{{1,20}}+){{0,2}}+""",
    re.VERBOSE,
)
_GOES_ON = re.compile(r"(?<=[A-Za-z0-9=<>+*/])(?!th\b)[A-Za-z0-9]|[_^\\]|(?<=\d)[.,:]\d|\.[a-z]{2}")
_SUFFIX = re.compile(r"(?<=[a-z0-9])[A-Z]")  # As in `$k$NN` and `$3$D`.
_RELATION = re.compile(r"[\w)\]|'][=<>]+[\w(\[|-]")
_OPERATORS = frozenset(("+", "-", "*", "/", "=", "<", ">", "<=", ">=", "|", "(*)"))
_SYLLABLE = re.compile(r"[B-DF-HJ-NP-TWZb-df-hj-np-twz][aeiou]")
_REPEATED_WORDS = frozenset(
    """ack aye ber beri bla blah bon bul can cha chi choo chop chow cous din dik dum fro frou gris haw hots hush kum
    mahi mur muu nom paw pom pooh shh tar tom tse wiki yum""".split()
)
_ABBREVIATES = "ABCMPQSX"  # Twice each of these is a common abbreviation, name or placeholder.
_ABBREVIATION = re.compile(r"QQ ?(?:[群号邮空音]|[:：]? ?\d{5})|AA(?:制| batter)|CC[ -](?:BY|\d\.0)")
_NAMES = re.compile(r"\\(?:(?:text|mathrm|mathbb|operatorname)\{[^{}]*+\}|[A-Za-z]++)")
_IN_ECHO = re.compile(r"[A-Z](?:(?=[=<>(+])|(?<=[=(+].))")
_ROMAN = re.compile(r"[iIxX]")
_LABEL = re.compile(r"\b(?:Part|[Tt]ype|Chapter|Section|Appendix|Volume|Vol\.|War|Phase|Case|Table|Figure|Fig\.)\s\Z")


def echoes(page: Page) -> Iterator[Formula]:
    # With a space before the text, a match begins at the very offset of the word that follows it.
    padded = " " + page.prose
    if page.copies.layouts or any(_search(page, _beside_relations(padded))):
        words = (before.start() for before in _BEFORE_FORMULA.finditer(padded))
        ideographs = list(_before_operators(page.prose))
        yield from _search(page, merge(words, ideographs) if ideographs else words)


def _beside_relations(padded: str) -> Iterator[int]:
    done = 0
    for relation in _SELF_EVIDENT.finditer(padded):
        for before in _BEFORE_FORMULA.finditer(padded, max(done, relation.start() - 20), relation.end() + 1):
            yield before.start()
        done = relation.start()


def _before_operators(prose: str) -> Iterator[int]:
    """Nothing parts a word of Chinese from the sentence before it, so `速度=距离/时间` may begin at any ideograph."""
    done = 0
    for operator in _OPERATOR_AFTER_HAN.finditer(prose):
        yield from range(max(done, operator.start() - 12), operator.start())
        done = operator.end()


def _search(page: Page, starts: Iterable[int]) -> Iterator[Formula]:
    floor, witnesses = 0, page.copies.so_far()
    symbols = _Symbols(page)
    run_end, tries = 0, 0
    for start in starts:
        tries = tries + 1 if start < run_end else 0
        if start < floor or tries > MAX_TRIES or not (plain := _PLAIN.match(page.prose, start, start + 6 * MAX_ECHO)):
            continue
        run_end = run_end if tries else plain.end()
        glyphs = "".join(plain[0].split())
        typed = glyphs if glyphs.isascii() else glyphs.translate(_AS_TYPED)
        for size, count in _repeats(typed):
            if _is_formula(typed[:size]) and (layers := _echo(page, witnesses, plain, typed[:size], count)):
                if layers.end - layers.start == 2 and symbols.doubt(layers):
                    break
                formula = place(page, layers, floor)
                floor = run_end = formula.end
                yield formula
                break


class _Symbols:
    """Tells a doubled capital from an abbreviation such as `QQ`, by whether the page has it as a symbol elsewhere."""

    def __init__(self, page: Page) -> None:
        self.page = page

    @cached_property
    def capitals(self) -> set[str]:
        tex = _NAMES.sub("", " ".join({formula.tex for formula in self.page.formulas}))
        return {*tex, *_IN_ECHO.findall(self.page.prose)}

    def doubt(self, layers: Layers) -> bool:
        """Flag the copy if it may be a word, and say whether it was."""
        letter = self.page.text[layers.start]
        if letter not in _ABBREVIATES or letter in self.capitals:
            return False
        self.page.doubt(
            layers.start, layers.end, "ambiguous", f"this is the word {letter * 2} or a doubled `${letter}$`"
        )
        return True


def _echo(page: Page, witnesses: Copies, plain: re.Match[str], unit: str, count: int) -> Layers | None:
    """The copy that `count` repeats of `unit` make, unless they are prose."""
    prose = page.prose
    edges = _layer_edges(plain, len(unit), count)
    (start, first_end), (second_start, _), end = edges[0], edges[1], edges[-1][1]
    texts = [prose[start:end] for start, end in edges]
    layout = Layout(count, first_end < second_start)
    if _GOES_ON.match(prose, end) and not (_SUFFIX.match(prose, end) and count == 3):
        return None
    if count == 3 and not layout.spaced and prose[edges[1][1]] == " ":  # In `aa a`, the last is a word.
        return None
    if not witnesses.vouch(layout, start) and not _speaks_for_itself(unit, texts, layout, witnesses.near(start)):
        return None
    if (tex := _tex_layer(texts, layout)) is None:
        return None
    layers = Layers(start, *edges[tex], end)
    return None if _may_be_prose(page, layers, unit, layout) else layers


def _repeats(glyphs: str) -> list[tuple[int, int]]:
    """Each size and count of layers with which `glyphs` begins; the longest first, and three layers before two."""
    found, size, half = [], 0, min(len(glyphs) // 2, MAX_ECHO) + 1
    while (size := glyphs.find(glyphs[:1], size + 1, half)) > 0:
        if glyphs.startswith(glyphs[:size], size):
            found += [(size, 2), (size, 3)] if glyphs.startswith(glyphs[:size], 2 * size) else [(size, 2)]
    return sorted(found, key=lambda repeat: (-repeat[0] * repeat[1], repeat[0]))[:6] if len(found) > 1 else found


def _speaks_for_itself(unit: str, texts: list[str], layout: Layout, is_near: bool) -> bool:
    """No author writes `K>1K>1` or `n−1n-1`. Near other copies, `f(x)f(x)` will do."""
    if _is_rendered(texts[0]) != _is_rendered(texts[1]):
        return True
    if layout.spaced:
        return is_near and bool(_RELATION.search(unit))
    if _RELATION.search(unit) and unit[-1] not in ".,;:":
        return True
    return is_near and len(unit) > 2 and not unit.isalnum()


def _is_rendered(layer: str) -> bool:
    return not layer.isascii() and any(char in layer for char in _RENDERED)


def _layer_edges(plain: re.Match[str], size: int, count: int) -> list[tuple[int, int]]:
    layers = _layer_of(size).finditer(plain.string, plain.start())
    return [layer.span() for layer in islice(layers, count)]


@cache
def _layer_of(size: int) -> re.Pattern[str]:
    return re.compile(rf"\S(?:\s*+\S){{{size - 1}}}")


def _is_formula(unit: str) -> bool:
    if not any(map(str.isalnum, unit)):
        return unit in _OPERATORS or (len(unit) == 1 and "\u2190" <= unit <= "\u22ff") or unit in "×÷±"
    if unit[-1] in "，、：([（/" or (unit[-1] in ".,;:" and not _RELATION.search(unit)):
        return False
    return sum(map(unit.count, "([（")) == sum(map(unit.count, ")]）"))


def _tex_layer(texts: list[str], layout: Layout) -> int | None:
    """Of two layers, the TeX is the one with typed characters, or with the author's spaces."""
    if layout.layers == 3:
        return None if " " in texts[2] or (" " in texts[0] and not layout.spaced) else 1
    first_is_tex = _is_rendered(texts[1]) > _is_rendered(texts[0]) or (" " in texts[0] and not layout.spaced)
    return None if not layout.spaced and " " in texts[first_is_tex] else int(not first_is_tex)


def _may_be_prose(page: Page, layers: Layers, unit: str, layout: Layout) -> bool:
    """Rules, words, numerals and numbers that repeat themselves anyway: `===`, `mama`, `(ii)`, `pp. 3`, `2020`."""
    text, (start, _, _, end), is_double = page.text, layers, layout.layers == 2
    before, after = text[max(start - 12, 0) : start], text[end : end + 3]
    opens_line = not before.rpartition("\n")[2].strip(" #>*")
    if len(unit) == 1 and _ABBREVIATION.match(text, end - 2):
        return is_double or layout.spaced
    if unit in _OPERATORS and len(unit) < 3:
        is_drawn = (opens_line and not layout.spaced) or unit[0] in before[-1:] + after[:1]
        return text[start:end].isascii() and (is_double or is_drawn or unit in "-*|")
    if layout.spaced or not unit.isalnum():
        return layout.spaced and is_double and (unit.isdigit() or (unit.isalpha() and len(unit) > 1))
    in_brackets = before[-1:] in ("(", "[", "（") and after[:1] in (")", "]", "）")
    enumerates = in_brackets or (opens_line and after[:1] in (".", ")"))
    if unit.isdigit():
        if enumerates or _LABEL.search(before) or (unit in ("19", "20") and is_double):
            return True
        if ambiguous := unit[0] != "0" and len(unit) < 3 and is_double:
            page.doubt(start, end, "ambiguous", f"this is the number {unit * 2} or a doubled `${unit}$`")
        return ambiguous
    if _ROMAN.fullmatch(unit) and ((enumerates and unit in "iI") or _LABEL.search(before)):
        return True
    if not is_double:
        return unit.lower() in ("ha", "la", "blah") or (unit == "w" and after[:1] in (".", "-"))
    is_name = unit.isupper() and re.search(r"[^\s-]-\Z", before)  # As in `k-NN`.
    is_measure = unit in "mc" and before[-2:-1].isdigit()
    is_pages = unit == "p" and re.match(r"\.\s?\d", after)
    return bool(is_name or is_measure or is_pages or _SYLLABLE.fullmatch(unit) or unit.lower() in _REPEATED_WORDS)
