#include "example.h"

int main(void)
{
    struct example cl = example_open();
    // [show]
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, 16, NULL);
    cl_mem alias = buffer;
    clReleaseMemObject(buffer);
    clReleaseMemObject(alias); // expect: over-release
    // [/show]
    example_close(&cl);
}
