// Clips ten samples with enough whole work-groups, and a kernel that knows where the data ends.
#include "samples.h"

int main(void)
{
    const struct example example = example_open();
    cl_kernel kernel = EXAMPLE_KERNEL(&example, "clip", NULL);

    // [size]
    const cl_uint count = SAMPLE_COUNT;
    MUST(clSetKernelArg(kernel, 2, sizeof count, &count));

    const size_t whole_groups = ((size_t)count + GROUP_SIZE - 1) / GROUP_SIZE;
    clip_samples(&example, kernel, whole_groups * GROUP_SIZE);
    // [/size]

    MUST(clReleaseKernel(kernel));
    example_close(&example);
    return 0;
}
