# Combinatorics and algorithms. Model-labelled; tests/numeric/test_cases.py explains the fields.
- id: vandermonde
  given: |
    m, n, r : natural
    k : index(0, r)
  holds: \sum_{k=0}^r\binom mk\binom n{r-k} = \binom{m+n}r
  fails:
  - \sum_{k=0}^r\binom mk\binom n{k} = \binom{m+n}r
- id: hockey-stick
  given: |
    n, r : natural
    i : index(0, n)
  holds: \sum_{i=0}^n{i\choose r} = {n+1\choose r+1}
  fails:
  - \sum_{i=0}^n{i\choose r} = {n+1\choose r}
- id: alternating-binomials
  given: |
    n : size
    k : index(0, n)
  holds: \sum_{k=0}^n(-1)^k\binom nk = 0
  fails:
  - \sum_{k=0}^n(-1)^kk^2\binom nk = 0
  unconfirmed:
  - \sum_{k=0}^n(-1)^kk\binom nk = 0
- id: catalan-convolution
  given: |
    n : natural
    i : index(0, n)
    C(n) := \frac{1}{n+1}\binom{2n}{n}
  holds: C(n+1) = \sum_{i=0}^nC(i)\,C(n-i)
  fails:
  - C(n+1) = \sum_{i=1}^nC(i)\,C(n-i)
- id: derangements
  given: |
    n : size
    k : index(0, n)
  holds: n!\sum_{k=0}^n\frac{(-1)^k}{k!} = \left\lfloor\frac{n!}{e}+\frac12\right\rfloor
  fails:
  - n!\sum_{k=0}^n\frac{(-1)^k}{k!} = \left\lfloor\frac{n!}{e}\right\rfloor
- id: harmonic-sum
  given: |
    n : size
    k, j : index(n)
    H_k := \sum_{j=1}^k\frac1j
  holds: \sum_{k=1}^nH_k = (n+1)H_n-n
  fails:
  - \sum_{k=1}^nH_k = nH_n-n
- id: harmonic-bound
  given: |
    n : size
    k : index(n)
  holds: \sum_{k=1}^n\frac1k \le \ln n+1
  fails:
  - \sum_{k=1}^n\frac1k \le \ln n+0.6
  - \sum_{k=1}^n\frac1k \le 4
- id: quicksort-comparisons
  given: |
    n : size
    i, j, k : index(n)
  holds: \sum_{i=1}^{n-1}\sum_{j=i+1}^n\frac{2}{j-i+1} = 2(n+1)\sum_{k=1}^n\frac1k-4n
  fails:
  - \sum_{i=1}^{n-1}\sum_{j=i+1}^n\frac{2}{j-i+1} = 2(n+1)\sum_{k=1}^n\frac1k-4n+2
- id: halves
  given: |
    n : natural
  holds: \lfloor n/2\rfloor+\lceil n/2\rceil = n
  fails:
  - \lfloor n/2\rfloor+\lfloor n/2\rfloor = n
  - \lceil n/2\rceil = \lfloor n/2\rfloor+1
- id: ceiling-of-log
  given: |
    n : size
  holds: \lceil\lg(n+1)\rceil = \lfloor\lg n\rfloor+1
  fails:
  - \lceil\lg n\rceil = \lfloor\lg n\rfloor+1
- id: nested-floors
  given: |
    x : real
    a, b : size
  holds: \left\lfloor\frac{\lfloor x/a\rfloor}{b}\right\rfloor = \left\lfloor\frac{x}{ab}\right\rfloor
  fails:
  - \left\lfloor\frac{\lceil x/a\rceil}{b}\right\rfloor = \left\lfloor\frac{x}{ab}\right\rfloor
- id: build-heap
  given: |
    h : natural
  holds: \sum_{h=0}^\infty\frac{h}{2^h} = 2
  fails:
  - \sum_{h=0}^\infty\frac{h^2}{2^h} = 2
- id: merge-sort-substitution
  given: |
    n : size
    c : positive
    assume c \ge 1
  holds: 2c\frac n2\lg\frac n2+n \le cn\lg n
  fails:
  - 2c\frac n2\lg\frac n2+2n \le cn\lg n
- id: factorial-bounds
  given: |
    n : size
  holds: n! \ge \left(\frac ne\right)^n
  fails:
  - n! \ge \left(\frac n2\right)^n
  - n! \le 10^n
- id: exponential-beats-cube
  given: |
    n : size
    assume n \ge 10
  holds: 2^n > n^3
  fails:
  - 2^n > n^4
- id: birthday
  given: |
    n, k : size
    assume k \le n
    i : index(k)
  holds: \prod_{i=1}^{k-1}\left(1-\frac in\right) \le e^{-k(k-1)/2n}
  fails:
  - \prod_{i=1}^{k-1}\left(1-\frac in\right) \le e^{-k(k+1)/(2n)}
- id: binet
  given: |
    n : natural
    \phi := \frac{1+\sqrt5}{2}
    \hat\phi := \frac{1-\sqrt5}{2}
    F(n) := \frac{\phi^n-\hat\phi^n}{\sqrt5}
  holds: F(n+2)F(n)-F(n+1)^2 = (-1)^{n+1}
  fails:
  - F(n+2)F(n)-F(n+1)^2 = (-1)^n
- id: fibonacci-recurrence
  given: |
    N : size
    n : index(0, N)
    F_n := \begin{cases}n & n<2\\F_{n-1}+F_{n-2} & \text{otherwise}\end{cases}
  holds: \sum_{n=0}^NF_n = F_{N+2}-1
  fails:
  - \sum_{n=0}^NF_n = F_{N+1}-1
- id: hanoi
  given: |
    n : natural
    T(n) := \begin{cases}0 & \text{if } n=0\\2T(n-1)+1 & \text{if } n>0\end{cases}
  holds: T(n) = 2^n-1
  fails:
  - T(n) = 2^n+1
- id: dots
  given: |
    n : size
  holds: 1^3+2^3+\cdots+n^3 = (1+2+\dots+n)^2
  fails:
  - 1^3+2^3+\cdots+n^3 = (1+2+\dots+n)^3
- id: master-geometric
  limit: big theta is not read
  given: |
    n : size
    large n
  holds: \log n! = \Theta(n\log n)
  fails:
  - \log n! = O(n)
- id: central-binomial
  given: |
    n : size
    large n
  holds: \binom{2n}{n} \simeq \frac{4^n}{\sqrt{\pi n}}
  fails:
  - \binom{2n}{n} \simeq \frac{4^n}{\sqrt{2\pi n}}
- id: sum-of-squares-order
  given: |
    n : size
    i : index(n)
    large n
  holds: \sum_{i=1}^ni^2 = \frac{n^3}{3}+O(n^2)
  fails:
  - \sum_{i=1}^ni^2 = \frac{n^3}{3}+O(n)
- id: log-log
  given: |
    n : size
    large n
  holds: \lg(n^2+n) = O(\lg n)
  fails:
  - n\lg\lg n = O(n)
  - \lg^2n = O(\lg n)
- id: ordered-pairs
  given: |
    n : size
    i, j : index(n)
    a_i : real
  holds: \Big(\sum_ia_i\Big)^2 = \sum_ia_i^2+2\sum_{1\le i<j\le n}a_ia_j
  fails:
  - \Big(\sum_ia_i\Big)^2 = \sum_ia_i^2+2\sum_{1\le i\le j\le n}a_ia_j
- id: regions-of-a-circle
  given: |
    n : size
  holds: 1+\binom n2+\binom n4 = \frac{n^4-6n^3+23n^2-18n+24}{24}
  fails:
  - 1+\binom n2+\binom n4 = 2^{n-1}
- id: log-swap
  given: |
    a, n : positive
    b : interval(1, \infty)
  holds: a^{\log_bn} = n^{\log_ba}
  fails:
  - a^{\log_bn} = n^{\log_ab}
- id: abel-summation
  given: |
    n : size
    k, j : index(n)
    a_k, b_k : real
    A_k := \sum_{j=1}^ka_j
  holds: \sum_{k=1}^na_kb_k = A_nb_n-\sum_{k=1}^{n-1}A_k(b_{k+1}-b_k)
  fails:
  - \sum_{k=1}^na_kb_k = A_nb_n-\sum_{k=1}^{n-1}A_k(b_k-b_{k+1})
