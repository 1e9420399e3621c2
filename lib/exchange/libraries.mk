# The third parties' libraries of libpodfmt-exchange.
#
# With LIBRARIES=system they are the machine's own. With LIBRARIES=source, and always for
# WebAssembly, they are compiled from the distribution's source packages, fetched into SOURCES.
LIBRARIES ?= $(if $(filter windows,$(SYSTEM)),source,system)
SOURCES ?= build/sources
# Compressed meshes and sounds, which only a build on the system's libraries reads.
EXTRAS ?= draco sndfile

# Set with =, so pkg-config is asked only when a recipe runs: after `make deps`, never for `make lib`.
package_cflags = $(patsubst -I%,-isystem %,$(filter-out -I/usr/include,$(shell $(PKG_CONFIG) --cflags $(1))))

FOREIGN_PACKAGES := zlib libspng libstb yajl meshoptimizer
FOREIGN_READY := $(FOREIGN_PACKAGES:%=$(SOURCES)/%/ready)
FOREIGN_C := libspng/spng/spng \
	$(addprefix zlib/,adler32 compress crc32 deflate inffast inflate inftrees trees zutil) \
	yajl/src/yajl $(addprefix yajl/src/yajl_,alloc buf encode gen lex parser)
FOREIGN_CXX := $(addprefix meshoptimizer/src/,indexcodec indexgenerator simplifier vertexcodec vertexfilter)
FOREIGN_INCLUDES := -DSPNG_STATIC \
	$(patsubst %,-isystem $(SOURCES)/%,zlib libspng/spng libstb yajl/include yajl/include/yajl meshoptimizer/src)
# zlib takes today's macOS for the classic one, and would define fdopen away.
FOREIGN_FLAGS := -w -DNDEBUG -ffp-contract=off -fvisibility=hidden $(FOREIGN_INCLUDES) \
	-Dfdopen=fdopen -DSPNG_DISABLE_OPT -DMESHOPTIMIZER_NO_SIMD
# meshoptimizer is C++ that needs nothing of C++'s library but new, for which it gets malloc below.
AS_CXX := -x c++ -nostdinc++ -fno-exceptions -fno-rtti -fno-threadsafe-statics -include stdlib.h

PREPARE_yajl = mkdir -p include/yajl && cp src/api/*.h include/yajl && \
	sed -i 's/__attribute__ *((visibility("default")))//' include/yajl/*.h src/api/*.h
PREPARE_meshoptimizer = sed -i -E 's/(::)?operator new/malloc/; s/(::)?operator delete/free/' src/*

$(SOURCES)/%/ready: | $(AFTER_DEPS)
	@sh tests/release/debian-source.sh $* $(@D)
	@cd $(@D) && $(or $(PREPARE_$*),:) && touch ready
.PRECIOUS: $(SOURCES)/%/ready

.PHONY: sources
sources: $(FOREIGN_READY) ## Fetch the sources of the libraries that others wrote, into SOURCES

# The rules for the objects under a folder, given a compiler with its flags.
define foreign_rules
$(FOREIGN_C:%=$(1)/foreign/%.o): $(1)/foreign/%.o: $(FOREIGN_READY)
	@mkdir -p $$(@D)
	$(2) $$(FOREIGN_FLAGS) -c $(SOURCES)/$$*.c -o $$@
$(FOREIGN_CXX:%=$(1)/foreign/%.o): $(1)/foreign/%.o: $(FOREIGN_READY)
	@mkdir -p $$(@D)
	$(2) $$(FOREIGN_FLAGS) $(AS_CXX) -c $(SOURCES)/$$*.cpp -o $$@
endef
foreign_objects = $(patsubst %,$(1)/foreign/%.o,$(FOREIGN_C) $(FOREIGN_CXX))

ifeq ($(LIBRARIES),source)
EXCHANGE_CFLAGS := $(FOREIGN_INCLUDES)
EXCHANGE_LIBS := -lm
EXCHANGE_NEEDS := $(FOREIGN_READY)
EXCHANGE_FOREIGN := $(call foreign_objects,$(BUILD))
$(eval $(call foreign_rules,$(BUILD),$$(CC) $$(CODE_MODEL) $$(CPPFLAGS) $$(CFLAGS)))
else
WITH_DRACO := $(filter draco,$(EXTRAS))
EXCHANGE_PACKAGES := zlib yajl spng $(EXTRAS)
EXCHANGE_CFLAGS = $(call package_cflags,$(EXCHANGE_PACKAGES) stb) \
	$(if $(WITH_DRACO),-DPODFMT_WITH_DRACO) $(if $(filter sndfile,$(EXTRAS)),-DPODFMT_WITH_SNDFILE)
EXCHANGE_LIBS = $(shell $(PKG_CONFIG) --libs $(EXCHANGE_PACKAGES)) -lmeshoptimizer \
	$(if $(WITH_DRACO),$(if $(filter macos,$(SYSTEM)),-lc++,-lstdc++)) -lm
endif
