PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
KERNEL_SOURCES := $(wildcard j48py/kernels/*/*.py j48py/kernels/*/*.pxd)
OLD := $(VENV)-minimums

.PHONY: demo test test-uncompiled test-minimums lint docs kernels

demo: $(VENV)/installed
	$(BIN)/j48py J48 -t example:iris

test: $(VENV)/installed-dev
	$(BIN)/pytest -q -n auto

# The tests nearest to the kernels, with every index checked.
test-uncompiled: $(VENV)/installed-dev
	J48PY_UNCOMPILED=1 $(BIN)/pytest -q tests/kernels tests/trees tests/data tests/filters tests/selection tests/models \
		tests/density

# With the oldest version that pyproject.toml allows of each package. Cython only translates the kernels, in a copy;
# the tests use those that are compiled already, and are the ones that lean on those packages.
test-minimums: $(VENV)/installed-dev $(OLD)/installed
	rm -rf $(OLD)/copy && mkdir $(OLD)/copy && cp -r j48py setup.py $(OLD)/copy
	cd $(OLD)/copy && ../bin/python setup.py -q --version >/dev/null
	PYTHONPATH=$(CURDIR) $(OLD)/bin/pytest -q -m "not large" tests/core tests/data tests/experiment tests/storage/test_weka.py \
		tests/storage/test_kept.py tests/sklearn tests/views/test_plots.py

docs: $(VENV)/installed-dev
	$(BIN)/sphinx-build -q -W --keep-going docs build/docs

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

$(OLD)/installed: pyproject.toml tests/minimums.py
	$(PYTHON) -m venv --clear $(OLD)
	$(OLD)/bin/python tests/minimums.py > $(OLD)/pins.txt
	$(OLD)/bin/pip install -q --no-compile -r $(OLD)/pins.txt pytest hypothesis openpyxl polars
	touch $@
