"""Sums over sets and integrals, as weighted sums over any points: what holds for all of those holds for them."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from kenzan.core.build import ONE, axis_of, mul, num, power
from kenzan.core.expr import Axis, Expr, Mul, Pow, Reduce
from kenzan.core.quantity import Quantity
from kenzan.core.walk import alike, inputs, mentioned
from kenzan.infer import atoms as a
from kenzan.infer import opaque
from kenzan.infer.kinds import POSITIVE
from kenzan.infer.naming import Naming
from kenzan.infer.symbols import SIZE, Shape
from kenzan.notation import algebra
from kenzan.notation import spellings as s
from kenzan.notation.constructs.variables import Variable
from kenzan.notation.context import index_name
from kenzan.notation.items import Item, Items, spell, split, walk
from kenzan.notation.parser import Parser
from kenzan.notation.tensor import Tensor, need_scalar, scalar


def reduction(naming: Naming, parser: Parser, item: Item) -> Tensor | None:
    """A sum or a product over a set, or between bounds that are no plain sizes. None for any other."""
    (index, *rest), signs = split(item.sub, s.RELATIONS)
    if not a.is_lone(index):
        for bound in (item.sup, *rest[-1:]):
            naming.count(parser, bound if "," not in a.letters(bound) else ())
        return None
    name, bounds = index_name(index[0]), [*rest, item.sup]
    if _is_plain(naming, parser, name, signs, bounds):
        return None
    region = ("sum", *signs, *map(spell, bounds)) if rest else ("sum", name)
    axis, point, weight = _points(naming, parser, region, bounds, Shape())
    with parser.context.binding(values={name: point}):
        body = parser.term()
    if item.text == "\\prod":
        moving = naming.moving(parser.context) & a.letters(sum(bounds, ()))
        return scalar(Reduce("prod", axis, power(need_scalar(body, "a factor"), weight if moving else ONE)))
    return body.map(lambda entry: Reduce("sum", axis, mul(weight, entry)))


def _is_plain(naming: Naming, parser: Parser, name: str, signs: list[str], bounds: list[Items]) -> bool:
    if signs == ["="] and bounds[-1]:
        counted = [naming.count(parser, bound) for bound in bounds]
        series = all(one or "\\infty" in a.letters(bound) for one, bound in zip(counted, bounds, strict=True))
        naming.abstracted |= series and not all(counted)
        return all(counted) or (series and naming.literal)
    if signs == ["\\in"]:
        return bool(bounds[0]) and bounds[0][0].text == "\\{" and "," in a.letters(bounds[0])
    if bounds[-1] or not naming.index(parser, name):
        return False
    for other in bounds[:-1]:
        naming.subscript(parser, other)
    return True


def _points(
    naming: Naming, parser: Parser, region: Hashable, bounds: list[Items], shape: Shape
) -> tuple[Axis, Tensor, Expr]:
    """Any points with any positive weights. Both may depend on all that varies in the bounds."""
    context, symbols = parser.context, naming.symbols
    axis = axis_of(symbols.plain(context, "points", "", [], Shape(), SIZE, False).value)
    moving = naming.moving(context)
    ends = [parser.read((a.named(item),)) for bound in bounds for item in walk(bound) if index_name(item) in moving]
    point = symbols.function(context, region, "", [scalar(axis.index), *ends], shape, algebra.REAL)
    weight = symbols.function(context, (region, "weight"), "", [scalar(axis.index), *ends], Shape(), POSITIVE)
    return axis, point, weight.value


def integral(
    naming: Naming, parser: Parser, item: Item, over: Variable, integrand: Items, body: Tensor
) -> Tensor | None:
    naming.abstracted = True
    quantity = over.target.quantity
    if naming.literal:
        return None if item.sup or not body.is_scalar else _marginal(naming, parser, quantity, integrand, body.value)
    region = "integral", spell(item.sub), spell(item.sup), "" if item.sup else quantity.name
    axis, point, weight = _points(
        naming, parser, region, [item.sub, item.sup], Shape(over.value.rows, over.value.columns)
    )
    naming.symbols.twins.append((mentioned(point.table.body)[0], quantity))
    moved = algebra.replacing([(over.target, replace(point, reference=None))], body)
    return moved.map(lambda entry: Reduce("sum", axis, mul(weight, entry)))


def _marginal(naming: Naming, parser: Parser, variable: Quantity, integrand: Items, body: Expr) -> Tensor | None:
    """Where one density is all that depends on the variable, the integral over its whole range is its marginal."""
    powers: Counter[Expr] = Counter()
    for factor in body.factors if isinstance(body, Mul) else (body,):
        inverted = isinstance(factor, Pow) and factor.exponent == num(-1)
        base = factor.base if isinstance(factor, Pow) and inverted else factor
        powers[next((known for known in powers if alike(known, base)), base)] += -1 if inverted else 1
    varying = [base for base, count in powers.items() if count and variable in inputs(base)]
    if len(varying) != 1 or powers[varying[0]] != 1:
        return None
    rest = [power(base, num(count)) for base, count in powers.items() if count and base is not varying[0]]
    for atom in a.atoms_in(integrand, naming.kinds.step.is_call):
        parts = a.parted(atom.group)[0] if atom.group else []
        others = [part for part in parts if spell(part) != variable.name]
        if not atom.group or len(others) != len(parts) - 1 or variable.name in a.letters(sum(others, ())):
            continue
        if a.is_probability(*atom) and alike(opaque.joint(naming, parser, atom.item, parts).value, varying[0]):
            marginal = opaque.joint(naming, parser, atom.item, others).value
        elif a.is_density(atom) and parts[0] not in others and alike(parser.read(atom.items).value, varying[0]):
            marginal = ONE
        else:
            continue
        naming.symbols.notes[f"`{spell(atom.items)}` is a density of `{variable.name}`"] = None
        return scalar(mul(*rest, marginal))
    return None
