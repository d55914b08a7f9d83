// Lab 08's application: it allocates the frames, and works on them with plain C.
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "app.h"
#include "problem.h"

enum { PAGE_BYTES = 4096, PATIENCE_MILLISECONDS = 1000 };

static const struct problem *current;
static atomic_bool recycled;

static struct frame *frame_new(cl_uint n)
{
    const size_t pages = (n * sizeof(cl_uint) + PAGE_BYTES - 1) / PAGE_BYTES;
    struct frame *const frame = malloc(sizeof *frame);
    cl_uint *const pixels = aligned_alloc(PAGE_BYTES, pages * PAGE_BYTES);
    if (!frame || !pixels)
        abort();
    *frame = (struct frame){pixels, n, NULL};
    return frame;
}

static void recycle(struct frame *frame)
{
    free(frame->pixels);
    free(frame);
    recycled = true;
}

static bool is_wrapped(const struct frame *frame)
{
    void *storage = NULL;
    if (frame->buffer)
        clGetMemObjectInfo(frame->buffer, CL_MEM_HOST_PTR, sizeof storage, &storage, NULL);
    return storage == frame->pixels;
}

static void mirror(struct frame *frame)
{
    app_count("app_wrapped_frames", is_wrapped(frame));
    for (cl_uint left = 0, right = frame->n - 1; left < right; left++, right--) {
        const cl_uint pixel = frame->pixels[left];
        frame->pixels[left] = frame->pixels[right];
        frame->pixels[right] = pixel;
    }
}

static void save(const struct frame *frame)
{
    memcpy(current->saved, frame->pixels, frame->n * sizeof(cl_uint));
}

cl_int app_before(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    current = problem;
    recycled = false;
    problem->frame = frame_new(problem->n);
    memcpy(problem->frame->pixels, problem->original, problem->n * sizeof(cl_uint));
    problem->mirror = mirror;
    problem->save = save;
    problem->recycle = recycle;
    return CL_SUCCESS;
}

// A destructor callback may come a little after `run`, on a thread of the driver's. A program that
// has once used up the patience is not waited for again.
cl_int app_after(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    (void)problem;
    static int patience = PATIENCE_MILLISECONDS;
    for (; !recycled && patience > 0; patience--)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    if (recycled)
        patience = PATIENCE_MILLISECONDS;
    app_count("app_frames_kept", !recycled);
    return CL_SUCCESS;
}
