"""How much of a folder that declares nothing is confirmed: python bench/corpus.py FOLDER [PLANTS]

Lists every warning, to be read. Then plants a factor in PLANTS confirmed equations, one at a time, and counts those
that are still confirmed.
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

from kenzan.check.planning import Planned
from kenzan.check.report import CONFIRMED, Splice
from kenzan.check.verdict import Options, judge
from kenzan.notation.items import spell
from kenzan.read import find_manual, load_document


def survives(step: dict) -> bool | None:
    """Whether the step is confirmed with its right side tripled. None where a side is 0, so that it stays true."""
    path = Path(step["file"])
    planned = Planned(load_document(path, find_manual(path)), {})
    position = planned.document.source.position
    at, link = next(
        (at, link)
        for at, link in enumerate(link for chain in planned.plan.chains for link in chain)
        if position(link.relation.token.start) == (step["line"], step["column"])
    )
    if any(spell(side).partition("_")[0] == "0" for side in link.sides):
        return None
    tripled = planned.patched(Splice(link.right.span, f"3 \\cdot ({step['right']})"))
    planted = [link for chain in tripled.plan.chains for link in chain][at]
    return judge([planted], Options(symbolic=False))[0].verdict in CONFIRMED


def main(folder: str, plants: int = 400) -> None:
    start = time.perf_counter()
    command = [Path(sys.executable).with_name("kenzan"), "check", folder, "--json", "--no-cache"]
    steps = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)["steps"]
    seconds, counts = time.perf_counter() - start, Counter(step["verdict"] for step in steps)
    for step in steps:
        if step["verdict"] in ("doubtful", "refuted"):
            print(f"{step['verdict']} {step['file']}:{step['line']}: {' '.join(step['suggestions'][:1])[:200]}")
    confirmed = [step for step in steps if step["verdict"] in CONFIRMED]
    claims = len(steps) - counts["given"]
    print(f"{len(steps)} steps in {seconds:.0f} s: {dict(counts)}")
    print(f"confirmed: {len(confirmed)} of the {claims} that are no definitions, {len(confirmed) / claims:.1%}")
    equations = [step for step in confirmed if step["relation"].rstrip("}").endswith("=")]
    sample = random.Random(0).sample(equations, min(plants, len(equations)))
    with Pool() as pool:
        outcomes = pool.map(survives, sample)
    for step in (step for step, survived in zip(sample, outcomes, strict=True) if survived):
        print(f"still confirmed {step['file']}:{step['line']}")
    print(f"planted factors: {outcomes.count(True)} of {len(outcomes) - outcomes.count(None)} confirmed")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
