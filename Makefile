PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
KERNEL_SOURCES := $(wildcard j48py/kernels/*/*.py j48py/kernels/*/*.pxd)

.PHONY: demo test test-uncompiled lint kernels

demo: $(VENV)/installed
	$(BIN)/j48py J48 -t example:iris

test: $(VENV)/installed-dev
	$(BIN)/pytest -q -n auto

test-uncompiled: $(VENV)/installed-dev
	J48PY_UNCOMPILED=1 $(BIN)/pytest -q -n auto

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After editing a kernel: compiles only what has changed.
kernels:
	$(BIN)/python setup.py -q build_ext --inplace

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml setup.py $(KERNEL_SOURCES) | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/installed-dev: pyproject.toml setup.py $(KERNEL_SOURCES) | $(BIN)/python
	$(BIN)/pip install -q -e ".[dev]"
	touch $@ $(VENV)/installed
