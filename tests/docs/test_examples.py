"""Each Markdown example in the docs that a comment follows gets the verdicts which that comment lists."""

import re
from pathlib import Path

import pytest

from kenzan import check_text
from kenzan.check.report import CONFIRMED

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^````markdown\n((?:(?!````).*\n)*)````\n<!-- (.*) -->", re.MULTILINE)
EXAMPLES = [
    pytest.param(*found, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, found in enumerate(EXAMPLE.findall(page.read_text("utf-8")), 1)
]


@pytest.mark.parametrize(("text", "expected"), EXAMPLES)
def test_example(text, expected):
    report = check_text(text)
    assert ["confirmed" if step.verdict in CONFIRMED else step.verdict for step in report.steps] == expected.split()
    assert report.status() == ("refuted" in expected)
    assert all(erratum.refuted for erratum in report.errata)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)(`+).*?\1", "", page.read_text("utf-8"))
    for name, anchor in re.findall(r"\]\((?!https?:)([^()#\s]*)(?:#([^()]*))?\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
