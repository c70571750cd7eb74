from kenzan import Diagnostic, check_text, show
from kenzan.diagnostics import annotation


def test_a_fault_is_shown_like_a_compilers():
    text = "```given\nM, N : size\nA : matrix(M, N)\n```\n$$ A + A^T = 0 $$\n"
    note = Diagnostic("note", "note", "declared here", "a.md", 3, 1, 1)
    fault = Diagnostic("error", "shape", "cannot add", "a.md", 5, 8, 3, ("drop it",), (note,))
    assert show(fault, text).split("\n") == [
        "error[shape]: cannot add",
        "  --> a.md:5:8",
        "   |",
        " 3 | A : matrix(M, N)",
        "   | - declared here",
        "...",
        " 5 | $$ A + A^T = 0 $$",
        "   |        ^^^",
        "   = hint: drop it",
    ]


def test_the_mark_stands_under_its_text_after_wide_characters():
    shown = show(Diagnostic("error", "e", "m", "a.md", 1, 4, 1), "式は x")
    assert shown.endswith(" 1 | 式は x\n   |      ^")


def test_a_long_line_is_cut_around_its_mark():
    line, mark = show(Diagnostic("error", "e", "m", "a.md", 1, 501, 1), "a" * 500 + "X" + "b" * 500).split("\n")[-2:]
    assert len(line) < 160
    assert line[mark.index("^")] == "X"


def test_control_characters_of_a_source_are_not_printed():
    assert "\033" not in show(Diagnostic("error", "e", "\033[2J", "a.md", 1, 1, 1), "\033[2Jx")


def test_an_annotation_escapes_what_would_end_it():
    fault = Diagnostic("warning", "unused", "50%\nmore", "a,b:c.md", 3, 2, hints=("so",))
    assert (
        annotation(fault) == "::warning file=a%2Cb%3Ac.md,line=3,col=2,title=kenzan%3A unused::50%25%0Amore%0Ahint: so"
    )


def test_the_counterexample_is_small_and_its_values_are_those_of_the_sides():
    text = "```given\nN : size\nn : index(N)\nx_n : real\n```\n$$ (\\sum_n x_n)^2 = \\sum_n x_n^2 $$\n"
    report = check_text(text)
    found = report.steps[0].counterexample
    first, second = map(float, found.values["x_n"].strip("[]").split(","))
    assert (float(found.left), float(found.right)) == ((first + second) ** 2, first**2 + second**2)
    shown = show(report.diagnostics[0], text)
    assert f"= left:  {found.left}\n" in shown
    assert "= at: N = 2, x_n = [" in shown
