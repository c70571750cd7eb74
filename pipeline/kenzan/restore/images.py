"""Formulas that a site shows as pictures, with the TeX in the address or in the alt text."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, unquote_plus

from kenzan.restore.bare import SCRIPT, has_no_words, has_tex
from kenzan.restore.page import Formula, Page, balanced
from kenzan.restore.wikipedia import STYLED, unwrap

_PARAMETER = re.compile(r"(?:[?&;](?:tex|latex|math|formula|eq|equation)|cht=tx.*?[&;]chl|latex\.php\?latex)=([^&#]+)")
_WHOLE_QUERY = re.compile(r"(?:\.latex|codecogs\.com/[\w.]+|(?:mime|math)tex\.cgi)\?(.+)|upmath\.me/(?:svg|png)/(.+)")
_RENDER_OPTIONS = re.compile(r"^(?:\s*\\(?:inline|dpi\{\d+\}|bg[_{]\w+\}?|fn_\w+))+")
_FORMULA_ADDRESS = re.compile(r"(?i)latex|equation|formula|/math/|/eqn?[/\d_-]")
_HAS_OPERATOR = re.compile(r"[\w)] ?[=+<>] ?[\w(-]")
_IN_DOLLARS = re.compile(r"(\$\$?)([^$]+)\1")


def tex_of_image(address: str, alt: str, known_formula: bool = False) -> str | None:
    """The TeX that an image shows, or None for an ordinary picture."""
    if parameter := _PARAMETER.search(address):
        return unquote_plus(parameter[1])
    if query := _WHOLE_QUERY.search(address):
        tex = unquote(query[1] or query[2]).replace("&space;", " ").replace("&plus;", "+").replace("&hash;", "#")
        return _RENDER_OPTIONS.sub("", tex)
    alt = alt.strip()
    known_formula = known_formula or bool(_FORMULA_ADDRESS.search(address))
    if delimited := _IN_DOLLARS.fullmatch(alt):  # On an ordinary picture this is a caption.
        return delimited[2] if known_formula else None
    if STYLED.match(alt):
        return unwrap(alt)
    if known_formula and has_tex(alt):
        return alt if balanced(alt) and ("$" not in alt or has_no_words(alt)) else None
    if known_formula and _HAS_OPERATOR.search(alt) and balanced(alt):
        return alt
    return alt if (known_formula or has_tex(alt) or SCRIPT.search(alt)) and has_no_words(alt) else None


def image_addresses(page: Page) -> Iterator[Formula]:
    return _images(page, from_address=True)


def image_alt_texts(page: Page) -> Iterator[Formula]:
    return _images(page, from_address=False)


def _images(page: Page, from_address: bool) -> Iterator[Formula]:
    for image in page.images:
        address = image["url"]
        if from_address != bool(_PARAMETER.search(address) or _WHOLE_QUERY.search(address)):
            continue
        tex = tex_of_image(address, image["alt"])
        if tex and tex.strip():
            yield page.formula(image.start(), image.end(), tex)
        elif _FORMULA_ADDRESS.search(address):
            page.doubt(image.start(), image.end(), "no-tex", "this looks like a picture of a formula, with no TeX")
