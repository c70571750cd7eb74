"""All that is known of the steps on one line: how each was read, the numbers that were tried, and its proof."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kenzan.check import findings
from kenzan.check.blame import Fault
from kenzan.check.document import examine
from kenzan.check.formulas import Writer
from kenzan.check.planning import Planned, quotes_of
from kenzan.check.repair.draft import Draft
from kenzan.check.verdict import Attempt, Judgement, Options
from kenzan.diagnostics import printable, show
from kenzan.notation.links import Link
from kenzan.notation.scope import Assumption
from kenzan.read import find_manual, load_document
from kenzan.source import Diagnostic, InputError, Source

MEANINGS = {
    "proved": "shown symbolically for every size, and the numbers agree",
    "proved-small": "shown symbolically at small sizes, and the numbers agree",
    "tested": "it holds on random instances",
}


def explain(path: str | Path, line: int, seed: int = 0) -> str:
    """The steps whose relation sign is on that line of the file, or else those that reach into it."""
    manual = find_manual(Path(path))
    planned = Planned(load_document(Path(path), manual), quotes_of(manual))
    wanted = _links_at(planned, line)
    blocks = []
    for chains in planned.derivations:
        if any(link in wanted for chain in chains for link in chain):
            judged, faults = examine(planned, chains, Options(seed=seed), thorough=True)
            blocks += ["\n".join(_explained(planned, one, faults)) for one in judged if one.link in wanted]
    unread = [show(fault, planned.document.source.text) for fault in planned.plan.diagnostics]
    return "\n\n".join([*unread, *blocks])


def _links_at(planned: Planned, line: int) -> list[Link]:
    source = planned.document.source
    links = {link: _line(source, link.relation.token.start) for chain in planned.plan.chains for link in chain}
    found = [link for link, own in links.items() if own == line]
    found = found or [link for link in links if _line(source, link.span.start) <= line <= _line(source, link.span.end)]
    if not found:
        nearest = min(links.values(), key=lambda own: abs(own - line), default=None)
        message = "there is no step on this line" + (f"; the nearest is on line {nearest}" if nearest else "")
        raise InputError(Diagnostic("error", "usage", message, source.file, line))
    return found


def _line(source: Source, offset: int) -> int:
    return source.position(offset)[0]


def _explained(planned: Planned, judged: Judgement, faults: list[Fault]) -> Iterator[str]:
    source = planned.document.source
    line, column = source.position(judged.link.relation.token.start)
    yield printable(f"{source.file}:{line}:{column}: {judged.verdict}: {judged.reason or MEANINGS[judged.verdict]}")
    yield from _section("step", [Draft(planned, judged.link).relation()])
    if judged.attempt:
        yield from _reading(source, judged, judged.attempt)
        yield from _evidence(judged, judged.attempt)
    for fault in faults:
        if any(one.link is judged.link for one in fault.steps):
            yield f"\n{show(findings.failure(source, fault), source.text)}"


def _reading(source: Source, judged: Judgement, attempt: Attempt) -> Iterator[str]:
    claim, error = attempt.lowered.claim, attempt.lowered.error
    yield from _section("read as", [*(Writer().claim(claim) if claim else ()), *judged.reading])
    yield from _section("hint", error.hints if error and judged.verdict == "unchecked" else ())
    symbols = []
    for one in sorted(attempt.lowered.statements, key=lambda statement: statement.serial):
        if one.text and not isinstance(one, Assumption):
            origin = "guessed" if one.guessed else f"line {_line(source, one.span.start)}" if one.span else "quoted"
            symbols.append(f"{one.text}  ({origin})")
    yield from _section("symbols", dict.fromkeys(symbols))


def _evidence(judged: Judgement, attempt: Attempt) -> Iterator[str]:
    trial, proof = attempt.trial, attempt.proof
    yield from _section("rests on", judged.rests_on)
    yield from _section("numbers", trial.tried if trial else ())
    if judged.verdict == "unchecked":
        yield from _section("numbers", (f"{note.code}: {note.message}" for note in findings.counterexample(judged)))
    if proof:
        yield from _section("proof", proof.rules or ["both sides have the same normal form"])
        yield from _section("assuming", proof.assumptions or ["only the types of the symbols"])
        yield from _section("at sizes", proof.sizes or ["all"])
    elif judged.verdict == "tested":
        yield from _section("proof", ["none was found"])


def _section(title: str, lines: Iterable[str]) -> Iterator[str]:
    return (printable(f"  {title * (not at):9} {line}") for at, line in enumerate(lines))
