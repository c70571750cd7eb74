"""The labelled steps in tests/cases, judged by numbers alone.

A case has a `given` block and any of:

holds        a step that is to be confirmed
fails        steps that are to be refuted
spared       steps that are right under some convention, and must not be refuted
unconfirmed  steps that are wrong or empty, and must not be confirmed
limit        why its steps may be left unchecked. They must still never get the opposite verdict.

`KENZAN_SEEDS=10 pytest tests/numeric/test_cases.py` tries further seeds.
"""

import os
from pathlib import Path

import pytest
import yaml

from kenzan.check.verdict import Options, judge
from kenzan.notation import plan_of

VERDICTS = {
    "holds": {"tested"},
    "fails": {"refuted"},
    "spared": {"tested", "unchecked", "given"},
    "unconfirmed": {"refuted", "unchecked"},
}
FILES = sorted((Path(__file__).parents[1] / "cases").glob("*.yaml"))
CASES = [case for file in FILES for case in yaml.safe_load(file.read_text("utf-8"))]


def steps(case):
    for label in VERDICTS:
        listed = case.get(label, [])
        yield from ((label, tex) for tex in ([listed] if label == "holds" and listed else listed))


@pytest.mark.parametrize("seed", range(int(os.environ.get("KENZAN_SEEDS", "1"))))
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_steps_come_out_as_labelled(case, seed):
    misses = []
    for label, tex in steps(case):
        _, plan = plan_of(case["given"], tex)
        (judged,) = judge(plan.chains[-1], Options(symbolic=False, seed=seed))
        if judged.verdict not in VERDICTS[label] | ({"unchecked"} if "limit" in case else set()):
            misses.append((label, tex, judged.verdict, judged.reason))
    assert not misses


def test_every_case_has_its_own_name_and_only_known_fields():
    assert len({case["id"] for case in CASES}) == len(CASES)
    assert all(list(steps(case)) and case.keys() <= {"id", "given", "limit", *VERDICTS} for case in CASES)
