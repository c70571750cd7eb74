"""A source's formula as TeX that can do nothing but set it.

The formula is rebuilt token by token from a fixed vocabulary, so whatever is not listed there never reaches TeX.
"""

import re

from kenzan.render.mathml import MathError, mathml
from kenzan.render.pdf import latex_vocabulary as vocabulary
from kenzan.render.pdf.latex_text import character_of, escape, math_character

LONG_BRACKET = 150
_TOKEN = re.compile(r"\\(?:begin|end)\s*\{[A-Za-z*]*\}|\\[A-Za-z]+|\\.|%[^\n]*|\s+|.", re.DOTALL)
_IN_MATHS = frozenset(vocabulary.SYMBOLS + vocabulary.OPERATORS + vocabulary.STRUCTURE + vocabulary.SUPPLIED)
_IN_TEXT = frozenset(vocabulary.IN_TEXT)
_TEXT = frozenset(vocabulary.TEXT)
# TeX's fonts for these hold capitals alone; in the other places stand unrelated symbols.
_CAPITALS_ONLY = frozenset({r"\mathbb", r"\mathcal", r"\mathscr"})
_CAPITAL_GREEK = frozenset(name for name in vocabulary.SYMBOLS[:40] if name[1].isupper())


def safe_formula(tex: str) -> str:
    """`tex` for use between dollar signs or as a cell of an alignment. Raises `MathError`."""
    tokens = [" " if token[0] == "%" or token.isspace() else token for token in _TOKEN.findall(tex)]
    try:
        formula = _Rebuilder(tokens).maths(until=None)
    except RecursionError:
        raise MathError("it is nested too deeply") from None
    if "^^" in formula:  # TeX would read what follows as a character code, even inside a command's name.
        raise MathError("`^^` is not mathematics")
    formula = re.sub("  +", " ", formula).lstrip()
    return formula if formula.endswith("\\ ") else formula.rstrip()


class _Rebuilder:
    def __init__(self, tokens: list[str]) -> None:
        self.pending = tokens[::-1]

    def take(self, until: str | None) -> str | None:
        """The next token, or None at the one that closes this stretch."""
        if not self.pending:
            if until:
                raise MathError(f"a closing `{until}` is missing")
            return None
        token = self.pending.pop()
        return None if token == until else token

    def maths(self, until: str | None) -> str:
        parts = []
        while token := self.take(until):
            parts.append(self.in_maths(token))
        return "".join(parts)

    def in_maths(self, token: str) -> str:
        if len(token) > 1:
            return self.command(vocabulary.SPELLINGS.get(token, token), respelt=token in vocabulary.SPELLINGS)
        if token in "^_":
            script = self.argument()
            return token + (script if len(script) == 1 and script.isalnum() else f"{{{script}}}")
        if token == "{":
            return "{" + self.maths("}") + "}"
        if token in "}$#\\" or not token.isprintable():
            raise MathError(f"`{token}` is out of place" if token.isprintable() else "it holds a control character")
        if token.isascii():
            return token
        if command := math_character(token):
            return command + " " * command[-1].isalpha()
        return rf"{{\text{{{escape(token)}}}}}"

    def command(self, token: str, respelt: bool) -> str:
        if token in _TEXT:
            return f"{token}{{{self.text_argument()}}}"
        if token in _CAPITALS_ONLY:
            return _capitals(token, self.argument())
        if token in (r"\color", r"\textcolor"):
            return token + _colour(f"{self.option(token)}{{{self.argument()}}}")
        if token == r"\mathbf":
            return _bold(self.argument())
        if token in vocabulary.ARGUMENTS:
            return (
                token
                + self.option(token)
                + "".join(f"{{{self.argument()}}}" for _ in range(vocabulary.ARGUMENTS[token]))
            )
        if token in _IN_MATHS or respelt:
            return token
        if token.startswith(r"\begin") and token.endswith("}"):
            return self.environment(token[token.index("{") + 1 : -1])
        character = character_of(token)
        if known := character and (character if character.isalnum() and character.isascii() else _typed(character)):
            return known + " "
        raise MathError(f"`{token}` is not available in LaTeX")

    def environment(self, name: str) -> str:
        """In braces, so that its `&` and `\\\\` are hidden from the display around it."""
        inner = vocabulary.INNER_FORMS.get(name.removesuffix("*"), name)
        if inner not in vocabulary.ENVIRONMENTS:
            raise MathError(f"the environment `{name}` is not available in LaTeX")
        # A bracket that opens the first cell would be taken for an option.
        body = re.sub(r"\A\s*\[(?![tbc]\])", "{}[", self.maths(rf"\end{{{name}}}"))
        return rf"{{\begin{{{inner}}}{body}\end{{{inner}}}}}"

    def option(self, command: str) -> str:
        following = self.first_of_argument()
        if (command, following) == (r"\operatorname", "*"):
            return "*"
        if following == "[" and command in vocabulary.WITH_OPTION:
            return f"[{self.maths(']')}]"
        self.pending.append(following)
        return ""

    def first_of_argument(self) -> str:
        while (token := self.take(None)) == " ":
            pass
        if token is None:
            raise MathError("an argument is missing")
        return token

    def argument(self) -> str:
        token = self.first_of_argument()
        return self.maths("}") if token == "{" else self.in_maths(token)

    def text_argument(self) -> str:
        token = self.first_of_argument()
        return self.text() if token == "{" else self.in_text(token)

    def text(self) -> str:
        parts = []
        while token := self.take("}"):
            parts.append(self.in_text(token))
        return "".join(parts)

    def in_text(self, token: str) -> str:
        if token == "{":
            return "{" + self.text() + "}"
        if token == "$":
            return "$" + (self.maths("$") or "{}") + "$"
        if token in _TEXT:
            return f"{token}{{{self.text_argument()}}}"
        if len(token) == 1:
            return token if token in "~`'-[" else escape(token)
        return token if token in _IN_TEXT else rf"\ensuremath{{{self.in_maths(token)}}}"


def _typed(character: str) -> str | None:
    return character if character in "<>|()[]+-=*/:;,." else math_character(character)


def _colour(spelling: str) -> str:
    """As numbers, since a basic TeX knows few of the names that browsers do."""
    if not (found := re.search("color:#([0-9A-Fa-f]{6})", mathml(rf"\color{spelling} x"))):
        raise MathError(f"the colour `{spelling}` is not available in LaTeX")
    return "[RGB]{{{},{},{}}}".format(*bytes.fromhex(found[1]))


def breakable(formula: str) -> str:
    """The outermost long `\\left … \\right` pairs as `\\Left … \\Right`, inside which a line may break if it must."""
    depth, opened, capitals = 0, 0, []
    for token in _TOKEN.finditer(formula):
        if token[0] in ("{", r"\left"):
            depth, opened = depth + 1, opened if depth else token.start()
        elif token[0] in ("}", r"\right"):
            depth -= 1
            inside = formula[opened : token.start()] if not depth and token[0] != "}" else ""
            if len(inside) > LONG_BRACKET and not re.search(r"\\(?:middle|begin|over|atop|choose)\b", inside):
                capitals += [opened + 1, token.start() + 1]
    return "".join(letter.upper() if at in capitals else letter for at, letter in enumerate(formula))


def _capitals(alphabet: str, letters: str) -> str:
    if re.fullmatch("[A-Z ]*", letters):
        return f"{alphabet}{{{letters}}}"
    if (alphabet, letters) == (r"\mathbb", "1"):
        return r"{\bbone}"
    capitals = re.sub(r"\\[A-Za-z]+|([A-Z]+)", lambda run: f"{alphabet}{{{run[1]}}}" if run[1] else run[0], letters)
    return f"{{{capitals}}}"


def _bold(argument: str) -> str:
    """TeX's `\\mathbf` leaves small Greek light, where the checker and the other outputs take it as bold."""
    symbols = set(re.findall(r"\\[A-Za-z]+", argument)).intersection(vocabulary.SYMBOLS) - _CAPITAL_GREEK
    return rf"\boldsymbol{{{argument}}}" if symbols else rf"\mathbf{{{argument}}}"
