"""Which rows of a document that declares nothing are definitions."""

from collections.abc import Iterable, Iterator

from kenzan.infer import atoms as a
from kenzan.infer.atoms import Atom, IsCall
from kenzan.infer.facts import atoms_of, head_of
from kenzan.infer.rows import Row
from kenzan.notation import spellings as s
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.items import spell
from kenzan.notation.links import Link


def first_mentions(rows: Iterable[Row], is_call: IsCall) -> Iterator[Link]:
    """The links that say what a name means, before any display has used it or in a "where" after one that has."""
    defined: set[str] = set()
    used: set[str] = set()
    for row in rows:
        if row.asserted or not (row.links and row.sides):
            continue
        if head := head_of(row.sides[0], is_call):
            key = next(iter(atoms_of(row.sides[0], is_call)), "")
            new = key not in defined and (row.explains or key not in used) and not row.concludes
            if new and _is_definable(head, atoms_of(row.sides[1], is_call).values()):
                yield row.links[0]
            defined.add(key)
        used.update(key for side in row.sides for key in atoms_of(side, is_call))


def _is_definable(head: Atom, right: Iterable[Atom]) -> bool:
    """An equation between a name and itself, as between one probability and others, says what follows."""
    item, group = head
    if item.args or item.primes or any(one.name == head.name for one in right):
        return False
    if group is None:
        return spell(head.exponent) in ("", "2", "-1")
    parts, marks = a.parted(group)
    built_in = a.is_moment(item, group) or (item.text in CONSTRUCTS and item.text != "E")
    return not built_in and not head.exponent and all(map(a.is_lone, parts)) and s.RELATIONS.isdisjoint(marks)
