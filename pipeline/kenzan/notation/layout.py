"""A display to the rows that the reader sees, with no relation hidden by a brace or a bracket that is left open."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kenzan.notation import spellings as s
from kenzan.notation.lexicon import clean
from kenzan.tex.rows import split_rows
from kenzan.tex.tokens import Token, argument

_MARK = re.compile(r"%\s*unchecked\b\s*:?\s*(.*)")
_JOINERS = s.RELATIONS | s.SIGNS | s.PRODUCTS
_SYSTEMS = ("\\begin{cases}", "\\begin{dcases}", "\\begin{array}")


class Row(NamedTuple):
    """`mark` is the author's reason, if the row ends in `% unchecked: …`."""

    tokens: list[Token]
    mark: str | None


def visible_rows(tokens: list[Token], tags: list[str]) -> list[Row]:
    """Clean rows. Their tags and labels are added to `tags`, even if a later row cannot be read."""
    rows: list[Row] = []
    for raw in split_rows(_unwrapped(tokens)):
        marks = [found[1].strip() for token in raw if token.text[0] == "%" and (found := _MARK.match(token.text))]
        tags += _tags(raw)
        awaited = rows and rows[-1].tokens and rows[-1].tokens[-1].text in _JOINERS
        parts = [clean(raw)] if awaited else _system(clean(raw))
        rows += [Row(_unbraced(row), marks[0] if marks else None) for row in parts]
    _flag_unclosed([row.tokens for row in rows])
    return rows


def _unwrapped(tokens: list[Token]) -> list[Token]:
    """Without the braces or the box around a whole display, which may hold several rows."""
    start = int(bool(tokens) and tokens[0].text == "\\boxed")
    if tokens[start : start + 1] and tokens[start].text == "{":
        inside, after = argument(tokens, start)
        if all(token.text in s.PUNCTUATION for token in tokens[after : after + 1]) or tokens[after].text == "\\tag":
            return inside + tokens[after:]
    return tokens


def _unbraced(row: list[Token]) -> list[Token]:
    """Braces cannot be seen in print, so those around a relation are dropped. A fraction with one has lost its own."""
    at = 0
    while at < len(row):
        if row[at].text != "{":
            at += 1
            continue
        inside, after = argument(row, at)
        before, inside = row[at - 1].text if at else "", _unbraced(inside)
        levels = zip(inside, depths_of(inside), strict=False)
        if before in ("_", "^") or not any(token.text in s.STEP_RELATIONS and not level for token, level in levels):
            at = after
        else:
            lost = [row[at]._replace(text=s.UNCLOSED)] * (before in ("\\frac", "\\binom", "\\sqrt"))
            row = row[:at] + lost + inside + row[after:]
    return row


def _tags(row: list[Token]) -> Iterator[str]:
    for at, token in enumerate(row[:-1]):
        if token.text in ("\\tag", "\\label"):
            inside, _ = argument(row, at + 1 + (row[at + 1].text == "*"))
            yield "".join(part.text for part in inside)


def depths_of(tokens: list[Token], depth: int = 0) -> list[int]:
    """How deep each token stands. A bracket counts as inside the group that it makes."""
    depths = []
    for token in tokens:
        text = token.text
        depth += text in s.BRACKETS or text == "{" or text.startswith("\\begin{")
        depths.append(depth)
        depth = max(0, depth - (text in s.CLOSERS or text in ("}", "\\end")))
    return [*depths, depth]


def _flag_unclosed(rows: list[list[Token]]) -> None:
    """A bracket that is never closed must not hide the relations after it."""
    opened: list[tuple[list[Token], int]] = []
    unclosed: list[tuple[list[Token], int]] = []
    for row in rows:
        if next((token.text for token in row if token.text not in ("&", "\\quad")), None) in s.RELATIONS:
            unclosed, opened = [*unclosed, *opened], []
        for at, token in enumerate(row):
            if token.text in s.BRACKETS or token.text.startswith("\\begin{"):
                opened.append((row, at))
            elif (token.text in s.CLOSERS or token.text == "\\end") and opened:
                opened.pop()
    for row, at in (*unclosed, *opened):
        row[at] = row[at]._replace(text=s.UNCLOSED)


def _system(row: list[Token]) -> list[list[Token]]:
    """The rows of a system of equations, in an array or behind a brace. Beside an implication they make one list."""
    start = next((at for at, token in enumerate(row) if token.text in _SYSTEMS), None)
    if start is None or (start and row[start - 1].text not in (*s.IMPLICATIONS, "\\therefore")):
        return [row]
    depths = depths_of(row[start + 1 :], 1)
    if 0 not in depths:
        return [row]
    end = start + depths.index(0)
    before, inside, after = row[:start], row[start + 1 : end], row[end + 1 :]
    if after and not _sets_apart(after):
        return [row]
    listed = any(token.text in s.IMPLICATIONS for token in before + after)
    rows = [before]
    for token, depth in zip(inside, depths_of(inside), strict=False):
        if token.text != "\\\\" or depth:
            rows[-1].append(token)
        elif listed:
            rows[-1].append(token._replace(text=","))
        else:
            rows.append([])
    rows[-1] += after
    return rows


def _sets_apart(after: list[Token]) -> bool:
    """Whether these tokens open with a gap, and do not go on with the formula before them."""
    following = next((token.text for token in after if token.text != "\\quad"), "")
    gap = after[0].text in s.PUNCTUATION | s.IMPLICATIONS | {"\\quad"}
    return gap and following not in _JOINERS
