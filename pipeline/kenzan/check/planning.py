"""A document's plan, as it stands or with part of a formula replaced."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from kenzan.check.report import Splice
from kenzan.infer import add_guesses
from kenzan.notation.links import Link
from kenzan.notation.plan import Plan, make_plan
from kenzan.notation.quotes import Quotes
from kenzan.read import Document, Manual, read_document
from kenzan.read.passages import Formula, Passage
from kenzan.source import Source, Span, load
from kenzan.tex.macros import Macro

Derivation = list[list[Link]]


@dataclass
class Planned:
    """A document, the equations that it may quote, and the steps that are read from the two."""

    document: Document
    quoted: Quotes

    @cached_property
    def plan(self) -> Plan:
        text = self.document.source, self.document.passages, self.document.macros
        return add_guesses(make_plan(*text, self.quoted), *text)

    @cached_property
    def derivations(self) -> list[Derivation]:
        """The chains, those together that share a side: a slip in it breaks a link of each."""
        found: list[Derivation] = []
        for chain in self.plan.chains:
            if found and chain[0].left is found[-1][-1][-1].right:
                found[-1].append(chain)
            else:
                found.append([chain])
        return found

    @cached_property
    def formulas(self) -> list[Formula]:
        return [passage for passage in self.document.passages if isinstance(passage, Formula)]

    @cached_property
    def text(self) -> str:
        """The source as the formulas were read from it: without the prefixes of the quotes that they stand in."""
        text, pieces, at = self.document.source.text, [], 0
        for formula in self.formulas:
            pieces += [text[at : formula.span.start], formula.text]
            at = formula.span.end
        return "".join([*pieces, text[at:]])

    def formula_at(self, offset: int) -> Formula:
        return self.formulas[bisect_right(self.formulas, offset, key=lambda formula: formula.span.start) - 1]

    def patched(self, splice: Splice) -> "Planned":
        """The same with a stretch of one formula replaced. No line changes its number."""
        source, (start, end) = self.document.source, splice.span
        text = splice.text + "\n" * (source.text.count("\n", start, end) - splice.text.count("\n"))
        passages = tuple(_spliced(self.document.passages, splice.span, text))
        source = replace(source, text=source.text[:start] + text + source.text[end:])
        return Planned(replace(self.document, source=source, passages=passages), self.quoted)


def _spliced(passages: tuple[Passage, ...], span: Span, text: str) -> Iterator[Passage]:
    growth = len(text) - (span.end - span.start)
    for passage in passages:
        start, end = passage.span
        if isinstance(passage, Formula) and start <= span.start <= span.end <= end:
            patched = passage.text[: span.start - start] + text + passage.text[span.end - start :]
            yield replace(passage, text=patched, span=Span(start, end + growth))
        else:
            yield replace(passage, span=Span(start + growth, end + growth)) if start >= span.end else passage


def quotes_of(manual: Manual) -> Quotes:
    """The manual's quoted equations. The last are kept, since a preview asks for them after each edit."""
    if manual.equations is None:
        return {}
    return _quotes(load(manual.equations), tuple(manual.macros.items()), manual.languages)


@lru_cache(maxsize=1)
def _quotes(source: Source, macros: tuple[tuple[str, Macro], ...], languages: tuple[str, ...]) -> Quotes:
    return Planned(read_document(source, dict(macros), languages), {}).plan.tagged
