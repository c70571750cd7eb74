"""Manuals on disk, printed by each engine, and what a reader finds in their PDFs."""

import html
import re
import shutil
import subprocess
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from kenzan.read import find_manual
from kenzan.render.build import check
from kenzan.render.edition import Edition, languages_of, load_documents
from kenzan.render.environment import make_environment
from kenzan.render.pdf import typeset, uplatex

_WORD = re.compile(r'<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</word>')


class Word(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str


class Printed:
    def __init__(self, result):
        self.result = result
        self.tex, self.pdf = result.tex, result.pdf
        self.faults = sorted((fault.file.rpartition("/")[2], fault.line, fault.code) for fault in result.diagnostics)

    def poppler(self, program, *arguments):
        if not shutil.which(program):
            pytest.skip("poppler is not installed")
        return subprocess.run([program, *arguments], input=self.pdf, capture_output=True, check=True).stdout.decode()

    @cached_property
    def pages(self):
        """The text of each page, with no white space."""
        return ["".join(page.split()) for page in self.poppler("pdftotext", "-layout", "-", "-").split("\f")[:-1]]

    @cached_property
    def text(self):
        return "".join(self.pages)

    @cached_property
    def words(self):
        """For each page."""
        pages = self.poppler("pdftotext", "-bbox", "-", "-").split("<page ")[1:]
        return [[Word(*map(float, box), html.unescape(text)) for *box, text in _WORD.findall(page)] for page in pages]

    @cached_property
    def reader(self):
        return PdfReader(BytesIO(self.pdf))

    def page_with(self, text):
        """The last one, since the contents come first."""
        return max(at for at, page in enumerate(self.pages) if text in page)

    def bookmarks(self, outline=None):
        return [
            self.bookmarks(item) if isinstance(item, list) else ("".join(item.title.split()), self._page_of(item.page))
            for item in outline or self.reader.outline
        ]

    def links(self, page):
        """The text under each link, and the page or address that it leads to."""
        height, found = float(self.reader.pages[page].mediabox.height), []
        for link in (annotation.get_object() for annotation in self.reader.pages[page].annotations or ()):
            xs, ys = sorted(link["/Rect"][::2]), sorted(height - y for y in link["/Rect"][1::2])
            covered = [
                word.text
                for word in self.words[page]
                if xs[0] < (word.left + word.right) / 2 < xs[1] and ys[0] < (word.top + word.bottom) / 2 < ys[1]
            ]
            action = link["/A"] if "/A" in link else {"/D": link["/Dest"]}
            found.append(("".join(covered), action.get("/URI") or self._page_of(action["/D"])))
        return found

    def _page_of(self, target):
        if isinstance(target, str):
            target = self.reader.named_destinations[target].page
        return self.reader.get_page_number((target[0] if isinstance(target, list) else target).get_object())


@pytest.fixture(scope="session")
def needs_tex():
    if lacking := uplatex.lacking():
        pytest.skip(lacking)


@pytest.fixture(scope="session", params=["latex", "embedded"])
def engine(request):
    if request.param == "latex":
        request.getfixturevalue("needs_tex")
    return request.param


@pytest.fixture(scope="session")
def print_manual(tmp_path_factory):
    def print_manual(files, engine="auto", language=None, checked=False, pdf=True):
        root = tmp_path_factory.mktemp("本 book")
        for name, content in ({"1.1.md": files} if isinstance(files, str) else files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        manual = find_manual(root)
        documents = load_documents(manual)
        reports = check(documents, manual) if checked else None
        edition = Edition.of(manual, language or languages_of(manual, documents)[0], documents, reports)
        return Printed(typeset(edition, make_environment(manual), engine, pdf))

    return print_manual
