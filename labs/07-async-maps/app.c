// Lab 07's application. It owns the buffers of scores, and has other work that wants doing.
#include "app.h"
#include "problem.h"
#include "watch.h"

static const struct watch *watch;

// Stands for a turn of an event loop. Only turns that fill a wait for a map are counted.
static void serve(void)
{
    if (watch && watch->pending_maps() > 0)
        app_count("app_turns_during_maps", 1);
}

cl_int app_before(const struct lab *lab, struct problem *problem)
{
    watch = watch_find();
    problem->serve = serve;
    cl_int error = CL_SUCCESS;
    for (cl_uint b = 0; b < problem->batches && error == CL_SUCCESS; b++) {
        problem->scores[b] = clCreateBuffer(lab->context, CL_MEM_WRITE_ONLY,
                                            problem->n * sizeof(cl_uint), NULL, &error);
        if (watch && error == CL_SUCCESS)
            watch->name(problem->scores[b], "scores");
    }
    return error;
}

cl_int app_after(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    for (cl_uint b = 0; b < problem->batches; b++)
        clReleaseMemObject(problem->scores[b]);
    return CL_SUCCESS;
}
