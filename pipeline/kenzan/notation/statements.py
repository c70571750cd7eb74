"""Adding a statement to a scope, and bringing up to date whatever was built on the one that it replaces."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from kenzan.notation.context import Context
from kenzan.notation.errors import Unreadable
from kenzan.notation.scope import IndexSymbol, Scope, Site, Statement, with_needs
from kenzan.notation.tensor import bounded_work
from kenzan.source import Span

Change = Callable[[Scope], Scope]


def provenance(context: Context, text: str, span: Span | None, redo: Change, guessed: bool = False) -> dict[str, Any]:
    """The fields that every statement has, from the context that it was read in."""
    return {
        "text": text,
        "span": span,
        "redo": redo,
        "needs": tuple(context.used),
        "sites": tuple(context.sites),
        "doubts": tuple(context.doubts),
        "guessed": guessed,
    }


def state(scope: Scope, change: Change) -> Scope:
    """The scope after `change`. A symbol that is declared anew takes its place in earlier definitions too."""
    with bounded_work():
        changed = change(scope)
    if not scope.symbols:
        return changed
    before, after = set(scope.statements()), set(changed.statements())
    # An index that is declared anew leaves the families that it has made as they are.
    gone = [old for old in before - after if not isinstance(old, IndexSymbol)]
    return _redo_dependents(changed, gone, keep=with_needs(after - before)) if gone else changed


def under_reading(scope: Scope, reading: Mapping[Site, int]) -> Scope:
    """The scope with other options at some ambiguous sites, in its definitions too."""
    if not reading:
        return scope
    scope = replace(scope, reading=reading)
    affected = [old for old in scope.statements() if any(reading.get(site) for site in old.sites)]
    return _redo_dependents(scope, affected, keep=(), strict=True) if affected else scope


def _redo_dependents(scope: Scope, stale: list[Statement], keep: Iterable[Statement], strict: bool = False) -> Scope:
    changed, kept = set(stale), set(keep)
    for old in sorted(scope.statements(), key=lambda statement: statement.serial):
        if old in kept or not (old in changed or changed.intersection(old.needs)):
            continue
        changed.add(old)
        try:
            scope = redo(scope.dropping(old), old)
        except Unreadable:
            if strict:
                raise
            scope = scope.dropping(old)
    return scope


def forget_places(before: Scope, after: Scope) -> None:
    """What is brought in from another file has no place in this one."""
    for new in set(after.statements()) - set(before.statements()):
        new.span = None


def redo(scope: Scope, statement: Statement) -> Scope:
    """Makes a statement again, with its indices meaning what they meant then."""
    if statement.redo is None:
        return scope
    own = {
        index.name: index
        for index in statement.needs
        if isinstance(index, IndexSymbol) and getattr(scope.indices.get(index.name), "text", None) != index.text
    }
    with bounded_work():
        done = statement.redo(replace(scope, indices={**scope.indices, **own}))
    if statement.span is None:
        forget_places(scope, done)
    return done if isinstance(statement, IndexSymbol) else replace(done, indices=scope.indices)
