// Three ways from one kernel to the next: a buffer, a pipe, and a visit to the host.
#include <stdlib.h>

#include "pipe_pair.h"

struct visit {
    const struct pair *pair;
    cl_mem between;
    cl_uint *on_host;
};

static void run_with_visit(void *data)
{
    const struct visit *const visit = data;
    const struct pair *const pair = visit->pair;
    const size_t bytes = pair->items * sizeof(cl_uint);
    pair_launch(pair, pair->producer);
    MUST(clEnqueueReadBuffer(pair->queue, visit->between, CL_TRUE, 0, bytes, visit->on_host, 0,
                             NULL, NULL));
    MUST(clEnqueueWriteBuffer(pair->queue, visit->between, CL_TRUE, 0, bytes, visit->on_host, 0,
                              NULL, NULL));
    pair_launch(pair, pair->consumer);
}

int main(void)
{
    const struct example cl = experiment_open(
        (struct experiment){.title = "From one kernel to the next", .y = "Time", .unit = "s"});
    const size_t n = experiment_size(PAIR_GROUP, 1 << 19, 1 << 23);
    experiment_note("%zu uints", n);
    cl_mem squares = example_buffer(&cl, CL_MEM_WRITE_ONLY, n * sizeof(cl_uint), NULL);
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, n * sizeof(cl_uint), NULL);
    cl_mem packets = pair_pipe(&cl, n);

    struct pair pair = {cl.queue, PAIR_KERNEL(&cl, "to_buffer"), PAIR_KERNEL(&cl, "from_buffer"), n,
                        1};
    pair_connect(&pair, buffer, squares);
    measure_host((struct point){.category = "a buffer", .data = &pair}, pair_run);
    struct visit visit = {&pair, buffer, malloc(n * sizeof(cl_uint))};
    MUST(visit.on_host ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    measure_host((struct point){.category = "by way of the host", .data = &visit}, run_with_visit);
    free(visit.on_host);
    pair_release(&pair);

    pair =
        (struct pair){cl.queue, PAIR_KERNEL(&cl, "to_pipe"), PAIR_KERNEL(&cl, "from_pipe"), n, 1};
    pair_connect(&pair, packets, squares);
    measure_host((struct point){.category = "a pipe", .data = &pair}, pair_run);
    pair_release(&pair);

    MUST(clReleaseMemObject(packets));
    MUST(clReleaseMemObject(buffer));
    MUST(clReleaseMemObject(squares));
    experiment_close();
    return 0;
}
