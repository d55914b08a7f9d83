#!/bin/sh
# Usage: install-packages.sh GROUP
# Installs what is missing from one group of packages.txt on Debian and Ubuntu. Elsewhere it lists
# what the group needs and lets the build go on.
set -eu
group=$1
table=$(dirname "$0")/packages.txt

rows() {
    grep "^$group " "$table" | cut -d' ' -f2- | sed 's/^ *//'
}

# The plugin must be built against the same LLVM as the distribution's Oclgrind.
oclgrind_llvm() {
    apt-cache depends --recurse --important liboclgrind-dev 2>/dev/null |
        sed -n 's/.*Depends: libllvm\([0-9][0-9]*\).*/\1/p' | head -n 1
}

missing() {
    for package in $(rows | cut -d' ' -f1); do
        case $package in
        *OCLGRIND*) package=llvm-$(oclgrind_llvm)-dev ;;
        esac
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            printf '%s ' "$package"
    done
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        env DEBIAN_FRONTEND=noninteractive "$@"
    else
        sudo env DEBIAN_FRONTEND=noninteractive "$@"
    fi
}

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's packages for:"
    rows | sed 's/^/  /; s/OCLGRIND-dev/dev         /'
    exit 0
fi

packages=$(missing)
[ -n "$packages" ] || exit 0
echo "These packages are missing: $(echo "$packages" | sed 's/llvm--dev/llvm-dev/')"
if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "There is no sudo here. As root, run: apt-get install $packages" >&2
    exit 1
fi
echo "Installing them with apt-get."
as_root apt-get -qq update
if [ "$group" = build ] && [ -z "$(oclgrind_llvm)" ]; then
    echo "error: this release has no package of Oclgrind, which inspects kernels" >&2
    echo "  fix: see \"Debian 13\" in book/manual/installing.md; on Ubuntu, enable universe" >&2
    exit 1
fi
# shellcheck disable=SC2046 # one word for each package
as_root apt-get -qq -o DPkg::Lock::Timeout=300 install -y --no-install-recommends $(missing)
