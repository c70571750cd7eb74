"""Raw TeX tokens to clean ones.

A clean token is a whole name (`\\hat{\\mathbf{w}}`), a word (`\\mathrm{Tr}`), a piece of prose (`\\text{for all}`),
a bracket, a sign or a command, each in one spelling. Sizing, spacing and tags are gone.
"""

import re
from itertools import groupby, pairwise

from kenzan.notation import spellings as s
from kenzan.notation.errors import Unreadable
from kenzan.source import Span
from kenzan.tex.rows import after_break, environment
from kenzan.tex.tokens import Token, argument

MAX_NESTING = 40
MAX_TOKENS = 20_000
_OPENING = {"|": "\\lvert", "\\|": "\\lVert", "<": "\\langle"}
_CLOSING = {"|": "\\rvert", "\\|": "\\rVert", ">": "\\rangle"}
_PAIRS = {(":", "="): s.DEFINE, ("=", ":"): s.DEFINE_RIGHT, ("\\not", "="): "\\ne", ("<", "="): "\\le"}
_PAIRS |= {(">", "="): "\\ge", (".", "."): "\\dots", ("\\dots", "."): "\\dots", ("&", "&"): "\\quad"}
_ABOVE_EQUALS = {"!": s.SOLVE, "def": s.DEFINE, "def.": s.DEFINE, "\\Delta": s.DEFINE, "\\triangle": s.DEFINE}
_ABOVE_EQUALS |= dict.fromkeys(("d", "D", "c", "+"), s.QUALIFIED)


def clean(tokens: list[Token]) -> list[Token]:
    """Raises `Unreadable` for a row past the limits."""
    tokens = [token for token in tokens if token.text[0] != "%"]
    depth = 0
    for count, token in enumerate(tokens):
        depth = max(0, depth + (token.text in ("{", "(", "[")) - (token.text in ("}", ")", "]")))
        if depth > MAX_NESTING or count > MAX_TOKENS:
            limits = f"{MAX_NESTING} levels of brackets or {MAX_TOKENS:,} tokens"
            raise Unreadable(f"the row is past the limit of {limits}", Span(token.start, token.end))
    return _Cleaner(_delimiters(tokens), None).run()


def _delimiters(tokens: list[Token]) -> list[Token]:
    """Resolve synonyms, and keep of `\\left` and `\\right` only what they say about bars."""
    done: list[Token] = []
    lefts: list[int] = []
    sizer: Token | None = None
    for token in tokens:
        text = s.SYNONYMS.get(token.text, token.text)
        if text in s.SIZES or text in ("\\left", "\\right", "\\middle"):
            sizer = token
            continue
        if sizer is None:
            done.append(token if text is token.text else token._replace(text=text))
            continue
        if sizer.text == "\\left":
            lefts.append(len(done))
            text = "" if text == "." else _OPENING.get(text, text)
        elif sizer.text == "\\right":
            text = "" if text == "." else _CLOSING.get(text, text)
            if lefts:
                left = lefts.pop()
                done[left] = done[left]._replace(text=_opener(done[left].text, text, done[left + 1 : left + 2]))
        elif sizer.text == "\\middle" and text == "|":
            text = "\\mid"
        done.append(Token(text, sizer.start, token.end))
        sizer = None
    return [token for token in done if token.text]


def _opener(opener: str, closer: str, following: list[Token]) -> str:
    if not opener and closer == "\\rvert":
        return "\\left."
    if opener == "\\lvert" and not closer:
        return "\\mid"
    if opener == "\\{" and not closer and following and following[0].text == "\\begin":
        return "\\cases"
    return opener


def _spell(tokens: list[Token]) -> str:
    spaced = [" " * (before.end < token.start) + token.text for before, token in pairwise(tokens[:1] + tokens)]
    return "".join(" " if piece.strip() in s.SILENT else piece for piece in spaced).strip()


class _Cleaner:
    def __init__(self, tokens: list[Token], font: str | None) -> None:
        self.tokens = tokens
        self.font = font
        self.at = 0
        self.done: list[Token] = []

    def run(self) -> list[Token]:
        while self.at < len(self.tokens):
            self.step()
        return self.done

    def step(self) -> None:
        token = self.tokens[self.at]
        text = token.text
        self.at += 1
        if text in s.SILENT:
            return
        if text == "{" and self.groups_digits():
            self.at += 2
        elif text == "{":
            self.at -= 1
            self.braced(token, self.take(self.font))
        elif text in ("^", "_"):
            self.done.append(token)
            self.braced(token._replace(start=token.end), self.take(None))
        elif text[0] == "\\" and text not in s.GREEK:
            self.command(token)
        elif name := self.bare_function(token):
            self.at += len(name) - 1
            self.emit(s.word(name), token)
        elif self.done and (pair := _PAIRS.get((self.done[-1].text, text))) and self.done[-1].end == token.start:
            self.done[-1] = Token(pair, self.done[-1].start, token.end)
        elif self.font and (s.is_name(text) or (text in "01" and self.font in (s.BOLD, "\\mathbb"))):
            self.done.append(token._replace(text=f"{self.font}{{{text}}}"))
        else:
            self.done.append(token)

    def groups_digits(self) -> bool:
        """The `{,}` of `2{,}598`."""
        ahead = "".join(token.text for token in self.tokens[self.at : self.at + 6])
        return bool(self.done) and self.done[-1].text.isdigit() and bool(re.match(r",\}\d{3}(?!\d)", ahead))

    def bare_function(self, first: Token) -> str:
        """`exp(` and its kin, typed without the backslash."""
        if (
            first.text not in "elsct"
            or self.font
            or (self.done and self.done[-1].end == first.start and self.done[-1].text.isalpha())
        ):
            return ""
        run = self.tokens[self.at - 1 : self.at + 3]
        name = "".join(token.text for token in run[:3])
        opens = len(run) == 4 and run[3].text in ("(", "[", "\\{") and run[2].end - first.start == 3
        return name if opens and name in ("exp", "log", "sin", "cos", "tan") else ""

    def command(self, token: Token) -> None:
        text = token.text
        if text in s.FONTS or text in s.TEXT:
            self.styled(token)
        elif text in s.FONT_SWITCHES:
            # Authors who write \bf{x} mean the braces as its argument.
            if self.peek() != "{":
                self.tokens[self.at :] = [token._replace(text="{"), *self.tokens[self.at :]]
            self.styled(token._replace(text=s.FONT_SWITCHES[text]))
        elif text in s.ACCENTS:
            self.accented(token)
        elif text in s.WORD_COMMANDS:
            self.emit(s.word(text[1:]), token)
        elif text in s.SILENT_WITH_ARGUMENT or text in ("\\hspace", "\\eqref", "\\ref"):
            self.at += self.peek() == "*"
            self.raw()
            if text not in s.SILENT_WITH_ARGUMENT:
                self.emit("\\quad" if text == "\\hspace" else "\\text{}", token)
        elif text in s.TRANSPARENT:
            self.transparent(token)
        elif text == "\\xlongequal":
            self.raw()
            self.emit("=", token)
        elif text in ("\\overset", "\\stackrel", "\\underset"):
            self.stacked(token)
        elif text in ("\\begin", "\\end"):
            name, self.at = environment(self.tokens, self.at - 1)
            if self.done and self.done[-1].text == "\\cases":
                name, token = "cases", self.done.pop()
            self.emit(f"\\begin{{{name}}}" if text == "\\begin" else "\\end", token)
        elif text == "\\\\":
            self.at = after_break(self.tokens, self.at - 1)
            self.done.append(token)
        else:
            self.done.append(token)

    def peek(self) -> str:
        return self.tokens[self.at].text if self.at < len(self.tokens) else ""

    def end(self) -> int:
        return self.tokens[min(self.at, len(self.tokens)) - 1].end

    def emit(self, text: str, first: Token) -> None:
        self.done.append(Token(text, first.start, self.end()))

    def raw(self) -> list[Token]:
        """One argument. A font or an accent with its own argument counts as one, as in `x^\\mathrm{T}`."""
        start = self.at
        while self.peek() in s.FONTS or self.peek() in s.ACCENTS or self.peek() in s.TEXT:
            self.at += 1
        bare = start == self.at
        taken, self.at = argument(self.tokens, self.at)
        return taken if bare else self.tokens[start : self.at]

    def take(self, font: str | None) -> list[Token]:
        return _Cleaner(self.raw(), font).run()

    def braced(self, first: Token, inside: list[Token]) -> None:
        self.done += [Token("{", first.start, first.start), *inside, Token("}", self.end(), self.end())]

    def splice(self, first: Token, inside: list[Token]) -> None:
        """Put what a command held in its place. A single token takes the whole place."""
        if len(inside) == 1:
            self.emit(inside[0].text, first)
        else:
            self.done += inside

    def styled(self, token: Token) -> None:
        self.at += self.peek() == "*"
        font = s.FONTS.get(token.text, s.UPRIGHT)
        inside = self.raw()
        words = _spell(inside)
        padded = token.text in s.TEXT and bool(inside) and self.end() - inside[-1].end > 1
        if font != s.UPRIGHT:
            self.splice(token, _Cleaner(inside, font).run())
        elif words.lower().removesuffix(".") in ("const", "constant", "cst", "定数"):
            self.emit(s.word("const"), token)
        elif words.lower() in s.PROSE_WORDS or (
            token.text in s.TEXT and not (words.isascii() and words.isalnum() and not (padded and len(words) > 1))
        ):
            self.emit(words if words in (",", ".", ";") else f"\\text{{{words}}}", token)
        elif words[:1] == "d" and words[1:] in tuple("xyztuvw"):
            self.done += [Token(s.word("d"), token.start, inside[0].end), Token(words[1], inside[0].end, self.end())]
        else:
            self.splice(token, self.upright(inside))

    def upright(self, inside: list[Token]) -> list[Token]:
        joined: list[Token] = []
        tokens = _Cleaner(inside, None).run()
        for letters, group in groupby(tokens, lambda token: token.text.isalpha()):
            run = list(group)
            name = "".join(token.text for token in run)
            if letters and self.font == s.BOLD and len(name) == 1:
                joined.append(run[0]._replace(text=f"{s.BOLD}{{{name}}}"))
            else:
                joined += [Token(s.word(name), run[0].start, run[-1].end)] if letters else run
        return joined

    def accented(self, token: Token) -> None:
        """The accent of `\\tilde{x_i}` goes on the letter; over anything longer it makes one new name."""
        inside = self.take(self.font)
        accent = s.ACCENTS[token.text]
        while len(inside) == 3 and inside[0].text == "{":
            inside = inside[1:2]
        after = 1
        while after < len(inside) and inside[after].text == "_":
            _, after = argument(inside, after + 1)
        if after == len(inside):
            self.splice(token, [inside[0]._replace(text=f"{accent}{{{inside[0].text}}}"), *inside[1:]])
        else:
            self.emit(f"{accent}{{{' '.join(part.text for part in inside)}}}", token)

    def transparent(self, token: Token) -> None:
        for _ in range(s.TRANSPARENT[token.text] - 1):
            self.raw()
        self.splice(token, self.take(self.font))
        if token.text in ("\\underbrace", "\\overbrace") and self.peek() in ("^", "_"):
            self.at += 1
            self.raw()

    def stacked(self, token: Token) -> None:
        note, base = self.take(None), self.take(self.font)
        if len(base) == 1 and (base[0].text in s.RELATIONS or base[0].text in s.IMPLICATIONS):
            words = "".join(part.text for part in note).removeprefix("\\mathrm{").removeprefix("\\text{").rstrip("}")
            self.emit(_ABOVE_EQUALS.get(words, "=") if base[0].text == "=" else base[0].text, token)
        elif token.text == "\\underset":
            self.splice(token, base)
            self.emit("_", token)
            self.braced(token, note)
        else:
            self.emit(f"\\hat{{{' '.join(part.text for part in note + base)}}}", token)
