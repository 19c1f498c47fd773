PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.txt
# Tests start many servers, and each would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE
PYTEST := $(BIN)/python -m pytest --numprocesses logical --dist worksteal

.PHONY: run test test-slow test-postgres check benchmark translations pocket

run: .venv/installed
	$(BIN)/kasino-referee serve --lan --port $(PORT)

# Needs npm. With no FOLDER it goes to the data folder, from where an https site offers it.
pocket: .venv/installed
	$(BIN)/kasino-referee pocket $(if $(FOLDER),"$(FOLDER)")

# One process more than there are cores, because browser tests spend much of their time waiting.
test: .venv/installed-dev
	$(PYTEST) -m "not slow" --numprocesses $(shell $(PYTHON) -c 'import os; print(os.cpu_count() + 1)')

# The sweeps over every page, language and browser, and the longest journeys.
test-slow: .venv/installed-dev
	$(PYTEST) -m slow

# Needs PostgreSQL's programs, and starts a throwaway server with them.
test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.postgres $(PYTEST) tests/scoring -m "not sqlite"

# Needs Node.js.
check: export KASINO_DATA_DIR = $(CURDIR)/.data
check: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project types/tsconfig.worker.json
	node_modules/.bin/tsc --project types/tsconfig.pocket.json
	$(BIN)/python manage.py makemigrations --check --dry-run

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.taps
	$(BIN)/python -m benchmarks.rulings
	$(BIN)/python -m benchmarks.tournaments
	$(BIN)/python -m benchmarks.seatings
	$(BIN)/python -m benchmarks.partners
	$(BIN)/python -m benchmarks.clubs
	$(BIN)/python -m benchmarks.ratings
	$(BIN)/python -m benchmarks.evenings
	$(BIN)/python -m benchmarks.pocket chromium
	$(BIN)/python -m benchmarks.pocket webkit
	$(BIN)/python -m benchmarks.pocket chromium --one-core
	$(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.long_work
	$(BIN)/python -m benchmarks.exports
	$(BIN)/python -m benchmarks.bad_imports
	$(BIN)/python -m benchmarks.past_results
	$(BIN)/python -m benchmarks.hall
	$(BIN)/python -m benchmarks.hall --large
	$(BIN)/python -m benchmarks.stalls
	$(BIN)/python -m tests.postgres $(BIN)/python -m benchmarks.failover

# Needs gettext. The compiled catalogs are committed, so that users do not.
translations: .venv/installed-dev
	$(BIN)/python manage.py makemessages --all
	cd scoring && ../$(BIN)/python ../manage.py compilemessages

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

.venv/installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or newer is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(INSTALL) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) -e '.[dev]'
	touch $@
