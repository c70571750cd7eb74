"""The slips that authors make, each as the edits that would undo it in one term.

The same edits, made in a step that holds, are the slips that `--mutate` plants.
"""

import re
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise

from kenzan.check.repair.draft import Draft, Edit, is_transposed
from kenzan.check.repair.layout import SUMS, Factor, Term
from kenzan.check.report import Splice
from kenzan.core.quantity import Function
from kenzan.notation import spellings as s
from kenzan.notation.items import PARENTHESES, Item, Items, spell, split, walk
from kenzan.notation.names import is_function
from kenzan.notation.scope import SLOT, Symbol
from kenzan.source import Span

Rule = Callable[[Draft, Term], Iterator[Edit]]
_RELATIVES = [("sin", "cos", "tan"), ("sinh", "cosh", "tanh"), ("exp", "ln"), ("max", "min"), ("sum", "prod")]
_OTHER_SIGNS = {"<": (">", "\\le"), ">": ("<", "\\ge"), "\\le": ("\\ge",), "\\ge": ("\\le",)}
_JOINER = re.compile(r"\\(?:cdot|times)\b *")
MAX_MATRICES = 6


def relations(draft: Draft) -> Iterator[Edit]:
    """An inequality that points the wrong way or is not strict."""
    suffix = "q" * draft.written(draft.spans[1]).endswith("q")
    for other in _OTHER_SIGNS.get(draft.link.relation.token.text, ()):
        yield Edit(Splice(draft.spans[1], other + suffix * (len(other) > 1)))


def sign(draft: Draft, term: Term) -> Iterator[Edit]:
    """An exponent of -1 is never made 1: `power` takes it out."""
    if term.role == "exponent" and term.is_alone and spell(term.items) == "-1":
        return
    if term.sign and term.sign.text == "-" and term.is_first:
        yield draft.edit(term, draft.without(term.sign.span), "", term.front, "-1")
    elif term.sign and term.sign.text in "+-":
        yield draft.edit(term, term.sign.span, "+" if term.sign.text == "-" else "-", term.front, "-1")


def lost_sign(draft: Draft, term: Term) -> Iterator[Edit]:
    if not (term.outer and term.is_alone):
        yield from _negated(draft, term)


def negated_argument(draft: Draft, term: Term) -> Iterator[Edit]:
    """This comes later than other signs, or it would double each of them: `-\\operatorname{Tr}(-A)`."""
    if term.outer and term.is_alone and not term.is_part_of_fraction:
        yield from _negated(draft, term)


def _negated(draft: Draft, term: Term) -> Iterator[Edit]:
    if not term.sign and term.is_value and spell(term.factors[0].items) != "0":
        yield draft.insert(term, term.span, "-", term.front, "-1")


def difference(draft: Draft, term: Term) -> Iterator[Edit]:
    """`t - y` for `y - t`."""
    if term.is_first and term.is_value:
        parts, signs = split(term.items, s.SIGNS | s.SEPARATORS)
        if signs == ["-"] and all(parts):
            yield draft.edit(term, *draft.swapped(*map(_span, parts)), term.whole)


def number(draft: Draft, term: Term) -> Iterator[Edit]:
    """A number that is off by one, or by a factor of two."""
    return _numbers(draft, term, lambda old: [old + 1, old - 1, *[2 * old, old / 2] * term.is_value])


def other_number(draft: Draft, term: Term) -> Iterator[Edit]:
    return _numbers(draft, term, lambda old: [new for new in range(2, 10) if abs(new - old) > 1 and term.is_value])


def _numbers(draft: Draft, term: Term, others: Callable[[int], list[float]]) -> Iterator[Edit]:
    """A factor, an exponent or a denominator is never made 1: other rules take it out."""
    idle = len(term.factors) > 1 or (term.is_alone and term.role in ("exponent", "denominator") and not term.sign)
    least = 2 if idle else 0 if term.is_alone and not (term.is_value and term.outer) else 1
    for factor in term.factors:
        digits = "".join(item.text for item in factor.items)
        if factor.kind == "number" and digits.isdecimal() and len(digits) < 10:
            span = Span(factor.span.start, factor.items[-1].base_end)
            wanted = (int(new) for new in others(int(digits)) if new >= least and new == int(new) != int(digits))
            yield from (draft.edit(term, span, str(new), factor.unit) for new in dict.fromkeys(wanted))


def coefficient(draft: Draft, term: Term) -> Iterator[Edit]:
    """A factor of 2 or of a half that was lost, or a number that does not belong."""
    if not term.is_value:
        return
    first, written = term.factors[0], draft.written(term.span)
    if first.kind not in ("number", "fraction"):
        yield draft.insert(term, term.span, "2 ", term.front, "2")
        if term.role == "exponent":
            yield draft.edit(term, term.span, f"{written}/2", term.unit)
        elif len(term.factors) == 1 and first.kind == "name" and first.is_scalar and not term.is_part_of_fraction:
            yield draft.edit(term, term.span, f"\\frac{{{written}}}{{2}}", term.front, "1/2")
        elif not term.is_part_of_fraction:
            yield draft.insert(term, term.span, f"{draft.half} ", term.front, "1/2")
    for factor in term.factors:
        if factor.is_numeral:
            yield from _dropped(draft, term, factor)
        elif factor.kind == "fraction" and factor.items[0].plain and spell(factor.items[0].args[1]).isdigit():
            yield draft.exchange(term, factor, _as_factor(draft, factor.items[0].args[0]))


def power(draft: Draft, term: Term) -> Iterator[Edit]:
    """A square that was lost, or an exponent that does not belong."""
    for factor in term.operands:
        last = factor.items[-1]
        if last.sup and not is_transposed(last) and (factor.is_scalar or spell(last.sup) != "-1"):
            yield draft.edit(term, draft.superscript(last), "", factor.unit)
        elif not last.sup and factor.kind not in ("number", "fraction") and (factor.is_scalar or factor.is_square):
            yield draft.edit(term, draft.superscript(last), f"^{draft.script('2')}", factor.unit)
    for factor in term.factors:
        head = factor.items[0]
        if factor.kind in ("call", "operator") and spell(head.sup).isdigit() and head.text not in SUMS:
            yield draft.edit(term, draft.superscript(head), "", factor.unit)


def inverse(draft: Draft, term: Term) -> Iterator[Edit]:
    for factor in (factor for factor in term.operands if factor.is_square):
        last = factor.items[-1]
        if not last.sup or spell(last.sup) == "-1":
            yield draft.edit(term, draft.superscript(last), "" if last.sup else "^{-1}", factor.unit)
        elif is_transposed(last):
            yield draft.exchange(term, factor, f"({draft.written(factor.span)})^{{-1}}")


def transpose(draft: Draft, term: Term) -> Iterator[Edit]:
    """A transpose that was lost, that does not belong, or that stands on the wrong one of two factors."""
    toggles = []
    for factor in (one for one in term.operands if one.is_square or not (one.is_scalar or draft.shapes_fit)):
        last = factor.items[-1]
        if factor.is_symmetric:
            continue
        if last.sup and not is_transposed(last):
            yield draft.exchange(term, factor, f"({draft.written(factor.span)}){draft.transpose}")
        else:
            toggles.append(Splice(draft.superscript(last), "" if last.sup else draft.transpose))
            yield draft.edit(term, *toggles[-1], factor.unit)
    for first, second in pairwise(toggles):
        if bool(first.text) != bool(second.text):
            yield draft.edit(term, *draft.together([first, second]), term.unit)


def prime(draft: Draft, term: Term) -> Iterator[Edit]:
    """A function that is differentiated once too often or too seldom."""
    for factor in term.factors:
        head = factor.items[0]
        if factor.kind == "call" and any(map(_is_arbitrary, factor.scope.symbols.get(head.text, ()))):
            end = draft.whole(head.span).end
            if not head.sup:
                yield draft.edit(term, Span(end, end), "'", factor.unit)
            if draft.text[end - 1] == "'":
                yield draft.edit(term, Span(end - 1, end), "", factor.unit)


def index(draft: Draft, term: Term) -> Iterator[Edit]:
    """One index for another, or two in the wrong order."""
    if term.is_value:
        return
    for factor in (factor for factor in term.factors if factor.kind == "name" and not factor.items[0].sub):
        for old in draft.indices(factor.items) if not factor.items[0].sup else ():
            yield from (draft.exchange(term, factor, new) for new in draft.own_indices if new != old)
    letters = [item for item in term.items if draft.indices([item])] if term.is_first else []
    for one, other in pairwise(letters):
        yield draft.edit(term, *draft.swapped(one.span, other.span), term.unit)


def symbol(draft: Draft, term: Term) -> Iterator[Edit]:
    """One symbol for another of its kind, or a number where a size or a scalar belongs, or the reverse."""
    for factor in term.factors if term.role != "subscript" else ():
        head = factor.items[0]
        if spell(factor.items) == "1" or (factor.kind == "number" and term.is_part_of_fraction):
            yield from (draft.exchange(term, factor, name) for name in draft.scalars)
        elif factor.kind in ("name", "call") and head.text in factor.scope.symbols:
            own = factor.scope.symbols[head.text][-1]
            for other in draft.symbols:
                if _is_arbitrary(other) == _is_arbitrary(own) and is_function(other) == is_function(own):
                    yield from (draft.edit(term, *splice, factor.unit) for splice in _renamed(draft, head, own, other))
            if len(term.factors) == 1 and term.is_value and head.plain and not own.quantity.rank:
                yield draft.exchange(term, factor, "1")


def _renamed(draft: Draft, item: Item, own: Symbol, other: Symbol) -> Iterator[Splice]:
    """Another family keeps the subscripts that are printed. Any other symbol brings its own."""
    if other.quantity.rank != own.quantity.rank and len(other.quantity.axes) != len(own.quantity.axes):
        return
    indexed = bool(item.sub) and (SLOT in other.pattern.sub or (other.quantity.rank and not other.pattern.sub))
    if other.pattern.base != item.text and (indexed or other.pattern.sub == own.pattern.sub):
        yield Splice(item.bare.span, draft.spelled(other.pattern.base))
    elif not indexed and other is not own and not (item.sub and item.sup and item.sup[0].start < item.sub[0].start):
        yield Splice(Span(item.start, item.sub[-1].end if item.sub else item.base_end), draft.spelled(other.name))


def order(draft: Draft, term: Term) -> Iterator[Edit]:
    """Matrices in the wrong order, or a fraction upside down."""
    spans = [factor.span for factor in term.factors if not factor.is_scalar][:MAX_MATRICES]
    pairs = list(combinations(spans, 2))
    if len(spans) > 2:
        pairs += [(spans[0], Span(spans[1].start, spans[-1].end)), (Span(spans[0].start, spans[-2].end), spans[-1])]
    yield from (draft.edit(term, *draft.swapped(*pair), term.unit) for pair in pairs)
    for factor in term.factors:
        if factor.kind == "fraction" and all(factor.items[0].args):
            top, bottom = map(_span, factor.items[0].args)
            if draft.text[top.start - 1] == draft.text[bottom.start - 1] == "{":
                yield draft.edit(term, *draft.swapped(top, bottom), factor.unit)


def exchanged_names(draft: Draft, term: Term) -> Iterator[Edit]:
    """Two letters that have changed places throughout a term, or one index that stands for another throughout."""
    if term.outer:
        return
    places: dict[str, list[Span]] = {}
    for item in (item for factor in term.factors for item in walk(factor.items)):
        places.setdefault(item.text, []).append(item.bare.span)
    letters = [name for name in places if name in draft.link.scope.indices]
    vectors = [one.name for one in draft.symbols if one.quantity.rank == 1 and one.name in places]
    renamings = [{one: other, other: one} for names in (letters, vectors) for one, other in combinations(names, 2)]
    renamings += [{old: new} for old in letters for new in draft.own_indices if new != old and len(places[old]) > 1]
    for renaming in renamings:
        splices = (Splice(span, draft.spelled(new)) for old, new in renaming.items() for span in places[old])
        yield draft.edit(term, *draft.together(splices), term.unit)


def stray_factor(draft: Draft, term: Term) -> Iterator[Edit]:
    for factor in term.factors if term.is_value else ():
        yield from () if factor.is_numeral else _dropped(draft, term, factor)


def stray_term(draft: Draft, term: Term) -> Iterator[Edit]:
    if term.sign and not term.is_first:
        start = term.sign.start - (draft.text[term.sign.start - 1] == " ")
        yield draft.edit(term, Span(start, term.span.end), "", term.front, "0")


def lost_one(draft: Draft, term: Term) -> Iterator[Edit]:
    """A count, an exponent or an index that is off by one."""
    last = term.factors[-1]
    counts = last.kind == "name" and last.is_scalar and last.items[0].plain
    if term.is_last and term.outer and (counts or (term.role == "exponent" and len(term.items) > 1)):
        end = draft.whole(term.span).end
        yield from (draft.edit(term, Span(end, end), text, term.whole) for text in ("+1", "-1"))


def lost_sum(draft: Draft, term: Term) -> Iterator[Edit]:
    """A sum over an index that stands free in the term."""
    operators = (factor.items[0] for around in term.ancestry() for factor in around.factors)
    summed = {name for item in operators if item.text in SUMS for name in draft.indices(item.sub)}
    for factor in term.operands:
        for name in draft.indices(walk(factor.items)):
            if name not in summed:
                summed.add(name)
                yield draft.insert(term, factor.span, f"\\sum_{draft.script(name)} ", term.unit)


def lost_scalar(draft: Draft, term: Term) -> Iterator[Edit]:
    if not term.is_value or term.role == "exponent" or spell(term.factors[0].items) == "1":
        return
    first, written = term.factors[0], [draft.written(factor.span) for factor in term.factors]
    for name in (name for name in draft.scalars if name not in written):
        if first.kind == "number" and len(term.factors) > 1:
            yield draft.insert(term, term.factors[1].span, f"{name} ", term.front, name)
        else:
            yield draft.insert(term, term.span, f"{name} ", term.front, name)
        if not term.outer and first.kind != "fraction":
            yield draft.insert(term, term.span, f"\\frac{{1}}{{{name}}} ", term.front, f"1/{name}")


def lost_member(draft: Draft, term: Term) -> Iterator[Edit]:
    """A member of a family that belongs under the innermost sum, or a matrix that belongs in a product."""
    if not term.operands or term.role == "exponent":
        return
    summands = [after for before, after in pairwise(term.factors) if before.items[0].text in SUMS]
    operand = (summands or term.operands[:1])[-1]
    for one in (one for one in draft.symbols if not _is_arbitrary(one)):
        if one.quantity.rank == 2 and not one.slots:
            places = [factor for factor in term.operands if not factor.is_scalar]
        elif one.slots and not one.quantity.rank and operand.kind != "number":
            places = [operand] if all(axis.index.name in draft.own_indices for axis in one.slots) else []
        else:
            continue
        yield from (draft.insert(term, place.span, f"{draft.spelled(one.name)} ", place.unit) for place in places)


def root(draft: Draft, term: Term) -> Iterator[Edit]:
    """A square root that was lost, or that does not belong."""
    if term.role in ("numerator", "denominator") and term.is_first and term.is_value and spell(term.items) != "1":
        yield draft.edit(term, _span(term.items), f"\\sqrt{{{draft.written(_span(term.items))}}}", term.whole)
    for factor in term.operands:
        head = factor.items[0]
        if head.text == "\\sqrt" and head.plain and len(head.args) == 1:
            yield draft.exchange(term, factor, _as_factor(draft, head.args[0]))
        elif factor.kind in ("name", "group") and head.plain and len(term.items) > 1 and factor.is_scalar:
            inside = (head.args[0] if head.text in PARENTHESES else ()) or factor.items
            yield draft.exchange(term, factor, f"\\sqrt{{{draft.written(_span(inside))}}}")


def operator(draft: Draft, term: Term) -> Iterator[Edit]:
    """A function in the place of its relative, or a logarithm, a trace or a modulus that was lost."""
    for factor in term.factors:
        head = factor.items[0]
        for names in _RELATIVES:
            others = [name for name in names if head.text not in (f"\\{name}", s.word(name))]
            if len(others) < len(names):
                yield from (draft.edit(term, head.bare.span, f"\\{name}", factor.unit) for name in others)
    for before, factor in pairwise(term.factors):
        if before.kind == "operator" and before.items[0].text in (s.word("ln"), s.word("log")):
            yield draft.exchange(term, factor, f"|{draft.written(factor.span)}|")
    last = term.factors[-1]
    if term.outer is None and not all(factor.is_scalar for factor in term.factors):
        for name in ("\\operatorname{Tr}", "\\det"):
            yield draft.edit(term, term.span, f"{name}({draft.written(term.span)})", term.unit)
    elif term.outer is None and last in term.operands and last.kind != "number":
        yield draft.insert(term, last.span, "\\ln ", last.unit)


# The likeliest slips come first. A search ends with the first round that mends the step.
ROUNDS: list[list[Rule]] = [
    [sign, difference, lost_sign, inverse, transpose, prime],
    [power, coefficient, number, negated_argument],
    [stray_term, index, order, lost_sum, symbol],
    [lost_scalar, stray_factor, lost_member, operator, root, lost_one, other_number, exchanged_names],
]
# Under guessed types an edit is evidence of a slip only if it is small, and brings in no other symbol.
SMALL_ROUNDS: list[list[Rule]] = [*ROUNDS[:2], [order, lost_one]]


def _span(items: Items) -> Span:
    return Span(items[0].start, items[-1].end)


def _is_arbitrary(symbol: Symbol) -> bool:
    return isinstance(symbol.quantity.domain, Function)


def _as_factor(draft: Draft, items: Items) -> str:
    written = draft.written(_span(items)) if items else ""
    return f"({written})" if any(item.text in s.SIGNS for item in items) else written


def _dropped(draft: Draft, term: Term, factor: Factor) -> Iterator[Edit]:
    """A factor goes, or of a built-in function such as `\\ln(x)` the name alone."""
    if len(term.factors) > 1 and factor.kind != "differential":
        start, end = draft.without(factor.span)
        if joiner := _JOINER.match(draft.text, end):
            yield draft.edit(term, Span(start, joiner.end()), "", term.unit)
        else:
            yield draft.edit(term, Span(start, end), "", factor.unit if factor.is_scalar else term.unit)
    if factor.kind == "call" and factor.items[0].text not in factor.scope.symbols:
        yield draft.edit(term, draft.without(factor.items[0].span), "", factor.unit)
