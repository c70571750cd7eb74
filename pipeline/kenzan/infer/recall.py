"""The earlier equations that a step may rest on."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from kenzan.infer.atoms import IsCall
from kenzan.infer.facts import Fact, head_of
from kenzan.infer.rows import Row, cited_in, sides_of
from kenzan.notation import spellings as s
from kenzan.notation.items import Items, spell
from kenzan.notation.links import Link
from kenzan.source import Source

# How many of the nearest equations on one letter a step looks at, and how far up the row above it may be.
RECALLED = 12
MAX_CITED = 3


class _Entry(NamedTuple):
    """`needs` counts the links of its row that a fact rests on."""

    row: int
    needs: int
    fact: Fact


class Recall:
    def __init__(self, source: Source, rows: list[Row], tagged: Mapping[str, list[Link]], is_call: IsCall) -> None:
        self.source, self.rows, self.tagged, self.is_call = source, rows, tagged, is_call
        self.row_of = {link: at for at, row in enumerate(rows) for link in row.links}
        # By the letter of their head, or else by their whole left side.
        self._entries: dict[str, list[_Entry]] = defaultdict(list)
        for at, row in enumerate(rows):
            for needs, fact in () if row.asserted else self._facts_of(row):
                self._entries[fact.head.item.text if fact.head else spell(fact.left)].append(_Entry(at, needs, fact))

    def facts(self) -> Iterator[Fact]:
        return (entry.fact for entries in self._entries.values() for entry in entries)

    def _fact(self, row: Row, left: Items, right: Items, sign: str = "=") -> Fact:
        text = f"line {self.source.position(row.position)[0]}: {spell(left)} {sign} {spell(right)}"
        return Fact(left, right, text, head_of(left, self.is_call), sign=sign)

    def _facts_of(self, row: Row) -> Iterator[tuple[int, Fact]]:
        """The first side equals the second and the last; and a name further on equals its neighbour."""
        sides, end = row.sides, len(row.sides) - 1
        for last in dict.fromkeys((1, end) if sides else ()):
            fact, first = self._fact(row, sides[0], sides[last]), sides[0][0]
            yield last, fact
            logarithm = first.text in (s.word("ln"), s.word("log")) and first.plain
            if logarithm and (head := head_of(sides[0][1:], self.is_call)):
                power = first._replace(text=s.word("exp")), first._replace(text="(", args=(sides[last],))
                yield last, replace(fact, right=power, head=head)
        for at in range(1, end + 1):
            if head_of(sides[at], self.is_call):
                yield min(at + 1, end), self._fact(row, sides[at], sides[at + 1] if at < end else sides[at - 1])

    def usable(self, key: str, link: Link) -> list[Fact]:
        """The cited facts first, then those that explain this display, then the nearest before it."""
        here, entries, cited = self.row_of[link], self._entries.get(key, []), self._cited(link)
        middle, done = bisect_left(entries, here + 1, key=lambda entry: entry.row), self.rows[here].links.index(link)
        named = [entry for entry in entries[:middle] if entry.row in cited] if cited else []
        later = [entry for entry in entries[middle : middle + RECALLED] if self._explains(entry.row, here)]
        near = [
            entry for entry in entries[max(0, middle - RECALLED) : middle] if entry.row < here or entry.needs <= done
        ]
        facts = dict.fromkeys(entry.fact for entry in (*named, *later, *reversed(near)))
        return [fact for fact in facts if not repeats(link, fact)]

    def _explains(self, later: int, here: int) -> bool:
        near = later - here <= 2 * RECALLED and self.rows[later].explains
        return near and len({row.display for row in self.rows[here : later + 1]}) <= 2

    def _cited(self, link: Link) -> list[int]:
        token, here = link.relation.token, self.row_of[link]
        labels = cited_in(self.source.text[token.start : token.end]) + self.rows[here].cited
        rows = (self.row_of.get(one, here) for label in labels for one in self.tagged.get(label, ()))
        return [at for at in dict.fromkeys(rows) if at < here]

    def premises(self, link: Link) -> Iterator[tuple[tuple[Fact, ...], bool]]:
        """The relation above, and then the cited ones; each with whether it is cited."""
        here, cited = self.row_of[link], self._cited(link)[:MAX_CITED]
        above = [at for at in range(max(0, here - RECALLED), here) if self.rows[at].links][-1:]
        if self.rows[here].links[0] is link and above != cited and (facts := self._assumable(link, above)):
            yield facts, False
        if facts := self._assumable(link, cited):
            yield facts, True

    def _assumable(self, link: Link, rows: list[int]) -> tuple[Fact, ...]:
        facts = [self._whole(self.rows[at]) for at in rows if not self.rows[at].asserted]
        signs = {"="} if link.relation.token.text in s.EQUALITIES else s.COMPARISONS
        return tuple(fact for fact in facts if fact.sign in signs and not repeats(link, fact))

    def _whole(self, row: Row) -> Fact:
        if row.sides:
            return self._fact(row, row.sides[0], row.sides[-1])
        return self._fact(row, *sides_of(row.links[0]), row.links[0].relation.token.text)


def repeats(link: Link, fact: Fact) -> bool:
    return {spell(fact.left), spell(fact.right)} == set(map(spell, link.sides))
