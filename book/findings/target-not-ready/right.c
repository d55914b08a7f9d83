#include <stdio.h>

#include "example.h"

int main(void)
{
    struct example cl = example_open();
    int value = 42, result = 0;
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof value, &value);
    // [show]
    MUST(clEnqueueReadBuffer(cl.queue, buffer, CL_FALSE, 0, sizeof result, &result, 0, NULL, NULL));
    MUST(clFinish(cl.queue));
    printf("%d\n", result);
    // [/show]
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
