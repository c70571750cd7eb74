"""The many ways to write one thing in TeX, and the one way that the parser knows."""

import unicodedata


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi varpi"
    " rho varrho sigma varsigma tau upsilon phi varphi chi psi omega"
    " Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell hbar imath jmath"
)

# Sizing, spacing and numbering are not mathematics.
SILENT = commands(
    "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag hline strut mathstrut"
    " tiny small footnotesize normalsize large Large LARGE huge Huge allowbreak qed qedhere square blacksquare Box"
    " , ; : ! > thinspace medspace thickspace enspace negthinspace space hfill it mit"
) | {"~", "\\ ", "\\\n", "\\\t"}
SIZES = commands("big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm biggm Biggm")
SILENT_WITH_ARGUMENT = commands("tag label color phantom hphantom vphantom vspace")
# Commands that show their last argument as it is, by how many arguments they take.
TRANSPARENT = {
    **dict.fromkeys(commands("boxed cancel bcancel xcancel underbrace overbrace mathop mathrel mathbin smash"), 1),
    **dict.fromkeys(commands("mathclap mathllap mathrlap substack lefteqn shoveleft shoveright ensuremath"), 1),
    **dict.fromkeys(commands("textcolor cancelto"), 2),
}

BOLD, UPRIGHT = "\\mathbf", "\\mathrm"
FONTS = {
    **dict.fromkeys(commands("mathbf boldsymbol bm pmb textbf bold symbf mathbfit"), BOLD),
    **dict.fromkeys(commands("mathcal mathscr"), "\\mathcal"),
    **dict.fromkeys(commands("mathbb Bbb mathbbm mathds"), "\\mathbb"),
    **dict.fromkeys(commands("mathrm mathsf mathtt operatorname mathit"), UPRIGHT),
    "\\mathfrak": "\\mathfrak",
}
FONT_SWITCHES = {"\\bf": BOLD, "\\rm": UPRIGHT, "\\sf": UPRIGHT, "\\cal": "\\mathcal"}
TEXT = commands("text textrm textit textsf texttt textnormal textup mbox hbox emph intertext")
ACCENTS = {
    **{name: name for name in commands("hat tilde bar vec dot ddot check breve acute grave mathring underline")},
    "\\widehat": "\\hat",
    "\\widetilde": "\\tilde",
    "\\overline": "\\bar",
    "\\overrightarrow": "\\vec",
}
CONDITION_WORDS = frozenset("for if when whenever provided unless as given all every any each at s.t.".split())
CLAUSE_WORDS = frozenset("where with".split())
PROSE_WORDS = (
    CONDITION_WORDS | CLAUSE_WORDS | frozenset("and or by since because otherwise else so then i.e. thus hence".split())
)

SOLVE, DEFINE, DEFINE_RIGHT = "\\overset{!}{=}", ":=", "=:"
_SYNONYMS = {
    "\\le": "\\leq \\leqslant \\leqq ≤ ≦",
    "\\ge": "\\geq \\geqslant \\geqq ≥ ≧",
    "\\ne": "\\neq ≠",
    "<": "\\lt ＜",
    ">": "\\gt ＞",
    "\\approx": "\\simeq \\fallingdotseq \\risingdotseq \\approxeq ≈ ≃ ≒",
    "\\propto": "\\varpropto ∝",
    "\\equiv": "≡",
    DEFINE: "\\coloneqq \\coloneq \\triangleq ≔",
    DEFINE_RIGHT: "\\eqqcolon",
    "\\Rightarrow": "\\implies \\Longrightarrow ⇒ ⟹",
    "\\iff": "\\Leftrightarrow \\Longleftrightarrow ⇔ ⟺",
    "\\to": "\\rightarrow \\longrightarrow \\mapsto →",
    "\\frac": "\\dfrac \\tfrac \\cfrac \\nicefrac",
    "\\binom": "\\dbinom \\tbinom",
    "\\dots": "\\ldots \\cdots \\dotsc \\dotsb \\dotsm \\vdots \\ddots … ⋯",
    "\\quad": "\\qquad \u3000",
    "\\{": "\\lbrace",
    "\\}": "\\rbrace",
    "[": "\\lbrack",
    "]": "\\rbrack",
    "|": "\\vert",
    "\\|": "\\Vert ‖",
    "\\top": "\\intercal ⊤",
    "*": "\\ast \\star ∗",
    "-": "− – －",
    "/": "\\div \\slash ÷",
    ":": "\\colon",
    **dict(zip(",=+()", "，＝＋（）", strict=True)),
    "'": "′ ’",
    "\\cdot": "\\cdotp · ⋅",
    "\\times": "×",
    "\\infty": "∞",
    "\\partial": "∂",
    "\\nabla": "∇",
    "\\sum": "∑",
    "\\prod": "∏",
    "\\int": "∫",
    "\\in": "∈",
    **{f"\\{name}": f"\\var{name}" for name in ("Gamma", "Delta", "Theta", "Lambda", "Sigma", "Phi", "Psi", "Omega")},
}
SYNONYMS = {other: usual for usual, others in _SYNONYMS.items() for other in others.split(" ")}
for _code in range(0x391, 0x3CA):
    _case, _, _letter = unicodedata.name(chr(_code), "- - -").lower().replace("lamda", "lambda").split()[-3:]
    if (_name := "\\" + (_letter.capitalize() if _case == "capital" else _letter)) in GREEK:
        SYNONYMS[chr(_code)] = _name

# `\sin`, `\operatorname{sin}` and `\mathrm{sin}` are all the word `\mathrm{sin}`.
WORD_COMMANDS = commands(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp ln log lg det max min sup inf lim arg Pr"
    " dim ker deg gcd tr Tr diag erf sgn"
)

EQUALITIES = frozenset({"=", "\\equiv", SOLVE, DEFINE, DEFINE_RIGHT})
COMPARISONS = frozenset({"=", "\\ne", "<", "\\le", ">", "\\ge"})
# Between symmetric matrices, as comparisons of their quadratic forms.
LOEWNER = {"\\preceq": "\\le", "\\prec": "<", "\\succeq": "\\ge", "\\succ": ">"}
# An equals sign under a letter that may mean "in distribution" or "up to a constant".
QUALIFIED = "\\overset{…}{=}"
VAGUE = commands("ll gg lesssim gtrsim doteq asymp nleq ngeq nless ngtr") | {QUALIFIED}
STEP_RELATIONS = COMPARISONS | set(LOEWNER) | {"\\equiv", "\\approx", "\\propto", *VAGUE, SOLVE, DEFINE, DEFINE_RIGHT}
# These join the sides of a chain, but make no step that could be checked.
OTHER_RELATIONS = commands("sim to in notin subset subseteq supset supseteq leftarrow gets perp cong")
RELATIONS = STEP_RELATIONS | OTHER_RELATIONS
IMPLICATIONS = frozenset({"\\Rightarrow", "\\iff"})
SIGNS = frozenset({"+", "-", "\\pm", "\\mp"})
PRODUCTS = frozenset({"\\cdot", "\\times", "*", "/", "\\odot", "\\circ", "\\otimes", "\\bmod"})
SEPARATORS = frozenset({",", ";", "\\mid", ":", "&", "\\\\"})
BRACKETS = {
    "(": ")",
    "[": "]",
    "\\{": "\\}",
    "\\langle": "\\rangle",
    "\\lfloor": "\\rfloor",
    "\\lceil": "\\rceil",
    "\\lvert": "\\rvert",
    "\\lVert": "\\rVert",
    "\\left.": "\\rvert",
}
PUNCTUATION = frozenset({",", ";", ".", "。", "、", "．"})
UNCLOSED = "\\unclosed"
CLOSERS = frozenset(BRACKETS.values())


def word(name: str) -> str:
    return f"{UPRIGHT}{{{name}}}"


def is_name(text: str) -> bool:
    """Whether a clean token is a letter or a word, with any font and accents."""
    if len(text) == 1:
        return text.isalpha()
    head = text.partition("{")[0]
    return text in GREEK or (head != text and (head in FONTS or head in ACCENTS))


def prose(text: str) -> str | None:
    """The words of a clean token that is running text."""
    return text[6:-1] if text.startswith("\\text{") else None


def words_of(text: str) -> list[str]:
    return (prose(text) or "").lower().replace(",", " ").split()
