# The baseline holds the functions, and the types and constants of the public headers.

ABI_BUILD := $(BUILD)/abi
ABI_LIBRARIES := libpodfmt libpodfmt-exchange
# abidw knows a public header by its last name alone, and would take lib/core/file.h for one.
RENAME_PRIVATE := $(foreach path,$(wildcard lib/*.h lib/*/*.h lib/*/*/*.h),-fdebug-prefix-map=$(path)=private.h)

.PHONY: check-abi abi-baseline abi-description
check-abi: abi-description ## Fail if the interface has lost or changed anything since the baseline
	for library in $(ABI_LIBRARIES); do abidiff --harmless --no-added-syms --no-architecture \
		tests/abi/$$library.abi $(ABI_BUILD)/$$library.abi || exit; done
	@if grep -vxFf $(ABI_BUILD)/constants.txt tests/abi/constants.txt; then \
		echo "These constants have changed or are gone."; exit 1; fi

abi-baseline: abi-description ## Take the interface as it is now for the baseline
	cp $(ABI_LIBRARIES:%=$(ABI_BUILD)/%.abi) $(ABI_BUILD)/constants.txt tests/abi

abi-description: | $(AFTER_DEPS)
	@$(MAKE) -s BUILD=$(ABI_BUILD) CC=gcc CFLAGS='-O0 -g $(RENAME_PRIVATE)' EXTRAS= shared-exchange
	for library in $(ABI_LIBRARIES); do \
		abidw --headers-dir include/podfmt --drop-private-types --exported-interfaces-only \
		--no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed \
		--no-parameter-names --type-id-style hash \
		--out-file $(ABI_BUILD)/$$library.abi $(ABI_BUILD)/$$library.so || exit; done
	@sh tests/abi/constants.sh $(ABI_BUILD)
