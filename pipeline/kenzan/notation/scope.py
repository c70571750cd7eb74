"""What the symbols mean at one place in a document. A scope never changes: each declaration makes a new one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, Protocol

from kenzan.core.claim import Claim
from kenzan.core.expr import Axis, Expr
from kenzan.core.polynomial import same
from kenzan.core.quantity import Quantity, Scalars
from kenzan.notation.items import Item, Items, spell
from kenzan.notation.tensor import Reference, Tensor
from kenzan.source import Span

if TYPE_CHECKING:
    from kenzan.notation.constructs.variables import Variable
    from kenzan.notation.parser import Parser

SLOT = ""


class Pattern(NamedTuple):
    """How a symbol is written. A piece of a script is the text of part of the name, or `SLOT`."""

    base: str
    sub: tuple[str, ...] = ()
    sup: tuple[str, ...] = ()
    # The superscript stands in parentheses, as in `w^{(1)}`.
    bracketed: bool = False
    primes: int = 0


class Site(NamedTuple):
    """A place where notation can be read in several ways. Equal text is read alike throughout."""

    text: str
    options: tuple[str, ...]


class Parameter(NamedTuple):
    """An argument of a defined function. It replaces `value`, which is also what a bare name is called with."""

    items: Items
    target: Reference
    value: Tensor
    # It is no variable, as the `y = 1` of `p(y = 1 \mid x)`, so it matches only itself.
    label: bool = False


_serials = count()


@dataclass(eq=False, kw_only=True)
class Statement:
    """What one declaration, definition or assumption adds to a scope."""

    name: str
    # The author's words for it, where they stand, and when they were read.
    text: str = ""
    span: Span | None = None
    serial: int = field(default_factory=lambda: next(_serials))
    # Makes the statement again in another scope, once something that it `needs` has been declared anew.
    redo: "Callable[[Scope], Scope] | None" = None
    needs: tuple["Statement", ...] = ()
    # Ambiguous notation in it, and why a failure that depends on it would prove nothing.
    sites: tuple[Site, ...] = ()
    doubts: tuple[str, ...] = ()
    # No line of the author's says this: `text` is our guess.
    guessed: bool = False


@dataclass(eq=False, kw_only=True)
class Symbol(Statement):
    pattern: Pattern
    quantity: Quantity
    is_row: bool = False
    parameters: tuple[Parameter, ...] = ()
    separators: tuple[str, ...] = ()
    # Slots that the arguments carry, as the n of `p(t_n)`: for each, the argument and the place in its subscript.
    carried: tuple[tuple[int, int], ...] = ()
    # No line is its own: it was only ever the argument of a function, or is the root of a defined square.
    implicit: bool = False

    @property
    def slots(self) -> tuple[Axis, ...]:
        return self.quantity.axes[: len(self.quantity.axes) - self.quantity.rank - len(self.carried)]


@dataclass(eq=False, kw_only=True)
class IndexSymbol(Statement):
    axis: Axis


@dataclass(eq=False, kw_only=True)
class Operator(Statement):
    """A defined operator. Its operand is put after `body`."""

    body: Items


@dataclass(eq=False, kw_only=True)
class Assumption(Statement):
    claims: tuple[Claim, ...]
    # An equation being solved, which the next heading drops.
    solving: bool = False


@dataclass(eq=False, kw_only=True)
class Law(Statement):
    """A random quantity of any distribution: it takes the values of `outcomes`, with the scope's `chances`."""

    quantity: Quantity
    outcomes: Quantity


class Guide(Protocol):
    """Gives a meaning to what nobody declared."""

    def read(self, parser: "Parser", item: Item) -> Tensor:
        """The value of what starts with `item`, which the parser has passed."""

    def integral(self, parser: "Parser", item: Item, over: "Variable", integrand: Items, body: Tensor) -> Tensor | None:
        """Something to stand for this integral, or None to evaluate it."""


@dataclass(frozen=True)
class Scope:
    # By base letter, and oldest first.
    symbols: Mapping[str, tuple[Symbol, ...]] = field(default_factory=dict)
    indices: Mapping[str, IndexSymbol] = field(default_factory=dict)
    operators: Mapping[str, Operator] = field(default_factory=dict)
    assumptions: tuple[Assumption, ...] = ()
    laws: tuple[Law, ...] = ()
    chances: Quantity | None = None
    vary: tuple[Items, ...] = ()
    limit: tuple[Items, ...] = ()
    large: bool = False
    row_gradients: bool = False
    # Why no failure here can be trusted: a line that could not be read may have mattered.
    doubt: str = ""
    # The option chosen at each ambiguous site; the first, where none is.
    reading: Mapping[Site, int] = field(default_factory=dict)
    # The declarations make no claim to be complete, so a step that fails may only lack a fact.
    guessing: bool = False
    guide: Guide | None = None

    def statements(self) -> Iterator[Statement]:
        yield from self.indices.values()
        for group in self.symbols.values():
            yield from group
        yield from (*self.operators.values(), *self.laws, *self.assumptions)

    def sizes(self) -> list[Symbol]:
        symbols = (symbol for group in self.symbols.values() for symbol in group)
        return [symbol for symbol in symbols if symbol.quantity.domain == Scalars("size") and not symbol.slots]

    def with_symbol(self, symbol: Symbol) -> "Scope":
        base = symbol.pattern.base
        kept = [old for old in self.symbols.get(base, ()) if not _replaces(symbol, old)]
        return replace(self.without(symbol.name), symbols={**self.symbols, base: (*kept, symbol)})

    def with_index(self, index: IndexSymbol) -> "Scope":
        scope = self.without(index.name)
        return replace(scope, indices={**scope.indices, index.name: index})

    def with_operator(self, operator: Operator) -> "Scope":
        scope = self.without(operator.name)
        return replace(scope, operators={**scope.operators, operator.name: operator})

    def dropping(self, statement: Statement) -> "Scope":
        return replace(
            self,
            symbols={base: tuple(old for old in group if old is not statement) for base, group in self.symbols.items()},
            indices={name: index for name, index in self.indices.items() if index is not statement},
            operators={name: operator for name, operator in self.operators.items() if operator is not statement},
            assumptions=tuple(fact for fact in self.assumptions if fact is not statement),
            laws=tuple(law for law in self.laws if law is not statement),
        )

    def without(self, name: str) -> "Scope":
        """With no index, operator or plain symbol of that name."""
        symbols = self.symbols
        if name in symbols:
            others = tuple(symbol for symbol in symbols[name] if symbol.name != name or symbol.parameters)
            symbols = {**symbols, name: others} if others else {k: v for k, v in symbols.items() if k != name}
        return replace(
            self,
            symbols=symbols,
            indices={key: index for key, index in self.indices.items() if key != name},
            operators={key: operator for key, operator in self.operators.items() if key != name},
        )


def _bounds(symbol: Symbol) -> list[Expr]:
    return [bound for axis in symbol.slots for bound in (axis.lo, axis.hi)]


def signature(symbol: Symbol) -> tuple[str, ...]:
    return *[spell(parameter.items) for parameter in symbol.parameters], *symbol.separators


def _replaces(new: Symbol, old: Symbol) -> bool:
    """Families differ by the ranges of their slots, and densities by their arguments."""
    if new.pattern != old.pattern:
        return False
    if new.name != old.name and not all(map(same, _bounds(new), _bounds(old))):
        return False
    return not (new.parameters and old.parameters) or signature(new) == signature(old)


def with_needs(statements: Iterable[Statement]) -> list[Statement]:
    """The statements, and all that they need."""
    found = list(statements)
    seen = set(found)
    for statement in found:
        fresh = [needed for needed in statement.needs if needed not in seen]
        seen.update(fresh)
        found += fresh
    return found
