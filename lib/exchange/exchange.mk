EXCHANGE_SOURCES := $(wildcard lib/exchange/*.c lib/exchange/*/*.c)
# These know no format and no handle, so each library has a private copy.
PLUMBING := $(patsubst %,$(BUILD)/lib/core/%.o,arena error number pool vector voice words)
EXCHANGE_OBJECTS := $(EXCHANGE_SOURCES:%.c=$(BUILD)/%.o)
EXCHANGE_STATIC := $(BUILD)/libpodfmt-exchange.a
LINT_CFLAGS += $(EXCHANGE_CFLAGS)

$(EXCHANGE_OBJECTS): PART_CFLAGS = -Ilib $(EXPORTS) $(EXCHANGE_CFLAGS)

$(EXCHANGE_STATIC): $(EXCHANGE_OBJECTS) $(EXCHANGE_FOREIGN) $(PLUMBING)
	@echo link $@
	@$(CC) -r -nostdlib $^ -o $(@:.a=.o)
	@$(LOCALIZE) $(@:.a=.o)
	@rm -f $@ && $(AR) rcs $@ $(@:.a=.o)
