# Deep learning and reinforcement learning. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: softmax-jacobian
  given: |
    K : size
    \mathbf z : vector(K)
    \mathbf s := \frac{\exp(\mathbf z)}{\mathbf 1^\top\exp(\mathbf z)}
  holds: \frac{\partial\mathbf s}{\partial\mathbf z} = \mathrm{diag}(\mathbf s)-\mathbf s\mathbf s^\top
  fails:
  - \frac{\partial\mathbf s}{\partial\mathbf z} = \mathbf I-\mathbf s\mathbf s^\top
- id: dense-backward
  given: |
    d, h : size
    \mathbf W^{(1)} : matrix(h, d)
    \mathbf W^{(2)} : matrix(d, h)
    \mathbf x, \mathbf y : vector(d)
    \mathbf z := \mathbf W^{(1)}\mathbf x
    \mathbf h := \tanh(\mathbf z)
    \mathbf o := \mathbf W^{(2)}\mathbf h
    J := \frac12\|\mathbf o-\mathbf y\|^2
  holds: \frac{\partial J}{\partial\mathbf W^{(1)}} = \left[\left({\mathbf W^{(2)}}^\top(\mathbf o-\mathbf y)\right)\odot(\mathbf 1-\mathbf h\odot\mathbf h)\right]\mathbf x^\top
  fails:
  - \frac{\partial J}{\partial\mathbf W^{(1)}} = \left[\left({\mathbf W^{(2)}}^\top(\mathbf o-\mathbf y)\right)\odot(\mathbf 1-\mathbf z\odot\mathbf z)\right]\mathbf x^\top
- id: relu-slope
  given: |
    x : real
    \operatorname{ReLU}(x) := \max(0,x)
  holds: \frac{d}{dx}\operatorname{ReLU}(x)^2 = 2\operatorname{ReLU}(x)
  fails:
  - \frac{d}{dx}\operatorname{ReLU}(x)^2 = 2x
- id: relu-indicator
  given: |
    x : real
  holds: \frac{d}{dx}\max(0,x) = \mathbb{1}[x>0]
  fails:
  - \frac{d}{dx}\max(0,x) = \mathbb{1}[x>0.01]
- id: he-initialisation
  given: |
    \sigma : positive
    y : normal(0, \sigma^2)
  holds: \mathbb E\left[\max(0,y)^2\right] = \frac12\operatorname{Var}[y]
  fails:
  - \mathbb E\left[\max(0,y)^2\right] = \frac14\operatorname{Var}[y]
- id: xavier
  given: |
    n : size
    j : index(n)
    \sigma, \gamma : positive
    w_j : normal(0, \sigma^2)
    x_j : normal(0, \gamma^2)
  holds: \mathrm{Var}\Big[\sum_{j=1}^nw_jx_j\Big] = n\sigma^2\gamma^2
  fails:
  - \mathrm{Var}\Big[\sum_{j=1}^nw_jx_j\Big] = n^2\sigma^2\gamma^2
- id: stable-cross-entropy
  given: |
    x : real
    z : interval(0, 1)
    \sigma(x) := (1+e^{-x})^{-1}
  holds: -z\log\sigma(x)-(1-z)\log(1-\sigma(x)) = \max(x,0)-xz+\log(1+e^{-|x|})
  fails:
  - -z\log\sigma(x)-(1-z)\log(1-\sigma(x)) = \max(x,0)-xz+\log(1+e^{-x})
- id: gelu-approximation
  given: |
    x : real
  holds: \left|\frac x2\left(1+\operatorname{erf}\frac{x}{\sqrt2}\right)-\frac x2\left(1+\tanh\left[\sqrt{2/\pi}\,(x+0.044715x^3)\right]\right)\right| < 0.001
  fails:
  - \left|\frac x2\left(1+\operatorname{erf}\frac{x}{\sqrt2}\right)-\frac x2\left(1+\tanh\left[\sqrt{2/\pi}\,(x+0.044715x^3)\right]\right)\right| < 0.0004
- id: layer-norm-projection
  given: |
    d : size
    x : vector(d)
  holds: \frac{\partial}{\partial x}\frac{x}{\|x\|} = \frac{1}{\|x\|}\left(I-\frac{xx^T}{\|x\|^2}\right)
  fails:
  - \frac{\partial}{\partial x}\frac{x}{\|x\|} = \frac{1}{\|x\|}\left(I-\frac{xx^T}{\|x\|}\right)
- id: convolution-backward
  given: |
    n, K : size
    i : index(n)
    a : index(0, K-1)
    p : index(n+K-1)
    x_p, w_a, t_i : real
    y_i := \sum_{a=0}^{K-1}w_ax_{i+a}
    L := \frac12\sum_i(y_i-t_i)^2
  holds: \frac{\partial L}{\partial w_a} = \sum_i\frac{\partial L}{\partial y_i}x_{i+a}
  fails:
  - \frac{\partial L}{\partial w_a} = \sum_i\frac{\partial L}{\partial y_i}x_i
- id: rotary-embedding
  given: |
    q, k : vector(2)
    \theta, m, n : real
    R(\theta) := \begin{pmatrix}\cos\theta&-\sin\theta\\\sin\theta&\cos\theta\end{pmatrix}
  holds: (R(m\theta)q)^\top(R(n\theta)k) = q^\top R((n-m)\theta)k
  fails:
  - (R(m\theta)q)^\top(R(n\theta)k) = q^\top R((m-n)\theta)k
- id: temperature-limit
  given: |
    K : size
    i, j : index(K)
    z_i : real
    T : positive
  holds: \lim_{T\to\infty}\frac{\exp(z_i/T)}{\sum_j\exp(z_j/T)} = \frac1K
  fails:
  - \lim_{T\to0^+}\frac{\exp(z_i/T)}{\sum_j\exp(z_j/T)} = \frac1K
- id: distillation
  given: |
    N : size
    i, j : index(N)
    z_i, v_i : real
    T : positive
    assume \sum_jz_j = 0
    assume \sum_jv_j = 0
    large T
  holds: \frac1T\left(\frac{e^{z_i/T}}{\sum_je^{z_j/T}}-\frac{e^{v_i/T}}{\sum_je^{v_j/T}}\right) \approx \frac{1}{NT^2}(z_i-v_i)
  fails:
  - \frac1T\left(\frac{e^{z_i/T}}{\sum_je^{z_j/T}}-\frac{e^{v_i/T}}{\sum_je^{v_j/T}}\right) \approx \frac{1}{NT}(z_i-v_i)
- id: gan-discriminator
  given: |
    a, b : positive
    y : interval(0, 1)
  holds: a\log y+b\log(1-y) \le a\log\frac{a}{a+b}+b\log\frac{b}{a+b}
  fails:
  - a\log y+b\log(1-y) \le -(a+b)\log2
- id: vae-regulariser
  given: |
    J : size
    j : index(J)
    \mu_j : real
    \sigma_j : positive
    z_j : normal(\mu_j, \sigma_j^2)
  holds: \mathbb E\left[\sum_j\log\frac{\mathcal N(z_j;0,1)}{\mathcal N(z_j;\mu_j,\sigma_j^2)}\right] = \frac12\sum_{j=1}^J\left(1+\log((\sigma_j)^2)-(\mu_j)^2-(\sigma_j)^2\right)
  fails:
  - \mathbb E\left[\sum_j\log\frac{\mathcal N(z_j;0,1)}{\mathcal N(z_j;\mu_j,\sigma_j^2)}\right] = \frac12\sum_{j=1}^J\left(1+\log(\sigma_j)-(\mu_j)^2-(\sigma_j)^2\right)
- id: diffusion-score
  given: |
    d : size
    \mathbf x_t, \mathbf x_0 : vector(d)
    \bar\alpha_t : interval(0, 1)
    q(\mathbf x_t|\mathbf x_0) := \mathcal N(\mathbf x_t;\sqrt{\bar\alpha_t}\mathbf x_0,(1-\bar\alpha_t)\mathbf I)
  holds: \nabla_{\mathbf x_t}\log q(\mathbf x_t|\mathbf x_0) = -\frac{\mathbf x_t-\sqrt{\bar\alpha_t}\mathbf x_0}{1-\bar\alpha_t}
  fails:
  - \nabla_{\mathbf x_t}\log q(\mathbf x_t|\mathbf x_0) = -\frac{\mathbf x_t-\sqrt{\bar\alpha_t}\mathbf x_0}{\sqrt{1-\bar\alpha_t}}
- id: diffusion-schedule
  given: |
    T : size
    t, s : index(T)
    \beta_t : interval(0, 1)
    \alpha_t := 1-\beta_t
    \bar\alpha_t := \prod_{s=1}^t\alpha_s
  holds: \alpha_t(1-\bar\alpha_{t-1})+\beta_t = 1-\bar\alpha_t
  fails:
  - \alpha_t(1-\bar\alpha_t)+\beta_t = 1-\bar\alpha_t
- id: score-function-estimator
  given: |
    \theta : real
    x : normal(\theta, 1)
    f : function(real) -> real
  holds: \nabla_\theta\mathbb E[f(x)] = \mathbb E[f(x)(x-\theta)]
  fails:
  - \nabla_\theta\mathbb E[f(x)] = \mathbb E[f(x)(\theta-x)]
- id: policy-baseline
  given: |
    A : size
    a, b, c : index(A)
    \theta_a : real
    \pi_a := \frac{e^{\theta_a}}{\sum_be^{\theta_b}}
  holds: \sum_a\pi_a\frac{\partial\log\pi_a}{\partial\theta_c} = 0
  fails:
  - \sum_a\frac{\partial\log\pi_a}{\partial\theta_c} = 0
- id: bellman-solution
  given: |
    S : size
    s, s' : index(S)
    P_{ss'} : simplex(s')
    \gamma : interval(0, 1)
    \mathbf r : vector(S)
    \mathbf v := (\mathbf I-\gamma\mathbf P)^{-1}\mathbf r
  holds: v_s = r_s+\gamma\sum_{s'}P_{ss'}v_{s'}
  fails:
  - v_s = r_s+\gamma\sum_{s'}P_{s's}v_{s'}
- id: max-is-a-contraction
  given: |
    n : size
    a : index(n)
    f_a, g_a : real
  holds: '|\max_af_a-\max_ag_a| \le \max_a|f_a-g_a|'
  fails:
  - '|\max_af_a-\max_ag_a| \le |\max_a(f_a-g_a)|'
- id: dpo-gradient
  given: |
    \beta : positive
    u, v : real
    \sigma(u) := \frac{1}{1+\exp(-u)}
    \mathcal L_{\text{DPO}} := -\log\sigma(\beta u-\beta v)
  holds: \frac{\partial\mathcal L_{\text{DPO}}}{\partial u} = -\beta\,\sigma(\beta v-\beta u)
  fails:
  - \frac{\partial\mathcal L_{\text{DPO}}}{\partial u} = -\beta\,\sigma(\beta u-\beta v)
- id: recurrent-gradient
  given: |
    T : size
    t, k : index(T)
    w, h_0 : real
    x_t : real
    h_t := \tanh(wh_{t-1}+x_t)
  holds: \frac{\partial h_T}{\partial h_0} = \prod_{t=1}^Tw(1-h_t^2)
  fails:
  - \frac{\partial h_T}{\partial h_0} = \prod_{t=1}^Tw(1-h_{t-1}^2)
- id: planar-flow
  given: |
    D : size
    \mathbf u, \mathbf w, \mathbf z : vector(D)
    b : real
    h : function(real) -> real
    f(\mathbf z) := \mathbf z+\mathbf u\,h(\mathbf w^\top\mathbf z+b)
  holds: \left|\det\frac{\partial f}{\partial\mathbf z}\right| = \left|1+h'(\mathbf w^\top\mathbf z+b)\,\mathbf u^\top\mathbf w\right|
  fails:
  - \left|\det\frac{\partial f}{\partial\mathbf z}\right| = 1+h'(\mathbf w^\top\mathbf z+b)\,\mathbf u^\top\mathbf w
- id: low-rank-adapter
  given: |
    d, k, r : size
    W_0 : matrix(d, k)
    B : matrix(d, r)
    A : matrix(r, k)
    g : function(matrix(d, k)) -> real
    W := W_0+BA
    L := g(W)
  holds: \nabla_AL = B^\top\nabla_WL
  fails:
  - \nabla_AL = 2B^\top\nabla_WL
