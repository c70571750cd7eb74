"""Each kind of slip is undone, in the author's own spelling, and no repair says nothing."""

import pytest

from kenzan import Settings, check_step, check_text

GIVEN = r"""
M, N : size
i, j : index(M)
n : index(N)
a, b, x_n, t_n, w_i : real
s, \lambda : positive
A, B : matrix(M, M)
X : matrix(N, M)
\mathbf{u}, \mathbf{v} : vector(M)
f : function(real) -> real
small \lambda
"""
QUICK = Settings(symbolic=False)

# The step with the slip in «», and the right text after the bar.
SLIPS = [
    r"(a + b)^2 = a^2 «-|+» 2ab + b^2",
    r"\frac{d}{da} \cos a = «|-»\sin a",
    r"\frac{d}{da} e^{-a} = -e^{«|-»a}",
    r"\frac{d}{da} \frac{(a - b)^2}{2} = «b - a|a - b»",
    r"\frac{d}{da} a^2 = «|2 »a",
    r"\int_0^s a \, da = «s^2|\frac{s^2}{2}»",
    r"\frac{d}{da} a^3 = «2|3» a^2",
    r"\frac{d}{da} a^3 = 3 a«|^2»",
    r"\frac{d}{da} a^{3} = 3 a«|^{2}»",
    r"\frac{d}{ds} \frac{s^2}{2} = s«^{-1}|»",
    r"\frac{d}{da} \sin a = «b \cdot |»\cos a",
    r"\frac{d}{ds} \frac1s = -s^«2|{-2}»",
    r"\frac{a}{2} + \frac{a}{2} = «\frac12 |»a",
    r"(AB)_{ij} = \sum_{k=1}^M A_{ik} B_{k«i|j»}",
    r"(A^T)_{ij} = A_{«ij|ji»}",
    r"(AB)^{-1} = «A^{-1} B^{-1}|B^{-1} A^{-1}»",
    r"(AB)^{-1} = B^{-1} A«|^{-1}»",
    r"\nabla_{\mathbf{u}} \mathbf{v}^\top A \mathbf{u} = A«|^\top» \mathbf{v}",
    r"\| X \mathbf{u} \|^2 = \mathbf{u}^T X«|^T» X \mathbf{u}",
    r"({\bf u}^T A)^T = A^T {\bf «v|u»}",
    r"\frac{\partial}{\partial a} \sum_n a x_n = «|\sum_n »x_n",
    r"\frac{\partial}{\partial a} \sum_n a x_n = \sum_n «t|x»_n",
    r"\sum_n (x_n + a) = \sum_n x_n + «|N »a",
    r"\sum_n \frac{a}{2} = \frac{«M|N»}{2} a",
    r"\frac{d}{da} f(2a) = 2 f«|'»(2a)",
    r"\frac{d}{da} \sin a = «\tan|\cos» a",
    r"\ln \left( \prod_n (s e^{x_n}) \right) = \sum_n x_n + N «|\ln »s",
    r"\sum_i A_{ii} = «A|\operatorname{Tr}(A)»",
    r"\frac{d}{ds} 2\sqrt{s} = \frac{1}{«s|\sqrt{s}»}",
    r"\frac{1}{1 / s} \cdot \frac{1}{\lambda} = \frac{«\lambda}{s|s}{\lambda»}",
    r"\frac{d}{ds} s^N = N s^{N«|-1»}",
    r"a (b + 1) = a b + a« + b|»",
    r"\ln s «\geq|\leq» s - 1",
    r"s + \frac1s \ge «3|2»",
    r"a^2 «>|\ge» 0",
    r"e^\lambda = 1 + \lambda + O(\lambda^«3|2»)",
    r"(a - b)«|^2» = a^2 - 2ab + b^2",
]


def forms(slip):
    before, rest = slip.split("«")
    change, after = rest.split("»")
    return [before + text + after for text in change.split("|")]


@pytest.mark.parametrize("slip", SLIPS)
def test_the_true_step_is_offered_and_every_offer_holds(slip):
    wrong, right = forms(slip)
    step = check_step(wrong, GIVEN, settings=QUICK)
    assert step.verdict == "refuted"
    assert right in step.suggestions
    for suggestion in step.suggestions:
        assert check_step(suggestion, GIVEN, settings=Settings(symbolic=False, seed=7)).verdict == "tested"


@pytest.mark.parametrize(
    ("wrong", "empty"),
    [
        ("A B = B A", "A B = A B"),
        (r"a = \left( a \right)^2", r"a = \left( a \right)"),
        ("a - b = 0", "a - a = 0"),
        ("a - b = 0", "b - b = 0"),
        (r"s + \frac1s \ge 3", r"s + \frac1s \ge -3"),
        (r"1 = \frac{s}{\lambda}", r"1 = \frac{s}{s}"),
        (r"\frac{\partial b}{\partial a} = \sin a - \sin(-a)", r"\frac{\partial b}{\partial a} = \sin a + \sin(-a)"),
    ],
)
def test_a_step_is_not_mended_by_making_it_say_nothing(wrong, empty):
    step = check_step(wrong, GIVEN, settings=Settings(symbolic=False, fixes=True))
    assert step.verdict == "refuted"
    assert empty not in step.suggestions


def test_a_repair_keeps_the_authors_macros():
    text = "$\\newcommand{\\norm}[1]{\\lVert #1 \\rVert}$\n"
    text += "```given\nM : size\nu : vector(M)\n```\n$$ u^T u = \\norm{u} $$\n"
    assert check_text(text, settings=QUICK).steps[0].suggestions[0] == r"u^T u = \norm{u}^2"


def test_a_side_that_the_step_before_confirms_is_not_edited():
    text = "```given\na, b : real\n```\n$$ (a + b)(a + b) = (a + b)^2 = a^2 - 2ab + b^2 $$\n"
    step = check_text(text, settings=Settings(symbolic=False, fixes=True)).steps[1]
    assert step.suggestions == ("(a + b)^2 = a^2 + 2ab + b^2",)


def test_the_search_in_a_huge_step_gives_up_and_says_so():
    terms = " + ".join(f"{power} a^{{{power}}}" for power in range(2, 120))
    text = f"```given\na : interval(0, 1)\n```\n$$ \\sin a = {terms} $$\n"
    (fault,) = check_text(text, settings=QUICK).diagnostics
    assert "`kenzan explain` on this line searches longer for a repair" in [note.message for note in fault.related]
