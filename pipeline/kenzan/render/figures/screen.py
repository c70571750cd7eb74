"""Panels as SVG. The embedded engine sets them, so that labels are outlines and need no font where they are shown."""

import re

import typst

from kenzan.render import book
from kenzan.render.environment import TEMPLATES
from kenzan.render.figures import lettering
from kenzan.render.figures import typst as drawings
from kenzan.render.figures.drawing import COLOURS, Drawing, Label
from kenzan.render.mathml import MathError
from kenzan.render.pdf.embedded import fonts
from kenzan.render.pdf.typst import formula
from kenzan.render.pdf.typst_math import string

# Text on a screen is larger than on paper.
ZOOM = 1.3
_PAINT = re.compile(r' (fill|stroke)="#([0-9a-f]{6})([0-9a-f]{2})?"')
_DARK = dict(COLOURS.values())


def panels(drawing: Drawing, language: str, inline: bool) -> list[str]:
    def label(words: Label) -> str:
        return "".join(map(_set, lettering(words, language, book.Place("", 0))))

    inks = "".join(f'{name}: rgb("{light}"),' for name, (light, _) in COLOURS.items())
    source = [
        f"#let inks = ({inks})",
        f"#let chinese = {str(language.startswith('zh')).lower()}",
        *(
            (TEMPLATES / "typst" / name).read_text(encoding="utf-8")
            for name in ("type.typ", "maths.typ", "figures.typ")
        ),
        "#set page(width: auto, height: auto, margin: 0pt, fill: none)",
        "#show: typeface",
        *(f"#page(scale({ZOOM:.0%},reflow:true,{drawings.panel(panel, label)}))" for panel in drawing.panels),
    ]
    made = typst.compile("\n".join(source).encode(), format="svg", font_paths=fonts(), ignore_system_fonts=True)
    return [_themed(page.decode(), inline) for page in ([made] if isinstance(made, bytes) else made)]


def _set(inline: book.Inline) -> str:
    if not isinstance(inline, book.Math):
        return "#" + string(getattr(inline, "text", ""))
    try:
        return f"${formula(inline.tex)}$"
    except MathError:
        return "#" + string(inline.tex)


def _themed(svg: str, inline: bool) -> str:
    """A style sheet restates each colour; a viewer that ignores it still shows those for paper."""
    rules = []
    for paint, light, alpha in sorted(set(_PAINT.findall(svg))):
        if light in _DARK:
            colour = f"light-dark(#{light}{alpha},#{_DARK[light]}{alpha})" if inline else f"#{_DARK[light]}{alpha}"
            rules.append(f'.kenzan-figure [{paint}="#{light}{alpha}"]{{{paint}:{colour}}}')
    sheet = "".join(rules) if inline else f"@media (prefers-color-scheme:dark){{{''.join(rules)}}}"
    opening, _, rest = svg.partition(">")
    opening = re.sub(r' class="[^"]*"', "", opening)
    return f'{opening} class="kenzan-figure"><style>{sheet}</style>{rest}'
