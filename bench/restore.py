"""Accuracy and speed of `kenzan restore`, through the command line.

The texts under `corpus/` and `tests/restore/pages/` are damaged afresh, which needs Node with KaTeX on `NODE_PATH`.
"""

import argparse
import re
import runpy
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from race.timing import cpu_of_children
from restore_damage import FORMULA, KINDS, damage, typeset

Scorer = Callable[[str, Path], tuple[int, int, int, float]]
PAGES = Path(__file__).parent.parent / "tests" / "restore" / "pages"


def corpus(folder: Path) -> str:
    """A folder's pages as one text, without front matter, labels, or the formulas that KaTeX refuses."""
    pages = (re.sub(r"(?s)\A---.*?\n---\n", "", path.read_text("utf-8")) for path in sorted(folder.rglob("*.md")))
    texts = (re.sub(r" ?\\label\{.*?\}", "", page) for page in pages if "$" not in FORMULA.sub("", page))
    text = re.sub(r"\\(?:eq)?ref\{.*?\}", "(1)", "\n\n".join(texts))
    text = re.sub(rf"{FORMULA.pattern}|(?s:\\begin\{{(eq\w+\*?|align\*?)\}}.*?\\end\{{\3\}})", _unless_bare, text)
    formulas = iter(typeset(text))
    return FORMULA.sub(lambda match: match[0] if next(formulas).markup else "that formula", text)


def _unless_bare(match: re.Match[str]) -> str:
    """The scorer counts an environment with no dollars as prose."""
    return "" if match[3] else match[0]


def fresh_texts(shared: Path) -> Iterator[tuple[str, str]]:
    for name in ("statproofbook", "esl", "clrs"):
        yield name, corpus(shared / "corpus" / name)
    for language in ("en", "zh"):
        yield language, (PAGES / f"{language}.md").read_text("utf-8")


def show_score(name: str, score: Scorer, clean: str, path: Path) -> None:
    right, total, wrong, prose = score(clean, path)
    print(f"{name:40} {right:5}/{total:<5} {right / total:7.1%} restored {wrong:4} wrong {prose:7.1%} of prose")


def shared_accuracy(shared: Path, score: Scorer) -> None:
    for path in sorted(shared.glob("pages/*.txt")):
        show_score(path.stem, score, path.with_suffix(".clean.md").read_text("utf-8"), path)
    for path in sorted(shared.glob("garbled/*.txt")):
        show_score(path.stem, score, path.with_name("clean.md").read_text("utf-8"), path)


def fresh_accuracy(shared: Path, score: Scorer, scratch: Path) -> None:
    for name, clean in fresh_texts(shared):
        formulas = typeset(clean)
        for label, kinds in {**{kind: [kind] for kind in KINDS}, "mixed": list(KINDS)[:11]}.items():
            scratch.write_bytes(damage(clean, formulas, *kinds).encode())
            show_score(f"{name} {label}", score, clean, scratch)


def speed(shared: Path, size: int, scratch: Path) -> None:
    for path in (shared / "garbled" / "clean.md", *sorted(shared.glob("garbled/*.txt"))):
        data = path.read_bytes()
        megabytes = scratch.write_bytes(data * (size // len(data) + 1)) / 1e6
        started, spent = time.perf_counter(), cpu_of_children()
        subprocess.run(["kenzan", "restore", scratch], capture_output=True, check=True)
        wall, cpu = time.perf_counter() - started, cpu_of_children() - spent
        print(f"{path.stem:40} {megabytes / wall:6.2f} MB/s {megabytes / cpu:6.2f} MB per CPU second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with bench/, corpus/, garbled/ and pages/")
    parser.add_argument("--only", choices=("accuracy", "fresh", "speed"))
    parser.add_argument("--size", type=int, default=10_000_000, help="bytes in each timed input")
    arguments = parser.parse_args()
    score = runpy.run_path(arguments.shared / "bench" / "score_restore.py")["score"]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "damaged.txt"
        if arguments.only in (None, "accuracy"):
            shared_accuracy(arguments.shared, score)
        if arguments.only in (None, "speed"):
            speed(arguments.shared, arguments.size, scratch)
        if arguments.only in (None, "fresh"):
            fresh_accuracy(arguments.shared, score, scratch)


if __name__ == "__main__":
    main()
