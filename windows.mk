# The Python tests on Windows' own Python, under Wine. docs/windows.md describes the targets.

WINDOWS := build/windows
# Python 3.12 makes a call that Debian 12's Wine lacks.
WINDOWS_PYTHON_VERSION := 3.11
WINDOWS_PYTHON := $(WINDOWS)/python/python.exe
WINDOWS_PACKAGES := $(WINDOWS)/python/Lib/site-packages
WINDOWS_GIT := $(WINDOWS)/git/git.exe
WINDOWS_UV := $(WINDOWS)/uv/bin/uv
# A later rpds-py needs a DLL that this Wine lacks. distlib has the launcher that makes a program of a script.
WINDOWS_TEST_TOOLS := 'pytest>=9,<10' 'pytest-asyncio>=1.2,<2' 'pytest-lsp>=1,<2' rpds-py==0.18.0 'distlib<1'
WINDOWS_QUICK_TESTS := $(addprefix tests/cli/test_,$(addsuffix .py,encodings interruptions letter_case open_files paths saving)) \
	tests/lsp/test_uris.py
# Wine searches a whole folder for each name that is not in it, so the folders of passed tests are removed at once.
WINDOWS_PYTEST := -m pytest -q -p no:cacheprovider -o tmp_path_retention_policy=failed
# Wine reads the names of files in the encoding of the locale.
WINE := LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX="$(abspath $(WINDOWS)/wine)" WINEPATH="Z:$(abspath $(WINDOWS)/git)" wine

.PHONY: test-windows test-windows-quick windows-packages wine

# Under Wine, Python does not start unless its streams are pipes or a terminal.
test-windows: SHELL := bash
test-windows: windows-packages $(WINDOWS_GIT) wine
	set -o pipefail; true | $(WINE) $(WINDOWS_PYTHON) $(WINDOWS_PYTEST) $(ARGS) 2>&1 | cat

test-windows-quick:
	$(MAKE) test-windows ARGS="$(WINDOWS_QUICK_TESTS)"

# setuptools would pack whatever an earlier build left in build/lib.
windows-packages: $(WINDOWS_PYTHON) $(WINDOWS_UV)
	rm -rf build/lib
	$(WINDOWS_UV) pip install --quiet --python $(WINDOWS)/uv/bin/python --target $(WINDOWS_PACKAGES) \
		--python-platform x86_64-pc-windows-msvc --python-version $(WINDOWS_PYTHON_VERSION) \
		--reinstall-package agent-config-ls . $(WINDOWS_TEST_TOOLS)

$(WINDOWS_GIT): tests/windows/git_relay.py | windows-packages
	mkdir -p $(@D)/script
	cp $< $(@D)/script/__main__.py
	python3 -m zipapp $(@D)/script --python '"Z:$(abspath $(WINDOWS_PYTHON))" -I -S'
	cat $(WINDOWS_PACKAGES)/distlib/t64.exe $(@D)/script.pyz > $@

$(WINDOWS_PYTHON):
	@command -v micromamba >/dev/null || { echo "Install micromamba: it fetches Python for Windows."; exit 1; }
	rm -rf $(@D)
	micromamba create --yes --quiet --prefix "$(abspath $(@D))" --platform win-64 \
		--override-channels --channel conda-forge python=$(WINDOWS_PYTHON_VERSION) || { rm -f $@; exit 1; }

$(WINDOWS_UV):
	python3 -m venv $(WINDOWS)/uv
	$(WINDOWS)/uv/bin/python -m pip install --quiet --disable-pip-version-check 'uv<1'

wine:
	@command -v wine >/dev/null || { \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo env DEBIAN_FRONTEND=noninteractive \
			apt-get install -qq --yes --no-install-recommends wine wine64; }
