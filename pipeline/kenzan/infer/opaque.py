"""Calls and terms that we cannot look into, as arbitrary functions of all that they could depend on."""

from kenzan.core.build import ONE
from kenzan.infer import atoms as a
from kenzan.infer.atoms import Atom
from kenzan.infer.kinds import POSITIVE
from kenzan.infer.naming import Naming
from kenzan.infer.symbols import Shape
from kenzan.notation import algebra
from kenzan.notation import spellings as s
from kenzan.notation.calls import derivative_at
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.constructs.table import words
from kenzan.notation.context import index_name
from kenzan.notation.errors import Unknown, Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, spell, walk
from kenzan.notation.parser import Parser
from kenzan.notation.tensor import Tensor, scalar, times

_REACHING = frozenset({"\\sum", "\\prod", *words("lim max min sup inf arg argmax argmin")})


def call(naming: Naming, parser: Parser, item: Item, group: Item) -> Tensor:
    parts, marks = a.parted(group)
    inverse = spell(item.sup) == "-1"
    if a.is_probability(item, group):
        value = joint(naming, parser, item, parts)
        if "\\mid" in marks:
            value = times(value, algebra.inverse(joint(naming, parser, item, parts[marks.index("\\mid") + 1 :])))
    else:
        value = _function(naming, parser, Atom(item, group), inverse)
    return parser.scripted(parser.raised(value, () if inverse else a.exponent_of(item), item), group)


def joint(naming: Naming, parser: Parser, item: Item, parts: list[Items]) -> Tensor:
    """The probability of all these together. A conditional one is a quotient of two of them."""
    if not parts:
        return scalar(ONE)
    parts = sorted(parts, key=lambda part: part[0].text)
    arguments, written = _arguments(parser, parts, True)
    name = f"{item.text}({', '.join(map(spell, parts))})"
    return naming.symbols.function(parser.context, (item.text, written), name, arguments, Shape(), POSITIVE)


def _function(naming: Naming, parser: Parser, atom: Atom, inverse: bool) -> Tensor:
    item, group = atom
    assert group
    parts, marks = a.parted(group)
    arguments, written = _arguments(parser, parts, item.text in a.DENSITIES)
    own, extra = naming.places(parser, atom)
    drawn = any(naming.kinds.is_random(Atom(one)) for one in a.symbols_in(group.args[0]))
    extra += naming.chance(parser, naming.kinds.is_random(atom) and not drawn)
    order = item.primes if len(arguments) == 1 == len(parts) else 0
    key = own, inverse, item.primes - order, tuple(mark.replace(";", "\\mid") for mark in marks), written
    shape, domain = naming.shape(parser, atom, key)
    name = spell(((item if inverse else a.named(item))._replace(primes=item.primes - order),))

    def at(first: Tensor) -> Tensor:
        return naming.symbols.function(parser.context, key, name, [first, *arguments[1:], *extra], shape, domain)

    return derivative_at(at, tuple(arguments), order) if arguments else at(scalar(ONE))


def _arguments(parser: Parser, parts: list[Items], by_name: bool) -> tuple[list[Tensor], tuple[str, ...]]:
    """The values in a bracket, and what else tells one function from another."""
    values: list[Tensor] = []
    written = []
    for part in filter(None, parts):
        try:
            values.append(parser.read(part))
            written.append(part[0].text if by_name and a.is_lone(part) else "")
        except Unreadable:
            values += _mentioned(parser, part)
            written.append(spell(part))
    return values, tuple(written)


def _mentioned(parser: Parser, items: Items) -> list[Tensor]:
    context = parser.context
    found = {index_name(item): item for item in walk(items) if index_name(item) in (*context.bound, *context.locals)}
    own = {item.sub[0].text for item in walk(items) if item.text in _REACHING and item.sub}
    for item in a.symbols_in(items):
        if not a.letters(item.sub) & own and item.text not in CONSTRUCTS:
            found.setdefault(Atom(item).name, item)
    return [parser.read((a.named(item),)) for item in found.values()]


def whole(naming: Naming, parser: Parser, item: Item) -> Tensor:
    """The term that starts with `item`, which is the same function only where it is written the same."""
    start = parser.at - 1
    if item.text in _REACHING or (a.is_operator(item) and not parser.sees(*PARENTHESES)):
        parser.at = start
        parser.at = parser.term_end()
    elif s.is_name(item.text) and parser.sees(*PARENTHESES):
        parser.take()
    elif not item.args:
        raise Unknown(f"`{spell((item.bare,))}` is not notation that we can check", item.span)
    items = parser.since(start)
    exponent = items[-1].sup if items[-1].text in (*PARENTHESES, "|") and item.text not in _REACHING else ()
    items = (*items[:-1], items[-1]._replace(sup=())) if exponent else items
    text, written = spell(items), a.letters(items)
    # Dots hide members of a family, by which a derivative or an integral may be taken.
    hides = "\\dots" in written and any(one.text in written for one in naming.kinds.step.variables.values())
    arguments = _mentioned(parser, items)
    numeric = item.text in ("|", "\\binom") or all(argument.is_scalar for argument in arguments)
    if hides or not numeric or "\\nabla" in written or any("matrix}" in one or "array}" in one for one in written):
        raise Unreadable(f"`{text[:60]}` is not notation that we can check", item.span)
    value = naming.symbols.function(parser.context, text, text, arguments, Shape(), algebra.REAL)
    return parser.raised(value, exponent, item)
