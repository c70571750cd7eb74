# Pattern recognition. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: conditional-precision
  given: |
    M, N : size
    \mathbf A : matrix(M, M)
    \mathbf B : matrix(M, N)
    \mathbf C : matrix(N, M)
    \mathbf D : matrix(N, N)
    \mathbf M := (\mathbf A-\mathbf B\mathbf D^{-1}\mathbf C)^{-1}
  holds: \begin{pmatrix}\mathbf A&\mathbf B\\\mathbf C&\mathbf D\end{pmatrix}^{-1} = \begin{pmatrix}\mathbf M&-\mathbf{MBD}^{-1}\\-\mathbf D^{-1}\mathbf{CM}&\mathbf D^{-1}+\mathbf D^{-1}\mathbf{CMBD}^{-1}\end{pmatrix}
  fails:
  - \begin{pmatrix}\mathbf A&\mathbf B\\\mathbf C&\mathbf D\end{pmatrix}^{-1} = \begin{pmatrix}\mathbf M&-\mathbf{MBD}^{-1}\\-\mathbf D^{-1}\mathbf{CM}&\mathbf D^{-1}-\mathbf D^{-1}\mathbf{CMBD}^{-1}\end{pmatrix}
- id: linear-gaussian-marginal
  given: |
    M, D : size
    \mathbf x, \boldsymbol\mu : vector(M)
    \mathbf y, \mathbf b : vector(D)
    \mathbf A : matrix(D, M)
    \boldsymbol\Lambda : spd(M)
    \mathbf L : spd(D)
    p(\mathbf x) := \mathcal N(\mathbf x|\boldsymbol\mu,\boldsymbol\Lambda^{-1})
    p(\mathbf y|\mathbf x) := \mathcal N(\mathbf y|\mathbf{Ax}+\mathbf b,\mathbf L^{-1})
  holds: \int p(\mathbf y|\mathbf x)p(\mathbf x)\,\mathrm d\mathbf x = \mathcal N(\mathbf y|\mathbf A\boldsymbol\mu+\mathbf b,\mathbf L^{-1}+\mathbf A\boldsymbol\Lambda^{-1}\mathbf A^{\mathrm T})
  fails:
  - \int p(\mathbf y|\mathbf x)p(\mathbf x)\,\mathrm d\mathbf x = \mathcal N(\mathbf y|\mathbf A\boldsymbol\mu+\mathbf b,\mathbf L^{-1}+\mathbf A\boldsymbol\Lambda\mathbf A^{\mathrm T})
- id: mixture-conditional-mean
  given: |
    K : size
    k : index(K)
    x, t : real
    \pi_k : simplex(k)
    w_k : real
    \sigma_k : positive
    p(t|x) := \sum_k\pi_k\mathcal N(t|w_kx,\sigma_k^2)
  holds: \mathbb E[t^2|x] = \sum_k\pi_k\{\sigma_k^2+w_k^2x^2\}
  fails:
  - \mathbb E[t^2|x] = \sum_k\pi_k\{w_k^2x^2\}
- id: von-mises-mean
  given: |
    N : size
    n : index(N)
    \theta_n, \theta_0 : real
    assume \sum_n\sin(\theta_n-\theta_0) = 0
  holds: \tan\theta_0 = \frac{\sum_n\sin\theta_n}{\sum_n\cos\theta_n}
  fails:
  - \theta_0 = \arctan\frac{\sum_n\sin\theta_n}{\sum_n\cos\theta_n}
- id: irls
  given: |
    N, M : size
    n : index(N)
    \boldsymbol\phi_n, \mathbf w : vector(M)
    t_n : binary
    y_n := \frac{1}{1+\exp(-\mathbf w^{\mathrm T}\boldsymbol\phi_n)}
    E(\mathbf w) := -\sum_{n=1}^N\{t_n\ln y_n+(1-t_n)\ln(1-y_n)\}
  holds: \nabla\nabla E(\mathbf w) = \sum_{n=1}^Ny_n(1-y_n)\boldsymbol\phi_n\boldsymbol\phi_n^{\mathrm T}
  fails:
  - \nabla\nabla E(\mathbf w) = \sum_{n=1}^N(y_n-t_n)^2\boldsymbol\phi_n\boldsymbol\phi_n^{\mathrm T}
- id: kernel-dual
  given: |
    N, M : size
    \boldsymbol\Phi : matrix(N, M)
    \mathsf t : vector(N)
    \lambda : positive
    \mathbf K := \boldsymbol\Phi\boldsymbol\Phi^{\mathrm T}
  holds: (\boldsymbol\Phi^{\mathrm T}\boldsymbol\Phi+\lambda\mathbf I_M)^{-1}\boldsymbol\Phi^{\mathrm T}\mathsf t = \boldsymbol\Phi^{\mathrm T}(\mathbf K+\lambda\mathbf I_N)^{-1}\mathsf t
  fails:
  - (\boldsymbol\Phi^{\mathrm T}\boldsymbol\Phi+\lambda\mathbf I_M)^{-1}\boldsymbol\Phi^{\mathrm T}\mathsf t = \boldsymbol\Phi^{\mathrm T}(\mathbf K+\lambda^{-1}\mathbf I_N)^{-1}\mathsf t
- id: gaussian-process-hyperparameter
  given: |
    N : size
    n, m : index(N)
    x_n : real
    \mathbf t : vector(N)
    \theta, \beta : positive
    C_{nm} := \exp\{-\theta(x_n-x_m)^2\}+\beta^{-1}\delta_{nm}
  holds: \frac{\partial}{\partial\theta}\ln\mathcal N(\mathbf t|\mathbf 0,\mathbf C) = -\frac12\mathrm{Tr}\left(\mathbf C^{-1}\frac{\partial\mathbf C}{\partial\theta}\right)+\frac12\mathbf t^{\mathrm T}\mathbf C^{-1}\frac{\partial\mathbf C}{\partial\theta}\mathbf C^{-1}\mathbf t
  fails:
  - \frac{\partial}{\partial\theta}\ln\mathcal N(\mathbf t|\mathbf 0,\mathbf C) = -\frac12\mathrm{Tr}\left(\mathbf C^{-1}\frac{\partial\mathbf C}{\partial\theta}\right)-\frac12\mathbf t^{\mathrm T}\mathbf C^{-1}\frac{\partial\mathbf C}{\partial\theta}\mathbf C^{-1}\mathbf t
- id: svm-dual
  given: |
    N, M : size
    n, m : index(N)
    a_n : positive
    s_n : binary
    t_n := 2s_n-1
    \mathbf x_n : vector(M)
    b : real
    \mathbf w := \sum_na_nt_n\mathbf x_n
    assume \sum_na_nt_n = 0
  holds: \frac12\|\mathbf w\|^2-\sum_na_n\{t_n(\mathbf w^{\mathrm T}\mathbf x_n+b)-1\} = \sum_na_n-\frac12\sum_n\sum_ma_na_mt_nt_m\mathbf x_n^{\mathrm T}\mathbf x_m
  fails:
  - \frac12\|\mathbf w\|^2-\sum_na_n\{t_n(\mathbf w^{\mathrm T}\mathbf x_n+b)-1\} = \sum_na_n-\frac12\sum_n\sum_ma_na_m\mathbf x_n^{\mathrm T}\mathbf x_m
- id: em-decomposition
  given: |
    K : size
    k, j : index(K)
    q_k : simplex(k)
    p_k : positive
  holds: \ln\sum_kp_k = \sum_kq_k\ln\left\{\frac{p_k}{q_k}\right\}-\sum_kq_k\ln\left\{\frac{p_k/\sum_jp_j}{q_k}\right\}
  fails:
  - \ln\sum_kp_k = \sum_kq_k\ln\left\{\frac{p_k}{q_k}\right\}+\sum_kq_k\ln\left\{\frac{p_k/\sum_jp_j}{q_k}\right\}
- id: em-mean-update
  given: |
    N, K, D : size
    n : index(N)
    k : index(K)
    \mathbf x_n, \boldsymbol\mu_k : vector(D)
    \boldsymbol\Sigma_k : spd(D)
    \gamma_{nk} : simplex(k)
    Q := \sum_n\sum_k\gamma_{nk}\ln\mathcal N(\mathbf x_n|\boldsymbol\mu_k,\boldsymbol\Sigma_k)
    N_k := \sum_n\gamma_{nk}
    assume \frac{\partial Q}{\partial\boldsymbol\mu_k} = \mathbf 0
  holds: \boldsymbol\mu_k = \frac{1}{N_k}\sum_n\gamma_{nk}\mathbf x_n
  fails:
  - \boldsymbol\mu_k = \frac{1}{N}\sum_n\gamma_{nk}\mathbf x_n
- id: jaakkola-jordan
  given: |
    x : real
    \xi : positive
    \sigma(x) := 1/(1+e^{-x})
    \lambda(\xi) := \frac{1}{2\xi}\left[\sigma(\xi)-\frac12\right]
  holds: \sigma(x) \geqslant \sigma(\xi)\exp\left\{(x-\xi)/2-\lambda(\xi)(x^2-\xi^2)\right\}
  fails:
  - \sigma(x) \geqslant \sigma(\xi)\exp\left\{(x-\xi)/2+\lambda(\xi)(x^2-\xi^2)\right\}
- id: variational-precision
  given: |
    N : size
    n : index(N)
    x_n, \mu_0, m : real
    \tau, \lambda_0, s : positive
    \mu : normal(m, s)
    vary \tau
  holds: \mathbb E_\mu\left[\sum_n\ln\mathcal N(x_n|\mu,\tau^{-1})\right] = \frac N2\ln\tau-\frac\tau2\sum_n\left((x_n-m)^2+s\right)+\text{const}
  fails:
  - \mathbb E_\mu\left[\sum_n\ln\mathcal N(x_n|\mu,\tau^{-1})\right] = \frac N2\ln\tau-\frac\tau2\sum_n\left((x_n-m)^2\right)+\text{const}
- id: box-muller
  given: |
    x_1, x_2 : interval(0, 1)
    y_1 := \sqrt{-2\ln x_1}\cos(2\pi x_2)
    y_2 := \sqrt{-2\ln x_1}\sin(2\pi x_2)
  holds: \left|\frac{\partial y_1}{\partial x_1}\frac{\partial y_2}{\partial x_2}-\frac{\partial y_1}{\partial x_2}\frac{\partial y_2}{\partial x_1}\right|^{-1} = \frac{1}{2\pi}e^{-(y_1^2+y_2^2)/2}
  fails:
  - \left|\frac{\partial y_1}{\partial x_1}\frac{\partial y_2}{\partial x_2}-\frac{\partial y_1}{\partial x_2}\frac{\partial y_2}{\partial x_1}\right|^{-1} = \frac{1}{\sqrt{2\pi}}e^{-(y_1^2+y_2^2)/2}
- id: detailed-balance
  given: |
    K : size
    i, j : index(K)
    p_i : simplex(i)
    q_{ij} : simplex(j)
    A_{ij} := \min\left(1,\frac{p_jq_{ji}}{p_iq_{ij}}\right)
  holds: p_iq_{ij}A_{ij} = p_jq_{ji}A_{ji}
  fails:
  - p_iq_{ij}A_{ij} = p_jq_{ij}A_{ji}
- id: ppca-inverse
  given: |
    D, M : size
    \mathbf W : matrix(D, M)
    \sigma : positive
    \mathbf C := \mathbf{WW}^{\rm T}+\sigma^2\mathbf I
    \mathbf M := \mathbf W^{\rm T}\mathbf W+\sigma^2\mathbf I
  holds: \mathbf C^{-1} = \sigma^{-2}\mathbf I-\sigma^{-2}\mathbf{WM}^{-1}\mathbf W^{\rm T}
  fails:
  - \mathbf C^{-1} = \sigma^{-1}\mathbf I-\sigma^{-2}\mathbf{WM}^{-1}\mathbf W^{\rm T}
- id: ppca-rotation
  given: |
    D, M : size
    {\bf W} : matrix(D, M)
    {\bf R} : orthogonal(M)
    \widetilde{\bf W} := {\bf W}{\bf R}
  holds: \tilde{\mathbf W}\tilde{\mathbf W}^T = \bm W\bm W^T
  fails:
  - \tilde{\mathbf W}^T\tilde{\mathbf W} = \bm W^T\bm W
  - \det{\bf R} = 1
- id: pca-distortion
  given: |
    D, M : size
    assume M < D
    i : index(D)
    \mathbf S : spd(D)
    \mathbf u_i : eigenvectors(\mathbf S)
    \lambda_i : eigenvalues(\mathbf S)
  holds: \sum_{i=M+1}^D\mathbf u_i^{\mathrm T}\mathbf S\mathbf u_i = \mathrm{Tr}(\mathbf S)-\sum_{i=1}^M\lambda_i
  fails:
  - \sum_{i=M+1}^D\mathbf u_i^{\mathrm T}\mathbf S\mathbf u_i = \mathrm{Tr}(\mathbf S)-\sum_{i=1}^{M+1}\lambda_i
- id: adaboost-weight
  given: |
    \epsilon : interval(0, 1)
    \alpha : real
    E := (e^{\alpha/2}-e^{-\alpha/2})\epsilon+e^{-\alpha/2}
    assume \frac{\partial E}{\partial\alpha} = 0
  holds: \alpha = \ln\left\{\frac{1-\epsilon}{\epsilon}\right\}
  fails:
  - \alpha = \frac12\ln\left\{\frac{1-\epsilon}{\epsilon}\right\}
- id: committee
  given: |
    M : size
    m : index(M)
    \epsilon_m : real
  holds: \left\{\frac1M\sum_{m=1}^M\epsilon_m\right\}^2 \leqslant \frac1M\sum_{m=1}^M\epsilon_m^2
  fails:
  - \left\{\frac1M\sum_{m=1}^M\epsilon_m\right\}^2 \leqslant \frac1{M^2}\sum_{m=1}^M\epsilon_m^2
- id: sphere-volume
  given: |
    D : size
    r : positive
  holds: \frac{2\pi^{D/2}}{\Gamma(D/2)}\int_0^\infty e^{-r^2}r^{D-1}\,\mathrm dr = \pi^{D/2}
  fails:
  - \frac{2\pi^{D/2}}{\Gamma(D/2)}\int_0^\infty e^{-r^2}r^D\,\mathrm dr = \pi^{D/2}
- id: one-of-k-likelihood
  given: |
    K : size
    k : index(K)
    x_k : onehot(k)
    \mu_k : simplex(k)
  holds: \prod_{k=1}^K\mu_k^{x_k} = \sum_kx_k\mu_k
  fails:
  - \prod_{k=1}^K\mu_k^{x_k}(1-\mu_k)^{1-x_k} = \sum_kx_k\mu_k
- id: covariance-by-precision
  given: |
    D : size
    \mathbf x, \boldsymbol\mu : vector(D)
    \boldsymbol\Sigma : spd(D)
  holds: \frac{\partial}{\partial\boldsymbol\Sigma^{-1}}\ln\mathcal N(\mathbf x|\boldsymbol\mu,\boldsymbol\Sigma) = \frac12\boldsymbol\Sigma-\frac12(\mathbf x-\boldsymbol\mu)(\mathbf x-\boldsymbol\mu)^T
  fails:
  - \frac{\partial}{\partial\boldsymbol\Sigma^{-1}}\ln\mathcal N(\mathbf x|\boldsymbol\mu,\boldsymbol\Sigma) = \frac12\boldsymbol\Sigma^{-1}-\frac12(\mathbf x-\boldsymbol\mu)(\mathbf x-\boldsymbol\mu)^T
- id: joint-gaussian-loss
  given: |
    D : size
    \mathbf x, \mathbf c, \mathbf w, \boldsymbol\xi : vector(D)
    t : real
    p(\mathbf x) := \mathcal N(\mathbf x|\mathbf 0,\mathbf I)
    p(t|\mathbf x) := \mathcal N(t|\mathbf c^T\mathbf x,1)
  holds: \iiint\{\mathbf w^T(\mathbf x+\boldsymbol\xi)-t\}^2p(t|\mathbf x)p(\mathbf x)\mathcal N(\boldsymbol\xi|\mathbf 0,\mathbf I)\,d\mathbf x\,dt\,d\boldsymbol\xi = \|\mathbf w-\mathbf c\|^2+\|\mathbf w\|^2+1
  fails:
  - \iiint\{\mathbf w^T(\mathbf x+\boldsymbol\xi)-t\}^2p(t|\mathbf x)p(\mathbf x)\mathcal N(\boldsymbol\xi|\mathbf 0,\mathbf I)\,d\mathbf x\,dt\,d\boldsymbol\xi = \|\mathbf w-\mathbf c\|^2+1
  - \iiint\{\mathbf w^T(\mathbf x+\boldsymbol\xi)-t\}^2p(t|\mathbf x)p(\mathbf x)\,d\mathbf x\,dt\,d\boldsymbol\xi = \|\mathbf w-\mathbf c\|^2+\|\mathbf w\|^2+1
