"""A document's passages to its steps, each with the scope that it stands in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from kenzan.notation import given, quotes
from kenzan.notation import spellings as s
from kenzan.notation.chains import Chain, Relation, Side, read_display
from kenzan.notation.definitions import define, is_new
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Items, extent
from kenzan.notation.links import Link, assume
from kenzan.notation.scope import Scope
from kenzan.notation.statements import state
from kenzan.read.passages import Formula, Given, Passage, Section
from kenzan.source import Diagnostic, Source, Span
from kenzan.tex.macros import Macro
from kenzan.tex.tokens import Token

_FUNCTIONS = frozenset({"e", "\\pi", *[s.word(name[1:]) for name in s.WORD_COMMANDS]})


@dataclass
class Plan:
    # The links of one chain are read alike, so they are judged together.
    chains: list[list[Link]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    # The scope from each offset on.
    scopes: list[tuple[int, Scope]] = field(default_factory=lambda: [(0, Scope())])
    tagged: dict[str, list[Link]] = field(default_factory=dict)
    # The types that were guessed, as the lines of a `given` block.
    guessed: Callable[[], list[str]] = list

    def scope_at(self, offset: int) -> Scope:
        return next(scope for start, scope in reversed(self.scopes) if start <= offset)


def make_plan(
    source: Source, passages: Iterable[Passage], macros: Mapping[str, Macro] = {}, quoted: quotes.Quotes | None = None
) -> Plan:
    return Planner(source, macros, quoted or {}).run(passages)


class Planner:
    def __init__(self, source: Source, macros: Mapping[str, Macro], quoted: quotes.Quotes) -> None:
        self.source = source
        self.macros = macros
        self.quoted = quoted
        self.plan = Plan()
        self.scope = Scope()
        self.inline = False
        # The last steps, which an implication may start from; and the side that a leading `=` goes on from.
        self.previous: list[Link] = []
        self.last: Side | None = None
        self.concluded: set[Link] = set()

    def run(self, passages: Iterable[Passage]) -> Plan:
        passages = list(passages)
        self.scope = Scope(guessing=not any(isinstance(passage, Given) for passage in passages))
        for passage in passages:
            self.passage(passage)
            if self.scope is not self.plan.scopes[-1][1]:
                self.plan.scopes.append((passage.span.end, self.scope))
        return self.plan

    def passage(self, passage: Passage) -> None:
        if isinstance(passage, Given):
            self.block(passage)
        elif isinstance(passage, Formula) and (passage.display or self.inline):
            self.formula(passage)
        elif isinstance(passage, Section):
            self.scope = replace(self.scope, assumptions=tuple(a for a in self.scope.assumptions if not a.solving))

    def block(self, block: Given) -> None:
        self.scope, faults = given.read_block(self.scope, list(given.lines(block.text, block.span.start)), self.line)
        for line, fault in faults:
            inside = fault.span and line.span.start <= fault.span.start <= line.span.end
            span = fault.span if fault.span and inside else line.span
            self.plan.diagnostics.append(self.source.diagnostic("error", fault.code, fault.message, span, *fault.hints))
            number = self.source.position(line.offset)[0]
            self.scope = replace(self.scope, doubt=f"line {number}, in a `given` block, could not be read")

    def line(self, scope: Scope, line: given.Line) -> Scope:
        word, rest = given.keyword(line)
        if word == "use":
            return quotes.use(scope, rest, self.quoted, self.macros)
        self.inline |= word == "check inline"
        return scope if word == "check inline" else given.apply_line(scope, line, self.macros)

    def formula(self, formula: Formula) -> None:
        display = read_display(formula.text, formula.span.start, self.macros)
        if display.error:
            whole = Relation(Token("=", formula.span.start, formula.span.start))
            self.plan.chains.append([Link(Side(), whole, Side(), self.scope, error=display.error)])
        if formula.display and not display.chains:
            self.last = None
        # What follows a "where" is needed by the chain before it.
        made = [self.chain(chain) for chain in sorted(display.chains, key=lambda chain: not chain.clause)]
        made = sorted(filter(None, made), key=lambda links: links[0].relation.token.start)
        self.plan.chains += made
        for at, tag in enumerate(display.tags):
            own = made[at : at + 1] if len(display.tags) == len(made) else made
            self.plan.tagged[tag] = [link for links in own for link in links]

    def chain(self, chain: Chain) -> list[Link]:
        if not chain.sides[0].tokens and self.last and not chain.implied:
            chain.sides[0] = replace(self.last, doubt=chain.sides[0].doubt) if chain.sides[0].doubt else self.last
        links: list[Link] = []
        for left, relation, right in zip(chain.sides, chain.relations, chain.sides[1:], strict=False):
            if relation.token.text in s.STEP_RELATIONS or self.is_asymptotic(relation, right):
                link = Link(left, relation, right, self.scope)
                self.link(link, opens=not links or links[-1].right is not left)
                links.append(link)
        if chain.implied and links and self.previous:
            self.imply(self.previous, links, both_ways=chain.implied == "\\iff")
        if links:
            self.previous, self.last = links, links[-1].right
        return links

    def is_asymptotic(self, relation: Relation, right: Side) -> bool:
        """Under `small` or `large`, a `\\sim` that no distribution follows says that a ratio goes to 1."""
        texts = [token.text for token in right.tokens]
        named = texts[:1] and s.is_name(texts[0]) and texts[0] not in self.scope.symbols and texts[0] not in _FUNCTIONS
        return relation.token.text == "\\sim" and bool(self.scope.limit) and not named

    def link(self, link: Link, opens: bool) -> None:
        """Takes a definition or an equation to be solved into the scope."""
        sign = link.relation.token.text
        first_mention = opens and sign in ("=", "\\equiv") and not self.scope.guessing
        try:
            left, right = link.sides
            if sign == s.SOLVE:
                self.scope = state(self.scope, lambda scope: assume(scope, [link], self.text(link.span), solving=True))
                link.role, link.reason = "given", "an equation to be solved"
            elif sign == s.DEFINE or (first_mention and is_new(self.scope, left)):
                self.define(link, left, right)
            elif sign == s.DEFINE_RIGHT or (
                sign == "\\equiv" and not self.scope.guessing and is_new(self.scope, right)
            ):
                self.define(link, right, left)
        except Unreadable as error:
            link.error = error
            if sign == s.SOLVE:
                self.scope = replace(self.scope, doubt="an equation to be solved could not be read")

    def define(self, link: Link, name: Items, value: Items) -> None:
        before = set(self.scope.statements())
        self.scope = state(self.scope, lambda scope: define(scope, name, value))
        link.role, link.reason = "given", "a definition"
        link.defines = next(
            new for new in self.scope.statements() if new not in before and new.redo and new.span == extent(name)
        )

    def imply(self, premises: list[Link], links: list[Link], both_ways: bool) -> None:
        assumed = [link for link in premises if link.role != "given"]
        for link in links:
            link.scope = self.supposing(link.scope, assumed)
        for link in assumed:
            link.role = link.role if link in self.concluded else "premise"
        self.concluded.update(links)
        if both_ways and assumed:
            links[-1].converse = replace(
                assumed[-1], scope=self.supposing(self.scope, links), role="claim", converse=None
            )

    def supposing(self, scope: Scope, links: list[Link]) -> Scope:
        if not links:
            return scope
        text = self.text(Span(links[0].span.start, links[-1].span.end))
        try:
            return state(scope, lambda scope: assume(scope, links, text))
        except Unreadable as error:
            return replace(scope, doubt=f"its premise could not be assumed: {error.message}")

    def text(self, span: Span) -> str:
        return " ".join(self.source.text[span.start : span.end].replace("&", "").split())
