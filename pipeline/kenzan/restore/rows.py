"""Row breaks that Markdown halved: `\\\\` became `\\`, which is also how TeX writes a space."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kenzan.restore.glyphs import COMMANDS
from kenzan.restore.page import Formula

# What may have been a row break: a backslash that no command follows. `\i` and `\c{c}` are commands.
_BREAK = r"\\(?:[\s&\d+-]|\[-?[\d.]+[a-z]{2}\]|[a-hkmnp-z](?![A-Za-z{]))"
_BREAK_AND_COMMAND = re.compile(r"(?<!\\)\\\\([A-Za-z]*)")
_TOKEN = re.compile(rf"\\(begin|end)\{{([A-Za-z]+)\*?\}}|({_BREAK})|\\.|[&{{}}]", re.DOTALL)
_ENDS_TABLE = re.compile(r"(?<=\s\\) ++\\end\{")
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
        is_table = "\\begin{" in tex or "\\substack" in tex
        doubled = list(_BREAK_AND_COMMAND.finditer(tex)) if "\\\\" in tex else []
        if doubled and not (is_table and all(_is_symbol(match[1]) for match in doubled)):
            continue
        if is_table:
            edges = [0, *sorted([*_row_breaks(tex), *(match.start() for match in doubled)]), len(tex)]
            tex = "\\".join(tex[start:end] for start, end in pairwise(edges))
        if formula.opener == "$$" and tex.endswith(("\\", "\\\n")):  # A break after the last row.
            tex = "\\\\".join(tex.rsplit("\\", 1))
        if "\\left{" in tex or "\\right}" in tex or "l{" in tex:
            tex = _BARE_BRACE.sub(r"\g<0>\\", tex)
        if tex != formula.tex:
            yield formula, tex


def _is_symbol(name: str) -> bool:
    r"""`a \\\beta` is halved to `a \\beta`. But in `a \\sin x`, the author may have typed the letters."""
    return len(name) > 1 and name in COMMANDS and COMMANDS[name] != name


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
        elif token[3]:
            tables[-1].cells[-1].append(token)
            if token[0] == "\\&":
                tables[-1].cells.append([])


def _breaks_in(table: _Table) -> list[re.Match[str]]:
    """Breaks that give every row as many columns, or failing that, those that no author would write as a space."""
    cells = table.cells
    if cells[-1] and _ENDS_TABLE.match(cells[-1][-1].string, cells[-1][-1].start() + 1):
        last = cells[-1].pop()
        return [*_breaks_in(table), last]
    inner = len(cells) - 1
    evident = [token for cell in cells for token in cell if token[0][1] in "\r\n["]
    if evident:
        return evident + [token for cell in cells for token in cell if token[0] == "\\&"]
    if len(cells) == 1:
        is_column = table.name.endswith(("matrix", "array", "cases", "gather", "gathered"))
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
    if not token[0][1].isspace():  # `\x` is a break unless it is a macro, and a macro takes a script or a space.
        return int(not token[0][1].isalpha() or tex[start - 1] not in "{=+(^_")
    return int(tex[start - 1] == " " and not following.startswith(("\\text", "\\ ")) and tex[start - 2] != "\\")
