"""Macro definitions as authors write them: `\\newcommand` and its kin."""

import re
from typing import NamedTuple

from kenzan.tex.macros import Macro

DEFINING = r"\\(?:(?:new|renew|provide)command|DeclareMathOperator|g?def|let)(?![A-Za-z])"
LONGEST_BODY = 4000

_DEFINING = re.compile(rf"%.*|\\[\\%]|(?P<command>{DEFINING})")
_HEAD = re.compile(
    rf"(?P<command>{DEFINING})(?P<star>\*?)\s*(?P<brace>\{{\s*)?(?P<name>\\(?:[A-Za-z]+|.))(?(brace)\s*\}})\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]\n]*)\]\s*)?|(?P<slots>(?:#\d)+)|=\s*)?"
)
_PIECE = re.compile(r"\\(?:[A-Za-z]+|.)|[{}]", re.DOTALL)


class Definition(NamedTuple):
    name: str
    macro: Macro
    end: int


def definition_at(text: str, start: int) -> Definition | None:
    head = _HEAD.match(text, start)
    if not head or not _PIECE.match(text, head.end()):
        return None
    depth = 0
    for piece in _PIECE.finditer(text, head.end(), head.end() + LONGEST_BODY):
        depth += (piece[0] == "{") - (piece[0] == "}")
        if depth <= 0:
            body = text[head.end() + 1 : piece.start()] if piece[0] == "}" else piece[0]
            if head["command"] == r"\DeclareMathOperator":
                body = rf"\operatorname{head['star']}{{{body}}}"
            count = int(head["count"] or len(head["slots"] or "") // 2)
            return Definition(head["name"], Macro(body, count, head["default"]), piece.end())
    return None


def lift_definitions(tex: str) -> tuple[str, dict[str, Macro]]:
    """`tex` with its definitions blanked out, and the macros that they define."""
    macros: dict[str, Macro] = {}
    at = 0
    while match := _DEFINING.search(tex, at):
        at = match.end()
        if match["command"] and (found := definition_at(tex, match.start())):
            macros[found.name] = found.macro
            tex, at = tex[: match.start()] + blank(tex[match.start() : found.end]) + tex[found.end :], found.end
    return tex, macros


def configured_macros(table: object) -> dict[str, Macro]:
    """Macros from YAML, as MathJax and KaTeX take them: `name: body` or `name: [body, count]`."""
    macros = {}
    for name, value in table.items() if isinstance(table, dict) else ():
        body = value[0] if isinstance(value, list) and value else value
        if isinstance(body, str):
            macros["\\" + name.removeprefix("\\")] = Macro(body, int(max(re.findall(r"#(\d)", body), default=0)))
    return macros


def blank(text: str) -> str:
    """White space of the same length and the same lines."""
    return "\n".join(" " * len(line) for line in text.split("\n"))
