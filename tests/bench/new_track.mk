.PHONY: bench-new-track
bench: bench-new-track

bench-new-track: $(BUILD)/pod-viewer ## Time `new track` on 100,000 triangles; fails past 10 s or 500 MB
	@python3 tests/bench/new_track.py $<
