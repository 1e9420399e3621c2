#!/bin/sh
# Usage: constants.sh FOLDER
# Writes FOLDER/constants.txt: the value of each constant of the headers. Programs compile them in,
# but no function's type names them, so abidw does not see them.
set -eu
{
    printf '#include <podfmt/exchange.h>\n#include <stdio.h>\nint main(void) {\n'
    gcc -E -dD -P include/podfmt/exchange.h | grep -oE '\bPODFMT_[A-Z0-9_]+' | LC_ALL=C sort -u |
        grep -vE '_H$|^PODFMT_(API|VERSION(_MINOR|_PATCH)?)$' |
        sed 's/.*/printf("& %lld\\n", (long long)&);/'
    echo '}'
} | gcc -Iinclude -xc - -o "$1/constants"
"$1/constants" >"$1/constants.txt"
