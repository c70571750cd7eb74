"""Any text as TeX that prints it, in the fonts of a basic Japanese TeX."""

import re
import unicodedata
from functools import cache

from pylatex.utils import escape_latex

from kenzan.render.mathml import MathError, mathml
from kenzan.render.pdf.latex_vocabulary import SYMBOLS
from kenzan.render.pdf.prose import JAPANESE, is_japanese

# Where PyLaTeX's answer is missing, or is not the typed character in Computer Modern.
SPECIAL = {
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "\n": "\n",
    "\u2002": r"\hspace{.5em}",
    "\u2003": r"\quad{}",
}
PUNCTUATION = {"“": "``", "”": "''", "‘": "`", "’": "'", "–": "--", "—": "---", "…": r"\dots{}", "‐": "-", "‑": "-"}
LETTERS = dict(zip("ßæÆœŒøØłŁıȷ", ("ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "i", "j"), strict=True))
ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327", "`'^~=u.\"rHvdc", strict=True)
)
ALPHABETS = (
    ("DOUBLE-STRUCK", "mathbb"),
    ("SCRIPT", "mathcal"),
    ("FRAKTUR", "mathfrak"),
    ("BLACK-LETTER", "mathfrak"),
    ("BOLD ITALIC", "boldsymbol"),
    ("BOLD", "mathbf"),
    ("SANS-SERIF", "mathsf"),
    ("MONOSPACE", "mathtt"),
    ("ITALIC", "mathnormal"),
)
# A hyphen is special only where it would join the next one, and a bracket only after a command that takes options.
_UNSAFE = re.compile(rf"-(?=-)|^\[|[^A-Za-z0-9 .,;:!?()\[\]/*+=@\-{JAPANESE}]")


def escape(text: str) -> str:
    japanese = is_japanese(text)
    return _UNSAFE.sub(lambda match: _character(match[0], japanese), text)


@cache
def _character(character: str, japanese: bool) -> str:
    if character in SPECIAL:
        return SPECIAL[character]
    if character.isascii() or character == "\xa0":
        return str(escape_latex(character))
    if japanese and character in "“”…―‥→←⇒⇔×○●□■△※":
        return _from_japanese_font(character)
    if character in PUNCTUATION:
        return PUNCTUATION[character] + "{}" * (character in "‘’–‐‑")
    if character.isspace():
        return r"\,"
    if character in LETTERS:
        return f"\\{LETTERS[character]}{{}}"
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in ACCENTS:
        dotless = "\\" * (letter in "ij" and accents[0] < "\u0320")
        return f"\\{ACCENTS[accents[0]]}{{{dotless}{letter}}}"
    if command := math_character(character):
        return rf"\ensuremath{{{command}}}"
    return _from_japanese_font(character)


def _from_japanese_font(character: str) -> str:
    """It has the widest range of all. If the glyph is missing there too, dvipdfmx says so."""
    return f'\\kchar"{ord(character):X}{{}}'


def math_character(character: str) -> str | None:
    """The maths command for a Unicode character, such as `\\leq` or `\\mathbb{R}`."""
    if command := _commands_by_character().get(character):
        return command
    plain, name = unicodedata.normalize("NFKC", character), unicodedata.name(character, "")
    if len(plain) != 1 or plain == character or not (base := plain if plain.isascii() else math_character(plain)):
        return None
    if name.startswith(("SUPERSCRIPT", "SUBSCRIPT")):
        return f"{{}}{'^' if name.startswith('SUP') else '_'}{{{base}}}" if base.isalnum() or base in "+-" else None
    alphabet = next((command for words, command in ALPHABETS if words in name), None)
    if not alphabet:
        return None if base.isascii() and len(base) == 1 else base
    if alphabet in ("mathbb", "mathcal") and not (plain.isascii() and plain.isupper()):
        return r"\bbone" if (alphabet, plain) == ("mathbb", "1") else None
    return f"\\{'boldsymbol' if alphabet == 'mathbf' and not plain.isascii() else alphabet}{{{base}}}"


def character_of(command: str) -> str | None:
    """The one character that math-core prints for a command, if that is all that it does."""
    try:
        printed = re.sub("<[^>]*>|[\ufe00\ufe01]", "", mathml(command, False))
    except MathError:
        return None
    printed = {"&lt;": "<", "&gt;": ">"}.get(printed, printed)
    return printed if len(printed) == 1 else None


@cache
def _commands_by_character() -> dict[str | None, str]:
    typed = {"−": "-", "·": r"\cdot", "°": r"{}^\circ", "•": r"\bullet", "∅": r"\emptyset", "″": "''", "′": "'"}
    typed |= {"§": r"\mathsection", "¶": r"\mathparagraph", "√": r"\surd", "∆": r"\Delta", "∕": "/", "∶": ":"}
    return {character_of(command): command for command in reversed(SYMBOLS)} | {**typed}
