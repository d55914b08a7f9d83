#include "example.h"

int main(void)
{
    struct example cl = example_open();
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, 64, NULL);
    cl_command_queue q = cl.queue;
    const cl_map_flags how = CL_MAP_WRITE;
    // [show]
    char *low = clEnqueueMapBuffer(q, buffer, CL_TRUE, how, 0, 32, 0, NULL, NULL, NULL);
    char *high = clEnqueueMapBuffer(q, buffer, CL_TRUE, how, 31, 33, 0, NULL, // expect: map-overlap
                                    NULL, NULL);
    // [/show]
    MUST(clEnqueueUnmapMemObject(q, buffer, low, 0, NULL, NULL));
    MUST(clEnqueueUnmapMemObject(q, buffer, high, 0, NULL, NULL));
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
