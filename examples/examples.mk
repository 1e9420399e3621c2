EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))
DESIGNS := $(BUILD)/examples/write-designs
DEMO := $(BUILD)/demo

$(EXAMPLES): %: %.o $(EXCHANGE_STATIC) $(STATIC_LIB)
$(EXAMPLES): EXAMPLE_LIBS = $(EXCHANGE_LIBS)
$(DESIGNS): $(patsubst %.c,$(BUILD)/%.o,$(wildcard examples/designs/*.c)) $(STATIC_LIB)
$(EXAMPLES) $(DESIGNS):
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(EXAMPLE_LIBS) -lm -o $@

.PHONY: examples example-data demo
check-pytest: examples
examples: $(EXAMPLES) $(DESIGNS) ## Build the programs of examples/

example-data: $(DESIGNS) ## Write examples/data again, from examples/designs
	$(DESIGNS) examples/data

demo: $(BUILD)/pod-viewer ## Make a car of the sample model, and draw it and the sample car and track
	@mkdir -p $(DEMO)
	$< new car examples/taxi.glb $(DEMO)/TAXI.BV4 --force
	$< render $(DEMO)/TAXI.BV4 $(DEMO)/taxi.png --yaw 0.9 --pitch 0.3
	$< render examples/data/COMET.BV4 $(DEMO)/car.png --yaw 0.9 --pitch 0.3
	$< render examples/data/ISLAND.BL4 $(DEMO)/track.png
	$< render examples/data/ISLAND.BL4 $(DEMO)/start.png --view start
	@echo "Look at taxi.png, car.png, track.png and start.png in $(DEMO)/."
