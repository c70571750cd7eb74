"""The rules, in the order in which they run. Their names appear in reports."""

from collections.abc import Callable, Iterable, Sequence

from kenzan.restore import bare, brackets, doubles, echoes, html, images, layers, look_alikes, mend, rows, wikipedia
from kenzan.restore.page import Formula, Page

# These find formulas in what is not yet known to be one. The surer the evidence, the earlier the rule.
FINDERS: tuple[tuple[str, Callable[[Page], Iterable[Formula]]], ...] = (
    ("html", html.formula_elements),
    ("image-url", images.image_addresses),
    ("image-alt", images.image_alt_texts),
    ("wikipedia", wikipedia.with_rendering),
    ("layers", layers.layered_commands),
    ("lost-delimiters", brackets.lost_brackets),
    ("environment", bare.environments),
    ("layers", layers.layered_powers),
    ("wikipedia", wikipedia.without_rendering),
    ("echo", echoes.echoes),
    ("lost-delimiters", brackets.padded_parentheses),
    ("lost-delimiters", brackets.brackets_in_lines),
    ("lost-delimiters", brackets.tight_parentheses),
    ("bare-tex", bare.bare_tex),
)

# These mend the inside of formulas, undoing the outermost damage first.
MENDERS: tuple[tuple[str, Callable[[Sequence[Formula]], Iterable[tuple[Formula, str]]]], ...] = (
    ("wordpress", mend.wordpress),
    ("html-entities", mend.entities),
    ("emphasis", mend.emphasis_tags),
    ("over-escaped", mend.over_escaped),
    ("string-escapes", mend.string_escapes),
    ("delimited-layers", doubles.delimited_layers),
    ("stars", mend.stars),
    ("halved-backslashes", rows.halved_backslashes),
    ("smart-punctuation", mend.smart_punctuation),
    ("look-alikes", look_alikes.look_alikes),
)
