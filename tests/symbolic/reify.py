"""A normal form as a core expression again, so that the evaluator can tell whether it kept its value."""

from kenzan.check.symbolic import comparisons, exponentials, integrals, matrices, powers, special, sums, trigonometry
from kenzan.check.symbolic.indices import Index, Infinity
from kenzan.check.symbolic.poly import Base
from kenzan.check.symbolic.substitution import Table
from kenzan.check.symbolic.symbols import Symbol
from kenzan.core import expr as core
from kenzan.core.build import INF, PI, ZERO, add, call, mul, num, power
from kenzan.core.quantity import Quantity, Scalars

CALLS = {
    exponentials.Exp: "exp",
    powers.Abs: "abs",
    special.Gamma: "gamma",
    special.Erf: "erf",
    special.Floor: "floor",
    special.Binomial: "binom",
    trigonometry.Arcsin: "arcsin",
    trigonometry.Arctan: "arctan",
}
REDUCTIONS = {sums.Sum: "sum", sums.Product: "prod", special.Greatest: "max"}


def reify(poly, names):
    """`names` gives the quantity of each source, and the expression of each free index."""
    return add(*[mul(num(c), *[power(_atom(atom, names), num(k)) for atom, k in monomial]) for monomial, c in poly])


def _bind(indices, names):
    axes, names = [], dict(names)
    for index in indices:
        axes.append(core.Axis(core.Index("i"), reify(index.lo, names), reify(index.hi, names)))
        names[index] = axes[-1].index
    return tuple(axes), names


def _table(poly, names):
    if not isinstance(poly.atom, Table):
        return core.Table((), reify(poly, names))
    axes, inner = _bind(poly.atom.bound, names)
    return core.Table(axes, reify(poly.atom.parts[0], inner))


def _differentiated(function, arguments, partials):
    """`function` of tables, differentiated by entries of them, at `arguments`."""
    points = [Quantity("z", argument.axes, len(argument.axes), Scalars("real")) for argument in arguments]
    body = function(*[core.Table(z.axes, core.Entry(z, tuple(axis.index for axis in z.axes))) for z in points])
    for which, at in partials:
        body = core.Derivative(body, core.Entry(points[which], at))
    return core.Let(tuple(zip(points, arguments, strict=True)), body)


def _symbol(atom, names):
    at, arguments, partials = atom.split(atom.parts)
    quantity, at = names[atom.source], tuple(reify(place, names) for place in at)
    if not arguments:
        return core.Entry(quantity, at)
    partials = [(which, tuple(reify(place, names) for place in entry)) for which, entry in partials]
    tables = [_table(argument, names) for argument in arguments]
    return _differentiated(lambda *given: core.Apply(quantity, at, given), tables, partials)


def _atom(atom, names):
    if type(atom) in REDUCTIONS:
        axes, inner = _bind(atom.bound, names)
        body = reify(atom.parts[0], inner)
        for axis in reversed(axes):
            body = core.Reduce(REDUCTIONS[type(atom)], axis, body)
        return body
    match atom:
        case Index():
            return names[atom]
        case Symbol():
            return _symbol(atom, names)
        case matrices.Det():
            return core.Det(_table(atom.matrix, names))
        case matrices.Inverse():
            return core.Inverse(_table(atom.matrix, names), *[reify(place, names) for place in atom.parts[1:]])
        case integrals.Integral(bound=(variable,)):
            x = Quantity("x", (), 0, Scalars("real"))
            body = reify(atom.parts[0], names | {variable: core.Entry(x)})
            return core.Integral(x, reify(variable.lo, names), reify(variable.hi, names), body)
    return _function(atom, [reify(part, names) for part in atom.parts])


def _function(atom, parts):
    match atom:
        case Infinity():
            return INF
        case special.Pi():
            return PI
        case powers.Prime():
            return num(atom.tag)
        case Base():
            return parts[0]
        case exponentials.Log():
            return call("ln", call("abs", *parts))
        case exponentials.Power() | exponentials.Raised():
            return power(*parts)
        case trigonometry.Wave():
            return call("sin" if atom.tag else "cos", *parts)
        case special.Polygamma():
            return _differentiated(lambda z: call("digamma", z.body), [core.Table((), *parts)], [(0, ())] * atom.tag)
        case comparisons.Delta():
            return core.Holds("=", *parts)
        case comparisons.Above():
            return core.Holds("<", ZERO, *parts)
    return call(CALLS[type(atom)], *parts)
