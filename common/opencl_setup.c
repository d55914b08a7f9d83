// OpenCL set-up shared by the programs that the grader runs; see opencl_setup.h.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS // clCreateCommandQueue, which every driver has
#include "opencl_setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cl_uint all_devices(cl_device_id devices[MOST_DEVICES])
{
    cl_platform_id platforms[MOST_DEVICES];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MOST_DEVICES, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    cl_uint total = 0;
    for (cl_uint i = 0; i < platform_count && i < MOST_DEVICES && total < MOST_DEVICES; i++) {
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_DEVICES - total, devices + total,
                           &count) == CL_SUCCESS)
            total += count;
    }
    return total < MOST_DEVICES ? total : MOST_DEVICES;
}

cl_int chosen_device(cl_platform_id *platform, cl_device_id *device)
{
    cl_device_id devices[MOST_DEVICES];
    const char *const choice = getenv(DEVICE_VARIABLE);
    const unsigned long index = choice ? strtoul(choice, NULL, 10) : 0;
    if (index >= all_devices(devices))
        return CL_DEVICE_NOT_FOUND;
    *device = devices[index];
    return clGetDeviceInfo(*device, CL_DEVICE_PLATFORM, sizeof *platform, platform, NULL);
}

cl_int open_queue(cl_device_id device, cl_context *context, cl_command_queue *queue)
{
    cl_int error;
    *context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    if (error == CL_SUCCESS)
        *queue = clCreateCommandQueue(*context, device, CL_QUEUE_PROFILING_ENABLE, &error);
    return error;
}

static void print_build_log(cl_program program, cl_device_id device)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *const log = calloc(size + 1, 1);
    if (log && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL) == 0)
        fputs(log, stderr);
    free(log);
}

cl_int build_source(cl_context context, cl_device_id device, const char *source,
                    const char *options, cl_program *program)
{
    cl_int error;
    *program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    if (error != CL_SUCCESS)
        return error;
    error = clBuildProgram(*program, 1, &device, options, NULL, NULL);
    if (error != CL_SUCCESS) {
        print_build_log(*program, device);
        clReleaseProgram(*program);
        *program = NULL;
    }
    return error;
}

char *read_source(const char *path)
{
    FILE *const file = fopen(path, "r");
    if (!file)
        return NULL;
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', file) < 0) {
        free(text);
        text = feof(file) ? strdup("") : NULL;
    }
    fclose(file);
    return text;
}
