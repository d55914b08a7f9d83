#include <stdio.h>

#include "example.h"

int main(void)
{
    struct example cl = example_open();
    int values[4] = {0};
    const int seven = 7;
    cl_mem buffer = clCreateBuffer(cl.context, CL_MEM_USE_HOST_PTR, sizeof values, values, NULL);
    // [show]
    MUST(clEnqueueFillBuffer(cl.queue, buffer, &seven, 4, 0, sizeof values, 0, NULL, NULL));
    MUST(clFinish(cl.queue));
    printf("%d\n", values[0]); // expect: host-ptr-unmapped
    // [/show]
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
