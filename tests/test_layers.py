"""Imports point one way, as docs/architecture.md says."""

import ast
from pathlib import Path

import pytest

import kenzan

ROOT = Path(kenzan.__file__).parent
BASE = {"source", "parallel", "tex"}
MAY_IMPORT = {
    "source": set(),
    "parallel": set(),
    "tex": {"source"},
    "core": set(),
    "diagnostics": BASE,
    "restore": BASE,
    "read": BASE,
    "notation": BASE | {"read", "core"},
    "infer": BASE | {"read", "core", "notation"},
    "check": BASE | {"read", "core", "notation", "infer", "diagnostics"},
    "render": BASE | {"read", "core", "notation", "check", "diagnostics"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "kenzan":
            yield from (f"{node.module}.{name.name}".split(".")[1:] for name in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_before_it(layer):
    files = [*(ROOT / layer).rglob("*.py"), *ROOT.glob(f"{layer}.py")]
    assert files
    assert {parts[0] for path in files for parts in imports(path)} - {layer} <= MAY_IMPORT[layer]


@pytest.mark.parametrize("engine", ["numeric", "symbolic"])
def test_the_evaluator_and_the_prover_see_only_the_core(engine):
    used = {tuple(parts[:2]) for path in (ROOT / "check" / engine).rglob("*.py") for parts in imports(path)}
    assert {parts for parts in used if parts[0] != "core"} <= {("check", engine), ("check", "evidence")}
