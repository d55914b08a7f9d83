// Takes STEPS steps of rule 30 on a ring in one launch, and prints the result under the right one.
#ifndef RING_H
#define RING_H

#include <stdio.h>
#include <string.h>

#include "example.h"

enum { CELLS = 32, CORE = 8, STEPS = 3 };

static void step_on_host(cl_int ring[CELLS])
{
    cl_int old[CELLS];
    memcpy(old, ring, sizeof old);
    for (int i = 0; i < CELLS; i++)
        ring[i] = old[(i + CELLS - 1) % CELLS] ^ (old[i] | old[(i + 1) % CELLS]);
}

static void print_rings(const cl_int right[CELLS], const cl_int ours[CELLS])
{
    for (int line = 0; line < 3; line++) {
        printf("%-8s", (const char *[]){"host", "device", "wrong"}[line]);
        for (int i = 0; i < CELLS; i++) {
            const char cell = (line == 0 ? right : ours)[i] ? '#' : '.';
            const char mark = right[i] == ours[i] ? ' ' : '^';
            printf("%s%c", i % CORE ? "" : "|", line < 2 ? cell : mark);
        }
        puts("|");
    }
}

static void evolve(const char *c_file, int halo)
{
    cl_int ring[CELLS], result[CELLS];
    for (int i = 0; i < CELLS; i++)
        ring[i] = "..#.##..#...#.###.#..##..#.###.#"[i] == '#';
    char options[80];
    snprintf(options, sizeof options, "-DCELLS=%d -DCORE=%d -DSTEPS=%d -DHALO=%d", CELLS, CORE,
             STEPS, halo);

    const struct example cl = example_open();
    cl_kernel kernel = example_kernel_beside(&cl, c_file, "evolve", options);
    cl_mem in = example_buffer(&cl, CL_MEM_READ_ONLY, sizeof ring, ring);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, sizeof ring, NULL);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
    const size_t local = CORE + 2 * halo, global = CELLS / CORE * local;
    MUST(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(cl.queue, out, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    example_close(&cl);

    for (int step = 0; step < STEPS; step++)
        step_on_host(ring);
    print_rings(ring, result);
}

#endif
