"""Terms that are left unsaid: O(), o() and `const`. Each is a placeholder, which the relation then accounts for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kenzan.core.build import ONE, mul
from kenzan.core.expr import Entry
from kenzan.core.quantity import Quantity
from kenzan.notation import algebra
from kenzan.notation import spellings as s
from kenzan.notation.constructs.table import construct
from kenzan.notation.items import PARENTHESES, Item
from kenzan.notation.tensor import Tensor

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser


@construct(
    ["O", "\\mathcal{O}", s.word("O"), "o", s.word("o")],
    holds=[
        r"e^\epsilon = 1 + \epsilon + O(\epsilon^2)",
        r"(1 + O(\epsilon))^2 = 1 + O(\epsilon)",
        r"\sin \epsilon = \epsilon + o(\epsilon^2)",
    ],
    fails=[r"e^\epsilon = 1 + O(\epsilon^2)", r"\epsilon = o(\epsilon)"],
)
def order(parser: Parser, item: Item) -> Tensor | None:
    """A term of that order, or of smaller order, in the limit that `small` or `large` names."""
    if not item.plain or not parser.sees(*PARENTHESES):
        return None
    group, context = parser.take(), parser.context
    before, context.magnitudes = context.magnitudes, True
    try:
        size = parser.read(group.args[0])
    finally:
        context.magnitudes = before
    size = parser.raised(size if size.is_scalar else algebra.norm(size), group.sup, group)
    factor = Quantity("the factor in O()", (), 0, algebra.REAL)
    context.orders[factor] = size.value, item.text in ("o", s.word("o"))
    return Tensor(ONE, ONE, lambda i, j: mul(Entry(factor), size.value), fills=True)


@construct(
    [s.word("const")],
    holds=[r"(x + y)^2 = x^2 + 2xy + \mathrm{const}", r"e^{x + y} \propto e^x"],
    fails=[r"(x + y)^2 = x^2 + \mathrm{const}"],
)
def constant(parser: Parser, item: Item) -> Tensor:
    """A term that does not depend on what `vary` names."""
    if parser.sees("."):
        parser.take()
    placeholder = Quantity("const", (), 0, algebra.REAL)
    parser.context.constants.append(placeholder)
    return Tensor(ONE, ONE, lambda i, j: Entry(placeholder), fills=True)
