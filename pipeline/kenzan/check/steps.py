"""A judgement as the plain `Step` that reports carry."""

from kenzan.check.extents import spans_of
from kenzan.check.report import Step
from kenzan.check.verdict import Judgement
from kenzan.source import Source


def step_of(source: Source, judgement: Judgement, suggestions: tuple[str, ...] = ()) -> Step:
    link, attempt = judgement.link, judgement.attempt
    left, sign, right = spans_of(source.text, link)
    trial = attempt.trial if attempt else None
    line, column = source.position(sign.start)
    return Step(
        file=source.file,
        line=line,
        column=column,
        left=source.text[left.start : left.end],
        relation=source.text[sign.start : sign.end],
        right=source.text[right.start : right.end],
        left_span=left,
        relation_span=sign,
        right_span=right,
        verdict=judgement.verdict,
        reason=judgement.reason,
        rests_on=judgement.rests_on,
        marked=link.relation.mark is not None,
        reading=judgement.reading,
        counterexample=trial.counterexample if trial else None,
        suggestions=suggestions,
        proof=attempt.proof if attempt else None,
        tried=trial.tried if trial else (),
    )
