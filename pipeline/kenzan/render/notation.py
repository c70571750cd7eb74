"""The lines of a `given` block, as a reader would write them."""

import re
from collections.abc import Callable, Mapping

from kenzan.render.book import Code, Inline, Inlines, Text

LONGEST_DECLARATION = 500

_SYMBOLIC = {
    "real": r"${0} \in \mathbb{{R}}$",
    "positive": "${0} > 0$",
    "natural": r"${0} \in \{{0, 1, 2, \dots\}}$",
    "integer": r"${0} \in \mathbb{{Z}}$",
    "binary": r"${0} \in \{{0, 1\}}$",
    "interval": r"${0} \in ({1}, {2})$",
    "index": r"${0} \in \{{{1}, \dots, {2}\}}$",
    "vector": r"${0} \in \mathbb{{R}}^{{{1}}}$",
    "matrix": r"${0} \in \mathbb{{R}}^{{{1} \times {2}}}$",
    "normal": r"${0} \sim \mathcal{{N}}({1}, {2})$",
    "small": r"${0} \to 0$",
    "large": r"${0} \to \infty$",
}
_DECLARATION = re.compile(
    r"(?P<names>.+?)\s*(?<!\\):\s*(?P<type>[a-z]+)(?:\s*\((?P<arguments>.*?)\))?(?:\s*->\s*(?P<result>.+))?"
)
_HAS_ARGUMENTS = re.compile(r"(?<![{^_])\(.*\)$")
_KEYWORD = re.compile(
    r"(?P<keyword>assume|vary|small|large|use|forget|guess|gradients rows)(?![A-Za-z])\s*(?P<rest>.*)"
)
# Stands for a line's own `$`, as in `\text{if $x > 0$}`, while the phrase is cut at ours.
_DOLLAR = "\ufdd0"
USE = re.compile(r"use\s*(?P<numbers>(?:\([^()]+\)[\s,]*)+)(?:with\b\s*(?P<substitution>.+))?")


def phrase(line: str, words: Mapping[str, str], maths: Callable[[str], Inline]) -> Inlines:
    """One line with no comment. What we have no phrase for is shown as it was typed."""
    try:
        template = _template(line.replace("$", _DOLLAR), words)
    except (IndexError, KeyError):
        return (Code(line),)
    parts = (part.replace(_DOLLAR, "$") for part in template.split("$"))
    return tuple(maths(part) if at % 2 else Text(part) for at, part in enumerate(parts) if part)


def _template(line: str, words: Mapping[str, str]) -> str:
    if use := USE.fullmatch(line):
        pairs = re.sub(r"(?<!\\);", r",\\ ", use["substitution"] or "")
        return words["line.use"].format(use["numbers"].strip(), pairs) if pairs else ""
    if line == "check inline":
        return ""
    if said := _KEYWORD.fullmatch(line):
        return (_SYMBOLIC.get(said["keyword"]) or words[f"line.{said['keyword']}"]).format(said["rest"])
    if ":=" in line or len(line) > LONGEST_DECLARATION or not (declared := _DECLARATION.fullmatch(line)):
        return f"${line}$"
    kind, arguments = declared["type"], _arguments(declared["arguments"] or "")
    if kind == "index" and len(arguments) == 1:
        arguments.insert(0, "1")
    if kind == "random" and arguments:
        return words["type.random_of"].format(_template(f"{declared['names']} : {arguments[0]}", words))
    if kind in {"simplex", "onehot"} and arguments[0] not in declared["names"].partition("_")[2]:
        kind += "_vector"
    if kind == "function":
        arguments = [r" \times ".join(map(_space, arguments)), _space(declared["result"] or "real")]
    typed = (_SYMBOLIC.get(kind) or words[f"type.{kind}"]).format(declared["names"], *arguments)
    return words["type.smooth"].format(typed) if _HAS_ARGUMENTS.search(declared["names"]) else typed


def _arguments(text: str) -> list[str]:
    arguments, depth = [""], 0
    for piece in re.findall(r"\\.|.", text):
        depth += (piece in "({[") - (piece in ")}]")
        if piece == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += piece
    return [argument.strip() for argument in arguments if argument]


def _space(kind: str) -> str:
    """The set that a function's argument or value lies in."""
    name, _, sizes = kind.removesuffix(")").partition("(")
    if name in {"vector", "matrix"}:
        return r"\mathbb{R}^{" + r" \times ".join(_arguments(sizes)) + "}"
    return f"({sizes})" if name == "interval" else {"real": r"\mathbb{R}", "positive": r"\mathbb{R}_{>0}"}[name]
