# Economics, geometry, finance and other fields. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: cobb-douglas-demand
  given: |
    x, y, p_x, p_y, m, \lambda : positive
    \alpha : interval(0, 1)
    \mathcal L := x^\alpha y^{1-\alpha}+\lambda(m-p_xx-p_yy)
    assume \frac{\partial\mathcal L}{\partial x} = 0
    assume \frac{\partial\mathcal L}{\partial y} = 0
    assume \frac{\partial\mathcal L}{\partial\lambda} = 0
  holds: x = \frac{\alpha m}{p_x}
  fails:
  - x = \frac{(1-\alpha)m}{p_x}
- id: ces-limit
  given: |
    K, L : positive
    \alpha : interval(0, 1)
    \rho : real
  holds: \lim_{\rho\rightarrow0}\left[\alpha K^\rho+(1-\alpha)L^\rho\right]^{1/\rho} = K^\alpha L^{1-\alpha}
  fails:
  - \lim_{\rho\rightarrow0}\left[\alpha K^\rho+(1-\alpha)L^\rho\right]^{1/\rho} = \alpha K+(1-\alpha)L
- id: annuity
  given: |
    T : size
    t : index(T)
    r, C : positive
  holds: \sum_{t=1}^T\frac{C}{(1+r)^t} = \frac Cr\left(1-\frac{1}{(1+r)^T}\right)
  fails:
  - \sum_{t=0}^T\frac{C}{(1+r)^t} = \frac Cr\left(1-\frac{1}{(1+r)^T}\right)
- id: gordon-growth
  given: |
    t : size
    r, g, D_0 : positive
    assume g < r
  holds: \sum_{t=1}^\infty D_0\frac{(1+g)^t}{(1+r)^t} = \frac{D_0(1+g)}{r-g}
  fails:
  - \sum_{t=1}^\infty D_0\frac{(1+g)^t}{(1+r)^t} = \frac{D_0}{r-g}
- id: black-scholes-delta
  given: |
    S, K, \sigma, T, r : positive
    x : real
    N(x) := \frac12\left(1+\operatorname{erf}(x/\sqrt2)\right)
    d_1 := \frac{\ln(S/K)+(r+\sigma^2/2)T}{\sigma\sqrt T}
    d_2 := d_1-\sigma\sqrt T
    C := S\,N(d_1)-Ke^{-rT}N(d_2)
  holds: \frac{\partial C}{\partial S} = N(d_1)
  fails:
  - \frac{\partial C}{\partial S} = N(d_2)
- id: black-scholes-price
  given: |
    S, K, \sigma : positive
    x : real
    Z : normal(0, 1)
    \Phi(x) := \frac12+\frac12\operatorname{erf}\frac{x}{\sqrt2}
    d := \frac{\ln(S/K)}{\sigma}+\frac\sigma2
  holds: \mathbb E\left[\left(Se^{\sigma Z-\sigma^2/2}-K\right)^+\right] = S\Phi(d)-K\Phi(d-\sigma)
  fails:
  - \mathbb E\left[\max\left(Se^{\sigma Z-\sigma^2/2}-K,0\right)\right] = S\Phi(d)-K\Phi(d+\sigma)
- id: minimum-variance-portfolio
  given: |
    n : size
    \Sigma : spd(n)
    w : vector(n)
    assume \mathbf 1^\top w = 1
  holds: w^\top\Sigma w \ge \frac{1}{\mathbf 1^\top\Sigma^{-1}\mathbf 1}
  fails:
  - w^\top\Sigma w \ge \frac{\mathbf 1^\top\Sigma\mathbf 1}{n^2}
- id: erlang-queue
  given: |
    n : natural
    \rho : interval(0, 1)
  holds: \sum_{n=0}^{+\infty}n(1-\rho)\rho^n = \frac{\rho}{1-\rho}
  fails:
  - \sum_{n=0}^{+\infty}n(1-\rho)\rho^n = \frac{\rho^2}{1-\rho}
- id: logistic-growth
  given: |
    t : real
    r, K, P_0 : positive
    P(t) := \frac{KP_0e^{rt}}{K+P_0(e^{rt}-1)}
  holds: P'(t) = rP(t)\left(1-\frac{P(t)}{K}\right)
  fails:
  - P'(t) = rP(t)\left(1+\frac{P(t)}{K}\right)
- id: michaelis-menten
  given: |
    k_1, k_{-1}, k_2, S, E_0, C : positive
    assume k_1(E_0-C)S = (k_{-1}+k_2)C
    K_M := \frac{k_{-1}+k_2}{k_1}
  holds: k_2C = \frac{k_2E_0S}{K_M+S}
  fails:
  - k_2C = \frac{k_2E_0S}{K_M-S}
- id: heron
  given: |
    a, b : positive
    \gamma : interval(0, \pi)
    c := \sqrt{a^2+b^2-2ab\cos\gamma}
    s := \frac{a+b+c}{2}
  holds: \tfrac12ab\sin\gamma = \sqrt{s(s-a)(s-b)(s-c)}
  fails:
  - \tfrac12ab\sin\gamma = \sqrt{(s-a)(s-b)(s-c)}
- id: degrees
  given: |
    % nothing
  holds: \sin30^\circ = \frac12
  fails:
  - \cos30^{\circ} = \frac12
- id: percentages
  given: |
    % nothing
  holds: 1.05^{10}-1 \approx 62.9\%
  fails:
  - 1.05^{10} \approx 1.50
- id: thousands
  given: |
    % nothing
  holds: \binom{52}{5} = 2{,}598{,}960
  fails:
  - 2^{20} = 1\,048\,567
- id: bayes-test-numbers
  given: |
    % nothing
  holds: \frac{0.99\times0.001}{0.99\times0.001+0.05\times0.999} \approx 0.0194
  fails:
  - \frac{0.99\times0.001}{0.99\times0.001+0.05\times0.999} \approx 0.194
  - \frac13 = 0.3
- id: graph-laplacian
  given: |
    n : size
    i, j : index(n)
    W : symmetric(n)
    f : vector(n)
    L := \operatorname{diag}(W\mathbf 1)-W
  holds: f^TLf = \frac12\sum_{i,j=1}^nW_{ij}(f_i-f_j)^2
  fails:
  - f^TLf = \sum_{i,j=1}^nW_{ij}(f_i-f_j)^2
- id: double-factorial
  given: |
    n : size
    X : normal(0, 1)
  holds: \mathbb E[X^{2n}] = (2n-1)!!
  fails:
  - \mathbb E[X^{2n}] = \frac{(2n)!}{n!}
- id: lagrange-interpolation
  given: |
    n : size
    i, j : index(0, n)
    x_i, t : real
  holds: \sum_{i=0}^n\prod_{j\neq i}\frac{t-x_j}{x_i-x_j} = 1
  fails:
  - \sum_{i=0}^n\prod_{j\neq i}\frac{t-x_j}{x_j-x_i} = 1
- id: vandermonde-determinant
  given: |
    n : size
    i, j : index(n)
    x_i : real
    V_{ij} := x_i^{j-1}
  holds: \det\mathbf V = \prod_{i<j}(x_j-x_i)
  fails:
  - \det\mathbf V = \prod_{i<j}(x_i-x_j)
- id: matrix-square-root
  given: |
    n : size
    \Sigma : spd(n)
    x : vector(n)
  holds: \|\Sigma^{-1/2}x\|^2 = x^T\Sigma^{-1}x
  fails:
  - \|\Sigma^{1/2}x\|^2 = x^T\Sigma^{-1}x
- id: inverse-transpose
  given: |
    n : size
    X : matrix(n, n)
  holds: \nabla_X\log|\det X| = X^{-\top}
  fails:
  - \nabla_X\log|\det X| = X^{-1}
- id: matrix-function-of-time
  given: |
    n : size
    t : real
    A : function(real) -> matrix(n, n)
  holds: \frac{d}{dt}A(t)^{-1} = -A(t)^{-1}A'(t)A(t)^{-1}
  fails:
  - \frac{d}{dt}A(t)^{-1} = -A(t)^{-2}A'(t)
- id: holder
  given: |
    n : size
    i : index(n)
    x, y : vector(n)
    p : interval(1, 10)
    q := p/(p-1)
  holds: '|\langle x,y\rangle| \leq \|x\|_p\|y\|_q'
  fails:
  - '|\langle x,y\rangle| \leq \|x\|_p\|y\|_p'
- id: jensen-with-weights
  given: |
    n : size
    i : index(n)
    \lambda_i : simplex(i)
    x_i : positive
  holds: \log\left(\sum_i\lambda_ix_i\right) \geq \sum_i\lambda_i\log x_i
  fails:
  - \log\left(\sum_i\lambda_ix_i\right) > \sum_i\lambda_i\log x_i
- id: log-det-concave
  given: |
    n : size
    A, B : spd(n)
    t : interval(0, 1)
  holds: \log\det(tA+(1-t)B) \ge t\log\det A+(1-t)\log\det B
  fails:
  - \det(tA+(1-t)B) \ge t\det A+(1-t)\det B
- id: loewner-order
  given: |
    n : size
    A, B : spd(n)
  holds: (A+B)^{-1} \preceq A^{-1}
  fails:
  - (A+B)^2 \succeq A^2
- id: argmin
  limit: an extreme is taken only over an index
  given: |
    n : size
    i : index(n)
    x_i, c : real
  holds: \arg\min_c\sum_i(x_i-c)^2 = \frac1n\sum_ix_i
  fails:
  - \min_c\sum_i(x_i-c)^2 = \sum_ix_i^2
- id: divergence-of-a-field
  limit: a sum of operators is not read
  given: |
    x, y, z : real
    r := \sqrt{x^2+y^2+z^2}
  holds: \left(\frac{\partial^2}{\partial x^2}+\frac{\partial^2}{\partial y^2}+\frac{\partial^2}{\partial z^2}\right)\frac1r = 0
  fails:
  - \left(\frac{\partial^2}{\partial x^2}+\frac{\partial^2}{\partial y^2}+\frac{\partial^2}{\partial z^2}\right)\frac1{r^2} = 0
- id: inverse-hyperbolic
  given: |
    x : real
  holds: \sinh^{-1}x = \ln\left(x+\sqrt{x^2+1}\right)
  fails:
  - \operatorname{arcsinh}x = \ln\left(x+\sqrt{x^2-1}\right)
- id: plus-or-minus
  given: |
    a : positive
    x : real
    assume x^2 = a
  holds: x = \pm\sqrt a
  fails:
  - x = \pm a
- id: sum-of-geometric-with-dots
  limit: open dots are a guess, so they refute nothing
  given: |
    x : interval(-1, 1)
  holds: \frac{1}{1-x} = 1+x+x^2+x^3+\cdots
  fails:
  - \frac{1}{1+x} = 1+x+x^2+x^3+\cdots
- id: beta-function
  given: |
    a, b : positive
    t : real
  holds: \int_0^1t^{a-1}(1-t)^{b-1}dt = \frac{\Gamma(a)\Gamma(b)}{\Gamma(a+b)}
  fails:
  - \int_0^1t^a(1-t)^bdt = \frac{a!\,b!}{(a+b)!}
- id: multinomial-trinomial
  given: |
    n : size
    i, j : index(0, n)
    a, b, c : real
  holds: (a+b+c)^n = \sum_{i=0}^n\sum_{j=0}^{n-i}\frac{n!}{i!\,j!\,(n-i-j)!}a^ib^jc^{n-i-j}
  fails:
  - (a+b+c)^n = \sum_{i=0}^n\sum_{j=0}^{n-i-1}\frac{n!}{i!\,j!\,(n-i-j)!}a^ib^jc^{n-i-j}
- id: sum-over-a-set
  limit: only sums over consecutive integers are read
  given: |
    x : real
    s : integer
  holds: \sum_{s\in\{-1,1\}}e^{sx} = 2\cosh x
  fails:
  - \sum_{s=\pm1}s\,e^{sx} = 2\cosh x
- id: absolute-nesting
  given: |
    a, b : real
  holds: \big||a|-|b|\big| \le |a-b|
  fails:
  - \lvert a+b\rvert \ge \left\vert a\right\vert+\left\vert b\right\vert
