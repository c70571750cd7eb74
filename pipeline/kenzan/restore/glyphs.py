"""What TeX looks like once rendered, in a form that is cheap to compare.

A renderer keeps a formula's glyphs but not their order: a denominator comes before its numerator, and a limit
before its sum. So each glyph has a pseudo-random weight, and two texts show the same glyphs when they weigh the same.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Generic, TypeVar

Value = TypeVar("Value")

PAD = "\x02"  # Fills the place of a command, before its glyphs.
BLANK = "\x01"  # Fills the place of a command that has no glyphs.
HAN = "\u3400-\u9fff"
CJK = "\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uffef"  # For use inside a character class.


class Table(dict[str, Value], Generic[Value]):
    """A function of a string, remembered, so that `map` can apply it at the speed of a dictionary."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, key: str) -> Value:
        if len(self) > 100_000:
            self.clear()
        value = self[key] = self.function(key)
        return value


def _read_commands() -> dict[str, str]:
    lines = Path(__file__).with_name("glyphs.txt").read_text("utf-8").splitlines()
    entries = (entry.partition("=") for line in lines if not line.startswith("#") for entry in line.split())
    return {name: glyphs for name, _, glyphs in entries}


COMMANDS = _read_commands()
_LONGEST_NAME = max(map(len, COMMANDS))
_USUAL = """le ge neq to infty in cdot cdots ldots sum prod int partial nabla times pm approx sim propto top perp forall
    exists emptyset langle rangle Rightarrow Leftarrow Leftrightarrow leftarrow leftrightarrow subset subseteq wedge vee
    neg prime theta vartheta Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega dagger bullet vdots ast implies
    iff Re Im aleph setminus mid Vert"""
# The command for each symbol; of several, the usual one.
SPELLING = {
    COMMANDS[name]: "\\" + name
    for name in (*COMMANDS, *_USUAL.split())
    if len(COMMANDS[name]) == 1
    and COMMANDS[name] >= "\xac"
    and not name.startswith(("text", "over", "under", "x", "wide"))
    if unicodedata.category(COMMANDS[name]) not in ("Lm", "Sk", "Mn", "Pi")
} | {"ξ": "\\xi"}

# Commands together with those of their arguments that are never printed.
_UNPRINTED = r"""
    (?:begin\s*\{(?:(?:sub|d)?array|align(?:ed)?at\*?)\}|label|[hv]space\*?|(?:text)?color|colorbox)\s*\{[^{}]{0,80}\}
  | (?:begin|end)\s*\{[A-Za-z*]{1,20}\}
  | (?:left|right|[bB]igg?[lr]?)\s*\.
  | (?:operatorname|tag)\*
  | (?:m?kern|[hm]skip)\s*-?[\d.]{1,8}\s*[a-z]{2}
  | \\[ \t]*+%[^\n]*+
  | \\\[-?[\d.]{1,8}\s*[a-z]{2}\]
"""
_COMMENT = r"\n[ \t]*+%[^\n]++"  # Elsewhere in a line, `%` is more likely to be prose.
_COMMAND = re.compile(
    rf"""( \\(?:{_UNPRINTED} | (?:sqrt|x[A-Za-z]+arrow)\[[^\[\]]{{0,80}}\] | [A-Za-z]+ | .)
         | &(?:[lg]t|amp|\#\d\d); | {_COMMENT} )""",
    re.VERBOSE | re.DOTALL,
)
_NUMBERED = re.compile(r"\\begin(\{(?:align|alignat|gather|equation)\*?\})(?:[^\\]++|\\(?!(?:begin|end)\1))*+")
TAG = re.compile(r"\\tag\*?\s*+\{(?:[^{}]|\{[^{}]*+\}){0,80}+\}")
_IS_UNPRINTED = re.compile(rf"\\(?:{_UNPRINTED})", re.VERBOSE)
_FENCES = {"p": "()", "b": "[]", "v": "||", "V": "∥∥"}


def _ink_of_command(command: str) -> str:
    name, rest = command[1:], ""
    if command[0] == "&":
        glyphs = html.unescape(command)
    elif matrix := re.fullmatch(r"(begin|end)\s*\{([pbvV])matrix\*?\}", name):
        glyphs = _FENCES[matrix[2]][matrix[1] == "end"]
    elif command[0] == "\n" or _IS_UNPRINTED.fullmatch(command):
        glyphs = ""
    elif len(name) == 1 and not (name.isalpha() and name.isascii()):
        glyphs = {"|": "∥"}.get(name, "" if name in ",;:!> \n\\/" else name)
    elif name.endswith("]"):
        name, _, option = name[:-1].partition("[")
        glyphs, rest = COMMANDS.get(name, ""), BLANK + ink(option) + BLANK
    else:  # The next layer may be glued to the name, as in `2n\pi` followed by `2nπ`, or `n\pi` by `nπ`.
        size = next((size for size in range(min(len(name), _LONGEST_NAME), 0, -1) if name[:size] in COMMANDS), 0)
        glyphs, rest = (COMMANDS[name[:size]], name[size:]) if size else ("", "")
    filler = PAD if weigh(glyphs) else BLANK
    return (glyphs if filler == PAD else "").rjust(len(command) - len(rest), filler) + rest


_INK = Table(_ink_of_command)


def ink(text: str) -> str:
    """`text` with each command replaced by its glyphs, padded so that every offset stays the same."""
    if "\\tag" in text:  # The tags of rows are no part of the MathML.
        text = _NUMBERED.sub(lambda rows: TAG.sub(lambda tag: BLANK * len(tag[0]), rows[0]), text)
    parts = _COMMAND.split(text)
    parts[1::2] = map(_INK.__getitem__, parts[1::2])
    return "".join(parts)


_AFTER_BACKSLASH = re.compile(r"\\backslash\s*+(?:\\[a-z]++\s*+)?\{?([A-Za-z])")


def hide_backslashes(text: str) -> str:
    """`A \\backslash B` renders as `A\\B`. Blot out such backslashes, so that they do not read as commands."""

    def hidden(command: re.Match[str]) -> str:
        is_known = any(command[1][:size] in COMMANDS for size in range(2, min(len(command[1]), _LONGEST_NAME) + 1))
        return command[0] if is_known else "\u2063" + command[1]

    letters = "".join(sorted(set(_AFTER_BACKSLASH.findall(text))))
    return re.sub(rf"\\([{letters}][A-Za-z]*+)", hidden, text) if letters else text


# Syntax, accents and rules, which one layer shows and another draws or drops.
MARKS = "^~ˉ¯‾˙¨ˇ˘ˊˋ˚˜ˆ⏞⏟⎴⎵√\u20d7\u0338\ue020\u200b\u2061\u2062\u2063\u2064"
_WEIGHTLESS = frozenset(MARKS + PAD + BLANK + "{}_&$\\⎧⎨⎩⎪⎫⎬⎭")
_SAME = {
    **dict(zip("−∣∗′’‘⟨⟩〈〉·∙∖\ue131\ue237", "-|*'''<><>⋅•\\ıȷ", strict=True)),
    "∥": "||",
    "‖": "||",
    "⋯": "...",
    "≔": ":=",
    "≕": "=:",
    "–": "--",
    "—": "---",
    "”": "''",
    "“": "``",
}
_STRETCHY = frozenset("()[]|<>⌊⌋⌈⌉/→←↔⇒⇐⇔⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦")


def _plain_glyphs(char: str) -> str:
    """The glyphs that a character stands for, whatever its font and whichever layer shows it."""
    if char in _WEIGHTLESS:
        return ""
    parts = "".join(_SAME.get(part, part) for part in unicodedata.normalize("NFKD", char))
    return "".join(part for part in parts if not (part.isspace() or unicodedata.category(part) in ("Mn", "Cf")))


def _weight(char: str, ignored: frozenset[str] = _WEIGHTLESS) -> int:
    digests = (blake2b(ascii(glyph).encode(), digest_size=5) for glyph in _plain_glyphs(char) if glyph not in ignored)
    return sum(int.from_bytes(digest.digest()) for digest in digests)


WEIGHT = Table(_weight)
# Tall brackets and long arrows are drawn, so the visual layer has pieces of them or nothing.
RIGID_WEIGHT = Table(lambda char: _weight(char, _WEIGHTLESS | _STRETCHY))


def weigh(inked: str) -> int:
    return sum(map(WEIGHT.__getitem__, inked))
