"""All that a document offers to its steps, and the guesses to try for each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kenzan.infer import atoms as a
from kenzan.infer import conventions
from kenzan.infer.atoms import Atom
from kenzan.infer.facts import Fact, atoms_of, head_of
from kenzan.infer.guess import Guess
from kenzan.infer.kinds import Kinds
from kenzan.infer.recall import RECALLED, Recall, repeats
from kenzan.infer.rows import displayed, read_rows, sides_of
from kenzan.infer.search import Search
from kenzan.infer.stated import Stated
from kenzan.infer.usage import Calls, Usage
from kenzan.notation import Plan
from kenzan.notation import spellings as s
from kenzan.notation.items import Items, atom, spell, walk
from kenzan.notation.links import Link
from kenzan.notation.scope import Scope
from kenzan.read.passages import Given, Passage
from kenzan.source import Source
from kenzan.tex.macros import Macro

# How many sets of earlier equations a step tries, and by how many unshared quantities one may be worse than the best.
TRIED = 3
LOOSE = 3


class Inference:
    def __init__(self, source: Source, passages: Sequence[Passage], macros: Mapping[str, Macro], plan: Plan) -> None:
        self.declares = any(isinstance(passage, Given) for passage in passages)
        reading = read_rows(source, passages, macros, plan)
        formulas = [*reading.inline, *displayed(passages, macros)]
        self.is_call = Calls(items for items, _ in formulas)
        self.usage = Usage((items for items, _ in formulas), self.is_call)
        self.stated = Stated()
        self.stated.prose(reading.prose, reading.inline)
        for items, position in formulas:
            self.stated.formula(items, position)
        self.recall = Recall(source, reading.rows, plan.tagged, self.is_call)
        for fact in self.recall.facts():
            if fact.head and not fact.head.group:
                self.usage.follows[fact.head.name] |= {Atom(item).name for item in a.symbols_in(fact.right)}

    def kinds(self, formulas: list[Items], position: int) -> Kinds:
        return Kinds(Usage(formulas, self.is_call), self.usage, self.stated, position)

    def scope_of(self, link: Link) -> Scope:
        """Without what a displayed `:=` took for granted, where nothing is declared."""
        return link.scope if self.declares else Scope()

    def guesses(self, link: Link) -> Iterator[Guess]:
        """The likeliest first. Under `\\iff`, each has the converse that must hold with it."""
        for guess in self._guesses(link):
            if back := link.converse:
                premise = Fact(*link.sides, "its right side", None, sign=link.relation.token.text)
                facts = tuple(fact for fact in guess.facts if not repeats(back, fact))
                scope = replace(guess.scope, guessing=True)
                guess.converse = Guess(
                    back.left, back.relation, back.right, scope, evidence=self, facts=facts, premises=(premise,)
                )
            yield guess

    def _guesses(self, link: Link) -> Iterator[Guess]:
        left, right = sides_of(link)
        sign = link.relation.token.text
        # A bound on one symbol is a condition, which our own guess of its type would only repeat.
        if not (left and right) or sign == "\\ne" or (sign in s.COMPARISONS - s.EQUALITIES and len(left + right) == 2):
            return
        plain = Guess(link.left, link.relation, link.right, self._varying(link), evidence=self)
        telling = sign in s.EQUALITIES and not self._is_case(left, right)
        # A lone name that stands on both sides is being solved for.
        identity = sign in s.EQUALITIES and not head_of(left, self.is_call)
        search = self._search(link)
        choices = search.choices(left, right)
        near = [choice for choice in choices if choice.unshared <= choices[0].unshared + LOOSE]
        fullest = max(near, key=lambda choice: (-choice.unshared, len(choice.facts)))
        for choice in dict.fromkeys([*near[:TRIED], fullest, *[choice for choice in choices if not choice.facts]]):
            closed = not choice.unshared and (telling if choice.facts else identity)
            yield from replace(plain, facts=choice.facts, closed=closed).variants()
        for fact in [] if head_of(left, self.is_call) else self.recall.usable(spell(left), link)[:1]:
            for choice in search.choices(fact.right, right)[:2]:
                yield replace(plain, same_left=fact, facts=choice.facts, closed=telling and not choice.unshared)
        if link.scope.guessing:
            yield from self._following(link, replace(plain, closed=telling))

    def _search(self, link: Link, without: Sequence[str] = ()) -> Search:
        return Search(
            lambda target: [
                *[fact for fact in self.recall.usable(target.item.text, link) if fact.text not in without],
                *conventions.facts_on(target, self.usage),
            ],
            self.is_call,
        )

    def _following(self, link: Link, plain: Guess) -> Iterator[Guess]:
        """A row that only rearranges the one above brings in nothing new."""
        comma = atom(",", link.relation.token)
        for premises, cited in self.recall.premises(link):
            given = tuple(item for fact in premises for item in (*fact.left, comma, *fact.right, comma))
            search = self._search(link, [fact.text for fact in premises])
            choices = search.choices((*link.sides[0], comma, *link.sides[1]), given)
            for choice in [one for one in choices if one.unshared <= LOOSE and (cited or not one.only_left)][:2]:
                closed = plain.closed and not choice.unshared
                yield replace(plain, premises=premises, facts=choice.facts, closed=closed)

    def _is_case(self, left: Items, right: Items) -> bool:
        """One term that is set to something brief, where another case may have set it to something else."""
        brief = len(list(walk(right))) <= 2 and len(atoms_of(left, self.is_call)) <= 2
        return brief and s.SIGNS.isdisjoint(a.letters(left))

    def _varying(self, link: Link) -> Scope:
        """`p(x \\mid y) \\propto …` is meant in `x`."""
        scope, rows, here = self.scope_of(link), self.recall.rows, self.recall.row_of[link]
        first = next(row for row in rows[max(0, here - RECALLED) : here + 1] if row.display == rows[here].display)
        for one in a.atoms_in(sides_of(first.links[0])[0] if first.links else (), self.is_call):
            if one.group and not scope.vary:
                parts, marks = a.parted(one.group)
                count = next((at + 1 for at, mark in enumerate(marks) if mark != ","), len(parts))
                return replace(scope, vary=tuple(part for part in parts[:count] if a.is_lone(part)))
        return scope
