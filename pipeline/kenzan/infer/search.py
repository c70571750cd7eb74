"""Which earlier equations to put into a step: those that leave its two sides made of the same things."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from kenzan.infer.atoms import Atom, IsCall
from kenzan.infer.facts import Fact, atoms_of
from kenzan.notation.items import Items

DEPTH = 6
WIDTH = 3
Atoms = Mapping[str, Atom]


class Choice(NamedTuple):
    """`unshared` counts the atoms that only one side would have, and `only_left` those of the left."""

    facts: tuple[Fact, ...]
    unshared: int
    only_left: int

    @staticmethod
    def of(facts: tuple[Fact, ...], left: Atoms, right: Atoms) -> "Choice":
        return Choice(facts, len(left.keys() ^ right.keys()), len(left.keys() - right.keys()))


class Search:
    def __init__(self, facts_on: Callable[[Atom], list[Fact]], is_call: IsCall) -> None:
        self.facts_on = facts_on
        self.is_call = is_call
        self._offers: dict[str, list[tuple[Fact, Atoms]]] = {}

    def offers(self, key: str, atom: Atom) -> list[tuple[Fact, Atoms]]:
        """The facts on an atom, the likeliest first, each with the atoms that it would bring."""
        if key not in self._offers:
            self._offers[key] = [
                (fact, atoms_of((fact.instance(atom, bindings),), self.is_call))
                for fact in self.facts_on(atom)
                if (bindings := fact.bind(atom)) is not None
            ][: WIDTH + 1]
        return self._offers[key]

    def choices(self, left: Items, right: Items) -> list[Choice]:
        """Best first. The empty choice is among them."""
        start = atoms_of(left, self.is_call), atoms_of(right, self.is_call)
        beam: list[tuple[dict[str, tuple[Fact, Atoms]], Atoms, Atoms]] = [({}, *start)]
        found = {frozenset[Fact](): Choice.of((), *start)}
        for _ in range(DEPTH):
            grown = []
            for chosen, *sides in beam:
                for longer in self._longer(chosen, *sides):
                    facts = tuple(dict.fromkeys(fact for fact, _ in longer.values()))
                    ours, theirs = (_expanded(side, longer) for side in sides)
                    if frozenset(facts) not in found or len(facts) < len(longer):
                        found[frozenset(facts)] = Choice.of(facts, ours, theirs)
                        grown.append((longer, ours, theirs))
            beam = sorted(grown, key=lambda state: len(state[1].keys() ^ state[2].keys()))[:WIDTH]
        return sorted(found.values(), key=lambda choice: (choice.unshared, len(choice.facts)))

    def _longer(
        self, chosen: dict[str, tuple[Fact, Atoms]], left: Atoms, right: Atoms
    ) -> Iterator[dict[str, tuple[Fact, Atoms]]]:
        for key, atom in {**left, **right}.items():
            for fact, brought in self.offers(key, atom) if key not in chosen else ():
                if key not in brought:
                    yield {**chosen, key: (fact, brought)}


def _expanded(side: Atoms, chosen: Mapping[str, tuple[Fact, Atoms]], seen: frozenset[str] = frozenset()) -> Atoms:
    done: dict[str, Atom] = {}
    for key, atom in side.items():
        done |= _expanded(chosen[key][1], chosen, seen | {key}) if key in chosen and key not in seen else {key: atom}
    return done
