#include "example_launch.h"

int main(void)
{
    // [show]
    LAUNCH("invert", .global = {8, 8}, .local = {8, 8}, .channels = CL_UNORM_INT8,
           .in_place = true);
    // [/show]
}
