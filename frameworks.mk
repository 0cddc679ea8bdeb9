# Compare the product with the real frameworks. A long run: make test-frameworks COUNT=2000 SEED=7 KINDS=lllm
COUNT ?= 100
SEED ?= 1

.PHONY: test-frameworks

test-frameworks: $(INSTALLED)
	$(PYTHON) tests/agreement/run.py --count $(COUNT) --seed $(SEED) $(if $(VENVS),--venvs $(VENVS)) $(KINDS)
