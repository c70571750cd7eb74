"""A row to what stands between its gaps, and what its words and brackets say about that."""

from collections.abc import Iterator
from typing import NamedTuple

from kenzan.notation import spellings as s
from kenzan.notation.layout import depths_of
from kenzan.tex.tokens import Token

OPERATORS = s.SIGNS | s.PRODUCTS
_SUPPOSING = frozenset({"if", "for", "when", "whenever", "provided"})


class Segment(NamedTuple):
    """What stands between two gaps of a row, and the gaps before it: commas, wide spaces and prose."""

    gaps: list[str]
    tokens: list[Token]
    opens_row: bool
    # It has no `&` before it, so it begins in the first column.
    flush: bool

    @property
    def words(self) -> list[str]:
        return [word for gap in self.gaps for word in s.words_of(gap)]


def without_reason(row: list[Token]) -> list[Token]:
    """A `\\because` reaches to the end of its bracket, or else of the row."""
    while (at := next((at for at, token in enumerate(row) if token.text == "\\because"), None)) is not None:
        if not at or row[at - 1].text not in s.BRACKETS:
            return row[:at]
        depths = depths_of(row[at:], 1)
        end = at + depths.index(0) if 0 in depths else len(row)
        row = [*row[: at - 1], row[at]._replace(text="\\quad"), *row[end:]]
    return row


def _in_number(row: list[Token], at: int) -> bool:
    """Whether this mark is the point of `.5`, the comma of `1,000` or the colon of `6 : 3`."""
    mark = row[at]
    if at + 1 == len(row) or not row[at + 1].text.isdigit():
        return False
    joins = mark.text == ":" or (mark.text == "," and mark.end == row[at + 1].start)
    return mark.text == "." or (joins and at > 0 and row[at - 1].text.isdigit())


def segments_of(row: list[Token], depths: list[int]) -> Iterator[Segment]:
    segment = Segment([], [], True, row[0].text != "&")
    for at, (token, depth) in enumerate(zip(row, depths, strict=False)):
        text = token.text
        gap = text in s.PUNCTUATION or text in ("\\quad", "\\forall", "\\therefore", ":") or s.prose(text) is not None
        if depth or not (gap or text in s.IMPLICATIONS) or _in_number(row, at):
            # A second column of equations begins at an `&` that stands between two operands.
            between = text == "&" and not depth and 0 < at < len(row) - 1 and has_relation(segment.tokens)
            if between and not {row[at - 1].text, row[at + 1].text} & (s.RELATIONS | OPERATORS):
                yield segment
                segment = Segment(["\\quad"], [], False, False)
            elif text != "&" or (depth and _in_environment(segment.tokens)):
                segment.tokens.append(token)
            continue
        if segment.tokens:
            yield segment
            segment = Segment([], [], False, False)
        segment.gaps.append(text)
    yield segment


def _in_environment(tokens: list[Token]) -> bool:
    return sum(token.text.startswith("\\begin{") - (token.text == "\\end") for token in tokens) > 0


def outermost(tokens: list[Token], depth: int = 0) -> list[str]:
    return [token.text for token, level in zip(tokens, depths_of(tokens, depth), strict=False) if not level]


def has_relation(tokens: list[Token]) -> bool:
    return any(text in s.RELATIONS for text in outermost(tokens))


def is_enclosed(tokens: list[Token]) -> bool:
    """Whether one pair of brackets holds all the rest."""
    inside = depths_of(tokens[1:-1], 1)
    return len(tokens) > 2 and tokens[0].text in ("(", "[") and tokens[-1].text in (")", "]") and _never_closed(inside)


def _never_closed(depths: list[int]) -> bool:
    return 0 not in depths and depths[-1] == 1


def trailing_condition(tokens: list[Token]) -> int | None:
    """Where a final `(j \\ne k)` starts. `P(X \\le x)` is no condition."""
    depths = depths_of(tokens)
    if len(tokens) < 6 or tokens[-1].text != ")" or depths[-1]:
        return None
    start = max((at for at, token in enumerate(tokens) if token.text == "(" and depths[at] == 1), default=0)
    before = tokens[start - 1].text
    function = before in ("P", "p", "I", "1", "\\mathbf{1}") or before.startswith(("\\mathrm{", "\\mathbb{"))
    inside = outermost(tokens[start + 1 : -1])
    compares = any(text in s.COMPARISONS or text in ("\\ll", "\\gg") for text in inside) and "\\mid" not in inside
    free = start > 0 and before not in s.RELATIONS and before not in OPERATORS
    return start if compares and free and not function and "|" not in inside else None


def ends_in_words(gaps: list[str]) -> bool:
    """In words that may be a term, as `\\text{total cost}` is, and are no remark in brackets."""
    words = s.words_of(gaps[-1]) if gaps else []
    return bool(words) and not words[-1].endswith((")", "]", ":")) and not s.PROSE_WORDS.issuperset(words)


def hedge_of(segments: list[Segment]) -> str:
    """Why the relations of this row may not be meant to hold each by itself."""
    stated = [segment for segment in segments if has_relation(segment.tokens)]
    if len(stated) < 2:
        return ""
    if any(segment.words == ["or"] for segment in stated[1:]):
        return "it is one of several alternatives"
    if "\\forall" in segments[0].gaps or not _SUPPOSING.isdisjoint(segments[0].words[:1]):
        return "its row opens with a condition"
    listed = any("," in one.gaps or one.words == ["and"] for one in stated[1:] if s.IMPLICATIONS.isdisjoint(one.gaps))
    if listed and any(not s.IMPLICATIONS.isdisjoint(segment.gaps) for segment in segments):
        return "a side of its implication is a list"
    return ""
