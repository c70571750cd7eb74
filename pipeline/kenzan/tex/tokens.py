"""TeX tokens that remember where they were written."""

import re
from typing import NamedTuple

TOKEN = re.compile(r"%[^\n]*|\\(?:[A-Za-z]+|.)|\S", re.DOTALL)


class Token(NamedTuple):
    """A command, a character or a comment. Tokens that a macro made carry the place of its call."""

    text: str
    start: int
    end: int


def tokenize(tex: str, offset: int = 0) -> list[Token]:
    """The tokens of `tex`, which begins at `offset` in its file. White space is left out; comments are kept."""
    return [Token(match[0], offset + match.start(), offset + match.end()) for match in TOKEN.finditer(tex)]


def argument(tokens: list[Token], at: int) -> tuple[list[Token], int]:
    """The argument that starts at `at`, without its braces, and the position after it.

    A brace that is never closed takes the rest.
    """
    if at >= len(tokens) or tokens[at].text != "{":
        return tokens[at : at + 1], at + 1
    depth = 0
    for position in range(at, len(tokens)):
        text = tokens[position].text
        depth += (text == "{") - (text == "}")
        if not depth:
            return tokens[at + 1 : position], position + 1
    return tokens[at + 1 :], len(tokens)
