"""All that a document offers to its steps, and the guesses to try for each."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from kenzan.infer import atoms as a
from kenzan.infer import conventions
from kenzan.infer.atoms import Atom, IsCall
from kenzan.infer.facts import Fact, atoms_of, head_of
from kenzan.infer.guess import Guess
from kenzan.infer.kinds import Kinds
from kenzan.infer.rows import EQUALS, Row, cited_in, read_rows, sides_of
from kenzan.infer.search import Search
from kenzan.infer.stated import Stated
from kenzan.infer.usage import Calls, Usage
from kenzan.notation import Plan
from kenzan.notation import spellings as s
from kenzan.notation.chains import read_display
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Items, atom, spell, to_items
from kenzan.notation.links import Link
from kenzan.notation.scope import Scope
from kenzan.read.passages import Formula, Given, Passage
from kenzan.source import Source
from kenzan.tex.macros import Macro

# How many of the latest equations on one letter a step looks at, and how many sets of them it tries.
RECALLED = 12
TRIED = 3
# How many quantities a step and the equation that it follows from need not share.
LOOSE = 3


class Inference:
    def __init__(self, source: Source, passages: Iterable[Passage], macros: Mapping[str, Macro], plan: Plan) -> None:
        passages = list(passages)
        self.source, self.plan = source, plan
        self.declares = any(isinstance(passage, Given) for passage in passages)
        reading = read_rows(source, passages, macros, plan)
        self.rows = reading.rows
        self.row_of = {link: at for at, row in enumerate(self.rows) for link in row.links}
        formulas = [*reading.inline, *_displayed(passages, macros)]
        self.is_call: IsCall = Calls(items for items, _ in formulas)
        self.usage = Usage((items for items, _ in formulas), self.is_call)
        self.stated = Stated()
        self.stated.prose(reading.prose, reading.inline)
        for items, position in formulas:
            self.stated.formula(items, position)
        # By the letter of their head, or by their whole left side; each with its row, and the last side that it needs.
        self.facts: dict[str, list[tuple[int, int, Fact]]] = defaultdict(list)
        for at, row in enumerate(self.rows):
            for last, fact in self._facts(row) if not row.asserted else ():
                self.facts[fact.head.item.text if fact.head else spell(fact.left)].append((at, last, fact))
                if fact.head and not fact.head.group:
                    self.usage.follows[fact.head.name] |= {Atom(item).name for item in a.symbols_in(fact.right)}

    def kinds(self, formulas: list[Items], position: int) -> Kinds:
        return Kinds(Usage(formulas, self.is_call), self.usage, self.stated, position)

    def _fact(self, row: Row, left: Items, right: Items, sign: str = "=") -> Fact:
        text = f"{spell(left)} {sign} {spell(right)}"
        line = self.source.position(row.position)[0]
        return Fact(left, right, f"line {line}: {text}", head_of(left, self.is_call), sign=sign)

    def _facts(self, row: Row) -> Iterator[tuple[int, Fact]]:
        sides, end = row.sides, len(row.sides) - 1
        for last in dict.fromkeys((1, end) if sides else ()):
            yield last, self._fact(row, sides[0], sides[last])
            first = sides[0][0]
            if first.text in (s.word("ln"), s.word("log")) and first.plain and head_of(sides[0][1:], self.is_call):
                power = (first._replace(text=s.word("exp")), first._replace(text="(", args=(sides[last],)))
                yield (
                    last,
                    replace(
                        self._fact(row, sides[0], sides[last]), right=power, head=head_of(sides[0][1:], self.is_call)
                    ),
                )
        for at in range(1, end + 1):
            if head_of(sides[at], self.is_call):
                yield min(at + 1, end), self._fact(row, sides[at], sides[at + 1] if at < end else sides[at - 1])

    def _usable(self, key: str, link: Link, cited: set[int]) -> list[Fact]:
        """The cited facts first, then the nearest. Of later ones, only those that explain this display."""
        here = self.row_of[link]
        row, entries = self.rows[here], self.facts.get(key, [])
        own = {spell(side) for side in link.sides}
        middle = bisect_left(entries, here + 1, key=lambda entry: entry[0])
        earlier = [
            e
            for e in reversed(entries[max(0, middle - RECALLED) : middle])
            if e[0] < here or e[1] <= row.links.index(link)
        ]
        later = [e for e in entries[middle : middle + RECALLED] if self._explains(e[0], here)]
        named = [e for e in entries[:middle] if e[0] in cited and e[0] < here] if cited else []
        facts = dict.fromkeys(fact for _, _, fact in (*named, *later, *earlier))
        return [fact for fact in facts if {spell(fact.left), spell(fact.right)} != own]

    def _explains(self, later: int, here: int) -> bool:
        between = self.rows[here : later + 1]
        displays = {row.display for row in between}
        return self.rows[later].explains and len(displays) <= 2

    def _cited(self, link: Link) -> list[int]:
        token, row = link.relation.token, self.rows[self.row_of[link]]
        labels = cited_in(self.source.text[token.start : token.end]) + row.cited
        cited = [self.row_of.get(one) for label in labels for one in self.plan.tagged.get(label, ())]
        return [at for at in dict.fromkeys(cited) if at is not None and at < self.row_of[link]]

    def _conventional(self, target: Atom) -> list[Fact]:
        text = target.item.text
        if text.startswith("\\bar{") and not target.item.sub:
            name = text[5:-1]
            indices = [one.item.sub for one in self.usage.atoms.values() if one.item.text == name]
            for index in map(spell, indices):
                if index in self.usage.ranges and spell(self.usage.ranges[index][0]) == "1":
                    return [conventions.average(name, index, spell(self.usage.ranges[index][1]))]
        return [fact for fact in conventions.standard() if fact.left[0].text == text]

    def guesses(self, link: Link) -> Iterator[Guess]:
        left, right = sides_of(link)
        sign = link.relation.token.text
        # A bound on one symbol is a condition, which our own guess of its type would only repeat.
        if not (left and right) or sign == "\\ne" or (sign in s.COMPARISONS - EQUALS and len(left + right) == 2):
            return
        cited = self._cited(link)
        scope = link.scope if self.declares else Scope()
        plain = Guess(link.left, link.relation, link.right, self._varying(link, scope), evidence=self)

        def facts_on(target: Atom) -> list[Fact]:
            return [*self._usable(target.item.text, link, set(cited)), *self._conventional(target)]

        search = Search(facts_on, self.is_call)
        choices = search.choices(left, right)
        near = [choice for choice in choices if choice.unshared <= choices[0].unshared + LOOSE]
        fullest = max(near, key=lambda choice: (-choice.unshared, len(choice.facts)))
        # A name that is set to a number is a case, and another case may have set it to another.
        case = any(spell(side).replace(".", "").lstrip("-").isdigit() for side in (left, right))
        for choice in dict.fromkeys([*near[:TRIED], fullest, *[choice for choice in choices if not choice.facts]]):
            yield from replace(
                plain, facts=choice.facts, closed=not (choice.unshared or (case and choice.facts))
            ).variants()
        if not head_of(left, self.is_call):
            for fact in self._usable(spell(left), link, set(cited))[:1]:
                for choice in search.choices(fact.right, right)[:2]:
                    yield replace(plain, same_left=fact, facts=choice.facts, closed=not choice.unshared)
        for premises, rearranged in self._premises(link, cited) if link.scope.guessing else ():
            yield from self._following(replace(plain, premises=premises, closed=not case), facts_on, rearranged)

    def _following(self, guess: Guess, facts_on: Callable[[Atom], list[Fact]], rearranged: bool) -> Iterator[Guess]:
        """A row that only rearranges another brings in nothing new."""
        comma, named = atom(",", guess.relation.token), {fact.text for fact in guess.premises}
        given = tuple(item for fact in guess.premises for item in (*fact.left, comma, *fact.right, comma))
        search = Search(lambda target: [fact for fact in facts_on(target) if fact.text not in named], self.is_call)
        choices = search.choices((*guess.sides[0], comma, *guess.sides[1]), given)
        for choice in [one for one in choices if one.unshared <= LOOSE and not (rearranged and one.only_left)][:2]:
            yield replace(guess, facts=choice.facts, closed=guess.closed and not choice.unshared)

    def _premises(self, link: Link, cited: list[int]) -> Iterator[tuple[tuple[Fact, ...], bool]]:
        """The relation above, and then the cited ones; each with whether it is the one above, and not cited."""
        here = self.row_of[link]
        above = next((at for at in range(here - 1, max(-1, here - 9), -1) if self.rows[at].links), None)
        opens = self.rows[here].links[0] is link
        own = {spell(side) for side in link.sides}
        for chosen in dict.fromkeys([(above,) * opens, tuple(cited[:3])]):
            rows = [self.rows[at] for at in chosen if at is not None]
            facts = [self._premise(row) for row in rows if row.links and not row.asserted]
            equal = link.relation.token.text in EQUALS
            facts = [fact for fact in facts if fact.sign == "=" or (fact.sign in s.COMPARISONS and not equal)]
            if facts := [fact for fact in facts if {spell(fact.left), spell(fact.right)} != own]:
                yield tuple(facts), chosen != tuple(cited[:3])

    def _premise(self, row: Row) -> Fact:
        if row.sides:
            return self._fact(row, row.sides[0], row.sides[-1])
        return self._fact(row, *sides_of(row.links[0]), row.links[0].relation.token.text)

    def _varying(self, link: Link, scope: Scope) -> Scope:
        """`p(x \\mid y) \\propto …` is meant in `x`."""
        here = self.row_of[link]
        chain = [row for row in self.rows[max(0, here - 20) : here + 1] if row.display == self.rows[here].display]
        for one in a.atoms_in(sides_of(chain[0].links[0])[0] if chain[0].links else (), self.is_call):
            if one.group and not scope.vary:
                parts, marks = a.parted(one.group)
                count = next((at + 1 for at, mark in enumerate(marks) if mark != ","), len(parts))
                return replace(scope, vary=tuple(part for part in parts[:count] if a.is_lone(part)))
        return scope

    def definitions(self) -> Iterator[Link]:
        """The links that say what a name means, before any display has used it."""
        seen: set[str] = set()
        shown: set[str] = set()
        for row in self.rows:
            if not row.links or not row.sides:
                continue
            head = head_of(row.sides[0], self.is_call)
            key = next(iter(atoms_of(row.sides[0], self.is_call)), "")
            new = key not in seen and (row.explains or key not in shown) and not (row.asserted or row.concludes)
            if head and new and _is_definable(head, atoms_of(row.sides[1], self.is_call).values()):
                yield row.links[0]
            if not row.asserted:
                seen.update([key] if head else [])
                shown.update(key for side in row.sides for key in atoms_of(side, self.is_call))


def _is_definable(head: Atom, right: Iterable[Atom]) -> bool:
    """An equation between a name and itself, as between one probability and others, says what follows."""
    if head.item.args or head.item.primes or any(one.name == head.name for one in right):
        return False
    if head.group and (a.is_moment(*head) or (head.item.text in CONSTRUCTS and head.item.text != "E")):
        return False
    if head.group is None:
        return spell(head.exponent) in ("", "2", "-1")
    parts, marks = a.parted(head.group)
    return all(map(a.is_lone, parts)) and not s.RELATIONS.intersection(marks) and not head.exponent


def _displayed(passages: list[Passage], macros: Mapping[str, Macro]) -> Iterator[tuple[Items, int]]:
    """Each chain as one formula, with its relations."""
    for passage in passages:
        if isinstance(passage, Formula) and passage.display:
            for chain in read_display(passage.text, passage.span.start, macros).chains:
                tokens = list(chain.sides[0].tokens)
                for relation, side in zip(chain.relations, chain.sides[1:], strict=True):
                    tokens += [relation.token, *side.tokens]
                try:
                    yield to_items(tokens), passage.span.start
                except (Unreadable, RecursionError):
                    continue
