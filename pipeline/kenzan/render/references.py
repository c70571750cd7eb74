"""Where "(5.138)", "exercise 5.29", `\\eqref` and links between files lead."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from kenzan.read.manual import Manual
from kenzan.read.passages import Formula
from kenzan.render.book import Image, Inline, Inlines, Link, Place, Target, Text
from kenzan.render.outline import EXERCISE, NUMBER, Outline
from kenzan.render.tex import TEXT_COMMANDS, group_at, rewrite
from kenzan.source import Diagnostic

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_EQUATION = r"[(（](?P<equation>(?:[A-Z]\.)?[0-9]+(?:\.[0-9]+)*[a-z]?)[)）]"
_DOTTED = r"[0-9]+(?:\.[0-9]+)+"
_MENTION = re.compile(
    rf"(?<![A-Za-z0-9]){_EQUATION}|{EXERCISE}(?P<exercise>{NUMBER})(?![0-9-])"
    rf"(?P<more>(?:\s*(?:,|and|, and|to|or|–|、|，|と|から|〜|～)\s*{_DOTTED})*)"
)
_IN_MATHS = re.compile(rf"(?P<text>{TEXT_COMMANDS})|(?:^|(?<=[\s{{,;])|(?<=\\because)|(?<=quad)){_EQUATION}")
_REF = r"\\(?:eq)?ref(?![A-Za-z])"
_WHOLE = re.compile(rf"\s*(?:{_EQUATION}|(?P<command>{_REF})\s*\{{(?P<label>[^{{}}]*)\}})\s*")


class Index:
    """Every number, label and file of one edition."""

    def __init__(self, outlines: Sequence[Outline], manual: Manual) -> None:
        self.manual = manual
        self.files = {outline.relative: outline for outline in outlines}
        self.stems: dict[str, Outline | None] = {}
        self.tags: dict[str, Outline] = {}
        self.labels: dict[str, list[Outline]] = {}
        self.exercises = {outline.entry.number: outline.entry.target for outline in reversed(outlines)}
        self.quoted = next((outline for outline in outlines if outline.entry.kind == "equations"), None)
        for outline in [*filter(None, [self.quoted]), *(other for other in outlines if other is not self.quoted)]:
            stem = posixpath.basename(outline.slug)
            self.stems[stem] = None if stem in self.stems else outline
            for tag in outline.tags:
                if "." in tag or outline is self.quoted:  # Every page may have its own (1).
                    self.tags.setdefault(tag, outline)
            for label in outline.labels:
                self.labels.setdefault(label, []).append(outline)


class References:
    """The references of one page. A number on the page itself wins over the same one elsewhere."""

    def __init__(self, index: Index, outline: Outline, diagnostics: list[Diagnostic]) -> None:
        self.index = index
        self.outline = outline
        self.diagnostics = diagnostics
        self.own = {tag: target for tag, (_, target) in outline.tags.items()}

    def dead(self, what: str, place: Place, needle: str = "") -> None:
        """`needle` picks the line within a paragraph."""
        source = self.outline.document.source
        start = source.line_starts[place.line - 1]
        found = source.text.find(needle, start, start + 5000)
        self.diagnostics.append((self.outline.place(found) if found >= 0 else place).warning("reference", what))

    def equation(self, number: str) -> Target | None:
        if number in self.own:
            return self.own[number]
        return self.index.tags[number].tags[number][1] if number in self.index.tags else None

    def quoted(self, number: str) -> tuple[Outline, Formula] | None:
        holder = self.index.quoted
        return (holder, holder.tags[number][0]) if holder and number in holder.tags else None

    def text(self, text: str, place: Place) -> Iterator[Inline]:
        at = 0
        for found in _MENTION.finditer(text):
            for start, end, target in self._mentions(found, place):
                if target:
                    yield from [Text(text[at:start])] if start > at else ()
                    yield Link(target, (Text(text[start:end]),))
                    at = end
        yield from [Text(text[at:])] if at < len(text) else ()

    def _mentions(self, found: re.Match[str], place: Place) -> Iterator[tuple[int, int, Target | None]]:
        if number := found["equation"]:
            target = self.equation(number)
            if not target and "." in number and not number.startswith("0"):
                self.dead(f"no equation is numbered ({number})", place, found[0])
            yield *found.span(), target
            return
        spans = [(found.start(), found.end("exercise"), found["exercise"])]
        spans += [(*more.span(), more[0]) for more in re.compile(_DOTTED).finditer(found.string, *found.span("more"))]
        for start, end, number in spans:
            target = self.index.exercises.get(number)
            if not target and "." in number:
                self.dead(f"there is no exercise {number}", place, number)
            yield start, end, None if target == self.outline.entry.target else target

    def whole_formula(self, tex: str, place: Place) -> Inlines | None:
        """What to print for `$(5.138)$` or `$\\eqref{…}$`; None for any other formula."""
        found = _WHOLE.fullmatch(tex)
        if not found:
            return None
        if found["equation"]:
            return tuple(self.text(tex.strip(), place)) if "." in tex or tex.strip("() ") in self.own else None
        text, target = self._label(found["command"], found["label"], place)
        return (Link(target, (Text(text),)) if target else Text(text),)

    def _label(self, command: str, label: str, place: Place) -> tuple[str, Target | None]:
        label = label.strip()
        holders = [self.outline] if label in self.outline.labels else self.index.labels.get(label, [])
        number, target = holders[0].labels[label] if len(holders) == 1 else ("??", None)
        if not holders and (target := self.equation(label)):
            number = label
        if not target:
            self.dead(
                f"{'several other pages have' if holders else 'no equation has'} the label `{label}`", place, label
            )
        return f"({number})" if command == r"\eqref" else number, target

    def in_maths(self, tex: str, place: Place, cites: list[tuple[str, Target]]) -> str:
        """`tex` with each reference as text. Those that lead somewhere are added to `cites`."""

        def resolved(command: str, label: str) -> str:
            text, target = self._label(command, label, place)
            cites.extend([(text, target)] if target else ())
            return r"\text{" + re.sub(r"[\\{}$%#&_^~]", "", text) + "}"

        pieces, at = [], 0
        while "." in tex and (found := _IN_MATHS.search(tex, at)):
            end = group_at(tex, found.end())[1] if found["text"] else found.end()
            numbers = [cited for cited in re.finditer(_EQUATION, tex[found.start() : end]) if "." in cited[0]]
            live = [(cited[0], target) for cited in numbers if (target := self.equation(cited["equation"]))]
            cites += live
            pieces.append(
                tex[at : found.start()] + rf"\text{{{found[0]}}}" if live and not found["text"] else tex[at:end]
            )
            at = end
        tex = "".join(pieces) + tex[at:]
        return rewrite(tex, _REF, resolved) if "ref" in tex else tex

    def link(self, address: str, children: Inlines, place: Place) -> Inlines:
        if re.match(r"(?i)https?://|mailto:", address):
            return (Link(address, children),)
        path, _, fragment = unicodedata.normalize("NFC", unquote(address)).partition("#")
        page = self._page(path) if path else self.outline
        if not page:
            self.dead(f"the link to `{address}` leads to no page of this manual", place, address)
            return children
        anchor = page.labels[fragment][1].id if fragment in page.labels else page.fragments.get(fragment.lower())
        if fragment and not anchor:
            self.dead(f"the page has no heading or label `{fragment}`", place, address)
        return (Link(Target(page.slug, anchor or page.id), children),)

    def _page(self, path: str) -> Outline | None:
        """By its file, or by its address on another generator's site, such as `/proofs/name/`."""
        name = self._from_root(path)
        stem = name.removesuffix(".html")
        for file in (name, f"{stem}.md", f"{stem}/index.md", f"{stem}/README.md"):
            if file in self.index.files:
                return self.index.files[file]
        return self.index.stems.get(posixpath.basename(stem)) if path.startswith("/") else None

    def _from_root(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.outline.relative), path)).lstrip("/")

    def image(self, address: str, alt: str, place: Place) -> Inline:
        """A picture on another site becomes a link, since outputs load nothing remote."""
        if re.match(r"(?i)https?://", address):
            return Link(address, (Text(alt or address),))
        name = self._from_root(unquote(address))
        for spelling in (name, unicodedata.normalize("NFD", name)):
            path = self.index.manual.file(self.index.manual.root / spelling)
            if path and path.suffix.lower() in IMAGES and not name.startswith("../"):
                return Image(path, name, alt, place)
        self.dead(f"`{address[:200]}` is not a picture inside this manual", place, address)
        return Text(f"[{alt or address[:200]}]")
