import random

import pytest

from kenzan.read import read_document, tree
from kenzan.read.passages import Erratum, Formula, Given, Prose, Section
from kenzan.source import InputError, Source
from kenzan.tex.macros import Macro


def read(text, **options):
    return read_document(Source("a.md", text), **options)


def formulas(text):
    """Each formula with its spaces squeezed; a display is wrapped in a list."""
    found = [passage for passage in read(text).passages if isinstance(passage, Formula)]
    return [[tex] if formula.display else tex for formula in found for tex in [" ".join(formula.text.split())]]


def prose(text):
    return "".join(node.text for node in tree.walk(read(text).blocks) if isinstance(node, tree.Text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a_1 + b_1$ and $c_*^*$", ["a_1 + b_1", "c_*^*"]),
        ("重み$w_i$は$2$個", ["w_i", "2"]),
        ("text\n$$\na\n- b\n=\n+ c\n$$\nmore", [["a - b = + c"]]),
        ("so $$a = b$$ and $$c$$.", [["a = b"], ["c"]]),
        ("$$\na\n\n= b\n$$", [["a = b"]]),
        (r"\(x_1\) and \[ y = 2 \]", ["x_1", ["y = 2"]]),
        ("\\[\nx\n\\]", [["x"]]),
        (r"\\(x_1\\)", ["x_1"]),
        ("$`a_1`$", ["a_1"]),
        ("```math\na = b\n```", [["a = b"]]),
        ("\\begin{align*}\na &= b\n\\end{align*}", [[r"\begin{align*} a &= b \end{align*}"]]),
        ("- item $a$\n\n  $$\n  b\n  $$\n- $$c$$", ["a", ["b"], ["c"]]),
        ("> > $$\n> > a\n> > > b\n> > $$", [["a > b"]]),
        ("$$\na\n> b\n$$", [["a > b"]]),
        ("> ```math\n> a\n> > b\n> ```", [["a > b"]]),
        ("| $|x|$ | b |\n|--|--|\n| $a|b$ | $$c$$ |", ["|x|", "a|b", ["c"]]),
        ('??? done "On $t$"\n\t$a$\n\n\n\t???note\n\t    $$b$$', ["t", "a", ["b"]]),
        (r"$\text{if $x$ is} y$", [r"\text{if $x$ is} y"]),
        ("$ x + y $ and $a$$b$", ["x + y", "a", "b"]),
        ("it costs $6\n$$c$$", [["c"]]),
        ("$x +\ny$", ["x + y"]),
        (r"$5 \times 3$ and $\times$2", [r"5 \times 3", r"\times"]),
        (r"It costs $5, and $x$ is \$6.", ["x"]),
        (r"$\\{x\_i^\*\\}$ $\text{a\_b}$", [r"\{x _i^ * \}", r"\text{a\_b}"]),
        (r"$$a \\\\ b$$ $$a \\{b}$$", [[r"a \\ b"], [r"a \\{b}"]]),
        ("a note[^n]\n\n[^n]: with $z$", ["z"]),
    ],
)
def test_finds_mathematics(text, expected):
    assert formulas(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $6",
        "from $5 to $6, or $7.50-$8",
        "5$ or 6$",
        "値段は$5と$6です",
        "US$ 20 and then CA$ 30",
        "`$x$` and ``a ` $y$``",
        "```sh\necho $$ $a$\n```",
        "para\n\n    indented $x$",
        "<!-- $$a = b$$ -->",
        r"see \[1\]",
        "one $ here\n\nanother $ there",
    ],
)
def test_leaves_alone_what_is_not_mathematics(text):
    assert formulas(text) == []
    assert read(text).diagnostics == ()


def test_prices_and_code_keep_their_text():
    assert prose("$5 and $6") == "$5 and $6"
    assert read("x\n\n    $a$ \\(b\\)").blocks[1] == tree.CodeBlock("$a$ \\(b\\)\n", "")


def test_passages_stand_at_their_spans():
    text = "---\nx: 1\n---\n# T\n\n> ```given\n> a : real\n> ```\n>\n> Let $a$ be\n> $$ a =\n> a $$\n"
    passages = read(text).passages
    assert [type(passage) for passage in passages if not isinstance(passage, Prose)] == [
        Section,
        Given,
        Formula,
        Formula,
    ]
    for passage in (passage for passage in passages if not isinstance(passage, Section)):
        assert passage.text.replace(">", " ") == text[slice(*passage.span)].replace(">", " ")
    assert [passage.text.split() for passage in passages if isinstance(passage, Given)] == [["a", ":", "real"]]


def test_languages():
    text = "## ja: 題 $t$\n\nja: あ $a$\nen: A $b$\n$$c$$\nstill $d$\n\nen: see $$e$$\n\nboth $f$\n\nfr: no"
    document = read(text, languages=("ja", "en"))
    languages = {p.text: p.language for p in document.passages if isinstance(p, Formula)}
    assert languages == {"t": "ja", "a": "ja", "b": "en", "c": None, "d": "en", "e": "en", "f": None}
    assert document.blocks[-1].children == (tree.Text("fr: no"),)
    assert prose("ja: plain") == "ja: plain"


def test_front_matter_keeps_scalars_as_typed():
    document = read("---\nexercise: 5.30\nodd: [{a: !!python/name:os.system x}]\nmacros: {v: '\\mathbf{#1}'}\n---\nx")
    assert document.meta["exercise"] == "5.30"
    assert document.macros == {r"\v": Macro(r"\mathbf{#1}", 1)}


def test_broken_front_matter_warns_and_the_rest_is_read():
    document = read("---\ntitle: ok\nbad: a: b\n---\n$x$")
    assert [(fault.severity, fault.line) for fault in document.diagnostics] == [("warning", 3)]
    assert [passage.text for passage in document.passages] == ["x"]


def test_macros_are_lifted_from_formulas_and_prose():
    text = (
        "\\newcommand{\\a}[2][d]{#1^#2}\n\n$$\\def\\b#1{[#1]} \\DeclareMathOperator*{\\c}{arg} x$$ $\\let\\d=\\alpha$"
    )
    assert read(text).macros == {
        r"\a": Macro("#1^#2", 2, "d"),
        r"\b": Macro("[#1]", 1),
        r"\c": Macro(r"\operatorname*{arg}"),
        r"\d": Macro(r"\alpha"),
    }
    assert formulas(text) == [["x"]]


def test_erratum():
    text = "```erratum\norigin: book\nprinted: a: \\b % c\ncorrected: d\nen: Why $x$.\nwhy: All.\n```"
    (erratum,) = read(text).passages
    assert erratum == Erratum((0, len(text)), "book", "a: \\b % c", "d", "value", {"en": "Why $x$.", "why": "All."})


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a\n\n$$ x = 1\n\nThe next one is\n\n$$ y = 2 $$", 3, "`$$` is never closed"),
        ("a\n\\begin{align} x", 2, r"`\begin{align}` is never closed"),
        ("\n```given\nx : real\n", 2, "never closed"),
        ("```erratum\norigin: me\n```", 2, "one of book, notes, scrape"),
        ("```erratum\norigin: book\nprinted: a\n```", 1, "no `corrected`"),
        ("```erratum\norigin: book\nwhoops\n```", 3, "key: value"),
        ("$\\def\\a{1}$\n$\\def\\a{2}$", 2, "defined twice"),
    ],
)
def test_faults_have_a_line(text, line, message):
    (fault,) = read(text).diagnostics
    assert (fault.severity, fault.line) == ("error", line)
    assert message in fault.message


def test_an_unclosed_display_does_not_swallow_the_next():
    assert formulas("$$ x = 1\n\nThe next one is\n\n$$ y = 2 $$") == [["y = 2"]]


def test_an_unclosed_environment_does_not_swallow_the_next():
    closed = r"\begin{align} y \end{align}"
    assert formulas(f"\\begin{{align}} x\n\n{closed}\n\n{closed}") == [[closed], [closed]]


@pytest.mark.parametrize(
    "text",
    [
        ">" * 500 + " $$a = b$$",
        "[^0]\n\n" + "".join(f"[^{n}]: [^{n + 1}]\n\n" for n in range(500)),
        "$$" + "a" * 60_000 + "$$",
        r"\begin{align} " * 50_000,
        r"\def\a{" * 50_000,
        r"\( " * 50_000 + "\n\n\\)",
        r"$\def\a{\a\a}$ " + r"$\a$ " * 50,
    ],
    ids=["quotes", "footnotes", "length", "environments", "definitions", "brackets", "macros"],
)
def test_input_past_a_limit_is_refused(text):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert refusal.value.diagnostic.code == "limit"


def test_any_soup_of_syntax_is_read():
    pieces = [
        "$",
        "$$",
        "\n",
        "\n\n",
        "> ",
        "- ",
        "    ",
        "```",
        "given",
        "math",
        "\\(",
        "\\]",
        "\\[",
        "|",
        "*",
        "`",
        "a",
    ]
    pieces += [
        "\\begin{align}",
        "\\end{align}",
        "ja: ",
        "# ",
        "[^a]",
        ": ",
        "<!--",
        "-->",
        "!!! a\n",
        "\ufdd0",
        "1\ufdd1",
    ]
    pieces += ["\\def\\a{", "}", "---", "![", "](", ")", "<br>", "<center>", "\t", "\x0c", "\u2028"]
    generator = random.Random(0)
    for _ in range(1500):
        text = "".join(generator.choices(pieces, k=generator.randrange(30)))
        for passage in read(text, languages=("ja",)).passages:
            assert isinstance(passage, Section) or len(passage.text) == passage.span.end - passage.span.start


@pytest.mark.parametrize(
    "text",
    [
        "a[^n]\n\n[^n]: $y$\n\n    ```math\n    z\n    ```",
        "[^never]: $y$ and $z$",
        "a[^n]\n\n[^n]: $y$\n\n[^n]: $z$",
        "a[^n]\n\n[^n]: $y$\n\n" + "    more\n\n" * 50 + "    $z$",
    ],
    ids=["fence", "uncited", "twice", "long"],
)
def test_no_part_of_a_footnote_is_lost(text):
    assert [part.text.strip() for part in read(text).passages if isinstance(part, Formula)] == ["y", "z"]


@pytest.mark.parametrize(
    ("row", "lines"), [("| P(a|b) | c |", [3]), (r"| P(a\|b) | $|c|$ |", []), ("a | b", []), ("| a | b | |", [])]
)
@pytest.mark.parametrize("prefix", ["", "> "])
def test_cells_past_the_head_of_a_table_are_reported(prefix, row, lines):
    text = "".join(f"{prefix}{line}\n" for line in ("| h | i |", "|-|-|", row))
    assert [fault.line for fault in read(text).diagnostics if fault.code == "table"] == lines
