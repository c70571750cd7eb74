"""Damage the formulas of clean Markdown as sites and scrapers do. The layered kinds need Node and KaTeX."""

import html
import json
import re
import subprocess
from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple
from urllib.parse import quote_plus

FORMULA = re.compile(r"\$\$([\s\S]+?)\$\$|\$([^$]+?)\$")
_RENDER = """
const katex = require("katex");
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(([tex, displayMode]) => {
  try { return katex.renderToString(tex, { displayMode, strict: false }); } catch { return ""; }
})));
"""


class Typeset(NamedTuple):
    """A formula, and what KaTeX makes of it."""

    tex: str
    fence: str
    markup: str

    @property
    def tokens(self) -> list[str]:
        mathml = self.markup.partition("<annotation")[0]
        return [html.unescape(token) for token in re.split("<[^>]*>", mathml) if token]

    @property
    def mathml(self) -> str:
        return "".join(self.tokens)

    @property
    def visual(self) -> str:
        return html.unescape(re.sub("<[^>]*>", "", self.markup.partition("</math>")[2]))

    def fenced(self, tex: str) -> str:
        return self.fence + tex + self.fence


def typeset(text: str) -> list[Typeset]:
    """Each formula of a text. `markup` is empty where KaTeX refuses it."""
    formulas = [(display or inline, bool(display)) for display, inline in FORMULA.findall(text)]
    node = subprocess.run(
        ["node", "-e", _RENDER], input=json.dumps(formulas), stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    pairs = zip(formulas, json.loads(node.stdout), strict=True)
    return [Typeset(tex, "$$" if display else "$", markup) for (tex, display), markup in pairs]


def damage(text: str, formulas: list[Typeset], *kinds: str) -> str:
    """The text with its formulas damaged. Several kinds take turns, a paragraph each."""
    turns, remaining, done = cycle(kinds), iter(formulas), 0
    kind = next(turns)

    def damaged(match: re.Match[str]) -> str:
        nonlocal kind, done
        kind = next(turns) if "\n\n" in text[done : match.start()] else kind
        done = match.end()
        return KINDS[kind](next(remaining))

    return FORMULA.sub(damaged, text)


def _emphasis(tex: str, opener: str, closer: str) -> str:
    return re.sub(r"(?<=[^\w\s\\])_(?=\S)(.+?)(?<=[^\s\\])_(?=\W)", rf"{opener}\1{closer}", tex, flags=re.DOTALL)


def _string_escapes(tex: str) -> str:
    return re.sub(r"\\(.)", lambda escape: {"f": "\f", "t": "\t"}.get(escape[1], escape[0]), tex)


def _mathjax(formula: Typeset) -> str:
    mode = "; mode=display" if formula.fence == "$$" else ""
    preview = f'<span class="MathJax_Preview">{html.escape(formula.mathml)}</span>'
    return f'{preview}<script type="math/tex{mode}">{formula.tex}</script>'


KINDS: dict[str, Callable[[Typeset], str]] = {
    "emphasis": lambda f: f.fenced(_emphasis(f.tex, "<em>", "</em>")),
    "html-entities": lambda f: f.fenced(html.escape(f.tex, quote=False).replace("+", "&#43;")),
    "image-url": lambda f: f"![](https://example.org/equation?tex={quote_plus(f.tex)})",
    "katex-double-delimited": lambda f: f.fenced(f.mathml + f.tex),
    "katex-double": lambda f: f.mathml + f.tex,
    "katex-tex-then-visual": lambda f: f.tex + f.visual,
    "katex-triple-spaced": lambda f: f" {' '.join(f.tokens)} {f.tex} {f.visual}",
    "katex-triple": lambda f: f.mathml + f.tex + f.visual,
    "over-escaped": lambda f: f.fenced(re.sub(r"[\\_=*]", r"\\\g<0>", f.tex)),
    "smart-punctuation": lambda f: f.fenced(f.tex.replace(" - ", " – ").replace("''", "”").replace("'", "’")),
    "wikipedia": lambda f: f"{' '.join(f.tokens)} {{\\displaystyle {f.tex}}}",
    "katex-token-lines": lambda f: "\n" + "\n".join([*f.tokens, f.tex, f.visual]) + "\n",
    "wikipedia-token-lines": lambda f: "\n" + "\n".join([*f.tokens, f"{{\\displaystyle {f.tex}}}"]) + "\n",
    "stars": lambda f: f.fenced(_emphasis(f.tex, "*", "*")),
    "halved-backslashes": lambda f: f.fenced(f.tex.replace("\\\\", "\\")),
    "wordpress": lambda f: f"$latex {f.tex}$",
    "image-alt": lambda f: f"![{' '.join(f.tex.split())}](https://example.org/math/1f3a.svg)",
    "lost-delimiters": lambda f: f"[{f.tex}]" if f.fence == "$$" else f"( {f.tex.strip()} )",
    "bare-tex": lambda f: f.tex if "\\" in f.tex and "\n" not in f.tex else f.fenced(f.tex),
    "look-alikes": lambda f: f.fenced(f.tex.replace("-", "−").replace(" = ", "\xa0＝ ")),
    "string-escapes": lambda f: f.fenced(_string_escapes(f.tex)),
    "katex-html": lambda f: f.markup,
    "mathjax-html": _mathjax,
}
