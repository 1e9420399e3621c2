.PHONY: bench-new-car
bench: bench-new-car

bench-new-car: $(BUILD)/pod-viewer ## Time `new car` on 100,000 triangles; fails past 3 s or 200 MB
	@python3 tests/bench/new_car.py $<
