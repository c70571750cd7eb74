"""Saved HTML: a whole page becomes Markdown, and a formula's element inside other text becomes its TeX."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from kenzan.restore.elements import Rendering, rendering_at
from kenzan.restore.page import Formula, Page

NO_TEX = "this formula was saved without its TeX"

_IS_PAGE = re.compile(
    r"\ufeff?\s*+(?:<\?xml[^>]*+>\s*+|<!--.{0,2000}?-->\s*+){0,9}+<(?:!doctype\s+html|html|head|body)[\s>]", re.I | re.S
)
_HIDDEN = re.compile("title|script|style|noscript|template|nav|svg|button|select|iframe")
_BLOCK = re.compile(
    "p|div|section|article|main|header|footer|aside|fig\\w+|table|[uod]l|d[td]|details|summary|blockquote|h[1-6]"
)
_AROUND = {"b": ("**", "**"), "strong": ("**", "**"), "sub": ("<sub>", "</sub>"), "sup": ("<sup>", "</sup>")}
_SPACE = re.compile(r"[ \t\r]*+\n[ \t\r\n]*+|[ \t]{2,}")
_TAG_LIKE = re.compile(r"<(?=[A-Za-z/!])")


def is_page(text: str) -> bool:
    return bool(_IS_PAGE.match(text))


class Converter(HTMLParser):
    """Turns HTML into Markdown. `lines[n]` is the line of the page that line `n + 1` of the Markdown is from."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.lines: list[int] = [1]
        self.renderings: list[Rendering] = []
        self._gap = ""  # White space that is written only if more text follows.
        self._marker = ""  # Likewise for the mark of a heading, a list item or emphasis.
        self._inside, self._depth = "", 0  # The element being skipped or gathered, and how many of its name are open.
        self._rendering: Rendering | None = None
        self._waiting: list[Rendering] = []
        self._code: list[str] | None = None
        self._lists: list[int] = []  # For each open list, its next number, or 0 if it has bullets.
        self._closers: dict[str, str] = {}
        self._cells, self._rows = 0, 0
        self.feed(markup.replace("<![", "<!-["))  # `html.parser` asserts on marked sections; browsers skip them.
        self._finish()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._inside:
            self._depth += tag == self._inside
            if self._rendering and (tag != "span" or len(attrs) > 2):
                self._rendering.start(tag, {name: value or "" for name, value in attrs})
            elif self._code is not None and tag == "br":
                self._code.append("\n")
            return
        attributes = {name: value or "" for name, value in attrs}
        if rendering := rendering_at(self.getpos()[0], tag, attributes):
            if tag == "img":
                self._formula(rendering)
            else:
                self._inside, self._depth, self._rendering = tag, 1, rendering
        elif tag in ("pre", "code", "kbd"):
            self._inside, self._depth, self._code = tag, 1, []
        elif _HIDDEN.fullmatch(tag) or (tag == "span" and "mw-editsection" in attributes.get("class", "")):
            self._inside, self._depth = tag, 1
        else:
            self._open_block(tag)
            self._open_inline(tag, attributes)

    def handle_endtag(self, tag: str) -> None:
        if not self._inside:
            self._close(tag)
            return
        if self._rendering:
            self._rendering.end(tag)
        self._depth -= tag == self._inside
        if not self._depth:
            self._leave()

    def handle_data(self, data: str) -> None:
        if self._rendering:
            self._rendering.data(data)
        elif self._code is not None:
            self._code.append(data)
        elif not self._inside:
            body = data.strip(" \t\r\n")
            lead, _, tail = data.partition(body) if body else (data, "", "")
            self._space(lead)
            if body:
                line = self.getpos()[0] + lead.count("\n")
                self._write(_TAG_LIKE.sub("&lt;", _SPACE.sub(lambda gap: "\n" if "\n" in gap[0] else " ", body)), line)
                self._space(tail)

    def _open_block(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._cells += 1
            self._gap = " " if self._cells > 1 else self._gap
            self._write("|")
            self._gap = " "
        elif tag == "tr":
            self._end_row()
        elif tag == "li":
            number = self._lists.pop() if self._lists else 0
            self._lists.append(number + bool(number))
            self._gap = self._gap if "\n\n" in self._gap else "\n"
            self._marker = "    " * min(len(self._lists) - 1, 8) + (f"{number}. " if number else "- ")
        elif tag == "hr":
            self._block("---")
        elif _BLOCK.fullmatch(tag):
            self._break()
            self._lists += [int(tag == "ol")] if tag in ("ul", "ol") else []
            self._rows *= tag != "table"
            self._marker += "#" * int(tag[1]) + " " if tag[1:].isdigit() else ""

    def _open_inline(self, tag: str, attributes: dict[str, str]) -> None:
        address = (attributes.get("href") or attributes.get("src", "")).replace(" ", "%20")
        if tag == "br":
            self._space("\n")
        elif tag == "img" and address and not address.startswith("data:"):
            self._write(f"![{' '.join(attributes.get('alt', '').split())}]({address})")
        elif tag == "a" and address.startswith(("http://", "https://")):
            self._enclose(tag, "[", f"]({address})")
        elif tag in ("em", "i"):  # After a brace it was an underscore, in TeX that the page had yet to typeset.
            mark = "_" if not self._gap and self.parts and self.parts[-1].endswith("}") else "*"
            self._enclose(tag, mark, mark)
        elif tag in _AROUND:
            self._enclose(tag, *_AROUND[tag])

    def _enclose(self, tag: str, opener: str, closer: str) -> None:
        if tag not in self._closers:
            self._marker += opener
            self._closers[tag] = closer

    def _close(self, tag: str) -> None:
        if closer := self._closers.pop(tag, ""):
            self._flush_waiting()
            if self._marker:  # The element was empty.
                self._marker = re.sub(r"(?:\[|\*\*?|_|<su[bp]>)\Z", "", self._marker)
            else:
                self.parts.append(closer)
        elif tag == "tr":
            self._end_row()
        elif _BLOCK.fullmatch(tag):
            self._flush_waiting()
            self._marker = ""
            if tag == "table":
                self._end_row()
            if tag in ("ul", "ol"):
                del self._lists[-1:]
            self._break()

    def _end_row(self) -> None:
        """If one is open: HTML lets `</tr>` be left out."""
        if self._cells:
            self._gap = " "
            self._write("|" if self._rows else "|\n" + "| --- " * self._cells + "|")
            self._cells, self._rows, self._gap = 0, self._rows + 1, "\n"

    def _leave(self) -> None:
        if self._rendering:
            if self._inside == "script":
                self._waiting.clear()
            self._formula(self._rendering)
        elif self._code:
            code = "".join(self._code).strip("\r\n")
            ticks = "`" * (max(map(len, re.findall("`+", code)), default=0) + 1)
            if self._inside == "pre":
                self._block(f"{ticks}``\n{code}\n{ticks}``")
            else:
                pad = " " if len(ticks) > 1 else ""
                self._write(ticks + pad + code.replace("\n", " ") + pad + ticks)
        self._inside, self._rendering, self._code = "", None, None

    def _finish(self) -> None:
        """A page that was cut short keeps what it has."""
        if self._rendering:
            self._rendering.shown.append("…")
        self._leave()
        self.handle_data(self.rawdata)
        self._flush_waiting()

    def _formula(self, rendering: Rendering) -> None:
        if rendering.precedes_script:
            self._waiting.append(rendering)
            return
        self._flush_waiting()
        self.renderings.append(rendering)
        if self.parts and self.parts[-1].endswith("$"):  # `$a$$b$` reads as a display.
            self._space(" ")
        (self._block if rendering.display else self._write)(rendering.markdown, rendering.line)

    def _flush_waiting(self) -> None:
        """No script came after MathJax's output, so the output is all that there is."""
        waiting, self._waiting = self._waiting, []
        for rendering in [rendering for rendering in waiting if rendering.tex][-1:] or waiting[-1:]:
            rendering.precedes_script = False
            self._formula(rendering)

    def _space(self, space: str) -> None:
        if space and "\n" not in self._gap and not self._waiting:
            self._gap = "\n" if "\n" in space and not self._cells else " "

    def _break(self) -> None:
        if self._cells:
            self._gap = " "
        elif not self._marker:
            self._gap = "\n\n"

    def _block(self, text: str, line: int = 0) -> None:
        self._break()
        self._write(text, line)
        self._break()

    def _write(self, text: str, line: int = 0) -> None:
        if self._waiting:
            self._flush_waiting()
        line = line or self.getpos()[0]
        gap = self._gap if self.parts else ""
        self.lines += [*[line] * gap.count("\n"), *range(line + 1, line + 1 + text.count("\n"))]
        self.lines[0] = self.lines[0] if self.parts else line
        self.parts.append(gap + self._marker + text)
        self._gap = self._marker = ""


def formula_elements(page: Page) -> Iterator[Formula]:
    """The formula elements that stand in Markdown or in a fragment of HTML."""
    for start, end in page.elements:
        for rendering in Converter(page.text[start:end]).renderings[-1:]:
            if rendering.tex:
                yield page.formula(start, end, rendering.tex, rendering.display or None)
            else:
                page.doubt(start, end, "no-tex", NO_TEX)
