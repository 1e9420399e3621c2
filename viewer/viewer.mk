VIEWER := $(BUILD)/pod-viewer$(EXE)
VIEWER_SOURCES := $(wildcard viewer/cli/*.c viewer/cli/*/*.c)
VIEWER_OBJECTS := $(VIEWER_SOURCES:%.c=$(BUILD)/%.o)
# The command has its own copy of these, as each library has.
VIEWER_PARTS := $(patsubst %,$(BUILD)/lib/core/%.o,error number system words)
VIEWER_CFLAGS = -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64
LINT_CFLAGS += $(VIEWER_CFLAGS)

# Jansson and CivetWeb come as libpodfmt-exchange's libraries do.
PREPARE_jansson = sed 's/@json_inline@/inline/; s/@json_have_localeconv@/0/; s/@json_have_[a-z_]*@/1/' \
	src/jansson_config.h.in > src/jansson_config.h && touch src/jansson_private_config.h
ifeq ($(LIBRARIES),source)
VIEWER_NEEDS := $(patsubst %,$(SOURCES)/%/ready,jansson civetweb zlib)
VIEWER_INCLUDES := $(patsubst %,-isystem $(SOURCES)/%,jansson/src civetweb/include zlib) -DCIVETWEB_API=
VIEWER_CFLAGS += $(VIEWER_INCLUDES)
VIEWER_FOREIGN := $(patsubst %,$(BUILD)/foreign/%.o,civetweb/src/civetweb $(addprefix jansson/src/,dump \
	error hashtable hashtable_seed load memory pack_unpack strbuffer strconv utf value))
VIEWER_PARTS += $(VIEWER_FOREIGN) $(BUILD)/foreign/zlib/crc32.o
$(VIEWER_FOREIGN): $(BUILD)/foreign/%.o: $(VIEWER_NEEDS)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -w -DNDEBUG $(VIEWER_INCLUDES) -DNO_SSL -DNO_CGI -DNO_FILES \
		-DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_SYS_TYPES_H -D__USE_MINGW_ANSI_STDIO \
		-c $(SOURCES)/$*.c -o $@
else
VIEWER_CFLAGS += $(call package_cflags,jansson zlib)
VIEWER_LIBS = $(shell $(PKG_CONFIG) --libs jansson zlib) -lcivetweb
endif

ifeq ($(SYSTEM),windows)
WINDRES ?= $(HOST)-windres
VIEWER_PARTS += $(BUILD)/viewer/windows/resources.o
VIEWER_LIBS += -static -lwinpthread -lws2_32 -lshell32
$(BUILD)/viewer/windows/resources.o: viewer/windows/pod-viewer.rc viewer/windows/pod-viewer.manifest
	@mkdir -p $(@D)
	$(WINDRES) -I $(<D) $< -o $@
else
VIEWER_LIBS += -pthread
endif

# With PAGE=built-in the command holds the page, and needs no other file.
ifeq ($(PAGE),built-in)
VIEWER_CFLAGS += -DWITH_BUILT_IN_PAGE
VIEWER_PARTS += $(BUILD)/page.o
endif

# With LINK=shared it loads both libraries in place of holding them.
VIEWER_LINKS := $(if $(filter shared,$(LINK)),$(EXCHANGE_SHARED) $(SHARED_LIB),$(EXCHANGE_STATIC) $(STATIC_LIB))

$(VIEWER_OBJECTS): PART_CFLAGS = -Iviewer -Ilib $(VIEWER_CFLAGS)
$(VIEWER_OBJECTS): | $(VIEWER_NEEDS)

.PHONY: viewer
all: viewer
viewer: $(VIEWER)

$(VIEWER): $(VIEWER_OBJECTS) $(VIEWER_PARTS) $(VIEWER_LINKS)
	@echo link $@
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(VIEWER_LIBS) $(EXCHANGE_LIBS) -o $@
