# Calculus and analysis. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: basel
  given: |
    n : size
  holds: \sum_{n\ge1}\frac{1}{n^2} = \frac{\pi^2}{6}
  fails:
  - \sum_{n\ge1}\frac{1}{n^2} = \frac{329}{200}
- id: alternating-harmonic
  given: |
    n : size
  holds: \sum_{n=1}^\infty\frac{(-1)^{n+1}}{n} = \ln2
  fails:
  - \sum_{n=1}^\infty\frac{(-1)^{n}}{n} = \ln2
- id: log-series
  given: |
    n : size
    x : interval(-1, 1)
  holds: \ln(1+x) = \sum_{n=1}^\infty\frac{(-1)^{n-1}x^n}{n}
  fails:
  - \ln(1+x) = \sum_{n=1}^\infty\frac{(-1)^{n-1}x^n}{n!}
- id: binomial-series
  given: |
    k : natural
    \alpha : real
    x : interval(-1, 1)
  holds: (1+x)^\alpha = \sum_{k=0}^\infty\binom\alpha kx^k
  fails:
  - (1+x)^\alpha = \sum_{k=1}^\infty\binom\alpha kx^k
- id: wallis
  given: |
    n : size
  holds: \prod_{n=1}^\infty\frac{4n^2}{4n^2-1} = \frac\pi2
  fails:
  - \prod_{n=1}^\infty\frac{4n^2}{4n^2-1} = \frac\pi4
- id: sine-product
  given: |
    n : size
    x : real
  holds: \frac{\sin\pi x}{\pi x} = \prod_{n=1}^\infty\left(1-\frac{x^2}{n^2}\right)
  fails:
  - \frac{\sin\pi x}{\pi x} = \prod_{n=1}^\infty\left(1+\frac{x^2}{n^2}\right)
- id: euler-constant
  given: |
    n : size
    k : index(n)
  holds: \lim_{n\to\infty}\left(\sum_{k=1}^n\frac1k-\ln n\right) = -\psi(1)
  fails:
  - \lim_{n\to\infty}\left(\sum_{k=1}^n\frac1k-\ln n\right) = 0
- id: riemann-sum
  given: |
    n : size
    k : index(n)
  holds: \lim_{n\to\infty}\sum_{k=1}^n\frac{n}{n^2+k^2} = \frac\pi4
  fails:
  - \lim_{n\to\infty}\sum_{k=1}^n\frac{n}{n^2+k^2} = \ln2
- id: root-of-factorial
  given: |
    n : size
  holds: \lim_{n\to\infty}\frac{\sqrt[n]{n!}}{n} = \frac1e
  fails:
  - \lim_{n\to\infty}\frac{\sqrt[n]{n!}}{n} = 0
- id: power-tower-limit
  given: |
    x : positive
  holds: \lim_{x\to0^+}x^x = 1
  fails:
  - \lim_{x\to0^+}x^x = 0
- id: infinite-limit
  given: |
    x : positive
  holds: \lim_{x\to\infty}\frac{e^x}{x^3} = \infty
  fails:
  - \lim_{x\to\infty}\frac{x^3}{e^x} = \infty
- id: reflection
  given: |
    z : interval(0, 1)
    t : positive
  holds: \int_0^\infty\frac{t^{z-1}}{1+t}\,dt = \frac{\pi}{\sin\pi z}
  fails:
  - \int_0^\infty\frac{t^{z-1}}{1+t}\,dt = \frac{\pi}{\tan\pi z}
- id: frullani
  given: |
    a, b, x : positive
  holds: \int_0^\infty\frac{e^{-ax}-e^{-bx}}{x}\,dx = \ln\frac ba
  fails:
  - \int_0^\infty\frac{e^{-ax}-e^{-bx}}{x}\,dx = \ln\frac ab
- id: dirichlet-integral
  given: |
    x : real
    a : positive
  holds: \int_0^\infty\frac{\sin ax}{x}\,dx = \frac\pi2
  fails:
  - \int_0^\infty\frac{\sin ax}{x}\,dx = \frac{\pi a}{2}
- id: fresnel
  limit: the waves get ever faster
  given: |
    x : real
  holds: \int_0^\infty\sin(x^2)\,dx = \sqrt{\frac\pi8}
  fails:
  - \int_0^\infty\sin(x^2)\,dx = \sqrt{\frac\pi2}
- id: log-sine
  given: |
    x : real
  holds: \int_0^{\pi/2}\ln\sin x\,dx = -\frac\pi2\ln2
  fails:
  - \int_0^{\pi/2}\ln\sin x\,dx = \frac\pi2\ln2
- id: arcsine-density
  given: |
    x : real
  holds: \int_{-1}^1\frac{dx}{\sqrt{1-x^2}} = \pi
  fails:
  - \int_{-1}^1\frac{dx}{\sqrt{1-x^2}} = 2\pi
- id: by-parts
  given: |
    a, b, x : real
    u, v : function(real) -> real
  holds: \int_a^bu(x)v'(x)\,dx = \Big[u(x)v(x)\Big]_a^b-\int_a^bu'(x)v(x)\,dx
  fails:
  - \int_a^bu(x)v'(x)\,dx = \Big[u(x)v(x)\Big]_a^b+\int_a^bu'(x)v(x)\,dx
- id: evaluation-bar
  given: |
    x : real
    b : positive
  holds: \int_0^bx^2\,dx = \left.\frac{x^3}{3}\right|_0^b
  fails:
  - \int_0^bx^2\,dx = \left.\frac{x^3}{2}\right|_0^b
- id: leibniz-rule
  given: |
    x, t : real
    f : function(real, real) -> real
  holds: \frac{d}{dx}\int_0^{x^2}f(x,t)\,dt = 2x\,f(x,x^2)+\int_0^{x^2}\frac{\partial f(x,t)}{\partial x}\,dt
  fails:
  - \frac{d}{dx}\int_0^{x^2}f(x,t)\,dt = f(x,x^2)+\int_0^{x^2}\frac{\partial f(x,t)}{\partial x}\,dt
- id: antiderivative-with-constant
  given: |
    x : real
    a : positive
  holds: \int\frac{dx}{x^2+a^2} = \frac1a\arctan\frac xa+C
  fails:
  - \int\frac{dx}{x^2+a^2} = \arctan\frac xa+C
- id: antiderivative-of-secant
  given: |
    x : real
  holds: \int\sec x\,dx = \ln|\sec x+\tan x|+C
  fails:
  - \int\sec x\,dx = \ln|\sec x-\tan x|+C
- id: triangle-integral
  given: |
    x, y : real
  holds: \int_0^1\int_0^{1-x}xy\,dy\,dx = \frac1{24}
  fails:
  - \int_0^1\int_0^{1-x}xy\,dy\,dx = \frac1{12}
- id: disc-area
  given: |
    x, y : real
    R : positive
  holds: \int_{-R}^R\int_{-\sqrt{R^2-x^2}}^{\sqrt{R^2-x^2}}1\,dy\,dx = \pi R^2
  fails:
  - \int_{-R}^R\int_{-\sqrt{R^2-x^2}}^{\sqrt{R^2-x^2}}1\,dy\,dx = 2\pi R
- id: plane-integral
  given: |
    x, y : real
  holds: \iint_{\mathbb R^2}\frac{dx\,dy}{(1+x^2+y^2)^2} = \pi
  fails:
  - \iint_{\mathbb R^2}\frac{dx\,dy}{(1+x^2+y^2)^2} = 2\pi
- id: nth-derivative
  limit: the order of a derivative must be a number
  given: |
    x : real
    n : natural
  holds: \frac{d^n}{dx^n}\left(xe^x\right) = (x+n)e^x
  fails:
  - \frac{d^n}{dx^n}\left(xe^x\right) = (x+1)e^x
- id: fourth-derivative
  given: |
    x : real
  holds: \frac{d^4}{dx^4}e^{-x^2} = (16x^4-48x^2+12)e^{-x^2}
  fails:
  - \frac{d^4}{dx^4}e^{-x^2} = (16x^4-48x^2-12)e^{-x^2}
- id: jordan
  given: |
    x : interval(0, \pi/2)
  holds: \sin x > \frac{2x}{\pi}
  fails:
  - \sin x > \frac{2x}{3}
- id: bernoulli
  given: |
    x : interval(-1, \infty)
    n : natural
  holds: (1+x)^n \ge 1+nx
  fails:
  - (1+x)^n > 1+nx
- id: am-gm
  given: |
    n : size
    i : index(n)
    a_i : positive
  holds: \Big(\prod_{i=1}^na_i\Big)^{1/n} \le \frac1n\sum_{i=1}^na_i
  fails:
  - \Big(\prod_{i=1}^na_i\Big)^{1/n} \le \frac1{n+1}\sum_{i=1}^na_i
- id: nesbitt
  given: |
    a, b, c : positive
  holds: \frac{a}{b+c}+\frac{b}{c+a}+\frac{c}{a+b} \ge \frac32
  fails:
  - \frac{a}{b+c}+\frac{b}{c+a}+\frac{c}{a+b} \ge 1.5001
- id: machin
  given: |
    % nothing
  holds: 4\arctan\frac15-\arctan\frac1{239} = \frac\pi4
  fails:
  - 4\arctan\frac15-\arctan\frac1{238} = \frac\pi4
- id: trigamma-series
  given: |
    x : positive
    n : natural
  holds: \psi'(x) = \sum_{n=0}^\infty\frac{1}{(x+n)^2}
  fails:
  - \psi'(x) = \sum_{n=1}^\infty\frac{1}{(x+n)^2}
- id: duplication
  given: |
    z : positive
  holds: \Gamma(z)\,\Gamma\!\left(z+\tfrac12\right) = 2^{1-2z}\sqrt\pi\,\Gamma(2z)
  fails:
  - \Gamma(z)\,\Gamma\!\left(z+\tfrac12\right) = 2^{-2z}\sqrt\pi\,\Gamma(2z)
- id: double-series
  given: |
    m, n : size
  holds: \sum_{m=1}^\infty\sum_{n=1}^\infty\frac{1}{2^m3^n} = \frac12
  fails:
  - \sum_{m=1}^\infty\sum_{n=1}^\infty\frac{1}{2^m3^n} = 3
- id: cube-root
  given: |
    x : real
  holds: \sqrt[3]{x^3} = x
  fails:
  - \sqrt[4]{x^4} = x
