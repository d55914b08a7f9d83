// Prints the limits on a work-group, and tries a group that is as long as they allow on each side.
#include <stdio.h>

#include "cl_names.h"
#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    cl_device_id device = cl.device;
    cl_kernel idle = example_kernel(&cl, "kernel void idle(int unused) {}", "idle", NULL);
    MUST(clSetKernelArg(idle, 0, sizeof(cl_int), &(cl_int){0}));
    // [ask]
    size_t sides[3];
    MUST(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, // on each side
                         sizeof sides, sides, NULL));

    size_t most;
    MUST(clGetKernelWorkGroupInfo(idle, device, CL_KERNEL_WORK_GROUP_SIZE, // in all
                                  sizeof most, &most, NULL));
    // [/ask]
    printf("sides: %zu x %zu x %zu\nin all: %zu\n", sides[0], sides[1], sides[2], most);
    cl_int error = clEnqueueNDRangeKernel(cl.queue, idle, 3, NULL, // expect: api-error
                                          sides, sides, 0, NULL, NULL);
    printf("a group of those sides: %s\n", cl_error_name(error));
    MUST(clReleaseKernel(idle));
    example_close(&cl);
    return 0;
}
