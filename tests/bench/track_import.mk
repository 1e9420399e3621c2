.PHONY: bench-track-import
bench: bench-track-import

bench-track-import: $(BUILD)/pod-viewer ## Time `import` with one changed sector; fails at twice the time of an untouched track
	@python3 tests/bench/track_import.py $< examples/data/ISLAND.BL4 \
		$(if $(SAMPLES),$(shell find '$(SAMPLES)' -name ALDERON.BL4))
