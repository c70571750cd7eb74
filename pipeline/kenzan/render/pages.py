"""One document and its verdicts to one page of the book."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from kenzan.check.report import Report, Step
from kenzan.read import tree
from kenzan.read.document import read_phrase
from kenzan.read.manual import in_language
from kenzan.read.passages import Erratum, Formula, Given
from kenzan.render import book, excerpts
from kenzan.render.book import Block, Blocks, Inline, Inlines, Mark, Place, Target, Text
from kenzan.render.notation import USE, phrase
from kenzan.render.outline import Outline
from kenzan.render.references import Index, References
from kenzan.render.tex import without_comments
from kenzan.source import Span

_IS_TEX = re.compile(r"[\\^_={}]|^[^\s\u3000-\u9fff]{1,2}$")


class PageMaker:
    """`other` gives the maker of another page, whose equations this one may quote."""

    def __init__(
        self,
        outline: Outline,
        report: Report | None,
        index: Index,
        words: Mapping[str, str],
        other: "Callable[[Outline], PageMaker]",
    ) -> None:
        self.outline = outline
        self.report = report
        self.words = words
        self.macros = outline.document.macros
        self.other = other
        self.diagnostics = list(outline.diagnostics)
        self.references = References(index, outline, self.diagnostics)
        own = (step for step in (report.steps if report else ()) if step.file == outline.document.source.file)
        self.steps = sorted(own, key=lambda step: step.relation_span)
        # Cosmetic errata are printed last, and so numbered last.
        errata = sorted(outline.errata, key=lambda erratum: erratum.kind == "cosmetic")
        self.numbers = {erratum.span: number for number, erratum in enumerate(errata, 1)}
        self.errata: list[book.Correction] = []
        self.minor: list[book.Correction] = []
        self.serial = self.figures = 0
        levels = [heading.level for heading in outline.headings if heading is not outline.title_heading]
        self.heading_shift = 2 - min(levels, default=2)

    def page(self) -> book.Page:
        blocks, statement = self._blocks(self.outline.document.blocks), Blocks()
        if self.outline.entry.kind == "exercise" and book.Rule() in blocks:
            at = blocks.index(book.Rule())
            statement, blocks = blocks[:at], blocks[at + 1 :]
        found = (tuple(self.minor), (*self.errata, *self.minor), tuple(self.steps), tuple(self.diagnostics))
        return book.Page(self.outline.entry, self.outline.place(0), statement, blocks, *found)

    def _blocks(self, nodes: tuple[tree.Block, ...]) -> Blocks:
        return tuple(block for node in nodes if self.outline.shows(node) for block in self._block(node))

    def _block(self, node: tree.Block) -> Iterator[Block]:
        match node:
            case tree.Paragraph():
                place = self.outline.place(node.span.start)
                yield book.Paragraph(self._inlines(node.children, place), place, node.continued)
            case Formula():
                yield self.display(node)
            case tree.Heading() if node is not self.outline.title_heading:
                place, level = self.outline.place(node.span.start), min(6, node.level + self.heading_shift)
                yield book.Heading(
                    level, self._inlines(node.children, place, False), self.outline.headings[node], place
                )
            case tree.Container():
                yield from self._container(node)
            case tree.Listing():
                if items := tuple(made for item in node.children for made in self._container(item)):
                    yield book.Listing(items, node.start)
            case tree.Table():
                place = self.outline.place(node.span.start)
                rows = tuple(tuple(self._inlines(cell, place) for cell in row) for row in node.rows)
                yield book.Table(rows, node.alignments, place)
            case Given():
                yield from self._given(node)
            case Erratum():
                correction = self._correction(node)
                if node.kind == "cosmetic":
                    self.minor.append(correction)
                else:
                    self.errata.append(correction)
                    yield correction
            case tree.Figure():
                yield self._figure(node)
            case tree.CodeBlock() | tree.Rule():
                yield node

    def _figure(self, fence: tree.Figure) -> book.Figure:
        from kenzan.render.figures import captions

        self.figures += 1
        place = self.outline.place(fence.span.start)
        label = self.words["figure"].format(f"{self.outline.entry.number}-{self.figures}".removeprefix("-"))
        caption = self._sentence(in_language(captions(fence.text), self.outline.language), place)
        return book.Figure(fence, self.outline.document, self._new_id("figure"), label, caption, place)

    def _new_id(self, kind: str) -> str:
        self.serial += 1
        return f"{self.outline.id}--{kind}-{self.serial}"

    def _container(self, node: tree.Container) -> Iterator[book.Container]:
        """Nothing, if all that it held belongs to another language."""
        children = self._blocks(node.children)
        if children or not node.children:
            yield book.Container(
                node.kind, children, self._inlines(node.title, self.outline.place(0), False), node.folded
            )

    def _inlines(self, nodes: tuple[tree.Inline, ...], place: Place, linking: bool = True) -> Inlines:
        done: list[Inline] = []
        for node in nodes:
            match node:
                case tree.Text() if linking:
                    done += self.references.text(node.text, place)
                case Formula():
                    done += self._formula(
                        node, self.outline.place(node.span.start) if node.span.end else place, linking
                    )
                case tree.Styled():
                    done.append(book.Styled(node.style, self._inlines(node.children, place, linking)))
                case tree.Link():
                    done += self.references.link(node.target, self._inlines(node.children, place, False), place)
                case tree.Image():
                    done.append(self.references.image(node.target, node.alt, place))
                case _:
                    done.append(node)
        return tuple(done)

    def _formula(self, formula: Formula, place: Place, linking: bool) -> Inlines:
        tex = self.outline.tex(formula.text, place, self.diagnostics)
        if linking and (reference := self.references.whole_formula(tex, place)):
            return reference
        return (book.Math(self.references.in_maths(tex, place, []), place, self._marks(formula.span)),)

    def _marks(self, span: Span) -> tuple[Mark, ...]:
        first, last = (bisect_left(self.steps, end, key=lambda step: step.relation_span.start) for end in span)
        return tuple(map(Mark, self.steps[first:last]))

    def display(self, formula: Formula) -> book.Display:
        draft = self.outline.drafts[formula]
        starts = [row.start for row in draft.rows]
        marks: list[list[Mark]] = [[] for _ in starts]
        notes = []
        for mark in self._marks(formula.span):
            marks[max(0, bisect_right(starts, mark.step.relation_span.start) - 1)].append(mark)
            if mark.step.marked:
                notes.append(self.words["unchecked"].capitalize() + self.words["colon"] + mark.step.reason)
        rows = []
        for row, row_marks in zip(draft.rows, marks, strict=True):
            place, cites = self.outline.place(row.start), list[tuple[str, Target]]()
            cells = tuple(self.references.in_maths(cell, place, cites) for cell in row.cells)
            number = ", ".join(printed for _, printed in row.tags)
            rows.append(book.Row(cells, place, self.outline.row_ids[row.start], number, tuple(row_marks), tuple(cites)))
        sentences = tuple(self._sentence(note, rows[0].place) for note in dict.fromkeys(notes))
        return book.Display(tuple(rows), draft.columns, self.outline.place(formula.span.start), notes=sentences)

    def _sentence(self, text: str, place: Place) -> Inlines:
        return self._inlines(read_phrase(text), place)

    def _given(self, given: Given) -> Iterator[Block]:
        """The notation, and then the equations that the block quotes."""
        items, quoted = [], list[book.Display]()
        for line in re.finditer(r"\S(?:.*\S)?", without_comments(given.text)):
            place = self.outline.place(given.span.start + line.start())
            if use := USE.fullmatch(line[0]):
                quoted += self._quoted(re.findall(r"\(\s*([^()]+?)\s*\)", use["numbers"]), place)
            items.append(phrase(line[0], self.words, partial(excerpts.fragment, macros=self.macros, place=place)))
        if any(items):
            yield book.Notation(tuple(filter(None, items)), self.outline.place(given.span.start))
        yield from quoted

    def _quoted(self, numbers: list[str], place: Place) -> Iterator[book.Display]:
        sources = {number: self.references.quoted(number) for number in numbers}
        for number in (number for number, source in sources.items() if not source):
            self.references.dead(f"no quoted equation is numbered ({number})", place)
        for holder, formula in dict.fromkeys(filter(None, sources.values())):
            if holder is not self.outline:
                display = self.other(holder).display(formula)
                rows = tuple(replace(row, id=self._new_id("quoted")) for row in display.rows)
                for row, drafted in zip(rows, holder.drafts[formula].rows, strict=True):
                    for tag, _ in drafted.tags:
                        self.references.own.setdefault(tag, Target(self.outline.slug, row.id))
                yield replace(display, rows=rows, quoted=True)

    def _correction(self, erratum: Erratum) -> book.Correction:
        place, number = self.outline.place(erratum.span.start), self.numbers[erratum.span]
        lines = range(place.line, self.outline.place(erratum.span.end).line + 1)
        replay = next((found for found in self.report.errata if found.line in lines), None) if self.report else None
        refuted = bool(replay and replay.refuted)
        failing = replay.step if replay and refuted else None
        return book.Correction(
            id=f"{self.outline.id}--erratum-{number}",
            label=self.words["erratum"].format(number),
            origin=self.words[f"origin.{erratum.origin}"],
            kind=self.words[f"kind.{erratum.kind}"],
            printed=self._quotation(erratum.printed, erratum, place),
            corrected=self._quotation(erratum.corrected, erratum, place),
            why=self._sentence(in_language(erratum.why, self.outline.language), place),
            status=self.words["replay.refuted" if refuted else "replay.unchecked"] if self.report else "",
            refuted=refuted,
            counterexample=self._counterexample(failing, place) if failing else (),
            place=place,
            failing=failing,
        )

    def _quotation(self, text: str, erratum: Erratum, place: Place) -> Inlines:
        """The printed or corrected form: TeX, or in an erratum of wording a phrase. Its numbers are no references."""
        if text and "$" not in text and (erratum.kind == "value" or _IS_TEX.search(text)):
            return (excerpts.fragment(text, self.macros, place),)
        return self._inlines(read_phrase(text), place, linking=False)

    def _counterexample(self, step: Step, place: Place) -> Inlines:
        if (found := step.counterexample) and (found.left or found.values):
            return excerpts.instance(found, self.words, self.macros, place)
        if self.outline.language.startswith("ja") and not found:  # The checker's own sentences are English.
            return (Text(self.words["mismatch"]),)
        return excerpts.remark(step.reason, self.macros, place)
