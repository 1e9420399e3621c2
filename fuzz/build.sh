#!/bin/bash -eu
# Builds each harness into $OUT, with its dictionary and its seed archive, as OSS-Fuzz expects.
# It takes CC, CFLAGS, CXX, CXXFLAGS and LIB_FUZZING_ENGINE from the environment. The third parties'
# parsers are compiled from source, so they are instrumented too.

# $WORK outlives a change of sanitizer, so each set of flags has its own objects.
work=${WORK:-build/fuzz/work}
LIBRARIES=${LIBRARIES:-source}
flags=$(echo "$CC $CFLAGS $CXX $CXXFLAGS $LIB_FUZZING_ENGINE $LIBRARIES" | cksum | cut -d' ' -f1)
mkdir -p "$OUT" "$work/$flags"
[ "$(readlink "$work/latest")" = "$flags" ] || rm -f "$OUT"/*_fuzzer
ln -sfn "$flags" "$work/latest"

# OSS-Fuzz runs a copy of this script, in the Dockerfile's WORKDIR: the top of the source.
make -s -j"${JOBS:-$(nproc)}" fuzzers BUILD="$work/$flags" OUT="$OUT" LIBRARIES="$LIBRARIES" \
    CC="$CC" CFLAGS="$CFLAGS" CXX="$CXX" CXXFLAGS="$CXXFLAGS" LIB_FUZZING_ENGINE="$LIB_FUZZING_ENGINE"
