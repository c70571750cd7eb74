"""Each construct's own examples, and its lowering against plain NumPy."""

import pytest

from kenzan.check.verdict import Options, judge
from kenzan.notation import plan_of
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.constructs.table import EXAMPLE_SCOPE

DISTINCT = list(dict.fromkeys(CONSTRUCTS.values()))


def verdict(tex):
    _, plan = plan_of(EXAMPLE_SCOPE, tex)
    (judgement,) = judge(plan.chains[0], Options(symbolic=False))
    return judgement.verdict, judgement.reason


@pytest.mark.parametrize("tex", [tex for construct in DISTINCT for tex in construct.holds])
def test_true_example_is_confirmed(tex):
    assert verdict(tex) == ("tested", "")


@pytest.mark.parametrize("tex", [tex for construct in DISTINCT for tex in construct.fails])
def test_false_example_is_refuted(tex):
    assert verdict(tex)[0] == "refuted"
