"""The HTML elements in which KaTeX, MathJax and Wikipedia keep a formula."""

import re
from dataclasses import dataclass, field

from kenzan.restore.images import tex_of_image
from kenzan.restore.mathml import Element, tex_of_mathml
from kenzan.restore.page import trim
from kenzan.restore.wikipedia import unwrap

MAX_DEPTH = 100  # Of the MathML in one formula.

_FORMULA_CLASS = re.compile(r"\b(?:katex|MathJax|MJXc-display|mwe-math-element|ztext-math)")
_IMAGE_CLASS = re.compile(r"\b(?:math|latex|tex|equation)\b")
_DISPLAY = re.compile(r"katex-display|mode=display|math-(?:mathml|fallback-image)-display|element-block")
_CDATA = re.compile(r"\A%\s*<!-?\[CDATA\[|%\s*\]\]>\Z")


@dataclass
class Rendering:
    """One formula, gathered from the events inside its element. `tex` stays empty if it cannot be recovered."""

    line: int
    tex: str = ""
    display: bool = False
    precedes_script: bool = False  # MathJax 2 puts a preview and its output before the script that holds the TeX.
    shown: list[str] = field(default_factory=list)
    open_mathml: list[Element] = field(default_factory=list)
    too_deep: bool = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        get = attributes.get
        kind = get("class", "") + get("type", "")
        self.display |= get("display") in ("block", "true") or bool(_DISPLAY.search(kind))
        failed = get("title") if "katex-error" in kind else ""
        self.keep(self.tex or get("alttext") or get("data-tex") or get("data-latex") or get("alt") or failed or "")
        if self.open_mathml or tag in ("math", "script"):
            element = Element(tag, attributes)
            if self.open_mathml:
                self.open_mathml[-1].children.append(element)
            self.open_mathml.append(element)
            self.too_deep |= len(self.open_mathml) > MAX_DEPTH

    def end(self, tag: str) -> None:
        if not self.open_mathml or self.open_mathml[-1].name != tag:
            return
        element = self.open_mathml.pop()
        if tag == "script" or "tex" in element.attributes.get("encoding", "").lower():
            self.keep(_CDATA.sub("", element.text.strip()))
        elif not self.open_mathml and not self.tex and not self.too_deep:
            self.keep(tex_of_mathml(element) or "")

    def data(self, text: str) -> None:
        if self.open_mathml:
            self.open_mathml[-1].text += text
        self.shown.append(text)

    def keep(self, tex: str) -> None:
        self.tex = trim(unwrap(tex.strip(" \t\r\n") if tex.strip().endswith("}") else tex))

    @property
    def text(self) -> str:
        return " ".join("".join(self.shown).split())

    @property
    def markdown(self) -> str:
        if not self.tex:
            return self.text.replace("<", "&lt;")
        if not self.display:
            return "$" + re.sub(r"\s*\n\s*", " ", self.tex) + "$"
        return f"$$\n{self.tex}\n$$" if "\n" in self.tex else f"$${self.tex}$$"


def rendering_at(line: int, tag: str, attributes: dict[str, str]) -> Rendering | None:
    """A new rendering if this start tag opens a formula."""
    kind, alt = attributes.get("class", ""), attributes.get("alt", "")
    if tag == "img":
        known = bool(_IMAGE_CLASS.search(kind))
        tex = attributes.get("data-formula") or tex_of_image(attributes.get("src", ""), alt, known)
        return Rendering(line, trim(tex or ""), bool(_DISPLAY.search(kind)), shown=[alt]) if tex or known else None
    is_script = tag == "script" and attributes.get("type", "").startswith("math/tex")
    if is_script or tag in ("math", "mjx-container") or (tag in ("span", "div") and _FORMULA_CLASS.search(kind)):
        rendering = Rendering(line, precedes_script=tag in ("span", "div") and ("MathJax" in kind or "MJX" in kind))
        rendering.start(tag, attributes)
        return rendering
    return None
