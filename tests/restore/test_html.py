"""Saved pages, and formula elements in other text."""

import pytest

from kenzan.restore import restore

KATEX = (
    '<span class="katex"><span class="katex-mathml"><math><semantics><mi>a</mi>'
    '<annotation encoding="application/x-tex">a &lt; b</annotation></semantics></math></span>'
    '<span class="katex-html"><span>a</span></span></span>'
)
MATHJAX_3 = "<mjx-container><svg><g></g></svg><mjx-assistive-mml><math>{}</math></mjx-assistive-mml></mjx-container>"
ELEMENTS = [
    (KATEX, "$a < b$"),
    (KATEX + KATEX, "$a < b$ $a < b$"),
    (
        '<span class="MathJax_Preview">x</span><span class="MathJax">x</span><script type="math/tex">x<y</script>',
        "$x<y$",
    ),
    (
        '<span class="mwe-math-element"><math alttext="{\\displaystyle x^{2}}"><mi>x</mi></math>'
        '<img src="a.svg" alt="{\\displaystyle x^{2}}"></span>',
        "$x^{2}$",
    ),
    ('<img class="math" src="a.png" alt="\\sum_i i">', r"$\sum_i i$"),
    (MATHJAX_3.format("<mfrac><mi>α</mi><msup><mi>f</mi><mo>″</mo></msup></mfrac>"), r"$\frac{\alpha}{f''}$"),
    (
        MATHJAX_3.format('<mrow><mo data-mjx-texclass="OPEN">{</mo><mi>x</mi><mo fence="true"></mo></mrow>'),
        r"$\left\{ x \right.$",
    ),
]


@pytest.mark.parametrize(("element", "formula"), ELEMENTS)
def test_an_element_becomes_its_tex_in_a_page_and_in_markdown(element, formula):
    assert restore(f"<!doctype html><p>So {element} holds.").text == f"So {formula} holds.\n"
    assert restore(f"{element} *holds*.").text == f"{formula} *holds*."


def test_a_page_becomes_markdown():
    page = f"""<html><head><title>T</title><style>p {{}}</style></head><body><nav>Menu</nav>
<h2>Exercise 1</h2>
<p>Show <b>that</b> 1 &lt; 2<script>run()</script>:
<span class="katex-display">{KATEX}</span>
<ol><li>one<li><code>$a – b$</code></ol><pre>x &amp; y</pre>"""
    result = restore(page)
    blocks = ["## Exercise 1", "Show **that** 1 < 2:", "$$a < b$$", "1. one\n2. `$a – b$`", "```\nx & y\n```\n"]
    assert result.text == "\n\n".join(blocks)
    assert [(change.line, change.rules) for change in result.changes] == [(4, ("html",))]


def test_an_element_without_tex_keeps_its_text_and_is_flagged():
    result = restore('<html>\n<p>So <span class="katex"><span class="katex-html">ba</span></span>.')
    assert result.text == "So ba.\n"
    assert [(flag.line, flag.code) for flag in result.flags] == [(2, "no-tex")]


def test_a_table_needs_no_end_tags():
    page = "<html><table><tr><td>a<td>b<tr><td>c<td>d</table><p>e"
    assert restore(page).text == "| a | b |\n| --- | --- |\n| c | d |\n\ne\n"
