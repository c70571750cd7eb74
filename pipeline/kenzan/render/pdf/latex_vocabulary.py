"""The only commands and environments of a source that ever reach TeX.

All of them belong to LaTeX, amsmath or amssymb, or are defined in `templates/latex/maths.tex`. They set type and do
nothing else: none defines, expands, reads or writes.
"""


def _commands(names: str) -> tuple[str, ...]:
    return tuple("\\" + name for name in names.split())


# One character each. Where two share a character, the first is the one that a typed Unicode character becomes.
SYMBOLS = _commands("""
    alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega
    varepsilon vartheta varpi varrho varsigma varphi Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega aleph
    imath jmath ell wp Re Im partial infty prime emptyset nabla top bot triangle forall exists neg lnot flat natural
    sharp clubsuit diamondsuit heartsuit spadesuit coprod bigvee bigwedge biguplus bigcap bigcup prod sum bigotimes
    bigoplus bigodot bigsqcup triangleleft triangleright bigtriangleup bigtriangledown wedge vee land lor cap cup
    ddagger dagger sqcap sqcup uplus amalg diamond bullet wr div odot oslash otimes ominus oplus mp pm circ bigcirc
    setminus cdot ast times star propto sqsubseteq sqsupseteq parallel mid dashv vdash nearrow searrow nwarrow swarrow
    Leftrightarrow Leftarrow Rightarrow leq geq le ge succ prec approx succeq preceq supset subset supseteq subseteq in
    ni owns gg ll leftrightarrow leftarrow rightarrow gets to sim simeq perp equiv asymp smile frown leftharpoonup
    leftharpoondown rightharpoonup rightharpoondown ldotp cdotp colon lmoustache rmoustache Vert vert uparrow downarrow
    updownarrow Uparrow Downarrow Updownarrow backslash rangle langle rbrace lbrace rceil lceil rfloor lfloor lgroup
    rgroup ulcorner urcorner llcorner lrcorner rightleftharpoons angle hbar sqsubset sqsupset mho square lozenge
    vartriangleright vartriangleleft trianglerighteq trianglelefteq rightsquigarrow lhd unlhd rhd unrhd boxdot boxplus
    boxtimes blacksquare blacklozenge circlearrowright circlearrowleft leftrightharpoons boxminus Vdash Vvdash vDash
    twoheadrightarrow twoheadleftarrow leftleftarrows rightrightarrows upuparrows downdownarrows upharpoonright
    downharpoonright upharpoonleft downharpoonleft rightarrowtail leftarrowtail leftrightarrows rightleftarrows Lsh Rsh
    leftrightsquigarrow looparrowleft looparrowright circeq succsim gtrsim gtrapprox multimap therefore because doteqdot
    triangleq precsim lesssim lessapprox eqslantless eqslantgtr curlyeqprec curlyeqsucc preccurlyeq leqq leqslant
    lessgtr backprime risingdotseq fallingdotseq succcurlyeq geqq geqslant gtrless bigstar between blacktriangledown
    blacktriangleright blacktriangleleft vartriangle blacktriangle triangledown eqcirc lesseqgtr gtreqless lesseqqgtr
    gtreqqless Rrightarrow Lleftarrow veebar barwedge doublebarwedge measuredangle sphericalangle Subset Supset Cup Cap
    curlywedge curlyvee leftthreetimes rightthreetimes subseteqq supseteqq bumpeq Bumpeq lll ggg circledS pitchfork
    dotplus backsim backsimeq complement intercal circledcirc circledast circleddash lvertneqq gvertneqq nleq ngeq nless
    ngtr nprec nsucc lneqq gneqq nleqslant ngeqslant lneq gneq npreceq nsucceq precnsim succnsim lnsim gnsim nleqq ngeqq
    precneqq succneqq precnapprox succnapprox lnapprox gnapprox nsim ncong diagup diagdown varsubsetneq varsupsetneq
    nsubseteqq nsupseteqq subsetneqq supsetneqq varsubsetneqq varsupsetneqq subsetneq supsetneq nsubseteq nsupseteq
    nparallel nmid nvdash nVdash nvDash nVDash ntrianglerighteq ntrianglelefteq ntriangleleft ntriangleright nleftarrow
    nrightarrow nLeftarrow nRightarrow nLeftrightarrow nleftrightarrow divideontimes varnothing nexists Finv Game eth
    eqsim beth gimel daleth lessdot gtrdot ltimes rtimes approxeq succapprox precapprox curvearrowleft curvearrowright
    digamma varkappa Bbbk hslash backepsilon int oint iint iiint iiiint neq ne notin cong doteq models bowtie mapsto
    longmapsto hookleftarrow hookrightarrow longrightarrow longleftarrow longleftrightarrow Longrightarrow Longleftarrow
    Longleftrightarrow cdots vdots ddots checkmark circledR maltese yen surd Box Diamond leadsto restriction
    dashrightarrow dashleftarrow Join Doteq doublecap doublecup gggtr llless
""")

OPERATORS = _commands("""
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf injlim ker lg lim liminf limsup ln log
    max min Pr projlim sec sin sinh sup tan tanh varinjlim varliminf varlimsup varprojlim bmod pmod mod pod operatorname
    iff implies impliedby idotsint And dots ldots dotsb dotsc dotsi dotsm dotso lvert rvert lVert rVert lbrack rbrack
    varGamma varDelta varTheta varLambda varXi varPi varSigma varUpsilon varPhi varPsi varOmega smallint smallsetminus
    centerdot varpropto thicksim thickapprox shortmid shortparallel smallsmile smallfrown
""")

STRUCTURE = _commands("""
    frac dfrac tfrac cfrac binom dbinom tbinom genfrac over atop choose brace brack sqrt left middle right big Big bigg
    Bigg bigl Bigl biggl Biggl bigm Bigm biggm Biggm bigr Bigr biggr Biggr hat widehat tilde widetilde bar overline
    underline vec dot ddot dddot ddddot check breve acute grave mathring overrightarrow overleftarrow overleftrightarrow
    underrightarrow underleftarrow underleftrightarrow overbrace underbrace overset underset stackrel sideset substack
    xrightarrow xleftarrow boxed not limits nolimits displaystyle textstyle scriptstyle scriptscriptstyle mathrm mathbf
    mathit mathsf mathtt mathnormal mathcal mathbb mathfrak boldsymbol pmb rm bf it sf tt cal mathop mathbin mathrel
    mathord mathopen mathclose mathpunct mathinner phantom hphantom vphantom mathstrut smash quad qquad enspace
    thinspace medspace thickspace negthinspace negmedspace negthickspace hspace mspace kern mkern hskip mskip allowbreak
    nobreak hline
""") + tuple("\\" + sign for sign in "\\{}|,;:!> #$%&_")

# MathJax takes `\hat\textbf{y}` as TeX does only with braces, so we must know how many arguments a command has.
ARGUMENTS = dict.fromkeys(
    _commands("""
    sqrt hat widehat tilde widetilde bar overline underline vec dot ddot dddot ddddot check breve acute grave mathring
    overrightarrow overleftarrow overleftrightarrow underrightarrow underleftarrow underleftrightarrow overbrace
    underbrace substack xrightarrow xleftarrow boxed mathrm mathit mathsf mathtt mathnormal mathfrak boldsymbol mathop
    mathbin mathrel mathord mathopen mathclose mathpunct mathinner phantom hphantom vphantom smash operatorname pmod
    cancel bcancel xcancel mathclap mathllap mathrlap
"""),
    1,
) | dict.fromkeys(_commands("frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel"), 2)
WITH_OPTION = _commands("sqrt xrightarrow xleftarrow smash cfrac color textcolor")

# Defined by the template, because the packages that hold them are not part of a basic TeX.
SUPPLIED = _commands("mathscr cancel bcancel xcancel prescript mathclap mathllap mathrlap llbracket rrbracket")

# These take one argument of text.
TEXT = _commands("text textrm textbf textit textsf texttt textsc textup textsl textmd textnormal emph mbox hbox")
IN_TEXT = _commands(r"""
    rm bf it sf tt em tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge quad qquad dots ldots
    underline textbackslash textasciitilde textasciicircum textless textgreater textbar textendash textemdash S P dag
    ddag pounds copyright LaTeX TeX ss ae AE oe OE aa AA o O l L i j c u v H r
""") + tuple("\\" + sign for sign in "{},;:! #$%&_'`^\"~=.")

ENVIRONMENTS = frozenset(
    """
    aligned alignedat gathered array subarray cases dcases rcases matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix
    smallmatrix
    """.split()
)

# LaTeX allows these only as a whole display, where MathJax takes them anywhere.
INNER_FORMS = {"align": "aligned", "split": "aligned", "gather": "gathered", "alignat": "alignedat"}

# What math-core knows and amsmath spells differently.
SPELLINGS = {
    r"\symbf": r"\boldsymbol",
    r"\frak": r"\mathfrak",
    r"\mathup": r"\mathrm",
    r"\widecheck": r"\check",
    r"\coloneqq": r"\mathrel{:=}",
    r"\coloneq": r"\mathrel{:=}",
    r"\eqqcolon": r"\mathrel{=:}",
    r"\degree": r"^\circ",
}
