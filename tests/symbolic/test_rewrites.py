"""The normal form, each rewrite of it, and each sign that is read off it, against the evaluator."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from kenzan.check.numeric import trial
from kenzan.check.symbolic import domains, ranges, signs, sums, woodbury, zero
from kenzan.check.symbolic.poly import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from kenzan.check.symbolic.session import NoRuleError, OutOfWorkError, Session, opened
from kenzan.check.symbolic.translation import Translator
from kenzan.core.build import ONE, ZERO, sub
from kenzan.notation import claims
from kenzan.notation.errors import Unreadable

from .examples import read_steps
from .formulas import GIVEN, formula
from .reify import reify

REWRITES = [sums.tidy, zero.joined, ranges.aligned, woodbury.eliminate, zero.merged_atoms, zero.merged_exponentials]


def consequences(claim):
    """What the prover believes of the left side less the right: that it equals its forms, and has their sign."""
    found, expr = [], sub(claim.left, claim.right)
    with opened(Session(50_000)) as session, suppress(NoRuleError, OutOfWorkError):
        translator = Translator({})
        axes = claim.free + claim.axes
        indices, place = translator.bind(axes, translator.top)
        session.pinned.update(indices)
        with domains.gathering() as conditions:
            forms = [translator.value(expr, place)]
        if conditions:
            return []
        names = {source: quantity for quantity, source in translator.quantities.sources.items()}
        names |= {index: axis.index for index, axis in zip(indices, axes, strict=True)}
        for rewrite in REWRITES:
            with suppress(NoRuleError):
                forms.append(rewrite(forms[-1]))
        found += [replace(claim, left=expr, right=reify(form, names)) for form in dict.fromkeys(forms)]
        sign = signs.sign(forms[0])
        if sign in (POSITIVE, NONNEGATIVE, NULL) and forms[0]:
            found.append(replace(claim, relation="<=", left=ZERO, right=expr))
        if sign in (NEGATIVE, NONPOSITIVE, NULL) and forms[0]:
            found.append(replace(claim, relation="<=", left=expr, right=ZERO))
    return found


def outcomes(claim):
    return [trial(consequence, 0) for consequence in consequences(claim)]


def random_claim(rng):
    tex = formula(rng, rng.choice("RRRRPMV"), rng.choice((2, 3, 3))) + " = 0"
    with suppress(Unreadable):
        return claims(GIVEN, tex)[0]
    return random_claim(rng)


@pytest.mark.parametrize("seed", range(8))
def test_rewrites_of_random_formulas_keep_the_value(seed):
    rng = random.Random(seed)
    results = [(claim.text, one) for claim in [random_claim(rng) for _ in range(10)] for one in outcomes(claim)]
    assert [(text, one) for text, one in results if one.outcome == "fails"] == []
    assert sum(one.outcome == "holds" for _, one in results) >= 5


@pytest.mark.parametrize("start", range(4))
def test_rewrites_of_worked_steps_keep_the_value(start):
    """The right side is taken away twice, so that what is rewritten is not zero."""
    results = []
    for given, tex in read_steps("true_steps.txt")[start::12]:
        claim = claims(given, tex)[0]
        # A recurrence has no expression of its own, and a block has no value outside its corner.
        is_plain = "m_t" not in given and "pmatrix" not in tex
        if is_plain and claim.relation == "=" and claim.where == ONE and not claim.assumptions:
            results += [(tex, one) for one in outcomes(replace(claim, left=sub(claim.left, claim.right)))]
    assert [(tex, one) for tex, one in results if one.outcome == "fails"] == []
    assert sum(one.outcome == "holds" for _, one in results) >= 5
