"""The guessed types of a whole document, as a `given` block that its author can paste and correct."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from kenzan.core.quantity import Defined, Function
from kenzan.infer.document import Inference
from kenzan.infer.domains import narrow
from kenzan.infer.guide import Guide
from kenzan.infer.naming import Naming
from kenzan.infer.rows import sides_of
from kenzan.infer.symbols import SIZE, Symbols, index_type
from kenzan.notation import given
from kenzan.notation.errors import Unreadable
from kenzan.notation.links import Link
from kenzan.notation.scope import IndexSymbol, Scope


def block_of(inference: Inference) -> list[str]:
    """Opaque terms, and names that an equation explains, are left to the `guess` on its first line."""
    symbols = Symbols()
    links = [link for link in inference.recall.row_of if link.scope.guessing and all(sides_of(link))]
    indices = _read(inference, links, symbols)
    if symbols.unsettled:
        with suppress(Unreadable):
            symbols.settle()
        indices = _read(inference, links, symbols)
    symbols.describe()
    explained = {fact.head.name for fact in inference.recall.facts() if fact.head}
    plain = [
        symbol
        for key, symbol in symbols.made.items()
        if symbol.guessed
        and key not in symbols.irregular
        and not isinstance(symbol.quantity.domain, Defined | Function)
    ]
    sizes = [symbol.text for symbol in plain if symbol.quantity.domain == SIZE]
    sizes += [f"{size.name} : size" for size in symbols.nameless]
    slots = [f"{axis.index.name} : {index_type(axis)}" for symbol in plain for axis in symbol.slots]
    others = [symbol.text for symbol in plain if symbol.name not in explained and "(" not in symbol.name]
    lines = _grouped(_readable([*sizes, *slots, *indices, *others]))
    return ["guess", *lines] if lines else []


def _read(inference: Inference, links: list[Link], symbols: Symbols) -> list[str]:
    """Reads every step with one set of symbols, and gives the declarations of the indices."""
    indices = []
    for link in links:
        kinds = inference.kinds(list(link.sides), link.relation.token.start)
        scope = inference.scope_of(link)
        guide = Guide(Naming(kinds, False, symbols))
        lowered = Link(link.left, link.relation, link.right, replace(scope, guide=guide)).lower()
        indices += [one.text for one in lowered.statements if one.guessed and isinstance(one, IndexSymbol)]
        if lowered.claim:
            narrow(lowered.claim, symbols.quantities)
    return indices


def _readable(lines: Iterable[str]) -> dict[str, str]:
    """The first type of each name, if a `given` block would take it."""
    scope, types = Scope(), {}
    for line in lines:
        name, _, written = line.rpartition(" : ")
        if name not in types:
            with suppress(Unreadable):
                scope = given.apply_line(scope, given.Line(line, 0))
                types[name] = written
    return types


def _grouped(types: dict[str, str]) -> list[str]:
    names: dict[str, list[str]] = {}
    for name, written in types.items():
        names.setdefault(written, []).append(name)
    return [f"{', '.join(group)} : {written}" for written, group in names.items()]
