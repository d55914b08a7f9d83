#!/bin/sh
# Usage: install.sh PRODUCT...  or  install.sh --remove, from the top folder, with PREFIX and
# perhaps DESTDIR set. The kit keeps the checkout's layout, under PREFIX/lib/fenceline.
set -eu
umask 022
unset FENCELINE_LABS
case $PREFIX in
\~/*) PREFIX=$HOME/${PREFIX#\~/} ;;
esac
top=${DESTDIR:-}$PREFIX
kit=$top/lib/fenceline
manual=$top/share/man/man1/fenceline.1

fail() {
    printf 'error: %s\n  fix: %s\n' "$1" "$2" >&2
    exit 1
}

# Of labs/, only the definitions: the other files there are a learner's. The grader's sources go
# along, for hand-outs and platforms' bundles.
contents() {
    printf '%s\n' "$@" LICENSE Makefile
    find labs -type f \( -name lab.ini -o -name hints.md -o -name judge.c -o -name app.c -o -name '*.h' \)
    for folder in common grader kernels solutions book build/book; do
        [ ! -d $folder ] || find $folder -type f ! -name '*_test.c' ! -path '*/tests/*'
    done
}

if [ -e "$kit" ] && { [ ! -e "$kit/build/installed" ] || [ -e "$kit/.fenceline" ]; }; then
    fail "$kit holds something other than an installed Fenceline" "move it, or choose another PREFIX"
fi
if [ "$1" = --remove ]; then
    [ -e "$kit" ] || fail "nothing is installed in $kit" "give the PREFIX that you installed with"
    rm -rf "$kit" "$top/bin/fenceline" "$manual"
    exit
fi

# An earlier kit stays until the new one is whole.
if ! mkdir -p "$top/lib" "$top/bin" "${manual%/*}" || ! fresh=$(mktemp -d "$kit.XXXXXX"); then
    fail "cannot write to $top" "run \`sudo make install\`, or \`make install PREFIX=~/.local\`"
fi
trap 'rm -rf "$fresh"' EXIT
contents "$@" | xargs -d '\n' cp -RP --parents -t "$fresh"
build/fenceline extract "$fresh/skeletons"
cp -R "$fresh/skeletons/." "$fresh/labs"
build/fenceline --version >"$fresh/build/installed"
chmod -R u+w,go-w,a+rX "$fresh"
rm -rf "$kit"
mv "$fresh" "$kit"
ln -sfn ../lib/fenceline/build/fenceline "$top/bin/fenceline"
sh grader/scripts/man-page.sh >"$manual"
printf 'Installed %s. Start with: fenceline init DIR\n' "$top/bin/fenceline"
