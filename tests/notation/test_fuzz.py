"""Seeded noise through the parsers: every formula and every `given` line is read or refused, and nothing else."""

import contextlib
import random

import pytest

from kenzan.check.planning import Planned
from kenzan.notation import plan_of
from kenzan.notation.constructs import CONSTRUCTS
from kenzan.notation.constructs.table import EXAMPLE_SCOPE
from kenzan.read import read_document
from kenzan.source import InputError, Source
from kenzan.tex.tokens import tokenize

EXAMPLES = sorted({tex for construct in CONSTRUCTS.values() for tex in construct.holds + construct.fails})
WORDS = sorted({token.text for tex in [*EXAMPLES, EXAMPLE_SCOPE] for token in tokenize(tex)})
WORDS += r"\dots \pm & \\ \mid \sim \in := ' \Delta \bar \text{if} \Rightarrow \infty \langle \rangle \dot 漢 ²".split()
ROUNDS = 120


def damaged(rng, text):
    tokens = [text[token.start : token.end] + " " * (token.text[0] == "\\") for token in tokenize(text)]
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(tokens) + 1)
        tokens[at : at + rng.randint(0, 2)] = [rng.choice(WORDS) + " " for _ in range(rng.randint(0, 2))]
    return "".join(tokens)


def lowered(link):
    one = link.lower()
    return (one.claim is None) != (one.error is None)


@pytest.mark.parametrize("seed", range(3))
def test_damaged_formulas_are_read_or_refused(seed):
    rng = random.Random(seed)
    displays = "\n\n".join(f"$$\n{damaged(rng, rng.choice(EXAMPLES))}\n$$" for _ in range(ROUNDS))
    document = read_document(Source("noise.md", f"```given{EXAMPLE_SCOPE}```\n\n{displays}"))
    links = [link for chain in Planned(document, {}).plan.chains for link in chain]
    assert len(links) > ROUNDS / 2
    assert all(map(lowered, links))


@pytest.mark.parametrize("seed", range(3))
def test_damaged_formulas_are_guessed_at_or_refused(seed):
    rng = random.Random(seed)
    for _ in range(ROUNDS // 4):
        displays = "\n\n".join(f"$$\n{damaged(rng, rng.choice(EXAMPLES))}\n$$" for _ in range(3))
        plan = Planned(read_document(Source("noise.md", displays)), {}).plan
        assert all(lowered(guess) for chain in plan.chains for link in chain for guess in link.guesses())
        plan_of("\n".join(plan.guessed()), "")


@pytest.mark.parametrize("seed", range(3))
def test_damaged_given_lines_are_read_or_refused(seed):
    rng = random.Random(seed)
    lines = EXAMPLE_SCOPE.strip().splitlines()
    read = 0
    for _ in range(ROUNDS):
        line = rng.choice([*lines, "assume " + rng.choice(EXAMPLES), "q := " + rng.choice(EXAMPLES).split("=")[0]])
        at = rng.randrange(len(line))
        with contextlib.suppress(InputError):
            plan_of(EXAMPLE_SCOPE + line[:at] + rng.choice(["", *WORDS]) + line[at + rng.randint(0, 3) :], "")
            read += 1
    assert 0 < read < ROUNDS
