"""Split a page of worked exercises into one draft for each."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kenzan.restore.page import TAKEN
from kenzan.restore.scan import scan
from kenzan.source import normalize

_WORD = r"""exercise|problem|question|exer\.?|ex\.?|prob\.?|q\.?
    |演習問題|練習問題|章末問題|演習|練習|問題|例題|問
    |课后习题|练习题|習題|习题|练习|问题|例题|题目|题"""
_NUMBER = r"""(?P<number> (?:[A-Z]\.)?\d{1,4}(?:[.\-–]\d{1,4}){0,3}(?:[a-z]\b)?
    | [一二三四五六七八九十]{1,3} ) (?![.\-]?\d)"""
_HEADING = re.compile(
    rf"(?:(?P<word>{_WORD})\s*(?:no\.|\#)?\s*|(?P<ordinal>第)\s*)?{_NUMBER}(?(ordinal)\s*[题題問问])", re.I | re.X
)
_SOLUTION = re.compile(
    r"""(?: (?:worked\ |sample\ )?solutions?|answers?|soln\.?|sol\.|ans\.|proof
          | 参考答案|解答例?|答案|解説|解析|証明|证明|答え?|解 )
        (?:\s*(?:to\s+)?(?:exercise|problem)?\s*(?P<number>\d[\d.\-]*))?""",
    re.I | re.X,
)
# What sets a label off: a heading mark, emphasis, brackets, or the title of an admonition.
_DRESS = re.compile(r"""\s*(?P<level>\#{1,6}\s+)?(?P<marks>[!?]{3}\+?\s+\w+\s+"|(?:[*_【\[■◆●]\s*)*)""")
_UNDRESS = re.compile(r"""[*_】\]"\s]*(?P<stop>[:.。、]?)[*_】\]"\s]*""")
_PAIRED = '*_"'
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,}\s*")
_ASIDE = re.compile(r"(?:\([^()]*\)\s*|[★☆*]+\s*|www\s*)+|[-–—]\s.*")
_DIGITS = {char: value for value, char in enumerate("一二三四五六七八九", 1)}


@dataclass(frozen=True)
class Draft:
    """One exercise. A page that does not set the statement apart gives it all as the solution."""

    number: str
    title: str
    statement: str
    solution: str

    @property
    def markdown(self) -> str:
        parts = (f"---\ntitle: {json.dumps(self.title, ensure_ascii=False)}\n---", self.statement, "---", self.solution)
        return "\n\n".join(filter(None, parts)) + "\n"


class _Heading(NamedTuple):
    row: int
    style: tuple[str, int]  # Its word, and its level as a Markdown heading.
    number: str
    title: str
    rest: str  # The statement's first words, if they share the line.
    says_more: bool = False  # The title goes on after the number.


def split_exercises(text: str) -> list[Draft]:
    """The exercises of a restored page, in order. A repeated number gets a suffix, so that nothing is dropped."""
    text = normalize(text)
    lines = text.split("\n")
    visible = list(_in_prose(text))
    headings = _main_series(
        [heading for row, line in enumerate(lines) if visible[row] and (heading := _heading(row, line))]
    )
    drafts, seen, numbers = [], Counter[str](), Counter(heading.number for heading in headings)
    for heading, end in zip(headings, [*(heading.row for heading in headings[1:]), len(lines)], strict=False):
        body = [heading.rest, *lines[heading.row + 1 : end]]
        statement, solution = _halves(body, [False, *visible[heading.row + 1 : end]], heading.number)
        is_all_title = heading.says_more and numbers[heading.number] == 1
        if not (statement or solution or is_all_title):  # An entry of a table of contents.
            continue
        seen[heading.number] += 1
        number = heading.number + (f"_{seen[heading.number]}" if seen[heading.number] > 1 else "")
        drafts.append(Draft(number, heading.title, statement, solution))
    return drafts


def _in_prose(text: str) -> Iterator[bool]:
    """For each line, whether it begins outside code and formulas, so that it may be a heading or a label."""
    prose, offset = scan(text).prose, 0
    for line in text.split("\n"):
        follows_prose = not offset or prose[offset - 1] != TAKEN
        yield follows_prose or (bool(line.strip()) and prose[offset] != TAKEN)
        offset += len(line) + 1


def _fold(line: str) -> str:
    """Full-width forms as ASCII, character for character."""
    return "".join(unicodedata.normalize("NFKC", char) if "！" <= char <= "～" else char for char in line)


def _heading(row: int, line: str) -> _Heading | None:
    line = re.sub(r"\$([\d.\-]+)\$", r"\1", line, count=1) if "$" in line[:16] else line
    folded = _fold(line[:200])
    dress = _DRESS.match(folded)
    label = dress and _HEADING.match(folded, dress.end())
    after = label and _UNDRESS.match(folded, label.end())
    if not dress or not label or not after:
        return None
    word, level = (label["word"] or label["ordinal"] or "").lower().rstrip("."), (dress["level"] or "").count("#")
    rest = _rest(line, dress, after).strip()
    if not word and not (level and label["number"].isascii()):
        return None
    title = line[label.start() : label.end()]
    if level or _ASIDE.fullmatch(_fold(rest)):
        title = line[label.start() :].strip("#* ")
        return _Heading(row, (word, level), _arabic(label["number"]), title, "", says_more=bool(level and rest))
    is_set_off = after["stop"] or (dress["marks"] and after[0].strip()) or re.match(r"\([^()]*\)[.:*]", _fold(rest))
    if rest and not is_set_off:  # A sentence, such as "Exercise 5.16 shows …".
        return None
    return _Heading(row, (word, level), _arabic(label["number"]), title, rest)


def _rest(line: str, dress: re.Match[str], after: re.Match[str]) -> str:
    """The text after a label, with the emphasis or quotation marks that open it and do not close the label."""
    rest = line[after.end() :]
    spare = sum(after[0].count(mark) - dress["marks"].count(mark) for mark in _PAIRED)
    touching = len(after[0]) - len(after[0].rstrip(_PAIRED)) if rest else 0
    return line[after.end() - max(0, min(spare, touching)) :]


def _arabic(number: str) -> str:
    if number[0] not in "一二三四五六七八九十":
        return number.replace("–", "-")
    tens, ten, units = number.rpartition("十")
    return str(_DIGITS.get(tens, 1) * 10 * bool(ten) + _DIGITS.get(units, 0))


def _main_series(headings: list[_Heading]) -> list[_Heading]:
    """A page heads its exercises in one way. Other labels are references, sections or parts of an exercise."""
    named = [heading for heading in headings if heading.style[0]] or headings
    if not named:
        return []
    marked = [heading for heading in named if all(heading.style)]
    if len(marked) > 1 or (marked and marked[0] is named[0] and "." in marked[0].number):
        named = marked
    ((style, _),) = Counter(heading.style for heading in named).most_common(1)
    return [
        heading
        for heading in named
        if heading.style == style or (style[0] and style[1] and heading.style[1] == style[1])
    ]


def _halves(lines: list[str], visible: list[bool], number: str) -> tuple[str, str]:
    """Part the statement from the solution: at a label, at a rule, or after an opening quotation."""
    while lines and (not lines[-1].strip() or _RULE.fullmatch(lines[-1])):
        lines = lines[:-1]
    rows = [row for row in range(len(lines)) if visible[row]]
    if label := next(_solution_labels(lines, rows, number), None):
        row, rest = label
        return _joined(lines[:row]), _joined([rest, *lines[row + 1 :]])
    for row in rows:
        if _RULE.fullmatch(lines[row]) and any(map(str.strip, lines[:row])):
            return _joined(lines[:row]), _joined(lines[row + 1 :])
    quoted = next((row for row, line in enumerate(lines) if line.strip() and not line.startswith(">")), len(lines))
    return _joined([re.sub("^> ?", "", line) for line in lines[:quoted]]), _joined(lines[quoted:])


def _solution_labels(lines: list[str], rows: list[int], number: str) -> Iterator[tuple[int, str]]:
    """Each line that opens a solution, with the text after its label. `证明：…` may open a statement instead."""
    for row in rows:
        folded = _fold(lines[row][:80])
        dress = _DRESS.match(folded)
        label = dress and _SOLUTION.match(folded, dress.end())
        after = label and _UNDRESS.match(folded, label.end())
        if dress and label and after and any(map(str.strip, lines[:row])):
            rest = _rest(lines[row], dress, after)
            if not rest.strip() or after["stop"] or (dress["marks"] and after[0].strip()):
                is_own = not label["number"] or label["number"].rstrip(".-") == number
                yield row, rest if is_own else lines[row]  # In `Answer 42`, the number is the answer.


def _joined(lines: list[str]) -> str:
    """Lines as a block, without the rules at its edges or the indentation of an admonition."""
    filled = [row for row, line in enumerate(lines) if line.strip() and not _RULE.fullmatch(line)]
    lines = lines[filled[0] : filled[-1] + 1] if filled else []
    if all(line.startswith(("    ", "\t")) for line in lines if line.strip()):
        lines = [re.sub("^(?:    |\t)", "", line) for line in lines]
    return "\n".join(lines).rstrip()
