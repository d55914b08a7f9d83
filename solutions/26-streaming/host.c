// Lab 26: sends a long stream through a small device, a chunk at a time; see problem.h.
#include <stdlib.h>

#include "lab.h"
#include "problem.h"

enum { SLOTS = 2, LARGEST_CHUNK_BYTES = 16 << 20 };

// [slot]
// All that one chunk needs for its trip.
struct slot {
    cl_command_queue queue; // in order
    cl_mem buffer;          // chunk_words words, on the device
    cl_uint *staging;       // as many on the host
    cl_uint count;          // words in the chunk that is on its way, or 0 if there is none
};
// [/slot]

static cl_program program;
static cl_kernel scramble;
static struct slot slots[SLOTS];
static size_t chunk_words;

static cl_ulong least(cl_ulong a, cl_ulong b)
{
    return a < b ? a : b;
}

// [size]
static cl_int choose_chunk_words(cl_device_id device)
{
    //> // TODO: Ask the device how much it can hold, and set chunk_words to suit (about 6 lines).
    //> chunk_words = least(64, LARGEST_CHUNK_BYTES / sizeof(cl_uint));
    cl_ulong memory, largest_buffer;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest_buffer,
                          &largest_buffer, NULL));
    const cl_ulong share = memory / 2 / SLOTS; // half is left for the driver and other programs
    chunk_words = least(least(share, largest_buffer), LARGEST_CHUNK_BYTES) / sizeof(cl_uint);
    //<
    return CL_SUCCESS;
}
// [/size]

static cl_int create_slot(const struct lab *lab, struct slot *slot)
{
    const size_t bytes = chunk_words * sizeof(cl_uint);
    cl_int error;
    slot->queue = clCreateCommandQueueWithProperties(lab->context, lab->device, NULL, &error);
    CHECK(error);
    slot->buffer = clCreateBuffer(lab->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    CHECK(error);
    slot->staging = malloc(bytes);
    return slot->staging ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    scramble = clCreateKernel(program, "scramble", &error);
    CHECK(error);
    CHECK(choose_chunk_words(lab->device));
    for (int s = 0; s < SLOTS; s++)
        CHECK(create_slot(lab, &slots[s]));
    return CL_SUCCESS;
}

// Enqueues the kernel for a slot's chunk, which starts at position `first` of the stream.
static cl_int launch(const struct slot *slot, cl_uint first, cl_uint key)
{
    const size_t local = 64;
    const size_t global = (slot->count + local - 1) / local * local;
    CHECK(clSetKernelArg(scramble, 0, sizeof slot->buffer, &slot->buffer));
    CHECK(clSetKernelArg(scramble, 1, sizeof slot->count, &slot->count));
    CHECK(clSetKernelArg(scramble, 2, sizeof first, &first));
    CHECK(clSetKernelArg(scramble, 3, sizeof key, &key));
    CHECK(clEnqueueNDRangeKernel(slot->queue, scramble, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

// [start]
// Fetches the chunk at position `first` into an empty slot, and sends it on its round trip.
static cl_int start(const struct problem *problem, struct slot *slot, cl_uint first)
{
    //> // TODO: Fetch, write, launch and read back, with no wait (about 8 lines).
    //> CHECK(launch(slot, first, problem->key));
    slot->count = problem->fetch(slot->staging, chunk_words);
    const size_t bytes = slot->count * sizeof(cl_uint);
    CHECK(clEnqueueWriteBuffer(slot->queue, slot->buffer, CL_FALSE, 0, bytes, slot->staging, 0,
                               NULL, NULL));
    CHECK(launch(slot, first, problem->key));
    CHECK(clEnqueueReadBuffer(slot->queue, slot->buffer, CL_FALSE, 0, bytes, slot->staging, 0, NULL,
                              NULL));
    // The host's next wait is for another queue, and would not start this one.
    CHECK(clFlush(slot->queue));
    //<
    return CL_SUCCESS;
}
// [/start]

// [drain]
// Stores a slot's chunk, if it has one, and leaves the slot empty.
static cl_int drain(const struct problem *problem, struct slot *slot)
{
    //> // TODO: About 5 lines.
    if (slot->count == 0)
        return CL_SUCCESS;
    CHECK(clFinish(slot->queue));
    problem->store(slot->staging, slot->count);
    slot->count = 0;
    //<
    return CL_SUCCESS;
}
// [/drain]

// [run]
cl_int run(const struct lab *lab, const struct problem *problem)
{
    (void)lab;
    //> // TODO: Start and drain the slots in turn, until all is stored (about 8 lines).
    //> (void)start, (void)drain;
    size_t turn = 0;
    for (size_t first = 0; first < problem->n; first += chunk_words) {
        struct slot *const slot = &slots[turn++ % SLOTS];
        CHECK(drain(problem, slot));
        CHECK(start(problem, slot, first));
    }
    // The slot whose turn is next holds the oldest chunk.
    for (int left = SLOTS; left > 0; left--)
        CHECK(drain(problem, &slots[turn++ % SLOTS]));
    //<
    return CL_SUCCESS;
}
// [/run]

void teardown(void)
{
    for (int s = 0; s < SLOTS; s++) {
        clReleaseCommandQueue(slots[s].queue);
        clReleaseMemObject(slots[s].buffer);
        free(slots[s].staging);
    }
    clReleaseKernel(scramble);
    clReleaseProgram(program);
}
