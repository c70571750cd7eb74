"""What to tell the author about a step that failed or could not be judged."""

from collections.abc import Iterator
from dataclasses import replace

from kenzan.check.blame import Fault
from kenzan.check.extents import spans_of
from kenzan.check.guard import BUG
from kenzan.check.lints import index_hints
from kenzan.check.report import Splice
from kenzan.check.verdict import Attempt, Judgement
from kenzan.notation.links import Link
from kenzan.notation.scope import Assumption, IndexSymbol, Symbol
from kenzan.source import Diagnostic, Source, Span

MAX_DECLARATIONS = 3


def failure(source: Source, fault: Fault) -> Diagnostic:
    """One diagnostic for a refuted or doubtful step, or for two that the side between them breaks."""
    first, repairs = fault.steps[0], fault.repairs
    assert first.attempt
    error, claim = first.attempt.lowered.error, first.attempt.lowered.claim
    _, sign, right = spans_of(source.text, first.link)
    span = _inside(first, error.span if error else None) or Span(sign.start, right.end)
    notes = [*_declarations(source, first.link, first.attempt, span), *_evidence(first)]
    message = first.reason
    if len(fault.steps) > 1:
        if not error:
            span, message = right, "this differs from the expressions before and after it, which agree"
        line = source.position(fault.steps[1].link.relation.token.start)[0]
        notes.append(_remark("note", f"the next step, on line {line}, fails for the same reason"))
    if repairs:
        notes.append(_advice(source, repairs[0].splice))
    if fault.remark:
        notes.append(_remark("note", fault.remark))
    hints = [*(error.hints if error else ()), *(index_hints(claim) if claim and not repairs else ())]
    hints += [f"{'or:' if at else 'this holds:'} {repair.relations[0]}" for at, repair in enumerate(repairs)]
    if first.verdict == "doubtful":
        return replace(source.diagnostic("warning", "doubtful", message, span, *hints), related=tuple(notes))
    code = error.code if error else "refuted"
    return replace(source.diagnostic("error", code, message, span, *hints), related=tuple(notes))


def _advice(source: Source, splice: Splice) -> Diagnostic:
    text = " ".join(splice.text.split())
    advice = (
        f"insert `{text}`" if splice.span.start == splice.span.end else f"write `{text}`" if text else "remove this"
    )
    return source.diagnostic("note", "note", advice, splice.span)


def unjudged(source: Source, judgement: Judgement) -> Diagnostic:
    """A note on an unchecked step, or a warning if a bug of ours is the cause."""
    link, attempt = judgement.link, judgement.attempt
    error = attempt.lowered.error if attempt else None
    span = _inside(judgement, error.span if error else None) or spans_of(source.text, link)[1]
    if BUG in judgement.reason:
        return source.diagnostic("warning", "bug", judgement.reason, span, "please report it, with this step")
    note = source.diagnostic("note", "unchecked", judgement.reason, span, *(error.hints if error else ()))
    return replace(note, related=tuple(_evidence(judgement)))


def _inside(judgement: Judgement, span: Span | None) -> Span | None:
    """A fault may lie in a definition, even one in another file."""
    whole = judgement.link.span
    return span if span and whole.start <= span.start <= span.end <= whole.end else None


def _remark(label: str, text: str) -> Diagnostic:
    return Diagnostic("note", label, text)


def counterexample(judgement: Judgement) -> Iterator[Diagnostic]:
    trial = judgement.attempt.trial if judgement.attempt else None
    if found := trial and trial.counterexample:
        if found.values:
            yield _remark("at", ", ".join(f"{name} = {value}" for name, value in found.values.items()))
        if found.left or found.right:
            yield from (_remark("left", f" {found.left}"), _remark("right", found.right))


def _evidence(judgement: Judgement) -> Iterator[Diagnostic]:
    yield from counterexample(judgement)
    if judgement.rests_on:
        yield _remark("under", "; ".join(judgement.rests_on))
    if judgement.reading:
        yield _remark("note", f"here {'; '.join(judgement.reading)}; no other reading holds either")


def _declarations(source: Source, link: Link, attempt: Attempt, span: Span) -> list[Diagnostic]:
    """Where the symbols of a shape error were declared. Those that its message names come first."""
    error = attempt.lowered.error
    if error is None:
        return []
    placed = [one for one in attempt.lowered.statements if one.span and not isinstance(one, Assumption)]
    shaped = [one for one in placed if isinstance(one, Symbol) and one.quantity.axes]
    named = [one for one in placed if f"`{one.name}`" in error.message and isinstance(one, Symbol | IndexSymbol)]
    texts = (source.text[span.start : end] for end in (span.end, link.span.end))  # A span may be a function's name.
    present = next(filter(None, ([one for one in shaped if _stem(one.pattern.base) in text] for text in texts)), [])
    return [
        source.diagnostic("note", "note", "defined here" if ":=" in one.text else "declared here", one.span)
        for one in list(dict.fromkeys(named + present))[:MAX_DECLARATIONS]
        if one.span and not one.guessed
    ]


def _stem(name: str) -> str:
    """The letter under its fonts and accents."""
    return name.rpartition("{")[2].rstrip("}")
