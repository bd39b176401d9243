# Thin wrappers. On Windows, which has no make, run the commands themselves (see README.md).
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Stamps: what a learner needs is installed; so are the development tools; so are the book's.
LEARNER := $(VENV)/.learner
READY := $(VENV)/.ready
SITE := $(VENV)/.site
PLACE := $(VENV)/.place-$(firstword $(shell pwd -P | cksum))
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
# `make lab LANG=ja`. A locale such as ja_JP.UTF-8, which shares the name, selects nothing.
EDITION := $(if $(filter en ja,$(LANG)),--lang $(LANG))
ifneq ($(EDITION),)
unexport LANG
endif

.PHONY: run lab test test-browser test-installs test-newest lint notebooks site bench lock

run: $(LEARNER)
	$(BIN)/mlcourse run $(EDITION) $(ARGS)

lab: $(LEARNER)
	$(BIN)/mlcourse lab $(ARGS) $(EDITION)

test: $(READY)
	$(BIN)/pytest -n auto $(ARGS)

test-browser: $(READY)
	$(BIN)/pytest tests/browser -m browser $(ARGS)

test-installs: $(READY)
	$(BIN)/pytest tests/installs -m installs $(ARGS)

test-newest: $(READY)
	$(BIN)/pytest tests/installs -m newest $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: $(READY)
	$(BIN)/python -m mlcourse.build $(ARGS)

site: $(SITE)
	$(BIN)/python -m mlcourse.site $(ARGS)

bench: $(READY)
	$(BIN)/python benchmarks/headless.py $(ARGS)
	$(BIN)/python benchmarks/chapters.py
	$(BIN)/python benchmarks/commands.py

lock: $(READY)
	$(BIN)/uv pip compile -q pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate -o requirements.txt $(ARGS)

# An environment holds its own path, so one that was moved or copied is made again.
$(PLACE):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.13 ...")'
	$(PYTHON) -m venv $(if $(wildcard $(VENV)/.place-*),--clear) $(VENV)
	touch $@

# uv installs several times as fast as pip.
$(LEARNER): $(PLACE) requirements.txt pyproject.toml
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.txt uv
	$(INSTALL) -c requirements.txt -e ".[lab]"
	touch $@

# uv leaves the libraries uncompiled. Under PYTHONDONTWRITEBYTECODE, each of the tests' hundreds of
# processes would compile them again.
$(READY): $(LEARNER)
	$(INSTALL) -r requirements.txt
	$(BIN)/python -m compileall -qq -j 0 $(VENV)/lib helpers mlcourse mlcourse_tables || true
	touch $@

$(SITE): $(LEARNER)
	$(INSTALL) -c requirements.txt -e ".[site]"
	touch $@
