// What a pipe's turns cost: plain calls against reservations by work-items and by work-groups.
#include "pipe_pair.h"

int main(void)
{
    static const struct {
        const char *producer, *consumer, *label;
        size_t packets_per_item;
    } ways[] = {
        {"write_plain", "read_plain", "no reservation", 1},
        {"write_four", "read_four", "4 for a work-item", 4},
        {"write_group", "read_group", "256 for a work-group", 1},
    };
    const struct example cl = experiment_open(
        (struct experiment){.title = "Packets through a pipe", .y = "Rate", .unit = "packets/s"});
    const size_t n = experiment_size((size_t)4 * PAIR_GROUP, 1 << 19, 1 << 23);
    experiment_note("%zu uints, written and then read", n);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, n * sizeof(cl_uint), NULL);
    cl_mem numbers = pair_pipe(&cl, n);

    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        struct pair pair = {cl.queue, PAIR_KERNEL(&cl, ways[i].producer),
                            PAIR_KERNEL(&cl, ways[i].consumer), n / ways[i].packets_per_item, 1};
        pair_connect(&pair, numbers, out);
        measure_host((struct point){.category = ways[i].label, .work = (double)n, .data = &pair},
                     pair_run);
        pair_release(&pair);
    }

    MUST(clReleaseMemObject(numbers));
    MUST(clReleaseMemObject(out));
    experiment_close();
    return 0;
}
