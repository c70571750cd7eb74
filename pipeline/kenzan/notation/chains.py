"""A display to chains: sides joined by relations, with their conditions. Remarks and numbering are left behind."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kenzan.notation import spellings as s
from kenzan.notation.errors import Unreadable
from kenzan.notation.layout import depths_of, visible_rows
from kenzan.source import Span
from kenzan.tex.macros import Macro, MacroError, expand
from kenzan.tex.tokens import Token, tokenize

_NUMBERING = re.compile(
    r"(\\dots)*([(\[](\w?[\d.]+\w?|[A-Z*]|[ivx]+|\\dagger|\\(mathrm|text)\{[^{}]*\}[\d.]*)[)\]]'*)?"
)
_OPERATORS = s.SIGNS | s.PRODUCTS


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


class _Segment(NamedTuple):
    """What stands between two gaps of a row, and the gaps before it: commas, wide spaces and prose."""

    gaps: list[str]
    tokens: list[Token]
    opens_row: bool
    # It has no `&` before it, so it begins in the first column.
    flush: bool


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
    return Display([chain for chain in builder.chains if chain.relations], tags)


def _without_reason(row: list[Token]) -> list[Token]:
    at = next((at for at, token in enumerate(row) if token.text == "\\because"), None)
    return row if at is None else row[: at - (at > 0 and row[at - 1].text in s.BRACKETS)]


def _segments(row: list[Token], depths: list[int]) -> Iterator[_Segment]:
    segment = _Segment([], [], True, row[0].text != "&")
    for at, (token, depth) in enumerate(zip(row, depths, strict=False)):
        text = token.text
        decimal = text == "." and at + 1 < len(row) and row[at + 1].text.isdigit()
        gap = text in s.PUNCTUATION or text in ("\\quad", "\\forall", "\\therefore", ":") or s.prose(text) is not None
        if depth or decimal or not (gap or text in s.IMPLICATIONS):
            # A second column of equations begins at an `&` that stands between two operands.
            between = text == "&" and not depth and 0 < at < len(row) - 1 and _has_relation(segment.tokens)
            if between and not {row[at - 1].text, row[at + 1].text} & (s.RELATIONS | _OPERATORS):
                yield segment
                segment = _Segment(["\\quad"], [], False, False)
            elif text != "&" or (depth and _in_environment(segment.tokens)):
                segment.tokens.append(token)
            continue
        if segment.tokens:
            yield segment
            segment = _Segment([], [], False, False)
        segment.gaps.append(text)
    yield segment


def _in_environment(tokens: list[Token]) -> bool:
    return sum(token.text.startswith("\\begin{") - (token.text == "\\end") for token in tokens) > 0


def _outer(tokens: list[Token], depth: int = 0) -> list[str]:
    return [token.text for token, level in zip(tokens, depths_of(tokens, depth), strict=False) if not level]


def _has_relation(tokens: list[Token]) -> bool:
    return any(text in s.RELATIONS for text in _outer(tokens))


def _bracketed(tokens: list[Token]) -> bool:
    """Whether one pair of brackets holds all the rest."""
    inside = depths_of(tokens[1:-1], 1)
    return len(tokens) > 2 and tokens[0].text in ("(", "[") and tokens[-1].text in (")", "]") and _never_closed(inside)


def _never_closed(depths: list[int]) -> bool:
    return 0 not in depths and depths[-1] == 1


def _trailing_condition(tokens: list[Token]) -> int | None:
    """Where a final `(j \\ne k)` starts. `P(X \\le x)` is no condition."""
    depths = depths_of(tokens)
    if len(tokens) < 6 or tokens[-1].text != ")" or depths[-1]:
        return None
    start = max((at for at, token in enumerate(tokens) if token.text == "(" and depths[at] == 1), default=0)
    before = tokens[start - 1].text
    function = before in ("P", "p", "I", "1", "\\mathbf{1}") or before.startswith(("\\mathrm{", "\\mathbb{"))
    inside = _outer(tokens[start + 1 : -1])
    compares = any(text in s.COMPARISONS or text in ("\\ll", "\\gg") for text in inside) and "\\mid" not in inside
    free = start > 0 and before not in s.RELATIONS and before not in _OPERATORS
    return start if compares and free and not function and "|" not in inside else None


class _Builder:
    def __init__(self) -> None:
        self.chains = [Chain()]
        # Brackets left open by the row before.
        self.depth = 0
        # The chain has been ended by punctuation or prose; only a relation or an operator can take it up again.
        self.ended = False
        self.touched: list[Relation] = []

    @property
    def chain(self) -> Chain:
        return self.chains[-1]

    def row(self, row: list[Token], mark: str | None) -> None:
        row = _without_reason(row)
        first = next((token.text for token in row if token.text not in ("&", "\\quad")), None)
        if first is None:
            return
        self.depth *= first not in s.RELATIONS
        self.touched = []
        segments = list(_segments(row, depths_of(row, self.depth)))
        at = 0
        while at < len(segments):
            at += self.segment(segments[at], segments[at + 1 :])
        for relation in self.touched:
            relation.mark = mark if mark is not None else relation.mark

    def segment(self, segment: _Segment, rest: list[_Segment]) -> int:
        """Place one segment, and say how many were used."""
        gaps, tokens = segment.gaps, segment.tokens
        words = [word for gap in gaps for word in (s.prose(gap) or "").lower().replace(",", " ").split()]
        implied = next((gap for gap in gaps if gap in s.IMPLICATIONS), "")
        trailing = bool(self.chain.relations) and not implied and not (segment.opens_row and not words)
        conditional = trailing and ("\\forall" in gaps or any(word in s.CONDITION_WORDS for word in words))
        self.ended |= any(gap != "\\quad" for gap in gaps)
        if implied:
            self.chains.append(Chain(implied=implied))
        if not tokens:
            if conditional:
                self.doubt(f"it is stated under a condition in words: {' '.join(words)}")
            return 1
        if segment.opens_row and rest and rest[0].gaps[:1] == [":"] and not self.depth and not _has_relation(tokens):
            self.chains.append(Chain())  # A label, as in `H_0: \mu = 0`.
            return 1
        last = self.chain.sides[-1].tokens
        if self.depth or tokens[0].text in s.RELATIONS or not last or last[-1].text in _OPERATORS:
            self.extend(tokens)
        elif trailing and _NUMBERING.fullmatch("".join(token.text for token in tokens)):
            pass
        elif trailing and (used := self.condition(segment, rest, conditional)):
            return used
        elif tokens[0].text in _OPERATORS and not words and not self.opens_equation(segment):
            self.extend(tokens)
        elif _has_relation(tokens) or (self.ended and segment.opens_row) or (not self.chain.relations and self.ended):
            self.chains.append(Chain(clause=any(word in s.CLAUSE_WORDS for word in words)))
            if "," in gaps and not self.chains[-2].relations and not segment.opens_row:
                self.chain.sides[-1].doubt = "its left side is the last of a list"
            self.extend(tokens)
        elif self.ended or (trailing and _bracketed(tokens)):
            self.doubt("more follows it on the row that could not be read as a condition")
        else:
            self.chain.sides[-1].doubt = "a row or a gap with no operator was read as a product"
            self.extend(tokens)
        return 1

    def opens_equation(self, segment: _Segment) -> bool:
        """A row such as `-a &= b` is a new equation, although it opens with an operator."""
        starts = segment.flush if segment.opens_row else bool(self.chain.relations)
        return segment.tokens[0].text == "-" and starts and _has_relation(segment.tokens)

    def condition(self, segment: _Segment, rest: list[_Segment], announced: bool) -> int:
        tokens = segment.tokens
        if len(rest) > 1 and "," in rest[0].gaps and _has_relation(tokens):
            dots = next((at for at, later in enumerate(rest[:3]) if later.tokens[:1] and _is_dots(later.tokens)), None)
            if dots is not None and dots + 1 < len(rest):
                self.restrict([*tokens, tokens[-1]._replace(text="\\dots"), *rest[dots + 1].tokens])
                return dots + 3
        if _bracketed(tokens) and _has_relation(tokens[1:-1]):
            self.restrict(tokens[1:-1])
            return 1
        outer = _outer(tokens)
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
        start = None if self.depth else _trailing_condition(tokens)
        body = tokens[:start]
        depths = depths_of(body, self.depth)
        if tokens[0].text not in s.RELATIONS:
            self.touched += self.chain.relations[-1:]
        for token, depth in zip(body, depths, strict=False):
            if not depth and token.text in s.RELATIONS:
                self.chain.relations.append(Relation(token))
                self.chain.sides.append(Side())
                self.touched.append(self.chain.relations[-1])
            else:
                self.append(token)
        self.depth, self.ended = depths[-1], False
        if start is not None:
            self.restrict(tokens[start + 1 : -1])

    def append(self, token: Token) -> None:
        """An operator that ends one row and is repeated on the next counts once."""
        tokens = self.chain.sides[-1].tokens
        if not (tokens and token.text == tokens[-1].text and token.text in ("+", "\\times", "\\cdot")):
            tokens.append(token)


def _is_dots(tokens: list[Token]) -> bool:
    return len(tokens) == 1 and tokens[0].text == "\\dots"
