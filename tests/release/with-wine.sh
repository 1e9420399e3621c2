#!/bin/sh
# Usage: with-wine.sh FOLDER PROGRAM.exe COMMAND...
# Runs COMMAND beside a Wine that lives in FOLDER. FOLDER/pod-viewer then starts the program.
set -eu
mkdir -p "$1"
folder=$(realpath "$1")
printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$(realpath "$2")" >"$folder/pod-viewer"
chmod +x "$folder/pod-viewer"
shift 2

# Wine reads file names in the locale's encoding, and must neither offer to fetch .NET nor add to
# the desktop's menus.
export WINEPREFIX="$folder/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=
# Its services would otherwise be started by a test, and hold that test's pipes open.
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
trap exit INT TERM
wine wineboot >/dev/null 2>&1 </dev/null
"$@"
