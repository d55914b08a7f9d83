// One wave halves 256 pixels, and each work-item has a block of eight.
#include "example_launch.h"

int main(void)
{
    LAUNCH("halve", .global = {32}, .local = {32});
    return 0;
}
