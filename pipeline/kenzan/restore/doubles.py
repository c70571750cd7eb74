"""Layered formulas that kept their delimiters: `$α2\\alpha^2$`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kenzan.restore.glyphs import MARKS, hide_backslashes
from kenzan.restore.page import Formula
from kenzan.restore.weighed import Weighed, is_tex

_MATHML_TAIL = re.compile(rf"(?:\s*+[{re.escape(MARKS)}}}])*+")
_SYNTAX = re.compile(r"[\\_^]")
_UNSEEN = re.compile(r"[\s{}]")
_RELATION = re.compile(r"[^=<>][=<>][^=<>]")


def delimited_layers(formulas: Sequence[Formula]) -> Iterator[tuple[Formula, str]]:
    """`$AA$` and `$r\\mathbf{r}$` are formulas in their own right, so they count only beside surer cases."""
    splits = [_split(formula.tex) if not formula.rules else None for formula in formulas]
    if not any(splits):
        return
    whole_text = all(splits) and any(split and _SYNTAX.search(split[0]) for split in splits)
    if not whole_text and not any(split and split[1] for split in splits):
        return
    for index, (formula, split) in enumerate(zip(formulas, splits, strict=True)):
        if split and (not split[0].isdigit() or len(splits) == 1 or _beside_a_double(splits, index)):
            yield formula, split[0]


def _beside_a_double(splits: Sequence[tuple[str, bool] | None], index: int) -> bool:
    return any(splits[max(index - 1, 0) : index]) or any(splits[index + 1 : index + 2])


@lru_cache(maxsize=4096)
def _split(copy: str) -> tuple[str, bool] | None:
    """The TeX layer, and whether the copy could be nothing else."""
    copy = copy.lstrip(" \n")
    if not copy or (copy.isascii() and (copy[0] == "\\" or (copy.count(copy[0]) < 2 and copy[0] not in "([{"))):
        return None
    weighed = Weighed(hide_backslashes(copy))
    total = weighed.sums[-1]
    for count in (2, 3):
        first_end = weighed.glyphs_end(0, total // count) if total and not total % count else None
        if first_end is None:
            continue
        tail = _MATHML_TAIL.match(copy, first_end)
        start = tail.end() if tail else first_end
        end = len(copy) if count == 2 else weighed.tex_end(weighed.glyphs_end(start, total // count) or 0)
        tex, rendered = copy[start:end], copy[:start]
        if weighed.is_rendered(0, start, tex) and is_tex(tex.strip()) and _in_order(rendered, tex):
            tex = tex.rstrip() + "\n" if tex[0] == "\n" and count == 3 else tex
            return tex.lstrip(" "), _is_sure(rendered, tex)
    layers = None if copy.isascii() or not (anchor := _SYNTAX.search(copy)) else weighed.search(anchor.start(), 0, True)
    if layers and not copy[: layers.start].strip(" {") and not copy[layers.end :].strip():
        return copy[layers.tex_start : layers.tex_end], True
    return None


def _in_order(rendered: str, tex: str) -> bool:
    """With no scripts or commands nothing can move, so `$abba$` is no double."""
    return bool(_SYNTAX.search(tex)) or not rendered.isascii() or _UNSEEN.sub("", rendered) == _UNSEEN.sub("", tex)


def _is_sure(rendered: str, tex: str) -> bool:
    if not rendered.isascii() and rendered.strip() != tex.strip():
        return True
    if _RELATION.search(rendered):
        return rendered.strip()[-1] not in ",;" and "^" not in rendered
    return len(rendered) > 3 and rendered.isalnum() and "\\" in tex
