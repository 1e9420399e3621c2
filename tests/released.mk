# The command of release 1.0.0, built from git's history, to compare with.
RELEASED := $(BUILD)/1.0.0/build/pod-viewer

$(RELEASED): | $(AFTER_DEPS)
	rm -rf $(BUILD)/1.0.0 && mkdir -p $(BUILD)/1.0.0
	git archive $(COMMIT_OF_1_0) | tar -x -C $(BUILD)/1.0.0
	$(MAKE) -s -C $(BUILD)/1.0.0 BUILD=build build/pod-viewer

.PHONY: check-released bench bench-exchange
check-released: $(BUILD)/pod-viewer $(RELEASED) $(VENV)/ready ## Import what release 1.0.0 exports; with SAMPLES=DIR, also of those
	$(TEST_ENV) RELEASED=$(abspath $(RELEASED)) $(VENV)/bin/python -m pytest -q -p no:cacheprovider \
		-n 2 tests/release/folders_of_1_0_0.py

bench: bench-exchange
bench-exchange: $(BUILD)/pod-viewer $(RELEASED) ## Time export and import against release 1.0.0
	@python3 tests/bench/exchange.py $(abspath $< $(RELEASED) $(SAMPLES))
