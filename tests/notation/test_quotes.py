"""Quoted equations, used by number and by substitution, in a small manual on disk."""

import pytest

import kenzan

EQUATIONS = r"""
```given
x, a, b, c : real
```

$$ s(x) := \frac{1}{1 + e^{-x}} \tag{1} $$

$$ (a + b)^2 = a^2 + 2ab + b^2 \tag{2} $$

$$ c \overset{!}{=} a - 2b \tag{3} $$

$$ \sin x \approx x \tag{5} $$

```given
D, K : size
\mathbf{x}, \boldsymbol{\mu} : vector(D)
\mathbf{A} : matrix(K, D)
```

$$ \int \mathbf{A} \mathbf{x} \, \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}, \mathbf{I}) \, d\mathbf{x}
= \mathbf{A} \boldsymbol{\mu} \tag{4} $$
"""
SCALARS = "a, b, c, p, q, r, z : real"
VECTORS = "W : size\n\\mathbf{g}, \\mathbf{w}, \\mathbf{m} : vector(W)"
MEAN = r"use (4) with \mathbf{A} := \mathbf{g}^T; \boldsymbol{\mu} := \mathbf{m}"
INTEGRAL = r"\int \mathbf{g}^T \mathbf{w} \, \mathcal{N}(\mathbf{w} \mid \mathbf{m}, \mathbf{I}) \, d\mathbf{w}"


@pytest.fixture
def check(tmp_path):
    (tmp_path / "kenzan.yaml").write_text("title: Quotes\n")
    (tmp_path / "equations.md").write_text(EQUATIONS)

    def report(declarations, use, step):
        exercise = tmp_path / "1.1.md"
        exercise.write_text(f"```given\n{declarations}\n{use}\n```\n\n$$ {step} $$\n")
        return kenzan.check_files(exercise, cache=False)[0]

    return report


@pytest.mark.parametrize(
    ("use", "true", "false"),
    [
        ("use (1)", "s(z) + s(-z) = 1", "s(z) - s(-z) = 1"),
        ("use (3)", "c + 2b = a", "c + 2a = b"),
        ("use (1), (3)", "s(c) = s(a - 2b)", "s(c) = s(a + 2b)"),
        ("use (3) with c := r; a := p^2; b := q", "r + 2q = p^2", "r + 2q = p"),
        ("use (3) with a := b; b := a; c := c", "c = b - 2a", "c = a - 2b"),
        ("use (2) with a := p; b := -q", "(p - q)^2 = p^2 - 2pq + q^2", "(p - q)^2 = p^2 + 2pq + q^2"),
    ],
)
def test_a_quoted_equation_gives_what_follows_from_it_and_no_more(check, use, true, false):
    assert [step.confirmed for step in check(SCALARS, use, true).steps] == [True]
    assert [step.verdict for step in check(SCALARS, use, false).steps] == ["refuted"]


def test_an_equation_is_not_assumed_unless_it_is_used(check):
    assert [step.verdict for step in check(SCALARS, "use (1)", "c + 2b = a").steps] == ["refuted"]


def test_a_step_names_the_substituted_equation_that_it_rests_on(check):
    (step,) = check(SCALARS, "use (3) with c := r; a := p; b := q", "r + 2q = p").steps
    assert any("(3)" in assumption for assumption in step.rests_on)


def test_shapes_and_the_variable_of_integration_are_substituted(check):
    report = check(VECTORS, MEAN + r"; \mathbf{x} := \mathbf{w}", INTEGRAL + r" = \mathbf{g}^T \mathbf{m}")
    assert (report.diagnostics, [step.confirmed for step in report.steps]) == ((), [True])


@pytest.mark.parametrize(
    ("declarations", "use", "message"),
    [
        (SCALARS, "use (9)", "(9) is not in the manual's file"),
        (SCALARS, "use 3", "used by its number"),
        (SCALARS, "use (1) with x := z", "a definition cannot be applied by substitution"),
        (SCALARS, "use (5) with x := z", "only an equation or an inequality can be applied"),
        (SCALARS, "use (3) with a = p", "each substitution is written"),
        (VECTORS, MEAN + r"; \mathbf{x} := \mathbf{w}^T", "in (4), the variable of this Gaussian is 1 × W"),
    ],
)
def test_a_use_that_cannot_be_read_is_an_error_at_its_line(check, declarations, use, message):
    (error,) = check(declarations, use, "1 + 1 = 2").diagnostics
    assert (error.severity, error.line) == ("error", 3 + declarations.count("\n"))
    assert message in error.message
