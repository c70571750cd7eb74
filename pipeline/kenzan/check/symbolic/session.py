"""The state of one attempt at a proof: its atoms, what it knows, what it has used, and the work that is left."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from kenzan.check.symbolic.equations import Equation
    from kenzan.check.symbolic.poly import Atom, Poly
    from kenzan.check.symbolic.signs import Fact

F = TypeVar("F", bound=Callable[..., Any])


class NoRuleError(Exception):
    """No sound rule applies. Another line of attack may still work."""


class NoValueError(NoRuleError):
    """A formula has no value at all, or what is assumed cannot hold."""


class OutOfWorkError(Exception):
    """The attempt has used up its work."""


@dataclass
class Session:
    work: int
    atoms: dict[Any, Atom] = field(default_factory=dict)
    memo: dict[Any, Any] = field(default_factory=dict)
    signs: dict[Poly, int] = field(default_factory=dict)
    # Signs that were plain before a polynomial was multiplied out.
    learned: dict[Poly, int] = field(default_factory=dict)
    equations: list[Equation] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    # Polynomials that were met as factors, and so are worth trying as divisors.
    factors: dict[Poly, None] = field(default_factory=dict)
    # The atoms that the step itself divides by, and the matrices that it inverts.
    divisors: set[Atom] = field(default_factory=set)
    # What must hold for the formulas read so far to have values.
    conditions: list[Fact] = field(default_factory=list)
    # Indices with one fixed value, such as the step's own: what is known of them says nothing of others.
    pinned: set[Atom] = field(default_factory=set)
    # Quantities of which what is true of almost all values may be false of all that count.
    constrained: set[Atom] = field(default_factory=set)
    # Polynomials that resist our own factoring go to SymPy; `resisted` says that there was one.
    thorough: bool = False
    resisted: bool = False
    rules: dict[str, None] = field(default_factory=dict)
    assumptions: dict[str, None] = field(default_factory=dict)


_CURRENT: ContextVar[Session] = ContextVar("session")
current = _CURRENT.get


@contextmanager
def opened(session: Session) -> Iterator[Session]:
    token = _CURRENT.set(session)
    try:
        yield session
    finally:
        _CURRENT.reset(token)


@contextmanager
def supposing() -> Iterator[None]:
    """Whatever is assumed or worked out inside is forgotten afterwards."""
    session = current()
    known = {name: getattr(session, name) for name in _KNOWLEDGE}
    spend(5 + len(session.memo) // 100)
    session.__dict__.update({name: value.copy() for name, value in known.items()})
    try:
        yield
    finally:
        session.__dict__.update(known)


_KNOWLEDGE = ("memo", "signs", "learned", "equations", "facts", "divisors", "pinned", "constrained")


def spend(work: int) -> None:
    session = current()
    session.work -= work
    if session.work < 0:
        raise OutOfWorkError


def note(rule: str) -> None:
    """Record a rule, in words that a reader of the report will know."""
    current().rules[rule] = None


def tentative(function: F) -> F:
    """The rules of an attempt that comes to nothing are not part of the proof."""

    @wraps(function)
    def trying(*arguments: Any) -> Any:
        session = current()
        rules, result = session.rules.copy(), None
        try:
            result = function(*arguments)
        finally:
            if not result:
                session.rules = rules
        return result

    return cast(F, trying)


def memoized(function: F) -> F:
    """Remember results for as long as the session lasts, since atoms mean nothing outside it."""

    @wraps(function)
    def remembering(*arguments: Any) -> Any:
        memo, key = current().memo, (function, arguments)
        result = memo.get(key, memo)
        if result is memo:
            spend(2)
            result = memo[key] = function(*arguments)
        return result

    return cast(F, remembering)
