"""The static site: a page for each source and language, with its mathematics typeset as MathML."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from html import escape
from pathlib import Path
from typing import NamedTuple, TypeVar

from jinja2 import Environment

from kenzan.read.manual import in_language
from kenzan.render import book
from kenzan.render.book import Chapter, Entry, Page, Target
from kenzan.render.edition import Edition
from kenzan.render.environment import TEMPLATES, template_file
from kenzan.render.outline import plain
from kenzan.render.site.html import HtmlWriter, symbol
from kenzan.render.words import language_name
from kenzan.render.writer import Written, relative

# The side bar lists this many neighbours on each side, so that a page's size does not grow with the book's.
NEIGHBOURS = 25
PREVIEW_BLOCKS = 6
Item = TypeVar("Item")


class Site:
    """One edition's pages. With several `languages`, each has a folder of its own beside `assets/`."""

    def __init__(self, edition: Edition, environment: Environment, languages: Sequence[str], pdf: str = "") -> None:
        environment.globals["symbol"] = symbol
        self.edition = edition
        self.environment = environment
        self.languages = languages
        self.pdf = pdf
        self.folder = edition.folder
        self.order = [entry for entry in edition.entries if entry.kind != "preface"]
        self.position = {entry.slug: at for at, entry in enumerate(self.order)}
        self.chapter_of = {
            entry.slug: (number, at)
            for number, chapter in enumerate(edition.chapters)
            for at, entry in enumerate(chapter.entries)
        }
        self.links: dict[tuple[str, str], str] = {}
        self.previews: dict[Target, str] = {}

    def write(self, slug: str) -> Written:
        """The page at one of the edition's `slugs`."""
        out = HtmlWriter(self.edition, self.environment, slug)
        page = self.edition.page(slug) if slug in self.edition.outlines else None
        at = self.position.get(slug)
        text = out.part(
            f"site/{slug if at is None else 'page'}.html",
            site=self,
            page=page,
            slug=slug,
            top="../" * (self.folder + slug).count("/"),
            address=lambda path: relative(slug, path),
            previous=self.order[at - 1] if at else None,
            next=self.order[at + 1] if at is not None and at + 1 < len(self.order) else None,
        )
        files = {self.folder + name: content for name, content in {**out.files, f"{slug}.html": text}.items()}
        return Written(files, [*(page.diagnostics if page else ()), *out.diagnostics])

    def side_bar(self, slug: str) -> Iterator[tuple[Chapter, Sequence[Entry]]]:
        """The chapters near this page, and the entries to show under each."""
        current, at = self.chapter_of.get(slug, (-1, 0))
        for chapter in _around(self.edition.chapters, max(current, 0)):
            is_open = (current >= 0 and chapter is self.edition.chapters[current]) or len(self.order) <= 2 * NEIGHBOURS
            yield chapter, _around(chapter.entries, at) if is_open or not chapter.title else ()

    def contents(self, entries: Sequence[Entry], slug: str) -> str:
        """The items of a list of contents on the page at `slug`."""
        folder, lines = slug.rpartition("/")[0], []
        for entry in entries:
            if (folder, entry.slug) not in self.links:
                self.links[folder, entry.slug] = self._link(entry, slug)
            current = ' aria-current="page"' if entry.slug == slug else ""
            lines.append(f"<li><a{current} {self.links[folder, entry.slug]}</a></li>")
        return "\n".join(lines)

    def _link(self, entry: Entry, slug: str) -> str:
        name = HtmlWriter(self.edition, self.environment, entry.slug).inlines(entry.name or entry.title)
        number = f'<span class="entry-number">{escape(entry.number)}</span> ' if entry.number and entry.name else ""
        return f'href="{relative(slug, entry.slug)}.html">{number}<span>{name}</span>'

    def preview(self, target: Target) -> str:
        """What a reference to another page shows on hover: the display, or the opening of the page."""
        if target not in self.previews:
            out = HtmlWriter(self.edition, self.environment, target.slug)
            out.preview = True
            page = self.edition.page(target.slug)
            displays = (node for node in book.walk(page.statement + page.body) if isinstance(node, book.Display))
            shown: book.Blocks = tuple(node for node in displays if any(row.id == target.id for row in node.rows))
            opening = (page.statement or page.body[:2]) if target.id == page.entry.id else ()
            shown = shown or tuple(node for node in opening if _is_text(node))[:PREVIEW_BLOCKS]
            self.previews[target] = f'<p class="source">{out.inlines(page.entry.title)}</p>{out.blocks(shown)}'
        return self.previews[target]

    @cached_property
    def other_languages(self) -> list[tuple[str, str]]:
        return [(code, language_name(code)) for code in self.languages if code != self.edition.language]

    def search_entry(self, slug: str) -> "SearchEntry | None":
        return _search_entry(self.edition.page(slug)) if slug in self.edition.outlines else None

    def search_index(self, entries: Sequence["SearchEntry | None"]) -> dict[str, Path | str]:
        """A script, where JSON would do, because a page opened from disk may not fetch."""
        listed = json.dumps(list(filter(None, entries)), ensure_ascii=False, separators=(",", ":"))
        return {f"{self.folder}search-index.js": f"window.kenzanIndex = {listed};\n"}

    def shared_files(self) -> dict[str, Path | str]:
        """The assets, a manual's own among them, and the page that offers the languages."""
        manual = self.edition.manual
        folders = [root / "site" for root in (TEMPLATES, manual.templates) if root]
        names = {path.relative_to(folder).as_posix() for folder in folders for path in folder.glob("assets/**/*")}
        files: dict[str, Path | str] = {
            name: path for name in sorted(names) if (path := template_file(manual, f"site/{name}"))
        }
        if self.folder:
            titles = {code: in_language(manual.title, code) or self.edition.title for code in self.languages}
            choices = [(code, language_name(code), title) for code, title in titles.items()]
            files["index.html"] = HtmlWriter(self.edition, self.environment, "").part(
                "site/languages.html", choices=choices
            )
        return files


class SearchEntry(NamedTuple):
    address: str
    title: str
    text: str
    equations: list[tuple[str, str]]


def _search_entry(page: Page) -> SearchEntry:
    nodes = list(book.walk((*page.statement, *page.body, *page.minor)))
    prose = (node.children for node in nodes if isinstance(node, book.Paragraph | book.Heading))
    others = [node.why for node in nodes if isinstance(node, book.Correction)]
    others += [cell for node in nodes if isinstance(node, book.Table) for row in node.rows for cell in row]
    rows = (row for node in nodes if isinstance(node, book.Display) for row in node.rows if row.number)
    text = " ".join(map(plain, [*prose, *others]))
    return SearchEntry(
        relative("", f"{page.entry.slug}.html"), plain(page.entry.title), text, [(row.number, row.id) for row in rows]
    )


def _around(items: Sequence[Item], at: int) -> Sequence[Item]:
    start = max(0, min(at - NEIGHBOURS, len(items) - 2 * NEIGHBOURS))
    return items[start : start + 2 * NEIGHBOURS]


def _is_text(block: book.Block) -> bool:
    return not any(
        isinstance(node, book.Image | book.Figure | book.Notation | book.Correction) for node in book.walk((block,))
    )
