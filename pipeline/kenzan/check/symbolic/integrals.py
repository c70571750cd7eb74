"""Integrals over one real variable. Each rule shows that its integral converges."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from kenzan.check.symbolic import (
    antiderivatives,
    calculus,
    comparisons,
    definiteness,
    eulerian,
    exponentials,
    factoring,
    gaussians,
    generic,
    matrices,
    powers,
    series,
    signs,
    special,
    substitution,
    sums,
    symbols,
    trigonometry,
)
from kenzan.check.symbolic.indices import Index, Undirected, fresh, infinity, is_infinite, over
from kenzan.check.symbolic.poly import (
    NEGATIVE,
    NULL,
    ONE,
    POSITIVE,
    ZERO,
    Atom,
    Base,
    Differential,
    Monomial,
    Number,
    Poly,
    Term,
    add,
    is_natural,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, note
from kenzan.check.symbolic.substitution import substitute


class Integral(Atom):
    """A convergent integral of one monomial, over a finite interval, that has no closed form here."""

    def rebuild(self, parts: Sequence[Poly], bound: tuple[Index, ...]) -> Poly:
        return integrate(bound[0], parts[0])

    def derivative(self, d: Differential) -> Poly:
        (variable,), (body,) = self.bound, self.parts
        if d(body) and not self.is_smooth():
            raise NoRuleError
        ends = [substitute(body, {variable: end}) * d(end) if d(end) else ZERO for end in variable.parts]
        note("Leibniz's rule")
        return ends[1] - ends[0] + integrate(variable, d(body))

    def is_smooth(self) -> bool:
        return _is_smooth_everywhere(self.bound[0], self.parts[0])

    def stays_smooth(self, small: Index) -> bool:
        """Whether it is smooth even where a positive variable reaches zero, as that of 1/(small + x²) is not."""
        root = over(-infinity(), infinity())
        return _is_smooth_everywhere(self.bound[0], substitute(self.parts[0], {small: root.poly**2}))


def integrate(variable: Index, body: Poly) -> Poly:
    """From the first end of the range of `variable` to the second."""
    lo, hi = variable.parts
    if lo == hi:
        return ZERO
    order = POSITIVE if is_infinite(hi - lo) else signs.sign(hi - lo)
    if order & NEGATIVE:
        if order & POSITIVE:
            return _undirected(variable, body)
        lo, hi = hi, lo
    inner = over(lo, hi)
    moved = sums.tidy(substitute(body, {variable: inner.poly}))
    value = sums.linearly(moved, lambda atom: inner in atom.free, lambda part: _integrate(inner, part))
    return -value if order & NEGATIVE else value


def _undirected(variable: Index, body: Poly) -> Poly:
    """With ends in no known order, the integrand must be smooth on the whole line."""
    lo, hi = variable.parts
    flip = factoring.rational_content(hi - lo) < 0
    inner = fresh(hi, lo, Undirected) if flip else fresh(lo, hi, Undirected)
    body = substitute(-body if flip else body, {variable: inner.poly})
    if not is_continuous(body, inner):
        raise NoRuleError
    return sums.linearly(body, lambda atom: inner in atom.free, lambda part: _integrate(inner, part))


def _integrate(variable: Index, body: Poly) -> Poly:
    lo, hi = variable.parts
    if is_infinite(lo) and is_infinite(hi):
        with suppress(NoRuleError):
            return gaussians.integral(body, variable)
    corner = None if isinstance(variable, Undirected) else _corner(variable, body)
    if corner is not None:
        halves = over(lo, corner), over(corner, hi)
        return add(integrate(half, substitute(body, {variable: half.poly})) for half in halves)
    if not is_continuous(body, variable):
        raise NoRuleError
    for method in (eulerian.integral, _by_antiderivative, _by_substitution, _harmonic):
        with suppress(NoRuleError):
            return method(variable, body)
    groups = body.collect(lambda atom: variable in atom.free)
    if len(groups) > 1:
        return add(_integrate(variable, single(monomial)) * scalar for monomial, scalar in groups.items())
    return add(_opaque(variable, monomial) * scalar for monomial, scalar in groups.items())


def _corner(variable: Index, body: Poly) -> Poly | None:
    """Where to split the range: at a corner or a jump, and the whole line at its centre of symmetry."""
    whole_line = all(map(is_infinite, variable.parts))
    for atom in body.descendants():
        inner = (
            atom.parts[0] if isinstance(atom, powers.Abs | Base | exponentials.Log) else comparisons.decided_by(atom)
        )
        if inner is not None and variable in inner.free:
            by_power = inner.powers_of(variable)
            degree = max(by_power)
            if not gaussians.is_polynomial(inner, variable) or degree not in (1, 2 if whole_line else 1):
                continue
            if signs.is_strict(signs.sign(by_power[degree])):
                root = -by_power.get(degree - 1, ZERO) * powers.reciprocal(by_power[degree] * degree)
                gaps = (root - variable.lo, variable.hi - root)
                if all(is_infinite(gap) or signs.sign(gap) == POSITIVE for gap in gaps):
                    return root
    return ZERO if whole_line else None


def is_continuous(poly: Poly, variable: Atom) -> bool:
    """Whether it is smooth strictly inside the range of `variable`."""

    def is_fine(atom: Atom, exponent: Number) -> bool:
        if not is_natural(exponent) and signs.of_atom(atom) & NULL:
            return False
        if isinstance(atom, Index):
            return True
        if isinstance(atom, exponentials.Log | exponentials.Power) and signs.sign(atom.parts[0]) & NULL:
            return False
        if isinstance(atom, special.Gamma | special.Polygamma) and signs.sign(atom.parts[0]) != POSITIVE:
            return False
        if isinstance(atom, trigonometry.Arcsin) and signs.sign(ONE - atom.parts[0] ** 2) != POSITIVE:
            return False
        if isinstance(atom, matrices.Inverse) and not signs.is_strict(definiteness.of_matrix(atom.matrix)):
            return False
        parts = *atom.parts, *atom.ends_of_ranges()
        return atom.is_smooth() and all(is_continuous(part, variable) for part in parts)

    return all(is_fine(*factor) for monomial in poly.terms for factor in monomial if variable in factor[0].free)


def _is_smooth_everywhere(variable: Index, poly: Poly) -> bool:
    """Whether the range is finite, and `poly` is smooth beyond its ends too."""
    anywhere = fresh(variable.lo, variable.hi, Undirected)
    return not is_infinite(variable.length()) and is_continuous(substitute(poly, {variable: anywhere.poly}), anywhere)


def _near(variable: Index, poly: Poly, side: int) -> tuple[Poly, Index]:
    """`poly` just inside the lower (1) or upper (-1) end."""
    small = series.small_variable()
    return substitute(poly, {variable: series.approach(variable.parts[side < 0], side, small)}), small


def _by_antiderivative(variable: Index, body: Poly) -> Poly:
    primitive = antiderivatives.antiderivative(body, variable)
    if not is_continuous(primitive, variable):
        raise NoRuleError
    lower, upper = (end_value(variable, primitive, side) for side in (1, -1))
    note("fundamental theorem of calculus")
    return upper - lower


def end_value(variable: Index, primitive: Poly, side: int) -> Poly:
    if _is_smooth_everywhere(variable, primitive):
        return substitute(primitive, {variable: variable.parts[side < 0]})
    return series.limit(*_near(variable, primitive, side))


def _by_substitution(variable: Index, body: Poly) -> Poly:
    """x = exp(y) makes a log-normal density Gaussian, and x = y^(1/a) makes exp(-xᵃ) exponential."""
    lo, hi = variable.parts
    if is_infinite(lo) and not hi:
        mirror = over(ZERO, infinity())
        return _by_substitution(mirror, substitute(body, {variable: -mirror.poly}))
    if is_infinite(lo) or (lo and signs.sign(lo) != POSITIVE):
        raise NoRuleError
    logarithm = exponentials.log(variable.poly)
    exponents = [atom.parts[0] for atom in body.atoms() if exponentials.is_exp(atom)]
    for inner in [atom for exponent in exponents for atom in exponent.atoms() if exponentials.is_exp(atom)]:
        degree = inner.parts[0] * powers.reciprocal(logarithm)
        if (lo, hi) == (ZERO, infinity()) and variable not in degree.free and signs.sign(degree) == POSITIVE:
            note("substitution")
            root = exponentials.raise_to(variable.poly, powers.reciprocal(degree))
            return eulerian.integral(variable, substitute(body, {variable: root}) * calculus.derivative(root, variable))
    if not any(exponent.powers_of(logarithm.atoms()[0]).get(2) for exponent in exponents):
        raise NoRuleError
    note("substitution")
    line = over(exponentials.log(lo) if lo else -infinity(), hi if is_infinite(hi) else exponentials.log(hi))
    grown = exponentials.exp(line.poly)
    return _integrate(line, substitute(body, {variable: grown}) * grown)


def _harmonic(variable: Index, body: Poly) -> Poly:
    """One wave whose frequency is a multiple of a whole number, which may be zero."""
    groups = body.collect(lambda atom: variable in atom.free)
    wave = single(next(iter(groups))).atom
    if len(groups) > 1 or not isinstance(wave, trigonometry.Wave) or is_infinite(variable.length()):
        raise NoRuleError
    frequency = calculus.derivative(wave.parts[0], variable)
    counts = [factoring.expanded(atom) for atom in generic.vanishing(frequency) if not generic.is_generic(atom)]
    if variable in frequency.free or len(counts) != 1 or not counts[0].is_integer():
        raise NoRuleError
    start, end = (trigonometry.wave(substitute(wave.parts[0], {variable: at}), wave.tag + 1) for at in variable.parts)
    if start != end:
        raise NoRuleError
    note("orthogonality of waves")
    return comparisons.delta(counts[0]) * substitute(body, {variable: ZERO}) * (variable.hi - variable.lo)


def _opaque(variable: Index, monomial: Monomial) -> Poly:
    """An integral stays as it is only if, at each end, the integrand grows more slowly than 1/x."""
    body = single(monomial)
    if (moved := _by_parts(variable, monomial)) is not None:
        return moved
    for side in () if _is_smooth_everywhere(variable, body) else (1, -1):
        near, small = _near(variable, body, side)
        if is_infinite(variable.parts[side < 0]) or not series.is_integrable(near, small):
            raise NoRuleError
    note("linearity of integrals")
    return substitution.binder(Integral, [variable], body)


def _by_parts(variable: Index, monomial: Monomial) -> Poly | None:
    """Derivatives are moved off the earliest arbitrary function, so that equal integrals look alike."""
    functions = [atom for atom, _ in monomial if isinstance(atom, symbols.Symbol) and atom.arguments]
    first = min(functions, key=lambda atom: atom.source, default=None)
    if first is None or first.arguments != (variable.poly,) or len(first.tag) == 1:
        return None
    rest = Term((), dict(monomial)).without(first)
    at, arguments, partials = first.split(first.parts)
    lower = first.source.at(at, arguments, partials[1:])
    if first.source in rest.free or not _is_smooth_everywhere(variable, rest):
        return None
    note("integration by parts")
    start, end = (substitute(lower * rest, {variable: end}) for end in variable.parts)
    return end - start - integrate(variable, lower * calculus.derivative(rest, variable))
