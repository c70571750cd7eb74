"""Checking with no declarations: types are guessed, and earlier equations are put in."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from kenzan.notation import Plan
from kenzan.notation import spellings as s
from kenzan.notation.context import Context
from kenzan.notation.links import Link
from kenzan.notation.names import candidates, is_function
from kenzan.read.passages import Passage
from kenzan.source import Source
from kenzan.tex.macros import Macro

if TYPE_CHECKING:
    from kenzan.infer.document import Inference


def add_guesses(plan: Plan, source: Source, passages: Sequence[Passage], macros: Mapping[str, Macro]) -> Plan:
    """Gives each step its guesses. A document that declares all that it uses never works them out."""

    @cache
    def inference() -> "Inference":
        from kenzan.infer.document import Inference

        return Inference(source, passages, macros, plan)

    def guesses(link: Link) -> Iterable[Link]:
        return inference().guesses(link)

    links = [link for chain in plan.chains for link in chain]
    for link in links:
        link.guesses = partial(guesses, link)
        if link.scope.guessing and link.relation.token.text in (s.DEFINE, s.DEFINE_RIGHT, s.SOLVE):
            solved = link.relation.token.text == s.SOLVE
            link.role, link.reason = "given", "an equation to be solved" if solved else "a definition"
    if any(link.scope.guessing for link in links):
        from kenzan.infer.block import block_of
        from kenzan.infer.mentions import first_mentions

        plan.guessed = lambda: block_of(inference())
        for link in first_mentions(inference().recall.rows, inference().is_call):
            if link.scope.guessing and link.role == "claim" and _is_undeclared(link):
                link.role, link.reason = "given", "a definition"
    return plan


def _is_undeclared(link: Link) -> bool:
    name, *call = link.sides[0]
    return not any(is_function(found.symbol) == bool(call) for found in candidates(Context(link.scope), name))
