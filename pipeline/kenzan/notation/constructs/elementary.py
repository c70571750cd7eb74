"""Constants and the functions of one number. Those of a vector are taken entry by entry."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from kenzan.core.build import HALF, ONE, PI, TWO, ZERO, E, add, call, div, mul, neg, power, sub
from kenzan.core.expr import Expr, FunctionName
from kenzan.notation import spellings as s
from kenzan.notation.calls import derivative_at
from kenzan.notation.constructs.operands import applied, listed
from kenzan.notation.constructs.table import construct, words
from kenzan.notation.errors import Misshapen, Unreadable
from kenzan.notation.items import PARENTHESES, Item, spell
from kenzan.notation.tensor import Tensor, conform, need_scalar, refused, scalar

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


def each_entry(function: Callable[[Expr], Expr], name: Item) -> Callable[[Tensor], Tensor]:
    def apply(value: Tensor) -> Tensor:
        if value.is_scalar or value.is_vector:
            return Tensor(value.rows, value.columns, lambda i, j: function(value.at(i, j)))
        return refused(value, f"`{name.text}` of a matrix may be meant entry by entry or as a series")

    return apply


def _builtin(name: FunctionName) -> Callable[[Expr], Expr]:
    return lambda x: call(name, x)


def _declare(
    names: str, function: Callable[[Expr], Expr], holds: str, inverse: Callable[[Expr], Expr] | None = None
) -> None:
    def read(parser: Parser, item: Item) -> Tensor | None:
        if item.sub:
            return None
        if spell(item.sup) == "-1":
            return applied(parser, item.bare, each_entry(inverse, item)) if inverse else None
        return applied(parser, item, each_entry(function, item))

    construct(words(names), holds=[holds], summary=f"The function {names.split()[0]}.", is_operator=True)(read)


_declare("exp", _builtin("exp"), r"\exp(x + y) = e^x e^y")
_declare("sin", _builtin("sin"), r"\sin 2x = 2 \sin x \cos x", _builtin("arcsin"))
_declare("cos", _builtin("cos"), r"\cos^2 x = 1 - \sin^2 x", _builtin("arccos"))
_declare("tan", _builtin("tan"), r"\tan x = \frac{\sin x}{\cos x}", _builtin("arctan"))
_declare("cot", lambda x: div(call("cos", x), call("sin", x)), r"\cot x \tan x = 1")
_declare("sec", lambda x: div(ONE, call("cos", x)), r"\sec x \cos x = 1")
_declare("csc cosec", lambda x: div(ONE, call("sin", x)), r"\csc x \sin x = 1")
_declare("arcsin asin", _builtin("arcsin"), r"\arcsin 1 = \pi / 2")
_declare("arccos acos", _builtin("arccos"), r"\arccos 0 = \pi / 2")
_declare("arctan atan", _builtin("arctan"), r"\arctan 1 = \pi / 4")
_declare("sinh", _builtin("sinh"), r"2 \sinh x = e^x - e^{-x}", _builtin("arsinh"))
_declare("cosh", _builtin("cosh"), r"2 \cosh x = e^x + e^{-x}", _builtin("arcosh"))
_declare("tanh", _builtin("tanh"), r"\tanh x \cosh x = \sinh x", _builtin("artanh"))
_declare("coth", lambda x: div(ONE, call("tanh", x)), r"\coth x \tanh x = 1")
_declare("sech", lambda x: div(ONE, call("cosh", x)), r"\operatorname{sech} x \cosh x = 1")
_declare("arsinh arcsinh asinh", _builtin("arsinh"), r"\operatorname{arsinh}(\sinh x) = x")
_declare("arcosh arccosh acosh", _builtin("arcosh"), r"\operatorname{arcosh}(\cosh a) = a")
_declare("artanh arctanh atanh", _builtin("artanh"), r"\operatorname{artanh}(\tanh x) = x")
_declare("erf", _builtin("erf"), r"\operatorname{erf}(x) = \frac{2}{\sqrt{\pi}} \int_0^x e^{-y^2} dy")
_declare("erfc", lambda x: sub(ONE, call("erf", x)), r"\operatorname{erfc}(x) + \operatorname{erf}(x) = 1")
_declare("ReLU relu", lambda x: call("max", x, ZERO), r"\operatorname{ReLU}(x) - \operatorname{ReLU}(-x) = x")
_declare("softplus", lambda x: call("ln", add(ONE, call("exp", x))), r"\operatorname{softplus}(0) = \ln 2")
_declare("sigmoid", lambda x: div(ONE, add(ONE, call("exp", neg(x)))), r"\operatorname{sigmoid}(\ln 3) = 3/4")
_declare("logit", lambda x: call("ln", div(x, sub(ONE, x))), r"\operatorname{logit}(3/4) = \ln 3")
_declare("sgn sign", _builtin("sign"), r"x \operatorname{sgn}(x) = |x|")


@construct(
    words("ln log lg"),
    holds=[r"\ln ab = \log a + \ln b", r"\log_{10} 1000 = \lg 8"],
    fails=[r"\ln(a + b) = \ln a + \ln b"],
    is_operator=True,
)
def logarithm(parser: Parser, item: Item) -> Tensor:
    """A logarithm: natural, but to base 2 for `\\lg`, or to the base in its subscript."""
    base = need_scalar(parser.read(item.sub), "a base") if item.sub else TWO if item.text == s.word("lg") else E

    def log(x: Expr) -> Expr:
        return call("ln", x) if base == E else div(call("ln", x), call("ln", base))

    return applied(parser, item, each_entry(log, item), greedy=True)


@construct(["e", s.word("e"), "\\pi"], holds=[r"\ln e^{\pi} = \pi", r"\pi \approx 3.14"], fails=[r"e = \pi"])
def constant(parser: Parser, item: Item) -> Tensor | None:
    """Euler's number and π."""
    if item.sub or item.primes:
        return None
    value = PI if item.text == "\\pi" else E
    if value == E and item.sup and not parser.transposes(item.sup):
        return each_entry(_builtin("exp"), item)(parser.read(item.sup))
    return parser.scripted(scalar(value), item)


@construct(
    ["\\Gamma", "\\psi"], holds=[r"\Gamma(n + 1) = n!", r"\psi(a + 1) = \psi(a) + 1/a"], fails=[r"\Gamma(n + 2) = n!"]
)
def gamma(parser: Parser, item: Item) -> Tensor | None:
    """The gamma function and the digamma function."""
    if item.sub or not parser.sees(*PARENTHESES):
        return None
    name: FunctionName = "gamma" if item.text == "\\Gamma" else "digamma"
    (argument,), group = listed(parser, item, 1)
    value = derivative_at(each_entry(_builtin(name), item), (argument,), item.primes)
    return parser.scripted(parser.raised(value, item.sup, item), group)


@construct([s.word("B"), s.word("Beta")], holds=[r"\mathrm{B}(a, 1) = 1/a"], fails=[r"\mathrm{B}(a, 2) = 1/a"])
def beta(parser: Parser, item: Item) -> Tensor | None:
    """The beta function."""
    if not item.plain or not parser.sees("("):
        return None
    parts, group = listed(parser, item, 2)
    a, b = (need_scalar(part, "an argument of the beta function") for part in parts)
    return parser.scripted(scalar(div(mul(call("gamma", a), call("gamma", b)), call("gamma", add(a, b)))), group)


def factorial(n: Expr, double: bool) -> Tensor:
    """n!, or n!! = 2^{n/2} (n/2)!, which for an odd n has a further factor of √(2/π)."""
    if not double:
        return scalar(call("gamma", add(n, ONE)))
    half = mul(HALF, n)
    odd = sub(half, call("floor", half))
    return scalar(mul(power(TWO, half), power(div(TWO, PI), odd), call("gamma", add(half, ONE))))


def extreme(parser: Parser, item: Item) -> Tensor:
    """`\\max(a, b, …)`."""
    name: FunctionName = "max" if item.text in words("max sup") else "min"
    parts, group = listed(parser, item)
    if len(parts) < 2:
        raise Unreadable("a maximum or minimum needs an index, or two values", item.span)
    like = next((part for part in parts if not part.is_scalar), parts[0])
    if not all(part.is_scalar or conform(part, like) for part in parts):
        raise Misshapen("the values of a maximum or minimum differ in shape")

    def entry(i: Expr, j: Expr) -> Expr:
        return reduce(lambda x, y: call(name, x, y), [part.at(i, j) for part in parts])

    return parser.scripted(parser.raised(Tensor(like.rows, like.columns, entry), item.sup, item), group)
