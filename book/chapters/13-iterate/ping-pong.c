// Takes a step in each launch, between two buffers that exchange roles.
#include "ring.h"

int main(void)
{
    const size_t global = CELLS, local = CELLS / 2;
    const struct example example = example_open();
    cl_command_queue queue = example.queue;
    cl_kernel kernel = EXAMPLE_KERNEL(&example, "spread", NULL);

    // [loop]
    cl_mem from = new_ring(&example);
    cl_mem to = example_buffer(&example, CL_MEM_READ_WRITE, RING_BYTES, NULL);
    for (int step = 0; step < STEPS; step++) {
        MUST(clSetKernelArg(kernel, 0, sizeof from, &from));
        MUST(clSetKernelArg(kernel, 1, sizeof to, &to));
        MUST(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local,
                                    0, // no events: the queue keeps the order
                                    NULL, NULL));
        cl_mem newest = to;
        to = from;
        from = newest;
    }
    print_ring(&example, from); // a blocking read, and the only wait
    // [/loop]

    MUST(clReleaseMemObject(from));
    MUST(clReleaseMemObject(to));
    MUST(clReleaseKernel(kernel));
    example_close(&example);
    return 0;
}
