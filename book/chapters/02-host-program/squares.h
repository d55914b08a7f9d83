// What the chapter's examples share: eight numbers, and a kernel that squares them.
#ifndef FENCELINE_SQUARES_H
#define FENCELINE_SQUARES_H

#include <stdio.h>

#include "example.h"

enum { COUNT = 8, BYTES = COUNT * sizeof(cl_int) };

static const cl_int numbers[COUNT] = {1, 2, 3, 4, 5, 6, 7, 8};

// [source]
static const char square_source[] = "kernel void square(global int *v)\n"
                                    "{\n"
                                    "    size_t i = get_global_id(0);\n"
                                    "    v[i] *= v[i];\n"
                                    "}\n";
// [/source]

static inline void print_buffer(cl_command_queue commands, cl_mem memory)
{
    // [read]
    cl_int result[COUNT];
    MUST(clEnqueueReadBuffer(commands, memory, CL_TRUE, 0, BYTES, result, 0, NULL, NULL));
    // [/read]
    for (int i = 0; i < COUNT; i++)
        printf("%d%c", result[i], i + 1 < COUNT ? ' ' : '\n');
    fflush(stdout);
}

#endif
