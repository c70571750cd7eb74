"""Errata are proved: the printed form is put back, and a step must then be refuted."""

from dataclasses import replace

from kenzan.check.planning import Planned
from kenzan.check.report import Replay, Report, Splice
from kenzan.check.steps import step_of
from kenzan.check.verdict import Options
from kenzan.check.worsening import worsened
from kenzan.read.passages import Erratum, Formula
from kenzan.source import Diagnostic, Span
from kenzan.tex.tokens import Token, tokenize

_OTHER_KIND = "if no value changes, give the erratum a `kind` such as `notation` or `cosmetic`"


def replay(planned: Planned, erratum: Erratum, options: Options) -> Report:
    source = planned.document.source
    outcome = Replay(source.file, source.position(erratum.span.start)[0], erratum.origin, erratum.kind, refuted=False)
    if erratum.kind != "value":
        return Report(source.file, errata=(outcome,))
    found = _locate(planned, erratum)
    if isinstance(found, Diagnostic):
        return Report(source.file, errata=(outcome,), diagnostics=(found,), unusable=True)
    if not options.numeric:  # The prover refutes nothing.
        return Report(source.file, errata=(outcome,))
    patched = planned.patched(Splice(found, f" {erratum.printed} "))
    unjudged = []
    for judgement in worsened(planned, patched, found.start, options):
        step = step_of(patched.document.source, judgement)
        if step.verdict == "refuted":
            return Report(source.file, errata=(replace(outcome, refuted=True, step=step),))
        unjudged.append(f"with it, the step on line {step.line} is {step.verdict}: {step.reason}")
    message = "no step is refuted when the printed form of this erratum is put back"
    fault = source.diagnostic(
        "error", "erratum", message, _field(planned, erratum, "printed"), *unjudged[:1], _OTHER_KIND
    )
    return Report(source.file, errata=(outcome,), diagnostics=(fault,))


def _field(planned: Planned, erratum: Erratum, key: str) -> Span:
    text, value = planned.document.source.text, getattr(erratum, key)
    start = text.find(value, max(erratum.span.start, text.find(f"{key}:", *erratum.span) + len(key)), erratum.span.end)
    return Span(start, start + len(value)) if start >= 0 else erratum.span


def _printing(tex: str, offset: int = 0) -> list[Token]:
    return [token for token in tokenize(tex, offset) if token.text[0] != "%"]


def _occurrences(display: Formula, fragment: str) -> list[Span]:
    """Token by token, so that white space does not count and `a` is not found in `\\alpha`."""
    tokens, wanted = _printing(display.text, display.span.start), [token.text for token in _printing(fragment)]
    texts, length = [token.text for token in tokens], len(wanted)
    starts = [at for at in range(len(tokens)) if wanted and texts[at : at + length] == wanted]
    return [Span(tokens[at].start, tokens[at + length - 1].end) for at in starts]


def _locate(planned: Planned, erratum: Erratum) -> Span | Diagnostic:
    """The one place of the corrected fragment in the display above."""
    source, field = planned.document.source, _field(planned, erratum, "corrected")
    above = [formula for formula in planned.formulas if formula.display and formula.span.end <= erratum.span.start]
    if not above:
        return source.diagnostic("error", "erratum", "there is no display above this erratum", field)
    places = _occurrences(above[-1], erratum.corrected)
    if len(places) == 1:
        return places[0]
    if places:
        message = f"the corrected form occurs {len(places)} times in the display above"
        hint = "lengthen `corrected` and `printed` until only one place fits"
    else:
        message = "the corrected form does not occur in the display above"
        hint = "an erratum follows its display, and spells `corrected` as the display does; white space may differ"
    notes = [source.diagnostic("note", "note", "here", place) for place in places[:4]]
    notes = notes or [source.diagnostic("note", "note", "the display above", above[-1].span)]
    return replace(source.diagnostic("error", "erratum", message, field, hint), related=tuple(notes))
