#!/bin/sh
# Usage: bundle.sh FOLDER LICENSES
# Prints the built page in FOLDER as one HTML file: index.html, with all that it needs inside.
set -eu
licenses=$(cat "$2")
cd "$1"

# For runtime.js to find.
inside() {
    printf '<script type="text/plain" id="inside-%s">%s</script>\n' "$1" "$2"
}

hash_of() {
    printf "'sha256-%s'" "$(printf %s "$1" | openssl dgst -sha256 -binary | openssl base64 -A)"
}

main=$("$ESBUILD" --bundle --log-level=warning --format=esm main.js)
worker=$("$ESBUILD" --bundle --log-level=warning --banner:js='"use strict";' worker.js)
module=$(openssl base64 <podfmt.wasm)
icon=$(openssl base64 -A <icon.svg)
style=$(sed -n 's/.*rel="stylesheet" href="\(.*\)".*/\1/p' index.html | xargs cat)
# With this policy the browser itself keeps the page from reaching any server.
policy="default-src 'none'; script-src $(hash_of "$main") 'wasm-unsafe-eval'; worker-src blob:"
policy="$policy; style-src $(hash_of "$style"); img-src data:; base-uri 'none'; form-action 'none'"

while IFS= read -r line; do
    case $line in
    *content=\"default-src*) printf '      content="%s"\n' "$policy" ;;
    *rel=\"icon\"*) printf '    <link rel="icon" href="data:image/svg+xml;base64,%s">\n' "$icon" ;;
    *rel=\"stylesheet\"*) ;;
    *src=\"main.js\"*)
        inside licenses "$licenses"
        inside worker "$worker"
        inside module "$module"
        printf '<style>%s</style>\n<script type="module">%s</script>\n' "$style" "$main"
        ;;
    *) printf '%s\n' "$line" ;;
    esac
done <index.html
