"""Every derivative rule against central differences, and floats against arithmetic with more digits."""

import numpy as np
import pytest

from kenzan.check.numeric.engine.arithmetic import FLOATS, with_bits
from kenzan.check.numeric.engine.maths import SLOPES, Maths

GIVEN = r"""
N : size
i : index(N)
s, t : real
x : vector(N)
A, B : matrix(N, N)
S := (A + s B)(A + s B)^T
\lambda_i : eigenvalues(S)
q_i : eigenvectors(S)
u : normal(s, 1 + s^2)
z : normal(s x, S)
"""
rng = np.random.default_rng(1)
VALUES = {"N": 3, "x": rng.normal(size=3), "A": rng.normal(size=(3, 3)) + 2 * np.eye(3), "B": rng.normal(size=(3, 3))}
POINTS, STEP = np.array([0.23, 0.61]), 1e-5
FORMULAS = [
    *[rf"\operatorname{{{name}}}({'1 + ' * (name == 'arcosh')}s^2)" for name in SLOPES if name != "gamma"],
    r"\Gamma(s) \psi(s)",
    r"\binom{5 + s}{2 s}",
    r"s^{-3} + s^{2/3} + s^s + 2^s",
    r"|s - 0.5|^3 + \max(s^2, 1 - 2 s) + s \lfloor 3 s \rfloor",
    r"\begin{cases} s^2 & s < 0.5 \\ \sin s & \text{otherwise} \end{cases}",
    r"\prod_i (x_i + s) + \max_i (s x_i)^2",
    r"x^T (A + s B)^{-1} x",
    r"\det(A + s B)",
    r"\det((s - 0.23) I + x x^T)",
    r"\max_i \lambda_i",
    r"\sum_i (q_i^T x)^4",
    r"\int_{s^2}^{\cos s} e^{s t^2} dt",
    r"\int_0^1 |t - s| e^t dt",
    r"\int_0^1 \begin{cases} e^t & t < s \\ 0 & \text{otherwise} \end{cases} dt",
    r"\int \mathcal{N}(t \mid s, s) \mathcal{N}(1 \mid t, 1) dt",
    r"\mathbb{E}[\tanh u] + \mathbb{E}[(z^T z)^2]",
    r"\sum_{n=1}^\infty s^n / n^2",
    r"\lim_{t \to 0} (1 + s t)^{1/t}",
]


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("tex", FORMULAS)
def test_derivative_is_the_slope_of_the_one_before(value_of, tex, order):
    lower, higher = (value_of(GIVEN, r"\frac{d}{ds}" * count + rf"\left[{tex}\right]") for count in (order - 1, order))
    above, below = (lower(VALUES | {"s": POINTS + step}) for step in (STEP, -STEP))
    slope = higher(VALUES | {"s": POINTS})
    assert np.isfinite(slope).all()
    np.testing.assert_allclose(slope, (above - below) / (2 * STEP), rtol=1e-5, atol=1e-7)


def test_derivative_by_a_matrix_nudges_each_entry(value_of):
    tex, values = r"\left[ x^T A^{-1} B A^T x \right]", VALUES | {"s": 0}
    function, nudges = value_of(GIVEN, tex), STEP * np.eye(9).reshape(9, 3, 3)
    slopes = [function(values | {"A": values["A"] + d}) - function(values | {"A": values["A"] - d}) for d in nudges]
    gradient = value_of(GIVEN, rf"\frac{{\partial}}{{\partial A}} {tex}")(values)
    np.testing.assert_allclose(gradient.ravel(), np.array(slopes) / (2 * STEP), rtol=1e-6)


@pytest.mark.parametrize("name", SLOPES)
def test_both_arithmetics_have_the_same_functions(name):
    precise, x = with_bits(200), POINTS + (name == "arcosh")
    with precise.active():
        exact = Maths(precise).call(name, precise.array(x))
    np.testing.assert_allclose(Maths(FLOATS).call(name, x), exact.astype(float), rtol=1e-14)


@pytest.mark.parametrize("order", range(4))
def test_both_arithmetics_have_the_same_polygamma(order):
    precise, x = with_bits(200), np.array([-12.3, -0.4, 0.01, 1.0, 35.5])
    with precise.active():
        exact = precise.polygamma(order, precise.array(x))
    np.testing.assert_allclose(FLOATS.polygamma(order, x), exact.astype(float), rtol=1e-11)
