# Control and estimation. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: kalman-gain-forms
  given: |
    n, m : size
    P : spd(n)
    R : spd(m)
    H : matrix(m, n)
  holds: PH^\top(HPH^\top+R)^{-1} = (P^{-1}+H^\top R^{-1}H)^{-1}H^\top R^{-1}
  fails:
  - PH^\top(HPH^\top+R)^{-1} = (P^{-1}+H^\top R^{-1}H)^{-1}H^\top R
- id: joseph-form
  given: |
    n, m : size
    P^- : spd(n)
    R : spd(m)
    H : matrix(m, n)
    K := P^- H^T (H P^- H^T + R)^{-1}
  holds: (I-KH)P^-(I-KH)^T+KRK^T = (I-KH)P^-
  fails:
  - (I-KH)P^-(I-KH)^T-KRK^T = (I-KH)P^-
- id: kalman-optimal-gain
  given: |
    n, m : size
    P_{k|k-1} : spd(n)
    R_k : spd(m)
    H_k : matrix(m, n)
    K_k : matrix(n, m)
    P_{k|k} := (I-K_kH_k)P_{k|k-1}(I-K_kH_k)^T+K_kR_kK_k^T
    assume \frac{\partial \operatorname{tr}(P_{k|k})}{\partial K_k} = 0
  holds: K_k = P_{k|k-1}H_k^T(H_kP_{k|k-1}H_k^T+R_k)^{-1}
  fails:
  - K_k = P_{k|k-1}H_k^T(H_kP_{k|k-1}H_k^T-R_k)^{-1}
- id: lyapunov-decrease
  given: |
    n : size
    A : matrix(n, n)
    P, Q : spd(n)
    x : vector(n)
    assume A^TP+PA = -Q
  holds: 2x^TPAx < 0
  fails:
  - 2x^TPAx \le -x^Tx
- id: discrete-lyapunov
  given: |
    n : size
    A : matrix(n, n)
    P, Q : spd(n)
    x : vector(n)
    assume A^\top PA-P+Q = 0
  holds: (Ax)^\top P(Ax)-x^\top Px = -x^\top Qx
  fails:
  - (Ax)^\top P(Ax)-x^\top Px =x^\top Qx
- id: riccati-closed-loop
  given: |
    n, m : size
    A : matrix(n, n)
    B : matrix(n, m)
    P, Q : spd(n)
    R : spd(m)
    K := R^{-1}B^TP
    assume A^TP+PA-PBR^{-1}B^TP+Q = 0
  holds: (A-BK)^TP+P(A-BK) = -Q-K^TRK
  fails:
  - (A-BK)^TP+P(A-BK) = -Q+K^TRK
- id: similarity-transfer-function
  given: |
    n, m, p : size
    A, T : matrix(n, n)
    B : matrix(n, m)
    C : matrix(p, n)
    s : real
  holds: CT(sI-T^{-1}AT)^{-1}T^{-1}B = C(sI-A)^{-1}B
  fails:
  - CT(sI-TAT^{-1})^{-1}T^{-1}B = C(sI-A)^{-1}B
- id: separation-principle
  given: |
    n, m, p : size
    A : matrix(n, n)
    B : matrix(n, m)
    C : matrix(p, n)
    K : matrix(m, n)
    L : matrix(n, p)
  holds: \det\begin{bmatrix} A-BK & BK \\ 0 & A-LC \end{bmatrix} = \det(A-BK)\det(A-LC)
  fails:
  - \det\begin{bmatrix} A-BK & BK \\ 0 & A-LC \end{bmatrix} = \det(A-BK)\det(A+LC)
- id: companion-polynomial
  given: |
    s, a_0, a_1, a_2 : real
    A := \begin{bmatrix} 0&1&0\\0&0&1\\-a_0&-a_1&-a_2 \end{bmatrix}
  holds: \det(sI-A) = s^3+a_2s^2+a_1s+a_0
  fails:
  - \det(sI-A) = s^3+a_1s^2+a_2s+a_0
- id: sensitivity-sum
  given: |
    p, m : size
    G : matrix(p, m)
    K : matrix(m, p)
  holds: (I+GK)^{-1}+G(I+KG)^{-1}K = I
  fails:
  - (I+GK)^{-1}+G(I-KG)^{-1}K = I
- id: laplace-damped-sine
  given: |
    t, s, a : positive
    \omega : real
  holds: \int_0^\infty e^{-at}\sin(\omega t)\,e^{-st}\,dt = \frac{\omega}{(s+a)^2+\omega^2}
  fails:
  - \int_0^\infty e^{-at}\sin(\omega t)\,e^{-st}\,dt = \frac{s+a}{(s+a)^2+\omega^2}
- id: final-value
  given: |
    s, K, \tau : positive
  holds: \lim_{s\to0} s\cdot\frac{1}{1+\frac{K}{s(\tau s+1)}}\cdot\frac{1}{s^2} = \frac1K
  fails:
  - \lim_{s\to0} s\cdot\frac{1}{1+\frac{K}{s(\tau s+1)}}\cdot\frac{1}{s^2} = \frac{1}{1+K}
- id: overshoot
  given: |
    \zeta : interval(0, 1)
    \omega_n, t : positive
    \omega_d := \omega_n\sqrt{1-\zeta^2}
    y(t) := 1-e^{-\zeta\omega_nt}\left(\cos\omega_dt+\frac{\zeta}{\sqrt{1-\zeta^2}}\sin\omega_dt\right)
  holds: y(\pi/\omega_d)-1 = e^{-\pi\zeta/\sqrt{1-\zeta^2}}
  fails:
  - y(\pi/\omega_d)-1 = e^{-\pi\zeta/\sqrt{1+\zeta^2}}
- id: variation-of-constants
  given: |
    t, \tau, a, b, x_0 : real
    u : function(real) -> real
    x(t) := e^{at}x_0+\int_0^t e^{a(t-\tau)}b\,u(\tau)\,d\tau
  holds: \frac{dx}{dt} = ax(t)+bu(t)
  fails:
  - \frac{dx}{dt} = ax(t)+bu(0)
- id: matrix-geometric-sum
  given: |
    n, N : size
    k : index(0, N-1)
    A : matrix(n, n)
  holds: (I-A)\sum_{k=0}^{N-1}A^k = I-A^N
  fails:
  - (I-A)\sum_{k=0}^{N-1}A^k = I-A^{N-1}
- id: matrix-exponential-rotation
  limit: the exponential of a matrix is not read
  given: |
    t : real
    A := \begin{pmatrix}0&-1\\1&0\end{pmatrix}
  holds: e^{At} = \begin{pmatrix}\cos t&-\sin t\\ \sin t&\cos t\end{pmatrix}
  fails:
  - e^{At} = \begin{pmatrix}1&e^{-t}\\ e^t&1\end{pmatrix}
- id: bode-integral
  given: |
    \omega, a, b : positive
  holds: \int_0^\infty \ln\frac{\omega^2+a^2}{\omega^2+b^2}\,d\omega = \pi(a-b)
  fails:
  - \int_0^\infty \ln\frac{\omega^2+a^2}{\omega^2+b^2}\,d\omega = 2\pi(a-b)
- id: pade-delay
  given: |
    s, T : positive
    small s
  holds: e^{-sT} = \frac{1-sT/2}{1+sT/2}+O(s^3)
  fails:
  - e^{-sT} = \frac{1-sT/2}{1+sT/2}+O(s^4)
- id: rayleigh-bounds
  given: |
    n : size
    i : index(n)
    P : spd(n)
    x : vector(n)
    \lambda_i : eigenvalues(P)
  holds: x^TPx \le \max_i\lambda_i\,\|x\|^2
  fails:
  - x^TPx \le \min_i\lambda_i\,\|x\|^2
- id: young-matrix-inequality
  given: |
    n : size
    x, y : vector(n)
    \varepsilon : positive
  holds: 2x^Ty \le \varepsilon x^Tx+\varepsilon^{-1}y^Ty
  fails:
  - 2x^Ty \le \varepsilon x^Tx+\varepsilon y^Ty
