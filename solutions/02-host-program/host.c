// Lab 02: a whole host program, from finding the device to the last release.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lab.h"
#include "problem.h"

enum { GROUP_SIZE = 64, LONGEST_NAME = 1024 };

static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel kernel;

struct buffers {
    cl_mem x, y, length;
};

// Finds the device whose CL_DEVICE_NAME is `wanted`, or returns CL_DEVICE_NOT_FOUND.
static cl_int find_device(const char *wanted, cl_device_id *found)
{
    //> // TODO: Search the devices of every platform for that name (about 20 lines).
    //> *found = NULL;
    //> return CL_SUCCESS;
    // [find]
    cl_uint platform_count;
    CHECK(clGetPlatformIDs(0, NULL, &platform_count));
    cl_platform_id platforms[platform_count];
    CHECK(clGetPlatformIDs(platform_count, platforms, NULL));
    for (cl_uint p = 0; p < platform_count; p++) {
        cl_uint count;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS)
            continue; // a driver without its hardware must not hide the next one
        cl_device_id devices[count];
        CHECK(clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, count, devices, NULL));
        for (cl_uint d = 0; d < count; d++) {
            char name[LONGEST_NAME];
            CHECK(clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL));
            if (strcmp(name, wanted) == 0) {
                *found = devices[d];
                return CL_SUCCESS;
            }
        }
    }
    return CL_DEVICE_NOT_FOUND;
    // [/find]
    //<
}

static void print_build_log(cl_device_id device)
{
    //> // TODO: Print the build log of `program` on stderr (about 7 lines).
    size_t size;
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        return;
    char *const text = calloc(size + 1, 1);
    if (text && !clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL))
        fputs(text, stderr);
    free(text);
    //<
}

cl_int setup(const struct lab *lab)
{
    cl_device_id device;
    CHECK(find_device(lab->device_name, &device));
    //> // TODO: Create the context and the queue. Create the program from lab->source and build
    //> // it, printing the log if that fails. Create the kernel "lengths" (about 15 lines).
    // [open]
    cl_int error;
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    CHECK(error);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, &error);
    CHECK(error);

    const char *source = lab->source;
    program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    CHECK(error);
    error = clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    if (error != CL_SUCCESS)
        print_build_log(device);
    CHECK(error);
    kernel = clCreateKernel(program, "lengths", &error);
    CHECK(error);
    // [/open]
    //<
    return CL_SUCCESS;
}

// Stops at the first error. Whatever it has created by then is in `buffers`.
static cl_int solve(const struct problem *problem, struct buffers *buffers)
{
    //> // TODO: Create the three buffers, with the inputs in theirs (about 10 lines).
    // [buffers]
    const size_t bytes = problem->n * sizeof(float);
    const cl_mem_flags input = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_int error;
    buffers->x = clCreateBuffer(context, input, bytes, (void *)problem->x, &error);
    CHECK(error);
    buffers->y = clCreateBuffer(context, input, bytes, (void *)problem->y, &error);
    CHECK(error);
    buffers->length = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &error);
    CHECK(error);
    // [/buffers]
    //<

    //> // TODO: Set the arguments, launch, and bring back problem->length (about 10 lines).
    // [launch]
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffers->x));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffers->y));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &buffers->length));
    CHECK(clSetKernelArg(kernel, 3, sizeof problem->n, &problem->n));
    const size_t local = GROUP_SIZE;
    const size_t global = local * (1 + (problem->n - 1) / local);
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue, buffers->length, CL_TRUE, 0, bytes, problem->length, 0, NULL,
                              NULL));
    // [/launch]
    //<
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    struct buffers buffers = {NULL, NULL, NULL};
    const cl_int error = solve(problem, &buffers);
    //> // TODO: Release those of the buffers that exist (about 6 lines).
    // [release]
    if (buffers.x)
        clReleaseMemObject(buffers.x);
    if (buffers.y)
        clReleaseMemObject(buffers.y);
    if (buffers.length)
        clReleaseMemObject(buffers.length);
    // [/release]
    //<
    return error;
}

void teardown(void)
{
    //> // TODO: Release all that setup created (4 lines).
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    //<
}
