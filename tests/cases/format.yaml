# Each rule of the source format. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: spellings-of-bold
  given: |
    D : size
    \mathbf{w} : vector(D)
    w : real
  holds: \boldsymbol{w}^{\mathsf{T}}\bm w = \|{\bf w}\|^2
  fails:
  - \boldsymbol{w}^{\intercal}\bm w = w^2
- id: accents-are-names
  given: |
    x, \tilde x, \bar x, \hat x : real
  holds: \widetilde{x}\,\overline{x} = \bar{x}\tilde{x}
  fails:
  - \tilde x = \hat x
  - \overline x = x
- id: scripts-in-names
  given: |
    M : size
    \mathbf w_{\mathrm{MAP}}, \mathbf w^\star, \mathbf w^{(1)}, \mathbf m_0, \mathbf m_N : vector(M)
    N : size
  holds: (\mathbf w_{\text{MAP}}-\mathbf w^{\star})^T\mathbf m_N = \mathbf m_N^T\mathbf w_{\rm MAP}-\mathbf m_N^T\mathbf w^\star
  fails:
  - \mathbf w^{(1)T}\mathbf m_0 = \mathbf m_N^T\mathbf w^{(1)}
- id: layer-superscripts
  given: |
    M, D : size
    j : index(M)
    i : index(D)
    w_{ji}^{(1)}, w_j^{(2)}, x_i : real
    h : function(real) -> real
    a_j := \sum_iw_{ji}^{(1)}x_i
    y := \sum_jw_j^{(2)}h(a_j)
  holds: \frac{\partial y}{\partial w^{(1)}_{j,i}} = w^{(2)}_jh^{\prime}(a_j)x_i
  fails:
  - \frac{\partial y}{\partial w^{(1)}_{j,i}} = w^{(2)}_jh(a_j)x_i
- id: primed-indices
  given: |
    K : size
    k : index(K)
    a_k : real
    y_k := \frac{\exp a_k}{\sum_{k'}\exp a_{k'}}
  holds: \frac{\partial y_k}{\partial a_{k^{\prime}}} = y_k(I_{kk'}-y_{k'})
  fails:
  - \frac{\partial y_k}{\partial a_{k^{\prime}}} = y_k(1-y_{k'})
- id: families-by-range
  given: |
    M, K : size
    j : index(M)
    k : index(K)
    x_j, w_{kj} : real
    a_j := 2x_j
    a_k := \sum_jw_{kj}\tanh a_j
  holds: \frac{\partial a_k}{\partial a_j} = w_{k j}\,\mathrm{sech}^2a_j
  fails:
  - \frac{\partial a_k}{\partial a_j} = 2w_{k j}\,\mathrm{sech}^2a_j
- id: components-of-a-family
  given: |
    K, L : size
    k : index(K)
    l : index(L)
    \boldsymbol\mu_k, \mathbf t : vector(L)
  holds: \frac{\partial}{\partial\mu_{kl}}\|\mathbf t-\boldsymbol\mu_k\|^2 = 2(\mu_{kl}-t_l)
  fails:
  - \frac{\partial}{\partial\mu_{kl}}\|\mathbf t-\boldsymbol\mu_k\|^2 = 2(t_l-\mu_{kl})
- id: components-of-expressions
  given: |
    N, M : size
    n : index(N)
    i, j : index(M)
    A : matrix(N, M)
  holds: \left[A^TA\right]_{ij} = \sum_nA_{ni}A_{nj}
  fails:
  - \left(A^TA\right)_{ij} = \sum_nA_{ni}^2
- id: stacking
  given: |
    N, M : size
    n : index(N)
    j : index(0, M-1)
    t_n, \Phi_{nj}, w_j : real
  holds: \sum_n\Big(t_n-\sum_jw_j\Phi_{nj}\Big)^2 = \lVert\mathbf t-\boldsymbol\Phi\mathbf w\rVert^2
  fails:
  - \sum_n\Big(t_n-\sum_{j=1}^{M-1}w_j\Phi_{nj}\Big)^2 = \lVert\mathbf t-\boldsymbol\Phi\mathbf w\rVert^2
- id: bare-function
  given: |
    M : size
    \mathbf w, \mathbf v : vector(M)
    E(\mathbf w) := \frac14(\mathbf w^T\mathbf w)^2
  holds: \mathbf w^T\nabla E = 4E
  fails:
  - \mathbf w^T\nabla E = 4E(\mathbf v)
- id: gradient-at-a-point
  given: |
    M : size
    \mathbf w, \mathbf v : vector(M)
    E(\mathbf w) := \frac14(\mathbf w^T\mathbf w)^2
  holds: \nabla E\big|_{\mathbf w=\mathbf v} = \|\mathbf v\|^2\mathbf v
  fails:
  - \nabla E(\mathbf v) = \|\mathbf w\|^2\mathbf w
- id: densities-by-arguments
  given: |
    w, t : real
    \alpha, \beta : positive
    p(w) := \mathcal N(w\mid0,\alpha^{-1})
    p(t\mid w) := \mathcal N(t\mid w,\beta^{-1})
    p(t) := \int p(t\mid w)p(w)\,dw
  holds: \frac{p(t\mid w)\,p(w)}{p(t)} = \mathcal N\!\left(w\,\middle|\,\frac{\beta t}{\alpha+\beta},\frac{1}{\alpha+\beta}\right)
  fails:
  - \frac{p(t\mid w)\,p(w)}{p(t)} = \mathcal N\!\left(w\,\middle|\,\frac{\alpha t}{\alpha+\beta},\frac{1}{\alpha+\beta}\right)
- id: bracket-as-a-product
  given: |
    K : size
    k : index(K)
    \pi_k : simplex(k)
    a, b : real
  holds: \sum_k\pi_k(a+b) = a+b
  fails:
  - \sum_k\pi_k(a+b) = K(a+b)
- id: trailing-restriction
  given: |
    K : size
    j, k : index(K)
    Q : orthogonal(K)
  holds: (Q^TQ)_{jk} = 0 \qquad (j\neq k)
  fails:
  - (Q^TQ)_{jk} = 0
  - (Q^TQ)_{jk} = 0 \quad \text{for } j \le k
- id: trailing-range
  given: |
    N : size
    n : index(N)
    x_n : real
  holds: \frac{\partial}{\partial x_n}\sum_{n'}x_{n'}^2 = 2x_n, \quad n = 1,\ldots,N
  fails:
  - \frac{\partial}{\partial x_n}\sum_{n'}x_{n'}^2 = x_n \quad \forall n
- id: trailing-condition-on-a-real
  given: |
    x : real
  holds: '|x| = x \quad \text{if } x > 0'
  fails:
  - '|x| = x \quad \text{for } x < 1'
- id: sum-covers-its-term
  given: |
    N : size
    n : index(N)
    x_n, c : real
  holds: \sum_nx_n\,c+c = c\Big(1+\sum_nx_n\Big)
  fails:
  - \sum_nx_n+c = \sum_n(x_n+c)
- id: leave-one-out-sum
  given: |
    K : size
    j, k : index(K)
    p_k : simplex(k)
  holds: \sum_{j\ne k}p_j = 1-p_k
  fails:
  - \sum_{\substack{j=1\\j\neq k}}^Kp_j = 1
- id: leave-one-out-product
  given: |
    K : size
    j, k : index(K)
    x_k : real
  holds: \frac{\partial}{\partial x_k}\prod_jx_j = \prod_{j\neq k}x_j
  fails:
  - \frac{\partial}{\partial x_k}\prod_jx_j = \prod_{j<k}x_j
- id: simplex-nudged-singly
  given: |
    K : size
    j, k : index(K)
    \pi_k : simplex(k)
  holds: \frac{\partial}{\partial\pi_k}\sum_j\pi_j\ln\pi_j = \ln\pi_k+1
  fails:
  - \frac{\partial}{\partial\pi_k}\sum_j\pi_j = 0
- id: symmetric-nudged-singly
  given: |
    D : size
    S : spd(D)
    B : matrix(D, D)
  holds: \frac{\partial}{\partial S}\left(\ln|S|+\operatorname{Tr}(SB)\right) = S^{-1}+B^T
  fails:
  - \frac{\partial}{\partial S}\left(\ln|S|+\operatorname{Tr}(SB)\right) = S^{-1}+B
- id: rows-of-a-jacobian
  given: |
    N, M : size
    \mathbf A : matrix(N, M)
    \mathbf x : vector(M)
  holds: \frac{\partial(\mathbf{Ax})}{\partial\mathbf x} = \mathbf A
  fails:
  - \frac{\partial(\mathbf{Ax})}{\partial\mathbf x} = 2\mathbf A
- id: derivative-by-a-logarithm
  given: |
    \alpha : positive
  holds: \frac{d}{d\ln\alpha}\alpha^2 = 2\alpha^2
  fails:
  - \frac{d}{d\ln\alpha}\alpha^2 = 2\alpha
- id: derivative-by-a-precision
  given: |
    x : real
    \sigma : positive
  holds: \frac{\partial}{\partial(\sigma^{-2})}\ln\mathcal N(x|0,\sigma^2) = \frac{\sigma^2-x^2}{2}
  fails:
  - \frac{\partial}{\partial(\sigma^{-2})}\ln\mathcal N(x|0,\sigma^2) = \frac{x^2-\sigma^2}{2}
- id: nudge-that-never-arrives
  given: |
    \theta : real
    p := \frac{1}{1+e^{-\theta}}
    L := \theta^2
  spared:
  - \frac{dL}{dp} = \frac{2\theta}{p(1-p)}
  unconfirmed:
  - \frac{dL}{dp} = 0
- id: whole-domain-integral
  given: |
    \tau : positive
    p : interval(0, 1)
  holds: \int\tau e^{-\tau}\,d\tau = 6\int p(1-p)\,dp
  fails:
  - \int\tau^2e^{-\tau}\,d\tau = 1
- id: integral-with-leading-differential
  given: |
    x : real
    a : positive
  holds: \int_{-\infty}^{\infty}\mathrm dx\,x^2e^{-ax^2} = \frac{1}{2a}\sqrt{\frac\pi a}
  fails:
  - \int_{-\infty}^{\infty}\mathrm dx\,x^2e^{-ax^2} = \frac{1}{a}\sqrt{\frac\pi a}
- id: integral-over-the-plane
  given: |
    \mathbf x : vector(2)
  holds: \int_{\mathbb R^2}e^{-\|\mathbf x\|}\,d\mathbf x = 2\pi
  fails:
  - \int_{\mathbb R^2}e^{-\|\mathbf x\|}\,d\mathbf x = \pi
- id: polynomial-over-all-space
  given: |
    D : size
    \boldsymbol\xi : vector(D)
    \mathbf H : symmetric(D)
  holds: \int\boldsymbol\xi^T\mathbf H\boldsymbol\xi\,\mathcal N(\boldsymbol\xi|\mathbf 0,\mathbf I)\,d\boldsymbol\xi = \operatorname{Tr}\mathbf H
  fails:
  - \int\boldsymbol\xi^T\mathbf H\boldsymbol\xi\,\,d\boldsymbol\xi = \operatorname{Tr}\mathbf H
  - \int\operatorname{Tr}(\mathbf H)\,d\boldsymbol\xi = \operatorname{Tr}\mathbf H
- id: conditional-variance-of-a-density
  given: |
    x, t : real
    \lambda : positive
    p(t\mid x) := \frac\lambda2e^{-\lambda|t-x|}
  holds: \mathbb E\left[(t-\mathbb E[t\mid x])^2\mid x\right] = \frac{2}{\lambda^2}
  fails:
  - \mathbb E\left[(t-\mathbb E[t\mid x])^2\mid x\right] = \frac{1}{\lambda^2}
- id: zero-fits-any-shape
  given: |
    N, M : size
    A : matrix(N, M)
    x : vector(M)
  holds: (A^T)^T-A = 0
  fails:
  - Ax = 0
  - Ax = \mathbf 0
- id: shape-mismatch
  given: |
    N, M : size
    A : matrix(N, M)
    x : vector(M)
    y : vector(N)
  holds: y^TAx = x^TA^Ty
  fails:
  - y^TAx = x^TAy
  - Ax = x
  - xx^T = x^Tx
- id: shadowed-builtins
  given: |
    e, \pi : real
    \Gamma : positive
  holds: (e+\pi)\Gamma = \Gamma e+\Gamma\pi
  fails:
  - \ln(e^2) = 2
  - \sin\pi = 0
- id: ones-and-centring
  given: |
    N : size
    H := I_N-\frac1N1_N1_N^T
  holds: H^2 = H
  fails:
  - \operatorname{tr}H = N
- id: hadamard-trace
  given: |
    n : size
    A, B : matrix(n, n)
    x, y : vector(n)
  holds: x^T(A\odot B)y = \operatorname{tr}\left(\operatorname{diag}(x)\,A\operatorname{diag}(y)\,B^T\right)
  fails:
  - x^T(A\odot B)y = \operatorname{tr}\left(\operatorname{diag}(x)\,A\operatorname{diag}(y)\,B\right)
- id: matrix-inner-product
  given: |
    m, n : size
    A, B : matrix(m, n)
  holds: \langle A,B\rangle = \operatorname{Tr}(A^\top B)
  fails:
  - \left\langle A,B\right\rangle_F = \|A\|_F\|B\|_F
- id: block-quadratic
  given: |
    m, n : size
    x : vector(m)
    y : vector(n)
    A : symmetric(m)
    B : matrix(m, n)
    C : symmetric(n)
  holds: \begin{bmatrix}x\\y\end{bmatrix}^T\begin{bmatrix}A&B\\B^T&C\end{bmatrix}\begin{bmatrix}x\\y\end{bmatrix} = x^TAx+2x^TBy+y^TCy
  fails:
  - \begin{bmatrix}x\\y\end{bmatrix}^T\begin{bmatrix}A&B\\B^T&C\end{bmatrix}\begin{bmatrix}x\\y\end{bmatrix} = x^TAx+x^TBy+y^TCy
- id: array-matrix
  given: |
    a, b : real
  holds: \left(\begin{array}{cc}1&a\\0&1\end{array}\right)\left(\begin{array}{cc}1&b\\0&1\end{array}\right) = \left[\begin{array}{cc}1&a+b\\0&1\end{array}\right]
  fails:
  - \left(\begin{array}{cc}1&a\\0&1\end{array}\right)\left(\begin{array}{cc}1&b\\0&1\end{array}\right) = \left[\begin{array}{cc}1&ab\\0&1\end{array}\right]
- id: cases-as-a-result
  given: |
    K : size
    i, j : index(K)
    z_i : real
    s_i := e^{z_i}/\sum_je^{z_j}
  holds: \frac{\partial s_i}{\partial z_j} = \begin{cases}s_i(1-s_i)&\text{if }i=j\\-s_is_j&\text{if }i\neq j\end{cases}
  fails:
  - \frac{\partial s_i}{\partial z_j} = \begin{cases}s_i(1-s_i)&\text{if }i=j\\s_is_j&\text{if }i\neq j\end{cases}
- id: decorations
  given: |
    a, b : real
  holds: \displaystyle\bigl(a+b\bigr)^{\!2}\;\equiv\;\underbrace{a^2+b^2}_{\ge0}+2\cdot a\cdot b\,.\tag{3.6}
  fails:
  - (a+b)^2 \stackrel{(1)}{=} a^2+b^2 \quad (\because \text{expanding}) \label{eq:square}
  - \boxed{(a-b)^2 = a^2-b^2}
- id: colours-and-cancelling
  given: |
    a, b : positive
  holds: \frac{\cancel{a}\,{\color{red}b}}{\cancel{a}} = \textcolor{blue}{b}
  fails:
  - \dfrac{a+b}{a} = \overbrace{1+b}^{\text{wrong}}
- id: implication
  given: |
    x, y : real
  holds: x = 2y \Rightarrow x^2 = 4y^2
  fails:
  - x^2 = 4y^2 \implies x = 2y
- id: implication-of-inequalities
  given: |
    a, b, c : real
  holds: a < b \Longrightarrow e^a < e^b
  fails:
  - a < b \Rightarrow ac < bc
  - a < b \Rightarrow a^2 < b^2
- id: equivalence
  given: |
    x : real
    p : interval(0, 1)
  holds: p = \frac{1}{1+e^{-x}} \iff x = \ln\frac{p}{1-p}
  fails:
  - x = p \iff x^2 = p^2
- id: vary-a-vector
  given: |
    D : size
    \mathbf x, \boldsymbol\mu : vector(D)
    \boldsymbol\Lambda : spd(D)
    vary \mathbf x
  holds: \ln\mathcal N(\mathbf x|\boldsymbol\mu,\boldsymbol\Lambda^{-1}) = -\frac12\mathbf x^T\boldsymbol\Lambda\mathbf x+\mathbf x^T\boldsymbol\Lambda\boldsymbol\mu+\mathrm{const.}
  fails:
  - \ln\mathcal N(\mathbf x|\boldsymbol\mu,\boldsymbol\Lambda^{-1}) = -\frac12\mathbf x^T\boldsymbol\Lambda\mathbf x+\mathrm{const.}
- id: vary-two-symbols
  given: |
    x, \mu : real
    \tau : positive
    vary \mu, \tau
  holds: \mathcal N(x|\mu,\tau^{-1}) \propto \tau^{1/2}\exp\left(-\frac\tau2(x-\mu)^2\right)
  fails:
  - \mathcal N(x|\mu,\tau^{-1}) \propto \exp\left(-\frac\tau2(x-\mu)^2\right)
- id: vary-one-member-in-a-product
  given: |
    K : size
    j, k : index(K)
    J_{jk}, s_k : real
    vary s_j
  holds: \exp\Big(\sum_ks_k^2\Big) \propto \exp(s_j^2)
  fails:
  - \exp\Big(\big(\sum_ks_k\big)^2\Big) \propto \exp(s_j^2)
- id: proportional-vectors
  given: |
    D : size
    \mathbf m, \mathbf w : vector(D)
    \mathbf S : spd(D)
    vary \mathbf w
  unconfirmed:
  - \mathbf S\mathbf m \propto \mathbf m
- id: approximately-without-a-limit
  given: |
    x : real
  holds: (x+1)^2 \approx x^2+2x+1
  spared:
  - \sin x \approx x
- id: small-matrix
  given: |
    n : size
    A : matrix(n, n)
    \epsilon : real
    small \epsilon
  holds: \det(I+\epsilon A) = 1+\epsilon\operatorname{tr}A+O(\epsilon^2)
  fails:
  - (I+\epsilon A)^{-1} \simeq I+\epsilon A
- id: large-sample
  given: |
    N : size
    s, \beta : positive
    large N
  holds: \frac{1}{1/s+N\beta} \simeq \frac{1}{N\beta}
  fails:
  - \frac{1}{1/s+N\beta} \simeq \frac{1}{N}
- id: two-small-quantities
  given: |
    x, y, \Delta x, \Delta y : real
    f : function(real, real) -> real
    small \Delta x, \Delta y
  holds: f(x+\Delta x,y+\Delta y) \approx f(x,y)+\frac{\partial f(x,y)}{\partial x}\Delta x+\frac{\partial f(x,y)}{\partial y}\Delta y
  fails:
  - f(x+\Delta x,y+\Delta y) \approx f(x,y)+\frac{\partial f(x,y)}{\partial x}\Delta x-\frac{\partial f(x,y)}{\partial y}\Delta y
- id: vector-valued-function
  given: |
    D, K : size
    \mathbf x : vector(D)
    \mathbf y : function(vector(D)) -> vector(K)
    k : index(K)
    \mathbf t : vector(K)
  holds: \nabla_{\mathbf x}\frac12\|\mathbf y(\mathbf x)-\mathbf t\|^2 = \sum_k(y_k(\mathbf x)-t_k)\nabla y_k(\mathbf x)
  fails:
  - \nabla_{\mathbf x}\frac12\|\mathbf y(\mathbf x)-\mathbf t\|^2 = \sum_k(y_k(\mathbf x))\nabla y_k(\mathbf x)
- id: higher-primes
  limit: a product of functions takes no primes
  given: |
    x : real
    f, g : function(real) -> real
  holds: (fg)''(x) = f''(x)g(x)+2f'(x)g'(x)+f(x)g''(x)
  fails:
  - \frac{d^3}{dx^3}f(2x) = 6f^{(3)}(2x)
- id: inverse-that-cannot-always-exist
  given: |
    N, M : size
    \Phi : matrix(N, M)
    P := \Phi(\Phi^T\Phi)^{-1}\Phi^T
  holds: P\Phi = \Phi
  fails:
  - P = I
- id: eigenvectors-complete
  given: |
    D : size
    i, j : index(D)
    \mathbf A : symmetric(D)
    \mathbf u_i : eigenvectors(\mathbf A)
    \lambda_i : eigenvalues(\mathbf A)
    \alpha : positive
  holds: \mathbf u_i^T(\alpha\mathbf I+\mathbf A)^{-1}\mathbf u_j = \frac{\delta_{ij}}{\alpha+\lambda_i}
  fails:
  - \mathbf A\mathbf u_i = \lambda_j\mathbf u_i
- id: cross-covariance
  given: |
    M, N : size
    \mathbf A : matrix(N, M)
    \mathbf m : vector(M)
    \mathbf S : spd(M)
    \mathbf R : spd(N)
    \mathbf x : normal(\mathbf m, \mathbf S)
    \mathbf y : normal(\mathbf A\mathbf x, \mathbf R)
  holds: \operatorname{cov}[\mathbf x,\mathbf y] = \mathbf S\mathbf A^T
  fails:
  - \operatorname{cov}[\mathbf y] = \mathbf A\mathbf S\mathbf A^T
- id: spellings-of-the-mean
  given: |
    \mu : real
    X : normal(\mu, 4)
  holds: \mathrm E(X^2)-\operatorname{E}\{X\}^2 = \mathbb V[X]
  fails:
  - E[X^3] = \mu^3
  - \mathbb E X^2 = 4
