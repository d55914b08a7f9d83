// A kernel that a stringifying macro made, or literals with no \n, is all on one line, and a
// finding in it could name nothing finer. The strict layer hands the driver such a source
// unfolded, and the grader unfolds its own copy to follow a line back to the C file.
#ifndef FENCELINE_UNFOLD_H
#define FENCELINE_UNFOLD_H

// `source` with what follows its last newline broken into a line for each statement, for g_free.
// Every earlier line keeps its number, and the program keeps its meaning.
char *source_unfolded(const char *source);

#endif
