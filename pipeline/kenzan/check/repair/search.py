"""From the likeliest slips to the rarest, until some edits make the step hold."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from kenzan.check.numeric import screen
from kenzan.check.planning import Planned
from kenzan.check.repair import Repair
from kenzan.check.repair import edits as kinds
from kenzan.check.repair.draft import Draft, Edit
from kenzan.check.repair.layout import Term, terms_of
from kenzan.check.repair.sieve import form_of, sift
from kenzan.check.repair.triviality import is_slack, is_trivial
from kenzan.check.report import Splice
from kenzan.check.verdict import Attempt, Judgement, Options, attempt
from kenzan.core.expr import Integral, Limit
from kenzan.core.walk import dependencies, descendants
from kenzan.notation.errors import Unreadable

# Work is counted, never timed: in characters read. Evaluating a step at all costs as much as `OVERHEAD` of them.
QUICK, THOROUGH = 2_600, 100_000
OVERHEAD = 100
# So many times dearer than a plain evaluation are a trial, and an evaluation with an integral or a limit in it.
TRIAL, INTEGRAL = 3, 5
BATCH = 60
# With no repair, a step that fails under guesses draws no warning at all.
UNDER_GUESSES = 10
MAX_REPAIRS = 3
# Where a glance tells nothing, each edit needs a trial, and a trial may take seconds.
MAX_FAILED_TRIALS = 8
# Rules that scale a whole term.
_SCALINGS = (kinds.sign, kinds.lost_sign, kinds.coefficient, kinds.lost_scalar)


class _OutOfWork(Exception):
    pass


@dataclass
class _Step:
    draft: Draft
    failed: Attempt


class Search:
    """For the repairs of one failing step, or of two that share the side to blame.

    A derivation goes from left to right, so a quick search turns to the left side last, and may give up. A thorough one
    gives both sides the same chance. `settled` says that the left side is confirmed by the step before.
    """

    def __init__(
        self, planned: Planned, fault: Sequence[Judgement], options: Options, thorough: bool, settled: bool
    ) -> None:
        fit = all(one.attempt and one.attempt.lowered.claim and not one.suspect for one in fault)
        self.steps = [
            _Step(Draft(planned, one.trial_link or one.link, fit), one.attempt) for one in fault if one.attempt
        ]
        self.draft, self.failed = self.steps[0].draft, self.steps[0].failed
        self.options, self.thorough, self.guessed = options, thorough, fault[0].suspect
        self.settled = settled or len(fault) > 1
        self.work = THOROUGH if thorough else QUICK * (UNDER_GUESSES if self.guessed else 1)
        self.cost = (OVERHEAD + len(self.draft.printed)) * (INTEGRAL if self.integrates() else 1)
        self.failed_trials = 0
        self.gave_up = False
        self.found: list[Repair] = []
        self.seen = {"".join(self.draft.printed.split())}

    def integrates(self) -> bool:
        claim = self.failed.lowered.claim
        trees = [*claim.expressions(), *[one.domain for one in dependencies(claim.expressions())]] if claim else []
        return any(isinstance(node, Integral | Limit) for tree in trees for node in descendants(tree))

    def run(self) -> list[Repair]:
        """The first repair is `certain` if a thorough search leaves it as the only one."""
        if self.mends(self.rounds()):
            sole = self.thorough and len(self.found) == 1 and not self.gave_up
            return [self.found[0]._replace(certain=sole), *self.found[1:]]
        if not self.guessed:
            self.work = self.cost * TRIAL
            self.mends([self.remainders()])
        return self.found

    def mends(self, rounds: Iterable[list[Edit]]) -> bool:
        try:
            return any(map(self.try_all, rounds))
        except _OutOfWork:
            self.gave_up = True
            return bool(self.found)

    def terms(self, side: int) -> list[Term]:
        return list(terms_of(self.draft.link.sides[side], self.draft.link.scope))

    def rounds(self) -> Iterator[list[Edit]]:
        right = self.terms(1)
        rounds = kinds.SMALL_ROUNDS if self.guessed else kinds.ROUNDS
        for rules in rounds:
            edits = self.edits(rules, right)
            if rules is rounds[0] and len(self.steps) == 1:
                edits[:0] = kinds.relations(self.draft)
            if self.thorough and not self.settled:
                edits += self.left_edits(rules, right)
            yield edits
        if not self.thorough and not self.settled:
            yield from (self.left_edits(rules, right) for rules in rounds[:2])

    def edits(self, rules: Sequence[kinds.Rule], terms: Sequence[Term]) -> list[Edit]:
        return [edit for rule in rules for term in terms if not term.is_order for edit in rule(self.draft, term)]

    def left_edits(self, rules: Sequence[kinds.Rule], right: Sequence[Term]) -> list[Edit]:
        """To scale the whole left side is no other repair than to scale the whole right side."""
        left = self.terms(0)
        mirrored = bool(left and right) and left[0].is_alone and right[0].is_alone
        return [edit for rule in rules for edit in self.edits([rule], left[mirrored and rule in _SCALINGS :])]

    def remainders(self) -> list[Edit]:
        """A larger O() hides any slip in the terms that it swallows, so this comes last and is never certain."""
        return [edit for term in self.terms(1) if term.is_order for edit in kinds.number(self.draft, term)]

    def try_all(self, edits: list[Edit]) -> bool:
        for at in range(0, len(edits), BATCH):
            batch = edits[at : at + BATCH]
            passed = self.sifted([edit for edit in batch if edit.unit])
            for edit in batch if passed is None else [*[edit for edit in batch if not edit.unit], *passed]:
                self.consider(edit.splice, screened=passed is not None and bool(edit.unit))
                if len(self.found) == MAX_REPAIRS:
                    return True
            if self.found and not self.thorough:
                break
        if not self.found:
            self.spend(0)  # Even to list the edits of a further round is work.
        return bool(self.found)

    def sifted(self, edits: list[Edit]) -> list[Edit] | None:
        """None if they must be tried one by one, as where the shapes are wrong and there is no value to start from."""
        claim = self.failed.lowered.claim
        if len(edits) < 2 or claim is None or self.guessed or claim.relation in ("order", "asymptotic"):
            return None
        self.spend(self.cost + sum(len(form_of(self.draft, edit)) // 2 + 8 for edit in edits))
        passed = sift(self.draft, edits, self.failed, self.options.seed)
        self.work += self.cost * (1 + TRIAL) * bool(passed)  # What has come this far is worth its trial.
        return passed

    def spend(self, work: int) -> None:
        if self.work < 0 or self.failed_trials >= MAX_FAILED_TRIALS:
            raise _OutOfWork
        self.work -= work

    def consider(self, splice: Splice, screened: bool) -> None:
        relations = tuple(step.draft.relation(splice) for step in self.steps)
        if (spelling := "".join(relations[0].split())) not in self.seen:
            self.seen.add(spelling)
            if all(self.holds(step, splice, screened) for step in self.steps):
                self.found.append(Repair(splice, relations))

    def holds(self, step: _Step, splice: Splice, screened: bool) -> bool:
        try:
            link = step.draft.reread(splice)
        except Unreadable:
            return False
        lowered = link.lower(step.failed.reading)
        self.spend(self.cost if lowered.claim else len(step.draft.printed) // 3)
        if lowered.claim is None or not (screened or screen(lowered.claim, self.options.seed)):
            return False
        if is_trivial(step.draft.link, step.failed, link, lowered.claim):
            return False
        self.work -= TRIAL * self.cost
        if attempt(lowered, step.failed.reading, self.options).outcome != "holds":
            self.failed_trials += 1
            return False
        return splice.span == step.draft.spans[1] or not is_slack(lowered.claim, self.options)
