# Probability and statistics. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: sample-variance-unbiased
  given: |
    n : size
    assume n > 1
    i : index(n)
    \mu : real
    \sigma : positive
    X_i : normal(\mu, \sigma^2)
    \bar X := \frac1n \sum_{i=1}^n X_i
  holds: \mathbb{E}\Big[ \frac{1}{n-1} \sum_{i=1}^n (X_i - \bar X)^2 \Big] = \sigma^2
  fails:
  - \mathbb{E}\Big[ \frac{1}{n} \sum_{i=1}^n (X_i - \bar X)^2 \Big] = \sigma^2
- id: variance-of-sample-variance
  given: |
    n : size
    assume n \geq 2
    i : index(n)
    \mu : real
    \sigma : positive
    X_i : normal(\mu, \sigma^2)
    \bar{X} := \frac{1}{n} \sum_i X_i
    S := \frac{1}{n-1} \sum_i (X_i - \bar{X})^2
  holds: \mathrm{Var}(S) = \frac{2\sigma^4}{n-1}
  fails:
  - \mathrm{Var}(S) = \frac{2\sigma^4}{n}
- id: poisson-second-moment
  given: |
    k : natural
    \lambda : positive
  holds: \sum_{k=0}^\infty k^2 \frac{\lambda^k e^{-\lambda}}{k!} = \lambda^2 + \lambda
  fails:
  - \sum_{k=0}^\infty k^2 \frac{\lambda^k e^{-\lambda}}{k!} = \lambda^2
  - \sum_{k=2}^\infty k^2 \frac{\lambda^k e^{-\lambda}}{k!} = \lambda^2 + \lambda
- id: geometric-mean
  given: |
    k : natural
    p : interval(0, 1)
  holds: \sum_{k=1}^{\infty} k\,p\,(1-p)^{k-1} = \frac1p
  fails:
  - \sum_{k=1}^{\infty} k\,p\,(1-p)^k = \frac1p
- id: beta-variance
  given: |
    x : interval(0, 1)
    \alpha, \beta : positive
    f(x) := \frac{\Gamma(\alpha+\beta)}{\Gamma(\alpha)\Gamma(\beta)} x^{\alpha-1}(1-x)^{\beta-1}
  holds: \int_0^1 x^2 f(x)\,dx - \left(\frac{\alpha}{\alpha+\beta}\right)^2 = \frac{\alpha\beta}{(\alpha+\beta)^2(\alpha+\beta+1)}
  fails:
  - \int_0^1 x^2 f(x)\,dx - \left(\frac{\alpha}{\alpha+\beta}\right)^2 = \frac{\alpha\beta}{(\alpha+\beta)^2(\alpha+\beta-1)}
- id: gamma-log-mean
  given: |
    x, a, b : positive
    p(x) := \frac{b^a}{\Gamma(a)} x^{a-1} e^{-bx}
  holds: \int_0^\infty p(x) \log x \,\mathrm{d}x = \psi(a) - \log b
  fails:
  - \int_0^\infty p(x) \log x \,\mathrm{d}x = \psi(a) + \log b
- id: student-as-scale-mixture
  given: |
    x : real
    \tau, \nu : positive
  holds: \int_0^\infty \mathcal{N}(x \mid 0, \tau^{-1}) \frac{(\nu/2)^{\nu/2}}{\Gamma(\nu/2)} \tau^{\nu/2-1} e^{-\nu\tau/2} \, d\tau = \frac{\Gamma(\frac{\nu+1}{2})}{\sqrt{\nu\pi}\,\Gamma(\frac{\nu}{2})} \left(1+\frac{x^2}{\nu}\right)^{-\frac{\nu+1}{2}}
  fails:
  - \int_0^\infty \mathcal{N}(x \mid 0, \tau^{-1}) \frac{(\nu/2)^{\nu/2}}{\Gamma(\nu/2)} \tau^{\nu/2-1} e^{-\nu\tau/2} \, d\tau = \frac{\Gamma(\frac{\nu+1}{2})}{\sqrt{\nu\pi}\,\Gamma(\frac{\nu}{2})} \left(1+\frac{x^2}{\nu}\right)^{-\frac{\nu}{2}}
- id: lognormal-variance
  given: |
    \mu : real
    \sigma : positive
    Z : normal(\mu, \sigma^2)
    Y := e^Z
  holds: \operatorname{Var}[Y] = \left(e^{\sigma^2}-1\right) e^{2\mu+\sigma^2}
  fails:
  - \operatorname{Var}[Y] = \left(e^{\sigma^2}-1\right) e^{2\mu+2\sigma^2}
- id: hat-matrix-trace
  given: |
    n, p : size
    X : matrix(n, p)
    H := X(X'X)^{-1}X'
  holds: \operatorname{tr}(I_n - H) = n - p
  fails:
  - \operatorname{tr}(I_n - H) = n - p - 1
- id: ols-covariance
  given: |
    n, p : size
    X : matrix(n, p)
    \beta : vector(p)
    \sigma : positive
    \varepsilon : normal(0, \sigma^2 I_n)
    y := X\beta + \varepsilon
    \hat\beta := (X^\top X)^{-1} X^\top y
  holds: \operatorname{Cov}(\hat\beta) = \sigma^2 (X^\top X)^{-1}
  fails:
  - \operatorname{Cov}(\hat\beta) = \sigma (X^\top X)^{-1}
  - \operatorname{Cov}(\hat\beta) = \sigma^2 (X^\top X)
- id: quadratic-form-variance
  given: |
    d : size
    \boldsymbol\mu : vector(d)
    \boldsymbol\Sigma : spd(d)
    \mathbf A : symmetric(d)
    \mathbf x : normal(\boldsymbol\mu, \boldsymbol\Sigma)
  holds: \operatorname{var}[\mathbf x^T \mathbf A \mathbf x] = 2\operatorname{tr}(\mathbf A \boldsymbol\Sigma \mathbf A \boldsymbol\Sigma) + 4 \boldsymbol\mu^T \mathbf A \boldsymbol\Sigma \mathbf A \boldsymbol\mu
  fails:
  - \operatorname{var}[\mathbf x^T \mathbf A \mathbf x] = 2\operatorname{tr}(\mathbf A^2 \boldsymbol\Sigma^2) + 4 \boldsymbol\mu^T \mathbf A \boldsymbol\Sigma \mathbf A \boldsymbol\mu
- id: stein-lemma
  given: |
    \mu : real
    \sigma : positive
    g : function(real) -> real
    X : normal(\mu, \sigma^2)
  holds: \mathbb{E}[g(X)(X-\mu)] = \sigma^2\,\mathbb{E}[g'(X)]
  fails:
  - \mathbb{E}[g(X)(X-\mu)] = \sigma^2\,g'(\mu)
- id: fisher-information-bernoulli
  given: |
    x : binary
    \theta : interval(0, 1)
    \ell(x) := x\log\theta + (1-x)\log(1-\theta)
  holds: -\sum_{x=0}^1 \theta^x (1-\theta)^{1-x} \frac{\partial^2 \ell(x)}{\partial\theta^2} = \frac{1}{\theta(1-\theta)}
  fails:
  - -\sum_{x=0}^1 \theta^x (1-\theta)^{1-x} \frac{\partial^2 \ell(x)}{\partial\theta^2} = \theta(1-\theta)
- id: exponential-mle
  given: |
    n : size
    i : index(n)
    x_i, \lambda : positive
    \ell := \log \prod_{i=1}^n \lambda e^{-\lambda x_i}
    assume \frac{d\ell}{d\lambda} = 0
  holds: \lambda = \frac{n}{\sum_{i=1}^n x_i}
  fails:
  - \lambda = \frac{1}{n}\sum_{i=1}^n x_i
- id: normal-mle-both-parameters
  given: |
    n : size
    assume n > 1
    i : index(n)
    x_i, \mu : real
    \sigma : positive
    \ell := -\frac n2 \log(2\pi\sigma^2) - \frac{1}{2\sigma^2}\sum_i (x_i-\mu)^2
    \bar x := \frac1n\sum_i x_i
    assume \partial \ell / \partial \mu = 0
    assume \partial \ell / \partial \sigma = 0
  holds: \sigma^2 = \frac1n \sum_i (x_i - \bar x)^2
  fails:
  - \sigma^2 = \frac1{n-1} \sum_i (x_i - \bar x)^2
- id: gamma-poisson-posterior
  given: |
    n : size
    i : index(n)
    y_i : natural
    \lambda, a, b : positive
    vary \lambda
  holds: \lambda^{a-1}e^{-b\lambda} \prod_{i=1}^n \frac{\lambda^{y_i}e^{-\lambda}}{y_i!} \propto \lambda^{a+\sum_i y_i-1} e^{-(b+n)\lambda}
  fails:
  - \lambda^{a-1}e^{-b\lambda} \prod_{i=1}^n \frac{\lambda^{y_i}e^{-\lambda}}{y_i!} \propto \lambda^{a+\sum_i y_i-1} e^{-(b+1)\lambda}
  - \lambda^{a-1}e^{-b\lambda} \prod_{i=1}^n \frac{\lambda^{y_i}e^{-\lambda}}{y_i!} \propto \lambda^{a+\sum_i y_i} e^{-(b+n)\lambda}
- id: normal-cdf-erf
  given: |
    x, t, \mu : real
    \sigma : positive
  holds: \int_{-\infty}^x \frac{1}{\sqrt{2\pi}\sigma} e^{-\frac{(t-\mu)^2}{2\sigma^2}} dt = \frac12\left[1+\operatorname{erf}\left(\frac{x-\mu}{\sigma\sqrt2}\right)\right]
  fails:
  - \int_{-\infty}^x \frac{1}{\sqrt{2\pi}\sigma} e^{-\frac{(t-\mu)^2}{2\sigma^2}} dt = \frac12\left[1+\operatorname{erf}\left(\frac{x-\mu}{\sigma}\right)\right]
- id: truncated-normal-mean
  given: |
    a, x, t : real
    \phi(x) := \frac{1}{\sqrt{2\pi}} e^{-x^2/2}
    \Phi(x) := \int_{-\infty}^x \phi(t)\,dt
  holds: \frac{\int_a^\infty x\,\phi(x)\,dx}{\int_a^\infty \phi(x)\,dx} = \frac{\phi(a)}{1-\Phi(a)}
  fails:
  - \frac{\int_a^\infty x\,\phi(x)\,dx}{\int_a^\infty \phi(x)\,dx} = \frac{\phi(a)}{\Phi(a)}
- id: probit-convolution
  given: |
    a, \mu, t : real
    \sigma : positive
    \Phi(a) := \int_{-\infty}^a \mathcal{N}(t|0,1)\,dt
  holds: \int \Phi(a)\,\mathcal{N}(a|\mu,\sigma^2)\,da = \Phi\left(\frac{\mu}{\sqrt{1+\sigma^2}}\right)
  fails:
  - \int \Phi(a)\,\mathcal{N}(a|\mu,\sigma^2)\,da = \Phi\left(\frac{\mu}{1+\sigma^2}\right)
- id: laplace-variance
  given: |
    x, \mu : real
    b : positive
  holds: \int_{-\infty}^{+\infty} (x-\mu)^2 \frac{1}{2b}\exp\left(-\frac{|x-\mu|}{b}\right) dx = 2b^2
  fails:
  - \int_{-\infty}^{+\infty} (x-\mu)^2 \frac{1}{2b}\exp\left(-\frac{|x-\mu|}{b}\right) dx = b^2
- id: uniform-maximum
  given: |
    n : size
    x, \theta : positive
  holds: \int_0^\theta x \cdot \frac{n x^{n-1}}{\theta^n}\,dx = \frac{n}{n+1}\theta
  fails:
  - \int_0^\theta x \cdot \frac{n x^{n-1}}{\theta^n}\,dx = \frac{n-1}{n}\theta
- id: mills-ratio
  given: |
    x, t : positive
  holds: \int_x^\infty e^{-t^2/2}\,dt \le \frac1x e^{-x^2/2}
  fails:
  - \int_x^\infty e^{-t^2/2}\,dt \le \frac{x}{1+x^2} e^{-x^2/2}
  - \int_x^\infty e^{-t^2/2}\,dt \le  e^{-x^2/2}
- id: hoeffding-lemma
  given: |
    p : interval(0, 1)
    s : real
  holds: \log\left(1-p+pe^{s}\right) - ps \leq \frac{s^2}{8}
  fails:
  - \log\left(1-p+pe^{s}\right) - ps \leq \frac{s^2}{9}
  - \log\left(1-p+pe^{s}\right) - ps \leq \frac{p(1-p)s^2}{2}
- id: anova-decomposition
  given: |
    k, n : size
    i : index(k)
    j : index(n)
    y_{ij} : real
    \bar{y}_i := \frac1n \sum_j y_{ij}
    m := \frac{1}{kn}\sum_{i,j} y_{ij}
  holds: \sum_{i=1}^k\sum_{j=1}^n (y_{ij}-m)^2 = \sum_{i=1}^k\sum_{j=1}^n (y_{ij}-\bar{y}_i)^2 + n\sum_{i=1}^k(\bar{y}_i-m)^2
  fails:
  - \sum_{i=1}^k\sum_{j=1}^n (y_{ij}-m)^2 = \sum_{i=1}^k\sum_{j=1}^n (y_{ij}-\bar{y}_i)^2 + k\sum_{i=1}^k(\bar{y}_i-m)^2
- id: unequal-groups
  given: |
    k : size
    i : index(k)
    n_i : size
    j : index(n_i)
    y_{ij} : real
    \bar{y}_i := \frac{1}{n_i} \sum_{j=1}^{n_i} y_{ij}
  holds: \sum_{i=1}^k \sum_{j=1}^{n_i} y_{ij} = \sum_{i=1}^k n_i \bar{y}_i
  fails:
  - \sum_{i=1}^k \sum_{j=1}^{n_i} y_{ij} = \sum_{i=1}^k \bar{y}_i
- id: total-variance
  given: |
    m : real
    \tau, \sigma : positive
    \theta : normal(m, \tau^2)
    y : normal(\theta, \sigma^2)
  holds: \operatorname{var}(y) = \mathbb{E}[\operatorname{var}(y \mid \theta)] + \operatorname{var}(\mathbb{E}[y \mid \theta])
  fails:
  - \operatorname{var}(y) = \operatorname{var}(\mathbb{E}[y \mid \theta])
- id: bivariate-normal-product
  given: |
    \rho : interval(-1, 1)
    U, V : normal(0, 1)
    X := U
    Y := \rho U + \sqrt{1-\rho^2}\,V
  holds: \mathbb{E}\left[X^2Y^2\right] = 1+2\rho^2
  fails:
  - \mathbb{E}\left[X^2Y^2\right] = 1+\rho^2
- id: expected-maximum-of-two
  given: |
    X, Y : normal(0, 1)
  holds: \mathbb{E}[\max(X,Y)] = \frac{1}{\sqrt\pi}
  fails:
  - \mathbb{E}[\max(X,Y)] = \frac{1}{\sqrt{2\pi}}
- id: hypergeometric-mean
  given: |
    N, K, n : size
    assume K \le N
    assume n \le N
    k : index(0, n)
  holds: \sum_{k=0}^n k \frac{\binom{K}{k}\binom{N-K}{n-k}}{\binom{N}{n}} = n\frac{K}{N}
  fails:
  - \sum_{k=0}^n k \frac{\binom{K}{k}\binom{N-K}{n-k}}{\binom{N}{n}} = n\frac{K}{N+1}
- id: dirichlet-posterior
  given: |
    K : size
    k : index(K)
    \theta_k : simplex(k)
    \alpha_k : positive
    n_k : natural
    vary \theta_k
  holds: \prod_{k=1}^K \theta_k^{n_k} \prod_{k=1}^K \theta_k^{\alpha_k-1} \propto \prod_{k=1}^K \theta_k^{\alpha_k+n_k-1}
  fails:
  - \prod_{k=1}^K \theta_k^{n_k} \prod_{k=1}^K \theta_k^{\alpha_k-1} \propto \prod_{k=1}^K \theta_k^{\alpha_k+n_k}
- id: cauchy-normalisation
  given: |
    x, x_0 : real
    \gamma : positive
  holds: \int_{\mathbb{R}} \frac{1}{\pi\gamma\left[1+\left(\frac{x-x_0}{\gamma}\right)^2\right]}\,dx = 1
  fails:
  - \int_{\mathbb{R}} \frac{1}{\pi\left[1+\left(\frac{x-x_0}{\gamma}\right)^2\right]}\,dx = 1
- id: weibull-mean
  given: |
    t, k, \lambda : positive
  holds: \int_0^\infty \exp\{-(t/\lambda)^k\}\,dt = \lambda\,\Gamma(1+1/k)
  fails:
  - \int_0^\infty \exp\{-(t/\lambda)^k\}\,dt = \lambda\,\Gamma(1/k)
- id: normal-quantile
  given: |
    % nothing
  holds: \operatorname{erf}(1.96/\sqrt{2}) \approx 0.95
  fails:
  - \operatorname{erf}(1.96/\sqrt{2}) \approx 0.975
