VENV := .venv
PYTHON := $(VENV)/bin/python
INSTALLED := $(VENV)/installed
COMMAND := $(VENV)/bin/agent-config-ls

.PHONY: test lint lint-workflow demo docs bench test-install

test: $(INSTALLED)
	$(PYTHON) -m pytest -q

$(INSTALLED): pyproject.toml
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

lint: $(INSTALLED)
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
	$(PYTHON) -m mypy scripts
	$(VENV)/bin/lint-imports --no-cache

ACTIONLINT := build/actionlint/bin/actionlint

# actionlint passes each `run` to shellcheck.
lint-workflow: $(ACTIONLINT)
	sed -n '/^```yaml$$/,/^```$$/{/^```/!p}' docs/adopting.md | $(ACTIONLINT) -shellcheck $(dir $(ACTIONLINT))shellcheck -
	$(ACTIONLINT) -shellcheck $(dir $(ACTIONLINT))shellcheck .github/workflows/*.yml

$(ACTIONLINT):
	micromamba create --yes --quiet --prefix "$(abspath build/actionlint)" --override-channels --channel conda-forge \
		actionlint=1.7.12 shellcheck=0.11.0

# The example with mistakes must make `check` exit with 1.
demo: $(INSTALLED)
	$(COMMAND) check examples/crewai-mistakes; test $$? = 1

test-install: $(INSTALLED)
	scripts/test_install.sh $(PYTHON)

docs: $(INSTALLED)
	$(PYTHON) scripts/write_rules_manual.py docs/rules.md
	$(PYTHON) scripts/write_json_crew_schemas.py schemas

# VS Code's own JSON server, which comes with the editors.
JSON_PEER = $(EDITORS)/share/code-server/lib/vscode/extensions/json-language-features/server/dist/node/jsonServerMain.js

# An installed package comes compiled, and an editable one may not.
bench: $(INSTALLED)
	$(PYTHON) -m compileall -q server
	npm install --silent --prefix build/peer yaml-language-server@1.25.0
	$(MAKE) --silent $(EDITORS)/bin/nvim test-frameworks KINDS=crewai COUNT=1 >/dev/null
	$(PYTHON) bench/bench.py --command $(COMMAND) --crewai-python build/frameworks/crewai/bin/python \
		--yaml-peer build/peer/node_modules/.bin/yaml-language-server --json-peer $(JSON_PEER) $(ARGS)

-include editors.mk frameworks.mk platforms.mk windows.mk
