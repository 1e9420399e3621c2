BPY_PYTHON ?= python3

.PHONY: check-blender-tracks
check-blender-tracks: all $(VENV)/ready ## Take tracks through Blender and back; BPY_PYTHON names a Python that has bpy 4.5
	$(TEST_ENV) BPY_PYTHON=$(BPY_PYTHON) $(VENV)/bin/python -m pytest -q -p no:cacheprovider \
		tests/viewer/cli/models/blender_tracks.py
