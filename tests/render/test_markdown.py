import re
import subprocess
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from kenzan.render.build import Options, build

NODE_MODULES = Path(__file__).parents[2] / ".bench/node/node_modules"


@pytest.fixture
def written(write_manual, tmp_path, scripted_checker, monkeypatch):
    monkeypatch.setattr("kenzan.render.build.check", scripted_checker)

    def write(text, flavour="github", check=False):
        build(write_manual({"a.md": text}), Options(tmp_path / "out", ("md",), check=check))
        return (tmp_path / "out/markdown" / flavour / "a.md").read_text()

    return write


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"$\operatorname{Tr} A$", r"$`\mathop{\mathrm{Tr}}\nolimits  A`$"),
        (r"$\operatorname*{arg\,max}_x$", r"$`\mathop{\mathrm{arg\,max}}_x`$"),
        ("重み$w_i$は", "重み $`w_i`$ は"),
        ("$a<b$, $x$-axis", r"$`a\lt b`$, $`x`$ -axis"),
        (r"$$\{a\} \\ b$$", "```math\n\\begin{gathered}\n\\{a\\}\n\\\\ b\n\\end{gathered}\n```"),
        (r"$\hat\textbf{y}$", r"$`\hat{\textbf{y}}`$"),
        ("- $$a$$", r"- $`\displaystyle a`$"),
        ("| h |\n|-|\n| $|x|$ |", r"| $`\vert x\vert`$ |"),
        ("$5 and $6", "<span>$</span>5 and <span>$</span>6"),
        (r"$\def\w{\mathbf{w}}$ $\w$", r"$`\mathbf{w}`$"),
        ("$$a \\tag{1.1}$$\n\nBy (1.1).", "[(1.1)](#a--eq-1.1)"),
    ],
)
def test_github(written, source, expected):
    assert expected in written(source)


def test_zenn_and_qiita(written):
    source = "式$x$2つ\n$$\\operatorname{Tr} A$$\nよって"
    assert written(source, "zenn") == '---\ntitle: "a"\n---\n\n式 $x$ 2つ\n\n$$\n\\operatorname{Tr} A\n$$\n\nよって\n'
    assert "式 $`x`$ 2つ\n\n```math\n\\operatorname{Tr} A\n```" in written(source, "qiita")


def test_each_row_keeps_its_number_and_mark(written):
    text = written("$$\\begin{aligned}\na &= b \\tag{1} \\\\\n&= c % tested\n\\end{aligned}$$", check=True)
    assert "a & = b & & \\text{(1) ●}\n\\\\  & = c & & \\text{○}" in text
    assert "○ tested" in text


def test_what_cannot_be_typeset_is_reported(write_manual, tmp_path):
    outcome = build(
        write_manual({"a.md": "$\\nosuch$\n\n$$a \\\\\nb^$$"}), Options(tmp_path / "out", ("md",), check=False)
    )
    assert [(fault.code, fault.line) for fault in outcome.diagnostics] == [("math", 1), ("math", 4)]


def test_zenn_gets_a_book_and_qiita_its_front_matter(write_manual, tmp_path):
    files = {"5.29.md": "![p](p.png)", "5-29.md": "x", "第1章/A B.md": "x", "p.png": "picture"}
    build(write_manual(files), Options(tmp_path / "out", ("md",), check=False))
    zenn, qiita = tmp_path / "out/markdown/zenn", tmp_path / "out/markdown/qiita"
    chapters = yaml.safe_load((zenn / "config.yaml").read_text())["chapters"]
    assert sorted(chapters) == sorted(path.stem for path in zenn.rglob("*.md"))
    assert len(chapters) == 4
    assert all(re.fullmatch(r"[a-z0-9_-]{1,50}", chapter) for chapter in chapters)
    assert "![p](/images/p.png)" in (zenn / "5_29.md").read_text()
    assert (zenn / "images/p.png").read_text() == "picture"
    matter = yaml.safe_load((qiita / "5.29.md").read_text().split("---")[1])
    assert (matter["title"], matter["private"], matter["id"]) == ("Exercise 5.29", True, None)


@pytest.mark.skipif(not (NODE_MODULES / "zenn-markdown-html").is_dir(), reason="Zenn's renderer is not installed")
def test_zenns_own_renderer_finds_every_formula(written):
    source = (
        "式$a_1$と$b_1$、$5 and $6\n$$c$$\n(1) kept\n\n- $$d \\\\ e$$\n\n> $f$2\n\n| h |\n|-|\n| $|g|$ |\n\n**$h$**と"
    )
    script = """const { default: render } = require("zenn-markdown-html");
    Promise.resolve(render(process.argv[1].trim())).then(console.log)"""
    command = ["node", "-e", script, " " + written(source, "zenn")]
    html = subprocess.run(command, cwd=NODE_MODULES.parent, capture_output=True, text=True, check=True).stdout
    found = [" ".join(tex.split()) for tex in re.findall(r"(?s)<embed-katex[^>]*>(?:<eq[^>]*>)?(.*?)</e", html)]
    assert found == ["a_1", "b_1", "c", r"\begin{gathered} d \\ e \end{gathered}", "f", r"\vert g\vert", "h"]
    assert "$5 and $6" in html
    assert "(1) kept" in html


@pytest.mark.parametrize("flavour", ["github", "zenn", "qiita"])
def test_text_stays_text(written, flavour):
    source = "\\# <script>x</script> \\*a\\* \\[b\\](c) &amp;lt;\n\n1\\. no list\n\n\\- nor this"
    html = MarkdownIt().render(written(source, flavour))
    assert "<p># &lt;script&gt;x&lt;/script&gt; *a* [b](c) &amp;lt;</p>\n<p>1. no list</p>\n<p>- nor this</p>" in html


@pytest.mark.parametrize("flavour", ["github", "zenn", "qiita"])
@pytest.mark.parametrize("cell", [r"[`a\|b`](https://example.org)", "[$|x|$](a.md)", r"$\text{a|b}$"])
def test_a_bar_in_a_cell_does_not_push_out_the_next(written, flavour, cell):
    text = written(f"| h | i |\n|-|-|\n| {cell} | last |", flavour)
    assert ">last</td>" in MarkdownIt().enable("table").render(text)


def test_a_heading_keeps_its_closing_hash(written):
    assert "Count #</h2>" in MarkdownIt().render(written(r"## Count \#"))
