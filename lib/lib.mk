BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

ABI_VERSION := 1
LIB_SOURCES := $(filter-out lib/exchange/%,$(wildcard lib/*.c lib/*/*.c lib/*/*/*.c))
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/%.o)
LIB_HEADERS := $(filter-out %/exchange.h,$(wildcard include/podfmt/*.h))
STATIC_LIB := $(BUILD)/libpodfmt.a

# SHARED_NAME is the file, SONAME what a program loads, and LINK_NAME what -lpodfmt finds.
HOST := $(shell $(CC) -dumpmachine 2>/dev/null)
SHARED_DIR = $(LIBDIR)
EXPORTS := -DPODFMT_BUILDING -fPIC -fvisibility=hidden
# Names that start with two underscores are the compiler's, which it shares between objects.
LOCALIZE = $(OBJCOPY) --wildcard -G 'podfmt_*' -G '_podfmt_*' -G '__*'
ifneq ($(findstring mingw,$(HOST))$(findstring windows,$(HOST)),)
SONAME := libpodfmt-$(ABI_VERSION).dll
SHARED_NAME := $(SONAME)
SHARED_DIR = $(BINDIR)
IMPORT_NAME := libpodfmt.dll.a
SHARED_FLAGS = -shared -static-libgcc -Wl,--version-script=lib/podfmt.map \
	-Wl,--out-implib,$(BUILD)/$(IMPORT_NAME)
# The version script picks the exports. With dllexport, a static program would export them too.
# In the default code model, each inner name would bring a global one: .refptr.NAME.
EXPORTS := $(if $(findstring x86_64,$(HOST)),-mcmodel=small)
# MinGW's own isfinite and isnan set this warning off.
WARNINGS += -Wno-float-conversion
else ifneq ($(findstring darwin,$(HOST)),)
SONAME := libpodfmt.$(ABI_VERSION).dylib
SHARED_NAME := $(SONAME)
LINK_NAME := libpodfmt.dylib
SHARED_FLAGS = -dynamiclib -install_name '$(LIBDIR)/$(SONAME)' -headerpad_max_install_names \
	-compatibility_version $(ABI_VERSION) -current_version $(VERSION)
# Apple's ld -r makes hidden names local by itself.
LOCALIZE := :
else
SONAME := libpodfmt.so.$(ABI_VERSION)
SHARED_NAME := libpodfmt.so.$(VERSION)
LINK_NAME := libpodfmt.so
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME) -Wl,--version-script=lib/podfmt.map
endif
SHARED_LIB := $(BUILD)/$(SHARED_NAME)
SHARED_LINKS := $(filter-out $(SHARED_NAME),$(SONAME) $(LINK_NAME))
link_shared = $(foreach name,$(SHARED_LINKS),ln -sf $(SHARED_NAME) "$(1)/$(name)" &&) true

$(LIB_OBJECTS): PART_CFLAGS = -Ilib $(EXPORTS)

.PHONY: lib shared-lib install-lib uninstall uninstall-lib
all: lib
lib: $(STATIC_LIB) shared-lib ## Build the library alone
shared-lib: $(SHARED_LIB)

# The archive holds one object, in which only the public names are global: the inner ones are short
# (arena_new), and would clash with a program's. gcc must be told to finish link-time optimization.
FINISH_LTO = $(if $(filter -flto%,$(CFLAGS)),$(filter -flto% -O%,$(CFLAGS)) \
	$(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel))
$(STATIC_LIB): $(LIB_OBJECTS)
	@echo link $@
	@$(CC) $(filter -m% --target=%,$(CFLAGS)) $(FINISH_LTO) -r -nostdlib $^ -o $(BUILD)/podfmt.o
	@$(LOCALIZE) $(BUILD)/podfmt.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/podfmt.o

$(SHARED_LIB): $(LIB_OBJECTS) lib/podfmt.map
	@echo link $@
	@$(CC) $(CFLAGS) $(SHARED_FLAGS) $(LDFLAGS) $(LIB_OBJECTS) -lm -o $@
	@$(call link_shared,$(BUILD))

# The templates are filled as they are installed, since PREFIX may be given only then.
CMAKE_DIR = $(LIBDIR)/cmake/podfmt
CMAKE_FILES := podfmt-config.cmake podfmt-config-version.cmake
FILLED := VERSION ABI_VERSION PREFIX LIBDIR INCLUDEDIR SHARED_DIR SHARED_NAME SONAME IMPORT_NAME
FILL = sed $(foreach name,$(FILLED),-e 's|@$(name)@|$(subst &,\&,$($(name)))|g')
fill = $(FILL) $(3) $(1) > "$(DESTDIR)$(2)" && chmod 644 "$(DESTDIR)$(2)"
# pkg-config can move what is under ${prefix}, and needs a backslash before a space.
PC_SPELLING = -e 's|dir=$(PREFIX)/|dir=$${prefix}/|' -e '/^[a-z]*=/s| |\\ |g'

install: install-lib
install-lib: lib ## Install the libraries, the headers, podfmt.pc and the CMake files alone
	install -d "$(DESTDIR)$(INCLUDEDIR)/podfmt" "$(DESTDIR)$(SHARED_DIR)" \
		"$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(CMAKE_DIR)"
	install -m 644 $(LIB_HEADERS) "$(DESTDIR)$(INCLUDEDIR)/podfmt"
	install -m 644 $(STATIC_LIB) $(IMPORT_NAME:%=$(BUILD)/%) "$(DESTDIR)$(LIBDIR)"
	install -m 755 $(SHARED_LIB) "$(DESTDIR)$(SHARED_DIR)"
	@$(call link_shared,$(DESTDIR)$(LIBDIR))
	@$(call fill,podfmt.pc.in,$(LIBDIR)/pkgconfig/podfmt.pc,$(PC_SPELLING))
	@$(foreach name,$(CMAKE_FILES),$(call fill,lib/$(name).in,$(CMAKE_DIR)/$(name)) &&) true

uninstall: uninstall-lib ## Remove what install put in place; give it the same variables
uninstall-lib:
	rm -f $(LIB_HEADERS:include/%="$(DESTDIR)$(INCLUDEDIR)/%") \
		"$(DESTDIR)$(SHARED_DIR)/$(SHARED_NAME)" \
		$(foreach name,libpodfmt.a $(IMPORT_NAME) $(SHARED_LINKS) pkgconfig/podfmt.pc \
			$(CMAKE_FILES:%=cmake/podfmt/%),"$(DESTDIR)$(LIBDIR)/$(name)")
	@rmdir "$(DESTDIR)$(INCLUDEDIR)/podfmt" "$(DESTDIR)$(CMAKE_DIR)" 2>/dev/null || true
