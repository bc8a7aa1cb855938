PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test test-newest test-postgres test-windows lint test-install bundle bundle-windows bench fuzz generated pictures

demo: $(VENV)/.product
	@$(BIN)/xeri demo

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

# On the newest Python, from conda-forge, in an environment of its own.
NEWEST := 3.15
test-newest: build/python$(NEWEST)
	$(MAKE) test PYTHON=$</bin/python VENV=build/venv$(NEWEST)

# On a Windows build of Python, under Wine.
WINDOWS_TESTS ?= tests/platforms tests/promises/test_stored_releases.py
test-windows: $(VENV)/.dev
	$(BIN)/python -m tools.windows -m pytest -q $(WINDOWS_TESTS)

test-postgres: $(VENV)/.dev
	$(BIN)/python -m tools.postgres $(BIN)/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-logo

# From a wheel and from a git URL, outside the checkout.
test-install: $(VENV)/.dev
	$(BIN)/python -m tools.installation

# A folder in dist/ that runs without Python, for this system or, under Wine, for Windows.
bundle: $(VENV)/.dev
	$(BIN)/pip install -q pyinstaller
	$(BIN)/python -m tools.bundle

bundle-windows: $(VENV)/.dev
	$(BIN)/python -m tools.windows -m tools.bundle

# Every benchmark runs, even after one has missed a budget.
BENCHMARKS ?= commands verdicts sum_verdicts formats swiss_blocks seasons importing service safekeeping
bench: $(VENV)/.dev
	@for name in $(BENCHMARKS); do \
		printf '\n== %s\n' $$name; $(BIN)/python -m tools.bench.$$name || missed="$$missed $$name"; \
	done; test -z "$$missed" || { printf '\nOver budget, or failed:%s\n' "$$missed"; exit 1; }

SECONDS ?= 60
fuzz: $(VENV)/.dev
	$(BIN)/pip install -q atheris
	$(BIN)/python -m tests.fuzz.run $(SECONDS)

# The translation catalogs, the command reference and the record of the public surface.
generated: $(VENV)/.dev
	$(BIN)/python -m tools.generated

pictures: $(VENV)/.dev
	$(BIN)/pip install -q pillow
	$(BIN)/python -m tools.pictures

build/python$(NEWEST):
	micromamba create -qy -p $(CURDIR)/$@ --override-channels -c conda-forge python=$(NEWEST) pip

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@
