# The library's tests for Windows, for 32 bits, and for a big-endian machine.

CROSS := $(BUILD)/cross
CROSS_TARGETS := windows i686 s390x
CROSS_HOST_windows = $(MINGW)
CROSS_HOST_i686 := i686-linux-gnu
CROSS_HOST_s390x := s390x-linux-gnu
CROSS_SYSTEM_windows := Windows
# Wine gets a folder of its own, reads file names in the locale's encoding, and must neither offer
# to fetch .NET nor add to the desktop's menus.
CROSS_RUNNER_windows := env WINEPREFIX=$(abspath $(CROSS))/wine WINEDEBUG=-all LC_ALL=C.UTF-8 \
	WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= \
	WINEPATH="$(abspath $(CROSS))/windows;$(abspath $(CROSS))/windows/cmocka/bin" wine
qemu = qemu-$(1) -L /usr/$(CROSS_HOST_$(2)) -E LD_LIBRARY_PATH=$(CROSS)/$(2):$(CROSS)/$(2)/cmocka/lib
CROSS_RUNNER_i686 := $(call qemu,i386,i686)
CROSS_RUNNER_s390x := $(call qemu,s390x,s390x)

.PHONY: check-cross $(CROSS_TARGETS:%=check-cross-%) check-as-shared
check-cross: $(CROSS_TARGETS:%=check-cross-%) ## Test the library as a DLL under Wine, on i686 and on s390x

$(CROSS_TARGETS:%=check-cross-%): check-cross-%: $(CROSS)/%/cmocka/ready
	PKG_CONFIG_LIBDIR=$(abspath $(<D))/lib/pkgconfig $(MAKE) BUILD=$(CROSS)/$* SWEEP_STEP=97 \
		CC=$(CROSS_HOST_$*)-gcc AR=$(CROSS_HOST_$*)-ar TEST_RUNNER='$(CROSS_RUNNER_$*)' \
		check-as-shared

# Debian has cmocka for the machine's own architecture only, so it is built from Debian's source.
$(CROSS)/cmocka-source/CMakeLists.txt: | $(AFTER_DEPS)
	sh tests/release/debian-source.sh cmocka $(@D)

$(CROSS)/%/cmocka/ready: $(CROSS)/cmocka-source/CMakeLists.txt
	cmake --log-level=ERROR -Wno-dev -S $(<D) -B $(@D)/work -DCMAKE_C_COMPILER=$(CROSS_HOST_$*)-gcc \
		-DCMAKE_SYSTEM_NAME=$(or $(CROSS_SYSTEM_$*),Linux) -DCMAKE_INSTALL_PREFIX=$(abspath $(@D)) \
		-DCMAKE_INSTALL_LIBDIR=lib -DWITH_EXAMPLES=OFF \
		-DCMAKE_SHARED_LINKER_FLAGS=-static-libgcc >/dev/null
	$(MAKE) -s -C $(@D)/work install >/dev/null
	touch $@

# What follows is made with the target's compiler. The tests use the shared library, and one of them
# the static one too.
SHARED_TESTS := $(patsubst %,%-shared$(EXE),$(TEST_PROGRAMS) $(BUILD)/tests/release/file_names)
STATIC_TEST := $(BUILD)/tests/release/file_names-static$(EXE)

$(SHARED_TESTS): %-shared$(EXE): %.o $(TEST_SUPPORT) $(SHARED_LIB)
$(STATIC_TEST): %-static$(EXE): %.o $(STATIC_LIB)
$(SHARED_TESTS) $(STATIC_TEST):
	@$(CC) $(CFLAGS) $(LDFLAGS) $(^:%.dll=$(BUILD)/$(IMPORT_NAME)) \
		$(shell $(PKG_CONFIG) --libs cmocka) -lm -o $@

# Both write the same file.
$(STATIC_TEST).run: | $(lastword $(SHARED_TESTS)).run

check-as-shared: $(patsubst %,%.run,$(SHARED_TESTS) $(STATIC_TEST))
