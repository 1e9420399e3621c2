# These tests share a stage, and judge the library's own sines.
$(filter $(BUILD)/tests/lib/draw/%,$(TEST_PROGRAMS)): $(BUILD)/tests/lib/draw/stage.o \
	$(BUILD)/lib/core/vector.o
$(BUILD)/tests/lib/draw/%.o: CPPFLAGS += -Ilib
