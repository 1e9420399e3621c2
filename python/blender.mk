# The Blender add-on. Its tests run in PyPI's bpy, which is Blender as a module of Python 3.11.

ADDON := podfmt-$(VERSION)-blender.zip
HOST_ADDON := $(BUILD)/addon/$(ADDON)
BPY_VERSION ?= 5.0.1
BPY_BASE ?= python3.11
BPY_TOOLS := build/bpy-$(BPY_VERSION)
BPY_PYTHON ?= $(BPY_TOOLS)/bin/python
BPY_READY := $(if $(filter $(BPY_TOOLS)/%,$(BPY_PYTHON)),$(BPY_TOOLS)/ready)

$(BPY_TOOLS)/ready: | $(AFTER_DEPS)
	$(BPY_BASE) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile bpy==$(BPY_VERSION) \
		'numpy<2' $$(grep '^pytest==' tests/requirements.txt)
	touch $@

.PHONY: addon host-addon check-addon
release-parts: addon
addon: wheels ## Make the Blender add-on with all wheels, under build/dist
	python3 python/pack_addon.py $(BUILD)/dist/$(ADDON) $(BUILD)/dist/podfmt-$(VERSION)-*.whl

host-addon: shared-lib shared-exchange $(VENV)/ready ## Make it for this machine only, under build/addon
	@rm -rf $(dir $(HOST_ADDON))
	PODFMT_BUILT=$(BUILD) $(VENV)/bin/python -m hatchling build --target wheel --directory $(dir $(HOST_ADDON))
	python3 python/pack_addon.py $(HOST_ADDON) $(dir $(HOST_ADDON))*.whl

check-addon: $(if $(ADDON_ZIP),,host-addon) $(BPY_READY) ## Install that, or ADDON_ZIP, in Blender BPY_VERSION and test it
	$(TEST_ENV) ADDON_ZIP='$(abspath $(or $(ADDON_ZIP),$(HOST_ADDON)))' \
		$(BPY_PYTHON) tests/blender/run.py $(or $(PYTEST),tests/blender/addon_*.py)
