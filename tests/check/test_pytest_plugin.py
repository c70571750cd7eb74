import os
import re
import subprocess
import sys

import pytest

NOTES = r"""```given
x : real
u := x^2
```
$$ u + u = 2x^2 $$

$$ \frac{du}{dx} = -2x $$

$$ u = \oint x $$

$$ \sin x = x % unchecked: small angles
$$
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "notes.md").write_text(NOTES)
    (tmp_path / "broken.md").write_text("```given\nx : reel\n```\n")
    (tmp_path / "README.md").write_text("No mathematics.\n")

    def run(*options):
        command = [sys.executable, "-m", "pytest", "-p", "kenzan.pytest_plugin", "-v", *options]
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        out = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False).stdout
        return dict(re.findall(r"(?m)^(\S+\.md::\S+) ([A-Z]+)", out)), out

    return run


def test_each_step_is_a_test(run):
    outcomes, out = run("--kenzan")
    assert outcomes == {
        "broken.md::source": "FAILED",
        "notes.md::5:10": "PASSED",
        "notes.md::7:18": "FAILED",
        "notes.md::9:6": "SKIPPED",
        "notes.md::11:11": "SKIPPED",
        "notes.md::source": "PASSED",
    }
    assert r"this holds: \frac{du}{dx} = 2x" in out


def test_under_strict_only_a_marked_step_is_skipped(run):
    outcomes, _ = run("--kenzan-strict", "notes.md")
    assert (outcomes["notes.md::9:6"], outcomes["notes.md::11:11"]) == ("FAILED", "SKIPPED")


def test_it_does_nothing_unless_asked(run):
    assert "collected 0 items" in run()[1]
