// Runs a launch on the driver's own build of its program; see launch.h.
#include "simulate/launch.h"
#include "simulate/simulate.h"

static cl_int set_argument(cl_kernel twin, cl_uint index, const struct argument *argument)
{
    switch (argument->kind) {
    case SET_SVM:
        return below.clSetKernelArgSVMPointer(twin, index, argument->pointer);
    case SET_VALUE:
        return below.clSetKernelArg(twin, index, argument->size, argument->value);
    case SET_LOCAL:
        return below.clSetKernelArg(twin, index, argument->size, NULL);
    default:
        return below.clSetKernelArg(twin, index, argument->size, &argument->pointer);
    }
}

static cl_int set_arguments(cl_kernel twin, const struct binding *binding)
{
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; i < binding->count && error == CL_SUCCESS; i++)
        error = set_argument(twin, i, &binding->arguments[i]);
    if (error == CL_SUCCESS && binding->indirect)
        error = below.clSetKernelExecInfo(twin, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                          g_bytes_get_size(binding->indirect),
                                          g_bytes_get_data(binding->indirect, NULL));
    return error;
}

// On a queue of its own, since the program's queue is waiting for this very launch.
static cl_int run(cl_kernel twin, const struct launch *launch)
{
    cl_int error;
    cl_command_queue queue =
        below.clCreateCommandQueue(launch->executable->context, launch->device, 0, &error);
    if (!queue)
        return error;
    const struct range *const range = &launch->range;
    error = below.clEnqueueNDRangeKernel(queue, twin, range->dimensions, range->offset,
                                         range->global, range->local, 0, NULL, NULL);
    if (error == CL_SUCCESS)
        error = below.clFinish(queue);
    below.clReleaseCommandQueue(queue);
    return error;
}

cl_int launch_on_driver(const struct launch *launch)
{
    cl_kernel twin = executable_twin_kernel(launch->executable, launch->index);
    if (!twin)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    cl_int error = set_arguments(twin, &launch->binding);
    if (error == CL_SUCCESS)
        error = run(twin, launch);
    below.clReleaseKernel(twin);
    return error;
}
