#!/bin/sh
# Runs in the student's checkout. The grader and the labs are the teacher's, from beside this file.
set -eu
kit=$(dirname "$0")/fenceline
make -C "$kit"
exec "$kit/build/fenceline" autograde classroom50 . --course "$kit/course.ini" --output result.json
