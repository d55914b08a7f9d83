// Three steps in one launch, with one barrier in each.
#include "ring.h"

int main(void)
{
    evolve(__FILE__, STEPS);
    return 0;
}
