// Lab 08: lets a kernel and an application take turns on the application's memory; see problem.h.
#include "lab.h"
#include "problem.h"

static cl_program program;
static cl_kernel shade;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    shade = clCreateKernel(program, "shade", &error);
    return error;
}

static size_t bytes_of(const struct frame *frame)
{
    return frame->n * sizeof *frame->pixels;
}

static cl_int wrap(cl_context context, struct frame *frame)
{
    cl_int error;
    //> // TODO: Make this buffer use the frame's pixels as its storage (1 line).
    //> frame->buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
    //>                                bytes_of(frame), frame->pixels, &error);
    // [wrap]
    frame->buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                                   bytes_of(frame), frame->pixels, &error);
    // [/wrap]
    //<
    return error;
}

static cl_int shade_on_device(cl_command_queue queue, const struct frame *frame)
{
    CHECK(clSetKernelArg(shade, 0, sizeof frame->buffer, &frame->buffer));
    CHECK(clSetKernelArg(shade, 1, sizeof frame->n, &frame->n));
    const size_t local = 64;
    const size_t global = (frame->n + local - 1) / local * local;
    CHECK(clEnqueueNDRangeKernel(queue, shade, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

static cl_int mirror_on_host(cl_command_queue queue, const struct problem *problem)
{
    struct frame *const frame = problem->frame;
    //> // TODO: Let this call see the kernel's work, and the next kernel see its (about 5 lines).
    //> problem->mirror(frame);
    // [mirror]
    cl_int error;
    clEnqueueMapBuffer(queue, frame->buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                       bytes_of(frame), 0, NULL, NULL, &error);
    CHECK(error);
    problem->mirror(frame);
    CHECK(clEnqueueUnmapMemObject(queue, frame->buffer, frame->pixels, 0, NULL, NULL));
    // [/mirror]
    //<
    return CL_SUCCESS;
}

static cl_int save_on_host(cl_command_queue queue, const struct problem *problem)
{
    const struct frame *const frame = problem->frame;
    //> // TODO: Let this call see the kernel's work (about 5 lines).
    //> problem->save(frame);
    // [save]
    cl_int error;
    clEnqueueMapBuffer(queue, frame->buffer, CL_TRUE, CL_MAP_READ, 0, bytes_of(frame), 0, NULL,
                       NULL, &error);
    CHECK(error);
    problem->save(frame);
    CHECK(clEnqueueUnmapMemObject(queue, frame->buffer, frame->pixels, 0, NULL, NULL));
    // [/save]
    //<
    return CL_SUCCESS;
}

static cl_int give_back(cl_command_queue queue, const struct problem *problem)
{
    //> // TODO: Be done with the buffer, and return the frame to the application (about 3 lines).
    // [give-back]
    CHECK(clFinish(queue)); // the last unmap may still be using the pixels
    CHECK(clReleaseMemObject(problem->frame->buffer));
    problem->recycle(problem->frame);
    // [/give-back]
    //<
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(wrap(lab->context, problem->frame));
    CHECK(shade_on_device(lab->queue, problem->frame));
    CHECK(mirror_on_host(lab->queue, problem));
    CHECK(shade_on_device(lab->queue, problem->frame));
    CHECK(save_on_host(lab->queue, problem));
    return give_back(lab->queue, problem);
}

void teardown(void)
{
    clReleaseKernel(shade);
    clReleaseProgram(program);
}
