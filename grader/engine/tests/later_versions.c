// Launches the kernels of later_versions.cl.
#include "example_launch.h"

#define OPTIONS "-cl-std=CL2.0"

int main(void)
{
    LAUNCH("asks_for_the_space", .options = OPTIONS);
    LAUNCH("fenced_pixel", .options = OPTIONS, .global = {8, 8}, .local = {4, 4},
           .channels = CL_UNORM_INT8);
    LAUNCH("unfenced_pixel", .options = OPTIONS, .global = {8, 8}, .local = {4, 4},
           .channels = CL_UNORM_INT8);
}
