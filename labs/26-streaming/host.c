// Lab 26: sends a long stream through a small device, a chunk at a time; see problem.h.
#include <stdlib.h>

#include "lab.h"
#include "problem.h"

enum { SLOTS = 2, LARGEST_CHUNK_BYTES = 16 << 20 };

// All that one chunk needs for its trip.
struct slot {
    cl_command_queue queue; // in order
    cl_mem buffer;          // chunk_words words, on the device
    cl_uint *staging;       // as many on the host
    cl_uint count;          // words in the chunk that is on its way, or 0 if there is none
};

static cl_program program;
static cl_kernel scramble;
static struct slot slots[SLOTS];
static size_t chunk_words;

static cl_ulong least(cl_ulong a, cl_ulong b)
{
    return a < b ? a : b;
}

static cl_int choose_chunk_words(cl_device_id device)
{
    // TODO: Ask the device how much it can hold, and set chunk_words to suit (about 6 lines).
    chunk_words = least(64, LARGEST_CHUNK_BYTES / sizeof(cl_uint));
    return CL_SUCCESS;
}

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

// Fetches the chunk at position `first` into an empty slot, and sends it on its round trip.
static cl_int start(const struct problem *problem, struct slot *slot, cl_uint first)
{
    // TODO: Fetch, write, launch and read back, with no wait (about 8 lines).
    CHECK(launch(slot, first, problem->key));
    return CL_SUCCESS;
}

// Stores a slot's chunk, if it has one, and leaves the slot empty.
static cl_int drain(const struct problem *problem, struct slot *slot)
{
    // TODO: About 5 lines.
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    (void)lab;
    // TODO: Start and drain the slots in turn, until all is stored (about 8 lines).
    (void)start, (void)drain;
    return CL_SUCCESS;
}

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
