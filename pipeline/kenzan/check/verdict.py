"""The one place that decides a verdict, from the readings of a step, its numbers and its proof."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from kenzan.check.evidence import Proof, Trial
from kenzan.check.examiner import Examiner
from kenzan.check.report import Verdict
from kenzan.core.build import ZERO
from kenzan.core.claim import Claim
from kenzan.core.quantity import Defined
from kenzan.core.walk import dependencies
from kenzan.notation.errors import Misshapen, Unknown
from kenzan.notation.links import Link, Lowered
from kenzan.notation.readings import MAX_READINGS, Reading, describe, readings
from kenzan.notation.scope import Assumption

GUESSED_READINGS = 4
SHAPE_READINGS = 256


@dataclass(frozen=True)
class Options:
    numeric: bool = True
    symbolic: bool = True
    seed: int = 0
    examiner: Examiner = field(default_factory=Examiner, compare=False)


@dataclass(frozen=True)
class Attempt:
    """One reading of one step, tried. `unread` means that the reading makes no claim and shows no fault."""

    outcome: Literal["holds", "fails", "unknown", "unread"]
    lowered: Lowered
    reading: Reading
    trial: Trial | None = None
    proof: Proof | None = None

    @property
    def reason(self) -> str:
        if self.lowered.error:
            return self.lowered.error.message
        return self.trial.reason if self.trial else "no proof was found"


@dataclass(frozen=True)
class Judgement:
    link: Link
    verdict: Verdict
    reason: str = ""
    # The attempt that the verdict rests on. It `fails` also where a doubt has kept the step from being refuted.
    attempt: Attempt | None = None
    rests_on: tuple[str, ...] = ()
    reading: tuple[str, ...] = ()
    # The guess under which `attempt` was made, where none confirmed the step.
    trial_link: Link | None = None

    @property
    def suspect(self) -> bool:
        """It failed a full trial under a guess. One small edit that mends `trial_link` makes it `doubtful`."""
        return bool(self.trial_link and self.attempt and self.attempt.trial and self.attempt.outcome == "fails")


def attempt(lowered: Lowered, reading: Reading, options: Options) -> Attempt:
    if lowered.claim is None:
        return Attempt("fails" if isinstance(lowered.error, Misshapen) else "unread", lowered, reading)
    if not options.numeric:
        proof = options.examiner.prove(lowered.claim)
        return Attempt("holds" if proof else "unknown", lowered, reading, proof=proof)
    trial = options.examiner.trial(lowered.claim, options.seed)
    return Attempt(trial.outcome, lowered, reading, trial)


def judge(chain: Sequence[Link], options: Options) -> list[Judgement]:
    """The verdicts of one chain, under the one reading that confirms the most of it."""
    claims = [link for link in chain if link.role != "given" and link.relation.mark is None]
    rounds: list[list[Attempt]] = []
    tried: dict[int, Attempt] = {}
    for reading, lowered in islice(readings(claims), MAX_READINGS + 1):
        for one in lowered:
            if id(one) not in tried:
                tried[id(one)] = attempt(one, reading, options)
        rounds.append([tried[id(one)] for one in lowered])
        if all(one.outcome == "holds" or not one.lowered.sites for one in rounds[-1]):
            break
    best = max(rounds, key=lambda attempts: sum(one.outcome == "holds" for one in attempts))
    judged = {
        link: _decide(link, best[at], [attempts[at] for attempts in rounds], len(rounds) <= MAX_READINGS, options)
        for at, link in enumerate(claims)
    }
    return [_or_guessed(judged[link], options) if link in judged else _unjudged(link) for link in chain]


def _unjudged(link: Link) -> Judgement:
    if link.role == "given":
        return Judgement(link, "given", link.reason)
    return Judgement(link, "unchecked", link.relation.mark or "marked by the author")


def _decide(link: Link, best: Attempt, attempts: list[Attempt], complete: bool, options: Options) -> Judgement:
    if best.outcome == "holds":
        return _both_ways(_confirmed(link, best, options), link.converse, options)
    if link.role == "premise" and any(one.lowered.claim for one in attempts):
        return Judgement(link, "given", "the premise of an implication")
    if other := next((one for one in attempts if one.outcome == "holds"), None):
        how = "; ".join(describe(other.reading, other.lowered))
        return Judgement(link, "unchecked", f"it holds only if {how}, and the rest of its chain does not")
    unsettled = [one for one in attempts if one.outcome == "unknown"]
    unsettled += [one for one in attempts[:1] if one.outcome == "unread"]
    if unsettled:
        return Judgement(link, "unchecked", unsettled[0].reason, unsettled[0])
    failed = next((one for one in attempts if one.trial), attempts[0])
    complete = complete or _never_fits(link)
    doubts = [*failed.lowered.doubts, *(() if complete else ("it has too many readings to try: add brackets",))]
    doubts += [f"`{guess.text}` is a guess" for guess in failed.lowered.statements if guess.guessed][:1]
    if link.scope.guessing and not _is_arithmetic(failed.lowered.claim):
        doubts.append("a fact that is not declared may explain it")
    notes = describe(failed.reading, failed.lowered)
    if doubts:
        return Judgement(link, "unchecked", f"it fails, but {doubts[0]}", failed, _rests_on(failed), notes)
    return Judgement(link, "refuted", failed.reason or "the two sides differ", failed, _rests_on(failed), notes)


def _never_fits(link: Link) -> bool:
    """Shapes cost little to compare, so a fault of shape is followed through many more readings."""
    for count, (_, (lowered,)) in enumerate(readings([link])):
        if count > SHAPE_READINGS or not isinstance(lowered.error, Misshapen):
            return False
    return True


def _is_arithmetic(claim: Claim | None) -> bool:
    """Whether it is about plain numbers, so that no unstated fact could bear on it."""
    used = dependencies(claim.expressions()) if claim else None
    return used is not None and all(isinstance(quantity.domain, Defined) for quantity in used)


def _or_guessed(judged: Judgement, options: Options) -> Judgement:
    """A guess may confirm a step, or cast suspicion on it. It never refutes one."""
    link, undeclared = judged.link, judged.attempt and isinstance(judged.attempt.lowered.error, Unknown)
    if judged.verdict != "unchecked" or not link.guesses or not (link.scope.guessing or undeclared):
        return judged
    first: tuple[Link, Attempt] | None = None
    for guess in link.guesses():
        for reading, (lowered,) in islice(readings([guess]), GUESSED_READINGS):
            one = _glance(lowered, reading, options)
            if one.outcome == "holds":
                return _both_ways(_confirmed(link, one, options), guess.converse, options)
            if first is None or _telling(guess, one) > _telling(*first):
                first = guess, one
    if first is None or not link.scope.guessing:
        return judged
    guess, one = first
    if one.outcome != "fails":
        return replace(judged, reason=one.reason)
    if one.lowered.claim and guess.closed and not one.lowered.doubts:
        one = attempt(one.lowered, one.reading, options)
    reason = "guessed types do not confirm it: declare its symbols, and any fact that it needs, in a `given` block"
    return Judgement(link, "unchecked", reason, one, _rests_on(one), trial_link=guess)


def _telling(guess: Link, one: Attempt) -> tuple[bool, int, bool]:
    """A repair is best sought with the most rows put in: one that holds with fewer holds then too."""
    closed = one.outcome == "fails" and guess.closed
    rewritten = closed and one.lowered.claim and not one.lowered.claim.assumptions
    return closed, len(one.lowered.rows) + 1 if rewritten else 0, one.outcome != "unread"


def _glance(lowered: Lowered, reading: Reading, options: Options) -> Attempt:
    """An attempt that gives up early on a guess that fails, and on one that makes both sides vanish."""
    from kenzan.check.numeric import screen

    def tried_on(claim: Claim, firm: bool) -> Attempt:
        if options.numeric and not screen(claim, options.seed, firm):
            return Attempt("fails", lowered, reading)
        return attempt(replace(lowered, claim=claim), reading, options)

    claim = lowered.claim
    if claim is None:
        return Attempt("unread", lowered, reading)
    tried = tried_on(claim, firm=True)
    if tried.outcome == "holds" and claim.relation == "=" and not lowered.states_zero:
        if tried_on(replace(claim, right=ZERO), firm=False).outcome == "holds":
            return Attempt("unknown", lowered, reading, Trial("unknown", "with guessed types both sides vanish"))
    return tried


def _confirmed(link: Link, held: Attempt, options: Options) -> Judgement:
    if held.lowered.claim and not held.proof and options.symbolic:
        held = replace(held, proof=options.examiner.prove(held.lowered.claim))
    verdict: Verdict = "tested" if not held.proof else "proved-small" if held.proof.sizes else "proved"
    return Judgement(link, verdict, "", held, _rests_on(held), describe(held.reading, held.lowered))


def _both_ways(forward: Judgement, converse: Link | None, options: Options) -> Judgement:
    """An equivalence is as good as its weaker direction."""
    if converse is None:
        return forward
    (backward,) = judge([converse], options)
    strength: list[Verdict] = ["refuted", "doubtful", "unchecked", "tested", "proved-small", "proved", "given"]
    if strength.index(backward.verdict) >= strength.index(forward.verdict):
        return forward
    reason = backward.reason and f"from right to left, {backward.reason}"
    return replace(backward, link=forward.link, reason=reason, rests_on=forward.rests_on)


def _rests_on(one: Attempt) -> tuple[str, ...]:
    """The assumptions that were needed, the guesses, and what the evaluator had to add."""
    stated = [fact.text for fact in one.lowered.claim.assumptions] if one.lowered.claim else []
    assumed = one.proof.assumptions if one.proof else stated
    guesses = [
        f"guessed: {guess.text}"
        for guess in one.lowered.statements
        if guess.guessed and not isinstance(guess, Assumption)
    ]
    return tuple(dict.fromkeys([*one.lowered.rows, *assumed, *guesses, *(one.trial.rests_on if one.trial else ())]))
