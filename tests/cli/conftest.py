from pathlib import Path
from typing import NamedTuple

import pytest

from kenzan.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def kenzan(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    return lambda *words: Ran(main(words), *capsys.readouterr())


@pytest.fixture
def notes(kenzan):
    """Writes displays under a few declarations. The first is on line 6."""

    def write(*displays, name="notes.md"):
        path = Path(name)
        path.parent.mkdir(exist_ok=True)
        given = "```given\na, b : real\nM : size\nA, B : matrix(M, M)\n```\n"
        path.write_text(given + "\n".join(f"$$ {display} $$\n" for display in displays), "utf-8")
        return path

    return write
