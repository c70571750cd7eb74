"""`use (5.138)`: bringing a quoted equation into an exercise, as it is or by substitution."""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches

from kenzan.notation import spellings as s
from kenzan.notation.context import Context
from kenzan.notation.errors import Unreadable
from kenzan.notation.given import Line
from kenzan.notation.items import read_items, spell, split
from kenzan.notation.links import Link, assume, is_exact
from kenzan.notation.parser import read
from kenzan.notation.scope import Assumption, IndexSymbol, Scope, Statement, Symbol, signature
from kenzan.notation.statements import forget_places, provenance, redo, state
from kenzan.notation.tensor import bounded_work
from kenzan.tex.macros import Macro

# The steps of each quoted display, by its tag.
Quotes = Mapping[str, list[Link]]
_USE = re.compile(r"((?:\([^()]+\)[\s,]*)+)(?:with\b(.*))?")


def use(scope: Scope, line: Line, quotes: Quotes, macros: Mapping[str, Macro]) -> Scope:
    found = _USE.fullmatch(line.text)
    if found is None:
        raise Unreadable("a quoted equation is used by its number, as in `use (5.138)`", line.span)
    for tag in re.findall(r"\(\s*([^()]+?)\s*\)", found[1]):
        if tag not in quotes:
            hints = [f"did you mean ({close})?" for close in get_close_matches(tag, quotes, 1)]
            raise Unreadable(f"({tag}) is not in the manual's file of quoted equations", line.span, *hints)
        try:
            for link in quotes[tag]:
                if found[2] is None:
                    scope = _bring(scope, link, tag)
                elif link.defines is None:
                    scope = _substituted(scope, link, tag, line.after(found.start(2)), macros)
                else:
                    raise Unreadable("a definition cannot be applied by substitution")
        except Unreadable as error:
            raise type(error)(f"in ({tag}), {error.message}", line.span, *error.hints) from None
    return scope


def _has(scope: Scope, statement: Statement) -> bool:
    if isinstance(statement, IndexSymbol):
        return statement.name in scope.indices
    if isinstance(statement, Symbol):
        own = scope.symbols.get(statement.pattern.base, ())
        return any(o.pattern == statement.pattern and signature(o) in ((), signature(statement)) for o in own)
    return statement.name in scope.operators


def _borrowing(scope: Scope, needs: tuple[Statement, ...]) -> Scope:
    """Symbols that the exercise does not declare itself mean what they do where the equation is quoted."""
    for needed in sorted(needs, key=lambda statement: statement.serial):
        if not isinstance(needed, Assumption) and not _has(scope, needed):
            scope = _borrowed(_borrowing(scope, needed.needs), needed)
    return scope


def _borrowed(scope: Scope, statement: Statement) -> Scope:
    after = state(scope, lambda scope: redo(scope, statement))
    forget_places(scope, after)
    return after


def _bring(scope: Scope, link: Link, tag: str) -> Scope:
    if link.defines:
        return _borrowed(_borrowing(scope, link.defines.needs), link.defines)
    context = Context(link.scope)
    with bounded_work():
        claim = link.relate(context)
    scope = _borrowing(scope, tuple(context.used))
    if not is_exact(link, claim):
        return scope
    return state(scope, lambda scope: assume(scope, [link], f"({tag})"))


def _substituted(scope: Scope, link: Link, tag: str, line: Line, macros: Mapping[str, Macro]) -> Scope:
    """All right sides are read first, so `A := g^T; \\Lambda := A` replaces both at once."""
    context, values = Context(scope), {}
    for part in split(read_items(line.text, line.offset, macros), (";",))[0]:
        sides, _ = split(part, (s.DEFINE,))
        if len(sides) != 2 or len(sides[0]) != 1:
            raise Unreadable("each substitution is written `symbol := formula`, with `;` between them")
        values[spell(sides[0])] = read(context, sides[1])
    with bounded_work(), context.binding(values=values):
        claim = replace(link.relate(context), text=f"({tag})")
    if not is_exact(link, claim):
        raise Unreadable("only an equation or an inequality can be applied by substitution")
    origin = provenance(context, claim.text, None, lambda later: _substituted(later, link, tag, line, macros))
    return replace(scope, assumptions=(*scope.assumptions, Assumption(name=claim.text, claims=(claim,), **origin)))
