# Each tests/**/test_*.c is a cmocka program, and each tests/**/test_*.py is run by pytest.
# Another part joins `make check` by giving it a prerequisite.

VENV ?= build/venv
NODE_TOOLS ?= build/node
NODE_BIN := $(NODE_TOOLS)/node_modules/.bin

TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/lib/test_*.c tests/lib/*/test_*.c \
	tests/lib/*/*/test_*.c))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TEST_ENV = BUILD=$(abspath $(BUILD)) NODE_TOOLS=$(abspath $(NODE_TOOLS)) SAMPLES='$(SAMPLES)'
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

$(BUILD)/tests/%.o: PART_CFLAGS = -Itests $(shell $(PKG_CONFIG) --cflags cmocka)

$(TEST_PROGRAMS): %: %.o $(TEST_SUPPORT) $(STATIC_LIB)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell $(PKG_CONFIG) --libs cmocka) -lm -o $@

$(VENV)/ready: tests/requirements.txt | $(AFTER_DEPS)
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

$(NODE_TOOLS)/ready: tests/package.json | $(AFTER_DEPS)
	mkdir -p $(@D) && cp $< $(@D)
	cd $(@D) && npm install --silent --no-audit --no-fund
	touch $@

.PHONY: check check-c check-pytest check-sanitized
# pytest starts first, since it often waits, and the C tests can fill those gaps.
check: check-pytest check-c ## Run the tests; with SAMPLES=DIR, also on every file under DIR

check-c: $(TEST_PROGRAMS:%=%.run)

%.run: %
	@$(TEST_ENV) $(TEST_RUNNER) $<

check-pytest: all $(VENV)/ready $(NODE_TOOLS)/ready
	$(TEST_ENV) $(VENV)/bin/python -m pytest -q -p no:cacheprovider -n 2 $(or $(PYTEST),tests)

check-sanitized: $(VENV)/ready $(NODE_TOOLS)/ready ## Run the tests of the library and the command under ASan and UBSan
	$(MAKE) BUILD=$(BUILD)/asan CFLAGS='$(SANITIZE)' PYTEST=tests/viewer/cli SWEEP_STEP=101 \
		check-c check-seeds check-pytest
