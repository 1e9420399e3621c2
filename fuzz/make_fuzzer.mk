$(BUILD)/fuzz/make_replay $(OUT)/make_fuzzer: $(BUILD)/tests/support/toy.o
