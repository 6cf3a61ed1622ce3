# Every target sets up what it needs first. docs/installing.md describes the variables.

VENV ?= .venv
DISTRIBUTION ?=
PYTHON ?= python3
SAGE_PYTHON ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FORMS ?= sdist wheel git
ARGS ?=

# Stamps under build/ record what each environment holds of this checkout.
ifdef SAGE_PYTHON
  PY := $(shell '$(SAGE_PYTHON)' -c 'import sys; print(sys.executable)')
  ifeq ($(PY),)
    $(error SAGE_PYTHON=$(SAGE_PYTHON) does not run; set it to the Python of your Sage)
  endif
  BIN := $(shell dirname '$(PY)')
else
  BIN := $(abspath $(VENV))/bin
  PY := $(BIN)/python
endif
STAMPS := build/stamps/$(shell echo '$(PY)' | cksum | cut -d' ' -f1)
ENVIRONMENT := $(if $(SAGE_PYTHON),$(STAMPS)/environment,$(VENV)/.ready)
KERNELS := $(shell find cython_kernels -type f)

# This stands in for activation: conda's compiler, and Sage's gp and Singular, are found on PATH.
export PATH := $(BIN):$(PATH)
export VENV DISTRIBUTION PYTHON SAGE_PYTHON PY

PYTEST = "$$PY" -m pytest -n $(JOBS) tests

.DEFAULT_GOAL := setup
.PHONY: setup test test-slow lint reproduce bench notebook test-notebooks refresh-notebooks
.PHONY: test-package test-sanitize test-aarch64 clean
.NOTPARALLEL:

setup: $(STAMPS)/kernels

test: setup $(STAMPS)/extra-test
	$(PYTEST) -m "not slow" $(ARGS)
	"$$PY" tools/doctests.py --jobs $(JOBS)

test-slow: setup $(STAMPS)/extra-test
	$(PYTEST) -m slow $(ARGS)

lint: $(STAMPS)/extra-lint
	"$$PY" -m ruff check .
	cython-lint $(filter %.pyx %.pxd %.pxi,$(KERNELS))
	"$$PY" -m mypy sage_pairings
	"$$PY" tools/check_imports.py

reproduce: setup $(STAMPS)/extra-tables
	@"$$PY" -m sage_pairings reproduce $(ARGS)

# The peers have no wheels for some systems, and the benchmark runs without them.
bench: setup
	@$(MAKE) -s $(STAMPS)/extra-peers || echo "The peers did not install; going on without them." >&2
	@"$$PY" -m sage_pairings bench $(ARGS)

notebook: setup $(STAMPS)/extra-notebook
	"$$PY" -m jupyter lab worksheets $(ARGS)

test-notebooks: setup $(STAMPS)/extra-notebook
	"$$PY" -m jupyter execute --timeout=300 worksheets/*.ipynb

refresh-notebooks: setup $(STAMPS)/extra-notebook
	"$$PY" -m jupyter nbconvert --execute --inplace --ExecutePreprocessor.coalesce_streams=True \
		--ExecutePreprocessor.record_timing=False worksheets/*.ipynb

test-sanitize: $(ENVIRONMENT) $(STAMPS)/extra-test
	sh tools/sanitize.sh -n $(JOBS) $(or $(ARGS),-m "not slow" tests/fields tests/pairings tests/curves)

test-aarch64:
	@command -v aarch64-linux-gnu-gcc >/dev/null && command -v qemu-aarch64 >/dev/null || \
		{ echo "error: apt install gcc-aarch64-linux-gnu qemu-user" >&2; exit 1; }
	@mkdir -p build
	aarch64-linux-gnu-gcc -O2 -static -Wno-psabi -Icython_kernels/arithmetic -o build/check-aarch64 \
		tests/arithmetic/check_arithmetic.c cython_kernels/arithmetic/*.c
	qemu-aarch64 -cpu max build/check-aarch64

test-package: $(ENVIRONMENT)
	sh tools/check_package.sh $(FORMS)

clean:
	rm -rf build dist ./*.egg-info .mypy_cache .pytest_cache .ruff_cache
	find sage_pairings tests tools \( -name __pycache__ -o -name '*.so' \) -prune -exec rm -rf {} +

# Set-up writes to stderr, so that stdout holds only what a command such as reproduce prints.
$(ENVIRONMENT): pyproject.toml
	@sh tools/environment.sh create >&2
	@mkdir -p $(@D) && touch $@

$(STAMPS)/kernels: $(ENVIRONMENT) setup.py $(KERNELS)
	@sh tools/environment.sh build >&2
	@mkdir -p $(@D) && touch $@

$(STAMPS)/extra-%: $(ENVIRONMENT)
	@sh tools/environment.sh extra $* >&2
	@mkdir -p $(@D) && touch $@

# Another distribution needs another folder.
ifneq ($(and $(DISTRIBUTION),$(wildcard $(VENV)/.ready)),)
  ifneq ($(DISTRIBUTION),$(if $(wildcard $(VENV)/conda-meta),sagemath,passagemath))
    $(error $(VENV) does not hold $(DISTRIBUTION); remove it, or choose another folder with VENV=)
  endif
endif
