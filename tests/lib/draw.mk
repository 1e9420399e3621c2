# These tests share a stage, and judge the library's own sines. check-cross links them a second way.
DRAW_TESTS := $(filter $(BUILD)/tests/lib/draw/%,$(TEST_PROGRAMS))
$(DRAW_TESTS) $(DRAW_TESTS:%=%-shared$(EXE)): $(BUILD)/tests/lib/draw/stage.o $(BUILD)/lib/core/vector.o
$(BUILD)/tests/lib/draw/%.o: CPPFLAGS += -Ilib
