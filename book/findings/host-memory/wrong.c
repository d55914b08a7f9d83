// Fills an array on the host.
#include <stdlib.h>

#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    // [show]
    const size_t n = 8;
    float *const values = malloc(n);
    for (size_t i = 0; values && i < n; i++)
        values[i] = 1; // expect: host-memory
    free(values);
    // [/show]
    example_close(&cl);
    return 0;
}
