// Adds up the channels of 64 pixels, with a vector load for each.
#include "example_launch.h"

int main(void)
{
    LAUNCH("brightness", .global = {64}, .local = {64});
    return 0;
}
