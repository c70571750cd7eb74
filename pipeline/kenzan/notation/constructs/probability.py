"""The Gaussian density, means, variances and covariances."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kenzan.core.build import HALF, INF, ONE, PI, TWO, ZERO, call, delta, div, mul, neg, power
from kenzan.core.expr import Axis, Entry, Expect, Expr, Index, Let, Reduce, Table
from kenzan.core.quantity import Normal, Quantity, Scalars
from kenzan.core.walk import inputs
from kenzan.notation import algebra
from kenzan.notation import spellings as s
from kenzan.notation.calls import DENSITIES, arguments_of
from kenzan.notation.conditions import condition
from kenzan.notation.constructs.integrals import integrate, whole_domain
from kenzan.notation.constructs.operands import bracket
from kenzan.notation.constructs.table import construct, words
from kenzan.notation.constructs.variables import Variable
from kenzan.notation.errors import Misshapen, Unknown, Unreadable
from kenzan.notation.items import PARENTHESES, Item, Items, spell, split
from kenzan.notation.scope import Symbol
from kenzan.notation.tensor import (
    Reference,
    Tensor,
    column,
    conform,
    lazy_scalar,
    minus,
    scalar,
    size,
    times,
    transpose,
    unify,
)

if TYPE_CHECKING:
    from kenzan.notation.parser import Parser

Mean = Callable[[Tensor], Tensor]


def covariance_for(value: Tensor, covariance: Tensor) -> Tensor:
    """A scalar beside a vector stands for that multiple of the identity."""
    if covariance.is_scalar and not value.is_scalar:
        return times(covariance, Tensor(value.rows, value.rows, delta))
    if not (unify(covariance.rows, value.rows) and unify(covariance.columns, value.rows) and unify(value.columns, ONE)):
        raise Misshapen(f"a covariance that is {covariance.shape} does not suit a variable that is {value.shape}")
    return covariance


def _is_density(parser: Parser, item: Item) -> bool:
    following = parser.peek()
    return bool(following and following.text == "(" and arguments_of(following)[1] in (["\\mid", ","], [";", ","]))


def _is_undefined_density(parser: Parser, item: Item) -> bool:
    own = parser.context.scope.symbols.get(item.text, ())
    return _is_density(parser, item) and not any(set(symbol.separators) - {","} for symbol in own)


@construct(
    ["\\mathcal{N}", "N", s.word("N"), s.word("Normal")],
    holds=[
        r"\mathcal{N}(x \mid \mu, \sigma^2) = \frac{1}{\sqrt{2 \pi} \sigma} e^{-(x - \mu)^2 / (2 \sigma^2)}",
        r"\int \mathcal{N}(\mathbf{u} \mid \mathbf{v}, S) \, d\mathbf{u} = 1",
    ],
    fails=[r"\mathcal{N}(x \mid \mu, \sigma^2) = \mathcal{N}(x \mid \mu, \sigma)"],
    outranks=_is_undefined_density,
)
def gaussian(parser: Parser, item: Item) -> Tensor | None:
    """The density of a Gaussian with that mean and covariance."""
    if not _is_density(parser, item) or item.primes:
        return None
    group = parser.take()
    point, mean, spread = map(parser.read, arguments_of(group)[0])
    if not conform(point, mean):
        raise Misshapen(f"the variable of this Gaussian is {point.shape}, but its mean is {mean.shape}", group.span)
    offset = minus(point, mean)
    offset = Tensor(spread.rows, ONE, offset.at) if offset.fills else offset
    covariance = covariance_for(offset, spread)

    def density() -> Expr:
        if offset.is_scalar:
            scale = power(mul(TWO, PI, covariance.value), neg(HALF))
            return mul(scale, call("exp", neg(div(power(offset.value, TWO), mul(TWO, covariance.value)))))
        distance = algebra.dot(offset, times(algebra.inverse(covariance), offset)).value
        volume = power(algebra.determinant(covariance).value, neg(HALF))
        return mul(
            power(mul(TWO, PI), mul(neg(HALF), size(offset.rows))), volume, call("exp", mul(neg(HALF), distance))
        )

    return parser.scripted(parser.raised(lazy_scalar(density), item.sup, item), group)


def _operands(parser: Parser, item: Item) -> tuple[list[Tensor], Mean, Item]:
    """What stands in `E[a, b \\mid c]`, and the mean that it asks for."""
    group = bracket(parser)
    if group is None:
        values = [parser.factor()]
        return values, _mean(parser, item, values, []), item.bare
    (inside, *conditions), _ = split(group.args[0], ("\\mid",))
    values = [parser.read(part) for part in split(inside, (",",))[0]]
    given = [part for condition in conditions for part in split(condition, (",",))[0]]
    return values, _mean(parser, item, values, given), group


def _mean(parser: Parser, item: Item, values: list[Tensor], given: list[Items]) -> Mean:
    scope = parser.context.scope
    sources = frozenset().union(*[inputs(value.table) for value in values])
    if density := _density(parser, item, sources, given):
        return density
    held = [parser.read(part).reference for part in given]
    if not all(held):
        raise Unreadable("a mean can be conditioned only on symbols", item.span)
    fixed = [reference for reference in held if reference]
    laws = [law for law in scope.laws if law.quantity in sources]
    normals = sorted((q for q in sources if isinstance(q.domain, Normal)), key=lambda quantity: quantity.name)
    if laws:
        if given or normals:
            raise Unreadable("a variable of unknown distribution has no known conditional or joint mean", item.span)
        return _over_outcomes(parser)
    symbols = (symbol for group in scope.symbols.values() for symbol in group)
    if not (normals or scope.laws or any(isinstance(symbol.quantity.domain, Normal) for symbol in symbols)):
        # An undeclared `E(w)` may as well be an error function, which a first mention defines.
        raise (Unknown if item.text == "E" and parser.items[parser.at - 1].text == "(" else Unreadable)(
            "nothing here is declared random", item.span, "declare it `normal` or `random`, or define its density"
        )
    kept = _held_normals(parser, item, normals, fixed)
    return lambda value: value.map(lambda entry: Expect(entry, kept))


def _held_normals(parser: Parser, item: Item, normals: list[Quantity], fixed: list[Reference]) -> tuple[Quantity, ...]:
    held = [reference.quantity for reference in fixed if isinstance(reference.quantity.domain, Normal)]
    for reference in fixed:
        above = {q for q in inputs(Entry(reference.quantity)) if isinstance(q.domain, Normal)} - set(held)
        member = reference.prefix and isinstance(reference.quantity.domain, Normal)
        if member or above & set(normals):
            raise Unreadable("a mean conditioned on an effect of its variables is not supported", item.span)
    named = [
        parser.read(part)
        for part in split(split(item.sub, ("\\sim", "\\mid"))[0][0], (",",))[0]
        if _names_normal(parser, part)
    ]
    over = [value.reference.quantity for value in named if value.reference]
    return tuple(held + [normal for normal in normals if over and normal not in over and normal not in held])


def _names_normal(parser: Parser, items: Items) -> bool:
    symbols = parser.context.scope.symbols.get(items[0].text, ()) if len(items) == 1 else ()
    return any(isinstance(symbol.quantity.domain, Normal) and symbol.name == spell(items) for symbol in symbols)


def _over_outcomes(parser: Parser) -> Mean:
    """Any distribution is a sum over outcomes with any chances, of which there may be any number."""
    scope = parser.context.scope
    chances = scope.chances
    assert chances

    def mean(entry: Expr) -> Expr:
        outcome = Axis(Index("ω"), ONE, chances.axes[0].hi)
        bindings = []
        for law in scope.laws:
            if law.quantity in inputs(entry):
                parser.context.use(law)
                own = tuple(axis.index for axis in law.quantity.axes)
                bindings.append((law.quantity, Table(law.quantity.axes, Entry(law.outcomes, (outcome.index, *own)))))
        if not bindings:
            return entry
        return Reduce("sum", outcome, mul(Entry(chances, (outcome.index,)), Let(tuple(bindings), entry)))

    return lambda value: value.map(mean)


def _density(parser: Parser, item: Item, sources: frozenset[Quantity], given: list[Items]) -> Mean | None:
    """The mean against a defined `p(t)` or `p(t \\mid x)`, or against the density that the subscript names."""
    named = split(item.sub, ("\\sim",))[0][-1]
    symbols = parser.context.scope.symbols
    bases = (
        [named[0].text] if named and any(known.parameters for known in symbols.get(named[0].text, ())) else DENSITIES
    )
    fitting = []
    for symbol in (
        symbol for base in bases for symbol in symbols.get(base, ()) if symbol.parameters and not symbol.slots
    ):
        count = next((at + 1 for at, text in enumerate(symbol.separators) if text != ","), len(symbol.parameters))
        variables = [parameter.target.quantity for parameter in symbol.parameters[:count]]
        conditions = {spell(parameter.items) for parameter in symbol.parameters[count:]}
        random = any(isinstance(quantity.domain, Normal) for quantity in variables)
        if (
            sources & set(variables)
            and {spell(part) for part in given} <= conditions
            and not (random or symbol.carried)
        ):
            fitting.append((len(conditions), symbol, count))
    fitting = [entry for entry in fitting if entry[0] == min(entry[0] for entry in fitting)]
    if len(fitting) > 1:
        raise Unreadable("several densities would fit this mean", item.span, "name one, as in `\\mathbb{E}_q`")
    if not fitting:
        return None
    _, symbol, count = fitting[0]
    parser.context.use(symbol)
    return lambda value: _against(symbol, count, value)


def _against(density: Symbol, count: int, value: Tensor) -> Tensor:
    value = times(Reference(density.quantity).tensor(), value)
    for parameter in density.parameters[:count]:
        domain = parameter.target.quantity.domain
        if domain in (Scalars("natural"), Scalars("binary")):
            axis = Axis(Index(spell(parameter.items)), ZERO, ONE if domain == Scalars("binary") else INF)
            summand = algebra.replacing([(parameter.target, scalar(axis.index))], value)
            value = summand.map(lambda entry, axis=axis: Reduce("sum", axis, entry))  # type: ignore[misc]
        else:
            value, _ = integrate(value, Variable(parameter.target, parameter.value, {}), *whole_domain(domain))
    return value


@construct(
    ["\\mathbb{E}", s.word("E"), "E", "\\mathbf{E}"],
    holds=[r"\mathbb{E}[z^2] = \mu^2 + \sigma^2"],
    fails=[r"\mathbb{E}[z^2] = \mathbb{E}[z]^2"],
    is_operator=True,
)
def expectation(parser: Parser, item: Item) -> Tensor | None:
    """A mean: over the `normal` or `random` symbols, or against a defined density."""
    if item.text in ("E", "\\mathbf{E}") and not parser.sees(*PARENTHESES):
        return None
    values, mean, group = _operands(parser, item)
    if len(values) != 1:
        raise Unreadable("a mean takes one value", group.span)
    if group.sup and not parser.transposes(group.sup) and group.text == "(":
        if parser.context.choose((item, group), {"as a power of the mean": False, "as the mean of a power": True}):
            return mean(parser.scripted(values[0], group))
    return parser.scripted(parser.raised(mean(values[0]), item.sup, item), group)


@construct(
    ["P", "\\mathbb{P}", *words("P Pr Prob")],
    holds=[r"\Pr(z < \mu) = 1/2"],
    fails=[r"P(z > \mu + \sigma) = 1/2"],
)
def probability(parser: Parser, item: Item) -> Tensor | None:
    """The probability of an inequality between `normal` symbols."""
    group = parser.peek()
    inside = group.args[0] if group and group.text in PARENTHESES and item.plain else ()
    signs = {inner.text for inner in inside}
    if signs.isdisjoint(("<", "\\le", ">", "\\ge")) or "\\mid" in signs:
        return None
    event = scalar(condition(parser, inside))
    if not any(isinstance(quantity.domain, Normal) for quantity in inputs(event.value)):
        return None
    return parser.scripted(_mean(parser, item, [event], [])(event), parser.take())


def angled_mean(parser: Parser, item: Item) -> Tensor:
    value = parser.read(item.args[0])
    return parser.superscripted(_mean(parser, item, [value], [])(value), item)


@construct(
    [*words("var Var VAR cov Cov COV"), "\\mathbb{V}"],
    holds=[r"\operatorname{var}[a z] = a^2 \sigma^2", r"\operatorname{cov}[z, z^2] = 2 \mu \sigma^2"],
    fails=[r"\operatorname{var}[a z] = a \sigma^2"],
    is_operator=True,
)
def covariance(parser: Parser, item: Item) -> Tensor:
    """A variance, or the covariance of one or two vectors."""
    if item.text == "\\mathbb{V}" and parser.sees(s.word("ar")):
        parser.take()
    values, mean, group = _operands(parser, item)
    if len(values) > 2 or not all(value.is_scalar or value.is_vector for value in values):
        raise Unreadable("a covariance takes one or two scalars or vectors", group.span)
    first, second = column(values[0]), column(values[-1])
    spread = minus(mean(times(first, transpose(second))), times(mean(first), transpose(mean(second))))
    return parser.scripted(parser.raised(spread, item.sup, item), group)
