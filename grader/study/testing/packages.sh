#!/bin/sh
# Tests the other ways in: the Debian package, unpacked, and `make install` in a fresh clone.
# shellcheck source=grader/study/testing/common.sh
. grader/study/testing/common.sh
top=$PWD
unset MAKEFLAGS MAKELEVEL # the clone is built as a user would build it

# try NAME PREFIX
try() {
    PATH=$2/bin:$PATH
    cd "$scratch"
    check "$1: init" says 0 added init "work-$1"
    cd "work-$1"
    check "$1: a skeleton fails" says 1 'error\[wrong-output\]' grade 1
    fenceline extract --answers labs 1
    check "$1: the solution is right" says 0 'The output is right' run 1
    cd "$top"
}

package=$(sh grader/scripts/deb.sh "$@" | sed 's/.* //')
dpkg-deb -f "$package" Depends >"$scratch/said"
for needed in libglib liboclgrind gcc ocl-icd-opencl-dev pocl-opencl-icd; do
    check "the package depends on $needed" said $needed
done
dpkg-deb -x "$package" "$scratch/unpacked"
try deb "$scratch/unpacked/usr"

if [ -e .git ]; then
    git clone -q "file://$top" "$scratch/clone"
    make -C "$scratch/clone" install PREFIX="$prefix" >/dev/null
    mv "$scratch/clone" "$scratch/moved"
    try clone "$prefix"
    make -C "$scratch/moved" uninstall PREFIX="$prefix"
    check 'uninstall leaves no file' [ -z "$(find "$prefix" ! -type d)" ]
fi

finish 'study packages'
