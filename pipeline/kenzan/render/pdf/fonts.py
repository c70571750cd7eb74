"""The fonts that come with Kenzan, and which of them a book's writing calls for."""

import re
from importlib.util import find_spec
from pathlib import Path

from kenzan.render.edition import Edition

PACKAGES = ("pylopdf_fonts_jp", "pylopdf_fonts_zh_cn", "noto_cjk_sans_jp_bold")


def folders() -> list[str]:
    specs = filter(None, map(find_spec, PACKAGES))
    return [str(Path(spec.origin or "").parent) for spec in specs]


def _has(edition: Edition, pattern: str) -> bool:
    texts = (outline.document.source.text for outline in edition.outlines.values())
    return any(re.search(pattern, text) for text in texts if not text.isascii())


def is_chinese(edition: Edition) -> bool:
    """By its language, or else by having Han characters and no kana."""
    if edition.language.startswith(("zh", "ja")):
        return edition.language.startswith("zh")
    return not _has(edition, "[ぁ-ん]") and _has(edition, "[\u4e00-\u9fff]")


def beyond_tex(edition: Edition) -> str | None:
    """Why a basic Japanese TeX would set this book badly, if it would."""
    for script, word in (("Cyrillic", "[\u0400-\u04ff]{3}"), ("Hangul", "[\uac00-\ud7a3]{2}")):
        if _has(edition, word):
            return f"TeX has no text font for {script}"
    return None
