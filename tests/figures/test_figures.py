"""A fence's drawing lies where its formulas say, and reaches every output."""

import math
import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from pypdf import PdfReader

from kenzan.parallel import cores
from kenzan.read import find_manual, load_document, tree
from kenzan.render import figures
from kenzan.render.build import Options, build
from kenzan.render.figures.studio import Studio
from kenzan.render.pdf import uplatex

DOCS = Path(__file__).parents[2] / "docs" / "figures.md"
EXAMPLES = re.findall(r"````markdown\n(.*?)````", DOCS.read_text(encoding="utf-8"), re.DOTALL)
FRAME = "x $u$ from -4 to 4\ny $v$ from -4 to 4\n"


def drawing_of(path, manual=None):
    manual = manual or find_manual(path)
    document = load_document(path, manual)
    return figures.draw(next(block for block in document.blocks if isinstance(block, tree.Figure)), document, manual)


@pytest.fixture
def draw(tmp_path):
    def draw(lines, given=""):
        (tmp_path / "a.md").write_text(f"```given\n{given}\n```\n\n```figure\n{lines}\n```\n", encoding="utf-8")
        return drawing_of(tmp_path / "a.md")

    return draw


def red(drawing, panel=0):
    """The red lines, in the coordinates of `FRAME`."""
    assert isinstance(drawing, figures.Drawing), drawing
    (left, bottom), (right, top) = drawing.panels[panel].frame
    return [
        [(8 * (x - left) / (right - left) - 4, 8 * (y - bottom) / (top - bottom) - 4) for x, y in line]
        for path in drawing.panels[panel].paths
        if path.colour == "red"
        for line in path.lines
    ]


def centre(disc):
    return tuple(round(sum(values) / len(disc), 6) for values in zip(*disc, strict=True))


def test_a_graph_is_the_texts_own_definition(draw):
    (line,) = red(draw(FRAME + "curve $f(u)$ where $a = 2$ red", "a, x : real\nf(x) := a \\sin x"))
    assert len(line) > 20 and all(y == pytest.approx(2 * math.sin(x)) for x, y in line)


def test_a_graph_is_cut_at_a_pole_and_where_it_has_no_value(draw):
    assert len(red(draw(FRAME + "curve $1 / (u - 0.01)$ red"))) == 2
    (root,) = red(draw(FRAME + "curve $\\sqrt{u}$ red"))
    assert min(x for x, _ in root) == pytest.approx(0, abs=0.04)


def test_contours_and_regions(draw):
    inner, outer = red(draw(FRAME + "contour $u^2 + v^2$ at 1 9 red"))
    assert all(math.hypot(*point) == pytest.approx(1, abs=0.01) for point in inner)
    assert all(math.hypot(*point) == pytest.approx(3, abs=0.01) for point in outer)
    panels = draw(FRAME + "region $|u|^q + |v|^q \\le 2$ red\npanel $q = 1$\npanel $q = 2$", "q : positive")
    for panel, q in enumerate((1, 2)):
        assert all(abs(x) ** q + abs(y) ** q == pytest.approx(2, abs=0.02) for x, y in red(panels, panel)[0])


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (r"let $\mathbf{w} = (1, 2)$|point $(w_2, w_1)$ red", [(2, 1)]),
        (r"let $\mathbf{A} = ((2, 1), (0, 1))$, $\mathbf{w} = (1, 1)$|point $\mathbf{A} \mathbf{w}$ red", [(3, 1)]),
        (r"let $c_j = (0.5, 2)$|point $(c_1, \sum_j c_j)$ red", [(0.5, 2.5)]),
        (r"let $M = 3$, $c_j = j / 2$, $c_2 = -1$|point $(c_2, c_3)$ red", [(-1, 1.5)]),
        (r"let $\mathbf{z}_n = ((1, 2), (3, 0), (0, 1))$|point $\mathbf{z}_2$ red", [(3, 0)]),
        (r"point $(t, -t)$ for $t$ from 0 to 2 red", [(0, 0), (1, -1), (2, -2)]),
        (r"let $P = (1, −2)$|point $2P$ red % a comment", [(2, -4)]),
    ],
)
def test_giving_values(draw, lines, points):
    given = "M, N : size\nj : index(M)\nn : index(N)\nc_j : real\n"
    given += "\\mathbf{w}, \\mathbf{z}_n : vector(M)\n\\mathbf{A} : matrix(M, M)"
    assert list(map(centre, red(draw(FRAME + lines.replace("|", "\n"), given)))) == points


@pytest.mark.parametrize(
    ("line", "message", "column"),
    [
        ("curv $u$", "`curv` means nothing in a figure", 1),
        ("curve $a u$", "`a` has no value", 8),
        ("curve $h(u)$", "arbitrary function", 8),
        ("point $1$", "a point is a pair", 8),
        ("segment $(0, 0)$", "needs 2 values", 1),
        ("region $u = v$", "a region takes inequalities", 9),
        ("point $(t, t)$ for $t$ from 0 to 100000", "at most 1,000", 1),
        (r"point $(0, 0)$ label $\nosuch$", "cannot typeset this label", 23),
    ],
)
def test_a_fault_is_told_at_its_place(draw, line, message, column):
    fault = draw(FRAME + line, "a : real\nh : function(real) -> real")
    assert message in fault.message and (fault.line, fault.column) == (9, column)


def test_a_figure_follows_the_quoted_equation_that_it_uses(tmp_path, draw):
    for slope in (2, 3):
        quoted = f"```given\nx : real\n```\n\n$$ f(x) := {slope} x \\tag{{1}} $$\n"
        (tmp_path / "equations.md").write_text(quoted)
        assert centre(red(draw(FRAME + "point $(1, f(1))$ red", "use (1)"))[0]) == (1, slope)


@pytest.mark.skipif(cores() == 1, reason="needs a second core")
def test_drawing_ahead_gives_the_same_drawing(tmp_path, monkeypatch):
    (path := tmp_path / "a.md").write_text(EXAMPLES[0], encoding="utf-8")
    expected, manual = drawing_of(path), find_manual(path)
    with figures.drawn_ahead(manual):
        monkeypatch.delattr(Studio, "_plot")
        assert drawing_of(path, manual) == expected


@pytest.mark.parametrize("engine", ["latex", "embedded"])
def test_the_documented_examples_reach_every_output(tmp_path, engine):
    if engine == "latex" and uplatex.lacking():
        pytest.skip("TeX is not installed")
    (book := tmp_path / "book").mkdir()
    for number, example in enumerate([*EXAMPLES, "```figure\ncaption: Kept.\ncurv $x$\n```\n"], 1):
        (book / f"1.{number}.md").write_text(example, encoding="utf-8")
    outcome = build(book, Options(tmp_path / "out", engine=engine, check=False))
    assert [(Path(fault.file).name, fault.line, fault.code) for fault in outcome.diagnostics] == [
        ("1.4.md", 3, "figure")
    ]
    pdf = PdfReader(tmp_path / "out/pdf/manual-en.pdf")
    text = "".join("".join(page.extract_text().split()) for page in pdf.pages)
    assert "Figure1.2-1Thearmanditstwoangles." in text and "curv$x$" in text
    assert sum(page.get_contents().get_data().count(b" l") for page in pdf.pages) > 200
    assert (tmp_path / "out/site/1.3.html").read_text(encoding="utf-8").count('class="kenzan-figure"') == 4
    drawn = list((tmp_path / "out/markdown/github").rglob("*.svg"))
    assert len(drawn) == 6 and all(fromstring(path.read_bytes()).tag.endswith("svg") for path in drawn)
