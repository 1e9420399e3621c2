MANDIR ?= $(PREFIX)/share/man
COMPLETIONS_DIR ?= $(PREFIX)/share/bash-completion/completions

.PHONY: install-viewer uninstall-viewer
install: install-viewer
install-viewer: viewer
	install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(MANDIR)/man1" "$(DESTDIR)$(COMPLETIONS_DIR)"
	install -m 755 $(VIEWER) "$(DESTDIR)$(BINDIR)"
	install -m 644 viewer/pod-viewer.1 "$(DESTDIR)$(MANDIR)/man1"
	install -m 644 viewer/pod-viewer.bash "$(DESTDIR)$(COMPLETIONS_DIR)/pod-viewer"

uninstall: uninstall-viewer
uninstall-viewer:
	rm -f "$(DESTDIR)$(BINDIR)/pod-viewer$(EXE)" "$(DESTDIR)$(MANDIR)/man1/pod-viewer.1" \
		"$(DESTDIR)$(COMPLETIONS_DIR)/pod-viewer"
