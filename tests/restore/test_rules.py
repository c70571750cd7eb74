"""Each kind of damage, and the look-alikes of damage that must be left alone."""

import pytest

from kenzan.restore import restore

Z = "\u200b"
DAMAGED = {
    "layers": [
        (r"Let α2\alpha^2α2 be small.", r"Let $\alpha^2$ be small."),
        (rf"So ab\frac{{a}}{{b}}ba{Z} holds.", r"So $\frac{a}{b}$ holds."),
        (rf"So \frac{{a}}{{b}}ba{Z} holds.", r"So $\frac{a}{b}$ holds."),
        (r"設定 α + 1 \alpha+1 α+1です", r"設定$\alpha+1$です"),
        (f"Let \na\nb\n\\frac{{a}}{{b}}\nb\na\n{Z}\n be small.", r"Let $\frac{a}{b}$ be small."),
        (f"Let \ny\n^\n\\hat y\ny\n^\n{Z}\n be", r"Let $\hat y$ be"),
        ("Let \n{\nα\n}\n\\{\\alpha\\}\n{\nα\n}\n be", r"Let $\{\alpha\}$ be"),
        (rf"设{Z}α2\alpha^2α2很小", rf"设{Z}$\alpha^2$很小"),
        (r"MathJax x2𝑥2x^2 copy", "MathJax $x^2$ copy"),
        (r"定义准确率=ab准确率=\frac{a}{b}即可", r"定义$准确率=\frac{a}{b}$即可"),
        (r"α\alpha and D\SD\backslash S here", r"$\alpha$ and $D\backslash S$ here"),
        (r"α\alpha and a_ba\_ba_b here", r"$\alpha$ and $a\_b$ here"),
        (f"where 1F1{{}}_1F_11{Z}F1{Z} is", "where ${}_1F_1$ is"),
        (r"So E[α](1/2)E[\alpha](1/2) holds", r"So $E[\alpha](1/2)$ holds"),
        (
            rf"a=α\begin{{align}} a &= \alpha \tag{{2}} \end{{align}}a{Z}=α{Z}(2){Z}",
            r"$$\begin{align} a &= \alpha \tag{2} \end{align}$$",
        ),
    ],
    "echo": [
        ("If K>1K>1 then", "If $K>1$ then"),
        ("the n−1n - 1n−1 edges and nnnth one", "the $n - 1$ edges and $n$th one"),
        (r"取α\alphaα，函数sigmoidsigmoidsigmoid，QQ群", r"取$\alpha$，函数$sigmoid$，QQ群"),
        (r"取α\alpha，属性色泽=青绿色泽=青绿的样本", r"取$\alpha$，属性$色泽=青绿$的样本"),
        (
            r"α\alpha is a murmur, a=a=a, (ii), pp. 3, 2020 and xx.",
            r"$\alpha$ is a murmur, a=a=a, (ii), pp. 3, 2020 and $x$.",
        ),
        (r"令α \alpha 与x x 在fh \frac f h 中", r"令$\alpha$ 与$x$ 在$\frac f h$ 中"),
        (r"取α\alpha和Q2Q^2，QQ是矩阵，加QQ群，CC 4.0", r"取$\alpha$和$Q^2$，$Q$是矩阵，加QQ群，CC 4.0"),
        ("So\ny=x−1\ny = x-1\ny=x−1\n\nNext", "So\n$$y = x-1$$\n\nNext"),
    ],
    "delimited-layers": [
        (r"$α2\alpha^2$ and $nn$ and $n^n$", r"$\alpha^2$ and $n$ and $n^n$"),
        (r"令$α \alpha $与$a=b a = b $和$2 2 $个", r"令$\alpha $与$a = b $和$2 $个"),
    ],
    "wikipedia": [
        (r"The energy E = m c 2 {\displaystyle E=mc^{2}} is", "The energy $E=mc^{2}$ is"),
        ("Let \n  \n    x\n    2\n  {\\displaystyle x^{2}}\n  \n be", "Let $x^{2}$ be"),
    ],
    "image-url": [
        ("a ![](https://e.org/equation?tex=x%5E2+%2B1) b", "a $x^2 +1$ b"),
        ("a ![](https://latex.codecogs.com/svg.latex?a+b) b", "a $a+b$ b"),
        ("a ![](/e?tex=x)![](/e?tex=y) b", "a $x$ $y$ b"),
    ],
    "image-alt": [(r"See ![\frac{a}{b}](1.png) and ![A cat](2.png).", r"See $\frac{a}{b}$ and ![A cat](2.png).")],
    "html-entities": [("$a &amp;lt; b &#43; 1$ &amp; prose", "$a < b + 1$ &amp; prose")],
    "emphasis": [
        ("$a<em>i$ and $b</em>j$, <em>really</em>", "$a_i$ and $b_j$, <em>really</em>"),
        ("$w^<em> + v^</em>$", "$w^* + v^*$"),
    ],
    "stars": [
        (r"$\sum*{i} a*i$", r"$\sum_{i} a_i$"),
        (r"$\mathbf{x}*i + \mathbf{y}*j$", r"$\mathbf{x}_i + \mathbf{y}_j$"),
    ],
    "over-escaped": [
        (r"$\\frac{a\_1}{2} \= b$", r"$\frac{a_1}{2} = b$"),
        (r"\\(x\_{i} \\le 1\\)", r"\(x_{i} \le 1\)"),
        (r"$x\_{i}$ and $y\_j$", "$x_{i}$ and $y_j$"),
    ],
    "halved-backslashes": [
        (r"$$\begin{pmatrix} 1 & 2 \ 3 & 4 \end{pmatrix}$$", r"$$\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$$"),
        ("$$\\begin{cases} a \\\n b \\end{cases}$$", "$$\\begin{cases} a \\\\\n b \\end{cases}$$"),
        (r"$\begin{pmatrix}a&b\c&d\end{pmatrix}$", r"$\begin{pmatrix}a&b\\c&d\end{pmatrix}$"),
        (r"$\begin{cases} x+y=1\x-y=0 \end{cases}$", r"$\begin{cases} x+y=1\\x-y=0 \end{cases}$"),
        (r"$\begin{pmatrix}\alpha\\beta\end{pmatrix}$", r"$\begin{pmatrix}\alpha\\\beta\end{pmatrix}$"),
        (r"$\begin{cases} a \ b \ \end{cases}$", r"$\begin{cases} a \\ b \\ \end{cases}$"),
        (r"$$x = 1 \$$ and $y$", r"$$x = 1 \\$$ and $y$"),
    ],
    "wordpress": [("So $latex x^2&s=2$ and [latex]y[/latex].", "So $x^2$ and $y$.")],
    "lost-delimiters": [
        (r"Here ( \alpha ) and ( n ) grow (as usual).", r"Here $\alpha$ and $n$ grow (as usual)."),
        (r"Here (\alpha \le \beta) holds (see above).", r"Here $\alpha \le \beta$ holds (see above)."),
        ("So\n[ \\int f\\,dx = 1 ]\nholds", "So\n$$\\int f\\,dx = 1$$\nholds"),
        ("[\\begin{cases} x=1\\\\y=0 \\end{cases}]", "$$\\begin{cases} x=1\\\\y=0 \\end{cases}$$"),
        (r"设( \alpha )，可得[ y = \frac{1}{2} ]，见[1]。", r"设$\alpha$，可得$$y = \frac{1}{2}$$，见[1]。"),
        (r"( \alpha )、( \beta )、( x^2 )和( softmax )", r"$\alpha$、$\beta$、$x^2$和$softmax$"),
        (r"区间((0, \theta])上", r"区间$(0, \theta]$上"),
        ("[\\alpha =\n\\beta]", "$$\n\\alpha =\n\\beta\n$$"),
    ],
    "bare-tex": [
        (r"The sum \sum_{i=1}^n i is known, and \alpha > 0.", r"The sum $\sum_{i=1}^n i$ is known, and $\alpha > 0$."),
        (r"When A \subseteq B, s \le t, i.e. a, b \in S.", r"When $A \subseteq B$, $s \le t$, i.e. $a, b \in S$."),
        (r"For \alpha, \beta and i = 1, \dots, n", r"For $\alpha$, $\beta$ and $i = 1, \dots, n$"),
        (r"参数\alpha, \beta的范数\|w\|_2", r"参数$\alpha, \beta$的范数$\|w\|_2$"),
        (r"By (3), \tau's mean in Section 2 \mu (MLE) is", r"By (3), $\tau$'s mean in Section 2 $\mu$ (MLE) is"),
        (r"The rate (x - \mu)_+ w.r.t \mu", r"The rate $(x - \mu)_+$ w.r.t $\mu$"),
        (r"| \pi_i | \ln x | weight |", r"| $\pi_i$ | $\ln x$ | weight |"),
        (r"设 \alpha \in (0,1)，则收敛。", r"设 $\alpha \in (0,1)$，则收敛。"),
    ],
    "string-escapes": [
        ("$\frac{a}{b} \times \theta$", r"$\frac{a}{b} \times \theta$"),
        ("Take \frac{1}{2} and \theta here.", r"Take $\frac{1}{2}$ and $\theta$ here."),
    ],
    "smart-punctuation": [(r"$y” – y’ … \text{it’s}$ – “ok”", r"$y'' - y' \ldots \text{it’s}$ – “ok”")],
    "look-alikes": [("$x − y ≤ z$ and $α ＝\xa0µ$", r"$x - y \le z$ and $\alpha = \mu$")],
}
CLEAN = [
    "It costs $5 and $6, or $10-$20 – “cheap”. It’s $5 – that’s $6.",
    "In a shell, $x – $y and $(foo) – $(bar).",
    "```\n$a – b$ x2x^2x2\n```\n\n    $a &lt; b$\n\n~~~tex\n\\alpha\n~~~\n`α\\alpha`",
    "snake_case, 2^10, a*b*c, AAA, www.x.org, haha, 1010, (iii), a==b",
    "哈哈哈，AA制，价格$5，优惠$3。$α+β=π$，$1,…,n$，$f：X→Y$，$30°$",
    "$a - b$, $c - d$, $e - f$ and $g − h$",
    r"$a*b$, $\frac{a}{b}*x$, $x_1$, $y\_{ij}$, $\\{1\\}$ and $a\ b$",
    r'[a\_b][a_b], "\n", |\MF| and \n and \t',
    r"Write bold \textbf{bold} in C:\Users\alpha\times.",
    "\ufeff---\r\ntitle: α\\alpha\r\n---\r\n\r\n\\begin{align}\r\na &= b\r\n\\end{align}\r\n",
    r"$\begin{pmatrix} \x & \y \end{pmatrix}$, $\begin{cases} a\\sin x \end{cases}$ and \{1, \dots, n\}",
    "No\xa0plain\xa0space\xa0in\xa0$\\text{a\xa0b}$.\rOld\xa0line\xa0ends.\r",
    "",
]


@pytest.mark.parametrize(("rule", "damaged", "clean"), [(rule, *case) for rule in DAMAGED for case in DAMAGED[rule]])
def test_damage_is_undone_and_put_down_to_its_rule(rule, damaged, clean):
    result = restore(damaged)
    assert result.text == clean
    assert any(rule in change.rules for change in result.changes)
    assert restore(clean).text == clean


ONE_LINE = [case for cases in DAMAGED.values() for case in cases if "\n" not in case[0]]


@pytest.mark.parametrize(("damaged", "clean"), ONE_LINE)
def test_no_break_spaces_hide_no_damage_and_stay_in_the_prose(damaged, clean):
    restored = restore(f"As usual:\n\n{damaged}".replace(" ", "\xa0")).text
    assert restored.startswith("As\xa0usual:")
    assert "".join(restored.split()) == "".join(f"As usual: {clean}".split())


def test_lone_carriage_returns_end_lines_unless_they_were_commands():
    result = restore("So\r[ \\int f = 1 ]\rholds.\r\r```\r\\alpha\r```\r[Math Processing Error]")
    assert result.text == "So\r$$\\int f = 1$$\rholds.\r\r```\r\\alpha\r```\r[Math Processing Error]"
    assert ([change.line for change in result.changes], [flag.line for flag in result.flags]) == ([2], [8])
    assert restore("$2\rho$").text == r"$2\rho$"


@pytest.mark.parametrize("text", CLEAN)
def test_clean_text_is_untouched(text):
    result = restore(text)
    assert (result.text, result.changes) == (text, [])


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (f"The sum ∑i=1nxi{Z} has no TeX.", "no-tex"),
        ("A picture ![](https://e.org/latex/1.png) only.", "no-tex"),
        (r"$\frac{a}{b$ is cut.", "unbalanced"),
        ("Here was [Math Processing Error].", "lost"),
        (r"Then \left( \frac{a} breaks off.", "stray-tex"),
        ("The index is 11 here.", "ambiguous"),
        ("Write to us on QQ today.", "ambiguous"),
        (r"总损失 = 风险 + \lambda \cdot 正则项", "stray-tex"),
    ],
)
def test_what_cannot_be_restored_is_flagged_and_kept(line, code):
    result = restore(f"Let \nα\n\\alpha\n and β\\beta be.\n\n{line}", "a.txt")
    assert result.text.endswith("\n\n" + line)
    assert [(flag.file, flag.line, flag.code) for flag in result.flags] == [("a.txt", 6, code)]


def test_changes_keep_the_lines_of_the_input_through_a_second_pass():
    result = restore("Let \na\nb\n\\frac{a}{b}\n be.\n\n$x \\\\\\\\le y$\n")
    assert result.text.endswith("$x \\le y$\n")
    assert [change.line for change in result.changes] == [1, 7, 7]
