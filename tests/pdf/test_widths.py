"""No formula runs off the page or under its number."""

from itertools import combinations

import pytest

from kenzan.render.pdf.paper import PAPERS

POINTS = 72 / 25.4
TERMS = (
    r"a_{i} x^{k}",
    r"\mathbf{W}^{\mathrm{T}} \mathbf{M}",
    r"\frac{\partial E}{\partial w}",
    r"\exp\left(-m\right)",
)


def sources():
    """Each kind of display at lengths on both sides of the line's width."""
    displays = []
    for count in (3, 5, 6, 7, 8, 9, 10, 12, 30):
        for term in TERMS:
            displays.append("f = " + " + ".join([term] * count))
        terms = " + ".join([TERMS[0]] * count)
        displays += [
            rf"\left( {terms} \right)",
            rf"\frac{{{terms}}}{{2}}",
            rf"\begin{{aligned}} {terms} &= y \\ z &= {terms} \end{{aligned}}",
        ]
    numbered = [rf"$$ {display} \tag{{99.{number}}} $$" for number, display in enumerate(displays, 100)]
    nested = "\n\n".join(f"> - {display}" for display in numbered[-21:])
    inline = " + ".join([TERMS[0]] * 30)
    table = f"| a | b |\n|-|-|\n| {'word ' * 60} | ${inline}$ |"
    return len(displays), "\n\n".join((*numbered[:-21], nested, f"So ${inline}$ and {'w' * 150}.", table))


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_formulas_stay_inside_the_margins_and_clear_of_their_numbers(print_manual, engine, paper):
    count, source = sources()
    book = print_manual({"kenzan.yaml": f"paper: {paper}", "1.1.md": source}, engine)
    sheet = PAPERS[paper]
    assert float(book.reader.pages[0].mediabox.width) == pytest.approx(sheet.width * POINTS, abs=0.1)
    assert book.faults == []
    numbers = 0
    for page in book.words:
        assert min(word.left for word in page) > sheet.side * POINTS - 2
        assert max(word.right for word in page) < (sheet.width - sheet.side) * POINTS + 3
        numbers += sum(word.text.startswith("(99.") for word in page)
        for a, b in combinations(page, 2):
            if "(99." in a.text + b.text and abs(a.top + a.bottom - b.top - b.bottom) < 12:
                assert a.right + 2 < b.left or b.right + 2 < a.left, (a, b)
    assert numbers == count


def test_a_long_bracket_is_broken_rather_than_shrunk(print_manual, engine):
    book = print_manual(r"$$ \left( " + " + ".join(["1234567"] * 40) + r" \right) $$", engine)
    terms = [word for word in book.words[2] if "1234567" in word.text]
    assert len({round(word.bottom) for word in terms}) > 2
    assert min(word.right - word.left for word in terms) > 25


def test_a_long_chain_goes_on_over_pages(print_manual, engine):
    rows = r" \\ ".join(rf"&= {number} \tag{{{number}}}" for number in range(1, 121))
    book = print_manual(rf"$$ \begin{{align}} x {rows} \end{{align}} $$", engine)
    assert all(f"={number}({number})" in book.text for number in range(1, 121))
    assert max(word.bottom for page in book.words for word in page) < 297 * POINTS - 30
