.PHONY: check-blender-tracks
check-blender-tracks: all $(VENV)/ready $(BPY_READY) ## Take tracks through Blender and back
	$(TEST_ENV) BPY_PYTHON=$(abspath $(BPY_PYTHON)) $(VENV)/bin/python -m pytest -q -p no:cacheprovider \
		tests/viewer/cli/models/blender_tracks.py
