// Lab 07: fetches several results without ever putting the host to sleep; see problem.h.
#include "lab.h"
#include "problem.h"

// The maps that are on their way.
struct flight {
    cl_uint *scores[MOST_BATCHES];
    cl_event mapped[MOST_BATCHES]; // `run` releases those that are not null
};

static cl_program program;
static cl_kernel score;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    score = clCreateKernel(program, "score", &error);
    return error;
}

static cl_int launch_batches(cl_command_queue queue, const struct problem *problem)
{
    const size_t local = 64;
    const size_t global = (problem->n + local - 1) / local * local;
    CHECK(clSetKernelArg(score, 0, sizeof problem->candidates, &problem->candidates));
    CHECK(clSetKernelArg(score, 3, sizeof problem->n, &problem->n));
    for (cl_uint b = 0; b < problem->batches; b++) {
        const cl_uint first = b * problem->n;
        CHECK(clSetKernelArg(score, 1, sizeof first, &first));
        CHECK(clSetKernelArg(score, 2, sizeof problem->scores[b], &problem->scores[b]));
        CHECK(clEnqueueNDRangeKernel(queue, score, 1, NULL, &global, &local, 0, NULL, NULL));
    }
    return CL_SUCCESS;
}

static cl_uint highest(const cl_uint *scores, cl_uint n)
{
    cl_uint best = 0;
    for (cl_uint i = 0; i < n; i++)
        best = scores[i] > best ? scores[i] : best;
    return best;
}

static cl_int start_maps(cl_command_queue queue, const struct problem *problem,
                         struct flight *flight)
{
    //> // TODO: Get a map of every batch's scores on its way, and fill in *flight (about 9 lines).
    // [start]
    const size_t bytes = problem->n * sizeof(cl_uint);
    for (cl_uint b = 0; b < problem->batches; b++) {
        cl_int error;
        flight->scores[b] = clEnqueueMapBuffer(queue, problem->scores[b], CL_FALSE, CL_MAP_READ, 0,
                                               bytes, 0, NULL, &flight->mapped[b], &error);
        CHECK(error);
    }
    CHECK(clFlush(queue));
    // [/start]
    //<
    return CL_SUCCESS;
}

static cl_int serve_until_mapped(const struct problem *problem, const struct flight *flight)
{
    //> // TODO: Keep calling problem->serve until the maps have ended. Return CL_SUCCESS only if
    //> // their pointers may now be used (about 10 lines).
    // [serve]
    cl_event last_map = flight->mapped[problem->batches - 1];
    cl_int status;
    do {
        problem->serve();
        CHECK(clGetEventInfo(last_map, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                             NULL));
    } while (status > CL_COMPLETE);
    CHECK(status);
    // The poll did not synchronise the host with the maps. This does.
    CHECK(clWaitForEvents(problem->batches, flight->mapped));
    // [/serve]
    //<
    return CL_SUCCESS;
}

static cl_int read_maps(cl_command_queue queue, const struct problem *problem,
                        const struct flight *flight)
{
    //> // TODO: Fill problem->best, with the help of `highest`, and end the maps (about 4 lines).
    // [read]
    for (cl_uint b = 0; b < problem->batches; b++) {
        problem->best[b] = highest(flight->scores[b], problem->n);
        CHECK(clEnqueueUnmapMemObject(queue, problem->scores[b], flight->scores[b], 0, NULL, NULL));
    }
    // [/read]
    //<
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(launch_batches(lab->queue, problem));
    struct flight flight = {0};
    cl_int error = start_maps(lab->queue, problem, &flight);
    if (error == CL_SUCCESS)
        error = serve_until_mapped(problem, &flight);
    for (cl_uint b = 0; b < problem->batches; b++)
        if (flight.mapped[b])
            clReleaseEvent(flight.mapped[b]);
    return error == CL_SUCCESS ? read_maps(lab->queue, problem, &flight) : error;
}

void teardown(void)
{
    clReleaseKernel(score);
    clReleaseProgram(program);
}
