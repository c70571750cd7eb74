"""One step of a document, and the claim that it makes under a reading."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from kenzan.core.claim import Claim
from kenzan.core.expr import Derivative, Entry
from kenzan.core.quantity import Defined, Function, Quantity, Scalars
from kenzan.core.walk import dependencies, descendants, inputs
from kenzan.notation.algebra import is_whole
from kenzan.notation.chains import Relation, Side
from kenzan.notation.context import Context
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Items, to_items
from kenzan.notation.relations import relate
from kenzan.notation.scope import Assumption, Scope, Site, Statement, with_needs
from kenzan.notation.statements import provenance, under_reading
from kenzan.notation.tensor import bounded_work
from kenzan.source import Span


@dataclass(frozen=True)
class Lowered:
    """A step under one reading: its claim, or why it makes none."""

    claim: Claim | None
    error: Unreadable | None = None
    # All declarations, definitions and assumptions behind it, and the ambiguous sites in them and in the step.
    statements: tuple[Statement, ...] = ()
    sites: tuple[Site, ...] = ()
    # Why a failure would not show that the step is wrong.
    doubts: tuple[str, ...] = ()
    # The earlier equations that were put into it.
    rows: tuple[str, ...] = ()
    # One side, as printed, is a plain 0.
    states_zero: bool = False


@dataclass(eq=False)
class Link:
    """`role` is `premise` for the left of an implication, which is assumed if it does not hold by itself."""

    left: Side
    relation: Relation
    right: Side
    scope: Scope
    role: Literal["claim", "premise", "given"] = "claim"
    # For a given step, what kind it is.
    reason: str = ""
    defines: Statement | None = None
    # Why the step could not even be split into its sides, or could not be taken as a definition.
    error: Unreadable | None = None
    # Under `\iff`, the premise that must follow from this step in turn.
    converse: "Link | None" = None
    # The same step with types guessed and earlier rows put in, to try in turn if it cannot be judged as it stands.
    guesses: "Callable[[], Iterable[Link]] | None" = None
    # Both sides of such a guess are made of the same quantities, so an unstated fact is unlikely to explain a failure.
    closed: bool = False

    @property
    def span(self) -> Span:
        own = Span(self.relation.token.start, self.relation.token.end)
        return Span(min(own.start, (self.left.span or own).start), max(own.end, (self.right.span or own).end))

    @cached_property
    def sides(self) -> tuple[Items, Items]:
        """Raises `Unreadable` if brackets do not match."""
        return to_items(self.left.tokens), to_items(self.right.tokens)

    def lower(self, reading: Mapping[Site, int] = {}, sides: tuple[Items, Items] | None = None) -> Lowered:
        """`sides` stand in for the printed ones, to try an edit."""
        context = Context(self.scope)
        context.doubts += filter(None, (self.scope.doubt, self.left.doubt, self.right.doubt, self.relation.doubt))
        claim, error = None, self.error
        try:
            if error is None:
                context.scope = under_reading(self.scope, reading)
                with bounded_work():
                    claim = _assuming(context, self.relate(context, sides))
                _check_derivatives(claim)
        except Unreadable as fault:
            claim, error = None, fault
        statements = with_needs(context.used)
        sites = dict.fromkeys([*context.sites, *[site for statement in statements for site in statement.sites]])
        doubts = dict.fromkeys([*context.doubts, *[doubt for statement in statements for doubt in statement.doubts]])
        if claim is None and any(_relates_sizes(fact) for fact in self.scope.assumptions):
            doubts["an assumption may make these sizes equal"] = None
        return Lowered(claim, error, tuple(statements), tuple(sites), tuple(doubts))

    def relate(self, context: Context, sides: tuple[Items, Items] | None = None) -> Claim:
        left, right = sides or self.sides
        conditions = []
        for tokens in self.relation.conditions:
            try:
                conditions.append(to_items(tokens))
            except Unreadable:
                context.doubts.append("its condition could not be read")
        return relate(context, left, self.relation.token.text, right, conditions)


def is_exact(link: Link, claim: Claim) -> bool:
    """Whether the claim of this step is one that may be assumed."""
    return claim.relation in ("=", "!=", "<", "<=") and link.relation.token.text != "\\approx"


def assume(scope: Scope, links: Iterable[Link], text: str, solving: bool = False, guessed: bool = False) -> Scope:
    """The scope in which these steps are taken to hold."""
    links = list(links)
    shared, claims = Context(scope), []
    for link in links:
        context = replace(shared, free={}, orders={}, constants=[], unbounded={})
        claim = link.relate(context)
        if not is_exact(link, claim):
            raise Unreadable("only an equation or an inequality can be assumed", link.span)
        claims += [replace(part, assumptions=(), text=text) for part in (claim, *claim.assumptions)]
    origin = provenance(
        shared, text, links[0].span, lambda later: assume(later, links, text, solving, guessed), guessed
    )
    fact = Assumption(name=text, claims=tuple(claims), solving=solving, **origin)
    return replace(scope, assumptions=(*scope.assumptions, fact))


def _sources(claims: Iterable[Claim]) -> set[Quantity]:
    return {quantity for claim in claims for part in claim.expressions() for quantity in inputs(part)}


def _data(quantities: Iterable[Quantity]) -> set[Quantity]:
    """Without the sizes, which nearly everything shares."""
    return {quantity for quantity in quantities if quantity.domain != Scalars("size")}


def _relates_sizes(fact: Assumption) -> bool:
    return any(claim.relation == "=" and all(is_whole(Entry(q)) for q in _sources([claim])) for claim in fact.claims)


def _assuming(context: Context, claim: Claim) -> Claim:
    """Adds the assumptions that bear on the claim, directly or through each other."""
    waiting = {fact: _sources(fact.claims) for fact in context.scope.assumptions}
    reached = _sources([claim, *claim.assumptions]) if waiting else set()
    while bearing := [fact for fact, own in waiting.items() if reached & (_data(own) or own) or not own]:
        for fact in bearing:
            reached |= waiting.pop(fact)
            context.use(fact)
    facts = [part for fact in context.scope.assumptions if fact not in waiting for part in fact.claims]
    return replace(claim, assumptions=(*facts, *claim.assumptions))


def _check_derivatives(claim: Claim) -> None:
    """Refuses a derivative whose nudge never arrives although the two quantities are linked."""
    definitions = [q.domain.body for q in dependencies(claim.expressions()) if isinstance(q.domain, Defined)]
    for node in (node for tree in (claim.left, claim.right, *definitions) for node in descendants(tree)):
        if not isinstance(node, Derivative) or (by := node.by.quantity) in inputs(node.body):
            continue
        body = {quantity for quantity in _data(inputs(node.body)) if not isinstance(quantity.domain, Function)}
        equations = (_sources([fact]) for fact in claim.assumptions if fact.relation == "=")
        if body & inputs(node.by) or any(by in linked and body & linked for linked in equations):
            raise Unreadable(
                f"what is differentiated is not defined from `{by.name}`, although the two are linked",
                None,
                f"declare `{by.name}`, and define the other quantity from it",
            )
