"""Matching subscripts and superscripts against the way that a symbol was declared."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from kenzan.notation import spellings as s
from kenzan.notation.context import index_name
from kenzan.notation.items import Item, Items, is_operand, spell, split
from kenzan.notation.scope import SLOT, Pattern

_INCREMENT = "\\mathit"


class Match(NamedTuple):
    slots: list[Items]
    # Subscripts past the pattern's, which pick a component.
    components: list[Items]
    # What is left of the superscript, and of the primes.
    exponent: Items
    primes: int


def _letters(script: Items) -> Items:
    """`\\mathrm{ML}` and `ML` name the same thing."""
    done: list[Item] = []
    for item in script:
        if item.text.startswith(s.UPRIGHT + "{"):
            *firsts, last = map(s.word, item.text[len(s.UPRIGHT) + 1 : -1])
            done += [*[item.bare._replace(text=letter) for letter in firsts], item._replace(text=last)]
        else:
            done.append(item)
    return tuple(done)


def _literal(piece: Items) -> str:
    return spell(piece).replace(s.UPRIGHT, "").replace("{", "").replace("}", "")


def _juxtaposed(script: Items) -> list[Items]:
    """`i j+1` is two pieces."""
    cuts = [at for at, pair in enumerate(pairwise(script), 1) if all(map(is_operand, pair)) or _is_mark(*pair)]
    return [script[start:end] for start, end in pairwise([0, *cuts, len(script)])]


def _is_mark(before: Item, after: Item) -> bool:
    """Whether one of two neighbours is a mark, as in `x_{i \\cdot}` or `x_{t \\mid t}`, and no operator."""
    return any(item.text in ("\\cdot", "*", "\\circ", "\\mid") for item in (before, after))


def pieces(script: Items, count: int | None = None) -> list[Items] | None:
    """A script cut into `count` pieces, or into as many as it has."""
    if not script:
        return None if count else []
    parts, _ = split(_letters(script), (",", ";"))
    finest = [piece for part in parts for piece in _juxtaposed(part)]
    for cut in (finest, _join_numbers(finest), parts):
        if count in (None, len(cut)) and all(cut):
            return cut
    return None


def _join_numbers(cut: list[Items]) -> list[Items]:
    done: list[Items] = []
    for piece in cut:
        if done and piece and done[-1] and done[-1][-1].text.isdigit():
            done[-1] += piece
        else:
            done.append(piece)
    return done


def is_bracketed(sup: Items) -> bool:
    return bool(sup) and sup[0].text == "(" and sup[0].plain


def pattern_of(item: Item, is_index: Callable[[str], bool]) -> tuple[Pattern, list[Item]]:
    """The pattern that a declaration gives its symbol, and the indices in its slots."""
    slots: list[Item] = []

    def read(script: Items) -> tuple[str, ...]:
        texts = []
        for piece in pieces(script) or ():
            if len(piece) == 1 and not piece[0].sup and is_index(index_name(piece[0])):
                slots.append(piece[0])
                texts.append(SLOT)
            else:
                texts.append(_literal(piece))
        return tuple(texts)

    bracketed = is_bracketed(item.sup) and len(item.sup) == 1
    sub, sup = read(item.sub), read(item.sup[0].args[0] if bracketed else item.sup)
    return Pattern(item.text, sub, sup, bracketed, item.primes), slots


def match(pattern: Pattern, item: Item, components: int = 0) -> Match | None:
    sub = pieces(item.sub, len(pattern.sub) + components)
    sup, exponent = _superscript(pattern, item.sup)
    if sub is None or sup is None or item.primes < pattern.primes:
        return None
    pairs = [*zip(pattern.sub, sub, strict=False), *zip(pattern.sup, sup, strict=True)]
    if any(text != SLOT and text != _literal(piece) for text, piece in pairs):
        return None
    slots = [piece for text, piece in pairs if text == SLOT]
    return Match(slots, sub[len(pattern.sub) :], exponent, item.primes - pattern.primes)


def _superscript(pattern: Pattern, sup: Items) -> tuple[list[Items] | None, Items]:
    """The part of a superscript that belongs to the name, and the rest: `w^{(1)T}` is a transpose."""
    if not pattern.sup:
        return [], sup
    if pattern.bracketed:
        return pieces(sup[0].args[0], len(pattern.sup)) if is_bracketed(sup) else None, sup[1:]
    if SLOT not in pattern.sup:
        for end in range(1, len(sup) + 1):
            if _literal(sup[:end]) == "".join(pattern.sup):
                return pieces(sup[:end], len(pattern.sup)), sup[end + (spell(sup[end : end + 1]) == ",") :]
    return pieces(sup, len(pattern.sup)), ()


def with_increments(items: Items, wanted: Callable[[Item], bool]) -> Items:
    """With `\\Delta x` and `\\delta x` as one name, where that name is wanted."""
    done: list[Item] = []
    for item in items:
        if done and done[-1].text in ("\\Delta", "\\delta") and done[-1].plain and s.is_name(item.text):
            whole = item._replace(text=f"{_INCREMENT}{{{done[-1].text} {item.text}}}", start=done[-1].start)
            if wanted(whole):
                done[-1] = whole
                continue
        done.append(item)
    return tuple(done)


def bold(base: str) -> str:
    """The bold form of a letter, under any accents."""
    head, _, inside = base.partition("{")
    if head == _INCREMENT:
        sign, _, letter = inside[:-1].partition(" ")
        return f"{head}{{{sign} {bold(letter)}}}"
    return f"{head}{{{bold(inside[:-1])}}}" if head in s.ACCENTS else f"{s.BOLD}{{{base}}}"


def light(base: str) -> str | None:
    """The plain form of a bold letter."""
    return base.replace(s.BOLD + "{", "", 1)[:-1] if s.BOLD + "{" in base else None
