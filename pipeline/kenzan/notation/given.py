"""The lines of a `given` block."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from kenzan.notation import spellings as s
from kenzan.notation.algebra import reference_of
from kenzan.notation.chains import read_display
from kenzan.notation.context import Context
from kenzan.notation.declarations import declare
from kenzan.notation.definitions import define
from kenzan.notation.errors import Unknown, Unreadable
from kenzan.notation.items import Items, extent, read_items, spell, split
from kenzan.notation.links import Link, assume
from kenzan.notation.parser import read
from kenzan.notation.scope import Scope
from kenzan.notation.statements import state
from kenzan.notation.types import Written
from kenzan.source import Span
from kenzan.tex.macros import Macro, MacroError
from kenzan.tex.tokens import tokenize

_KEYWORD = re.compile(r"(assume|vary|small|large|use|forget|guess|gradients rows|check inline)(?![A-Za-z])\s*")


class Line(NamedTuple):
    text: str
    offset: int

    @property
    def span(self) -> Span:
        return Span(self.offset, self.offset + len(self.text))

    def after(self, count: int) -> "Line":
        return Line(self.text[count:], self.offset + count)


def lines(text: str, offset: int) -> Iterator[Line]:
    """Without comments and blank lines."""
    for found in re.finditer(r"(?m)^[^\S\n]*((?:\\.|[^%\n])*)", text):
        if line := found[1].rstrip():
            yield Line(line, offset + found.start(1))


def keyword(line: Line) -> tuple[str, Line]:
    found = _KEYWORD.match(line.text)
    return (found[1], line.after(found.end())) if found else ("", line)


def read_block(
    scope: Scope, block: list[Line], apply: Callable[[Scope, Line], Scope]
) -> tuple[Scope, list[tuple[Line, Unreadable]]]:
    """Sizes and indices come first, and a line that needs a later one waits for it."""
    early = re.compile(r".*:\s*(size|index\s*\(.*\))$")
    names = [name.strip() for line in block for name in line.text.partition(":")[0].split(",")]
    unique = [
        line for line in block if all(names.count(n.strip()) == 1 for n in line.text.partition(":")[0].split(","))
    ]
    waiting = sorted(block, key=lambda line: not (line in unique and early.match(line.text)))
    faults: dict[Line, Unreadable] = {}
    while waiting:
        for line in waiting:
            try:
                scope = apply(scope, line)
                faults.pop(line, None)
            except MacroError as error:
                faults[line] = Unreadable(str(error))
            except Unreadable as error:
                faults[line] = error
        retry = [line for line in waiting if isinstance(faults.get(line), Unknown)]
        waiting = retry if len(retry) < len(waiting) else []
    return scope, sorted(faults.items(), key=lambda fault: fault[0].offset)


def apply_line(scope: Scope, line: Line, macros: Mapping[str, Macro] = {}, guessed: bool = False) -> Scope:
    """Any line but `use` and `check inline`, which need the document."""
    word, rest = keyword(line)
    if word == "forget":
        return replace(scope, assumptions=())
    if word == "guess":
        return replace(scope, guessing=True)
    if word == "gradients rows":
        return replace(scope, row_gradients=True)
    if word == "assume":
        return _assume(scope, rest, macros, guessed)
    if word:
        names = _symbols(scope, read_items(rest.text, rest.offset, macros))
        return replace(scope, vary=names) if word == "vary" else replace(scope, limit=names, large=word == "large")
    colon = _colon(line)
    left = read_items(line.text[:colon], line.offset, macros)
    if line.text[colon + 1 : colon + 2] == "=":
        right = read_items(line.text[colon + 2 :], line.offset + colon + 2, macros)
        return state(scope, lambda scope: define(scope, left, right, guessed))
    written = Written(*line.after(colon + 1), macros)
    for name in split(left, (",",))[0]:
        scope = state(scope, lambda scope: declare(scope, name, written, guessed))  # noqa: B023
    return scope


def _colon(line: Line) -> int:
    depth = 0
    for token in tokenize(line.text):
        depth += (token.text in "{(") - (token.text in "})")
        if token.text == ":" and not depth:
            return token.start
    hint = "write `x : real` to declare, `y := x^2` to define, or `assume x = y`"
    raise Unreadable("this line neither declares, defines nor assumes", line.span, hint)


def _symbols(scope: Scope, items: Items) -> tuple[Items, ...]:
    names = tuple(name for name in split(items, (",",))[0] if name)
    for name in names:
        if reference_of(read(Context(scope), name)) is None:
            raise Unreadable(f"`{spell(name)}` is not a declared or defined symbol", extent(name))
    return names


def _assume(scope: Scope, line: Line, macros: Mapping[str, Macro], guessed: bool) -> Scope:
    display = read_display(line.text, line.offset, macros)
    if display.error:
        raise display.error
    links = [
        Link(left, relation, right, scope)
        for chain in display.chains
        for left, relation, right in zip(chain.sides, chain.relations, chain.sides[1:], strict=False)
    ]
    if not links or any(link.relation.token.text not in s.COMPARISONS or link.relation.doubt for link in links):
        raise Unreadable("only an equation or an inequality can be assumed", line.span)
    return state(scope, lambda scope: assume(scope, links, line.text, guessed=guessed))
