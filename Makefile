PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-postgres test-slow drills lint bench pins

demo: .venv/installed  ## Serve the sample storefront; ARGS="--port 8080" passes options
	$(BIN)/waybill demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

drills: .venv/installed
	$(BIN)/waybill drill --all

test-postgres: .venv/installed-dev  ## What touches storage, again on PostgreSQL and Redis
	$(BIN)/pytest -n 2 --postgres --ignore tests/browser $(ARGS)

test-slow: .venv/installed-dev  ## Installs, deployment files, the forking guide, long journeys, property tests, crashes and chaos
	$(BIN)/pytest -n 2 -m slow $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[bench]"
	for name in round_trips turns prompt_size load flood growth import_speed help_search; do $(BIN)/python -m tests.bench.$$name || exit 1; done

pins:  ## Pin again after a change to pyproject.toml; needs uv
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
