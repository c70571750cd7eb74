"""Both engines print the formula that was written."""

import unicodedata
from collections import Counter

import pytest

from kenzan.render.mathml import MathError, can_typeset
from kenzan.render.pdf import latex_vocabulary as vocabulary
from kenzan.render.pdf.latex_math import breakable, safe_formula
from kenzan.render.pdf.typst import formula
from kenzan.render.pdf.typst_math import UnknownMathML, parse

CONSTRUCTS = r"""
\frac{1}{2} \dfrac{3}{4} \tfrac{5}{6} \binom{7}{8} \cfrac{9}{1}
\sqrt{1} \sqrt[2]{3} x_4^5 {}^6 A \prescript{7}{8}{B}
\underbrace{1}_{2} \overbrace{3}^{4} \overset{5}{=} \underset{6}{=} \xrightarrow[7]{8}
\boxed{1} \cancel{2} \overline{3} \underline{4} \hat{5} \widetilde{6} \vec{7} \dot{8}
\sum_{\substack{1 \\ 2}}^{3} \int_4^5 \lim_{6} \operatorname*{arg\,max}_{7} \prod\nolimits_8
\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \begin{cases} 5 & \text{if 6} \\ 7 & 8 \end{cases}
\left[ \begin{array}{c|r} 1 & 2 \\ \hline 3 & 4 \end{array} \right] \begin{smallmatrix} 5 \\ 6 \end{smallmatrix}
\left. 1 \middle| 2 \right\rangle \Big( 3 \Big) \lfloor 4 \rfloor \| 5 \| 6{,}700 \pmod{8}
\mathbf{1} \mathrm{2} \boldsymbol{3} \mathsf{4} \textbf{5} \textit{6} \texttt{7} \textcolor{teal}{8} \color{red} 9
f'(1) f''^2 \not= 3 \dots 4 \quad - 5 \, 6 \! 7 \% \# \& \_ \$ 8
""".strip().split("\n")


def digits(text):
    return Counter(letter for letter in unicodedata.normalize("NFKC", text) if letter in "0123456789")


def test_no_construct_loses_a_part(print_manual, engine):
    source = "".join(f"Start ${tex}$ and $${tex}$$ end.\n\n" for tex in CONSTRUCTS)
    book = print_manual({"a.md": source}, engine)
    assert book.faults == []
    folios = "".join(map(str, range(1, len(book.pages) - 1)))
    assert digits("".join(book.pages[2:])) == digits(source + folios)


def test_every_symbol_of_the_vocabulary_is_printed(print_manual, engine):
    symbols = [name for name in vocabulary.SYMBOLS + vocabulary.OPERATORS if can_typeset(f"a {name} b")]
    assert len(symbols) > 400
    book = print_manual("\n".join(f"$a {name} b$" for name in symbols), engine)
    assert [fault.message for fault in book.result.diagnostics] == []


@pytest.mark.parametrize(
    ("tex", "safe"),
    [
        (r"\hat\textbf{y}", r"\hat{\textbf{y}}"),
        (r"x^\mathrm T", r"x^{\mathrm{T}}"),
        (r"\mathbf{\mu}", r"\boldsymbol{\mu}"),
        ("α ≤ ℝ", r"\alpha \leq \mathbb{R}"),
        (r"\text{a_b}", r"\text{a\_b}"),
        (r"\textcolor{teal}{x}", r"\textcolor[RGB]{0,128,128}{x}"),
        (r"\begin{align}a&=b\end{align}", r"{\begin{aligned}a&=b\end{aligned}}"),
    ],
)
def test_what_browsers_accept_is_respelt_for_tex(tex, safe):
    assert safe_formula(tex) == safe


@pytest.mark.parametrize("tex", [r"\def\a{b}", r"\catcode`a=0", "a $ b", "a } b", "{ a", r"\begin{document}"])
def test_tex_is_given_nothing_but_mathematics(tex):
    with pytest.raises(MathError):
        safe_formula(tex)


def test_only_an_outermost_long_bracket_may_break():
    long = "a + " * 50
    assert breakable(rf"\left( \left[ {long} \right] \right)") == rf"\Left( \left[ {long} \right] \Right)"
    for kept in (rf"\frac{{\left( {long} \right)}}{{2}}", rf"\left( {long} \middle| b \right)", r"\left( a \right)"):
        assert breakable(kept) == kept


@pytest.mark.parametrize("inner", ["<maction/>", '<mi href="x">a</mi>', '<mrow style="opacity:0"/>'])
def test_the_embedded_engine_refuses_mathml_that_it_does_not_know(inner):
    with pytest.raises(UnknownMathML):
        parse(f"<math>{inner}</math>")


def test_an_integral_before_a_bracket_stays_a_large_operator():
    assert "class" not in formula(r"a + \int (b)")


def test_an_operator_after_a_space_is_no_sign():
    assert formula(r"a \quad - b").endswith(r'""\−b')
    assert '""' not in formula(r"a = \quad - b")
