"""Laurent series in a positive variable that goes to zero, and limits."""

from __future__ import annotations

from fractions import Fraction

from kenzan.check.symbolic import (
    calculus,
    definiteness,
    exponentials,
    factoring,
    generic,
    integrals,
    matrices,
    powers,
    signs,
    special,
    trigonometry,
    zero,
)
from kenzan.check.symbolic.indices import Index, Variable, infinity, is_infinite, over
from kenzan.check.symbolic.poly import (
    HALF,
    NEGATIVE,
    ONE,
    POSITIVE,
    ZERO,
    Atom,
    Base,
    Monomial,
    Number,
    Poly,
    add,
    is_natural,
    partition,
    single,
)
from kenzan.check.symbolic.session import NoRuleError, memoized, note, spend
from kenzan.check.symbolic.substitution import map_atoms, substitute

# Coefficients by power. A coefficient may hold the logarithm of the variable, and nothing else of it.
Series = dict[int, Poly]

HIGHEST_ORDER = 12


def small_variable() -> Index:
    return over(ZERO, infinity())


@memoized
def expand(poly: Poly, small: Index, order: int) -> Series:
    """The terms below `order`."""
    if order > 2 * HIGHEST_ORDER:
        raise NoRuleError
    terms: dict[int, list[Poly]] = {}
    for monomial, scalar in _tamed(poly, small).collect(lambda atom: small in atom.free).items():
        for power, coefficient in _of_monomial(monomial, small, order).items():
            terms.setdefault(power, []).append(coefficient * scalar)
    return {power: total for power in sorted(terms) if (total := add(terms[power]))}


def _tamed(poly: Poly, small: Index) -> Poly:
    """An exponential that outgrows every power is taken out of each denominator and logarithm."""

    def tame(atom: Atom) -> Poly | None:
        if not isinstance(atom, Base | exponentials.Log) or small not in atom.free:
            return None
        groups = atom.parts[0].collect(lambda inner: exponentials.is_exp(inner) and small in inner.free)
        top = max(groups, key=lambda exps: sum(_grows(single(exps), single(other), small) for other in groups))
        if not _grows(single(top), ONE, small):
            return None
        rest = type(atom).make(factoring.cancel(atom.parts[0], top))
        if isinstance(atom, Base):
            return single(tuple(sorted([*top, (rest, 1)])))
        return rest.poly + exponentials.exponent_of(top)

    return map_atoms(poly, tame)


def _grows(top: Poly, bottom: Poly, small: Index) -> bool:
    exponent = exponentials.log(top) - exponentials.log(bottom)
    return lowest_power(exponent, small, 0) < 0 and signs.sign(leading(exponent, small)[1]) == POSITIVE


def leading(poly: Poly, small: Index) -> tuple[int, Poly]:
    """The first term, which is almost never zero."""
    for order in range(1, HIGHEST_ORDER):
        for power, coefficient in expand(poly, small, order).items():
            if not zero.is_zero(coefficient):
                if not generic.may_divide(coefficient):
                    raise NoRuleError
                return power, coefficient
    raise NoRuleError


def lowest_power(poly: Poly, small: Index, order: int) -> int:
    """A power, at most `order`, below which there is no term."""
    return next((k for k, coefficient in expand(poly, small, order).items() if not zero.is_zero(coefficient)), order)


def _of_monomial(monomial: Monomial, small: Index, order: int) -> Series:
    exps, others = partition(monomial, exponentials.is_exp)
    starts = [_start(atom, exponent, small) for atom, exponent in others]
    exponent = exponentials.exponent_of(exps)
    if lowest_power(exponent, small, 0) < 0:
        if signs.sign(leading(exponent, small)[1]) != NEGATIVE:
            raise NoRuleError
        return {}  # It vanishes faster than every power.
    count = order - sum(starts)
    result = _exp(expand(exponent, small, max(count, 1)), small, count)
    for (atom, k), start in zip(others, starts, strict=True):
        result = _times(result, _of_power(atom, k, start, small, count), count)
    return {power + sum(starts): coefficient for power, coefficient in result.items()}


def _is_composed(atom: Atom, exponent: Number) -> bool:
    return isinstance(atom, powers.Abs) or not is_natural(exponent)


def _inner(atom: Atom) -> Poly:
    return atom.parts[0] if isinstance(atom, Base | powers.Abs) else atom.poly


def _start(atom: Atom, exponent: Number, small: Index) -> int:
    """A power below which this factor has no term."""
    if atom != small and not _is_composed(atom, exponent):
        _of_atom(atom, small, 1)  # It must have a series, even if none of its terms is needed.
        return 0
    start = exponent * (1 if atom == small else leading(_inner(atom), small)[0])
    if start.denominator != 1:
        raise NoRuleError
    return int(start)


def _of_power(atom: Atom, exponent: Number, start: int, small: Index, count: int) -> Series:
    """The first `count` terms of a factor, from its `start`."""
    if atom == small:
        return {0: ONE}
    if not _is_composed(atom, exponent):
        spend(int(exponent))
        result: Series = {0: ONE}
        for _ in range(int(exponent)):
            result = _times(result, _of_atom(atom, small, count), count)
        return result
    first, unit = _unit(_inner(atom), small, count)
    result = {0: powers.magnitude(first, exponent) if isinstance(atom, powers.Abs) else powers.power(first, exponent)}
    for n in range(1, count):
        steps = [unit[k] * result[n - k] * ((exponent + 1) * k - n) for k in range(1, n + 1) if k in unit]
        result[n] = add(steps) * Fraction(1, n)
    return result


def _unit(poly: Poly, small: Index, count: int) -> tuple[Poly, Series]:
    """The first coefficient, and the series divided by its first term."""
    start, first = leading(poly, small)
    terms = expand(poly, small, start + count).items()
    return first, {power - start: term * powers.reciprocal(first) for power, term in terms if power > start}


def _times(left: Series, right: Series, count: int) -> Series:
    return {n: add(term * right[n - k] for k, term in left.items() if n - k in right) for n in range(count)}


def _exp(exponent: Series, small: Index, count: int) -> Series:
    if small in exponent.get(0, ZERO).free:
        raise NoRuleError
    result = {0: exponentials.exp(exponent.get(0, ZERO))}
    for n in range(1, count):
        result[n] = add(exponent[k] * result[n - k] * k for k in range(1, n + 1) if k in exponent) * Fraction(1, n)
    return result if count > 0 else {}


@memoized
def _of_atom(atom: Atom, small: Index, order: int) -> Series:
    if isinstance(atom, exponentials.Log):
        return _log(atom.parts[0], small, order)
    if isinstance(atom, trigonometry.Arctan | special.Erf) and lowest_power(atom.parts[0], small, 0) < 0:
        side = signs.sign(leading(atom.parts[0], small)[1])
        if not signs.is_strict(side):
            raise NoRuleError
        end = ONE if side == POSITIVE else -ONE
        if isinstance(atom, special.Erf):
            return {0: end}
        return expand(end * special.pi() * HALF - trigonometry.arctan(powers.reciprocal(atom.parts[0])), small, order)
    if not _is_regular(atom.poly, small):
        raise NoRuleError
    note("Taylor series")
    slope, result = atom.poly, {}
    for n in range(order):
        slope = calculus.derivative(slope, small) * Fraction(1, n) if n else slope
        result[n] = substitute(slope, {small: ZERO})
    return result


def _log(poly: Poly, small: Index, order: int) -> Series:
    first, unit = _unit(poly, small, order)
    result = {0: exponentials.log(first) + exponentials.log(small.poly) * leading(poly, small)[0]}
    for n in range(1, order):
        earlier = add(result[k] * unit[n - k] * k for k in range(1, n) if n - k in unit)
        result[n] = unit.get(n, ZERO) - earlier * Fraction(1, n)
    return result


def _is_regular(poly: Poly, small: Index) -> bool:
    """Whether all of it is smooth where the variable is zero."""

    def at_zero(inner: Poly) -> Poly:
        return substitute(inner, {small: ZERO})

    def is_regular(atom: Atom, exponent: Number) -> bool:
        if isinstance(atom, Index):
            return is_natural(exponent)
        if not all(_is_regular(part, small) for part in atom.parts):
            return False
        if not is_natural(exponent) and not generic.may_divide(at_zero(factoring.expanded(atom))):
            return False
        match atom:
            case powers.Abs() | exponentials.Log() | exponentials.Power():
                return generic.may_divide(at_zero(atom.parts[0]))
            case matrices.Inverse():
                return definiteness.may_invert(at_zero(atom.matrix))
            case special.Gamma() | special.Polygamma():
                return signs.sign(at_zero(atom.parts[0])) == POSITIVE
            case trigonometry.Arcsin():
                return signs.sign(ONE - at_zero(atom.parts[0]) ** 2) == POSITIVE
            case integrals.Integral() if not atom.stays_smooth(small):
                return False
        ends = [(index, end) for index in atom.bound for end in index.parts if small in end.free]
        return atom.is_smooth() and all(isinstance(index, Variable) and _is_regular(end, small) for index, end in ends)

    return all(is_regular(*factor) for monomial in poly.terms for factor in monomial if small in factor[0].free)


def approach(point: Poly, side: int, small: Index) -> Poly:
    """A value that tends to `point` from one side as `small` goes to zero."""
    if is_infinite(point):
        return powers.reciprocal(small.poly) * next(iter(point.terms.values()))
    return point + small.poly * side


def limit(poly: Poly, small: Index) -> Poly:
    kept = add(
        single(monomial) * scalar
        for monomial, scalar in _tamed(poly, small).collect(lambda atom: small in atom.free).items()
        if not _dies_out(monomial, small)
    )
    try:
        terms = expand(kept, small, 1)
    except NoRuleError:
        terms = expand(substitute(kept, {small: small.poly**2}), small, 1)
    value = terms.get(0, ZERO)
    if small in value.free or not all(zero.is_zero(term) for power, term in terms.items() if power < 0):
        raise NoRuleError
    note("limit by series")
    return value


def _dies_out(monomial: Monomial, small: Index) -> bool:
    """Whether a term that has no series goes to zero: a positive symbolic power, or a bounded factor times one."""
    bounded, rest = partition(monomial, lambda atom: isinstance(atom, trigonometry.Wave))
    exps, others = partition(rest, exponentials.is_exp)
    if not all(is_natural(k) for _, k in bounded):
        return False
    try:
        start = sum(k if atom == small else _start(atom, k, small) for atom, k in others)
        exponent = exponentials.exponent_of(exps)
        if lowest_power(exponent, small, 0) < 0:
            return signs.sign(leading(exponent, small)[1]) == NEGATIVE
        logs = expand(exponent, small, 1).get(0, ZERO).collect(lambda atom: small in atom.free)
    except NoRuleError:
        return False
    power = logs.pop(next(iter(exponentials.log(small.poly).terms)), ZERO)
    return set(logs) <= {()} and signs.sign(power + start) == POSITIVE


def is_integrable(poly: Poly, small: Index) -> bool:
    """Whether each term grows more slowly than 1/`small`."""
    scaled = (poly * small.poly).collect(lambda atom: small in atom.free)
    return all(_dies_out(monomial, small) for monomial in scaled)
