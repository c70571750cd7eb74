from kenzan import Settings, check_step, check_text
from kenzan.check.summary import slip_lines, slip_summary


def mutated(given, tex):
    return check_text(f"```given\n{given}\n```\n$$ {tex} $$\n", settings=Settings(mutate=True))


def test_slips_of_several_kinds_are_planted_and_caught():
    given = "a, b : real"
    report = mutated(given, "(a + b)^2 = a^2 + 2ab + b^2")
    changing = [slip for slip in report.slips if not slip.harmless]
    assert len({slip.kind for slip in changing}) >= 6
    assert {slip.verdict for slip in changing} == {"refuted"}
    assert all(check_step(slip.relation, given).verdict == "refuted" for slip in changing)
    assert not list(slip_lines(report))
    assert "0 unnoticed" in slip_summary([report])


def test_an_assumption_that_is_too_tight_is_shown_up():
    report = mutated("a, b : real\nassume a = 0", r"a (a + b) = a^2 + a b")
    assert sum(slip.unnoticed for slip in report.slips) >= 3
    assert any("it is still" in line for line in slip_lines(report))


def test_a_slip_that_keeps_the_value_is_not_counted():
    report = mutated("M : size\nA : matrix(M, M)", r"\det(A) \det(A) = \det(A)^2")
    transposes = [slip for slip in report.slips if slip.kind == "transpose"]
    assert transposes
    assert all(slip.harmless and not slip.unnoticed for slip in transposes)


def test_a_step_that_is_not_confirmed_gets_none():
    assert mutated("a : real", "a + a = 3a").slips == ()


def test_slips_are_planted_under_guessed_types_too():
    report = check_text("$$ (a + b)^2 = a^2 + 2ab + b^2 $$\n", settings=Settings(mutate=True))
    assert sum(slip.verdict == "unchecked" for slip in report.slips) >= 5
    assert not any(slip.unnoticed for slip in report.slips)
