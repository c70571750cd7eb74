# Every target sets up its own environment in .venv. Only Python 3.11+ and make are needed.
PYTHON ?= python3
MANUAL ?= solutions
OUT ?= build
BIN := .venv/bin

.PHONY: pdf markdown site all check serve test lint bench

pdf: .venv/.runtime
	$(BIN)/kenzan build "$(MANUAL)" --to pdf --out "$(OUT)" $(if $(ENGINE),--engine $(ENGINE))

markdown: .venv/.runtime
	$(BIN)/kenzan build "$(MANUAL)" --to md --out "$(OUT)"

site: .venv/.runtime
	$(BIN)/kenzan build "$(MANUAL)" --to site --out "$(OUT)"

all: .venv/.runtime
	$(BIN)/kenzan build "$(MANUAL)" --to pdf,md,site --out "$(OUT)" $(if $(ENGINE),--engine $(ENGINE))

check: .venv/.runtime
	$(BIN)/kenzan check "$(MANUAL)" --strict

serve: .venv/.runtime
	$(BIN)/kenzan serve "$(MANUAL)"

test: .venv/.development
	$(BIN)/pytest -n auto

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# DATA is the folder of benchmark material: see docs/benchmarks.md.
bench: .venv/.development
	$(BIN)/python bench/peers.py "$(or $(DATA),$(error set DATA to the folder of benchmark material))" $(ROWS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q pipeline
	touch $@

.venv/.development: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m compileall -q pipeline
	touch $@ .venv/.runtime
