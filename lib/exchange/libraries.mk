# The third parties' libraries of libpodfmt-exchange.
# Set with =, so pkg-config is asked only when a recipe runs: after `make deps`, never for `make lib`.
EXCHANGE_PACKAGES := zlib yajl spng sndfile
EXCHANGE_CFLAGS = -DPODFMT_WITH_SNDFILE $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(EXCHANGE_PACKAGES) stb))
EXCHANGE_LIBS = $(shell $(PKG_CONFIG) --libs $(EXCHANGE_PACKAGES)) -lm
# What is compiled here from others' sources.
EXCHANGE_FOREIGN :=
include $(wildcard lib/exchange/*/*.mk)
