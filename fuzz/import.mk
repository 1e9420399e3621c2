# The seeds of import_fuzzer.c are the folders that are kept of release 1.0.0.
KEPT_FOLDERS := $(patsubst %/file.json,%,$(wildcard tests/viewer/cli/export/version-1/*/file.json))

replay-import $(OUT)/import_fuzzer: $(SEEDS)/import-ready
$(SEEDS)/import-ready: $(SEEDS)/ready
	@$(foreach kept,$(KEPT_FOLDERS),(cd $(kept) && LC_ALL=C tail -v -c +1 *) > $(SEEDS)/import/$(notdir $(kept)) &&) touch $@
