# Physics. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: partition-function-oscillator
  given: |
    n : natural
    \beta, \hbar, \omega : positive
  holds: \sum_{n=0}^\infty e^{-\beta\hbar\omega(n+1/2)} = \frac{1}{2\sinh(\beta\hbar\omega/2)}
  fails:
  - \sum_{n=0}^\infty e^{-\beta\hbar\omega(n+1/2)} = \frac{1}{2\cosh(\beta\hbar\omega/2)}
- id: energy-fluctuation
  given: |
    M : size
    i : index(M)
    E_i : real
    \beta : positive
    Z := \sum_i e^{-\beta E_i}
    p_i := e^{-\beta E_i}/Z
  holds: \frac{\partial^2 \ln Z}{\partial \beta^2} = \sum_i p_i E_i^2 - \Big(\sum_i p_i E_i\Big)^2
  fails:
  - \frac{\partial^2 \ln Z}{\partial \beta^2} = \sum_i p_i E_i^2 + \Big(\sum_i p_i E_i\Big)^2
- id: stefan-boltzmann
  given: |
    x : positive
  holds: \int_0^\infty \frac{x^3}{e^x-1}\,dx = \frac{\pi^4}{15}
  fails:
  - \int_0^\infty \frac{x^3}{e^x+1}\,dx = \frac{\pi^4}{15}
- id: rayleigh-jeans
  given: |
    h, \nu, c, k_B, T : positive
    small \nu
  holds: \frac{2h\nu^3}{c^2}\frac{1}{e^{h\nu/k_B T}-1} \approx \frac{2\nu^2 k_B T}{c^2}
  fails:
  - \frac{2h\nu^3}{c^2}\frac{1}{e^{h\nu/k_B T}-1} \approx \frac{\nu^2 k_B T}{c^2}
- id: lorentz-interval
  given: |
    x, t : real
    c : positive
    v : interval(-c, c)
    \gamma := \frac{1}{\sqrt{1-v^2/c^2}}
    x' := \gamma(x-vt)
    t' := \gamma\left(t-\frac{vx}{c^2}\right)
  holds: c^2 t'^2 - x'^2 = c^2t^2 - x^2
  fails:
  - c^2 t'^2 - x'^2 = c^2t^2 + x^2
- id: damped-oscillator
  given: |
    t, A, \phi : real
    \gamma, \omega_0 : positive
    assume \gamma < \omega_0
    \omega := \sqrt{\omega_0^2-\gamma^2}
    x(t) := A e^{-\gamma t}\cos(\omega t+\phi)
  holds: \frac{d^2x}{dt^2} + 2\gamma\frac{dx}{dt} + \omega_0^2 x = 0
  fails:
  - \frac{d^2x}{dt^2} + 2\gamma\frac{dx}{dt} + \omega^2 x = 0
- id: newton-dots
  given: |
    t, A : real
    \omega : positive
    x(t) := A\sin\omega t
  holds: \ddot{x} = -\omega^2 x
  fails:
  - \ddot{x} = \omega^2 x
- id: wave-equation
  given: |
    x, t : real
    c : positive
    f, g : function(real) -> real
    u(x,t) := f(x-ct)+g(x+ct)
  holds: \partial_t^2 u = c^2\,\partial_x^2 u
  fails:
  - \partial_t^2 u = c\,\partial_x^2 u
- id: heat-kernel
  given: |
    x : real
    t, D : positive
    u := \frac{1}{\sqrt{4\pi D t}}\exp\left(-\frac{x^2}{4Dt}\right)
  holds: \frac{\partial u}{\partial t} = D\frac{\partial^2 u}{\partial x^2}
  fails:
  - \frac{\partial u}{\partial t} = \frac{D}{2}\frac{\partial^2 u}{\partial x^2}
- id: coulomb-harmonic
  given: |
    \mathbf{r} : vector(3)
    V(\mathbf{r}) := \frac{1}{|\mathbf{r}|}
  holds: \nabla V = -\frac{\mathbf{r}}{|\mathbf{r}|^3}
  fails:
  - \nabla V = -\frac{\mathbf{r}}{|\mathbf{r}|^2}
  spared:
  - \nabla^2 V = 0
- id: particle-in-a-box
  given: |
    n, m : size
    L : positive
    x : real
  holds: \frac2L\int_0^L \sin\frac{n\pi x}{L}\sin\frac{m\pi x}{L}\,dx = \delta_{nm}
  fails:
  - \frac1L\int_0^L \sin\frac{n\pi x}{L}\sin\frac{m\pi x}{L}\,dx = \delta_{nm}
  - \frac2L\int_0^L \sin\frac{n\pi x}{L}\sin\frac{m\pi x}{L}\,dx = 0
- id: box-second-moment
  given: |
    n : size
    L : positive
    x : real
  holds: \frac{2}{L}\int_0^L x^2\sin^2\left(\frac{n\pi x}{L}\right)dx = L^2\left(\frac13-\frac{1}{2n^2\pi^2}\right)
  fails:
  - \frac{2}{L}\int_0^L x^2\sin^2\left(\frac{n\pi x}{L}\right)dx = L^2\left(\frac13-\frac{1}{2n\pi^2}\right)
- id: hydrogen-radius
  given: |
    r, a_0 : positive
    \theta, \varphi : real
  holds: \int_0^{2\pi}\int_0^\pi\int_0^\infty r\,\frac{e^{-2r/a_0}}{\pi a_0^3}\,r^2\sin\theta\,dr\,d\theta\,d\varphi = \frac32 a_0
  fails:
  - \int_0^{2\pi}\int_0^\pi\int_0^\infty r\,\frac{e^{-2r/a_0}}{\pi a_0^3}\,r^2\sin\theta\,dr\,d\theta\,d\varphi = \frac12 a_0
- id: elastic-collision
  given: |
    m_1, m_2 : positive
    u_1, u_2, v_1, v_2 : real
    assume m_1u_1+m_2u_2 = m_1v_1+m_2v_2
    assume m_1u_1^2+m_2u_2^2 = m_1v_1^2+m_2v_2^2
    assume v_1 \neq u_1
  holds: v_1 = \frac{m_1-m_2}{m_1+m_2}u_1+\frac{2m_2}{m_1+m_2}u_2
  fails:
  - v_1 = \frac{m_1-m_2}{m_1+m_2}u_1+\frac{2m_1}{m_1+m_2}u_2
- id: van-der-waals-critical-point
  given: |
    a, b, R, T, V : positive
    assume V > b
    P := \frac{RT}{V-b}-\frac{a}{V^2}
    assume \frac{\partial P}{\partial V} = 0
    assume \frac{\partial^2 P}{\partial V^2} = 0
  holds: V = 3b
  fails:
  - V = 2b
- id: thermodynamic-subscript
  given: |
    n, R, T, V : positive
    P := nRT/V
  holds: \left(\frac{\partial P}{\partial T}\right)_V = \frac{nR}{V}
  fails:
  - \left(\frac{\partial P}{\partial T}\right)_V = \frac{nR}{V^2}
- id: dipole-far-field
  given: |
    r, d : positive
    \theta : real
    large r
  holds: \frac{1}{\sqrt{r^2-2rd\cos\theta+d^2}} = \frac1r+\frac{d\cos\theta}{r^2}+\mathcal{O}(r^{-3})
  fails:
  - \frac{1}{\sqrt{r^2-2rd\cos\theta+d^2}} = \frac1r+\frac{d\cos\theta}{r^2}+\mathcal{O}(r^{-4})
  - \frac{1}{\sqrt{r^2-2rd\cos\theta+d^2}} = \frac1r-\frac{d\cos\theta}{r^2}+\mathcal{O}(r^{-3})
- id: pendulum-period
  given: |
    \theta : real
    k : interval(0, 1)
    small k
  holds: \int_0^{\pi/2}\frac{d\theta}{\sqrt{1-k^2\sin^2\theta}} \approx \frac\pi2\left(1+\frac{k^2}{4}\right)
  fails:
  - \int_0^{\pi/2}\frac{d\theta}{\sqrt{1-k^2\sin^2\theta}} \approx \frac\pi2\left(1+\frac{k^2}{2}\right)
- id: cross-product-triple
  given: |
    \vec a, \vec b, \vec c : vector(3)
  holds: \vec a\times(\vec b\times\vec c) = \vec b\,(\vec a\cdot\vec c)-\vec c\,(\vec a\cdot\vec b)
  fails:
  - \vec a\times(\vec b\times\vec c) = \vec b\,(\vec a\cdot\vec c)+\vec c\,(\vec a\cdot\vec b)
- id: centre-of-mass-energy
  given: |
    N : size
    i : index(N)
    m_i : positive
    \mathbf v_i : vector(3)
    M := \sum_i m_i
    \mathbf V := \frac1M\sum_i m_i\mathbf v_i
  holds: \tfrac12\sum_i m_i\|\mathbf v_i\|^2 = \tfrac12 M\|\mathbf V\|^2+\tfrac12\sum_i m_i\|\mathbf v_i-\mathbf V\|^2
  fails:
  - \tfrac12\sum_i m_i\|\mathbf v_i\|^2 = \tfrac12 M\|\mathbf V\|^2+\tfrac12\sum_i m_i\|\mathbf v_i+\mathbf V\|^2
- id: ising-transfer-matrix
  given: |
    N : size
    K : real
    T := \begin{pmatrix} e^{K} & e^{-K} \\ e^{-K} & e^{K} \end{pmatrix}
  holds: \operatorname{Tr} T^N = (2\cosh K)^N+(2\sinh K)^N
  fails:
  - \operatorname{Tr} T^N = (2\cosh K)^N
- id: langevin-function
  given: |
    x : real
    small x
  holds: \coth x-\frac1x \simeq \frac x3-\frac{x^3}{45}
  fails:
  - \coth x-\frac1x \simeq \frac x3-\frac{x^3}{15}
- id: fermi-derivative
  given: |
    \varepsilon, \mu : real
    \beta : positive
    f(\varepsilon) := \frac{1}{e^{\beta(\varepsilon-\mu)}+1}
  holds: -\int_{-\infty}^\infty (\varepsilon-\mu)^2\frac{\partial f}{\partial\varepsilon}\,d\varepsilon = \frac{\pi^2}{3\beta^2}
  fails:
  - -\int_{-\infty}^\infty (\varepsilon-\mu)^2\frac{\partial f}{\partial\varepsilon}\,d\varepsilon = \frac{\pi^2}{6\beta^2}
- id: escape-velocity-number
  given: |
    % nothing
  holds: \sqrt{\frac{2\times 6.674\times10^{-11}\times 5.972\times10^{24}}{6.371\times10^6}} \approx 1.12\times10^4
  fails:
  - \sqrt{\frac{2\times 6.674\times10^{-11}\times 5.972\times10^{24}}{6.371\times10^6}} \approx 1.15\times10^4
- id: stirling-entropy
  given: |
    N : size
    large N
  holds: \ln N! = N\ln N-N+O(\ln N)
  fails:
  - \ln N! = N\ln N-N+O(1)
- id: delta-as-a-limit
  limit: the peak gets too narrow for quadrature
  given: |
    x : real
    \epsilon : positive
  holds: \lim_{\epsilon\to0^+}\int_{-1}^{1}\frac{1}{\pi}\frac{\epsilon}{x^2+\epsilon^2}\,dx = 1
  fails:
  - \lim_{\epsilon\to0^+}\int_{-1}^{1}\frac{1}{\pi}\frac{\epsilon}{x^2+\epsilon^2}\,dx = 0
