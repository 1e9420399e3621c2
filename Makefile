# `make help` lists the goals. Each part keeps its rules beside its files, in a .mk file.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
BUILD ?= build
CFLAGS ?= -O3
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/.*define PODFMT_VERSION "\(.*\)"/\1/p' include/podfmt/base.h)
# An enum's constants are plain ints in C, though newer clangs warn of them beside a float.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wno-enum-float-conversion
# Without contraction, floating point gives the same pixels under every compiler.
ALL_CFLAGS = -std=c11 -ffp-contract=off $(WARNINGS) -Iinclude $(PART_CFLAGS) $(CPPFLAGS) $(CFLAGS)

# In `make deps demo`, nothing is built before its tools are there, also under -j.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

# The goals that a newcomer starts with use every core.
ifeq ($(MAKELEVEL)$(if $(MAKECMDGOALS),,all)$(filter-out deps demo check lint,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

.PHONY: all help deps clean install always
.DELETE_ON_ERROR:

all: ## Build the libraries and pod-viewer, under build/

install: ## Install under PREFIX, LIBDIR and DESTDIR

deps: ## Install what the goals named beside it need; alone, what check and lint need
	@sh .ci/deps $(filter-out deps,$(MAKECMDGOALS))

clean: ## Remove build/
	rm -rf $(BUILD)

help: ## Show this list
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F'|' '{ printf "  make %-15s %s\n", $$1, $$2 }'

$(BUILD)/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

PARTS := viewer examples fuzz tests python
include lib/lib.mk
include lib/exchange/libraries.mk lib/exchange/exchange.mk
include tests/tests.mk
include $(filter-out tests/tests.mk,$(wildcard $(PARTS:%=%/*.mk) $(PARTS:%=%/*/*.mk)))
# Other builds lie under BUILD too, with their own lists of headers.
-include $(wildcard $(foreach top,$(addprefix $(BUILD)/,lib $(PARTS)), \
	$(top)/*.d $(top)/*/*.d $(top)/*/*/*.d $(top)/*/*/*/*.d))
