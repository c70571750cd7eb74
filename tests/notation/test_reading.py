"""Notation as authors type it: each line is a `given` block, a step, and its verdict."""

import pytest

from kenzan import Settings, check_text
from kenzan.check.verdict import Options, judge
from kenzan.notation import plan_of
from kenzan.source import InputError

FAMILY = r"N, M : size; n : index(N); m : index(M)"
CASES = [
    (r"x : real", r"e^{-9-x^2} = 0", "refuted"),
    (r"x : real", r"y^{-x} = 1", "unchecked"),
    (r"x : real", r"exp(x) \exp(-x) = 1", "tested"),
    (r"x, t : real; y := x^2", r"y = 2 x", "refuted"),
    (r"A, t : real; x(t) := A \sin t", r"\ddot{x} = -x", "tested"),
    (r"A, t : real; x := A \sin t", r"\dot{x} = -A \cos t", "refuted"),
    (r"x : real", r"\int 2x \, dx = x^2 + C", "tested"),
    (r"x : real", r"\int x \, dx = x^2 + C", "refuted"),
    (r"x : positive", r"\lim_{x \to \infty} x^2 - x = \infty", "tested"),
    (r"x, y : real", r"\iiint e^{-x^2 - y^2} dx \, dy = \pi", "unchecked"),
    (r"x, \Delta x : real", r"(x + \Delta x)^2 - x^2 = \Delta x (2x + \Delta x)", "tested"),
    (r"x : real", r"(x)^+ - [-x]_+ = x", "tested"),
    (r"", r"7!! + 6!! = 153", "tested"),
    (r"", r"\sin 30^\circ = 50\%", "tested"),
    (r"", r"\binom{52}{5} = 2{,}598{,}960", "tested"),
    (r"", r"17 \bmod 5 = 3", "refuted"),
    (r"x : interval(0, 1)", r"1 + x + x^2 + \cdots = \frac{1}{1 - x}", "tested"),
    (r"x : real", r"x = \pm \sqrt{x^2}", "tested"),
    (r"x : real", r"x = \pm 2 \sqrt{x^2}", "refuted"),
    (r"a, b : real", r"(a \pm b)^2 = a^2 \mp 2ab + b^2", "refuted"),
    (r"x : real", r"\sum_{s = \pm 1} e^{sx} = 2 \cosh x", "tested"),
    (r"x : real", r"\prod_{s \in \{1, 3\}} (x + s) = x^2 + 4x + 3", "tested"),
    (r"x, y : real", r"(\partial_x^2 + \partial_y^2) (x^2 - y^2) = 0", "tested"),
    (r"n : size; large n", r"n! \sim \sqrt{2 \pi n} (n/e)^n", "tested"),
    (r"x : real; small x", r"\frac{\pi}{2} \cos x \approx \frac{\pi}{2} (1 - x^2)", "refuted"),
    (r"N : size; A, B : spd(N)", r"A + B \succeq A", "tested"),
    (r"N : size; A, B : spd(N)", r"A \succeq B", "refuted"),
    (r"n : natural; T(n) := \begin{cases} 0 & n = 0 \\ 2T(n-1) + 1 & n > 0 \end{cases}", r"T(n) = 2^n - 1", "tested"),
    (rf"{FAMILY}; p_n, q_n : simplex(n); D(p \| q) := \sum_n p_n \ln(p_n / q_n)", r"D(p \| q) = D(q \| p)", "refuted"),
    (rf"{FAMILY}; z_n : real; z_{{nm}} := z_n + m", r"z_{nm} - z_n = m", "tested"),
    (rf"{FAMILY}; w_n : real", r"w_0 = \sum_n w_n", "given"),
    (
        rf"{FAMILY}; a_n, a_m : real; F : function(vector(M)) -> real",
        r"F(a_1, \dots, a_M) = F(a_1, a_2, \dots, a_M)",
        "tested",
    ),
    (
        r"M : size; j : index(0, M-1); u : vector(M)",
        r"u = \begin{pmatrix} u_0 \\ \vdots \\ u_{M-1} \end{pmatrix}",
        "tested",
    ),
    (r"N : size; u, v : vector(N); f(u) := u^T v; gradients rows", r"\nabla f(u) = v^T", "tested"),
    (r"N : size; u, v : vector(N); f(u) := u^T v", r"\nabla f(u) = v^T", "refuted"),
    (r"N : size; i, j : index(N); A : spd(N)", r"\sum_j A^{-1}_{ij} A_{ji} = 1", "tested"),
    (r"N : size; i, j : index(N); A : matrix(N, N)", r"A^T_{ij} = A_{ij}", "refuted"),
    (r"N : size; i : index(N); j : index(i); y_{ij} : real", r"\sum_i y_{ij} = 0", "unchecked"),
    (r"N : size; S : spd(N)", r"\operatorname{rank}(S) = N", "unchecked"),
    (r"z : normal(0, 1)", r"\Pr(z < 0) = 1", "refuted"),
    (r"z : normal(0, 1)", r"\langle z^2 \rangle = \mathbb{V}\mathrm{ar}[z]", "tested"),
    (r"x : real; f : function(real) -> real", r"\frac{d^2 f}{dx^2} = f''(x)", "tested"),
    (r"N, M : size; i, j : index(N); A : matrix(N, M)", r"A_{i,:} A_{j,:}^T = (A A^T)_{ij}", "tested"),
    (r"N, M : size; k : index(M); A : matrix(N, M)", r"\|A_{\cdot k}\|^2 = (A^T A)_{kk}", "tested"),
    (r"N : size; i : index(N); \mathbf{x}_i : vector(N)", r"\mathbf{e}_i = 2 \mathbf{x}_i", "given"),
    (r"n : size", r"\sum_{k=0}^n k \, {}_n C_k = n 2^{n-1}", "tested"),
    (r"N : size; n : index(2, N); x_n : real", r"\sum_n x_n^2 \ge 0", "tested"),
    (r"x : real; f : function(real) -> real; assume f(x) \le 1", r"2 f(x) \le 2", "tested"),
    (r"x : real", r"x + \cdots x^2 = 1", "unchecked"),
    (r"x : real", r"x \lceil_a_b = 1", "unchecked"),
    (r"x : interval(0, 1); z : real; assume z = \sum_{k=0}^\infty x^k", r"z (1 - x) = 1", "tested"),
    (r"x : real", r"2 (x + 1 = 2x + 2", "unchecked"),
    (r"x : real", r"\frac{x + 1{2} = x", "unchecked"),
    (r"x : real", r"\begin{pmatrix} x = 1", "unchecked"),
    (r"x : real", r"{\displaystyle \begin{aligned} x + 1 \\ &= x + 2 \end{aligned}}", "refuted"),
    (r"x : real", r"\color{red}{x + 1 {=} x + 2}", "refuted"),
    (r"x : real", "2（x ＋ 1） ＝ 2x ＋ 2", "tested"),
    (r"N : size; n : natural; A : matrix(N, N)", r"A^{-n} = A^n", "refuted"),
    (r"N, n : size; A : matrix(N, N)", r"A^{-n} A^n = I", "tested"),
    (r"N : size; n : integer; A : matrix(N, N)", r"A^n = A^{|n|}", "refuted"),
    (r"N : size; i : index(N); v : vector(N)", r"\mathbf{1}' v = \sum_i v_i", "tested"),
    (r"N : size; i : index(N); t_i : real", r"\sum_i' t_i = \sum_i t_i", "unchecked"),
    (r"N : size; i : index(N); t_i : real", r"p(t_{i+1}) := t_i", "unchecked"),
    (r"N : size; i : index(N); t_i : real", r"t_i = t_1 \quad \text{for } i = 1,2", "unchecked"),
    (r"N : size; x : real; v : vector(N)", r"\|x v\|' = \|x v\|", "unchecked"),
    (r"N : size; i : index(N)", r"(-1)^i = -1, \quad i = 1, 3, \dots, N", "unchecked"),
    (r"N : size; i : index(N)", r"\delta_{i1} = 0, \quad i = 2, 3, \dots, N", "tested"),
    (r"a, d, x : real", r"\frac{d a}{d x} = \frac{a}{x}", "unchecked"),
    (r"", r"10 \approx 19", "refuted"),
    (r"", r"2^{10} \approx 1000", "tested"),
    (r"x : real", r"x + x \xlongequal{\text{sum}} 3x", "refuted"),
    (r"x : real", r"x \nleq 0", "unchecked"),
    (r"x : real; guess", r"x^2 = 4", "unchecked"),
    (r"x : real; guess", r"2^2 = 5", "refuted"),
]


@pytest.mark.parametrize(("given", "tex", "expected"), CASES)
def test_step(given, tex, expected):
    _, plan = plan_of(given.replace("; ", "\n"), tex)
    (judgement,) = judge(plan.chains[0], Options(symbolic=False))
    assert judgement.verdict == expected, judgement.reason


DISPLAYS = [
    (r"x + x = 2x \quad (\because y = y) = 3x", "tested refuted"),
    (r"x + x \overset{c}{=} 3x", "unchecked"),
    (r"x \cdot\cdot\cdot y = x y", "unchecked"),
    (r"x + y = x + \\ + y", "tested"),
    (r"x - y = x - \\ - y", "unchecked"),
    (r"4/2 = 2,5", "unchecked"),
    (r"6 : 3 = 2", "unchecked"),
    (r"x : y = y : 2", "unchecked"),
    (r"2 \frac{1}{2} = 2.5", "unchecked"),
    (r"12 \equiv 7 \equiv 2 \pmod 5", "unchecked unchecked"),
    (r"\text{if } x > 0, \quad |x| = x", "unchecked unchecked"),
    (r"x^2 = 1 \Rightarrow x = 1 \text{ or } x = -1", "given unchecked unchecked"),
    (r"x + y = 3, \quad x - y = 1 \Rightarrow x = 2", "unchecked given unchecked"),
    (r"(x + 1)^2 = x^2 + 1 $$ x \in \mathbb{N} \Rightarrow x \ge 0", "refuted unchecked"),
    (r"x = 2 $$ \Rightarrow x^2 = 4", "given tested"),
    (r"x + x = 2x $$ = 3x", "tested refuted"),
    (r"x + x = 2x $$ (y + 1)^2 $$ = y^2 + 2y + 1", "tested unchecked"),
    (r"x + x = 2x $$ \text{total cost} = 5y", "tested unchecked"),
    (r"x + x &= \text{(by 1)} \, 2x \\ \text{(by 2)} &= 3x", "tested refuted"),
    (r"x = \text{small terms} + x", "unchecked"),
    (r"\ln(z) = z - 1 $$ \ln(2) = 1", "unchecked refuted"),
    (r"r^2 = 4 x^2 $$ r = 3 |x| $$ r = 2 |x|", "given unchecked tested"),
    (r"7 = 2 \quad \text{(mod 5)}", "unchecked"),
    (r"0.5 = 50 \text{ per cent}", "unchecked"),
    (r"1 + 1 = 3 \text{ by counting}", "refuted"),
    (r"\begin{dcases} x + x = 3x \\ y = y \end{dcases} \quad (1)", "refuted tested"),
    (r"x = 1 \Rightarrow \begin{cases} 2x = 2 \\ 3x = 3 \end{cases}", "given tested unchecked"),
    (r"\begin{cases} x & x > 0 \\ -x & x \le 0 \end{cases} \quad = |x|", "tested"),
    (r"|x| = \\ \begin{cases} x & x > 0 \\ -x & x \le 0 \end{cases}", "tested"),
    (r"2^T = 2", "unchecked"),
    (r"\int_0^1 e^T dT = e - 1", "tested"),
    (r"\nabla_x^4 x^2 = 2x", "unchecked"),
    (r"\partial_{xy}^3 x^2 y^2 = 4xy", "unchecked"),
    (r"\max^2(x, y) = \max(x, y)", "refuted"),
    (r"\begin{cases} x & x > 0 \\ 0 & \text{else} \end{cases}^2 = \max(x, 0)", "refuted"),
]


@pytest.mark.parametrize(("displays", "expected"), DISPLAYS)
def test_every_step_of_some_displays(displays, expected):
    text = "```given\nx, y : real\n```\n" + "".join(f"\n$$ {tex} $$\n" for tex in displays.split("$$"))
    assert [step.verdict for step in check_text(text, settings=Settings(symbolic=False)).steps] == expected.split()


def test_a_label_is_no_factor_of_the_row_above():
    _, plan = plan_of("p : real", r"\begin{aligned} H_0: &\; p = p \\ H_1: &\; 2p = p + p \end{aligned}")
    assert [judge(chain, Options(symbolic=False))[0].verdict for chain in plan.chains] == ["tested", "tested"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x : raal", "`raal` is not a type"),
        ("x real", "neither declares, defines nor assumes"),
        ("v : vector(N)", "`N` is not declared"),
        ("v : vector(100000)", "a dimension must be from 1 to 100"),
        ("y := " + "(" * 60 + "1" + ")" * 60, "past the limit of 40 levels"),
    ],
)
def test_a_bad_given_line_is_named(line, message):
    with pytest.raises(InputError) as caught:
        plan_of(f"z : real\n{line}", "z = z")
    assert caught.value.diagnostic.line == 2
    assert message in caught.value.diagnostic.message
