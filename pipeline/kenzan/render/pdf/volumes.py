"""A long book on the embedded engine. Typst keeps about 1.6 MB for each page, so it is given a volume at a time."""

import json
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.constants import PageLabelStyle
from pypdf.generic import ArrayObject, FloatObject, NameObject, NullObject

# The template puts these lines before the title page and before each chapter or section.
FRONT, PART = "// Front matter", "// Part"
# The start of the address that stands for a link within the book, until the volumes are bound.
SCHEME = "kenzan:"
# Asked of each volume: the name of each anchor, and its place.
ANCHORS = """query(selector(heading).or(metadata.where(value: 0))).map(it => (
  str(it.label), counter(page).at(it.location()).first(), it.location().position().y.pt(), it.at("level", default: 0),
))"""


class Anchor(NamedTuple):
    """`page` is the printed number, and `down` is in points from its top. `level` is 0 unless it is a bookmark."""

    page: int
    down: float
    level: int


def print_in_volumes(source: str, size: int, compile_volume: Callable[[str, str, str], tuple[bytes, str]]) -> bytes:
    """`compile_volume` takes a source, the pages known so far and a question, and gives a PDF and the answer."""
    lines = source.split("\n")
    front, *body = _spans(lines, size)
    anchors: dict[str, Anchor] = {}
    volumes: list[PdfReader] = []
    for span in (*body, front):  # The contents come last, when every page is known.
        first_page = 1 + sum(len(volume.pages) for volume in volumes)
        pages = json.dumps({name: anchor.page for name, anchor in anchors.items()})
        pdf, found = compile_volume(
            _volume(lines, front.start, span, 1 if span is front else first_page), pages, ANCHORS
        )
        anchors |= {name: Anchor(*place) for name, *place in json.loads(found)}
        volumes.append(PdfReader(BytesIO(pdf)))
    return _bound(volumes[-1], volumes[:-1], anchors)


def _spans(lines: Sequence[str], size: int) -> list[range]:
    """The lines of the front matter, and of each run of parts that has about `size` characters."""
    starts, filled = [lines.index(FRONT)], size
    for at, line in enumerate(lines):
        if line == PART and filled >= size:
            starts.append(at)
            filled = 0
        filled += len(line)
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]


def _volume(lines: Sequence[str], preamble: int, span: range, first_page: int) -> str:
    """What is left out leaves its page settings, and blank lines, so that a fault's line is that of the whole book."""
    skipped = (line if line.startswith("#set page(") else "" for line in lines[preamble : span.start])
    own = (f"#counter(page).update({first_page})", *lines[span.start + 1 : span.stop])
    return "\n".join((*lines[:preamble], *skipped, *own))


def _bound(front: PdfReader, body: Sequence[PdfReader], anchors: dict[str, Anchor]) -> bytes:
    book, before = PdfWriter(clone_from=front), len(front.pages)
    for volume in body:
        for page in volume.pages:
            book.add_page(page)
    pages = list(book.pages)

    def destination(anchor: Anchor) -> ArrayObject:
        page = pages[before + anchor.page - 1]
        top = FloatObject(page.mediabox.height - anchor.down + 30)
        return ArrayObject((page.indirect_reference, NameObject("/XYZ"), NullObject(), top, NullObject()))

    for link in (annotation.get_object() for page in pages for annotation in page.annotations or ()):
        if (address := link["/A"]["/URI"] if "/A" in link else "").startswith(SCHEME):
            del link["/A"]
            link[NameObject("/Dest")] = destination(anchors[address.removeprefix(SCHEME)])
    titles = (title for volume in body for title in _titles(volume.outline))
    chapter = None
    for title, anchor in zip(titles, (anchor for anchor in anchors.values() if anchor.level), strict=True):
        parent = chapter if anchor.level > 1 else None
        bookmark = book.add_outline_item(title=title, page_number=before + anchor.page - 1, parent=parent)
        chapter = parent or bookmark
    book.set_page_label(before, len(pages) - 1, PageLabelStyle.DECIMAL)
    book.write(bound := BytesIO())
    return bound.getvalue()


def _titles(outline: Sequence[Any]) -> Iterator[str]:
    for item in outline:
        yield from _titles(item) if isinstance(item, list) else (item.title,)
