"""Run the rules over a text until it stops changing, and account for each change by its line in the input."""

from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import NamedTuple

from kenzan.restore import html
from kenzan.restore.flags import flag_leftovers
from kenzan.restore.mend import has_carriage_line_ends
from kenzan.restore.page import Formula, Page
from kenzan.restore.rules import FINDERS, MENDERS
from kenzan.restore.scan import scan
from kenzan.source import Diagnostic, InputError, Source

MAX_INPUT = 64_000_000  # Characters for the library, and bytes for the command line.
MAX_PASSES = 8  # Damage that was done twice over takes two passes to undo.


class Change(NamedTuple):
    """One formula that was rewritten, and the rules that did it."""

    line: int
    rules: tuple[str, ...]
    before: str
    after: str


@dataclass
class Restored:
    """The restored text, what was changed, and what looks damaged but was left alone."""

    text: str
    changes: list[Change] = field(default_factory=list)
    flags: list[Diagnostic] = field(default_factory=list)


def restore(text: str, file: str = "<text>") -> Restored:
    """Restore the mathematics of a text or a saved page. Outside formulas, a text keeps every character.

    `file` names the text in flags. Raises `InputError` for a text over `MAX_INPUT` characters.
    """
    if len(text) > MAX_INPUT:
        raise InputError(Diagnostic("error", "limit", f"the text is over the limit of {MAX_INPUT:,} characters", file))
    if "\n" not in text and has_carriage_line_ends(text):
        return _with_carriage_returns(restore(text.replace("\r", "\n"), file))
    result, lines = Restored(text), None
    if html.is_page(text):
        result, lines = _from_html(text, file)
    for number in range(MAX_PASSES):
        source = Source(file, result.text)
        page = _apply_rules(source.text)
        edited = [formula for formula in page.formulas if formula.rules]
        if number == 0:
            flag_leftovers(page)
            result.flags += _flags(page, source, lines)
        if not edited:
            break
        lines = _rewrite(result, edited, lines)
    result.changes.sort(key=attrgetter("line"))
    result.flags.sort(key=attrgetter("line"))
    return result


def _with_carriage_returns(result: Restored) -> Restored:
    changes = [
        Change(line, rules, before.replace("\n", "\r"), after.replace("\n", "\r"))
        for line, rules, before, after in result.changes
    ]
    return Restored(result.text.replace("\n", "\r"), changes, result.flags)


def _apply_rules(text: str) -> Page:
    page = scan(text)
    for name, find in FINDERS:
        found = list(find(page))
        for formula in found:
            formula.rules = (name,)
        page.take((formula.start, formula.end) for formula in found)
        page.formulas += found
    page.formulas.sort(key=attrgetter("start"))
    for name, mend in MENDERS:
        for formula, tex in list(mend(page.formulas)):
            formula.tex = tex
            formula.rules += (name,)
    return page


def _rewrite(result: Restored, edited: list[Formula], lines: list[int] | None) -> list[int]:
    """Put the formulas into the text. Return, for each line of the new text, the line of the input that it is from."""
    text, done, line = result.text, 0, 0
    parts: list[str] = []
    old = lines or list(range(1, text.count("\n") + 2))
    new = old[:1]
    for formula in edited:
        kept, before = text[done : formula.start], text[formula.start : formula.end]
        after = formula.opener + formula.tex + formula.closer
        if breaks := kept.count("\n"):
            new += old[line + 1 : line + 1 + breaks]
            line += breaks
        result.changes.append(Change(old[line], formula.rules, before, after))
        new += [old[line]] * after.count("\n")
        line += before.count("\n")
        if not kept and parts and parts[-1].endswith("$") and after.startswith("$"):  # `$a$$b$` reads as a display.
            kept = " "
        parts += kept, after
        done = formula.end
    result.text = "".join(parts) + text[done:]
    return new + old[line + 1 :]


def _flags(page: Page, source: Source, lines: list[int] | None) -> list[Diagnostic]:
    flags = [
        source.diagnostic("warning", doubt.code, doubt.message, doubt.span) for doubt in dict.fromkeys(page.doubts)
    ]
    return [replace(flag, line=lines[flag.line - 1], column=0, length=0) for flag in flags] if lines else flags


def _from_html(text: str, file: str) -> tuple[Restored, list[int]]:
    converted = html.Converter(text)
    result = Restored("".join(converted.parts) + "\n")
    for rendering in converted.renderings:
        if rendering.tex:
            result.changes.append(Change(rendering.line, ("html",), rendering.text, rendering.markdown))
        else:
            result.flags.append(Diagnostic("warning", "no-tex", html.NO_TEX, file, rendering.line))
    last = text.count("\n") + 1  # A block of Markdown may have more lines than its HTML.
    return result, [min(line, last) for line in (*converted.lines, converted.lines[-1])]
