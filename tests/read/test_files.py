import json

import pytest

from kenzan.cli import main
from kenzan.read import find_manual, load_document
from kenzan.read.passages import Formula, Given, Section
from kenzan.source import InputError
from kenzan.tex.macros import Macro


def load(path):
    return load_document(path, find_manual(path))


def placed(document, kind):
    found = (passage for passage in document.passages if isinstance(passage, kind))
    return [(document.source.position(p.span.start)[0], getattr(p, "text", "").strip()) for p in found]


def test_latex(tmp_path):
    (tmp_path / "defs.tex").write_text(r"\newcommand{\w}{\mathbf{w}}")
    lines = [
        r"\input{defs} \newcommand{\half}{$\frac12$}",
        r"\section{One} % $$ no = thing $$",
        r"% \begin{given}",
        "% x : real",
        r"% \end{given}",
        r"5\% of $x$, \verb|$| and \\[2pt] \[ x = x \]",
        r"\begin{verbatim} $$ a $$ \end{verbatim}",
        r"\begin{equation} y \end{equation}",
    ]
    (tmp_path / "a.tex").write_text("\n".join(lines))
    document = load(tmp_path / "a.tex")
    assert placed(document, Formula) == [(6, "x"), (6, "x = x"), (8, lines[7])]
    assert placed(document, Given) == [(4, "x : real")]
    assert placed(document, Section) == [(2, "")]
    assert set(document.macros) == {r"\w", r"\half"}


@pytest.mark.parametrize("indent", [1, None])
@pytest.mark.parametrize("as_list", [True, False])
def test_notebook_lines_are_those_of_the_file(tmp_path, indent, as_list):
    text = "日本語\n\n$$\\alpha = \\beta$$\nend"
    source = text.splitlines(keepends=True) if as_list else text
    cells = [{"cell_type": "code", "source": ["'$$ a $$'"]}, {"cell_type": "markdown", "source": source}]
    (path := tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}, indent=indent))
    ((line, tex),) = placed(load(path), Formula)
    assert tex == r"\alpha = \beta"
    assert r"\\alpha" in path.read_text().split("\n")[line - 1]


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [{"cell_type": "markdown", "source": [1]}]}'])
def test_not_a_notebook(tmp_path, text):
    (tmp_path / "a.ipynb").write_text(text)
    with pytest.raises(InputError, match="not a Jupyter notebook"):
        load(tmp_path / "a.ipynb")


def test_manual_is_found_from_inside_and_ordered(tmp_path):
    names = ["5.10.md", "5.9.md", "index.md", "equations.md", "b/1.md", ".hidden/x.md", "out/.kenzan-files", "out/y.md"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "macros.tex").write_text("% \\def\\no{}\n\\def\\a{1}")
    (tmp_path / "kenzan.yaml").write_text("title: {ja: 題}\nlanguages: [ja, en]\nstrict: true\nmacros: {b: '2'}")
    manual = find_manual(tmp_path / "b/1.md")
    assert [str(path.relative_to(tmp_path)) for path in manual.sources] == ["index.md", "5.9.md", "5.10.md", "b/1.md"]
    assert (manual.languages, manual.strict, manual.equations) == (("ja", "en"), True, tmp_path / "equations.md")
    assert manual.macros == {r"\a": Macro("1"), r"\b": Macro("2")}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("langauges: [ja]", "not a setting"),
        ("languages: [../x]", "language codes"),
        ("paper: a9", "one of a4"),
        ("strict: maybe", "true or false"),
        ("equations: ../outside.md", "inside the manual"),
        ("macros: ../outside.md", "inside the manual"),
        ("templates: ..", "inside the manual"),
        ("paper: a: b", "not valid YAML"),
        ("\tpaper: a4", "not tabs"),
    ],
)
def test_bad_settings_name_their_line(tmp_path, setting, message):
    (tmp_path / "outside.md").touch()
    (root := tmp_path / "book").mkdir()
    (root / "kenzan.yaml").write_text(f"title: T\n{setting}\n")
    with pytest.raises(InputError, match=f"kenzan.yaml:2: .*{message}"):
        find_manual(root)


@pytest.mark.parametrize("name", ["a.tex", "a.ipynb"])
@pytest.mark.parametrize(("sign", "status"), [("+", 0), ("-", 1)])
def test_latex_and_notebooks_are_checked(tmp_path, capsys, name, sign, status):
    step = rf"\[ (x+1)^2 = x^2 {sign} 2x + 1 \]"
    cell = {"cell_type": "markdown", "source": ["```given\n", "x : real\n", "```\n", step]}
    latex = f"% \\begin{{given}}\n% x : real\n% \\end{{given}}\n{step}"
    (path := tmp_path / name).write_text(latex if name == "a.tex" else json.dumps({"cells": [cell]}, indent=1))
    assert main(["check", str(path), "--json", "--no-cache"]) == status
    (found,) = json.loads(capsys.readouterr().out)["steps"]
    assert "(x+1)^2" in path.read_text().split("\n")[found["line"] - 1]


def test_near_misses_of_a_name_are_not_passed_over(tmp_path):
    (tmp_path / "NOTES.MD").touch()
    assert find_manual(tmp_path).sources == (tmp_path / "NOTES.MD",)
    (tmp_path / "kenzan.yml").write_text("strict: true")
    with pytest.raises(InputError, match=r"rename this to kenzan\.yaml"):
        find_manual(tmp_path)
