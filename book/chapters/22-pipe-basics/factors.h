// Factorises the product of the numbers from 10 to 17, through a pipe of `room` packets.
#include <stdio.h>

#include "pipe_example.h"

// The kernels are beside `c_file`. Gives 0 if the factors multiply up to the product.
static int factorise(const char *c_file, cl_uint room)
{
    const struct pipe_example example = pipe_example_open(c_file, sizeof(cl_int), room);
    pipe_example_launch(&example, "split", 8, 8);
    pipe_example_launch(&example, "count", 4, 4);
    long product = 1;
    for (int prime = 2; prime <= 17; prime++) {
        const int power = pipe_example_result(&example, prime);
        if (power > 0)
            printf("%d^%d ", prime, power);
        for (int i = 0; i < power; i++)
            product *= prime;
    }
    printf("= %ld\n", product);
    pipe_example_close(&example);
    return product != 10L * 11 * 12 * 13 * 14 * 15 * 16 * 17;
}
