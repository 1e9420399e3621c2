VIEWER := $(BUILD)/pod-viewer
VIEWER_SOURCES := $(wildcard $(foreach part,cli render,viewer/$(part)/*.c viewer/$(part)/*/*.c))
VIEWER_OBJECTS := $(VIEWER_SOURCES:%.c=$(BUILD)/%.o)
RENDER_OBJECTS := $(filter $(BUILD)/viewer/render/%,$(VIEWER_OBJECTS))
VIEWER_PACKAGES := libpng libjpeg jansson sndfile assimp libmicrohttpd zlib

# Set with =, so pkg-config is asked only when a recipe runs: after `make deps`, never for `make lib`.
VIEWER_CFLAGS = -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(VIEWER_PACKAGES)))
VIEWER_LIBS = $(shell $(PKG_CONFIG) --libs $(VIEWER_PACKAGES)) -lm
LINT_CFLAGS += $(VIEWER_CFLAGS)

# The renderer needs none of those packages, so the fuzzers build it where they are missing.
$(RENDER_OBJECTS): PART_CFLAGS = -Iviewer
$(filter-out $(RENDER_OBJECTS),$(VIEWER_OBJECTS)): PART_CFLAGS = -Iviewer -Ilib $(VIEWER_CFLAGS)

# The command has its own copy of these, as each library has.
VIEWER_PLUMBING := $(patsubst %,$(BUILD)/lib/core/%.o,error system words \
	$(if $(shell grep -s fx_text viewer/cli/number.c),,number))

all: $(VIEWER)

$(VIEWER): $(VIEWER_OBJECTS) $(VIEWER_PLUMBING) $(EXCHANGE_STATIC) $(STATIC_LIB)
	$(CC) $(CFLAGS) $(LDFLAGS) $(VIEWER_OBJECTS) $(VIEWER_PLUMBING) $(EXCHANGE_STATIC) $(STATIC_LIB) $(VIEWER_LIBS) $(EXCHANGE_LIBS) -o $@
