"""The legend, the index of errata and the record of verification."""

from collections.abc import Iterator, Sequence

from kenzan.check.report import CONFIRMED
from kenzan.render import book
from kenzan.render.book import LineBreak, Link, Paragraph, Place, Target, Text
from kenzan.render.edition import Edition
from kenzan.render.pdf.parts import Block, Grid, Inlines, Line, PageNumber, Part, Run, Signs, Subhead, change

NOWHERE = Place("", 0)
USUAL = ("proved", "proved-small", "tested", "given", "unchecked")


def appendices(edition: Edition) -> list[Part]:
    words, parts = edition.words, []
    if any(page.errata for page in edition.pages):
        parts.append(Part("chapter", "part:errata", "", (Text(words["errata"]),), tuple(_errata(edition))))
    if edition.checked:
        blocks = tuple(_verification(edition))
        parts.append(Part("chapter", "part:verification", "", (Text(words["verification"]),), blocks))
    return parts


def legend(edition: Edition) -> Sequence[Block]:
    """Empty for an edition that was not checked, since that carries no marks."""
    if not edition.checked:
        return ()
    words = edition.words
    shown = [(verdict, (verdict, False)) for verdict in dict.fromkeys((*USUAL, *edition.counts))]
    rows: list[list[Inlines]] = [
        [(Signs((mark,)),), (Text(words[name]),), (Text(words[f"meaning.{name}"]),)]
        for name, mark in [*shown, ("conditional", ("proved", True))]
    ]
    return Subhead(words["legend"]), Grid([[], *rows], ("left",) * 3, (0.06, 0.26, 0.68), NOWHERE)


def _head(*names: str) -> list[Inlines]:
    return [(Text(name),) for name in names]


def _name(entry: book.Entry, target: Target) -> Inlines:
    return (Link(target, (Text(entry.label),) if entry.label else entry.name),)


def _errata(edition: Edition) -> Iterator[Block]:
    """One line for each, with a sign if the build refuted its printed form."""
    words, refuted = edition.words, Signs((("refuted", False),))
    if edition.checked:
        yield Paragraph((Text(words["errata_intro"]),), NOWHERE)
        key = f"\u2002{words['replay.refuted']}\u2003–\u2002{words['replay.unchecked']}"
        yield Line((refuted, *_faint(key)), NOWHERE)
    rows = [_head("", "", f"{words['printed']} → {words['corrected']}", words["origin"], "", words["page"])]
    for page in edition.pages:
        for number, erratum in enumerate(page.errata, 1):
            target = Target(page.entry.slug, erratum.id)
            rows.append(
                [
                    _name(page.entry, page.entry.target) if number == 1 else (),
                    _faint(str(number)),
                    change(erratum) if erratum.printed and erratum.corrected else erratum.why,
                    (Text(erratum.origin),),
                    (refuted,) if erratum.refuted else _faint("–" * edition.checked),
                    (PageNumber(target),),
                ]
            )
    origin = 0.14 if edition.language.startswith("ja") else 0.21
    shares = (0.16, 0.05, 0.66 - origin, origin, 0.04, 0.09)
    yield Grid(rows, ("left", "right", "left", "left", "center", "right"), shares, NOWHERE)


def _faint(text: str) -> Inlines:
    return (Run("faint", (Text(text),)),)


def _stacked(top: Inlines, bottom: Inlines) -> Inlines:
    return *top, LineBreak(), *bottom


def _verification(edition: Edition) -> Iterator[Block]:
    words, verdicts = edition.words, list(edition.counts)
    yield Paragraph((Text(words["verification_intro"]),), NOWHERE)
    yield from legend(edition)
    yield Subhead(words["steps"])
    rows = [[(), *[(Signs(((verdict, False),)),) for verdict in verdicts], *_head(words["total"], words["page"])]]
    for page in edition.pages:
        if page.steps:
            counts = _head(*(str(page.count(verdict) or "–") for verdict in verdicts), str(len(page.steps)))
            name = (*_name(page.entry, page.entry.target), Text("\u2003"), *page.entry.name * bool(page.entry.label))
            rows.append([name, *counts, (PageNumber(page.entry.target),)])
    totals = (words["total"], *map(str, edition.counts.values()), str(sum(edition.counts.values())), "")
    rows.append([(book.Styled("strong", (Text(total),)),) for total in totals])
    yield Grid(
        rows,
        ("left", *["right"] * (len(verdicts) + 2)),
        (0.82 - 0.06 * len(verdicts), *[0.06] * len(verdicts), 0.09, 0.09),
        NOWHERE,
    )
    if left := list(_left_open(edition)):
        yield Subhead(words["unchecked_steps"])
        yield Grid(
            [_head("", words["why"], words["page"]), *left], ("left", "left", "right"), (0.3, 0.61, 0.09), NOWHERE
        )


def _left_open(edition: Edition) -> Iterator[list[Inlines]]:
    """One row for each reason on each page, with the source's lines that it covers."""
    for page in edition.pages:
        lines: dict[str, dict[str, None]] = {}
        for step in page.steps:
            if step.verdict not in CONFIRMED and step.verdict != "given":
                lines.setdefault(step.reason or edition.words[step.verdict], {})[str(step.line)] = None
        for reason, numbers in lines.items():
            where = _stacked(
                _name(page.entry, page.entry.target), _faint(edition.words["line"].format(", ".join(numbers)))
            )
            said = [(book.Code if at % 2 else Text)(piece) for at, piece in enumerate(reason.split("`"))]
            yield [where, said, (PageNumber(page.entry.target),)]
