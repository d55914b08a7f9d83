// Takes a poll for a wait, and does not expect the map to fail.
#include "count.h"

int main(void)
{
    const struct count count = count_start();
    cl_command_queue queue = count.cl.queue;

    cl_event mapped;
    cl_int error;
    cl_int *const primes =
        clEnqueueMapBuffer(queue, count.result, CL_FALSE, CL_MAP_READ, 0,
                           sizeof *primes, 0, NULL, &mapped, &error);
    MUST(error);
    // [use]
    MUST(clFlush(queue));
    while (status_of(mapped) != CL_COMPLETE)
        continue;                   // here a real program would redraw its window
    printf("%d primes\n", *primes); // expect: poll-not-sync
    // [/use]

    count_close(&count, primes, mapped);
    return 0;
}
