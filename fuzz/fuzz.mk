# `make fuzz` and OSS-Fuzz both build through fuzz/build.sh, which makes the goal `fuzzers`.

FUZZ_SECONDS ?= 60
OUT ?= $(BUILD)/fuzz
HARNESSES := $(patsubst fuzz/%_fuzzer.c,%,$(wildcard fuzz/*_fuzzer.c))
FUZZ_SUPPORT := $(patsubst %,$(BUILD)/tests/support/%.o,pile stand_ins specimen transcript \
	edit_script file_invariants scene_invariants)
HARNESS_NEEDS = $(BUILD)/fuzz/harness.o $(FUZZ_SUPPORT) $(LIB_OBJECTS)
SEEDS := $(BUILD)/fuzz/seeds
# These also link libpodfmt-exchange.
EXCHANGE_HARNESSES := $(patsubst fuzz/%_fuzzer.c,%,$(shell grep -ls 'include.*exchange' fuzz/*_fuzzer.c))
EXCHANGE_PROGRAMS := $(EXCHANGE_HARNESSES:%=$(BUILD)/fuzz/%_replay) $(EXCHANGE_HARNESSES:%=$(OUT)/%_fuzzer)
$(EXCHANGE_PROGRAMS): $(EXCHANGE_OBJECTS) $(EXCHANGE_FOREIGN)
$(EXCHANGE_PROGRAMS): HARNESS_LIBS = $(EXCHANGE_LIBS)

$(BUILD)/fuzz/%.o $(FUZZ_SUPPORT): PART_CFLAGS = -Itests -Ilib

$(BUILD)/fuzz/write_seeds: $(BUILD)/fuzz/seeds.o $(FUZZ_SUPPORT) $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

$(SEEDS)/ready: $(BUILD)/fuzz/write_seeds $(wildcard fuzz/seeds/*/*)
	rm -rf $(SEEDS) && mkdir -p $(HARNESSES:%=$(SEEDS)/%)
	$(if $(wildcard fuzz/seeds/),cp -R fuzz/seeds/. $(SEEDS))
	$< $(SEEDS) && touch $@

# In `make check`, under any compiler: the seeds, and every input that ever failed.

$(HARNESSES:%=$(BUILD)/fuzz/%_replay): %_replay: %_fuzzer.o $(BUILD)/fuzz/replay.o $(HARNESS_NEEDS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(HARNESS_LIBS) -lm -o $@

.PHONY: check-seeds
check: check-seeds
check-seeds: $(HARNESSES:%=replay-%)
replay-%: $(BUILD)/fuzz/%_replay $(SEEDS)/ready
	@$< $(SEEDS)/$*/* $(wildcard fuzz/regressions/$*/*)

# With a fuzzing engine

.PHONY: fuzzers fuzz fuzz-build
fuzzers: $(HARNESSES:%=$(OUT)/%_fuzzer)

$(HARNESSES:%=$(OUT)/%_fuzzer): $(OUT)/%_fuzzer: $(BUILD)/fuzz/%_fuzzer.o $(BUILD)/fuzz/mutator.o \
		$(HARNESS_NEEDS) $(SEEDS)/ready
	$(CXX) $(CXXFLAGS) $(filter %.o,$^) $(LIB_FUZZING_ENGINE) $(HARNESS_LIBS) -lm -o $@
	cat $(or $(wildcard fuzz/dictionaries/$*.dict),fuzz/dictionaries/*.dict) > $@.dict
	rm -f $@_seed_corpus.zip
	zip -qj $@_seed_corpus.zip $(SEEDS)/$*/* $(wildcard fuzz/regressions/$*/*)

FUZZ_WORK := $(BUILD)/fuzz/work
FUZZ_FLAGS := -O2 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all

fuzz: $(HARNESSES:%=fuzz-%) ## Fuzz each harness for FUZZ_SECONDS, under ASan and UBSan

fuzz-build: | $(AFTER_DEPS)
	+CC=clang CXX=clang++ CFLAGS='$(FUZZ_FLAGS)' CXXFLAGS='$(FUZZ_FLAGS)' \
		LIB_FUZZING_ENGINE=-fsanitize=fuzzer OUT=$(BUILD)/fuzz WORK=$(FUZZ_WORK) fuzz/build.sh

fuzz-%: fuzz-build
	@mkdir -p $(BUILD)/fuzz/corpus/$* $(BUILD)/fuzz/found
	@$(BUILD)/fuzz/$*_fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=$(if $(filter import,$*),200000,70000) \
		-dict=$(BUILD)/fuzz/$*_fuzzer.dict -artifact_prefix=$(BUILD)/fuzz/found/$*- \
		$(BUILD)/fuzz/corpus/$* $(FUZZ_WORK)/latest/fuzz/seeds/$* $(wildcard fuzz/regressions/$*) \
		2>$(BUILD)/fuzz/$*.log || { tail -n 40 $(BUILD)/fuzz/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/fuzz/$*.log)"
