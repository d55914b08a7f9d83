// Lab 30: streams a film through the kernels in kernel.cl; see problem.h.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "lab.h"
#include "problem.h"

static cl_program program;
//> // TODO: Your kernels, a second queue, and the functions that `run` needs (about 100 lines).
static cl_kernel detect, tally;
static cl_command_queue uploads; // lab->queue runs the kernels
static bool pipes_wear_out;

enum { TILE = 16, TALLY_GROUP = 64, PIXELS_PER_TALLIER = 16, SLOTS = 2 };

// [slot]
// A place for a frame on the device. Its two events pass it from one queue to the other and back.
struct slot {
    cl_mem pixels;
    cl_event filled;   // the unmap that last gave it to the device
    cl_event detected; // the launch that last read it; null before the first
};
// [/slot]

struct stream {
    const struct lab *lab;
    const struct problem *problem;
    size_t pixels; // in a frame
    struct slot slots[SLOTS];
    cl_mem hits, histograms;
};

static size_t round_up(size_t count, size_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

static void forget_events(struct slot *slot)
{
    if (slot->filled)
        clReleaseEvent(slot->filled);
    if (slot->detected)
        clReleaseEvent(slot->detected);
    slot->filled = slot->detected = NULL;
}

// [upload]
static cl_int upload(const struct stream *stream, struct slot *slot, cl_uint frame)
{
    const size_t count = stream->pixels;
    const cl_event *const last_reader = slot->detected ? &slot->detected : NULL;
    cl_int error;
    cl_uchar *const pixels =
        clEnqueueMapBuffer(uploads, slot->pixels, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, count,
                           last_reader ? 1 : 0, last_reader, NULL, &error);
    CHECK(error);
    forget_events(slot);
    const cl_ushort *const samples = stream->problem->samples + frame * count;
    for (size_t i = 0; i < count; i++)
        pixels[i] = samples[i] >> SAMPLE_SHIFT;
    CHECK(clEnqueueUnmapMemObject(uploads, slot->pixels, pixels, 0, NULL, &slot->filled));
    CHECK(clFlush(uploads)); // the other queue is about to wait for this one
    return CL_SUCCESS;
}
// [/upload]

static cl_int launch_detect(const struct stream *stream, struct slot *slot)
{
    const struct problem *const problem = stream->problem;
    CHECK(clSetKernelArg(detect, 0, sizeof stream->hits, &stream->hits));
    CHECK(clSetKernelArg(detect, 1, sizeof slot->pixels, &slot->pixels));
    CHECK(clSetKernelArg(detect, 2, sizeof problem->width, &problem->width));
    CHECK(clSetKernelArg(detect, 3, sizeof problem->height, &problem->height));
    CHECK(clSetKernelArg(detect, 4, sizeof problem->threshold, &problem->threshold));
    const size_t local[2] = {TILE, TILE};
    const size_t global[2] = {round_up(problem->width, TILE), round_up(problem->height, TILE)};
    CHECK(clEnqueueNDRangeKernel(stream->lab->queue, detect, 2, NULL, global, local, 1,
                                 &slot->filled, &slot->detected));
    return CL_SUCCESS;
}

static cl_int launch_tally(const struct stream *stream, cl_uint frame)
{
    CHECK(clSetKernelArg(tally, 0, sizeof stream->hits, &stream->hits));
    CHECK(clSetKernelArg(tally, 1, sizeof stream->histograms, &stream->histograms));
    CHECK(clSetKernelArg(tally, 2, sizeof stream->problem->trail, &stream->problem->trail));
    CHECK(clSetKernelArg(tally, 3, sizeof frame, &frame));
    const size_t local = TALLY_GROUP;
    const size_t global = round_up(stream->pixels, local * PIXELS_PER_TALLIER) / PIXELS_PER_TALLIER;
    CHECK(
        clEnqueueNDRangeKernel(stream->lab->queue, tally, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

// One pipe serves the whole film, except where a pipe that is used again corrupts memory: see
// "Faults in drivers" in book/manual/pipes.md.
static cl_int provide_pipe(struct stream *stream)
{
    if (stream->hits && !pipes_wear_out)
        return CL_SUCCESS;
    if (stream->hits)
        clReleaseMemObject(stream->hits);
    cl_int error;
    stream->hits =
        clCreatePipe(stream->lab->context, 0, sizeof(cl_uint), stream->pixels, NULL, &error);
    return error;
}

// [film]
static cl_int stream_film(struct stream *stream)
{
    cl_context context = stream->lab->context;
    cl_command_queue queue = stream->lab->queue;
    const size_t bytes = sizeof(cl_uint) * DIRECTIONS * stream->problem->frames;
    const cl_uint zero = 0;
    cl_int error;
    for (int i = 0; i < SLOTS; i++) {
        stream->slots[i].pixels =
            clCreateBuffer(context, CL_MEM_READ_ONLY, stream->pixels, NULL, &error);
        CHECK(error);
    }
    stream->histograms = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    CHECK(error);
    CHECK(clEnqueueFillBuffer(queue, stream->histograms, &zero, sizeof zero, 0, bytes, 0, NULL,
                              NULL));

    for (cl_uint frame = 0; frame < stream->problem->frames; frame++) {
        struct slot *const slot = &stream->slots[frame % SLOTS];
        CHECK(upload(stream, slot, frame));
        CHECK(provide_pipe(stream));
        CHECK(launch_detect(stream, slot));
        CHECK(launch_tally(stream, frame));
        CHECK(clFlush(queue)); // a later map, on the other queue, waits for this frame's detector
    }
    CHECK(clEnqueueReadBuffer(queue, stream->histograms, CL_TRUE, 0, bytes,
                              stream->problem->histograms, 0, NULL, NULL));
    return CL_SUCCESS;
}
// [/film]
//<

cl_int setup(const struct lab *lab)
{
    char options[64];
    //> snprintf(options, sizeof options, "-cl-std=CL2.0 -DDIRECTIONS=%d", DIRECTIONS);
    //> CHECK(lab_build(lab, options, &program));
    //> // TODO: Create the kernels and the queue (about 6 lines).
    //> return CL_SUCCESS;
    snprintf(options, sizeof options, "-cl-std=CL2.0 -DDIRECTIONS=%d -DTILE=%d", DIRECTIONS, TILE);
    CHECK(lab_build(lab, options, &program));
    char vendor[256];
    CHECK(clGetPlatformInfo(lab->platform, CL_PLATFORM_VENDOR, sizeof vendor, vendor, NULL));
    pipes_wear_out = strstr(vendor, "Intel") != NULL;
    cl_int error;
    detect = clCreateKernel(program, "detect", &error);
    CHECK(error);
    tally = clCreateKernel(program, "tally", &error);
    CHECK(error);
    uploads = clCreateCommandQueueWithProperties(lab->context, lab->device, NULL, &error);
    return error;
    //<
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    //> // TODO: Stream the film, and release what that took (about 12 lines).
    //> (void)lab;
    //> (void)problem;
    //> return CL_SUCCESS;
    struct stream stream = {
        .lab = lab, .problem = problem, .pixels = (size_t)problem->width * problem->height};
    const cl_int error = stream_film(&stream);
    for (int i = 0; i < SLOTS; i++) {
        forget_events(&stream.slots[i]);
        if (stream.slots[i].pixels)
            clReleaseMemObject(stream.slots[i].pixels);
    }
    if (stream.hits)
        clReleaseMemObject(stream.hits);
    if (stream.histograms)
        clReleaseMemObject(stream.histograms);
    return error;
    //<
}

void teardown(void)
{
    //> // TODO: Release the kernels and the queue (3 lines).
    clReleaseCommandQueue(uploads);
    clReleaseKernel(detect);
    clReleaseKernel(tally);
    //<
    clReleaseProgram(program);
}
