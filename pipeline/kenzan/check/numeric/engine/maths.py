"""The built-in functions on values that may carry slopes, and the places where they have no value."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

import numpy as np

from kenzan.check.numeric.engine.arithmetic import Arithmetic
from kenzan.check.numeric.engine.dual import NOISE, NOUGHT, Array, Dual, Value, primal, where

# Ways to have no value that may be an accident of one instance, unlike the logarithm of a negative number:
# a division by zero, a singular inverse, an index outside a family, and one outside a vector or matrix.
Gap = Literal["pole", "inverse", "slot", "component"]
GAPS: frozenset[Gap] = frozenset({"pole", "inverse", "slot", "component"})
HALF = Fraction(1, 2)

# The derivative of each function, from its argument `x` and its value `y`.
SLOPES: dict[str, Callable[["Maths", Value, Value], Value]] = {
    "exp": lambda m, x, y: y,
    "ln": lambda m, x, y: m.reciprocal(x),
    "sin": lambda m, x, y: m.call("cos", x),
    "cos": lambda m, x, y: -m.call("sin", x),
    "tan": lambda m, x, y: 1 + y * y,
    "arcsin": lambda m, x, y: m.power(1 - x * x, -HALF),
    "arccos": lambda m, x, y: -m.power(1 - x * x, -HALF),
    "arctan": lambda m, x, y: m.reciprocal(1 + x * x),
    "sinh": lambda m, x, y: m.call("cosh", x),
    "cosh": lambda m, x, y: m.call("sinh", x),
    "tanh": lambda m, x, y: 1 - y * y,
    "arsinh": lambda m, x, y: m.power(x * x + 1, -HALF),
    "arcosh": lambda m, x, y: m.power(x * x - 1, -HALF),
    "artanh": lambda m, x, y: m.reciprocal(1 - x * x),
    "gamma": lambda m, x, y: y * m.polygamma(0, x),
    "erf": lambda m, x, y: 2 * m.call("exp", -x * x) * m.power(m.arithmetic.pi(), -HALF),
}


class Maths:
    """One arithmetic, with a record of the gaps met. Gaps of the `patched` kinds get a stand-in value instead.

    Evaluating twice, with and without patches, tells which missing values are only gaps.
    """

    def __init__(self, arithmetic: Arithmetic, patched: frozenset[Gap] = frozenset()) -> None:
        self.arithmetic: Arithmetic = arithmetic
        self.patched = patched
        self.gaps: set[Gap] = set()
        # While quadrature listens: values at whose zeros the integrand may have a kink, a jump or a pole.
        self.switches: list[Value] | None = None
        # Whether what is squared counts as a switch too.
        self.squares = False
        # Quadrature also gathers what is exponentiated, to see peaks that its nodes would miss.
        self.exponents: list[Array] | None = None

    def gap(self, kind: Gap, mask: Array, value: Value, stand_in: Value | None = None) -> Value:
        """`value`, but with a gap where `mask` is set."""
        self.gaps.add(kind)
        if kind not in self.patched:
            return value + np.where(mask, self.arithmetic.nan, NOUGHT)
        return value if stand_in is None else where(mask, stand_in, value)

    def switch(self, value: Value) -> None:
        if self.switches is not None:
            self.switches.append(value)

    def truth(self, mask: Array, *operands: Array) -> Array:
        """One where `mask` is set and zero elsewhere, but no value where an operand has none."""
        result = np.where(mask, self.arithmetic.one, self.arithmetic.zero)
        for operand in operands:
            result = np.where(operand != operand, self.arithmetic.nan, result)
        return result

    def nearest(self, x: Array) -> tuple[Array, Array]:
        """The nearest integers, and where `x` is one but for rounding."""
        whole = self.arithmetic.call("floor", x + 0.5)
        return whole, abs(x - whole) <= self.arithmetic.rounding * abs(x)

    def reciprocal(self, x: Value) -> Value:
        if type(x) is Dual:
            y = self.reciprocal(x.value)
            return Dual(x.tag, y, -(y * y) * x.slope)
        y = self.arithmetic.one / x
        return y if x.all() else self.gap("pole", x == 0, y, self.arithmetic.one)

    def power(self, x: Value, exponent: Fraction | int) -> Value:
        """`x` to a constant power."""
        if exponent < 0:
            return self.power(self.reciprocal(x), -exponent)
        if exponent == 1:
            return x
        if exponent == 2:
            return x * x
        if type(x) is Dual:
            if exponent == 0:
                return self.power(x.value, 0)
            # A root of something that is identically zero, such as a distance to oneself, has slope zero.
            base = x.value if exponent > 1 else where(primal(x) == 0, self.arithmetic.one, x.value)
            rate = self.power(base, exponent - 1) * self.arithmetic.number(exponent)
            return Dual(x.tag, self.power(x.value, exponent), rate * x.slope)
        if exponent == HALF:
            return self.arithmetic.call("sqrt", x)
        if exponent == 0:
            return 0 * x + 1
        small = exponent.denominator == 1 and exponent < 2**31
        return self.arithmetic.power(x, int(exponent) if small else self.arithmetic.number(exponent))

    def raised(self, base: Value, exponent: Value) -> Value:
        """`base` to a power that varies."""
        one = self.arithmetic.one
        if type(exponent) is Dual and (type(base) is not Dual or exponent.tag > base.tag):
            y = self.raised(base, exponent.value)
            return Dual(exponent.tag, y, y * self._log_base(base, exponent.tag) * exponent.slope)
        if type(base) is Dual:
            both = type(exponent) is Dual and exponent.tag == base.tag
            plain = exponent.value if both else exponent
            y = self.raised(base.value, plain)
            flat = (primal(base) == 0) & (primal(plain) < 1)
            slope = plain * self.raised(where(flat, one, base.value), plain - 1) * base.slope
            if both:
                slope = slope + y * self._log_base(base.value, base.tag) * exponent.slope
            return Dual(base.tag, y, slope)
        if (base > 0).all():
            return self.arithmetic.power(base, exponent) + 0 * exponent
        whole, integral = self.nearest(exponent)
        y = self.arithmetic.power(base, np.where(integral, whole, exponent)) + 0 * (base + exponent)
        pole = (base == 0) & (exponent < 0)
        return self.gap("pole", pole, y, one) if pole.any() else y

    def _log_base(self, base: Value, tag: int) -> Value:
        flat = primal(base) <= 0 if tag == NOISE else primal(base) == 0
        return self.call("ln", where(flat, self.arithmetic.one, base))

    def call(self, name: str, x: Value) -> Value:
        """A smooth function of one argument."""
        if type(x) is Dual:
            y = self.call(name, x.value)
            return Dual(x.tag, y, SLOPES[name](self, x.value, y) * x.slope)
        y = self.arithmetic.call(name, x)
        if name == "exp" and self.exponents is not None and self.switches is not None:
            self.exponents.append(x)
        if name == "ln" and not x.all():
            return self.gap("pole", x == 0, y, self.arithmetic.one)
        if name == "tan" or (name in ("sin", "cos") and self.arithmetic.precise):
            return self._at_right_angles(x, y)
        if name == "artanh" and (ends := abs(x) == 1).any():
            return self.gap("pole", ends, y, self.arithmetic.one)
        return self._gamma_poles(x, y) if name == "gamma" else y

    def polygamma(self, order: int, x: Value) -> Value:
        if type(x) is Dual:
            return Dual(x.tag, self.polygamma(order, x.value), self.polygamma(order + 1, x.value) * x.slope)
        return self._gamma_poles(x, self.arithmetic.polygamma(order, x))

    def _at_right_angles(self, x: Array, y: Array) -> Value:
        """At a multiple of π/2, only the rounding of π keeps a function from its zero or its pole."""
        slack = self.arithmetic.rounding * np.minimum(abs(x), 2**20)
        y, poles = np.where(abs(y) <= slack, self.arithmetic.zero, y), abs(y) * slack > 1
        return self.gap("pole", poles, y, self.arithmetic.one) if poles.any() else y

    def _gamma_poles(self, x: Array, y: Array) -> Value:
        if (x > 0).all():
            return y
        poles = (x <= 0) & self.nearest(x)[1]
        return self.gap("pole", poles, y, self.arithmetic.one) if poles.any() else y

    def sign(self, x: Value) -> Array:
        self.switch(x)
        plain = primal(x)
        return self.truth(plain > 0, plain) - self.truth(plain < 0)

    def floor(self, x: Value) -> Array:
        if self.switches is not None:
            self.switch(self.call("sin", x * self.arithmetic.pi()))
        whole, integral = self.nearest(primal(x))
        return np.where(integral, whole, self.arithmetic.call("floor", primal(x)))

    def larger(self, a: Value, b: Value) -> Value:
        self.switch(a - b)
        first, second = primal(a), primal(b)
        return where((first >= second) | (first != first), a, b)

    def holds(self, op: str, a: Value, b: Value) -> Array:
        self.switch(a - b)
        left, right = primal(a), primal(b)
        equal = abs(left - right) <= self.arithmetic.rounding * abs(left)
        if op in ("=", "!="):
            return self.truth(equal if op == "=" else ~equal, left, right)
        return self.truth((left < right) & ~equal if op == "<" else (left < right) | equal, left, right)

    def binom(self, n: Value, k: Value) -> Value:
        one, top, bottom = self.arithmetic.one, primal(n), primal(k)
        whole = self.nearest(bottom)[1]
        reflect = whole & (top < 0)
        if reflect.any():
            n = where(reflect, k - n - 1, n)
        rest = primal(n) - bottom
        vanishes = (whole & (bottom < 0)) | ((rest < 0) & self.nearest(rest)[1])
        above, *below = (self.call("gamma", where(vanishes, one, x + 1)) for x in (n, k, n - k))
        result = where(vanishes, NOUGHT, above * self.reciprocal(below[0] * below[1]))
        return where(reflect & ~self.nearest(bottom / 2)[1], -result, result)

    def settled(self, total: Value, scale: Array) -> Value:
        """`total`, made exactly zero where it is only what rounding or noise left of terms as large as `scale`."""
        if type(total) is not Dual:
            nothing = abs(total) <= self.arithmetic.rounding * scale
            if not nothing.any():
                return total
            self.arithmetic.cancelled = True
            return np.where(nothing, self.arithmetic.zero, total)
        if total.tag != NOISE:
            return Dual(total.tag, self.settled(total.value, scale), total.slope)
        lost = (abs(total.value) <= abs(total.slope)) & (abs(total.value) <= 1e-12 * scale)
        return Dual(NOISE, np.where(lost, self.arithmetic.zero, self.settled(total.value, scale)), total.slope)
