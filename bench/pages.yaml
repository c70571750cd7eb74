# The `given` blocks that bench/pages.py adds to the two pages, by the line that each goes before.
# They say what the symbols are and what the book defines, so that a page's own copy of a definition is checked.
# A mistyped symbol, such as u_k for \mu_k, is declared as a free one.
prml-ch3:
  14: |
    M : size
    j : index(M)
    a, x, w_0, w_j, \mu_j : real
    s : positive
    \sigma(a) := \frac{1}{1 + e^{-a}}
    y(x, \mathbf{w}) := w_0 + \sum_j w_j \sigma \left( \frac{x - \mu_j}{s} \right)
    u_0 := w_0 + \sum_j \frac{w_j}{2}
    u_j := \frac{w_j}{2}
  62: |
    N, M : size
    n : index(N)
    j : index(M)
    \mathbf{w} : vector(M)
    x_n, t_n : real
    \phi : function(real) -> vector(M)
    q, \eta, \lambda : positive
    assume \sum_j |w_j|^q \le \eta
    vary \mathbf{w}
  84: |
    N, M, D, P : size
    n : index(N)
    \mathbf{x}, \mathbf{x}_n : vector(P)
    \mathbf{t}, \mathbf{t}_n : vector(D)
    \mathbf{\phi} : function(vector(P)) -> vector(M)
    \mathbf{W} : matrix(M, D)
    \mathbf{\Sigma} : spd(D)
    \mathbf{y}(\mathbf{x}, \mathbf{W}) := \mathbf{W}^T \mathbf{\phi}(\mathbf{x})
    L(\mathbf{W}, \mathbf{\Sigma}) := \prod_n \mathcal{N}(\mathbf{t}_n \mid \mathbf{y}(\mathbf{x}_n, \mathbf{W}), \mathbf{\Sigma})
    \mathbf{\Phi} := \begin{pmatrix} \mathbf{\phi}(\mathbf{x}_1)^T \\ \vdots \\ \mathbf{\phi}(\mathbf{x}_N)^T \end{pmatrix}
    \mathbf{T} := \begin{pmatrix} \mathbf{t}_1^T \\ \vdots \\ \mathbf{t}_N^T \end{pmatrix}
  114: |
    assume \frac{\partial \ln L}{\partial \mathbf{W}} = \mathbf{0}
  135: |
    N, M, D : size
    n : index(N)
    \mathbf{x}_n : vector(D)
    \mathbf{t} : vector(N)
    \phi : function(vector(D)) -> vector(M)
    \mathbf{w}, \mathbf{m}_0 : vector(M)
    \mathbf{S}_0 : spd(M)
    \beta : positive
    \Phi := \begin{pmatrix} \phi(\mathbf{x}_1)^T \\ \vdots \\ \phi(\mathbf{x}_N)^T \end{pmatrix}
    p(\mathbf{t} \mid \mathbf{w}) := \mathcal{N}(\mathbf{t} \mid \Phi \mathbf{w}, \beta^{-1} \mathbf{I})
    p(\mathbf{w}) := \mathcal{N}(\mathbf{w} \mid \mathbf{m}_0, \mathbf{S}_0)
    \mathbf{S}_N^{-1} := \mathbf{S}_0^{-1} + \beta \Phi^T \Phi
    \mathbf{m}_N := \mathbf{S}_N (\mathbf{S}_0^{-1} \mathbf{m}_0 + \beta \Phi^T \mathbf{t})
    p(\mathbf{w} \mid \mathbf{t}) := \mathcal{N}(\mathbf{w} \mid \mathbf{m}_N, \mathbf{S}_N)
    vary \mathbf{w}
  156: |
    \mathbf{x}, \mu : vector(D)
    \Sigma : spd(D)
    vary \mathbf{x}
  177: |
    N, M, D : size
    n : index(N+1)
    j : index(0, M-1)
    \mathbf{x}_n : vector(D)
    t_n : real
    \phi : function(vector(D)) -> vector(M)
    \mathbf{w}, \mathbf{m}_N : vector(M)
    \mathbf{S}_N : spd(M)
    \beta : positive
    p(t_{N+1} \mid \mathbf{w}) := \mathcal{N}(t_{N+1} \mid \mathbf{w}^T \phi(\mathbf{x}_{N+1}), \beta^{-1})
    p(\mathbf{w}) := \mathcal{N}(\mathbf{w} \mid \mathbf{m}_N, \mathbf{S}_N)
    \mathbf{S}_{N+1}^{-1} := \mathbf{S}_N^{-1} + \beta \phi(\mathbf{x}_{N+1}) \phi(\mathbf{x}_{N+1})^T
    \mathbf{m}_{N+1} := \mathbf{S}_{N+1} (\mathbf{S}_N^{-1} \mathbf{m}_N + \beta t_{N+1} \phi(\mathbf{x}_{N+1}))
    p(\mathbf{w} \mid t_{N+1}) := \mathcal{N}(\mathbf{w} \mid \mathbf{m}_{N+1}, \mathbf{S}_{N+1})
    vary \mathbf{w}
  221: |
    N, M, D : size
    \mathbf{x} : vector(D)
    \mathbf{t} : vector(N)
    t : real
    \phi : function(vector(D)) -> vector(M)
    \mathbf{w}, \mathbf{v}, \mathbf{m}_N : vector(M)
    \mathbf{S}_N : spd(M)
    \alpha, \beta : positive
    y(\mathbf{v}, \mathbf{w}) := \mathbf{w}^T \mathbf{v}
    p(t \mid \mathbf{w}, \beta) := \mathcal{N}(t \mid \mathbf{w}^T \phi(\mathbf{x}), \beta^{-1})
    p(\mathbf{w} \mid \mathbf{t}, \alpha, \beta) := \mathcal{N}(\mathbf{w} \mid \mathbf{m}_N, \mathbf{S}_N)
  251: |
    N, M, D : size
    n : index(N)
    \mathbf{x}_n : vector(D)
    \mathbf{t} : vector(N)
    \phi : function(vector(D)) -> vector(M)
    \mathbf{m}_N : vector(M)
    \gamma : interval(0, N)
    \Phi := \begin{pmatrix} \phi(\mathbf{x}_1)^T \\ \vdots \\ \phi(\mathbf{x}_N)^T \end{pmatrix}
    \alpha := \frac{\gamma}{\mathbf{m}_N^T \mathbf{m}_N}
    \beta := \frac{N - \gamma}{\| \mathbf{t} - \Phi \mathbf{m}_N \|^2}
    E(\mathbf{m}_N) := \frac{\beta}{2} \sum_n \{ t_n - \mathbf{m}_N^T \phi(\mathbf{x}_n) \}^2 + \frac{\alpha}{2} \| \mathbf{m}_N \|^2
prml-ch5:
  11: |
    N, W : size
    n, m : index(N)
    L : index(N-1)
    \mathbf{b}_n, \mathbf{v} : vector(W)
    \mathbf{M} : spd(W)
    \mathbf{H}_n := \sum_{m=1}^{n} \mathbf{b}_m \mathbf{b}_m^T
  33: |
    K : size
    n, m : index(N+1)
    k : index(K)
    \mathbf{b}_{n,k} : vector(W)
    \mathbf{H}_{n,K} := \sum_{m=1}^{n} \sum_k \mathbf{b}_{m,k} \mathbf{b}_{m,k}^T
    \mathbf{B}_n := \begin{pmatrix} \mathbf{b}_{n,1} & \cdots & \mathbf{b}_{n,K} \end{pmatrix}
  53: |
    D, M, K : size
    i : index(D)
    j : index(M)
    k : index(K)
    x_i, w_{ji}^{(1)}, w_{kj}^{(2)} : real
    h, g : function(real) -> real
    F : function(vector(K)) -> real
    w_{ji} := w_{ji}^{(1)}
    a_j := \sum_i w_{ji}^{(1)} x_i
    z_j := h(a_j)
    a_k := \sum_j w_{kj}^{(2)} z_j
    E_n := F(a_1, \dots, a_K)
    \delta_k := \frac{\partial E_n}{\partial a_k}
    M_{kk'} := \frac{\partial^2 E_n}{\partial a_k \partial a_{k'}}
  87: |
    D, M, K : size
    i : index(D)
    j : index(M)
    k : index(K)
    x_i, w_{ji}^{(1)}, w_{kj}^{(2)}, w_{ki}^{\circ} : real
    h : function(real) -> real
    F : function(vector(K)) -> real
    a_j := \sum_i w_{ji}^{(1)} x_i
    z_j := h(a_j)
    a_k := \sum_j w_{kj}^{(2)} z_j + \sum_i w_{ki}^{\circ} x_i
    E_n := F(a_1, \dots, a_K)
    M_{kk'} := \frac{\partial^2 E_n}{\partial a_k \partial a_{k'}}
  103: |
    D, M, K : size
    i : index(D)
    j : index(M)
    k : index(K)
    x_i, w_{ji}, w_{j0}, w_{kj}, w_{k0}, a, b, c, d : real
    h : function(real) -> real
  143: |
    \tilde{z}_j := a z_j + b
    \tilde{w}_{kj} := \frac{1}{a} w_{kj}
    \tilde{w}_{k0} := w_{k0} - \frac{b}{a} \sum_j w_{kj}
  150: |
    \tilde{w}_{kj} := c w_{kj}
    \tilde{w}_{k0} := c w_{k0} + d
  158: |
    W, T : size
    i, j : index(W)
    \tau, N : index(T)
    \mathbf{w}, \mathbf{w}^{\star} : vector(W)
    \mathbf{H} : spd(W)
    \mathbf{u}_j : eigenvectors(\mathbf{H})
    \eta_j : eigenvalues(\mathbf{H})
    E_0 : real
    \rho : positive
    E(\mathbf{w}) := E_0 + \frac{1}{2} (\mathbf{w} - \mathbf{w}^{\star})^T \mathbf{H} (\mathbf{w} - \mathbf{w}^{\star})
    \mathbf{w}^{(0)} := \mathbf{0}
    \mathbf{w}^{(\tau)} := \mathbf{w}^{(\tau-1)} - \rho \nabla E(\mathbf{w}^{(\tau-1)})
    w_j^{(0)} := \mathbf{u}_j^T \mathbf{w}^{(0)}
    w_j^{(\tau)} := \mathbf{u}_j^T \mathbf{w}^{(\tau)}
    w_j^{\star} := \mathbf{u}_j^T \mathbf{w}^{\star}
  162: |
    assume \mathbf{w} = \mathbf{w}^{(\tau-1)}
  166: |
    forget
  223: |
    small \rho
  237: |
    N, D, K : size
    n : index(N)
    i : index(D)
    k : index(K)
    \tau_{ni}, J_{nki}, \xi, E : real
    \lambda : positive
    y_{nk} := \xi \sum_i J_{nki} \tau_{ni}
  245: |
    \mathbf{x}, \mathbf{x}_n : vector(D)
    \tau_i : real
    y_k(\mathbf{x}) : real
    \mathcal{G} := \sum_i \tau_i \frac{\partial}{\partial x_i}
  279: |
    y_{nk} := y_k(\mathbf{x}_n)
    J_{nki} := \frac{\partial y_{nk}}{\partial x_{ni}}
    \Omega_n := \frac{1}{2} \sum_k (\boldsymbol{\tau}_n^T \nabla y_k(\mathbf{x}_n))^2
  289: |
    M, L : size
    j : index(M)
    l : index(L)
    w_{jl} : real
    h : function(real) -> real
    z_l(\mathbf{x}) : real
    a_j := \sum_l w_{jl} z_l
    z_j := h(a_j)
    \alpha_l := \mathcal{G} z_l
    \alpha_j := \mathcal{G} z_j
    \beta_j := \mathcal{G} a_j
  293: |
    % The first layer, with every pattern at the point where the operator acts.
    l : index(D)
    w_{jl} : real
    \mathbf{x}_n := \mathbf{x}
    \tau_{ni} := \tau_i
    \alpha_{nl} := \mathcal{G} x_{nl}
    \beta_{nj} := \mathcal{G} \left( \sum_l w_{jl} x_{nl} \right)
  299: |
    S, R, Q : size
    s : index(S)
    r : index(R)
    l : index(Q)
    w_{rs}, w_{lr} : real
    u_s : function(vector(D)) -> real
    F_k : function(vector(Q)) -> real
    z_{ns} := u_s(\mathbf{x}_n)
    a_{nr} := \sum_s w_{rs} z_{ns}
    a_{nl} := \sum_r w_{lr} h(a_{nr})
    y_{nk} := F_k(a_{n1}, \dots, a_{nQ})
    \alpha_{nk} := \mathcal{G} y_{nk}
    \alpha_{ns} := \mathcal{G} z_{ns}
    \beta_{nr} := \mathcal{G} a_{nr}
    \delta_{nkr} := \frac{\partial y_{nk}}{\partial a_{nr}}
    \delta_{nkl} := \frac{\partial y_{nk}}{\partial a_{nl}}
    \phi_{nkr} := \mathcal{G} \delta_{nkr}
    \Omega_n := \frac{1}{2} \sum_k \alpha_{nk}^2
  315: |
    D : size
    \mathbf{x}, \boldsymbol{\xi} : vector(D)
    t : real
    y(\mathbf{x}) : real
    small \boldsymbol{\xi}
    gradients rows
  334: |
    % Densities and a network for which the integrals have closed forms.
    \mathbf{b}, \mathbf{c} : vector(D)
    \mathbf{Q} : symmetric(D)
    y(\mathbf{x}) := \mathbf{x}^T \mathbf{Q} \mathbf{x} + \mathbf{b}^T \mathbf{x}
    p(\boldsymbol{\xi}) := \mathcal{N}(\boldsymbol{\xi} \mid \mathbf{0}, \mathbf{I})
    p(\mathbf{x}) := \mathcal{N}(\mathbf{x} \mid \mathbf{c}, \mathbf{I})
    p(t \mid \mathbf{x}) := \mathcal{N}(t \mid \mathbf{c}^T \mathbf{x}, 1)
    E := \frac{1}{2} \iint \{ y(\mathbf{x}) - t \}^2 p(t \mid \mathbf{x}) p(\mathbf{x}) dt d\mathbf{x}
    \tilde{E} := \frac{1}{2} \iiint \{ y(\mathbf{x} + \boldsymbol{\xi}) - t \}^2 p(t \mid \mathbf{x}) p(\mathbf{x}) p(\boldsymbol{\xi}) dt d\mathbf{x} d\boldsymbol{\xi}
  348: |
    % The trained network predicts the conditional mean.
    p(t \mid \mathbf{x}) := \mathcal{N}(t \mid y(\mathbf{x}), 1)
  369: |
    I, J : size
    i : index(I)
    j : index(J)
    w_{ji}, z_i : real
    G : function(vector(J)) -> real
    a_j := \sum_i w_{ji} z_i
    E_n := G(a_1, \dots, a_J)
    \delta_j := \frac{\partial E_n}{\partial a_j}
  373: |
    M, K : size
    m : index(M)
    k : index(K)
    w_i^{(m)}, z_{ji}^{(m)}, v_{kj} : real
    h : function(real) -> real
    F_m : function(vector(K)) -> real
    a_j^{(m)} := \sum_i w_i^{(m)} z_{ji}^{(m)}
    a_k^{(m)} := \sum_j v_{kj} h(a_j^{(m)})
    E_n := \sum_m F_m(a_1^{(m)}, \dots, a_K^{(m)})
    \delta_j^{(m)} := \frac{\partial E_n}{\partial a_j^{(m)}}
  389: &sharing |
    W, M : size
    i : index(W)
    j, k : index(M)
    \mathbf{w} : vector(W)
    x, \mu, \mu_j : real
    \sigma, \sigma_j, \lambda : positive
    \pi_j : simplex(j)
    E(\mathbf{w}) : real
    \Omega(\mathbf{w}) := -\sum_i \ln \left( \sum_j \pi_j \mathcal{N}(w_i \mid \mu_j, \sigma_j^2) \right)
    \widetilde{E}(\mathbf{w}) := E(\mathbf{w}) + \lambda \Omega(\mathbf{w})
    \gamma_j(w) := \frac{\pi_j \mathcal{N}(w \mid \mu_j, \sigma_j^2)}{\sum_k \pi_k \mathcal{N}(w \mid \mu_k, \sigma_k^2)}
  403: |
    \mathcal{N} := \frac{1}{\sqrt{2 \pi} \sigma} \exp \left\{ -\frac{(x - \mu)^2}{2 \sigma^2} \right\}
  411: |
    u_k : real
  425: *sharing
  449: *sharing
  457: |
    check inline
  470: |
    \mathcal{N}(w_i, \mu_j, \sigma_j) := \mathcal{N}(w_i \mid \mu_j, \sigma_j^2)
  485: *sharing
  486: |
    \eta_j : real
    \pi_j := \frac{\exp(\eta_j)}{\sum_k \exp(\eta_k)}
  534: |
    L_1, L_2 : positive
    \theta_1, \theta_2 : real
  542: &density |
    N, K, L : size
    n : index(N)
    j, k, l : index(K)
    a_k^{\pi}, a_k^{\sigma} : real
    \mathbf{a}_k^{\mu}, \mathbf{t}_n : vector(L)
    \pi_k := \frac{\exp(a_k^{\pi})}{\sum_j \exp(a_j^{\pi})}
    \sigma_k := \exp(a_k^{\sigma})
    \boldsymbol{\mu}_k := \mathbf{a}_k^{\mu}
    \mathcal{N}_{nk} := \mathcal{N}(\mathbf{t}_n \mid \boldsymbol{\mu}_k, \sigma_k^2 \mathbf{I})
    E_n := -\ln \left( \sum_k \pi_k \mathcal{N}_{nk} \right)
    \gamma_{nk} := \frac{\pi_k \mathcal{N}_{nk}}{\sum_j \pi_j \mathcal{N}_{nj}}
  571: *density
  572: |
    l : index(L)
    \sigma : positive
  597: *density
  598: |
    D := L
    \sigma : positive
  630: |
    K, L, D : size
    k, l : index(K)
    \mathbf{x} : vector(D)
    \mathbf{t} : vector(L)
    \boldsymbol{\mu}_k(\mathbf{x}) : vector(L)
    \sigma_k(\mathbf{x}) : positive
    \pi_k(\mathbf{x}) : simplex(k)
    p(\mathbf{t} \mid \mathbf{x}) := \sum_k \pi_k \mathcal{N}(\mathbf{t} \mid \boldsymbol{\mu}_k, \sigma_k^2 \mathbf{I})
    s^2(\mathbf{x}) := \mathbb{E}[\| \mathbf{t} - \mathbb{E}[\mathbf{t} \mid \mathbf{x}] \|^2 \mid \mathbf{x}]
  654: |
    \boldsymbol{\mu} : vector(D)
    \mathbf{\Sigma} : spd(D)
    \mathbf{x} : normal(\boldsymbol{\mu}, \mathbf{\Sigma})
  660: |
    \mathbf{x} : vector(D)
  668: |
    K, M : size
    \mathbf{y}, \mathbf{b} : vector(K)
    \mathbf{z}, \boldsymbol{\mu} : vector(M)
    \mathbf{A} : matrix(K, M)
    \mathbf{L} : spd(K)
    \mathbf{\Lambda} : spd(M)
    p(\mathbf{y}) := \int \mathcal{N}(\mathbf{y} \mid \mathbf{A} \mathbf{z} + \mathbf{b}, \mathbf{L}^{-1}) \mathcal{N}(\mathbf{z} \mid \boldsymbol{\mu}, \mathbf{\Lambda}^{-1}) d\mathbf{z}
  696: |
    W, D : size
    \mathbf{x} : vector(D)
    \mathbf{w}, \mathbf{w}_{\mathrm{MAP}}, \mathbf{g} : vector(W)
    y(\mathbf{x}, \mathbf{w}) : real
    \mathbf{A} : spd(W)
    t : real
    \beta : positive
    \sigma^2 := \beta^{-1} + \mathbf{g}^T \mathbf{A}^{-1} \mathbf{g}
    p(t) := \int \mathcal{N}(t \mid y(\mathbf{x}, \mathbf{w}_{\mathrm{MAP}}) + \mathbf{g}^T (\mathbf{w} - \mathbf{w}_{\mathrm{MAP}}), \beta^{-1}) \mathcal{N}(\mathbf{w} \mid \mathbf{w}_{\mathrm{MAP}}, \mathbf{A}^{-1}) d\mathbf{w}
  704: |
    % The Laplace approximation is checked where it is exact.
    M : size
    \mathbf{z}, \mathbf{z}_0 : vector(M)
    \mathbf{A} : spd(M)
    c : positive
    f(\mathbf{z}) := c \, \mathcal{N}(\mathbf{z} \mid \mathbf{z}_0, \mathbf{A}^{-1})
  708: |
    N, W, D : size
    n : index(N)
    \mathbf{x}, \mathbf{x}_n : vector(D)
    \mathbf{t} : vector(N)
    \mathbf{w}, \mathbf{w}_{\mathrm{MAP}} : vector(W)
    y(\mathbf{x}, \mathbf{w}) : real
    \mathbf{A} : spd(W)
    \alpha, \beta : positive
    p(\mathbf{w} \mid \alpha) := \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1} \mathbf{I})
    p(\mathcal{D} \mid \mathbf{w}, \beta) := \prod_n \mathcal{N}(t_n \mid y(\mathbf{x}_n, \mathbf{w}), \beta^{-1})
    E(\mathbf{w}) := \frac{\beta}{2} \sum_n \{ y(\mathbf{x}_n, \mathbf{w}) - t_n \}^2 + \frac{\alpha}{2} \| \mathbf{w} \|^2
    f(\mathbf{w}) := p(\mathcal{D} \mid \mathbf{w}, \beta) p(\mathbf{w} \mid \alpha)
  750: |
    N, K, W : size
    n : index(N)
    j, k : index(K)
    \mathbf{w}, \mathbf{w}_{\mathrm{MAP}} : vector(W)
    D : size
    \mathbf{x}, \mathbf{x}_n : vector(D)
    a_k(\mathbf{x}, \mathbf{w}) : real
    \mathbf{t}, \mathbf{t}_n : onehot(K)
    \alpha : positive
    \mathbf{A} : spd(W)
    y_{nk} := \frac{\exp(a_k(\mathbf{x}_n, \mathbf{w}))}{\sum_j \exp(a_j(\mathbf{x}_n, \mathbf{w}))}
    p(\mathcal{D} \mid \mathbf{X}, \mathbf{w}) := \prod_n \prod_k y_{nk}^{t_{nk}}
    p(\mathcal{D} \mid \mathbf{w}, \mathbf{X}) := \prod_n \prod_k y_{nk}^{t_{nk}}
    p(\mathbf{w}) := \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1} \mathbf{I})
    p(\mathcal{D}, \mathbf{w} \mid \mathbf{X}) := p(\mathcal{D} \mid \mathbf{w}, \mathbf{X}) p(\mathbf{w})
    p(\mathcal{D} \mid \mathbf{X}) := \int p(\mathcal{D}, \mathbf{w} \mid \mathbf{X}) d\mathbf{w}
    E(\mathbf{w}) := -\ln p(\mathcal{D} \mid \mathbf{w}, \mathbf{X}) + \frac{\alpha}{2} \| \mathbf{w} \|^2
    vary \mathbf{w}
  810: |
    N, W : size
    n : index(N)
    \mathbf{w}, \mathbf{w}_{\mathrm{MAP}} : vector(W)
    \boldsymbol{\phi}_n : vector(W)
    a_n(\mathbf{w}) := \mathbf{w}^T \boldsymbol{\phi}_n
    t_n : binary
    \alpha : positive
    \mathbf{A} : spd(W)
    y_n := \frac{1}{1 + \exp(-a_n(\mathbf{w}_{\mathrm{MAP}}))}
    p(\mathbf{w} \mid \alpha) := \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1} \mathbf{I})
    p(\mathcal{D} \mid \mathbf{w}) := \prod_n \frac{\exp(t_n a_n)}{1 + \exp(a_n)}
    p(\mathcal{D} \mid \alpha) := \int p(\mathcal{D} \mid \mathbf{w}) p(\mathbf{w} \mid \alpha) d\mathbf{w}
    E(\mathbf{w}) := -\ln p(\mathcal{D} \mid \mathbf{w}) + \frac{\alpha}{2} \| \mathbf{w} \|^2
