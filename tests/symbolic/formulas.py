"""Random formulas, from a small typed grammar."""

import re

GIVEN = r"""
N, K : size
i, j : index(N)
k, l : index(K)
n : size
x, y, u_i, b_k : real
a, c, v_i : positive
p : interval(0, 1)
s_i : binary
q_k : simplex(k)
z_k : onehot(k)
f : function(real) -> real
A, B : matrix(N, N)
S, P : spd(N)
Q : orthogonal(N)
D : diagonal(N)
X : matrix(N, K)
g, h : vector(N)
"""

# <R> is real, <P> positive, <Z> whole, <V> a vector, <M> a square matrix and <S> a positive definite one.
LEAVES = {
    "R": r"x;y;u_i;u_j;b_k;b_l;s_i;z_k;z_l;\delta_{ij};\delta_{kl};A_{ij};S_{ij};Q_{ij};g_i;i;2;(-1);a;p".split(";"),
    "P": r"a;c;v_i;v_j;p;(1 - p);q_k;q_l;N;i;2;3;\pi".split(";"),
    "Z": "i;j;n;N;2;(n - 1);(i - j);(N - i)".split(";"),
    "V": ["g", "h"],
    "M": "A;B;S;Q;D;A^T;I_N;X X^T".split(";"),
    "S": ["S", "P", "I_N"],
}
BRANCHES = {
    "R": r"""
        (<R> + <R>);(<R> - <R>);(<R> - <P>);<R> \cdot <R>;<R> \cdot <R>;(<R>)^2;(<R>)^3;\frac{<R>}{<P>};<P>;\ln(<P>)
        \sin(<R>);\cos(<R>);\arctan(<R>);\tanh(<R>);\operatorname{erf}(<R>);\left| <R> \right|;\max(<R>, <R>);f(<R>)
        \operatorname{sign}(<R>);\lfloor <Z> / 2 \rfloor;(x - y)^{n};(-a)^{<Z>};\binom{n}{<Z>};\psi(<P>)
        (\sum_i <R>);(\sum_j <R>);(\sum_k <R>);(\sum_k q_k <R>);(\sum_l z_l <R>);(\sum_{j \ne i} <R>)
        (\sum_{j=1}^{i} <R>);(\sum_{j=i+1}^{N} <R>);(\sum_{i=2}^{N} <R>);(\sum_{i=3}^{N-1} <R>);(\prod_i (<R>))
        (\sum_{i=1}^{N} i^2 \cdot <R>);(\sum_{j=0}^{n} j (<P>)^j);(\sum_{j=0}^{n} \binom{n}{j} j x^j)
        (\prod_{j \ne i} (<R>))
        (\frac{\partial}{\partial x} (<R>));(\frac{\partial}{\partial a} (<R>));(\frac{\partial}{\partial u_j} (<R>))
        (\frac{\partial}{\partial q_k} (<R>));(\frac{\partial}{\partial S_{ij}} (<R>))
        (\int_0^a <R> \, dx);(\int_x^1 <R> \, dy);(\int_{-\infty}^{\infty} <R> \cdot e^{-a x^2 + y x} \, dx)
        (\int_0^\infty <R> \cdot e^{-a c} \, dc);(\int_0^1 <R> \, dp)
        (<V>)^T (<V>);\operatorname{Tr}(<M>);\det(<M>);(<M>)_{ij};(<V>)_i""",
    "P": r"""
        (<P> + <P>);<P> \cdot <P>;\frac{<P>}{<P>};\sqrt{<P>};e^{<R>};(<P>)^{<R>};(1 + (<R>)^2);\Gamma(<P>)
        (\sum_i <P>);(\sum_k <P>);(\prod_j (<P>));\det(<S>);\operatorname{Tr}(<S>)""",
    "Z": r"(<Z> + <Z>);(<Z> - <Z>)",
    "V": r"(<V> + <V>);(<V> - <V>);(<M>) (<V>);(<R>) (<V>);(\frac{\partial}{\partial g} (g^T (<V>)))",
    "M": r"""
        (<M> + <M>);(<M> - <M>);(<M>) (<M>);(<M>)^T;(<R>) (<M>);<S>;(<V>) (<V>)^T;(A + <M>)^{-1};(<S>)^{-1} (<M>)
        (\frac{\partial}{\partial A} \operatorname{Tr}(<M>));(\frac{\partial}{\partial a} (<M>))""",
    "S": r"(<S> + <S>);(<S>)^{-1};(<P>) (<S>);(<S> + X X^T);(<S> + g g^T);Q (<S>) Q^T;A (<S>) A^T",
}


def formula(rng, kind, depth):
    if not depth or rng.random() < 0.1:
        return rng.choice(LEAVES[kind])
    shape = rng.choice(re.split(r";|\n +", BRANCHES[kind].strip()))
    return re.sub(r"<(\w)>", lambda hole: formula(rng, hole[1], depth - 1), shape)
