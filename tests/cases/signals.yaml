# Signal processing. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: dirichlet-kernel
  given: |
    N : size
    k : index(-N, N)
    \omega : real
  holds: \sum_{k=-N}^{N}\cos(k\omega) = \frac{\sin\left((N+\frac12)\omega\right)}{\sin(\omega/2)}
  fails:
  - \sum_{k=-N}^{N}\cos(k\omega) = \frac{\sin\left((N+1)\omega\right)}{\sin(\omega/2)}
- id: dct-orthogonality
  given: |
    N : size
    n : index(0, N-1)
    k, l : index(1, N-1)
  holds: \sum_{n=0}^{N-1}\cos\left[\frac\pi N\left(n+\frac12\right)k\right]\cos\left[\frac\pi N\left(n+\frac12\right)l\right] = \frac N2\delta_{kl}
  fails:
  - \sum_{n=0}^{N-1}\cos\left[\frac\pi N\left(n+\frac12\right)k\right]\cos\left[\frac\pi N\left(n+\frac12\right)l\right] = N\delta_{kl}
- id: real-parseval
  given: |
    N : size
    n, k : index(0, N-1)
    x_n : real
    a_k := \sum_n x_n\cos(2\pi kn/N)
    b_k := \sum_n x_n\sin(2\pi kn/N)
  holds: \sum_n x_n^2 = \frac1N\sum_k(a_k^2+b_k^2)
  fails:
  - \sum_n x_n^2 = \frac2N\sum_k(a_k^2+b_k^2)
- id: square-wave-coefficient
  given: |
    n : size
    t : real
  holds: \frac2\pi\int_0^\pi\sin(nt)\,dt = \frac{2(1-(-1)^n)}{n\pi}
  fails:
  - \frac2\pi\int_0^\pi\sin(nt)\,dt = \frac{4}{n\pi}
- id: sawtooth-series
  given: |
    n : size
    x : interval(0, 2\pi)
  holds: \sum_{n=1}^\infty\frac{\sin nx}{n} = \frac{\pi-x}{2}
  fails:
  - \sum_{n=1}^\infty\frac{\sin nx}{n} = \frac{x}{2}
- id: poisson-kernel
  given: |
    n : integer
    a : interval(-1, 1)
    \omega : real
  holds: \sum_{n=-\infty}^\infty a^{|n|}\cos(\omega n) = \frac{1-a^2}{1-2a\cos\omega+a^2}
  fails:
  - \sum_{n=-\infty}^\infty a^{|n|}\cos(\omega n) = \frac{1}{1-2a\cos\omega+a^2}
- id: z-transform-ramp
  given: |
    n : natural
    a, z : real
    assume |z| > |a|
  holds: \sum_{n=0}^\infty na^nz^{-n} = \frac{az^{-1}}{(1-az^{-1})^2}
  fails:
  - \sum_{n=0}^\infty na^nz^{-n} = \frac{1}{(1-az^{-1})^2}
- id: gaussian-fourier
  given: |
    t, \omega : real
    a : positive
  holds: \int_{-\infty}^\infty e^{-at^2}\cos(\omega t)\,dt = \sqrt{\frac\pi a}\,e^{-\omega^2/4a}
  fails:
  - \int_{-\infty}^\infty e^{-at^2}\cos(\omega t)\,dt = \sqrt{\frac\pi a}\,e^{-\omega^2/2a}
- id: lorentzian-fourier
  given: |
    t, \omega : real
    a : positive
  holds: \frac{1}{2\pi}\int_{-\infty}^\infty\frac{2a}{a^2+\omega^2}\cos(\omega t)\,d\omega = e^{-a|t|}
  fails:
  - \frac{1}{2\pi}\int_{-\infty}^\infty\frac{2a}{a^2+\omega^2}\cos(\omega t)\,d\omega = e^{-a t}
- id: sinc-energy
  given: |
    t : real
  holds: \int_{-\infty}^\infty\left(\frac{\sin\pi t}{\pi t}\right)^2dt = 1
  fails:
  - \int_{-\infty}^\infty\left(\frac{\sin\pi t}{\pi t}\right)^2dt = \pi
- id: rectangle-convolution
  given: |
    t, \tau : real
    r(t) := \begin{cases}1 & |t|\le 1/2\\0&\text{otherwise}\end{cases}
  holds: \int_{-\infty}^\infty r(\tau)\,r(t-\tau)\,d\tau = \max(1-|t|,0)
  fails:
  - \int_{-\infty}^\infty r(\tau)\,r(t-\tau)\,d\tau = 1-|t|
- id: exponential-convolution
  given: |
    t, \tau, a, b : positive
  holds: \int_0^t e^{-a\tau}e^{-b(t-\tau)}d\tau = \frac{e^{-at}-e^{-bt}}{b-a}
  fails:
  - \int_0^t e^{-a\tau}e^{-b(t-\tau)}d\tau = \frac{e^{-at}-e^{-bt}}{a-b}
- id: square-bracket-signal
  given: |
    N : size
    n : index(0, N-1)
    a : real
    h[n] := a^n
  holds: \sum_{n=0}^{N-1}h[n]^2 = \frac{1-a^{2N}}{1-a^2}
  fails:
  - \sum_{n=0}^{N-1}h[n]^2 = \frac{1-a^{N}}{1-a^2}
- id: wiener-excess-error
  given: |
    M : size
    \mathbf{R} : spd(M)
    \mathbf{p}, \mathbf{w} : vector(M)
    \sigma_d : positive
    \mathbf{w}_o := \mathbf{R}^{-1}\mathbf{p}
    J(\mathbf{w}) := \sigma_d^2-2\mathbf{w}^T\mathbf{p}+\mathbf{w}^T\mathbf{R}\mathbf{w}
  holds: J(\mathbf{w}) = J(\mathbf{w}_o)+(\mathbf{w}-\mathbf{w}_o)^T\mathbf{R}(\mathbf{w}-\mathbf{w}_o)
  fails:
  - J(\mathbf{w}) = J(\mathbf{w}_o)+(\mathbf{w}-\mathbf{w}_o)^T\mathbf{R}^{-1}(\mathbf{w}-\mathbf{w}_o)
- id: quantisation-noise
  given: |
    q : real
    \Delta : positive
  holds: \frac1\Delta\int_{-\Delta/2}^{\Delta/2}q^2\,dq = \frac{\Delta^2}{12}
  fails:
  - \frac1\Delta\int_{-\Delta/2}^{\Delta/2}q^2\,dq = \frac{\Delta^2}{3}
- id: decibels
  given: |
    % nothing
  holds: 20\log_{10}2 \approx 6.02
  fails:
  - 20\log_{10}2 \approx 3.01
  - 20\log_{10}2 \approx 6.04
- id: rectified-mean
  given: |
    t : real
    T, A : positive
  holds: \frac1T\int_0^T\left|A\sin\frac{2\pi t}{T}\right|dt = \frac{2A}{\pi}
  fails:
  - \frac1T\int_0^T\left|A\sin\frac{2\pi t}{T}\right|dt = \frac{A}{\sqrt2}
- id: amplitude-phase
  given: |
    a : positive
    b, \theta : real
  holds: a\cos\theta+b\sin\theta = \sqrt{a^2+b^2}\cos\left(\theta-\tan^{-1}\frac ba\right)
  fails:
  - a\cos\theta+b\sin\theta = \sqrt{a^2+b^2}\cos\left(\theta+\tan^{-1}\frac ba\right)
- id: amplitude-phase-quadrant
  given: |
    a, b, \theta : real
  fails:
  - a\cos\theta+b\sin\theta = \sqrt{a^2+b^2}\cos\left(\theta-\arctan\frac ba\right)
- id: ar1-spectrum-power
  given: |
    a : interval(-1, 1)
    \omega : real
  holds: \frac{1}{2\pi}\int_{-\pi}^\pi\frac{d\omega}{1-2a\cos\omega+a^2} = \frac{1}{1-a^2}
  fails:
  - \frac{1}{2\pi}\int_{-\pi}^\pi\frac{d\omega}{1-2a\cos\omega+a^2} = \frac{1}{(1-a)^2}
- id: circular-shift
  given: |
    N : size
    n, m : index(0, N-1)
    x_n : real
  holds: \sum_{n=0}^{N-1}x_{(n-m)\bmod N} = \sum_{n=0}^{N-1}x_n
  fails:
  - \sum_{n=0}^{N-1}x_{(n-m)\bmod N} = N x_m
- id: chebyshev-recurrence
  given: |
    n : size
    x : interval(-1, 1)
    T(n, x) := \cos(n\arccos x)
  holds: T(n+1,x) = 2xT(n,x)-T(n-1,x)
  fails:
  - T(n+1,x) = 2xT(n,x)+T(n-1,x)
