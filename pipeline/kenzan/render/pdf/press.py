"""From an edition to its PDF. What an engine cannot print is reported at its source, shown plainly, and tried again."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from jinja2 import Environment

from kenzan.render.book import CONDITIONAL, SYMBOLS
from kenzan.render.edition import Edition
from kenzan.render.figures.drawing import COLOURS, TINT
from kenzan.render.outline import plain
from kenzan.render.pdf import appendices, fonts, parts, prose, uplatex
from kenzan.render.pdf.paper import PAPERS
from kenzan.render.pdf.run import Run
from kenzan.render.pdf.writer import Piece, Setbacks, Writer
from kenzan.source import Diagnostic, InputError

Engine = Literal["auto", "latex", "embedded"]
Compile = Callable[[str, Path], Run]

# How many formulas are tried at a time, when one of them is at fault.
BATCH = 500
# A line may stand this many points into the margin before we call it a fault.
OVERHANG = 12


@dataclass(frozen=True)
class Typeset:
    """`files` are the pictures that the `.tex` expects beside it, by name."""

    tex: str
    pdf: bytes | None = None
    engine: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    files: dict[str, Path] = field(default_factory=dict)


class Draft(NamedTuple):
    """An engine's source, the piece that each of its lines belongs to, and the writer with its remarks."""

    source: str
    lines: list[Piece]
    writer: Writer

    def piece_at(self, line: int) -> Piece:
        return self.lines[min(line, len(self.lines) - 1)]


def typeset(edition: Edition, environment: Environment, engine: Engine = "auto", pdf: bool = True) -> Typeset:
    """Nothing is written outside a temporary folder. Raises `InputError` if no PDF can be made at all."""
    if not pdf:
        draft = _latex(edition, environment).draft()
        return Typeset(draft.source, diagnostics=tuple(draft.writer.diagnostics), files=draft.writer.files)
    if engine == "embedded":
        return _by_typst(edition, environment, "Typst")
    if lacking := uplatex.lacking():
        if engine == "latex":
            hint = "install upLaTeX (Debian: texlive-lang-japanese and texlive-latex-base), or use --engine embedded"
            raise InputError(Diagnostic("error", "engine", lacking, str(edition.manual.root), hints=(hint,)))
        return _by_typst(edition, environment, f"Typst, since {lacking}")
    if engine == "auto" and (unsuited := fonts.beyond_tex(edition)):
        return _by_typst(edition, environment, f"Typst, since {unsuited}")
    press = _latex(edition, environment)
    driver = press.environment.get_template("latex/one-pass.tex").render()
    draft, made, remarks = press.print(partial(uplatex.compile_book, driver=driver), press.draft())
    return Typeset(draft.source, made, "upLaTeX", remarks, draft.writer.files)


def _latex(edition: Edition, environment: Environment) -> "_Press":
    from kenzan.render.pdf.latex import LatexWriter

    return _Press(edition, environment, LatexWriter, "latex/book.tex")


def _by_typst(edition: Edition, environment: Environment, name: str) -> Typeset:
    """The `.tex` is written while Typst works, which it does outside the interpreter's lock."""
    from concurrent.futures import ThreadPoolExecutor

    from kenzan.render.pdf import embedded
    from kenzan.render.pdf.typst import TypstWriter

    press = _Press(edition, environment, TypstWriter, "typst/book.typ")
    with ThreadPoolExecutor(1) as beside:
        printing = beside.submit(press.print, embedded.compile_book, press.draft())
        tex = typeset(edition, environment, pdf=False)
        _, made, remarks = printing.result()
    return replace(tex, pdf=made, engine=name, diagnostics=tuple(dict.fromkeys((*remarks, *tex.diagnostics))))


class _Press:
    def __init__(self, edition: Edition, environment: Environment, writer: type[Writer], template: str) -> None:
        self.edition = edition
        # Braces, `%` and `#` all belong to the engines.
        self.environment = environment.overlay("<%", "%>", "<@", "@>", "<#", "#>")
        self.writer = writer
        self.template = template
        self.setbacks = Setbacks()

    def draft(self, trial: Sequence[parts.Block] | None = None) -> Draft:
        """The book, or with `trial` a book of those blocks alone."""
        edition, writer = self.edition, self.writer(self.edition, self.setbacks)
        whole, legend = trial is None, appendices.legend(edition)
        traced = self.environment.get_template(self.template).render(
            edition=edition,
            words=edition.words,
            japanese=edition.language.startswith("ja"),
            chinese=fonts.is_chinese(edition),
            paper=PAPERS[edition.paper],
            body=parts.body(edition, legend) if whole else [parts.Part("section", "trial", "", (), trial or ())],
            appendices=appendices.appendices(edition) if whole else [],
            legend=() if any(entry.kind == "preface" for entry in edition.entries) else legend,
            symbols=SYMBOLS,
            conditional=CONDITIONAL,
            colours=COLOURS,
            tint=TINT,
            plain=plain,
            write=writer,
        )
        return Draft(*writer.finish(traced), writer)

    def print(self, compile_book: Compile, first: Draft) -> tuple[Draft, bytes, tuple[Diagnostic, ...]]:
        def attempt(trial: Sequence[parts.Block] | None, draft: Draft | None = None) -> tuple[Draft, Run]:
            """Tried again for as long as it brings missing glyphs to light."""
            draft = draft or self.draft(trial)
            with TemporaryDirectory(prefix="kenzan-") as scratch:
                for name, path in draft.writer.files.items():
                    shutil.copyfile(path, Path(scratch, name))
                run = compile_book(draft.source, Path(scratch))
            if run.missing <= self.setbacks.characters:
                return draft, run
            self.setbacks.characters |= run.missing
            return attempt(trial)

        draft, run = attempt(None, first)
        if not run.pdf and attempt([])[1].pdf:
            self._weed(list(draft.writer.suspects.items()), attempt)
            draft, run = attempt(None)
        if not run.pdf:
            file, line = draft.piece_at(run.line).place
            hints = () if file or not run.line else ("at: " + draft.source.split("\n")[run.line - 1].strip()[:200],)
            raise InputError(
                Diagnostic(
                    "error", "pdf", f"the PDF cannot be made: {run.error}", file or self.template, line, hints=hints
                )
            )
        remarks = (*draft.writer.diagnostics, *self._missing_glyphs(), *_overhangs(draft, run))
        return draft, run.pdf, tuple(dict.fromkeys(remarks))

    def _weed(
        self, suspects: list[tuple[Piece, parts.Block]], attempt: Callable[[Sequence[parts.Block]], tuple[Draft, Run]]
    ) -> None:
        """Find the pieces that fail by themselves. Where the engine names no line, halve the batch."""
        batches = [suspects[at : at + BATCH] for at in range(0, len(suspects), BATCH)]
        while batches:
            batch = batches.pop()
            pieces = [piece for piece, _ in batch]
            draft, run = attempt([block for _, block in batch])
            if run.pdf:
                continue
            culprit = pieces[0] if len(pieces) == 1 else draft.piece_at(run.line)
            if culprit in pieces and culprit not in self.setbacks.pieces:
                self.setbacks.pieces[culprit] = run.error
                batches.append([suspect for suspect in batch if suspect[0] != culprit])
            elif len(batch) > 1:
                batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]

    def _missing_glyphs(self) -> Iterator[Diagnostic]:
        """Once for each character in each file, at its first place there."""
        sources = [outline.document.source for outline in self.edition.outlines.values()]
        for character in sorted(self.setbacks.characters):
            code = prose.code_point(character)
            message = f"no font has `{character}`; it is printed as [{code}]"
            found = [(source, at) for source in sources if (at := source.text.find(character)) >= 0]
            yield from (
                Diagnostic("warning", "glyph", message, source.file, *source.position(at), 1) for source, at in found
            )
            if not found:
                yield Diagnostic("warning", "glyph", message, str(self.edition.manual.root))


def _overhangs(draft: Draft, run: Run) -> Iterator[Diagnostic]:
    for line, points in run.overfull:
        if points > OVERHANG and (place := draft.piece_at(line).place).file:
            yield place.warning("overhang", f"a line stands {points:.0f} pt into the margin")
