# Each tests/exchange/test_*.c is a cmocka program that has both libraries.
EXCHANGE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/exchange/test_*.c))

$(EXCHANGE_TESTS): %: %.o $(TEST_SUPPORT) $(EXCHANGE_STATIC) $(STATIC_LIB)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell $(PKG_CONFIG) --libs cmocka) $(EXCHANGE_LIBS) -o $@

check-c: $(EXCHANGE_TESTS:%=%.run)
