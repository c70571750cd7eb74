"""The examples in docs/publishing.md, run as written."""

import re
import shlex
from pathlib import Path

from kenzan.cli import main
from kenzan.read.manual import KEYS

PAGE = (Path(__file__).parents[2] / "docs/publishing.md").read_text()
EXAMPLES = dict(re.findall(r"(?ms)^```(\w+)\n(.*?)^```", PAGE))


def test_the_examples_make_one_manual(write_manual, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    init, build, _ = (shlex.split(line)[1:] for line in EXAMPLES["sh"].splitlines())
    assert main(init) == 0
    files = {
        "kenzan.yaml": EXAMPLES["yaml"] + "templates: templates\n",
        "templates/site/page.html": EXAMPLES["jinja"],
        "templates/site/assets/custom.css": EXAMPLES["css"],
    }
    write_manual(files, "notes")
    assert main(build) == 0
    page = Path("build/site/ja/1.1.html").read_text()
    assert "<footer>力学演習 · CC BY 4.0</footer>" in page
    assert "第1章  運動" in page
    assert Path("build/site/assets/custom.css").read_text() == EXAMPLES["css"]


def test_every_setting_is_described():
    assert [key for key in KEYS if f"`{key}`" not in PAGE] == []
