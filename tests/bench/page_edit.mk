.PHONY: bench-page-edit
bench: bench-page-edit

bench-page-edit: $(BUILD)/pod-viewer.html $(VENV)/ready ## Time an edit in the page, in Chromium; fails past 100 ms
	@$(VENV)/bin/python tests/bench/page_edit.py $< examples/data/COMET.BV4
