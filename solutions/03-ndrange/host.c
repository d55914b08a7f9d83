// Lab 03: a launch over a lattice, in work-groups that suit whatever device it finds.
#include "lab.h"
#include "problem.h"

static cl_program program;
static cl_kernel torques;
static cl_mem terms_buffer;
static struct limits device_limits;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

void choose_group(const struct limits *limits, size_t local[3])
{
    //> // TODO: Choose a local size within both kinds of limit; see problem.h (about 6 lines).
    //> local[0] = local[1] = local[2] = 1;
    // [choose]
    const size_t wanted[3] = {32, 4, 2}; // longest along x, where the sites are adjacent
    size_t room = limits->group;
    for (int d = 0; d < 3; d++) {
        local[d] = least(least(wanted[d], limits->sizes[d]), room);
        room /= local[d];
    }
    // [/choose]
    //<
}

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    torques = clCreateKernel(program, "torques", &error);
    CHECK(error);
    terms_buffer =
        clCreateBuffer(lab->context, CL_MEM_READ_ONLY, TERMS * sizeof(cl_float3), NULL, &error);
    CHECK(error);
    //> // TODO: Fill in device_limits, for this kernel on lab->device (2 calls).
    // [ask]
    CHECK(clGetKernelWorkGroupInfo(torques, lab->device, CL_KERNEL_WORK_GROUP_SIZE,
                                   sizeof device_limits.group, &device_limits.group, NULL));
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof device_limits.sizes,
                          device_limits.sizes, NULL));
    // [/ask]
    //<
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    //> // TODO: Write problem->terms to terms_buffer, laid out as the kernel expects (5 lines).
    // [terms]
    cl_float3 padded[TERMS];
    for (int t = 0; t < TERMS; t++)
        padded[t] = (cl_float3){{problem->terms[t][0], problem->terms[t][1], problem->terms[t][2]}};
    CHECK(clEnqueueWriteBuffer(lab->queue, terms_buffer, CL_TRUE, 0, sizeof padded, padded, 0, NULL,
                               NULL));
    // [/terms]
    //<

    CHECK(clSetKernelArg(torques, 0, sizeof(cl_mem), &terms_buffer));
    CHECK(clSetKernelArg(torques, 1, sizeof(cl_mem), &problem->moment));
    CHECK(clSetKernelArg(torques, 2, sizeof(cl_mem), &problem->torque));
    CHECK(clSetKernelArg(torques, 3, sizeof problem->nx, &problem->nx));
    CHECK(clSetKernelArg(torques, 4, sizeof problem->ny, &problem->ny));
    CHECK(clSetKernelArg(torques, 5, sizeof problem->nz, &problem->nz));

    size_t local[3];
    choose_group(&device_limits, local);
    //> // TODO: Launch whole work-groups that cover the lattice (about 5 lines).
    // [launch]
    size_t global[3] = {problem->nx, problem->ny, problem->nz};
    for (int d = 0; d < 3; d++)
        global[d] = (global[d] + local[d] - 1) / local[d] * local[d];
    CHECK(clEnqueueNDRangeKernel(lab->queue, torques, 3, NULL, global, local, 0, NULL, NULL));
    // [/launch]
    //<
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseMemObject(terms_buffer);
    clReleaseKernel(torques);
    clReleaseProgram(program);
}
