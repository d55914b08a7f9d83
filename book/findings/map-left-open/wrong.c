#include <stdio.h>

#include "example.h"

int main(void)
{
    struct example cl = example_open();
    const int values[4] = {1, 2, 3, 4};
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof values, values);
    cl_command_queue q = cl.queue;
    // [show]
    int *data = clEnqueueMapBuffer(q, buffer, CL_TRUE, CL_MAP_READ, 0, 16, // expect: map-left-open
                                   0, 0, 0, 0);
    printf("%d\n", data[0]);
    MUST(clReleaseMemObject(buffer));
    // [/show]
    example_close(&cl);
}
