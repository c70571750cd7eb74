# Information theory. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: chain-rule-of-entropy
  given: |
    M, N : size
    i : index(M)
    j : index(N)
    p_i : simplex(i)
    q_{ij} : simplex(j)
  holds: -\sum_{i,j}p_iq_{ij}\log(p_iq_{ij}) = -\sum_ip_i\log p_i-\sum_ip_i\sum_jq_{ij}\log q_{ij}
  fails:
  - -\sum_{i,j}p_iq_{ij}\log(p_iq_{ij}) = -\sum_ip_i\log p_i-\sum_i\sum_jq_{ij}\log q_{ij}
- id: entropy-bound
  given: |
    n : size
    i : index(n)
    p_i : simplex(i)
  holds: -\sum_{i=1}^np_i\log_2p_i \le \log_2n
  fails:
  - -\sum_{i=1}^np_i\log_2p_i \le \ln n
  - -\sum_{i=1}^np_i\log_2p_i \le 4
- id: pinsker
  given: |
    n : size
    i : index(n)
    p_i, q_i : simplex(i)
  holds: \sum_ip_i\ln\frac{p_i}{q_i} \geq \frac12\left(\sum_i|p_i-q_i|\right)^2
  fails:
  - \sum_ip_i\ln\frac{p_i}{q_i} \geq \frac{3}{5}\left(\sum_i|p_i-q_i|\right)^2
- id: log-sum
  given: |
    n : size
    i : index(n)
    a_i, b_i : positive
  holds: \sum_ia_i\log\frac{a_i}{b_i} \ge \left(\sum_ia_i\right)\log\frac{\sum_ia_i}{\sum_ib_i}
  fails:
  - \sum_ia_i\log\frac{a_i}{b_i} \le \left(\sum_ia_i\right)\log\frac{\sum_ia_i}{\sum_ib_i}
  - \sum_ia_i\log\frac{a_i}{b_i} \ge 0
- id: kl-not-symmetric
  given: |
    n : size
    k : index(n)
    p_k, q_k : simplex(k)
    D_{\mathrm{KL}}(p \| q) := \sum_kp_k\log\frac{p_k}{q_k}
  holds: D_{\mathrm{KL}}(p \| q) = \sum_kp_k\log p_k-\sum_kp_k\log q_k
  fails:
  - D_{\mathrm{KL}}(p \| q) = D_{\mathrm{KL}}(q \| p)
- id: binary-entropy-slope
  given: |
    p : interval(0, 1)
    H_b(p) := -p\log_2p-(1-p)\log_2(1-p)
  holds: H_b'(p) = \log_2\frac{1-p}{p}
  fails:
  - H_b'(p) = \ln\frac{1-p}{p}
- id: binary-entropy-bounds
  given: |
    p : interval(0, 1)
    H(p) := -p\lg p-(1-p)\lg(1-p)
  holds: H(p) \le 2\sqrt{p(1-p)}
  fails:
  - H(p) \le 4p(1-p)
  - H(p) \le 20p
- id: binomial-entropy-bound
  given: |
    n, k : size
    assume k < n
    H(p) := -p\log_2p-(1-p)\log_2(1-p)
  holds: \binom nk \le 2^{nH(k/n)}
  fails:
  - \binom nk \ge 2^{nH(k/n)}
- id: gaussian-entropy
  given: |
    n : size
    \mathbf x, \boldsymbol\mu : vector(n)
    K : spd(n)
    f(\mathbf x) := \mathcal N(\mathbf x;\boldsymbol\mu,K)
  holds: -\int f(\mathbf x)\ln f(\mathbf x)\,d\mathbf x = \frac12\ln\left((2\pi e)^n|K|\right)
  fails:
  - -\int f(\mathbf x)\ln f(\mathbf x)\,d\mathbf x = \frac12\ln\left((2\pi e)|K|\right)
- id: gaussian-kl
  given: |
    k : size
    x, \mu_0, \mu_1 : vector(k)
    \Sigma_0, \Sigma_1 : spd(k)
    p(x) := \mathcal{N}(x|\mu_0,\Sigma_0)
    q(x) := \mathcal{N}(x|\mu_1,\Sigma_1)
  holds: \int p(x)\log\frac{p(x)}{q(x)}dx = \frac12\left\{\operatorname{tr}(\Sigma_1^{-1}\Sigma_0)+(\mu_1-\mu_0)^T\Sigma_1^{-1}(\mu_1-\mu_0)-k+\log\frac{\det\Sigma_1}{\det\Sigma_0}\right\}
  fails:
  - \int p(x)\log\frac{p(x)}{q(x)}dx = \frac12\left\{\operatorname{tr}(\Sigma_1^{-1}\Sigma_0)+(\mu_1-\mu_0)^T\Sigma_1^{-1}(\mu_1-\mu_0)-1+\log\frac{\det\Sigma_1}{\det\Sigma_0}\right\}
  - \int p(x)\log\frac{p(x)}{q(x)}dx = \frac12\left\{\operatorname{tr}(\Sigma_0^{-1}\Sigma_1)+(\mu_1-\mu_0)^T\Sigma_1^{-1}(\mu_1-\mu_0)-k+\log\frac{\det\Sigma_1}{\det\Sigma_0}\right\}
- id: wideband-capacity
  given: |
    W, P, N_0 : positive
  holds: \lim_{W\to\infty}W\log_2\left(1+\frac{P}{N_0W}\right) = \frac{P}{N_0}\log_2e
  fails:
  - \lim_{W\to\infty}W\log_2\left(1+\frac{P}{N_0W}\right) = \frac{P}{N_0}\ln2
- id: renyi-limit
  given: |
    n : size
    i : index(n)
    p_i : simplex(i)
    \alpha : positive
  holds: \lim_{\alpha\to1}\frac{1}{1-\alpha}\log\sum_ip_i^\alpha = -\sum_ip_i\log p_i
  fails:
  - \lim_{\alpha\to1}\frac{1}{\alpha-1}\log\sum_ip_i^\alpha = -\sum_ip_i\log p_i
- id: min-entropy-limit
  given: |
    n : size
    i : index(n)
    p_i : simplex(i)
    \alpha : positive
  holds: \lim_{\alpha\to\infty}\frac{1}{1-\alpha}\log\left(\sum_ip_i^\alpha\right) = -\log\max_ip_i
  fails:
  - \lim_{\alpha\to\infty}\frac{1}{1-\alpha}\log\left(\sum_ip_i^\alpha\right) = -\log\min_ip_i
- id: hadamard
  given: |
    n : size
    i : index(n)
    K : spd(n)
  holds: \det K \le \prod_{i=1}^nK_{ii}
  fails:
  - \det K \ge \prod_{i=1}^nK_{ii}
  - \det K < \prod_{i=1}^nK_{ii}
- id: mimo-determinant
  given: |
    r, t : size
    \mathbf H : matrix(r, t)
    \rho : positive
  holds: \log\det\left(\mathbf I_r+\frac\rho t\mathbf H\mathbf H^T\right) = \log\det\left(\mathbf I_t+\frac\rho t\mathbf H^T\mathbf H\right)
  fails:
  - \log\det\left(\mathbf I_r+\frac\rho t\mathbf H\mathbf H^T\right) = \log\det\left(\mathbf I_t+\frac\rho r\mathbf H^T\mathbf H\right)
- id: geometric-entropy
  given: |
    n : size
    p : interval(0, 1)
    q := 1-p
  holds: -\sum_{n=1}^\infty pq^{n-1}\log(pq^{n-1}) = \frac{-p\log p-q\log q}{p}
  fails:
  - -\sum_{n=1}^\infty pq^{n-1}\log(pq^{n-1}) = \frac{-p\log p-q\log q}{q}
- id: data-processing
  given: |
    m, n : size
    x : index(m)
    y : index(n)
    p_x, q_x : simplex(x)
    W_{xy} : simplex(y)
    r_y := \sum_xp_xW_{xy}
    s_y := \sum_xq_xW_{xy}
  holds: \sum_yr_y\log\frac{r_y}{s_y} \le \sum_xp_x\log\frac{p_x}{q_x}
  fails:
  - \sum_yr_y\log\frac{r_y}{s_y} \le \sum_xp_x\log\frac{q_x}{p_x}
  - \sum_yr_y\log\frac{r_y}{s_y} \le \frac12\sum_xp_x\log\frac{p_x}{q_x}
- id: maximum-entropy
  given: |
    n : size
    i, j : index(n)
    p_i : positive
    E_i, \lambda, \beta : real
    \mathcal L := -\sum_ip_i\ln p_i-\lambda\left(\sum_ip_i-1\right)-\beta\sum_ip_iE_i
    assume \frac{\partial\mathcal L}{\partial p_i} = 0
    assume \sum_ip_i = 1
  holds: p_i = \frac{e^{-\beta E_i}}{\sum_je^{-\beta E_j}}
  fails:
  - p_i = \frac{e^{\beta E_i}}{\sum_je^{\beta E_j}}
- id: kl-is-locally-fisher
  given: |
    p : interval(0, 1)
    \delta : real
    small \delta
  holds: p\ln\frac{p}{p+\delta}+(1-p)\ln\frac{1-p}{1-p-\delta} = \frac{\delta^2}{2p(1-p)}+O(\delta^3)
  fails:
  - p\ln\frac{p}{p+\delta}+(1-p)\ln\frac{1-p}{1-p-\delta} = \frac{\delta^2}{p(1-p)}+O(\delta^3)
- id: little-o
  given: |
    x : real
    small x
  holds: \ln(1+x) = x+o(x)
  fails:
  - \ln(1+x) = x+o(x^2)
