// A query whose answer is wider than the variable that is given for it.
#include "scene.h"

static void short_answer(void)
{
    const cl_device_info name = CL_DEVICE_MAX_WORK_GROUP_SIZE;
    cl_uint most;
    clGetDeviceInfo(cl.device, name, sizeof(size_t), &most, NULL); // expect: host-memory
}

SCENES(short_answer)
