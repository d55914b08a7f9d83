// Three steps in one launch. The argument is the thickness of the halo, from 1 to 3.
#include <stdlib.h>

#include "ring.h"

int main(int argc, char **argv)
{
    const long halo = argc > 1 ? strtol(argv[1], NULL, 10) : STEPS;
    if (halo < 1 || halo > STEPS) {
        fprintf(stderr, "The halo must be from 1 to %d cells thick.\n", STEPS);
        return EXIT_FAILURE;
    }
    evolve(__FILE__, (int)halo);
    return 0;
}
