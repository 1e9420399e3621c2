.PHONY: check-blender
check-blender: all $(VENV)/ready $(BPY_READY) ## Take cars through Blender and back; with SAMPLES=DIR, also ARC and XR
	$(TEST_ENV) MODEL_EDITOR=blender BPY_PYTHON=$(abspath $(BPY_PYTHON)) $(VENV)/bin/python -m pytest -q \
		-p no:cacheprovider tests/viewer/cli/models/test_reshape.py
