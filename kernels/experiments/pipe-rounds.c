// What a small pipe costs: the same packets, in more and smaller rounds.
#include "pipe_pair.h"

static void run_and_wait(void *data)
{
    const struct pair *const pair = data;
    for (size_t round = 0; round < pair->rounds; round++) {
        pair_launch(pair, pair->producer);
        pair_launch(pair, pair->consumer);
        MUST(clFinish(pair->queue));
    }
}

int main(void)
{
    const struct example cl =
        experiment_open((struct experiment){.title = "Draining a pipe in rounds",
                                            .x = "Packets in a round",
                                            .y = "Rate",
                                            .unit = "packets/s"});
    const size_t n = experiment_size(PAIR_GROUP, 1 << 18, 1 << 22);
    const size_t smallest = experiment_size(PAIR_GROUP, PAIR_GROUP, 1 << 12);
    experiment_note("%zu uints in all", n);
    cl_mem totals = example_buffer(&cl, CL_MEM_READ_WRITE, n * sizeof(cl_uint), NULL);
    const cl_uint zero = 0;
    MUST(clEnqueueFillBuffer(cl.queue, totals, &zero, sizeof zero, 0, n * sizeof zero, 0, NULL,
                             NULL));
    struct pair pair = {cl.queue, PAIR_KERNEL(&cl, "fill"), PAIR_KERNEL(&cl, "drain"), 0, 0};

    for (pair.items = smallest; pair.items <= n; pair.items *= 4) {
        cl_mem numbers = pair_pipe(&cl, pair.items);
        pair.rounds = n / pair.items;
        pair_connect(&pair, numbers, totals);
        struct point point = {
            .series = "no waits", .x = (double)pair.items, .work = (double)n, .data = &pair};
        measure_host(point, pair_run);
        point.series = "a wait in each round";
        measure_host(point, run_and_wait);
        MUST(clReleaseMemObject(numbers));
    }

    pair_release(&pair);
    MUST(clReleaseMemObject(totals));
    experiment_close();
    return 0;
}
