BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

ABI_VERSION := 1
LIB_SOURCES := $(filter-out lib/exchange/%,$(wildcard lib/*.c lib/*/*.c lib/*/*/*.c))
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/%.o)
LIB_HEADERS := $(filter-out %/exchange.h,$(wildcard include/podfmt/*.h))
STATIC_LIB := $(BUILD)/libpodfmt.a

HOST := $(shell $(CC) -dumpmachine 2>/dev/null)
SYSTEM := $(if $(findstring mingw,$(HOST))$(findstring windows,$(HOST)),windows,$(if \
	$(findstring darwin,$(HOST))$(findstring macos,$(HOST)),macos,elf))

# Each takes a library's name. shared_name is the file, soname what a program loads, and link_name
# what -l finds. shared_flags also takes the version script.
SHARED_DIR = $(LIBDIR)
CODE_MODEL := -fPIC
EXPORTS := -DPODFMT_BUILDING $(CODE_MODEL) -fvisibility=hidden
# Names that start with two underscores are the compiler's, which it shares between objects.
LOCALIZE = $(OBJCOPY) --wildcard -G 'podfmt_*' -G '_podfmt_*' -G '__*' -G 'DW.ref.*'
ifeq ($(SYSTEM),windows)
EXE := .exe
SHARED_DIR = $(BINDIR)
soname = $(1)-$(ABI_VERSION).dll
shared_name = $(soname)
import_name = $(1).dll.a
shared_flags = -shared -static-libgcc -Wl,--version-script=$(2) -Wl,--out-implib,$(BUILD)/$(import_name)
# The version script picks the exports. With dllexport, a static program would export them too.
# In the default code model, each inner name would bring a global one: .refptr.NAME.
CODE_MODEL := $(if $(findstring x86_64,$(HOST)),-mcmodel=small)
EXPORTS := $(CODE_MODEL)
# MinGW's own isfinite and isnan set this warning off.
WARNINGS += -Wno-float-conversion
else ifeq ($(SYSTEM),macos)
INSTALL_NAME_DIR ?= $(LIBDIR)
soname = $(1).$(ABI_VERSION).dylib
shared_name = $(soname)
link_name = $(1).dylib
shared_flags = -dynamiclib -install_name '$(INSTALL_NAME_DIR)/$(soname)' \
	-headerpad_max_install_names -compatibility_version $(ABI_VERSION) -current_version $(VERSION)
# Apple's ld -r makes hidden names local by itself.
LOCALIZE := :
# A library holds its own place, so another LIBDIR links it again.
PLACE := $(BUILD)/install-name
$(PLACE): always
	@mkdir -p $(@D) && echo '$(INSTALL_NAME_DIR)' | cmp -s - $@ || echo '$(INSTALL_NAME_DIR)' > $@
else
soname = $(1).so.$(ABI_VERSION)
shared_name = $(1).so.$(VERSION)
link_name = $(1).so
shared_flags = -shared -Wl,-soname,$(soname) -Wl,--version-script=$(2)
endif
shared_links = $(filter-out $(shared_name),$(soname) $(link_name))
link_shared = $(foreach name,$(shared_links),ln -sf $(shared_name) "$(2)/$(name)" &&) true

SONAME := $(call soname,libpodfmt)
SHARED_NAME := $(call shared_name,libpodfmt)
IMPORT_NAME := $(call import_name,libpodfmt)
SHARED_LIB := $(BUILD)/$(SHARED_NAME)

$(LIB_OBJECTS): PART_CFLAGS = -Ilib $(EXPORTS)

.PHONY: lib shared-lib install-lib uninstall uninstall-lib
all: lib
lib: $(STATIC_LIB) shared-lib ## Build the library alone
shared-lib: $(SHARED_LIB)

# The archive holds one object, in which only the public names are global: the inner ones are short
# (arena_new), and would clash with a program's. gcc must be told to finish link-time optimization.
FINISH_LTO = $(if $(filter -flto%,$(CFLAGS)),$(filter -flto% -O%,$(CFLAGS)) \
	$(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel))
define archive
	@echo link $@
	@$(CC) $(filter -m% --target=%,$(CFLAGS)) $(FINISH_LTO) -r -nostdlib $^ -o $(@:.a=.o)
	@$(LOCALIZE) $(@:.a=.o)
	@rm -f $@ && $(AR) rcs $@ $(@:.a=.o)
endef

$(STATIC_LIB): $(LIB_OBJECTS)
	$(archive)

$(SHARED_LIB): $(LIB_OBJECTS) lib/podfmt.map $(PLACE)
	@echo link $@
	@$(CC) $(CFLAGS) $(call shared_flags,libpodfmt,lib/podfmt.map) $(LDFLAGS) $(LIB_OBJECTS) -lm -o $@
	@$(call link_shared,libpodfmt,$(BUILD))

# The templates are filled as they are installed, since PREFIX may be given only then.
CMAKE_DIR = $(LIBDIR)/cmake/podfmt
CMAKE_FILES := podfmt-config.cmake podfmt-config-version.cmake
FILLED := VERSION ABI_VERSION PREFIX LIBDIR INCLUDEDIR SHARED_DIR SHARED_NAME SONAME IMPORT_NAME
FILL = sed $(foreach name,$(FILLED),-e 's|@$(name)@|$(subst &,\&,$($(name)))|g')
fill = $(FILL) $(3) $(1) > "$(DESTDIR)$(2)" && chmod 644 "$(DESTDIR)$(2)"
# pkg-config can move what is under ${prefix}, and needs a backslash before a space.
PC_SPELLING = -e 's|dir=$(PREFIX)/|dir=$${prefix}/|' -e '/^[a-z]*=/s| |\\ |g'

# Each takes a library's name and its headers.
define install_library
	install -d "$(DESTDIR)$(INCLUDEDIR)/podfmt" "$(DESTDIR)$(SHARED_DIR)" \
		"$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(CMAKE_DIR)"
	install -m 644 $(2) "$(DESTDIR)$(INCLUDEDIR)/podfmt"
	install -m 644 $(addprefix $(BUILD)/,$(1).a $(import_name)) "$(DESTDIR)$(LIBDIR)"
	install -m 755 $(BUILD)/$(shared_name) "$(DESTDIR)$(SHARED_DIR)"
	@$(call link_shared,$(1),$(DESTDIR)$(LIBDIR))
endef
uninstall_library = rm -f $(2:include/%="$(DESTDIR)$(INCLUDEDIR)/%") \
	"$(DESTDIR)$(SHARED_DIR)/$(shared_name)" $(foreach name,$(1).a $(import_name) $(shared_links) \
	pkgconfig/$(1:lib%=%).pc,"$(DESTDIR)$(LIBDIR)/$(name)")

install: install-lib
install-lib: lib ## Install libpodfmt alone, with its headers, podfmt.pc and the CMake files
	$(call install_library,libpodfmt,$(LIB_HEADERS))
	@$(call fill,podfmt.pc.in,$(LIBDIR)/pkgconfig/podfmt.pc,$(PC_SPELLING))
	@$(foreach name,$(CMAKE_FILES),$(call fill,lib/$(name).in,$(CMAKE_DIR)/$(name)) &&) true

uninstall: uninstall-lib ## Remove what install put in place; give it the same variables
uninstall-lib:
	$(call uninstall_library,libpodfmt,$(LIB_HEADERS)) $(CMAKE_FILES:%="$(DESTDIR)$(CMAKE_DIR)/%")
	@rmdir "$(DESTDIR)$(INCLUDEDIR)/podfmt" "$(DESTDIR)$(CMAKE_DIR)" 2>/dev/null || true
