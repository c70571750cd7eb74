"""Steps that are too large end with a reason, within the budget of work and in little memory."""

import tracemalloc

import pytest

from kenzan.check.numeric import screen, trial
from kenzan.notation import claims

GIVEN = r"""
N : size
i, j, k, l : natural
n : index(N)
a, b, c, s, t, x, r_0 : real
r_n := r_{n-1}^2 + 1
f : function(real) -> real
A : matrix(100, 100)
S : spd(100)
v : vector(N^{30})
"""
TOO_EXTREME = [
    r"x + 10^{10^{10}} = x",
    r"2^{2^{2^{2^{2^{2}}}}} = 1 + x",
    r"((100!)!)! + x = x",
    r"\sin(10^{10^{8}} x) = x",
    r"\binom{10^{30}}{10^{15}} + x = 2",
    r"x^{10^{400}} = x",
    r"r_{100} + 1 = 2",
]
TOO_MUCH_WORK = [
    r"\sum_{i=1}^{10^{12}} \frac{x}{i} = 1",
    r"\sum_{i=1}^{1000} \sum_{j=1}^{1000} \sum_{k=1}^{1000} \sin(i j k x) = 1",
    r"\sum_{i=1}^\infty \sum_{j=1}^\infty \sum_{k=1}^\infty \sum_{l=1}^\infty (i + j + k + l)^{-5} = 7",
    r"\sum_{i=1}^{2^{2^{l + 5}}} i = l",
    r"A \otimes A \otimes A = S \otimes S \otimes S",
    r"\frac{\partial}{\partial A} \det(A^{-1} S) = A",
    r"A^{1000000} = A",
    r"\det(A S) \le |\det(A S)|",
    r"v^T v = 1",
    r"\int_0^1 \int_0^1 \int_0^1 \int_0^1 \int_0^1 \int_0^1 \sin(a b c s t x) \, da \, db \, dc \, ds \, dt \, dx = 1",
    r"\frac{d^8}{dx^8} \frac{d^8}{dx^8} f(f(f(x))) = 1",
    r"r_{1000000} + 1 = 2",
]


@pytest.mark.parametrize("tex", TOO_EXTREME + TOO_MUCH_WORK)
def test_huge_step_is_left_open(tex):
    claim = claims(GIVEN, tex)[0]
    tracemalloc.start()
    try:
        result, plausible = trial(claim), screen(claim)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.outcome == "unknown"
    assert ("too extreme" if tex in TOO_EXTREME else "too much work") in result.reason
    assert plausible
    assert peak < 300e6
