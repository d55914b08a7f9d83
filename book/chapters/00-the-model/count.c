// Eight work-items add one each to the same total, with nothing to order them.
#include <stdio.h>

#include "example.h"

int main(void)
{
    const struct example example = example_open();
    cl_kernel kernel = EXAMPLE_KERNEL(&example, "count", NULL);
    const size_t work_items = 8;
    cl_int total = 0;
    cl_mem buffer = example_buffer(&example, CL_MEM_READ_WRITE, sizeof total, &total);

    MUST(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&buffer));
    MUST(clEnqueueNDRangeKernel(example.queue, kernel, 1, NULL, &work_items, &work_items, 0, NULL,
                                NULL));
    MUST(clEnqueueReadBuffer(example.queue, buffer, CL_TRUE, 0, sizeof total, &total, 0, NULL,
                             NULL));
    printf("%zu work-items counted to %d\n", work_items, total);

    MUST(clReleaseMemObject(buffer));
    MUST(clReleaseKernel(kernel));
    example_close(&example);
    return 0;
}
