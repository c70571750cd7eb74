import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import unicodedata
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest

from kenzan.cli import main
from kenzan.render.output import Stage

REPOSITORY = Path(__file__).parents[2]
SQUARE = "```given\nx : real\n```\n\n$$\n(x+1)^2 = x^2 + 2x + 1\n$$\n"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(out):
    return lambda folder, *options: main(["build", str(folder), "--out", str(out), "--to", "site,md", *options])


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tags(path):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(path.read_text())
    return found


def test_a_new_manual_is_checked_and_built(tmp_path, out, capsys):
    assert main(["init", str(tmp_path / "new"), "--title", 'A "title": {{ 7*7 }}']) == 0
    assert main(["build", str(tmp_path / "new"), "--out", str(out), "--engine", "embedded"]) == 0
    said = capsys.readouterr()
    assert "manual-en.pdf by Typst" in said.out
    assert said.err == ""
    assert (out / "pdf/manual-en.pdf").read_bytes() == (out / "site/manual-en.pdf").read_bytes()
    assert "printed form refuted" in (out / "site/1.1.html").read_text()
    assert "{{ 7*7 }}" in (out / "site/index.html").read_text()
    for page in (out / "site").glob("*.html"):
        for address in (a.get("href") or a.get("src") for _, a in tags(page) if "href" in a or "src" in a):
            name, _, fragment = unquote(address).partition("#")
            target = page.parent / name if name else page
            assert target.is_file()
            assert not fragment or any(a.get("id") == fragment for _, a in tags(target))


def test_init_that_cannot_finish_leaves_no_file(write_manual):
    folder = write_manual({".github": "a file where a folder is needed"})
    before = contents(folder)
    assert main(["init", str(folder)]) == 2
    assert contents(folder) == before


@pytest.mark.parametrize(("text", "title"), [("# Before you start\n\nRead.", "Before you start"), ("Read.", "Preface")])
def test_the_preface_keeps_its_title(write_manual, out, text, title):
    assert main(["build", str(write_manual({"README.md": text})), "--to", "site,md,tex", "--out", str(out)]) == 0
    for name in ("site/index.html", "markdown/github/README.md", "tex/manual-en.tex"):
        assert title in (out / name).read_text()


def test_init_overwrites_nothing(write_manual):
    folder = write_manual({"index.md": "mine"})
    assert main(["init", str(folder)]) == 2
    assert contents(folder) == {"index.md": b"mine"}


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_workflows_pass_actionlint():
    files = [*(REPOSITORY / ".github/workflows").iterdir(), REPOSITORY / "templates/init/workflow.yml"]
    assert subprocess.run(["actionlint", *files], capture_output=True, text=True).stdout == ""


def test_a_refuted_step_fails_the_build_and_leaves_the_last_output(write_manual, run, out, capsys):
    assert run(write_manual({"a.md": SQUARE})) == 0
    good = contents(out)
    assert run(write_manual({"a.md": SQUARE.replace("+ 2x", "- 2x")})) == 1
    assert "a.md:6" in capsys.readouterr().err
    assert contents(out) == good


def test_strict_needs_a_reason_for_each_unchecked_step(write_manual, run):
    step = "$$\n\\int_0^1 \\spadesuit = \\clubsuit^2 + 1 %s\n$$"
    assert run(write_manual({"a.md": step % ""})) == 0
    assert run(write_manual({"kenzan.yaml": "strict: true"})) == 1
    assert run(write_manual({"a.md": step % "% unchecked: cards"})) == 0


def test_what_cannot_be_typeset_is_reported_and_still_shown(write_manual, run, out, capsys):
    assert run(write_manual({"a.md": "x\n\n$$a \\\\\n\\nosuch{<b>}$$\n\n(9.9)"}), "--no-check") == 0
    assert sorted(re.findall(r"a\.md:(\d+)", capsys.readouterr().err)) == ["4", "6"]
    assert r"\nosuch{&lt;b&gt;}" in (out / "site/a.html").read_text()
    assert 'class="mark' not in (out / "site/a.html").read_text()


def test_sources_are_data(write_manual, run, out):
    attack = '<script>alert(1)</script> " onx="1 {{ 7*7 }} {% raw %}'
    lines = [
        f"---\ntitle: '{attack}'\n---\n## {attack}\n\n{attack} `{attack}` <img src=x onerror=alert(1)>",
        f'[a](javascript:alert(1)) [b](https://example.org/"onx="1) ![{attack}](p.svg) ![r](https://example.org/r.png)',
        f'$\\text{{<script>alert(1)</script>" onx="1}}$ $\\href{{javascript:a}}{{b}}$ $$a \\tag{{{attack[:33]}}}$$',
        f'!!! note "{attack}"\n    x\n\n```given\n{attack}\n```',
        f"```erratum\norigin: book\nkind: gap\nwhy: {attack}\n```",
    ]
    files = {"a.md": "\n\n".join(lines), '"><b onx=1>.md': "x", "p.svg": "<svg><script>alert(1)</script></svg>"}
    assert run(write_manual(files), "--no-check") == 0
    assert not (out / "site/p.svg").exists()
    for page in (out / "site").glob("*.html"):
        for tag, attributes in tags(page):
            assert tag != "script" or attributes == {"src": "assets/site.js"}
            assert not any(name.startswith("on") for name in attributes)
            assert not attributes.get("href", "").startswith("javascript")
            assert not attributes.get("src", "").startswith("http")
    assert "{{ 7*7 }} {% raw %}" in (out / "site/a.html").read_text()


def test_nothing_outside_the_manual_is_read(write_manual, run, out, tmp_path):
    secret = write_manual({"s.md": "SECRET", "s.png": "SECRET", "m.tex": "\\def\\a{\\text{SECRET}}"}, "private")
    folder = write_manual({"a.md": f"![](../private/s.png) ![]({secret}/s.png) ![](l.png) ![](d/s.png) $\\a$"})
    for name, target in {
        "l.md": "s.md",
        "equations.md": "s.md",
        "l.png": "s.png",
        "macros.tex": "m.tex",
        "d": ".",
    }.items():
        (folder / name).symlink_to(secret / target)
    assert run(folder, "--no-check") == 0
    assert not any(b"SECRET" in data for data in contents(out).values())


def test_templates_can_be_overridden_and_are_sandboxed(write_manual, run, out, capsys):
    page = '{% extends "!site/page.html" %}{% block footer %}FOOTER{% endblock %}'
    files = {"kenzan.yaml": "templates: t", "a.md": "x", "t/site/page.html": page, "t/site/assets/custom.css": "b{}"}
    assert run(write_manual(files), "--no-check") == 0
    assert "<footer>FOOTER</footer>" in (out / "site/a.html").read_text()
    assert (out / "site/assets/custom.css").read_text() == "b{}"
    for unsafe in ("out.part.__globals__", "edition.manual.root.parent.joinpath('x').write_text('x')"):
        assert run(write_manual({"t/site/page.html": f"\n{{{{ {unsafe} }}}}"}), "--no-check") == 2
        assert "page.html:2" in capsys.readouterr().err


def test_files_as_people_save_them_give_the_same_output(write_manual, run, out):
    files = {
        "kenzan.yaml": "title: ガイド\n",
        "第1章 ガ/ベクトル 1.md": "---\ntitle: ガ\n---\nダミー $x$\n\n$$\na\n$$\n",
    }
    assert run(write_manual(files, "clean"), "--no-check") == 0
    clean = contents(out)
    saved = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()}
    decomposed = {
        unicodedata.normalize("NFD", name): unicodedata.normalize("NFD", text) for name, text in saved.items()
    }
    assert run(write_manual(decomposed, "私の 本"), "--no-check") == 0
    assert contents(out) == clean


@pytest.mark.parametrize(
    ("names", "message"),
    [(["a\udcff.md"], "not UTF-8"), (["a\nb.md"], "control character"), (["errata.md", "errata-page.md"], "same page")],
)
def test_names_that_cannot_be_pages_are_refused(write_manual, run, capsys, names, message):
    assert run(write_manual(dict.fromkeys(names, "x")), "--no-check") == 2
    assert message in capsys.readouterr().err


def test_only_regular_files_are_sources(write_manual, run, out):
    folder = write_manual({"a.md": "x"})
    os.mkfifo(folder / "pipe.md")
    assert run(folder, "--no-check") == 0
    assert not (out / "site/pipe.html").exists()


def test_cleaning_removes_only_our_files(write_manual, run, out, tmp_path):
    folder = write_manual({"a.md": "a", "sub/b.md": "b"})
    run(folder, "--no-check")
    (out / "site/CNAME").write_text("mine")
    (tmp_path / "kept").write_text("mine")
    with (out / "site/.kenzan-files").open("a") as listed:
        listed.write(f"../../kept\n{tmp_path}/kept\n")
    (folder / "sub/b.md").unlink()
    run(folder, "--no-check")
    assert not (out / "site/sub").exists()
    assert (out / "site/CNAME").exists()
    assert (tmp_path / "kept").exists()


@pytest.mark.parametrize("mine", ["site/index.html", "markdown/notes.md"])
def test_a_file_of_the_users_is_never_replaced(write_manual, mine):
    folder = write_manual({"a.md": "a", mine: "mine"})
    before = contents(folder)
    assert main(["build", str(folder), "--out", str(folder), "--to", "site,md", "--no-check"]) == 2
    assert contents(folder) == before


def test_output_inside_the_manual_is_not_read_back(write_manual):
    folder = write_manual({"a.md": "a"})
    command = ["build", str(folder), "--out", str(folder / "build"), "--to", "site,md", "--no-check"]
    main(command)
    first = contents(folder)
    main(command)
    assert contents(folder) == first


@pytest.mark.parametrize(
    ("fault", "status"), [(OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), 2), (KeyboardInterrupt(), 130)]
)
def test_a_full_disk_or_an_interrupt_leaves_the_last_output(write_manual, run, out, monkeypatch, fault, status):
    run(write_manual({"a.md": "old"}), "--no-check")
    before, add = contents(out), Stage.add

    def failing(stage, folder, files):
        add(stage, folder, files)
        if folder == "markdown":
            raise fault

    monkeypatch.setattr(Stage, "add", failing)
    assert run(write_manual({"a.md": "new"}), "--no-check") == status
    assert contents(out) == before


def test_two_builds_at_once_leave_one_whole_output(write_manual, out):
    command = [
        sys.executable,
        "-c",
        "import sys, kenzan.cli; sys.exit(kenzan.cli.main())",
        "build",
        "--to=site",
        "--no-check",
    ]
    folders = [write_manual({f"{name}{n}.md": "x" for n in range(110)}, name) for name in "pq"]
    builds = [subprocess.Popen([*command, folder, "--out", out], stdout=subprocess.DEVNULL) for folder in folders]
    assert [build.wait(60) for build in builds] == [0, 0]
    assert sorted(len(list(out.glob(f"site/{name}*.html"))) for name in "pq") == [0, 110]
    assert [path.name for path in out.iterdir()] == ["site"]


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_build_leaves_the_last_output_and_no_worker_with_its_lock(write_manual, run, out, sign):
    run(write_manual({"a.md": "old"}), "--no-check")
    before = contents(out / "site")
    script = f"""
import os, sys, time
from kenzan.cli import main
from kenzan.render.output import Stage

parent, add = os.getpid(), Stage.add

def fatal(stage, folder, files):
    add(stage, folder, files)
    os.killpg(parent, {sign}) if {sign == signal.SIGINT} else os.kill(parent, {sign})
    time.sleep(60)

Stage.add = fatal
sys.exit(main())
"""
    large = write_manual({f"{n}.md": "new" for n in range(100)}, "large")
    command = [sys.executable, "-c", script, "build", large, "--to=site", "--no-check", "--out", out]
    killed = subprocess.run(command, capture_output=True, timeout=50, start_new_session=True)
    assert killed.returncode == (130 if sign == signal.SIGINT else -sign)
    assert b"KeyboardInterrupt" not in killed.stderr
    assert contents(out / "site") == before
    assert run(write_manual({"a.md": "new"}), "--no-check") == 0
    assert sorted(path.name for path in out.iterdir()) == ["markdown", "site"]


def test_one_language_leaves_the_other_in_place(write_manual, run, out):
    folder = write_manual({"kenzan.yaml": "languages: [ja, en]", "a.md": "x"})
    assert run(folder, "--no-check", "--language", "ja") == 0
    assert not (out / "site/en").exists()
    run(folder, "--no-check")
    run(folder, "--no-check", "--language", "ja")
    assert (out / "site/en/a.html").exists()
    assert run(folder, "--language", "fr") == 2


def test_pages_do_not_grow_with_the_book(write_manual, run, out):
    sizes = []
    for count in (60, 240):
        run(write_manual({f"1.{n}.md": "x" for n in range(1, count)}, f"b{count:03}"), "--no-check", "--to", "site")
        sizes.append((out / "site/1.1.html").stat().st_size)
    assert sizes[0] == sizes[1]
