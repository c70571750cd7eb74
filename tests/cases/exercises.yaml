# Steps from exercises in machine learning, algebra and calculus, in many hands. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: curve-fitting-normal-equations
  given: |
    N, M : size
    n : index(N)
    i, j : index(0, M)
    x_n, t_n, w_j : real
    \lambda : positive
    A_{ij} := \sum_{n=1}^{N}(x_n)^{i+j}
    T_i := \sum_{n=1}^{N}(x_n)^{i} t_n
    \widetilde{E}(\mathbf{w}) := \frac{1}{2} \sum_{n=1}^{N}\left\{\sum_{j=0}^M w_j x_n^j-t_{n}\right\}^{2}+\frac{\lambda}{2}\|\mathbf{w}\|^{2}
  holds: \frac{\partial \widetilde{E}}{\partial w_i} = \sum_{j=0}^{M}\left(A_{i j}+\lambda I_{i j}\right) w_{j}-T_{i}
  fails:
  - \frac{\partial \widetilde{E}}{\partial w_i} = \sum_{j=0}^{M}\left(A_{i j}+\lambda\right) w_{j}-T_{i}
- id: products-of-samples
  given: |
    N : size
    n, m : index(N)
    \mu : real
    \sigma : positive
    x_n : normal(\mu, \sigma^2)
  holds: \mathbb{E}\left[x_{n} x_{m}\right]=\mu^{2}+I_{n m} \sigma^{2}
  fails:
  - \mathbb{E}\left[x_{n} x_{m}\right]=\mu^{2}+ \sigma^{2}
- id: minkowski-loss-slope
  given: |
    y, t : real
    q : interval(1, 4)
  holds: \frac{\partial}{\partial y}|y-t|^{q} = q|y-t|^{q-1}\operatorname{sign}(y-t)
  fails:
  - \frac{\partial}{\partial y}|y-t|^{q} = q|y-t|^{q-1}
- id: sequential-variance
  given: |
    N : size
    assume N > 1
    n, m : index(N)
    x_n, \mu : real
    v_n := \frac{1}{n}\sum_{m=1}^{n}(x_m-\mu)^2
  holds: v_N = v_{N-1}+\frac{1}{N}\left\{(x_N-\mu)^2-v_{N-1}\right\}
  fails:
  - v_N = v_{N-1}+\frac{1}{N-1}\left\{(x_N-\mu)^2-v_{N-1}\right\}
- id: posterior-update
  given: |
    M : size
    \mathbf{S}_N : spd(M)
    \boldsymbol{\phi}, \mathbf{v} : vector(M)
    \beta : positive
    \mathbf{S}_{N+1} := (\mathbf{S}_N^{-1}+\beta\boldsymbol{\phi}\boldsymbol{\phi}^{\mathrm{T}})^{-1}
  holds: \mathbf{v}^{\mathrm{T}}\mathbf{S}_{N+1}\mathbf{v} \leqslant \mathbf{v}^{\mathrm{T}}\mathbf{S}_{N}\mathbf{v}
  fails:
  - \mathbf{v}^{\mathrm{T}}\mathbf{S}_{N+1}\mathbf{v} \geqslant \mathbf{v}^{\mathrm{T}}\mathbf{S}_{N}\mathbf{v}
- id: equivalent-kernel-sums-to-one
  given: |
    N, M : size
    assume N > M
    n : index(N)
    j : index(0, M-1)
    x_n, x : real
    \Phi_{nj} := x_n^j
    \phi_j := x^j
  holds: \boldsymbol{\phi}^{\mathrm{T}}(\boldsymbol{\Phi}^{\mathrm{T}}\boldsymbol{\Phi})^{-1}\boldsymbol{\Phi}^{\mathrm{T}}\mathbf{1} = 1
  fails:
  - \boldsymbol{\phi}^{\mathrm{T}}(\boldsymbol{\Phi}^{\mathrm{T}}\boldsymbol{\Phi})^{-1}\boldsymbol{\Phi}^{\mathrm{T}}\mathbf{1} = N
- id: marginal-likelihood
  given: |
    N, M : size
    \mathbf{t} : vector(N)
    \mathbf{w} : vector(M)
    \mathbf{\Phi} : matrix(N, M)
    \alpha, \beta : positive
    \mathbf{A} := \alpha\mathbf{I}+\beta\mathbf{\Phi}^{\mathrm{T}}\mathbf{\Phi}
    \mathbf{m}_N := \beta\mathbf{A}^{-1}\mathbf{\Phi}^{\mathrm{T}}\mathbf{t}
    E(\mathbf{w}) := \frac{\beta}{2}\|\mathbf{t}-\mathbf{\Phi}\mathbf{w}\|^{2}+\frac{\alpha}{2}\mathbf{w}^{\mathrm{T}}\mathbf{w}
  holds: \ln\int\exp\{-E(\mathbf{w})\}\mathrm{d}\mathbf{w} = -E(\mathbf{m}_N)+\frac{M}{2}\ln(2\pi)-\frac{1}{2}\ln|\mathbf{A}|
  fails:
  - \ln\int\exp\{-E(\mathbf{w})\}\mathrm{d}\mathbf{w} = -E(\mathbf{m}_N)+\frac{N}{2}\ln(2\pi)-\frac{1}{2}\ln|\mathbf{A}|
- id: normal-gamma-normaliser
  given: |
    \mu, m : real
    \lambda, a, b, \kappa : positive
  holds: \int_0^\infty\int_{-\infty}^\infty \lambda^{a-1/2}\exp\left(-\frac{\kappa\lambda}{2}(\mu-m)^2-b\lambda\right)d\mu\,d\lambda = \frac{\Gamma(a)}{b^a}\sqrt{\frac{2\pi}{\kappa}}
  fails:
  - \int_0^\infty\int_{-\infty}^\infty \lambda^{a-1/2}\exp\left(-\frac{\kappa\lambda}{2}(\mu-m)^2-b\lambda\right)d\mu\,d\lambda = \frac{\Gamma(a)}{b^{a+1}}\sqrt{\frac{2\pi}{\kappa}}
- id: noisy-inputs
  given: |
    D : size
    i : index(D)
    w_i, x_i, t : real
    \sigma : positive
    \epsilon_i : normal(0, \sigma^2)
  holds: \mathbb{E}\left[\Big(\sum_i w_i(x_i+\epsilon_i)-t\Big)^2\right] = \Big(\sum_i w_ix_i-t\Big)^2+\sigma^2\sum_i w_i^2
  fails:
  - \mathbb{E}\left[\Big(\sum_i w_i(x_i+\epsilon_i)-t\Big)^2\right] = \Big(\sum_i w_ix_i-t\Big)^2+\sigma^2\Big(\sum_i w_i\Big)^2
- id: tanh-from-sigmoid
  given: |
    a : real
    \sigma(a) := \dfrac{1}{1+\mathrm{e}^{-a}}
  holds: \tanh(a) = 2\sigma(2a)-1
  fails:
  - \tanh(a) = 2\sigma(a)-1
- id: probit-gradient
  given: |
    M : size
    \mathbf{w}, \boldsymbol{\phi} : vector(M)
    t : binary
    \theta, a : real
    \Phi(a) := \int_{-\infty}^{a}\mathcal{N}(\theta|0,1)\mathrm{d}\theta
    y := \Phi(\mathbf{w}^T\boldsymbol{\phi})
  holds: -\nabla_{\mathbf{w}}\{t\ln y+(1-t)\ln(1-y)\} = \frac{y-t}{y(1-y)}\frac{1}{\sqrt{2\pi}}e^{-(\mathbf{w}^T\boldsymbol{\phi})^2/2}\boldsymbol{\phi}
  fails:
  - -\nabla_{\mathbf{w}}\{t\ln y+(1-t)\ln(1-y)\} = (y-t)\frac{1}{\sqrt{2\pi}}e^{-(\mathbf{w}^T\boldsymbol{\phi})^2/2}\boldsymbol{\phi}
- id: shared-covariance-log-odds
  given: |
    D : size
    \mathbf{x}, \boldsymbol{\mu}_1, \boldsymbol{\mu}_2 : vector(D)
    \boldsymbol{\Sigma} : spd(D)
    vary \mathbf{x}
  holds: \ln\frac{\mathcal{N}(\mathbf{x}|\boldsymbol{\mu}_1,\boldsymbol{\Sigma})}{\mathcal{N}(\mathbf{x}|\boldsymbol{\mu}_2,\boldsymbol{\Sigma})} = (\boldsymbol{\mu}_1-\boldsymbol{\mu}_2)^{\mathrm{T}}\boldsymbol{\Sigma}^{-1}\mathbf{x}+\text{const.}
  fails:
  - \ln\frac{\mathcal{N}(\mathbf{x}|\boldsymbol{\mu}_1,\boldsymbol{\Sigma})}{\mathcal{N}(\mathbf{x}|\boldsymbol{\mu}_2,\boldsymbol{\Sigma})} = (\boldsymbol{\mu}_1+\boldsymbol{\mu}_2)^{\mathrm{T}}\boldsymbol{\Sigma}^{-1}\mathbf{x}+\text{const.}
- id: softmax-hessian-is-semidefinite
  given: |
    K : size
    j, k : index(K)
    y_k : simplex(k)
    u_k : real
  holds: \sum_j\sum_k u_j y_k(I_{kj}-y_j)u_k \geq 0
  fails:
  - \sum_j\sum_k u_j y_k(I_{kj}-y_j)u_k > 0
- id: mixing-coefficients-by-lagrange
  given: |
    K : size
    k, j : index(K)
    N_k, \pi_k : positive
    \lambda : real
    assume \frac{N_k}{\pi_k}+\lambda = 0
    assume \sum_k\pi_k = 1
  holds: \lambda = -\sum_k N_k
  fails:
  - \pi_k = \frac{1}{K}
- id: bernoulli-mixture-mean
  given: |
    K, D : size
    k : index(K)
    i : index(D)
    x_i : binary
    \mu_{ki} : interval(0, 1)
    \pi_k : simplex(k)
    p_k := \prod_{i=1}^D\mu_{ki}^{x_i}(1-\mu_{ki})^{(1-x_i)}
  holds: \frac{\partial}{\partial\mu_{ki}}\ln\sum_{k'}\pi_{k'}p_{k'} = \frac{\pi_kp_k}{\sum_{k'}\pi_{k'}p_{k'}}\cdot\frac{x_i-\mu_{ki}}{\mu_{ki}(1-\mu_{ki})}
  fails:
  - \frac{\partial}{\partial\mu_{ki}}\ln\sum_{k'}\pi_{k'}p_{k'} = \frac{\pi_kp_k}{\sum_{k'}\pi_{k'}p_{k'}}\cdot\frac{x_i-\mu_{ki}}{\mu_{ki}}
- id: forward-recursion
  given: |
    K : size
    j, k : index(K)
    \alpha_j : simplex(j)
    A_{jk} : simplex(k)
    b_k, \beta_k : positive
  holds: \sum_k\Big(b_k\sum_j\alpha_jA_{jk}\Big)\beta_k = \sum_j\alpha_j\sum_kA_{jk}b_k\beta_k
  fails:
  - \sum_k\Big(b_k\sum_j\alpha_jA_{jk}\Big)\beta_k = \sum_j\alpha_j\sum_kA_{kj}b_k\beta_k
- id: relevance-vector-stationary
  given: |
    s, \alpha : positive
    q : real
    assume \frac{\partial}{\partial\alpha}\left[\ln\alpha-\ln(\alpha+s)+\frac{q^2}{\alpha+s}\right] = 0
  holds: \alpha = \frac{s^2}{q^2-s}
  fails:
  - q^2 < s
  - \alpha = \frac{s^2}{q^2+s}
- id: gaussian-kernel-expansion
  given: |
    x, x' : real
    n : natural
  holds: e^{-(x-x')^2/2} = e^{-x^2/2}e^{-{x'}^2/2}\sum_{n=0}^{\infty}\frac{(xx')^n}{n!}
  fails:
  - e^{-(x-x')^2/2} = e^{-x^2/2}e^{-{x'}^2/2}\sum_{n=0}^{\infty}\frac{(2xx')^n}{n!}
- id: leapfrog-energy
  given: |
    z, r, \epsilon : real
    E : function(real) -> real
    \hat r := r-\frac\epsilon2E'(z)
    \hat z := z+\epsilon\hat r
    \tilde r := \hat r-\frac\epsilon2E'(\hat z)
    small \epsilon
  holds: E(\hat z)+\frac12\tilde r^2 = E(z)+\frac12r^2+O(\epsilon^3)
  fails:
  - E(\hat z)+\frac12\tilde r^2 = E(z)+\frac12r^2+O(\epsilon^4)
- id: cauchy-by-inversion
  given: |
    y : real
    z := \frac1\pi\tan^{-1}(y)+\frac12
  holds: \left|\frac{dz}{dy}\right| = \frac1\pi\frac{1}{1+y^2}
  fails:
  - \left|\frac{dz}{dy}\right| = \frac1\pi\frac{1}{1-y^2}
- id: alpha-divergence-limit
  given: |
    K : size
    k : index(K)
    p_k, q_k : simplex(k)
    \alpha : interval(-1, 1)
  holds: \lim_{\alpha\to1}\frac{4}{1-\alpha^2}\left(1-\sum_kp_k^{(1+\alpha)/2}q_k^{(1-\alpha)/2}\right) = \sum_kp_k\ln\frac{p_k}{q_k}
  fails:
  - \lim_{\alpha\to1}\frac{4}{1-\alpha^2}\left(1-\sum_kp_k^{(1+\alpha)/2}q_k^{(1-\alpha)/2}\right) = \sum_kq_k\ln\frac{q_k}{p_k}
- id: wishart-mode
  given: |
    D : size
    \Lambda, W : spd(D)
    \nu : positive
    assume \nu > D+1
    assume \frac{\partial}{\partial\Lambda}\left[\frac{\nu-D-1}{2}\ln|\Lambda|-\frac12\operatorname{Tr}(W^{-1}\Lambda)\right] = 0
  holds: \Lambda = (\nu-D-1)W
  fails:
  - \Lambda = \nu W
- id: push-through-with-inverses
  given: |
    n, k : size
    A : spd(n)
    C : spd(k)
    U : matrix(n, k)
    V : matrix(k, n)
  holds: \left(A+UCV\right)^{-1} = A^{-1}-A^{-1}U\left(C^{-1}+VA^{-1}U\right)^{-1}VA^{-1}
  fails:
  - \left(A+UCV\right)^{-1} = A^{-1}-A^{-1}U\left(C+VA^{-1}U\right)^{-1}VA^{-1}
- id: frobenius-factorisation-gradient
  given: |
    m, n, r : size
    M : matrix(m, n)
    U : matrix(m, r)
    V : matrix(n, r)
  holds: \nabla_U\tfrac12\lVert M-UV^\intercal\rVert_{\mathrm F}^2 = (UV^\intercal-M)V
  fails:
  - \nabla_U\tfrac12\lVert M-UV^\intercal\rVert_{\mathrm F}^2 = (M-UV^\intercal)V
- id: trace-of-a-power
  given: |
    n : size
    k : size
    X : matrix(n, n)
  holds: \frac{\partial}{\partial X}\mathrm{Tr}(X^k) = k(X^{k-1})^T
  fails:
  - \frac{\partial}{\partial X}\mathrm{Tr}(X^k) = kX^{k-1}
- id: second-derivative-of-log-det
  given: |
    n : size
    i, j, k, l : index(n)
    X : spd(n)
  holds: \frac{\partial^2\ln\det X}{\partial X_{ij}\partial X_{kl}} = -(X^{-1})_{jk}(X^{-1})_{li}
  fails:
  - \frac{\partial^2\ln\det X}{\partial X_{ij}\partial X_{kl}} = -(X^{-1})_{ik}(X^{-1})_{jl}
- id: inverse-entry-notation
  given: |
    n : size
    i, j : index(n)
    \Sigma : spd(n)
    x : vector(n)
  holds: x^T\Sigma^{-1}x = \sum_{i}\sum_{j}x_i\Sigma^{-1}_{ij}x_j
  fails:
  - x^T\Sigma^{-1}x = \sum_i\frac{x_i^2}{\Sigma_{ii}}
- id: cayley-transform
  given: |
    n : size
    B : matrix(n, n)
    S := B-B^T
    Q := (I-S)(I+S)^{-1}
  holds: Q^TQ = I
  fails:
  - Q^2 = I
- id: equicorrelation-determinant
  given: |
    n : size
    \rho : interval(0, 1)
  holds: \det\left((1-\rho)I_n+\rho\mathbf{1}\mathbf{1}^T\right) = (1-\rho)^{n-1}(1+(n-1)\rho)
  fails:
  - \det\left((1-\rho)I_n+\rho\mathbf{1}\mathbf{1}^T\right) = (1-\rho)^{n-1}(1+n\rho)
- id: lstm-cell
  given: |
    c, f, g, o, u : real
    \sigma(u) := \frac{1}{1+e^{-u}}
    c' := \sigma(f)c+\tanh g
    h := \sigma(o)\tanh c'
  holds: \frac{\partial h}{\partial f} = \sigma(o)\left(1-\tanh^2c'\right)c\,\sigma(f)(1-\sigma(f))
  fails:
  - \frac{\partial h}{\partial f} = \sigma(o)\left(1-\tanh c'\right)c\,\sigma(f)(1-\sigma(f))
- id: info-nce-gradient
  given: |
    N, d : size
    j, k : index(N)
    q, z_j : vector(d)
    \tau : positive
    p_j := \frac{\exp(q\cdot z_j/\tau)}{\sum_k\exp(q\cdot z_k/\tau)}
  holds: \nabla_q(-\log p_1) = \frac1\tau\Big(\sum_jp_jz_j-z_1\Big)
  fails:
  - \nabla_q(-\log p_1) = \Big(\sum_jp_jz_j-z_1\Big)
- id: focal-loss
  given: |
    p : interval(0, 1)
    \gamma : positive
  holds: \frac{d}{dp}\left[-(1-p)^\gamma\log p\right] = (1-p)^{\gamma-1}\left(\gamma\log p-\frac{1-p}{p}\right)
  fails:
  - \frac{d}{dp}\left[-(1-p)^\gamma\log p\right] = (1-p)^{\gamma-1}\left(\gamma\log p+\frac{1-p}{p}\right)
- id: clipped-objective
  given: |
    r, \epsilon : positive
    A : real
  holds: \min\left(rA,\min(\max(r,1-\epsilon),1+\epsilon)A\right) \le rA
  fails:
  - \min\left(rA,\min(\max(r,1-\epsilon),1+\epsilon)A\right) = \min(r,1+\epsilon)A
- id: generalised-advantage
  given: |
    T : size
    t : index(0, T-1)
    s : index(0, T)
    r_t, V_s : real
    \gamma : interval(0, 1)
  holds: \sum_{t=0}^{T-1}\gamma^t(r_t+\gamma V_{t+1}-V_t) = -V_0+\sum_{t=0}^{T-1}\gamma^tr_t+\gamma^TV_T
  fails:
  - \sum_{t=0}^{T-1}\gamma^t(r_t+\gamma V_{t+1}-V_t) = -V_0+\sum_{t=0}^{T-1}\gamma^tr_t+V_T
- id: online-softmax
  given: |
    a, b, m : real
  holds: \log(e^a+e^b) = \max\{a,b\}+\log\bigl(1+e^{-\lvert a-b\rvert}\bigr)
  fails:
  - \log(e^a+e^b) = \min\{a,b\}+\log\bigl(1+e^{-\lvert a-b\rvert}\bigr)
- id: tweedie
  given: |
    x, y : real
    \sigma, s : positive
    p(x) := \frac12\mathcal N(x;-1,s^2)+\frac12\mathcal N(x;2,s^2)
    q(y) := \int\mathcal N(y;x,\sigma^2)p(x)\,dx
  holds: \frac{\int x\,\mathcal N(y;x,\sigma^2)p(x)\,dx}{q(y)} = y+\sigma^2\frac{d}{dy}\log q(y)
  fails:
  - \frac{\int x\,\mathcal N(y;x,\sigma^2)p(x)\,dx}{q(y)} = y-\sigma^2\frac{d}{dy}\log q(y)
- id: fokker-planck
  given: |
    x : real
    t : positive
    v := 1-e^{-2t}
    p := \mathcal N(x\mid e^{-t},v)
  holds: \partial_tp = \partial_x(xp)+\partial_{xx}p
  fails:
  - \partial_tp = \partial_x(xp)+\frac12\partial_{xx}p
- id: partial-fractions
  given: |
    x : real
  holds: '{1\over x^2-1} = {1\over2}\left({1\over x-1}-{1\over x+1}\right)'
  fails:
  - '{1\over x^2-1} = {1\over2}\left({1\over x-1}+{1\over x+1}\right)'
- id: denesting
  given: |
    % nothing
  holds: \sqrt{3+2\sqrt2} = 1+\sqrt2
  fails:
  - \sqrt{3-2\sqrt2} = 1-\sqrt2
- id: cardano
  given: |
    % nothing
  holds: \sqrt[3]{2+\sqrt5}+\sqrt[3]{2-\sqrt5} = 1
  fails:
  - \sqrt[3]{2+\sqrt5}+\sqrt[3]{2-\sqrt5} = 2
- id: half-angle
  given: |
    \theta : real
  holds: \tan\frac\theta2 = \frac{\sin\theta}{1+\cos\theta}
  fails:
  - \cos\frac\theta2 = \sqrt{\frac{1+\cos\theta}{2}}
- id: sum-to-product
  given: |
    \alpha, \beta : real
  holds: \cos\alpha-\cos\beta = -2\sin\frac{\alpha+\beta}{2}\sin\frac{\alpha-\beta}{2}
  fails:
  - \sin2\alpha\cos\beta = \sin(2\alpha+\beta)
- id: arctangent-addition
  given: |
    x, y : real
  holds: \arctan x+\arctan(-x)+\tan(\arctan y) = y
  fails:
  - \arctan x+\arctan y = \arctan\frac{x+y}{1-xy}
- id: reduction-formula
  given: |
    n : size
    assume n \ge 2
    x : real
  holds: \int_0^{\pi/2}\sin^nx\,dx = \frac{n-1}{n}\int_0^{\pi/2}\sin^{n-2}x\,dx
  fails:
  - \int_0^{\pi/2}\sin^nx\,dx = \frac{n}{n+1}\int_0^{\pi/2}\sin^{n-2}x\,dx
- id: log-moments
  given: |
    n, m : natural
    x : real
  holds: \int_0^1x^m(\ln x)^n\,dx = \frac{(-1)^nn!}{(m+1)^{n+1}}
  fails:
  - \int_0^1x^m(\ln x)^n\,dx = \frac{n!}{(m+1)^{n+1}}
- id: sophomores-dream
  given: |
    n : size
    x : real
  holds: \int_0^1x^{-x}\,dx = \sum_{n=1}^\infty n^{-n}
  fails:
  - \int_0^1x^x\,dx = \sum_{n=1}^\infty n^{-n}
- id: fractional-part-integral
  given: |
    n : size
    x : real
  holds: \int_0^n\lfloor x\rfloor\,dx = \frac{n(n-1)}{2}
  fails:
  - \int_0^n\lfloor x\rfloor\,dx = \frac{n(n+1)}{2}
- id: arc-length
  given: |
    a : positive
    x : real
    y := \cosh x
  holds: \int_0^a\sqrt{1+\left(\frac{dy}{dx}\right)^2}\,dx = \sinh a
  fails:
  - \int_0^a\sqrt{1+\left(\frac{dy}{dx}\right)^2}\,dx = \cosh a
- id: antiderivative-of-a-reciprocal
  given: |
    x : real
  holds: \int\frac1x\,dx = \ln|x|+C
  fails:
  - \int\ln|x|\,dx = x\ln|x|+x+C
- id: difference-of-roots-limit
  given: |
    x, a : positive
  holds: \lim_{x\to+\infty}\left(\sqrt{x^2+ax}-x\right) = \frac a2
  fails:
  - \lim_{x\to-\infty}\frac{\sqrt{x^2+a}}{x} = 1
- id: one-sided-floor
  given: |
    x : real
  holds: \lim_{x\to2^-}\lfloor x\rfloor = 1
  fails:
  - \lim_{x\downarrow2}\lfloor x\rfloor = 1
- id: ratio-of-fibonacci
  given: |
    n : size
  holds: \lim_{n\to\infty}\frac{3^n+(-2)^n}{3^{n+1}+n^5} = \frac13
  fails:
  - \lim_{n\to\infty}\frac{(-1)^nn}{n+1} = 1
- id: telescoping-series
  limit: a series that converges like 1/ln k is too slow to sum
  given: |
    k : size
  holds: \sum_{k=1}^{\infty}\frac{1}{k(k+1)(k+2)} = \frac14
  fails:
  - \sum_{k=2}^{\infty}\frac{1}{k\ln^2k} = 2
- id: leibniz-series
  given: |
    k : natural
  holds: \sum_{k=0}^{\infty}\frac{(-1)^k}{2k+1} = \frac{\pi}{4}
  unconfirmed:
  - \sum_{k=1}^\infty\frac{1}{k^{1.001}} = 100
- id: bessel-series
  given: |
    k : natural
    x, \theta : real
  holds: \frac1\pi\int_0^\pi e^{x\cos\theta}d\theta = \sum_{k=0}^\infty\frac{(x/2)^{2k}}{(k!)^2}
  fails:
  - \frac1\pi\int_0^\pi e^{x\cos\theta}d\theta = \sum_{k=0}^\infty\frac{(x/2)^{2k}}{(2k)!}
- id: chebyshev-sum-inequality
  given: |
    n : size
    i : index(n)
    a_i, b_i : positive
  holds: \sum_i\frac{a_i^2}{b_i} \ge \frac{(\sum_ia_i)^2}{\sum_ib_i}
  fails:
  - n\sum_ia_ib_i \ge \sum_ia_i\sum_ib_i
- id: schur-inequality
  given: |
    a, b, c : positive
  holds: a^3+b^3+c^3+3abc \ge ab(a+b)+bc(b+c)+ca(c+a)
  fails:
  - a^3+b^3+c^3+6abc \ge \frac32\left(ab(a+b)+bc(b+c)+ca(c+a)\right)
- id: constrained-product
  given: |
    a, b, c : positive
    assume abc = 1
  holds: a+b+c \ge 3
  fails:
  - a+b+c \ge ab+bc+ca
  - a+b+c > 3
- id: compound-interest-bound
  given: |
    n : size
  holds: \left(1+\frac1n\right)^n < e
  fails:
  - \left(1+\frac1n\right)^n < 2.7
  - n^2 \le 2^n
- id: relativistic-addition
  given: |
    c : positive
    u, v : interval(-c, c)
  holds: \left|\frac{u+v}{1+uv/c^2}\right| < c
  fails:
  - \left|\frac{u+v}{1+uv/c^2}\right| \le |u+v|
- id: kepler-orbit
  given: |
    \theta : real
    p : positive
    e : interval(0, 1)
    r := \frac{p}{1+e\cos\theta}
    u := 1/r
  holds: \frac{\mathrm{d}^2u}{\mathrm{d}\theta^2}+u = \frac1p
  fails:
  - \frac{\mathrm{d}^2u}{\mathrm{d}\theta^2}-u = \frac1p
- id: euler-lagrange
  given: |
    t, m, k : positive
    q, \dot q : real
    L := \frac12m\dot q^2-\frac12kq^2
  holds: \dot q\frac{\partial L}{\partial\dot q}-L = \frac12m\dot{q}^2+\frac12kq^2
  fails:
  - \dot q\frac{\partial L}{\partial\dot q}-L = \frac12m\dot{q}^2-\frac12kq^2
- id: einstein-heat-capacity
  given: |
    T, \theta : positive
    large T
  holds: \left(\frac\theta T\right)^2\frac{e^{\theta/T}}{(e^{\theta/T}-1)^2} \simeq 1-\frac{1}{12}\left(\frac\theta T\right)^2
  fails:
  - \left(\frac\theta T\right)^2\frac{e^{\theta/T}}{(e^{\theta/T}-1)^2} \simeq 1-\frac{1}{6}\left(\frac\theta T\right)^2
