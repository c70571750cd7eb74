"""docs/notation.md is made from the table of constructs. Run this file to write it anew."""

from pathlib import Path

from kenzan.notation.constructs import CONSTRUCTS

PAGE = Path(__file__).parents[2] / "docs" / "notation.md"
HEAD = r"""# Built-in notation

A symbol that you declare hides the built-in one of that name. `\sin`, `\operatorname{sin}` and `\mathrm{sin}` are one
spelling, as are `^T`, `^\top` and `^{\mathrm{T}}`; `\mid` and `|`; and `d` and `\mathrm{d}`. Also read: `n!`, `n!!`,
`\bmod`, `\odot`, `\otimes`, `(x)^+`, `30^\circ`, `5\%`, `\dot{x}`, `A_{i,:}`, `{}_n C_k`,
and sums, products and matrices written with dots.

The tests confirm every example below.
"""


def page():
    parts, family = [HEAD], None
    for construct in dict.fromkeys(CONSTRUCTS.values()):
        if not construct.holds:
            continue
        if family != (family := construct.reader.__module__.rpartition(".")[2]):
            parts.append(f"## {family.capitalize()}\n")
        spellings = ", ".join(f"`{text}`" for text in construct.spellings)
        examples = "".join(f"\n  - `{tex}`" for tex in construct.holds)
        parts.append(f"- {spellings}: {construct.summary}{examples}\n")
    return "\n".join(parts).replace("\n\n- ", "\n- ")


def test_the_page_is_current():
    assert PAGE.read_text("utf-8") == page()


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
