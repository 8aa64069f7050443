PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt

RELEASED := protos/released.binpb

.PHONY: demo dev test test-models test-negotiation test-rest check check-bargaining check-rest lint linters stubs released-protos

demo: .venv/installed
	@$(BIN)/eqn demo

dev: .venv/dev-installed .venv/stubgen/installed

# Each set of tests runs in parts, side by side, on a thread each. One waits while another works.
SIDE_BY_SIDE := --no-print-directory --jobs=4 --keep-going
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --quiet
MODEL_TESTS := $(addprefix tests/,bench/attune cli emotion faults generation inference pilot \
	training/arena training/learning test_wheel.py)
BARGAINING_TESTS := $(addprefix tests/,bench experiment simulation strategy training)

test: dev
	@$(MAKE) $(SIDE_BY_SIDE) linters test-models test-negotiation test-rest

test-models:
	$(PYTEST) $(MODEL_TESTS)

test-negotiation:
	$(PYTEST) tests/negotiation

test-rest:
	$(PYTEST) $(addprefix --ignore=,$(MODEL_TESTS) tests/negotiation)

# Lint, types and the tests that need no model or server, as tests/light.py chooses them.
check: dev
	@$(MAKE) $(SIDE_BY_SIDE) linters check-bargaining check-rest

check-bargaining:
	$(PYTEST) -p tests.light $(BARGAINING_TESTS)

check-rest:
	$(PYTEST) -p tests.light $(addprefix --ignore=,$(BARGAINING_TESTS))

lint: dev
	@$(MAKE) $(SIDE_BY_SIDE) linters

linters:
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code
	$(BIN)/buf breaking --against $(RELEASED)
	$(BIN)/lint-imports
	nice $(BIN)/mypy

stubs: .venv/stubgen/installed
	.venv/stubgen/bin/python scripts/generate_stubs.py clients

# Run at a release. From then on, `make lint` refuses a change that would break its callers.
released-protos: .venv/dev-installed
	$(BIN)/buf build --exclude-source-info --output $(RELEASED)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed; try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/installed

# The stub generator needs an older protobuf than the product does, so it lives apart.
.venv/stubgen/installed: | $(BIN)/python
	$(BIN)/python -m venv .venv/stubgen
	.venv/stubgen/bin/python -m pip install --disable-pip-version-check grpcio-tools==1.71.2 mypy-protobuf==3.6.0
	@touch $@
