"""The attempts at one claim: for every size, then with SymPy's help, and last at a few small sizes."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from kenzan.check.evidence import Proof
from kenzan.check.symbolic import relations, small_sizes
from kenzan.check.symbolic.session import NoRuleError, NoValueError, OutOfWorkError, Session, opened
from kenzan.check.symbolic.small_sizes import Sizes
from kenzan.core.claim import Claim

# A unit of work is about one product of two terms.
WORK, WORK_ON_INEQUALITIES, WORK_AT_SMALL_SIZES, WORK_TO_SPARE = 100_000, 25_000, 40_000, 8_000


def prove(claim: Claim) -> Proof | None:
    """None means that no proof was found, and says nothing against the claim."""
    try:
        return search(claim)
    except Exception:  # A fault of ours may cost a proof, but never the verdict that the numbers gave.
        return None


def search(claim: Claim) -> Proof | None:
    """`prove`, with our own faults left to surface."""
    try:
        proof = _for_every_size(claim)
        return _leanest(claim, proof) if proof else _at_small_sizes(claim)
    except (NoValueError, RecursionError):
        return None


def _holds(claim: Claim, sizes: Sizes, session: Session) -> bool | None:
    """None if the attempt came to no end."""
    with opened(session):
        try:
            return relations.holds(claim, sizes)
        except NoValueError:
            raise
        except (NoRuleError, OutOfWorkError):
            return None


def _proof(session: Session, sizes: tuple[str, ...] = ()) -> Proof:
    return Proof(tuple(session.rules) or ("algebra",), tuple(filter(None, session.assumptions)), sizes)


def _for_every_size(claim: Claim) -> Proof | None:
    session = Session(WORK_ON_INEQUALITIES if claim.relation in ("<", "<=", "!=") else WORK)
    if _holds(claim, {}, session):
        return _proof(session)
    if session.resisted and session.work > 0:
        session = Session(session.work, thorough=True)
        if _holds(claim, {}, session):
            return _proof(session)
    return None


def _leanest(claim: Claim, proof: Proof) -> Proof:
    """An assumed inequality may have settled a sign that the proof did not need."""
    for text in dict.fromkeys(fact.text for fact in claim.assumptions if fact.relation != "="):
        if text in proof.assumptions:
            fewer = replace(claim, assumptions=tuple([fact for fact in claim.assumptions if fact.text != text]))
            with suppress(NoValueError):
                if _holds(fewer, {}, session := Session(WORK_TO_SPARE)):
                    claim, proof = fewer, _proof(session)
    return proof


def _at_small_sizes(claim: Claim) -> Proof | None:
    """Sizes at which the step has no value, or which the assumptions rule out, are passed over."""
    session = Session(WORK_AT_SMALL_SIZES)
    shown = []
    for sizes in small_sizes.choices(claim):
        session = Session(session.work, rules=session.rules, assumptions=session.assumptions)
        with suppress(NoValueError):
            if not _holds(claim, sizes, session):
                return None
            shown.append(sizes)
    if not small_sizes.are_telling(shown):
        return None
    with suppress(NoValueError):
        if _holds(claim, small_sizes.larger(shown[0]), Session(WORK_TO_SPARE)) is False:
            return None
    return _proof(session, tuple(map(small_sizes.describe, shown)))
