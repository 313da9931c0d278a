PYTHON ?= python3
PATHS ?= fixtures/valid
BASE ?= 2c9b80a
BIN := .venv/bin
BENCH := build/bench
NPM := integrations/npm
HOSTS := tools/hosts

.PHONY: validate test check generate npm vscode interop hosts lowest newest wheels bench

# Make takes any non-zero status for a failure, so warnings must not give one.
validate: .venv/installed
	@$(BIN)/advisorlint check --fail-on error $(PATHS)

test: .venv/installed-dev
	$(BIN)/pytest -q

check: test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: .venv/installed-dev
	$(BIN)/python tools/generate.py

# Writes build/advisorlint-schemas-<version>.tgz, with the version of the Python package.
npm: $(NPM)/node_modules/installed
	node $(NPM)/scripts/build.js
	cd build && npm pack --loglevel warn ./npm

# Writes build/advisorlint-<version>.vsix.
vscode: npm
	integrations/vscode/install-dependencies
	node integrations/vscode/build.mjs

$(NPM)/node_modules/installed: $(NPM)/package-lock.json
	cd $(NPM) && npm ci --ignore-scripts
	@touch $@

interop: .venv/installed-dev npm
	tests/interop/install
	PATH="$(CURDIR)/$(BIN):$$PATH" tests/interop/run

# Asks the real hosts, and rewrites tools/hosts/record.json. Needs Linux, Node.js 20 and 1.4 GB.
hosts: .venv/installed $(HOSTS)/node_modules/installed
	PYTHONPATH=tools $(BIN)/python -m hosts.run
	PYTHONPATH=tools $(BIN)/python -m hosts.hook_settings

$(HOSTS)/node_modules/installed: $(HOSTS)/package-lock.json
	cd $(HOSTS) && npm ci --ignore-scripts
	@touch $@

# The tests, on the lowest versions that pyproject.toml allows.
lowest:
	$(PYTHON) -m venv --clear build/lowest
	$(PYTHON) tools/lowest.py > build/lowest/constraints.txt
	build/lowest/bin/pip install -q -c build/lowest/constraints.txt -e '.[dev]'
	build/lowest/bin/pytest -q

# The tests, on the newest Python that conda-forge has, and without the optional C parser for YAML.
newest:
	rm -rf build/newest
	micromamba create -q -y -p $(CURDIR)/build/newest -c conda-forge python pip
	build/newest/bin/python -m pip install -q -e '.[dev]'
	build/newest/bin/python -m pip uninstall -q -y ruamel.yaml.clib
	build/newest/bin/python -m pytest -q

# Asks pip for the wheels of every supported platform.
wheels: .venv/installed-dev
	$(BIN)/python tools/wheels.py

# An ordinary install is compiled, as a user's is. ONLY names some of the benchmarks in tools/bench/run.py.
# BASE is a commit to compare with.
bench: $(BENCH)/peers/installed
	$(PYTHON) -m venv $(BENCH)/ours
	$(BENCH)/ours/bin/pip install -q .
	$(PYTHON) -m venv --clear $(BENCH)/base
	$(BENCH)/base/bin/pip install -q "git+file://$(CURDIR)@$$(git rev-parse $(BASE))"
	$(BENCH)/ours/bin/python tools/bench/run.py $(ONLY)

$(BENCH)/peers/installed: tools/bench/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q -r $<
	@touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@

export PIP_DISABLE_PIP_VERSION_CHECK = 1
export npm_config_audit = false
export npm_config_fund = false
export npm_config_update_notifier = false
