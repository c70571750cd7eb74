"""Splitting a display into the rows that the reader sees."""

from kenzan.tex.tokens import Token, argument

# fmt: off
LAYOUTS = frozenset({
    "align", "aligned", "alignat", "alignedat", "flalign", "eqnarray", "equation", "displaymath", "split", "gather",
    "gathered", "multline", "multlined", "subequations",
})
# fmt: on
WITH_ARGUMENT = frozenset({"alignat", "alignedat", "array", "subarray"})


def environment(tokens: list[Token], at: int) -> tuple[str, int]:
    """The unstarred name after the `\\begin` or `\\end` at `at`, and the position after it and any column spec."""
    letters, after = argument(tokens, at + 1)
    name = "".join(token.text for token in letters).removesuffix("*")
    if tokens[at].text == "\\begin":
        if [token.text for token in tokens[after : after + 3]] in (["[", place, "]"] for place in "tbc"):
            after += 3
        if name in WITH_ARGUMENT:
            _, after = argument(tokens, after)
    return name, min(after, len(tokens))


def after_break(tokens: list[Token], at: int) -> int:
    """The position after the `\\\\` at `at` and its optional length, as in `\\\\[2pt]`."""
    texts = [token.text for token in tokens[at + 1 : at + 12]]
    if texts[:1] == ["["] and "]" in texts:
        length = "".join(texts[1 : texts.index("]")])
        if length[-2:] in ("pt", "em", "ex", "mm", "cm", "in") and length[:-2].strip("-.0123456789") == "":
            return at + 2 + texts.index("]")
    return at + 1


def split_rows(tokens: list[Token]) -> list[list[Token]]:
    """The rows of a display, without its alignment environments. Matrices and braces stay whole.

    A comment that follows the `\\\\` directly belongs to the row that it ends.
    """
    rows: list[list[Token]] = [[]]
    depth = at = 0
    while at < len(tokens):
        token, after = tokens[at], at + 1
        if token.text in ("\\begin", "\\end"):
            name, after = environment(tokens, at)
            if depth or name not in LAYOUTS:
                depth = max(0, depth + (1 if token.text == "\\begin" else -1))
                rows[-1] += tokens[at:after]
        elif token.text in ("\\\\", "\\cr", "\\newline") and not depth:
            after = after_break(tokens, at)
            rows.append([])
        elif token.text[0] == "%" and not rows[-1] and len(rows) > 1:
            rows[-2].append(token)
        else:
            depth = max(0, depth + (token.text == "{") - (token.text == "}"))
            rows[-1].append(token)
        at = after
    return [row for row in rows if row]
