// Reads through a non-blocking map at once.
#include "count.h"

int main(void)
{
    const struct count count = count_start();
    cl_command_queue queue = count.cl.queue;

    // [map]
    cl_event mapped;
    cl_int error;
    cl_int *const primes =
        clEnqueueMapBuffer(queue, count.result, CL_FALSE, CL_MAP_READ, 0,
                           sizeof *primes, 0, NULL, &mapped, &error);
    MUST(error);
    printf("%d primes\n", *primes); // expect: map-not-ready
    // [/map]

    count_close(&count, primes, mapped);
    return 0;
}
