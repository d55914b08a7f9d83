// Respells the two things in a program that macros alone cannot turn into the runtime's terms
// (kernels/pipes.cl). Lines stay as they are.
//
//     read_only pipe int p          __fl_read_only_pipe( int) p
//     read_pipe(p, id, 0, &x)       __fl_read_pipe_at(p, id, 0, &x)
#ifndef FENCELINE_PIPES_REWRITE_H
#define FENCELINE_PIPES_REWRITE_H

// The respelled source, for g_free; null if the source has nothing to do with pipes.
char *rewrite_pipes(const char *source);

#endif
