// Set-up for the pipes layer's tests; see rig.h.
#include "pipes/testing/rig.h"

#include "opencl_setup.h"
#include "pipes/pipes.h"

const struct example *rig(void)
{
    static struct example example;
    if (!example.context) {
        g_setenv("OPENCL_LAYERS", "build/lib/libfenceline-pipes.so", FALSE);
        example = example_open();
    }
    return &example;
}

bool rig_has_native_pipes(void)
{
    // Every handle starts with the table of its driver, which no layer changes.
    const cl_icd_dispatch *const driver = *(const cl_icd_dispatch **)rig()->device;
    cl_uint bytes = 0;
    driver->clGetDeviceInfo(rig()->device, CL_DEVICE_PIPE_MAX_PACKET_SIZE, sizeof bytes, &bytes,
                            NULL);
    return bytes > 0 && !g_getenv(PIPES_VARIABLE);
}

cl_program rig_program(const char *source)
{
    cl_program program;
    MUST(build_source(rig()->context, rig()->device, source, PIPE_OPTIONS, &program));
    return program;
}

cl_kernel rig_kernel(cl_program program, const char *name)
{
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, name, &error);
    MUST(error);
    return kernel;
}

cl_mem rig_pipe(size_t packet_bytes, cl_uint max_packets)
{
    cl_int error;
    cl_mem pipe = clCreatePipe(rig()->context, 0, packet_bytes, max_packets, NULL, &error);
    MUST(error);
    return pipe;
}

void rig_read(cl_mem buffer, size_t bytes, void *to)
{
    MUST(clEnqueueReadBuffer(rig()->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

void rig_launch(cl_kernel kernel, cl_uint dimensions, const size_t *global, const size_t *local,
                const cl_mem *arguments)
{
    for (cl_uint i = 0; arguments[i]; i++)
        MUST(clSetKernelArg(kernel, i, sizeof(cl_mem), &arguments[i]));
    MUST(clEnqueueNDRangeKernel(rig()->queue, kernel, dimensions, NULL, global, local, 0, NULL,
                                NULL));
}
