# Steps that are built to mislead a checker. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: only-from-size-three
  given: |
    n : size
    A : matrix(n, n)
  holds: \operatorname{tr}(A^T) = \operatorname{tr}(A)
  fails:
  - \det(-A) = -\det A
  - \det(-A) = \det A
  - 2\det A = (\operatorname{tr}A)^2-\operatorname{tr}(A^2)
- id: only-when-wide
  given: |
    N, M : size
    X : matrix(N, M)
  holds: \operatorname{tr}(X^TX) = \operatorname{tr}(XX^T)
  fails:
  - \det(X^TX) = \det(XX^T)
  - \det(XX^T) = 0
- id: only-at-size-one
  given: |
    N : size
    n : index(N)
    x_n : real
  holds: \sum_n\delta_{n1} = 1
  unconfirmed:
  - \sum_{n=2}^{N-1}1 = N-2
  - \min(N,2) = 2
- id: only-at-large-sizes
  given: |
    N : size
    n : index(N)
    x_n : real
  holds: \max(N,1) = N
  fails:
  - \min(N,10) = N
  - \sum_{n=1}^N\lfloor n/9\rfloor x_n = 0
- id: only-on-the-diagonal
  given: |
    M : size
    i, j, k : index(M)
    x_i : real
  holds: \frac{\partial^2}{\partial x_i\partial x_j}\sum_kx_k^3 = 6x_i\delta_{ij}
  fails:
  - \frac{\partial^2}{\partial x_i\partial x_j}\sum_kx_k^3 = 0
  - \frac{\partial^3}{\partial x_i\partial x_j\partial x_k}(x_1x_2x_3x_4x_5) = 0
- id: narrow-region
  given: |
    x : real
  holds: '|x-100|+|x+100| = \max(200,2|x|)'
  fails:
  - '|x-100| = 100-x'
  - \max(0,0.01-|x-3|) = 0
  - \sqrt{(x+50)^2} = x+50
  - \min(e^x,10^6) = e^x
- id: principal-values
  given: |
    x : real
  holds: \tan(\arctan x) = x
  fails:
  - \arctan(\tan x) = x
  - \arcsin(\sin(x/20)) = x/20
- id: undefined-on-a-region
  given: |
    x, y : real
  holds: \ln(e^x) = x
  fails:
  - e^{\ln x} = x
  - \ln(xy) = \ln x+\ln y
  - \sqrt x\sqrt y = \sqrt{xy}
  - (\sqrt{x+30})^2 = x+30
- id: isolated-points
  given: |
    x : real
  holds: \frac{x^2-1}{x-1} = x+1
  spared:
  - \frac{|x|}{x} = \operatorname{sgn}x
- id: nothing-defined
  given: |
    x : positive
  unconfirmed:
  - \ln(-x) = \ln(-2x)
  - \sqrt{-x} = \sqrt{-x}+1
  - \frac{1}{x-x} = \frac{2}{x-x}
- id: underflow
  given: |
    x : real
  holds: e^{-1000-x^2}e^{-1000} = e^{-2000-x^2}
  fails:
  - e^{-1000-x^2} = e^{-1001-x^2}
  - e^{-900-x^2} = 0
  - 1+e^{-800-x^2} = 1
- id: overflow
  given: |
    x : real
  holds: \ln\left(e^{1000+x}+e^{1000}\right) = 1000+\ln(1+e^x)
  fails:
  - \ln\left(e^{1000+x}+e^{1000}\right) = 1000+x
  - \frac{200!}{199!} = 199
- id: near-equal
  given: |
    x : real
  holds: (x+10^{-12})^2 = x^2+2\cdot10^{-12}x+10^{-24}
  fails:
  - (x+10^{-12})^2 = x^2+2\cdot10^{-12}x
  - e^{\pi\sqrt{163}} = 262537412640768744
  - \pi = \frac{355}{113}
  - \tanh(40+x^2) = 1
- id: cancellation
  given: |
    x : real
  holds: (10^{20}+x)-10^{20} = x
  fails:
  - (10^{20}+x)-10^{20} = 0
- id: zero-equals-zero
  given: |
    n : size
    A : matrix(n, n)
    x : vector(n)
  holds: x^T(A-A^T)x = 0
  fails:
  - 10^{-30}x^TAx = 0
- id: divergent-series
  given: |
    n : size
    x : real
  holds: \sum_{n=0}^\infty\frac{x^n}{n!} = e^x
  fails:
  - \sum_{n=0}^\infty x^n = \frac{1}{1-x}
  - \sum_{n=1}^\infty n = -\frac1{12}
  - \sum_{n=0}^\infty(-1)^n = \frac12
  - \sum_{n=0}^\infty(x/10)^n = \frac{10}{10-x}
- id: divergent-integrals
  given: |
    x, a : real
  holds: \int_1^\infty\frac{dx}{x^2} = 1
  fails:
  - \int_{-1}^1\frac{dx}{x^2} = -2
  - \int_0^\infty e^{-ax}dx = \frac1a
  - \int_{-\infty}^\infty\frac{x}{\pi(1+x^2)}dx = 0
  unconfirmed:
  - \int_{-1}^1\frac{dx}{x} = 0
  - \int_0^\infty\cos x\,dx = 0
  - \int_0^\infty\sin x\,dx = 1
- id: pareto-mean
  given: |
    x, \alpha : positive
  fails:
  - \int_1^\infty x\,\alpha x^{-\alpha-1}dx = \frac{\alpha}{\alpha-1}
- id: narrow-peak
  given: |
    x : real
  holds: \int\mathcal N(x|500,10^{-4})\,dx = 1
  spared:
  - \int_0^\infty\mathcal N(x|500,10^{-4})\,dx > 0.5
  unconfirmed:
  - \int_0^\infty\mathcal N(x|500,10^{-4})\,dx = 0
  - \int_0^{1000}\left(e^{-x}+e^{-10^4(x-500)^2}\right)dx = 1-e^{-1000}
- id: limits-that-do-not-exist
  given: |
    x : real
  holds: \lim_{x\to0}x\sin\frac1x = 0
  fails:
  - \lim_{x\to0}\frac{|x|}{x} = 1
  - \lim_{x\to0}\sin\frac1x = 0
  - \lim_{x\to0}e^{-1/x} = 0
- id: slow-limits
  given: |
    x : positive
  holds: \lim_{x\to\infty}\frac{\ln x}{x^{0.1}} = 0
  spared:
  - \lim_{x\to\infty}\frac{1}{\ln\ln x} = 0
  - \lim_{x\to\infty}\frac{x^{100}}{1.001^x} = 0
  unconfirmed:
  - \lim_{x\to\infty}\frac{x^{0.001}}{\ln x} = 0
- id: extremes
  given: |
    x : positive
  holds: \ln x \le x-1
  fails:
  - \ln x < x-1
  - \ln x \le 20
  - x^{10} \le 10^9+e^{x/2}
  - \ln x \le 5+x^{0.1}
  - x\ln x \ge -0.3678
- id: strictness
  given: |
    x, y : real
  holds: x^2+y^2 \ge 2xy
  fails:
  - x^2+y^2 > 2xy
  - (x-3)^2+(y+7)^2 \ge 10^{-4}
  unconfirmed:
  - (x-\tfrac37)^2 > 0
  - \sin x < 1
- id: unsatisfiable
  given: |
    x, y : real
    assume x > y
    assume y > x+1
  unconfirmed:
  - x = x+1
  - x = x
- id: unsatisfiable-equations
  given: |
    x : positive
    y : real
    assume e^y+x = 0
  unconfirmed:
  - x = 0
  - x+e^y = 0
- id: unsatisfiable-sizes
  given: |
    N : size
    assume 2N = 7
  unconfirmed:
  - N = N+1
- id: two-branches
  given: |
    x : real
    assume x^2 = 4
  holds: '|x| = 2'
  fails:
  - x = 2
- id: far-branch
  given: |
    x : real
    assume (x-1)(x-40) = 0
  holds: x^2 = 41x-40
  fails:
  - x = 1
- id: trivial-branch
  given: |
    x, a, b : real
    assume ax = bx
  holds: (a-b)x^2 = 0
  fails:
  - a = b
- id: thin-assumption
  given: |
    x, y : real
    assume |x-y| < 10^{-3}
    assume x > 1000
  holds: y > 999
  fails:
  - y = x
- id: boundary-of-assumption
  given: |
    x : real
    assume x \ge 2.5
  holds: x^2 \ge 6.25
  fails:
  - x^2 > 6.25
- id: natural-zero
  given: |
    n : natural
  holds: n! \ge 1
  fails:
  - 0^n = 0
  - \sum_{k=0}^n(-1)^k\binom nk = 0
  - n^2 \ge 1
- id: binary-values
  given: |
    t : binary
  holds: t^2 = t
  fails:
  - t = 1
  - t(1-t) = t
- id: negative-factor
  given: |
    x : real
    a : real
    b : positive
    vary x
  holds: be^{-x^2} \propto e^{-x^2}
  fails:
  - ae^{-x^2} \propto e^{-x^2}
  - -e^{-x^2} \propto e^{-x^2}
  - e^{-bx^2} \propto e^{-x^2}
- id: constant-on-pieces
  given: |
    x : real
    vary x
  holds: \ln(1+e^x)-\ln(1+e^{-x}) = x+\mathrm{const}
  fails:
  - \arctan x+\arctan\frac1x = 0+\mathrm{const}
  - '|x-20| = -x+\mathrm{const}'
- id: ambiguous-reach
  given: |
    N : size
    n : index(N)
    a_n, b : positive
  spared:
  - \prod_na_nb = b\prod_na_n
  - \prod_na_nb = b^N\prod_na_n
  - \ln b\,\sum_na_n = \sum_na_n\ln b
  - \ln 2b = \ln2+\ln b
  - 1/2b = \frac b2
  - \sin^{-1}(b/(1+b)) = \arcsin(b/(1+b))
- id: rounding-digits
  given: |
    % nothing
  holds: \sqrt2 \approx 1.414
  fails:
  - \sqrt2 \approx 1.416
  - e^{10} \approx 2.3\times10^4
  spared:
  - \pi \approx 3.1415
  - \pi \approx \frac{22}{7}
- id: wrong-side-order
  given: |
    x : real
    small x
  holds: '|x| = O(x)'
  fails:
  - \sqrt{x^2} = x+O(x^2)
  - x^2\ln|x| = O(x^2)
  - \sin x = x+10^{-9}x^2+O(x^3)
- id: symmetric-is-not-commuting
  given: |
    n : size
    A, B : spd(n)
    D, E : diagonal(n)
  holds: DE = ED
  fails:
  - AB = BA
  - (AB)^T = AB
  - DA = AD
  - \operatorname{tr}(ABD) = \operatorname{tr}(BAD)+\operatorname{tr}(E)
- id: indefinite
  given: |
    n : size
    A : symmetric(n)
    B, C : spd(n)
    x : vector(n)
  holds: \operatorname{tr}(BC) > 0
  fails:
  - x^TAx \ge 0
  - x^TBCx \ge 0
  - x^T((B+C)^2-B^2)x \ge 0
- id: dependent-noise
  given: |
    x : normal(0, 1)
    y := x^2
  holds: \operatorname{cov}[x,y] = 0
  fails:
  - \mathbb E[x^2y] = \mathbb E[x^2]\,\mathbb E[y]
  unconfirmed:
  - \mathbb E[1/x] = 0
  - \mathbb E[e^{x^2}] = 1
- id: rare-event
  given: |
    x : normal(0, 1)
  holds: \mathbb E[\max(x,0)] = \frac{1}{\sqrt{2\pi}}
  unconfirmed:
  - \mathbb E[\max(x-9,0)] = 0
  - \mathbb E[\min(x,5)] = 0
- id: slowly-fading-waves
  given: |
    x : real
  fails:
  - \lim_{x\to\infty}\cos x = 0
  spared:
  - \lim_{x\to\infty}\frac{\sin x}{x^{0.1}} = 0
  - \lim_{x\to\infty}\left(1+\frac{\cos x}{\ln x}\right) = 1
  - \lim_{x\to\infty}\frac{\ln x}{x^{0.001}} = 0
- id: parity-of-any-size
  given: |
    N, M, K : size
    A : spd(N)
    B : spd(M)
    C : spd(K)
  holds: \ln|A|+\ln|B|+\ln|C| = \ln(|A||B||C|)
  fails:
  - \ln\det(-A)+\ln|B| = \ln(|A||B|)
  - \ln|A|+\ln\det(-B) = \ln(|A||B|)
  - '|A|\det(-B) = |A||B|'
  - \ln|A|+\ln\det(-B)+\ln|C| = \ln(|A||B||C|)
  - \ln|A|+\ln|B|+\ln\det(-C) = \ln(|A||B||C|)
- id: edge-of-an-assumption
  given: |
    M : size
    j : index(M)
    H : spd(M)
    \eta_j : eigenvalues(H)
    \rho : positive
    \tau : size
    assume |1-\rho\eta_j| < 1
  holds: \lim_{\tau\to\infty}\{1-(1-\rho\eta_j)^\tau\} = 1
  fails:
  - \lim_{\tau\to\infty}\{1-(1-\rho)^\tau\} = 1
- id: true-only-where-it-is-cheap
  given: |
    K, W : size
    j, k : index(K)
    J : matrix(K, W)
    S : spd(W)
    w : normal(0, S)
    a := 2Jw
  unconfirmed:
  - \mathbb E\left[\frac{e^{a_k}}{\sum_je^{a_j}}\right] = \mathbb E\left[\frac{1}{1+\prod_{j\ne k}\exp(a_j-a_k)}\right]
- id: touching-inside-an-assumed-range
  given: |
    x : real
    assume x > 1
  holds: e^{x-1} > x
  unconfirmed:
  - (x^2-2)^2 > 0
  - (x^2-2)^2 \neq 0
- id: touching-in-a-family
  given: |
    N : size
    n : index(N)
    x_n : real
  holds: 0 < 1 - \tanh^2 x_n
  unconfirmed:
  - (x_n^2-2)^2 > 0
  - 10^{-30} (x_n^2-2)^2 > 0
- id: touching-only-in-floats
  given: |
    x, y : positive
    assume x < y
  holds: e^{-y^2} < e^{-x^2}
  fails:
  - e^{-y^2} > e^{-x^2}
- id: a-logarithm-that-leads-for-long
  given: |
    x : positive
    large x
  holds: \ln x = O(x^{0.1})
  spared:
  - \ln x = O(x^{0.01})
  - (\ln x)^5 = O(x^{0.1})
  - x (\ln x)^2 = O(x^{1.02})
  fails:
  - \ln x = O(1)
  - (\ln x)^2 = O(\ln x)
  - x \ln x = O(x)
  - x^{0.1} = O(\ln x)
