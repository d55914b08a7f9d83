#include <stdlib.h>

#include "example.h"

int main(void)
{
    struct example cl = example_open();
    int *values = calloc(4, sizeof *values);
    const int seven = 7;
    // [show]
    cl_mem buffer = clCreateBuffer(cl.context, CL_MEM_USE_HOST_PTR, 16, values, NULL);
    MUST(clEnqueueFillBuffer(cl.queue, buffer, &seven, 4, 0, 16, 0, NULL, NULL));
    MUST(clReleaseMemObject(buffer));
    MUST(clFinish(cl.queue));
    free(values);
    // [/show]
    example_close(&cl);
}
