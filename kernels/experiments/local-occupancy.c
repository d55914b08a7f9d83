// What local memory costs a kernel that only holds it.
#include "experiment.h"

enum { GROUP = 128, MOST_BYTES_EACH = 256 }; // 32 KiB at most, which every device has

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "The same kernel, given more and more local memory",
        .x = "Local memory for each work-item",
        .x_unit = "B",
        .y = "Bytes read and written",
        .unit = "B/s",
    });
    const size_t n = experiment_size(GROUP, 1 << 22, 1 << 25), bytes = n * sizeof(float);
    experiment_note("%zu floats, in groups of %d", n, GROUP);
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "relay", NULL);
    cl_mem in = example_buffer(&cl, CL_MEM_READ_ONLY, bytes, NULL);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, bytes, NULL);
    const float one = 1;
    MUST(clEnqueueFillBuffer(cl.queue, in, &one, sizeof one, 0, bytes, 0, NULL, NULL));
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));

    for (size_t each = sizeof(float); each <= MOST_BYTES_EACH; each *= 2) {
        MUST(clSetKernelArg(kernel, 2, each * GROUP, NULL));
        measure_kernel((struct point){.x = each, .work = 2.0 * bytes},
                       (struct launch){kernel, {n}, {GROUP}});
    }

    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    experiment_close();
    return 0;
}
