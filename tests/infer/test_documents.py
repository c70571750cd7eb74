"""Documents that declare nothing. In `documents.txt`, `not` is any verdict that neither confirms nor refutes."""

from pathlib import Path

import pytest

from kenzan import Settings, check_text
from kenzan.check.report import CONFIRMED

CASES = [case.split("\n", 1) for case in Path(__file__).with_name("documents.txt").read_text().split("=== ")[1:]]
MEANS = {"confirmed": CONFIRMED, "not": {"unchecked", "doubtful"}}
REGRESSION = r"""
Let $y = X \beta + \varepsilon$ with an $n \times p$ design matrix $X$.

$$ \hat\beta = (X^T X)^{-1} X^T y $$

$$ X^T (y - X \hat\beta) = 0 $$

$$ \sum_{i=1}^n \ln(\sigma w_i) = n \ln \sigma + \sum_{i=1}^n \ln w_i $$

$$ \mathrm{E}(Z) = \sigma $$
"""


def check(text):
    return check_text(text, settings=Settings(symbolic=False, guesses=True))


@pytest.mark.parametrize(("title", "text"), CASES, ids=[title.partition(":")[0] for title, _ in CASES])
def test_verdicts(title, text):
    expected, steps = title.rpartition(": ")[2].split(), check(text).steps
    assert len(steps) == len(expected)
    for step, word in zip(steps, expected, strict=True):
        assert step.verdict in MEANS.get(word, {word}), (step.left, step.right, step.reason)


def test_a_verdict_names_the_rows_and_the_guesses_that_it_rests_on():
    rests_on = check(REGRESSION).steps[1].rests_on
    assert r"line 4: \hat{\beta} = (X^TX)^{-1}X^Ty" in rests_on
    assert "guessed: X : matrix(n, p)" in rests_on


def test_the_guessed_block_can_be_pasted_in():
    before = check(REGRESSION)
    assert {"X : matrix(n, p)", "i : index(n)"} <= set(before.guessed)
    after = check("\n".join(["```given", *before.guessed, "```", REGRESSION]))
    assert [step.verdict for step in after.steps] == ["given", "tested", "tested", "unchecked"]
    assert [step.verdict for step in before.steps] == ["given", "tested", "tested", "unchecked"]
    assert after.status() == 0
    assert "guessed: X : matrix(n, p)" not in after.steps[1].rests_on
