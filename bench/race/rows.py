"""The races in which each side is one command."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

from kenzan.render.pdf import fonts
from race import content
from race.install import python_peers, quarto_environment, sphinx_environment, version
from race.timing import KENZAN, REPOSITORY, FailedError, Setting, Side, line, race, run

JAPANESE_FONT = "Noto Serif JP"


def _compared(work: str, ours: Side, peer: str, theirs: Side, runs: int, target: float = 0.5) -> str:
    mine, other = race([ours, theirs], runs)
    return line(work, mine, peer, other, mine.wall / other.wall, target)


def check(setting: Setting) -> Iterator[str]:
    """Math-Verify gets the two sides of each step, already split. It is too slow to be run more than once."""
    steps = [
        f"```given\n{case['given'].strip()}\n```\n\n$$\n{tex}\n$$\n"
        for case in yaml.safe_load((setting.data / "bench/steps.yaml").read_text("utf-8"))
        for tex in filter(None, [case.get("holds"), *case.get("fails", ()), *case.get("spared", ())])
    ]
    folder = content.write(setting.scratch, {f"steps/{number:04}.md": text for number, text in enumerate(steps)})
    ours = Side([KENZAN, "check", "steps", "--json", "--no-cache"], folder, statuses=(0, 1, 2))
    found = json.loads(run(ours.command, folder, statuses=ours.statuses))["steps"]
    pairs = {step["file"]: (step["left"], step["right"]) for step in found}
    content.write(folder, {"pairs.json": json.dumps(list(pairs.values())), "none.json": "[]"})
    verify = [python_peers() / "python", Path(__file__).with_name("verify.py")]
    run([*verify, "none.json"], folder)
    theirs = Side([*verify, "pairs.json"], folder)
    yield _compared(f"Check {len(pairs)} steps", ours, f"Math-Verify {version('math-verify')}", theirs, 1)


def site(setting: Setting) -> Iterator[str]:
    corpus = shutil.copytree(setting.data / "corpus/statproofbook", setting.scratch / "corpus")
    pages = {path.name: path.read_text("utf-8") for path in sorted(corpus.glob("*.md"))}
    last = max(pages).removesuffix(".md")
    ours = Side([KENZAN, "build", corpus, "--no-check", "--to", "site"], setting.scratch, [f"build/site/{last}.html"])
    project = content.mkdocs_project(setting.scratch / "mkdocs", pages)
    theirs = Side([python_peers() / "mkdocs", "build", "--quiet"], project, [f"site/{last}/index.html"])
    peer = f"MkDocs Material {version('mkdocs-material')}"
    yield _compared(f"Site of {len(pages)} proofs, unchecked", ours, peer, theirs, setting.runs)


def _build(setting: Setting, *options: str) -> Side:
    folder = content.copy_of_manual(setting, setting.scratch / "solutions")
    command = [KENZAN, "build", "--language", setting.language, *options]
    return Side(command, folder, [f"build/pdf/manual-{setting.language}.pdf"], [".kenzan-cache"])


def pdf(setting: Setting) -> Iterator[str]:
    """In Japanese, both sides use upLaTeX and dvipdfmx."""
    ours = _build(setting, "--no-check", "--to", "pdf", "--engine", "latex")
    project = content.sphinx_project(setting.scratch / "sphinx", content.plain_manual(setting), setting.language)
    command = [python_peers() / "sphinx-build", "-M", "latexpdf", ".", "_build", "--quiet"]
    theirs = Side(command, project, ["_build/latex/manual.pdf"], environment=sphinx_environment())
    yield _compared("PDF by TeX, unchecked", ours, f"Sphinx {version('sphinx')}", theirs, setting.runs)


def _typst_environment() -> dict[str, str]:
    """Typst gets the fonts that we embed, and like us it is spared a search of the system's."""
    folders = fonts.folders()
    return quarto_environment() | {"TYPST_FONT_PATHS": os.pathsep.join(folders), "TYPST_IGNORE_SYSTEM_FONTS": "true"}


def embedded(setting: Setting) -> Iterator[str]:
    ours = _build(setting, "--no-check", "--to", "pdf", "--engine", "embedded")
    pages, environment = content.plain_manual(setting), _typst_environment()
    command = ["pandoc", *pages, "--toc", "--pdf-engine=typst", "-V", f"mainfont={JAPANESE_FONT}", "-o", "manual.pdf"]
    theirs = Side(command, content.write(setting.scratch / "pandoc", pages), ["manual.pdf"], environment=environment)
    versions = (run([name, "--version"], environment=environment).split()[1] for name in ("pandoc", "typst"))
    peer = "pandoc {} with Typst {}".format(*versions)
    yield _compared("PDF by the embedded engine, unchecked", ours, peer, theirs, setting.runs, target=1)


def manual(setting: Setting) -> Iterator[str]:
    ours, environment = _build(setting, "--to", "pdf,site"), _typst_environment()
    project = content.quarto_project(
        setting.scratch / "quarto", content.plain_manual(setting), setting.language, JAPANESE_FONT
    )
    theirs = Side(["quarto", "render"], project, ["_book/manual.pdf", "_book/errata.html"], [".quarto"], environment)
    peer = f"Quarto {run(['quarto', '--version'], environment=environment).strip()}, rendering only"
    # A small book first, so that one round is enough: Quarto compiles itself when it is first used.
    small = content.quarto_project(setting.scratch / "small", {"index.md": "# A\n\n$x$"}, "en", JAPANESE_FONT)
    run(theirs.command, small, environment)
    yield _compared("Check, PDF and site", ours, peer, theirs, 1)


def restore(setting: Setting) -> Iterator[str]:
    """It has no peer: the race is against a megabyte a second."""
    command = [sys.executable, REPOSITORY / "bench/restore.py", setting.data, "--only", "speed"]
    printed = run(command, environment={"PATH": f"{KENZAN.parent}{os.pathsep}{os.environ['PATH']}"})
    speeds = re.findall(r"(?m)^(\S+) +([\d.]+) MB/s", printed)
    if not speeds:
        raise FailedError(f"no speed was found in:\n{printed}")
    for kind, speed in speeds:
        yield line(f"Restore 10 MB of `{kind}`", f"{speed} MB/s", "", "1 MB/s", 1 / float(speed), 1)
