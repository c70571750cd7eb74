"""Unicode in a formula for what TeX spells in ASCII: `−`, `＝`, a no-break space, a Cyrillic `х`, and with them `≤`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from kenzan.restore.glyphs import SPELLING
from kenzan.restore.mend import Mended, outside_text, spelled
from kenzan.restore.page import Formula, trim

# A look-alike is the author's own if the text has more than so many typed forms for each: in a text with no other
# damage, and in one with some.
HABIT_IF_CLEAN, HABIT_IF_DAMAGED = 0.5, 8

# No author means these, since they cannot be told from what they replace.
_DISGUISED = {
    **dict(zip("аеорсухАВЕКМНОРСТХ", "aeopcyxABEKMHOPCTX", strict=True)),  # Cyrillic
    **dict(zip("‐‑‒∕⁄\xa0\u2009\u202f", "---//   ", strict=True)),
    **dict(zip("µ∆\u2126", ("\\mu", "\\Delta", "\\Omega"), strict=True)),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\xad\u2061\u2062", ""),
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in (*range(0x1D434, 0x1D468), 0x210E)},
}
# A converter writes these throughout, and an author now and then.
_ALIKE = {
    **dict(zip("−∗∣′″\u3000", ("-", "*", "|", "'", "''", " "), strict=True)),
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F) if chr(code) not in "＄％＃＆～，：；！？"},
}
# These typeset well, and are respelled only in a text that has some of the others.
_SYMBOLS = {char: tex for char, tex in SPELLING.items() if char not in _DISGUISED | _ALIKE and char != "°"} | {
    "·": "\\cdot",
    **{char: chr(ord(char) - 0xFEE0) for char in "，：；！？"},
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_FOREIGN_WORD = re.compile("[\u0400-\u04ff]{2}|[\u3040-\u30ff\u3400-\u9fff]")


def look_alikes(formulas: Sequence[Formula]) -> Mended:
    suspects = [formula for formula in formulas if not formula.tex.isascii()]
    typed = _spellings(formulas, suspects)
    damaged = _ALIKE | typed  # In a formula that has one such character, the doubtful ones are damage too.

    def respell(tex: str) -> str:
        if _FOREIGN_WORD.search(tex) or typed.keys().isdisjoint(tex):
            return tex
        return _NOT_ASCII.sub(lambda char: spelled(damaged.get(char[0], char[0]), char), tex)

    for formula in suspects if typed else ():
        if (tex := outside_text(formula.tex, respell)) != formula.tex and tex.strip():
            yield formula, trim(tex) if formula.opener == "$" else tex


def _spellings(formulas: Sequence[Formula], suspects: list[Formula]) -> dict[str, str]:
    """The characters that are damage in this text, each with its TeX."""
    counts = Counter(_NOT_ASCII.findall("".join(formula.tex for formula in suspects)))
    every = "".join(formula.tex for formula in formulas) if counts else ""

    def converted(table: dict[str, str], ratio: float) -> dict[str, str]:
        found = table.keys() & counts
        return {char: table[char] for char in found if every.count(table[char]) <= ratio * counts[char]}

    habit = HABIT_IF_DAMAGED if any(formula.rules for formula in formulas) else HABIT_IF_CLEAN
    typed = {char: _DISGUISED[char] for char in counts if char in _DISGUISED} | converted(_ALIKE, habit)
    return typed | converted(_SYMBOLS, 1) if typed else {}
