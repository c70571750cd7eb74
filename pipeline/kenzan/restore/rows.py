"""Row breaks that Markdown halved: `\\\\` became `\\`, which is also how TeX writes a space."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kenzan.restore.page import Formula

_TOKEN = re.compile(r"\\(begin|end)\{([A-Za-z]+)\*?\}|\\(?:\s|[&\d]|\[-?[\d.]+[a-z]{2}\])|\\.|[&{}]", re.DOTALL)
_BARE_BRACE = re.compile(r"(\\(?:left|[bB]igg?l))(?=\{)|(\\(?:right|[bB]igg?r))(?=\})")


@dataclass
class _Table:
    """An environment, or a group in one: its lone backslashes, in runs parted by its `&` signs."""

    name: str
    cells: list[list[re.Match[str]]] = field(default_factory=lambda: [[]])


def halved_backslashes(formulas: Sequence[Formula]) -> Iterator[tuple[Formula, str]]:
    """The same pass of Markdown turns `\\left\\{` into `\\left{`, which is mended too."""
    for formula in formulas:
        tex = formula.tex
        if "\\\\" in tex:
            continue
        if "\\begin{" in tex or "\\substack" in tex:
            edges = [0, *sorted(_row_breaks(tex)), len(tex)]
            tex = "\\".join(tex[start:end] for start, end in pairwise(edges))
        if formula.opener == "$$" and tex.endswith(("\\", "\\\n")):  # A break after the last row.
            tex = "\\\\".join(tex.rsplit("\\", 1))
        if "\\left{" in tex or "\\right}" in tex or "l{" in tex:
            tex = _BARE_BRACE.sub(r"\g<0>\\", tex)
        if tex != formula.tex:
            yield formula, tex


def _row_breaks(tex: str) -> Iterator[int]:
    tables = [_Table("")]
    for token in _TOKEN.finditer(tex):
        if token[1] == "begin" or token[0] == "{":
            tables.append(_Table(token[2] or ("matrix" if tex.endswith("\\substack", 0, token.start()) else "")))
        elif token[1] == "end" or token[0] == "}":
            if len(tables) > 1 and (table := tables.pop()).name not in ("", "equation"):
                yield from (found.start() for found in _breaks_in(table))
        elif token[0] == "&":
            tables[-1].cells.append([])
        elif token[0][1].isspace() or token[0][1] in "&0123456789" or len(token[0]) > 2:
            tables[-1].cells[-1].append(token)
            if token[0] == "\\&":
                tables[-1].cells.append([])


def _breaks_in(table: _Table) -> list[re.Match[str]]:
    """Breaks that give every row as many columns, or failing that, those that no author would write as a space."""
    cells = table.cells
    inner = len(cells) - 1
    evident = [token for cell in cells for token in cell if token[0][1] in "\r\n["]
    if evident:
        return evident + [token for cell in cells for token in cell if token[0] == "\\&"]
    if len(cells) == 1:
        is_column = table.name.endswith(("matrix", "array", "cases", "gathered"))
        return [token for token in cells[0] if is_column and _likelihood(token)]
    for width in range(1, min(inner // 2, 40) + 1):
        if not inner % width and all(cells[width:inner:width]):
            return [max(cell, key=_likelihood) for cell in cells[width:inner:width]]
    is_aligned = "align" in table.name or table.name == "split"
    return [token for cell in cells[1:inner] for token in cell if is_aligned and _likelihood(token) > 1]


def _likelihood(token: re.Match[str]) -> int:
    """A break is more likely before `&`, and after a space; a space is more likely beside words."""
    tex, start = token.string, token.start()
    following = tex[start + 1 : start + 12].lstrip()
    if following.startswith("&"):
        return 2
    return int(tex[start - 1] == " " and not following.startswith(("\\text", "\\ ")) and tex[start - 2] != "\\")
