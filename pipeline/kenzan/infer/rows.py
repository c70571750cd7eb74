"""The equations of a document in order, with what the prose around each says of its standing."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from kenzan.notation import Plan
from kenzan.notation import spellings as s
from kenzan.notation.chains import read_display
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Items, read_items, split, to_items
from kenzan.notation.links import Link
from kenzan.read.passages import Formula, Passage, Prose, Section
from kenzan.source import Source
from kenzan.tex.macros import Macro, MacroError

_CLAIM = re.compile(
    r"\b(Theorem|Lemma|Proposition|Corollary|Claim)\s*[\d.]*\s*[:.*]|\b([Ss]how|[Pp]rove) that|定理|命題"
)
_PROOF = re.compile(r"\b(Proof|Solution|Answer)\b|証明|证明|解答")
_SETUP = re.compile(r"\b(let|assum\w+|suppose|consider|given|if)\b", re.IGNORECASE)
_THEN = re.compile(r"\bthen\b", re.IGNORECASE)
_WHERE = re.compile(
    r"^\W*(where|with|using|in which)\b|\b(where|defined?|denotes?)\b|ここで|ただし|其中", re.IGNORECASE
)
_THEREFORE = re.compile(
    r"\b(thus|therefore|hence|follows|obtain\w*|get|gives?|yields?|becomes?|results?|lead\w*|finally|rewrit\w+|"
    r"simplif\w+|such that|so that|implies)\b|よって|したがって|ゆえに|所以|因此",
    re.IGNORECASE,
)
_CITED = re.compile(r"\\(?:eq)?ref\{([^{}]*)\}|\((\d[\w.]*)\)")
_MARKUP = re.compile(r"\]\([^()]*\)|[\[\]*_]")
MAX_LEAD = 600


@dataclass(eq=False)
class Row:
    """A chain of equal things: displayed, with its `links`, or inline."""

    sides: list[Items]
    position: int
    # Where the display stands that holds it, or that it follows.
    display: int
    links: list[Link] = field(default_factory=list)
    # It is what a theorem asserts, so no step of the proof may rest on it.
    asserted: bool = False
    # It follows a "where", so the display before it may use it.
    explains: bool = False
    # It follows a "thus", so it is a result even if its left side is new.
    concludes: bool = False
    cited: list[str] = field(default_factory=list)


@dataclass
class Reading:
    """A document's rows, its inline formulas with their places, and its prose with ⟦k⟧ for inline formula k."""

    rows: list[Row] = field(default_factory=list)
    inline: list[tuple[Items, int]] = field(default_factory=list)
    prose: str = ""


def cited_in(text: str) -> list[str]:
    return [label or number for label, number in _CITED.findall(text)]


class _Standing:
    """Follows the prose from a theorem's hypotheses, through what it asserts, to its proof."""

    def __init__(self) -> None:
        self.stage = "proof"

    def read(self, text: str) -> None:
        marks = [(found.start(), "claim") for found in _CLAIM.finditer(text)]
        marks += [(found.start(), "proof") for found in _PROOF.finditer(text)]
        marks += [(found.start(), "setup") for found in _SETUP.finditer(text)]
        marks += [(found.start(), "then") for found in _THEN.finditer(text)]
        for _, mark in sorted(marks):
            if mark in ("claim", "proof") or (self.stage, mark) in (
                ("claim", "setup"),
                ("setup", "then"),
                ("claim", "then"),
            ):
                self.stage = mark

    @property
    def asserts(self) -> bool:
        return self.stage in ("claim", "then")


def read_rows(source: Source, passages: Iterable[Passage], macros: Mapping[str, Macro], plan: Plan) -> Reading:
    reading, standing = Reading(), _Standing()
    starts = [chain[0].relation.token.start for chain in plan.chains]
    words: list[str] = []
    lead, display, since = "", 0, 0
    for passage in passages:
        start, end = passage.span
        if isinstance(passage, Section):
            standing.stage = "proof"
        elif isinstance(passage, Prose):
            standing.read(passage.text)
            words.append(_MARKUP.sub("", passage.text))
            lead += " " + words[-1]
        elif isinstance(passage, Formula) and not passage.display:
            words.append(f"⟦{len(reading.inline)}⟧")
            reading.inline.append((items := _items(passage, macros), start))
            sides, signs = split(items, s.RELATIONS)
            if signs and set(signs) <= s.EQUALITIES and all(sides):
                explains = bool(_WHERE.search(lead)) and len(lead) < MAX_LEAD
                reading.rows.append(Row(sides, start, display, [], standing.asserts and not explains, explains))
        elif isinstance(passage, Formula):
            display, sentence = start, re.split(r"[.。]\s", lead.strip())[-1]
            concludes = bool(_THEREFORE.search(sentence))
            explains = bool(_WHERE.search(sentence)) and not concludes and not _THEN.search(sentence)
            cited = cited_in(source.text[max(since, start - MAX_LEAD) : start])
            for chain in plan.chains[bisect_right(starts, start - 1) : bisect_right(starts, end)]:
                for row in _rows(chain, display):
                    row.asserted, row.explains, row.cited = standing.asserts and not explains, explains, cited
                    row.concludes = concludes
                    reading.rows.append(row)
            words.append(" … ")
            lead, since = "", end
    reading.prose = re.sub(r" (?=[,.-])", "", " ".join(" ".join(words).split()))
    return reading


def _items(formula: Formula, macros: Mapping[str, Macro]) -> Items:
    try:
        return read_items(formula.text, formula.span.start, macros)
    except (Unreadable, MacroError, RecursionError):
        return ()


def sides_of(link: Link) -> tuple[Items, Items]:
    try:
        return link.sides
    except (Unreadable, RecursionError):
        return (), ()


def _rows(chain: list[Link], display: int) -> list[Row]:
    """The stretches of a chain that are joined by equals signs. Any other link is a row with no sides."""
    rows: list[Row] = []
    for link in chain:
        left, right = sides_of(link)
        equal = link.relation.token.text in s.EQUALITIES and left and right
        if not (equal and rows and rows[-1].sides and rows[-1].links[-1].right is link.left):
            rows.append(Row([left] if equal else [], link.relation.token.start, display))
        rows[-1].links.append(link)
        rows[-1].sides += [right] if equal else []
    return rows


def displayed(passages: Iterable[Passage], macros: Mapping[str, Macro]) -> Iterator[tuple[Items, int]]:
    """Each displayed chain as one formula with its place, those of `\\sim` and `\\in` too."""
    for passage in passages:
        if isinstance(passage, Formula) and passage.display:
            for chain in read_display(passage.text, passage.span.start, macros).chains:
                tokens = list(chain.sides[0].tokens)
                for relation, side in zip(chain.relations, chain.sides[1:], strict=True):
                    tokens += [relation.token, *side.tokens]
                with suppress(Unreadable, RecursionError):
                    yield to_items(tokens), passage.span.start
