import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import kenzan


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8").replace("```", "\n")
    monkeypatch.chdir(tmp_path)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "api.md", None, 0))
    assert result.attempted > 10
    assert not result.failed
    assert not doctest.testmod(kenzan).failed


@pytest.mark.parametrize("name", kenzan.__all__)
def test_each_public_name_is_there(name):
    assert getattr(kenzan, name).__name__ == name


@pytest.mark.parametrize(
    ("tex", "given", "message"),
    [("x = x = x", "x : real", "2 steps"), ("x + 1", "x : real", "0 steps"), ("x = x", "x : reel", "reel")],
)
def test_what_is_not_one_step_is_refused(tex, given, message):
    with pytest.raises(kenzan.InputError, match=message):
        kenzan.check_step(tex, given)


def test_a_run_that_the_cache_answers_imports_nothing_heavy(tmp_path):
    (tmp_path / "a.md").write_text("```given\nx : real\n```\n$$ x + x = 2x $$\n")
    kenzan.check_files(tmp_path)
    code = "import sys, kenzan; print(kenzan.check_files(sys.argv[1])[0].steps[0].verdict, *sys.modules)"
    words = subprocess.run(
        [sys.executable, "-c", code, tmp_path], capture_output=True, text=True, check=True
    ).stdout.split()
    assert words[0] == "proved"
    assert not {"numpy", "sympy", "markdown_it", "kenzan.notation"} & set(words)
