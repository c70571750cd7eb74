"""A display to chains: sides joined by relations, with their conditions. Remarks and numbering are left behind."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kenzan.notation import spellings as s
from kenzan.notation.errors import Unreadable
from kenzan.notation.layout import depths_of, visible_rows
from kenzan.notation.segments import (
    OPERATORS,
    Segment,
    ends_in_words,
    has_relation,
    hedge_of,
    is_enclosed,
    outermost,
    segments_of,
    trailing_condition,
    without_reason,
)
from kenzan.source import Span
from kenzan.tex.macros import Macro, MacroError, expand
from kenzan.tex.tokens import Token, tokenize

_NUMBERING = re.compile(
    r"(\\dots)*([(\[](\w?[\d.]+\w?|[A-Z*]|[ivx]+|\\dagger|\\(mathrm|text)\{[^{}]*\}[\d.]*)[)\]]'*)?"
)
_MODULUS = re.compile(r"\b[pb]?mod(ulo)?\b")


@dataclass
class Side:
    tokens: list[Token] = field(default_factory=list)
    # Why we are not sure that these tokens belong together.
    doubt: str = ""

    @property
    def span(self) -> Span | None:
        return Span(self.tokens[0].start, max(token.end for token in self.tokens)) if self.tokens else None


@dataclass
class Relation:
    token: Token
    # The author's reason, if the row ends in `% unchecked: …`.
    mark: str | None = None
    conditions: list[list[Token]] = field(default_factory=list)
    doubt: str = ""


@dataclass
class Chain:
    sides: list[Side] = field(default_factory=lambda: [Side()])
    relations: list[Relation] = field(default_factory=list)
    # `\Rightarrow` or `\iff`, if one leads to this chain from the one before.
    implied: str = ""
    # It follows a "where", so the chain before it may need it.
    clause: bool = False


class Display(NamedTuple):
    chains: list[Chain]
    tags: list[str]
    error: Unreadable | None = None


def read_display(tex: str, offset: int = 0, macros: Mapping[str, Macro] | None = None) -> Display:
    builder = _Builder()
    tags: list[str] = []
    try:
        for row in visible_rows(expand(tokenize(tex, offset), macros or {}), tags):
            builder.row(row.tokens, row.mark)
    except (MacroError, RecursionError) as error:
        message = str(error) if isinstance(error, MacroError) else "the formula is nested too deeply"
        return Display([], tags, Unreadable(message, Span(offset, offset + len(tex))))
    except Unreadable as error:
        return Display([], tags, error)
    for relation in (relation for chain in builder.chains for relation in chain.relations):
        if relation.token.text in builder.congruences:
            relation.doubt = "it may be a congruence"
    return Display([chain for chain in builder.chains if chain.relations], tags)


class _Builder:
    def __init__(self) -> None:
        self.chains = [Chain()]
        # Brackets left open by the row before.
        self.depth = 0
        # The chain has been ended by punctuation or prose; only a relation or an operator can take it up again.
        self.ended = False
        # The relations that the present row has a part in, and why none of them may be refuted.
        self.touched: list[Relation] = []
        self.hedge = ""
        # The signs that a modulus in this display may belong to.
        self.congruences: set[str] = set()

    @property
    def chain(self) -> Chain:
        return self.chains[-1]

    def row(self, row: list[Token], mark: str | None) -> None:
        row = without_reason(row)
        first = next((token.text for token in row if token.text not in ("&", "\\quad")), None)
        if first is None:
            return
        self.depth *= first not in s.RELATIONS
        for modulus in (token.text for token in row if "mod" in token.text and _MODULUS.search(token.text)):
            self.congruences |= {"\\equiv"} if modulus == "\\bmod" else {"\\equiv", "="}
        segments = list(segments_of(row, depths_of(row, self.depth)))
        self.touched, self.hedge = [], hedge_of(segments)
        at = 0
        while at < len(segments):
            at += self.segment(segments[at], segments[at + 1 :])
        for relation in self.touched:
            relation.mark = mark if mark is not None else relation.mark
            relation.doubt = relation.doubt or self.hedge

    def segment(self, segment: Segment, rest: list[Segment]) -> int:
        """Place one segment, and say how many were used."""
        gaps, tokens, words = segment.gaps, segment.tokens, segment.words
        implied = next((gap for gap in gaps if gap in s.IMPLICATIONS), "")
        trailing = bool(self.chain.relations) and not implied and not (segment.opens_row and not words)
        conditional = trailing and ("\\forall" in gaps or any(word in s.CONDITION_WORDS for word in words))
        self.ended |= any(gap != "\\quad" for gap in gaps)
        if implied:
            self.imply(implied, gaps[: gaps.index(implied)])
        if not tokens:
            if conditional:
                self.doubt(f"it is stated under a condition in words: {' '.join(words)}")
            elif ends_in_words(gaps[:1]) and words[0] not in s.PROSE_WORDS and _is_numeral(self.chain.sides[-1].tokens):
                self.doubt("the words after its number may be a unit")
            return 1
        if segment.opens_row and rest and rest[0].gaps[:1] == [":"] and not self.depth and not has_relation(tokens):
            self.chains.append(Chain())  # A label, as in `H_0: \mu = 0`.
            return 1
        last = self.chain.sides[-1].tokens
        if self.depth or tokens[0].text in s.RELATIONS or not last or last[-1].text in OPERATORS:
            self.resume(segment)
        elif trailing and _NUMBERING.fullmatch("".join(token.text for token in tokens)):
            pass
        elif trailing and (used := self.condition(segment, rest, conditional)):
            return used
        elif tokens[0].text in OPERATORS and not words and not self.opens_equation(segment):
            self.extend(tokens)
        elif has_relation(tokens) or (self.ended and segment.opens_row) or (not self.chain.relations and self.ended):
            self.chains.append(Chain(clause=any(word in s.CLAUSE_WORDS for word in words)))
            if "," in gaps and not self.chains[-2].relations and not segment.opens_row:
                self.chain.sides[-1].doubt = "its left side is the last of a list"
            self.extend(tokens)
        elif trailing and gaps == [":"]:
            self.extend([tokens[0]._replace(text=":"), *tokens])  # A ratio, which the parser will refuse.
        elif self.ended or (trailing and is_enclosed(tokens)):
            self.doubt("more follows it on the row that could not be read as a condition")
        else:
            self.chain.sides[-1].doubt = "a row or a gap with no operator was read as a product"
            self.extend(tokens)
        return 1

    def imply(self, sign: str, gaps: list[str]) -> None:
        """What follows from words or from `x \\in A` does not follow from the last step before them."""
        before = self.chain
        stepped = before.implied or any(relation.token.text in s.STEP_RELATIONS for relation in before.relations)
        written = "".join(token.text for side in before.sides for token in side.tokens)
        if not stepped and (not _NUMBERING.fullmatch(written) or ends_in_words(gaps)):
            sign, self.hedge = "", "its premise is no equation or inequality"
        self.chains.append(Chain(implied=sign))

    def resume(self, segment: Segment) -> None:
        """Goes on with the chain. Words that stand where a term is missing are that term."""
        tokens, worded = segment.tokens, ends_in_words(segment.gaps)
        if worded and tokens[0].text in s.RELATIONS:
            self.chain.sides[-1].doubt = "the words before its sign may be part of it"
        elif worded and self.chain.relations and not segment.opens_row:
            tokens = [tokens[0]._replace(text=segment.gaps[-1]), *tokens]
        self.extend(tokens)

    def opens_equation(self, segment: Segment) -> bool:
        """A row such as `-a &= b` is a new equation, although it opens with an operator."""
        starts = segment.flush if segment.opens_row else bool(self.chain.relations)
        return segment.tokens[0].text == "-" and starts and has_relation(segment.tokens)

    def condition(self, segment: Segment, rest: list[Segment], announced: bool) -> int:
        tokens = segment.tokens
        if len(rest) > 1 and "," in rest[0].gaps and has_relation(tokens):
            dots = next((at for at, later in enumerate(rest[:3]) if later.tokens[:1] and _is_dots(later.tokens)), None)
            if dots is not None and dots + 1 < len(rest):
                comma = tokens[-1]._replace(text=",")
                self.restrict([*tokens, *[token for later in rest[: dots + 2] for token in (comma, *later.tokens)]])
                return dots + 3
        if is_enclosed(tokens) and has_relation(tokens[1:-1]):
            self.restrict(tokens[1:-1])
            return 1
        outer = outermost(tokens)
        brief = len(tokens) < 12 and "=" not in outer and any(t in s.COMPARISONS or t == "\\in" for t in outer)
        bounds_a_symbol = len(outer) > 1 and s.is_name(outer[0]) and outer[1] in s.RELATIONS
        after_inequality = self.chain.relations[-1].token.text in s.COMPARISONS - {"="}
        if announced or (brief and (bounds_a_symbol or not after_inequality)):
            self.restrict(tokens)
            return 1
        return 0

    def restrict(self, tokens: list[Token]) -> None:
        self.ended = True
        for relation in self.current():
            relation.conditions.append(tokens)

    def doubt(self, reason: str) -> None:
        for relation in self.current():
            relation.doubt = reason

    def current(self) -> list[Relation]:
        """The relations of this chain that the present row has a part in."""
        own = [relation for relation in self.chain.relations if any(relation is other for other in self.touched)]
        return own or self.chain.relations[-1:]

    def extend(self, tokens: list[Token]) -> None:
        start = None if self.depth else trailing_condition(tokens)
        body = self.without_repeat(tokens[:start])
        depths = depths_of(body, self.depth)
        if tokens[0].text not in s.RELATIONS:
            self.touched += self.chain.relations[-1:]
        for token, depth in zip(body, depths, strict=False):
            if not depth and token.text in s.RELATIONS:
                self.chain.relations.append(Relation(token))
                self.chain.sides.append(Side())
                self.touched.append(self.chain.relations[-1])
            else:
                self.chain.sides[-1].tokens.append(token)
        self.depth, self.ended = depths[-1], False
        if start is not None:
            self.restrict(tokens[start + 1 : -1])

    def without_repeat(self, tokens: list[Token]) -> list[Token]:
        """An operator that ends one row and is repeated on the next counts once."""
        side = self.chain.sides[-1]
        repeated = tokens[0].text if side.tokens and side.tokens[-1].text == tokens[0].text else ""
        if repeated == "-":
            side.doubt = "the minus sign at the break may only have been repeated"
        return tokens[1:] if repeated in ("+", "\\times", "\\cdot") else tokens


def _is_numeral(tokens: list[Token]) -> bool:
    return "".join(token.text for token in tokens).replace(".", "").isdigit()


def _is_dots(tokens: list[Token]) -> bool:
    return len(tokens) == 1 and tokens[0].text == "\\dots"
