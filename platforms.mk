# The Pythons and platforms that the project claims, besides the one that runs .venv.

UV := build/uv/bin/uv
NEWEST := build/newest-python
NEWEST_PYTHON := $(NEWEST)/venv/bin/python
NEWEST_INSTALLED := $(NEWEST)/venv/installed
# What depends on Python's release or on the YAML parser.
QUICK_TESTS := tests/syntax tests/lsp/test_cases.py tests/features/test_limits.py

.PHONY: test-wheels test-newest-python test-newest-python-quick

test-wheels: $(UV)
	python3 tests/install/resolve_wheels.py $(UV)

# ruamel.yaml.clib has no wheel for this Python, so these runs also have PyYAML's C parser throughout.
test-newest-python: $(NEWEST_INSTALLED)
	$(NEWEST_PYTHON) -m pytest -q

test-newest-python-quick: $(NEWEST_INSTALLED)
	$(NEWEST_PYTHON) -m pytest -q $(QUICK_TESTS)

$(UV):
	python3 -m venv build/uv
	build/uv/bin/python -m pip install --quiet --disable-pip-version-check 'uv>=0.14,<1'

$(NEWEST)/bin/python:
	@command -v micromamba >/dev/null || { echo "Install micromamba: it fetches the newest Python."; exit 1; }
	micromamba create --yes --quiet --prefix "$(abspath $(NEWEST))" --override-channels --channel conda-forge \
		python=3.15.1 || { rm -f $@; exit 1; }

$(NEWEST_INSTALLED): pyproject.toml | $(NEWEST)/bin/python
	$(NEWEST)/bin/python -m venv $(NEWEST)/venv
	$(NEWEST_PYTHON) -m pip install --quiet --disable-pip-version-check --only-binary :all: --editable '.[test]'
	touch $@
