# Every target sets up what it needs in .venv. `make test PYTHON=python3.13` picks the Python.
PYTHON ?= python3
VENV ?= .venv
SECONDS ?= 120
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
PYTEST := $(BIN)/pytest -q --numprocesses auto --maxprocesses 4
CORE := _core/shim.pxd _sizes.py _search/*.p* _players/layouts.py _players/*/*.pxd _players/*/*.py
SOURCES := $(wildcard $(addprefix src/rummy13/,$(CORE)))

.PHONY: demo build test lint docs bench crosscheck perft fuzz sanitize mutate installs lowest client
.PHONY: platforms wine redis compare versus fit ppo pins generate format clean

.NOTPARALLEL:

demo: build
	$(BIN)/rummy13 score "4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d" --wild 8

build: $(VENV)/built

test: lint docs
	$(PYTEST)
	RUMMY13_PURE=1 $(PYTEST) -m "not once"

lint: $(VENV)/with-dev build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: $(VENV)/with-dev build
	$(BIN)/sphinx-build -q -n -W --keep-going -E -b html docs docs/_build/html

generate: $(VENV)/with-dev build
	$(BIN)/python -m tests.schema
	$(BIN)/python -m tests.api
	$(BIN)/python -m tests.storage.golden

format: $(VENV)/with-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: $(VENV)/with-bench build
	$(BIN)/python -m benchmarks $(ONLY)

compare: $(VENV)/with-bench build
	$(BIN)/python -m benchmarks.against $(COMMIT) $(ONLY)

versus: $(VENV)/with-bench build
	SECONDS=$(SECONDS) $(BIN)/python -m benchmarks.versus $(COMMIT) $(ONLY)

fit: $(VENV)/with-fit build
	$(BIN)/python -m benchmarks.fit_expert
	$(BIN)/python -m benchmarks.fit_analysis

ppo: $(VENV)/with-ppo build
	$(BIN)/python docs/examples/train_ppo.py

# The long checks, which docs/contributing.md describes.
crosscheck: $(VENV)/with-dev build
	$(BIN)/python -m tests.long.crosscheck

perft: $(VENV)/with-dev build
	$(BIN)/python -m tests.long.perft

fuzz: $(VENV)/with-dev $(VENV)/with-fuzz build
	$(BIN)/python -m tests.long.fuzz $(SECONDS)

sanitize: $(VENV)/with-dev build
	$(BIN)/python -m tests.long.sanitize

mutate: $(VENV)/with-dev $(VENV)/with-mutate build
	rm -rf mutants
	$(BIN)/mutmut run
	$(BIN)/mutmut results

installs: $(VENV)/with-dev
	$(BIN)/python -m tests.long.installs $(PYTHONS)

platforms: $(VENV)/with-dev $(VENV)/with-platforms
	$(BIN)/python -m tests.long.platforms $(ONLY)

wine: $(VENV)/with-dev $(VENV)/with-platforms
	$(BIN)/python -m tests.long.platforms --pytest $(ONLY)

# The tests, with the oldest release of each package that a user may have.
lowest:
	$(PYTHON) -m venv --clear build/lowest
	sed -n '/^dependencies =/,/^testing =/p' pyproject.toml | grep -oE '[a-z-]+>=[0-9.]+' \
		| sed 's/>=/==/' | sort -u > build/lowest/pins.txt
	echo 'pyarrow<21' >> build/lowest/pins.txt  # later ones refuse NumPy 1 without saying so to pip
	build/lowest/bin/pip install --quiet --constraint build/lowest/pins.txt -e ".[dev]"
	build/lowest/bin/pytest -q -p no:anyio

# Move the pins to the newest releases that 3.11.0 accepts, since Debian's own Python is 3.11.2.
# Then run `make test`, and mend what they turn up.
pins: $(VENV)/with-platforms
	$(BIN)/uv pip compile --quiet --upgrade --python-version 3.11 --extra dev --no-annotate \
		--custom-compile-command "make pins" --output-file constraints.txt pyproject.toml

client: $(VENV)/with-dev build
	$(BIN)/python -m tests.long.client

redis: $(VENV)/with-dev build
	command -v redis-server || { echo "install Debian's or conda-forge's redis-server"; exit 1; }
	$(BIN)/pytest -q tests/long/test_redis.py

clean:
	rm -rf $(VENV) build dist mutants docs/_build src/*.egg-info src/rummy13/_core/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/built: pyproject.toml setup.py $(SOURCES) | $(BIN)/python
	$(INSTALL) -e .
	touch $@

# Installing an extra compiles the core too, so `build` then has nothing left to do.
$(VENV)/with-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[$*]"
	touch $@ $(VENV)/built
