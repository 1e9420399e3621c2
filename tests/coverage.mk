# The figure of libpodfmt counts the C tests and the fuzzers' seeds. That of libpodfmt-exchange also
# counts the command's tests, which hold its output against other programs. SAMPLES is not used, so
# the figures are the same on every machine.

COVERAGE := $(BUILD)/coverage
COVERAGE_FLAGS := -O1 -fprofile-instr-generate -fcoverage-mapping -DPODFMT_PIECES_APART
COVERAGE_CC ?= clang
PROFILES := $(abspath $(COVERAGE))/profiles
# Takes the folder for the profiles, and the goals.
profile = LLVM_PROFILE_FILE=$(PROFILES)/$(1)/%m.profraw $(MAKE) BUILD=$(COVERAGE) \
	CC='$(COVERAGE_CC)' CFLAGS='$(COVERAGE_FLAGS)' SAMPLES= PYTEST=tests/viewer/cli $(2)

# Takes a library's name, its profiles, its sources, and the least percentages of lines and of
# branches. The command holds both libraries whole, so it has the map of their lines.
COVERED = $(COVERAGE)/pod-viewer -instr-profile=$(COVERAGE)/$(1).profdata $(3)
define report_coverage
	@llvm-profdata merge -o $(COVERAGE)/$(1).profdata $(2:%=$(PROFILES)/%/*.profraw)
	@llvm-cov show -show-branches=count $(COVERED) > $(COVERAGE)/$(1)-lines.txt
	@llvm-cov report $(COVERED) > $(COVERAGE)/$(1)-files.txt
	@awk '$$1 == "TOTAL" { \
		printf "$(1): %s of %d lines, %s of %d branches\n", $$10, $$8, $$13, $$11; \
		enough = $$10 + 0 >= $(4) && $$13 + 0 >= $(5) \
	} END { exit !enough }' $(COVERAGE)/$(1)-files.txt
endef

.PHONY: coverage coverage-report
coverage: | $(AFTER_DEPS) ## Measure the lines and branches that the tests reach; fails under 95% of libpodfmt's
	rm -rf $(PROFILES)
	+$(call profile,c,check-c check-seeds)
	+$(call profile,command,check-pytest)
	$(MAKE) -s coverage-report

coverage-report:
	@echo "Each file and each line is in $(COVERAGE)/*-files.txt and *-lines.txt."
	$(call report_coverage,libpodfmt,c,$(filter-out lib/exchange lib/%.mk,$(wildcard lib/*)),95,95)
	$(call report_coverage,libpodfmt-exchange,c command,lib/exchange,95,85)
