#include "example.h"

int main(void)
{
    struct example cl = example_open();
    int values[4] = {1, 2, 3, 4}, copy[8];
    cl_command_queue q = cl.queue;
    // [show]
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof values, values);
    MUST(clEnqueueReadBuffer(q, buffer, CL_TRUE, 0, sizeof copy, copy, 0, 0, // expect: api-error
                             0));
    // [/show]
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
