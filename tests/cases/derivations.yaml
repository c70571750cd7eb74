# Rows from textbooks, lecture notes and proofs, as they were meant and as they get mistyped. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: glm-likelihood-expansion
  given: |
    n, p : size
    y : vector(n)
    X : matrix(n, p)
    \beta : vector(p)
    V : spd(n)
    \sigma : positive
    P := V^{-1}
  holds: \log \mathcal{N}(y; X\beta, \sigma^2 V) = - \frac{n}{2} \log(2\pi) - \frac{n}{2} \log (\sigma^2) - \frac{1}{2} \log |V| - \frac{1}{2 \sigma^2} \left( y^\mathrm{T} P y - 2 \beta^\mathrm{T} X^\mathrm{T} P y + \beta^\mathrm{T} X^\mathrm{T} P X \beta \right)
  fails:
  - \log \mathcal{N}(y; X\beta, \sigma^2 V) = - \frac{n}{2} \log(2\pi) - \frac{n}{2} \log (\sigma^2) - \frac{n}{2} \log |V| - \frac{1}{2 \sigma^2} \left( y^\mathrm{T} P y - 2 \beta^\mathrm{T} X^\mathrm{T} P y + \beta^\mathrm{T} X^\mathrm{T} P X \beta \right)
- id: normal-gamma-posterior-rate
  given: |
    n, p : size
    y : vector(n)
    X : matrix(n, p)
    \beta, \mu_0 : vector(p)
    \Lambda_0 : spd(p)
    \Lambda_n := X^\mathrm{T} X + \Lambda_0
    \mu_n := \Lambda_n^{-1} (X^\mathrm{T} y + \Lambda_0 \mu_0)
  holds: (y-X\beta)^\mathrm{T} (y-X\beta) + (\beta-\mu_0)^\mathrm{T} \Lambda_0 (\beta-\mu_0) = (\beta-\mu_n)^\mathrm{T} \Lambda_n (\beta-\mu_n) + (y^\mathrm{T} y + \mu_0^\mathrm{T} \Lambda_0 \mu_0 - \mu_n^\mathrm{T} \Lambda_n \mu_n)
  fails:
  - (y-X\beta)^\mathrm{T} (y-X\beta) + (\beta-\mu_0)^\mathrm{T} \Lambda_0 (\beta-\mu_0) = (\beta-\mu_n)^\mathrm{T} \Lambda_n (\beta-\mu_n) + (y^\mathrm{T} y + \mu_0^\mathrm{T} \Lambda_0 \mu_0 - \mu_n^\mathrm{T} \Lambda_0 \mu_n)
- id: matrix-normal-trace
  given: |
    n, p : size
    X, M : matrix(n, p)
    U : spd(n)
    V : spd(p)
  holds: \mathrm{tr}\left( V^{-1} (X-M)^\mathrm{T} \, U^{-1} (X-M) \right) = \mathrm{vec}(X-M)^\mathrm{T} (V \otimes U)^{-1} \mathrm{vec}(X-M)
  fails:
  - \mathrm{tr}\left( V^{-1} (X-M)^\mathrm{T} \, U^{-1} (X-M) \right) = \mathrm{vec}(X-M)^\mathrm{T} (U \otimes V)^{-1} \mathrm{vec}(X-M)
- id: gamma-kl
  given: |
    x, a_1, a_2, b_1, b_2, a, b : positive
    \mathrm{Gam}(x; a, b) := \frac{b^a}{\Gamma(a)} x^{a-1} \exp[-b x]
  holds: \int_{0}^{\infty} \mathrm{Gam}(x; a_1, b_1) \, \ln \frac{\mathrm{Gam}(x; a_1, b_1)}{\mathrm{Gam}(x; a_2, b_2)} \, \mathrm{d}x = a_2 \, \ln \frac{b_1}{b_2} - \ln \frac{\Gamma(a_1)}{\Gamma(a_2)} + (a_1 - a_2) \, \psi(a_1) - (b_1 - b_2) \, \frac{a_1}{b_1}
  fails:
  - \int_{0}^{\infty} \mathrm{Gam}(x; a_1, b_1) \, \ln \frac{\mathrm{Gam}(x; a_1, b_1)}{\mathrm{Gam}(x; a_2, b_2)} \, \mathrm{d}x = a_1 \, \ln \frac{b_1}{b_2} - \ln \frac{\Gamma(a_1)}{\Gamma(a_2)} + (a_1 - a_2) \, \psi(a_1) - (b_1 - b_2) \, \frac{a_1}{b_1}
- id: beta-entropy
  given: |
    x : interval(0, 1)
    \alpha, \beta : positive
    B := \frac{\Gamma(\alpha)\Gamma(\beta)}{\Gamma(\alpha+\beta)}
    f_X(x) := \frac{x^{\alpha-1}(1-x)^{\beta-1}}{B}
  holds: -\int_0^1 f_X(x) \ln f_X(x) \, \mathrm{d}x = \ln B - (\alpha-1)\psi(\alpha) - (\beta-1)\psi(\beta) + (\alpha+\beta-2)\psi(\alpha+\beta)
  fails:
  - -\int_0^1 f_X(x) \ln f_X(x) \, \mathrm{d}x = \ln B - (\alpha-1)\psi(\alpha) - (\beta-1)\psi(\beta) + (\alpha+\beta-1)\psi(\alpha+\beta)
- id: lognormal-median
  given: |
    x, \sigma : positive
    \mu : real
  holds: \int_0^{e^\mu} \frac{1}{x\sigma\sqrt{2\pi}} \cdot \mathrm{exp}\left[-\frac{(\ln x-\mu)^2}{2\sigma^2}\right] \mathrm{d}x = \frac{1}{2}
  fails:
  - \int_0^{e^\mu} \frac{1}{\sigma\sqrt{2\pi}} \cdot \mathrm{exp}\left[-\frac{(\ln x-\mu)^2}{2\sigma^2}\right] \mathrm{d}x = \frac{1}{2}
- id: wald-mean
  given: |
    x, \alpha, \gamma : positive
  holds: \int_0^\infty x \cdot \frac{\alpha}{\sqrt{2\pi x^3}} \exp\left(-\frac{(\alpha-\gamma x)^2}{2x}\right) dx = \frac{\alpha}{\gamma}
  fails:
  - \int_0^\infty x \cdot \frac{\alpha}{\sqrt{2\pi x^3}} \exp\left(-\frac{(\alpha-\gamma x)^2}{2x}\right) dx = \frac{\alpha}{\gamma^3}
- id: chi-square-mgf
  given: |
    k : size
    x : positive
    t : real
    assume t < 1/2
  holds: \int_0^\infty e^{tx} \frac{x^{k/2-1} e^{-x/2}}{2^{k/2}\Gamma(k/2)} \, \mathrm{d}x = (1-2t)^{-k/2}
  fails:
  - \int_0^\infty e^{tx} \frac{x^{k/2-1} e^{-x/2}}{2^{k/2}\Gamma(k/2)} \, \mathrm{d}x = (1-t)^{-k/2}
- id: student-variance
  given: |
    t : real
    \nu : positive
    assume \nu > 2
  holds: \int_{-\infty}^\infty t^2 \frac{\Gamma((\nu+1)/2)}{\sqrt{\nu\pi}\,\Gamma(\nu/2)} \left(1+\frac{t^2}{\nu}\right)^{-(\nu+1)/2} dt = \frac{\nu}{\nu-2}
  fails:
  - \int_{-\infty}^\infty t^2 \frac{\Gamma((\nu+1)/2)}{\sqrt{\nu\pi}\,\Gamma(\nu/2)} \left(1+\frac{t^2}{\nu}\right)^{-(\nu+1)/2} dt = \frac{\nu}{\nu-1}
- id: inverse-gamma-mean
  given: |
    x, \beta : positive
    \alpha : interval(1, \infty)
  holds: \int_0^\infty \frac{\beta^\alpha}{\Gamma(\alpha)} x^{-\alpha} e^{-\beta/x} dx = \frac{\beta}{\alpha-1}
  fails:
  - \int_0^\infty \frac{\beta^\alpha}{\Gamma(\alpha)} x^{-\alpha} e^{-\beta/x} dx = \frac{\beta}{\alpha+1}
- id: gumbel-mean
  given: |
    x : real
  holds: \int_{-\infty}^{\infty} x\, e^{-(x+e^{-x})} dx \approx 0.5772
  fails:
  - \int_{-\infty}^{\infty} x\, e^{-(x+e^{-x})} dx \approx 0.5227
- id: logistic-variance
  given: |
    x : real
    s : positive
  holds: \int_{-\infty}^\infty \frac{x^2 e^{-x/s}}{s(1+e^{-x/s})^2}\,dx = \frac{s^2\pi^2}{3}
  fails:
  - \int_{-\infty}^\infty \frac{x^2 e^{-x/s}}{s(1+e^{-x/s})^2}\,dx = \frac{s^2\pi^2}{6}
- id: uniform-density-by-cases
  given: |
    a, b, x : real
    assume a < b
    f_X(x) := \left\{ \begin{array}{rl} \frac{1}{b-a} \; , & \text{if} \; a \leq x \leq b \\ 0 \; , & \text{otherwise} \; . \end{array} \right.
  holds: \int_{-\infty}^{+\infty} x^2 f_X(x) \, \mathrm{d}x = \frac{a^2+ab+b^2}{3}
  fails:
  - \int_{-\infty}^{+\infty} x^2 f_X(x) \, \mathrm{d}x = \frac{a^2-ab+b^2}{3}
- id: pinball-loss
  given: |
    y, q : real
    \tau : interval(0, 1)
    p(y) := \mathcal{N}(y \mid 0, 1)
  holds: \frac{d}{dq}\left[ (1-\tau)\int_{-\infty}^q (q-y)p(y)\,dy + \tau\int_q^\infty (y-q)p(y)\,dy \right] = \int_{-\infty}^q p(y)\,dy - \tau
  fails:
  - \frac{d}{dq}\left[ (1-\tau)\int_{-\infty}^q (q-y)p(y)\,dy + \tau\int_q^\infty (y-q)p(y)\,dy \right] = \int_{-\infty}^q p(y)\,dy + \tau
- id: absolute-loss-slope
  given: |
    t, y : real
  holds: \frac{\partial}{\partial y}\int |y-t|\,\mathcal{N}(t|0,1)\,\mathrm{d}t = \operatorname{erf}(y/\sqrt{2})
  fails:
  - \frac{\partial}{\partial y}\int |y-t|\,\mathcal{N}(t|0,1)\,\mathrm{d}t = \operatorname{erf}(y)
- id: slope-inside-an-integral
  given: |
    x, a : real
  holds: \int_{-\infty}^\infty \left(\frac{d}{dx} e^{-|x-a|}\right)^2 dx = 1
  fails:
  - \int_{-\infty}^\infty \left(\frac{d}{dx} e^{-|x-a|}\right)^2 dx = 2
- id: negative-binomial-total
  given: |
    k : natural
    r : size
    p : interval(0, 1)
  holds: \sum_{k=0}^\infty \binom{k+r-1}{k} (1-p)^k p^r = 1
  fails:
  - \sum_{k=0}^\infty \binom{k+r}{k} (1-p)^k p^r = 1
- id: poisson-thinning
  given: |
    n, k : natural
    \lambda : positive
    p : interval(0, 1)
  holds: \sum_{n=k}^\infty \binom nk p^k (1-p)^{n-k} \frac{e^{-\lambda}\lambda^n}{n!} = \frac{e^{-\lambda p}(\lambda p)^k}{k!}
  fails:
  - \sum_{n=k}^\infty \binom nk p^k (1-p)^{n-k} \frac{e^{-\lambda}\lambda^n}{n!} = \frac{e^{-\lambda}(\lambda p)^k}{k!}
- id: poisson-limit
  given: |
    n : size
    k : natural
    \lambda : positive
  holds: \lim_{n\to\infty} \binom{n}{k} \left(\frac\lambda n\right)^k \left(1-\frac\lambda n\right)^{n-k} = \frac{\lambda^k}{k!} e^{-\lambda}
  fails:
  - \lim_{n\to\infty} \binom{n}{k} \left(\frac\lambda n\right)^k \left(1-\frac\lambda n\right)^{n-k} = \frac{\lambda^k}{k} e^{-\lambda}
- id: student-limit
  given: |
    x : real
    \nu : positive
  holds: \lim_{\nu\to\infty} \frac{\Gamma(\frac{\nu+1}{2})}{\sqrt{\nu\pi}\,\Gamma(\frac\nu2)} \left(1+\frac{x^2}{\nu}\right)^{-\frac{\nu+1}{2}} = \frac{1}{\sqrt{2\pi}} e^{-x^2/2}
  fails:
  - \lim_{\nu\to\infty} \frac{\Gamma(\frac{\nu+1}{2})}{\sqrt{\nu\pi}\,\Gamma(\frac\nu2)} \left(1+\frac{x^2}{\nu}\right)^{-\frac{\nu+1}{2}} = \frac{1}{\sqrt{2\pi}} e^{-x^2}
- id: bootstrap-limit
  given: |
    N : size
  holds: \lim_{N\to\infty} 1-\left(1-\frac1N\right)^N \approx 0.632
  fails:
  - \lim_{N\to\infty} 1-\left(1-\frac1N\right)^N \approx 0.368
  spared:
  - \lim_{N\to\infty} 1-\left(1-\frac1N\right)^N = 1-e^{-1}
- id: simple-regression-slope
  given: |
    n : size
    assume n > 1
    i : index(n)
    x_i, y_i, \beta_0, \beta_1 : real
    \bar{x} := \frac1n\sum_{i=1}^n x_i
    \bar{y} := \frac1n\sum_{i=1}^n y_i
    assume \sum_{i=1}^n (y_i-\beta_0-\beta_1 x_i) = 0
    assume \sum_{i=1}^n x_i (y_i-\beta_0-\beta_1 x_i) = 0
  holds: \beta_1 = \frac{\sum_{i=1}^n (x_i-\bar{x})(y_i-\bar{y})}{\sum_{i=1}^n (x_i-\bar{x})^2}
  fails:
  - \beta_1 = \frac{\sum_{i=1}^n (x_i-\bar{x})(y_i-\bar{y})}{\sum_{i=1}^n x_i^2}
- id: leave-one-out-residual
  given: |
    N, p : size
    assume N > p + 1
    i, j : index(N)
    x_i : vector(p)
    y_i : real
    A := \sum_j x_j x_j^T
    b := \sum_j x_j y_j
  holds: y_i - x_i^T (A - x_i x_i^T)^{-1} (b - x_i y_i) = \frac{y_i - x_i^T A^{-1} b}{1 - x_i^T A^{-1} x_i}
  fails:
  - y_i - x_i^T (A - x_i x_i^T)^{-1} (b - x_i y_i) = \frac{y_i - x_i^T A^{-1} b}{1 + x_i^T A^{-1} x_i}
- id: ridge-degrees-of-freedom
  given: |
    N, p : size
    j : index(p)
    \mathbf{X} : matrix(N, p)
    \lambda : positive
    d_j : eigenvalues(\mathbf{X}^T\mathbf{X})
  holds: \text{tr}[\mathbf{X}(\mathbf{X}^T\mathbf{X}+\lambda\mathbf{I})^{-1}\mathbf{X}^T] = \sum_{j=1}^p \frac{d_j}{d_j+\lambda}
  fails:
  - \text{tr}[\mathbf{X}(\mathbf{X}^T\mathbf{X}+\lambda\mathbf{I})^{-1}\mathbf{X}^T] = \sum_{j=1}^p \frac{d_j^2}{d_j^2+\lambda}
- id: optimism
  given: |
    N, p : size
    i : index(N)
    X : matrix(N, p)
    f : vector(N)
    \sigma : positive
    y : normal(f, \sigma^2 I)
    \hat y := X(X^TX)^{-1}X^Ty
  holds: \sum_{i=1}^N \text{Cov}(\hat y_i, y_i) = p\sigma^2
  fails:
  - \sum_{i=1}^N \text{Cov}(\hat y_i, y_i) = N\sigma^2
- id: bagging-variance
  given: |
    B : size
    b : index(B)
    \rho : interval(0, 1)
    z, e_b : normal(0, 1)
    T_b := \sqrt\rho z + \sqrt{1-\rho}\,e_b
  holds: \text{Var}\left(\frac1B\sum_b T_b\right) = \rho + \frac{1-\rho}{B}
  fails:
  - \text{Var}\left(\frac1B\sum_b T_b\right) = \rho + \frac{1-\rho}{B^2}
- id: fisher-direction
  given: |
    p : size
    a, d : vector(p)
    W : spd(p)
    J(a) := \frac{(a^Td)^2}{a^TWa}
  holds: J(a) \le d^TW^{-1}d
  fails:
  - J(a) \le d^TWd
- id: constrained-eigenvector
  given: |
    p : size
    v : vector(p)
    S : spd(p)
    \lambda : real
    assume Sv = \lambda v
    assume v^Tv = 1
  holds: v^TS^2v = \lambda^2
  fails:
  - v^TSv = \operatorname{tr}S
- id: idempotent
  given: |
    n : size
    P : matrix(n, n)
    assume P^2 = P
    assume P^T = P
  holds: (I-P)^T(I-P) = I-P
  fails:
  - P = I
- id: orthonormal-columns
  given: |
    n, k : size
    assume k \le n
    U : matrix(n, k)
    x : vector(n)
    assume U^TU = I
  holds: \|x-UU^Tx\|^2 = \|x\|^2-\|U^Tx\|^2
  fails:
  - UU^Tx = x
- id: skew-symmetric
  given: |
    n : size
    A : matrix(n, n)
    x : vector(n)
    assume A^T = -A
  holds: x^TAx = 0
  fails:
  - \det A = 0
- id: commuting-pair
  given: |
    n : size
    A, B : matrix(n, n)
    assume AB = BA
  holds: (A+B)^2 = A^2+2AB+B^2
  fails:
  - A^TB = BA^T
- id: stationary-distribution
  given: |
    K : size
    i, j : index(K)
    \pi_i : simplex(i)
    T_{ij} : simplex(j)
    assume \pi_iT_{ij} = \pi_jT_{ji}
  holds: \sum_i\pi_iT_{ij} = \pi_j
  fails:
  - \sum_iT_{ij} = 1
- id: fixed-point
  given: |
    x : positive
    assume x = \cos x
  holds: x < 0.74
  fails:
  - x < 0.7
  spared:
  - x \approx 0.739
- id: recurrence-by-assumption
  given: |
    n : size
    c, d : positive
    T : function(real) -> real
    assume T(n-1) \le c(n-1)^2
    assume T(n) = T(n-1)+n
    assume c \ge 1
  holds: T(n) \le cn^2
  fails:
  - T(n) \le cn^2-n
- id: floor-substitution
  given: |
    n : size
    c : positive
    assume n \ge 2
  holds: 2c\lfloor n/2\rfloor\lg\lfloor n/2\rfloor \le cn\lg n-cn
  fails:
  - 2c\lceil n/2\rceil\lg\lceil n/2\rceil \le cn\lg n-cn
- id: recursion-tree
  given: |
    n : positive
    L : natural
    i : natural
    c : positive
  holds: \sum_{i=0}^{L}\Big(\frac{3}{16}\Big)^icn^2 < \frac{16}{13}cn^2
  fails:
  - \sum_{i=0}^{L}\Big(\frac{3}{16}\Big)^icn^2 < \frac{6}{5}cn^2
- id: logarithmic-depth
  given: |
    k : size
    n := 2^k
    i : natural
  holds: \sum_{i=0}^{\lg n-1}4^i\cdot\frac{n}{2^i} = n^2-n
  fails:
  - \sum_{i=0}^{\lg n}4^i\cdot\frac{n}{2^i} = n^2-n
- id: k-lg-k
  given: |
    n : size
    assume n \ge 2
    k : index(n)
  holds: \sum_{k=1}^{n-1}k\lg k \le \frac12n^2\lg n-\frac18n^2
  fails:
  - \sum_{k=1}^{n-1}k\lg k \le \frac12n^2\lg n-\frac12n^2
- id: strassen
  given: |
    A_{11}, A_{12}, A_{22}, B_{12}, B_{22} : real
    P_1 := A_{11}(B_{12}-B_{22})
    P_2 := (A_{11}+A_{12})B_{22}
  holds: P_1+P_2 = A_{11}B_{12}+A_{12}B_{22}
  fails:
  - P_1+P_2 = A_{11}B_{12}+A_{22}B_{22}
- id: hiring
  given: |
    n, k : size
    assume k < n
    i : index(n)
  holds: \frac kn\sum_{i=k}^{n-1}\frac1i \ge \frac kn(\ln n-\ln k)
  fails:
  - \frac kn\sum_{i=k}^{n-1}\frac1i \le \frac kn(\ln n-\ln k)
- id: newton-error-order
  given: |
    x^*, e : real
    g : function(real) -> real
    x : real
    f(x) := g(x)-g(x^*)
    small e
  holds: e-\frac{f(x^*+e)}{f'(x^*+e)} = \frac{f''(x^*)}{2f'(x^*)}e^2+\mathcal{O}(e^3)
  fails:
  - e-\frac{f(x^*+e)}{f'(x^*+e)} = \frac{f''(x^*)}{f'(x^*)}e^2+\mathcal{O}(e^3)
- id: central-difference
  given: |
    M : size
    i : index(M)
    w, \epsilon : real
    E : function(real) -> real
    small \epsilon
  holds: E'(w) = \frac{E(w+\epsilon)-E(w-\epsilon)}{2\epsilon}+O(\epsilon^2)
  fails:
  - E'(w) = \frac{E(w+\epsilon)-E(w)}{\epsilon}+O(\epsilon^2)
- id: delta-method
  given: |
    \mu : real
    \sigma : positive
    g : function(real) -> real
    X : normal(\mu, \sigma^2)
    small \sigma
  holds: \operatorname{Var}[g(X)] \approx g'(\mu)^2\sigma^2
  fails:
  - \mathbb{E}[g(X)] \approx g(\mu)+g''(\mu)\sigma^2
- id: softplus-asymptote
  given: |
    x : positive
    large x
  holds: \ln(1+e^x) \simeq x+e^{-x}
  fails:
  - \ln(1+e^x) \simeq x+e^{-2x}
- id: digamma-asymptote
  given: |
    x : positive
    large x
  holds: \psi(x) = \ln x-\frac{1}{2x}+O(x^{-2})
  fails:
  - \psi(x) = \ln x+\frac{1}{2x}+O(x^{-2})
- id: stirling
  given: |
    n : size
    large n
  holds: n! = \sqrt{2\pi n}\left(\frac ne\right)^n\left(1+O\left(\frac1n\right)\right)
  fails:
  - n! \sim \sqrt{\pi n}\left(\frac ne\right)^n
- id: gaussian-tail-asymptote
  limit: a tail this thin can fall below the digits kept
  given: |
    x : positive
    large x
  holds: 1-\operatorname{erf}(x) \simeq \frac{e^{-x^2}}{x\sqrt\pi}
  fails:
  - 1-\operatorname{erf}(x) \simeq \frac{e^{-x^2}}{2x\sqrt\pi}
- id: harmonic-asymptote
  limit: a sum up to n is too short to tell a logarithm from a constant
  given: |
    n : size
    k : index(n)
    large n
  holds: \sum_{k=1}^n\frac1k = \ln n+O(1)
  fails:
  - \sum_{k=1}^n\frac1k = \lg n+O(1)
- id: evidence-derivative
  given: |
    N, M : size
    i : index(M)
    \Phi : matrix(N, M)
    \alpha, \beta : positive
    \mathbf{A} := \alpha\mathbf{I}+\beta\Phi^{\rm T}\Phi
    \lambda_i : eigenvalues(\beta\Phi^{\rm T}\Phi)
  holds: \frac{d}{d\beta}\ln|\mathbf{A}| = \frac1\beta\sum_i\frac{\lambda_i}{\lambda_i+\alpha}
  fails:
  - \frac{d}{d\beta}\ln|\mathbf{A}| = \sum_i\frac{\lambda_i}{\lambda_i+\alpha}
- id: eigenvalue-derivative
  given: |
    M : size
    i : index(M)
    A, B : symmetric(M)
    t : real
    \lambda_i : eigenvalues(A+tB)
    u_i : eigenvectors(A+tB)
  holds: \frac{d\lambda_i}{dt} = u_i^TBu_i
  fails:
  - \frac{d\lambda_i}{dt} = u_i^TAu_i
- id: hessian-of-a-network
  given: |
    M, K : size
    j, j' : index(M)
    k : index(K)
    a_j, w_{kj}, t_k : real
    h : function(real) -> real
    y_k := \sum_jw_{kj}h(a_j)
    E := \frac12\sum_k(y_k-t_k)^2
  holds: \frac{\partial^2E}{\partial a_j\partial a_{j'}} = h'(a_j)h'(a_{j'})\sum_kw_{kj}w_{kj'}+I_{jj'}h''(a_j)\sum_kw_{kj}(y_k-t_k)
  fails:
  - \frac{\partial^2E}{\partial a_j\partial a_{j'}} = h'(a_j)h'(a_{j'})\sum_kw_{kj}w_{kj'}+h''(a_j)\sum_kw_{kj}(y_k-t_k)
- id: mixture-density-width
  given: |
    K, L : size
    k, l : index(K)
    \mathbf t, \boldsymbol\mu_k : vector(L)
    a_k^\sigma : real
    \pi_k : simplex(k)
    \sigma_k := \exp(a_k^\sigma)
    N_k := \mathcal N(\mathbf t|\boldsymbol\mu_k,\sigma_k^2\mathbf I)
    E := -\ln\sum_k\pi_kN_k
    \gamma_k := \frac{\pi_kN_k}{\sum_l\pi_lN_l}
  holds: \frac{\partial E}{\partial a_k^\sigma} = \gamma_k\left(L-\frac{\|\mathbf t-\boldsymbol\mu_k\|^2}{\sigma_k^2}\right)
  fails:
  - \frac{\partial E}{\partial a_k^\sigma} = \gamma_k\left(1-\frac{\|\mathbf t-\boldsymbol\mu_k\|^2}{\sigma_k^2}\right)
- id: high-dimensional-underflow
  given: |
    N : size
    n : index(N)
    x_n : real
  holds: \ln\prod_n\mathcal N(x_n+50|0,1) = -\frac N2\ln2\pi-\frac12\sum_n(x_n+50)^2
  fails:
  - \prod_n\mathcal N(x_n+50|0,1) = \prod_n\mathcal N(x_n+50|0,2)
- id: student-in-many-dimensions
  given: |
    D : size
    \mathbf x : vector(D)
    \eta, \nu : positive
  holds: \int_0^\infty\mathcal N(\mathbf x|\mathbf 0,\eta^{-1}\mathbf I)\,\eta^{\nu/2-1}e^{-\nu\eta/2}\,d\eta = (2\pi)^{-D/2}\,\Gamma\left(\frac{D+\nu}{2}\right)\left[\frac{\nu+\mathbf x^T\mathbf x}{2}\right]^{-(D+\nu)/2}
  fails:
  - \int_0^\infty\mathcal N(\mathbf x|\mathbf 0,\eta^{-1}\mathbf I)\,\eta^{\nu/2-1}e^{-\nu\eta/2}\,d\eta = (2\pi)^{-D/2}\,\Gamma\left(\frac{D+\nu}{2}\right)\left[\frac{\nu+\mathbf x^T\mathbf x}{2}\right]^{-(1+\nu)/2}
- id: dirichlet-three
  given: |
    x, y : real
    a, b, c : interval(1, 4)
  holds: \int_0^1\int_0^{1-x}x^{a-1}y^{b-1}(1-x-y)^{c-1}\,dy\,dx = \frac{\Gamma(a)\Gamma(b)\Gamma(c)}{\Gamma(a+b+c)}
  fails:
  - \int_0^1\int_0^{1-x}x^{a-1}y^{b-1}(1-x-y)^{c-1}\,dy\,dx = \frac{\Gamma(a)\Gamma(b)\Gamma(c)}{\Gamma(a+b+c-1)}
- id: mutual-information-of-two-gaussians
  given: |
    x, y : real
    \rho : interval(-1, 1)
    p(x,y) := \frac{1}{2\pi\sqrt{1-\rho^2}}\exp\left(-\frac{x^2-2\rho xy+y^2}{2(1-\rho^2)}\right)
  holds: \iint p(x,y)\ln\frac{p(x,y)}{\mathcal N(x|0,1)\mathcal N(y|0,1)}\,dx\,dy = -\frac12\ln(1-\rho^2)
  fails:
  - \iint p(x,y)\ln\frac{p(x,y)}{\mathcal N(x|0,1)\mathcal N(y|0,1)}\,dx\,dy = -\ln(1-\rho^2)
- id: orthant-probability
  given: |
    x, y : real
    \rho : interval(-0.9, 0.9)
  holds: \int_0^\infty\int_0^\infty\frac{1}{2\pi\sqrt{1-\rho^2}}\exp\left(-\frac{x^2-2\rho xy+y^2}{2(1-\rho^2)}\right)dx\,dy = \frac14+\frac{\arcsin\rho}{2\pi}
  fails:
  - \int_0^\infty\int_0^\infty\frac{1}{2\pi\sqrt{1-\rho^2}}\exp\left(-\frac{x^2-2\rho xy+y^2}{2(1-\rho^2)}\right)dx\,dy = \frac14+\frac{\rho}{2\pi}
- id: chi-mean
  given: |
    D : size
    \mathbf z : normal(\mathbf 0, I_D)
  holds: \mathbb E[\|\mathbf z\|^4] = D(D+2)
  unconfirmed:
  - \mathbb E[\|\mathbf z\|] = \sqrt D
- id: softmax-mean-by-symmetry
  given: |
    a, b : normal(0, 1)
  holds: \mathbb E\left[\frac{e^a}{e^a+e^b}\right] = \frac12
  fails:
  - \mathbb E\left[\ln(e^a+e^b)\right] = \ln2
- id: lognormal-weights
  given: |
    D : size
    \mu, x : vector(D)
    z : normal(0, I_D)
  holds: \mathbb E\left[\left(\frac{\mathcal N(z|\mu,I)}{\mathcal N(z|0,I)}\right)^2\right] = e^{\|\mu\|^2}
  fails:
  - \mathbb E\left[\left(\frac{\mathcal N(z|\mu,I)}{\mathcal N(z|0,I)}\right)^2\right] = e^{\|\mu\|^2/2}
- id: jensen-for-means
  given: |
    \mu : real
    \sigma : positive
    X : normal(\mu, \sigma^2)
  holds: \mathbb E[|X|] \ge |\mathbb E[X]|
  fails:
  - \mathbb E[\tanh X] \le \tanh\mathbb E[X]
- id: adam-bias
  given: |
    t : size
    i : index(t)
    \beta_2 : interval(0, 1)
    \sigma : positive
    g_i : normal(0, \sigma^2)
    v_t := (1-\beta_2)\sum_{i=1}^t\beta_2^{t-i}g_i^2
  holds: \mathbb E[v_t] = \sigma^2\cdot(1-\beta_2^t)
  fails:
  - \mathbb E[v_t] = \sigma^2\cdot(1-\beta_2^{t-1})
- id: chained-inequality-ends
  given: |
    x : interval(-1, \infty)
  holds: \frac{x}{1+x} \le \ln(1+x)
  fails:
  - x-\frac{x^2}{2} \le \ln(1+x)
- id: tight-constant
  given: |
    x : interval(0, 1/2)
  holds: -\ln(1-x) \le x+x^2
  fails:
  - -\ln(1-x) \le x+0.77x^2
- id: chernoff
  given: |
    \delta : positive
  holds: \frac{e^\delta}{(1+\delta)^{1+\delta}} \le e^{-\delta^2/(2+\delta)}
  fails:
  - \frac{e^\delta}{(1+\delta)^{1+\delta}} \le e^{-\delta^2/3}
- id: popoviciu
  given: |
    n : size
    i : index(n)
    x_i : interval(0, 1)
    p_i : simplex(i)
  holds: \sum_ip_ix_i^2-\Big(\sum_ip_ix_i\Big)^2 \le \frac14
  fails:
  - \sum_ip_ix_i^2-\Big(\sum_ip_ix_i\Big)^2 \le \frac15
- id: hilbert-inequality
  given: |
    n : size
    i, j : index(n)
    a_i : real
  holds: \sum_i\sum_j\frac{a_ia_j}{i+j} \le \pi\sum_ia_i^2
  fails:
  - \sum_i\sum_j\frac{a_ia_j}{i+j} \le \sum_ia_i^2
- id: trace-of-a-product-bound
  given: |
    n : size
    A, B : spd(n)
  holds: \operatorname{tr}(AB) \le \operatorname{tr}(A)\operatorname{tr}(B)
  fails:
  - \operatorname{tr}(AB) \ge \frac1n\operatorname{tr}(A)\operatorname{tr}(B)
  - \det(A+B) \le 2^n(\det A+\det B)
- id: unit-vector-bound
  given: |
    n : size
    x : vector(n)
    assume \|x\|_2 = 1
  holds: \|x\|_1 \le \sqrt n
  fails:
  - \|x\|_1 \le 4
- id: softmax-lipschitz
  given: |
    K : size
    k, j : index(K)
    z_k : real
    p_k := \frac{e^{z_k}}{\sum_je^{z_j}}
  holds: p_k(1-p_k) \le \frac14
  fails:
  - p_k < 1
  - \max_kp_k \ge \frac1{16}
