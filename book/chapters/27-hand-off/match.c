// Plays matches, and counts those whose margin is wrong. The arguments are a kernel and a number of
// matches. With none, each kernel plays a few.
#include <stdio.h>
#include <stdlib.h>

#include "example.h"

enum { FEW = 2, MOST = 1 << 20 };

struct match {
    cl_int seeds[2], scores[2];
};

static struct match matches[MOST];
static cl_int zeros[MOST], margins[MOST];

static void play(const char *name, size_t count)
{
    for (size_t i = 0; i < count; i++)
        matches[i] = (struct match){.seeds = {2, 1}};
    const struct example cl = example_open();
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, name, "-cl-std=CL3.0");
    const size_t bytes = count * sizeof(cl_int), players = 2 * count, alone = 1;
    cl_mem buffers[] = {example_buffer(&cl, CL_MEM_READ_WRITE, count * sizeof *matches, matches),
                        example_buffer(&cl, CL_MEM_READ_WRITE, bytes, zeros),
                        example_buffer(&cl, CL_MEM_WRITE_ONLY, bytes, zeros)};
    for (cl_uint i = 0; i < 3; i++)
        MUST(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
    MUST(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &players, &alone, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(cl.queue, buffers[2], CL_TRUE, 0, bytes, margins, 0, NULL, NULL));
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += margins[i] != 7;
    printf("%s: %zu of %zu margins are wrong\n", name, wrong, count);
    for (size_t i = 0; i < 3; i++)
        MUST(clReleaseMemObject(buffers[i]));
    MUST(clReleaseKernel(kernel));
    example_close(&cl);
}

int main(int argc, char **argv)
{
    const size_t count = argc > 2 ? strtoul(argv[2], NULL, 10) : FEW;
    if (count < 1 || count > MOST) {
        fprintf(stderr, "the number of matches must be from 1 to %d\n", MOST);
        return 2;
    }
    static const char *const kernels[] = {"relaxed", "fenced", "ordered"};
    if (argc > 1)
        play(argv[1], count);
    else
        for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
            play(kernels[i], count);
    return 0;
}
