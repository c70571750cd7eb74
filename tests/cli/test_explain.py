import pytest

from kenzan.check.formulas import Writer
from kenzan.notation import claims
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.constructs.table import EXAMPLE_SCOPE


def test_a_proved_step_shows_its_reading_its_numbers_and_its_rules(kenzan, notes):
    notes("a + a = 2a", r"\frac{\partial}{\partial A} \operatorname{Tr}(A B) = B^T")
    status, out, _ = kenzan("explain", "notes.md:8")
    assert status == 0
    assert out.startswith("notes.md:8:55: proved")
    assert "= B[i2, i1]\n            for all i1 = 1..M, i2 = 1..M\n" in out
    assert "A : matrix(M, M)  (line 4)" in out
    assert "  numbers   M = " in out
    assert "differentiation" in out
    assert "a : real" not in out


def test_the_assumptions_of_a_proof_are_named(kenzan, notes):
    notes(r"a - 2b \overset{!}{=} 0", "a^2 = 4b^2")
    assert "  assuming  a - 2b \\overset{!}{=} 0\n" in kenzan("explain", "notes.md:8").out


def test_a_refuted_step_shows_its_counterexample_and_the_repairs_on_both_sides(kenzan, notes):
    notes("(a + b)^2 = a^2 - 2ab + b^2")
    out = kenzan("explain", "notes.md:6:14").out
    assert "= at: a = " in out
    assert "this holds: (a + b)^2 = a^2 + 2ab + b^2" in out
    assert "or: (a - b)^2 = a^2 - 2ab + b^2" in out


@pytest.mark.parametrize(
    ("display", "said"), [("c = a + b", "given: a definition"), (r"a = \oint b", "unchecked: `\\oint`")]
)
def test_a_step_that_is_not_judged_says_why(kenzan, notes, display, said):
    notes(display)
    assert said in kenzan("explain", "notes.md:6").out


def test_a_row_that_only_continues_a_side_names_its_step(kenzan, notes):
    notes("a + a = a\n + a")
    assert kenzan("explain", "notes.md:7").out.startswith("notes.md:6:10: proved")


def test_a_line_with_no_step_points_to_the_nearest(kenzan, notes):
    notes("a + a = 2a")
    assert kenzan("explain", "notes.md:2") == (
        2,
        "",
        "error: notes.md:2: there is no step on this line; the nearest is on line 6\n",
    )


def test_every_construct_can_be_written_out_with_its_brackets_matched():
    for tex in {construct.holds[0] for construct in CONSTRUCTS.values() if construct.holds}:
        text = "\n".join(Writer().claim(claims(EXAMPLE_SCOPE, tex)[0]))
        assert text.count("(") == text.count(")"), tex
