// Lab 25's application. It has one array of samples, and records over it again and again.
#include "app.h"
#include "problem.h"

static void record(cl_uint *samples, cl_uint n)
{
    for (cl_uint i = 0; i < n; i++)
        samples[i] = i;
    app_count("app_recordings", 1);
}

cl_int app_before(const struct lab *lab, struct problem *problem)
{
    // Out-of-order queues are optional, and a device with none gets two queues in every case.
    cl_command_queue_properties offered;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, sizeof offered, &offered,
                          NULL));
    if (!(offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
        problem->out_of_order = false;
    app_count("app_queues", problem->out_of_order ? 1 : 2);
    problem->record = record;
    return CL_SUCCESS;
}

cl_int app_after(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    (void)problem;
    return CL_SUCCESS;
}
