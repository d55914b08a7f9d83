#!/bin/sh
# Gradescope runs this once, as root, while it builds the autograder's image.
set -eu
cd "$(dirname "$0")"
command -v make >/dev/null || { apt-get update && apt-get install -y make; }
make -C fenceline
# Where there is no Landlock, file modes keep the seed and the judges from submissions.
chmod go= fenceline/course.ini fenceline/labs
