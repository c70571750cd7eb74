"""Random small changes to a step, and to the declarations that it needs."""

import re

SLIPS = [
    (r"\+", ["-"]),
    (r"-", ["+", ""]),
    (r"\d", ["0", "1", "2", "3"]),
    (r"\^T|\^\\top|\^\{-1\}|\^2", [""]),
    (r"(?<=_)[ijklmn]\b|(?<=\{[ijkn])[ijkn](?=\})", list("ijkn")),
    (r"\\sum", [r"\prod"]),
    (r"\\prod", [r"\sum"]),
    (r"\\ln|\\exp|\\sin|\\cos|\\sqrt", [r"\ln", r"\sin", ""]),
    (r"\\le\b|\\ge\b", ["<", ">", r"\le", r"\ge"]),
    (r"\\infty", ["1", r"-\infty"]),
    (r"(?<![\\a-zA-Z])[a-zA-Z](?![a-zA-Z])", list("abxyABNM")),
]
LOOSER = [
    (r"positive", ["real", "natural"]),
    (r"real(?!\))", ["binary", "natural"]),
    (r"spd\(([^)]*)\)", [r"symmetric(\1)", r"matrix(\1, \1)"]),
    (r"(?:symmetric|orthogonal|diagonal)\(([^)]*)\)", [r"matrix(\1, \1)"]),
    (r"(?:simplex|onehot)\([^)]*\)", ["positive", "binary"]),
    (r"interval\([^)]*\)", ["real", "positive", "interval(-1, 1)"]),
    (r"assume.*", [""]),
    (r"index\((\w)\)", [r"index(0, \1)", r"index(2, \1)"]),
    (r"small", ["large"]),
]


def _changed(text, rules, rng):
    sites = [(found, choices) for pattern, choices in rules for found in re.finditer(pattern, text)]
    if not sites:
        return text
    found, choices = rng.choice(sites)
    new = rng.choice(choices)
    return text[: found.start()] + (found.expand(new) if found.groups() else new) + text[found.end() :]


def mutate(given, tex, rng):
    if rng.random() < 0.6:
        return given, _changed(tex, SLIPS, rng)
    return _changed(given, LOOSER, rng), tex
