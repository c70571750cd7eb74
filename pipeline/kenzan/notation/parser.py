"""The parser: a math list and a scope to a tensor. Every item is consumed, or the formula is `Unreadable`.

    expression = [sign] term {sign term}
    term       = run {(· | × | ⊙ | ⊗) run}
    run        = factor {factor | / factor}

Whatever starts with a built-in name or a bracket is read by its entry in the table of constructs.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from kenzan.core.build import ONE, PI, ZERO, add, call, div, mul, neg, num, power
from kenzan.core.expr import Expr
from kenzan.core.polynomial import constant
from kenzan.notation import algebra, dots, names
from kenzan.notation import spellings as s
from kenzan.notation.calls import named_value
from kenzan.notation.constructs import CONSTRUCTS, calculus, elementary, evaluation, operators, products
from kenzan.notation.context import Context, index_name
from kenzan.notation.errors import Misshapen, NoOperand, Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, extent, is_operand, spell
from kenzan.notation.scripts import with_increments
from kenzan.notation.tensor import Tensor, conform, entrywise, need_scalar, scalar, transpose, zero
from kenzan.source import Span

MAX_DIGITS = 300
TRANSPOSES = frozenset({"T", "\\top", s.word("T"), "\\mathbf{T}", s.word("t"), "\\mathcal{T}"})
_NUMBER = re.compile(r"\d+(\.\d+)?|\.\d+")
_ALL = (":", "\\cdot", "\\bullet", "*")
_JOINERS = s.PRODUCTS - {"/"}


def read(context: Context, items: Items) -> Tensor:
    parser = Parser(context, items)
    value = parser.expression()
    if left := parser.peek():
        raise Unreadable(f"`{spell((left,))}` is not expected here", left.span)
    return value


class Parser:
    def __init__(self, context: Context, items: Items) -> None:
        self.context = context
        if len(items) > 1 and any(item.text in ("\\Delta", "\\delta") for item in items):
            items = with_increments(items, lambda item: bool(names.candidates(context, item)))
        self.items = items
        self.at = 0
        self.end = len(items)

    def read(self, items: Items) -> Tensor:
        return read(self.context, items)

    def peek(self, ahead: int = 0) -> Item | None:
        return self.items[self.at + ahead] if self.at + ahead < self.end else None

    def sees(self, *texts: str) -> bool:
        return self.at < self.end and self.items[self.at].text in texts

    def sees_operand(self) -> bool:
        return self.at < self.end and is_operand(self.items[self.at])

    def take(self) -> Item:
        if self.at >= self.end:
            raise NoOperand("something is missing here", extent(self.items[self.end - 1 : self.end]))
        self.at += 1
        return self.items[self.at - 1]

    def since(self, start: int) -> Items:
        return self.items[start : self.at]

    def term_end(self) -> int:
        """Where the term that goes on from here ends."""
        for at in range(self.at + 1, self.end):
            item = self.items[at]
            if not is_operand(item) and item.text not in s.PRODUCTS and is_operand(self.items[at - 1]):
                return at
        return self.end

    @contextmanager
    def until(self, end: int) -> Iterator[None]:
        before, self.end = self.end, end
        try:
            yield
        finally:
            self.end = before

    def located(self, start: int, work: Callable[[], Tensor]) -> Tensor:
        """Gives a fault that names no place that of the items read since `start`."""
        try:
            return work()
        except Unreadable as error:
            error.span = error.span or extent(self.items[start : max(self.at, start + 1)])
            raise

    def expression(self) -> Tensor:
        if dots.has_dots(self.items, s.SIGNS):
            terms = dots.summed(self)
        else:
            terms = []
            while not terms or self.sees("+", "-"):
                start = self.at
                terms.append((self.signed(self.term), self.since(start)))
        like = None
        for value, items in terms:
            if like and not conform(like[0], value):
                shapes = f"`{spell(like[1])}` is {like[0].shape}, but `{spell(items)}` is {value.shape}"
                raise Misshapen(f"terms of different shapes cannot be added: {shapes}", extent(items))
            like = like or (None if value.fills else (value, items))
        return entrywise(add, *[value for value, _ in terms]) if len(terms) > 1 else terms[0][0]

    def signed(self, read: Callable[[], Tensor]) -> Tensor:
        negative = False
        while self.sees("+", "-"):
            negative ^= self.take().text == "-"
        return read().map(neg) if negative else read()

    def term(self) -> Tensor:
        start = self.at
        if dotted := dots.multiplied(self):
            return dotted
        value = self.signed(self.run)
        while self.sees(*_JOINERS):
            joiner = self.take()
            value = self.located(start, lambda: products.join(self, value, joiner, self.signed(self.run)))  # noqa: B023
        if self.sees("\\rvert"):
            items = self.since(start)
            return evaluation.evaluated(self, lambda: value, self.take(), items)
        return value

    def run(self) -> Tensor:
        start = self.at
        factors = [self.factor()]
        while self.sees("/") or (self.sees_operand() and not self.sees("\\rvert")):
            factors.append(self.divisor(start) if self.sees("/") else self.factor())
        return self.located(start, lambda: algebra.product(factors))

    def divisor(self, start: int) -> Tensor:
        """One over what follows a slash."""
        self.take()
        first = self.at
        factors = [self.signed(self.factor)]
        if self.sees_operand():
            options = {"with all that follows the slash below it": True, "with one factor below the slash": False}
            if all(item.text.isdigit() for item in self.items[max(start, first - 2) : self.at] if item.text != "/"):
                options = dict(reversed(options.items()))
            whole = self.context.choose(self.items[start : self.term_end()], options)
            while whole and self.sees_operand():
                factors.append(self.factor())
        return self.located(first, lambda: products.reciprocal(algebra.product(factors)))

    def factor(self) -> Tensor:
        start = self.at
        value = self.located(start, self.primary)
        while self.sees("!"):
            mark = self.take()
            double = mark.plain and self.sees("!")
            value = elementary.factorial(need_scalar(value, "a factorial"), double)
            value = self.scripted(value, self.take() if double else mark)
        return value.map(lambda entry: div(entry, num(100))) if self.sees("\\%") and self.take() else value

    def primary(self) -> Tensor:
        item, guide = self.take(), self.context.scope.guide
        return guide.read(self, item) if guide else self.known(item)

    def known(self, item: Item) -> Tensor:
        """A number, a declared name or a construct."""
        if item.text.isdigit() or (item.text == "." and item.plain):
            return self.number(item)
        if s.is_name(item.text):
            if (value := calculus.slashed_derivative(self, item)) or (value := self.declared(item)):
                return value
        if item.text in s.BRACKETS and not item.args:
            raise Unreadable(f"this `{item.text}` is never closed", item.span)
        if item.text in CONSTRUCTS and (value := CONSTRUCTS[item.text].read(self, item)):
            return value
        if s.is_name(item.text):
            raise names.unknown(self.context, item)
        raise Unreadable(f"`{spell((item.bare,))}` is not notation that we can check", Span(item.start, item.base_end))

    def declared(self, item: Item) -> Tensor | None:
        """The value of a name that the author, a sum or an integral has given a meaning."""
        context, name = self.context, index_name(item)
        if item.sup and (whole := context.locals.get(spell((item,)))):
            return whole
        if name in context.locals:
            return self.raised(context.locals[name], item.sup, item)
        if item.text in context.locals and not item.primes and not context.locals[item.text].is_scalar:
            return self.scripted(context.locals[item.text], item)
        if context.is_index(name) and not any(found.symbol.pattern.sup for found in names.candidates(context, item)):
            axis = context.index(name)
            assert axis
            return self.raised(scalar(axis.index), item.sup, item)
        if name in context.scope.operators:
            return operators.defined_operator(self, context.scope.operators[name], item)
        construct = CONSTRUCTS.get(item.text)
        if construct and construct.outranks and construct.outranks(self, item):
            return None
        found = names.lookup(self, item)
        return named_value(self, item, found) if found else calculus.dotted(self, item) or self.line(item)

    def line(self, item: Item) -> Tensor | None:
        """A row or a column of a matrix: `A_{i,:}`, `A_{\\cdot j}`."""
        marks = [inner.text in _ALL for inner in item.sub if inner.text != ","]
        if marks not in ([True, False], [False, True]) or not names.candidates(self.context, item.bare):
            return None
        matrix = self.read((item.bare,))
        if matrix.is_scalar or matrix.is_vector:
            return None
        lines = transpose(matrix) if marks[0] else matrix
        at: list[Items] = [(inner,) for inner in item.sub if inner.text not in (",", *_ALL)]
        place = names.component(self, Tensor(lines.rows, ONE, lambda i, j: i), at, item).value
        row = Tensor(ONE, lines.columns, lambda i, j: lines.at(place, j))
        return self.raised(transpose(row) if marks[0] else row, item.sup, item)

    def number(self, first: Item) -> Tensor:
        last, text = first, first.text
        while last.plain and (following := self.peek()) and (following.text.isdigit() or following.text == "."):
            last = self.take()
            text += last.text
        span = Span(first.start, last.end)
        if len(text) > MAX_DIGITS or not (text.isascii() and _NUMBER.fullmatch(text)):
            raise Unreadable(f"this is no number of at most {MAX_DIGITS} digits", span)
        if last.plain and self.sees("\\frac") and all(spell(part).isdigit() for part in self.items[self.at].args):
            self.context.doubts.append("a number before a fraction was read as a factor, and not as its whole part")
        if last.sub and text in ("0", "1"):
            return CONSTRUCTS[f"{s.BOLD}{{{text}}}"].read(self, last) or zero()
        return self.scripted(zero() if text == "0" and last.plain else scalar(num(Fraction(text))), last)

    def scripted(self, value: Tensor, item: Item) -> Tensor:
        """Applies the scripts of `item`, none of which is part of a name."""
        if item.primes:
            if value.is_scalar:
                return self.raised(calculus.primed(self, value, item), item.sup, item)
            value = transpose(value) if item.primes % 2 else value
        if value.is_scalar and "+" in (spell(item.sub), spell(item.sup)) and item.text in PARENTHESES:
            positive = value.map(lambda entry: call("max", entry, ZERO))
            return self.raised(positive, item.sup if item.sub else (), item)
        if not item.sub:
            return self.raised(value, item.sup, item)
        if (not value.is_scalar and self.transposes(item.sup)) or (spell(item.sup) == "-1" and not value.is_vector):
            return names.subscripted(self, self.raised(value, item.sup, item), item)
        return self.raised(names.subscripted(self, value, item), item.sup, item)

    def superscripted(self, value: Tensor, item: Item) -> Tensor:
        """Applies the primes and the superscript of an item whose subscript has been used."""
        return self.scripted(value, item._replace(sub=()))

    def transposes(self, sup: Items) -> bool:
        return len(sup) == 1 and sup[0].text in TRANSPOSES

    def is_power(self, letter: Item, base: Item) -> bool:
        """Whether a `T` on a scalar is a number: it has a meaning here, or its base is a numeral."""
        context, name = self.context, letter.text
        return name in context.scope.symbols or name in context.locals or context.is_index(name) or base.text.isdigit()

    def raised(self, value: Tensor, sup: Items, item: Item) -> Tensor:
        """A power, an inverse or a transpose."""
        if not sup:
            return value
        if spell(sup) == "\\circ" and item.text.isdigit():
            return value.map(lambda degrees: mul(degrees, PI, num(Fraction(1, 180))))
        if sup[-1].text in TRANSPOSES and sup[-1].plain and not (value.is_scalar and self.is_power(sup[-1], item)):
            before = spell(sup[:-1])
            if before in ("", "-", "-1"):
                return transpose(algebra.inverse(value) if before else value)
        if sup[0].text in ("(", "*", "+", "\\dagger") and len(sup) == 1 and s.is_name(item.text):
            if sup[0].text != "(" or len(sup[0].args[0]) == 1 or not value.is_scalar:
                raise names.unknown(self.context, item)
        exponent = need_scalar(self.read(sup), "an exponent")
        if value.is_vector and self.context.magnitudes:
            value = algebra.norm(value)
        if value.is_scalar:
            return products.scalar_power(value, exponent)
        if value.is_vector and constant(exponent) == 2:
            squares = {"as a squared length": algebra.squared_norm(value), "entry by entry": value.map(_square)}
            return self.context.choose((item,), squares)
        return algebra.matrix_power(value, exponent)


def _square(entry: Expr) -> Expr:
    return power(entry, num(2))
