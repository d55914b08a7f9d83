// The ring of cells that the examples share: all cold but one.
#ifndef FENCELINE_RING_H
#define FENCELINE_RING_H

#include <stdio.h>

#include "example.h"

enum { CELLS = 8, STEPS = 2, RING_BYTES = CELLS * sizeof(cl_int) };

static inline cl_mem new_ring(const struct example *example)
{
    const cl_int start[CELLS] = {0, 0, 0, 256, 0, 0, 0, 0};
    return example_buffer(example, CL_MEM_READ_WRITE, RING_BYTES, start);
}

static inline void print_ring(const struct example *example, cl_mem ring)
{
    cl_int heat[CELLS];
    MUST(clEnqueueReadBuffer(example->queue, ring, CL_TRUE, 0, RING_BYTES, heat, 0, NULL, NULL));
    printf("after %d steps:", STEPS);
    for (int i = 0; i < CELLS; i++)
        printf("%4d", heat[i]);
    printf("\n");
    fflush(stdout);
}

#endif
