FRAMES := $(BUILD)/tests/bench/frames
FRAMES_OBJECTS := $(FRAMES).o $(BUILD)/tests/bench/llvmpipe.o

$(FRAMES_OBJECTS): PART_CFLAGS = -Ilib -D_XOPEN_SOURCE=700

$(FRAMES): $(FRAMES_OBJECTS) $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell $(PKG_CONFIG) --libs osmesa) -lm -o $@

$(FRAMES).wasm: tests/bench/frames.c $(WASM_OBJECTS)
	@mkdir -p $(@D)
	$(WASM_LINK) -Iinclude -Ilib $^ -o $@

# The sample of that name under SAMPLES, or else our own of its kind.
frames_sample = "$$({ $(if $(SAMPLES),find '$(SAMPLES)' -iname $(1);) \
	ls examples/data/*$(suffix $(1)); } | head -n 1)"

.PHONY: bench bench-frames
bench: bench-frames
bench-frames: $(FRAMES) $(FRAMES).wasm ## Time the renderer against llvmpipe and in WebAssembly
	@sh tests/bench/frames.sh $^ $(call frames_sample,ALDERON.BL4) $(call frames_sample,XR.vob)
