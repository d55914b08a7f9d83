// Set-up shared by examples and test programs; see example.h.
#include "example.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cl_names.h"
#include "opencl_setup.h"

void example_must(cl_int error, const char *file, int line)
{
    if (error == CL_SUCCESS)
        return;
    fprintf(stderr, "%s:%d: %s\n", file, line, cl_error_name(error));
    exit(EXIT_FAILURE);
}

struct example example_open(void)
{
    struct example example = {0};
    MUST(chosen_device(&example.platform, &example.device));
    MUST(open_queue(example.device, &example.context, &example.queue));
    return example;
}

void example_close(const struct example *example)
{
    MUST(clFinish(example->queue));
    MUST(clReleaseCommandQueue(example->queue));
    MUST(clReleaseContext(example->context));
}

cl_kernel example_kernel(const struct example *example, const char *source, const char *name,
                         const char *options)
{
    cl_program program;
    MUST(build_source(example->context, example->device, source, options, &program));
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, name, &error);
    MUST(error);
    MUST(clReleaseProgram(program));
    return kernel;
}

cl_kernel example_kernel_beside(const struct example *example, const char *c_file, const char *name,
                                const char *options)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%sl", c_file);
    char *const source = read_source(path);
    if (!source) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    cl_kernel kernel = example_kernel(example, source, name, options);
    free(source);
    return kernel;
}

cl_mem example_buffer(const struct example *example, cl_mem_flags flags, size_t bytes,
                      const void *contents)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(example->context, flags | (contents ? CL_MEM_COPY_HOST_PTR : 0),
                                   bytes, (void *)contents, &error);
    MUST(error);
    return buffer;
}
