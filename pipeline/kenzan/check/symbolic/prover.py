"""The attempts at one claim: for every size, then with SymPy's help, and last at a few small sizes."""

from __future__ import annotations

from collections.abc import Mapping

from kenzan.check.evidence import Proof
from kenzan.check.symbolic import relations, small_sizes
from kenzan.check.symbolic.session import NoRuleError, NoValueError, OutOfWorkError, Session, opened
from kenzan.core.claim import Claim
from kenzan.core.quantity import Quantity

# A unit of work is about one product of two terms.
WORK, WORK_ON_INEQUALITIES, WORK_AT_SMALL_SIZES = 100_000, 25_000, 40_000


def prove(claim: Claim) -> Proof | None:
    """None means that no proof was found, and says nothing against the claim."""
    try:
        return search(claim)
    except Exception:  # A fault of ours may cost a proof, but never the verdict that the numbers gave.
        return None


def search(claim: Claim) -> Proof | None:
    """`prove`, with our own faults left to surface."""
    try:
        return _for_every_size(claim) or _at_small_sizes(claim)
    except (NoValueError, RecursionError):
        return None


def _holds(claim: Claim, sizes: Mapping[Quantity, int], session: Session) -> bool:
    with opened(session):
        try:
            return relations.holds(claim, sizes)
        except NoValueError:
            raise
        except (NoRuleError, OutOfWorkError):
            return False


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


def _at_small_sizes(claim: Claim) -> Proof | None:
    """Sizes at which the step has no value, or which the assumptions rule out, are passed over."""
    session = Session(WORK_AT_SMALL_SIZES)
    shown = []
    for sizes in small_sizes.choices(claim):
        session = Session(session.work, rules=session.rules, assumptions=session.assumptions)
        try:
            if not _holds(claim, sizes, session):
                return None
        except NoValueError:
            continue
        shown.append(sizes)
    return _proof(session, tuple(map(small_sizes.describe, shown))) if small_sizes.are_telling(shown) else None
