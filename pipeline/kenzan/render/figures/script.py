"""The lines of a `figure` fence, as statements. Nothing is evaluated here."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal, NamedTuple

from kenzan.render.figures.drawing import COLOURS
from kenzan.source import Span

MAX_STATEMENTS = 400
MAX_PANELS = 12

SIDES = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
_LOOK = {*COLOURS.keys() - {"paper"}, *SIDES, "thin", "thick", "dashed", "dotted"}
_SHAPE = {"label", "along", "where"}
_RANGE = {"for", "from", "to"}
# Each statement's least and greatest number of values, and the words that may follow them.
GRAMMAR: dict[str, tuple[int, int, set[str]]] = {
    "let": (1, 99, set()),
    "panel": (0, 99, set()),
    "x": (0, 1, {"from", "to", "ticks", "label"}),
    "y": (0, 1, {"from", "to", "ticks", "label"}),
    "axes": (0, 0, {"none", "box"}),
    "equal": (0, 0, set()),
    "width": (1, 1, set()),
    "point": (1, 1, {*_LOOK, *_SHAPE, *_RANGE, "step", "open"}),
    "segment": (2, 99, {*_LOOK, *_SHAPE}),
    "arrow": (2, 99, {*_LOOK, *_SHAPE}),
    "polygon": (3, 99, {*_LOOK, *_SHAPE, "fill"}),
    "arc": (1, 1, {*_LOOK, *_SHAPE, "radius", "from", "to", "arrow", "fill"}),
    "curve": (1, 1, {*_LOOK, *_SHAPE, *_RANGE, "step", "arrow", "fill"}),
    "contour": (1, 1, {*_LOOK, *_SHAPE, "at"}),
    "region": (1, 99, {*_LOOK, *_SHAPE}),
    "label": (1, 99, {*_LOOK, "at", "where"}),
}
# How many values each word takes; the others take none.
_TAKES = dict.fromkeys(("for", "from", "to", "step", "radius", "along"), (1, 1))
_TAKES |= {"label": (1, 99), "where": (1, 99), "at": (1, 99), "ticks": (0, 99)}

CAPTION = re.compile(r"[ \t]*(caption|[a-z]{2}(?:-[A-Za-z]+)?):[ \t]*(.*?)[ \t]*$")
_WORD = re.compile(
    r"""\$(?P<formula>(?:[^$\\]|\\.)+)\$
    | (?:(?P<language>[a-z]{2}(?:-[A-Za-z]+)?):\s*)?["“](?P<text>[^"“”]*)["”]
    | (?P<number>[-−]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+))(?![^\s,])
    | (?P<comment>%.*)
    | (?P<word>[^\s,]+)""",
    re.VERBOSE,
)


class FigureError(Exception):
    def __init__(self, message: str, span: Span, *hints: str) -> None:
        super().__init__(message)
        self.span = span
        self.hints = hints


class Value(NamedTuple):
    """A number or `$formula$`, whose span is that of its TeX, or a `"text"`."""

    kind: Literal["formula", "text"]
    text: str
    span: Span
    language: str = ""


@dataclass
class Statement:
    name: str
    span: Span
    values: list[Value] = field(default_factory=list)
    options: dict[str, list[Value]] = field(default_factory=dict)

    def required(self, word: str) -> Value:
        if word not in self.options:
            raise FigureError(f"this `{self.name}` needs `{word}`", self.span)
        return self.options[word][0]


def read_panels(text: str, start: int) -> list[list[Statement]]:
    """The statements of each panel. Those before the first `panel` are part of every one, after its heading."""
    groups: list[list[Statement]] = [[]]
    for count, line in enumerate(re.finditer(r"[^\n]*\S", text)):
        if CAPTION.match(line[0]) or not (statement := _statement(line[0], start + line.start())):
            continue
        if statement.name == "panel":
            groups.append([])
        if count >= MAX_STATEMENTS or len(groups) > MAX_PANELS + 1:
            raise FigureError(f"a figure holds at most {MAX_STATEMENTS} lines and {MAX_PANELS} panels", statement.span)
        groups[-1].append(statement)
    common, *panels = groups
    return [[heading, *common, *own] for heading, *own in panels] or [common]


def _statement(line: str, start: int) -> Statement | None:
    words = [word for word in _WORD.finditer(line) if not word["comment"]]
    if not words:
        return None
    places = [Span(start + word.start(), start + word.end()) for word in words]
    statement = Statement(
        _one_of(words[0][0], set(GRAMMAR), places[0], "a figure"), Span(places[0].start, places[-1].end)
    )
    least, most, options = GRAMMAR[statement.name]
    counted = [(statement.name, places[0], statement.values, least, most)]
    for word, place in zip(words[1:], places[1:], strict=True):
        if not word["word"]:
            counted[-1][2].append(_value(word, start))
        elif (name := _one_of(word[0], options, place, f"`{statement.name}`")) in statement.options:
            raise FigureError(f"`{name}` stands twice in this line", place)
        else:
            counted.append((name, place, statement.options.setdefault(name, []), *_TAKES.get(name, (0, 0))))
    for name, place, values, least, most in counted:
        if len(values) < least:
            raise FigureError(f"`{name}` needs {least} value{'s' * (least > 1)} after it", place)
        if len(values) > most:
            raise FigureError(f"this is one value too many for `{name}`", values[most].span)
    return statement


def _value(word: re.Match[str], start: int) -> Value:
    group = next(name for name in ("formula", "text", "number") if word[name] is not None)
    span = Span(start + word.start(group), start + word.end(group))
    if group == "text":
        return Value("text", word[group], span, word["language"] or "")
    return Value("formula", word[group].replace("−", "-"), span)


def _one_of(word: str, known: set[str], span: Span, owner: str) -> str:
    if word in known:
        return word
    if close := get_close_matches(word, sorted(known), 1):
        hint = f"did you mean `{close[0]}`?"
    elif word.isalpha() and len(word) > 2 and known:
        hint = f"it takes {', '.join(sorted(known))}"
    else:
        hint = 'write a formula as $…$ and a text as "…", each closed on the same line'
    raise FigureError(f"`{word}` means nothing in {owner}", span, hint)
