"""Faults that users report in other tools, each followed from the source into every text that we write.

The two that only a browser shows, spacing beside Japanese and needless scroll bars, are in `test_browser.py`.
"""

import html
import re
from typing import NamedTuple

import pytest

from kenzan.render.build import Options, build


class Outputs(NamedTuple):
    site: str
    tex: str
    github: str

    @property
    def formulas(self):
        return [html.unescape(tex) for tex in re.findall(r'<math[^>]* alttext="([^"]*)"', self.site)]

    @property
    def numbers(self):
        return re.findall(r'class="number">([^<]*)', self.site)


@pytest.fixture
def outputs(write_manual, tmp_path):
    def make(text, settings=""):
        folder = write_manual({"a.md": text, "kenzan.yaml": f"languages: [en]\n{settings}"})
        assert build(folder, Options(tmp_path / "out", ("site", "tex", "md"), check=False)).diagnostics == []
        names = ("site/a.html", "tex/manual-en.tex", "markdown/github/a.md")
        site, tex, github = ((tmp_path / "out" / name).read_text() for name in names)
        return Outputs(site, tex.partition(r"\begin{document}")[2], github)

    return make


def test_tags_labels_and_references_on_single_rows_of_align(outputs):
    made = outputs(
        r"\begin{align} a &= b \tag{2.7} \label{p} \\ &= c \\ &= d \label{q} \end{align} \eqref{p}, \eqref{q}"
    )
    assert made.numbers == ["(2.7)", "(1)"]
    assert re.findall(r'<a href="#(a--eq[^"]*)"[^>]*>([^<]*)', made.site) == [
        ("a--eq-2.7", "(2.7)"),
        ("a--eq-1", "(1)"),
    ]
    assert "[(2.7)](#a--eq-2.7), [(1)](#a--eq-1)" in made.github
    assert (made.tex.count("a--eq-2.7"), made.tex.count("a--eq-1")) == (2, 2)


@pytest.mark.parametrize("name", ["align", "align*", "equation", "eqnarray"])
def test_a_display_environment_inside_dollars(outputs, name):
    made = outputs(f"$$\n\\begin{{{name}}}\na = b\n\\end{{{name}}}\n$$")
    assert made.formulas == ["a = b"]
    assert "```math\na = b\n```" in made.github
    assert "$$" not in made.tex


def test_a_tag_inside_aligned(outputs):
    made = outputs(r"$$\begin{aligned} a &= b \tag{3.1} \\ &= c \tag{3.2} \end{aligned}$$")
    assert made.numbers == ["(3.1)", "(3.2)"]
    assert r"\tag" not in made.github
    assert all(number in made.github and number in made.tex for number in ("3.1", "3.2"))
    assert not re.search(r"(?s)\\begin\{aligned\}.*\\tag.*\\end\{aligned\}", made.tex)


def test_macros_reach_every_output(outputs):
    made = outputs("$\\def\\own{\\beta}$\n\n$\\set{\\own}$", r"macros: {set: '\mathcal{S}_{#1}'}")
    assert all(r"\mathcal{S}_{\beta}" in text for text in made)


def test_prices_are_not_mathematics(outputs):
    made = outputs("It costs $5 and $6, or $x$.")
    assert made.formulas == ["x"]
    assert "$5 and $6" in made.site
    assert r"\$5 and \$6" in made.tex


def test_dollars_need_no_blank_lines(outputs):
    made = outputs("before\n$$\na\n- b\n$$\nafter")
    assert made.formulas == ["a - b"]
    assert "before\n\n```math\na - b\n```\n\nafter" in made.github


def test_subscripts_are_not_emphasis(outputs):
    made = outputs(r"$\mathbf{a}_1 * b$ and $c_{2} * d$")
    assert made.formulas == [r"\mathbf{a}_1 * b", "c_{2} * d"]
    assert "<em>" not in made.site
    assert r"$`\mathbf{a}_1 * b`$ and $`c_{2} * d`$" in made.github


def test_mathematics_may_touch_japanese(outputs):
    made = outputs("重み$w_i$は$2$個")
    assert made.formulas == ["w_i", "2"]
    assert "重み $`w_i`$ は $`2`$ 個" in made.github


def test_operatorname_is_kept_from_github_alone(outputs):
    made = outputs(r"$\operatorname{Tr} A$")
    assert [r"\operatorname" in text for text in made] == [True, True, False]
