"""What a trial reports besides its outcome, and the quick screen."""

import numpy as np
import pytest

from kenzan.check.numeric import screen, screen_each, trial
from kenzan.notation import claims

MATRICES = "N, M : size\ni : index(N)\nA, B : matrix(N, N)\nX : matrix(N, M)\nS : spd(N)\nx : vector(N)"


def tried(given, tex, seed=0):
    return trial(claims(given, tex)[0], seed)


def test_counterexample_is_the_smallest_and_can_be_worked_by_hand():
    example = tried(MATRICES, "A B = B A").counterexample
    assert example.values["N"] == "2"
    a, b = (
        np.fromstring(example.values[name].replace("[", "").replace("]", ""), sep=",").reshape(2, 2) for name in "AB"
    )
    entry = tuple(int(place) - 1 for place in example.values["entry"].split(","))
    assert (float(example.left), float(example.right)) == ((a @ b)[entry], (b @ a)[entry])


def test_counterexample_shows_enough_digits_to_differ():
    example = tried("", r"\pi = \frac{355}{113}").counterexample
    assert (example.left, example.right) == ("3.141592654", "3.14159292")


def test_same_seed_gives_the_same_trial():
    first, again = (tried(MATRICES, r"\det(A + B) = \det A + \det B", 7) for _ in range(2))
    assert first.outcome == "fails"
    assert first == again


@pytest.mark.parametrize(
    ("tex", "condition"),
    [
        ("(X^T X)^{-1} X^T X = I", "sizes at which an inverse does not exist were skipped"),
        ("x^T S x > 0", "x is not zero"),
    ],
)
def test_added_conditions_are_reported(tex, condition):
    result = tried(MATRICES, tex)
    assert (result.outcome, result.rests_on) == ("holds", (condition,))


@pytest.mark.parametrize(
    ("given", "tex", "reason"),
    [
        ("x : real\nassume x^2 < 0", "x = x + 1", "no values were found"),
        ("x : positive", r"\ln(-x) = \ln(-2x)", "neither side has a value"),
        ("N : size", r"\min(N, 2) = 2", "only at N = 1"),
        ("x : real", r"\sin x < 1", "is ≤ or ≥ meant?"),
    ],
)
def test_open_step_says_why(given, tex, reason):
    result = tried(given, tex)
    assert result.outcome == "unknown"
    assert reason in result.reason


@pytest.mark.parametrize(
    ("tex", "plausible"),
    [("(A B)^T = B^T A^T", True), ("(A B)^T = A^T B^T", False), ("x^T S x \\ge 0", True), ("x^T A x \\ge 0", False)],
)
def test_screen_drops_only_false_steps(tex, plausible):
    assert screen(claims(MATRICES, tex)[0]) is plausible


def test_screen_each_judges_every_value_of_the_first_index():
    (claim,) = claims("k : index(4)\nx : real", "(x + 1)^2 = x^2 + k x + 1")
    assert screen_each(claim) == [False, True, False, False]


@pytest.mark.parametrize(
    ("given", "tex"), [("x : real\nassume x^2 < 0", "x + 1 = x"), ("x : positive", r"\ln(-x) = \ln(-2x)")]
)
def test_firm_screen_drops_what_it_cannot_see_hold(given, tex):
    claim = claims(given, tex)[0]
    assert screen(claim)
    assert not screen(claim, firm=True)
    assert screen(claims("x : real", "(x + 1)^2 - 1 = x (x + 2)")[0], firm=True)
