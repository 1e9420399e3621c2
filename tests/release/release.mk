DIST_NAME := libpodfmt-$(VERSION)
DIST := $(BUILD)/dist
COMMIT_OF_1_0 := 0eb5ffabfa67cc29be6f6c5c5c6a91a723247052
MINGW ?= x86_64-w64-mingw32

# What git tracks; in an unpacked archive, everything that was not built.
LIST_SOURCES = if [ -e .git ]; then git ls-files -z; else find . \( -path './$(BUILD)' \
	-o -path ./build -o -name __pycache__ \) -prune -o -type f -printf '%P\0'; fi

.PHONY: dist distcheck
dist: ## Make the source archive, under build/dist
	@mkdir -p $(DIST)
	@$(LIST_SOURCES) > $(DIST)/files
	@LC_ALL=C sort -z $(DIST)/files | tar --create --gzip --file $(DIST)/$(DIST_NAME).tar.gz \
		--null --files-from - --transform 's|^|$(DIST_NAME)/|' --owner 0 --group 0 --numeric-owner
	@rm $(DIST)/files && echo $(DIST)/$(DIST_NAME).tar.gz

# Release 1.0.0 is taken from git's history, which an unpacked archive lacks.
distcheck: dist $(VENV)/ready $(FOREIGN_READY) ## Install from that archive elsewhere, and use what it installs
	ARCHIVE='$(abspath $(DIST)/$(DIST_NAME).tar.gz)' SOURCES='$(abspath $(SOURCES))' \
		COMMIT_OF_1_0=$(COMMIT_OF_1_0) $(VENV)/bin/python -m pytest -q -p no:cacheprovider \
		tests/release/distcheck.py $(if $(wildcard .git),,-k 'not 1_0_0')

# The programs for other machines. Each target has a build of its own, under RELEASE.

RELEASE := $(BUILD)/release
RELEASE_CFLAGS ?= -O2
RELEASE_TARGETS := windows linux-x86_64 linux-arm64 macos-x86_64 macos-arm64
LICENSES := $(DIST)/LICENSES.txt

# zig cc links for an old glibc and for macOS without their SDKs.
ZIG_TOOLS ?= build/zig
ZIG_VERSION := 0.14.1
zig = CC='$(abspath $(ZIG_TOOLS))/bin/zig cc -target $(1)' LINK=shared
FOR_windows = CC=$(MINGW)-gcc AR=$(MINGW)-ar LDFLAGS='-s -Wl,--no-insert-timestamp'
FOR_LINUX = $(call zig,$(1)-linux-gnu.2.17) LDFLAGS='-s -Wl,-rpath,\$$$$ORIGIN'
FOR_MACOS = $(call zig,$(1)-macos.11.0) LDFLAGS=-s INSTALL_NAME_DIR=@loader_path
FOR_linux-x86_64 = $(call FOR_LINUX,x86_64)
FOR_linux-arm64 = $(call FOR_LINUX,aarch64)
FOR_macos-x86_64 = $(call FOR_MACOS,x86_64)
FOR_macos-arm64 = $(call FOR_MACOS,aarch64)
release_make = $(MAKE) -s BUILD=$(RELEASE)/$(1) $(FOR_$(1)) CFLAGS='$(RELEASE_CFLAGS)' \
	LIBRARIES=source PAGE=built-in WEB=$(WEB) WASM=$(WASM)

$(ZIG_TOOLS)/$(ZIG_VERSION): | $(AFTER_DEPS)
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check ziglang==$(ZIG_VERSION)
	ln -sf "$$($(@D)/bin/python -c 'import ziglang; print(ziglang.__path__[0])')/zig" $(@D)/bin/zig
	touch $@

$(LICENSES): tests/release/licenses.sh LICENSE $(FOREIGN_READY) $(SOURCES)/jansson/ready $(SOURCES)/civetweb/ready
	@mkdir -p $(@D) && sh $< $(SOURCES) > $@

.PHONY: release release-parts wheels windows-zips $(foreach goal,build wheel,$(RELEASE_TARGETS:%=$(goal)-%))
$(patsubst %,build-%,$(filter-out windows,$(RELEASE_TARGETS))): $(ZIG_TOOLS)/$(ZIG_VERSION)
$(RELEASE_TARGETS:%=build-%): build-%: web $(LICENSES)
	+$(call release_make,$*) shared-exchange viewer

wheels: $(RELEASE_TARGETS:%=wheel-%) ## Make Python's sdist and all wheels, under build/dist; wheel-windows and so on make one
	$(VENV)/bin/python -m hatchling build --target sdist --directory $(DIST)

$(RELEASE_TARGETS:%=wheel-%): wheel-%: build-% $(VENV)/ready
	cp $(LICENSES) $(RELEASE)/$*
	$(if $(filter-out windows,$*),{ printf '\n\n======== The runtime of zig cc\n\n' && \
		cat $(ZIG_TOOLS)/lib/*/site-packages/ziglang/LICENSE; } >> $(RELEASE)/$*/LICENSES.txt)
	PODFMT_BUILT=$(RELEASE)/$* $(VENV)/bin/python -m hatchling build --target wheel --directory $(DIST)

WINDOWS_KIT := $(DIST_NAME)-windows-dev
windows-zips: build-windows ## Make the zips for Windows, under build/dist
	rm -rf $(RELEASE)/$(WINDOWS_KIT) $(DIST)/*-$(VERSION)-windows*.zip
	+$(call release_make,windows) install-exchange PREFIX=/$(WINDOWS_KIT) DESTDIR=$(RELEASE) >/dev/null
	sed -i 's|^prefix=.*|prefix=$${pcfiledir}/../..|' $(RELEASE)/$(WINDOWS_KIT)/lib/pkgconfig/*.pc
	cp $(LICENSES) $(RELEASE)/$(WINDOWS_KIT)
	cd $(RELEASE) && zip -qrX9 $(abspath $(DIST))/$(WINDOWS_KIT).zip $(WINDOWS_KIT)
	zip -qjX9 $(DIST)/pod-viewer-$(VERSION)-windows.zip $(RELEASE)/windows/pod-viewer.exe $(LICENSES)

# Another part joins the release by giving release-parts a prerequisite that writes to DIST.
release-parts: dist wheels windows-zips
release: release-parts ## Make all that is handed out, with checksums, under build/dist
	cd $(DIST) && sha256sum *-$(VERSION)[-.]* $$(ls *.html 2>/dev/null) LICENSES.txt > SHA256SUMS && cat SHA256SUMS

RELEASE_ENV = $(TEST_ENV) DIST=$(abspath $(DIST)) VERSION=$(VERSION) MINGW=$(MINGW)
RELEASE_PYTEST = $(VENV)/bin/python -m pytest -q -p no:cacheprovider
WITH_WINE = sh tests/release/with-wine.sh $(RELEASE)/wine $(RELEASE)/windows/pod-viewer.exe

.PHONY: check-wheels check-windows check-windows-all
check-windows: windows-zips viewer $(VENV)/ready ## Test the zips for Windows under Wine
	$(RELEASE_ENV) $(WITH_WINE) $(RELEASE_PYTEST) tests/release/on_windows.py

check-windows-all: check-windows examples $(NODE_TOOLS)/ready ## Also run the command's own tests on the exe
	$(TEST_ENV) POD_VIEWER=$(abspath $(RELEASE))/wine/pod-viewer $(WITH_WINE) $(RELEASE_PYTEST) -n 2 \
		--basetemp '$(RELEASE)/Jeux vidéo 游戏' -m 'not posix and not system_build' $(or $(PYTEST),tests/viewer/cli)

check-wheels: release check-windows ## Also test the wheels: one installed, and one under qemu
	$(RELEASE_ENV) $(RELEASE_PYTEST) tests/release/wheels.py
