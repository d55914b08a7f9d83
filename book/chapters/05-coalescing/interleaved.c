// One wave halves 256 pixels, and takes 32 adjacent ones at each step.
#include "example_launch.h"

int main(void)
{
    LAUNCH("halve", .global = {32}, .local = {32});
    return 0;
}
