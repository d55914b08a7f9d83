// Set-up shared by the examples about pipes; see pipe_example.h.
#include "pipe_example.h"

struct pipe_example pipe_example_open(const char *c_file, cl_uint packet_bytes, cl_uint max_packets)
{
    const cl_int zeros[PIPE_EXAMPLE_INTS] = {0};
    struct pipe_example example = {.base = example_open(), .c_file = c_file};
    cl_int error;
    example.pipe = clCreatePipe(example.base.context, 0, packet_bytes, max_packets, NULL, &error);
    MUST(error);
    example.data = example_buffer(&example.base, CL_MEM_READ_WRITE, sizeof zeros, zeros);
    return example;
}

void pipe_example_launch(const struct pipe_example *example, const char *name, size_t items,
                         size_t group)
{
    cl_kernel kernel = example_kernel_beside(&example->base, example->c_file, name,
                                             "-cl-std=CL2.0 -cl-kernel-arg-info");
    cl_uint count;
    MUST(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    for (cl_uint i = 0; i < count; i++) {
        cl_kernel_arg_type_qualifier type;
        MUST(clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof type, &type, NULL));
        MUST(clSetKernelArg(kernel, i, sizeof(cl_mem),
                            type & CL_KERNEL_ARG_TYPE_PIPE ? &example->pipe : &example->data));
    }
    MUST(clEnqueueNDRangeKernel(example->base.queue, kernel, 1, NULL, &items, &group, 0, NULL,
                                NULL));
    MUST(clReleaseKernel(kernel));
}

cl_int pipe_example_result(const struct pipe_example *example, size_t index)
{
    cl_int value;
    MUST(clEnqueueReadBuffer(example->base.queue, example->data, CL_TRUE, index * sizeof value,
                             sizeof value, &value, 0, NULL, NULL));
    return value;
}

void pipe_example_close(const struct pipe_example *example)
{
    MUST(clReleaseMemObject(example->pipe));
    MUST(clReleaseMemObject(example->data));
    example_close(&example->base);
}
