#!/bin/sh
# PrairieLearn's entry point. Its argument, for trying it elsewhere, replaces /grade.
set -eu
job=${1:-/grade}
kit=$(dirname "$0")/fenceline
mkdir -p "$job/results"
chmod go= "$job" # where there is no Landlock, file modes keep it from the submission
exec "$kit/build/fenceline" autograde prairielearn "$job/student" \
    --course "$kit/course.ini" --output "$job/results/results.json"
