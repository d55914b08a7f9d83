#include "example.h"

int main(void)
{
    struct example cl = example_open();
    const int values[4] = {1, 2, 3, 4};
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof values, values);
    // [show]
    const cl_map_flags flags = CL_MAP_WRITE;
    int *data =
        clEnqueueMapBuffer(cl.queue, buffer, CL_TRUE, flags, 0, sizeof values, 0, NULL, NULL, NULL);
    for (int i = 0; i < 4; i++)
        data[i] /= 2;
    // [/show]
    MUST(clEnqueueUnmapMemObject(cl.queue, buffer, data, 0, NULL, NULL));
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
