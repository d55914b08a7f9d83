#!/bin/sh
# Gradescope runs this once, as root, while it builds the autograder's image.
set -eu
cd "$(dirname "$0")"
command -v make >/dev/null || { apt-get update && apt-get install -y make; }
make -C fenceline
# The secret seed is in here, and submissions are not run as root.
chmod 600 fenceline/course.ini
