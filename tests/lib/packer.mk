# The page packer has no public name, so its tests are linked with the library's objects.
PACKER_TEST := $(BUILD)/tests/lib/make/packer_tests

$(PACKER_TEST).o: PART_CFLAGS += -Ilib -Itests $(shell $(PKG_CONFIG) --cflags cmocka)

$(PACKER_TEST): %: %.o $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c)) $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell $(PKG_CONFIG) --libs cmocka) -lm -o $@

check-c: $(PACKER_TEST).run
