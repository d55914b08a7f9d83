# shellcheck shell=sh
# What the study tests share. Source it from the top folder, with the products as arguments.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM HUP
unset FENCELINE_LABS
export FENCELINE_CACHE="$scratch/cache"
prefix="$scratch/zoë's préfixe"
kit=$prefix/lib/fenceline
first=01-first-kernel
passed=0
failed=0

# check NAME COMMAND...
check() {
    name=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $name"
        grep . "$scratch/said" | tail -n 30 | sed 's/^/    /'
    fi
}

# says STATUS PATTERN ARGUMENT...: fenceline ends with that status, and prints that.
says() {
    wanted=$1 pattern=$2 status=0
    shift 2
    timeout 120 fenceline "$@" >"$scratch/said" 2>&1 || status=$?
    [ "$status" -eq "$wanted" ] && said "$pattern"
}

said() { grep -q -e "$1" "$scratch/said"; }
not() { ! "$@"; }

# Installs a kit whose labs are the first and two copies of it.
install_kit() {
    PREFIX=$prefix DESTDIR='' sh grader/scripts/install.sh "$@" >/dev/null
    PATH=$prefix/bin:$PATH
    for part in labs skeletons solutions; do
        find "$kit/$part" -mindepth 1 -maxdepth 1 ! -name $first -exec rm -r {} +
        cp -R "$kit/$part/$first" "$kit/$part/02-second"
        cp -R "$kit/$part/$first" "$kit/$part/03-third"
    done
    cd "$scratch" || exit
}

finish() {
    echo "$1: $passed passed, $failed failed"
    [ $failed -eq 0 ]
}
