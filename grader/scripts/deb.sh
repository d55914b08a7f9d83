#!/bin/sh
# Usage: deb.sh PRODUCT..., from the top folder. Makes build/fenceline_VERSION_ARCH.deb, for the
# release of Debian or Ubuntu that it is made on.
set -eu
umask 022
version=$(build/fenceline --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
package=build/fenceline_${version}_$architecture.deb
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/fenceline

PREFIX=/usr DESTDIR=$root sh grader/scripts/install.sh "$@" >/dev/null
gzip -9n "$root/usr/share/man/man1/fenceline.1"
install -D -m 644 LICENSE "$root/usr/share/doc/fenceline/copyright"
mkdir "$root/DEBIAN"

echo 'Source: fenceline' >"$work/debian/control"
libraries=$(cd "$work" && find debian/fenceline/usr/lib/fenceline/build -type f -perm -u+x \
    -exec dpkg-shlibdeps --warnings=0 -O {} +)

# Learners' programs are compiled as they are graded.
cat >"$root/DEBIAN/control" <<END
Package: fenceline
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Fenceline} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, gcc, libc6-dev, patch, ocl-icd-opencl-dev, pocl-opencl-icd
Suggests: gdb, clangd
Section: education
Priority: optional
Description: book, labs and grader for OpenCL's memory model
 Fenceline teaches OpenCL's maps, fences, local memory and pipes. Its grader
 checks on a CPU that a program follows the rules and uses memory as a GPU
 needs, and names the line, the rule and the section to read.
END
dpkg-deb --root-owner-group -Zxz -z1 --build "$root" "$package" >/dev/null
echo "The package is $package. Install it with: sudo apt install ./$package"
