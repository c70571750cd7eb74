import pytest
from markdown_it import MarkdownIt

from kenzan.render.build import Options, build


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


@pytest.mark.parametrize("flavour", ["github", "zenn", "qiita"])
def test_text_stays_text(written, flavour):
    source = "\\# <script>x</script> \\*a\\* \\[b\\](c) &amp;lt;\n\n1\\. no list\n\n\\- nor this"
    html = MarkdownIt().render(written(source, flavour))
    assert "<p># &lt;script&gt;x&lt;/script&gt; *a* [b](c) &amp;lt;</p>\n<p>1. no list</p>\n<p>- nor this</p>" in html
