# The VS Code extension, and the tests in real editors. docs/editors.md describes the targets.

VENV ?= .venv
PYTHON ?= $(VENV)/bin/python
INSTALLED ?=

EXTENSION := vscode-extension
EDITOR_TESTS := tests/editors
VSIX := dist/agent-config-ls.vsix
EDITORS ?= build/editors
OLDEST_NEOVIM ?= build/oldest-neovim
EDITOR_ENV = EDITORS="$(abspath $(EDITORS))" VENV="$(abspath $(VENV))" VSIX="$(abspath $(VSIX))"
EXTENSION_MODULES := $(EXTENSION)/node_modules/.package-lock.json
EDITOR_TEST_MODULES := $(EDITOR_TESTS)/node_modules/.package-lock.json
EDITOR_TOOLS := $(EDITORS)/bin/nvim $(EDITOR_TEST_MODULES) editor-browser

.PHONY: vsix lint-extension test-extension test-oldest-neovim test-editors screenshots editor-browser

# setuptools would pack whatever an earlier build left in build/lib.
vsix: $(INSTALLED) $(EXTENSION_MODULES)
	rm -rf build/lib $(EXTENSION)/dist
	$(PYTHON) -m pip wheel --quiet --no-deps --wheel-dir $(EXTENSION)/dist .
	mkdir -p $(dir $(VSIX))
	cd $(EXTENSION) && npm run --silent build
	cd $(EXTENSION) && npx vsce package --no-dependencies --allow-missing-repository --out "$(abspath $(VSIX))"

lint-extension: $(EXTENSION_MODULES)
	cd $(EXTENSION) && npm run --silent lint
	$(EXTENSION)/node_modules/.bin/oxlint --deny-warnings $(EDITOR_TESTS)
	$(EXTENSION)/node_modules/.bin/prettier --print-width 120 --check "$(EDITOR_TESTS)/**/*.mjs"

test-extension: $(EXTENSION_MODULES)
	cd $(EXTENSION) && npm test --silent

test-oldest-neovim: $(INSTALLED) $(OLDEST_NEOVIM)/bin/nvim
	$(EDITOR_ENV) NEOVIM="$(abspath $(OLDEST_NEOVIM))/bin/nvim" node --test --test-reporter=spec $(EDITOR_TESTS)/neovim.test.mjs

test-editors: test-extension test-oldest-neovim vsix $(EDITOR_TOOLS)
	$(EDITOR_ENV) node --test --test-concurrency=1 --test-reporter=spec $(EDITOR_TESTS)/*.test.mjs

screenshots: vsix $(EDITOR_TOOLS)
	$(EDITOR_ENV) node $(EDITOR_TESTS)/screenshots.mjs docs/images/vscode.png build/screenshots

$(EXTENSION_MODULES) $(EDITOR_TEST_MODULES): %/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund

$(EDITORS)/bin/nvim:
	@command -v micromamba >/dev/null || { echo "Install micromamba: it fetches Neovim and code-server."; exit 1; }
	micromamba create --yes --quiet --prefix "$(abspath $(EDITORS))" --override-channels --channel conda-forge \
		nvim=0.12.2 code-server=4.114.0 || { rm -f $@; exit 1; }

$(OLDEST_NEOVIM)/bin/nvim:
	@command -v micromamba >/dev/null || { echo "Install micromamba: it fetches Neovim."; exit 1; }
	micromamba create --yes --quiet --prefix "$(abspath $(OLDEST_NEOVIM))" --override-channels --channel conda-forge \
		nvim=0.11.3 || { rm -f $@; exit 1; }

editor-browser:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo env DEBIAN_FRONTEND=noninteractive \
			apt-get install -qq --yes --no-install-recommends chromium fonts-dejavu-core fonts-liberation; }
