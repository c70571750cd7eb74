"""Clean tokens to math lists: atoms with their scripts, and brackets matched. No symbol has a meaning yet."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from kenzan.notation import spellings as s
from kenzan.notation.errors import Unreadable
from kenzan.notation.lexicon import clean
from kenzan.source import Span
from kenzan.tex.macros import Macro, expand
from kenzan.tex.tokens import Token, argument, tokenize


class Item(NamedTuple):
    """An atom, a command with `args`, or a group: `text` is then its opener, and `args[0]` what it holds.

    Groups between bars have the text `|` or `\\|`. The group `{` is invisible; it carries a second superscript.
    The span covers the scripts too; `base_end` is where they start.
    """

    text: str
    start: int
    end: int
    base_end: int
    args: tuple["Items", ...] = ()
    sub: "Items" = ()
    sup: "Items" = ()
    primes: int = 0

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def plain(self) -> bool:
        return not (self.sub or self.sup or self.primes)

    @property
    def bare(self) -> "Item":
        return self._replace(sub=(), sup=(), primes=0, end=self.base_end)


Items = tuple[Item, ...]
PARENTHESES = frozenset({"(", "[", "\\{"})
GROUPS = {**s.BRACKETS, "|": "|", "\\|": "\\|", "{": "}"}
_NOT_OPERANDS = s.SIGNS | s.PRODUCTS | s.SEPARATORS | s.RELATIONS
_BARS = {"\\lvert": "|", "\\lVert": "\\|"}


def atom(text: str, place: Item | Token) -> Item:
    return Item(text, place.start, place.end, place.end)


def is_operand(item: Item) -> bool:
    return item.text not in _NOT_OPERANDS


def extent(items: Items) -> Span | None:
    return Span(items[0].start, items[-1].end) if items else None


def walk(items: Items) -> Iterator[Item]:
    for item in items:
        yield item
        for inside in (*item.args, item.sub, item.sup):
            yield from walk(inside)


def split(items: Items, separators: Collection[str]) -> tuple[list[Items], list[str]]:
    """The pieces between separators, and the separators."""
    cuts = [at for at, item in enumerate(items) if item.text in separators]
    pieces = [items[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(items)], strict=True)]
    return pieces, [items[at].text for at in cuts]


def spell(items: Items) -> str:
    """One TeX spelling for all that read alike."""
    text = ""
    for item in items:
        piece = item.text
        if item.args and piece in GROUPS:
            piece += " " * piece[-1].isalpha() + spell(item.args[0]) + GROUPS[piece]
        else:
            piece += "".join(f"{{{spell(inside)}}}" for inside in item.args)
        piece += "'" * item.primes
        for mark, script in (("_", item.sub), ("^", item.sup)):
            if script:
                inside = spell(script)
                piece += mark + (inside if len(inside) == 1 else f"{{{inside}}}")
        command = text.rpartition("\\")
        text += " " * bool(command[1] and command[2].isalpha() and piece[0].isalpha()) + piece
    return text


def read_items(tex: str, offset: int = 0, macros: Mapping[str, Macro] | None = None) -> Items:
    return to_items(clean(expand(tokenize(tex, offset), macros or {})))


def to_items(tokens: list[Token]) -> Items:
    return _match_brackets(_atoms(tokens))


def _atoms(tokens: list[Token]) -> list[Item]:
    """Braces that are no argument cannot be seen in print, so they are dropped."""
    done: list[Item] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        text = token.text
        args: list[list[Token]] = []
        if text == s.UNCLOSED:
            raise Unreadable("this bracket is never closed", Span(token.start, token.end))
        if text == "{":
            inside, at = argument(tokens, at)
            if not inside and at < len(tokens) and tokens[at].text == "_" and not (done and done[-1].sup):
                choice, at = _choice(tokens, at)
                done.append(choice._replace(start=token.start))
            done += _atoms(inside)
            continue
        at += 1
        if text in ("^", "_", "'"):
            script: list[Token] = []
            if text != "'":
                script, at = argument(tokens, at)
            _attach(done, token, to_items(script), tokens[min(at, len(tokens)) - 1].end)
            continue
        if text in ("\\over", "\\choose"):
            parts = (_match_brackets(done), to_items(tokens[at:]))
            name, end = "\\frac" if text == "\\over" else "\\binom", tokens[-1].end
            return [Item(name, tokens[0].start, end, end, parts)]
        if text == "\\sqrt" and at < len(tokens) and tokens[at].text == "[":
            close = next((end for end in range(at, len(tokens)) if tokens[end].text == "]"), len(tokens))
            args.append(tokens[at + 1 : close])
            at = close + 1
        for _ in range(2 if text in ("\\frac", "\\binom") else 1 if text == "\\sqrt" else 0):
            inside, at = argument(tokens, at)
            args.append(inside)
        if text.startswith("\\begin{"):
            close = _environment_end(tokens, at)
            args.append(tokens[at:close])
            at = close + 1
        end = tokens[min(at, len(tokens)) - 1].end
        if text != "\\quad":
            done.append(Item(text, token.start, end, end, tuple(map(to_items, args))))
    return done


def _choice(tokens: list[Token], at: int) -> tuple[Item, int]:
    """The `_n C_k` of `{}_n C_k`, the one script that may stand before its symbol."""
    top, letter = argument(tokens, at + 1)
    if [token.text for token in tokens[letter : letter + 2]] not in (["C", "_"], [s.word("C"), "_"]):
        raise Unreadable("a script before its symbol is not notation that we can check", Span(*tokens[at][1:3]))
    bottom, after = argument(tokens, letter + 2)
    end = tokens[min(after, len(tokens)) - 1].end
    return Item("\\binom", tokens[at].start, end, end, (to_items(top), to_items(bottom))), after


def _environment_end(tokens: list[Token], at: int) -> int:
    depth = 1
    for position in range(at, len(tokens)):
        depth += tokens[position].text.startswith("\\begin{") - (tokens[position].text == "\\end")
        if not depth:
            return position
    raise Unreadable(f"`{tokens[at - 1].text}` is never ended", Span(tokens[at - 1].start, tokens[at - 1].end))


def _attach(done: list[Item], mark: Token, script: Items, end: int) -> None:
    if not done:
        raise Unreadable(f"nothing stands before this `{mark.text}`", Span(mark.start, end))
    primes = int(mark.text == "'")
    while mark.text == "^" and script and script[0].text in ("\\prime", "'"):
        primes, script = primes + 1, script[1:]
    last = done[-1]
    if (mark.text == "^" and last.sup and script) or (mark.text == "_" and last.sub):
        if last.text in s.CLOSERS or last.text in ("|", "\\|"):
            done.append(Item("\\again", end, end, end))
        else:
            done[-1] = Item("{", last.start, last.end, last.end, ((last,),))
        last = done[-1]
    sub, sup = (script, last.sup) if mark.text == "_" else (last.sub, script or last.sup)
    done[-1] = last._replace(sub=sub, sup=sup, primes=last.primes + primes, end=end)


def _group(text: str, opener: Item, inside: list[Item], closer: Item) -> Item:
    return closer._replace(text=text, start=opener.start, args=(_match_bars(inside),))


def _match_brackets(atoms: list[Item]) -> Items:
    done: list[Item] = []
    opened: list[int] = []
    for item in atoms:
        if item.text in s.BRACKETS:
            opened.append(len(done))
        elif item.text in s.CLOSERS:
            opener = done[opened[-1]] if opened else None
            if opener and opener.plain and s.BRACKETS[opener.text] == item.text:
                start = opened.pop()
                done[start:] = [_group(_BARS.get(opener.text, opener.text), opener, done[start + 1 :], item)]
                continue
            if item.text != "\\rvert":
                raise Unreadable(f"this `{item.text}` closes no bracket of its kind", item.span)
            item = item._replace(text="|")
        done.append(item)
    if opened:
        raise Unreadable(f"this `{done[opened[-1]].text}` is never closed", done[opened[-1]].span)
    return _match_bars(done)


def _match_bars(atoms: list[Item]) -> Items:
    """A bar closes where it can. One that stays open is the bar of `p(x|y)`, or with a subscript of `f|_{x=0}`."""
    done: list[Item] = []
    opened: list[int] = []
    for item in atoms:
        if item.text == "\\again":
            item = item._replace(text="{", start=done[-1].start, args=((done.pop(),),))
        elif item.text in s.SEPARATORS:
            opened.clear()
        elif item.text in ("|", "\\|") and not item.args:
            if opened and done[opened[-1]].text == item.text and opened[-1] < len(done) - 1 and is_operand(done[-1]):
                start = opened.pop()
                item = _doubled(_group(item.text, done[start], done[start + 1 :], item))
                del done[start:]
            elif item.sub:
                item = item._replace(text="\\rvert")
            else:
                opened.append(len(done))
        done.append(item)
    return tuple(item._replace(text="\\mid") if item.text == "|" and not item.args else item for item in done)


def _doubled(group: Item) -> Item:
    """`||x||` is a norm."""
    (inside,) = group.args
    if group.text == "|" and len(inside) == 1 and inside[0].text == "|" and inside[0].plain:
        return group._replace(text="\\|", args=inside[0].args)
    return group
