#!/bin/sh
# Tests `fenceline watch` in a real terminal: a tmux server of this test's own.
# shellcheck source=grader/study/testing/common.sh
. grader/study/testing/common.sh
install_kit "$@"
terminal() { tmux -S "$scratch/socket" -f /dev/null "$@"; }
trap 'terminal kill-server 2>/dev/null; rm -rf "$scratch"' EXIT

# A pass must not depend on a time.
sed -i '/^\[time\]/,$d' "$kit"/labs/*/lab.ini
fenceline init work >/dev/null
fenceline extract --answers answers
mkdir tmp
export TMPDIR="$scratch/tmp"
cd work

eventually() {
    for _ in $(seq 600); do
        ! "$@" || return 0
        sleep 0.1
    done
    return 1
}
on_screen() { terminal capture-pane -p -J >"$scratch/said" && said "$1"; }
shows() { eventually on_screen "$1"; }
press() { terminal send-keys "$@"; }
programs() { pgrep -f "^$TMPDIR/.*/sanitized" >/dev/null; }
no_scratch() { [ -z "$(ls "$TMPDIR")" ]; }
restored() {
    # shellcheck disable=SC2016 # for the shell in the terminal
    press 'clear; [ "$(stty -g)" = "$usual" ] && echo same-$((1 + 1))' Enter
    shows same-2
}
hang() {
    sed 's/^    const size_t local = .*/for (;;) {}\n&/' ../answers/"$1"/host.c >labs/"$1"/host.c
    eventually programs
}

terminal new-session -d -x 100 -y 50 'bash --norc --noprofile --noediting'
# shellcheck disable=SC2016
press 'unset HISTFILE; usual=$(stty -g); fenceline watch' Enter
check 'it starts at the first lab' shows 'Look for the TODOs'
press h
check 'h gives a hint' shows 'Hint 1 of 3'
press l
check 'l lists' shows '03-third'

echo 'nonsense' >labs/$first/.host.c.swap
mv labs/$first/.host.c.swap labs/$first/host.c
check 'a save by rename is graded' shows 'error\[compile-error\]'
check 'to the end' shows 'fail, 0/100'
check 'the finding is shown once' [ "$(grep -c 'error\[' "$scratch/said")" -eq 1 ]
press e
check 'e explains it' shows 'The host program must compile'

cp ../answers/$first/kernel.cl labs/$first
check 'a program that hangs is running' hang $first
stale=$(pgrep -f "^$TMPDIR/.*/sanitized" | head -n 1)
cp ../answers/$first/host.c labs/$first
check 'a pass moves on' shows 'Lab 02'
check 'and stays on the screen' said "$first: pass"
check 'the stale run has gone' [ ! -d "/proc/$stale" ]
check 'progress is shown' shows '\[#>-\] 1 of 3'
press s
check 's skips' shows '\[#s>\]'

press C-z
check 'Ctrl-Z stops it' shows Stopped
check 'with the terminal given back' restored
press fg Enter
check 'fg resumes it' shows 'q:quit'
press q
check 'q quits' eventually not on_screen 'q:quit'
check 'with the terminal as it was' restored

press 'fenceline watch 2' Enter
check 'a skipped lab can be named' shows 'Lab 02'
check 'and hangs' hang 02-second
press C-c
check 'Ctrl-C ends it' eventually not on_screen 'q:quit'
check 'with the terminal as it was' restored
check 'no process is left' not programs
check 'and no file' no_scratch

fenceline watch 3 </dev/null >"$scratch/said" 2>&1 &
watcher=$!
check 'it runs with no terminal' eventually said 'Look for the TODOs'
echo 'nonsense' >labs/03-third/host.c
check 'and grades' eventually said '1 of 3 labs passed'
check 'in plain text' not said "$(printf '\033')"
kill $watcher
wait $watcher 2>/dev/null || true
echo hq >keys
check 'keys may be piped' says 0 'Hint 1' watch 3 <keys
check 'it ends with its reader' timeout 60 sh -c 'fenceline watch 3 </dev/null | sed -n "/labs passed/q"'

# A file stands where results should go.
cp -R ../answers/. labs
rm -r .fenceline/results
touch .fenceline/results
check 'it ends when all pass, even if none can be stored' says 0 'Every lab passes' watch </dev/null
check 'and says that they were not' said 'progress was not saved'

finish 'study watch'
