"""Seeded noise and worst cases: no traceback, no hang, and nothing more to do on a second run."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from kenzan.restore import restore
from kenzan.restore.exercises import split_exercises

PIECES = r"""$ $ $$ \ \\ { } _ ^ ( ) [ ] \( \) \[ \] x x 1 2 a=b − α ∑ \alpha \frac \frac{a}{b} \left( \right) \text{
\tag{1} \begin{align} \end{align} \begin{cases} \end{cases} \backslash & &amp; &#43; &#0; <em> </em> * ` ``` ~~~ ’ ” –
{\displaystyle ![ ](a.png) ](/e?tex=%5C%FF) latex 和 ， （ the <math> </math> <mi> <msup> <mrow> <mtable> <mlabeledtr>
</mi> <html> <li> <td> </tr> </p> <pre> <![ <!-- </span> </script> Exercise 習題 ## Solution: --- > =""".split()
PIECES += [" ", " ", "\n", "\n\n", "\r\n", "\t", "\f", "\0", "\u200b", "\xa0", "\ufeff", "\ud800", "    "]
PIECES += ['<span class="katex">', '<span class="MathJax">', '<script type="math/tex">', '<img class="math" alt="x">']
PAGES = [path.read_text("utf-8") for path in sorted(Path(__file__).with_name("pages").glob("*"))]


def noise(dice):
    return "".join(dice.choices(PIECES, k=dice.randint(1, 40)))


def mutated_page(dice):
    page = dice.choice(PAGES)
    start = dice.randrange(len(page))
    chars = list(page[start : start + 400])
    for _ in range(dice.randint(0, 6)):
        at = dice.randint(0, len(chars))
        chars[at : at + dice.randint(0, 3)] = dice.choice(PIECES)
    return "".join(chars)


@pytest.mark.parametrize("make", [noise, mutated_page])
def test_any_text_is_restored_once_and_for_all(make):
    dice = random.Random(1)
    for _ in range(1500):
        text = make(dice)
        result = restore(text)
        assert restore(result.text).text == result.text, text
        assert all(1 <= entry.line <= text.count("\n") + 1 for entry in (*result.changes, *result.flags)), text
        split_exercises(result.text)


def test_no_repeated_piece_takes_quadratic_time():
    """All of these together take a few seconds. Any one would take minutes if it were quadratic."""
    program = "import sys, json; from kenzan.restore import restore\n"
    program += "for unit in json.load(sys.stdin): restore(r'α\\alpha ' + unit * (60_000 // len(unit)))"
    units = r"""["$", "{", "\\", "[", "(", "[\n", "![", "a", "a=", "x_", "`a``", "<math>", "<a ", "\\left(", "{\\displaystyle ",
        "\\begin{align}", "x\\alpha ", "$a$ \\[", "速度=", "1\n", " ", "\\text{", "<!--"]"""
    subprocess.run([sys.executable, "-c", program], input=units, text=True, timeout=300, check=True)
