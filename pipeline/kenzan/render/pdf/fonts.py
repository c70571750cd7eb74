"""The fonts that come with Kenzan, and which of them a book's writing calls for."""

import re
from importlib.util import find_spec
from pathlib import Path

from kenzan.render.edition import Edition

PACKAGES = ("pylopdf_fonts_jp", "pylopdf_fonts_zh_cn", "noto_cjk_sans_jp_bold")


def folders() -> list[str]:
    specs = filter(None, map(find_spec, PACKAGES))
    return [str(Path(spec.origin or "").parent) for spec in specs]


def _is_written_in(edition: Edition, letters: str) -> bool:
    """Whether they make up a hundredth of the sources, which a name or a quotation does not."""
    texts = [outline.document.source.text for outline in edition.outlines.values()]
    found = sum(len(re.findall(f"[{letters}]", text)) for text in texts if not text.isascii())
    return 100 * found > sum(map(len, texts))


def is_chinese(edition: Edition) -> bool:
    """By its language, or else by being written in Han characters without kana."""
    if edition.language.startswith(("zh", "ja")):
        return edition.language.startswith("zh")
    return not _is_written_in(edition, "ぁ-ん") and _is_written_in(edition, "\u4e00-\u9fff")


def beyond_tex(edition: Edition) -> str | None:
    """Why a basic Japanese TeX would set this book badly, if it would."""
    for script, letters in (("Cyrillic", "\u0400-\u04ff"), ("Hangul", "\uac00-\ud7a3")):
        if _is_written_in(edition, letters):
            return f"TeX has no text font for {script}"
    return None
