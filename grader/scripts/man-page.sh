#!/bin/sh
# Prints the man page, from the top folder. The commands come from their own --help.
set -eu
PATH=$PWD/build:$PATH

escaped() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/" -e 's/…/.../g'
}

cat <<END
.TH FENCELINE 1 "" "$(fenceline --version)"
.SH NAME
fenceline \\- grade OpenCL labs, and check any OpenCL program
.SH SYNOPSIS
.B fenceline
.IR COMMAND " [" ARGUMENT ...]
.SH DESCRIPTION
Fenceline is a book, labs and a grader that teach OpenCL's maps, fences, local memory and pipes.
To study, run
.B fenceline init
.IR DIR ,
go to that folder, and run
.BR "fenceline watch" .
A
.I LAB
is a number or a name.
.SH COMMANDS
END
for command in $(fenceline --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p'); do
    fenceline "$command" --help | escaped | awk '
        NR == 2 { sub(/^ *fenceline /, ""); sub(/ \[OPTION[^]]*\]/, ""); print ".SS \"" $0 "\"" }
        NR == 4 { print toupper(substr($0, 1, 1)) substr($0, 2) "." }
        /^  \\-\\-/ { print ".TP"; print ".B " $1; $1 = ""; sub(/^ /, ""); print }
        example { sub(/^ */, ""); print ".PP\nExample:\n.B " $0 }
        { example = /^Example:/ }'
done
cat <<'END'
.SH EXIT STATUS
0 pass, 1 the work has faults, 2 wrong usage, 3 incomplete.
.SH ENVIRONMENT
.TP
.B FENCELINE_CACHE
The folder for compiled judges and kernels, in place of ~/.cache/fenceline.
.TP
.B FENCELINE_LABS
Further folders of labs, with colons between them.
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.IB DIR /labs/
Your files, in a workspace.
.TP
.IB DIR /.fenceline/
Your progress, and the copies that reset and init keep.
.TP
.IB PREFIX /lib/fenceline/book/
The chapters and the manual.
END
