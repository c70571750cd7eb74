"""What both engines do to running text before they escape it."""

import re
import zlib
from collections.abc import Set

JAPANESE = "\u3000-\u3098\u309b-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
LONG_WORD = 24

# Joiners, direction marks and variation selectors have no shape of their own.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff]")
_JAPANESE_BREAK = re.compile(f"(?<=[{JAPANESE}])\n|\n(?=[{JAPANESE}])")
_JAPANESE = re.compile(f"[{JAPANESE}]")
_SPACES = re.compile("[ \t]*\n[ \t]*|[ \t]{2,}")
_APOSTROPHE = re.compile(r"(?<=[A-Za-z])'(?=[a-z])|(?<=[a-z]s)'(?= )")
_LONG_WORD = re.compile(f"[!-~]{{{LONG_WORD},}}")
_WORD_PART = re.compile(r"[^/_.&?=,]{1,16}[/_.&?=,]{0,3}|.")


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def printable(text: str, missing: Set[str]) -> str:
    """`text` with a visible stand-in for each character that no font has."""
    if not text.isprintable():
        text = _CONTROL.sub(lambda match: f"[{code_point(match[0])}]", text).replace("\t", " ")
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
        for character in missing & set(text):
            text = text.replace(character, f"[{code_point(character)}]")
    return text


def running(text: str) -> str:
    """A source's line end is no space in Japanese, and an apostrophe is curled."""
    return _APOSTROPHE.sub("’", _JAPANESE_BREAK.sub("", _SPACES.sub(lambda run: "\n" if "\n" in run[0] else " ", text)))


def is_japanese(text: str) -> bool:
    return bool(_JAPANESE.search(text))


def against_maths(text: str, opens: bool, closes: bool) -> tuple[str, bool, bool]:
    """`text` without the spaces between its Japanese and the formulas at its ends, and which ends are letters."""
    opens = opens and is_japanese(text.lstrip(" ")[:1])
    closes = closes and is_japanese(text.rstrip(" ")[-1:])
    text = text.lstrip(" ") if opens else text
    text = text.rstrip(" ") if closes else text
    return text, opens and text[0].isalpha(), closes and text[-1].isalpha()


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def breakable(text: str) -> list[str]:
    """`text`, cut wherever a line may break inside a word as long as an address."""
    parts, at = [""], 0
    for word in _LONG_WORD.finditer(text):
        first, *rest = _WORD_PART.findall(word[0])
        parts[-1] += text[at : word.start()] + first
        parts += rest
        at = word.end()
    parts[-1] += text[at:]
    return parts
