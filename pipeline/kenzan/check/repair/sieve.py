"""Trying many edits in one evaluation, which costs little more than trying one.

Each stretch that some edits would change becomes a choice among its printed form and theirs. One further free index,
the number of the edit, makes all those choices. The evaluator works on all values of an index at once.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress

from kenzan.check.numeric import screen_each
from kenzan.check.repair.draft import Draft, Edit
from kenzan.check.verdict import Attempt
from kenzan.core.build import ONE, delta, num
from kenzan.core.expr import Axis, Choose, Expr, Index
from kenzan.notation.constructs.table import construct
from kenzan.notation.context import Context
from kenzan.notation.errors import Unreadable
from kenzan.notation.items import Item, Items
from kenzan.notation.parser import Parser
from kenzan.notation.statements import under_reading
from kenzan.notation.tensor import Tensor, bounded_work, conform, scalar

_EDIT = Index("the edit")
# No source can spell this.
_CHOICE = "a choice"
# For each math list by its identity, and each stretch of it, the other forms. The text of each is its edit's number.
Choices = Mapping[int, Mapping[tuple[int, int], list[Item]]]


@construct([_CHOICE], holds=())
def _choice(parser: Parser, item: Item) -> Tensor:
    """One form for each edit. An edit that cannot be read, or gives another shape, leaves the printed form."""
    printed, others = item.args
    value = parser.read(printed) if printed else scalar(ONE)
    forms = []
    for other in others:
        with suppress(Unreadable):
            form = parser.read(other.args[0]) if other.args[0] else scalar(ONE)
            if value.is_scalar == form.is_scalar and conform(value, form):
                forms.append((num(int(other.text)), form))

    def entry(row: Expr, column: Expr) -> Expr:
        chosen = value.at(row, column)
        for number, form in forms:
            with suppress(Unreadable):
                chosen = Choose(delta(_EDIT, number), form.at(row, column), chosen)
        return chosen

    return Tensor(value.rows, value.columns, entry)


def sift(draft: Draft, edits: Sequence[Edit], failed: Attempt, seed: int) -> list[Edit] | None:
    """Those of the edits that may mend the step, or None if it cannot be evaluated so. Each edit must have a unit."""
    assert failed.lowered.claim
    choices: dict[int, dict[tuple[int, int], list[Item]]] = defaultdict(lambda: defaultdict(list))
    for number, edit in enumerate(edits, 1):
        assert edit.unit
        with suppress(Unreadable):
            form = Item(str(number), 0, 0, 0, (draft.read(form_of(draft, edit)),))
            choices[id(edit.unit.items)][edit.unit.start, edit.unit.end].append(form)
    left, right = (_with_choices(side, choices) for side in draft.link.sides)
    try:
        with bounded_work():
            claim = draft.link.relate(Context(under_reading(draft.link.scope, failed.reading)), (left, right))
    except Unreadable:
        return None
    counter = Axis(_EDIT, ONE, num(len(edits)))
    passed = screen_each(
        replace(claim, free=(counter, *claim.free), assumptions=failed.lowered.claim.assumptions), seed
    )
    return None if passed is None else list(compress(edits, passed))


def form_of(draft: Draft, edit: Edit) -> str:
    """The text that an edit gives its unit."""
    assert edit.unit
    if edit.unit.start == edit.unit.end:
        return edit.factor
    span, (start, end) = draft.whole(edit.unit.span), edit.splice.span
    return draft.written(span._replace(start=min(span.start, start), end=max(span.end, end)), edit.splice)


def _with_choices(items: Items, choices: Choices) -> Items:
    """Stretches nest, so the shortest are made into choices first."""
    cells: list[Items] = [
        (item._replace(args=tuple(_with_choices(inside, choices) for inside in item.args)) if item.args else item,)
        for item in items
    ]
    own = choices.get(id(items), {})
    for start, end in sorted(own, key=lambda stretch: stretch[1] - stretch[0]):
        printed = tuple(item for cell in cells[start:end] for item in cell)
        choice = Item(_CHOICE, items[start].start, items[start].start, 0, (printed, tuple(own[start, end])))
        cells[start:end] = [()] * (end - start)
        cells[start] = (choice, *cells[start])
    return tuple(item for cell in cells for item in cell)
