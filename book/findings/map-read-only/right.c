#include "example.h"

int main(void)
{
    struct example cl = example_open();
    const int values[4] = {1, 2, 3, 4};
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof values, values);
    // [show]
    int *data = clEnqueueMapBuffer(cl.queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, sizeof values, 0,
                                   NULL, NULL, NULL);
    data[0] = 7;
    MUST(clEnqueueUnmapMemObject(cl.queue, buffer, data, 0, NULL, NULL));
    // [/show]
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
