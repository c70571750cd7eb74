"""A manual's drawings, each made once for every edition and output, and if possible while the manual is being read."""

import os
import pickle
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from tempfile import TemporaryFile
from threading import Lock
from typing import TYPE_CHECKING

from kenzan.parallel import cores
from kenzan.read import Document, Manual, load_document, tree
from kenzan.render.figures.drawing import Drawing
from kenzan.render.figures.script import FigureError
from kenzan.source import Diagnostic, load

if TYPE_CHECKING:
    from kenzan.notation.quotes import Quotes

_FENCE = re.compile(r"(?:```|~~~) *figure")
_COMPLETE = b"complete"


class Studio:
    def __init__(self, manual: Manual) -> None:
        self.manual = manual
        # By the file's name and text, and the fence's place in it.
        self.drawn: dict[tuple[str, str, int], Drawing | Diagnostic] = {}
        self.lock = Lock()
        # A pipe that closes when another process is done, and the file in which it leaves its drawings.
        self.awaited: tuple[int, int] | None = None

    @staticmethod
    def of(manual: Manual) -> "Studio":
        """It lasts as long as the manual, which is opened anew whenever a file has changed."""
        studio: Studio = vars(manual).setdefault("studio", Studio(manual))
        return studio

    @cached_property
    def quotes(self) -> "Quotes":
        from kenzan.check.planning import quotes_of

        return quotes_of(self.manual)

    def draw(self, fence: tree.Figure, document: Document) -> Drawing | Diagnostic:
        key = document.source.file, document.source.text, fence.span.start
        with self.lock:
            self._collect()
            if key not in self.drawn:
                self.drawn[key] = self._plot(fence, document)
            return self.drawn[key]

    def _plot(self, fence: tree.Figure, document: Document) -> Drawing | Diagnostic:
        from kenzan.render.figures.plot import plot

        try:
            return plot(fence, document, lambda: self.quotes)
        except FigureError as error:
            return document.source.diagnostic("warning", "figure", str(error), error.span, *error.hints)

    def _collect(self) -> None:
        """Neither read uses anything up, so forked workers can each collect the drawings too."""
        if self.awaited:
            (done, results), self.awaited = self.awaited, None
            os.read(done, 1)
            if (pickled := os.pread(results, os.fstat(results).st_size, 0)).endswith(_COMPLETE):
                self.drawn |= pickle.loads(pickled)


@contextmanager
def drawn_ahead(manual: Manual) -> Iterator[None]:
    """Meanwhile, another process loads NumPy and the formula reader, and draws. What it fails at is drawn on demand."""
    paths = [path for path in manual.sources if cores() > 1 and _FENCE.search(load(path).text)]
    if not paths:
        yield
        return
    studio, (done, working) = Studio.of(manual), os.pipe()
    with TemporaryFile(buffering=0) as results:
        if not (child := os.fork()):
            try:
                for document in (load_document(path, manual) for path in paths):
                    for fence in tree.walk(document.blocks):
                        if isinstance(fence, tree.Figure):
                            studio.draw(fence, document)
                results.write(pickle.dumps(studio.drawn) + _COMPLETE)
            finally:
                os._exit(0)
        os.close(working)
        studio.awaited = done, results.fileno()
        try:
            yield
        finally:
            studio.awaited = None
            os.close(done)
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
