// Asks the device what its local memory is made of.
#include <stdio.h>

#include "example.h"

int main(void)
{
    const struct example example = example_open();
    cl_device_id device = example.device;
    // [ask]
    cl_device_local_mem_type type;
    MUST(clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_TYPE, sizeof type, &type, NULL));
    puts(type == CL_LOCAL ? "a memory of its own" : "part of global memory");
    // [/ask]
    example_close(&example);
    return 0;
}
