// Squares eight numbers on the first device of the first platform, with every call in view.
#include "squares.h"

int main(void)
{
    // [open]
    cl_platform_id vendor;
    cl_device_id chip;
    MUST(clGetPlatformIDs(1, &vendor, NULL));
    MUST(clGetDeviceIDs(vendor, CL_DEVICE_TYPE_ALL, 1, &chip, NULL));

    cl_int status;
    cl_context home = clCreateContext(NULL, 1, &chip, NULL, NULL, &status);
    MUST(status);
    cl_command_queue commands;
    commands = clCreateCommandQueueWithProperties(home, chip, NULL, &status);
    MUST(status);
    // [/open]

    // [build]
    const char *text = square_source;
    cl_program code = clCreateProgramWithSource(home, 1, &text, NULL, &status);
    MUST(status);
    MUST(clBuildProgram(code, 1, &chip, "", NULL, NULL));
    cl_kernel square = clCreateKernel(code, "square", &status);
    MUST(status);
    // [/build]

    // [buffer]
    cl_mem memory = clCreateBuffer(home, CL_MEM_READ_WRITE, BYTES, NULL, &status);
    MUST(status);
    MUST(clEnqueueWriteBuffer(commands, memory,
                              CL_TRUE,         // return once `numbers` may be reused
                              0, BYTES,        // where in the buffer, and how much
                              numbers,         // from where on the host
                              0, NULL, NULL)); // events, which come in chapter 4
    // [/buffer]

    // [launch]
    const size_t items = COUNT;
    MUST(clSetKernelArg(square, 0, sizeof memory, &memory));
    MUST(clEnqueueNDRangeKernel(commands, square, 1, NULL, &items, NULL, 0, NULL, NULL));
    // [/launch]
    print_buffer(commands, memory);

    // [release]
    MUST(clReleaseMemObject(memory));
    MUST(clReleaseKernel(square));
    MUST(clReleaseProgram(code));
    MUST(clReleaseCommandQueue(commands));
    MUST(clReleaseContext(home));
    // [/release]
    return 0;
}
