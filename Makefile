PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-slow lint bench findings docs messages wheels

run: $(VENV)/installed
	$(BIN)/balance run configs/china.yaml

test: $(VENV)/installed-dev
	$(BIN)/python -m pytest -n 3 --dist loadfile -m "not slow"

# The tests of the page start it from a built wheel, so that a file left out of that is noticed.
test-slow: $(VENV)/installed-dev
	rm -rf build
	$(BIN)/python -m pip install --quiet --no-deps --target build/installed .
	BALANCE_INSTALLED=build/installed $(BIN)/python -m pytest -n 3 --dist loadfile -m slow

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --yes --package typescript@7.1.2 tsc --project balance/workbench/page

# YARDSTICKS=folder also times the programs in that folder. PARTS="c cores" runs only those parts.
bench: $(VENV)/installed
	-$(BIN)/python -m pip install --quiet --only-binary open_spiel --editable ".[bench]"
	$(BIN)/python -m benchmarks $(if $(YARDSTICKS),--yardsticks "$(YARDSTICKS)") $(PARTS)

findings: $(VENV)/installed
	$(BIN)/python -m scripts.findings

docs: $(VENV)/installed
	$(BIN)/python -m scripts.docs

messages: $(VENV)/installed
	$(BIN)/python -m scripts.messages

wheels: $(VENV)/installed
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m scripts.wheels $(BIN)/uv

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/installed
