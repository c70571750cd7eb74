"""LaTeX to typed claims.

    tokens ─lexicon→ clean tokens ─chains→ sides and relations ─items→ math lists ─parser→ tensors ─relations→ claims

`plan` walks a document and keeps its scope; `constructs` is the table of built-in notation.
"""

from itertools import islice

from kenzan.core.claim import Claim
from kenzan.notation.errors import Unreadable
from kenzan.notation.plan import Plan, make_plan
from kenzan.notation.readings import MAX_READINGS, readings
from kenzan.read.passages import Formula, Given
from kenzan.source import InputError, Source, Span

__all__ = ["Plan", "claims", "make_plan", "plan_of"]


def plan_of(given: str, tex: str) -> tuple[Source, Plan]:
    """The plan of one display under the lines of one `given` block."""
    source = Source("<formula>", f"{given}\n{tex}")
    passages = Given(given, Span(0, len(given))), Formula(tex, Span(len(given) + 1, len(source.text)), True)
    plan = make_plan(source, passages)
    if plan.diagnostics:
        raise InputError(plan.diagnostics[0])
    return source, plan


def claims(given: str, tex: str) -> list[Claim]:
    """What the last step of `tex` claims, in each customary reading. Raises `Unreadable` if it has none."""
    _, plan = plan_of(given, tex)
    if not plan.chains:
        raise Unreadable("there is no relation here")
    lowered = [one for _, (one,) in islice(readings(plan.chains[-1][-1:]), MAX_READINGS)]
    found = [one.claim for one in lowered if one.claim]
    if not found and lowered[0].error:
        raise lowered[0].error
    return found
