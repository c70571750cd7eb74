import pytest

from kenzan.check.evidence import Counterexample
from kenzan.check.report import Replay, Report, Step
from kenzan.read import find_manual
from kenzan.render import book
from kenzan.render.edition import Edition, load_documents
from kenzan.render.excerpts import instance, remark
from kenzan.render.mathml import MathError, can_typeset, mathml
from kenzan.render.outline import plain
from kenzan.render.tex import standard
from kenzan.render.words import words
from kenzan.tex.macros import Macro


@pytest.fixture
def edition(write_manual, scripted_checker):
    def make(files, language="en", checker=scripted_checker):
        manual = find_manual(write_manual({"a.md": files} if isinstance(files, str) else files))
        documents = load_documents(manual)
        return Edition.of(manual, language, documents, checker and checker(documents, manual))

    return make


def nodes(page, kind):
    return [node for node in book.walk(page.statement + page.body) if isinstance(node, kind)]


def rows(page):
    return [(row.cells, row.number) for display in nodes(page, book.Display) for row in display.rows]


def links(page):
    return [(plain(link.children), link.target.id) for link in nodes(page, book.Link)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            r"$$\begin{align} a &= b \tag{7} \\ &= c \nonumber \\ \end{align}$$",
            [(("a", "= b"), "(7)"), (("", "= c"), "")],
        ),
        (
            r"$$\begin{aligned} a &= b \tag{1.2} \\[2pt] &= c \tag*{A} \end{aligned}$$",
            [(("a", "= b"), "(1.2)"), (("", "= c"), "A")],
        ),
        (r"$$\begin{equation} a \label{x} \end{equation}$$", [(("a",), "(1)")]),
        (r"$$ \label{x} \begin{split} a \\ b \end{split} . $$", [(("a",), ""), (("b.",), "(1)")]),
        (r"\begin{alignat*}{2} a &= b & c &= d \end{alignat*}", [(("a", "= b", "c", "= d"), "")]),
        (r"$$ a \quad (3.6) $$ $$ f(3.6) $$", [(("a",), "(3.6)"), (("f(3.6)",), "")]),
        (r"$$ a \label{x} $$ $$ b \tag{1} $$", [(("a",), "(2)"), (("b",), "(1)")]),
        (r"$$ a \tag{$\dagger$} $$", [(("a",), "(†)")]),
        (r"$$ \begin{cases} a & b \\ c \end{cases} $$", [((r"\begin{cases} a & b \\ c \end{cases}",), "")]),
        ("$$ a % not & a \\\\ row\n+ b $$", [(("a + b",), "")]),
    ],
)
def test_rows_and_numbers(edition, text, expected):
    assert rows(edition(text).page("a")) == expected


def test_a_label_on_one_row_is_cited_from_prose_and_mathematics(edition):
    text = r"\eqref{y}, $\ref{x}$ \begin{align} a &= b \label{x} \\ &\overset{\eqref{x}}{=} c \label{y} \end{align}"
    page = edition(text).page("a")
    assert links(page) == [("(2)", "a--eq-2"), ("1", "a--eq-1")]
    assert rows(page)[1] == (("", r"\overset{\text{(1)}}{=} c"), "(2)")
    assert page.diagnostics == ()


def test_references_across_pages(edition):
    files = {
        "5.29.md": "$$a \\tag{5.138}$$\n\n## The idea",
        "5.30.md": "(5.138), $(5.138)$, 式（5.138）, exercise 5.29, 演習問題5.29, "
        "[it](5.29.md#the-idea), f(5.138), (1), (0.5)",
    }
    page = edition(files).page("5.30")
    assert [target for _, target in links(page)] == [*["5.29--eq-5.138"] * 3, "5.29", "5.29", "5.29--s-the-idea"]
    assert page.diagnostics == ()


def test_dead_references_name_their_line_and_keep_their_text(edition):
    page = edition("One\ntwo (9.9)\n\nexercise 1.2\n$\\eqref{no}$\n[text](b.md)\n![pic](no.png)").page("a")
    assert [(fault.severity, fault.line) for fault in page.diagnostics] == [("warning", n) for n in (2, 4, 5, 6, 7)]
    assert plain(page.body[1].children) == "exercise 1.2 (??) text [pic]"


def test_marks_fall_on_their_rows(edition):
    text = (
        "$$\\begin{aligned}\na &= b = c \\\\\n&+ d \\\\\n&= e \\\\ % rests\n&= f % unchecked: by $g$\n\\end{aligned}$$"
    )
    (display,) = edition(text).page("a").body
    marks = [[(mark.step.verdict, mark.conditional) for mark in row.marks] for row in display.rows]
    assert marks == [[("proved", False)] * 2, [], [("proved", True)], [("unchecked", False)]]
    assert [plain(note) for note in display.notes] == ["Unchecked: by g"]


def test_no_marks_without_a_check(edition):
    unchecked = edition("$$a = b$$", checker=None)
    assert (unchecked.page("a").body[0].rows[0].marks, unchecked.counts) == ((), {})


def test_each_edition_has_its_own_prose_and_the_same_numbers(edition):
    text = "# ja: 演習 1.1 題\n# en: Exercise 1.1: Name\n\n- ja: 問\n- en: Q\n\n---\n\n"
    text += "ja: $$a \\label{a}$$\n\n$$b \\label{b}$$"
    files = {"kenzan.yaml": "languages: [ja, en]", "x.md": text}
    ja, en = (edition(files, language).page("x") for language in ("ja", "en"))
    assert (plain(ja.entry.title), plain(en.entry.title)) == ("演習 1.1 題", "Exercise 1.1 Name")
    assert [plain(item.children[0].children) for item in en.statement[0].children] == ["Q"]
    assert rows(ja)[-1] == rows(en)[-1]


def test_notation_and_quoted_equations(edition):
    given = "N : size % note\nk : index(0, N-1)\n\\mathbf{A} : spd(N)\nf : function(vector(N)) -> real\nassume a > 0"
    files = {
        "equations.md": "$$q = r \\tag{2.1}$$",
        "a.md": f"```given\n{given}\nuse (2.1) with q := 1; r := 2\n```\nBy (2.1).",
    }
    page = edition(files).page("a")
    assert [plain(item) for item in page.body[0].items] == [
        "N: size",
        "k∈{0,...,N−1}",
        "A∈RN×N, symmetric positive definite",
        "f:RN→R, smooth",
        "assume a>0",
        "(2.1) with q:=1, r:=2",
    ]
    assert rows(page) == [(("q = r",), "(2.1)")]
    assert links(page) == [("(2.1)", page.body[1].rows[0].id)]


def test_errata(edition):
    fences = ["printed: \\left( a\ncorrected: b\nwhy: Sign.", "kind: wording\nprinted: the old words", "kind: cosmetic"]
    text = "".join(f"```erratum\norigin: book\n{fence}\n```\n" for fence in fences)

    def checker(documents, manual):
        file, found = documents[0].source.file, Counterexample({"x": "2"}, "1", "-1")
        step = Step(file, 1, 1, "a", "=", "b", *[(0, 0)] * 3, "refuted", counterexample=found)
        return [Report(file, errata=(Replay(file, 1, "book", "value", True, step),))]

    page = edition(text, checker=checker).page("a")
    value, wording = page.body
    assert (value.status, plain(value.counterexample)) == (
        "printed form refuted",
        "x = 2, left side = 1, right side = −1",
    )
    assert (wording.status, wording.printed) == ("not machine-checked", (book.Text("the old words"),))
    assert page.errata == (value, wording, *page.minor)


def test_macros_keep_the_spaces_of_text():
    macros = {r"\iid": Macro(r"\text{i. i. d.}"), r"\say": Macro(r"\text{#1}", 1), r"\a": Macro(r"\alpha")}
    assert standard(r"\iid \say{a b} \a x", macros) == r"\text{i. i. d.}\text{a b}\alpha x"


@pytest.mark.parametrize(
    "tex",
    [
        r"\sum_{\substack{a \\ b}} \smash{x} \large y \dotsc",
        r"\text{if $x_1$ is a_b} \mbox{c} \textbf{\beta} \bm{w} \R \ ",
        r"\begin{array}{@{}*{2}{c}|p{1cm}@{}} a & b & c \end{array} \begin{bmatrix*}[r] a \end{bmatrix*}",
        r"\left< a \right> \not\!\perp \hspace*{1em} \vspace{1ex} \fbox{a b} \require{cancel} \cancelto{0}{a}",
        r"\operatorname{tr}\limits_a \mathrm{E}\limits_x \operatorname{\mathbb{E}} \operatorname{F_1}",
        r"x \begin{eqnarray} a &=& b \end{eqnarray} \text{a \quad b} \emph{c} \centerdot",
        r"\left( \begin{smallmatrix} a & b \\[1ex] c \end{smallmatrix} \right) \mathop{\rm E}\limits_x",
    ],
)
def test_what_the_web_engines_accept_is_typeset(tex):
    assert can_typeset(standard(tex, {}))


def test_a_macro_bomb_is_reported(edition):
    page = edition("$\\def\\a{\\a\\a}$\n\n$$\\a$$").page("a")
    assert [(fault.line, "limit" in fault.message) for fault in page.diagnostics] == [(3, True)]


@pytest.mark.parametrize(
    "tex",
    ["{" * 9000 + "}" * 9000, r"\sqrt " * 8000 + "a", r"\sqrt[" * 8000, "(a" * 60, "⟨" * 60, r"\langle a |" * 60],
    ids=["braces", "roots", "degrees", "brackets", "angles", "bras"],
)
def test_a_formula_that_would_crash_or_stall_the_converter_is_refused(tex):
    with pytest.raises(MathError, match="limit"):
        mathml(tex)


def test_long_formulas_are_within_the_limits():
    assert can_typeset(r"\frac{1}{[0, 1)} + \left( \langle a | b \rangle \right) + \{ f^{(1)}(x) \} + " * 300 + "1")


def test_the_checkers_words_are_typeset_and_translated():
    place = book.Place("a.md", 1)
    assert remark(r"in `\mu_i`, use `vary x`", {}, place) == (
        book.Text("in "),
        book.Math(r"\mu_i", place),
        book.Text(", use "),
        book.Code("vary x"),
    )
    found = Counterexample({"f": "a random smooth function", "entry": "2"}, "no value", "-1")
    assert (
        plain(instance(found, words("ja"), {}, place))
        == "f = ランダムな滑らかな関数、成分 = 2、左辺 = 値なし、右辺 = −1"
    )


def test_cosmetic_errata_are_numbered_last(edition):
    page = edition("".join(f"```erratum\norigin: book\nkind: {kind}\n```\n" for kind in ("cosmetic", "gap"))).page("a")
    assert [(erratum.label, erratum.kind) for erratum in page.errata] == [
        ("Erratum 1", "gap"),
        ("Erratum 2", "cosmetic"),
    ]


def test_a_symbol_with_arguments_is_said_to_be_smooth(edition):
    (notation,) = edition("```given\ny(x) : real\nw^{(1)} : real\n```").page("a").body
    assert [plain(item) for item in notation.items] == ["y(x)∈R, smooth", "w(1)∈R"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("guess", ["some types are guessed"]),
        ("gradients rows", ["gradients are row vectors"]),
        ("forget", ["the assumptions above no longer apply"]),
        ("check inline", []),
        ("vary x_j", ["as a function of ", "x_j"]),
        (r"small\epsilon", [r"\epsilon \to 0"]),
        ("large N", [r"N \to \infty"]),
        ("assume(x > 0)", ["assume ", "(x > 0)"]),
        ("use(1.1)", []),
        (r"use(1.1) with\alpha := 1; b := 2", ["(1.1) with ", r"\alpha := 1,\ b := 2"]),
        ("k : index (N)", [r"k \in \{1, \dots, N\}"]),
        (r"w := \text{if $x$}", [r"w := {\text{if } x }"]),
    ],
)
def test_each_kind_of_given_line_has_its_phrase(edition, line, expected):
    page = edition(f"```given\n{line}\n```").page("a")
    shown = [node.tex if isinstance(node, book.Math) else node.text for node in nodes(page, book.Math | book.Text)]
    assert shown == expected
