"""Checking whole documents."""

from collections.abc import Sequence

from kenzan.check.report import Report, Step
from kenzan.check.verdict import Judgement, Options, judge
from kenzan.notation import make_plan
from kenzan.notation.quotes import Quotes
from kenzan.read import Document, Manual, load_document
from kenzan.source import Source, Span


def step_of(source: Source, judgement: Judgement) -> Step:
    link, attempt = judgement.link, judgement.attempt
    sign = Span(link.relation.token.start, link.relation.token.end)
    left, right = link.left.span or Span(sign.start, sign.start), link.right.span or Span(sign.end, sign.end)
    trial = attempt.trial if attempt else None
    return Step(
        source.file,
        *source.position(sign.start),
        *[source.text[start:end] for start, end in (left, sign, right)],  # type: ignore[arg-type]
        left_span=left,
        relation_span=sign,
        right_span=right,
        verdict=judgement.verdict,
        reason=judgement.reason,
        rests_on=judgement.rests_on,
        marked=link.relation.mark is not None,
        reading=judgement.reading,
        counterexample=trial.counterexample if trial else None,
        proof=attempt.proof if attempt else None,
        tried=trial.tried if trial else (),
    )


def check_document(document: Document, quoted: Quotes, options: Options) -> Report:
    source = document.source
    plan = make_plan(source, document.passages, document.macros, quoted)
    steps = [step_of(source, judgement) for chain in plan.chains for judgement in judge(chain, options)]
    return Report(source.file, tuple(steps), (), (*document.diagnostics, *plan.diagnostics))


def check_documents(
    documents: Sequence[Document], manual: Manual, *, cache: bool = True, options: Options = Options()
) -> list[Report]:
    quoted: Quotes = {}
    if manual.equations:
        equations = load_document(manual.equations, manual)
        quoted = make_plan(equations.source, equations.passages, equations.macros).tagged
    return [check_document(document, quoted, options) for document in documents]
