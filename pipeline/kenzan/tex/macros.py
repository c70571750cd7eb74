"""Authors' macros, expanded in one way for the checker and for every output."""

from collections.abc import Mapping
from typing import NamedTuple

from kenzan.tex.tokens import Token, argument, tokenize

MAX_EXPANSION = 100_000
MAX_NESTING = 50


class Macro(NamedTuple):
    """What `\\newcommand{\\name}[arguments][default]{body}` says."""

    body: str
    arguments: int = 0
    default: str | None = None


class MacroError(Exception):
    """A macro that expands past the limits."""


def expand(tokens: list[Token], macros: Mapping[str, Macro]) -> list[Token]:
    """`tokens` with every macro replaced. Keys of `macros` include the backslash."""
    if not macros:
        return tokens
    budget = MAX_EXPANSION

    def run(tokens: list[Token], depth: int) -> list[Token]:
        nonlocal budget
        done: list[Token] = []
        at = 0
        while at < len(tokens):
            call = tokens[at]
            if call.text not in macros:
                done.append(call)
                at += 1
                continue
            body, at = _instantiate(macros[call.text], tokens, at)
            budget -= len(body) + 1
            if budget < 0 or depth > MAX_NESTING:
                raise MacroError(
                    f"`{call.text}` expands past the limit of {MAX_EXPANSION:,} tokens or {MAX_NESTING} levels"
                )
            # A macro that ends in another, as in \newcommand{\v}{\vect}, passes on the arguments that follow it.
            if body and body[-1].text in macros and macros[body[-1].text].arguments:
                tokens, at = body + tokens[at:], 0
            else:
                done += run(body, depth + 1)
        return done

    return run(tokens, 0)


def _instantiate(macro: Macro, tokens: list[Token], at: int) -> tuple[list[Token], int]:
    start, at = tokens[at].start, at + 1
    arguments: list[list[Token]] = []
    if macro.default is not None:
        texts = [token.text for token in tokens[at:]]
        if texts[:1] == ["["] and "]" in texts:
            arguments.append(tokens[at + 1 : at + texts.index("]")])
            at += texts.index("]") + 1
        else:
            arguments.append([Token(token.text, start, start) for token in tokenize(macro.default)])
    while len(arguments) < macro.arguments:
        taken, at = argument(tokens, at)
        arguments.append(taken)
    end = tokens[min(at, len(tokens)) - 1].end
    body: list[Token] = []
    for token in tokenize(macro.body):
        if body and body[-1].text == "#" and token.text in "123456789"[: len(arguments)]:
            body[-1:] = arguments[int(token.text) - 1]
        else:
            body.append(Token(token.text, start, end))
    return body, at
