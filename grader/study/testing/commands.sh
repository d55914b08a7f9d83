#!/bin/sh
# Tests an installed kit: init and its updates, list, hint, explain, solution, skip and reset.
# shellcheck source=grader/study/testing/common.sh
. grader/study/testing/common.sh
install_kit "$@"
own=labs/$first

fingerprint() { find "$kit" -printf '%p %s %T@\n' | sort | cksum; }
before=$(fingerprint)

for command in grade next watch hint skip pack 'run 1' 'reset 1' 'solution 1'; do
    # shellcheck disable=SC2086 # a command and its operand
    check "$command needs a workspace" says 2 'init DIR' $command
done
check 'list needs none' says 0 'init DIR' list
check 'the kit is no workspace' says 2 'installed kit' init "$kit/labs"
check 'the man page has the commands' grep -q '^.SS "reset LAB"' "$prefix/share/man/man1/fenceline.1"

check 'the kit can be handed out' says 0 'with 1 lab' handout given 1
check 'with what builds it' [ -f given/grader/commands/part.mk ]

check 'explain lists the codes' says 0 '^host-memory  ' explain
check 'explain shows the wrong example' says 0 '^    .*malloc(n);' explain 'error[host-memory]:'
check 'and the right one' said 'malloc(n \* sizeof'
check 'without their marks' not said 'expect:\|\[show'
check 'a mistyped code' says 2 "mean 'host-memory'" explain host-memry

check 'init' says 0 '3 added' init 'my wörk'
cd 'my wörk'
check 'it gives the header' cmp -s $own/problem.h "$kit/$own/problem.h"
check 'and no answer' grep -q TODO $own/kernel.cl
check 'editors find lab.h' grep -qF "$kit/common" compile_commands.json
check 'a skeleton fails' says 1 'fail, 0/100' grade 1 --seed 1
check 'a report that is lost is an error' says 3 'cannot write the output' grade 1 --output /dev/full
check 'a lab is no place for a workspace' says 2 'top folder' init $own
check 'list has its score' says 0 '^>  *0/100  01-' list

check 'the first hint' says 0 'Hint 1 of 3' hint
check 'and no more' not said 'Hint 2'
check 'the second' says 0 'Hint 2 of 3' hint first-kernel
check 'each lab has its own count' says 0 'Lab 02' hint 2
check 'which starts at one' not said 'Hint 2'
check 'a mistyped lab' says 2 "mean 'second'" hint secnd
check 'skip' says 0 'Lab 02' skip
check 'list shows it' says 0 'skipped  01-' list
check 'hints follow' says 0 'Lab 02' hint

fenceline extract --answers labs 1
check 'list sees an edit' says 0 '0 of 3' list
fenceline grade 1 --seed 1 >/dev/null || true
check 'a grade is stored' grep -q '"files"' .fenceline/results/$first.json
check 'solution compares' says 0 'kernel.cl is as in the solution' solution 1
check 'and shows what differs' says 0 '^+.*get_global_id' solution 2
check 'nothing was written into the kit' [ "$(fingerprint)" = "$before" ]

# Files of format 1, as later releases must still read them.
hash() { sha256sum <"labs/02-second/$1" | cut -d' ' -f1; }
cat >.fenceline/results/02-second.json <<END
{"version": 1, "labs": [{"lab": "02-second", "status": "pass",
 "files": {"host.c": "$(hash host.c)", "kernel.cl": "$(hash kernel.cl)"}}]}
END
echo '{"version": 1, "hints": 2, "skipped": 1, "later": 7}' >.fenceline/notes/03-third.json
echo '{"version": 1, "la' | tee .fenceline/results/$first.json >.fenceline/notes/$first.json
check 'damage to one lab spares the others' says 0 'pass  02-' list
check 'and their notes' said 'skipped  03-'
check 'a damaged note starts again' says 0 'Hint 1' hint 1
check 'a stored count is read' says 0 'Hint 3' hint 3
check 'unknown fields are kept' grep -q '"later":7' .fenceline/notes/03-third.json
echo '// more' >>labs/02-second/host.c
check 'a pass is of the files as they were' says 0 'edited  02-' list

printf '\377\376x\0' | tee $own/host.c >"$scratch/odd"
check 'reset' says 0 'kept in .fenceline/kept/' reset 1
check 'keeps any bytes' cmp -s "$scratch/odd" .fenceline/kept/$first/*/host.c
check 'and gives the skeleton' cmp -s $own/host.c "$kit/skeletons/$first/host.c"
echo '// again' >>$own/host.c
fenceline reset 1 >/dev/null
check 'a second copy spares the first' [ "$(find .fenceline/kept -name host.c | wc -l)" -eq 2 ]

# A later hand-out, which has no solutions.
rm -r "$kit/solutions"
check 'solution says so' says 3 'without its solution' solution 1
cp -R "$kit/labs/$first" "$kit/labs/04-fourth"
cp -R "$kit/skeletons/$first" "$kit/skeletons/04-fourth"
sed -i '1s/$/ Revised./' "$kit"/skeletons/*/host.c "$kit/$own/problem.h"
sed -i '1s/$/ Mine./' labs/03-third/host.c labs/03-third/kernel.cl $own/problem.h
cp -R labs "$scratch/before"
check 'an update' says 0 '1 added, 3 updated' init .
check 'replaces an untouched file' cmp -s $own/host.c "$kit/skeletons/$first/host.c"
check 'merges' [ "$(grep -c 'Revised\|// more' labs/02-second/host.c)" -eq 2 ]
check 'having kept a copy' cmp -s "$scratch/before/02-second/host.c" .fenceline/kept/02-second/*/host.c
check 'leaves a clash alone' diff -r -x '*.new' "$scratch/before/03-third" labs/03-third
check 'with the skeleton beside it' grep -q Revised labs/03-third/host.c.new
check 'and says so' said 'host.c: left alone'
check 'keeps an edited header' grep -q Mine .fenceline/kept/$first/*/problem.h
check 'and has nothing to do twice' says 0 '0 added, 0 updated' init .
check 'reset works without solutions' says 0 'skeleton again' reset 3

# An earlier hand-out that was worked in has no records, and its own definitions.
mkdir -p ../old/.fenceline
cp -R "$kit/labs" "$kit/skeletons" ../old
cd ../old
echo '// more' >>$own/kernel.cl
sed -i '1s/$/ Revised./' "$kit/skeletons/$first/kernel.cl"
sed -i 's/^title = .*/title = Renamed/' "$kit/$own/lab.ini"
fenceline init . >/dev/null
check 'it is merged too' [ "$(grep -c 'Revised\|// more' $own/kernel.cl)" -eq 2 ]
check 'and its definition updated' says 0 Renamed list

finish 'study commands'
