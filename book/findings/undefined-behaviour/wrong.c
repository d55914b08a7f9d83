// Works out the size of a large square.
#include <stdio.h>
#include <stdlib.h>

#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    // [show]
    const int side = atoi("65536");
    const size_t cells = side * side; // expect: undefined-behaviour
    printf("%zu cells\n", cells);
    // [/show]
    example_close(&cl);
    return 0;
}
