"""Saved HTML: whole pages become Markdown, and a formula's element inside other text becomes its TeX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from kenzan.restore.images import tex_of_image
from kenzan.restore.mathml import Element, tex_of_mathml
from kenzan.restore.page import Formula, Page, trim
from kenzan.restore.wikipedia import unwrap

_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
_HIDDEN = frozenset("title script style noscript template nav svg button select iframe".split())
_BLOCKS = frozenset(
    "p div section article main header footer aside figure figcaption table ul ol dl dt dd details summary blockquote h1 h2 h3 h4 h5 h6".split()
)
_FORMULA_CLASS = re.compile(r"\b(?:katex|MathJax|MJXc-display|mwe-math-element|ztext-math)")
_DISPLAY = re.compile(r"katex-display|mode=display|math-(?:mathml|fallback-image)-display|element-block")
_SPACES = re.compile(r"[ \t\r\n]+")
MAX_DEPTH = 200  # Of the elements in one formula.


@dataclass
class Rendering:
    """One formula's element. `tex` is None if it holds neither TeX nor MathML that we can read."""

    line: int
    tex: str | None = None
    display: bool = False
    text: list[str] = field(default_factory=list)
    from_mathjax: bool = False


class _Reader(HTMLParser):
    """Turns HTML into pieces of Markdown, each with its line in the source."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[tuple[int, str | Rendering]] = []
        self.hidden = ""
        self.inside, self.depth = "", 0  # The name of the formula's or hidden element, and how many of it are open.
        self.rendering: Rendering | None = None
        self.mathml: list[Element] = []
        self.lists: list[int] = []
        self.closers: dict[str, str] = {}
        self.code = 0

    def write(self, piece: str | Rendering) -> None:
        self.pieces.append((self.getpos()[0], piece))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.inside:
            self.depth += tag == self.inside
            if self.rendering and (tag != "span" or len(attrs) > 2):
                self.open_in_formula(self.rendering, tag, {name: value or "" for name, value in attrs})
            return
        values = {name: value or "" for name, value in attrs}
        if tag == "img":
            self.image(values)
        elif _is_formula(tag, values) and not self.code:
            self.inside, self.depth = tag, 1
            self.rendering = Rendering(self.getpos()[0], from_mathjax="MathJax" in values.get("class", ""))
            self.open_in_formula(self.rendering, tag, values)
        elif tag in _HIDDEN or (tag not in _VOID and "mw-editsection" in values.get("class", "")):
            self.inside, self.depth = tag, 1
        else:
            self.write(self.opening(tag, values))

    def opening(self, tag: str, values: dict[str, str]) -> str:
        if tag in ("pre", "code"):
            self.code += 1
            return "\n\n````\n" if tag == "pre" else "`" * (self.code == 1)
        if self.code:
            return "\n" * (tag == "br")
        if tag in ("ul", "ol"):
            self.lists.append(int(tag == "ol"))
        if tag == "li":
            number = self.lists[-1] if self.lists else 0
            self.lists[-1:] = [number + bool(number)]
            return "\n" + "   " * min(len(self.lists) - 1, 8) + (f"{number}. " if number else "- ")
        if tag in ("em", "i"):  # After a brace it was an underscore in TeX that the page never typeset.
            last = self.pieces[-1][1] if self.pieces else ""
            self.closers[tag] = "_" if isinstance(last, str) and last.endswith("}") else "*"
            return self.closers[tag]
        if tag == "a" and values.get("href", "").startswith(("http://", "https://")):
            self.closers[tag] = f"]({values['href'].replace(' ', '%20')})"
            return "["
        if tag in _BLOCKS:
            return "\n\n" + ("#" * int(tag[1]) + " " if tag[0] == "h" and tag[1].isdigit() else "")
        return {
            "hr": "\n\n---\n\n",
            "br": "\n",
            "tr": "\n",
            "td": " ",
            "th": " ",
            "b": "**",
            "strong": "**",
            "sub": "<sub>",
            "sup": "<sup>",
        }.get(tag, "")

    def closing(self, tag: str) -> str:
        if tag in ("pre", "code") and self.code:
            self.code -= 1
            return "\n````\n\n" if tag == "pre" else "`" * (not self.code)
        if self.code:
            return ""
        if tag in ("ul", "ol"):
            del self.lists[-1:]
        if tag in _BLOCKS:
            return "\n\n"
        return self.closers.pop(tag, "") or {"b": "**", "strong": "**", "sub": "</sub>", "sup": "</sup>"}.get(tag, "")

    def image(self, values: dict[str, str]) -> None:
        address, alt = values.get("src", ""), values.get("alt", "")
        known = bool(re.search("math|tex|equation", values.get("class", "")))
        tex = values.get("data-formula") or tex_of_image(address, alt, known)
        if tex or known:
            self.write(Rendering(self.getpos()[0], tex, bool(_DISPLAY.search(values.get("class", ""))), [alt]))
        elif address and not address.startswith("data:"):
            self.write(f"![{_SPACES.sub(' ', alt)}]({address.replace(' ', '%20')})")

    def open_in_formula(self, rendering: Rendering, tag: str, values: dict[str, str]) -> None:
        kind = values.get("class", "") + values.get("type", "")
        rendering.display |= values.get("display") in ("block", "true") or bool(_DISPLAY.search(kind))
        attribute = values.get("alttext") or values.get("data-tex") or values.get("data-latex") or values.get("alt")
        rendering.tex = rendering.tex or attribute or (values.get("title") if "katex-error" in kind else None)
        if self.mathml or tag in ("math", "script"):
            element = Element(tag, values)
            if self.mathml:
                self.mathml[-1].children.append(element)
            if len(self.mathml) < MAX_DEPTH and tag not in _VOID:
                self.mathml.append(element)

    def handle_endtag(self, tag: str) -> None:
        if not self.inside:
            self.write(self.closing(tag))
            return
        if self.rendering and self.mathml and self.mathml[-1].name == tag:
            element = self.mathml.pop()
            if tag == "script" or "tex" in element.attributes.get("encoding", "").lower():
                self.rendering.tex = element.text.strip().removeprefix("% <![CDATA[").removesuffix("%]]>")
            elif not self.mathml and not self.rendering.tex:
                self.rendering.tex = tex_of_mathml(element)
        self.depth -= tag == self.inside
        if not self.depth:
            if self.rendering:
                if tag == "script":
                    self.drop_mathjax_output()
                self.pieces.append((self.rendering.line, self.rendering))
            self.inside, self.rendering, self.mathml = "", None, []

    def drop_mathjax_output(self) -> None:
        """MathJax 2 puts a preview and its output just before the script that holds the TeX."""
        for _ in range(6):
            last = self.pieces[-1][1] if self.pieces else "."
            if not (last.from_mathjax if isinstance(last, Rendering) else not last):
                return
            self.pieces.pop()

    def handle_data(self, data: str) -> None:
        if self.mathml:
            self.mathml[-1].text += data
        elif self.rendering:
            self.rendering.text.append(data)
        elif self.code and not self.inside:
            self.write(data)
        elif not self.inside:
            self.write(re.sub(r"<(?=[A-Za-z/!])", "&lt;", _INDENT.sub("\n", data)))


_INDENT = re.compile(r"[ \t\r]*+\n\s*+")


def _is_formula(tag: str, values: dict[str, str]) -> bool:
    if tag == "script":
        return values.get("type", "").startswith("math/tex")
    return tag in ("math", "mjx-container") or (
        tag in ("span", "div") and bool(_FORMULA_CLASS.search(values.get("class", "")))
    )


def _read(markup: str) -> list[tuple[int, str | Rendering]]:
    reader = _Reader()
    try:
        reader.feed(markup)
    except AssertionError:  # How `html.parser` refuses an unknown `<![…` section.
        reader.rawdata = markup[
            sum(len(line) + 1 for line in markup.split("\n")[: reader.getpos()[0] - 1]) + reader.getpos()[1] :
        ]
    if reader.rendering:
        reader.write(Rendering(reader.rendering.line, text=[*reader.rendering.text, "…"]))
    reader.write(reader.rawdata.replace("<", "&lt;"))  # What a page that was cut short leaves unfinished.
    return reader.pieces


NO_TEX = "this formula was saved without its TeX"
_IS_PAGE = re.compile(
    r"\ufeff?\s*+(?:<\?xml[^>]*+>\s*+|<!--.{0,2000}?-->\s*+){0,9}+<(?:!doctype\s+html|html|head|body)\b", re.I | re.S
)


def is_page(text: str) -> bool:
    return bool(_IS_PAGE.match(text))


@dataclass
class Converted:
    """A page as Markdown. `lines[n]` is the line of the page that line `n + 1` came from."""

    text: str
    lines: list[int]
    renderings: list[Rendering]


def delimited(rendering: Rendering) -> str:
    tex = trim(unwrap((rendering.tex or "").strip()))
    if not tex:
        return "".join(rendering.text).strip()
    if not rendering.display:
        return f"${_SPACES.sub(' ', tex)}$"
    return f"$$\n{tex}\n$$" if "\n" in tex else f"$${tex}$$"


def convert_page(markup: str) -> Converted:
    parts: list[str] = []
    lines, renderings, gap = [1], [], ""
    for line, piece in _read(markup):
        if isinstance(piece, Rendering):
            renderings.append(piece)
            piece = f"\n\n{delimited(piece)}\n\n" if piece.display else delimited(piece)
        if not (body := piece.strip(" \t\r\n")):
            gap += piece
            continue
        lead, _, tail = piece.partition(body)
        gap += lead
        if parts and parts[-1].endswith("````") and parts.count is not None and False:
            pass
        breaks = min(gap.count("\n"), 2)
        gap = ("\n" * breaks + lead.rpartition("\n")[2] * ("\n" in lead) if breaks else gap[:1]) if parts else ""
        line += lead.count("\n") if not isinstance(piece, Rendering) else 0
        lines += [line] * gap.count("\n") + list(range(line + 1, line + 1 + body.count("\n")))
        parts += gap, body
        gap = tail
    return Converted("".join(parts) + "\n", [*lines, lines[-1]], renderings)


def elements(page: Page) -> Iterator[Formula]:
    """The formula elements that stand in Markdown or in a fragment of HTML."""
    for start, end in page.elements:
        renderings = [piece for _, piece in _read(page.text[start:end]) if isinstance(piece, Rendering)]
        tex = unwrap((renderings[-1].tex or "").strip()) if renderings else ""
        if tex.strip():
            yield page.formula(start, end, tex, renderings[-1].display or None)
        elif renderings and renderings[-1].text:
            page.doubt(start, end, "no-tex", NO_TEX)
