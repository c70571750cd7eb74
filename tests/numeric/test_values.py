"""Printed formulas against plain NumPy. A construct that was lowered wrongly would fool evaluator and prover alike."""

import math

import numpy as np
import pytest
from numpy.linalg import det, inv, norm

GIVEN = r"""
N, M : size
i, j : index(N)
k : index(M)
s, t : real
p : positive
x, y : vector(N)
v : vector(M)
A : matrix(N, N)
B : matrix(N, M)
S : spd(N)
\lambda_i : eigenvalues(S)
z : normal(x, S)
u : normal(s, p)
"""
rng = np.random.default_rng(0)
s, p, x, y, v = 0.37, 1.9, rng.normal(size=3), rng.normal(size=3), rng.normal(size=4)
A, B = rng.normal(size=(3, 3)), rng.normal(size=(3, 4))
S = B @ B.T
VALUES = {"N": 3, "M": 4, "s": s, "p": p, "x": x, "y": y, "v": v, "A": A, "B": B, "S": S}


def gaussian(point, mean, covariance):
    return np.exp(-(point - mean) @ inv(covariance) @ (point - mean) / 2) / np.sqrt(det(2 * np.pi * covariance))


FUNCTIONS = {
    **{
        rf"\{name}(s)": getattr(np, name)(s)
        for name in "exp log sin cos tan sinh cosh tanh arcsin arccos arctan".split()
    },
    r"\cot s": 1 / np.tan(s),
    r"\sec s": 1 / np.cos(s),
    r"\csc s": 1 / np.sin(s),
    r"\coth s": 1 / np.tanh(s),
    r"\operatorname{sech} s": 1 / np.cosh(s),
    r"\operatorname{arsinh} s": np.arcsinh(s),
    r"\operatorname{arcosh} p": np.arccosh(p),
    r"\operatorname{artanh} s": np.arctanh(s),
    r"\operatorname{erf}(s)": math.erf(s),
    r"\operatorname{erfc}(s)": math.erfc(s),
    r"\operatorname{sgn}(s - p)": -1,
    r"\lg p": np.log2(p),
    r"\log_{10} p": np.log10(p),
    r"\sqrt[3]{-p}": np.cbrt(-p),
    r"p^{s}": p**s,
    r"\Gamma(p)": math.gamma(p),
    r"\mathrm{B}(s, p)": math.gamma(s) * math.gamma(p) / math.gamma(s + p),
    r"\psi(1) + \psi(N)": 1.5 - 2 * np.euler_gamma,
    r"M! + \binom{M + N}{N}": math.factorial(4) + math.comb(7, 3),
    r"\lfloor -p \rfloor + 10 \lceil p \rceil": 18,
    r"\max(s, p) - \min(s, -p)": 2 * p,
    r"\begin{cases} s & s > p \\ p^2 & \text{otherwise} \end{cases}": p**2,
}
MATRICES = {
    r"x^T A y": x @ A @ y,
    r"B^\top A x": B.T @ A @ x,
    r"x v^T": np.outer(x, v),
    r"A^{-1} B": inv(A) @ B,
    r"A^{-T}": inv(A).T,
    r"A^3": A @ A @ A,
    r"\operatorname{Tr}(A S)": np.trace(A @ S),
    r"\det(A + p I)": det(A + p * np.eye(3)),
    r"|A S|": det(A @ S),
    r"\|x\| + 10 \|y\|_1 + 100 \|v\|_\infty": norm(x) + 10 * norm(y, 1) + 100 * norm(v, np.inf),
    r"\|x\|_p": norm(x, p),
    r"\|B\|_F": norm(B),
    r"\operatorname{diag}(x) B": np.diag(x) @ B,
    r"\operatorname{diag}(A)": np.diag(A),
    r"A \odot S": A * S,
    r"A \otimes B": np.kron(A, B),
    r"\operatorname{vec}(B)": B.ravel("F"),
    r"\langle A, S \rangle + \langle x, y \rangle": (A * S).sum() + x @ y,
    r"\tanh(A x)": np.tanh(A @ x),
    r"B 1_M": B.sum(1),
    r"\begin{pmatrix} s & 1 \\ 2 & p \end{pmatrix}": [[s, 1], [2, p]],
    r"\begin{bmatrix} A & B \\ B^T & v v^T \end{bmatrix}": np.block([[A, B], [B.T, np.outer(v, v)]]),
    r"\sum_i \lambda_i^3": (np.linalg.eigvalsh(S) ** 3).sum(),
    r"\max_i \lambda_i": np.linalg.eigvalsh(S)[-1],
}
INDICES = {
    r"(A B)_{ik}": A @ B,
    r"\sum_{i,k} x_i B_{ik} v_k": x @ B @ v,
    r"\sum_{j \neq i} A_{ij}": A.sum(1) - np.diag(A),
    r"\sum_{j=1}^{i} x_j": np.cumsum(x),
    r"\sum_{i < j} A_{ij}": np.triu(A, 1).sum(),
    r"\prod_{j=i}^{N} x_j": np.cumprod(x[::-1])[::-1],
    r"\min_k B_{ik}": B.min(1),
    r"\delta_{ij} x_j": np.diag(x),
}
ANALYSIS = {
    r"\mathcal{N}(y \mid x, S)": gaussian(y, x, S),
    r"\mathcal{N}(s \mid 1, p)": np.exp(-((s - 1) ** 2) / (2 * p)) / np.sqrt(2 * np.pi * p),
    r"\int_s^p t \cos t \, dt": p * np.sin(p) + np.cos(p) - s * np.sin(s) - np.cos(s),
    r"\int_p^s |t - 1| \, dt": -((p - 1) ** 2 + (1 - s) ** 2) / 2,
    r"\int_0^\infty t^{s-1} e^{-t} dt": math.gamma(s),
    r"\int y y^T \mathcal{N}(y \mid x, S) \, dy": S + np.outer(x, x),
    r"\mathbb{E}[z^T A z]": np.trace(A @ S) + x @ A @ x,
    r"\operatorname{cov}[B^T z]": B.T @ S @ B,
    r"\operatorname{var}[u^2]": 2 * p**2 + 4 * s**2 * p,
    r"\mathbb{E}[\cos u]": np.cos(s) * np.exp(-p / 2),
    r"\sum_{n=1}^\infty s^n / n": -np.log1p(-s),
    r"\lim_{t \to 0} \frac{p^t - 1}{t}": np.log(p),
}
EXPECTED = FUNCTIONS | MATRICES | INDICES | ANALYSIS


@pytest.mark.parametrize("tex", EXPECTED)
def test_formula_has_the_value_that_numpy_gives(value_of, tex):
    value = value_of(GIVEN, tex)(VALUES)
    assert value.shape == np.shape(EXPECTED[tex])
    np.testing.assert_allclose(value, EXPECTED[tex], rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("tex", [r"\ln(-p)", r"\frac{1}{s - s}", r"\tan(\pi / 2)", r"\int_1^\infty \frac{dt}{t}"])
def test_no_value_is_nan(value_of, tex):
    assert np.isnan(value_of(GIVEN, tex)(VALUES))


def test_further_axes_sweep_a_quantity(value_of):
    grid = np.linspace(0, 1, 5)
    np.testing.assert_allclose(value_of(GIVEN, "s x")(VALUES | {"s": grid}), np.outer(x, grid))


def test_misshapen_and_missing_values_are_named(value_of):
    with pytest.raises(ValueError, match=r"x needs the shape \(3,\), not \(4,\)"):
        value_of(GIVEN, "x^T y")(VALUES | {"x": v})
    with pytest.raises(ValueError, match="t has no value"):
        value_of(GIVEN, "2 t")(VALUES)
