"""Check the two pages of PRML solutions as their authors wrote them, and score the verdicts against the errata key.

Each exercise becomes one document, with the `given` blocks of pages.yaml put in and nothing else changed.
An erratum counts as flagged only if a step that holds its printed form is refuted. Any refuted step that the key does
not account for counts as a false accusation. Errata that are printed in the same step are flagged together.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

BLOCKS = Path(__file__).with_suffix(".yaml")
HEADING = re.compile(r"(?:演習 |問題\$)(\d+\.\d+)\$?")
ACCUSING = ("refuted", "doubtful")
TARGET = 33

Entry = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """`link` counts the relations of its line from 1."""

    exercise: str
    line: int
    link: int
    text: str
    verdict: str
    reason: str


def write_exercises(page: Path, blocks: dict[int, str], folder: Path) -> dict[str, list[int]]:
    """For each exercise, the line of the page that each line of its document came from."""
    documents: dict[str, list[tuple[int, str]]] = {}
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(page.read_text(encoding="utf-8").splitlines(), 1):
        if heading := HEADING.fullmatch(line):
            lines = documents[heading[1]] = []
        if number in blocks:
            lines += [(number, added) for added in ("", "```given", *blocks[number].splitlines(), "```", "")]
        lines.append((number, line))
    for exercise, lines in documents.items():
        (folder / f"{exercise}.md").write_text("".join(f"{line}\n" for _, line in lines), encoding="utf-8")
    return {exercise: [number for number, _ in lines] for exercise, lines in documents.items()}


def check(pages: Path, folder: Path) -> list[Step]:
    origins: dict[str, list[int]] = {}
    for name, blocks in yaml.safe_load(BLOCKS.read_text(encoding="utf-8")).items():
        origins |= write_exercises(pages / f"{name}.clean.md", blocks, folder)
    done = subprocess.run(["kenzan", "check", str(folder), "--json"], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"kenzan check could not use the documents; see them with --keep\n{done.stderr}")
    steps = []
    links: Counter[tuple[str, int]] = Counter()
    for step in json.loads(done.stdout)["steps"]:
        exercise = Path(step["file"]).stem
        place = exercise, origins[exercise][step["line"] - 1]
        links[place] += 1
        text = f"{step['left']} {step['relation']} {step['right']}"
        steps.append(Step(*place, links[place], text, step["verdict"], step["reason"]))
    return steps


def glyphs(tex: str) -> str:
    """The key quotes the scraped text, which spells a few characters differently."""
    return re.sub(r"[\s&]", "", tex.replace("µ", "\\mu").replace("–", "-"))


def is_near(step: Step, entry: Entry) -> bool:
    """Where each row has a line to itself, the step out of a row stands on the next line."""
    lines = [entry["line"], *entry.get("also_lines", ())]
    return step.exercise == entry["exercise"] and (step.line in lines or step.line - 1 in lines)


def holds(step: Step, entry: Entry) -> bool:
    """Whether the slip is printed in this step, in one of the links that the key says it breaks."""
    listed = step.link in entry.get("links", [step.link])
    return is_near(step, entry) and listed and glyphs(entry["printed"]) in glyphs(step.text)


def breaks(entry: Entry, step: Step) -> bool:
    """Whether the key says that this slip makes the step false."""
    harmless = entry.get("page_is_right") or ("doubt" in entry and entry["confirmed"] not in ("numeric", "shape"))
    if harmless or step.exercise != entry["exercise"]:
        return False
    if "links" in entry:
        return step.line == entry["line"] and step.link in entry["links"]
    faulty_side = glyphs(entry["printed"].rpartition("&=")[2])
    return step.line in entry.get("carried_to", ()) or (is_near(step, entry) and faulty_side in glyphs(step.text))


def report(steps: list[Step], key: list[Entry]) -> bool:
    wanted = [entry for entry in key if (entry["origin"], entry["kind"]) == ("notes", "value") and "doubt" not in entry]
    accused = [step for step in steps if step.verdict in ACCUSING]
    missed = [entry for entry in wanted if not any(holds(step, entry) for step in accused)]
    wronged = [step for step in accused if not any(breaks(entry, step) for entry in key)]
    for entry in missed:
        found = [f"{step.verdict}: {step.reason}" for step in steps if holds(step, entry)]
        print(f"missed {entry['id']}, line {entry['line']}: {'; '.join(found) or 'it is in no step'}")
    for step in wronged:
        print(f"accused {step.exercise}, line {step.line}, link {step.link}: {step.reason}")
    verdicts = Counter(step.verdict for step in steps)
    print(f"{len(steps)} steps: {', '.join(f'{count} {verdict}' for verdict, count in verdicts.most_common())}")
    print(f"{len(wanted) - len(missed)} of {len(wanted)} errata flagged; {len(wronged)} correct steps accused")
    return len(wanted) - len(missed) >= TARGET and not wronged


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds pages/")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the documents here, and leave them")
    arguments = parser.parse_args()
    pages = arguments.shared / "pages"
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        steps = check(pages, folder)
    return 0 if report(steps, yaml.safe_load((pages / "errata-key.yaml").read_text(encoding="utf-8"))) else 1


if __name__ == "__main__":
    sys.exit(main())
