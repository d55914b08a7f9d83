#!/bin/sh
# Tests the book's filters on a tiny checkout in a scratch folder: what must render, and what must
# fail the build. A script stands in for the grader there, and logs how it was called.
# shellcheck disable=SC2016 # backquotes are Markdown here
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/book"
cp -R book/filters book/theme book/part.mk "$scratch/book"
cp -R book/tests/checkout/. "$scratch"
cd "$scratch"
unset MAKEFLAGS MAKELEVEL
chapter=book/chapters/01-sum.md
cp "$chapter" good.md
failures=0

complain() {
    echo "book: FAILED: $1"
    sed 's/^/    /' log
    failures=$((failures + 1))
}

builds() { make "$1" >log 2>&1 || complain "make $1"; }
holds() { grep -qF -e "$2" "build/book/$1" || complain "$1 lacks: $2"; }
lacks() { ! grep -qF -e "$2" "build/book/$1" || complain "$1 holds: $2"; }
runs() { [ "$(wc -l <calls)" -eq "$1" ] || complain "the grader ran $(wc -l <calls) times, not $1"; }

# fails TARGET MESSAGE
fails() {
    if make "$1" >log 2>&1 || ! grep -qF -e "$2" log; then complain "make $1 should say: $2"; fi
}

# with MARKDOWN: the good chapter and one more piece
with() { { cat good.md && printf '\n%b\n' "$1"; } >"$chapter"; }
refuses() { with "$1" && fails book/01 "$2"; }

builds book-check
holds 01-sum.html 'doubled'
lacks 01-sum.html 'hidden_from_listing'
lacks 01-sum.html 'expect:'
holds 01-sum.html '<span class="fault">error[local-race]: &lt;b&gt;</span>'
holds 01-sum.html 'labs/01-sum/kernel.cl:3'
lacks 01-sum.html 'build/skeletons'
holds 01-sum.html 'href="01-sum.html#cells">Figure'
holds 01-sum.html '&lt;x&gt;</text>'
holds 01-sum.html 'build/fenceline experiment speed'
holds 01-sum.html '<summary>Hint 3: An outline</summary>'
holds 01-sum.html 'One launch is enough, whatever the size'
holds 01-sum.html 'Chapter 1 · Foundations'
holds questions.html 'href="01-sum.html#why-it-fails"'
holds questions.html '(<a href="01-sum.html">chapter 1</a>), and not at chapter 2.'
holds findings.html 'href="01-sum.html#why-it-fails"'
holds counters.html 'id="launches"'
holds walkthrough-01-sum.html 'running_total'
lacks walkthrough-01-sum.html 'TODO'
holds search-index.js 'doubled'
lacks search-index.js 'running_total'
lacks search-index.js 'folded secret'

runs 3
with 'More words.' && builds book/01 && runs 3
echo '// changed' >>book/chapters/01-sum/twice.cl && builds book/01 && runs 4

refuses '```listing\nabsent.cl\n```' 'there is no file book/chapters/01-sum/absent.cl'
refuses '```listing\ntwice.cl absent\n```' "has no region '// [absent]'"
refuses '```listing\nsolutions/01-sum/kernel.cl\n```' "may hold a lab's answer"
refuses '```listing\nbook/../labs/01-sum/kernel.cl\n```' "may hold a lab's answer"
refuses '```c\nfor (int i=0; i<count; i++) {\n  running_total += values[i]; // so\n}\n```' "prints its lab's answer"
refuses '[here](#absent)' 'dead link to 01-sum.html#absent'
refuses '[here](../../absent.c)' 'dead link: there is no absent.c'
refuses '::: figure\n```diagram\nrow: 1\n```\nWords.\n:::' 'has no alt text'
refuses '::: {.figure alt="A cell."}\n```diagram\nrow: 1\n```\n:::' 'has no caption'
refuses '::: {.figure alt="A cell."}\n```diagram\nrow a: 1\narrow a.0 -> a.1\n```\nWords.\n:::' 'has no cell 1'
refuses '[Twin]{#cells}' 'two things have the anchor #cells'
refuses '::: rule\nWords.\n:::' 'needs its place in the specification'
refuses '::: predicts\nWords.\n:::' 'there is no directive'
refuses '::: two words\nWords.\n:::' 'was not understood'
refuses '```transcript\nfenceline grade 01\n```' 'needs --seed'
refuses '```transcript\nfenceline check unmarked.c\n```' "no '// expect:' mark foresees it"

with '[later](02-unwritten.md)' && builds book/01
fails book-check 'dead link to 02-unwritten.html'
cp book/appendices/questions.txt questions.txt
echo 'later 2 What comes later?' >>book/appendices/questions.txt
fails book-check 'there is no chapter 2'
mkdir -p grader/handout && touch grader/handout/edition "$chapter"
builds book-check
lacks 01-sum.html '02-unwritten'
rm -r grader/handout && mv questions.txt book/appendices
sed 's/^## Why it fails.*/## Another title/' good.md >"$chapter"
fails book-check 'rule.md: error: 01-sum has no section "Why it fails"'
fails book-check 'lab.ini: error: 01-sum has no section "Why it fails"'
fails book-check 'has no heading with {answers="why"}'

cp good.md "$chapter"
rm -r solutions
builds book-check
lacks 01-sum.html 'walkthrough'
[ ! -e build/book/walkthrough-01-sum.html ] || complain 'the walk-through outlived solutions/'
rm book/chapters/01-sum/twice.cl
fails book/01 'there is no file book/chapters/01-sum/twice.cl'

[ "$failures" -eq 0 ] && echo "book: the filters pass"
