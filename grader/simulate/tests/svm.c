// A pointer into SVM is inspected like a buffer, from wherever it starts.
#include "trial.h"

enum { COUNT = 16, HALF = COUNT / 2 };

static const char source[] =
    "kernel void copy(global int *to, global const int *end, global int *nothing) {\n"
    "    int i = get_global_id(0);\n"
    "    to[i] = nothing ? 0 : end[-1 - i] * __FENCELINE_SIMULATOR__;\n"
    "}\n";

int main(void)
{
    const struct example example = example_open();
    cl_int values[COUNT] = {[COUNT - 1] = 11, [HALF] = 22};
    cl_int *const shared = clSVMAlloc(example.context, CL_MEM_READ_WRITE, sizeof values, 0);
    MUST(clEnqueueSVMMemcpy(example.queue, CL_TRUE, shared, values, sizeof values, 0, NULL, NULL));
    cl_kernel kernel = example_kernel(&example, source, "copy", NULL);
    MUST(clSetKernelArgSVMPointer(kernel, 0, shared));
    MUST(clSetKernelArgSVMPointer(kernel, 1, shared + COUNT));
    MUST(clSetKernelArgSVMPointer(kernel, 2, NULL));
    MUST(launch(example.queue, kernel, HALF));
    MUST(clEnqueueSVMMemcpy(example.queue, CL_TRUE, values, shared, sizeof values, 0, NULL, NULL));
    VERIFY(values[0] == 11 && values[HALF - 1] == 22);
    clSVMFree(example.context, shared);
    MUST(clReleaseKernel(kernel));
    example_close(&example);
}
