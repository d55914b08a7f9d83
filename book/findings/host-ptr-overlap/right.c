#include "example.h"

int main(void)
{
    struct example cl = example_open();
    static char pool[8192];
    // [show]
    cl_mem all = clCreateBuffer(cl.context, CL_MEM_USE_HOST_PTR, 8192, pool, NULL);
    const cl_buffer_region part = {0, 4096};
    cl_mem half = clCreateSubBuffer(all, 0, CL_BUFFER_CREATE_TYPE_REGION, &part, NULL);
    MUST(clEnqueueCopyBuffer(cl.queue, half, all, 0, 4096, 4096, 0, NULL, NULL));
    // [/show]
    MUST(clReleaseMemObject(half));
    MUST(clReleaseMemObject(all));
    example_close(&cl);
}
