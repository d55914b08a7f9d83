// How fast a matrix product goes with no local memory, by how often a loaded value is used.
#include <stdio.h>

#include "experiment.h"

enum { MATRICES = 3 };

int main(void)
{
    static const struct {
        const char *label;
        int patch, across;
    } shapes[] = {
        {"1 sum, rows and columns swapped", 1, 1},
        {"1 sum for each work-item", 1, 0},
        {"2 by 2 sums", 2, 0},
        {"4 by 4 sums", 4, 0},
    };
    const struct example cl = experiment_open((struct experiment){
        .title = "A matrix product from global memory",
        .y = "Speed",
        .unit = "FLOP/s",
    });
    const size_t side = experiment_size(8, 320, 2048), group = experiment_size(2, 16, 16);
    const size_t bytes = side * side * sizeof(float);
    experiment_note("%zu by %zu floats, in groups of %zu by %zu", side, side, group, group);
    cl_mem matrices[MATRICES];
    const float one = 1;
    for (int i = 0; i < MATRICES; i++) {
        matrices[i] = example_buffer(&cl, CL_MEM_READ_WRITE, bytes, NULL);
        MUST(clEnqueueFillBuffer(cl.queue, matrices[i], &one, sizeof one, 0, bytes, 0, NULL, NULL));
    }

    for (size_t s = 0; s < sizeof shapes / sizeof *shapes; s++) {
        char options[64];
        snprintf(options, sizeof options, "-DSIDE=%zu -DPATCH=%d -DACROSS=%d", side,
                 shapes[s].patch, shapes[s].across);
        cl_kernel kernel = EXAMPLE_KERNEL(&cl, "product", options);
        for (int i = 0; i < MATRICES; i++)
            MUST(clSetKernelArg(kernel, i, sizeof(cl_mem), &matrices[i]));
        const size_t items = side / shapes[s].patch, terms = side * side * side;
        measure_kernel((struct point){.category = shapes[s].label, .work = 2.0 * terms},
                       (struct launch){kernel, {items, items}, {group, group}});
        MUST(clReleaseKernel(kernel));
    }

    for (int i = 0; i < MATRICES; i++)
        MUST(clReleaseMemObject(matrices[i]));
    experiment_close();
    return 0;
}
