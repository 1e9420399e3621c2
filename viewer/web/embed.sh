#!/bin/sh
# Usage: embed.sh FOLDER FILE...
# Prints the page's files as the C table built_in_page.
set -eu
cd "$1"
shift
echo '#include "cli/serve/site.h"'
echo 'const struct page_file built_in_page[] = {'
for file; do
    echo "{\"$file\", (const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/ *\([0-9][0-9]*\)/\1,/g'
    echo "0}, $(wc -c <"$file")},"
done
echo '{0}};'
