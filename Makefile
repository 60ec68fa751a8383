PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo pages test bench soak lint format pins clean

demo: $(READY)
	@$(BIN)/stridewatch demo

pages: $(READY)
	@$(BIN)/stridewatch demo --pages

test: $(READY)
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

bench: $(READY)
	$(BIN)/python -m compileall -q domain providers storage worker
	$(BIN)/pytest -q -s tests/bench

soak: $(READY)
	$(BIN)/pytest -q -n auto -m soak
	$(BIN)/python -m tests.soak 100000

# Rewrites constraints.txt from the versions now in .venv.
pins:
	$(BIN)/pip freeze --exclude-editable > constraints.txt

clean:
	rm -rf .venv build dist *.egg-info

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "stridewatch needs Python 3.11 or newer: run make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	$(BIN)/python -m compileall -q domain providers storage worker
	@touch $@
