# Both libraries in WebAssembly. CFLAGS and LDFLAGS are for the host's compiler.
WASM_CC ?= clang --target=wasm32-wasi
WASM_CFLAGS ?= -O3 -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
WASM ?= $(BUILD)/wasm

# The module has one thread. Clang 14 cannot link thread-local storage, such as errno, without
# atomics, and crashes on any other model of it.
ONE_THREAD := -ftls-model=local-exec -D_Thread_local= -D__thread=
WASM_COMPILE = $(WASM_CC) -std=c11 -ffp-contract=off -fvisibility=hidden $(ONE_THREAD) \
	$(WARNINGS) -Iinclude -Ilib -Iviewer $(FOREIGN_INCLUDES) $(WASM_CFLAGS)
# With the stack first, an overflow traps instead of running into the data.
WASM_LINK = $(WASM_CC) $(WASM_CFLAGS) -Wl,--strip-debug,--stack-first,-z,stack-size=1048576
WASM_OBJECTS := $(patsubst %.c,$(WASM)/%.o,$(LIB_SOURCES))
WASM_EXCHANGE := $(EXCHANGE_SOURCES:%.c=$(WASM)/%.o) $(call foreign_objects,$(WASM))

$(eval $(call foreign_rules,$(WASM),$$(WASM_CC) $(ONE_THREAD) $$(WASM_CFLAGS)))
$(WASM_EXCHANGE): viewer/web/web.mk | $(FOREIGN_READY)

$(WASM)/lib/exchange/media/other_pictures.o: WASM_COMPILE += -fwrapv

$(WASM)/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(WASM_COMPILE) -MMD -MP -c $< -o $@

# The page: a folder for `pod-viewer serve`, which finds it beside itself, or for any static host.
WEB := $(BUILD)/web
WEB_SOURCES := $(wildcard viewer/web/page/*.* viewer/web/page/*/*.*)
WEB_FILES := $(WEB_SOURCES:viewer/web/page/%=%) podfmt.wasm
WEB_OBJECTS := $(patsubst %.c,$(WASM)/%.o,$(wildcard viewer/web/wasm/*.c))
WEB_INSTALLED = $(DESTDIR)$(PREFIX)/share/podfmt/web
-include $(WEB_OBJECTS:.o=.d) $(WASM_OBJECTS:.o=.d) $(WASM_EXCHANGE:.o=.d)

.PHONY: web web-left-out one-file-left-out install-web uninstall-web lint-web format-web
web: $(WEB_FILES:%=$(WEB)/%) ## Build the web page, as build/web and build/pod-viewer.html; it needs clang

$(WEB)/podfmt.wasm: $(WEB_OBJECTS) $(WASM_OBJECTS) $(WASM_EXCHANGE)
	@mkdir -p $(@D)
	$(WASM_LINK) -mexec-model=reactor -Wl,--export-dynamic,--export=malloc,--export=free $^ -o $@

$(WEB)/%: viewer/web/page/%
	@mkdir -p $(@D) && cp $< $@

WEB_SAMPLES := $(addprefix examples/data/,COMET.BV4 COMET.BV3 ISLAND.BL4 SWIFT.vob MENU.IMG) \
	examples/taxi.glb
$(WEB)/samples.js: viewer/web/page/samples.js $(WEB_SAMPLES)
	@mkdir -p $(@D) && cp $< $@
	@for file in $(WEB_SAMPLES); do \
		echo "PACKED.set('$${file##*/}', '$$(gzip -9n < $$file | base64 | tr -d '\n')');"; done >> $@

# The same as one file. `make web` takes it along if esbuild is there, or is about to be.
ESBUILD ?= esbuild
ONE_FILE := $(BUILD)/pod-viewer.html
WITH_ONE_FILE ?= $(and $(shell command -v $(ESBUILD)),$(wildcard /usr/share/doc/wasi-libc/copyright))
web: $(if $(WITH_ONE_FILE)$(AFTER_DEPS),$(ONE_FILE),one-file-left-out)
one-file-left-out:
	@echo "pod-viewer.html needs Debian's esbuild and wasi-libc, and is left out. 'make deps web' adds it."

$(WASM)/licenses.txt: tests/release/licenses.sh LICENSE $(FOREIGN_READY)
	@mkdir -p $(@D) && sh $< $(SOURCES) page > $@

$(ONE_FILE): viewer/web/bundle.sh $(WASM)/licenses.txt $(WEB_FILES:%=$(WEB)/%) | $(AFTER_DEPS)
	ESBUILD=$(ESBUILD) sh $< $(WEB) $(WASM)/licenses.txt > $@

release-parts: $(BUILD)/dist/pod-viewer.html
$(BUILD)/dist/pod-viewer.html: $(ONE_FILE)
	@mkdir -p $(@D) && cp $< $@

$(BUILD)/page.c: $(WEB_FILES:%=$(WEB)/%) viewer/web/embed.sh
	@mkdir -p $(@D) && sh viewer/web/embed.sh $(WEB) $(WEB_FILES) > $@

$(BUILD)/page.o: $(BUILD)/page.c | $(VIEWER_NEEDS)
	$(CC) $(CFLAGS) -Iinclude -Iviewer $(VIEWER_CFLAGS) -c $< -o $@

install-web: web
	@for file in $(WEB_FILES); do \
		install -d "$$(dirname "$(WEB_INSTALLED)/$$file")" && \
		install -m 644 "$(WEB)/$$file" "$(WEB_INSTALLED)/$$file" || exit; done

uninstall: uninstall-web
uninstall-web:
	rm -rf "$(WEB_INSTALLED)"
	@rmdir "$(DESTDIR)$(PREFIX)/share/podfmt" 2>/dev/null || true

# `make` and `make install` take the page along if its tools are there, or are about to be.
WASM_TOOLS := $(realpath $(foreach part,libgcc-file-name file-name=libc.a prog-name=wasm-ld,\
	$(shell $(WASM_CC) -print-$(part) 2>/dev/null)))
WITH_PAGE ?= $(and $(word 3,$(WASM_TOOLS)),$(or $(wildcard $(FOREIGN_READY)),$(shell command -v dpkg-source)))
all: $(if $(WITH_PAGE),web)
install: $(if $(WITH_PAGE)$(AFTER_DEPS),install-web,web-left-out)
web-left-out:
	@echo "The page of 'pod-viewer serve' needs clang and dpkg-dev, and is left out. 'make deps install' adds it."

check-pytest: web $(ONE_FILE)
# WebAssembly has no sanitizers, so that build takes these objects.
check-sanitized: export WASM := $(WASM)

lint: lint-web
lint-web: $(NODE_TOOLS)/ready
	$(NODE_BIN)/tsc --checkJs --project viewer/web
	cd viewer/web && $(abspath $(NODE_BIN))/biome ci --error-on-warnings

format: format-web
format-web: $(NODE_TOOLS)/ready
	cd viewer/web && $(abspath $(NODE_BIN))/biome check --write
