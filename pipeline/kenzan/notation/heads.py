"""The left side of a declaration or a definition: a name, its slots and its arguments."""

from typing import NamedTuple

from kenzan.core.expr import Axis
from kenzan.core.quantity import Interval, Quantity, Scalars
from kenzan.core.walk import free_indices
from kenzan.notation import spellings as s
from kenzan.notation.algebra import REAL, like, reference_of
from kenzan.notation.calls import arguments_of, as_argument
from kenzan.notation.context import Context, index_name
from kenzan.notation.errors import Unknown, Unreadable
from kenzan.notation.items import PARENTHESES, Items, extent, spell
from kenzan.notation.parser import read
from kenzan.notation.scope import Parameter, Pattern, Symbol
from kenzan.notation.scripts import pattern_of
from kenzan.notation.tensor import Reference, Tensor


class Head(NamedTuple):
    name: str
    pattern: Pattern
    indices: dict[str, Axis]
    arguments: tuple[Items, ...] = ()
    separators: tuple[str, ...] = ()

    @property
    def axes(self) -> list[Axis]:
        return list(self.indices.values())


def is_head(items: Items) -> bool:
    """Whether this is a lone symbol, with any arguments."""
    called = len(items) == 2 and items[1].text in PARENTHESES and items[1].plain and bool(items[1].args[0])
    return (len(items) == 1 or called) and s.is_name(items[0].text)


def read_head(context: Context, items: Items) -> Head:
    if not is_head(items):
        raise Unreadable(f"`{spell(items)}` is not a lone symbol", extent(items))
    pattern, letters = pattern_of(items[0], lambda name: context.is_index(name) and name != items[0].text)
    indices: dict[str, Axis] = {}
    for letter in letters:
        with context.binding(indices):
            axis = context.declared_range(index_name(letter))
        if axis is None or index_name(letter) in indices:
            raise Unreadable(f"the index `{index_name(letter)}` stands twice in this symbol", letter.span)
        indices[index_name(letter)] = axis
    parts, separators = arguments_of(items[1]) if len(items) == 2 else ([], [])
    return Head(spell(items[:1]), pattern, indices, tuple(parts), tuple(separators))


def read_parameters(context: Context, head: Head, private: bool) -> tuple[tuple[Parameter, ...], dict[str, Tensor]]:
    """The parameters, and the names that stand for them in the body. Those not yet declared become real symbols.

    An argument such as `w_i`, whose index is no slot, gets a quantity of its own if `private`.
    """
    parameters = []
    names: dict[str, Tensor] = {}
    for items in head.arguments:
        label = not (len(items) == 1 and s.is_name(items[0].text))
        if label or context.is_index(index_name(items[0])):
            value = Reference(Quantity(spell(items), (), 0, Scalars("natural"))).tensor()
            names |= {} if label else {spell(items): value}
        else:
            value = _declared(context, items, private)
            target = reference_of(value)
            if target is None:
                value, label = like(value, spell(items)), True
            elif private and any(index.name not in head.indices for at in target.prefix for index in free_indices(at)):
                domain = target.quantity.domain
                plain = isinstance(domain, Scalars | Interval) and not free_indices(domain)
                value = names[spell(items)] = like(value, spell(items), domain if plain else REAL)
        target = reference_of(value)
        assert target
        parameters.append(Parameter(items, target, value, label))
    return tuple(parameters), names


def _declared(context: Context, items: Items, private: bool) -> Tensor:
    free = dict(context.free)
    try:
        value = read(context, as_argument(context, items))
        if value.reference is None and items[0].text in ("e", "\\pi"):
            raise Unknown("a constant is no argument")
    except Unknown:
        own = read_head(context, items)
        quantity = Quantity(own.name, tuple(own.axes), 0, REAL)
        symbol = Symbol(name=own.name, pattern=own.pattern, quantity=quantity, implicit=True, span=extent(items))
        context.scope = context.scope.with_symbol(symbol)
        value = read(context, items)
    if private:
        context.free = free
    return value
