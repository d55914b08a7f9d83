#include "example.h"

int main(void)
{
    struct example cl = example_open();
    // [show]
    int *count = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, sizeof *count, 0);
    MUST(clEnqueueSVMMap(cl.queue, CL_TRUE, CL_MAP_WRITE, count, sizeof *count, 0, NULL, NULL));
    *count = 0;
    MUST(clEnqueueSVMUnmap(cl.queue, count, 0, NULL, NULL));
    // [/show]
    MUST(clFinish(cl.queue));
    clSVMFree(cl.context, count);
    example_close(&cl);
}
