// Lab 28: takes a picture through a pair of images; see problem.h.
#include <string.h>

#include "lab.h"
#include "problem.h"

static cl_program program;
static cl_kernel blur;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    blur = clCreateKernel(program, "blur", &error);
    return error;
}

static cl_int create_image(cl_context context, const struct problem *problem, cl_mem_flags flags,
                           cl_mem *image)
{
    // TODO: Describe an image that can hold the picture (about 4 lines).
    const cl_image_format format = {CL_RGBA, CL_FLOAT};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1};
    cl_int error;
    *image = clCreateImage(context, flags, &format, &shape, NULL, &error);
    return error;
}

static cl_int fill_image(cl_command_queue queue, const struct problem *problem, cl_mem image)
{
    // TODO: Put problem->picture in the image, through a map (about 10 lines).
    return CL_SUCCESS;
}

static cl_int launch(cl_command_queue queue, const struct problem *problem, cl_mem in, cl_mem out)
{
    const size_t local[2] = {16, 8};
    const size_t global[2] = {(problem->width + local[0] - 1) / local[0] * local[0],
                              (problem->height + local[1] - 1) / local[1] * local[1]};
    CHECK(clSetKernelArg(blur, 0, sizeof in, &in));
    CHECK(clSetKernelArg(blur, 1, sizeof out, &out));
    CHECK(clEnqueueNDRangeKernel(queue, blur, 2, NULL, global, local, 0, NULL, NULL));
    return CL_SUCCESS;
}

static cl_int read_result(cl_command_queue queue, const struct problem *problem, cl_mem image)
{
    // TODO: Fill problem->blurred from the image, through a map (about 10 lines).
    return CL_SUCCESS;
}

static cl_int filter(const struct lab *lab, const struct problem *problem, cl_mem *in, cl_mem *out)
{
    CHECK(create_image(lab->context, problem, CL_MEM_READ_ONLY, in));
    CHECK(create_image(lab->context, problem, CL_MEM_WRITE_ONLY, out));
    CHECK(fill_image(lab->queue, problem, *in));
    CHECK(launch(lab->queue, problem, *in, *out));
    return read_result(lab->queue, problem, *out);
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    cl_mem in = NULL, out = NULL;
    const cl_int error = filter(lab, problem, &in, &out);
    if (in)
        clReleaseMemObject(in);
    if (out)
        clReleaseMemObject(out);
    return error;
}

void teardown(void)
{
    clReleaseKernel(blur);
    clReleaseProgram(program);
}
