// Fills an array on the host.
#include <stdlib.h>

#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    // [show]
    const size_t n = 8;
    float *const values = malloc(n * sizeof *values);
    for (size_t i = 0; values && i < n; i++)
        values[i] = 1;
    free(values);
    // [/show]
    example_close(&cl);
    return 0;
}
