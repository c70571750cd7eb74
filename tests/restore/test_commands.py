"""`kenzan restore` and `kenzan import`, as processes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from kenzan.restore import MAX_INPUT, restore
from kenzan.source import InputError

PAGE = Path(__file__).with_name("pages") / "zh.katex-triple.txt"


def kenzan(*words, stdin=b""):
    command = [sys.executable, "-c", "import sys; from kenzan.cli import main; sys.exit(main())", *words]
    return subprocess.run(command, input=stdin, capture_output=True, check=False)


def test_standard_input_keeps_its_bom_and_line_ends():
    done = kenzan("restore", stdin="\ufeffcafe\u0301\r\n$a – b$\r\n".encode())
    assert (done.returncode, done.stdout.decode(), done.stderr) == (0, "\ufeffcafe\u0301\r\n$a - b$\r\n", b"")


def test_the_manual_page_shows_what_the_command_prints():
    manual = (Path(__file__).parents[2] / "docs" / "restore.md").read_text("utf-8")
    transcript = manual.partition("$ cat page.txt\n")[2].partition("```")[0]
    page, _, printed = transcript.partition("$ kenzan restore --report < page.txt\n")
    done = kenzan("restore", "--report", stdin=page.encode())
    assert page
    assert (done.stdout + done.stderr).decode() == printed


def test_json_has_the_text_the_changes_and_the_flags():
    answer = json.loads(kenzan("restore", "--json", stdin=b"$a &lt; b$\n${$").stdout)
    assert answer["text"] == "$a < b$\n${$"
    assert answer["changes"] == [{"line": 1, "rules": ["html-entities"], "before": "$a &lt; b$", "after": "$a < b$"}]
    assert [(flag["line"], flag["code"]) for flag in answer["flags"]] == [(2, "unbalanced")]


def test_other_encodings_are_refused_by_name():
    done = kenzan("restore", stdin="a\n習題".encode("gbk"))
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"<stdin>:2" in done.stderr
    assert b"not UTF-8" in done.stderr


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="over the limit"):
        restore("a" * (MAX_INPUT + 1))


def test_import_writes_drafts_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "下書き 1"
    folder.mkdir()
    (folder / "3.1.md").write_text("mine")
    (folder / "3.2.md").symlink_to(tmp_path / "elsewhere")
    done = kenzan("import", PAGE, "--into", folder)
    assert [line.split()[0] for line in done.stdout.splitlines()] == [b"kept", b"kept", b"wrote"]
    assert (folder / "3.1.md").read_text() == "mine"
    assert not (tmp_path / "elsewhere").exists()
    draft = (folder / "3.3.md").read_text("utf-8")
    assert draft.startswith('---\ntitle: "习题 3.3"\n---\n\n求矩阵$A=')
    assert "的特征值。\n\n---\n\n特征多项式为$|\\lambda E-A|" in draft


def test_import_says_when_it_finds_no_exercise(tmp_path):
    done = kenzan("import", "-", "--into", tmp_path / "new", stdin=b"Only prose.")
    assert done.returncode == 2
    assert b"no exercise found" in done.stderr
    assert not (tmp_path / "new").exists()
