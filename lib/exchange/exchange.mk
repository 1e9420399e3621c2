EXCHANGE_SOURCES := $(wildcard lib/exchange/*.c lib/exchange/*/*.c)
# Draco has only a C++ interface.
EXCHANGE_CXX_OBJECTS := $(if $(WITH_DRACO),$(patsubst %.cpp,$(BUILD)/%.o,$(wildcard lib/exchange/*/*.cpp)))
EXCHANGE_OBJECTS := $(EXCHANGE_SOURCES:%.c=$(BUILD)/%.o) $(EXCHANGE_CXX_OBJECTS)
# These know no format and no handle, so each library has a private copy.
PLUMBING := $(patsubst %,$(BUILD)/lib/core/%.o,arena error number pool vector voice words)
EXCHANGE_PARTS := $(EXCHANGE_OBJECTS) $(EXCHANGE_FOREIGN) $(PLUMBING)
EXCHANGE_HEADERS := include/podfmt/exchange.h
EXCHANGE_MAP := lib/exchange/podfmt-exchange.map

EXCHANGE_SONAME := $(call soname,libpodfmt-exchange)
EXCHANGE_SHARED_NAME := $(call shared_name,libpodfmt-exchange)
EXCHANGE_IMPORT_NAME := $(call import_name,libpodfmt-exchange)
EXCHANGE_SHARED := $(BUILD)/$(EXCHANGE_SHARED_NAME)
EXCHANGE_STATIC := $(BUILD)/libpodfmt-exchange.a
LINT_CFLAGS += $(EXCHANGE_CFLAGS)

$(EXCHANGE_OBJECTS): PART_CFLAGS = -Ilib $(EXPORTS) $(EXCHANGE_CFLAGS)
$(BUILD)/lib/exchange/media/other_pictures.o: PART_CFLAGS += -fwrapv
$(EXCHANGE_OBJECTS): | $(EXCHANGE_NEEDS)

$(EXCHANGE_CXX_OBJECTS): $(BUILD)/%.o: %.cpp | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) -std=c++17 -Wall -Wextra -Iinclude $(PART_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

.PHONY: exchange shared-exchange install-exchange uninstall-exchange
all: exchange
exchange: lib $(EXCHANGE_STATIC) shared-exchange ## Build both libraries
shared-exchange: $(EXCHANGE_SHARED)

$(EXCHANGE_STATIC): $(EXCHANGE_PARTS)
	$(archive)

$(EXCHANGE_SHARED): $(EXCHANGE_PARTS) $(SHARED_LIB) $(EXCHANGE_MAP) $(PLACE)
	@echo link $@
	@$(CC) $(CFLAGS) $(call shared_flags,libpodfmt-exchange,$(EXCHANGE_MAP)) $(LDFLAGS) \
		$(EXCHANGE_PARTS) $(SHARED_LIB) $(EXCHANGE_LIBS) -o $@
	@$(call link_shared,libpodfmt-exchange,$(BUILD))

install: install-exchange
install-exchange: FILLED += EXCHANGE_SONAME EXCHANGE_SHARED_NAME EXCHANGE_IMPORT_NAME EXCHANGE_LIBS
install-exchange: exchange install-lib ## Install both libraries
	$(call install_library,libpodfmt-exchange,$(EXCHANGE_HEADERS))
	@$(call fill,lib/exchange/podfmt-exchange.pc.in,$(LIBDIR)/pkgconfig/podfmt-exchange.pc,$(PC_SPELLING))
	@$(call fill,lib/exchange/podfmt-exchange.cmake.in,$(CMAKE_DIR)/podfmt-exchange.cmake)

uninstall-lib: uninstall-exchange
uninstall-exchange:
	$(call uninstall_library,libpodfmt-exchange,$(EXCHANGE_HEADERS)) \
		"$(DESTDIR)$(CMAKE_DIR)/podfmt-exchange.cmake"
