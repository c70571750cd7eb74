# Optimisation and numerical linear algebra. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: exact-line-search
  given: |
    n : size
    A : spd(n)
    b, x : vector(n)
    \alpha : real
    r := b-Ax
    f(x) := \tfrac12x^TAx-b^Tx
    assume \frac{d}{d\alpha}f(x+\alpha r) = 0
  holds: \alpha = \frac{r^Tr}{r^TAr}
  fails:
  - \alpha = \frac{r^TAr}{r^Tr}
- id: bfgs-secant
  given: |
    n : size
    B_k : spd(n)
    s_k, y_k : vector(n)
    B_{k+1} := B_k-\frac{B_ks_ks_k^TB_k}{s_k^TB_ks_k}+\frac{y_ky_k^T}{y_k^Ts_k}
  holds: B_{k+1}s_k = y_k
  fails:
  - B_{k+1}y_k = s_k
- id: bfgs-inverse
  given: |
    n : size
    H : spd(n)
    s, y : vector(n)
    \rho := 1/(y^\top s)
    B := H^{-1}
  holds: \left(B-\frac{Bss^\top B}{s^\top Bs}+\rho yy^\top\right)^{-1} = (I-\rho sy^\top)H(I-\rho ys^\top)+\rho ss^\top
  fails:
  - \left(B-\frac{Bss^\top B}{s^\top Bs}+\rho yy^\top\right)^{-1} = (I-\rho ys^\top)H(I-\rho sy^\top)+\rho ss^\top
- id: log-sum-exp-hessian
  given: |
    n : size
    i : index(n)
    x : vector(n)
    f(x) := \log\sum_{i=1}^ne^{x_i}
    z_i := e^{x_i}
  holds: \nabla^2f(x) = \frac{1}{(\mathbf 1^T\mathbf z)^2}\left((\mathbf 1^T\mathbf z)\operatorname{diag}(\mathbf z)-\mathbf z\mathbf z^T\right)
  fails:
  - \nabla^2f(x) = \frac{1}{(\mathbf 1^T\mathbf z)^2}\left((\mathbf 1^T\mathbf z)\operatorname{diag}(\mathbf z)+\mathbf z\mathbf z^T\right)
- id: log-sum-exp-bounds
  given: |
    n : size
    i : index(n)
    x_i : real
  holds: \log\sum_ie^{x_i} \le \max_ix_i+\log n
  fails:
  - \log\sum_ie^{x_i} \le \max_ix_i+3
  - \log\sum_ie^{x_i} \le \max_ix_i
- id: log-barrier
  given: |
    m, n : size
    i : index(m)
    a_i, x : vector(n)
    b_i : real
    assume a_i^Tx < b_i
    \phi(x) := -\sum_{i=1}^m\log(b_i-a_i^Tx)
  holds: \nabla^2\phi(x) = \sum_{i=1}^m\frac{a_ia_i^T}{(b_i-a_i^Tx)^2}
  fails:
  - \nabla^2\phi(x) = \sum_{i=1}^m\frac{a_ia_i^T}{(b_i-a_i^Tx)}
- id: soft-threshold
  given: |
    v, x : real
    \lambda : positive
    s := \operatorname{sign}(v)\max\{|v|-\lambda,0\}
    F(x) := \frac12(x-v)^2+\lambda|x|
  holds: F(s) \le F(x)
  fails:
  - F(v-\lambda) \le F(x)
- id: huber-slope
  given: |
    r : real
    \delta : positive
    L(r) := \begin{cases}\frac12r^2 & \text{if } |r|\le\delta,\\ \delta\left(|r|-\frac12\delta\right) & \text{otherwise.}\end{cases}
  holds: L'(r) = \max(-\delta,\min(\delta,r))
  fails:
  - L'(r) = \min(\delta,r)
- id: three-point-identity
  given: |
    d : size
    x, y, z : vector(d)
    h : function(vector(d)) -> real
    D_h(x,y) := h(x)-h(y)-\langle\nabla h(y),x-y\rangle
  holds: D_h(x,z) = D_h(x,y)+D_h(y,z)+\langle\nabla h(y)-\nabla h(z),x-y\rangle
  fails:
  - D_h(x,z) = D_h(x,y)+D_h(y,z)+\langle\nabla h(y)-\nabla h(z),y-x\rangle
- id: gradient-step-distance
  given: |
    d : size
    x_t, x^*, g_t : vector(d)
    \eta : positive
    x_{t+1} := x_t-\eta g_t
  holds: \|x_{t+1}-x^*\|_2^2 = \|x_t-x^*\|_2^2-2\eta\langle g_t,x_t-x^*\rangle+\eta^2\|g_t\|_2^2
  fails:
  - \|x_{t+1}-x^*\|_2^2 = \|x_t-x^*\|_2^2-2\eta\langle g_t,x_t-x^*\rangle+\eta\|g_t\|_2^2
- id: taylor-with-integral
  given: |
    n : size
    x, p : vector(n)
    t : real
    f : function(vector(n)) -> real
  holds: f(x+p) = f(x)+\int_0^1\nabla f(x+tp)^Tp\,dt
  fails:
  - f(x+p) = f(x)+\int_0^1\nabla f(x+p)^Tp\,dt
- id: second-order-model
  given: |
    n : size
    x, p : vector(n)
    f : function(vector(n)) -> real
    small p
  holds: f(x+p) = f(x)+\nabla f(x)^Tp+\frac12p^T\nabla^2f(x)p+O(\|p\|^3)
  fails:
  - f(x+p) = f(x)+\nabla f(x)^Tp+p^T\nabla^2f(x)p+O(\|p\|^3)
- id: least-norm-kkt
  given: |
    m, n : size
    assume m < n
    A : matrix(m, n)
    b, \nu : vector(m)
    x : vector(n)
    assume 2x+A^T\nu = 0
    assume Ax = b
  holds: x = A^T(AA^T)^{-1}b
  fails:
  - x = -\frac12A^T(AA^T)^{-1}b
- id: fenchel-young
  given: |
    a, b : positive
    p : interval(1, \infty)
    q := \frac{p}{p-1}
  holds: ab \le \frac{a^p}{p}+\frac{b^q}{q}
  fails:
  - ab \le \frac{a^p}{q}+\frac{b^q}{p}
- id: norm-equivalence
  given: |
    n : size
    x : vector(n)
  holds: \|x\|_1 \le \sqrt n\,\|x\|_2
  fails:
  - \|x\|_1 \le 5\,\|x\|_2
  - \|x\|_2 \le 3\|x\|_\infty
- id: frobenius-submultiplicative
  given: |
    m, n, p : size
    A : matrix(m, n)
    B : matrix(n, p)
  holds: \|AB\|_F \le \|A\|_F\|B\|_F
  fails:
  - \|AB\|_F = \|A\|_F\|B\|_F
- id: spectral-norm
  limit: only the Frobenius norm of a matrix is read
  given: |
    m, n : size
    A : matrix(m, n)
    x : vector(n)
  holds: \|Ax\|_2 \le \|A\|_2\|x\|_2
  fails:
  - \|A\|_F \le \|A\|_2
- id: kantorovich
  given: |
    n : size
    i : index(n)
    Q : spd(n)
    x : vector(n)
    \lambda_i : eigenvalues(Q)
    a := \min_i\lambda_i
    b := \max_i\lambda_i
  holds: \frac{(x^Tx)^2}{(x^TQx)(x^TQ^{-1}x)} \ge \frac{4ab}{(a+b)^2}
  fails:
  - \frac{(x^Tx)^2}{(x^TQx)(x^TQ^{-1}x)} \ge \frac{2\sqrt{ab}}{a+b}
- id: householder
  given: |
    n : size
    v : vector(n)
    H := I-2\frac{vv^T}{v^Tv}
  holds: \det H = -1
  fails:
  - \det H = (-1)^n
- id: kronecker-determinant
  given: |
    m, n : size
    A : matrix(m, m)
    B : matrix(n, n)
  holds: \det(A\otimes B) = (\det A)^n(\det B)^m
  fails:
  - \det(A\otimes B) = (\det A)^m(\det B)^n
- id: vec-identity
  given: |
    m, n, p : size
    A : matrix(p, m)
    X : matrix(m, n)
    B : matrix(n, p)
  holds: \operatorname{vec}(AXB) = (B^T\otimes A)\operatorname{vec}(X)
  fails:
  - \operatorname{vec}(AXB) = (A\otimes B^T)\operatorname{vec}(X)
- id: schur-determinant
  given: |
    m, n : size
    A : matrix(m, m)
    B : matrix(m, n)
    C : matrix(n, m)
    D : matrix(n, n)
  holds: \begin{vmatrix}A&B\\C&D\end{vmatrix} = |A|\,|D-CA^{-1}B|
  fails:
  - \begin{vmatrix}A&B\\C&D\end{vmatrix} = |A|\,|D+CA^{-1}B|
- id: cayley-hamilton-two
  given: |
    A : matrix(2, 2)
  holds: A^2 = \operatorname{tr}(A)A-\det(A)I
  fails:
  - A^2 = \operatorname{tr}(A)A+\det(A)I
- id: newton-square-root
  given: |
    a, x_n : positive
    x_{n+1} := \frac12\left(x_n+\frac{a}{x_n}\right)
  holds: x_{n+1}-\sqrt a = \frac{(x_n-\sqrt a)^2}{2x_n}
  fails:
  - x_{n+1}-\sqrt a = \frac{(x_n-\sqrt a)^2}{2\sqrt a}
- id: simpson-order
  given: |
    a : real
    x : real
    h : positive
    f : function(real) -> real
    small h
  holds: \int_{a-h}^{a+h}f(x)\,dx = \frac h3\left[f(a-h)+4f(a)+f(a+h)\right]+O(h^5)
  fails:
  - \int_{a-h}^{a+h}f(x)\,dx = \frac h3\left[f(a-h)+4f(a)+f(a+h)\right]+O(h^6)
  - \int_{a-h}^{a+h}f(x)\,dx = \frac h3\left[f(a-h)+2f(a)+f(a+h)\right]+O(h^5)
- id: eigenvalue-perturbation
  given: |
    n : size
    i, j, k : index(n)
    A : symmetric(n)
    u_i : eigenvectors(A)
    \lambda_i : eigenvalues(A)
  holds: A^3 = \sum_i\lambda_i^3u_iu_i^T
  fails:
  - A^3 = \sum_i|\lambda_i|^3u_iu_i^T
