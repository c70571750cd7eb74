"""How far a function's name reaches, where no bracket says so."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kenzan.notation import spellings as s
from kenzan.notation.algebra import product
from kenzan.notation.calls import arguments_of
from kenzan.notation.constructs.table import CONSTRUCTS
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import PARENTHESES, Item, is_operand
from kenzan.notation.tensor import Tensor

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

DIFFERENTIALS = ("\\partial", s.word("d"), "d")


def is_derivative(item: Item) -> bool:
    """Whether this is a fraction such as `\\frac{\\partial f}{\\partial x}`."""
    if item.text != "\\frac":
        return False
    top, bottom = item.args
    if not (top and len(bottom) > 1 and top[0].text in DIFFERENTIALS and bottom[0].text in DIFFERENTIALS):
        return False
    return bottom[0].plain and not top[0].sub and all(map(is_operand, bottom + top[:2]))


def starts_operator(item: Item | None) -> bool:
    return bool(item and (is_derivative(item) or (item.text in CONSTRUCTS and CONSTRUCTS[item.text].is_operator)))


def bracket(parser: Parser) -> Item | None:
    """Takes the bracket that follows, if one does."""
    return parser.take() if parser.sees(*PARENTHESES) else None


def listed(parser: Parser, name: Item, *counts: int) -> tuple[list[Tensor], Item]:
    """The arguments in the bracket that must follow."""
    group = bracket(parser)
    parts = arguments_of(group)[0] if group else []
    if group is None or (counts and len(parts) not in counts):
        wanted = " or ".join(map(str, counts)) or "its"
        raise Unreadable(f"this needs {wanted} arguments in brackets", name.span)
    return [parser.read(part) for part in parts], group


def applied(parser: Parser, name: Item, function: Callable[[Tensor], Tensor], greedy: bool = False) -> Tensor:
    """The function of what follows its name. With `greedy`, `\\ln (a) (b)` may be the logarithm of both."""
    start = parser.at - 1
    group = parser.peek()
    if group is None or group.text not in PARENTHESES:
        return parser.raised(function(_unbracketed(parser, start, greedy)), name.sup, name)
    following = parser.peek(1)
    options = {"with the bracket as the whole argument": False}
    if group.sup or (greedy and following and following.text in (*PARENTHESES, "|")):
        options["with more than the bracket as the argument"] = True
    if parser.context.choose(parser.items[start : parser.at + 2], options):
        return parser.raised(function(_unbracketed(parser, start, greedy)), name.sup, name)
    return parser.scripted(parser.raised(function(parser.read(group.args[0])), name.sup, name), parser.take())


def _unbracketed(parser: Parser, start: int, greedy: bool) -> Tensor:
    first = parser.peek()
    if first and first.text == "-":
        return parser.signed(parser.run)
    factors = [parser.factor()]

    def goes_on() -> bool:
        """A function reaches no further than the next function, save that of `\\ln a \\exp(b)`."""
        following = parser.peek()
        if parser.sees("/"):
            return not starts_operator(parser.peek(1))
        swallowed = greedy and parser.sees(s.word("exp"), "\\prod")
        return parser.sees_operand() and not parser.sees("\\rvert") and (swallowed or not starts_operator(following))

    if goes_on():
        options = {"with one factor as the argument": False, "with the whole product as the argument": True}
        if first and first.text.isdigit():
            options = dict(reversed(options.items()))
            following = parser.peek()
            if following and s.is_name(following.text):
                options.popitem()
        if parser.context.choose(parser.items[start : parser.term_end()], options):
            while goes_on():
                factors.append(parser.divisor(start) if parser.sees("/") else parser.factor())
    return product(factors)
