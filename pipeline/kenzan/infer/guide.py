"""Stands between the parser and each item, and gives a meaning to what has none.

Each stand-in is at least as general as the thing that it stands for, so a step that holds for it holds for the thing.
"""

from dataclasses import dataclass

from kenzan.infer import atoms as a
from kenzan.infer import measures, opaque
from kenzan.infer.atoms import Atom
from kenzan.infer.naming import Naming
from kenzan.notation import names
from kenzan.notation import spellings as s
from kenzan.notation.constructs import CONSTRUCTS, calculus
from kenzan.notation.constructs.variables import Variable
from kenzan.notation.context import index_name
from kenzan.notation.errors import Misshapen, Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, spell
from kenzan.notation.parser import Parser
from kenzan.notation.tensor import Tensor

_NOT_NAMES = frozenset({"\\mathbf{0}", "\\mathbf{1}", "\\mathbb{1}", s.word("const"), s.word("d")})
# What fails inside these is the fault of a part, which has had its own chance to be taken for opaque.
_TRANSPARENT = frozenset({*PARENTHESES, "{", "\\frac", "\\sqrt", "\\int", "\\iint", "\\iiint", "\\partial", "\\nabla"})


@dataclass
class Guide:
    naming: Naming
    # The subscript of the first mean. One with another is over another distribution.
    distribution: str | None = None

    def read(self, parser: Parser, item: Item) -> Tensor:
        if item.text.isdigit() or item.text in _NOT_NAMES:
            self.naming.count(parser, item.sub)
            return parser.known(item)
        if a.is_symbol(item):
            if self._has_meaning(parser, item):
                return parser.known(item)
            return calculus.slashed_derivative(parser, item) or self._name(parser, item)
        if item.text == "\\langle" and len(a.parted(item)[0]) == 1:
            mean = item.bare._replace(text=s.word("E"), args=(), sub=item.sub)
            return parser.read((mean, item._replace(text="[", sub=())))
        if item.text in ("\\sum", "\\prod") and (value := measures.reduction(self.naming, parser, item)):
            return value
        return self._construct(parser, item) or parser.known(item)

    def integral(self, parser: Parser, item: Item, over: Variable, integrand: Items, body: Tensor) -> Tensor | None:
        return measures.integral(self.naming, parser, item, over, integrand, body)

    def _has_meaning(self, parser: Parser, item: Item) -> bool:
        """A declared number `p` does not give `p(x \\mid y)` one."""
        context, name, following = parser.context, index_name(item), parser.peek()
        if name in context.locals or context.is_index(name) or name in context.scope.operators:
            return True
        found = names.candidates(context, item) if context.scope.symbols else []
        called = following and following.text in PARENTHESES and a.is_plainly_call(item, following)
        return bool(found) and (not called or names.is_function(found[0].symbol))

    def _name(self, parser: Parser, item: Item) -> Tensor:
        following, kinds = parser.peek(), self.naming.kinds
        called = bool(following and following.text in PARENTHESES and kinds.step.is_call(item, following))
        if kinds.is_built_in(item, called) and (item.text != "E" or a.is_moment(item, following)):
            if a.letter(item.text) == "I" and not kinds.is_indexed(Atom(item)):
                self.naming.count(parser, item.sub)
            if value := self._construct(parser, item):
                return value
        if called and item.text in ("\\Theta", "\\Omega"):
            raise Unreadable(f"`{item.text}(…)` may be an order of growth, which is no one value", item.span)
        if following and a.is_symbol(following) and kinds.step.is_call.is_prefix(item):
            operand = parser.take()
            group = operand._replace(
                text="(", args=((a.named(operand),),), sub=(), sup=a.exponent_of(operand), primes=0
            )
            return opaque.call(self.naming, parser, item, group)
        if called:
            return opaque.call(self.naming, parser, item, parser.take())
        return parser.raised(self.naming.symbol(parser, Atom(item)), a.exponent_of(item), item)

    def _construct(self, parser: Parser, item: Item) -> Tensor | None:
        start = parser.at
        if item.text in a.MOMENTS and (item.text != "E" or not item.sub or parser.sees("[")):
            self.distribution = spell(item.sub) if self.distribution is None else self.distribution
            if self.distribution != spell(item.sub):
                return opaque.whole(self.naming, parser, item)
            item = item._replace(sub=())
        elif item.text == "E" and item.sub:
            return None
        try:
            return CONSTRUCTS[item.text].read(parser, item) if item.text in CONSTRUCTS else parser.known(item)
        except Unreadable as error:
            if isinstance(error, Misshapen) or item.text in _TRANSPARENT:
                raise
            parser.at = start
            return None if a.is_symbol(item) and item.text not in a.MOMENTS else opaque.whole(self.naming, parser, item)
