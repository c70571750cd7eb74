"""Pieces of TeX that are quoted out of their formula, by an erratum, a `given` line or the checker."""

import re
from collections.abc import Mapping

from kenzan.check.evidence import Counterexample
from kenzan.render.book import Code, Inline, Inlines, Math, Place, Text
from kenzan.render.mathml import can_typeset
from kenzan.render.tex import rewrite, standard
from kenzan.tex.macros import Macro, MacroError

_LAYOUT = re.compile(r"\\begin\{.*\\end\{[^{}]*\}|\\[&%]|(&|\\\\|\\nonumber|\\notag)", re.DOTALL)
_EQUALS = "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"
_WORD = re.compile(r"(?<![\\A-Za-z{])[a-z]{3,}")


def fragment(tex: str, macros: Mapping[str, Macro], place: Place) -> Math | Code:
    """Mathematics, without the signs that laid it out in rows. What cannot stand alone is shown as it was typed."""
    try:
        loose = rewrite(standard(tex, macros), r"\\(?:tag\*?|label|(?:eq)?ref)(?![A-Za-z])", lambda *_: "")
    except MacroError:
        return Code(tex)
    loose = _LAYOUT.sub(lambda found: " " if found[1] else found[0], loose).strip()
    for attempt in (loose, re.sub(r"\\(?:left|right)(?![A-Za-z])\.?", "", loose)):
        if can_typeset(attempt):
            return Math(attempt, place)
    return Code(tex)


def remark(text: str, macros: Mapping[str, Macro], place: Place) -> Inlines:
    """A sentence from the checker, in which TeX stands between backticks or dollars, or is all of it."""
    parts = re.split(r"[`$]", text)
    if len(parts) % 2 == 0:
        return (Text(text),)
    if len(parts) == 1 and re.search(r"[\\=<>^_]", text) and not _WORD.search(text):
        parts = ["", text]

    def quoted(part: str) -> Inline:
        return Code(part) if _WORD.search(part) else fragment(part, macros, place)

    return tuple(quoted(part) if at % 2 else Text(part) for at, part in enumerate(parts) if part)


def instance(found: Counterexample, words: Mapping[str, str], macros: Mapping[str, Macro], place: Place) -> Inlines:
    """The values at which a step fails, and what its sides come to."""

    def said(value: str) -> str:
        for key in words:
            if key.startswith("value."):
                value = value.replace(key.removeprefix("value."), words[key])
        return value.replace("-", "−")

    pieces: list[Inline] = []
    for name, value in found.values.items():
        named = Text(words["entry"]) if name == "entry" else fragment(name, macros, place)
        pieces += [named, Text(f"{_EQUALS}{said(value)}{words['separator']}")]
    sides = (f"{words['left']}{_EQUALS}{said(found.left)}", f"{words['right']}{_EQUALS}{said(found.right)}")
    return (*pieces, Text(words["separator"].join(sides)))
