"""Seeded noise and worst cases: no traceback, no hang, and nothing more to do on a second run."""

import random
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
    for _ in range(1000):
        text = make(dice)
        result = restore(text)
        assert restore(result.text).text == result.text, text
        assert all(1 <= entry.line <= text.count("\n") + 1 for entry in (*result.changes, *result.flags)), text
        split_exercises(result.text)


@pytest.mark.parametrize(
    "unit",
    [*r"$ { \ [ ( ![ a a= x_ `a`` <math> \left( \begin{align} \text{ <!-- 速度=".split(), "[\n", " ", "x\\alpha "],
)
def test_a_long_run_of_one_piece_is_no_formula_and_no_hang(unit):
    """Each takes a moment, and would take minutes if the search were quadratic."""
    run = unit * (40_000 // len(unit))
    assert restore(f"α\\alpha is first.\n\n{run}").text.startswith("$\\alpha$ is first.\n\n")
