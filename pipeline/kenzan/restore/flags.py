"""Signs of damage that is still there once every rule has run."""

import re

from kenzan.restore.bare import has_tex
from kenzan.restore.page import Page, balanced

_RENDERED = re.compile(r"[\u200b\u2061\ue020∑∏∫∂\U0001d400-\U0001d7ff][^\n\x00]*+")
_IS_MATHS = re.compile(r"[\u2061\ue020∑∏∫∂\U0001d400-\U0001d7ff=−+]")
_TEX = re.compile(r"\\[A-Za-z]{2}[^\n\x00]*+")
_LOST = re.compile(r"\ufffd|\[Math Processing Error\]|\[公式\]")


def flag_leftovers(page: Page) -> None:
    prose = page.prose
    for match in _RENDERED.finditer(prose):
        if _IS_MATHS.search(prose, max(match.start() - 8, 0), match.start() + 8):
            page.doubt(*match.span(), "no-tex", "rendered mathematics with no TeX that matches it")
    for match in _TEX.finditer(prose):
        if has_tex(match[0]):
            page.doubt(*match.span(), "stray-tex", "TeX outside any formula, and its extent is not clear")
    for match in _LOST.finditer(prose):
        page.doubt(*match.span(), "lost", "the text that stood here was lost before it was saved")
    for formula in page.formulas:
        tex = formula.tex
        if tex.count("{") != tex.count("}") and not balanced(tex):
            page.doubt(formula.start, formula.end, "unbalanced", "the braces of this formula do not pair up")
        elif not tex.isascii() and re.search("[\ufffd\u2061\ue020]", tex):
            page.doubt(formula.start, formula.end, "no-tex", "this formula holds rendered or unreadable text")
