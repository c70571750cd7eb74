"""Integrals and means. Gaussians times polynomials are exact in any dimension; the rest goes to quadrature."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from kenzan.check.numeric.engine.arithmetic import FLOATS, Arithmetic
from kenzan.check.numeric.engine.budget import Refused, TooMuchWork
from kenzan.check.numeric.engine.cubature import normal_rule
from kenzan.check.numeric.engine.degrees import Degrees, degree, randoms, with_randoms
from kenzan.check.numeric.engine.dual import Array, Value, along, each, primal, spread, stack, total, where
from kenzan.check.numeric.engine.frames import Block, Frame, Indices
from kenzan.check.numeric.engine.kinks import listening
from kenzan.check.numeric.engine.machine import Machine, infinity, rule
from kenzan.check.numeric.engine.matrices import cholesky, identity_like, invert, summed
from kenzan.check.numeric.engine.pieces import Piece, pieces
from kenzan.check.numeric.engine.quadrature import Part, Range, integrate
from kenzan.check.numeric.engine.ridges import ridge_basis
from kenzan.check.numeric.engine.rules import fold
from kenzan.core.build import ZERO
from kenzan.core.expr import Axis, Expect, Expr, Integral, Let, Node, Table
from kenzan.core.quantity import Defined, Normal, Quantity, Simplex, Square
from kenzan.core.walk import dependencies, descendants, inputs

HALF = Fraction(1, 2)
MOST_DIMENSIONS = 120
# Points along each axis of the product rules for smooth integrands, by dimension.
SMOOTH_RULES = {2: (28, 40), 3: (16, 22), 4: (9, 12), 5: (6, 8)}
COARSE_RULES = (4, 5)

# Takes coordinates along a first axis, in front of the given number of others.
Field = Callable[[Value, int], Value]


@dataclass
class Space:
    """The entries of some quantities, laid end to end. With `random`, coordinates are their standard normal noise."""

    machine: Machine
    frame: Frame
    variables: tuple[Quantity, ...]
    random: bool

    def __post_init__(self) -> None:
        self.layouts = [self.machine.lay_out(item.axes, {}, self.frame, self.frame.depth) for item in self.variables]
        self.dimensions = sum(math.prod(counts) for _, _, counts, _ in self.layouts)
        if self.dimensions > MOST_DIMENSIONS:
            raise TooMuchWork
        fixed: Degrees = dict.fromkeys([item for item in self.frame.replaced if isinstance(item.domain, Defined)], 0)
        self.degrees = (
            with_randoms(self.variables, fixed, 1) if self.random else {**fixed, **dict.fromkeys(self.variables, 1)}
        )

    def bind(self, z: Value, depth: int) -> Frame:
        frame, used = self.frame, 0
        z = spread(z, (self.dimensions,), depth)
        for variable, (_, starts, counts, _) in zip(self.variables, self.layouts, strict=True):
            part = z[used : (used := used + math.prod(counts))]
            value = each(lambda leaf, counts=counts: leaf.reshape(counts + leaf.shape[1:]), part)  # type: ignore[misc]
            if self.random:
                value = self._drawn(variable, value, frame, depth)
            frame = frame.bind({variable: Block(spread(value, counts, depth), starts, counts, depth)})
        return frame

    def _drawn(self, variable: Quantity, noise: Value, frame: Frame, depth: int) -> Value:
        law, machine = variable.domain, self.machine
        assert isinstance(law, Normal)
        family = variable.axes[: len(variable.axes) - len(law.mean.axes)]
        inner = machine.lay_out(family, {}, frame, depth)[0]
        slots = range(len(family))

        def parameter(table: Table) -> Value:
            return machine.tabulate(table.axes, table.body, inner, frame, depth + len(family)).value

        if not law.mean.axes:
            return parameter(law.mean) + machine.power(parameter(law.covariance), HALF) * noise
        root = cholesky(machine, parameter(law.covariance))
        noise = each(lambda leaf: np.moveaxis(leaf, len(family), 0), noise)
        machine.admit(root, noise)
        value = parameter(law.mean) + summed(root * noise, 1)
        return each(lambda leaf: np.moveaxis(leaf, 0, len(slots)), value)

    def field(self, expr: Expr, indices: Indices) -> Field:
        return lambda z, depth: self.machine.value(expr, indices, self.bind(z, depth))


def holds_integrals(node: Node) -> bool:
    """Whether evaluating `node` may itself take quadrature."""
    known: bool | None = node.__dict__.get("_nested")
    if known is None:
        trees = [node, *[item.domain for item in dependencies([node]) if isinstance(item.domain, Defined)]]
        known = any(isinstance(part, Integral | Expect) for tree in trees for part in descendants(tree))
        node.__dict__["_nested"] = known
    return known


@rule(Expect)
def expect(machine: Machine, node: Expect, indices: Indices, frame: Frame) -> Value:
    space = Space(machine, frame, randoms(node), random=True)
    if not space.dimensions:
        return machine.value(node.body, indices, frame)
    return _sum_of(space, _pieces(node.body, space), indices, machine.depth(node, indices, frame))


@rule(Integral)
def integral(machine: Machine, node: Integral, indices: Indices, frame: Frame) -> Value:
    if isinstance(node.variable.domain, Simplex | Square):
        raise Refused(f"an integral over {node.variable.name}, whose entries are tied together, cannot be evaluated")
    depth, (variables, body) = machine.depth(node, indices, frame), _whole_space(node)
    if variables and (value := _closed_form(Space(machine, frame, variables, False), body, indices, depth)) is not None:
        return value
    space = Space(machine, frame, (node.variable,), random=False)
    lo, hi = (None if infinity(end) else machine.value(end, indices, frame) for end in (node.lo, node.hi))
    backwards = infinity(node.lo) > 0 or infinity(node.hi) < 0
    ends = (hi, lo) if backwards else (lo, hi)
    value = _iterated(
        machine, space.field(node.body, indices), space.dimensions, ends, depth, holds_integrals(node.body)
    )
    return -value if backwards and space.dimensions % 2 else value


def _whole_space(expr: Expr) -> tuple[tuple[Quantity, ...], Expr]:
    """The variables of integrals over all of space that stand directly inside each other, and their integrand."""
    known: tuple[tuple[Quantity, ...], Expr] | None = expr.__dict__.get("_whole_space")
    if known is None:
        known = (), expr
        if isinstance(expr, Integral) and (infinity(expr.lo), infinity(expr.hi)) == (-1, 1):
            inner, body = _whole_space(expr.body)
            known = ((expr.variable,), expr.body) if expr.variable in inner else ((expr.variable, *inner), body)
        elif isinstance(expr, Let):
            inner, body = _whole_space(expr.body)
            used = {item for name, value in expr.bindings for item in (name, *inputs(value))}
            shapes = dependencies(axis for variable in inner for axis in variable.axes)
            if inner and used.isdisjoint(inner) and dict(expr.bindings).keys().isdisjoint(shapes):
                known = inner, Let(expr.bindings, body)
        expr.__dict__["_whole_space"] = known
    return known


def _closed_form(space: Space, body: Expr, indices: Indices, depth: int) -> Value | None:
    """The integral over all of space, if the integrand is a polynomial or has Gaussian weights."""
    if degree(body, space.degrees) < math.inf:
        return _of_polynomial(space, body, indices, depth)
    parts = _pieces(body, space)
    if any(degree(part.exponent, space.degrees) != 2 for part in parts):
        return None
    try:
        return _sum_of(space, parts, indices, depth)
    except NotGaussian as refusal:
        alike = all(part.exponent == parts[0].exponent for part in parts)
        plain = all(degree(part.factor, space.degrees) < math.inf for part in parts)
        return _of_polynomial(space, body, indices, depth) if refusal.everywhere and alike and plain else None


def _of_polynomial(space: Space, body: Expr, indices: Indices, depth: int) -> Value:
    """Over all of space, no polynomial but zero has an integral, nor has it times a Gaussian that does not decay.

    One arbitrary point tells which it is.
    """
    arithmetic = space.machine.arithmetic
    somewhere = along(arithmetic.array(np.sin(np.arange(1, space.dimensions + 1) ** 2)), depth)
    value = primal(space.field(body, indices)(somewhere, depth))
    space.machine.diverged |= bool((abs(value) > 1e-9).all())
    return np.where(value == 0, arithmetic.zero, arithmetic.nan)


class NotGaussian(Exception):
    """The quadratic does not make the integrand decay, though something else may."""

    def __init__(self, everywhere: bool) -> None:
        self.everywhere = everywhere


def _pieces(body: Expr, space: Space) -> list[Piece]:
    nudged = frozenset(item for item in space.frame.nudges if isinstance(item.domain, Defined))
    key = (frozenset(space.degrees.items()), nudged)
    known: dict[object, list[Piece]] = body.__dict__.setdefault("_pieces", {})
    if key not in known:
        known[key] = pieces(body, space.degrees, nudged)
    return known[key]


def _sum_of(space: Space, parts: list[Piece], indices: Indices, depth: int) -> Value:
    machine = space.machine

    def over(piece: Piece, axes: tuple[Axis, ...], indices: Indices, depth: int) -> Value:
        if not axes:
            return _gaussian(space, piece, indices, depth, alone=len(parts) == 1)
        if infinity(axes[0].lo) or infinity(axes[0].hi):
            raise Refused("an integral of an infinite sum cannot be evaluated")
        return fold(
            machine, "sum", axes[0], indices, space.frame, depth, lambda inner: over(piece, axes[1:], inner, depth + 1)
        )

    values = [over(piece, piece.axes, indices, depth) for piece in parts]
    return sum(values[1:], values[0])


def _gaussian(space: Space, piece: Piece, indices: Indices, depth: int, alone: bool) -> Value:
    """One piece, as its total weight times the mean of its factor under the Gaussian that the exponent describes."""
    machine, order = space.machine, degree(piece.factor, space.degrees)
    weight, centre, root = machine.arithmetic.one, None, None
    if piece.exponent != ZERO:
        weight, centre, root = _complete_square(space, space.field(piece.exponent, indices), depth)
        if not space.random and (endless := primal(root) != primal(root)).any():
            if order == math.inf or not alone:
                raise NotGaussian(endless[-1, -1].all())
            if endless[-1, -1].all():
                machine.diverged = True
                return machine.arithmetic.nan

    def standardised(expr: Expr) -> Field:
        def field(u: Value, inner: int) -> Value:
            if root is not None:
                widen = _widener(depth, inner)
                machine.admit(widen(root, 2), u)
                u = widen(centre, 1) + summed(widen(root, 2) * spread(u, (space.dimensions,), inner), 1)
            return space.field(expr, indices)(u, inner)

        return field

    if order < math.inf:
        return weight * _polynomial_mean(machine, standardised(piece.factor), space.dimensions, int(order), depth)
    return weight * _mean(space, piece.factor, standardised, depth)


def _widener(depth: int, inner: int) -> Callable[[Value, int], Value]:
    """Makes room, behind the own axes of a vector or matrix, for the axes of nodes."""
    extra = (1,) * (inner - depth)
    return lambda value, own: each(lambda leaf: leaf.reshape(leaf.shape[:own] + extra + leaf.shape[own:]), value)


def _complete_square(space: Space, exponent: Field, depth: int) -> tuple[Value, Value, Value]:
    """The weight, mean and root of the covariance. Differences at unit steps are exact for a quadratic."""
    machine, size = space.machine, space.dimensions
    unit, pairs = np.eye(size, dtype=int), list(itertools.combinations_with_replacement(range(size), 2))
    probes = np.array([0 * unit[0], *unit, *[unit[i] + unit[j] for i, j in pairs]]).T
    values = exponent(along(machine.arithmetic.array(probes), depth), depth + 1)
    values = spread(values, (probes.shape[1],), depth)
    place = np.zeros((size, size), int)
    for count, (i, j) in enumerate(pairs, 1 + size):
        place[i, j] = place[j, i] = count
    origin, steps = values[0], values[1 : 1 + size]
    precision = steps[:, None] + steps[None] - values[place] - origin
    half = machine.arithmetic.number(HALF)
    slope = steps - origin + half * summed(precision * identity_like(precision))
    if space.random:
        precision = precision + identity_like(precision)
    covariance, det, singular = invert(machine, spread(precision, (size, size), depth))
    centre = summed(covariance * slope, 1)
    root = where(singular, machine.arithmetic.nan, cholesky(machine, covariance))
    weight = machine.call("exp", origin + half * summed(slope * centre)) * machine.power(det, -HALF)
    if not space.random:
        weight = weight * machine.power(2 * machine.arithmetic.pi(), Fraction(size, 2))
    return weight + 0 * primal(root)[-1, -1], spread(centre, (size,), depth), spread(root, (size, size), depth)


def _polynomial_mean(machine: Machine, field: Field, dimensions: int, order: int, depth: int) -> Value:
    nodes, weights = normal_rule(dimensions, order, machine.arithmetic.bits)
    machine.charge(nodes.size)
    values = field(along(nodes, depth), depth + 1) * along(weights, depth)
    result = total(values, len(weights), depth)
    return machine.settled(result, abs(primal(values)).max(0)) if machine.arithmetic.precise else result


def _mean(space: Space, factor: Expr, standardised: Callable[[Expr], Field], depth: int) -> Value:
    """The mean of a factor that is not a polynomial, with quadrature only in the directions that need it."""
    machine, field, size = space.machine, standardised(factor), space.dimensions
    hard, nested = size, holds_integrals(factor)
    if size > 1 and (ridges := ridge_basis(machine, factor, space.degrees, standardised, size, depth)):
        basis, hard, order = ridges
        order += sum(map(len, space.frame.nudges.values()))
        field = _across_ridges(machine, field, basis, hard, order, depth)
    if machine.shrunk and hard <= max(SMOOTH_RULES):  # Small noise makes a function all but a polynomial.
        with listening(machine, depth, COARSE_RULES[0] ** hard, share=True) as kinks:
            coarse = _two_rules(machine, field, hard, depth, COARSE_RULES, machine.arithmetic)
        if not kinks and (primal(coarse.error) <= 1e-10 * coarse.mass).all():
            return machine.approximate(*coarse)
    if hard > 1 and (smooth := _smooth_mean(machine, field, hard, depth)) is not None:
        return smooth
    scale = machine.power(2 * machine.arithmetic.pi(), Fraction(-hard, 2))

    def weighted(u: Value, inner: int) -> Value:
        return field(u, inner) * machine.call("exp", -0.5 * summed(u * u)) * scale

    return _iterated(machine, weighted, hard, (None, None), depth, nested)


def _across_ridges(machine: Machine, field: Field, basis: Array, hard: int, order: int, depth: int) -> Field:
    """The mean over all but the first `hard` columns of `basis`, along which `field` is a polynomial."""

    def reduced(u: Value, inner: int) -> Value:
        columns = _widener(depth, inner + 1)(basis, 2)
        fixed = summed(columns[:, :hard] * _widener(inner, inner + 1)(u, 1), 1)
        if hard == len(basis):
            return total(field(fixed, inner + 1), 1, inner)

        def polynomial(rest: Value, deeper: int) -> Value:
            return field(fixed + summed(columns[:, hard:] * rest, 1), deeper)

        return _polynomial_mean(machine, polynomial, len(basis) - hard, order, inner)

    return reduced


def _smooth_mean(machine: Machine, field: Field, size: int, depth: int) -> Value | None:
    """By Gauss–Hermite product rules. In two dimensions, slower but surer quadrature takes over if they differ."""
    if size not in SMOOTH_RULES:
        raise TooMuchWork
    fine = _two_rules(machine, field, size, depth, SMOOTH_RULES[size], FLOATS)
    return None if size == 2 and not (primal(fine.error) <= 1e-8 * fine.mass).all() else machine.approximate(*fine)


def _two_rules(
    machine: Machine, field: Field, size: int, depth: int, counts: tuple[int, int], digits: Arithmetic
) -> Part:
    results = []
    with machine.nested():
        for count in counts:
            nodes, weights = normal_rule(size, 2 * count - 1, digits.bits)
            values = field(along(machine.arithmetic.array(nodes), depth), depth + 1) * along(weights, depth)
            results.append(total(values, len(weights), depth))
    mass = total(abs(primal(values)), len(weights), depth)
    return Part(results[1], each(abs, results[1] - results[0]) + digits.rounding * mass, mass)


def _iterated(
    machine: Machine, field: Field, size: int, ends: tuple[Value | None, Value | None], depth: int, nested: bool
) -> Value:
    """Quadrature in one coordinate after another."""
    if size > 3:
        raise TooMuchWork

    def over(known: list[Value], depth: int) -> Value:
        if len(known) == size:
            return field(stack(known, depth), depth)
        more = nested or len(known) + 1 < size
        return integrate(machine, lambda x: over([*known, x], depth + 1), Range(*ends, depth), more)

    return over([], depth)
