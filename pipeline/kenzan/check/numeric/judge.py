"""The numeric trial of one claim, from choosing sizes to the outcome."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from kenzan.check.evidence import Trial
from kenzan.check.numeric import findings as say
from kenzan.check.numeric import identities, inequalities, orders
from kenzan.check.numeric import sizes as plans
from kenzan.check.numeric.counterexamples import describe, shrink
from kenzan.check.numeric.draws import Sizes
from kenzan.check.numeric.engine.budget import PER_REPEAT, PER_STEP, Refused, TooMuchWork
from kenzan.check.numeric.findings import Failure, Findings
from kenzan.check.numeric.grades import Grade
from kenzan.check.numeric.problem import Problem, reads
from kenzan.core.build import TWO, ZERO, power, sub
from kenzan.core.claim import Claim
from kenzan.core.expr import Reduce

Examine = Callable[[Problem, Sizes, Findings, bool], None]
# Further sizes are tried while a step has cost less than this.
CHEAP = 250_000
# Under assumptions, which are dear to meet at large sizes, the search for a violation ends here.
DEAR = 15_000_000
REASONS = {
    "<": "the inequality is violated",
    "<=": "the inequality is violated",
    "offset": "the difference of the sides is not constant",
    "proportional": "the sides differ by more than a constant positive factor",
    "rounds": "the sides differ in the digits shown",
}


def trial(claim: Claim, seed: int = 0) -> Trial:
    """Try `claim` on random instances. The same text and seed give the same answer on every run."""
    if claim.relation == "!=":
        return _unequal(claim, seed)
    try:
        with np.errstate(all="ignore"):
            problem = Problem(claim, seed)
            result = _judge(problem)
            if result.reason == say.NO_SOLUTION and not problem.thorough and not problem.budget.exhausted:
                problem.thorough = True
                result = _judge(problem)
            if problem.has_functions and "integral" in problem.traits and _may_diverge(result):
                problem.fading = True
                result = result if problem.budget.exhausted else _judge(problem)
            return result
    except Refused as refusal:
        return Trial("unknown", str(refusal))
    except RecursionError:
        return Trial("unknown", "a definition refers to itself without end, or is nested too deeply")


def _may_diverge(result: Trial) -> bool:
    example = result.counterexample
    return result.outcome == "unknown" or (example is not None and "no value" in (example.left, example.right))


def _judge(problem: Problem) -> Trial:
    claim, found = problem.claim, Findings()
    if claim.relation in ("offset", "proportional") and reads(claim).isdisjoint(entry.quantity for entry in claim.vary):
        raise Refused("it depends on no varied symbol; say with `vary` what the constant is constant in")
    if claim.relation in ("order", "asymptotic") and not claim.limit:
        raise Refused("say with `small` or `large` what goes to the limit")
    try:
        if claim.relation in ("<", "<=", "rounds"):
            _survey(problem, inequalities.examine, plans.for_inequalities(problem), found, wanted=99)
        else:
            examine = orders.examine if claim.relation in ("order", "asymptotic") else identities.examine
            _survey(problem, examine, plans.for_identities(problem), found, wanted=2)
            if found.held and examine is identities.examine:
                _rare_sizes(problem, found)
        if found.lopsided and not found.held and not found.obstacles:
            raise Failure(found.lopsided)
    except Failure as failure:
        return _refutation(problem, failure)
    if found.disputed and found.held:
        return Trial("unknown", "it holds at some sizes but seems to fail at others, which are too hard to evaluate")
    if not found.held:
        return Trial("unknown", found.obstacles[0] if found.obstacles else say.NO_SOLUTION)
    if say.NO_INVERSE in found.obstacles:
        found.rest_on("sizes at which an inverse does not exist were skipped")
    if problem.fading:
        found.rest_on("arbitrary functions die away at infinity")
    return Trial("holds", rests_on=tuple(found.rests_on), tried=tuple(found.held))


def _survey(problem: Problem, examine: Examine, sizes: Iterable[Sizes], found: Findings, wanted: int) -> None:
    """Go through sizes until enough have held. Where the work is too much, try fewer samples, and then tiny sizes."""
    sparing, refused = False, 0
    for turn, plan in enumerate(sizes):
        enough = len(found.held) >= wanted and (problem.budget.spent > CHEAP or turn > 3)
        enough |= bool(problem.assumptions) and len(found.held) >= 4 and problem.budget.spent > DEAR
        enough |= bool(found.held) and (turn >= max(wanted, 4) or (refused > 0 and turn > 1))
        if enough or problem.budget.exhausted or refused >= 2:
            break
        for few in (True,) if sparing else (False, True):
            with contextlib.suppress(TooMuchWork), problem.budget.at_most(PER_REPEAT if found.held else PER_STEP):
                examine(problem, plan, found, few)
                break
            sparing = True
        else:
            found.obstacles.insert(0, str(TooMuchWork()))
            refused += 1
        if found.obstacles.count(say.NOT_CONVERGED) >= 2 or found.obstacles.count(say.NO_SOLUTION) >= 8:
            break
    if not found.held and problem.rigid and (refused or say.NOT_CONVERGED in found.obstacles):
        _tiny_sizes(problem, examine, found)


def _tiny_sizes(problem: Problem, examine: Examine, found: Findings) -> None:
    """At size 1 nearly any slip vanishes, so the step must hold with each size at 2."""
    untried = set(problem.rigid)
    for plan in plans.affordable(problem):
        held = len(found.held)
        with contextlib.suppress(TooMuchWork):
            examine(problem, plan, found, True)
        untried -= {item for item, size in plan.items() if size > 1 and len(found.held) > held}
        if not untried:
            found.rest_on("only sizes up to 2 could be evaluated")
            return
    found.held.clear()


def _rare_sizes(problem: Problem, found: Findings) -> None:
    """Larger sizes where small ones excused a missing value, sizes beyond the numbers in the step, and size 1."""
    with contextlib.suppress(TooMuchWork):
        for plan in plans.raised(problem, found.lopsided.point.sizes) if found.lopsided and problem.rigid else ():
            identities.examine(problem, plan, found, few=True)
        # Plain linear algebra is the same at those as at any other size.
        if problem.equations or problem.traits & {"integral", "limit"} or not problem.traits & {"branches", "counting"}:
            return
        for plan in plans.beyond_landmarks(problem):
            identities.examine(problem, plan, found, few=True)
        for plan in plans.ones(problem):
            identities.refuse_failing_at_one(problem, plan)


def _refutation(problem: Problem, failure: Failure) -> Trial:
    failing = failure.look
    if failing.sides.extended:
        return Trial("unknown", say.WIDEN)
    if problem.ignored:
        return Trial("unknown", f"it fails without the assumption {problem.ignored[0].text}, which cannot be imposed")
    if failure.ladder is None and not failing.sides.gaps & {"component", "pole"}:
        failing = shrink(problem, failing)
    example = describe(problem, failure, failing)
    reason = failure.reason or REASONS.get(problem.claim.relation, "the sides differ")
    if failing.grades.max() == Grade.LOPSIDED:
        sides = ("left", "right") if "no value" in example.left else ("right", "left")
        reason = "the {} side has no value where the {} side has one".format(*sides)
    return Trial("fails", reason, example)


def _unequal(claim: Claim, seed: int) -> Trial:
    """`≠` may mean "never equal" or "not always equal". It is judged only where the two agree."""
    equal = trial(replace(claim, relation="="), seed)
    if equal.outcome != "fails":
        return Trial("fails", "the sides are equal") if equal.outcome == "holds" else equal
    if claim.axes:
        distance = power(sub(claim.left, claim.right), TWO)
        for axis in reversed(claim.axes):
            distance = Reduce("sum", axis, distance)
        options = [replace(claim, relation="<", left=ZERO, right=distance, axes=())]
    else:
        options = [replace(claim, relation="<"), replace(claim, relation="<", left=claim.right, right=claim.left)]
    for option in options:
        if (apart := trial(option, seed)).outcome == "holds":
            return apart
    return Trial("unknown", "the sides differ in general, but may be equal for some values")
