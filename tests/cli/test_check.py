import json
from pathlib import Path

import pytest

TRUE, FALSE, OPEN = "a + a = 2a", "(a + b)^2 = a^2 + 3ab + b^2", r"a = \oint b"


@pytest.mark.parametrize(
    ("display", "options", "status"),
    [
        (TRUE, ["--strict"], 0),
        (FALSE, [], 1),
        (FALSE, ["--no-numeric"], 0),
        (OPEN, [], 0),
        (OPEN, ["--strict"], 1),
        (OPEN + " % unchecked: a contour\n", ["--strict"], 0),
    ],
)
def test_exit_status(kenzan, notes, display, options, status):
    notes(display)
    assert kenzan("check", "notes.md", *options).status == status


def test_json_has_each_step_verbatim_and_in_order(kenzan, notes):
    notes(TRUE, r"{\bf 0} = A - A", name="章 1/5.10.md")
    notes(FALSE, name="章 1/5.9.md")
    steps = json.loads(kenzan("check", "章 1", "--json").out)["steps"]
    assert [(Path(s["file"]).name, s["line"], s["left"], s["relation"], s["right"], s["verdict"]) for s in steps] == [
        ("5.9.md", 6, "(a + b)^2", "=", "a^2 + 3ab + b^2", "refuted"),
        ("5.10.md", 6, "a + a", "=", "2a", "proved"),
        ("5.10.md", 8, r"{\bf 0}", "=", "A - A", "proved"),
    ]
    assert steps[0]["suggestions"] == ["(a + b)^2 = a^2 + 2ab + b^2"]
    assert steps[0]["counterexample"]["values"].keys() == {"a", "b"}


def test_a_replayed_erratum_is_no_step(kenzan, notes):
    path = notes(TRUE)
    path.write_text(path.read_text() + "```erratum\norigin: book\nprinted: 3a\ncorrected: 2a\nwhy: Too many.\n```\n")
    whole = json.loads(kenzan("check", "notes.md", "--json").out)
    assert [step["verdict"] for step in whole["steps"]] == ["proved"]
    (erratum,) = whole["errata"]
    assert (erratum["line"], erratum["origin"], erratum["refuted"]) == (7, "book", True)
    assert erratum["step"]["right"] == "3a"


def test_a_file_that_cannot_be_read_does_not_hide_the_others(kenzan, notes):
    notes(TRUE)
    Path("old.md").write_bytes("式\n".encode("shift_jis"))
    status, out, _ = kenzan("check", ".")
    assert status == 2
    assert "the file is not UTF-8\n  --> old.md:1" in out
    assert out.endswith("1 step in 2 files: 1 proved\n")


@pytest.mark.parametrize(("path", "message"), [("nowhere.md", "no such file"), (".", "no Markdown file")])
def test_nothing_to_check_is_an_error(kenzan, path, message):
    status, _, err = kenzan("check", path)
    assert status == 2
    assert message in err


def test_github_gets_annotations(kenzan, notes, monkeypatch):
    notes(FALSE)
    assert "::error" not in kenzan("check", "notes.md").out
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert (
        "\n::error file=notes.md,line=6,col=14,title=kenzan%3A refuted::the sides differ%0A" in kenzan("check", ".").out
    )


def test_guessed_types_come_as_a_block_that_can_be_pasted_in(kenzan):
    text = "$$ (a + b)^2 = a^2 - 2ab + b^2 $$\n"
    Path("notes.md").write_text(text)
    status, out, _ = kenzan("check", "notes.md")
    assert status == 0
    assert "1 doubtful" in out
    block = out[out.index("```given") : out.index("\n```\n") + 5]
    Path("notes.md").write_text(block.replace("guess\n", "") + text)
    assert "1 refuted" in kenzan("check", "notes.md").out


def test_mutate_ends_with_the_count_of_slips(kenzan, notes):
    notes(TRUE)
    status, out, _ = kenzan("check", "notes.md", "--mutate")
    assert status == 0
    assert "0 unnoticed" in out.splitlines()[-1]
