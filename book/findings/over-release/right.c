#include "example.h"

int main(void)
{
    struct example cl = example_open();
    // [show]
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, 16, NULL);
    cl_mem alias = buffer;
    MUST(clRetainMemObject(alias));
    clReleaseMemObject(buffer);
    clReleaseMemObject(alias);
    // [/show]
    example_close(&cl);
}
