#include "example.h"

int main(void)
{
    struct example cl = example_open();
    // [show]
    int *count = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, sizeof *count, 0);
    *count = 0; // expect: svm-unmapped
    // [/show]
    MUST(clFinish(cl.queue));
    clSVMFree(cl.context, count);
    example_close(&cl);
}
