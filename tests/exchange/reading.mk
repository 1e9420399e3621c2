$(BUILD)/tests/exchange/test_read_gltf.o: PART_CFLAGS += $(if $(WITH_DRACO),-DPODFMT_WITH_DRACO)

MODELS ?= $(SAMPLES)/../models
PRINT_MODEL := $(BUILD)/tests/exchange/blender/print_model

$(PRINT_MODEL): %: %.o $(EXCHANGE_STATIC) $(STATIC_LIB)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(EXCHANGE_LIBS) -o $@

.PHONY: check-models
check-models: $(PRINT_MODEL) $(BPY_READY) ## Compare the reader with Blender's importers on all under MODELS
	$(BPY_PYTHON) tests/exchange/blender/compare.py $< $(MODELS)
