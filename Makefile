VERSION := $(shell cat .python-version)
PYTHON ?= $(if $(shell command -v python$(VERSION)),python$(VERSION),python3)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint format bench pictures messages pins browser

run: .venv/.app
	$(BIN)/svmviz $(ARGS)

test: browser
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

format: .venv/.dev node_modules/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npm run --silent format

bench: browser
	for name in fit grid board shell replay views files room; do \
		$(BIN)/python -m benchmarks.$$name || exit; echo; \
	done

pictures: browser
	$(BIN)/python -m benchmarks.pictures

messages: .venv/.app
	$(BIN)/python -m svmviz.text.messages

pins: .venv/.dev
	$(BIN)/uv pip compile pyproject.toml --universal --upgrade --python-version $(VERSION) --no-annotate \
		--custom-compile-command "make pins" --quiet -o requirements.txt

browser: .venv/.dev
	$(BIN)/python -m benchmarks.harness

.venv/.app: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/.dev: .venv/.app
	$(BIN)/python -m pip install --quiet -c requirements.txt -e ".[dev]"
	touch $@

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
