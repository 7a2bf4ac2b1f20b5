PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: demo test lint bench generated

demo: $(INSTALLED)
	$(BIN)/paipu report sample_logs -o build/report.html

test: $(INSTALLED)
	$(BIN)/python -m pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python benchmarks/ingest.py

# The files that are made from the code. Tests fail when they are stale.
generated: $(INSTALLED)
	$(BIN)/paipu schema > schemas/log.schema.json
	$(BIN)/paipu schema --tables > schemas/store.json
	$(BIN)/paipu schema --sheet --lang en > templates/score-sheet.csv
	$(BIN)/paipu schema --sheet --lang zh > templates/score-sheet.zh.csv
	$(BIN)/python scripts/sample_logs.py sample_logs

$(INSTALLED): pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
