"""What makes it a book: front matter, navigation, marks, errata and appendices."""

import subprocess

import pytest

from kenzan.render.book import SYMBOLS
from kenzan.render.pdf import embedded

FILES = {
    "kenzan.yaml": """
title: {en: Small Sums, ja: 小さな和}
author: A. Writer
languages: [en, ja]
chapters:
  1: {en: Squares, ja: 平方}
  2: {en: Cubes, ja: 立方}
""",
    "1.1.md": r"""---
title: {en: A binomial, ja: 二項式}
---

en: Expand the square.

ja: 平方$x$を展開せよ。

---

```given
a, b : real
```

$$
s := a + b \tag{1.7}
$$

$$
s^2 = a^2 + 2ab + b^2 \tag{1.8}
$$

```erratum
origin: book
printed: a^2 + ab
corrected: a^2 + 2ab
en: A factor was lost.
ja: 因子が抜けていた。
```

$$
s = q % unchecked: taken on trust
$$
"""
    + "\nFiller.\n" * 45,
    "1.2.md": "# Onwards\n\nBy (1.8) and [the web](https://example.com/a_b?c=1&d=%20#e) too.\n" + "\nFiller.\n" * 45,
    "2.1.md": "# Last\n\nRecall exercise 1.2 here.\n",
}


@pytest.fixture(scope="module")
def book(print_manual, engine):
    return print_manual(FILES, engine, "en", checked=True)


@pytest.fixture(scope="module")
def japanese(print_manual, engine):
    return print_manual(FILES, engine, "ja")


def test_it_names_its_engine_and_has_no_complaint(book, engine):
    assert (book.result.engine, book.faults) == ({"latex": "upLaTeX", "embedded": "Typst"}[engine], [])


def test_title_page(book):
    assert book.pages[0].startswith("SmallSumsA.Writer")
    assert (book.reader.metadata.title, book.reader.metadata.author) == ("Small Sums", "A. Writer")


def assert_navigable(book):
    first, second, last = (book.page_with(text) for text in ("Expandthesquare", "By(1.8)", "Recall"))
    contents = book.pages[1].replace(".", "")
    assert f"Exercise12Onwards{second - 1}Chapter2Cubes{last - 1}" in contents
    assert ("Exercise1.2Onwards", second) in book.links(1)
    assert book.bookmarks()[:4] == [
        ("Chapter1Squares", first),
        [("Exercise1.1Abinomial", first), ("Exercise1.2Onwards", second)],
        ("Chapter2Cubes", last),
        [("Exercise2.1Last", last)],
    ]
    assert sorted(book.links(second)) == [("(1.8)", first), ("theweb", "https://example.com/a_b?c=1&d=%20#e")]
    assert book.links(last) == [("exercise1.2", second)]
    assert book.pages[second].startswith("Chapter1SquaresExercise1.2Onwards")
    assert all(page.endswith(str(number)) for number, page in enumerate(book.pages[2:], 1))
    assert book.reader.page_labels[1:4] == ["i", "1", "2"]


def test_contents_bookmarks_links_and_running_heads(book):
    assert_navigable(book)


def test_a_book_bound_from_volumes_is_as_navigable(print_manual, monkeypatch):
    monkeypatch.setattr(embedded, "VOLUME", 300)
    book = print_manual(FILES, "embedded", "en")
    assert book.pdf == print_manual(FILES, "embedded", "en").pdf
    assert "Filler" not in book.pages[book.page_with("By(1.8)")].partition("By(1.8)")[0]
    assert_navigable(book)
    assert ("1", 2) in book.links(book.page_with("Errata"))


def test_each_step_is_marked_beside_its_number(book):
    page = book.pages[2]
    assert f"(1.7){SYMBOLS['given']}" in page
    assert page.partition("(1.8)")[2][0] in (SYMBOLS["proved"], SYMBOLS["tested"])
    assert "?Unchecked:takenontrust" in page


def test_the_legend_follows_the_contents(book):
    assert all(f"{SYMBOLS[verdict]}{verdict}" in book.pages[1] for verdict in ("proved", "tested", "given"))


def test_statement_notation_and_erratum(book):
    for phrase in ("ProblemExpandthesquare.Solution", "Notationandassumptions", "Afactorwaslost", "Counterexample"):
        assert phrase in book.pages[2]


def test_the_errata_index_leads_to_each_erratum(book):
    index = book.page_with("Eachcorrection")
    assert "inthebook×" in book.pages[index]
    assert ("1", 2) in book.links(index)


def test_the_verification_appendix_counts_and_explains(book):
    appendix = "".join(book.pages[book.page_with("Eachlinkofadisplayedchain") :])
    assert "Total1113" in appendix and "takenontrust" in appendix


def test_an_unchecked_build_has_no_marks(japanese):
    assert not set("●○◇") & set(japanese.text) and "検算の記録" not in japanese.text
    assert "正誤表" in japanese.text


def test_japanese_is_set_in_embedded_fonts(japanese):
    assert (
        japanese.pages[0].startswith("小さな和") and "を展開せよ。" in japanese.text and "Expand" not in japanese.text
    )
    fonts = [line.split() for line in japanese.poppler("pdffonts", "-").splitlines()[2:]]
    assert {font[-5] for font in fonts} == {"yes"}
    assert not any("3" in font[1:3] for font in fonts), "no bitmap fonts"


def test_japanese_is_parted_from_a_formula(japanese):
    before, formula = next(
        (word, after)
        for word, after in zip(japanese.words[2], japanese.words[2][1:], strict=False)
        if after.text in ("x", "𝑥")
    )
    assert before.text == "平方" and 2 < formula.left - before.right < 3.5


def test_the_same_sources_give_the_same_bytes(japanese, print_manual, engine, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    again = print_manual(FILES, engine, "ja")
    assert (again.pdf, again.tex) == (japanese.pdf, japanese.tex)


def test_the_tex_compiles_on_its_own_to_the_same_book(needs_tex, print_manual, tmp_path):
    book = print_manual(FILES, "latex", "en")
    assert r"s^2 = a^2 + 2ab + b^2" in book.tex and r"\begin{tabular}" in book.tex
    ours = book.pages
    (tmp_path / "a.tex").write_text(print_manual(FILES, "embedded", "en").tex, encoding="utf-8")
    for program in ("uplatex", "uplatex", "dvipdfmx"):
        subprocess.run([program, "a"], cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    book.pdf = (tmp_path / "a.pdf").read_bytes()
    del book.pages
    assert book.pages == ours
