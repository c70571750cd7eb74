"""Whole pages. The damaged ones are `pages/LANGUAGE.md` as `bench/restore_damage.py` leaves it, through KaTeX."""

import re
from pathlib import Path

import pytest

from kenzan.restore import restore

PAGES = Path(__file__).with_name("pages")


def essence(text):
    return re.sub(r"\s", "", text)


@pytest.mark.parametrize("path", sorted(PAGES.glob("*.txt")), ids=lambda path: path.stem)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_page_comes_back_but_for_flagged_numbers(path, newline):
    clean = (PAGES / f"{path.name[:2]}.md").read_text("utf-8")
    result = restore("\ufeff" + path.read_text("utf-8").replace("\n", newline))
    if "triple" not in path.name:  # Twice `1` may be eleven.
        clean = re.sub(r"\$([1-9]\d?)\$", r"\1\1", clean).replace("$k$NN", "kkNN")
    assert essence(result.text) == "\ufeff" + essence(clean)
    assert {flag.code for flag in result.flags} <= {"ambiguous"}
    assert set(re.findall(r"\r\n|[\r\n]", result.text)) == {newline}


@pytest.mark.parametrize("name", ["en.md", "zh.md"])
def test_a_clean_page_is_untouched(name):
    text = (PAGES / name).read_text("utf-8")
    result = restore(text)
    assert (result.text, result.flags) == (text, [])


def test_kinds_of_damage_mix():
    text = "α2\\alpha^2α2, $a &lt; b$, ![](/e?tex=x%5E2), $latex y$, $f’$, β {\\displaystyle \\beta}, $\\\\mu\\_1$ end"
    assert restore(text).text == r"$\alpha^2$, $a < b$, $x^2$, $y$, $f'$, $\beta$, $\mu_1$ end"


def test_a_long_page_is_restored_to_its_end():
    page = (PAGES / "zh.katex-tex-then-visual.txt").read_text("utf-8")
    assert restore(page * 40).text == restore(page).text * 40
