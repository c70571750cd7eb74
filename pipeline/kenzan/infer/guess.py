"""A step under one guess: with earlier equations put in or assumed, and with types for what nobody declared."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Protocol

from kenzan.core.build import INF
from kenzan.core.claim import Claim
from kenzan.core.expr import Derivative, Integral, Node, Reduce
from kenzan.core.quantity import Function
from kenzan.core.walk import descendants, inputs
from kenzan.infer import atoms as a
from kenzan.infer.domains import narrow
from kenzan.infer.facts import Fact, rewritten
from kenzan.infer.guide import Guide
from kenzan.infer.kinds import Kinds
from kenzan.infer.naming import Naming
from kenzan.infer.usage import Calls
from kenzan.notation.context import Context
from kenzan.notation.errors import Misshapen, Unreadable
from kenzan.notation.items import Item, Items, atom, spell
from kenzan.notation.links import Link, Lowered
from kenzan.notation.parser import Parser
from kenzan.notation.relations import relate
from kenzan.notation.scope import Site
from kenzan.notation.tensor import unify

_SIZE_LETTERS = "npkdmvDNMK"
_SIZED = frozenset({"|", "\\mathcal{N}", "\\mathrm{tr}", "\\mathrm{Tr}", "\\mathrm{det}"})
MAX_NAMINGS = 6


class Evidence(Protocol):
    is_call: Calls

    def kinds(self, formulas: list[Items], position: int) -> Kinds: ...


@dataclass(eq=False, kw_only=True)
class Guess(Link):
    evidence: Evidence
    # Put in wherever they apply; put in place of the whole left side; assumed.
    facts: tuple[Fact, ...] = ()
    same_left: Fact | None = None
    premises: tuple[Fact, ...] = ()
    literal: bool = False
    inherits: bool = True
    # A letter of the step for each size that nothing states, or None.
    sizes: tuple[Item | None, ...] = ()
    # The other guesses that the last lowering suggests.
    others: "tuple[Guess, ...]" = ()

    def variants(self) -> Iterator["Guess"]:
        """This guess; and once it has been lowered, the ways in which it could be read differently."""
        yield self
        yield from self.others

    def lower(self, reading: Mapping[Site, int] = {}, sides: tuple[Items, Items] | None = None) -> Lowered:
        used: dict[Fact, None] = dict.fromkeys(filter(None, (self.same_left, *self.premises)))
        left, right = sides or self.sides
        written = [self.same_left.right if self.same_left else left, right]
        written += [side for premise in self.premises for side in (premise.left, premise.right)]
        formulas = [rewritten(items, self.facts, self.evidence.is_call, used) for items in written]
        kinds = replace(self.evidence.kinds(formulas, self.relation.token.start), inherits=self.inherits)
        naming = Naming(kinds, self.literal)
        scope = replace(self.scope, guide=Guide(naming))
        step = _Rewritten(self.left, self.relation, self.right, scope, formulas=formulas, premises=self.premises)
        lowered, unnamed = step.lower(reading), len(naming.symbols.unnamed())
        try:
            lowered = self._settled(step, naming, lowered, reading)
        except Unreadable as error:
            lowered = Lowered(None, error)
        if not sides and not reading:
            self.others = tuple(self._others(naming, lowered, formulas, unnamed))
        zero = any(spell(side).partition("_")[0] in ("0", "\\mathbf{0}") for side in (left, right))
        notes = [f"guessed: {note}" for note in naming.symbols.notes]
        return replace(lowered, rows=(*[fact.text for fact in used], *notes), states_zero=zero)

    def _settled(self, step: Link, naming: Naming, lowered: Lowered, reading: Mapping[Site, int]) -> Lowered:
        """Reads the step again until its shapes are known, and then gives each symbol its final type."""
        symbols = naming.symbols
        for hole, letter in zip(symbols.unnamed(), self.sizes, strict=False):
            if letter and (count := naming.count(Parser(Context(step.scope), ()), (letter,))):
                unify(hole, count)
        for _ in range(2):
            if symbols.unsettled:
                symbols.settle()
                lowered = step.lower(reading)
        if lowered.claim:
            parts = [*descendants(lowered.claim.left), *descendants(lowered.claim.right)]
            if any(isinstance(part, Derivative) and part.by.quantity not in inputs(part.body) for part in parts):
                raise Unreadable("nothing says how what is differentiated depends on its variable")
            if any(map(_sums_the_arbitrary, parts)):
                raise Unreadable("nothing says what is summed or integrated here, or that it converges")
            narrow(lowered.claim, symbols.quantities)
        symbols.describe()
        return lowered

    def _others(self, naming: Naming, lowered: Lowered, formulas: list[Items], unnamed: int) -> Iterator["Guess"]:
        if naming.abstracted:
            yield replace(self, literal=True, closed=False)
        if isinstance(lowered.error, Misshapen):
            yield replace(self, inherits=False, closed=False)
        if lowered.claim and unnamed and any(a.letters(items) & _SIZED for items in formulas):
            written = {*naming.kinds.step.atoms, *naming.kinds.step.sizes}
            letters = [atom(letter, self.relation.token) for letter in _SIZE_LETTERS if letter in written]
            for sizes in islice(filter(any, product([*letters, None], repeat=unnamed)), MAX_NAMINGS):
                yield replace(self, sizes=sizes, closed=False)


@dataclass(eq=False, kw_only=True)
class _Rewritten(Link):
    """`formulas` are the two sides, and then those of each premise."""

    formulas: list[Items]
    premises: tuple[Fact, ...]

    def relate(self, context: Context, sides: tuple[Items, Items] | None = None) -> Claim:
        claim = super().relate(context, (self.formulas[0], self.formulas[1]))
        assumed = []
        for left, right, fact in zip(self.formulas[2::2], self.formulas[3::2], self.premises, strict=True):
            own = replace(context, free={}, orders={}, constants=[], unbounded={})
            assumed.append(replace(relate(own, left, fact.sign, right), text=fact.text))
            context.scope = own.scope
            if assumed[-1].relation not in ("=", "<", "<="):
                raise Unreadable("only an equation or an inequality can be assumed")
        return replace(claim, assumptions=(*claim.assumptions, *assumed))


def _sums_the_arbitrary(part: Node) -> bool:
    if not isinstance(part, Integral | Reduce):
        return False
    ends = part if isinstance(part, Integral) else part.axis
    endless = any(INF in descendants(end) for end in (ends.lo, ends.hi))
    return endless and any(isinstance(quantity.domain, Function) for quantity in inputs(part.body))
