// Something for each picture: strides, a race in a crowd, and two queues. See commands_test.c.
#include "example.h"

enum { SIDE = 32, CROWD = 256 };

static void launch(const struct example *cl, const char *name, cl_mem in, cl_mem out, size_t global,
                   size_t local)
{
    cl_kernel kernel = EXAMPLE_KERNEL(cl, name, NULL);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
    MUST(clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    MUST(clReleaseKernel(kernel));
}

int main(void)
{
    static const float zeros[SIDE * SIDE];
    const struct example cl = example_open();
    cl_command_queue side = clCreateCommandQueueWithProperties(cl.context, cl.device, NULL, NULL);
    cl_mem in = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof zeros, zeros);
    cl_mem out = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof zeros, NULL);
    cl_mem next = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof zeros, NULL);
    launch(&cl, "columns", in, out, SIDE, SIDE);
    MUST(clEnqueueWriteBuffer(side, next, CL_FALSE, 0, sizeof zeros, zeros, 0, NULL, NULL));
    MUST(clFinish(side));
    launch(&cl, "crowd", next, out, CROWD, CROWD / 2);
    MUST(clReleaseCommandQueue(side));
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseMemObject(next));
    example_close(&cl);
    return 0;
}
