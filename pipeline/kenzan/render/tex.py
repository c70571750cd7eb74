"""TeX as MathJax and KaTeX let it pass, to TeX that LaTeX and math-core both read in the same way."""

import re
from collections.abc import Callable, Mapping

from kenzan.tex.macros import Macro, expand
from kenzan.tex.tokens import tokenize

# Commands of other packages and of the web's engines, in terms of amsmath.
SYNONYMS = {
    r"\lt": "<", r"\gt": ">", r"\bm": r"\boldsymbol", r"\pmb": r"\boldsymbol", r"\bold": r"\mathbf",
    r"\Bbb": r"\mathbb", r"\mathbbm": r"\mathbb", r"\mathds": r"\mathbb", r"\mbox": r"\text", r"\hbox": r"\text",
    r"\R": r"\mathbb{R}", r"\N": r"\mathbb{N}", r"\Z": r"\mathbb{Z}", r"\infin": r"\infty", r"\hdots": r"\dots",
    r"\argmax": r"\operatorname*{arg\,max}", r"\argmin": r"\operatorname*{arg\,min}", r"\space": r"\ ",
    r"\newline": r"\\", r"\cr": r"\\", r"\lang": r"\langle", r"\rang": r"\rangle", r"\rarr": r"\rightarrow",
    r"\displaybreak": "", r"\allowbreak": "", r"\qedhere": "", r"\nobreak": "", r"\centerdot": r"\cdot",
    r"\sdot": r"\cdot", r"\enskip": r"\enspace", r"\mathnormal": r"\mathit", r"\varpropto": r"\propto",
    r"\thicksim": r"\sim", r"\thickapprox": r"\approx", r"\smallsetminus": r"\setminus", r"\intertext": r"\text",
    r"\shortintertext": r"\text", r"\emph": r"\textit",
}  # fmt: skip
TEXT_COMMANDS = r"\\text(?:rm|bf|it|sf|tt|up|normal)?(?![A-Za-z])"

COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
_COMMENT = re.compile(r"(\\.)|%.*")
_SIZE = re.compile(
    r"\\(?:tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge)(?![A-Za-z])|\\require\{\w*\}"
)
_FOREIGN = re.compile(rf"\\(?:{'|'.join(name[1:] for name in SYNONYMS)})(?![A-Za-z])|{_SIZE.pattern}")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_AFTER_PRIME = re.compile(r"'\s+(?=['_^])")
# An accent over a command that has an argument of its own, which only some engines let go without braces.
_BARE_ARGUMENT = re.compile(
    r"(\\(?:(?:wide)?(?:hat|tilde)|bar|overline|vec|d?dot|check))\s*(\\(?:(?:text|math)[a-z]{2,4}|boldsymbol)\s*\{[^{}]*\})"
)
_TEXT_GROUP = re.compile(r"\\(?:text[a-z]*|[mh]box)\s*\{[^{}]*\}")
_TEXT_FONTS = {r"\textbf": r"\boldsymbol", r"\textit": r"\mathit"}
_KEPT_SPACE = "\ufdd2"


def standard(tex: str, macros: Mapping[str, Macro]) -> str:
    """`tex` on one line, with no comments, macros or foreign commands. Raises `MacroError`."""
    tex = without_comments(tex)
    if macros and not macros.keys().isdisjoint(COMMAND.findall(tex)):
        tex = _expanded(tex, macros)
    if _FOREIGN.search(tex):
        tex = COMMAND.sub(_synonym, _SIZE.sub("", tex))
    tex = _BARE_ARGUMENT.sub(r"\1{\2}", tex)
    if r"\text" in tex:
        tex = rewrite(tex, TEXT_COMMANDS, _text)
    words = _AFTER_PRIME.sub("'", tex).split()
    # Control spaces at the very end would lose their space, and they show nothing.
    while words and (len(words[-1]) - len(words[-1].rstrip("\\"))) % 2:
        words[-1:] = words[-1][:-1].split()
    return " ".join(words)


def without_comments(tex: str) -> str:
    """`tex` at the same length, with its comments blanked."""
    return _COMMENT.sub(lambda found: found[1] or " " * len(found[0]), tex) if "%" in tex else tex


def _synonym(command: re.Match[str]) -> str:
    return SYNONYMS.get(command[0], command[0])


def _expanded(tex: str, macros: Mapping[str, Macro]) -> str:
    """Tokens leave out white space, which matters in `\\text`; so it is put back, or hidden from the tokenizer."""
    kept = {
        name: macro._replace(body=_TEXT_GROUP.sub(_keep_spaces, without_comments(macro.body)))
        if " " in macro.body or "%" in macro.body
        else macro
        for name, macro in macros.items()
    }
    pieces = [""]
    for token in expand(tokenize(tex), kept):
        spaced = tex[token.start - 1 : token.start].isspace() and tex.startswith(token.text, token.start)
        joins = token.text[0].isalpha() and pieces[-1][:1] == "\\" and pieces[-1][-1].isalpha()
        pieces += [" ", token.text] if spaced or joins else [token.text]
    return "".join(pieces).replace(_KEPT_SPACE, " ")


def _keep_spaces(group: re.Match[str]) -> str:
    command, brace, body = group[0].partition("{")
    return command + brace + re.sub(r"(?<!\\) ", _KEPT_SPACE, body)


def group_at(tex: str, at: int) -> tuple[str, int]:
    """The argument that follows `at`, without its braces, and the offset after it."""
    while tex[at : at + 1].isspace():
        at += 1
    if tex[at : at + 1] != "{":
        end = command.end() if (command := COMMAND.match(tex, at)) else at + 1
        return tex[at:end], end
    depth = 0
    for brace in _BRACE.finditer(tex, at):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return tex[at + 1 : brace.start()], brace.end()
    return tex[at + 1 :], len(tex) + 1


def rewrite(tex: str, commands: str, rule: Callable[[str, str], str]) -> str:
    """Replace each of the `commands`, with its argument, by `rule(command, argument)`."""
    pieces, at, pattern = [], 0, re.compile(commands)
    while command := pattern.search(tex, at):
        argument, end = group_at(tex, command.end())
        if end > len(tex):
            break
        pieces += [tex[at : command.start()], rule(command[0], argument)]
        at = end
    return "".join(pieces) + tex[at:]


def _text(command: str, body: str) -> str:
    """Lift `$…$` out of text, and escape what LaTeX would take for syntax there."""
    if command in _TEXT_FONTS and re.fullmatch(r"\s*\\[A-Za-z]+\s*", body):
        return f"{_TEXT_FONTS[command]}{{{body}}}"
    parts = re.split(r"(?<!\\)\$|\\[()]", body if "$" in body else re.sub(r"\\q?quad(?![A-Za-z]) ?", r"$\g<0>$", body))
    if len(parts) % 2 == 0:
        return f"{command}{{{body}}}"
    parts[::2] = [part and command + "{" + re.sub(r"(?<!\\)[_#&]", r"\\\g<0>", part) + "}" for part in parts[::2]]
    return parts[0] or "{}" if len(parts) == 1 else "{" + " ".join(parts) + "}"
