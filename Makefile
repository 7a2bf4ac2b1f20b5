PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
RUNNABLE := $(VENV)/.runnable
INSTALLED := $(VENV)/.installed
OLDEST := build/oldest
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check

# `make quick` tests these folders, but not the files in them that run long trials.
QUICK := tests/rules tests/log tests/audit tests/api tests/project/test_words.py
TRIALS := rules/test_doudizhu_wild rules/test_guandan_legal_plays \
	log/formats/test_botzone_guandan log/formats/test_corpus log/formats/test_fuzz log/formats/test_limits \
	log/formats/test_platform_corpus log/formats/typed/test_writing \
	audit/test_legal_logs audit/test_planted_faults audit/test_reasons

.PHONY: demo quick test lint wheel installs oldest bench generated

demo: $(RUNNABLE)
	$(BIN)/paipu demo -o build/demo

quick: $(INSTALLED)
	$(BIN)/python -m pytest -q $(QUICK) $(TRIALS:%=--ignore=tests/%.py)

test: $(INSTALLED)
	$(BIN)/python -m pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports

# Builds dist/, and tries the wheel in a clean environment.
wheel: $(INSTALLED)
	$(BIN)/python scripts/try_install.py wheel

installs: $(INSTALLED)
	$(BIN)/python scripts/try_install.py wheel sdist git

# The tests, on the lower bound of every dependency. Those have wheels for Python 3.11 and 3.12.
# They use parts of their own dependencies that have since been deprecated, and msgspec before 0.22
# lists the choices of a schema in another order. The oldest Polars refuses SQL's `sum(distinct …)`.
oldest:
	$(PYTHON) -m venv --clear $(OLDEST)
	$(OLDEST)/bin/python scripts/oldest.py > $(OLDEST)/pins.txt
	$(OLDEST)/bin/python $(PIP_INSTALL) --requirement $(OLDEST)/pins.txt --editable ".[test]"
	$(OLDEST)/bin/python -m pytest -W ignore::DeprecationWarning \
		-k "not (test_schemas_are_fresh and log.schema) and not (test_sums_have and distinct)"

bench: $(INSTALLED)
	$(BIN)/python benchmarks/ingest.py

# The files that are made from the code. Tests fail when they are stale.
generated: $(INSTALLED)
	$(BIN)/paipu schema > schemas/log.schema.json
	$(BIN)/paipu schema --tables > schemas/store.json
	$(BIN)/paipu schema --sheet --lang en > templates/score-sheet.csv
	$(BIN)/paipu schema --sheet --lang zh > templates/score-sheet.zh.csv
	$(BIN)/python scripts/sample_logs.py sample_logs
	$(BIN)/python scripts/reference.py
	$(BIN)/python scripts/commands.py

$(RUNNABLE): pyproject.toml | $(BIN)/pip
	$(BIN)/python $(PIP_INSTALL) --editable .
	touch $@

$(INSTALLED): pyproject.toml | $(BIN)/pip
	$(BIN)/python $(PIP_INSTALL) --editable ".[dev]"
	touch $@ $(RUNNABLE)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Paipu needs Python 3.11 or later, and $(PYTHON) is not that. Name one, as in: make PYTHON=python3.13" >&2; \
		exit 1; }
	$(PYTHON) -m venv $(VENV)
