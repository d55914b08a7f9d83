#include "example.h"

int main(void)
{
    struct example cl = example_open();
    const char *source = "kernel void bump(global ulong *link) { *(global int *)*link = 1; }";
    cl_kernel bump = example_kernel(&cl, source, "bump", NULL);
    int *leaf = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, sizeof *leaf, 0);
    int **root = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, sizeof *root, 0);
    const size_t one = 1;
    MUST(clEnqueueSVMMap(cl.queue, CL_TRUE, CL_MAP_WRITE, root, sizeof *root, 0, NULL, NULL));
    // [show]
    *root = leaf;
    MUST(clEnqueueSVMUnmap(cl.queue, root, 0, NULL, NULL));
    MUST(clSetKernelArgSVMPointer(bump, 0, root));
    MUST(clEnqueueNDRangeKernel(cl.queue, bump, 1, NULL, &one, NULL, 0, // expect: svm-undeclared
                                NULL, NULL));
    // [/show]
    MUST(clFinish(cl.queue));
    clSVMFree(cl.context, root);
    clSVMFree(cl.context, leaf);
    MUST(clReleaseKernel(bump));
    example_close(&cl);
}
