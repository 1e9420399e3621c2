C_SOURCES := $(wildcard $(foreach top,lib viewer examples fuzz tests,$(top)/*.c $(top)/*/*.c $(top)/*/*/*.c $(top)/*/*/*/*.c))
C_HEADERS := $(wildcard $(foreach top,include lib viewer examples fuzz tests,$(top)/*.h $(top)/*/*.h $(top)/*/*/*.h))
LINT_FLAGS = -std=c11 $(WARNINGS) -Werror -Iinclude -Ilib -Itests -Iviewer $(LINT_CFLAGS)

.PHONY: lint lint-c lint-python format
lint: lint-c lint-python ## Run the compilers' warnings, the linters and the type checkers

lint-c: $(C_SOURCES:%=$(BUILD)/lint/%.ok)
	clang-format --dry-run --Werror $(C_SOURCES) $(C_HEADERS)

# clang-tidy also gives clang's warnings.
$(BUILD)/lint/%.ok: % .clang-tidy | $(AFTER_DEPS)
	@mkdir -p $(@D) && echo lint $<
	@gcc $(LINT_FLAGS) -fsyntax-only -MMD -MP -MT $@ -MF $@.needs $<
	@clang-tidy --quiet $< -- $(LINT_FLAGS) -fno-caret-diagnostics
	@touch $@
-include $(wildcard $(C_SOURCES:%=$(BUILD)/lint/%.ok.needs))

lint-python: $(VENV)/ready
	$(VENV)/bin/ruff check --no-cache .
	$(VENV)/bin/ruff format --no-cache --check .
	$(VENV)/bin/mypy --strict --cache-dir $(BUILD)/mypy $(wildcard python/podfmt python/blender python/*.py examples/*.py examples/*/*.py)

format: $(VENV)/ready ## Format the C and the Python
	clang-format -i $(C_SOURCES) $(C_HEADERS)
	$(VENV)/bin/ruff format --no-cache .
