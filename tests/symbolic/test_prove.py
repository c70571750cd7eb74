"""What is proved, what never is, and what a proof records."""

import random
import subprocess
import sys

import pytest

from kenzan.check.numeric import trial
from kenzan.check.symbolic import prove, relations
from kenzan.check.symbolic.prover import search
from kenzan.notation import claims
from kenzan.notation.errors import Unreadable
from kenzan.source import InputError

from .examples import read_steps
from .mutations import mutate

TRUE, FALSE = read_steps("true_steps.txt"), read_steps("false_steps.txt")


def proof_of(given, tex):
    return search(claims(given, tex)[0])


@pytest.mark.parametrize(("given", "tex"), TRUE, ids=range(len(TRUE)))
def test_true_step_is_proved_for_every_size(given, tex):
    assert any((proof := search(claim)) and not proof.sizes for claim in claims(given, tex))


@pytest.mark.parametrize(("given", "tex"), FALSE, ids=range(len(FALSE)))
def test_false_step_is_not_proved(given, tex):
    assert proof_of(given, tex) is None


@pytest.mark.parametrize("seed", range(4))
def test_mutations_that_change_the_value_are_never_proved(seed):
    rng, unproved = random.Random(seed), 0
    while unproved < 15:
        given, tex = mutate(*rng.choice(TRUE), rng)
        try:
            claim = claims(given, tex)[0]
        except (Unreadable, InputError):
            continue
        if search(claim):
            assert trial(claim, seed).outcome != "fails", (given, tex)
        else:
            unproved += 1


def test_proof_names_its_rules():
    given = "N, M : size\nU : matrix(N, M)\nV : matrix(M, N)"
    assert "determinant lemma" in proof_of(given, r"\det(I + U V) = \det(I + V U)").rules
    assert proof_of("x : real", "(x + 1)^2 = x^2 + 2 x + 1").rules == ("algebra",)


def test_proof_names_only_the_assumptions_that_it_used():
    given = "x, y, z : real\nassume y = 2 x\nassume x > z\nassume z > 0"
    assert proof_of(given, "y^2 = 4 x^2").assumptions == ("y = 2 x",)
    assert set(proof_of(given, "|x| = x").assumptions) == {"x > z", "z > 0"}


def test_what_resists_is_shown_at_small_sizes():
    given = "n : size\nk : natural"
    proof = proof_of(given, r"\sum_{k=0}^n \binom{n}{k}^2 = \binom{2 n}{n}")
    assert proof.sizes == ("n = 1", "n = 2", "n = 3")


def test_sympy_factors_what_our_rules_cannot():
    proof = proof_of("a, b : positive", r"\ln(a^3 + b^3) = \ln(a + b) + \ln(a^2 - a b + b^2)")
    assert "factorisation" in proof.rules


def test_sympy_is_not_imported_for_an_ordinary_proof():
    script = (
        "import sys; from kenzan.check.symbolic import prove; from kenzan.notation import claims;"
        r"assert prove(claims('a : positive', r'\ln(a^2 + 2 a + 1) = 2 \ln(a + 1)')[0]);"
        "assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "tex",
    [
        "(x + y + 1)^{100000} = x",
        "2^{2^{40}} = x",
        r"\left( \sum_i u_i \right)^{1000000000} = \sum_i u_i",
        r"\sum_{k=1}^{1000000000} \frac{x^k}{k + y} = y",
        r"\lim_{x \to 0} \sin(x)^{1000000000} = 1",
    ],
)
def test_work_is_bounded(tex):
    assert proof_of("N : size\ni : index(N)\nx, y, u_i : real", tex) is None


def test_a_fault_in_the_prover_costs_only_the_proof(monkeypatch):
    claim = claims("x : real", "x + x = 2 x")[0]
    assert prove(claim)
    monkeypatch.setattr(relations, "holds", lambda *_: 1 / 0)
    assert prove(claim) is None
