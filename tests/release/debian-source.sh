#!/bin/sh
# Usage: debian-source.sh PACKAGE FOLDER
# Unpacks a source package, from the mirrors that apt is set up with, as FOLDER. apt keeps its lists
# of sources beside FOLDER, so this needs no root and changes nothing on the machine.
set -eu
package=$1
mkdir -p "$(dirname "$2")/apt/lists/partial"
cd "$(dirname "$2")/apt"
folder=../${2##*/}
exec 9>lock
flock 9

list=sources.list
apt() {
    tool=$1
    shift
    "$tool" -qq -o Dir::Etc::SourceList="$PWD/$list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}

if [ -z "$(find . -maxdepth 1 -name updated -mmin -60)" ]; then
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' "Origin: $(dpkg-vendor --query Vendor)" | sort -u >sources.list
    [ -s sources.list ] || { echo "apt has no lists of packages; run apt-get update." >&2; exit 1; }
    apt apt-get update
    touch updated
fi

# A mirror may list an update whose source it does not serve, so each suite is asked, newest first.
for offer in $(apt apt-cache madison "$package" | awk '{ print $3 "|" $6 }' | sort -rV -t'|' -k1,1); do
    version=${offer%|*}
    list=suite.list
    grep -F " $(echo "${offer#*|}" | tr / ' ')" sources.list >$list
    rm -rf "$folder" "$package"_*
    if apt apt-get source --only-source --download-only "$package=$version" 2>errors; then
        dpkg-source --no-check --no-copy --extract "$package"_*.dsc "$folder" >/dev/null
        echo "$package $version" | tee "$folder/fetched-version"
        exit
    fi
done
[ ! -f errors ] || cat errors >&2
echo "The source package $package could not be fetched." >&2
exit 1
