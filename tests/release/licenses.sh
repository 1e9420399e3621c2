#!/bin/sh
# Usage: licenses.sh SOURCES [page]
# Prints the licenses of all that the released programs and libraries hold, or only the page.
set -eu
title() {
    printf '\n\n======== %s\n\n' "$1"
}
fetched() {
    title "$(cat "$sources/$1/fetched-version")"
}
sources=$1

echo "libpodfmt's own license, and then those of the libraries that are compiled into it."
title libpodfmt
cat LICENSE
for file in zlib/LICENSE libspng/LICENSE libstb/LICENSE yajl/COPYING meshoptimizer/LICENSE.md; do
    fetched "${file%/*}"
    cat "$sources/$file"
done
title "wasi-libc, in the web page"
cat /usr/share/doc/wasi-libc/copyright
[ "${2:-}" != page ] || exit 0

fetched jansson
cat "$sources/jansson/LICENSE"
# The rest of that file is for parts that are not built.
fetched civetweb
sed '/^Lua License/,$d' "$sources/civetweb/LICENSE.md"
title "The MinGW-w64 runtime, on Windows"
awk -v RS= -v ORS='\n\n' '/^(Files: (\*|mingw-w64-crt|mingw-w64-libraries.winpthreads)|License: )/ && !/GPL/' \
    /usr/share/doc/mingw-w64-common/copyright
