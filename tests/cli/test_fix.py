import os
import unicodedata
from pathlib import Path

import pytest

from kenzan import InputError
from kenzan.check.fixing import fix_of
from kenzan.check.report import Splice
from kenzan.source import Source, Span

WRONG, RIGHT = (f"(a + b)^2 - b^2 = a^2 {sign} 2ab = a (a + 2b)" for sign in "-+")


def test_the_only_repair_is_made_and_the_file_is_checked_again(kenzan, notes):
    path = notes(WRONG, "(AB)^T = B^T A = (A (B))^T")
    expected = path.read_text().replace(WRONG, RIGHT).replace("B^T A =", "B^T A^T =")
    status, out, err = kenzan("check", "notes.md", "--fix")
    assert path.read_text() == expected
    assert (status, out) == (0, "4 steps in 1 file: 4 proved\n")
    assert err == "notes.md:6:26: fixed: wrote `+` for `-`\nnotes.md:8:18: fixed: wrote `^T` for nothing\n"


@pytest.mark.parametrize(
    "display",
    [
        pytest.param("(a + b)^2 = a^2 - 2ab + b^2", id="either side may be at fault"),
        pytest.param("(a + b)^2 - b^2 = a^2 + 3ab = a (a + 3b)", id="the next step would break"),
        pytest.param(r"(a + b)^2 = \sin a", id="there is no repair"),
    ],
)
def test_any_other_step_is_left_alone(kenzan, notes, display):
    before = notes(display).read_bytes()
    assert kenzan("check", "notes.md", "--fix").status == 1
    assert Path("notes.md").read_bytes() == before


DEFINITION, USE = "y = a^2 + 2ab - b^2 = (a + b)^2", "y - a^2 - 2ab = b^2"


def test_a_step_that_fails_by_a_slip_in_its_definition_is_left_alone(kenzan, notes):
    path = notes(DEFINITION, USE)
    expected = path.read_text().replace("2ab - b^2", "2ab + b^2")
    assert kenzan("check", "notes.md", "--fix").status == 0
    assert path.read_text() == expected


def test_so_is_one_that_quotes_such_a_definition(kenzan, notes):
    Path("kenzan.yaml").write_text("title: Notes\n")
    notes(DEFINITION + r" \tag{1.1}", name="equations.md")
    Path("1.md").write_text(text := f"```given\na, b : real\nuse (1.1)\n```\n$$ {USE} $$\n")
    assert kenzan("check", ".", "--fix").status == 0
    assert Path("1.md").read_text() == text


@pytest.mark.parametrize(
    ("markup", "is_fixed"),
    [
        ("| h |\n| - |\n| $STEP$ |\n", False),
        ("So $STEP$.\n", True),
    ],
)
def test_no_bar_is_written_into_a_table(kenzan, markup, is_fixed):
    step = r"\frac12 \ln (x^2) = \frac14 \ln (x^4) = \ln x"
    Path("notes.md").write_text("```given\nx : real\ncheck inline\n```\n\n" + markup.replace("STEP", step))
    assert kenzan("check", "notes.md", "--fix").status == (not is_fixed)
    assert ("|x|" in Path("notes.md").read_text()) == is_fixed


def test_a_doubtful_step_is_left_alone(kenzan):
    Path("notes.md").write_text(f"$$ {WRONG} $$\n")
    assert "2 doubtful" in kenzan("check", "notes.md", "--fix").out
    assert WRONG in Path("notes.md").read_text()


@pytest.mark.parametrize("options", [["--diff"], ["--fix", "--diff"]])
def test_diff_prints_the_patch_alone_and_writes_nothing(kenzan, notes, options):
    path = notes(WRONG)
    path.write_text(before := path.read_text().rstrip())
    status, out, err = kenzan("check", "notes.md", *options)
    assert (status, path.read_text()) == (1, before)
    ending = "\\ No newline at end of file"
    assert out.splitlines()[:3] == ["--- notes.md", "+++ notes.md", "@@ -3,4 +3,4 @@"]
    assert out.splitlines()[-4:] == [f"-$$ {WRONG} $$", ending, f"+$$ {RIGHT} $$", ending]
    assert "error[refuted]" in err


def test_no_other_byte_changes(kenzan, notes):
    path = notes(WRONG)
    text = "\ufeff" + unicodedata.normalize("NFD", "がぎ é\n\n") + path.read_text().replace("\n", "\r\n")
    Path("real.txt").write_bytes(text.encode())
    Path("real.txt").chmod(0o640)
    path.unlink()
    path.symlink_to("real.txt")
    assert kenzan("check", "notes.md", "--fix").status == 0
    assert Path("real.txt").read_bytes() == text.replace(WRONG, RIGHT).encode()
    assert path.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_full_disk_leaves_the_file_as_it_was(kenzan, notes, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = notes(WRONG).read_text()
    monkeypatch.setattr(os, "replace", full)
    status, _, err = kenzan("check", "notes.md", "--fix", "--no-cache")
    assert (status, err) == (2, "error: notes.md: nothing was fixed: No space left on device\n")
    assert [path.read_text() for path in Path().iterdir()] == [before]


def test_a_file_that_was_saved_meanwhile_is_not_touched(notes):
    with pytest.raises(InputError, match="has changed"):
        fix_of(Source(str(notes(WRONG)), "what was checked"), [Splice(Span(0, 1), "")])


def test_a_remainder_is_never_widened(kenzan):
    text = "```given\nx : real\nsmall x\n```\n$$ e^x = 1 + x + O(x^3) $$\n"
    Path("notes.md").write_text(text)
    assert "this holds: e^x = 1 + x + O(x^2)" in kenzan("check", "notes.md", "--fix").out
    assert Path("notes.md").read_text() == text
